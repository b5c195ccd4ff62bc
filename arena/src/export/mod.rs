//! The files that are made from a match's results.
//!
//! They are written whole from the results files when a run ends, so a resumed match has each game once.

mod pgn;
mod record;

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use kagetsu_records::{Format, OutputFile};

use crate::{Error, Results, page};

/// Where to write what.
#[derive(Clone, Debug, Default)]
pub struct Exports {
    /// One SGF file with all the games.
    pub sgf: Option<PathBuf>,
    /// A folder with one PSQ file for each game.
    pub psq: Option<PathBuf>,
    /// The results, for rating programs.
    pub pgn: Option<PathBuf>,
    /// A page to publish.
    pub html: Option<PathBuf>,
}

/// Places that have been found fit to write to.
pub struct Exporter {
    sgf: Option<OutputFile>,
    psq: Option<PathBuf>,
    pgn: Option<OutputFile>,
    html: Option<OutputFile>,
    inputs: Vec<PathBuf>,
}

impl Exporter {
    /// Checks the places before any game is played. None may be one of `inputs`, which must exist.
    pub fn new<'a>(exports: Exports, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Exporter, Error> {
        let inputs: Vec<PathBuf> = inputs.into_iter().map(PathBuf::from).collect();
        let check = |path: Option<PathBuf>| path.map(|path| output_file(&path, &inputs)).transpose();
        let (sgf, pgn, html) = (check(exports.sgf)?, check(exports.pgn)?, check(exports.html)?);
        let files: Vec<_> = [&sgf, &pgn, &html].into_iter().flatten().collect();
        if (1..files.len()).any(|at| files[..at].iter().any(|earlier| earlier.is_same(files[at]))) {
            return Err(Error::Setting("the SGF, the PGN and the page need a file each".into()));
        }
        if let Some(folder) = &exports.psq {
            fs::create_dir_all(folder)
                .map_err(|fault| Error::file(folder, format!("cannot make the folder: {fault}")))?;
        }
        Ok(Exporter { sgf, psq: exports.psq, pgn, html, inputs })
    }

    /// Writes every file, and returns warnings for the user.
    pub fn write(&self, results: &Results) -> Result<Vec<String>, Error> {
        let mut warnings = Vec::new();
        if let Some(file) = &self.html {
            file.write_bytes(page::html(results)?.as_bytes()).map_err(Error::output)?;
        }
        if let Some(file) = &self.pgn {
            let game = |game| pgn::game(&game, &results.header);
            file.write(|out| {
                results.games()?.try_for_each(|read| Ok(out.write_all(game(read?).as_bytes())?))
            })
            .map_err(Error::output)?;
        }
        match &self.sgf {
            Some(_) if results.tally.games() == 0 => {
                warnings.push("there is no game yet, so no SGF is written".into())
            }
            Some(file) => file
                .write(|out| {
                    results.records()?.try_for_each(|record| Ok(out.write_all(record?.to_sgf().as_bytes())?))
                })
                .map_err(Error::output)?,
            None => {}
        }
        if let Some(folder) = &self.psq {
            warnings.extend(self.write_psq(folder, results)?);
        }
        Ok(warnings)
    }

    fn write_psq(&self, folder: &Path, results: &Results) -> Result<Vec<String>, Error> {
        let (mut written, mut cut_short) = (HashSet::new(), 0);
        for game in results.games()? {
            let game = game?;
            let (path, record) =
                (folder.join(format!("{:05}.psq", game.game)), game.to_record(&results.header)?);
            let file = output_file(&path, &self.inputs)?;
            file.write(|out| Ok(kagetsu_records::write(&[record], Format::Psq, out)?))
                .map_err(Error::output)?;
            cut_short += usize::from(game.moves.contains("--"));
            written.insert(path);
        }
        let mut warnings = Vec::new();
        if cut_short > 0 {
            warnings.push(format!("PSQ cannot hold a pass, so {cut_short} games stop before their first"));
        }
        // A change of entrants renumbers the games, so an earlier run's files may be left over.
        let entries = fs::read_dir(folder).map_err(Error::io(folder))?.flatten().map(|entry| entry.path());
        let others = entries
            .filter(|path| path.extension() == Some("psq".as_ref()) && !written.contains(path))
            .count();
        if others > 0 && !results.changes.is_empty() {
            warnings.push(format!(
                "{} also holds {others} PSQ files that are not of these results",
                folder.display()
            ));
        }
        Ok(warnings)
    }
}

fn output_file(path: &Path, inputs: &[PathBuf]) -> Result<OutputFile, Error> {
    OutputFile::new(path, inputs.iter().map(PathBuf::as_path)).map_err(Error::output)
}
