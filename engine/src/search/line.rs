//! The line that is reported for a root move.

use kagetsu_rules::{Move, Point, Threat};

use super::{moves, tactics::Forced, worker::Worker};
use crate::{Line, Score, score::WIN_FLOOR};

/// The fours that may be tried to find the next move of a win. The search found the win with far fewer.
const LINE_FOURS: u64 = 2000;

impl Worker<'_> {
    /// The line of the `searched` moves. A win is followed on, through the table and the forced moves, to its five.
    pub(super) fn line(&mut self, score: Score, searched: &[Move]) -> Line {
        if !self.shared.job.request.details {
            return Line::new(searched.to_vec(), score);
        }
        let length = score.mate().map_or(searched.len(), |plies| plies.unsigned_abs() as usize);
        let mut pv = Vec::new();
        let mut over = false;
        while !over && pv.len() < length && self.room() > 0 {
            let Some(played) =
                searched.get(pv.len()).copied().or_else(|| self.continuation().map(Move::Place))
            else {
                break;
            };
            over = played
                .point()
                .is_some_and(|point| self.position.threat(point, self.position.side()) == Threat::Five);
            self.play(played);
            pv.push(played);
        }
        let drawn = self.room() == 0 && !over;
        let nodes = self.report_nodes();
        let draw_rate = self.evaluator.draw_rate(&self.position, nodes);
        let draw_rate = draw_rate.map(|rate| if drawn { 1.0 } else { rate });
        pv.iter().for_each(|_| self.undo());
        Line { draw_rate, ..Line::new(pv, score) }
    }

    /// The next move of a line that is known to end in a five.
    fn continuation(&mut self) -> Option<Point> {
        let forced = self.forced();
        let (position, side) = (&self.position, self.position.side());
        let allowed = |points| moves::without_fouls(position, points).iter().next();
        let any = || allowed(position.occupied().surroundings::<1, 1>() & position.empty_points());
        match forced {
            Forced::Win(_, point) | Forced::Block(point) => Some(point),
            Forced::Loss => allowed(position.points_at_least(!side, Threat::Five)).or_else(any),
            Forced::Free
                if position.count(!side, Threat::OpenFour) > 0
                    && !position.has_at_least(side, Threat::Four)
                    && moves::candidates(position).is_empty() =>
            {
                allowed(position.points_at_least(!side, Threat::OpenFour)).or_else(any)
            }
            Forced::Free => {
                let stored = self.shared.table.probe(self.key(), 0).filter(|entry| entry.score >= WIN_FLOOR);
                let best = stored.and_then(|entry| entry.best);
                best.filter(|&point| position.is_empty(point) && position.allows(side, point))
                    .or_else(|| Some(self.win_by_fours(Threat::Four, LINE_FOURS)?.first))
            }
        }
    }
}
