//! Colours, rules, board sizes and fouls.

use std::{fmt, ops::Not, str::FromStr};

use crate::Point;

/// A word or number that names no rule, colour or board size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be {expected}, not {found:?}")]
pub struct ValueError {
    what: &'static str,
    expected: &'static str,
    found: String,
}

/// The colour of a stone or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Both colours, in the order of [`Color::index`].
    pub const ALL: [Color; 2] = [Color::Black, Color::White];

    /// 0 for Black, 1 for White.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `black` or `white`.
    pub const fn name(self) -> &'static str {
        match self {
            Color::Black => "black",
            Color::White => "white",
        }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Black", "White"][self.index()])
    }
}

impl FromStr for Color {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Color, ValueError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Color::Black),
            "w" | "white" => Ok(Color::White),
            _ => Err(ValueError { what: "the side", expected: "black (b) or white (w)", found: text.into() }),
        }
    }
}

/// What wins and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Black needs exactly five and has forbidden points; White wins with five or more.
    #[default]
    Renju,
    /// Five or more in a row wins.
    Freestyle,
    /// Exactly five in a row wins.
    Standard,
}

impl Rule {
    /// Every rule, in the order of [`Rule::index`].
    pub const ALL: [Rule; 3] = [Rule::Renju, Rule::Freestyle, Rule::Standard];

    /// The rule's place in [`Rule::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `renju`, `freestyle` or `standard`.
    pub const fn name(self) -> &'static str {
        ["renju", "freestyle", "standard"][self.index()]
    }

    /// Whether six or more in a row wins for `color`.
    #[inline]
    pub const fn overline_wins(self, color: Color) -> bool {
        matches!((self, color), (Rule::Freestyle, _) | (Rule::Renju, Color::White))
    }

    /// Whether `color` has forbidden points.
    #[inline]
    pub const fn restricts(self, color: Color) -> bool {
        matches!((self, color), (Rule::Renju, Color::Black))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Rule, ValueError> {
        Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            ValueError { what: "the rule", expected: "renju, freestyle or standard", found: text.into() }
        })
    }
}

/// The side of the square board, 5 to 22. The default is 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size(u8);

impl Size {
    /// The smallest board.
    pub const MIN: Size = Size(5);
    /// The Renju board.
    pub const RENJU: Size = Size(15);
    /// The largest board.
    pub const MAX: Size = Size(22);

    /// A board of `side` by `side` points, if that is between 5 and 22.
    pub const fn new(side: usize) -> Option<Size> {
        if side >= Size::MIN.get() && side <= Size::MAX.get() { Some(Size(side as u8)) } else { None }
    }

    /// The number of points on a side.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The number of points on the board.
    #[inline]
    pub const fn area(self) -> usize {
        self.get() * self.get()
    }

    /// Whether `point` is on this board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.col() < self.get() && point.row() < self.get()
    }

    /// The point in column `col` and row `row`, both from 0 at a1, if it is on this board.
    pub fn point(self, col: i64, row: i64) -> Option<Point> {
        Point::new(col.try_into().ok()?, row.try_into().ok()?).filter(|&point| self.contains(point))
    }

    /// The centre; on an even board, the upper right of the four middle points.
    pub const fn centre(self) -> Point {
        Point::at(self.get() / 2, self.get() / 2)
    }

    /// Every point, row by row from a1.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.get()).flat_map(move |row| (0..self.get()).map(move |col| Point::at(col, row)))
    }
}

impl Default for Size {
    fn default() -> Size {
        Size::RENJU
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Size, ValueError> {
        text.trim().parse().ok().and_then(Size::new).ok_or_else(|| ValueError {
            what: "the board size",
            expected: "a number from 5 to 22",
            found: text.into(),
        })
    }
}

/// Why a point is forbidden to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Two or more threes that can each become a straight four.
    DoubleThree,
    /// Two or more fours, on one line or on several.
    DoubleFour,
    /// Six or more in a row.
    Overline,
}

impl Foul {
    /// `double-three`, `double-four` or `overline`.
    pub const fn name(self) -> &'static str {
        match self {
            Foul::DoubleThree => "double-three",
            Foul::DoubleFour => "double-four",
            Foul::Overline => "overline",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
