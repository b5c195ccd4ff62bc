//! Results that can be read off the threat counts, or checked by playing fours.

use kagetsu_rules::{Color, Point, Position, Threat, bitboard::Four};

use super::{
    moves,
    vcf::{Vcf, Win},
    worker::Worker,
};

/// What the threats on the board force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Forced {
    /// The side to move makes five in this many plies, starting here.
    Win(usize, Point),
    /// The opponent makes five next move.
    Loss,
    /// The opponent has a four, and this is the only move.
    Block(Point),
    /// Nothing.
    Free,
}

#[inline]
fn first(position: &Position, color: Color, threat: Threat) -> Point {
    position.points_at_least(color, threat).iter().next().expect("the threat was counted")
}

/// A point where the side to move may make an open four or a double four.
#[inline]
fn open_four(position: &Position) -> Option<Point> {
    let side = position.side();
    if position.count(side, Threat::OpenFour) == 0 {
        return None;
    }
    position.points_at_least(side, Threat::OpenFour).iter().find(|&point| position.allows(side, point))
}

impl Worker<'_> {
    /// Settles wins of up to five plies that fit before the draw. There is room for a stone.
    #[inline]
    pub(super) fn forced(&mut self) -> Forced {
        let (position, side) = (&self.position, self.position.side());
        if position.count(side, Threat::Five) > 0 {
            return Forced::Win(1, first(position, side, Threat::Five));
        }
        let fives = position.count(!side, Threat::Five);
        if fives > 0 && self.room() >= 2 {
            let block = first(position, !side, Threat::Five);
            return if fives == 1 && position.allows(side, block) {
                Forced::Block(block)
            } else {
                Forced::Loss
            };
        }
        if position.has_at_least(side, Threat::DoubleThree) && self.room() >= 3 {
            return self.short_win().map_or(Forced::Free, |(plies, point)| Forced::Win(plies, point));
        }
        Forced::Free
    }

    /// Where nothing is forced, a win by fours that begins with a threat of `first` or more. Each four is a node.
    #[inline]
    pub(super) fn win_by_fours(&mut self, first: Threat, budget: u64) -> Option<Win> {
        let (side, room) = (self.position.side(), self.room());
        if !self.position.has_at_least(side, first) {
            return None;
        }
        let mut vcf = Vcf::new(&mut self.board, &self.position, budget);
        let win = vcf.shortest(self.position.points_at_least(side, first), room);
        // When tuning, nodes stand for time, and a four on the bitboard takes a fifth as long as a move.
        self.nodes += if cfg!(feature = "tune") { vcf.played.div_ceil(5) } else { vcf.played };
        win
    }

    fn short_win(&mut self) -> Option<(usize, Point)> {
        if let Some(point) = open_four(&self.position).or_else(|| self.trap()) {
            return Some((3, point));
        }
        (self.room() >= 5).then(|| self.four_three().or_else(|| self.double_three()))?.map(|point| (5, point))
    }

    /// A white four whose block is forbidden. The two empty points of a closed three are each
    /// other's completions, so the block is one of White's own four points.
    fn trap(&mut self) -> Option<Point> {
        if !moves::traps_possible(&self.position) {
            return None;
        }
        let suspects = self.position.points_at_least(Color::Black, Threat::Foul);
        (suspects & self.position.points_at_least(Color::White, Threat::Four)).iter().find_map(|block| {
            let fours = self.position.completions(block, Color::White);
            fours.into_iter().find(|&four| self.board.four_at(four, Color::White) == Four::Unstoppable)
        })
    }

    /// A four and a three where the block makes no four. Black's is played out, since the three may
    /// be false.
    fn four_three(&mut self) -> Option<Point> {
        let side = self.position.side();
        if self.position.count(side, Threat::FourThree) == 0 {
            return None;
        }
        self.position.points_at_least(side, Threat::FourThree).iter().find(|&point| {
            let &[block] = self.position.completions(point, side).as_slice() else { return false };
            let holds =
                |worker: &mut Self| worker.trying(block, |worker| open_four(&worker.position).is_some());
            self.position.threat(block, !side) < Threat::Four
                && (!self.position.rule().restricts(side)
                    || (!self.position.is_forbidden(point) && self.trying(point, holds)))
        })
    }

    /// Two threes against an opponent who has no four to answer with.
    fn double_three(&self) -> Option<Point> {
        let (position, side) = (&self.position, self.position.side());
        if position.rule().restricts(side)
            || position.count(side, Threat::DoubleThree) == 0
            || position.has_at_least(!side, Threat::Four)
        {
            return None;
        }
        let points = position.points_at_least(side, Threat::DoubleThree);
        points.iter().find(|&point| position.threat(point, side) == Threat::DoubleThree)
    }
}
