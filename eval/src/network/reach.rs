//! The points that one stone affects, and what it adds to their windows' codes.

use kagetsu_rules::{Direction, Point, Size};

use super::windows::{self, REACH};

/// The stone's own point, then the eight at each distance. The fifth points see the stone only as
/// part of an overline, through their threats.
pub(super) const SLOTS: usize = 1 + 8 * (REACH + 1);
/// The slots without the fifth points.
const NEAR_SLOTS: usize = SLOTS - 8;

/// One of the points that a stone affects.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Its index less the stone's.
    offset: isize,
    /// What a black stone adds to its four codes, each in sixteen bits.
    pub(super) codes: u64,
}

/// The direction and steps from the stone of each slot after the first.
const fn place(slot: usize) -> (Direction, i32) {
    (Direction::ALL[(slot - 1) / 2 % 4], (1 + (slot as i32 - 1) / 8) * [1, -1][slot % 2])
}

static BY_SLOT: [Slot; 64] = {
    let mut slots = [Slot { offset: 0, codes: windows::stone(0) as u64 * 0x0001_0001_0001_0001 }; 64];
    let (centre, mut slot) = (Size::RENJU.centre(), 1);
    while slot < SLOTS {
        let (direction, steps) = place(slot);
        slots[slot] = Slot {
            offset: centre.step(direction, steps).index() as isize - centre.index() as isize,
            codes: (windows::stone(-steps) as u64) << (16 * direction.index()),
        };
        slot += 1;
    }
    slots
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

/// The points that a stone affects, each with its slot.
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
}

impl Iterator for Reach {
    type Item = (Point, &'static Slot);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let slot = BY_SLOT.get(self.slots.trailing_zeros() as usize)?;
        self.slots &= self.slots - 1;
        Some((Point::from_index(self.stone.wrapping_add_signed(slot.offset)), slot))
    }
}
