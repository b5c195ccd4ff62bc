//! Results files: adding to one, and merging several.

mod file;
mod lines;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

pub use file::ResultsFile;
use kagetsu_records::Record;
pub use lines::Header;
use lines::{FRAMING, Line};

use crate::{Error, GameRecord, JournalReader, Tally};

/// The games of one match, from one or more files.
#[derive(Debug)]
pub struct Results {
    /// The match, at the greatest length that any file gives it.
    pub header: Header,
    /// The games, added up.
    pub tally: Tally,
    /// How many games came a second time, and were left out.
    pub repeats: u64,
    /// A player whose program is not the same in all files.
    pub changed_program: Option<String>,
    paths: Vec<PathBuf>,
}

impl Results {
    fn new(header: Header) -> Results {
        Results {
            tally: Tally::new(&header.plan),
            header,
            repeats: 0,
            changed_program: None,
            paths: Vec::new(),
        }
    }

    /// Whether the file at `path` begins as a results file does. A pipe is left unread.
    pub fn is_results_file(path: &Path) -> bool {
        let mut start = Vec::new();
        let read = |file: File| file.take(64).read_to_end(&mut start);
        path.is_file()
            && File::open(path).and_then(read).is_ok()
            && String::from_utf8_lossy(&start).contains(FRAMING.start)
    }

    /// Reads `first` and `others`, which must be of the same match.
    pub fn merge(first: &Path, others: &[PathBuf]) -> Result<Results, Error> {
        let empty = |path| Error::file(path, "it is empty");
        let Some(Line::Header(header)) = Line::read(&mut JournalReader::open(first, FRAMING)?)? else {
            return Err(empty(first));
        };
        let mut results = Results::new(*header);
        for path in [first].into_iter().chain(others.iter().map(PathBuf::as_path)) {
            results.absorb(&mut JournalReader::open(path, FRAMING)?)?.ok_or_else(|| empty(path))?;
        }
        Ok(results)
    }

    /// Counts a file's games and returns its last header.
    fn absorb(&mut self, lines: &mut JournalReader<'_>) -> Result<Option<Header>, Error> {
        let (path, mut last) = (lines.path(), None);
        while let Some(line) = Line::read(lines)? {
            match line {
                Line::Header(header) => {
                    if let Some(difference) = self.header.plan.difference(&header.plan) {
                        return Err(Error::file(path, format!("it holds a different match: {difference}")));
                    }
                    let changed = self.header.changed_program(&header).map(String::from);
                    self.changed_program = self.changed_program.take().or(changed);
                    (self.header.games, self.header.sprt) =
                        (self.header.games.max(header.games), header.sprt);
                    last = Some(*header);
                }
                Line::Game(record) if self.tally.contains(record.game) => self.repeats += 1,
                Line::Game(record) => self.tally.add(&record).map_err(|fault| lines.fault(fault))?,
            }
        }
        self.paths.push(path.into());
        Ok(last)
    }

    /// The games that were counted, as game records.
    pub fn records(&self) -> Result<impl Iterator<Item = Result<Record, Error>> + '_, Error> {
        Ok(self.games()?.map(|game| game?.to_record(&self.header.plan)))
    }

    /// The games that were counted, read again in the order of their numbers.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<GameRecord, Error>> + '_, Error> {
        let mut places = Vec::new();
        for (index, path) in self.paths.iter().enumerate() {
            let lines = &mut JournalReader::open(path, FRAMING)?;
            while let (offset, Some(line)) = (lines.offset(), Line::read(lines)?) {
                // A match that is still running may have added games since the count.
                if let Line::Game(record) = line
                    && self.tally.contains(record.game)
                {
                    places.push((record.game, index, offset));
                }
            }
        }
        places.sort_unstable();
        places.dedup_by_key(|&mut (game, ..)| game);
        Ok(places.into_iter().map(|(_, index, offset)| {
            let path = &self.paths[index];
            let mut lines = JournalReader::open(path, FRAMING)?;
            lines.seek(offset)?;
            match Line::read(&mut lines)? {
                Some(Line::Game(record)) => Ok(*record),
                _ => Err(Error::file(path, "it changed while it was being read")),
            }
        }))
    }
}
