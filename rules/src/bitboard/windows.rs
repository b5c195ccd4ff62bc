//! The windows through a point: five points in a row that hold no enemy stone and, where an overline
//! does not win, have no own stone beside them.

use super::rays::Rays;

/// In a word of windows: the stone would be one of six in a row.
pub(super) const OVERLINE: u32 = 1 << 31;
/// A stone's own bit among the nine points that its windows cover.
pub(super) const CENTRE: u32 = 1 << 4;

/// For the own stones among eleven points, the five windows through the middle one: a byte for
/// those that would hold two stones, then three, four and five.
const fn windows_by_count(exact: bool) -> [u32; 1 << 11] {
    let mut table = [0; 1 << 11];
    let mut entry = 0;
    while entry < 5 * table.len() {
        let (bits, window) = (entry / 5, entry % 5);
        let own = (bits | 1 << 5) >> window;
        let count = (own & 0b011_1110).count_ones() as usize;
        if exact && own & 0b100_0001 != 0 {
            table[bits] |= if count == 5 { OVERLINE } else { 0 };
        } else if count > 1 {
            table[bits] |= 1 << (8 * (count - 2) + window);
        }
        entry += 1;
    }
    table
}

pub(super) static BY_COUNT: [[u32; 1 << 11]; 2] = [windows_by_count(false), windows_by_count(true)];

/// For the points free of enemy stones and walls among nine, a mask for a word of windows.
pub(super) static UNBLOCKED: [u32; 1 << 9] = {
    let mut table = [0; 1 << 9];
    let mut open = 0;
    while open < table.len() {
        let windows = open & open >> 1 & open >> 2 & open >> 3 & open >> 4;
        table[open] = (windows as u32 * 0x0101_0101) | OVERLINE;
        open += 1;
    }
    table
};

/// The windows through one point, with a stone of one colour on it.
#[derive(Clone, Copy)]
pub struct Windows {
    pub(super) windows: [u32; 4],
    pub(super) own: [u32; 4],
}

impl Windows {
    #[inline]
    pub(super) fn holding(&self, stones: usize, line: usize) -> u32 {
        self.windows[line] >> (8 * (stones - 2)) & 31
    }

    /// The empty points of the windows that hold `stones` stones.
    #[inline]
    pub fn gaps(&self, stones: usize) -> Rays {
        let pack = |word: &dyn Fn(usize) -> u32| {
            (0..4).fold(0, |packed, line| packed | u64::from(word(line)) << (16 * line))
        };
        let starts = pack(&|line| self.holding(stones, line));
        let pairs = starts | starts << 1;
        Rays((pairs | pairs << 2 | starts << 4) & !pack(&|line| self.own[line]))
    }

    /// How much the stone builds on the lines where it makes no four.
    #[inline]
    pub fn promise(&self) -> u8 {
        const COUNTS: [u8; 32] = {
            let (mut counts, mut bits) = ([0; 32], 0);
            while bits < counts.len() {
                counts[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            counts
        };
        let count = |stones, line| COUNTS[self.holding(stones, line) as usize];
        (0..4).map(|line| u8::from(self.holding(4, line) == 0) * (8 * count(3, line) + count(2, line))).sum()
    }

    /// The first of each two neighbouring windows that hold `stones` stones: for Black, a straight
    /// four or a three.
    #[inline]
    pub(super) fn straight(&self, stones: usize, line: usize) -> u32 {
        self.holding(stones, line) & self.holding(stones, line) >> 1
    }

    /// Whether Black's stone could be a foul. If not, no white stone can make it one.
    #[inline]
    pub(super) fn may_be_foul(&self) -> bool {
        let (mut lines, mut alone) = (0, 0);
        for line in 0..4 {
            let fours = self.holding(4, line);
            lines += u32::from(fours | self.straight(3, line) != 0);
            alone |= fours & fours.wrapping_sub(1) | self.windows[line] & OVERLINE;
        }
        lines > 1 || alone != 0
    }
}
