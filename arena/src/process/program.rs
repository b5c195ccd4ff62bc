//! Finding a player's program.

use std::{
    env,
    ffi::OsString,
    fs::File,
    io::{self, BufRead, BufReader},
    path::{self, Path, PathBuf},
    process::Command,
    sync::Arc,
};

use super::Log;
use crate::{Error, Player, player::split_command};

/// What all the engines of a match are started with.
pub(crate) struct Launcher {
    /// The executable of players without a command.
    pub kagetsu: PathBuf,
    /// The event file's folder, if there is one.
    pub folder: Option<PathBuf>,
    pub log: Option<Arc<Log>>,
}

/// A program that exists, with its arguments and its working directory.
#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    dir: Option<PathBuf>,
    /// The engine's own file: the program, or what the program is to run, as in `wine pbrain-x.exe`.
    engine_file: PathBuf,
}

impl Launcher {
    /// Finds `player`'s program as a shell would. A player without a command gets Kagetsu's `brain`.
    ///
    /// With an event file, paths start from that file's folder, and the engine starts in its own.
    pub fn find(&self, player: &Player) -> Result<Program, Error> {
        let folder = self.folder.as_deref();
        let here = env::current_dir().unwrap_or_default().join(folder.unwrap_or(Path::new("")));
        let (name, words) = match &player.cmd {
            None => (self.kagetsu.clone(), vec!["brain".into()]),
            Some(command) => {
                let mut words = split_command(command, folder).map_err(Error::Setting)?;
                (PathBuf::from(words.remove(0)), words)
            }
        };
        let fail = |cause: &str| cannot_start(player, &name, cause);
        let dir = player.dir.as_ref().map(|dir| here.join(dir));
        if let Some(dir) = player.dir.as_ref().filter(|dir| !here.join(dir).is_dir()) {
            return Err(fail(&format!("there is no folder {dir}")));
        }
        let is_bare = name.components().count() == 1;
        let (local, installed) =
            (which::which(here.join(&name)).ok(), is_bare.then(|| which::which(&name).ok()).flatten());
        let is_installed = installed.is_some() && (folder.is_none() || local.is_none());
        let cause = if here.join(&name).exists() {
            "it is not an executable file"
        } else {
            "there is no such program"
        };
        let found = if is_installed { installed } else { local };
        let path = found.and_then(|path| path::absolute(path).ok()).ok_or_else(|| fail(cause))?;

        let arguments = words.iter().map(OsString::from).collect();
        let program = Program { engine_file: path.clone(), path, arguments, dir };
        let is_in_event_file = folder.is_some() && player.cmd.is_some();
        Ok(if is_in_event_file { program.in_own_folder(&here, is_installed) } else { program })
    }
}

impl Program {
    /// Arguments that name a file from `here` get its full path, since the engine starts elsewhere.
    /// For a program that `is_installed` on the system's path, the first such file is the engine.
    fn in_own_folder(mut self, here: &Path, is_installed: bool) -> Program {
        let mut first_file = None;
        for argument in &mut self.arguments {
            let file = here.join(&*argument);
            if file.is_file() {
                first_file.get_or_insert_with(|| file.clone());
                *argument = file.into();
            }
        }
        let own = if is_installed { first_file } else { Some(self.path.clone()) };
        let own_folder = own.as_deref().and_then(Path::parent).unwrap_or(here);
        self.dir.get_or_insert_with(|| own_folder.into());
        Program { engine_file: own.unwrap_or(self.engine_file), ..self }
    }

    /// The program's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The CRC-32 of the engine's file, which tells one build from the next, if it can be read.
    pub fn checksum(&self) -> Option<u32> {
        let read = || -> io::Result<u32> {
            let mut file = BufReader::with_capacity(1 << 16, File::open(&self.engine_file)?);
            let mut hasher = crc32fast::Hasher::new();
            while let length @ 1.. = file.fill_buf()?.len() {
                hasher.update(file.buffer());
                file.consume(length);
            }
            Ok(hasher.finalize())
        };
        read().ok()
    }

    pub(super) fn command(&self, player: &Player) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).envs(&player.env);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}

pub(super) fn cannot_start(player: &Player, program: &Path, cause: impl ToString) -> Error {
    Error::Start {
        name: player.name.clone(),
        program: program.display().to_string(),
        cause: cause.to_string(),
    }
}
