//! The engine's answer to a step.

use std::time::Duration;

use kagetsu_engine::{Request, opening as inner};
use serde::{Deserialize, Serialize};

use super::{Action, Procedure, Step, Task};
use crate::{Color, Engine, Error, Limits, Point, Score, Stop, json, limits::check_positive};

const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// What [`Engine::advise`] is asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// When to end. With none set, after 5 seconds.
    #[serde(flatten)]
    pub limits: Limits,
    /// With no limit set, search until stopped.
    pub infinite: bool,
    /// If not empty, the only points to consider for the next stone, be it placed, offered or kept.
    pub only: Vec<Point>,
    /// How many alternatives to search in full and list. The default is 5.
    pub lines: usize,
    /// Picks among choices that are about equal.
    pub seed: u64,
}

impl Default for AdviceOptions {
    fn default() -> AdviceOptions {
        AdviceOptions { limits: Limits::default(), infinite: false, only: Vec::new(), lines: 5, seed: 0 }
    }
}

/// An action and what it is worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// What the player does. It is legal, and completes the step.
    pub action: Action,
    /// The colour that the action takes, where there is a choice.
    pub take: Option<Color>,
    /// The points to place, offer or keep.
    pub stones: Vec<Point>,
    /// The number of fifth moves to declare or offer. With stones that a declaration follows, it
    /// is the number that `score` assumes.
    pub offers: Option<usize>,
    /// The score for the player who acts, if both play the rest of the procedure well.
    pub score: Score,
    /// That player's expected score, from 0 to 1.
    #[serde(serialize_with = "json::rate")]
    pub win_rate: f64,
    /// The depth of the searches behind `score`.
    pub depth: u32,
}

/// A fifth move that could be offered, with its value for Black.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fifth {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub point: Point,
    /// Black's score after it.
    pub score: Score,
    /// Black's expected score, from 0 to 1.
    #[serde(serialize_with = "json::rate")]
    pub win_rate: f64,
}

/// The engine's answer to one step of a procedure. It serialises to the JSON of `kagetsu opening`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The procedure so far, as text.
    pub state: String,
    /// Its canonical opening, such as `D4 Kagetsu`.
    pub opening: Option<String>,
    /// The step advised on.
    #[serde(flatten)]
    pub step: Step,
    /// What to do.
    #[serde(flatten)]
    pub best: Alternative,
    /// `best`, then the others: every side of a swap and every offer to keep, and of stones and
    /// numbers as many as were asked for.
    pub alternatives: Vec<Alternative>,
    /// The best distinct fifth moves behind the advice. There are none if no fifth move is to come.
    pub fifths: Vec<Fifth>,
    /// The four stones that they follow, which may be only expected.
    pub fifths_after: Option<String>,
    /// Whether the advice has held for long enough that a longer search is unlikely to change it.
    pub settled: bool,
    /// The nodes searched, on all threads.
    pub nodes: u64,
    /// The time taken. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", serialize_with = "json::millis")]
    pub time: Duration,
}

impl Engine {
    /// Advises on the present step of `procedure`, calling `progress` after each depth. However
    /// soon it is stopped, the advice is legal. It is an error if no step is left.
    pub fn advise(
        &mut self,
        procedure: &Procedure,
        options: &AdviceOptions,
        stop: &Stop,
        progress: impl FnMut(&Advice),
    ) -> Result<Advice, Error> {
        check_positive("lines", Some(options.lines as u64))?;
        let default = if options.infinite { Limits::default() } else { Limits::time(DEFAULT_TIME) };
        let mut request = Request::new(options.limits.or(default)?);
        (request.lines, request.seed) = (options.lines.max(options.only.len()), options.seed);
        request.only = Point::inner_all(&options.only);
        if !request.only.is_empty() && procedure.step().is_some() {
            inner::check_only(&procedure.0, &request.only)
                .map_err(|fault| Error::in_option("only", fault))?;
        }
        self.decide(procedure, &request, stop, progress)
    }

    pub(crate) fn decide(
        &mut self,
        procedure: &Procedure,
        request: &Request,
        stop: &Stop,
        mut progress: impl FnMut(&Advice),
    ) -> Result<Advice, Error> {
        let step =
            procedure.step().ok_or_else(|| Error::new(format_args!("no step of {procedure} is left")))?;
        let wrap = |decision: &inner::Decision| Advice::wrap(procedure, step, decision, request.lines);
        let report = &mut |decision: &inner::Decision| progress(&wrap(decision));
        let decision = inner::decide(self.fitted(&request.limits), &procedure.0, request, stop, report);
        Ok(wrap(&decision.expect("a step is left")))
    }
}

impl Advice {
    fn wrap(procedure: &Procedure, step: Step, decision: &inner::Decision, lines: usize) -> Advice {
        let listed = if step.allows_swap() || step.task == Task::Keep { usize::MAX } else { lines };
        let alternative = |alternative| Alternative::wrap(step, alternative);
        let fifth = |&(point, score)| {
            let score = Score(score);
            Fifth { point: Point(point), score, win_rate: score.win_rate() }
        };
        let expected: String = decision.before_fifths.iter().map(ToString::to_string).collect();
        Advice {
            state: procedure.to_string(),
            opening: procedure.position().opening(),
            step,
            best: alternative(decision.best()),
            alternatives: decision.alternatives.iter().take(listed).map(alternative).collect(),
            fifths: decision.fifths.iter().map(fifth).collect(),
            fifths_after: decision.fifths.first().map(|_| format!("{}{expected}", procedure.position())),
            settled: decision.is_settled,
            nodes: decision.nodes,
            time: decision.time,
        }
    }
}

impl Alternative {
    fn wrap(step: Step, alternative: &inner::Alternative) -> Alternative {
        let action = Action::wrap(&alternative.action);
        let takes = step.allows_swap() && !matches!(action, Action::Place(_));
        Alternative {
            take: takes.then(|| step.color_after(&action)),
            stones: action.points().to_vec(),
            offers: match &action {
                Action::Declare(count) => Some(*count),
                Action::Offer(points) => Some(points.len()),
                _ => alternative.declare,
            },
            score: Score(alternative.score),
            win_rate: alternative.score.win_rate(),
            depth: alternative.depth,
            action,
        }
    }
}
