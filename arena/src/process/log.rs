//! The log of every line exchanged.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::Instant,
};

use crate::Error;

/// A file that gets a line for each line to or from an engine: the seconds since it was opened, the
/// game, the engine, and `<` (to it), `>` (from it) or `!` (from its standard error).
pub struct Log {
    path: PathBuf,
    file: Mutex<File>,
    opened: Instant,
    failure: OnceLock<io::Error>,
}

impl Log {
    /// Opens `path` to add to it, so that a resumed match keeps its log.
    pub fn open(path: &Path) -> Result<Log, Error> {
        let file = File::options().append(true).create(true).open(path).map_err(Error::io(path))?;
        Ok(Log { path: path.into(), file: file.into(), opened: Instant::now(), failure: OnceLock::new() })
    }

    /// Fails if a write has failed.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |failure| Err(Error::file(&self.path, failure)))
    }
}

/// One process's way into the log, if there is one.
pub(super) struct Tap {
    pub log: Option<Arc<Log>>,
    pub name: String,
    pub game: AtomicU64,
}

impl Tap {
    pub fn write(&self, mark: char, text: &str) {
        let Some(log) = &self.log else { return };
        let (seconds, game) = (log.opened.elapsed().as_secs_f64(), self.game.load(Ordering::Relaxed));
        let head = format!("{seconds:.3} game {game} {} {mark} ", self.name);
        let lines: String = text.split('\n').flat_map(|line| [&head, line, "\n"]).collect();
        let mut file = log.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(failure) = file.write_all(lines.as_bytes()) {
            log.failure.get_or_init(|| failure);
        }
    }
}
