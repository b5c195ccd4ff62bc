//! Proves forced wins: by continuous fours (VCF), by threats of any kind (VCT), or by any moves within
//! a number of them.
//!
//! Chains of fours are found depth first on a light board. Above that, a proof-number search plays
//! threats, which are the moves after which a pass would lose to such a chain. Where quiet moves are
//! allowed it plays those too, against the pass first and then against every other defence.

mod budget;
mod chain;
mod descent;
mod estimate;
mod expand;
mod leaves;
mod lines;
mod node;
mod openings;
mod params;
mod table;
mod task;
mod team;
mod tree;
mod vcf;
mod worker;

use std::sync::Mutex;

use kagetsu_rules::{Move, Position};

pub use self::task::{Alternatives, Defences, Progress, Solution, Standing, Task, Threats, Verdict};
use self::team::Team;
pub(crate) use self::{
    budget::{Budget, Spent},
    leaves::{Leaf, Leaves},
    lines::ending,
    team::Order,
    vcf::UNLIMITED,
};
use crate::{Stop, threads::Threads};

/// A solver that takes memory as it needs it, up to a limit, and keeps nothing between calls.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    bytes: usize,
}

impl Solver {
    /// A solver that takes at most `bytes`.
    pub fn new(bytes: usize) -> Solver {
        Solver { bytes }
    }

    /// Looks for a forced win for the side to move, in a game that has not ended, on the caller's thread.
    pub fn solve(self, position: &Position, task: &Task, stop: &Stop) -> Solution {
        self.solve_on(&Threads::default(), position, task, stop, &mut |_| {})
    }

    /// A win by fours can be too long for the search of all threats to come upon, so the search of
    /// fours alone has the first half of the limits.
    pub(crate) fn solve_on(
        self,
        threads: &Threads,
        position: &Position,
        task: &Task,
        stop: &Stop,
        progress: &mut (dyn FnMut(&Progress) + Send),
    ) -> Solution {
        if task.threats == Threats::Fours {
            return self.solve_by(threads, position, task, stop, progress);
        }
        let nodes =
            task.nodes.map(|nodes| nodes.div_ceil(2)).or(task.time.is_none().then_some(params::FOURS_FIRST));
        let half = Task {
            nodes,
            time: task.time.map(|time| time / 2),
            within: task.within,
            proof: task.proof,
            ..Task::new(Threats::Fours)
        };
        let fours = self.solve_by(threads, position, &half, stop, progress);
        let is_won = fours.verdict == Verdict::Win;
        if is_won && !task.shortest && !task.alternatives {
            return fours;
        }
        let rest = Task {
            nodes: task.nodes.map(|nodes| nodes.saturating_sub(fours.nodes)),
            time: task.time.map(|time| time.saturating_sub(fours.time)),
            ..*task
        };
        let all = self.solve_by(threads, position, &rest, stop, &mut |so_far| {
            progress(&Progress {
                nodes: fours.nodes + so_far.nodes,
                time: fours.time + so_far.time,
                defences: None,
            });
        });
        let (nodes, time) = (fours.nodes + all.nodes, fours.time + all.time);
        Solution { nodes, time, ..if is_won && all.verdict != Verdict::Win { fours } else { all } }
    }

    /// The other winning moves along `line`, which wins for the side to move, and the nodes spent on them.
    pub(crate) fn alternatives(
        self,
        threads: &Threads,
        position: &Position,
        line: &[Move],
        task: &Task,
        stop: &Stop,
    ) -> (Vec<Alternatives>, u64) {
        let budget = Budget::new(task, stop, &|_| {});
        let mut team = Team::new(threads, self.bytes, position, position.side(), task.threats, &budget);
        let found = team.alternatives(line, task.within.unwrap_or(UNLIMITED));
        _ = team.first.meter.settle();
        (found, budget.used())
    }

    fn solve_by(
        self,
        threads: &Threads,
        position: &Position,
        task: &Task,
        stop: &Stop,
        progress: &mut (dyn FnMut(&Progress) + Send),
    ) -> Solution {
        let progress = Mutex::new(progress);
        // A thread that finds another reporting has nothing to add.
        let report = |so_far: &Progress| _ = progress.try_lock().map(|mut progress| progress(so_far));
        let budget = Budget::new(task, stop, &report);
        let mut team = Team::new(threads, self.bytes, position, position.side(), task.threats, &budget);
        let mut solution = Solution::default();
        // A spent budget leaves the solution as far as it has come.
        _ = team.solve(task, &mut solution);
        if task.alternatives {
            solution.alternatives = team.alternatives(&solution.line, task.within.unwrap_or(UNLIMITED));
        }
        _ = team.first.meter.settle();
        drop(team);
        Solution { nodes: budget.used(), time: budget.elapsed(), ..solution }
    }
}

impl Team<'_> {
    fn solve(&mut self, task: &Task, solution: &mut Solution) -> Result<(), Spent> {
        let mut limit = task.within.unwrap_or(UNLIMITED);
        while let Some(attack) = self.attack(limit)? {
            let length = attack.length();
            *solution = self.waiving_limits(|team| {
                let line = team.main_line(attack, limit, false)?;
                let proof = task.proof.then(|| team.proof(&line, limit)).transpose()?;
                Ok(Solution { proof, ..Solution::win(line, length, false) })
            })?;
            if !task.shortest {
                return Ok(());
            }
            limit = length - 1;
        }
        if solution.verdict != Verdict::Win {
            solution.verdict = Verdict::None;
            return Ok(());
        }
        solution.shortest = solution.plies == Some(2 * u32::from(limit) + 1);
        if task.threats != Threats::Fours {
            let attack = self.known_attack(limit + 1)?;
            let line = self.main_line(attack, limit + 1, true)?;
            let proof =
                task.proof.then(|| self.waiving_limits(|team| team.proof(&line, limit + 1))).transpose()?;
            *solution = Solution { proof, shortest: true, ..Solution::win(line, limit + 1, false) };
        }
        Ok(())
    }

    fn waiving_limits<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.waive(true);
        let result = work(self);
        self.budget.waive(false);
        result
    }
}
