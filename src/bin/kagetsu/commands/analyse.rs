//! `kagetsu analyse`.

use std::process::ExitCode;

use anstyle::Style;
use anyhow::Result;
use clap::value_parser;
use kagetsu::{Analysis, AnalysisOptions, Engine, Line, Move, Position};

use crate::{
    diagram::{self, Diagram},
    input::{Given, PositionArgs},
    interrupt,
    output::{self, BAD, BOLD, DIM, DOUBTFUL, Format, GOOD},
    search_args::{BookArgs, EngineArgs, LimitArgs, OpenBook, Points},
};

/// The most lines that a table shows after `--defend`; the board shows them all.
const DEFENCES_LISTED: usize = 10;

/// Find the best move and the play expected after it (5 seconds unless limited)
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Search until Ctrl-C, or until the result is certain
    #[arg(long, conflicts_with_all = ["time", "depth", "nodes"])]
    infinite: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    book: BookArgs,
    /// Value this many best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Consider only these points, such as h9,i9
    #[arg(long, value_name = "POINTS", value_parser = Points::parse)]
    only: Vec<Points>,
    /// Do not consider these points
    #[arg(long, value_name = "POINTS", value_parser = Points::parse)]
    exclude: Vec<Points>,
    /// Value every reply, and draw the values on the board
    #[arg(long, conflicts_with_all = ["lines", "strength"])]
    defend: bool,
    /// Find the move (1), or the move and reply (2), after which the game is most nearly level
    #[arg(long, value_name = "STONES", value_parser = value_parser!(u8).range(1..=2))]
    #[arg(conflicts_with_all = ["only", "defend", "allow_pass", "strength"])]
    balance: Option<u8>,
    /// Consider passing too
    #[arg(long)]
    allow_pass: bool,
    /// Choose the move as a weaker player would: from 0, a beginner's match, to 100
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u8).range(..=100))]
    strength: u8,
    /// Vary the choices made below full strength, or among equally level stones
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut engine = args.engine.engine();
    let book = args.book.open(&mut engine)?;
    args.position.answer_each(&args.options(), args.format, |Given { position, .. }, options, format| {
        // An answer must not depend on the lines of input before it.
        engine.clear();
        match format.json {
            true => {
                let analysis = engine.analyse(position, options, interrupt::stop(), |_| {})?;
                book.store_then(|| output::json(&analysis))
            }
            false => narrate(&mut engine, &book, position, options),
        }
    })
}

impl Args {
    fn options(&self) -> AnalysisOptions {
        let mut options = AnalysisOptions::default();
        (options.limits, options.infinite) = (self.limits.limits(), self.infinite);
        (options.only, options.exclude) = (Points::all(&self.only), Points::all(&self.exclude));
        (options.lines, options.defend, options.balance) = (self.lines.into(), self.defend, self.balance);
        (options.strength, options.seed, options.allow_pass) = (self.strength, self.seed, self.allow_pass);
        options
    }
}

/// Draws the board and searches, printing each depth and then the answer.
fn narrate(
    engine: &mut Engine,
    book: &OpenBook,
    position: &Position,
    options: &AnalysisOptions,
) -> Result<()> {
    options.check(position)?;
    output::text(diagram::captioned(position, &Diagram::new(position)))?;
    if position.outcome().is_some() {
        return output::text("The game is over, so there is no move to find.");
    }
    output::text(format_args!("\n{DIM}depth  score    win       nodes    time  line{DIM:#}"))?;
    let (stop, mut printed) = (interrupt::stop(), Ok(()));
    let analysis = engine.analyse(position, options, stop, |so_far| {
        if let Err(error) = output::text(rows(so_far, options.lines)) {
            // Nobody is left to search for.
            stop.stop();
            printed = Err(error);
        }
    })?;
    book.store_then(|| {
        printed?;
        if options.defend {
            output::text(defences(position, &analysis))?;
        }
        output::text(conclusion(&analysis))
    })
}

/// The table's rows for the first `count` lines of a depth.
fn rows(analysis: &Analysis, count: usize) -> String {
    let row = |(index, line): (usize, &Line)| {
        let (depth, effort) = match index {
            0 => (
                analysis.depth.to_string(),
                format!("{:>11} {:>6.2}s", analysis.nodes, analysis.time.as_secs_f64()),
            ),
            _ => Default::default(),
        };
        let (score, rate) = (line.score, 100.0 * line.win_rate);
        format!(
            "{depth:>5} {score:>6} {rate:>5.1}% {effort:>19}  {}{}",
            output::spaced(&line.pv),
            mirrors(line)
        )
    };
    analysis.lines.iter().take(count).enumerate().map(row).collect::<Vec<_>>().join("\n")
}

fn mirrors(line: &Line) -> String {
    match line.same_as[..] {
        [] => String::new(),
        _ => format!("  {DIM}({} = {}){DIM:#}", line.first_move, output::spaced(&line.same_as)),
    }
}

/// The board with each reply's value, and the best replies' lines.
fn defences(position: &Position, analysis: &Analysis) -> String {
    let mut diagram = Diagram::new(position);
    for line in &analysis.lines {
        if let Move::Place(point) = line.first_move {
            let (text, style) = label(line, &analysis.lines[0]);
            diagram.label(point, text, style);
        }
    }
    let holding = analysis.lines.iter().filter(|line| line.mate.is_none_or(|plies| plies > 0)).count();
    format!(
        "\n{diagram}\nNumbers are {}'s win rates; W7 wins in 7 plies, L6 loses in 6. \
         Not seen to lose: {holding} of {} replies.\n\n{}",
        position.to_move(),
        analysis.lines.len(),
        rows(analysis, holding.clamp(1, DEFENCES_LISTED)),
    )
}

fn label(line: &Line, best: &Line) -> (String, Style) {
    let percent = format!("{:.0}", (100.0 * line.win_rate).clamp(1.0, 99.0));
    match line.mate {
        Some(plies @ 1..) => (format!("W{plies}"), GOOD),
        Some(plies) => (format!("L{}", -plies), if line.score == best.score { BAD } else { DIM }),
        None if best.win_rate - line.win_rate < 0.05 => (percent, GOOD),
        None => (percent, DOUBTFUL),
    }
}

fn conclusion(analysis: &Analysis) -> String {
    let (Some(best), Some(line)) = (analysis.best, analysis.lines.first()) else {
        return "There is no move to play.".into();
    };
    let side = analysis.to_move;
    let value = match line.mate {
        Some(plies) => {
            let certainty =
                if analysis.proved == Some(true) { "proved" } else { "seen by the search, not proved" };
            let length =
                if plies.abs() == 1 { "at once".into() } else { format!("in {} plies", plies.abs()) };
            format!("{} wins {length} ({certainty})", if plies > 0 { side } else { !side })
        }
        None => {
            let draws = line.draw_rate.map(|rate| format!(", draws {}", output::percent(rate)));
            format!("{side}'s win rate is {}{}", output::percent(line.win_rate), draws.unwrap_or_default())
        }
    };
    let title = match &analysis.stones {
        Some(stones) => format!("Most level: {}", output::spaced(stones)),
        None => format!("Best move: {}", line.first_move),
    };
    let choice = (best != line.first_move).then(|| format!("\nChosen at this strength: {best}"));
    let source =
        if line.from_book { format!(", by the book at depth {}", analysis.depth) } else { String::new() };
    format!(
        "\n{BOLD}{title}{BOLD:#}. {value}{source}.\nLine: {}{}",
        output::spaced(&line.pv),
        choice.unwrap_or_default()
    )
}
