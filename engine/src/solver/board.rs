//! A board of bare line masks. It keeps no patterns, so a stone costs four words to place, and the
//! few points that a chain of fours asks about are read on demand.
//!
//! Everything is told in windows: five points in a row that hold no enemy stone and, where an
//! overline does not win, have no own stone beside them.

use kagetsu_rules::{Color, Direction, Point, PointSet, Position, Rule};

/// The points in one row of the padded array that [`Point::index`] counts in.
const STRIDE: usize = Point::INDICES.isqrt();
/// In a word of windows: the stone would be one of six in a row.
const OVERLINE: u32 = 1 << 31;
/// A stone's own bit among the nine points that its windows cover.
const CENTRE: u32 = 1 << 4;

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

static BY_COUNT: [[u32; 1 << 11]; 2] = [windows_by_count(false), windows_by_count(true)];

/// For the points free of enemy stones and walls among nine, a mask for a word of windows.
static UNBLOCKED: [u32; 1 << 9] = {
    let mut table = [0; 1 << 9];
    let mut open = 0;
    while open < table.len() {
        let windows = open & open >> 1 & open >> 2 & open >> 3 & open >> 4;
        table[open] = (windows as u32 * 0x0101_0101) | OVERLINE;
        open += 1;
    }
    table
};

/// Points within four steps of some centre along its lines: sixteen bits a direction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Star(u64);

/// The difference of indices that each bit of a [`Star`] stands for.
static OFFSETS: [i16; 64] = {
    let mut offsets = [0; 64];
    let mut bit = 0;
    while bit < offsets.len() {
        let (dx, dy) = Direction::ALL[bit / 16].offset();
        offsets[bit] = ((dx + dy * STRIDE as i32) * (bit as i32 % 16 - 4)) as i16;
        bit += 1;
    }
    offsets
};

/// The inverse of `OFFSETS`; a point off the lines gets a bit that no star has.
static BITS: [u8; 2 * Point::INDICES] = {
    let mut bits = [63; 2 * Point::INDICES];
    let mut bit = 0;
    while bit < OFFSETS.len() {
        if bit % 16 < 9 {
            bits[(Point::INDICES as i16 + OFFSETS[bit]) as usize] = bit as u8;
        }
        bit += 1;
    }
    bits
};

impl std::ops::BitOr for Star {
    type Output = Star;

    #[inline]
    fn bitor(self, other: Star) -> Star {
        Star(self.0 | other.0)
    }
}

impl Star {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn contains(self, centre: Point, point: Point) -> bool {
        self.0 >> (BITS[Point::INDICES + point.index() - centre.index()] % 64) & 1 != 0
    }

    /// One member of a star that is not empty.
    #[inline]
    pub fn first(self, centre: Point) -> Point {
        let offset = OFFSETS[self.0.trailing_zeros() as usize % 64];
        Point::from_index(centre.index().wrapping_add_signed(offset.into()))
    }

    #[inline]
    pub fn points(mut self, centre: Point) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let point = (!self.is_empty()).then(|| self.first(centre))?;
            self.0 &= self.0 - 1;
            Some(point)
        })
    }

    #[inline]
    pub fn add_to(self, centre: Point, set: &mut PointSet) {
        self.points(centre).for_each(|point| set.insert(point));
    }
}

/// The windows through one point, with a stone of one colour on it.
#[derive(Clone, Copy)]
pub(super) struct View {
    windows: [u32; 4],
    own: [u32; 4],
}

impl View {
    #[inline]
    fn holding(&self, stones: usize, line: usize) -> u32 {
        self.windows[line] >> (8 * (stones - 2)) & 31
    }

    /// The empty points of the windows that hold `stones` stones.
    #[inline]
    pub fn gaps(&self, stones: usize) -> Star {
        let pack = |word: &dyn Fn(usize) -> u32| {
            (0..4).fold(0, |packed, line| packed | u64::from(word(line)) << (16 * line))
        };
        let starts = pack(&|line| self.holding(stones, line));
        let pairs = starts | starts << 1;
        Star((pairs | pairs << 2 | starts << 4) & !pack(&|line| self.own[line]))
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
    fn straight(&self, stones: usize, line: usize) -> u32 {
        self.holding(stones, line) & self.holding(stones, line) >> 1
    }

    /// Whether Black's stone could be a foul. If not, no white stone can make it one.
    #[inline]
    fn may_be_foul(&self) -> bool {
        let (mut lines, mut alone) = (0, 0);
        for line in 0..4 {
            let fours = self.holding(4, line);
            lines += u32::from(fours | self.straight(3, line) != 0);
            alone |= fours & fours.wrapping_sub(1) | self.windows[line] & OVERLINE;
        }
        lines > 1 || alone != 0
    }
}

/// What a stone does as a four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Four {
    /// It makes none.
    No,
    /// It is forbidden.
    Foul,
    /// It has two completions, or one that Black may not block.
    Unstoppable,
    /// The defender must block on this point.
    Blocked(Point),
}

#[derive(PartialEq)]
enum Verdict {
    Five,
    Foul,
    Plain,
}

#[derive(Clone, Copy, Default)]
struct Line {
    own: [u32; 2],
    /// The points that hold no wall and no stone of the other colour.
    open: [u32; 2],
}

