//! `kagetsu solve`.

use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use kagetsu::{
    Color, Defence, Defences, Ending, OtherWins, Position, Solution, SolveOptions, SolveProgress, Threats,
    Verdict,
};
use kagetsu_records::OutputFile;

use crate::{
    diagram::{self, Diagram},
    input::{Given, PositionArgs},
    interrupt,
    output::{self, BOLD, DOUBTFUL, Format, GOOD},
    search_args::{BookArgs, EngineArgs, parse_time},
};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// The time between two lines of progress when a defence has fallen, and when none has.
const PROGRESS_EVERY: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(60)];
/// The most moves that a line of progress names, and that a list of unknown moves does.
const NAMED: usize = 12;

/// Prove a forced win: by fours, by threats, or by any moves (1 minute unless limited)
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
    /// Attack with any moves, quiet ones too
    #[arg(long, conflicts_with_all = ["vcf", "vct"])]
    any: bool,
    /// The side that is to win: black or white [default: the side to move]
    #[arg(long = "for", value_name = "COLOR")]
    attacker: Option<Color>,
    /// Find a five within N of the attacker's stones, by quiet moves too unless --vcf or --vct is given
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    within: Option<u8>,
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
    book: BookArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.proof.is_none() || !args.position.is_batch(),
        "--proof needs one position, not - (standard input)"
    );
    let mut engine = args.engine.engine();
    let book = args.book.open(&mut engine)?;
    let inputs = || args.position.file().into_iter().chain(args.book.book.as_deref());
    let file = args.proof.as_deref().map(|path| OutputFile::new(path, inputs())).transpose()?;
    args.position.answer_each(&args.options(), args.format, |Given { position, .. }, options, format| {
        if let Some(outcome) = position.outcome() {
            bail!("there is nothing to solve: {outcome}");
        }
        let solution = engine.solve_with_progress(position, options, interrupt::stop(), progress());
        // The file comes first, so that a closed pipe cannot cost the proof.
        let written = file.as_ref().map_or(Ok(()), |file| write_proof(file, &solution));
        book.store_then(|| match format.json {
            true => output::json(&solution),
            false => output::text(narrate(position, options, &solution)),
        })?;
        written
    })
}

impl Args {
    fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        (options.within, options.attacker) = (self.within, self.attacker);
        options.threats = match self.within {
            _ if self.vcf => Threats::Fours,
            _ if self.any => Threats::Any,
            Some(_) if !self.vct => Threats::Any,
            _ => Threats::All,
        };
        options.time = self.time.or((self.nodes.is_none() && !self.infinite).then_some(DEFAULT_TIME));
        (options.nodes, options.shortest) = (self.nodes, self.shortest);
        (options.alternatives, options.proof) = (self.all, self.proof.is_some());
        options
    }
}

/// Says now and then how many defences are refuted, and which stand.
fn progress() -> impl FnMut(&SolveProgress) {
    let mut last = (Duration::ZERO, None);
    move |SolveProgress { time, defences, .. }| {
        let Some(defences) = defences else { return };
        let state = Some((defences.after, defences.refuted));
        if *time >= last.0 + PROGRESS_EVERY[usize::from(state == last.1)] {
            last = (*time, state);
            output::note(format_args!("{:.0} s: {}", time.as_secs_f64(), standing(defences, NAMED)));
        }
    }
}

/// The count of `defences`, and the first `most` that stand, with the defender's chances.
fn standing(defences: &Defences, most: usize) -> String {
    let named = |Defence { played, same_as, score, holds, .. }: &Defence| {
        let images: String = same_as.iter().map(|image| format!("={image}")).collect();
        let chance = score.map(|score| format!(" {}", output::percent(score.win_rate())));
        format!("{played}{images}{}", if *holds { " holds".into() } else { chance.unwrap_or_default() })
    };
    let Defences { after, refuted, total, standing, .. } = defences;
    let names: Vec<String> = standing.iter().take(most).map(named).collect();
    let after = after.map(|attack| format!(" to {attack}")).unwrap_or_default();
    let more = if standing.len() > most { ", ..." } else { "" };
    format!("{refuted} of {total} defences{after} are refuted; standing: {}{more}", names.join(", "))
}

fn write_proof(file: &OutputFile, solution: &Solution) -> Result<()> {
    let Some(proof) = &solution.proof else {
        output::warn("no win was proved, so no proof is written");
        return Ok(());
    };
    file.write_bytes(proof.to_sgf().as_bytes())
}

fn narrate(position: &Position, options: &SolveOptions, solution: &Solution) -> String {
    let side = solution.attacker;
    let kind = match solution.kind {
        Threats::Fours => "fours (VCF)",
        Threats::All => "threats (VCT)",
        _ => "any moves",
    };
    let bound = solution.within.map(|stones| format!(" within {stones} of its stones")).unwrap_or_default();
    let mut lines = vec![diagram::captioned(position, &Diagram::new(position).with_line(&solution.line))];
    lines.push(match solution.verdict {
        Verdict::Win => format!("\n{GOOD}win{GOOD:#}: {side} wins by {kind}{}.", length(options, solution)),
        Verdict::None => format!("\n{BOLD}none{BOLD:#}: {side} has no win by {kind}{bound}."),
        Verdict::Unknown => {
            format!("\n{DOUBTFUL}unknown{DOUBTFUL:#}: the search ended before it could tell whether {side} wins by {kind}{bound}.")
        }
    });
    lines.extend(solution.defences.iter().map(|defences| standing(defences, usize::MAX)));
    if let Some(ending) = solution.ending {
        let note = match ending {
            Ending::Foul(foul) => format!(" (Black's only block is forbidden: {foul})"),
            _ => String::new(),
        };
        lines.push(format!("Line: {}{note}", output::spaced(&solution.line)));
    }
    if let Some(alternatives @ [_, ..]) = solution.alternatives.as_deref() {
        lines.push("Other winning moves:".into());
        lines.extend(alternatives.iter().map(other_moves));
    }
    lines.push(format!("{} nodes in {:.3} s", solution.nodes, solution.time.as_secs_f64()));
    lines.join("\n")
}

fn length(options: &SolveOptions, solution: &Solution) -> String {
    match solution.plies {
        Some(1) | None => " at once".into(),
        Some(plies) if solution.shortest => match solution.kind {
            Threats::Fours => format!(" in {plies} plies, the fewest by fours alone"),
            Threats::All => format!(" in {plies} plies, the fewest by threats alone"),
            _ => format!(" in {plies} plies, and in no fewer"),
        },
        Some(plies) if options.shortest => format!(" within {plies} plies; a shorter win is not ruled out"),
        Some(plies) => format!(" within {plies} plies"),
    }
}

fn other_moves(moves: &OtherWins) -> String {
    let wins = if moves.wins.is_empty() { "-".into() } else { output::spaced(&moves.wins) };
    let unknown = match moves.unknown[..] {
        [] => String::new(),
        _ if moves.unknown.len() > NAMED => format!("  ({} other moves are unknown)", moves.unknown.len()),
        _ => format!("  (unknown: {})", output::spaced(&moves.unknown)),
    };
    format!("{:>4}. {:<4} {wins}{unknown}", moves.ply, moves.played)
}
