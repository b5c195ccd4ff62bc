//! A position whose every move has been checked.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use kagetsu_rules::{self as rules, Game, Size, opening::Canonical};
use serde::{Serialize, Serializer};

use crate::{Color, Error, Foul, Move, Outcome, Point, Rule, rule::board_size};

/// The stones, the side to move and the moves that led there. The default is an empty Renju board.
#[derive(Clone, Debug)]
pub struct Position(pub(crate) Game);

impl Position {
    /// The sizes that a board can have: 5 to 22 points on a side.
    pub const SIZES: RangeInclusive<usize> = Size::MIN.get()..=Size::MAX.get();

    /// Reads a move list, Black first (`h8i9j10`), or a set-up (`h8i8/h9/w`), on a board of `size`
    /// by `size` points, from 5 to 22. An empty text is an empty board.
    pub fn parse(text: &str, rule: Rule, size: usize) -> Result<Position, Error> {
        Game::parse(text, rule.inner(), board_size(size)?).map(Position).map_err(Error::new)
    }

    /// Makes a move for the side to move. A foul can be made, and loses. It is an error, and nothing
    /// changes, if the point is taken or off the board, the game is over, or a pass comes before
    /// three stones are down.
    pub fn play(&mut self, played: Move) -> Result<(), Error> {
        self.0.play(played.inner()).map_err(|fault| Error::new(format_args!("{played}: {fault}")))
    }

    /// Takes the last move back and returns it. A set-up's stones are not moves.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo().map(Move::wrap)
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        Rule::wrap(self.0.rule())
    }

    /// The number of points on a side of the board.
    pub fn size(&self) -> usize {
        self.0.size().get()
    }

    /// The moves that were played, after any set-up.
    pub fn moves(&self) -> Vec<Move> {
        Move::wrap_all(self.0.moves())
    }

    /// The side to move.
    pub fn to_move(&self) -> Color {
        Color::wrap(self.0.side())
    }

    /// The stone on `point`, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.0.position().stone(point.0).map(Color::wrap)
    }

    /// The points that hold a stone of `color`, row by row from a1.
    pub fn stones(&self, color: Color) -> Vec<Point> {
        self.0.position().stones(color.inner()).iter().map(Point).collect()
    }

    /// The points forbidden to Black, whoever is to move, row by row from a1. Only Renju has any.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        self.0.position().forbidden_points().map(|(point, foul)| (Point(point), Foul::wrap(foul))).collect()
    }

    /// The result, if the game has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome::wrap)
    }

    /// The canonical opening that the first three moves make, such as `D4 Kagetsu`.
    pub fn opening(&self) -> Option<String> {
        Canonical::of(&self.0).map(|opening| opening.to_string())
    }

    /// What the rules say of the position, in one value.
    pub fn summary(&self) -> Summary {
        Summary {
            position: self.to_string(),
            rule: self.rule(),
            size: self.size(),
            to_move: self.to_move(),
            forbidden: self.forbidden_points(),
            result: self.outcome(),
            opening: self.opening(),
        }
    }

    /// Why the side to move may not play on `point`, if it is forbidden to that side.
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        self.0.position().foul(point.0).filter(|_| self.to_move() == Color::Black).map(Foul::wrap)
    }
}

/// What the rules say of a position. It serialises to the JSON of `kagetsu show`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The text that [`Position::parse`] reads.
    pub position: String,
    /// The rule in force.
    pub rule: Rule,
    /// The number of points on a side of the board.
    pub size: usize,
    /// The side to move.
    pub to_move: Color,
    /// The points forbidden to Black, whoever is to move.
    #[serde(serialize_with = "as_map")]
    pub forbidden: Vec<(Point, Foul)>,
    /// The result, if the game has ended.
    pub result: Option<Outcome>,
    /// The canonical opening, such as `D4 Kagetsu`.
    pub opening: Option<String>,
}

fn as_map<S: Serializer>(forbidden: &[(Point, Foul)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(forbidden.iter().copied())
}

impl Default for Position {
    fn default() -> Position {
        Position(Game::new(rules::Rule::Renju, Size::RENJU))
    }
}

/// [`Position::parse`] for Renju on 15x15.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        Position::parse(text, Rule::Renju, Size::RENJU.get())
    }
}

/// The text that [`Position::parse`] reads.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
