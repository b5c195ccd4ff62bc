//! Which file the database is, and opening and writing it.
//!
//! Another program's file is never written. It is copied into a book beside it, which takes every change.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, MutexGuard},
    time::{Duration, UNIX_EPOCH},
};

use kagetsu_book::{Access, Batch, Book, Error, Shared};
use kagetsu_records::ReadOptions;

use super::transfer::import;
use crate::brain::{output::Output, refusal::Refusal};

/// The file until the user names another, in the folder that the engine was started in.
const DEFAULT_NAME: &str = "kagetsu.book";
/// The book's note on which version of the other program's file it holds.
const COPIED: &str = "copied";
/// How long a write waits for another program's before the user is told, and then in all.
const PATIENCE: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(600)];

/// A book that is opened when it is first needed.
pub struct BookFile {
    path: PathBuf,
    book: Option<Arc<Shared>>,
    pub read_only: bool,
    /// Whether the GUI knows `DATABASE LOAD`. That of 2018 would take it for a point.
    pub announces: bool,
}

impl Default for BookFile {
    fn default() -> BookFile {
        BookFile { path: DEFAULT_NAME.into(), book: None, read_only: false, announces: false }
    }
}

impl BookFile {
    pub fn close(&mut self) {
        self.book = None;
    }

    /// Turns to the file at `path`. If that fails, the former one stays in use.
    pub fn open(&mut self, path: PathBuf, output: &mut Output) -> Result<(), Refusal> {
        self.close();
        // The GUI shows a dialog between the two lines, and keeps the name in its title.
        let announces = self.announces;
        let announce = |output: &mut Output, text: String| announces.then(|| output.message(text));
        announce(output, format!("DATABASE LOAD START {}", path.display()));
        let opened = self.connect(&path, output);
        announce(output, "DATABASE LOAD DONE".into());
        self.book = Some(Arc::new(Shared::new(opened.map_err(|refusal| refusal.about(&path))?)));
        self.path = path;
        Ok(())
    }

    pub fn shared(&mut self, output: &mut Output) -> Result<&Arc<Shared>, Refusal> {
        if self.book.is_none() {
            self.open(self.path.clone(), output)?;
        }
        Ok(self.book.as_ref().expect("it has just been opened"))
    }

    pub fn book(&mut self, output: &mut Output) -> Result<MutexGuard<'_, Book>, Refusal> {
        Ok(self.shared(output)?.lock())
    }

    /// Makes all the changes of `work`, or none.
    pub fn write<T>(
        &mut self,
        output: &mut Output,
        work: impl FnOnce(&Batch) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.read_only {
            return Err(Refusal("the database is read-only: nothing is changed".into()));
        }
        let book = self.book(output)?;
        foretell_wait(&book, output)?;
        book.write(work)
    }

    /// Stores what searches have left unstored, and returns how many results they contradicted.
    pub fn flush(&self, output: &mut Output) -> Result<usize, Error> {
        let Some(book) = &self.book else { return Ok(0) };
        if !self.read_only {
            foretell_wait(&book.lock(), output)?;
        }
        Ok(book.flush()?.len())
    }

    fn connect(&self, path: &Path, output: &mut Output) -> Result<Book, Refusal> {
        let found = fs::metadata(path).ok();
        if found.as_ref().is_some_and(|found| found.is_file() && found.len() > 0) && !Book::is_sqlite(path)? {
            let copy = beside(path);
            let is_new = !copy.exists();
            return open_copy(path, &copy, output).inspect_err(|_| {
                if is_new {
                    fs::remove_file(&copy).ok();
                }
            });
        }
        Ok(match (self.read_only, found) {
            (false, _) => Book::open(path, Access::Create),
            (true, None) if path == Path::new(DEFAULT_NAME) => Book::in_memory(),
            (true, _) => Book::open(path, Access::Read),
        }?)
    }
}

/// Says so if the next write will have to wait, since the engine answers nothing meanwhile.
fn foretell_wait(book: &Book, output: &mut Output) -> Result<(), Error> {
    book.set_patience(PATIENCE[0])?;
    if let Err(Error::Busy) = book.write(|_| Ok(())) {
        output.message("waiting for another program that is writing to the database");
    }
    book.set_patience(PATIENCE[1])
}

/// The book that stands for another program's file.
fn beside(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".book");
    name.into()
}

/// Opens `copy`, and merges `original` into it unless it holds that version already.
fn open_copy(original: &Path, copy: &Path, output: &mut Output) -> Result<Book, Refusal> {
    let found = fs::metadata(original)?;
    let modified = found.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    let version = format!("{} {}", found.len(), modified.as_nanos());
    let book = Book::open(copy, Access::Create)?;
    if book.note(COPIED)?.as_ref() != Some(&version) {
        let remarks = book.write(|batch| {
            batch.set_note(COPIED, &version)?;
            import(batch, original, &ReadOptions::default())
        })?;
        remarks.into_iter().for_each(|text| output.message(text));
    }
    output.message(format!(
        "changes are kept in {}, and the file that it was copied from stays as it is",
        copy.display()
    ));
    Ok(book)
}
