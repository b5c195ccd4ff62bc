//! One step of a procedure: deciding it, and judging what a player did.

use std::collections::HashSet;

use kagetsu_rules::{
    Point, Position,
    opening::{Action, IllegalStep, Procedure, Step, Task, Zone},
};
use rand::RngExt;

use super::{
    decision::{Alternative, Decision, Judgement},
    fifths::Ranking,
    params,
    plan::{self, sign},
    probe::{Probe, Spent},
    table,
    tree::{self, BEFORE_FIFTH, Tree},
    trend::{Trend, is_same},
};
use crate::{Engine, Request, Score, Stop};

/// Decides the procedure's present step, or returns `None` if it is over. However soon it is
/// stopped, the action is legal. `progress` is called after each depth.
///
/// Of `request` it uses the limits, `started`, `draw_after`, `seed`, which picks among choices
/// that are about equal, and `lines`, the number of alternatives to search to the full depth. Its
/// `only`, which [`check_only`](super::check_only) must have passed, are the points for the next stone.
/// Each step takes its own share of a game clock.
pub fn decide(
    engine: &mut Engine,
    procedure: &Procedure,
    request: &Request,
    stop: &Stop,
    progress: &mut dyn FnMut(&Decision),
) -> Option<Decision> {
    let (mut probe, mut decider) = begin(engine, procedure, procedure.step()?, request, stop);
    probe.only =
        (!request.only.is_empty()).then(|| (decider.position.key(), request.only.iter().copied().collect()));
    let (is_forced, mut trend) = (is_forced(procedure), Trend::default());
    let settle = |decision: Decision, trend: &Trend| Decision {
        is_settled: is_forced || trend.is_settled(&decision.alternatives),
        ..decision
    };
    let depth = probe.deepen(is_forced && request.lines <= 1, |probe, depth| {
        let before = probe.nodes;
        decider.deepen(probe, depth)?;
        if probe.has_answer {
            let decision = decider.decision(probe, depth);
            // A stored score is the same at every depth, which says nothing of how well it holds.
            if probe.nodes > before || decision.best().score.mate().is_some() {
                trend.follow(decision.best(), depth);
            }
            progress(&settle(decision, &trend));
        }
        Ok(())
    });
    Some(settle(decider.decision(&probe, depth), &trend))
}

/// Values `action`, taken at the procedure's present step, beside the engine's own decision.
/// Both are searched equally deeply, within the one `request`.
pub fn judge(
    engine: &mut Engine,
    procedure: &Procedure,
    action: &Action,
    request: &Request,
    stop: &Stop,
) -> Result<Judgement, IllegalStep> {
    let mut after = procedure.clone();
    after.apply(action.clone())?;
    let step = procedure.step().expect("a step has just been taken");
    let (mut probe, mut decider) = begin(engine, procedure, step, request, stop);
    let mut tree = Tree::new(after.game().position(), plan::plies(&after));
    let mut taken = alternative(action.clone(), 0, 0);
    let depth = probe.deepen(false, |probe, depth| {
        decider.deepen(probe, depth)?;
        let value = tree.deepen(probe, depth, 1)?;
        taken = alternative(action.clone(), sign(step.color_after(action)) * value, depth);
        Ok(())
    });
    let decision = decider.decision(&probe, depth);
    // The engine's own choice, or the other side of the same swap, must not get two values.
    let same = |(rank, other): &(usize, &Alternative)| {
        is_same(&other.action, action) && (*rank == 0 || other.depth >= taken.depth)
    };
    if let Some((_, known)) = decision.alternatives.iter().enumerate().find(same) {
        taken = Alternative { action: action.clone(), ..known.clone() };
    }
    Ok(Judgement { taken, decision })
}

fn begin<'a, 'p>(
    engine: &'a mut Engine,
    procedure: &'p Procedure,
    step: Step,
    request: &Request,
    stop: &'a Stop,
) -> (Probe<'a>, Decider<'p>) {
    let (position, mut plies) = (procedure.game().position(), plan::plies(procedure));
    let is_long = request.draw_after.is_none_or(|stones| stones >= params::TABLE_STONES);
    let has_table = engine.uses_opening_table && is_long && table::applies(position);
    let mut probe = Probe::new(engine, position, request, stop, plan::is_early(&plies));
    probe.has_table = has_table;
    if step.task.allows_swap() {
        plies.remove(0);
    }
    let mut tree = Tree::new(position, plies);
    let places_fourth = matches!(step.task, Task::Place(_)) && position.stone_count() + 1 == BEFORE_FIFTH;
    // A player wants variety, but an analyst who reads several lines wants the most level first.
    if has_table && places_fourth && request.lines <= 1 {
        tree.tolerance = params::TABLE_TOLERANCE;
    }
    let decider = Decider {
        position,
        step,
        wanted: request.lines.max(1),
        tree,
        two_stones: Tree::new(position, plan::two_more_stones()),
        swap_if_level: probe.rng.random(),
        black: None,
        offers: None,
        fifths: Vec::new(),
    };
    (probe, decider)
}

