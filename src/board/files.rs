//! Files and pasted text, to move trees and back. No request opens a file on the disk.

use std::path::Path;

use kagetsu_records::{self as inner, GameFile, MAX_POSITION_BYTES, ReadError};
use serde::{Deserialize, Serialize};

use super::{Answer, game::Game, result};
use crate::{
    Error,
    files::{self, Dropped, Format, ReadOptions, Record, Warning, read_error},
};

/// The most that the page is given from one file.
const MAX_GAMES: usize = 50_000;
const MAX_MOVES: usize = 2_000_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Read {
    /// What was typed or pasted, in place of a file.
    text: Option<String>,
    /// The file's name, for its extension.
    name: String,
    options: ReadOptions,
}

#[derive(Serialize)]
struct Games {
    games: Vec<Game>,
    warnings: Vec<Warning>,
}

/// Why the reading of a file ended early.
struct Halt(Error);

impl From<ReadError> for Halt {
    fn from(fault: ReadError) -> Halt {
        Halt(read_error(fault))
    }
}

impl Read {
    pub fn answer(&self, file: &[u8]) -> Answer {
        let options = self.options.inner()?;
        let Some(text) = &self.text else {
            let file = GameFile::from_named_bytes(file.into(), Path::new(&self.name), &options);
            return result(games_of(&file.map_err(read_error)?)?);
        };
        let options = inner::ReadOptions { encoding: Some(inner::Encoding::UTF_8), ..options };
        let file = GameFile::from_bytes(text.clone().into(), &options);
        // A short list of moves is read as a typed one: as one game, whose moves must be legal.
        let is_list =
            |file: &GameFile| matches!(file.format(), inner::Format::Moves | inner::Format::Offsets);
        if text.len() > MAX_POSITION_BYTES || file.as_ref().is_ok_and(|file| !is_list(file)) {
            return result(games_of(&file.map_err(read_error)?)?);
        }
        let parsed = Record::parse(text, &self.options)?;
        result(Games { games: vec![Game::of(&parsed.record.inner)], warnings: parsed.warnings })
    }
}

fn games_of(file: &GameFile) -> Result<Games, Error> {
    let (mut games, mut moves) = (Vec::new(), 0);
    let warnings = file.for_each(|record| {
        moves += record.tree.move_count();
        check_totals(games.len() + 1, moves).map_err(Halt)?;
        games.push(Game::of(&record));
        Ok(())
    });
    Ok(Games { warnings: Warning::wrap_all(&warnings.map_err(|Halt(error)| error)?), games })
}

pub fn check_totals(games: usize, moves: usize) -> Result<(), Error> {
    let (limit, items) = match (games > MAX_GAMES, moves > MAX_MOVES) {
        (true, _) => (MAX_GAMES, "games"),
        (_, true) => (MAX_MOVES, "moves"),
        _ => return Ok(()),
    };
    Err(Error::new(format_args!("the board opens at most {limit} {items}: import a larger file into a book")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Write {
    games: Vec<Game>,
    format: Format,
}

#[derive(Serialize)]
struct Written {
    text: String,
    dropped: Dropped,
}

impl Write {
    pub fn answer(&self) -> Answer {
        check_totals(self.games.len(), 0)?;
        if self.format.is_binary() {
            return Err(
                Error::new(format_args!("the board writes only text, and not {}", self.format)).into()
            );
        }
        let records = self.games.iter().map(Game::record).collect::<Result<Vec<_>, _>>()?;
        let mut text = Vec::new();
        let dropped = files::write(&records, self.format, &mut text)?;
        result(Written { text: String::from_utf8(text).map_err(Error::new)?, dropped })
    }
}
