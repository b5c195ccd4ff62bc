//! A record's opening procedure, replayed from its moves, swaps and offers.

use kagetsu_rules::{
    Move, Point, Setup,
    opening::{Action, Canonical, IllegalStep, OpeningRule, Procedure, Task},
};

use crate::{NodeId, Opening, Record, Swap, error::quote, opening::USUAL_SWAP, property::SWAPS};

/// Why a record's opening procedure cannot be replayed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ProcedureError {
    /// No opening rule is named.
    #[error("the record names no opening rule")]
    NoRule,
    /// The game does not start on an empty board, or has a pass in its opening.
    #[error("the record does not begin with alternating stones on an empty board")]
    NotFromStart,
    /// A swap's outcome is not given.
    #[error("the record does not say whether the players swapped after move {0}")]
    NoSwap(usize),
    /// The offers are not given.
    #[error("the record does not give the fifth moves that were offered")]
    NoOffers,
    /// The record breaks its opening rule.
    #[error(transparent)]
    Illegal(#[from] IllegalStep),
}

impl Record {
    /// The canonical opening that every variation begins with.
    pub fn canonical_opening(&self) -> Option<Canonical> {
        let first = self.tree.main_line().take(3).take_while(|&node| self.tree.next_sibling(node).is_none());
        let moves: Vec<Move> = first.filter_map(|node| self.tree.played(node)).collect();
        Canonical::of_moves(&moves, self.size).filter(|_| self.setup == Setup::default())
    }

    /// The opening procedure of the main line, as far as the record goes.
    pub fn procedure(&self) -> Result<Procedure, ProcedureError> {
        let rule = self.opening.rule.ok_or(ProcedureError::NoRule)?;
        if self.setup != Setup::default() {
            return Err(ProcedureError::NotFromStart);
        }
        let moves = self.tree.main_moves();
        let mut procedure = Procedure::new(rule, self.rule_in_force(), self.size)?;
        while let Some(step) = procedure.step() {
            let stones = procedure.game().moves().len();
            match self.opening.action(step.task, stones, &moves[stones..]) {
                Ok(action) => procedure.apply(action)?,
                Err(_) if stones == moves.len() => break,
                Err(gap) => return Err(gap),
            }
        }
        Ok(procedure)
    }

    /// Sets the offers from the fifth moves that were not kept, as databases list them.
    pub(crate) fn set_alternatives(&mut self, alternatives: &[Move]) {
        let fifth = self.tree.main_line().nth(4).and_then(|node| self.tree.played(node));
        let kept = fifth.filter(|fifth| !alternatives.is_empty() && !alternatives.contains(fifth));
        let points = kept.iter().chain(alternatives).filter_map(|played| played.point());
        self.opening.offers = points.filter(|&point| self.size.contains(point)).collect();
    }

    /// Sets the swaps from a database's marks, one for each chance: `R` or `+` if it was taken and
    /// `-` if not. Marks that cannot be matched to the rule's chances are kept as text, and the
    /// result is a warning about them.
    pub(crate) fn set_swap_marks(&mut self, marks: &str) -> Option<String> {
        let chances: &[usize] = match self.opening.rule {
            None | Some(OpeningRule::Rif | OpeningRule::Yamaguchi) => &[USUAL_SWAP],
            Some(OpeningRule::Soosyrv(_)) => &[USUAL_SWAP, 4],
            Some(OpeningRule::Taraguchi(_) | OpeningRule::Tarannikov) => &[1, 2, 3, 4, 5],
            Some(OpeningRule::Sakata) => &[5],
            Some(OpeningRule::Swap1) => &[1],
            Some(_) => &[],
        };
        if marks.len() <= chances.len() && marks.chars().all(|mark| "Rr+-".contains(mark)) {
            let swap = |(&after, mark)| Swap { after, taken: mark != '-' };
            self.opening.swaps = chances.iter().zip(marks.chars()).map(swap).collect();
            None
        } else {
            self.tree.add_property(NodeId::ROOT, SWAPS, marks);
            Some(format!("the swaps {} do not fit the opening rule, and are kept only as text", quote(marks)))
        }
    }
}

impl Opening {
    /// What was done about `task` with `stones` stones down and the moves `rest` to come.
    fn action(&self, task: Task, stones: usize, rest: &[Move]) -> Result<Action, ProcedureError> {
        let swap_after = |stones| self.swaps.iter().find(|swap| swap.after == stones);
        let place = |count: usize| {
            let points: Option<Vec<Point>> = rest.iter().take(count).map(|played| played.point()).collect();
            points.filter(|points| !points.is_empty()).ok_or(ProcedureError::NotFromStart)
        };
        let (swap, has_offers) = (swap_after(stones), !self.offers.is_empty());
        match task {
            Task::Place(zones) => place(zones.len()).map(Action::Place),
            Task::Keep => Ok(Action::Keep(place(1)?[0])),
            Task::Declare(_) | Task::Offer(_) if !has_offers => Err(ProcedureError::NoOffers),
            Task::Declare(_) => Ok(Action::Declare(self.offers.len())),
            Task::Offer(_) | Task::SwapOrOffer(_) if has_offers => Ok(Action::Offer(self.offers.clone())),
            // Under Swap2, a choice after five stones shows that two were added.
            Task::SwapOrPlace if swap.is_none() && swap_after(stones + 2).is_some() => {
                place(2).map(Action::Place)
            }
            _ => swap
                .map(|swap| if swap.taken { Action::Swap } else { Action::Stay })
                .ok_or(ProcedureError::NoSwap(stones)),
        }
    }
}
