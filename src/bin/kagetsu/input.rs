//! The POSITION argument.

use std::{
    io::{self, BufRead},
    num::NonZeroUsize,
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use kagetsu::{
    Position, Rule,
    files::{Collection, GameFile, ReadOptions},
};
use serde::Serialize;

use crate::{
    interrupt,
    output::{self, ClosedPipe, Format},
};

/// `--rule` and `--size`. They are optional so that a game file can supply its own.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct RuleArgs {
    /// renju, freestyle or standard (exactly five) [default: a game file's own, else renju]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The side of the board, 5 to 22 [default: a game file's own, else 15]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    pub size: Option<usize>,
}

fn parse_size(text: &str) -> Result<usize, String> {
    let sizes = Position::SIZES;
    let size = text.trim().parse().ok().filter(|size| sizes.contains(size));
    size.ok_or_else(|| format!("the board size must be a number from {} to {}", sizes.start(), sizes.end()))
}

impl RuleArgs {
    /// What the flags tell a reader.
    pub fn options(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.rule, options.size) = (self.rule, self.size);
        options
    }

    /// Reads a move list or a set-up.
    pub fn parse(self, text: &str) -> Result<Position> {
        Ok(Position::parse(text, self.rule.unwrap_or_default(), self.size.unwrap_or(15))?)
    }

    /// The game file that `text` names, unless it is a move list or a set-up.
    pub fn file(self, text: &str) -> Option<&Path> {
        // A file that happens to be called h8 must not change what the move list h8 means.
        let is_file = Path::new(text).exists() || looks_like_a_file(text);
        let has_stones = || self.parse(text).is_ok_and(|position| !position.to_string().is_empty());
        (is_file && text != "-" && !has_stones()).then_some(Path::new(text))
    }

    /// Reads a game file, or all of standard input for `-`, and prints the warnings.
    pub fn read(self, path: &Path) -> Result<Collection> {
        let games = open(path, &self.options())?.read_all().with_context(|| name_of(path))?;
        output::warn_of(name_of(path), &games.warnings);
        Ok(games)
    }
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name_of(path: &Path) -> String {
    if is_stream(path) { "standard input".into() } else { path.display().to_string() }
}

/// Opens a game file, or takes all of standard input for `-`.
pub fn open(path: &Path, options: &ReadOptions) -> Result<GameFile> {
    let file = if is_stream(path) {
        GameFile::from_reader(io::stdin().lock(), options)
    } else {
        ensure!(path.exists(), "there is no file {}", path.display());
        ensure!(!path.is_dir(), "{} is a folder, not a game file", path.display());
        GameFile::open(path, options)
    };
    file.with_context(|| name_of(path))
}

/// POSITION and its flags. A command where it may be left out, meaning the empty board, puts
/// `#[command(mut_arg("position", |arg| arg.required(false)))]` on its own `Args`.
#[derive(Clone, Debug, clap::Args)]
pub struct PositionArgs {
    /// A move list (h8i9j10), a set-up (h8i8/h9/w), a game file, or - for one position a line of
    /// standard input, each answered by a line of JSON
    #[arg(required = true)]
    position: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// Which game of a file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The position after this many moves [default: all of them]
    #[arg(long = "move", value_name = "N")]
    after: Option<usize>,
}

impl PositionArgs {
    fn text(&self) -> &str {
        self.position.as_deref().unwrap_or("")
    }

    /// Whether the positions come from standard input.
    pub fn is_batch(&self) -> bool {
        self.text() == "-"
    }

    /// The game file, if POSITION names one. Pass it to `OutputFile::new` as an input.
    pub fn file(&self) -> Option<&Path> {
        self.rules.file(self.text())
    }

    /// The one position named. The game may be over.
    pub fn position(&self) -> Result<Position> {
        ensure!(!self.is_batch(), "this needs one position, not - (standard input)");
        let Some(path) = self.file() else { return self.typed(self.text()) };
        let (file, name) = (self.rules.read(path)?, path.display());
        if self.game.is_none() && file.records.len() > 1 {
            output::note(format_args!("{name}: game 1 of {}; --game N chooses another", file.records.len()));
        }
        let number = self.game.map_or(1, NonZeroUsize::get);
        let replay = file
            .record(number)
            .and_then(|record| record.replay(self.after))
            .with_context(|| name.to_string())?;
        output::warn_of(name, &replay.warnings);
        Ok(replay.position)
    }

    /// Calls `answer` for the position, or for each line of standard input. `answer` prints its
    /// result in the format that it is given: always JSON for standard input, where an error
    /// becomes that line's answer and the exit code 1.
    pub fn answer_each(
        &self,
        format: Format,
        mut answer: impl FnMut(&Position, Format) -> Result<()>,
    ) -> Result<ExitCode> {
        if !self.is_batch() {
            return answer(&self.position()?, format).map(|()| ExitCode::SUCCESS);
        }
        let mut code = ExitCode::SUCCESS;
        while let Some(line) = read_line()? {
            match self.typed(&line).and_then(|position| answer(&position, Format { json: true })) {
                Ok(()) => {}
                Err(error) if error.is::<ClosedPipe>() => return Err(error),
                Err(error) => {
                    output::json(&Refusal { error: output::message(&error) })?;
                    code = ExitCode::FAILURE;
                }
            }
        }
        Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { code })
    }

    fn typed(&self, text: &str) -> Result<Position> {
        ensure!(self.game.is_none_or(|game| game.get() == 1), "--game needs a game file");
        self.rewind(self.rules.parse(text)?)
    }

    fn rewind(&self, mut position: Position) -> Result<Position> {
        let length = position.moves().len();
        let wanted = self.after.unwrap_or(length);
        ensure!(wanted <= length, "--move {wanted} is past the end: the game has {length} moves");
        for _ in wanted..length {
            position.undo();
        }
        Ok(position)
    }
}

/// The answer to a bad line of standard input.
#[derive(Serialize)]
struct Refusal {
    error: String,
}

/// The next line of standard input, or `None` at its end or after Ctrl-C.
pub fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let read = interrupt::while_waiting(|| io::stdin().lock().read_until(b'\n', &mut line));
    let length = read.transpose().context("cannot read standard input")?.unwrap_or(0);
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().into()))
}

/// Whether `text` ends in an extension. No move list does: a point has a digit.
fn looks_like_a_file(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, end)| {
        end.len() > 1
            && end.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !end.eq_ignore_ascii_case("pass")
    })
}
