//! Named texts that belong to the book and to no position.

use rusqlite::OptionalExtension;

use crate::{Batch, Book, Error};

impl Book {
    /// The text that was stored under `name`.
    pub fn note(&self, name: &str) -> Result<Option<String>, Error> {
        let select = "SELECT text FROM notes WHERE name = ?";
        Ok(self.connection.query_row(select, [name], |row| row.get(0)).optional()?)
    }
}

impl Batch<'_> {
    /// Stores `text` under `name`, in place of any other.
    pub fn set_note(&self, name: &str, text: &str) -> Result<(), Error> {
        self.connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", [name, text])?;
        Ok(())
    }
}
