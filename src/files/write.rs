//! Writing records, and converting a file without holding its games.

use std::{fmt, io::Write};

use kagetsu_records::{self as inner, Losses, Tree, WriteError, Writer};
use serde::{Deserialize, Serialize, Serializer};

use super::{Encoding, Format, GameFile, Record, Warning};
use crate::{Error, Progress, Stop};

/// What a format could not hold. It prints, and serialises, as a list such as
/// `3 comments, 1 result`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dropped(Losses);

impl Dropped {
    /// Whether everything was kept.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Dropped {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// Writes `records` in UTF-8, through a buffer of its own.
///
/// SGF, move lists and links take every game, a library merges them into one tree, and the formats that
/// hold one game take the first.
pub fn write(records: &[Record], format: Format, out: impl Write) -> Result<Dropped, Error> {
    let mut writer = Writer::new(format.0, inner::Encoding::UTF_8, out).map_err(write_error)?;
    records.iter().try_for_each(|record| writer.add(record.inner.clone())).map_err(write_error)?;
    writer.finish().map(Dropped).map_err(write_error)
}

fn write_error(fault: WriteError) -> Error {
    if let WriteError::Io(cause) = &fault { Error::io(cause) } else { Error::new(fault) }
}

/// What [`GameFile::convert`] is asked for. The default is all of every game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// Only this game of the file, from 1.
    pub game: Option<usize>,
    /// Only the main line of each game, without variations.
    pub main_line: bool,
    /// The encoding of a library that is written. The default is that of a library that is read,
    /// or else UTF-8. The text formats are always UTF-8.
    pub lib_encoding: Option<Encoding>,
}

/// What [`GameFile::convert`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conversion {
    /// The number of games given to the writer.
    pub games: usize,
    /// What the format could not hold.
    pub dropped: Dropped,
    /// What the reader guessed, mended or skipped.
    pub warnings: Vec<Warning>,
    /// Whether a library was given UTF-8 text for want of an encoding, where RenLib expects its
    /// user's Windows code page.
    pub needs_lib_encoding: bool,
}

impl GameFile {
    /// Writes the file's games in `format`, as [`write()`] does, one game at a time. `progress` is
    /// called after each.
    ///
    /// It is an error to be stopped. After any error, `out` may hold the games before it:
    /// [`GameFile::check`] finds a damaged file beforehand.
    pub fn convert(
        &self,
        format: Format,
        out: impl Write,
        options: &ConvertOptions,
        stop: &Stop,
        progress: impl FnMut(&Progress),
    ) -> Result<Conversion, Error> {
        let encoding = options.lib_encoding.or((self.format() == Format::LIB).then_some(self.encoding()));
        let lacks_encoding = format == Format::LIB && encoding.is_none();
        let mut writer = Writer::new(format.0, encoding.unwrap_or_default().0, out).map_err(write_error)?;
        let mut needs_lib_encoding = false;
        let (games, warnings) =
            self.select(options.game, stop, progress, |Record { mut inner, .. }| {
                if options.main_line {
                    inner.tree = Tree::main_line_of(&inner.tree);
                }
                needs_lib_encoding |= lacks_encoding && !inner.tree.is_ascii();
                writer.add(inner).map_err(write_error)
            })?;
        let dropped = writer.finish().map(Dropped).map_err(write_error)?;
        Ok(Conversion { games, dropped, warnings, needs_lib_encoding })
    }
}
