//! Proving a forced win.

use std::{fmt, time::Duration};

use kagetsu_engine::{Limits, solver};
use serde::{Deserialize, Serialize};

use crate::{Color, Ending, Engine, Move, Point, Position, Score, Stop, files::Record, json, proof};

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Threats {
    /// Only fours: a VCF. In JSON it is `vcf`.
    #[serde(rename = "vcf")]
    Fours,
    /// Fours, and every move after which a pass would lose to a VCF: a VCT. In JSON it is `vct`.
    #[default]
    #[serde(rename = "vct")]
    All,
    /// Every move, the quiet ones too. In JSON it is `any`.
    #[serde(rename = "any")]
    Any,
}

/// What [`Engine::solve`] is asked for. The default looks for a win by threats of any kind, until
/// it knows or is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The moves that the attacker may use.
    pub threats: Threats,
    /// The side that is to win, by default the side to move. Naming the other proves a position lost.
    /// In JSON it is `for`.
    #[serde(rename = "for")]
    pub attacker: Option<Color>,
    /// Look only for a five within this many of the attacker's stones. The five counts, and so do the
    /// blocks of the defender's fours.
    pub within: Option<u8>,
    /// The time to search for. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", with = "json::time_limit")]
    pub time: Option<Duration>,
    /// The nodes to search.
    pub nodes: Option<u64>,
    /// Go on to the win that takes the fewest plies.
    pub shortest: bool,
    /// Look for the other winning moves along the main line.
    pub alternatives: bool,
    /// Return the whole tree of the win. It is no part of the JSON, in or out.
    #[serde(skip)]
    pub proof: bool,
}

/// Whether the attacker can force a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It wins against every defence.
    Win,
    /// It has no win of the kind asked for.
    None,
    /// A limit was reached, or the solve was stopped, before either was proved.
    #[default]
    Unknown,
}

impl Verdict {
    /// `win`, `none` or `unknown`.
    pub const fn name(self) -> &'static str {
        ["win", "none", "unknown"][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The other moves that win at one attacking move of a main line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OtherWins {
    /// The place in [`Solution::line`], from 1.
    pub ply: usize,
    /// The main line's move there. In JSON it is `move`.
    #[serde(rename = "move")]
    pub played: Move,
    /// The moves that win too.
    pub wins: Vec<Point>,
    /// The moves that the limits left open.
    pub unknown: Vec<Point>,
}

/// How far a win that is not proved has come, counted in its first defences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Defences {
    /// The attacker's move that they answer, if the attacker is to move.
    pub after: Option<Point>,
    /// How many are proved to lose. The pass and each mirror image count.
    pub refuted: usize,
    /// How many there are.
    pub total: usize,
    /// Those that are not refuted, the best for the defender first.
    pub standing: Vec<Defence>,
}

/// A defence that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Defence {
    /// In JSON it is `move`.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its mirror images.
    pub same_as: Vec<Point>,
    /// Its score for the defender, if it has been searched. It is never a forced result.
    pub score: Option<Score>,
    /// Whether it is proved that the attacker has no win of the kind asked for after it.
    pub holds: bool,
}

impl Defences {
    fn wrap(found: &solver::Defences) -> Defences {
        let defence = |found: &solver::Standing| Defence {
            played: Move::wrap(found.played),
            same_as: Point::wrap_all(&found.same_as),
            score: found.score.map(Score),
            holds: found.holds,
        };
        Defences {
            after: found.after.map(Point),
            refuted: found.refuted,
            total: found.refuted + found.standing.iter().map(|each| 1 + each.same_as.len()).sum::<usize>(),
            standing: found.standing.iter().map(defence).collect(),
        }
    }
}

/// What [`Engine::solve`] found. It serialises to the JSON of `kagetsu solve`. `==` leaves the time
/// out, so a solve that repeats compares equal.
#[derive(Clone, Debug, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the attacker can force a win. In a game that is over it has none.
    pub verdict: Verdict,
    /// The kind of win that `verdict` and `shortest` speak of.
    pub kind: Threats,
    /// The most stones that the attacker was allowed, if there was a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u8>,
    /// A win's main line. It ends in a five, or in a block that is forbidden to Black.
    pub line: Vec<Move>,
    /// The nodes searched, on all threads.
    pub nodes: u64,
    /// The time taken. In JSON it is `time_ms` and `time_us`.
    #[serde(flatten, serialize_with = "json::millis_and_micros")]
    pub time: Duration,
    /// The side to move.
    pub to_move: Color,
    /// The side that `verdict` speaks of.
    pub attacker: Color,
    /// Without a win, the defences that stand. Only a solve by any moves, or for the side that is not
    /// to move, lists them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defences: Option<Defences>,
    /// How the main line of a win ends.
    pub ending: Option<Ending>,
    /// For a win, no defence puts the five off for more plies than this.
    pub plies: Option<u32>,
    /// Whether no win of this kind takes fewer plies. Only [`SolveOptions::shortest`] finds
    /// that out.
    pub shortest: bool,
    /// With [`SolveOptions::alternatives`], an entry for each attacking move of `line` but the five.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alternatives: Option<Vec<OtherWins>>,
    /// With [`SolveOptions::proof`], the win's tree, which [`verify`](crate::verify) checks and
    /// [`Record::to_sgf`] makes a proof file of.
    #[serde(skip)]
    pub proof: Option<Record>,
}

