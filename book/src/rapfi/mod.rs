//! The `.db` files of Rapfi and Yixin.
//!
//! A file is a count and then that many entries, each a key and a [`Record`] after their lengths.
//! The count has 32 bits and the lengths 16, all little-endian. The whole may be one LZ4 frame. A first
//! entry for a board of no points says that the texts are UTF-8.
//!
//! ```
//! use std::io::Cursor;
//!
//! use kagetsu_book::rapfi::{Entry, Reader, Record, Writer};
//! use kagetsu_rules::{Position, Rule, Size};
//!
//! let record = Record { comment: "The empty board.".into(), ..Record::default() };
//! let entry = Entry::new(&Position::new(Rule::Renju, Size::default()), record);
//! let (mut writer, mut file) = (Writer::default(), Vec::new());
//! writer.push(&entry)?;
//! writer.finish(&mut file, true)?;
//! assert_eq!(Reader::new(Cursor::new(file), None)?.collect::<Result<Vec<_>, _>>()?, [entry]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod key;
mod read;
mod record;
#[cfg(test)]
mod tests;
mod write;

use kagetsu_rules::{Color, PointSet, Position, Rule, Size};
pub use read::{MAX_ENTRIES, ReadError, Reader};
pub use record::{Bound, Record};
pub use write::{Unwritable, Writer};

/// The key of the entry that describes the file.
const HEADER_KEY: [u8; 3] = [0; 3];
/// That entry's record, when the texts are UTF-8.
const HEADER_RECORD: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";

/// A position, in any orientation, and what is stored about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The rule.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// Black's stones and White's.
    pub stones: [PointSet; 2],
    /// The side to move.
    pub side: Color,
    /// What is stored.
    pub record: Record,
}

impl Entry {
    /// The entry that holds `record` for `position`.
    pub fn new(position: &Position, record: Record) -> Entry {
        let stones = [Color::Black, Color::White].map(|color| position.stones(color));
        Entry { rule: position.rule(), size: position.size(), stones, side: position.side(), record }
    }

    /// The position that the entry is about.
    pub fn position(&self) -> Position {
        Position::with_stones(self.rule, self.size, self.stones, self.side)
    }
}
