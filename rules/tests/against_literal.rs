//! Seeded random boards hold the fast rules against the literal ones, and increments against a rebuild.

use kagetsu_rules::{
    Color, Direction, Game, Move, Point, PointSet, Position, Rule, Size, Symmetry, Threat,
    bitboard::{Bitboard, Four},
    literal::Board,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn rebuilt(position: &Position) -> Position {
    let stones = Color::ALL.map(|color| position.stones(color));
    Position::with_stones(position.rule(), position.size(), stones, position.side())
}

fn literal(position: &Position) -> Board {
    let mut board = Board::new(position.rule(), position.size());
    position.occupied().iter().for_each(|point| board.set(point, position.stone(point)));
    board
}

/// Calls `check` along random walks of moves, passes and undos. White often passes, so that
/// Black's stones get dense enough for nested false threes.
fn walk(seed: u64, walks: usize, mut check: impl FnMut(&Position)) {
    let mut rng = StdRng::seed_from_u64(seed);
    for walk in 0..walks {
        let rule = Rule::ALL[(walk % 5).saturating_sub(2)];
        let size = Size::new([15, 5, 22, 9, 16, 17, 20][walk % 7]).unwrap();
        let span = size.get().min(10) as i64;
        let origin = [0; 2].map(|_| rng.random_range(0..=size.get() as i64 - span));
        let mut position = Position::new(rule, size);
        for _ in 0..110 {
            let [col, row] = origin.map(|from| from + rng.random_range(0..span));
            let point = size.point(col, row).unwrap();
            if rng.random_bool(0.1) {
                position.undo();
            } else if position.side() == Color::White
                && rng.random_bool(if walk % 2 == 0 { 0.8 } else { 0.1 })
            {
                position.pass();
            } else if position.is_empty(point) {
                position.make(point);
            }
            check(&position);
        }
    }
}

#[test]
fn fouls_and_fives_agree_with_the_literal_rules() {
    let (mut fouls, mut false_double_threes) = (0, 0);
    walk(1, 140, |position| {
        let (mut board, mut bitboard) = (literal(position), Bitboard::new(position));
        for point in position.empty_points() {
            let foul = board.foul(point);
            assert_eq!(position.foul(point), foul, "{point} in {position:?}");
            assert_eq!(position.is_forbidden(point), foul.is_some(), "{point} in {position:?}");
            assert_eq!(bitboard.is_forbidden(point), foul.is_some(), "{point} in {position:?}");
            for color in Color::ALL {
                let five = position.threat(point, color) == Threat::Five;
                assert_eq!(five, board.makes_five(point, color), "{point} in {position:?}");
            }
            fouls += usize::from(foul.is_some());
            let suspect = position.rule() == Rule::Renju && position.has_two_threes(point);
            false_double_threes += usize::from(suspect && foul.is_none());
        }
    });
    assert!(fouls > 5000 && false_double_threes > 500, "{fouls} fouls, {false_double_threes} false ones");
}

#[test]
fn the_bitboards_fours_agree_with_the_literal_rules() {
    // Fouls, unstoppable fours, fours whose block is a foul, and fours that are blocked.
    let mut counts = [0; 4];
    walk(6, 70, |position| {
        let (mut board, mut bitboard) = (literal(position), Bitboard::new(position));
        for color in Color::ALL.into_iter().filter(|&color| position.count(color, Threat::Five) == 0) {
            for point in position.points_at_least(color, Threat::Foul) {
                let is_foul = color == Color::Black && board.foul(point).is_some();
                let (four, kind) = board.trying(point, color, |board| match board.five_points(color)[..] {
                    [] => (Four::No, None),
                    _ if is_foul => (Four::Foul, Some(0)),
                    [_, _, ..] => (Four::Unstoppable, Some(1)),
                    [block] if color == Color::White && board.foul(block).is_some() => {
                        (Four::Unstoppable, Some(2))
                    }
                    [block] => (Four::Blocked(block), Some(3)),
                });
                assert_eq!(bitboard.four_at(point, color), four, "{color} on {point} in {position:?}");
                kind.into_iter().for_each(|kind: usize| counts[kind] += 1);
            }
        }
    });
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn incremental_state_equals_a_rebuild() {
    walk(2, 140, |position| assert_eq!(*position, rebuilt(position)));
}

#[test]
fn counts_scans_and_completions_agree_with_the_points() {
    walk(3, 35, |position| {
        let mut board = literal(position);
        for color in Color::ALL {
            for threat in [Threat::Foul, Threat::DoubleThree, Threat::Four, Threat::OpenFour, Threat::Five] {
                let points = || position.size().points().map(|point| (point, position.threat(point, color)));
                let at_least: Vec<Point> =
                    points().filter(|found| found.1 >= threat).map(|found| found.0).collect();
                assert_eq!(position.points_at_least(color, threat).iter().collect::<Vec<_>>(), at_least);
                assert_eq!(position.has_at_least(color, threat), !at_least.is_empty());
                assert_eq!(position.count(color, threat), points().filter(|found| found.1 == threat).count());
            }
            if position.count(color, Threat::Five) == 0 {
                for point in position.points_at_least(color, Threat::Four) {
                    let mut fast = position.completions(point, color).to_vec();
                    fast.sort();
                    assert_eq!(fast, board.trying(point, color, |board| board.five_points(color)));
                }
            }
        }
    });
}

#[test]
fn pattern_pairs_hold_both_colours_patterns() {
    walk(5, 7, |position| {
        for point in position.size().points() {
            let pair = |line| Color::ALL.map(|color| position.pattern(point, color, line) as u8);
            assert_eq!(
                position.pattern_pairs(point),
                Direction::ALL.map(pair).map(|[black, white]| black + 16 * white)
            );
        }
    });
}

/// The stones in the canonical orientation, which must have the canonical key and turn back.
fn canonical_stones(position: &Position) -> [PointSet; 2] {
    let (canonical, size) = (position.canonical(), position.size());
    let turn = |stones: PointSet, by: Symmetry| stones.iter().map(|point| by.apply(point, size)).collect();
    let own = Color::ALL.map(|color| position.stones(color));
    let stones = own.map(|stones| turn(stones, canonical.symmetry));
    assert_eq!(stones.map(|stones| turn(stones, canonical.inverse)), own);
    assert_eq!(
        Position::with_stones(position.rule(), size, stones, position.side()).stable_key(),
        canonical.key
    );
    stones
}

/// Stored files depend on these numbers, which were worked out from the table in `stable_key.rs`.
#[test]
fn stable_keys_never_change() {
    for (rule, size, moves, key, canonical) in [
        (Rule::Renju, 15, "", 0x933d_40d0_47d5_c211, 0x933d_40d0_47d5_c211),
        (Rule::Renju, 15, "h8h9i9", 0xdea8_682b_1ee7_c463, 0x3bcd_d813_2c02_e261),
        (Rule::Freestyle, 20, "a1t20c7k2", 0xe3b3_8b89_4f88_009c, 0x420f_f732_1483_cd88),
        (Rule::Standard, 9, "e5f7", 0x4a31_e844_e2e3_a076, 0x3197_47fa_8386_8f0c),
    ] {
        let game = Game::parse(moves, rule, Size::new(size).unwrap()).unwrap();
        assert_eq!(
            (game.position().stable_key(), game.position().canonical().key),
            (key, canonical),
            "{moves}"
        );
    }
}

#[test]
fn mirror_images_share_a_canonical_form() {
    walk(4, 7, |position| {
        for symmetry in Symmetry::ALL {
            let mut image = Position::new(position.rule(), position.size());
            for played in position.moves() {
                image.play(
                    played.point().map_or(Move::Pass, |point| symmetry.apply(point, position.size()).into()),
                );
            }
            assert_eq!(image.canonical().key, position.canonical().key);
            assert_eq!(canonical_stones(&image), canonical_stones(position));
            assert_eq!(image.key() == position.key(), position.symmetries().any(|fixed| fixed == symmetry));
        }
    });
}
