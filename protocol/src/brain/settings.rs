//! What `INFO` has set, and the requests that follow from it.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use kagetsu_engine::{Limits, Request};
use kagetsu_rules::{Position, Rule};

use super::clock::Timekeeper;
use crate::wire::{Key, rule_from_code};

/// The limit on a move when the manager has set none of any kind.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// Yixin-Board's `timeout_turn` for its levels without a time limit. From here up it means none.
const ENDLESS_TURN: Duration = Duration::from_secs(2000);
/// The limit on an opening step at such a level, where the user has no Stop button for it.
const ENDLESS_STEP: Duration = Duration::from_secs(10);
/// No search gets this deep; Yixin-Board sends the board's area for no limit.
const ENDLESS_DEPTH: u32 = 200;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A move of a game, on the game's clock.
    Move,
    /// An opening decision, on the game's clock.
    Step,
    /// An analyst's question, which gets a whole turn's time.
    Analysis,
}

/// The threads, and the bytes for the transposition table and for the process, that were asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResourceOptions {
    pub threads: Option<usize>,
    pub hash: Option<usize>,
    pub memory: Option<usize>,
}

/// Everything set by `INFO`. It outlasts `START` and `RESTART`.
#[derive(Debug, Default)]
pub struct Settings {
    /// Whether the client is Yixin-Board.
    pub yixin: bool,
    pub rule: Rule,
    /// Whether the rule came as 2, which is Renju to Yixin-Board but a continuous game to Piskvork.
    pub rule_is_2: bool,
    pub time: Timekeeper,
    pub resources: ResourceOptions,
    pub pondering: bool,
    pub show_detail: i64,
    pub distinct_fifths: bool,
    pub allow_pass: bool,
    pub draw_after: Option<usize>,
    depth: Option<u32>,
    nodes: Option<u64>,
    strength: Option<u8>,
    seed: Option<u64>,
}

impl Settings {
    /// Takes any value, as nearly as it can, and returns a warning if that is not as it was meant.
    pub fn set(&mut self, key: Key, value: i64) -> Option<String> {
        let positive = u64::try_from(value).ok().filter(|&value| value > 0);
        let count = positive.map(|value| usize::try_from(value).unwrap_or(usize::MAX));
        match key {
            Key::TimeoutTurn => self.time.set_turn(value),
            Key::TimeoutMatch => self.time.set_whole_game(value),
            Key::TimeLeft => self.time.set_left(value),
            Key::TimeIncrement => self.time.set_increment(value),
            Key::MaxMemory => self.resources.memory = count,
            Key::HashSize => self.resources.hash = count.map(|kib| kib.saturating_mul(1024)),
            Key::ThreadNum => self.resources.threads = count,
            Key::MaxDepth => {
                self.depth = value.try_into().ok().filter(|depth| (1..ENDLESS_DEPTH).contains(depth))
            }
            Key::MaxNode => self.nodes = positive,
            Key::Rule => (self.rule, self.rule_is_2) = (rule_from_code(value), value == 2),
            Key::Pondering => self.pondering = value > 0,
            Key::DrawAfter => self.draw_after = count,
            Key::AllowPass => self.allow_pass = value > 0,
            Key::Strength => self.strength = Some(value.clamp(0, 100) as u8),
            Key::Seed => self.seed = Some(value.cast_unsigned()),
            Key::ShowDetail => self.show_detail = value.max(0),
            Key::NbestSym => self.distinct_fifths = value > 0,
            // The database keeps these itself.
            Key::UseDatabase | Key::DatabaseReadonly => {}
        }
        match key {
            Key::Rule if ![0, 1, 2, 4, 5].contains(&value) => {
                Some(format!("rule {value} is not supported: playing single games of {}", self.rule))
            }
            Key::Strength if !(0..=100).contains(&value) => {
                Some(format!("strength runs from 0 to 100: using {}", value.clamp(0, 100)))
            }
            _ => None,
        }
    }

    /// The time and nodes that a move is likely to get, as far as they are limited.
    pub fn usual_limits(&self) -> Limits {
        let unset = self.nodes.is_none() && self.depth.is_none();
        let mut limits = Limits::default();
        (limits.time, limits.nodes) = (self.time.usual_move().or(unset.then_some(DEFAULT_TURN)), self.nodes);
        limits
    }

    /// A request for one line in `position`.
    pub fn request(&self, purpose: Purpose, position: &Position) -> Request {
        let draw_after = self.draw_after.filter(|&limit| position.stone_count() < limit);
        let mut request = Request::new(self.limits(purpose));
        (request.allow_pass, request.draw_after) = (self.allow_pass, draw_after);
        if purpose != Purpose::Analysis {
            request.strength = self.strength.unwrap_or(request.strength);
        }
        // Who limits nodes or depth wants games that repeat, but for Yixin-Board, whose levels do.
        let repeats = !self.yixin && (self.nodes.is_some() || self.depth.is_some());
        request.seed = self.seed.unwrap_or_else(|| if repeats { 0 } else { RandomState::new().hash_one(()) });
        request
    }

    fn limits(&self, purpose: Purpose) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        let mut clock = self.time.clock();
        if (clock.turn, clock.remaining, self.depth, self.nodes) == (None, None, None, None) {
            clock.turn = Some(DEFAULT_TURN);
        }
        match (purpose, clock.turn) {
            (Purpose::Analysis, Some(turn)) if turn >= ENDLESS_TURN => {}
            // A little is left for the answer to arrive inside the turn.
            (Purpose::Analysis, Some(turn)) if !turn.is_zero() => limits.time = Some(turn - turn / 32),
            (Purpose::Analysis, None) if clock.remaining.is_none() => {}
            (Purpose::Step, Some(turn)) if turn >= ENDLESS_TURN => {
                clock.turn = Some(ENDLESS_STEP);
                limits.clock = Some(clock);
            }
            _ => limits.clock = Some(clock),
        }
        limits
    }
}

/// The time after which an answer under `limits` is late.
pub fn deadline(limits: &Limits) -> Option<Duration> {
    limits.clock.and_then(|clock| clock.turn.into_iter().chain(clock.remaining).min())
}

/// Whether a search under `limits` is meant to run until it is stopped.
pub fn is_endless(limits: &Limits) -> bool {
    let timed = deadline(limits).or(limits.time).is_some_and(|time| time < ENDLESS_TURN);
    !timed && limits.nodes.is_none() && limits.depth.is_none()
}