#[derive(Clone)]
pub(super) struct Board {
    lines: [[Line; 2 * STRIDE]; 4],
    by_count: [&'static [u32; 1 << 11]; 2],
    rule: Rule,
}

/// For each direction, the line that holds `point` and the point's bit in it.
#[inline(always)]
fn places(point: Point) -> [(usize, usize); 4] {
    let (x, y) = (point.index() % STRIDE, point.index() / STRIDE);
    [(y, x), (x, y), (STRIDE + x - y, x), (x + y, x)]
}

impl Board {
    pub fn new(position: &Position) -> Board {
        let rule = position.rule();
        let by_count = Color::ALL.map(|color| &BY_COUNT[usize::from(!rule.overline_wins(color))]);
        let mut board = Board { lines: [[Line::default(); 2 * STRIDE]; 4], by_count, rule };
        for point in PointSet::full(position.size()) {
            for (lines, (line, bit)) in board.lines.iter_mut().zip(places(point)) {
                lines[line].open = lines[line].open.map(|open| open | 1 << bit);
            }
        }
        for color in Color::ALL {
            position.stones(color).iter().for_each(|point| board.flip(point, color));
        }
        board
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline(always)]
    pub fn flip(&mut self, point: Point, color: Color) {
        for (lines, (line, bit)) in self.lines.iter_mut().zip(places(point)) {
            lines[line].own[color.index()] ^= 1 << bit;
            lines[line].open[(!color).index()] ^= 1 << bit;
        }
    }

    /// Answers `question` with a stone on the empty `point`.
    #[inline(always)]
    pub fn with<T>(&mut self, point: Point, color: Color, question: impl FnOnce(&mut Board) -> T) -> T {
        self.flip(point, color);
        let answer = question(self);
        self.flip(point, color);
        answer
    }

    /// Whether `point` is on the board and holds no stone.
    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        let (line, bit) = places(point)[0];
        let [black, white] = self.lines[0][line].open;
        (black & white) >> bit & 1 != 0
    }

    #[inline]
    pub fn restricts(&self, color: Color) -> bool {
        self.rule.restricts(color)
    }

    /// The windows of `color` through `point`, which is empty or holds that colour.
    #[inline(always)]
    pub fn view(&self, point: Point, color: Color) -> View {
        let mut view = View { windows: [0; 4], own: [0; 4] };
        for (direction, (line, bit)) in places(point).into_iter().enumerate() {
            let line = &self.lines[direction][line];
            let own = line.own[color.index()].wrapping_shr((bit as u32).wrapping_sub(5)) % (1 << 11);
            let open = line.open[color.index()].wrapping_shr((bit as u32).wrapping_sub(4)) % (1 << 9);
            view.windows[direction] = self.by_count[color.index()][own as usize] & UNBLOCKED[open as usize];
            view.own[direction] = own >> 1 | CENTRE;
        }
        view
    }

    /// What a stone of `color` that makes no five does on the empty `point`. `judged` is told each
    /// point whose lines decided about a foul.
    #[inline(always)]
    pub fn four(&mut self, point: Point, color: Color, view: &View, judged: &mut impl FnMut(Point)) -> Four {
        let fives = view.gaps(4);
        if fives.is_empty() {
            return Four::No;
        } else if self.restricts(color) && view.may_be_foul() && self.judge(point, judged) == Verdict::Foul {
            return Four::Foul;
        } else if fives.has_several() {
            return Four::Unstoppable;
        }
        let block = fives.first(point);
        let forbidden = self.restricts(!color)
            && self.view(block, Color::Black).may_be_foul()
            && self.with(point, color, |board| board.judge(block, judged)) == Verdict::Foul;
        if forbidden { Four::Unstoppable } else { Four::Blocked(block) }
    }

    /// [`Board::four`], for any point.
    pub fn four_at(&mut self, point: Point, color: Color) -> Four {
        if self.is_empty(point) {
            self.four(point, color, &self.view(point, color), &mut |_| ())
        } else {
            Four::No
        }
    }

    /// The empty points within five steps of `point` along its lines: all that its windows depend on.
    pub fn reach(&self, point: Point) -> impl Iterator<Item = Point> {
        let line = move |direction| (-5..=5).map(move |steps| point.step(direction, steps));
        Direction::ALL.into_iter().flat_map(line).filter(|&near| self.is_empty(near))
    }

    #[inline(never)]
    fn judge(&mut self, point: Point, judged: &mut impl FnMut(Point)) -> Verdict {
        let view = self.view(point, Color::Black);
        let lines = || 0..4;
        let fours = |line| match view.holding(4, line) {
            0 => 0,
            windows if windows.is_power_of_two() || view.straight(4, line) != 0 => 1,
            _ => 2,
        };
        let mut possible = lines().filter(|&line| view.straight(3, line) != 0).count();
        judged(point);
        if lines().any(|line| view.holding(5, line) != 0) {
            return Verdict::Five;
        } else if lines().any(|line| view.windows[line] & OVERLINE != 0)
            || lines().map(fours).sum::<u32>() > 1
        {
            return Verdict::Foul;
        } else if possible < 2 {
            return Verdict::Plain;
        }

        self.flip(point, Color::Black);
        let mut confirmed = 0;
        for line in lines().filter(|&line| view.straight(3, line) != 0) {
            // Two neighbouring windows share four points, and the gap in those makes a straight four.
            let starts = view.straight(3, line);
            let shared = starts << 1 | starts << 2 | starts << 3 | starts << 4;
            let mut gaps = Star(u64::from(shared & !view.own[line]) << (16 * line)).points(point);
            if gaps.any(|gap| self.judge(gap, judged) == Verdict::Plain) {
                confirmed += 1;
            } else {
                possible -= 1;
            }
            if confirmed == 2 || possible < 2 {
                break;
            }
        }
        self.flip(point, Color::Black);
        if confirmed == 2 { Verdict::Foul } else { Verdict::Plain }
    }
}
