//! The formats and their names.

use std::{fmt, path::Path, str::FromStr};

/// A kind of game file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format.
    Sgf,
    /// Piskvork and Gomocup.
    Psq,
    /// A RenLib library.
    Lib,
    /// One byte a move, as RenLib has it.
    Pos,
    /// One byte a move, as Yixin-Board has it: mirrored in a diagonal.
    YixinPos,
    /// Yixin-Board's saved game.
    Sav,
    /// Plain move lists.
    Moves,
    /// Share links, one a line.
    Link,
    /// RenjuNet's database.
    Rif,
    /// One game a line, with moves in hex.
    Bdt,
    /// Piskvork's older format.
    Rec,
    /// Gomocup's openings, as offsets from the centre.
    Offsets,
    /// PlayOK's export.
    PlayOk,
    /// The records of China's computer games contest.
    Ccgc,
    /// Puzzle books in JSON.
    Puzzles,
    /// Boards drawn as text.
    Diagram,
}

impl Format {
    /// Every format, those that can be written first.
    pub const ALL: [Format; 16] = [
        Format::Sgf,
        Format::Psq,
        Format::Lib,
        Format::Pos,
        Format::YixinPos,
        Format::Sav,
        Format::Moves,
        Format::Link,
        Format::Rif,
        Format::Bdt,
        Format::Rec,
        Format::Offsets,
        Format::PlayOk,
        Format::Ccgc,
        Format::Puzzles,
        Format::Diagram,
    ];

    /// The name that users give it.
    pub const fn name(self) -> &'static str {
        [
            "sgf",
            "psq",
            "lib",
            "pos",
            "yixin-pos",
            "sav",
            "moves",
            "link",
            "rif",
            "bdt",
            "rec",
            "offsets",
            "playok",
            "ccgc",
            "puzzles",
            "diagram",
        ][self as usize]
    }

    /// Whether [`write`](crate::write()) takes it.
    pub const fn is_writable(self) -> bool {
        self as usize <= Format::Link as usize
    }

    /// Whether its files are not text.
    pub const fn is_binary(self) -> bool {
        matches!(self, Format::Lib | Format::Pos | Format::YixinPos)
    }

    /// The format that a file's extension stands for. `.txt` is a move list.
    pub fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Format::Moves),
            "pgn" => Some(Format::PlayOk),
            "json" => Some(Format::Puzzles),
            "xml" => Some(Format::Rif),
            extension => extension.parse().ok(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Format, String> {
        let known = Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("{name:?} is not one of {}", Format::ALL.map(Format::name).join(", ")))
    }
}
