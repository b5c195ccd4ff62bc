//! The opening procedure that a record tells of.

use kagetsu_records::{ProcedureError, Swap, Tree};
use kagetsu_rules::opening::{self as inner, Action};

use super::Record;
use crate::{
    Error,
    opening::{OpeningRule, Procedure},
};

/// The most stones that any opening procedure places.
pub(crate) const PROCEDURE_STONES: usize = 5;

/// As much of a record's procedure as can be replayed.
pub(crate) struct KnownProcedure {
    pub procedure: inner::Procedure,
    /// The numbers of stones after which the record does not say whether the players swapped. They
    /// are taken to have stayed, which changes no later step's value.
    pub unknown_swaps: Vec<usize>,
}

impl Record {
    /// The opening procedure, as far as the record tells it, under `opening_rule` or else the
    /// record's own. With neither, it is the finished procedure of the rule `none`.
    ///
    /// With `moves`, it ends just after that stone. Where the record goes on without saying whether
    /// the players swapped, they stayed. Where it lacks the offers, the procedure ends before them.
    pub fn procedure(
        &self,
        opening_rule: Option<OpeningRule>,
        moves: Option<usize>,
    ) -> Result<Procedure, Error> {
        let rule = opening_rule.or(self.opening_rule()).unwrap_or_default();
        let mut start = Procedure::new(rule, self.rule(), self.size())?;
        if start.step().is_none() {
            return Ok(start);
        }
        let whole = self.known_procedure(rule, moves).map_err(Error::new)?.procedure;
        let wanted = moves.unwrap_or(usize::MAX);
        for (_, action) in whole.history() {
            let action = match (action, wanted - start.0.game().moves().len()) {
                (_, 0) => break,
                (Action::Place(stones), room) => Action::Place(stones.iter().copied().take(room).collect()),
                _ => action.clone(),
            };
            start.0.apply(action).map_err(Error::new)?;
        }
        Ok(start)
    }

    /// Stones after the first `moves` are not looked at.
    pub(crate) fn known_procedure(
        &self,
        rule: OpeningRule,
        moves: Option<usize>,
    ) -> Result<KnownProcedure, ProcedureError> {
        let (game_rule, size) = (self.inner.rule_in_force(), self.inner.size);
        if let Some(words) = self.words.as_ref().filter(|_| self.opening_rule() == Some(rule)) {
            let procedure = inner::Procedure::parse(words, game_rule, size).expect("it was read once");
            return Ok(KnownProcedure { procedure, unknown_swaps: Vec::new() });
        }
        let mut stones = self.inner.tree.main_moves();
        stones.truncate(moves.unwrap_or(usize::MAX).min(PROCEDURE_STONES));
        let mut start = kagetsu_records::Record::new(game_rule, size);
        (start.setup, start.opening) = (self.inner.setup.clone(), self.inner.opening.clone());
        start.opening.rule = Some(rule.0);
        let mut unknown_swaps = Vec::new();
        loop {
            start.tree = Tree::from_moves(&stones);
            match start.procedure() {
                Ok(procedure) => return Ok(KnownProcedure { procedure, unknown_swaps }),
                Err(ProcedureError::NoSwap(after)) => {
                    unknown_swaps.push(after);
                    start.opening.swaps.push(Swap { after, taken: false });
                }
                Err(ProcedureError::NoOffers) if stones.pop().is_some() => {}
                Err(fault) => return Err(fault),
            }
        }
    }
}
