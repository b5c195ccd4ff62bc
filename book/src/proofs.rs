//! The solver's proofs. The book does not look inside them.

use rusqlite::OptionalExtension;

use crate::{Batch, Book, Contradiction, Entry, Error, Key, Value, row};

impl Book {
    /// The proved value of the position under `key`, and the proof that was stored with it.
    pub fn proof(&self, key: &Key) -> Result<Option<(Value, Vec<u8>)>, Error> {
        let mut select = self.connection.prepare_cached("SELECT proof FROM proofs WHERE key = ?")?;
        let Some(proof) = select.query_row([key.bytes()], |row| row.get(0)).optional()? else {
            return Ok(None);
        };
        Ok(self.get(key)?.map(|entry| (entry.value, proof)))
    }

    /// Visits every proof, in the order in which they were stored.
    pub fn for_each_proof<E: From<Error>>(
        &self,
        mut visit: impl FnMut(Key, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut select =
            self.connection.prepare("SELECT * FROM proofs ORDER BY rowid").map_err(Error::from)?;
        let mut rows = select.query([]).map_err(Error::from)?;
        while let Some(found) = rows.next().map_err(Error::from)? {
            visit(row::key(found)?, row::blob(found, 1)?)?;
        }
        Ok(())
    }
}

impl Batch<'_> {
    /// Stores a [`Value::proved`] with its proof, whose points must be in the key's orientation. A
    /// proof that is there already stays, unless this one is shorter.
    pub fn add_proof(&self, key: &Key, value: Value, proof: &[u8]) -> Result<Option<Contradiction>, Error> {
        assert!(value.is_proved(), "a proof goes with a proved value");
        let old = self.get(key)?.unwrap_or_default().value;
        let contradiction = self.merge(key, &Entry::of(value))?;
        let insert = match value.replaces(&old) {
            true => "INSERT OR REPLACE INTO proofs VALUES (?, ?)",
            false if contradiction.is_some() => return Ok(contradiction),
            false => "INSERT OR IGNORE INTO proofs VALUES (?, ?)",
        };
        self.connection.prepare_cached(insert)?.execute([key.bytes(), proof])?;
        Ok(contradiction)
    }
}
