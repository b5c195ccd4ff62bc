//! Results files: adding to one, and merging several.
//!
//! No line is ever removed. A game counts if both its players are still entered with the settings
//! that they played it with, so a change of entrants loses nothing and can be taken back.

mod file;
mod header;
mod lines;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

pub use file::{Permits, ResultsFile};
pub(crate) use header::now;
pub use header::{Change, ChangeKind, Header};
use kagetsu_records::Record;
use lines::{Entries, Entry, FRAMING, Line};

use crate::{Error, GameRecord, JournalReader, Tally, plan::difference};

/// The games of one match, from one or more files.
#[derive(Debug)]
pub struct Results {
    /// The match with its latest entrants, at the greatest length that any file gives it.
    pub header: Header,
    /// The games, added up.
    pub tally: Tally,
    /// How the entrants have changed, from the earliest change.
    pub changes: Vec<Change>,
    /// How many games came a second time under the same number, and were left out.
    pub duplicates: u64,
    /// How many games were left out because an entrant was withdrawn or mended.
    pub set_aside: u64,
    /// A player whose program is not the same in all games.
    pub changed_program: Option<String>,
    paths: Vec<PathBuf>,
}

impl Results {
    fn new(header: Header) -> Results {
        Results {
            tally: Tally::new(&header.plan),
            header: Header { changes: Vec::new(), ..header },
            changes: Vec::new(),
            duplicates: 0,
            set_aside: 0,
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

    /// Reads `first` and `others`, which must be of the same match and end with the same entrants.
    pub fn merge(first: &Path, others: &[PathBuf]) -> Result<Results, Error> {
        let empty = |path| Error::file(path, "it is empty");
        let (mut lines, mut latest) = (JournalReader::open(first, FRAMING)?, None);
        while let Some(line) = Line::read(&mut lines)? {
            if let Line::Header(header) = line {
                latest = Some(*header);
            }
        }
        let mut results = Results::new(latest.ok_or_else(|| empty(first))?);
        for path in [first].into_iter().chain(others.iter().map(PathBuf::as_path)) {
            let headers = results.absorb(&mut JournalReader::open(path, FRAMING)?)?;
            let last = headers.last().ok_or_else(|| empty(path))?;
            if let Some(difference) = difference(&results.header.plan, &last.plan) {
                return Err(Error::DifferentMatch { path: path.into(), difference });
            }
        }
        Ok(results)
    }

    /// Counts a file's games and returns its headers.
    fn absorb(&mut self, lines: &mut JournalReader<'_>) -> Result<Vec<Header>, Error> {
        let plan = self.header.plan.clone();
        let (mut entries, mut headers) = (Entries::new(&plan), Vec::<Header>::new());
        while let Some(entry) = entries.read(lines)? {
            match entry {
                Entry::Header(header) => {
                    // Other entrants are of the same match only if the file says how they came about.
                    let is_explained =
                        !header.changes.is_empty() || headers.iter().any(|seen| seen.plan == header.plan);
                    let before = headers.last().filter(|_| !is_explained);
                    let unexplained = || difference(&before?.plan, &header.plan);
                    if let Some(difference) = plan.difference_in_terms(&header.plan).or_else(unexplained) {
                        return Err(Error::DifferentMatch { path: lines.path().into(), difference });
                    }
                    self.note_header(&header);
                    headers.push(*header);
                }
                Entry::SetAside => self.set_aside += 1,
                Entry::Game(record) if self.tally.contains(record.game) => self.duplicates += 1,
                Entry::Game(record) => self.tally.add(&record).map_err(|fault| lines.fault(fault))?,
            }
        }
        // Shards record the same changes, each at its own time.
        if self.paths.is_empty() {
            self.changes = headers.iter().flat_map(|header| header.changes.clone()).collect();
        }
        self.paths.push(lines.path().into());
        Ok(headers)
    }

    fn note_header(&mut self, other: &Header) {
        let ours = &mut self.header;
        let is_rebuilt =
            |player| other.program_of(player).is_some_and(|was| Some(was) != ours.program_of(player));
        if let Some(player) = ours.plan.players.iter().find(|&player| is_rebuilt(player)) {
            self.changed_program.get_or_insert_with(|| player.name.clone());
        }
        (ours.games, ours.sprt) = (ours.games.max(other.games), other.sprt);
        ours.event = other.event.clone().or(ours.event.take());
    }

    /// What the reader should know about repeated games, if there are any.
    pub fn repeats_in_words(&self) -> Option<String> {
        let (games, distinct) = (self.tally.games(), self.tally.distinct_games());
        (distinct < games).then(|| {
            format!(
                "Only {distinct} of the {games} games are distinct. A game that repeats another move for \
                 move scores points, but is no new evidence for a rating or an SPRT."
            )
        })
    }

    /// The games that were counted, as game records.
    pub fn records(&self) -> Result<impl Iterator<Item = Result<Record, Error>> + '_, Error> {
        Ok(self.games()?.map(|game| game?.to_record(&self.header)))
    }

    /// The games that were counted, read again in the order of their numbers.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<GameRecord, Error>> + '_, Error> {
        let mut places = Vec::new();
        for (index, path) in self.paths.iter().enumerate() {
            let (mut lines, mut entries) =
                (JournalReader::open(path, FRAMING)?, Entries::new(&self.header.plan));
            while let (offset, Some(entry)) = (lines.offset(), entries.read(&mut lines)?) {
                // A match that is still running may have added games since the count.
                if let Entry::Game(record) = entry
                    && self.tally.contains(record.game)
                {
                    places.push((record.game, index, offset));
                }
            }
        }
        places.sort_unstable();
        places.dedup_by_key(|&mut (game, ..)| game);
        Ok(places.into_iter().map(|(game, index, offset)| {
            let path = &self.paths[index];
            let mut lines = JournalReader::open(path, FRAMING)?;
            lines.seek(offset)?;
            match Line::read(&mut lines)? {
                Some(Line::Game(record)) => Ok(GameRecord { game, ..*record }),
                _ => Err(Error::file(path, "it changed while it was being read")),
            }
        }))
    }
}
