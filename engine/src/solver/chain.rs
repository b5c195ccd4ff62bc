//! A win by fours that has been found: replaying it, trimming it, and finding what may stop it.

use kagetsu_rules::{
    Color, Point, PointSet,
    bitboard::{Bitboard, Four},
};

/// The attacker's fours in order. The last is unstoppable, and the blocks follow from the board.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub attacker: Color,
    pub fours: Vec<Point>,
}

impl Chain {
    /// The attacking moves, the five included.
    pub fn length(&self) -> u16 {
        self.fours.len() as u16 + 1
    }

    /// Whether the chain wins on `board`, where the defender has no five to make.
    pub fn holds(&self, board: &mut Bitboard) -> bool {
        wins(board, self.attacker, &self.fours)
    }

    /// Whether the chain still wins after the defender, who has no five to make, plays `defence`.
    pub fn beats(&self, board: &mut Bitboard, defence: Point) -> bool {
        wins_after(board, self.attacker, defence, &self.fours)
    }

    /// Whether `defence` is a four after whose block the chain is still there.
    pub fn is_only_delayed(&self, board: &mut Bitboard, defence: Point) -> bool {
        let block = board.view(defence, !self.attacker).gaps(4).points(defence).next();
        block.is_some_and(|block| {
            board.with(defence, !self.attacker, |board| {
                board.with(block, self.attacker, |board| self.holds(board))
            })
        })
    }

    /// The fours with the blocks between them.
    pub fn moves(&self, board: &mut Bitboard) -> Vec<Point> {
        let mut moves = Vec::with_capacity(2 * self.fours.len());
        let colors = [self.attacker, !self.attacker].into_iter().cycle();
        for &point in &self.fours {
            let block = board.view(point, self.attacker).gaps(4).first(point);
            for (point, color) in [point, block].into_iter().zip(colors.clone()) {
                board.flip(point, color);
                moves.push(point);
            }
        }
        moves.iter().zip(colors).for_each(|(&point, color)| board.flip(point, color));
        moves.pop();
        moves
    }

    /// Drops the fours that the win does not need. The first stays if it is `forced`.
    pub fn trim(&mut self, board: &mut Bitboard, forced: bool) {
        let mut before = usize::MAX;
        while self.fours.len() < before {
            before = self.fours.len();
            for at in (usize::from(forced)..before - 1).rev() {
                let four = self.fours.remove(at);
                if !self.holds(board) {
                    self.fours.insert(at, four);
                }
            }
        }
    }

    /// Every point where a defender's stone could spoil the chain, those that make a four at once aside.
    pub fn weak_points(&self, board: &mut Bitboard) -> PointSet {
        let mut points = PointSet::EMPTY;
        mark_weak_points(board, self.attacker, &self.fours, &mut points);
        points
    }
}

/// Whether `fours` win with the last of them, and with no earlier one.
fn wins(board: &mut Bitboard, attacker: Color, fours: &[Point]) -> bool {
    let Some((&point, rest)) = fours.split_first() else { return false };
    match board.four_at(point, attacker) {
        Four::No | Four::Foul => false,
        Four::Unstoppable => rest.is_empty(),
        Four::Blocked(block) => board.with(point, attacker, |board| wins_after(board, attacker, block, rest)),
    }
}

fn wins_after(board: &mut Bitboard, attacker: Color, defence: Point, fours: &[Point]) -> bool {
    let counters = board.view(defence, !attacker).gaps(4);
    let answered = counters.points(defence).all(|five| fours.first() == Some(&five));
    answered && board.with(defence, !attacker, |board| wins(board, attacker, fours))
}

fn mark_weak_points(board: &mut Bitboard, attacker: Color, fours: &[Point], points: &mut PointSet) {
    let Some((&point, rest)) = fours.split_first() else { return };
    let view = board.view(point, attacker);
    points.insert(point);
    view.gaps(4).add_to(point, points);

    // A stone far from the chain can make or lift a foul, but only on a line that was read for it.
    let mut judged = Vec::new();
    let four = board.four(point, attacker, &view, &mut |point| judged.push(point));
    let fragile = if attacker == Color::Black { judged.len() > 1 } else { rest.is_empty() };
    if fragile && !judged.is_empty() {
        let reach: PointSet = judged.iter().flat_map(|&point| board.reach(point)).collect();
        for near in reach - *points {
            if board.with(near, !attacker, |board| board.four_at(point, attacker)) != four {
                points.insert(near);
            }
        }
    }

    if let Four::Blocked(block) = four {
        board.with(point, attacker, |board| {
            // One more stone in these windows would turn the block into a four.
            board.view(block, !attacker).gaps(3).add_to(block, points);
            board.with(block, !attacker, |board| mark_weak_points(board, attacker, rest, points));
        });
    }
}
