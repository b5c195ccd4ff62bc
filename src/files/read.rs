//! Reading a file, whatever its format.

use std::{io::Read, path::Path};

use kagetsu_records::{self as inner, ReadError, SelectError};
use serde::{Deserialize, Serialize};

use super::{Encoding, Format, Layout, Record, Warning, warning::read_error};
use crate::{Error, Position, Progress, Rule, Stop, rule::board_size};

/// Odd games beyond this many are only counted.
const MAX_ODD_GAMES: usize = 10;

/// What the user says about a file. The default leaves everything to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of recognising it.
    pub format: Option<Format>,
    /// The encoding of text that has no byte order mark.
    pub encoding: Option<Encoding>,
    /// The rule, whatever the file says.
    pub rule: Option<Rule>,
    /// The board's size, where the file does not fix it.
    pub size: Option<usize>,
    /// What a line break means in a move list.
    pub layout: Option<Layout>,
}

impl ReadOptions {
    pub(crate) fn inner(&self) -> Result<inner::ReadOptions, Error> {
        Ok(inner::ReadOptions {
            format: self.format.map(|format| format.0),
            encoding: self.encoding.map(|encoding| encoding.0),
            rule: self.rule.map(Rule::inner),
            size: self.size.map(board_size).transpose()?,
            layout: self.layout.map(Layout::inner),
        })
    }
}

/// A file whose games can be read one after another, as often as wanted. It holds the file's text
/// and no game. Its errors and warnings do not name the file.
#[derive(Clone, Debug)]
pub struct GameFile(inner::GameFile);

/// All the games of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection {
    /// The games: at least one.
    pub records: Vec<Record>,
    /// What was guessed, mended or skipped.
    pub warnings: Vec<Warning>,
}

impl Collection {
    /// Game `number`, counted from 1.
    pub fn record(&self, number: usize) -> Result<&Record, Error> {
        let record = number.checked_sub(1).and_then(|index| self.records.get(index));
        record.ok_or_else(|| no_such_game(number, self.records.len()))
    }
}

/// What [`Record::parse`] read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The game, with its notes and its opening's steps.
    pub record: Record,
    /// The end of its main line.
    pub position: Position,
    /// What was guessed, mended or skipped.
    pub warnings: Vec<Warning>,
}

impl Record {
    /// Reads whatever a user types or pastes, up to 64 KiB: a move list, a set-up, an opening's
    /// name, an opening procedure in words, a share link, or the text of a game file, of which it
    /// takes the first game. Nothing is fetched, and no file is opened.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Parsed, Error> {
        let parsed = inner::parse_position(text, &options.inner()?).map_err(read_error)?;
        let words = parsed.procedure.map(|procedure| procedure.to_string());
        Ok(Parsed {
            record: Record { words, ..Record::wrap(parsed.record) },
            position: Position(parsed.game),
            warnings: Warning::wrap_all(&parsed.warnings),
        })
    }
}

fn no_such_game(wanted: usize, count: usize) -> Error {
    Error::new(SelectError::NoSuchGame { wanted, count })
}

/// Why a pass over a file ended early.
enum Halt<E> {
    Reader(ReadError),
    Visitor(E),
}

impl<E> From<ReadError> for Halt<E> {
    fn from(fault: ReadError) -> Halt<E> {
        Halt::Reader(fault)
    }
}

impl GameFile {
    /// Opens a file. Its extension counts only where the content does not settle the format.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<GameFile, Error> {
        inner::GameFile::open(path.as_ref(), &options.inner()?).map(GameFile).map_err(read_error)
    }

    /// Takes `input` to its end, or to the limit on a file's size.
    pub fn from_reader(input: impl Read, options: &ReadOptions) -> Result<GameFile, Error> {
        inner::GameFile::from_reader(input, &options.inner()?).map(GameFile).map_err(read_error)
    }

    /// Takes a file's content.
    pub fn from_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<GameFile, Error> {
        inner::GameFile::from_bytes(bytes, &options.inner()?).map(GameFile).map_err(read_error)
    }

    /// The format that it is read as.
    pub fn format(&self) -> Format {
        Format(self.0.format())
    }

    /// The encoding that its text is read in.
    pub fn encoding(&self) -> Encoding {
        Encoding(self.0.encoding())
    }

    /// Calls `visit` with each game, of which there is at least one, and returns the warnings. An
    /// error from `visit` stops the reading. Damage is found only once the games before it have
    /// been visited.
    pub fn for_each<E: From<Error>>(
        &self,
        mut visit: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<Vec<Warning>, E> {
        let mut number = 0;
        let read = self.0.for_each(|inner| {
            number += 1;
            visit(Record { number, ..Record::wrap(inner) }).map_err(Halt::Visitor)
        });
        read.map(|warnings| Warning::wrap_all(&warnings)).map_err(|halt| match halt {
            Halt::Reader(fault) => read_error(fault).into(),
            Halt::Visitor(error) => error,
        })
    }

    /// All of its games at once.
    pub fn read_all(&self) -> Result<Collection, Error> {
        let mut records = Vec::new();
        let warnings = self.for_each::<Error>(|record| {
            records.push(record);
            Ok(())
        })?;
        Ok(Collection { records, warnings })
    }

    /// Reads the whole file, and replays game `game` or else every game. It returns the reader's
    /// warnings, then those of the games that go on past their end or meet an occupied point.
    ///
    /// `progress` is called after each game. It is an error to be stopped.
    pub fn check(
        &self,
        game: Option<usize>,
        stop: &Stop,
        progress: impl FnMut(&Progress),
    ) -> Result<Vec<Warning>, Error> {
        let (mut odd, mut more) = (Vec::new(), 0);
        let (count, mut warnings) = self.select(game, stop, progress, |record| {
            let faults = record
                .inner
                .game_at(None)
                .map_or_else(|fault| vec![fault.to_string()], |replay| replay.warnings);
            match (faults.is_empty(), odd.len() < MAX_ODD_GAMES) {
                (true, _) => {}
                (_, true) => odd.push((record.number, faults.join("; "))),
                (_, false) => more += 1,
            }
            Ok(())
        })?;
        warnings.extend(odd.into_iter().map(|(number, faults)| match count {
            1 => Warning::new(faults),
            _ => Warning::new(format_args!("game {number}: {faults}")),
        }));
        warnings.extend((more > 0).then(|| Warning::new(format_args!("and {more} more games like these"))));
        Ok(warnings)
    }

    /// Visits game `game` or else every game, and returns their number and the file's warnings.
    pub(super) fn select(
        &self,
        game: Option<usize>,
        stop: &Stop,
        mut progress: impl FnMut(&Progress),
        mut visit: impl FnMut(Record) -> Result<(), Error>,
    ) -> Result<(usize, Vec<Warning>), Error> {
        let mut so_far = Progress::default();
        let warnings = self.for_each(|record| {
            if game.is_none_or(|wanted| wanted == record.number) {
                visit(record)?;
            }
            so_far.done += 1;
            progress(&so_far);
            if stop.is_stopped() { Err(Error::stopped()) } else { Ok(()) }
        })?;
        match game {
            None => Ok((so_far.done, warnings)),
            Some(wanted) if (1..=so_far.done).contains(&wanted) => Ok((1, warnings)),
            Some(wanted) => Err(no_such_game(wanted, so_far.done)),
        }
    }
}
