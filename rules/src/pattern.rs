//! What a stone would make along one line, derived from "what would one more stone make".

use std::sync::OnceLock;

use crate::{Color, Rule};

/// What a stone on an empty point would make along one line, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Pattern {
    /// No five can ever pass through the point.
    Dead,
    /// One stone short of a closed two.
    ClosedOne,
    /// One stone short of an open two.
    OpenOne,
    /// One stone short of a closed three.
    ClosedTwo,
    /// Up to two points would make it an open three.
    OpenTwo,
    /// Three points would make it an open three.
    WideTwo,
    /// Four points would make it an open three.
    WidestTwo,
    /// Up to two points would make it a four.
    ClosedThree,
    /// Three or more points would make it a four.
    WideClosedThree,
    /// One point would make it an open four.
    OpenThree,
    /// Two or more points would make it an open four.
    WideThree,
    /// One point would make it a five.
    Four,
    /// Two points would make it a five, and it is no foul.
    OpenFour,
    /// A winning row.
    Five,
    /// Two fours on one line, for Black in Renju.
    DoubleFour,
    /// Six or more in a row, for Black in Renju.
    Overline,
}

impl Pattern {
    /// Every pattern, in order.
    pub const ALL: [Pattern; 16] = {
        use Pattern::*;
        [
            Dead,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            WidestTwo,
            ClosedThree,
            WideClosedThree,
            OpenThree,
            WideThree,
            Four,
            OpenFour,
            Five,
            DoubleFour,
            Overline,
        ]
    };

    /// `color`'s half of a byte that holds Black's pattern low and White's high.
    #[inline]
    pub(crate) const fn unpack(pair: u8, color: Color) -> Pattern {
        Pattern::ALL[(pair >> (4 * color.index()) & 15) as usize]
    }

    /// Black's and White's patterns at the middle of the eleven points in the low bits of `window`,
    /// which is written as [`Position::line`](crate::Position::line) is.
    pub fn of_window(rule: Rule, window: u64) -> [Pattern; 2] {
        Color::ALL.map(|color| Pattern::unpack(LineTable::of(rule).pair(window), color))
    }

    /// Whether one more stone could make an open three.
    #[inline]
    pub const fn is_open_two(self) -> bool {
        matches!(self, Pattern::OpenTwo | Pattern::WideTwo | Pattern::WidestTwo)
    }

    /// Whether one more stone could make a four, but not an open one.
    #[inline]
    pub const fn is_closed_three(self) -> bool {
        matches!(self, Pattern::ClosedThree | Pattern::WideClosedThree)
    }

    /// Whether one more stone could make an open four, other lines aside.
    #[inline]
    pub const fn is_open_three(self) -> bool {
        matches!(self, Pattern::OpenThree | Pattern::WideThree)
    }

    /// Whether this is one four, open or not.
    #[inline]
    pub const fn is_four(self) -> bool {
        matches!(self, Pattern::Four | Pattern::OpenFour)
    }
}

/// How far a pattern looks each way: four points for a five and one more for an overline.
pub(crate) const REACH: usize = 5;
/// The two bits of a point off the board. Empty is 0, Black 1 and White 2.
pub(crate) const WALL: u64 = 3;

/// The arrangements of one side of a point: up to five points of three kinds, then walls.
const SIDES: usize = 364;
/// The arrangements of one side as one colour sees it: up to five points, own or empty.
const ARMS: usize = 64;

/// Both colours' patterns for every line window, under one rule.
pub(crate) struct LineTable {
    /// The low five points of a window, to the start of a row of `pairs`.
    low: [u32; 1 << (2 * REACH)],
    /// The centre and the high five points, to a column of `pairs`; the last if the centre is taken.
    high: [u16; 1 << (2 * REACH + 2)],
    /// Rounded up to a power of two, so that a mask stands in for a bounds check.
    pairs: [u8; (SIDES * (SIDES + 1)).next_power_of_two()],
}

impl LineTable {
    pub(crate) fn of(rule: Rule) -> &'static LineTable {
        static TABLES: [OnceLock<Box<LineTable>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule.index()].get_or_init(|| LineTable::build(rule))
    }

    /// Both patterns at the middle of the eleven points in the low bits of `window`.
    #[inline(always)]
    pub(crate) fn pair(&self, window: u64) -> u8 {
        let row = self.low[window as usize % self.low.len()] as usize;
        let column = self.high[(window >> (2 * REACH)) as usize % self.high.len()] as usize;
        self.pairs[(row + column) % self.pairs.len()]
    }

    fn build(rule: Rule) -> Box<LineTable> {
        let mut arms = [[Arm::default(); 2]; SIDES];
        let mut side = |nearest_first: [u64; REACH]| {
            let open = nearest_first.iter().take_while(|&&cell| cell != WALL);
            let index = open.fold(0, |index, &cell| 3 * index + 1 + cell as usize);
            arms[index] = Color::ALL.map(|color| Arm::new(nearest_first, color));
            index
        };
        let cell = |bits: usize, at: usize| (bits >> (2 * at) & 3) as u64;
        let low = std::array::from_fn(|bits| {
            (side(std::array::from_fn(|away| cell(bits, REACH - 1 - away))) * (SIDES + 1)) as u32
        });
        let high = std::array::from_fn(|bits| match cell(bits, 0) {
            0 => side(std::array::from_fn(|away| cell(bits, 1 + away))) as u16,
            _ => SIDES as u16,
        });

        let mut classifiers = Color::ALL.map(|color| Classifier { rule, color, known: [[None; ARMS]; ARMS] });
        let mut table = Box::new(LineTable { low, high, pairs: [0; _] });
        for (row, low) in table.pairs.chunks_mut(SIDES + 1).zip(arms) {
            for (pair, high) in row.iter_mut().zip(arms) {
                let mut pattern = |c: usize| classifiers[c].pattern([low[c], high[c]]) as u8;
                *pair = pattern(0) | pattern(1) << 4;
            }
        }
        table
    }
}

