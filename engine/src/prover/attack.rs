//! An open position with the attacker to move.
//!
//! It gets ever longer solves and searches, until a move looks good enough to be tried against every
//! defence. Scores are backed up by minimax, so a defence that turns out strong sends the attacker to
//! another move.

use std::sync::Arc;

use kagetsu_rules::{
    Move, Point,
    proof::{Proof, Shortcut},
};

use super::{
    context::Context,
    defence::Defence,
    job::{Choice, Finding, Job, Work},
    params,
    wins::Win,
};
use crate::{
    score::{WIN, WIN_FLOOR},
    solver::Threats,
};

/// The score of a position that is given up.
const LOST: i32 = -WIN;

/// A position's solves, or its searches.
#[derive(Clone, Copy, Default)]
pub(super) struct Ladder {
    /// How many it has had.
    pub level: u32,
    is_busy: bool,
    pub is_finished: bool,
}

impl Ladder {
    fn is_free(self) -> bool {
        !self.is_busy && !self.is_finished
    }

    fn climb(&mut self, is_finished: bool) {
        *self = Ladder {
            level: self.level + 1,
            is_busy: false,
            is_finished: is_finished || self.level >= params::LEVELS,
        };
    }
}

#[derive(Default)]
pub(super) struct Attack {
    pub solves: Ladder,
    searches: Ladder,
    /// How many of its parent's answers have been offered to it.
    pub answers_seen: usize,
    /// The best move that is not among `tries`. The outer `None` means that it is not known.
    spare: Option<Option<Choice>>,
    /// The moves tried against every defence, the one in hand first.
    tries: Vec<(Choice, Defence)>,
    /// The moves that are not to be tried.
    exclude: Vec<Point>,
    /// The nodes spent here and below.
    pub work: u64,
    /// The jobs that are under way here and below, as counted by the [`Defence`] above.
    pub jobs: usize,
}

/// What an [`Attack`] can learn from the other defences.
#[derive(Clone, Copy, Default)]
pub(super) struct Siblings<'a> {
    pub answers: &'a [(usize, Move, Arc<Proof>)],
    pub pass: Option<&'a Arc<Proof>>,
    pub favourite: Option<Point>,
}

impl Attack {
    /// A root whose win must not begin with one of `exclude`. The solver cannot promise that.
    pub fn without(exclude: Vec<Point>) -> Attack {
        let solves = Ladder { level: 1, is_busy: false, is_finished: true };
        Attack { solves, exclude, ..Attack::default() }
    }

    pub fn score(&self) -> Option<i32> {
        let spare = self.spare.map(|spare| spare.map_or(LOST, |choice| choice.score));
        let best = self.tries.iter().map(|(_, defence)| defence.score).chain(spare).max();
        // What has not been searched yet is not lost.
        best.map(|best| if spare.is_none() { best.max(1 - WIN_FLOOR) } else { best })
    }

    /// The move that is being tried, and its defences.
    pub fn in_hand(&self) -> Option<&(Choice, Defence)> {
        self.tries.first()
    }

    fn solve(&mut self, siblings: Siblings) -> Work {
        self.solves.is_busy = true;
        let pass = siblings.pass.filter(|_| self.answers_seen == 0).map(|pass| (Move::Pass, pass.clone()));
        let new = siblings.answers.iter().rev().filter(|&&(number, ..)| number >= self.answers_seen);
        let answers = pass.into_iter().chain(new.map(|(_, owner, tree)| (*owner, tree.clone()))).collect();
        self.answers_seen =
            siblings.answers.last().map_or(usize::from(siblings.pass.is_some()), |last| last.0 + 1);
        Work::Solve { level: self.solves.level, answers }
    }

    fn search(&mut self, favourite: Option<Point>) -> Work {
        self.searches.is_busy = true;
        let exclude = self.tries.iter().map(|(choice, _)| choice.point).chain(self.exclude.iter().copied());
        Work::Search { level: self.searches.level, exclude: exclude.collect(), favourite }
    }

    /// The spare move, if it is to be tried now.
    fn ripe(&self, context: &Context) -> Option<Choice> {
        let spare = self.spare.flatten().filter(|_| context.has_room && !self.searches.is_busy)?;
        let solves =
            if spare.score >= WIN_FLOOR { params::SOLVES_BEFORE_SEEN_WIN } else { params::SOLVES_BEFORE_TRY };
        let is_solved_enough = self.solves.is_finished || self.solves.level >= solves;
        let is_promising = spare.score >= params::promising(self.searches.level.saturating_sub(1));
        let is_best = self.tries.iter().all(|(_, defence)| spare.score > defence.score + params::MARGIN);
        (is_best && (spare.is_forced || (is_promising && is_solved_enough))).then_some(spare)
    }

