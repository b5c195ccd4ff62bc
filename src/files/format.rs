//! The names of formats, encodings and layouts.

use std::{fmt, path::Path, str::FromStr};

use kagetsu_records as inner;
use serde::{Deserialize, Serialize};

use crate::{Error, json};

json::as_text!(Format, Encoding);

/// A kind of game file. It is read from its name and prints as it, such as `sgf` or `rif`. The
/// constants are the formats that can be written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Format(pub(super) inner::Format);

impl Format {
    /// Smart Game Format, which holds all of a record.
    pub const SGF: Format = Format(inner::Format::Sgf);
    /// Piskvork and Gomocup.
    pub const PSQ: Format = Format(inner::Format::Psq);
    /// A RenLib library.
    pub const LIB: Format = Format(inner::Format::Lib);
    /// One byte a move, as RenLib has it.
    pub const POS: Format = Format(inner::Format::Pos);
    /// One byte a move, as Yixin-Board has it.
    pub const YIXIN_POS: Format = Format(inner::Format::YixinPos);
    /// Yixin-Board's saved game.
    pub const SAV: Format = Format(inner::Format::Sav);
    /// Plain move lists.
    pub const MOVES: Format = Format(inner::Format::Moves);
    /// Share links, one a line.
    pub const LINK: Format = Format(inner::Format::Link);

    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> {
        inner::Format::ALL.into_iter().map(Format)
    }

    /// The format that a file's extension stands for. `.txt` is a move list.
    pub fn of_path(path: &Path) -> Option<Format> {
        inner::Format::of_path(path).map(Format)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether it can be written as well as read.
    pub const fn is_writable(self) -> bool {
        self.0.is_writable()
    }

    /// Whether its files are not text.
    pub const fn is_binary(self) -> bool {
        self.0.is_binary()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        name.parse().map(Format).map_err(Error::new)
    }
}

/// A text encoding, read from a name such as `gbk`, `big5` or `shift_jis`. The default is UTF-8.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Encoding(pub(crate) inner::Encoding);

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Encoding, Error> {
        name.parse().map(Encoding).map_err(Error::new)
    }
}

/// What a line break means in a move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Nothing: the game goes on.
    OneGame,
    /// The next game begins.
    GamePerLine,
}

impl Layout {
    pub(super) fn wrap(layout: inner::Layout) -> Layout {
        if layout == inner::Layout::OneGame { Layout::OneGame } else { Layout::GamePerLine }
    }

    pub(super) fn inner(self) -> inner::Layout {
        if self == Layout::OneGame { inner::Layout::OneGame } else { inner::Layout::GamePerLine }
    }
}
