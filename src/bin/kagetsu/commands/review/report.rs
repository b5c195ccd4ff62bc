//! One game, from its record to its review.

use anyhow::Result;
use kagetsu_engine::{
    Engine, Limits, Request, Stop,
    opening::Judgement,
    review::{Fault, Review, ReviewedMove},
};
use kagetsu_records::{ProcedureError, Record, Swap, Tree};
use kagetsu_rules::{
    Game, Move, Setup,
    opening::{Action, OpeningRule, Procedure, Step},
};

use crate::output;

/// The most stones that any opening procedure places.
const PROCEDURE_STONES: usize = 5;

/// A game to review.
pub struct Entry {
    /// Its place in the file, from 1.
    pub number: usize,
    pub record: Record,
    pub game: Game,
    /// The opening procedure, as far as the record allows, and the swaps that it leaves out.
    opening: Option<(Procedure, Vec<usize>)>,
    /// The moves that are not judged.
    skipped: usize,
}

/// A swap, an offer or the keeping of one, beside the engine's own choice.
pub struct JudgedStep {
    /// The number of the move that it belongs to.
    pub number: usize,
    pub step: Step,
    pub judgement: Judgement,
}

impl JudgedStep {
    pub fn fault(&self) -> Option<Fault> {
        Fault::of(self.judgement.loss())
    }
}

/// A reviewed game.
pub struct Report<'a> {
    pub entry: &'a Entry,
    pub review: Review,
    pub steps: Vec<JudgedStep>,
}

/// All that is known of one move.
pub struct Turn<'a> {
    /// From 1.
    pub number: usize,
    pub reviewed: &'a ReviewedMove,
    pub steps: Vec<&'a JudgedStep>,
    pub deciding: bool,
}

impl Entry {
    /// Replays the record, and prints what is odd about it.
    pub fn new(number: usize, record: Record, skip: usize) -> Result<Entry> {
        let mut replay = record.game_at(None)?;
        let rule =
            record.opening.rule.filter(|&rule| rule != OpeningRule::None && record.setup == Setup::default());
        let opening = rule.and_then(|_| known_procedure(&record, &mut replay.warnings));
        let placed = match (rule, &opening) {
            (None, _) => 0,
            (_, Some((whole, unknown))) if whole.step().is_none() && unknown.is_empty() => {
                whole.game().moves().len()
            }
            (Some(OpeningRule::Swap1), _) => 1,
            _ => PROCEDURE_STONES,
        };
        replay.warnings.iter().for_each(|warning| output::warn(format_args!("game {number}: {warning}")));
        Ok(Entry { number, record, game: replay.game, opening, skipped: skip.max(placed) })
    }

    pub fn review(
        &self,
        engine: &mut Engine,
        limits: Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(),
    ) -> Report<'_> {
        let review = kagetsu_engine::review::review(engine, &self.game, self.skipped, limits, stop, progress);
        Report { entry: self, review, steps: self.judge_steps(engine, limits, stop) }
    }

    /// Stones and declarations are left alone: they aim at balance, not at the best score.
    fn judge_steps(&self, engine: &mut Engine, mut limits: Limits, stop: &Stop) -> Vec<JudgedStep> {
        let Some((whole, unknown)) = &self.opening else { return Vec::new() };
        // A step is many searches, so it gets more than a move does.
        (limits.time, limits.nodes) = (
            limits.time.map(|time| time.saturating_mul(4)),
            limits.nodes.map(|nodes| nodes.saturating_mul(4)),
        );
        let request = Request::new(limits);
        let mut procedure =
            Procedure::new(whole.rule(), self.game.rule(), self.game.size()).expect("it began once");
        let mut steps = Vec::new();
        for (step, action) in whole.history() {
            let stones = procedure.game().moves().len();
            let number = match action {
                Action::Swap | Action::Stay if !unknown.contains(&stones) => Some(stones),
                Action::Offer(_) | Action::Keep(_) => Some((stones + 1).min(self.game.moves().len())),
                _ => None,
            };
            if let Some(number) = number {
                let judgement = kagetsu_engine::opening::judge(engine, &procedure, action, &request, stop)
                    .expect("it was legal once");
                steps.extend((!stop.is_stopped()).then_some(JudgedStep { number, step: *step, judgement }));
            }
            procedure.apply(action.clone()).expect("it was legal once");
        }
        steps
    }
}

/// As much of the record's procedure as can be replayed, and the numbers of stones after which it
/// does not say whether the players swapped. Such a swap changes no later step's value.
fn known_procedure(record: &Record, warnings: &mut Vec<String>) -> Option<(Procedure, Vec<usize>)> {
    let mut moves: Vec<Move> = record.tree.main_moves();
    moves.truncate(PROCEDURE_STONES);
    let mut start =
        Record { opening: record.opening.clone(), ..Record::new(record.rule_in_force(), record.size) };
    let mut unknown = Vec::new();
    loop {
        start.tree = Tree::from_moves(&moves);
        match start.procedure() {
            Ok(procedure) => return Some((procedure, unknown)),
            Err(ProcedureError::NoSwap(after)) => {
                unknown.push(after);
                start.opening.swaps.push(Swap { after, taken: false });
            }
            Err(ProcedureError::NoOffers) => _ = moves.pop()?,
            Err(fault) => {
                warnings.push(format!("{fault}; the opening's steps are not judged"));
                return None;
            }
        }
    }
}

impl Report<'_> {
    pub fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let deciding = self.review.deciding();
        self.review.moves.iter().enumerate().map(move |(index, reviewed)| Turn {
            number: index + 1,
            reviewed,
            steps: self.steps.iter().filter(|step| step.number == index + 1).collect(),
            deciding: deciding == Some(index),
        })
    }
}

impl Turn<'_> {
    /// Whether the move has a mark of any kind.
    pub fn is_marked(&self) -> bool {
        let reviewed = self.reviewed;
        reviewed.fault().is_some() || reviewed.missed.is_some() || reviewed.allowed.is_some() || self.deciding
    }
}