/// One side of a stone, up to the first wall or enemy stone.
#[derive(Clone, Copy, Default)]
struct Arm {
    length: u32,
    /// Bit 0 is the nearest point.
    stones: u32,
}

impl Arm {
    fn new(nearest_first: [u64; REACH], color: Color) -> Arm {
        let own = color.index() as u64 + 1;
        let open = nearest_first.into_iter().take_while(|&cell| cell == 0 || cell == own);
        open.fold(Arm::default(), |arm, cell| Arm {
            length: arm.length + 1,
            stones: arm.stones | u32::from(cell == own) << arm.length,
        })
    }

    fn index(self) -> usize {
        (1 << self.length | self.stones) as usize
    }
}

struct Classifier {
    rule: Rule,
    color: Color,
    known: [[Option<Pattern>; ARMS]; ARMS],
}

impl Classifier {
    #[inline(always)]
    fn pattern(&mut self, arms: [Arm; 2]) -> Pattern {
        if let Some(pattern) = self.known[arms[0].index()][arms[1].index()] {
            return pattern;
        }
        let pattern = self.derive(arms);
        self.known[arms[0].index()][arms[1].index()] = Some(pattern);
        pattern
    }

    fn derive(&mut self, arms: [Arm; 2]) -> Pattern {
        let run = 1 + arms[0].stones.trailing_ones() + arms[1].stones.trailing_ones();
        let restricted = self.rule.restricts(self.color);
        if run == 5 || (run > 5 && self.rule.overline_wins(self.color)) {
            return Pattern::Five;
        } else if run > 5 {
            return if restricted { Pattern::Overline } else { Pattern::Dead };
        }

        let mut next = Vec::new();
        for side in 0..2 {
            for away in (0..arms[side].length.min(4)).filter(|away| arms[side].stones >> away & 1 == 0) {
                let mut grown = arms;
                grown[side].stones |= 1 << away;
                next.push(self.pattern(grown));
            }
        }
        let ways = |kind: fn(Pattern) -> bool| next.iter().filter(|&&pattern| kind(pattern)).count();
        let ladder: [(usize, &[Pattern]); 7] = [
            (ways(|p| p == Pattern::Five), &[Pattern::Four, Pattern::OpenFour]),
            (ways(|p| p == Pattern::OpenFour), &[Pattern::OpenThree, Pattern::WideThree]),
            (
                ways(|p| p == Pattern::Four),
                &[Pattern::ClosedThree, Pattern::ClosedThree, Pattern::WideClosedThree],
            ),
            (
                ways(Pattern::is_open_three),
                &[Pattern::OpenTwo, Pattern::OpenTwo, Pattern::WideTwo, Pattern::WidestTwo],
            ),
            (ways(Pattern::is_closed_three), &[Pattern::ClosedTwo]),
            (ways(Pattern::is_open_two), &[Pattern::OpenOne]),
            (ways(|p| p == Pattern::ClosedTwo), &[Pattern::ClosedOne]),
        ];
        match ladder
            .iter()
            .find(|(ways, _)| *ways > 0)
            .map(|(ways, by_ways)| by_ways[by_ways.len().min(*ways) - 1])
        {
            Some(Pattern::OpenFour) if restricted && run < 4 => Pattern::DoubleFour,
            Some(pattern) => pattern,
            None => Pattern::Dead,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Eleven points with the stone to play at `*`.
    fn black(rule: Rule, line: &str) -> Pattern {
        let cell = |c| ".xo#".find(c).unwrap_or(0) as u64;
        let window = line.chars().rev().fold(0, |bits, c| bits << 2 | cell(c));
        Pattern::unpack(LineTable::of(rule).pair(window), Color::Black)
    }

    #[test]
    fn lines_are_classed_by_rule() {
        use Pattern::*;
        for (line, expected) in [
            (".....*.....", [OpenOne; 3]),
            ("###..*.o...", [Dead; 3]),
            ("....x*.....", [WidestTwo; 3]),
            ("....x*x....", [WideThree; 3]),
            ("..o.x*x.o..", [ClosedThree; 3]),
            ("..oxx*x....", [Four; 3]),
            ("...xx*x....", [OpenFour; 3]),
            ("..x.x*x.x..", [DoubleFour, OpenFour, OpenFour]),
            ("..xxx*xx...", [Overline, Five, Dead]),
            ("xx.xx*o....", [Dead, Four, Dead]),
        ] {
            assert_eq!(Rule::ALL.map(|rule| black(rule, line)), expected, "{line}");
        }
    }
}
