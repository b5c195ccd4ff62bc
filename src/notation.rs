//! Colours, points and moves, and the error of everything that can be refused.

use std::{fmt, ops::Not, str::FromStr};

use kagetsu_rules as rules;

/// Why a text, a board size or a move was refused. Its message is written for the end user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// The colour of a stone or a player, written `Black` or `White`. `!` gives the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    pub(crate) fn wrap(color: rules::Color) -> Color {
        if color == rules::Color::Black { Color::Black } else { Color::White }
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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(pub(crate) rules::Point);

impl Point {
    /// The point in `column` and `row`, if the largest board has one.
    pub fn new(column: usize, row: usize) -> Option<Point> {
        rules::Point::new(column, row).map(Point)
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

// These are not `From`, which would put the internal type in the public API.
impl Move {
    pub(crate) fn wrap(played: rules::Move) -> Move {
        played.point().map_or(Move::Pass, |point| Move::Place(Point(point)))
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
