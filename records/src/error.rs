//! Why a file cannot be read, and the limits on one that can.

use std::fmt;

/// The largest file, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The most games in a file.
pub const MAX_GAMES: usize = 1_000_000;
/// The most moves, set-up stones and notes in a file, all together.
pub const MAX_ITEMS: usize = 50_000_000;
/// The most moves in one line of play, and the deepest nesting. The largest board has 484 points.
pub const MAX_DEPTH: usize = 2_000;

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of a text, from 1.
    Line(usize),
    /// An offset in a binary file, from 0.
    Byte(usize),
}

impl Place {
    /// The line of `text` that holds the byte at `offset`.
    pub(crate) fn in_text(text: &str, offset: usize) -> Place {
        Place::Line(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }

    pub(crate) fn error(self, cause: impl fmt::Display) -> ReadError {
        ReadError::Damaged { place: self, cause: cause.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Line(line) => write!(f, "line {line}"),
            Place::Byte(byte) => write!(f, "byte {byte}"),
        }
    }
}

/// Why a file cannot be read. The message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is over [`MAX_BYTES`].
    #[error("the file is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// There is nothing in it.
    #[error("the file holds no game")]
    Empty,
    /// It is an archive.
    #[error("the file is a {0} archive: unpack it first")]
    Packed(&'static str),
    /// It looks like no format.
    #[error("the file is in no known game format; `kagetsu convert --from FORMAT` names one")]
    UnknownFormat,
    /// It breaks its format, or a limit.
    #[error("{place}: {cause}")]
    Damaged {
        /// Where.
        place: Place,
        /// How.
        cause: String,
    },
}

/// The start of `text`, quoted for a message.
pub(crate) fn quote(text: &str) -> String {
    let start: String = text.chars().take(30).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