/// Whether the present step has only one legal action.
fn is_forced(procedure: &Procedure) -> bool {
    match procedure.step().map(|step| step.task) {
        Some(Task::Place([Zone::Square(1)]) | Task::Declare(1)) => true,
        Some(Task::Keep) => procedure.offers().len() == 1,
        _ => false,
    }
}

fn alternative(action: Action, value: i32, depth: u32) -> Alternative {
    Alternative { action, declare: None, score: Score::from_points(value), depth }
}

/// What is known so far of one step.
struct Decider<'a> {
    position: &'a Position,
    step: Step,
    wanted: usize,
    /// The plies from the step on; for a swap, those after it.
    tree: Tree,
    two_stones: Tree,
    swap_if_level: bool,
    /// For a swap, the value of ending it with Black, and its depth.
    black: Option<(i32, u32)>,
    offers: Option<Alternative>,
    fifths: Ranking,
}

impl Decider<'_> {
    fn deepen(&mut self, probe: &mut Probe<'_>, depth: u32) -> Result<(), Spent> {
        if self.step.task.allows_swap() {
            self.black = Some((self.tree.deepen(probe, depth, 1)?, depth));
        }
        match self.step.task {
            Task::Swap => Ok(()),
            Task::Place(_) | Task::Declare(_) | Task::Keep => {
                self.tree.deepen(probe, depth, self.wanted).map(drop)
            }
            Task::SwapOrPlace => self
                .two_stones
                .deepen(probe, depth.saturating_sub(params::TWO_STONES_REDUCTION).max(1), 1)
                .map(drop),
            // A player can neglect offers that are far from level, but an analyst reads their values.
            Task::SwapOrOffer(count) if self.wanted == 1 => {
                let depth = tree::optional_offers_depth(probe, self.position, count, depth)?;
                self.rank_offers(probe, count, depth)
            }
            Task::SwapOrOffer(count) | Task::Offer(count) => self.rank_offers(probe, count, depth),
        }
    }

    fn rank_offers(&mut self, probe: &mut Probe<'_>, count: usize, depth: u32) -> Result<(), Spent> {
        self.fifths = probe.fifths(self.position, count, self.wanted, depth)?.to_vec();
        let offers = self.fifths[..count].iter().map(|&(point, _)| point).collect();
        let value = tree::worst_offer(probe, self.position, count, self.fifths[count - 1].1);
        self.offers = Some(alternative(Action::Offer(offers), value, depth));
        Ok(())
    }

    fn decision(&self, probe: &Probe<'_>, depth: u32) -> Decision {
        let alternatives = match self.step.task {
            Task::Place(_) | Task::Declare(_) | Task::Keep => self.turns(&self.tree).collect(),
            Task::SwapOrPlace => self.colors_and(self.turns(&self.two_stones).next()),
            _ => self.colors_and(self.offers.clone()),
        };
        let (before_fifths, fifths) = self.fifths_behind(probe);
        Decision {
            alternatives,
            fifths,
            before_fifths,
            is_settled: false,
            depth,
            nodes: probe.nodes,
            time: probe.elapsed(),
        }
    }

    /// The stones up to the fifth move, if play goes as advised and expected, and the fifth moves there.
    fn fifths_behind(&self, probe: &Probe<'_>) -> (Vec<Point>, Ranking) {
        if !self.fifths.is_empty() {
            return (Vec::new(), self.fifths.clone());
        }
        let advised = self.tree.paths().into_iter().next().filter(|_| !self.step.task.allows_swap());
        let (stones, count) = self.tree.before_fifths(&advised.map(|path| path.choices).unwrap_or_default());
        let mut position = self.position.clone();
        stones.iter().for_each(|&point| _ = position.make(point));
        let has_fifth = position.stone_count() == BEFORE_FIFTH;
        let fifths = if has_fifth { probe.searched_fifths(&position, count) } else { Vec::new() };
        if fifths.is_empty() { Default::default() } else { (stones, fifths) }
    }

    /// The swap and the stay, if they are allowed, and `other`, best first.
    fn colors_and(&self, other: Option<Alternative>) -> Vec<Alternative> {
        let mut alternatives = Vec::new();
        if let Some((black, depth)) = self.black {
            for action in [Action::Stay, Action::Swap] {
                let value = sign(self.step.color_after(&action)) * black;
                alternatives.push(alternative(action, value, depth));
            }
            alternatives.rotate_left(usize::from(self.swap_if_level));
        }
        alternatives.extend(other);
        alternatives.sort_by_key(|alternative| -alternative.score);
        alternatives
    }

    /// The searched ways through this player's turn in `tree`, each action once.
    fn turns(&self, tree: &Tree) -> impl Iterator<Item = Alternative> {
        let (task, mut seen) = (self.step.task, HashSet::new());
        let turns = tree.paths().into_iter().map(move |path| {
            let (action, declare) = match (task, path.count()) {
                (Task::Declare(_), Some(count)) => (Action::Declare(count), None),
                (Task::Keep, _) => (Action::Keep(path.stones()[0]), None),
                (_, count) => (Action::Place(path.stones()), count),
            };
            Alternative { declare, ..alternative(action, path.value, path.depth) }
        });
        turns.filter(move |turn| seen.insert(turn.action.clone()))
    }
}
