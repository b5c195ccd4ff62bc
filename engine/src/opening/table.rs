//! The opening table: what a grown book found after four stones of Renju on 15x15.
//!
//! `engine/data/openings.txt` has a line for each position that it knows, in one of its orientations:
//!
//! ```text
//! STONES SCORE:DEPTH FIFTH:SCORE:DEPTH FIFTH:SCORE:DEPTH ...
//! ```
//!
//! Scores are Black's. The first is the most that any fifth move gets which is not listed.

use std::{cmp::Reverse, collections::HashMap, sync::LazyLock};

use kagetsu_rules::{Color, Point, PointSet, Position, Rule, Size, Symmetry, parse_points};

use crate::{
    Score,
    book::{Known, KnownMoves},
};

/// Four stones in an order that can be played, the lesser of each colour first.
type Stones = [Point; 4];

/// The values in each line. They are read when they are asked for, so that the first step starts at once.
static LINES: LazyLock<HashMap<Stones, &str>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let (stones, values) = line.split_once(' ')?;
        Some((parse_points(stones).ok()?.try_into().ok()?, values))
    };
    include_str!("../../data/openings.txt").lines().map(|line| read(line).expect(TESTED)).collect()
});
const TESTED: &str = "a test reads every line of the opening table";

/// What the table knows of the fifth moves in a position, each for Black.
#[derive(Debug, PartialEq)]
pub(super) struct Listing {
    /// The listed moves, each as its `best`, and their mirror images.
    pub(super) fifths: Vec<Known>,
    /// No other move is better than this.
    pub(super) rest: Known,
}

/// What the table knows of five stones, for White, who is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    Exactly(Known),
    AtLeast(Known),
}

/// Whether the table is for the game that `position` is in.
pub(super) fn applies(position: &Position) -> bool {
    (position.rule(), position.size()) == (Rule::Renju, Size::RENJU)
}

/// The fifth moves of `position`, if it is four stones that the table knows.
pub(super) fn listing(position: &Position) -> Option<Listing> {
    let [black, white] = Color::ALL.map(|color| position.stones(color));
    look_up(black, white).filter(|_| position.side() == Color::Black)
}

/// The value of `position`, if it is five stones of which the table knows four.
pub(super) fn finding(position: &Position) -> Option<Finding> {
    let [black, white] = Color::ALL.map(|color| position.stones(color));
    if position.side() != Color::White || black.len() != 3 {
        return None;
    }
    let for_white = |known: Known| {
        let further = known.score.mate().map_or(0, i32::signum);
        let score = -Score::from_points(known.score.points() + further);
        Known { score, depth: known.depth.saturating_sub(1), best: None, ..known }
    };
    let finding = |fifth: Point| {
        let Listing { fifths, rest } = look_up(black - PointSet::from_iter([fifth]), white)?;
        let listed = fifths.into_iter().find(|known| known.best == Some(fifth));
        Some(listed.map_or(Finding::AtLeast(for_white(rest)), |known| Finding::Exactly(for_white(known))))
    };
    black.iter().filter_map(finding).max_by_key(|finding| match finding {
        Finding::Exactly(known) => (Some(known.depth), known.score),
        Finding::AtLeast(known) => (None, known.score),
    })
}

/// The points where the next stone makes four that the table knows, or a fifth that it lists.
pub(super) fn known_points(position: &Position) -> PointSet {
    if let Some(listing) = listing(position) {
        return listing.fifths.iter().filter_map(|known| known.best).collect();
    }
    let [black, white] = Color::ALL.map(|color| position.stones(color));
    let is_known = |&fourth: &Point| {
        orient(black, white | PointSet::from_iter([fourth])).is_some_and(|(key, _)| LINES.contains_key(&key))
    };
    let is_fourth = position.side() == Color::White && position.stone_count() == 3;
    if is_fourth { position.empty_points().iter().filter(is_known).collect() } else { PointSet::EMPTY }
}

/// The table's line for the four stones of `position`, if a book has grown them and knows `moves`.
pub fn table_line(position: &Position, moves: &KnownMoves) -> Option<String> {
    let (stones, symmetries) = orient(position.stones(Color::Black), position.stones(Color::White))?;
    let turned = |point| symmetries.iter().map(|each| each.apply(point, Size::RENJU)).min();
    let fifth = |known: &Known| Some((Reverse(known.score), turned(known.best?)?, known.depth));
    let mut fifths: Vec<_> = moves.valued.iter().filter_map(fifth).collect();
    fifths.sort_unstable();
    fifths.dedup();
    let rest = moves.rest?;
    let head = format!("{} {}:{}", stones.map(|at| at.to_string()).concat(), rest.score.points(), rest.depth);
    let fifths = fifths.iter().map(|(score, point, depth)| format!(" {point}:{}:{depth}", score.0.points()));
    Some([head].into_iter().chain(fifths).collect())
}

