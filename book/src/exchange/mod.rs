//! Other programs' files, into a book and out of it.

mod db;
mod export;
mod import;
mod notes;
mod trees;

pub use export::{Exported, Selection, Target};
pub use import::{Imported, Importer};

use crate::Error;

/// Why a file cannot be imported or exported. The messages do not name it.
#[derive(Debug, thiserror::Error)]
pub enum ExchangeError {
    /// The fault is the book's.
    #[error(transparent)]
    Book(#[from] Error),
    /// A game file cannot be read.
    #[error(transparent)]
    Read(#[from] kagetsu_records::ReadError),
    /// The system refused to read or write the file.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Anything else about the file.
    #[error("{0}")]
    File(String),
}

impl ExchangeError {
    fn file(cause: impl ToString) -> ExchangeError {
        ExchangeError::File(cause.to_string())
    }
}

fn check(stop: &kagetsu_engine::Stop) -> Result<(), Error> {
    if stop.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
}

/// `what: count`, for each count that is not zero.
fn counted<const N: usize>(counts: [(&str, usize); N]) -> impl Iterator<Item = String> {
    counts.into_iter().filter(|&(_, count)| count > 0).map(|(what, count)| format!("{what}: {count}"))
}
