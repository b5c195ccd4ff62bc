//! The POSITION argument.

use std::{
    io::{self, BufRead},
    num::NonZeroUsize,
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use kagetsu_records::{Collection, Cure, Layout, ReadOptions};
use kagetsu_rules::{Game, Rule, Size};

use crate::{
    interrupt,
    output::{self, ClosedPipe, Format},
};

/// `--rule` and `--size`. They are optional so that a game file can supply its own.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct BoardArgs {
    /// renju, freestyle or standard (exactly five) [default: a game file's own, else renju]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The side of the board, 5 to 22 [default: a game file's own, else 15]
    #[arg(long, value_name = "N")]
    pub size: Option<Size>,
}

impl BoardArgs {
    /// Reads a move list or a set-up.
    pub fn parse(self, text: &str) -> Result<Game> {
        Ok(Game::parse(text, self.rule.unwrap_or_default(), self.size.unwrap_or_default())?)
    }

    /// The game file that `text` names, unless it is a move list or a set-up.
    pub fn file(self, text: &str) -> Option<&Path> {
        // A file that happens to be called h8 must not change what the move list h8 means.
        let is_file = Path::new(text).exists() || looks_like_a_file(text);
        let has_stones = || self.parse(text).is_ok_and(|game| game.position().stone_count() > 0);
        (is_file && text != "-" && !has_stones()).then_some(Path::new(text))
    }

    /// Reads a game file, or all of standard input for `-`, and prints the warnings.
    pub fn read(self, path: &Path) -> Result<Collection> {
        let options = ReadOptions { rule: self.rule, size: self.size, ..ReadOptions::default() };
        let read = if path == Path::new("-") {
            kagetsu_records::read_from(io::stdin().lock(), &options)
        } else {
            ensure!(path.exists(), "there is no file {}", path.display());
            ensure!(!path.is_dir(), "{} is a folder, not a game file", path.display());
            kagetsu_records::read_path(path, &options)
        };
        let file = read
            .map_err(|error| anyhow::anyhow!(cured(&error, error.cure())))
            .with_context(|| path.display().to_string())?;
        file.warnings.iter().for_each(|warning| {
            output::warn(format_args!("{}: {}", path.display(), cured(warning, warning.cure)))
        });
        Ok(file)
    }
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
    pub board: BoardArgs,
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
        self.board.file(self.text())
    }

    /// The one position named. The game may be over.
    pub fn game(&self) -> Result<Game> {
        ensure!(!self.is_batch(), "this needs one position, not - (standard input)");
        let Some(path) = self.file() else { return self.typed(self.text()) };
        let (file, name) = (self.board.read(path)?, path.display());
        if self.game.is_none() && file.records.len() > 1 {
            output::note(format_args!("{name}: game 1 of {}; --game N chooses another", file.records.len()));
        }
        let number = self.game.map_or(1, NonZeroUsize::get);
        let replay = file.game_at(number, self.after).with_context(|| name.to_string())?;
        replay.warnings.iter().for_each(|warning| output::warn(format_args!("{name}: {warning}")));
        Ok(replay.game)
    }

    /// Calls `answer` for the position, or for each line of standard input. `answer` prints its
    /// result in the format that it is given: always JSON for standard input, where an error
    /// becomes that line's answer and the exit code 1.
    pub fn answer_each(
        &self,
        format: Format,
        mut answer: impl FnMut(&Game, Format) -> Result<()>,
    ) -> Result<ExitCode> {
        if !self.is_batch() {
            return answer(&self.game()?, format).map(|()| ExitCode::SUCCESS);
        }
        let mut code = ExitCode::SUCCESS;
        while let Some(line) = read_line()? {
            match self.typed(&line).and_then(|game| answer(&game, Format { json: true })) {
                Ok(()) => {}
                Err(error) if error.is::<ClosedPipe>() => return Err(error),
                Err(error) => {
                    output::json(&serde_json::json!({ "error": format!("{error:#}") }))?;
                    code = ExitCode::FAILURE;
                }
            }
        }
        Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { code })
    }

    fn typed(&self, text: &str) -> Result<Game> {
        ensure!(self.game.is_none_or(|game| game.get() == 1), "--game needs a game file");
        self.rewind(self.board.parse(text)?)
    }

    fn rewind(&self, mut game: Game) -> Result<Game> {
        let length = game.moves().len();
        let wanted = self.after.unwrap_or(length);
        ensure!(wanted <= length, "--move {wanted} is past the end: the game has {length} moves");
        for _ in wanted..length {
            game.undo();
        }
        Ok(game)
    }
}

/// A reader's message, with the flag that settles it.
pub fn cured(message: impl std::fmt::Display, cure: Option<Cure>) -> String {
    let advice = match cure {
        None => return message.to_string(),
        Some(Cure::Format) => "`kagetsu convert --from FORMAT` names one",
        Some(Cure::Encoding) => "`kagetsu convert --encoding NAME` names the encoding",
        Some(Cure::Size) => "--size N sets the board",
        Some(Cure::Rule) => "--rule RULE names the rule",
        Some(Cure::Layout(Layout::OneGame)) => "`kagetsu convert --layout one-game` changes that",
        Some(Cure::Layout(Layout::GamePerLine)) => "`kagetsu convert --layout game-per-line` changes that",
        Some(Cure::Move(number)) => &format!("--move {number} stops there"),
    };
    format!("{message}; {advice}")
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
