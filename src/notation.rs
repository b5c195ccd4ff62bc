//! Colours, points and moves.

use std::{fmt, ops::Not, str::FromStr};

use kagetsu_rules as rules;
use serde::{Deserialize, Serialize};

use crate::{Error, json};

json::as_text!(Point, Move);

/// The colour of a stone or a player, written `Black` or `White`. `!` gives the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// Moves first.
    #[default]
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Black, then White.
    pub const ALL: [Color; 2] = [Color::Black, Color::White];

    /// `black` or `white`, as in JSON.
    pub const fn name(self) -> &'static str {
        self.inner().name()
    }

    pub(crate) const fn inner(self) -> rules::Color {
        rules::Color::ALL[self as usize]
    }

    pub(crate) fn wrap(color: rules::Color) -> Color {
        if color == rules::Color::Black { Color::Black } else { Color::White }
    }
}

/// Reads `black`, `white`, `b` or `w`, in either case.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Color, Error> {
        text.parse().map(Color::wrap).map_err(Error::new)
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        if self == Color::Black { Color::White } else { Color::Black }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Color::Black { "Black" } else { "White" })
    }
}

/// An intersection, written like `h8`. Columns and rows count from 0 at a1, the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) rules::Point);

impl Point {
    /// The point in `column` and `row`, if the largest board has one.
    pub fn new(column: usize, row: usize) -> Option<Point> {
        rules::Point::new(column, row).map(Point)
    }

    pub(crate) fn wrap_all(points: &[rules::Point]) -> Vec<Point> {
        points.iter().copied().map(Point).collect()
    }

    pub(crate) fn inner_all(points: &[Point]) -> Vec<rules::Point> {
        points.iter().map(|point| point.0).collect()
    }

    /// The column, 0 for `a`.
    pub fn column(self) -> usize {
        self.0.col()
    }

    /// The row, 0 for the bottom one.
    pub fn row(self) -> usize {
        self.0.row()
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Point, Error> {
        text.parse().map(Point).map_err(Error::new)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A turn, written like `h8` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Reads a move list such as `h8i9` or `1. h8, 2. i9`, without checking it against a board.
    pub fn parse_list(text: &str) -> Result<Vec<Move>, Error> {
        rules::parse_moves(text).map(|moves| Move::wrap_all(&moves)).map_err(Error::new)
    }

    /// The point played on, unless it is a pass.
    pub fn point(self) -> Option<Point> {
        self.inner().point().map(Point)
    }

    // The conversions are not `From`, which would put the internal type in the public API.
    pub(crate) fn wrap(played: rules::Move) -> Move {
        played.point().map_or(Move::Pass, |point| Move::Place(Point(point)))
    }

    pub(crate) fn wrap_all(moves: &[rules::Move]) -> Vec<Move> {
        moves.iter().copied().map(Move::wrap).collect()
    }

    pub(crate) fn inner(self) -> rules::Move {
        match self {
            Move::Place(point) => point.0.into(),
            Move::Pass => rules::Move::Pass,
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        text.parse().map(Move::wrap).map_err(Error::new)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.inner(), f)
    }
}

/// Moves or points with spaces between them.
pub(crate) fn spaced(items: &[impl fmt::Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
