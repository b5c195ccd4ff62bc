//! Why a book cannot be read or written.

use std::io;

use rusqlite::ErrorCode;

/// Why a book cannot be read or written. The messages do not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file does not exist, and was not to be created.
    #[error("there is no such book")]
    Missing,
    /// The file is something else. It has not been changed.
    #[error("this is not a Kagetsu book")]
    NotABook,
    /// The file has a format version that this release does not know.
    #[error("this book has format version {0}, which needs a later release of Kagetsu")]
    Newer(i32),
    /// The file holds something that no release writes.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// Another writer outlasted [`Book::set_patience`](crate::Book::set_patience).
    #[error("another program is still writing to the book")]
    Busy,
    /// There is no room for the write, which is undone.
    #[error("the disk is full; the book keeps all that it held before this write")]
    Full,
    /// The book was opened for reading, or the file is write-protected.
    #[error("the book is read-only")]
    ReadOnly,
    /// A text is over its limit, in bytes.
    #[error("a {0} is longer than the limit of {1} bytes")]
    TooLong(&'static str, usize),
    /// The caller asked for the work to end.
    #[error("stopped before the end")]
    Stopped,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Any other failure of SQLite.
    #[error("{0}")]
    Sqlite(String),
}

impl From<rusqlite::Error> for Error {
    fn from(fault: rusqlite::Error) -> Error {
        use rusqlite::Error::{IntegralValueOutOfRange, InvalidColumnType};
        match fault.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Error::NotABook,
            Some(ErrorCode::DatabaseCorrupt) => Error::Damaged("its pages do not fit together".into()),
            Some(ErrorCode::DatabaseBusy) => Error::Busy,
            Some(ErrorCode::DiskFull) => Error::Full,
            Some(ErrorCode::ReadOnly) => Error::ReadOnly,
            _ if matches!(fault, IntegralValueOutOfRange(..) | InvalidColumnType(..)) => {
                Error::Damaged(fault.to_string())
            }
            _ => Error::Sqlite(fault.to_string()),
        }
    }
}

pub(crate) fn damaged(what: &str) -> Error {
    Error::Damaged(format!("{what} cannot be read"))
}
