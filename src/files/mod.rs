//! Reading, writing and converting game files.
//!
//! A [`GameFile`] takes any format and gives its [`Record`]s one after another. [`write()`] and
//! [`GameFile::convert`] say what the other format could not hold.
//!
//! ```
//! use kagetsu::files::{Format, GameFile, ReadOptions, write};
//!
//! let file = GameFile::from_bytes(b"(;PB[Ann];B[hh];W[ig];B[ii])".into(), &ReadOptions::default())?;
//! let games = file.read_all()?;
//! assert_eq!(games.record(1)?.replay(Some(2))?.position.to_string(), "h8i9");
//!
//! let mut text = Vec::new();
//! let dropped = write(&games.records, Format::MOVES, &mut text)?;
//! assert_eq!((text, dropped.to_string()), (b"h8i9i7\n".into(), "1 player name".into()));
//! # Ok::<(), kagetsu::Error>(())
//! ```

mod format;
mod notes;
mod procedure;
mod read;
mod record;
mod warning;
mod write;

pub use format::{Encoding, Format, Layout};
pub use notes::Notes;
pub(crate) use procedure::{KnownProcedure, PROCEDURE_STONES};
pub use read::{Collection, GameFile, Parsed, ReadOptions};
pub use record::{GameResult, Record, Replay};
pub(crate) use warning::read_error;
pub use warning::{Cure, Warning};
pub use write::{Conversion, ConvertOptions, Dropped, write};
