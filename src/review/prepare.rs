//! What a record gives to judge: its moves, and its opening's steps.

use kagetsu_records::{ProcedureError, Swap, Tree};
use kagetsu_rules::{
    Move, Setup,
    opening::{Action, OpeningRule, Procedure},
};

use super::ReviewOptions;
use crate::{
    Error, Position,
    files::{Record, Replay, Warning},
};

/// The most stones that any opening procedure places.
const PROCEDURE_STONES: usize = 5;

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
    pub before: Procedure,
    pub action: Action,
}

impl Subject {
    pub fn new(record: &Record, options: &ReviewOptions) -> Result<Subject, Error> {
        let Replay { position: end, mut warnings } = record.replay(None)?;
        let mut record = record.clone();
        let inner = &mut record.inner;
        inner.opening.rule = options.opening_rule.map(|rule| rule.0).or(inner.opening.rule);
        let rule =
            inner.opening.rule.filter(|&rule| rule != OpeningRule::None && inner.setup == Setup::default());
        let opening = rule.and_then(|_| known_procedure(inner, &mut warnings));
        let placed = match (rule, &opening) {
            (None, _) => 0,
            (_, Some((whole, unknown))) if whole.step().is_none() && unknown.is_empty() => {
                whole.game().moves().len()
            }
            (Some(OpeningRule::Swap1), _) => 1,
            _ => PROCEDURE_STONES,
        };
        let steps = opening.map(|(whole, unknown)| steps_of(&whole, &unknown, end.0.moves().len()));
        Ok(Subject {
            record,
            end,
            skipped: options.skip.max(placed),
            steps: steps.unwrap_or_default(),
            warnings,
        })
    }
}

/// Stones and declarations are left out: they aim at balance, not at the best score.
fn steps_of(whole: &Procedure, unknown_swaps: &[usize], length: usize) -> Vec<TakenStep> {
    let game = whole.game();
    let mut procedure = Procedure::new(whole.rule(), game.rule(), game.size()).expect("it began once");
    let mut steps = Vec::new();
    for (_, action) in whole.history() {
        let stones = procedure.game().moves().len();
        let number = match action {
            Action::Swap | Action::Stay if !unknown_swaps.contains(&stones) => Some(stones),
            Action::Offer(_) | Action::Keep(_) => Some((stones + 1).min(length)),
            _ => None,
        };
        steps.extend(number.map(|number| TakenStep {
            number,
            before: procedure.clone(),
            action: action.clone(),
        }));
        procedure.apply(action.clone()).expect("it was legal once");
    }
    steps
}

/// As much of the record's procedure as can be replayed, and the numbers of stones after which it
/// does not say whether the players swapped. Such a swap changes no later step's value.
fn known_procedure(
    record: &kagetsu_records::Record,
    warnings: &mut Vec<Warning>,
) -> Option<(Procedure, Vec<usize>)> {
    let mut moves: Vec<Move> = record.tree.main_moves();
    moves.truncate(PROCEDURE_STONES);
    let mut start = kagetsu_records::Record::new(record.rule_in_force(), record.size);
    start.opening = record.opening.clone();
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
                warnings.push(Warning::new(format_args!("{fault}; the opening's steps are not judged")));
                return None;
            }
        }
    }
}
