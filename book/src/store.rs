//! Reading and writing entries.

use kagetsu_rules::{Move, Point, Rule, Size};

use crate::{Batch, Book, Entry, Error, Key, Stones, Value, row};

/// Two findings that state different results for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// The position.
    pub key: Key,
    /// What the book holds now.
    pub kept: Value,
    /// What it does not.
    pub dropped: Value,
}

impl Book {
    /// The entry under `key`.
    pub fn get(&self, key: &Key) -> Result<Option<Entry>, Error> {
        let mut select = self.connection.prepare_cached("SELECT * FROM positions WHERE key = ?")?;
        select.query([key.bytes()])?.next()?.map(|found| row::read(found, key)).transpose()
    }

    /// Each empty point that leads to a position in the book, mirror images and fouls included.
    pub fn children(&self, stones: &Stones) -> Result<Vec<(Point, Entry)>, Error> {
        self.read(|| {
            let mut children = Vec::new();
            for (point, child) in stones.size.points().filter_map(|point| Some((point, stones.after(point)?)))
            {
                children.extend(self.get(&child.key())?.map(|entry| (point, entry)));
            }
            Ok(children)
        })
    }

    /// The number of entries. It takes a pass over them all.
    pub fn count(&self) -> Result<usize, Error> {
        let count: i64 = self.connection.query_row("SELECT count(*) FROM positions", [], |row| row.get(0))?;
        Ok(count as usize)
    }

    /// Whether any position has been grown.
    pub(crate) fn is_grown(&self) -> Result<bool, Error> {
        Ok(self.connection.prepare("SELECT 1 FROM positions WHERE rest IS NOT NULL")?.exists([])?)
    }

    /// Visits every entry, in the order of the keys.
    pub fn for_each<E: From<Error>>(&self, visit: impl FnMut(Key, Entry) -> Result<(), E>) -> Result<(), E> {
        self.scan(&[], &[u8::MAX], visit)
    }

    /// Visits the entries of one rule and size, those of fewer stones first.
    pub fn for_each_of<E: From<Error>>(
        &self,
        rule: Rule,
        size: Size,
        visit: impl FnMut(Key, Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        self.scan(&Key::prefix(rule, size, 0), &Key::prefix(rule, size, size.area() + 1), visit)
    }

    /// Visits the entries whose keys are from `first` to just before `end`.
    pub(crate) fn scan<E: From<Error>>(
        &self,
        first: &[u8],
        end: &[u8],
        mut visit: impl FnMut(Key, Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let range = "SELECT * FROM positions WHERE key >= ? AND key < ? ORDER BY key";
        let mut select = self.connection.prepare(range).map_err(Error::from)?;
        let mut rows = select.query([first, end]).map_err(Error::from)?;
        while let Some(found) = rows.next().map_err(Error::from)? {
            let key = row::key(found)?;
            let entry = row::read(found, &key)?;
            visit(key, entry)?;
        }
        Ok(())
    }
}

impl Batch<'_> {
    /// Adds what `entry` says, by [`Entry::absorb`]. Under a new key it is stored as it is.
    pub fn merge(&self, key: &Key, entry: &Entry) -> Result<Option<Contradiction>, Error> {
        let insert = "INSERT INTO positions VALUES (?,?,?,?,?,?,?,?,?,?,?) ON CONFLICT DO NOTHING";
        if row::write(&mut *self.connection.prepare_cached(insert)?, key, entry)? > 0 {
            return Ok(None);
        }
        self.edit(key, |own| {
            let old = own.value;
            own.absorb(entry);
            let dropped = if own.value == old { entry.value } else { old };
            old.contradicts(&entry.value).then(|| Contradiction {
                key: key.clone(),
                kept: own.value,
                dropped,
            })
        })
    }

    /// Lets `change` do as it likes with the entry under `key`, which is made if there is none. Only a
    /// proved value cannot be changed.
    pub fn edit<T>(&self, key: &Key, change: impl FnOnce(&mut Entry) -> T) -> Result<T, Error> {
        let old = self.get(key)?;
        let mut entry = old.clone().unwrap_or_default();
        let (value, done) = (entry.value, change(&mut entry));
        if value.is_proved() && !entry.value.replaces(&value) {
            entry.value = value;
        }
        if old.as_ref() != Some(&entry) {
            let replace = "INSERT OR REPLACE INTO positions VALUES (?,?,?,?,?,?,?,?,?,?,?)";
            row::write(&mut *self.connection.prepare_cached(replace)?, key, &entry)?;
        }
        Ok(done)
    }

    /// Enters the positions along `moves` from `start`, and lists each move in the position before it.
    /// Returns the last position. The line ends before a move on a taken point.
    pub fn add_line(&self, start: &Stones, moves: &[Move]) -> Result<Stones, Error> {
        let mut stones = *start;
        for &played in moves {
            let Some(next) = stones.after(played) else { break };
            let frame = stones.frame();
            self.edit(&frame.key, |entry| entry.add_move(frame.stored_move(played)))?;
            stones = next;
        }
        self.edit(&stones.key(), |_| stones)
    }

    /// Removes a position with its proof, and the moves and labels that lead to it from its parents.
    /// Returns whether it was there.
    pub fn remove(&self, key: &Key) -> Result<bool, Error> {
        let stones = key.stones();
        let passed = (Move::Pass, Stones { side: !stones.side, ..stones });
        for (played, parent) in stones.parents().map(|(point, parent)| (point.into(), parent)).chain([passed])
        {
            let frame = parent.frame();
            if self.get(&frame.key)?.is_some() {
                let leads_here =
                    |stored: Move| frame.stored_move(frame.shown_move(stored)) == frame.stored_move(played);
                self.edit(&frame.key, |entry| {
                    let listed = entry.moves.len();
                    entry.moves.retain(|&stored| !leads_here(stored));
                    entry.labels.retain(|label| !leads_here(label.0.into()));
                    // The move is one of the rest again, and may be their best.
                    entry.rest = entry.rest.filter(|_| entry.moves.len() == listed);
                })?;
            }
        }
        self.connection.prepare_cached("DELETE FROM proofs WHERE key = ?")?.execute([key.bytes()])?;
        Ok(self.connection.prepare_cached("DELETE FROM positions WHERE key = ?")?.execute([key.bytes()])? > 0)
    }
}
