//! Seeded random boards hold the fast rules against the literal ones, and increments against a rebuild.

use kagetsu_rules::{Color, Direction, Move, Point, Position, Rule, Size, Symmetry, Threat, literal::Board};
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
        let mut board = literal(position);
        for point in position.empty_points() {
            let foul = board.foul(point);
            assert_eq!(position.foul(point), foul, "{point} in {position:?}");
            assert_eq!(position.is_forbidden(point), foul.is_some(), "{point} in {position:?}");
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

#[test]
fn symmetric_positions_share_a_symmetric_key() {
    walk(4, 7, |position| {
        for symmetry in Symmetry::ALL {
            let mut image = Position::new(position.rule(), position.size());
            for played in position.moves() {
                image.play(
                    played.point().map_or(Move::Pass, |point| symmetry.apply(point, position.size()).into()),
                );
            }
            assert_eq!(image.symmetric_key(), position.symmetric_key());
            assert_eq!(image.key() == position.key(), position.symmetries().any(|fixed| fixed == symmetry));
        }
    });
}
