//! One game or library, whatever format it came in.

use kagetsu_records as inner;
use serde::Serialize;

use super::Warning;
use crate::{Color, Error, Move, Position, Rule, opening::OpeningRule};

/// A game with its variations, its comments and what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) inner: inner::Record,
    pub(super) number: usize,
    /// The procedure that it was read from, which may end at a step that no file format holds.
    pub(super) words: Option<String>,
}

/// A result that a file states. It need not show on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// Why, in the file's words, such as `resignation`. It may be empty.
    pub reason: String,
}

/// A record's main line, played on a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The position after the move asked for.
    pub position: Position,
    /// What is odd about the moves up to there.
    pub warnings: Vec<Warning>,
}

impl Record {
    pub(crate) fn wrap(inner: inner::Record) -> Record {
        Record { inner, number: 1, words: None }
    }

    /// Its place in its file, from 1. It is 1 for a record that came from no file.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The rule that was stated or asked for; failing that, freestyle on 20x20 and else Renju.
    pub fn rule(&self) -> Rule {
        Rule::wrap(self.inner.rule_in_force())
    }

    /// The number of points on a side of the board.
    pub fn size(&self) -> usize {
        self.inner.size.get()
    }

    /// The opening rule, if one is stated.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.inner.opening.rule.map(OpeningRule)
    }

    /// The name of the player who held `color` once all swaps were over.
    pub fn player(&self, color: Color) -> Option<&str> {
        given(if color == Color::Black { &self.inner.info.black } else { &self.inner.info.white })
    }

    /// The game's title.
    pub fn title(&self) -> Option<&str> {
        given(&self.inner.info.title)
    }

    /// The tournament or match.
    pub fn event(&self) -> Option<&str> {
        given(&self.inner.info.event)
    }

    /// The round, or the game's number in the event.
    pub fn round(&self) -> Option<&str> {
        given(&self.inner.info.round)
    }

    /// The date, as it was written.
    pub fn date(&self) -> Option<&str> {
        given(&self.inner.info.date)
    }

    /// The result that the file states.
    pub fn result(&self) -> Option<GameResult> {
        let result = self.inner.info.result.as_ref()?;
        Some(GameResult { winner: result.winner.map(Color::wrap), reason: result.reason.clone() })
    }

    /// The moves of the main line, as the file has them. [`Record::replay`] checks them.
    pub fn moves(&self) -> Vec<Move> {
        Move::wrap_all(&self.inner.tree.main_moves())
    }

    /// The main line after `moves` moves, or at its end.
    ///
    /// Moves after a five or a foul are played, and the game stops before a move on an occupied
    /// point. Each gives a warning.
    pub fn replay(&self, moves: Option<usize>) -> Result<Replay, Error> {
        let inner::Replay { game, warnings } = self.inner.game_at(moves).map_err(Error::new)?;
        Ok(Replay { position: Position(game), warnings: warnings.iter().map(Warning::new).collect() })
    }

    /// The record as SGF, which holds all of it. Several of these, joined, are a file of games.
    pub fn to_sgf(&self) -> String {
        self.inner.to_sgf()
    }
}

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.trim().is_empty())
}

/// The position's set-up, its moves and, if it has ended, its result.
impl From<&Position> for Record {
    fn from(position: &Position) -> Record {
        Record::wrap(inner::Record::from_game(&position.0))
    }
}
