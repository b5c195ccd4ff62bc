//! The SQLite file: opening it, its version, and transactions.

use std::{
    fs::File,
    io::{self, Read},
    ops::Deref,
    path::{self, Path},
    thread,
    time::{Duration, Instant},
};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use crate::Error;

/// `KGBK`, in the header's place for the program that owns the file.
const APPLICATION_ID: i32 = 0x4b47_424b;
const VERSION: i32 = 1;
const MAGIC: &[u8; 16] = b"SQLite format 3\0";
/// Long enough for another program to import the largest file.
pub(crate) const PATIENCE: Duration = Duration::from_secs(600);
/// A commit is on the disk when it returns. The log shrinks again after a large write.
const SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 8388608";

/// What may be done to a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It must exist, and is never changed.
    Read,
    /// It is created if it does not exist.
    Create,
}

/// An open book. Any number of programs may have one file open: readers never wait, and writers take turns.
#[derive(Debug)]
pub struct Book {
    pub(crate) connection: Connection,
}

/// A write under way. It reads as the book does, with its own changes.
#[derive(Debug)]
pub struct Batch<'a>(&'a Book);

impl Deref for Batch<'_> {
    type Target = Book;

    fn deref(&self) -> &Book {
        self.0
    }
}

impl Book {
    /// Opens the book at `path`. Any other file is refused and left as it is.
    pub fn open(path: &Path, access: Access) -> Result<Book, Error> {
        if path.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "this is a folder, not a book").into());
        }
        if access == Access::Read && !path.exists() {
            return Err(Error::Missing);
        }
        // An absolute path is never one of SQLite's special names, such as `:memory:`.
        let path = path::absolute(path)?;
        let book = match Book::connect(&path, access) {
            Err(Error::ReadOnly | Error::Sqlite(_)) if access == Access::Read && !has_log(&path) => {
                Book::connect_immutable(&path)
            }
            Err(Error::Sqlite(_)) if !path.parent().is_some_and(Path::is_dir) => {
                Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist").into())
            }
            opened => opened,
        }?;
        match access {
            Access::Create => book.create().map(|()| book),
            Access::Read => {
                let book = if book.is_new()? { Book::in_memory()? } else { book };
                book.connection.pragma_update(None, "query_only", true)?;
                Ok(book)
            }
        }
    }

    /// An empty book that lasts until it is dropped.
    pub fn in_memory() -> Result<Book, Error> {
        let book = Book { connection: Connection::open_in_memory()? };
        book.create().map(|()| book)
    }

    /// Whether the file at `path` begins as every SQLite file does. Do not ask this of a book that is
    /// open in this process: closing any handle of a file drops the process's locks on it.
    pub fn is_sqlite(path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
        Ok(start == MAGIC)
    }

    /// Sets how long a write waits for another program's, which is ten minutes at first.
    pub fn set_patience(&self, patience: Duration) -> Result<(), Error> {
        Ok(self.connection.busy_timeout(patience)?)
    }

    /// Runs `work` with no more than this patience.
    pub(crate) fn with_patience<T>(
        &self,
        patience: Duration,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let own: u32 = self.connection.pragma_query_value(None, "busy_timeout", |row| row.get(0))?;
        self.set_patience(patience.min(Duration::from_millis(own.into())))?;
        let done = work();
        self.set_patience(Duration::from_millis(own.into())).and(done)
    }

    /// Whether `path` names the book's own file.
    pub fn is_at(&self, path: &Path) -> bool {
        let own = self.connection.path().and_then(|own| Path::new(own).canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    /// Makes all the changes of `work`, or none if it fails. Once this returns they are on the disk.
    pub fn write<T, E: From<Error>>(&self, work: impl FnOnce(&Batch) -> Result<T, E>) -> Result<T, E> {
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
            .map_err(Error::from)?;
        let done = work(&Batch(self))?;
        transaction.commit().map_err(Error::from)?;
        Ok(done)
    }

    /// Runs `work` on the book as it is now, whatever other programs write meanwhile. Many reads are
    /// quicker so.
    pub fn read<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let begin = self.connection.is_autocommit().then(|| self.connection.unchecked_transaction());
        let _snapshot = begin.transpose().map_err(Error::from)?;
        work()
    }

    /// Readers open the file for writing too, where they may: the last to leave folds the log into it.
    fn connect(path: &Path, access: Access) -> Result<Book, Error> {
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, access == Access::Create);
        let book = Book { connection: Connection::open_with_flags(path, flags)? };
        book.set_patience(PATIENCE)?;
        // SQLite takes a file of one byte for an empty one.
        if book.is_new()? && path.metadata()?.len() == 1 {
            return Err(Error::NotABook);
        }
        book.connection.execute_batch(SETTINGS)?;
        Ok(book)
    }

    /// Reads a book in a folder where no log can be made, and so no writer can be at work.
    fn connect_immutable(path: &Path) -> Result<Book, Error> {
        let name = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Ok(Book { connection: Connection::open_with_flags(format!("file:{name}?immutable=1"), flags)? })
    }

    /// Whether the file is still empty. It is an error if it is neither that nor a book.
    fn is_new(&self) -> Result<bool, Error> {
        let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                      FROM pragma_application_id, pragma_user_version";
        match self.connection.query_row(header, [], |row| <(i32, i32, i64)>::try_from(row))? {
            (0, 0, 0) => Ok(true),
            (APPLICATION_ID, VERSION, _) => Ok(false),
            (APPLICATION_ID, version, _) if version > VERSION => Err(Error::Newer(version)),
            _ => Err(Error::NotABook),
        }
    }

    /// Makes the tables, unless they are there. Another program may be doing the same.
    fn create(&self) -> Result<(), Error> {
        if !self.is_new()? {
            return Ok(());
        }
        // SQLite does not wait for the lock that this change needs.
        let started = Instant::now();
        while let Err(fault) = self.connection.pragma_update(None, "journal_mode", "WAL") {
            match fault.into() {
                Error::Busy if started.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(5)),
                fault => return Err(fault),
            }
        }
        self.write(|batch| {
            if batch.is_new()? {
                batch.connection.execute_batch(include_str!("schema.sql"))?;
                batch.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                batch.connection.pragma_update(None, "user_version", VERSION)?;
            }
            Ok(())
        })
    }
}

/// Whether a write-ahead log lies beside the book at `path`.
fn has_log(path: &Path) -> bool {
    let mut name = path.as_os_str().to_owned();
    name.push("-wal");
    Path::new(&name).exists()
}
