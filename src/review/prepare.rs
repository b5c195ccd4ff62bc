//! What a record gives to judge: its moves, and its opening's steps.

use kagetsu_records::NodeId;
use kagetsu_rules::{
    Setup,
    opening::{Action, Procedure},
};

use super::ReviewOptions;
use crate::{
    Color, Error, Position,
    files::{KnownProcedure, PROCEDURE_STONES, Record, Replay, Warning},
    opening::OpeningRule,
};

/// The root's property in which a match notes how many first moves the players were given.
const GIVEN_PROPERTY: &str = "KG";

/// A game that is ready for review.
pub(super) struct Subject {
    pub record: Record,
    pub end: Position,
    /// The number of moves that are not judged.
    pub skipped: usize,
    pub steps: Vec<TakenStep>,
    pub warnings: Vec<Warning>,
}

/// An opening step to judge.
pub(super) struct TakenStep {
    /// The number of the move that it belongs to.
    pub number: usize,
    /// The colour that its player holds once the procedure is over.
    pub final_color: Color,
    pub before: Procedure,
    pub action: Action,
}

impl Subject {
    pub fn new(record: &Record, options: &ReviewOptions) -> Result<Subject, Error> {
        let Replay { position: end, mut warnings } = record.replay(None)?;
        let rule = options.opening_rule.or(record.opening_rule());
        let in_force =
            rule.filter(|&rule| rule != OpeningRule::default() && record.inner.setup == Setup::default());
        let known = in_force.and_then(|rule| {
            let unjudged = |fault| Warning::new(format_args!("{fault}; the opening's steps are not judged"));
            record.known_procedure(rule, None).map_err(|fault| warnings.push(unjudged(fault))).ok()
        });
        let placed = match (in_force, &known) {
            (None, _) => 0,
            (_, Some(known)) if known.procedure.step().is_none() && known.unknown_swaps.is_empty() => {
                known.procedure.game().moves().len()
            }
            (Some(OpeningRule(kagetsu_rules::opening::OpeningRule::Swap1)), _) => 1,
            _ => PROCEDURE_STONES,
        };
        let skipped = options.skip.max(placed).max(given_moves(record, &mut warnings));
        let steps = known.map(|known| steps_of(&known, end.0.moves().len())).unwrap_or_default();
        let mut record = record.clone();
        record.inner.opening.rule = rule.map(|rule| rule.0);
        Ok(Subject { record, end, skipped, steps, warnings })
    }
}

fn given_moves(record: &Record, warnings: &mut Vec<Warning>) -> usize {
    let Some(count) = record.inner.tree.property(NodeId::ROOT, GIVEN_PROPERTY) else { return 0 };
    count.trim().parse().unwrap_or_else(|_| {
        warnings.push(Warning::new(format_args!(
            "{GIVEN_PROPERTY} is not a number of given moves, so all are judged"
        )));
        0
    })
}

/// Stones and declarations are left out: they aim at balance, not at the best score.
fn steps_of(
    KnownProcedure { procedure: whole, unknown_swaps }: &KnownProcedure,
    length: usize,
) -> Vec<TakenStep> {
    let game = whole.game();
    let mut procedure = Procedure::new(whole.rule(), game.rule(), game.size()).expect("it began once");
    let mut steps = Vec::new();
    for (step, action) in whole.history() {
        let stones = procedure.game().moves().len();
        let number = match action {
            Action::Swap | Action::Stay if !unknown_swaps.contains(&stones) => Some(stones),
            Action::Offer(_) | Action::Keep(_) => Some((stones + 1).min(length)),
            _ => None,
        };
        steps.extend(number.map(|number| TakenStep {
            number,
            final_color: Color::wrap(whole.color_of(step.player)),
            before: procedure.clone(),
            action: action.clone(),
        }));
        procedure.apply(action.clone()).expect("it was legal once");
    }
    steps
}
