//! The POSITION argument.

use std::{
    fs, io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use kagetsu::{
    Position, Rule,
    files::{Collection, GameFile, Parsed, ReadOptions, Record},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    batch,
    output::{self, Format},
};

/// What warnings call a position that is an argument.
pub const TYPED: &str = "the position";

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

    /// Reads a position that was typed or pasted, and prints the warnings under `name`.
    pub fn parse(self, text: &str, name: &str) -> Result<Parsed> {
        let parsed = Record::parse(text, &self.options())?;
        output::warn_of(name, &parsed.warnings);
        Ok(parsed)
    }

    /// The game file that `text` names, unless it is a position itself.
    pub fn file(self, text: &str) -> Option<&Path> {
        // A file that happens to be called h8 must not change what the move list h8 means.
        let is_file = Path::new(text).exists() || looks_like_a_file(text);
        let as_list = || Position::parse(text, self.rule.unwrap_or_default(), self.size.unwrap_or(15));
        let has_stones = || as_list().is_ok_and(|position| !position.to_string().is_empty());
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

/// The files of `folder` for which `is_games` holds.
pub fn in_folder(folder: &Path, is_games: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.with_context(|| folder.display().to_string())?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    let (count, name) = (paths.len(), folder.display());
    paths.retain(|path| path.is_file() && is_games(path));
    ensure!(!paths.is_empty(), "the folder {name} holds no game file");
    if paths.len() < count {
        let skipped = count - paths.len();
        output::note(format_args!(
            "{name}: skipped {skipped} of {count}, which are folders or not named as game files"
        ));
    }
    paths.sort();
    Ok(paths)
}

/// POSITION and its flags. A command where it may be left out, meaning the empty board, puts
/// `#[command(mut_arg("position", |arg| arg.required(false)))]` on its own `Args`.
#[derive(Clone, Debug, clap::Args)]
pub struct PositionArgs {
    /// A move list (h8i9j10), a set-up (h8i8/h9/w), an opening's name, a procedure in words, a share
    /// link, a game file, or - for standard input, where each line is answered by a line of JSON
    #[arg(required = true)]
    position: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// Which game of a file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// The position after this many moves [default: all of them]
    #[arg(long = "move", value_name = "N")]
    pub after: Option<usize>,
}

/// A position, and the game that it was taken from.
pub struct Given {
    /// The game may be over.
    pub position: Position,
    pub record: Record,
    /// The number of the record's moves that were asked for.
    pub after: Option<usize>,
    /// Whether it is from a game file.
    pub is_stored: bool,
}

impl PositionArgs {
    fn text(&self) -> &str {
        self.position.as_deref().unwrap_or("")
    }

    /// Whether POSITION, a rule or a size is given.
    pub fn is_named(&self) -> bool {
        self.position.is_some() || self.rules.rule.is_some() || self.rules.size.is_some()
    }

    /// Whether the positions come from standard input.
    pub fn is_batch(&self) -> bool {
        self.text() == "-"
    }

    /// The game file, if POSITION names one. Pass it to `OutputFile::new` as an input.
    pub fn file(&self) -> Option<&Path> {
        self.rules.file(self.text())
    }

    /// The same flags with another POSITION.
    pub fn with_text(&self, text: String) -> PositionArgs {
        PositionArgs { position: Some(text), ..*self }
    }

    /// The one position named.
    pub fn given(&self) -> Result<Given> {
        ensure!(!self.is_batch(), "this needs one position, not - (standard input)");
        let Some(path) = self.file() else { return self.typed(TYPED) };
        let (games, name) = (self.rules.read(path)?, name_of(path));
        if self.game.is_none() && games.records.len() > 1 {
            output::note(format_args!("{name}: game 1 of {}; --game N chooses another", games.records.len()));
        }
        let record = games.record(self.game.map_or(1, NonZeroUsize::get)).context(name.clone())?;
        self.replayed(record, &name)
    }

    /// The position that `--move` chooses in a file's game. Warnings are printed under `name`.
    pub fn replayed(&self, record: &Record, name: &str) -> Result<Given> {
        let replay = record.replay(self.after).with_context(|| name.to_owned())?;
        output::warn_of(name, &replay.warnings);
        Ok(Given { position: replay.position, record: record.clone(), after: self.after, is_stored: true })
    }

    /// POSITION as text, and never as a file's name. Warnings are printed under `name`.
    pub fn typed(&self, name: &str) -> Result<Given> {
        ensure!(self.game.is_none_or(|game| game.get() == 1), "--game needs a game file");
        let Parsed { record, mut position, .. } = self.rules.parse(self.text(), name)?;
        let length = position.moves().len();
        let wanted = self.after.unwrap_or(length);
        ensure!(wanted <= length, "--move {wanted} is past the end: the game has {length} moves");
        for _ in wanted..length {
            position.undo();
        }
        Ok(Given { position, record, after: self.after, is_stored: false })
    }

    /// Calls `answer` for the position, or for each one of standard input, where a request may
    /// change `options`. `answer` prints its result in the format that it is given.
    pub fn answer_each<O: Serialize + DeserializeOwned>(
        &self,
        options: &O,
        format: Format,
        mut answer: impl FnMut(&Given, &O, Format) -> Result<()>,
    ) -> Result<ExitCode> {
        if self.is_batch() {
            batch::answer_all(self, options, |given, options| answer(given, options, Format { json: true }))
        } else {
            answer(&self.given()?, options, format).map(|()| ExitCode::SUCCESS)
        }
    }
}

/// Whether `text` ends in an extension, and is no link or pasted text. No move list does: a point
/// has a digit.
fn looks_like_a_file(text: &str) -> bool {
    let is_extension = |end: &str| {
        end.len() > 1
            && end.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !end.eq_ignore_ascii_case("pass")
    };
    !text.contains("://")
        && !text.contains('\n')
        && text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
}
