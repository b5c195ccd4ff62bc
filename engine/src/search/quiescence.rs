//! The quiescence search: at the horizon the static value stands, unless a run of fours (a VCF) wins.

use kagetsu_eval::Estimate;
use kagetsu_rules::{Point, Threat};

use super::{
    moves,
    tactics::Forced,
    transposition::{Bound, Entry},
    worker::Worker,
};
use crate::{params, score::WIN};

impl Worker<'_> {
    /// The score of a win by fours, in a position with this `estimate` where nothing is forced.
    #[inline]
    pub(super) fn quiescence<const PV: bool>(&mut self, estimate: Estimate, ply: usize) -> Option<i32> {
        let (plies, point) = self.win_by_fours(None, &mut params::leaf_fours())?;
        let score = WIN - (ply + plies) as i32;
        let entry = Entry { score, bound: Bound::Lower, estimate, best: Some(point), depth: 0, was_pv: PV };
        self.shared.table.store(self.key(), ply, entry);
        if PV {
            self.frames[ply].pv.push(point);
        }
        Some(score)
    }

    /// The first move of the win that [`Worker::quiescence`] would find.
    pub(super) fn first_of_fours(&mut self) -> Option<Point> {
        self.win_by_fours(None, &mut params::leaf_fours()).map(|(_, point)| point)
    }

    /// The length and first move of a win by fours. Only fours that also build something are tried,
    /// each in line with the one before: the full search finds the rest.
    fn win_by_fours(&mut self, previous: Option<Point>, budget: &mut i32) -> Option<(usize, Point)> {
        let side = self.position.side();
        if !self.position.has_at_least(side, Threat::FourPlus) {
            return None;
        }
        self.position.points_at_least(side, Threat::FourPlus).iter().find_map(|point| {
            let related = previous.is_none_or(|previous| moves::in_line(point, previous));
            (related && self.position.allows(side, point))
                .then(|| Some((self.after_four(point, budget)?, point)))?
        })
    }

    /// The length of the win that starts with the four at `point`.
    fn after_four(&mut self, point: Point, budget: &mut i32) -> Option<usize> {
        *budget -= 1;
        if *budget < 0 || self.room() < 3 {
            return None;
        }
        let side = self.position.side();
        let block = *self.position.completions(point, side).first()?;
        self.trying(point, |worker| {
            if worker.position.count(side, Threat::Five) > 1 || !worker.position.allows(!side, block) {
                return Some(3);
            }
            let rest = worker.trying(block, |worker| match worker.forced() {
                Forced::Win(plies, _) => Some(plies),
                Forced::Block(reply) if worker.position.threat(reply, side) >= Threat::Four => {
                    worker.after_four(reply, budget)
                }
                Forced::Free => worker.win_by_fours(Some(point), budget).map(|(plies, _)| plies),
                Forced::Block(_) | Forced::Loss => None,
            });
            rest.map(|plies| plies + 2)
        })
    }
}