impl PartialEq for Solution {
    fn eq(&self, other: &Solution) -> bool {
        let Solution {
            verdict,
            kind,
            within,
            line,
            nodes,
            time: _,
            to_move,
            attacker,
            defences,
            ending,
            plies,
            shortest,
            alternatives,
            proof,
        } = self;
        (verdict, line, nodes, to_move) == (&other.verdict, &other.line, &other.nodes, &other.to_move)
            && (attacker, defences) == (&other.attacker, &other.defences)
            && (ending, plies, shortest) == (&other.ending, &other.plies, &other.shortest)
            && (kind, within, alternatives, proof)
                == (&other.kind, &other.within, &other.alternatives, &other.proof)
    }
}

/// How far a solve has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SolveProgress {
    /// The nodes searched, on all threads.
    pub nodes: u64,
    /// The time taken. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", serialize_with = "json::millis")]
    pub time: Duration,
    /// As in [`Solution::defences`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defences: Option<Defences>,
}

impl Engine {
    /// Proves or disproves a forced win.
    pub fn solve(&mut self, position: &Position, options: &SolveOptions, stop: &Stop) -> Solution {
        self.solve_with_progress(position, options, stop, |_| {})
    }

    /// As [`Engine::solve`], calling `progress` now and then during a long solve.
    pub fn solve_with_progress(
        &mut self,
        position: &Position,
        options: &SolveOptions,
        stop: &Stop,
        mut progress: impl FnMut(&SolveProgress) + Send,
    ) -> Solution {
        if position.outcome().is_some() {
            let unsolved = Solution::wrap(position, options, solver::Solution::default());
            return Solution { verdict: Verdict::None, ..unsolved };
        }
        let mut task = solver::Task::new(match options.threats {
            Threats::Fours => solver::Threats::Fours,
            Threats::All => solver::Threats::All,
            Threats::Any => solver::Threats::Any,
        });
        (task.time, task.nodes, task.within) = (options.time, options.nodes, options.within.map(u16::from));
        (task.shortest, task.alternatives, task.proof) =
            (options.shortest, options.alternatives, options.proof);
        task.attacker = options.attacker.map(Color::inner);
        // The solver takes memory only as it needs it, so a short time calls for no smaller a bound.
        let engine = self.fitted(&options.nodes.map_or(Limits::default(), Limits::nodes));
        let report = &mut |so_far: &solver::Progress| {
            progress(&SolveProgress {
                nodes: so_far.nodes,
                time: so_far.time,
                defences: so_far.defences.as_ref().map(Defences::wrap),
            })
        };
        let book = engine.book.clone();
        let found = engine.solve_with(
            book.as_deref().and_then(|book| book.archive()),
            position.0.position(),
            &task,
            stop,
            report,
        );
        Solution::wrap(position, options, found)
    }
}

impl Solution {
    fn wrap(position: &Position, options: &SolveOptions, found: solver::Solution) -> Solution {
        let mut end = position.0.clone();
        let is_played = !found.line.is_empty() && found.line.iter().all(|&each| end.play_on(each).is_ok());
        let other_wins = |moves: &solver::Alternatives| OtherWins {
            ply: moves.index + 1,
            played: Move::wrap(found.line[moves.index]),
            wins: Point::wrap_all(&moves.wins),
            unknown: Point::wrap_all(&moves.unknown),
        };
        Solution {
            verdict: match found.verdict {
                solver::Verdict::Win => Verdict::Win,
                solver::Verdict::None => Verdict::None,
                solver::Verdict::Unknown => Verdict::Unknown,
            },
            kind: options.threats,
            within: options.within,
            line: Move::wrap_all(&found.line),
            nodes: found.nodes,
            time: found.time,
            to_move: position.to_move(),
            attacker: options.attacker.unwrap_or(position.to_move()),
            defences: found.defences.as_ref().map(Defences::wrap),
            ending: end.outcome().filter(|_| is_played).map(|outcome| Ending::wrap(outcome.ending)),
            plies: found.plies,
            shortest: found.shortest,
            alternatives: options.alternatives.then(|| found.alternatives.iter().map(other_wins).collect()),
            proof: found.proof.as_ref().map(|tree| proof::record_of(position.0.position(), tree)),
        }
    }
}
