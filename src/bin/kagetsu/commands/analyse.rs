//! `kagetsu analyse`.

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use anstyle::Style;
use anyhow::{Result, bail, ensure};
use clap::value_parser;
use kagetsu_engine::{
    Analysis, Engine, Limits, Line, Request, Score,
    opening::BalanceStones,
    solver::{Task, Threats},
};
use kagetsu_rules::{Color, Game, Move, Point, Position, parse_moves};
use serde_json::{Value, json};

use crate::{
    diagram::{self, Diagram},
    input::PositionArgs,
    interrupt,
    output::{self, BAD, BOLD, DIM, DOUBTFUL, Format, GOOD},
    search_args::{EngineArgs, LimitArgs},
};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A proof gets what the search left of `--time`, within these bounds.
const PROOF_TIME: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(3));
/// A proof's nodes after a search that only `--depth` limited, which must repeat exactly.
const PROOF_NODES: u64 = 1_000_000;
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
    /// Value this many best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Consider only these points, such as h9,i9
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    only: Vec<Points>,
    /// Do not consider these points
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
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

/// One flag's list; clap would take a bare `Vec` for a repeated flag.
#[derive(Clone)]
struct Points(Vec<Point>);

fn parse_points(text: &str) -> Result<Points, String> {
    let moves = parse_moves(text).ok().filter(|moves| !moves.is_empty());
    let points = moves.and_then(|moves| moves.into_iter().map(Move::point).collect());
    points.map(Points).ok_or_else(|| "expected points such as h9,i9".into())
}

#[derive(Default)]
struct Answer {
    analysis: Analysis,
    /// Whether the solver proved the best line's forced result, if it has one.
    proved: Option<bool>,
    /// The stones that `--balance` asked for.
    stones: Option<Vec<Move>>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let limits = args.limits.or(if args.infinite { Limits::default() } else { Limits::time(DEFAULT_TIME) });
    let mut engine = args.engine.engine(&limits);
    args.position.answer_each(args.format, |game, format| {
        let request = game.outcome().is_none().then(|| args.request(game, limits)).transpose()?;
        if !format.json {
            output::text(diagram::captioned(game, &Diagram::new(game.position())))?;
        }
        match (request, format.json) {
            (None, true) => output::json(&describe(game, &Answer::default())),
            (None, false) => output::text("The game is over, so there is no move to find."),
            (Some(request), true) => {
                output::json(&describe(game, &args.search(&mut engine, game, &request, &mut |_| {})))
            }
            (Some(request), false) => args.narrate(&mut engine, game, &request),
        }
    })
}

impl Args {
    fn request(&self, game: &Game, limits: Limits) -> Result<Request> {
        let position = game.position();
        let flat = |lists: &[Points]| lists.iter().flat_map(|list| list.0.clone()).collect::<Vec<_>>();
        let mut request = Request::new(limits);
        (request.only, request.exclude) = (flat(&self.only), flat(&self.exclude));
        (request.strength, request.seed, request.allow_pass) = (self.strength, self.seed, self.allow_pass);
        request.lines = if self.defend { usize::MAX } else { self.lines.into() };

        // The engine ignores a restriction that it cannot keep, and a user must not be misled so.
        for &point in &request.exclude {
            ensure!(game.size().contains(point), "--exclude {point}: the point is off the board");
        }
        for &point in &request.only {
            ensure!(game.size().contains(point), "--only {point}: the point is off the board");
            ensure!(position.is_empty(point), "--only {point}: the point already holds a stone");
            if let Some(foul) = position.foul(point).filter(|_| game.side() == Color::Black) {
                bail!("--only {point}: the point is forbidden to Black ({foul})");
            }
        }
        let is_open = |point: &Point| {
            position.allows(game.side(), *point)
                && !request.exclude.contains(point)
                && (request.only.is_empty() || request.only.contains(point))
        };
        let open: Vec<Point> = position.empty_points().iter().filter(is_open).collect();
        ensure!(!open.is_empty() || request.exclude.is_empty(), "--exclude leaves no move to consider");
        if self.defend {
            request.only = open;
        }
        Ok(request)
    }

    fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        request: &Request,
        progress: &mut (dyn FnMut(&Analysis) + Send),
    ) -> Answer {
        // An answer must not depend on the lines of input before it.
        engine.clear();
        let (position, stop) = (game.position(), interrupt::stop());
        if let Some(count) = self.balance {
            let kind = if count == 1 { BalanceStones::One } else { BalanceStones::Two };
            let analysis = kagetsu_engine::opening::balance(
                engine,
                position,
                kind,
                Score::default(),
                request,
                stop,
                progress,
            );
            let stones =
                analysis.lines.first().map(|line| line.pv.iter().copied().take(count.into()).collect());
            return Answer { analysis, proved: None, stones };
        }
        let mut analysis = engine.search(position, request, stop, progress);
        let (task, started) = (proof_task(&request.limits, &analysis), Instant::now());
        let proved = analysis
            .lines
            .first()
            .and_then(|line| kagetsu_engine::review::confirm(engine, game, request, line, task, stop));
        analysis.time += started.elapsed();
        Answer { analysis, proved, stones: None }
    }

    /// Searches, printing each depth and then the answer.
    fn narrate(&self, engine: &mut Engine, game: &Game, request: &Request) -> Result<()> {
        output::text(format_args!("\n{DIM}depth  score    win       nodes    time  line{DIM:#}"))?;
        let listed = if self.defend { 1 } else { request.lines };
        let mut printed = Ok(());
        let answer = self.search(engine, game, request, &mut |analysis| {
            if let Err(error) = output::text(rows(analysis, listed)) {
                // Nobody is left to search for.
                interrupt::stop().stop();
                printed = Err(error);
            }
        });
        printed?;
        if self.defend {
            output::text(defences(game.position(), &answer.analysis))?;
        }
        output::text(conclusion(game, &answer))
    }
}

