//! The games that `review` is given: in files, in folders, in a match's results, or typed.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use kagetsu::files::{Format, GameFile, Record};
use kagetsu_arena::Results;

use crate::{
    input::{self, RuleArgs},
    output,
};

/// Where games come from.
pub enum Source {
    File(PathBuf),
    Typed(String),
}

impl Source {
    /// The sources that the arguments name. A folder stands for the game files in it.
    pub fn all(arguments: &[String], rules: RuleArgs) -> Result<Vec<Source>> {
        let mut sources = Vec::new();
        for text in arguments {
            match rules.file(text).or((text == "-").then_some(Path::new("-"))) {
                Some(path) if path.is_dir() => sources.extend(in_folder(path)?.into_iter().map(Source::File)),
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

/// The files of `folder` that are named as game files are, or that hold a match's results.
fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.with_context(|| folder.display().to_string())?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    let (count, name) = (paths.len(), folder.display());
    paths
        .retain(|path| path.is_file() && (Format::of_path(path).is_some() || Results::is_results_file(path)));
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

/// The games as `match --sgf` writes them, which marks a given opening.
fn of_match(path: &Path, rules: RuleArgs) -> Result<Vec<Record>> {
    let results = Results::merge(path, &[])?;
    let sgf = results.records()?.map(|record| Ok(record?.to_sgf())).collect::<Result<String>>()?;
    let games = GameFile::from_bytes(sgf.into(), &rules.options()).and_then(|file| file.read_all());
    Ok(games.with_context(|| input::name_of(path))?.records)
}
