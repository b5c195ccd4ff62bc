//! Writes a made-up database and library, to measure `kagetsu convert` on.
//!
//! Usage: `large_files FOLDER GAMES NODES`. The files are `GAMES.rif` and `NODES.lib`.

use std::{
    error::Error,
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use kagetsu_records::{Format, NodeId, Record, write};
use kagetsu_rules::{Move, Size};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const PLAYERS: usize = 10_000;
const TOURNAMENTS: usize = 3_000;

fn main() -> Result<(), Box<dyn Error>> {
    let [folder, games, nodes] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: large_files FOLDER GAMES NODES".into());
    };
    let create = |name: String| File::create(Path::new(folder).join(name)).map(BufWriter::new);
    let rng = &mut StdRng::seed_from_u64(1);
    let mut out = create(format!("{games}.rif"))?;
    write_database(games.parse()?, rng, &mut out)?;
    out.flush()?;
    write(&[library(nodes.parse()?, rng)], Format::Lib, create(format!("{nodes}.lib"))?)?;
    Ok(())
}

/// Lengthens `line` with stones on empty points of the middle of the board.
fn extend(line: &mut Vec<Move>, length: usize, rng: &mut StdRng) {
    while line.len() < length {
        let point = Size::RENJU.point(rng.random_range(2..13), rng.random_range(2..13));
        line.extend(point.map(Move::Place).filter(|played| !line.contains(played)));
    }
}

/// Games of 20 to 70 moves, with every attribute filled in.
fn write_database(games: usize, rng: &mut StdRng, out: &mut impl Write) -> io::Result<()> {
    write!(out, "<?xml version=\"1.0\"?>\r\n<database version=\"1.0\" date=\"2026-01-01\">\r\n")?;
    write!(out, "<rule id=\"1\" name=\"Soosyrv-8\" category=\"1\"/>\r\n")?;
    for id in 0..PLAYERS {
        write!(out, "<player id=\"{id}\" name=\"Player\" surname=\"Number {id}\" country=\"1\"/>\r\n")?;
    }
    for id in 0..TOURNAMENTS {
        write!(
            out,
            "<tournament id=\"{id}\" name=\"Championship {id}\" start=\"2020-01-01\" rule=\"1\"/>\r\n"
        )?;
    }
    for id in 0..games {
        let mut line = Vec::new();
        extend(&mut line, rng.random_range(20..=70), rng);
        let moves = line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        let [black, white, tournament] =
            [PLAYERS, PLAYERS, TOURNAMENTS].map(|count| rng.random_range(0..count));
        write!(
            out,
            "<game id=\"{id}\" publisher=\"1\" tournament=\"{tournament}\" round=\"3\" rule=\"1\" \
             black=\"{black}\" white=\"{white}\" bresult=\"0.5\" btime=\"90\" wtime=\"90\" opening=\"4\" \
             alt=\"{}\" swap=\"R-\">\r\n<move>{moves}</move>\r\n<info>Game {id}</info>\r\n</game>\r\n",
            line[6]
        )?;
    }
    write!(out, "</database>\r\n")
}

/// A tree with a label on every move and a comment on every variation, as solved libraries have.
fn library(nodes: usize, rng: &mut StdRng) -> Record {
    let mut record = Record::default();
    let (tree, mut line) = (&mut record.tree, Vec::new());
    while tree.move_count() < nodes {
        let known = line.len().saturating_sub(rng.random_range(1..8));
        line.truncate(known);
        let mut node = tree.add_line(NodeId::ROOT, &line);
        extend(&mut line, (known + rng.random_range(1..8)).min(60), rng);
        for &played in line[known..].iter().take(nodes - tree.move_count()) {
            played.point().into_iter().for_each(|point| tree.add_label(node, point, "a"));
            node = tree.add(node, played);
        }
        tree.add_comment(node, "Black wins");
    }
    record
}
