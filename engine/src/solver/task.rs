//! What the solver is asked, and what it answers.

use std::{fmt, time::Duration};

use kagetsu_rules::{Color, Move, Point, proof::Proof};

use crate::Score;

/// The moves that the attacker may use. Each kind includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Threats {
    /// Only fours: a VCF.
    Fours,
    /// Fours, and every move after which a pass would lose to a VCF: a VCT.
    #[default]
    All,
    /// Every move, the quiet ones too.
    Any,
}

/// What a solve is asked for. With no limit it runs until it knows or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// The moves that the attacker may use.
    pub threats: Threats,
    /// The side that is to win, if it need not be the side to move. Only the [prover](crate::prover) heeds it.
    pub attacker: Option<Color>,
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

    /// Whether any move is allowed at any length, so that the solver alone cannot decide it.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.threats == Threats::Any && self.within.is_none()
    }
}

/// Whether the attacker can force a win.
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
    /// Whether the attacker can force a win.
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
    /// Without a win, how far the prover came.
    pub defences: Option<Defences>,
    /// The positions searched, on all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Solution {
    /// A win that was proved with at most `length` attacking moves. The search keeps no chains of fours,
    /// so `line` may have come upon a longer one, and the plies then count that.
    pub(crate) fn win(line: Vec<Move>, length: u16, defender_first: bool) -> Solution {
        let attacker_first = u32::from(!defender_first);
        let length = u32::from(length).max((line.len() as u32 + attacker_first).div_ceil(2));
        Solution {
            verdict: Verdict::Win,
            line,
            plies: Some(2 * length - attacker_first),
            ..Solution::default()
        }
    }
}

/// How far a solve has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions searched so far, on all threads.
    pub nodes: u64,
    /// The time taken so far.
    pub time: Duration,
    /// How far the prover has come.
    pub defences: Option<Defences>,
}

/// The first defences of a win that is not proved yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Defences {
    /// The attacker's move that they answer, if the attacker is to move.
    pub after: Option<Point>,
    /// How many are proved to lose. The pass and each mirror image count.
    pub refuted: usize,
    /// The others, the best for the defender first.
    pub standing: Vec<Standing>,
}

/// A defence that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The move.
    pub played: Move,
    /// Its mirror images.
    pub same_as: Vec<Point>,
    /// Its score for the defender, if it has been searched.
    pub score: Option<Score>,
    /// Whether it is proved that the attacker has no win of the kind asked for after it.
    pub holds: bool,
}
