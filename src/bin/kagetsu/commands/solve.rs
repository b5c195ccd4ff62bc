//! `kagetsu solve`.

use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use kagetsu_engine::{
    Limits,
    solver::{Alternatives, Solution, Task, Threats, Verdict},
};
use kagetsu_records::OutputFile;
use kagetsu_rules::{Ending, Game};
use serde_json::{Value, json};

use super::verify;
use crate::{
    diagram::{self, Diagram},
    input::PositionArgs,
    interrupt,
    output::{self, BOLD, DOUBTFUL, Format, GOOD},
    search_args::{EngineArgs, LimitArgs, parse_time},
};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// Prove a forced win for the side to move, by threats or by fours alone (1 minute unless limited)
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Attack with fours only
    #[arg(long)]
    vcf: bool,
    /// Attack with threats of any kind [default]
    #[arg(long, conflicts_with = "vcf")]
    vct: bool,
    /// Find the win that takes the fewest plies
    #[arg(long)]
    shortest: bool,
    /// List the other winning moves at each attacking move of the main line
    #[arg(long)]
    all: bool,
    /// Write the win's tree to this SGF file, which `kagetsu verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Give up after this long: 5s, 300ms, 2m
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Give up after this many nodes; with one thread the result repeats exactly
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search until Ctrl-C, or until the result is certain
    #[arg(long, conflicts_with_all = ["time", "nodes"])]
    infinite: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.proof.is_none() || !args.position.is_batch(),
        "--proof needs one position, not - (standard input)"
    );
    let file = args.proof.as_deref().map(|path| OutputFile::new(path, args.position.file())).transpose()?;
    let given = LimitArgs { time: args.time, depth: None, nodes: args.nodes };
    let limits = given.or(if args.infinite { Limits::default() } else { Limits::time(DEFAULT_TIME) });
    // The solver takes memory only as it needs it, so a short time calls for no smaller a bound.
    let mut engine = args.engine.engine(&limits.nodes.map_or(Limits::default(), Limits::nodes));
    let mut task = Task::new(if args.vcf { Threats::Fours } else { Threats::All });
    (task.time, task.nodes) = (limits.time, limits.nodes);
    (task.shortest, task.alternatives, task.proof) = (args.shortest, args.all, file.is_some());

    args.position.answer_each(args.format, |game, format| {
        if let Some(outcome) = game.outcome() {
            bail!("there is nothing to solve: {outcome}");
        }
        let solution = engine.solve(game.position(), &task, interrupt::stop(), &mut |_| {});
        // The file comes first, so that a closed pipe cannot cost the proof.
        let written = file.as_ref().map_or(Ok(()), |file| write_proof(file, game, &solution));
        match format.json {
            true => output::json(&describe(game, &task, &solution)),
            false => output::text(narrate(game, &task, &solution)),
        }?;
        written
    })
}

fn write_proof(file: &OutputFile, game: &Game, solution: &Solution) -> Result<()> {
    let Some(proof) = &solution.proof else {
        output::warn("no win was proved, so no proof is written");
        return Ok(());
    };
    let sgf = verify::record_of(game.position(), proof).to_sgf();
    file.write_bytes(sgf.as_bytes())
}

/// How the main line of a win ends.
fn ending(game: &Game, solution: &Solution) -> Option<Ending> {
    let mut game = game.clone();
    solution.line.iter().try_for_each(|&played| game.play_on(played)).ok()?;
    Some(game.outcome()?.ending)
}

fn describe(game: &Game, task: &Task, solution: &Solution) -> Value {
    let mut answer = json!({
        "verdict": solution.verdict.name(),
        "line": output::names(&solution.line),
        "nodes": solution.nodes,
        "time_ms": solution.time.as_millis(),
        "time_us": solution.time.as_micros(),
        "to_move": game.side().name(),
        "ending": ending(game, solution).map(Ending::name),
        "plies": solution.plies,
        "shortest": solution.shortest,
    });
    if task.alternatives {
        let entry = |moves: &Alternatives| {
            json!({
                "ply": moves.index + 1,
                "move": solution.line[moves.index].to_string(),
                "wins": output::names(&moves.wins),
                "unknown": output::names(&moves.unknown),
            })
        };
        answer["alternatives"] = solution.alternatives.iter().map(entry).collect();
    }
    answer
}

fn narrate(game: &Game, task: &Task, solution: &Solution) -> String {
    let (side, kind) =
        (game.side(), if task.threats == Threats::Fours { "fours (VCF)" } else { "threats (VCT)" });
    let mut lines = vec![diagram::captioned(game, &Diagram::new(game.position()).with_line(&solution.line))];
    lines.push(match solution.verdict {
        Verdict::Win => format!("\n{GOOD}win{GOOD:#}: {side} wins by {kind}{}.", length(task, solution)),
        Verdict::None => format!("\n{BOLD}none{BOLD:#}: {side} has no win by {kind}."),
        Verdict::Unknown => {
            format!("\n{DOUBTFUL}unknown{DOUBTFUL:#}: the search ended before it could tell whether {side} wins by {kind}.")
        }
    });
    if let Some(ending) = ending(game, solution) {
        let note = match ending {
            Ending::Foul(foul) => format!(" (Black's only block is forbidden: {foul})"),
            _ => String::new(),
        };
        lines.push(format!("Line: {}{note}", output::spaced(&solution.line)));
    }
    if !solution.alternatives.is_empty() {
        lines.push("Other winning moves:".into());
        lines.extend(solution.alternatives.iter().map(|moves| other_moves(solution, moves)));
    }
    lines.push(format!("{} nodes in {:.3} s", solution.nodes, solution.time.as_secs_f64()));
    lines.join("\n")
}

fn length(task: &Task, solution: &Solution) -> String {
    match solution.plies {
        Some(1) | None => " at once".into(),
        Some(plies) if solution.shortest => format!(" in {plies} plies, and in no fewer"),
        Some(plies) if task.shortest => format!(" within {plies} plies; a shorter win is not ruled out"),
        Some(plies) => format!(" within {plies} plies"),
    }
}

fn other_moves(solution: &Solution, moves: &Alternatives) -> String {
    let wins = if moves.wins.is_empty() { "-".into() } else { output::spaced(&moves.wins) };
    let unknown = match moves.unknown[..] {
        [] => String::new(),
        _ => format!("  (unknown: {})", output::spaced(&moves.unknown)),
    };
    format!("{:>4}. {:<4} {wins}{unknown}", moves.index + 1, solution.line[moves.index])
}
