//! Saving the games as SGF or PSQ.
//!
//! They are written from the results files when a run ends, so a resumed match has each game once.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use kagetsu_arena::Results;
use kagetsu_records::{Format, OutputFile};

use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct SaveArgs {
    /// Write all the games to this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write each game to this folder, as NUMBER.psq
    #[arg(long, value_name = "FOLDER")]
    psq: Option<PathBuf>,
}

/// Places that have been found fit to write to.
pub struct Saver<'a> {
    sgf: Option<OutputFile>,
    psq: Option<&'a Path>,
    inputs: Vec<&'a Path>,
}

impl SaveArgs {
    /// `inputs` must exist by now.
    pub fn check<'a>(&'a self, inputs: Vec<&'a Path>) -> Result<Saver<'a>> {
        let sgf = self.sgf.as_deref().map(|path| OutputFile::new(path, inputs.clone())).transpose()?;
        if let Some(folder) = &self.psq {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        Ok(Saver { sgf, psq: self.psq.as_deref(), inputs })
    }
}

impl Saver<'_> {
    pub fn save(&self, results: &Results) -> Result<()> {
        let header = &results.header;
        if let Some(file) = self.sgf.as_ref().filter(|_| results.tally.games() > 0) {
            file.write(|out| {
                results
                    .games()?
                    .try_for_each(|game| Ok(out.write_all(game?.to_record(header)?.to_sgf().as_bytes())?))
            })?;
        }
        let Some(folder) = self.psq else { return Ok(()) };
        let mut cut_short = 0;
        for game in results.games()? {
            let game = game?;
            let file = OutputFile::new(&folder.join(format!("{:05}.psq", game.game)), self.inputs.clone())?;
            file.write(|out| Ok(kagetsu_records::write(&[game.to_record(header)?], Format::Psq, out)?))?;
            cut_short += usize::from(game.moves.contains("--"));
        }
        if cut_short > 0 {
            output::warn(format_args!(
                "PSQ cannot hold a pass, so {cut_short} games stop before their first"
            ));
        }
        Ok(())
    }
}
