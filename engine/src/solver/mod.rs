//! Proves forced wins: by continuous fours (VCF), or by threats of any kind (VCT).
//!
//! Chains of fours are found depth first on a light board. Above that, a proof-number search plays
//! threats, which are the moves after which a pass would lose to such a chain.

mod board;
mod budget;
mod chain;
mod descent;
mod estimate;
mod expand;
mod lines;
mod node;
mod openings;
mod params;
mod table;
mod team;
mod tree;
mod vcf;
mod worker;

use std::{fmt, time::Duration};

use kagetsu_rules::{Move, Point, Position, proof::Proof};

use self::{
    budget::{Budget, Spent},
    team::Team,
    vcf::UNLIMITED,
};
use crate::{Engine, Stop};

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threats {
    /// Only fours: a VCF.
    Fours,
    /// Fours, and every move after which a pass would lose to a VCF: a VCT.
    #[default]
    All,
}

/// What [`Engine::solve`] is asked for. With no limit it runs until it knows or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// The moves that the attacker may use.
    pub threats: Threats,
    /// The time to search for. Writing out a win that is found in time may take longer.
    pub time: Option<Duration>,
    /// The nodes to search, on all threads together. With one thread the result repeats exactly.
    pub nodes: Option<u64>,
    /// Whether to go on to the shortest win.
    pub shortest: bool,
    /// Whether to look for the other winning moves along the main line.
    pub alternatives: bool,
    /// Whether to return the whole tree of the win.
    pub proof: bool,
}

impl Task {
    /// Any win by `threats`, without a limit.
    pub fn new(threats: Threats) -> Task {
        Task { threats, ..Task::default() }
    }
}

/// Whether the side to move can force a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// It wins against every defence.
    Win,
    /// It has no win by the threats asked for.
    None,
    /// A limit was reached, or the solve was stopped, before either was proved.
    #[default]
    Unknown,
}

impl Verdict {
    /// `win`, `none` or `unknown`.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Win => "win",
            Verdict::None => "none",
            Verdict::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The other moves at one attacking move of the main line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternatives {
    /// The move's index in [`Solution::line`].
    pub index: usize,
    /// The moves that win too.
    pub wins: Vec<Point>,
    /// The moves that the limits left open.
    pub unknown: Vec<Point>,
}

/// What [`Engine::solve`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the side to move can force a win.
    pub verdict: Verdict,
    /// A win's main line. It ends in a five, or in a block that is forbidden to Black.
    pub line: Vec<Move>,
    /// For a win, no defence puts the five off for more plies than this.
    pub plies: Option<u32>,
    /// Whether no win by these threats takes fewer plies. Only [`Task::shortest`] finds that out.
    pub shortest: bool,
    /// With [`Task::alternatives`], one entry for each attacking move of `line` but the five.
    pub alternatives: Vec<Alternatives>,
    /// With [`Task::proof`], the win's tree. Its first variation is `line`.
    pub proof: Option<Proof>,
    /// The positions searched, on all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Engine {
    /// Looks for a forced win for the side to move, in a game that has not ended.
    ///
    /// It takes memory as it needs it, up to the size of the hash table, and keeps nothing between
    /// calls. A long solve frees the table of [`Engine::search`] to stay within that size.
    pub fn solve(&mut self, position: &Position, task: &Task, stop: &Stop) -> Solution {
        let budget = Budget::new(task, stop);
        let mut team = Team::new(self, position, task.threats, &budget);
        let mut solution = Solution::default();
        // A spent budget leaves the solution as far as it has come.
        _ = team.solve(task, &mut solution);
        if task.alternatives {
            solution.alternatives = team.alternatives(&solution.line);
        }
        _ = team.first.meter.settle();
        drop(team);
        Solution { nodes: budget.used(), time: budget.elapsed(), ..solution }
    }
}

impl Team<'_> {
    fn solve(&mut self, task: &Task, solution: &mut Solution) -> Result<(), Spent> {
        let mut limit = UNLIMITED;
        while let Some(attack) = self.attack(limit)? {
            let length = attack.length();
            *solution = self.waiving_limits(|team| {
                let line = team.main_line(attack, limit, false)?;
                let proof = task.proof.then(|| team.proof(&line, limit)).transpose()?;
                let plies = Some(2 * u32::from(length) - 1);
                Ok(Solution { verdict: Verdict::Win, line, plies, proof, ..Solution::default() })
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
        solution.shortest = true;
        if task.threats == Threats::All {
            let attack = self.known_attack(limit + 1)?;
            let line = self.main_line(attack, limit + 1, true)?;
            solution.proof =
                task.proof.then(|| self.waiving_limits(|team| team.proof(&line, limit + 1))).transpose()?;
            solution.line = line;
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
