//! `kagetsu opening`.

use std::{num::NonZeroUsize, process::ExitCode, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use kagetsu_engine::{
    Limits, Request, Score,
    opening::{Alternative, Decision},
};
use kagetsu_rules::{
    Game, Move, Point, Setup,
    opening::{Action, Breach, Canonical, IllegalStep, OpeningRule, Procedure, Step, Task},
};
use serde_json::{Value, json};

use crate::{
    diagram::{self, Diagram},
    input::PositionArgs,
    interrupt,
    output::{self, BOLD, DOUBTFUL, Format, GOOD},
    search_args::{EngineArgs, LimitArgs},
};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// Advise on a step of an opening rule: stones, a swap, or fifth moves to declare, offer or keep
///
/// POSITION is the stones so far. The step advised on is the first that follows them; the other
/// flags say what has happened since.
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// rif, yamaguchi, soosyrv-8, taraguchi-10, tarannikov, sakata, swap2 or swap1; Soosyrv and
    /// Taraguchi take any number
    #[arg(long, value_name = "NAME")]
    opening_rule: OpeningRule,
    /// The number of fifth moves declared (Yamaguchi, Soosyrv)
    #[arg(long, value_name = "N")]
    offers: Option<usize>,
    /// The steps taken after POSITION, such as "swap" or "stay g8 declare:2"
    #[arg(long, value_name = "STEPS")]
    steps: Option<String>,
    /// The fifth moves offered, such as g7,g9: advise on which to keep
    #[arg(long, value_name = "POINTS")]
    offered: Option<String>,
    /// How many alternatives to search in full and list
    #[arg(long, value_name = "N", default_value = "5")]
    lines: NonZeroUsize,
    /// Picks among choices that are about equal
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten, next_help_heading = "Limits (5 seconds if none is given)")]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = None)]
    engine: EngineArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut request = Request::new(args.limits.or(Limits::time(DEFAULT_TIME)));
    (request.lines, request.seed) = (args.lines.get(), args.seed);
    let mut engine = args.engine.engine(&request.limits);
    args.position.answer_each(args.format, |game, format| {
        let procedure = args.procedure(game)?;
        let step = procedure.step().with_context(|| {
            format!("no step of {procedure} is left; use kagetsu analyse for the moves that follow")
        })?;
        engine.clear();
        let decision = kagetsu_engine::opening::decide(
            &mut engine,
            &procedure,
            &request,
            interrupt::stop(),
            &mut |_| (),
        );
        let decision = decision.expect("a step is left");
        let advice = Advice { procedure: &procedure, step, decision: &decision, lines: request.lines };
        if format.json { output::json(&advice.json()) } else { output::text(advice.text()) }
    })
}

impl Args {
    /// The procedure as far as `game` and the flags take it.
    fn procedure(&self, game: &Game) -> Result<Procedure> {
        ensure!(*game.setup() == Setup::default(), "an opening rule needs a move list, not a set-up");
        let stones: Option<Vec<Point>> = game.moves().iter().copied().map(Move::point).collect();
        let stones = stones.context("no pass is allowed during an opening procedure")?;
        let offered = self.offered.as_ref().map(|points| format!("offer:{points}").parse::<Action>());
        let offered = offered.transpose().ok().context("--offered must be points, such as g7,g9")?;
        let declared = self.offers.or(offered.as_ref().map(|offer| offer.points().len()));

        let mut procedure = Procedure::new(self.opening_rule, game.rule(), game.size())?;
        procedure.place_all(&stones, declared).map_err(with_hint)?;
        procedure.follow(self.steps.as_deref().unwrap_or(""))?;
        procedure.place_all(&[], declared)?;
        if let Some(offer) = offered {
            procedure.follow(&offer.to_string())?;
        }
        if let Some(count) = self.offers {
            check_offers(&procedure, count)?;
        }
        Ok(procedure)
    }
}

/// Says how to get past a step that a move list cannot hold.
fn with_hint(error: IllegalStep) -> anyhow::Error {
    let hint = match &error.breach {
        Breach::Task(Step { task: Task::Declare(_), .. }, _) => "give the number declared with --offers",
        Breach::Task(Step { task: Task::Offer(_), .. }, _) => {
            "give four stones, and any offers with --offered"
        }
        Breach::Over(_) => "use kagetsu analyse for later moves, or --move to go back",
        _ => return error.into(),
    };
    anyhow!("{error}; {hint}")
}

/// Refuses an `--offers` that would be ignored.
fn check_offers(procedure: &Procedure, count: usize) -> Result<()> {
    let ahead = procedure.outlook().map(|(_, task)| task);
    let mut tasks = procedure.history().iter().map(|(step, _)| step.task).chain(ahead);
    let rule = procedure.rule();
    let due = match tasks
        .find(|task| matches!(task, Task::Declare(_) | Task::Offer(_) | Task::SwapOrOffer(_)))
    {
        Some(Task::Offer(due) | Task::SwapOrOffer(due)) => due,
        Some(_) => procedure.declared().context("--offers is too early: no number has been declared yet")?,
        None => bail!("--offers does not apply: {rule} has no fifth-move offers"),
    };
    ensure!(due == count, "--offers is {count}, but the number of fifth moves here is {due}");
    Ok(())
}

