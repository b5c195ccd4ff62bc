//! Finding a player's program.

use std::{
    env,
    fs::File,
    io::{self, BufRead, BufReader},
    path::{self, Path, PathBuf},
    process::Command,
};

use crate::{Error, Player, player::split_command};

/// A program that exists, and its arguments.
#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<String>,
}

impl Program {
    /// Finds `player`'s program as a shell would. A player without a command gets the `brain`
    /// command of the executable `kagetsu`.
    pub fn find(player: &Player, kagetsu: &Path) -> Result<Program, Error> {
        let (name, arguments) = match &player.cmd {
            None => (kagetsu.into(), vec!["brain".into()]),
            Some(command) => {
                let mut words = split_command(command).map_err(Error::Setting)?;
                (PathBuf::from(words.remove(0)), words)
            }
        };
        let fail = |cause: &str| cannot_start(player, &name, cause);
        if let Some(dir) = player.dir.as_ref().filter(|dir| !Path::new(dir).is_dir()) {
            return Err(fail(&format!("there is no folder {dir}")));
        }
        let here = env::current_dir().unwrap_or_default();
        let found = which::which(&name).or_else(|_| which::which(here.join(&name)));
        let cause = if name.exists() { "it is not an executable file" } else { "there is no such program" };
        let path = found.ok().and_then(|path| path::absolute(path).ok()).ok_or_else(|| fail(cause))?;
        Ok(Program { path, arguments })
    }

    /// The program's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The CRC-32 of the program's file, which tells one build from the next, if it can be read.
    pub fn checksum(&self) -> Option<u32> {
        let read = || -> io::Result<u32> {
            let mut file = BufReader::with_capacity(1 << 16, File::open(&self.path)?);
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
        if let Some(dir) = &player.dir {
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
