//! Files of openings.

use std::path::Path;

use kagetsu_records::{Layout, ReadOptions, Record, Warning, read_path};
use kagetsu_rules::{Game, Move, Rule, Setup, Size, format_moves};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::Error;

/// The main line of each game in a file of any format, as checked move lists. Move lists and
/// Gomocup's offsets hold one opening a line. `warn` is told what the reader guessed or skipped.
pub fn read_openings(
    path: &Path,
    rule: Rule,
    size: Size,
    warn: impl FnMut(&Warning),
) -> Result<Vec<String>, Error> {
    let layout = Some(Layout::GamePerLine);
    let options = ReadOptions { rule: Some(rule), size: Some(size), layout, ..ReadOptions::default() };
    let file = read_path(path, &options).map_err(|fault| Error::file(path, fault))?;
    file.warnings.iter().for_each(warn);
    if file.records.is_empty() {
        return Err(Error::file(path, "it holds no opening"));
    }
    let opening = |(index, record): (usize, &Record)| {
        check(record, rule, size)
            .map_err(|fault| Error::file(path, format!("opening {}: {fault}", index + 1)))
    };
    file.records.iter().enumerate().map(opening).collect()
}

/// Puts `openings` in an order that depends only on `seed`.
pub fn shuffle(openings: &mut [String], seed: u64) {
    openings.shuffle(&mut StdRng::seed_from_u64(seed));
}

fn check(record: &Record, rule: Rule, size: Size) -> Result<String, String> {
    let moves = format_moves(&record.tree.main_moves());
    if record.size != size {
        return Err(format!("it is for a board of size {}, not {size}", record.size));
    } else if record.setup != Setup::default() {
        return Err("engines can be sent a move list, but not a set-up".into());
    }
    let game = Game::parse(&moves, rule, size).map_err(|fault| fault.to_string())?;
    match game.outcome() {
        Some(outcome) => Err(format!("{outcome} already")),
        None if game.moves().contains(&Move::Pass) => Err("an opening cannot hold a pass".into()),
        None => Ok(moves),
    }
}
