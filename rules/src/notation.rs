//! Positions as people type them: `h8i9j10` and `h8i8/h9/w`.

use std::{fmt, str::FromStr};

use crate::{Color, Game, IllegalMove, Move, Point, Rule, Setup, SetupError, Size, ValueError};

/// Why a text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// Something in a list is no move.
    #[error("move {number}: {text:?} is not a point such as h8, or a pass")]
    NotAMove {
        /// Its place in the list, from 1.
        number: usize,
        /// What was found.
        text: String,
    },
    /// A move of the list cannot be made.
    #[error("move {number} ({played}): {fault}")]
    Illegal {
        /// Its place in the list, from 1.
        number: usize,
        /// The move.
        played: Move,
        /// Why not.
        fault: IllegalMove,
    },
    /// A text is not one point.
    #[error("{0:?} is not a point such as h8")]
    NotAPoint(String),
    /// A text with a slash does not have three parts.
    #[error("a set-up has three parts, BLACK/WHITE/SIDE, such as h8i8/h9/w")]
    SetupShape,
    /// A set-up's last part is no colour.
    #[error(transparent)]
    Side(#[from] ValueError),
    /// A set-up's stone cannot be placed.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// Reads a move list in either case, with or without spaces, commas and move numbers.
/// `--` and `pass` are passes. The moves are not checked against a board.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, ParseError> {
    let is_separator = |c: char| c.is_whitespace() || ",;.:)\u{feff}\u{ff0c}\u{3001}".contains(c);
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let Some((played, length)) = token(rest, is_separator) else {
            let word = rest.split(is_separator).next().unwrap_or(rest);
            return Err(ParseError::NotAMove {
                number: moves.len() + 1,
                text: word.chars().take(12).collect(),
            });
        };
        moves.extend(played);
        rest = rest[length..].trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// The move or move number that `text` starts with, and its length.
fn token(text: &str, is_separator: impl Fn(char) -> bool) -> Option<(Option<Move>, usize)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let starts = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let first = text.as_bytes()[0].to_ascii_lowercase();
    if let Some(word) = ["pass", "--"].into_iter().find(starts) {
        Some((Some(Move::Pass), word.len()))
    } else if first.is_ascii_digit() {
        // A move number must have a move after it, or `7,7` would read as an empty board.
        let length = digits(text);
        let next = text[length..].trim_start_matches(is_separator);
        next.starts_with(|c: char| !c.is_ascii_digit()).then_some((None, length))
    } else if first.is_ascii_lowercase() {
        let length = 1 + digits(&text[1..]);
        let row = text[1..length].parse::<usize>().ok()?.checked_sub(1)?;
        Some((Some(Point::new(usize::from(first - b'a'), row)?.into()), length))
    } else {
        None
    }
}

/// Writes a move list without spaces, with `--` for a pass.
pub fn format_moves(moves: &[Move]) -> String {
    moves.iter().map(|played| played.point().map_or("--".into(), |point| point.to_string())).collect()
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        match parse_moves(text).as_deref() {
            Ok(&[played]) => Ok(played),
            _ => Err(ParseError::NotAPoint(text.chars().take(40).collect())),
        }
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Point, ParseError> {
        text.parse::<Move>()?.point().ok_or_else(|| ParseError::NotAPoint(text.into()))
    }
}

impl Game {
    /// Reads a move list, or a set-up `BLACK/WHITE/SIDE`. The side may be followed by a space and
    /// the moves played from the set-up.
    pub fn parse(text: &str, rule: Rule, size: Size) -> Result<Game, ParseError> {
        let (mut game, moves) = match text.split('/').collect::<Vec<_>>()[..] {
            [moves] => (Game::new(rule, size), moves),
            [black, white, rest] => {
                let (side, moves) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest, ""));
                let setup =
                    Setup { black: parse_points(black)?, white: parse_points(white)?, side: side.parse()? };
                (Game::from_setup(rule, size, setup)?, moves)
            }
            _ => return Err(ParseError::SetupShape),
        };
        for (index, played) in parse_moves(moves)?.into_iter().enumerate() {
            game.play(played).map_err(|fault| ParseError::Illegal { number: index + 1, played, fault })?;
        }
        Ok(game)
    }
}

fn parse_points(text: &str) -> Result<Vec<Point>, ParseError> {
    let point = |played: Move| played.point().ok_or_else(|| ParseError::NotAPoint(played.to_string()));
    parse_moves(text)?.into_iter().map(point).collect()
}

/// The text that [`Game::parse`] reads.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.setup();
        if *setup != Setup::default() {
            for stones in [&setup.black, &setup.white] {
                stones.iter().try_for_each(|point| write!(f, "{point}"))?;
                f.write_str("/")?;
            }
            f.write_str(if setup.side == Color::Black { "b" } else { "w" })?;
            f.write_str(if self.moves().is_empty() { "" } else { " " })?;
        }
        f.write_str(&format_moves(self.moves()))
    }
}