fn proof_task(limits: &Limits, searched: &Analysis) -> Task {
    let mut task = Task::new(Threats::All);
    task.nodes = limits.nodes.or(limits.depth.map(|_| PROOF_NODES));
    let left = limits.time.map(|time| time.saturating_sub(searched.time).clamp(PROOF_TIME.0, PROOF_TIME.1));
    task.time = left.or(task.nodes.is_none().then_some(PROOF_TIME.1));
    task
}

fn describe(game: &Game, Answer { analysis, proved, stones }: &Answer) -> Value {
    let line = |line: &Line| {
        json!({
            "move": line.first().to_string(),
            "score": line.score.points(),
            "win_rate": output::rounded(line.win_rate()),
            "draw_rate": line.draw_rate.map(output::rounded),
            "mate": line.score.mate(),
            "pv": output::names(&line.pv),
        })
    };
    json!({
        "best": analysis.best.map(|best| best.to_string()),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "time_ms": analysis.time.as_millis(),
        "lines": analysis.lines.iter().map(line).collect::<Vec<_>>(),
        "proved": proved,
        "stones": stones.as_ref().map(output::names),
        "to_move": game.side().name(),
        "result": output::result(game),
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
        let (score, rate) = (line.score, 100.0 * line.win_rate());
        format!("{depth:>5} {score:>6} {rate:>5.1}% {effort:>19}  {}", output::spaced(&line.pv))
    };
    analysis.lines.iter().take(count).enumerate().map(row).collect::<Vec<_>>().join("\n")
}

/// The board with each reply's value, and the best replies' lines.
fn defences(position: &Position, analysis: &Analysis) -> String {
    let mut diagram = Diagram::new(position);
    for line in &analysis.lines {
        if let Move::Place(point) = line.first() {
            let (text, style) = label(line, &analysis.lines[0]);
            diagram.label(point, text, style);
        }
    }
    let holding =
        analysis.lines.iter().filter(|line| line.score.mate().is_none_or(|plies| plies > 0)).count();
    format!(
        "\n{diagram}\nNumbers are {}'s win rates; W7 wins in 7 plies, L6 loses in 6. \
         Not seen to lose: {holding} of {} replies.\n\n{}",
        position.side(),
        analysis.lines.len(),
        rows(analysis, holding.clamp(1, DEFENCES_LISTED)),
    )
}

fn label(line: &Line, best: &Line) -> (String, Style) {
    let percent = format!("{:.0}", (100.0 * line.win_rate()).clamp(1.0, 99.0));
    match line.score.mate() {
        Some(plies @ 1..) => (format!("W{plies}"), GOOD),
        Some(plies) => (format!("L{}", -plies), if line.score == best.score { BAD } else { DIM }),
        None if best.win_rate() - line.win_rate() < 0.05 => (percent, GOOD),
        None => (percent, DOUBTFUL),
    }
}

fn conclusion(game: &Game, Answer { analysis, proved, stones }: &Answer) -> String {
    let (Some(best), Some(line)) = (analysis.best, analysis.lines.first()) else {
        return "There is no move to play.".into();
    };
    let side = game.side();
    let value = match line.score.mate() {
        Some(plies) => {
            let certainty = if *proved == Some(true) { "proved" } else { "seen by the search, not proved" };
            let length =
                if plies.abs() == 1 { "at once".into() } else { format!("in {} plies", plies.abs()) };
            format!("{} wins {length} ({certainty})", if plies > 0 { side } else { !side })
        }
        None => {
            let draws = line.draw_rate.map(|rate| format!(", draws {}", output::percent(rate)));
            format!("{side}'s win rate is {}{}", output::percent(line.win_rate()), draws.unwrap_or_default())
        }
    };
    let title = match stones {
        Some(stones) => format!("Most level: {}", output::spaced(stones)),
        None => format!("Best move: {}", line.first()),
    };
    let choice = (best != line.first()).then(|| format!("\nChosen at this strength: {best}"));
    format!(
        "\n{BOLD}{title}{BOLD:#}. {value}.\nLine: {}{}",
        output::spaced(&line.pv),
        choice.unwrap_or_default()
    )
}
