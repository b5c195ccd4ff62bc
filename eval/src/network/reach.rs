//! The points that one stone affects.

use kagetsu_rules::{Direction, Point, Size};

use super::windows::REACH;

/// The stone's own point, then the eight at each distance. The fifth points see the stone only as
/// part of an overline, through their threats.
pub(super) const SLOTS: usize = 1 + 8 * (REACH + 1);
/// The slots without the fifth points.
const NEAR_SLOTS: usize = SLOTS - 8;

/// The direction and steps from the stone of each slot after the first.
const fn place(slot: usize) -> (Direction, i32) {
    (Direction::ALL[(slot - 1) / 2 % 4], (1 + (slot as i32 - 1) / 8) * [1, -1][slot % 2])
}

/// Each slot's index less the stone's.
static OFFSETS: [isize; 64] = {
    let (mut offsets, centre, mut slot) = ([0; 64], Size::RENJU.centre(), 1);
    while slot < SLOTS {
        let (direction, steps) = place(slot);
        offsets[slot] = centre.step(direction, steps).index() as isize - centre.index() as isize;
        slot += 1;
    }
    offsets
};

/// By the stone's index: one bit for each slot that is on the board.
static ON_BOARD: [u64; Point::INDICES] = {
    let (mut masks, mut at, size) = ([0; Point::INDICES], 0, Size::RENJU);
    while at < size.area() {
        let Some(stone) = Point::new(at % size.get(), at / size.get()) else { unreachable!() };
        let (mut mask, mut slot) = (1, 1);
        while slot < SLOTS {
            let (direction, steps) = place(slot);
            mask |= (size.contains(stone.step(direction, steps)) as u64) << slot;
            slot += 1;
        }
        (masks[stone.index()], at) = (mask, at + 1);
    }
    masks
};

/// The points that a stone affects.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    stone: usize,
    slots: u64,
}

impl Reach {
    /// What a pass affects.
    pub(super) const NOTHING: Reach = Reach { stone: 0, slots: 0 };

    /// `changed` is the number of points whose shapes the stone has changed.
    #[inline(always)]
    pub(super) fn new(stone: Point, changed: usize) -> Reach {
        let wanted = (1 << if changed > NEAR_SLOTS { SLOTS } else { NEAR_SLOTS }) - 1;
        Reach { stone: stone.index(), slots: ON_BOARD[stone.index()] & wanted }
    }

    /// The stone, unless the move is a pass.
    #[inline(always)]
    pub(super) fn stone(self) -> Option<Point> {
        (self.slots != 0).then(|| Point::from_index(self.stone))
    }
}

impl Iterator for Reach {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let offset = OFFSETS.get(self.slots.trailing_zeros() as usize)?;
        self.slots &= self.slots - 1;
        Some(Point::from_index(self.stone.wrapping_add_signed(*offset)))
    }
}
