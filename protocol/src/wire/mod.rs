//! The protocol's messages as types. Each prints itself without a final line end.
//!
//! A pair `x,y` is the [`Point`] in column `x` and row `y`, whichever way up a client draws it:
//! the rules do not change when the board is turned over. `-1,-1` is a pass.
//!
//! ```
//! use kagetsu_protocol::wire::{Command, Key, Reply};
//!
//! assert_eq!(Command::Info(Key::TimeLeft, 900).to_string(), "INFO time_left 900");
//! assert_eq!(Command::Turn("j7".parse()?).to_string(), "TURN 9,6");
//! assert_eq!("7,7".parse::<Reply>()?, Reply::Move("h8".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod database;
mod info;
mod lines;
mod opening;
mod parser;
mod reply;
mod search_line;
mod yixin;

use std::{fmt, num::IntErrorKind};

pub use command::{Command, Owner, Stone};
pub(crate) use database::quoted;
pub use database::{DatabaseCommand, Edit, FileTask, Filter, Query};
pub use info::{Key, rule_code, rule_from_code};
use kagetsu_rules::{Move, Point};
pub use lines::read_line;
pub use parser::CommandParser;
pub use reply::{About, Reply};
pub use search_line::SearchLine;
pub use yixin::{Soosorv, Store, Unsupported, Yixin};

/// Why a text is no message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireError {
    /// The first word names no message.
    #[error("{0} is not understood")]
    Unknown(String),
    /// A pair that no board contains.
    #[error("{0},{1} is off the board")]
    OffBoard(i64, i64),
    /// A known `INFO` key with a value that is no number.
    #[error("{key} takes a whole number, not {found}")]
    InfoValue {
        /// The key.
        key: Key,
        /// The value, quoted.
        found: String,
    },
    /// Any other fault, in words.
    #[error("{0}")]
    Malformed(String),
}

impl WireError {
    fn expected(what: &str, found: &str) -> WireError {
        WireError::Malformed(format!("expected {what}, found {}", quote(found)))
    }

    /// Names the command that the fault is in.
    fn within(self, command: &str) -> WireError {
        match self {
            WireError::Unknown(_) | WireError::InfoValue { .. } => self,
            _ => WireError::Malformed(format!("{command}: {self}")),
        }
    }
}

/// The start of a peer's text, safe to send back: short, on one line, and ASCII.
fn quote(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("\"{}{}\"", start.escape_default(), if start.len() < text.len() { "..." } else { "" })
}

/// The first word of a line and the rest, without blanks, NULs or a byte order mark around them.
fn split_word(line: &str) -> (&str, &str) {
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let line = line.trim_matches(is_blank);
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// A whole number. One too large to hold becomes the largest, since clients mean "no limit" by it.
fn integer(text: &str) -> Option<i64> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Exactly `N` numbers between commas.
fn integers<const N: usize>(text: &str) -> Option<[i64; N]> {
    text.split(',').map(integer).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The words of `text`, where blanks beside a comma do not end a word.
fn entries(text: &str) -> Vec<String> {
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    tight.split_whitespace().map(String::from).collect()
}

fn move_at(x: i64, y: i64) -> Result<Move, WireError> {
    if (x, y) == (-1, -1) {
        return Ok(Move::Pass);
    }
    kagetsu_rules::Size::MAX.point(x, y).map(Move::Place).ok_or(WireError::OffBoard(x, y))
}

fn parse_move(text: &str) -> Result<Move, WireError> {
    let [x, y] = integers(text).ok_or_else(|| WireError::expected("a point x,y", text))?;
    move_at(x, y)
}

fn parse_point(text: &str) -> Result<Point, WireError> {
    parse_move(text)?.point().ok_or(WireError::OffBoard(-1, -1))
}

fn parse_points(text: &str) -> Result<Vec<Point>, WireError> {
    entries(text).iter().map(|entry| parse_point(entry)).collect()
}

/// Prints a move as `x,y`.
#[derive(Clone, Copy, Debug)]
pub struct Pair(pub Move);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Move::Place(point) => write!(f, "{},{}", point.col(), point.row()),
            Move::Pass => f.write_str("-1,-1"),
        }
    }
}

/// Pairs with one space between them.
pub(crate) fn pairs<T: Copy + Into<Move>>(moves: &[T]) -> String {
    moves.iter().map(|&played| Pair(played.into()).to_string()).collect::<Vec<_>>().join(" ")
}

/// Prints a command that has a body: its head, one entry a line, and `DONE`.
fn write_block<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    head: impl fmt::Display,
    body: impl IntoIterator<Item = T>,
) -> fmt::Result {
    writeln!(f, "{head}")?;
    body.into_iter().try_for_each(|entry| writeln!(f, "{entry}"))?;
    f.write_str("DONE")
}

fn write_path(f: &mut fmt::Formatter<'_>, head: impl fmt::Display, path: &[Point]) -> fmt::Result {
    write_block(f, head, path.iter().map(|&point| Pair(point.into())))
}
