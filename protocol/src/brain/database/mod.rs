//! Yixin-Board's database. It is a book, and every change is on the disk before the next command is read.

mod answers;
mod delete;
mod edits;
mod file;
mod searches;
mod transfer;

use kagetsu_rules::{Game, Move};

use self::file::BookFile;
use super::{refusal::Refusal, session::Session, stones::StoneList};
use crate::wire::{DatabaseCommand, FileTask, Query, Store};

/// The database, whether it is in use or not.
#[derive(Default)]
pub struct Database {
    file: BookFile,
    /// Nothing is opened or written until the client has asked for a database.
    in_use: bool,
    /// The moves to the position that was last asked about, which is the one that the GUI shows.
    shown: Vec<Move>,
}

impl Database {
    /// Obeys `INFO usedatabase`. The file is opened when it is first needed.
    pub fn set_in_use(&mut self, in_use: bool) {
        self.in_use = in_use;
        self.file.close();
    }

    /// Obeys `INFO database_readonly`.
    pub fn set_read_only(&mut self, read_only: bool) {
        self.file.read_only = read_only;
        self.file.close();
    }
}

impl Session {
    pub(super) fn execute_database(&mut self, command: DatabaseCommand) -> Result<(), Refusal> {
        if let DatabaseCommand::Query(Query::MovesAndComment, _) = command {
            self.database.file.announces = true;
        }
        match command {
            DatabaseCommand::File(FileTask::Open, name) => {
                self.database.file.open(name.into(), &mut self.output)?;
                self.database.in_use = true;
            }
            DatabaseCommand::Query(..) if !self.database.in_use => {}
            _ if !self.database.in_use => self.not_stored(Store::Database),
            DatabaseCommand::Query(query, path) => {
                let game = self.game_after(&path)?;
                self.database.shown = path;
                self.query(query, &game)?;
            }
            DatabaseCommand::Edit(edit, path) => self.edit_database(&edit, &self.game_after(&path)?)?,
            DatabaseCommand::File(task, name) => self.transfer(task, name.as_ref())?,
            DatabaseCommand::Save => self.output.message("every change is saved as it is made"),
            DatabaseCommand::Check => {
                let mut positions = 0;
                self.database.file.book(&mut self.output)?.for_each(|_, _| {
                    positions += 1;
                    Ok::<(), Refusal>(())
                })?;
                self.output.message(format!("the database is sound; positions: {positions}"));
            }
        }
        Ok(())
    }

    /// The game that a command's path describes. The engine's own board stays as it is.
    fn game_after(&self, path: &[Move]) -> Result<Game, Refusal> {
        let mut board = StoneList::new(self.size()?);
        path.iter().try_for_each(|&played| board.play(played))?;
        Ok(board.game(self.settings.rule))
    }
}
