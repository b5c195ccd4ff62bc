//! What the solver is asked, and what it answers.

use std::{fmt, time::Duration};

use kagetsu_rules::{Move, Point, proof::Proof};

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threats {
    /// Only fours: a VCF.
    Fours,
    /// Fours, and every move after which a pass would lose to a VCF: a VCT.
    #[default]
    All,
    /// Every move, the quiet ones too. Nothing steers the search among those, so it is of use only
    /// for short wins: see [`Task::within`].
    Any,
}

/// What a solve is asked for. With no limit it runs until it knows or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// The moves that the attacker may use.
    pub threats: Threats,
    /// The most stones that the attacker may play, the five and the blocks of fours included.
    pub within: Option<u16>,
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

/// What a solve found.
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

/// How far a solve has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions searched so far, on all threads.
    pub nodes: u64,
    /// The time taken so far.
    pub time: Duration,
}