    /// Takes up the spare move if it is ripe, and puts the best move tried in hand.
    fn choose(&mut self, context: &Context) {
        if let Some(choice) = self.ripe(context) {
            self.tries.insert(0, (choice, Defence::after(choice)));
            self.spare = choice.is_forced.then_some(None);
            self.searches.is_finished |= choice.is_forced;
            // The next search is for the second best move, which needs no more nodes than this one had.
            self.searches.level = self.searches.level.saturating_sub(1);
        }
        let best = (0..self.tries.len())
            .max_by_key(|&at| self.tries[at].1.score + if at == 0 { params::MARGIN } else { 0 });
        self.tries[..best.map_or(0, |best| best + 1)].rotate_right(usize::from(best.is_some()));
    }

    /// The most useful work here or below that no thread is doing.
    pub fn next_job(&mut self, context: &Context, theme: Option<Point>, siblings: Siblings) -> Option<Job> {
        let job = |work| Some(Job { line: Vec::new(), theme, work });
        if context.is_exact || self.solves.level == 0 {
            return job(self.solves.is_free().then(|| self.solve(siblings))?);
        } else if self.score() == Some(LOST) {
            return None;
        }
        self.choose(context);
        let spare = self.spare.flatten().map(|choice| choice.score);
        let in_hand = self.tries.first().filter(|(_, defence)| {
            defence.score > LOST && spare.is_none_or(|spare| spare <= defence.score + params::MARGIN)
        });
        let Some((choice, defence)) = in_hand else {
            let (solves, searches) = (self.solves, self.searches);
            let is_promising =
                spare.is_some_and(|spare| spare >= params::promising(searches.level.saturating_sub(1)));
            let solve_first =
                searches.level > 0 && (solves.level <= searches.level || is_promising && context.has_room);
            return match (solves.is_free() && solve_first, searches.is_free()) {
                (true, _) => job(self.solve(siblings)),
                (_, true) if !solves.is_busy || searches.level <= solves.level => {
                    job(self.search(siblings.favourite))
                }
                _ => None,
            };
        };

        let has_fallen =
            self.spare.is_none() && defence.score < choice.score.min(params::SAFE) - params::MARGIN;
        if self.solves.is_free()
            && self.work >= params::WORK_PER_SOLVE * params::solve_nodes(self.solves.level)
        {
            return job(self.solve(siblings));
        } else if self.searches.is_free()
            && (has_fallen
                || self.work >= params::WORK_PER_SEARCH * params::search_nodes(self.searches.level))
        {
            return job(self.search(None));
        }
        let (choice, defence) = &mut self.tries[0];
        let mut job = defence.next_job(context, if choice.is_forced { theme } else { Some(choice.point) })?;
        job.line.insert(0, choice.point.into());
        Some(job)
    }

    /// Takes in a finding about the position after `line`, and hands it on if it settles this one.
    pub fn learn(
        &mut self,
        context: &mut Context,
        line: &[Move],
        finding: Finding,
        nodes: u64,
    ) -> Option<Finding> {
        self.work += nodes;
        let Some((&first, rest)) = line.split_first() else {
            match finding {
                Finding::Unsolved { finished, begins } => {
                    self.solves.climb(finished);
                    let is_new = |new: &Choice| self.tries.iter().all(|(old, _)| old.point != new.point);
                    self.spare = begins.filter(is_new).map(Some).or(self.spare);
                }
                Finding::Chosen(choice) => {
                    self.searches.climb(choice.is_none());
                    self.spare = Some(choice.filter(|_| !self.searches.is_finished));
                }
                Finding::Won { ref win, .. }
                    if self.work >= params::WORTH_KEEPING && context.keeps_trees && !context.is_exact =>
                {
                    context.archive.keep(&context.position, win, self.work);
                    return Some(finding);
                }
                settled => return Some(settled),
            }
            return None;
        };
        let (_, defence) = self.tries.iter_mut().find(|(choice, _)| first == choice.point.into())?;
        context.position.play(first);
        let below = defence.learn(context, rest, finding, nodes);
        context.position.undo();

        let below = below?;
        let mut tree = Proof::default();
        let step = tree.add(Proof::ROOT, first);
        if !context.keeps_trees {
            tree.graft(step, &below.tree);
        }
        // With no defence to list there is nothing to look up.
        tree.set_shortcut(step, (below.tree.move_count() > 0).then_some(Shortcut::Link));
        let win = Win { threats: Threats::Any, length: below.length + 1, tree };
        context.archive.keep(&context.position, &win, self.work);
        Some(Finding::Won { win, zone: None })
    }

    /// Forgets the moves that are not in hand, and returns the bytes that are left.
    pub fn prune(&mut self, forget: bool) -> usize {
        if forget && self.tries.len() > 1 {
            self.tries.truncate(1);
            (self.spare, self.searches.is_finished) = (None, false);
        }
        self.tries.iter_mut().map(|(_, defence)| size_of::<Defence>() + defence.prune(forget)).sum()
    }
}