/// A decision, to be printed.
struct Advice<'a> {
    procedure: &'a Procedure,
    step: Step,
    decision: &'a Decision,
    lines: usize,
}

impl Advice<'_> {
    /// Every side of a swap and every offer is listed; of stones and numbers, the best.
    fn alternatives(&self) -> impl Iterator<Item = &Alternative> {
        let all = self.step.task.allows_swap() || self.step.task == Task::Keep;
        self.decision.alternatives.iter().take(if all { usize::MAX } else { self.lines })
    }

    fn json(&self) -> Value {
        let fifth = |&(point, score): &(Point, Score)| json!({ "move": point.to_string(), "score": score.points(), "win_rate": output::rounded(score.win_rate()) });
        let mut object = json!({
            "state": self.procedure.to_string(),
            "opening": Canonical::of(self.procedure.game()).map(|opening| opening.to_string()),
            "player": self.step.player.name(),
            "holds": self.step.color.name(),
            "task": self.step.task.name(),
        });
        for (key, value) in self.fields(self.decision.best()).as_object().into_iter().flatten() {
            object[key] = value.clone();
        }
        object["alternatives"] = self.alternatives().map(|alternative| self.fields(alternative)).collect();
        object["fifths"] = self.decision.fifths.iter().map(fifth).collect();
        object["nodes"] = self.decision.nodes.into();
        object["time_ms"] = (self.decision.time.as_millis() as u64).into();
        object
    }

    fn fields(&self, alternative: &Alternative) -> Value {
        let action = &alternative.action;
        let takes = self.step.task.allows_swap() && !matches!(action, Action::Place(_));
        let offers = match action {
            Action::Declare(count) => Some(*count),
            Action::Offer(points) => Some(points.len()),
            _ => alternative.declare,
        };
        json!({
            "action": action.to_string(),
            "take": takes.then(|| self.step.color_after(action).name()),
            "stones": output::names(action.points()),
            "offers": offers,
            "score": alternative.score.points(),
            "win_rate": output::rounded(alternative.score.win_rate()),
            "depth": alternative.depth,
        })
    }

    fn text(&self) -> String {
        let (decision, game) = (self.decision, self.procedure.game());
        let mut lines = vec![
            diagram::captioned(game, &self.diagram()),
            format!("So far: {}", self.procedure),
            format!("Now {}.", self.step),
            format!("\n{GOOD}Advice: {}{GOOD:#}\n", self.words(decision.best())),
            format!("{BOLD}Win rate  Score  Depth  Alternative{BOLD:#}"),
        ];
        let value = |score: Score| format!("{:>7.1}%  {score:>5}", 100.0 * score.win_rate());
        lines.extend(self.alternatives().map(|alternative| {
            format!("{}  {:>5}  {}", value(alternative.score), alternative.depth, self.words(alternative))
        }));
        if !decision.fifths.is_empty() {
            lines.push(format!("\n{BOLD}Win rate  Score  Fifth move{BOLD:#}"));
            lines.extend(decision.fifths.iter().map(|&(point, score)| format!("{}  {point}", value(score))));
        }
        lines.push(format!(
            "\nValues are for {}; {} nodes in {:.2} s.",
            self.step.player,
            decision.nodes,
            decision.time.as_secs_f64()
        ));
        lines.join("\n")
    }

    /// The board with the stones advised, and a `?` on each offer.
    fn diagram(&self) -> Diagram {
        let mut position = self.procedure.game().position().clone();
        let (mut offers, action) = (self.procedure.offers(), self.decision.action());
        match action {
            Action::Offer(points) => offers = points,
            _ => action.points().iter().for_each(|&point| _ = position.make(point)),
        }
        let mut diagram = Diagram::new(&position).numbered();
        for &offer in offers.iter().filter(|&&offer| position.is_empty(offer)) {
            diagram.label(offer, "?", DOUBTFUL);
        }
        diagram
    }

    fn words(&self, alternative: &Alternative) -> String {
        let words = output::action(self.step, &alternative.action);
        let Action::Place(stones) = &alternative.action else { return words };
        let game = self.procedure.game();
        let moves: Vec<_> = game.moves().iter().copied().chain(stones.iter().map(|&at| at.into())).collect();
        let named = Canonical::of_moves(&moves, game.size()).filter(|_| game.moves().len() < 3);
        let name = named.map(|opening| format!(" ({opening})")).unwrap_or_default();
        let count = alternative.declare.map(|count| format!(" and declare {count}")).unwrap_or_default();
        format!("{words}{name}{count}")
    }
}
