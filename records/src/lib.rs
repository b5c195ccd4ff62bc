//! Game files in and out. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! A [`GameFile`] takes any format and gives its [`Record`]s one after another, and a [`Writer`] takes
//! them so and returns what its format could not hold. [`read`](read()) and [`write`](write()) do the
//! same for all games at once. An [`OutputFile`] is replaced whole or not at all.
//! [`parse_position`] reads whatever a user types or pastes as one position.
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

mod context;
mod detect;
mod encoding;
mod error;
mod format;
mod formats;
mod limits;
mod loss;
mod opening;
mod options;
mod output_file;
mod position;
mod procedure;
mod property;
mod read;
mod record;
mod rule_name;
mod text;
mod tree;
mod write;

pub use encoding::Encoding;
pub use error::{Cure, Place, ReadError, Warning};
pub use format::Format;
pub use limits::{MAX_BYTES, MAX_DEPTH, MAX_GAMES, MAX_ITEMS, MAX_POSITION_BYTES};
pub use loss::{Loss, Losses};
pub use opening::{Opening, Swap};
pub use options::{Layout, ReadOptions};
pub use output_file::OutputFile;
pub use position::{ParsedPosition, parse_position};
pub use procedure::ProcedureError;
pub use read::{Collection, GameFile, read, read_from, read_path};
pub use record::{GameResult, Info, Record, Replay, SelectError};
pub use tree::{NodeId, Tree};
pub use write::{WriteError, Writer, write, write_encoded};
