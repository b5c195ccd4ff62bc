//! `kagetsu opening`.

use std::{num::NonZeroUsize, process::ExitCode};

use anyhow::{Context, Result, anyhow, bail, ensure};
use kagetsu::{
    Move, Position, Score,
    opening::{Action, Advice, AdviceOptions, Alternative, OpeningRule, Procedure, Task},
};

use crate::{
    diagram::{self, Diagram},
    input::{Given, PositionArgs},
    interrupt,
    output::{self, BOLD, DOUBTFUL, Format, GOOD},
    search_args::{BookArgs, EngineArgs, LimitArgs, Points},
};

/// Advise on a step of an opening rule: stones, a swap, or fifth moves to declare, offer or keep
///
/// POSITION is the stones so far, or the procedure in words. The step advised on is the first that
/// follows; the other flags say what has happened since.
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// rif, yamaguchi, soosyrv-8, taraguchi-10, tarannikov, sakata, swap2 or swap1; Soosyrv and
    /// Taraguchi take any number [default: POSITION's own]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    /// The number of fifth moves declared (Yamaguchi, Soosyrv)
    #[arg(long, value_name = "N")]
    offers: Option<usize>,
    /// The steps taken after POSITION, such as "swap" or "stay g8 declare:2"
    #[arg(long, value_name = "STEPS")]
    steps: Option<String>,
    /// The fifth moves offered, such as g7,g9: advise on which to keep
    #[arg(long, value_name = "POINTS")]
    offered: Option<String>,
    /// Consider only these points for the next stone, be it placed, offered or kept
    #[arg(long, value_name = "POINTS", value_parser = Points::parse)]
    only: Vec<Points>,
    /// How many alternatives to search in full and list
    #[arg(long, value_name = "N", default_value = "5")]
    lines: NonZeroUsize,
    /// Picks among choices that are about equal
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten, next_help_heading = "Limits (5 seconds if none is given)")]
    limits: LimitArgs,
    /// Search until Ctrl-C, printing each depth's advice
    #[arg(long, conflicts_with_all = ["time", "depth", "nodes"])]
    infinite: bool,
    #[command(flatten, next_help_heading = None)]
    engine: EngineArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut engine, mut options) = (args.engine.engine(), AdviceOptions::default());
    (options.limits, options.lines, options.seed) = (args.limits.limits(), args.lines.get(), args.seed);
    (options.infinite, options.only) = (args.infinite, Points::all(&args.only));
    let book = args.book.open(&mut engine)?;
    args.position.answer_each(&options, args.format, |given, options, format| {
        let procedure = args.procedure(given)?;
        ensure!(
            procedure.step().is_some(),
            "no step of {procedure} is left; use kagetsu analyse for the moves that follow"
        );
        engine.clear();
        let advice = engine.advise(&procedure, options, interrupt::stop(), |so_far| {
            if options.infinite {
                output::note(progress(&procedure, so_far));
            }
        })?;
        book.store_then(|| {
            if format.json { output::json(&advice) } else { output::text(narrate(&procedure, &advice)) }
        })
    })
}

impl Args {
    /// The procedure as far as the record tells it. With `--opening-rule`, only a file's stones count,
    /// so that `--steps` can try any step after them.
    fn recorded(&self, Given { record, after, is_stored, .. }: &Given) -> Result<Procedure> {
        Ok(match (self.opening_rule, record.opening_rule()) {
            (None, None) => bail!("name the opening rule with --opening-rule"),
            (Some(asked), Some(own)) if !is_stored && asked != own => {
                bail!("the position is under {own}, but --opening-rule is {asked}")
            }
            (Some(asked), own) if *is_stored || own.is_none() => {
                Procedure::new(asked, record.rule(), record.size())?
            }
            _ => record.procedure(None, *after)?,
        })
    }

