//! What a search takes from the database, and what it leaves there.

use std::sync::Arc;

use kagetsu_book::Shared;
use kagetsu_engine::{
    Analysis, Line,
    book::{Book, Known, KnownMoves},
};
use kagetsu_rules::{Game, Position};

use super::Database;
use crate::brain::{output::Output, refusal::Refusal};

/// A book that is consulted, and learns nothing.
struct ReadOnly(Arc<Shared>);

impl Book for ReadOnly {
    fn value(&self, position: &Position) -> Option<Known> {
        self.0.value(position)
    }

    fn moves(&self, position: &Position) -> KnownMoves {
        self.0.moves(position)
    }

    fn learn(&self, _: &Position, _: &Analysis, _: Option<&Line>) {}

    fn learn_proved(&self, _: &Position, _: &Line, _: u64, _: bool) {}
}

impl Database {
    /// The book for a search of `game`. A database that fails costs no move.
    pub fn for_search(&mut self, game: &Game, output: &mut Output) -> Option<Arc<dyn Book>> {
        if !self.in_use || game.outcome().is_some() {
            return None;
        }
        match self.file.shared(output).cloned() {
            Ok(book) if self.file.read_only => Some(Arc::new(ReadOnly(book))),
            Ok(book) => Some(book),
            Err(Refusal(why)) => {
                output.message(format!("this search has no database: {why}"));
                None
            }
        }
    }

    /// Waits until what the searches have found is on the disk.
    pub fn flush(&mut self, output: &mut Output) {
        match self.file.flush(output) {
            Ok(0) => {}
            Ok(count) => output.message(format!("stored results that the search contradicts: {count}")),
            Err(error) => output.message(format!("the analysis is not stored: {error}")),
        }
    }
}
