//! Which points have lately caused cut-offs: a small correction to the policy.

use kagetsu_rules::{Color, Point};

use crate::params::{self, PLY};

const LIMIT: i32 = 8192;

pub(crate) struct History([[i16; Point::INDICES]; 2]);

impl Default for History {
    fn default() -> History {
        History([[0; Point::INDICES]; 2])
    }
}

impl History {
    /// The correction, in policy points.
    #[inline]
    pub(super) fn bonus(&self, side: Color, point: Point) -> i32 {
        i32::from(self.0[side.index()][point.index()]) / params::history_divisor()
    }

    /// Credits `best` with a cut-off at `depth`, and blames the moves that were tried before it.
    pub(super) fn reward(&mut self, side: Color, best: Point, failed: &[Point], depth: i32) {
        let size = (depth * 160 / PLY).min(LIMIT / 4);
        for (point, change) in failed.iter().map(|&point| (point, -size)).chain([(best, size)]) {
            let entry = &mut self.0[side.index()][point.index()];
            *entry += (change - i32::from(*entry) * size / LIMIT) as i16;
        }
    }
}
