//! The results file of a match that is being played.

use std::{
    fs::{File, TryLockError},
    io::{Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{Header, Results, lines::Lines};
use crate::{Error, GameRecord, Tally};

/// A results file that is open for more games. No other process can add to it meanwhile.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// What must come before the next game. A run that plays none leaves the file as it was.
    preface: String,
    results: Results,
}

impl Journal {
    /// Creates the file, or reads the games that it holds. It must be of the same match and programs.
    pub fn open(path: &Path, header: &Header) -> Result<Journal, Error> {
        if path.exists() && !path.is_file() {
            return Err(Error::file(path, "the results need an ordinary file"));
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(Error::io(path))?;
        // Some network file systems have no locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::file(path, "another match is writing to it"));
        }
        let mut results = Results::new(header.clone());
        let mut lines = Lines::new(path, &file, 0)?;
        let last_header = results.absorb(path, &mut lines)?;
        if let Some(name) = &results.changed_program {
            let fault =
                format!("the program of {name} has changed since these games; name another results file");
            return Err(Error::file(path, fault));
        }
        let (end, terminated) = (lines.offset, lines.terminated);
        results.header.sprt = header.sprt;

        file.set_len(end).map_err(Error::io(path))?;
        let header = Some(results.header.clone()).filter(|header| last_header.as_ref() != Some(header));
        let preface = if terminated { "" } else { "\n" }.to_string()
            + &header.map(|new| new.to_line()).unwrap_or_default();
        let mut journal = Journal { path: path.into(), file, preface, results };
        if last_header.is_none() {
            journal.write("")?;
        }
        Ok(journal)
    }

    fn write(&mut self, line: &str) -> Result<(), Error> {
        let text = std::mem::take(&mut self.preface) + line;
        let end = self.file.seek(SeekFrom::End(0));
        end.and_then(|_| self.file.write_all(text.as_bytes())).map_err(Error::io(&self.path))
    }

    /// Adds a game. From here on it survives the end of this process.
    pub(crate) fn append(&mut self, record: &GameRecord) -> Result<(), Error> {
        self.write(&(serde_json::to_string(record).expect("a record is plain data") + "\n"))?;
        self.results.tally.add(record).map_err(|fault| Error::file(&self.path, fault))
    }

    /// Makes the games so far survive a power cut too.
    pub(crate) fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(Error::io(&self.path))
    }

    /// The games so far.
    pub fn tally(&self) -> &Tally {
        &self.results.tally
    }

    /// Closes the file.
    pub fn into_results(self) -> Results {
        self.results
    }
}
