//! Game files in and out. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! [`read`](read()) and [`read_path`] take any format and give a [`Collection`] of [`Record`]s.
//! [`write`](write()) returns what the format could not hold, and an [`OutputFile`] is replaced whole
//! or not at all.
//!
//! ```
//! use kagetsu_records::{Format, NodeId, ReadOptions, read, write};
//!
//! let mut file = read(b"(;SZ[15];B[hh];W[ig];B[ii])", &ReadOptions::default())?;
//! assert_eq!(file.game_at(1, Some(2))?.game.to_string(), "h8i9");
//!
//! let tree = &mut file.records[0].tree;
//! let variation = tree.add_line(NodeId::ROOT, &["h8".parse()?, "h9".parse()?]);
//! tree.add_comment(variation, "The direct opening.");
//!
//! let mut text = Vec::new();
//! let dropped = write(&file.records, Format::Moves, &mut text)?;
//! assert_eq!(text, b"h8i9i7\nh8h9\n");
//! assert_eq!(dropped.to_string(), "1 comment");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bdt;
mod context;
mod encoding;
mod error;
mod format;
mod moves;
mod offsets;
mod opening;
mod output_file;
mod piskvork;
mod pos;
mod read;
mod record;
mod renlib;
mod rif;
mod sav;
mod sgf;
mod text;
mod tree;
mod write;

pub use encoding::Encoding;
pub use error::{MAX_BYTES, MAX_DEPTH, MAX_GAMES, MAX_ITEMS, Place, ReadError};
pub use format::Format;
pub use moves::Layout;
pub use opening::{Opening, ProcedureError, Swap};
pub use output_file::OutputFile;
pub use read::{Collection, ReadOptions, read, read_from, read_path};
pub use record::{GameResult, Info, Record, Replay, SelectError};
pub use tree::{NodeId, Tree};
pub use write::{Loss, Losses, WriteError, write, write_encoded};
