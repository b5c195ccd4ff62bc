//! What a position is worth, and which of two findings is kept.

use std::{cmp::Reverse, ops::Not};

use kagetsu_engine::Score;
use kagetsu_rules::Point;

/// The depths that an exact score counts for, beside a mere bound.
const EXACT_DEPTHS: i32 = 4;
/// The points of a five on the board.
pub(crate) const WIN: i32 = 30_000;

/// What a score says of the true value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// Nothing.
    #[default]
    None,
    /// The value is at most the score.
    Upper,
    /// The value is at least the score.
    Lower,
    /// The value is the score.
    Exact,
}

impl Bound {
    /// All four, in the order of their numbers in a book and in Rapfi's files.
    pub const ALL: [Bound; 4] = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact];
}

/// How the game ends for the side to move. `!` gives it for the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move wins.
    Win,
    /// The side to move loses.
    Loss,
    /// Neither side wins.
    Draw,
}

impl Not for Outcome {
    type Output = Outcome;

    fn not(self) -> Outcome {
        match self {
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
        }
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// A search, a user, or another program's file.
    #[default]
    Seen,
    /// The values of the moves that follow, as growing a book backs them up.
    BackedUp,
    /// The solver.
    Proved,
}

/// A position's worth for the side to move, and the effort behind it. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    /// In the points of a [`Score`], which are Rapfi's too: a five in `n` plies is `30000 - n`.
    pub score: i16,
    /// What `score` says.
    pub bound: Bound,
    /// The depth of the search.
    pub depth: i16,
    /// The nodes of the search, or 0 if they are not known.
    pub nodes: u64,
    /// A forced result. If `score` is no mate, its length is not known.
    pub outcome: Option<Outcome>,
    /// Where it comes from.
    pub source: Source,
    /// The best move, in the key's orientation.
    pub best: Option<Point>,
}

impl Value {
    /// The exact result of a search. A mate is a result that is only seen.
    pub fn searched(score: Score, depth: u32, nodes: u64) -> Value {
        let decided = if score.points() > 0 { Outcome::Win } else { Outcome::Loss };
        Value {
            score: score.points() as i16,
            bound: Bound::Exact,
            depth: depth.try_into().unwrap_or(i16::MAX),
            nodes,
            outcome: score.mate().map(|_| decided),
            ..Value::default()
        }
    }

    /// A proved result, with the plies to the five if they are known.
    pub fn proved(outcome: Outcome, plies: Option<u32>, nodes: u64) -> Value {
        let points = plies.filter(|_| outcome != Outcome::Draw).map(|plies| WIN - plies.min(999) as i32);
        Value {
            score: points.map_or(0, |points| if outcome == Outcome::Win { points } else { -points }) as i16,
            bound: if points.is_some() { Bound::Exact } else { Bound::None },
            nodes,
            outcome: Some(outcome),
            source: Source::Proved,
            ..Value::default()
        }
    }

    /// Whether the solver proved the result.
    pub fn is_proved(&self) -> bool {
        self.source == Source::Proved
    }

    /// Whether `score` is one. Another program's file may hold any number.
    pub fn has_score(&self) -> bool {
        i32::from(self.score).abs() <= WIN
    }

    /// The plies to the five, negative when losing, if the result and its length are known.
    pub fn mate(&self) -> Option<i32> {
        let sign = if self.score > 0 { Outcome::Win } else { Outcome::Loss };
        let mate = Score::from_points(self.score.into()).mate();
        mate.filter(|_| self.has_score() && self.outcome.is_none_or(|own| own == sign))
    }

    /// The score to rank it by, unless it has only a bound or nothing. A result of unknown length
    /// counts as the longest of mates.
    pub fn exact(&self) -> Option<Score> {
        let points = match self.outcome {
            Some(Outcome::Draw) => 0,
            Some(_) if self.mate().is_some() => self.score.into(),
            Some(Outcome::Win) => WIN - 999,
            Some(Outcome::Loss) => 999 - WIN,
            None if self.bound == Bound::Exact && self.has_score() => self.score.into(),
            None => return None,
        };
        Some(Score::from_points(points))
    }

    /// The value of the move that led here, for the player who made it.
    pub fn for_mover(&self) -> Value {
        self.across(1)
    }

    /// The value of the position that a move with this value leads to.
    pub fn for_replier(&self) -> Value {
        self.across(-1)
    }

    /// The same finding for the other side, `plies` further from the end.
    fn across(&self, plies: i16) -> Value {
        let further = self.mate().map_or(0, |_| self.score.signum() * plies);
        let bound = match self.bound {
            Bound::Upper => Bound::Lower,
            Bound::Lower => Bound::Upper,
            bound => bound,
        };
        Value {
            score: further.saturating_sub(self.score),
            bound,
            depth: self.depth.saturating_add(plies).max(0),
            outcome: self.outcome.map(Not::not),
            best: None,
            ..*self
        }
    }

    /// Whether the two state different results.
    pub fn contradicts(&self, other: &Value) -> bool {
        self.outcome.zip(other.outcome).is_some_and(|(one, other)| one != other)
    }

    /// Whether this finding takes the place of `old`. A proof beats a result that is only seen, and that
    /// beats a score. Of two like results the shorter is kept, and otherwise the deeper finding. A proof
    /// yields only to a shorter proof of the same result.
    pub fn replaces(&self, old: &Value) -> bool {
        let kind = |value: &Value| {
            (
                value.is_proved(),
                value.outcome.is_some(),
                value.bound != Bound::None,
                *value != Value::default(),
            )
        };
        let effort = |value: &Value| {
            let bonus = if value.bound == Bound::Exact { EXACT_DEPTHS } else { 0 };
            (i32::from(value.depth) + bonus, value.nodes, value.best.is_some())
        };
        let brevity = |value: &Value| value.mate().map(|plies| Reverse(plies.abs()));
        if self.contradicts(old) {
            !old.is_proved() && (self.is_proved() || effort(self) > effort(old))
        } else if old.is_proved() {
            self.is_proved() && (brevity(self), self.best.is_some()) > (brevity(old), old.best.is_some())
        } else {
            let rank = |value: &Value| (kind(value), value.outcome.and(brevity(value)), effort(value));
            rank(self) > rank(old)
        }
    }
}