/// The least image of two stones of each colour, and the symmetries that give it.
fn orient(black: PointSet, white: PointSet) -> Option<(Stones, Vec<Symmetry>)> {
    let pair = |stones: PointSet| <[Point; 2]>::try_from(Vec::from_iter(stones.iter())).ok();
    let pairs = [pair(black)?, pair(white)?];
    let image = |symmetry: Symmetry| {
        let [[a, b], [c, d]] = pairs.map(|pair| pair.map(|point| symmetry.apply(point, Size::RENJU)));
        [a.min(b), c.min(d), a.max(b), c.max(d)]
    };
    let least = Symmetry::ALL.into_iter().map(image).min()?;
    Some((least, Symmetry::ALL.into_iter().filter(|&symmetry| image(symmetry) == least).collect()))
}

fn look_up(black: PointSet, white: PointSet) -> Option<Listing> {
    let (stones, symmetries) = orient(black, white)?;
    Some(read(LINES.get(&stones)?, &symmetries).expect(TESTED))
}

/// The values of a line, in the position that each of `symmetries` takes to the line's stones.
fn read(values: &str, symmetries: &[Symmetry]) -> Option<Listing> {
    let known = |text: &str| {
        let (points, depth) = text.split_once(':')?;
        let score = Score::from_points(points.parse().ok()?);
        Some(Known { score, depth: depth.parse().ok()?, is_proved: false, best: None })
    };
    let mut words = values.split(' ');
    let mut listing = Listing { rest: known(words.next()?)?, fifths: Vec::new() };
    for word in words {
        let (point, value) = word.split_once(':')?;
        let (point, value) = (point.parse().ok()?, known(value)?);
        let images: PointSet =
            symmetries.iter().map(|each| each.inverse().apply(point, Size::RENJU)).collect();
        listing.fifths.extend(images.iter().map(|image| Known { best: Some(image), ..value }));
    }
    Some(listing)
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Game, opening::Canonical};

    use super::*;

    fn position(stones: impl IntoIterator<Item = Point>) -> Position {
        let mut position = Position::new(Rule::Renju, Size::RENJU);
        stones.into_iter().for_each(|point| _ = position.make(point));
        position
    }

    fn parse(text: &str) -> Position {
        position(parse_points(text).unwrap())
    }

    #[test]
    fn every_line_is_read_in_each_orientation_and_written_as_it_was() {
        let text = include_str!("../../data/openings.txt");
        assert!(text.len() <= 500_000 && LINES.len() == text.lines().count());
        for (stones, values) in LINES.iter() {
            for symmetry in Symmetry::ALL {
                let position = position(stones.map(|point| symmetry.apply(point, Size::RENJU)));
                let Listing { fifths, rest } = listing(&position).unwrap();
                assert!(fifths.iter().all(|known| position.is_empty(known.best.unwrap())));
                let moves = KnownMoves { valued: fifths, rest: Some(rest), ..KnownMoves::default() };
                assert_eq!(table_line(&position, &moves).unwrap().split_once(' ').unwrap().1, *values);
            }
        }
    }

    #[test]
    fn every_canonical_opening_has_fourth_moves() {
        let mut openings = std::collections::HashSet::new();
        let centre = Size::RENJU.centre();
        for second in ["h9", "i9"] {
            for third in Size::RENJU.points().filter(|point| point.distance(centre) <= 2) {
                let Ok(game) = Game::parse(&format!("h8{second}{third}"), Rule::Renju, Size::RENJU) else {
                    continue;
                };
                assert!(known_points(game.position()).len() >= 8, "h8{second}{third}");
                openings.insert(Canonical::of(&game).unwrap());
            }
        }
        assert_eq!(openings.len(), 26);
    }

    #[test]
    fn five_stones_have_the_value_of_their_fifth_move_for_white() {
        let Listing { fifths, rest } = listing(&parse("h8h9h6i9")).unwrap();
        let g9 = fifths.iter().find(|known| known.best == "g9".parse().ok()).unwrap();
        let turned =
            |known: &Known| Known { score: -known.score, depth: known.depth - 1, best: None, ..*known };
        assert_eq!(finding(&parse("h8h9h6i9g9")), Some(Finding::Exactly(turned(g9))));
        assert_eq!(finding(&parse("g9i9h6h9h8")), Some(Finding::Exactly(turned(g9))));
        assert_eq!(finding(&parse("h8h9h6i9a1")), Some(Finding::AtLeast(turned(&rest))));
        assert_eq!(finding(&parse("a1a2a3a4a5")), None);
        assert_eq!((listing(&parse("h8h9h6i9g9")), finding(&parse("h8h9h6i9"))), (None, None));
    }
}
