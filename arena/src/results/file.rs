//! The results file of a match that is being played.

use std::path::Path;

use super::{Header, Results, lines::FRAMING};
use crate::{Error, GameRecord, Journal, Tally};

/// A results file that is open for more games. No other process can add to it meanwhile.
pub struct ResultsFile {
    journal: Journal,
    /// A header that must come before the next game. A run that plays none leaves the file as it was.
    pending: Option<Header>,
    results: Results,
}

impl ResultsFile {
    /// Creates the file, or reads the games that it holds. It must be of the same match and programs.
    pub fn open(path: &Path, header: &Header) -> Result<ResultsFile, Error> {
        let mut results = Results::new(header.clone());
        let (journal, last_header) = Journal::open(path, FRAMING, |lines| {
            let last_header = results.absorb(lines)?;
            let Some(name) = &results.changed_program else { return Ok(last_header) };
            let fault =
                format!("the program of {name} has changed since these games; name another results file");
            Err(Error::file(path, fault))
        })?;
        results.header.sprt = header.sprt;
        let pending = Some(results.header.clone()).filter(|header| last_header.as_ref() != Some(header));
        let mut file = ResultsFile { journal, pending, results };
        if last_header.is_none() {
            file.write_header()?;
        }
        Ok(file)
    }

    fn write_header(&mut self) -> Result<(), Error> {
        self.pending.take().map_or(Ok(()), |header| self.journal.append(header.to_line()))
    }

    /// Adds a game. From here on it survives the end of this process.
    pub(crate) fn append(&mut self, record: &GameRecord) -> Result<(), Error> {
        self.write_header()?;
        self.journal.append(serde_json::to_string(record).expect("a record is plain data"))?;
        self.results.tally.add(record).map_err(|fault| Error::file(self.journal.path(), fault))
    }

    /// Makes the games so far survive a power cut too.
    pub(crate) fn sync(&self) -> Result<(), Error> {
        self.journal.sync()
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
