//! A book: analysis and played games, kept in one file by position.
//!
//! ```
//! use kagetsu::{AnalysisOptions, Engine, Limits, Stop, book::Book};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("openings.book");
//! let book = Book::open(&path)?;
//! let mut engine = Engine::new();
//! engine.set_book(Some(book.clone()));
//!
//! let mut options = AnalysisOptions::default();
//! options.limits = Limits::nodes(10_000);
//! let analysis = engine.analyse(&"h8h9j10".parse()?, &options, &Stop::new(), |_| {})?;
//! book.flush()?;
//!
//! let mirrored = book.show(&"h8h9f10".parse()?)?;
//! assert_eq!(mirrored.moves[0].value.score, Some(analysis.lines[0].score));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exchange;
mod games;
mod grow;
mod show;
mod table;

use std::{
    fmt,
    path::{self, Path, PathBuf},
    sync::{Arc, MutexGuard},
};

pub use exchange::{Export, ExportFormat, ExportOptions, Import, ImportOptions};
pub use games::{GamesOptions, PlayedGame};
pub use grow::{GrowOptions, Growth};
use kagetsu_book::{self as inner, Access, Contradiction, Outcome, Shared, Source, Stones};
pub use show::{Bound, Entry, Forced, NextMove, Tally, Value};
pub use table::{FourthMove, TableOptions};

use crate::{Engine, Error, Position, files::Warning};

/// Contradictions beyond this many are only counted.
const MAX_CONTRADICTIONS: usize = 20;

/// An open book. Clones share it, and any number of programs may have its file open.
///
/// A position shares its entry with its mirror images and transpositions. Points are always given in
/// the orientation that was asked about.
#[derive(Clone, Debug)]
pub struct Book {
    shared: Arc<Shared>,
    /// As the user gave it, and as it is whatever the working folder becomes.
    paths: Arc<(PathBuf, PathBuf)>,
    access: Access,
}

impl Book {
    /// Opens the book at `path`, or creates it. Any other file is refused and left as it is.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, Error> {
        Book::with_access(path.as_ref(), Access::Create)
    }

    /// Opens a book that exists, and never changes it.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<Book, Error> {
        Book::with_access(path.as_ref(), Access::Read)
    }

    fn with_access(path: &Path, access: Access) -> Result<Book, Error> {
        let book = inner::Book::open(path, access).map_err(|fault| book_error(fault).at(path.display()))?;
        let absolute = path::absolute(path).map_err(|cause| Error::io(&cause))?;
        Ok(Book { shared: Arc::new(Shared::new(book)), paths: Arc::new((path.into(), absolute)), access })
    }

    /// Writes what engines have found to the disk, and returns a warning for each result that has
    /// contradicted the book since the last call.
    ///
    /// A search never waits for another program's write, and never fails for the book's sake. So only
    /// this call makes sure that a finding is stored, and reports a book that could not be read.
    pub fn flush(&self) -> Result<Vec<Warning>, Error> {
        self.shared.flush().map(|found| contradictions(&found)).map_err(|fault| self.error(fault))
    }

    /// The file itself. No engine can use the book until the guard is dropped.
    pub(crate) fn lock(&self) -> MutexGuard<'_, inner::Book> {
        self.shared.lock()
    }

    /// The file, opened once more for long work, so that callbacks and other threads can use the book.
    pub(crate) fn second(&self) -> Result<inner::Book, Error> {
        inner::Book::open(&self.paths.1, self.access).map_err(|fault| self.error(fault))
    }

    /// `fault`, after the book's name.
    pub(crate) fn error(&self, fault: inner::Error) -> Error {
        book_error(fault).at(self.paths.0.display())
    }
}

impl Engine {
    /// Makes [`Engine::analyse`], [`Engine::solve`], [`Engine::advise`], reviews and games use `book` and add to it.
    /// Call [`Book::flush`] after them.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.inner.book = book.as_ref().map(|book| book.shared.clone() as _);
        self.book = book;
    }
}

fn book_error(fault: inner::Error) -> Error {
    match &fault {
        inner::Error::Io(cause) => Error::io(cause),
        inner::Error::NotABook => {
            Error::new(format_args!("{fault}; other files have to be imported into one"))
        }
        _ => Error::new(fault),
    }
}

/// The stones before the first move of `position`.
fn start_of(position: &Position) -> Stones {
    let game = &position.0;
    Stones::from_setup(game.rule(), game.size(), game.setup()).expect("the game began there")
}

pub(crate) fn contradictions(found: &[Contradiction]) -> Vec<Warning> {
    let describe = |Contradiction { key, kept, dropped }: &Contradiction| {
        let stones = key.stones();
        let (side, kept, dropped) = (stones.side, Claim(kept), Claim(dropped));
        Warning::new(format_args!("contradiction at {stones}: {side} has {kept}, and not {dropped}"))
    };
    let more = found.len().saturating_sub(MAX_CONTRADICTIONS);
    let more = (more > 0).then(|| Warning::new(format_args!("and {more} more contradictions")));
    found.iter().take(MAX_CONTRADICTIONS).map(describe).chain(more).collect()
}

/// A result, and how it is known.
struct Claim<'a>(&'a inner::Value);

impl fmt::Display for Claim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = match self.0.outcome {
            Some(Outcome::Win) => "win",
            Some(Outcome::Loss) => "loss",
            _ => "draw",
        };
        match self.0.source {
            Source::Proved => write!(f, "a proved {result}"),
            _ => write!(f, "a {result} seen at depth {}", self.0.depth),
        }
    }
}