    /// The procedure as far as the position and the flags take it.
    fn procedure(&self, given: &Given) -> Result<Procedure> {
        let offered = self.offered.as_ref().map(|points| format!("offer:{points}").parse::<Action>());
        let offered = offered.transpose().ok().context("--offered must be points, such as g7,g9")?;
        let declared = self.offers.or(offered.as_ref().map(|offer| offer.points().len()));

        let mut procedure = self.recorded(given)?;
        let placed = procedure.catch_up(&given.position, declared);
        placed.map_err(|error| with_hint(error, &procedure, declared))?;
        procedure.follow(self.steps.as_deref().unwrap_or(""))?;
        procedure.catch_up(&procedure.position(), declared)?;
        if let Some(offer) = offered {
            procedure.follow(&offer.to_string())?;
        }
        if let Some(count) = self.offers {
            procedure.check_offers(count)?;
        }
        Ok(procedure)
    }
}

/// Says how to get past the step where `procedure` stuck, if a move list cannot hold it.
fn with_hint(error: kagetsu::Error, procedure: &Procedure, declared: Option<usize>) -> anyhow::Error {
    let hint = match procedure.step().map(|step| step.task) {
        Some(Task::Declare) if declared.is_none() => "give the number declared with --offers",
        Some(Task::Offer) => "give four stones, and any offers with --offered",
        None => "use kagetsu analyse for later moves, or --move to go back",
        _ => return error.into(),
    };
    anyhow!("{error}; {hint}")
}

fn progress(procedure: &Procedure, advice: &Advice) -> String {
    let (best, seconds) = (&advice.best, advice.time.as_secs_f64());
    let (words, rate) = (words(&procedure.position(), advice, best), output::percent(best.win_rate));
    let state = if advice.settled { "settled" } else { "unsettled" };
    format!("depth {}, {seconds:.1} s: {words} ({rate}, {state})", best.depth)
}

fn narrate(procedure: &Procedure, advice: &Advice) -> String {
    let position = procedure.position();
    let words = |alternative| words(&position, advice, alternative);
    let mut lines = vec![
        diagram::captioned(&position, &draw(procedure, &advice.best.action)),
        format!("So far: {procedure}"),
        format!("Now {}.", advice.step),
        format!("\n{GOOD}Advice: {}{GOOD:#}\n", words(&advice.best)),
        format!("{BOLD}Win rate  Score  Depth  Alternative{BOLD:#}"),
    ];
    let value = |score: Score| format!("{:>7.1}%  {score:>5}", 100.0 * score.win_rate());
    lines.extend(
        advice
            .alternatives
            .iter()
            .map(|each| format!("{}  {:>5}  {}", value(each.score), each.depth, words(each))),
    );
    if let Some(stones) = &advice.fifths_after {
        lines.push(format!("\n{BOLD}Win rate  Score  Fifth move{BOLD:#} after {stones}, for Black"));
        lines.extend(advice.fifths.iter().map(|fifth| format!("{}  {}", value(fifth.score), fifth.point)));
    }
    let (player, nodes, seconds) = (advice.step.player, advice.nodes, advice.time.as_secs_f64());
    lines.push(format!("\nValues are for {player}; {nodes} nodes in {seconds:.2} s."));
    if !advice.settled {
        lines.push(format!("{DOUBTFUL}This advice is unsettled:{DOUBTFUL:#} a longer search may change it."));
    }
    lines.join("\n")
}

/// The board with the stones advised, and a `?` on each offer.
fn draw(procedure: &Procedure, advised: &Action) -> Diagram {
    let (position, offers) = match advised {
        Action::Offer(points) => (procedure.position(), points.clone()),
        _ => (after(&procedure.position(), advised), procedure.offers()),
    };
    let mut diagram = Diagram::new(&position).numbered();
    for offer in offers.into_iter().filter(|&offer| position.stone(offer).is_none()) {
        diagram.label(offer, "?", DOUBTFUL);
    }
    diagram
}

fn after(position: &Position, action: &Action) -> Position {
    let mut position = position.clone();
    action.points().iter().for_each(|&point| position.play(Move::Place(point)).expect("advice is legal"));
    position
}

fn words(position: &Position, advice: &Advice, alternative: &Alternative) -> String {
    let words = advice.step.describe(&alternative.action);
    let action @ Action::Place(_) = &alternative.action else { return words };
    let named = after(position, action).opening().filter(|_| position.moves().len() < 3);
    let name = named.map(|opening| format!(" ({opening})")).unwrap_or_default();
    let count = alternative.offers.map(|count| format!(" and declare {count}")).unwrap_or_default();
    format!("{words}{name}{count}")
}
