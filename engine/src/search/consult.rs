//! The solver's part in a long analysis. Between depths it goes on looking for a win, and for a
//! refutation of the best move. What it proves fixes that move's score and goes into the table.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use kagetsu_rules::{
    Move, Position, Threat,
    proof::{Proof, Step},
};

use super::{
    root_moves::RootMove,
    transposition::{Bound, Entry},
    worker::Worker,
};
use crate::{
    params::{self, PLY},
    score::{WIN, WIN_FLOOR},
    solver::{Budget, Leaf, Leaves, Order, Threats},
    time::Timer,
};

/// The plies of a proof that go into the table.
const TAUGHT_PLIES: usize = 12;

/// What the solver is to do beside one search.
#[derive(Clone, Copy)]
pub(crate) struct Consultation {
    /// Whether it looks for a win too.
    pub seeks_win: bool,
    /// The time that it has had for that before the search.
    pub time: Duration,
    /// The memory for each of its two questions.
    pub bytes: usize,
}

/// One of the two questions, which is taken up where it was left.
#[derive(Default)]
struct Question<'a> {
    leaves: Option<Leaves<'a>>,
    time: Duration,
    /// The first moves after which it has nothing more to find.
    settled: Vec<Option<Move>>,
}

pub(super) struct Consultant<'a> {
    terms: Consultation,
    budget: &'a Budget<'a>,
    /// For a win, and for a refutation.
    questions: [Question<'a>; 2],
}

impl<'a> Consultant<'a> {
    pub(super) fn new(terms: Consultation, budget: &'a Budget<'a>) -> Consultant<'a> {
        Consultant {
            terms,
            budget,
            questions: [Question { time: terms.time, ..Question::default() }, Question::default()],
        }
    }

    /// Gives the solver its share of the work so far, and says whether that has changed `list`.
    pub(super) fn consult(&mut self, worker: &mut Worker<'a>, list: &mut [RootMove]) -> bool {
        if worker.nodes < params::consult_least_nodes() as u64 || list[0].score >= WIN_FLOOR {
            return false;
        }
        // In a position that looks decided, another depth tells little and only a proof is news. And the
        // solver follows a run of threats further than the search does.
        let is_decided = list[0].score.abs() >= params::consult_decided();
        let parts = match is_decided || is_attack(&worker.position, &list[0].pv) {
            true => [params::consult_decided_parts(), params::consult_decided_limit_parts()],
            false => [params::consult_win_parts(), params::solver_parts()],
        };
        if self.terms.seeks_win
            && let Some((tree, plies)) = self.ask(worker, None, parts)
            && let Some((_, Move::Place(win))) = tree.main_line().next()
            && let Some(at) = list.iter_mut().position(|root| root.turn_to(win))
        {
            list[at].prove(WIN - plies, tree.main_line().map(|(_, played)| played).collect());
            worker.teach(&tree, Proof::ROOT, 0, plies);
            list[..=at].rotate_right(1);
            return true;
        }
        let (best, parts) = (list[0].played, [params::consult_refutation_parts(), params::solver_parts()]);
        let Some((tree, plies)) = (!list[0].is_lost()).then(|| self.ask(worker, Some(best), parts)).flatten()
        else {
            return false;
        };
        list[0].prove(
            plies - WIN,
            [best].into_iter().chain(tree.main_line().map(|(_, played)| played)).collect(),
        );
        worker.make(best);
        worker.teach(&tree, Proof::ROOT, 1, plies);
        worker.undo();
        true
    }

    /// A win for whoever is to move after `first`, and its plies from the root. The question may have one
    /// of `parts` of the nodes searched, and at most one of the second number of parts of the limits.
    fn ask(&mut self, worker: &Worker<'a>, first: Option<Move>, parts: [i32; 2]) -> Option<(Proof, i32)> {
        let (job, due, parts) = (&worker.shared.job, worker.nodes / parts[0] as u64, parts[1] as u32);
        let most = job.request.limits.nodes.map_or(u64::MAX, |nodes| nodes / u64::from(parts));
        // The search for a win starts afresh, so it must get further than the one before the search did.
        let due = Some(due.min(most)).filter(|&due| first.is_some() || due > job.spent_nodes)?;
        let question = &mut self.questions[usize::from(first.is_some())];
        if question.settled.contains(&first)
            || job.timer.fixed().is_some_and(|time| question.time >= time / parts)
        {
            return None;
        }
        let attacker = if first.is_some() { !job.position.side() } else { job.position.side() };
        let new = || Leaves::new(self.terms.bytes, job.position, attacker, Threats::All, self.budget);
        let leaves = question.leaves.get_or_insert_with(new);
        let (before, timer) = (leaves.nodes(), Timer::after(None));
        let left =
            job.request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(worker.shared.nodes.load(Relaxed));

        leaves.go_to(first.as_slice());
        let leaf = leaves.attempt(due.checked_sub(before)?.min(left), Order::Both);
        worker.shared.nodes.fetch_add(leaves.nodes() - before, Relaxed);
        question.time += timer.elapsed();
        let leaf = leaf.ok().filter(|leaf| !matches!(leaf, Leaf::Open))?;
        question.settled.push(first);
        let (tree, length) = match leaf {
            Leaf::Won(tree, length) => (tree, length),
            Leaf::Begins(point, length) => (Proof::of_line([point.into()]), length),
            Leaf::Open | Leaf::Failed => return None,
        };
        let plies = 2 * usize::from(length) - usize::from(first.is_none());
        (plies <= worker.room()).then_some((tree, plies as i32))
    }
}

/// Whether most of the first moves of the side to move in `line` are threes or fours.
fn is_attack(position: &Position, line: &[Move]) -> bool {
    let (mut position, attacker) = (position.clone(), position.side());
    let mut threats = 0;
    for &played in line.iter().take(2 * params::consult_attack_moves() as usize) {
        let is_threat = played.point().is_some_and(|point| position.threat(point, attacker) >= Threat::Three);
        threats += i32::from(position.side() == attacker && is_threat);
        position.play(played);
    }
    threats >= params::consult_attack_threats()
}

impl Worker<'_> {
    /// Stores the attacks after `step`, which is `ply` moves from the root, as wins in `plies` from there.
    fn teach(&mut self, tree: &Proof, step: Step, ply: usize, plies: i32) {
        // A tree may win by a longer way than the one that was counted.
        let is_taught = ply < TAUGHT_PLIES.min(plies as usize);
        let Some((attack, played)) = tree.replies(step).next().filter(|_| is_taught) else { return };
        let (estimate, best) = (self.evaluator.estimate(&self.position), played.point());
        let depth = self.root_depth * PLY;
        let entry = Entry { score: WIN - plies, bound: Bound::Lower, estimate, best, depth, was_pv: true };
        self.shared.table.store(self.key(), ply, entry);
        self.make(played);
        for (defence, played) in tree.replies(attack).filter(|&(_, played)| played != Move::Pass) {
            self.make(played);
            self.teach(tree, defence, ply + 2, plies);
            self.undo();
        }
        self.undo();
    }
}
