//! What stops a match. An engine's misbehaviour only loses a game, unless it goes on.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// Why a match cannot be played or reported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A setting makes no sense.
    #[error("{0}")]
    Setting(String),
    /// An engine's program cannot be run.
    #[error("cannot start engine {name} ({program}): {cause}")]
    Start {
        /// The player.
        name: String,
        /// Its program.
        program: String,
        /// What the system said.
        cause: String,
    },
    /// The Kagetsu that decides another engine's openings has failed.
    #[error("{0}")]
    Deputy(String),
    /// An engine keeps forfeiting.
    #[error("{name} has forfeited {forfeits} of its last {games} games, the latest by {cause}")]
    Forfeits {
        /// The player.
        name: String,
        /// How many of its latest games it forfeited.
        forfeits: usize,
        /// How many games were looked at.
        games: usize,
        /// The reason and the detail of the last forfeit.
        cause: String,
    },
    /// A stored game cannot be replayed.
    #[error("the record of game {game} is damaged: {fault}")]
    Damaged {
        /// Its number.
        game: u64,
        /// What is wrong.
        fault: String,
    },
    /// A results file is of another match.
    #[error("{}: it holds a different match: {difference}", path.display())]
    DifferentMatch {
        /// The file.
        path: PathBuf,
        /// The first setting that differs.
        difference: String,
    },
    /// A results file has other entrants, and changing them was not permitted.
    #[error("{}: it holds a different match: {difference}", path.display())]
    DifferentEntrants {
        /// The file.
        path: PathBuf,
        /// The first setting that differs.
        difference: String,
    },
    /// An entrant's program is not the one that played its stored games.
    #[error("{}: the program of {name} has changed since these games", path.display())]
    ChangedProgram {
        /// The results file.
        path: PathBuf,
        /// The entrant.
        name: String,
    },
    /// A file cannot be written. The text names it.
    #[error("{0}")]
    Output(String),
    /// A file cannot be used.
    #[error("{}: {fault}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, with the line's number where there is one.
        fault: String,
    },
}

impl Error {
    pub(crate) fn file(path: &Path, fault: impl ToString) -> Error {
        Error::File { path: path.into(), fault: fault.to_string() }
    }

    /// Keeps the causes of a failed write, which the alternate form prints.
    pub(crate) fn output(fault: impl Display) -> Error {
        Error::Output(format!("{fault:#}"))
    }

    /// For `map_err`.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Error {
        move |fault| Error::file(path, fault)
    }
}
