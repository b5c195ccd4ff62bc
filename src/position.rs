//! A position whose every move has been checked.

use std::{fmt, str::FromStr};

use kagetsu_rules::{self as rules, Game, Size};

use crate::{Color, Error, Foul, Move, Point};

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

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw, by two passes or a full board.
    pub winner: Option<Color>,
    /// Black's foul, if that ended the game.
    pub foul: Option<Foul>,
}

/// The stones, the side to move and the moves that led there. The default is an empty Renju board.
#[derive(Clone, Debug)]
pub struct Position(pub(crate) Game);

impl Position {
    /// Reads a move list, Black first (`h8i9j10`), or a set-up (`h8i8/h9/w`), on a board of `size`
    /// by `size` points, from 5 to 22. An empty text is an empty board.
    pub fn parse(text: &str, rule: Rule, size: usize) -> Result<Position, Error> {
        let rule = match rule {
            Rule::Renju => rules::Rule::Renju,
            Rule::Freestyle => rules::Rule::Freestyle,
            Rule::Standard => rules::Rule::Standard,
        };
        let size = size.to_string().parse().map_err(Error::new)?;
        Game::parse(text, rule, size).map(Position).map_err(Error::new)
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

    /// The side to move.
    pub fn to_move(&self) -> Color {
        Color::wrap(self.0.side())
    }

    /// The stone on `point`, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.0.position().stone(point.0).map(Color::wrap)
    }

    /// The points forbidden to Black, whoever is to move, row by row from a1. Only Renju has any.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        self.0.position().forbidden_points().map(|(point, foul)| (Point(point), foul)).collect()
    }

    /// The result, if the game has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        let rules::Outcome { winner, ending } = self.0.outcome()?;
        let foul = if let rules::Ending::Foul(foul) = ending { Some(foul) } else { None };
        Some(Outcome { winner: winner.map(Color::wrap), foul })
    }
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
