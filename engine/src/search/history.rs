//! What the search has lately seen: the history heuristic, killer moves, countermoves and follow-up
//! moves, which correct the policy, and the correction history, which corrects the value.

use kagetsu_rules::{Move, Point, Position};

use crate::params::{self, PLY};

const LIMIT: i32 = 8192;
/// Errors are kept in this many parts of a point.
const ERROR_GRAIN: i32 = 32;

/// A position falls in one class of each kind: by the opponent's last stone, by the mover's own, and
/// by the two together.
const KINDS: usize = 3;
const PAIR_BITS: u32 = 13;
const CLASSES: usize = 2 * Point::INDICES + (1 << PAIR_BITS);

/// What is remembered of a class of positions.
#[derive(Clone, Copy, Default)]
struct Memory {
    /// The index of the move that last cut off.
    reply: u16,
    /// How much further than usual searches have exceeded the static value.
    error: i16,
}

/// Each field has one table for each side to move.
pub(super) struct History {
    /// How well a move on each point has done.
    success: [[i16; Point::INDICES]; 2],
    memories: Box<[[Memory; CLASSES]; 2]>,
    /// How far searches have exceeded the static value, in all classes together.
    usual_error: [i32; 2],
}

impl Default for History {
    fn default() -> History {
        History { success: [[0; _]; 2], memories: Box::new([[Memory::default(); _]; 2]), usual_error: [0; 2] }
    }
}

#[inline]
fn classes(position: &Position) -> [usize; KINDS] {
    let [theirs, own] =
        [0, 1].map(|ago| position.move_before(ago).and_then(Move::point).map_or(0, Point::index));
    let pair = ((theirs * Point::INDICES + own) as u32).wrapping_mul(0x9e37_79b1) >> (32 - PAIR_BITS);
    [theirs, Point::INDICES + own, 2 * Point::INDICES + pair as usize]
}

impl History {
    /// Each move's correction, in policy points. `killers` last cut off at this ply and the next.
    #[inline]
    pub(super) fn bonus(&self, position: &Position, killers: [Option<Point>; 2]) -> impl Fn(Point) -> i32 {
        let side = position.side().index();
        let [countermove, follow_up, pair] = classes(position).map(|class| self.memories[side][class].reply);
        let [killer, threat] = killers.map(|killer| killer.map_or(0, Point::index) as u16);
        let hints = [
            (killer, params::killer_bonus()),
            (threat, params::threat_bonus()),
            (countermove, params::countermove_bonus()),
            (follow_up, params::follow_up_bonus()),
            (pair, params::pair_bonus()),
        ];
        let (own, other) = (params::history_weight(), params::history_of_opponent());
        move |point| {
            let at = point.index();
            let hinted: i32 =
                hints.iter().map(|&(hint, bonus)| if hint == at as u16 { bonus } else { 0 }).sum();
            hinted
                + (i32::from(self.success[side][at]) * own + i32::from(self.success[side ^ 1][at]) * other)
                    / LIMIT
        }
    }

    /// Credits `best` with a cut-off at `depth`, and blames the moves that were tried before it.
    pub(super) fn reward(&mut self, position: &Position, best: Point, failed: &[Point], depth: i32) {
        let (side, size) = (
            position.side().index(),
            (depth * params::history_pace() / PLY).clamp(0, params::history_most_pace()),
        );
        let blame = size * params::history_blame() / 16;
        for (point, change) in failed.iter().map(|&point| (point, -blame)).chain([(best, size)]) {
            let success = &mut self.success[side][point.index()];
            *success += (change - i32::from(*success) * change.abs() / LIMIT) as i16;
        }
        for class in classes(position) {
            self.memories[side][class].reply = best.index() as u16;
        }
    }

    /// What to add to the static value.
    #[inline]
    pub(super) fn correction(&self, position: &Position) -> i32 {
        let memories = &self.memories[position.side().index()];
        let weights =
            [params::correction_by_last(), params::correction_by_own(), params::correction_by_pair()];
        let errors = classes(position).map(|class| i32::from(memories[class].error));
        errors.into_iter().zip(weights).map(|(error, weight)| error * weight).sum::<i32>()
            / (64 * ERROR_GRAIN)
    }

    /// Notes that a search to `depth` exceeded the static value by `error`.
    ///
    /// A class learns only how it differs from the others. An error that they all share would be added to
    /// every leaf, come back in the next scores and be learnt again, so that the scores would drift.
    #[inline]
    pub(super) fn correct(&mut self, position: &Position, error: i32, depth: i32) {
        let error =
            error.clamp(-params::correction_most_error(), params::correction_most_error()) * ERROR_GRAIN;
        let pace = (depth + PLY).min(params::correction_most_depth()) * params::correction_pace().max(1);
        let side = position.side().index();
        let usual = &mut self.usual_error[side];
        *usual += (error - *usual) * pace / (1024 * PLY * params::correction_usual_slowness());
        let error = error - *usual;
        for class in classes(position) {
            let mean = &mut self.memories[side][class].error;
            *mean += ((error - i32::from(*mean)) * pace / (1024 * PLY)) as i16;
        }
    }
}
