//! The position to prove, with either side to move.

use kagetsu_rules::Move;

use super::{
    attack::{Attack, Siblings},
    context::Context,
    defence::Defence,
    job::{Finding, Job},
    wins::Win,
};
use crate::solver::Defences;

pub(super) enum Root {
    Attack(Attack),
    Defence(Defence),
}

impl Root {
    /// The most useful work that no thread is doing.
    pub fn next_job(&mut self, context: &Context) -> Option<Job> {
        match self {
            Root::Attack(attack) => attack.next_job(context, None, Siblings::default()),
            Root::Defence(defence) => defence.next_job(context, None),
        }
    }

    /// Takes in a finding about the position after `line`, and returns the win if that completes it.
    pub fn learn(
        &mut self,
        context: &mut Context,
        line: &[Move],
        finding: Finding,
        nodes: u64,
    ) -> Option<Win> {
        match self {
            Root::Attack(attack) => match attack.learn(context, line, finding, nodes)? {
                Finding::Won { win, .. } => Some(win),
                _ => None,
            },
            Root::Defence(defence) => defence.learn(context, line, finding, nodes),
        }
    }

    /// The bytes that the tree takes, after forgetting the moves that are not in hand if that is asked.
    pub fn prune(&mut self, forget: bool) -> usize {
        match self {
            Root::Attack(attack) => attack.prune(forget),
            Root::Defence(defence) => defence.prune(forget),
        }
    }

    pub fn defences(&self, context: &Context) -> Option<Defences> {
        match self {
            Root::Attack(attack) => attack
                .in_hand()
                .and_then(|(choice, defence)| defence.standing(Some(choice.point), false, &context.position)),
            Root::Defence(defence) => defence.standing(None, context.is_exact, &context.position),
        }
    }
}
