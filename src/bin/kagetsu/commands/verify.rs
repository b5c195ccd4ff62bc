//! `kagetsu verify`, and the form that a proof takes in SGF.

use std::{
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use kagetsu_records::{NodeId, ReadOptions, Record, Tree, read_from, read_path};
use kagetsu_rules::{Color, Position, Setup, literal::Board, proof::Proof};
use serde_json::json;

use crate::{
    input::BoardArgs,
    output::{self, BAD, Format, GOOD},
};

/// The root's property that holds the version of the proof's conventions.
const VERSION_PROPERTY: &str = "KP";
const VERSION: &str = "1";
/// The property of an attacking move that reaches a position proved earlier in the file.
const TRANSPOSITION_PROPERTY: &str = "KT";

/// Check a tree of moves against every legal defence, and name its first gap
#[derive(clap::Args)]
pub struct Args {
    /// A proof from `kagetsu solve --proof`, any other game file with variations, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    board: BoardArgs,
    /// Which game of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// The proof begins after this many moves of the main line
    #[arg(long = "move", value_name = "N", default_value_t = 0)]
    after: usize,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (board, attacker, proof) = args.read().with_context(|| format!("{}", args.file.display()))?;
    let gap = proof.check(&board, attacker).err();
    if args.format.json {
        let gap =
            gap.as_ref().map(|gap| json!({ "line": output::names(&gap.line), "reason": gap.to_string() }));
        let moves = proof.move_count();
        output::json(
            &json!({ "valid": gap.is_none(), "gap": gap, "attacker": attacker.name(), "moves": moves }),
        )?;
    } else if let Some(gap) = &gap {
        output::text(format_args!("{BAD}invalid{BAD:#}: {gap}"))?;
    } else {
        let (rule, moves) = (board.rule(), proof.move_count());
        output::text(format_args!(
            "{GOOD}valid{GOOD:#}: {attacker} wins against every defence (rule: {rule}; moves in the tree: {moves})"
        ))?;
    }
    Ok(if gap.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Args {
    /// The position, its side to move, and the tree from there.
    fn read(&self) -> Result<(Board, Color, Proof)> {
        let options = ReadOptions { rule: self.board.rule, size: self.board.size, ..ReadOptions::default() };
        let file = match self.file == Path::new("-") {
            true => read_from(io::stdin().lock(), &options),
            false => read_path(&self.file, &options),
        }?;
        file.warnings.iter().for_each(output::warn);
        let record = file.record(self.game.get())?;
        let version = record.tree.property(NodeId::ROOT, VERSION_PROPERTY).unwrap_or(VERSION);
        ensure!(
            version == VERSION,
            "the proof is of version {version}, and this Kagetsu reads only version {VERSION}"
        );

        let game = record.game_at(Some(self.after))?.game;
        ensure!(self.after == 0 || game.outcome().is_none(), "the game is over by move {}", self.after);
        let mut board = Board::new(game.rule(), game.size());
        for color in Color::ALL {
            game.position().stones(color).iter().for_each(|point| board.set(point, Some(color)));
        }
        let start = record.tree.main_line().take(self.after).last().unwrap_or(NodeId::ROOT);
        Ok((board, game.side(), proof_of(&record.tree, start)))
    }
}

fn proof_of(tree: &Tree, start: NodeId) -> Proof {
    let mut proof = Proof::default();
    let mut pending = vec![(start, Proof::ROOT)];
    while let Some((node, step)) = pending.pop() {
        for (child, played) in tree.children(node).filter_map(|child| Some((child, tree.played(child)?))) {
            let reply = proof.add(step, played);
            if tree.property(child, TRANSPOSITION_PROPERTY).is_some() {
                proof.set_transposes(reply);
            }
            pending.push((child, reply));
        }
    }
    proof
}

/// The record that [`run`] reads back as `proof` from `position`.
pub fn record_of(position: &Position, proof: &Proof) -> Record {
    let [black, white] = Color::ALL.map(|color| position.stones(color).iter().collect());
    let mut record = Record::new(position.rule(), position.size());
    record.setup = Setup { black, white, side: position.side() };
    let tree = &mut record.tree;
    tree.add_property(NodeId::ROOT, VERSION_PROPERTY, VERSION);
    let key = "A defence that is not listed leaves a five, or loses to the answer to the pass.";
    tree.add_comment(NodeId::ROOT, &format!("{} wins. {key}", position.side()));

    let mut pending = vec![(NodeId::ROOT, Proof::ROOT)];
    while let Some((node, step)) = pending.pop() {
        for (reply, played) in proof.replies(step) {
            let child = tree.add(node, played);
            if proof.transposes(reply) {
                tree.add_property(child, TRANSPOSITION_PROPERTY, "");
                tree.add_comment(child, "Transposes to an earlier variation.");
            }
            pending.push((child, reply));
        }
    }
    record
}
