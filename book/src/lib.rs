//! Stored analysis and played games, by position. Internal to Kagetsu: only the `kagetsu` crate's
//! API is stable.
//!
//! A [`Book`] is one SQLite file. It keeps an [`Entry`] under each [`Key`], which a position shares
//! with its mirror images and transpositions. The points in an entry are in the key's orientation,
//! and the position's [`Frame`] takes points there and back.
//!
//! ```
//! use kagetsu_book::{Access, Book, Stones};
//! use kagetsu_rules::{Game, Rule, Size};
//!
//! let folder = tempfile::tempdir()?;
//! let book = Book::open(&folder.path().join("openings.book"), Access::Create)?;
//! let key = |moves| Game::parse(moves, Rule::Renju, Size::RENJU).map(|game| Stones::of(game.position()).key());
//! let (direct, turned) = (key("h8h9i9")?, key("h8i8i9")?);
//!
//! book.write(|batch| batch.edit(&direct, |entry| entry.comment = "Kagetsu".into()))?;
//! assert_eq!(book.get(&turned)?.unwrap().comment, "Kagetsu");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod error;
mod exchange;
mod file;
mod games;
mod grow;
mod key;
mod learn;
mod moves;
mod notes;
mod proofs;
pub mod rapfi;
mod row;
mod shared;
mod store;
mod value;
mod win;

pub use entry::Entry;
pub use error::Error;
pub use exchange::{ExchangeError, Exported, Imported, Importer, Selection, Target};
pub use file::{Access, Batch, Book};
pub use games::{Played, Tally};
pub use grow::{Aim, Grown, Growth, aims};
pub use key::{Frame, Key, Stones};
pub use learn::Lesson;
pub use moves::NextMove;
pub use shared::Shared;
pub use store::Contradiction;
pub use value::{Bound, Outcome, Source, Value};
