//! The games that `review` is given: in files, in folders, in a match's results, or typed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kagetsu::files::{Format, GameFile, Record};
use kagetsu_arena::Results;

use crate::input::{self, RuleArgs};

/// Where games come from.
pub enum Source {
    File(PathBuf),
    Typed(String),
}

impl Source {
    /// The sources that the arguments name. A folder stands for the game files in it.
    pub fn all(arguments: &[String], rules: RuleArgs) -> Result<Vec<Source>> {
        let is_games = |path: &Path| Format::of_path(path).is_some() || Results::is_results_file(path);
        let mut sources = Vec::new();
        for text in arguments {
            match rules.file(text).or((text == "-").then_some(Path::new("-"))) {
                Some(path) if path.is_dir() => {
                    sources.extend(input::in_folder(path, is_games)?.into_iter().map(Source::File))
                }
                Some(path) => sources.push(Source::File(path.into())),
                None => {
                    // Taking `h8 i9` for two games of one move would be a silent misreading.
                    ensure!(arguments.len() == 1, "there is no file {text}; put a move list in quotes");
                    sources.push(Source::Typed(text.clone()));
                }
            }
        }
        Ok(sources)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = self { Some(path) } else { None }
    }

    /// Its games. The reader's warnings are printed.
    pub fn read(&self, rules: RuleArgs) -> Result<Vec<Record>> {
        match self {
            Source::Typed(text) => Ok(vec![rules.parse(text, input::TYPED)?.record]),
            Source::File(path) if Results::is_results_file(path) => of_match(path, rules),
            Source::File(path) => Ok(rules.read(path)?.records),
        }
    }
}

/// The games as `match --sgf` writes them, which marks a given opening.
fn of_match(path: &Path, rules: RuleArgs) -> Result<Vec<Record>> {
    let results = Results::merge(path, &[])?;
    let sgf = results.records()?.map(|record| Ok(record?.to_sgf())).collect::<Result<String>>()?;
    let games = GameFile::from_bytes(sgf.into(), &rules.options()).and_then(|file| file.read_all());
    Ok(games.with_context(|| input::name_of(path))?.records)
}
