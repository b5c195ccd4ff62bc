//! Why a file cannot be read, what is doubtful in one that can, and what would cure either.

use std::fmt;

use kagetsu_rules::{ParseError, opening::TextError};

use crate::{Encoding, Layout, MAX_BYTES, MAX_POSITION_BYTES, SelectError};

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

    /// The line of `text` on which `part`, a slice of it, starts.
    pub(crate) fn of_part(text: &str, part: &str) -> Place {
        Place::in_text(text, part.as_ptr().addr() - text.as_ptr().addr())
    }

    pub(crate) fn error(self, fault: impl Into<Fault>) -> ReadError {
        let Fault { message, cure } = fault.into();
        ReadError::Damaged { place: self, cause: message, cure }
    }

    pub(crate) fn warning(self, fault: impl Into<Fault>) -> Warning {
        let Fault { message, cure } = fault.into();
        Warning { place: Some(self), message, cure }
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
    #[error("the file is in no known game format")]
    UnknownFormat,
    /// A position's text is over [`MAX_POSITION_BYTES`].
    #[error("the position is longer than the limit of {} KiB", MAX_POSITION_BYTES >> 10)]
    TooLong,
    /// A position's text is no legal move list or set-up.
    #[error(transparent)]
    Position(#[from] ParseError),
    /// A position's text names an opening rule, but is no procedure under it.
    #[error(transparent)]
    Procedure(#[from] TextError),
    /// A position's text is a record that cannot be put on a board.
    #[error(transparent)]
    Select(#[from] SelectError),
    /// It breaks its format, or a limit.
    #[error("{place}: {cause}")]
    Damaged {
        /// Where.
        place: Place,
        /// How.
        cause: String,
        /// The option that may get past it.
        cure: Option<Cure>,
    },
}

impl ReadError {
    /// The option that may get past the error.
    pub fn cure(&self) -> Option<Cure> {
        match self {
            ReadError::UnknownFormat => Some(Cure::Format),
            ReadError::Damaged { cure, .. } => *cure,
            _ => None,
        }
    }
}

/// What the user can say to settle a warning or an error. Each front end has its own words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cure {
    /// Name the format.
    Format,
    /// Name the encoding.
    Encoding,
    /// Name the board's size.
    Size,
    /// Name the rule.
    Rule,
    /// Ask for this layout.
    Layout(Layout),
    /// Ask for the position after this many moves.
    Move(usize),
}

impl Cure {
    /// A fault that this may cure.
    pub(crate) fn of(self, message: String) -> Fault {
        Fault { message, cure: Some(self) }
    }
}

/// Something that was guessed, mended or skipped. It prints without its cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Where, unless it is about the whole file.
    pub place: Option<Place>,
    /// What.
    pub message: String,
    /// The option that settles it.
    pub cure: Option<Cure>,
}

impl Warning {
    /// Tells the user of a guess, or of text that was not valid. Valid UTF-8 is no guess.
    pub(crate) fn of_encoding(encoding: Encoding, is_guess: bool, is_damaged: bool) -> Option<Warning> {
        let message = match (is_guess && encoding != Encoding::UTF_8, is_damaged) {
            (false, false) => return None,
            (false, true) => format!("some text is not valid {encoding} and shows as \u{fffd}"),
            (true, false) => format!("the text is not UTF-8 and was read as {encoding}, which is a guess"),
            (true, true) => {
                format!("the text was read as {encoding}, which is a guess, and some is not valid in it")
            }
        };
        Some(Cure::Encoding.of(message).warning())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// An error or a warning that has no place yet.
pub(crate) struct Fault {
    message: String,
    cure: Option<Cure>,
}

impl Fault {
    /// A warning about the whole file.
    pub fn warning(self) -> Warning {
        Warning { place: None, message: self.message, cure: self.cure }
    }
}

impl<Text: Into<String>> From<Text> for Fault {
    fn from(message: Text) -> Fault {
        Fault { message: message.into(), cure: None }
    }
}

/// The start of `text`, quoted for a message.
pub(crate) fn quote(text: &str) -> String {
    let start: String = text.chars().take(30).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
