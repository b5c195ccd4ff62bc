//! Every point's patterns, shapes and threats, and their update when a stone goes down.
//!
//! This is the engine's hottest code. It rewrites every point on the stone's four lines, changed or
//! not, at offsets known when compiling: that is quicker than finding out which ones changed.

use crate::{
    Color, Direction, Pattern, Point, PointSet, Rule, Shapes, Size, Threat,
    pattern::{LineTable, REACH},
    point::STRIDE,
    scan,
    threat::ShapeTable,
};

/// Threats from `Foul` up are counted, in fields that hold any board's number of points.
const COUNT_BITS: usize = 9;

/// How many points each colour has of each counted threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Counts([u64; 2]);

/// What one point adds to the counts, by its [`Shapes::threats`].
static COUNT_UNITS: [Counts; 256] = {
    const fn unit(level: usize) -> u64 {
        let counted = level >= Threat::Foul as usize && level < Threat::COUNT;
        if counted { 1 << (COUNT_BITS * (level - Threat::Foul as usize)) } else { 0 }
    }
    let (mut units, mut threats) = ([Counts([0; 2]); 256], 0);
    while threats < units.len() {
        units[threats] = Counts([unit(threats & 15), unit(threats >> 4)]);
        threats += 1;
    }
    units
};

impl Counts {
    #[inline]
    fn from(self, color: Color, threat: Threat) -> u64 {
        debug_assert!(threat >= Threat::Foul, "weaker threats are not counted");
        self.0[color.index()] >> (COUNT_BITS * (threat as usize - Threat::Foul as usize))
    }

    #[inline]
    pub(crate) fn exactly(self, color: Color, threat: Threat) -> usize {
        self.from(color, threat) as usize % (1 << COUNT_BITS)
    }

    #[inline]
    pub(crate) fn any_from(self, color: Color, threat: Threat) -> bool {
        self.from(color, threat) != 0
    }

    #[inline(always)]
    fn add(&mut self, shapes: &Shapes) {
        let unit = &COUNT_UNITS[usize::from(shapes.threats())];
        self.0 = [self.0[0] + unit.0[0], self.0[1] + unit.0[1]];
    }

    /// Sums what comes and what goes apart, since a vector can be added straight from memory.
    #[inline(always)]
    fn follow(&mut self, changes: &[Change]) {
        let (mut gained, mut lost) = (*self, Counts::default());
        Change::each(changes, |change| {
            gained.add(&change.new);
            lost.add(&change.old.shapes);
        });
        self.0 = [gained.0[0] - lost.0[0], gained.0[1] - lost.0[1]];
    }
}

/// What is known of an empty point. It is all zeros for a stone or a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
struct Cell {
    /// Four bits a direction: Black's in the low half, White's in the high.
    patterns: u32,
    shapes: Shapes,
}

/// The place of a [`LineTable::pair`] in [`Cell::patterns`], for the first direction.
const PAIR_MASK: u32 = 0x000f_000f;

#[inline(always)]
fn spread(pair: u8, direction: usize) -> u32 {
    (u32::from(pair) * (0x1001 << (4 * direction))) & (PAIR_MASK << (4 * direction))
}

/// A point's shapes before and after a move. They may be the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    old: Cell,
    new: Shapes,
}

impl Change {
    /// Calls `visit` with each of a move's `changes`, in runs of a length that the compiler unrolls.
    #[inline(always)]
    pub fn each(changes: &[Change], mut visit: impl FnMut(&Change)) {
        let (runs, rest) = changes.as_chunks::<{ NEAR_CHANGES / 3 }>();
        for run in runs {
            for change in run {
                visit(change);
            }
        }
        rest.iter().for_each(visit);
    }

    /// The shapes before the move.
    #[inline]
    pub fn before(&self) -> Shapes {
        self.old.shapes
    }

    /// The shapes after the move.
    #[inline]
    pub fn after(&self) -> Shapes {
        self.new
    }
}

/// The stone's own point, then the eight at each distance.
pub(crate) type Changes = [Change; 1 + 8 * REACH];

/// The changes of a stone that leaves the fifth point each way as it was.
const NEAR_CHANGES: usize = 1 + 8 * (REACH - 1);

/// The furthest that a point on a stone's lines is from it, in indices.
const SPAN: usize = REACH * (STRIDE + 1);

/// Runs `$body` for each point up to four steps from a stone, or five if `$far`, with its slot in
/// [`Changes`], its direction, its steps, and its index in a [`window`].
macro_rules! for_each_neighbour {
    ($far:expr, |$slot:ident, $direction:ident, $steps:ident, $at:ident| $body:block) => {
        for_each_neighbour!(@ [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31]
            $slot $direction $steps $at $body);
        if $far {
            for_each_neighbour!(@ [32 33 34 35 36 37 38 39] $slot $direction $steps $at $body);
        }
    };
    (@ [$($number:literal)*] $slot:ident $direction:ident $steps:ident $at:ident $body:block) => {$({
        const NUMBER: usize = $number;
        const DIRECTION: usize = if NUMBER < 32 { NUMBER / 8 } else { NUMBER / 2 % 4 };
        const STEPS: i32 = (if NUMBER < 32 { NUMBER as i32 / 2 % 4 + 1 } else { 5 }) * [-1, 1][NUMBER % 2];
        const AT: usize = Point::from_index(SPAN).step(Direction::ALL[DIRECTION], STEPS).index();
        let ($slot, $direction, $steps, $at) = (1 + NUMBER, DIRECTION, STEPS, AT);
        $body
    })*};
}

/// The part of a board-wide array that holds the lines of `point`, which is at index `SPAN`.
#[inline(always)]
fn window<T>(board: &mut [T; Point::INDICES], point: Point) -> &mut [T; 2 * SPAN + 1] {
    board[point.index() - SPAN..].first_chunk_mut().expect("the board is padded")
}

/// Whether a new stone, which is on `lines`, turns a five of some point five steps away into an
/// overline that matters. It seldom does.
#[inline(always)]
fn fifth_points_change(cells: &[Cell; 2 * SPAN + 1], line_table: &LineTable, lines: &[u64; 4]) -> bool {
    let mut differences = 0;
    for_each_neighbour!(@ [32 33 34 35 36 37 38 39] _slot direction steps at {
        let pair = line_table.pair(lines[direction] >> (2 * (REACH as i32 + steps)));
        differences |= (cells[at].patterns & PAIR_MASK << (4 * direction)) ^ spread(pair, direction);
    });
    differences != 0
}

#[derive(Clone, PartialEq)]
pub(crate) struct Cells {
    table: ShapeTable,
    cells: Box<[Cell; Point::INDICES]>,
    /// Each cell's [`Shapes::threats`] again, packed for scanning.
    threats: Box<[u8; Point::INDICES]>,
    pub(crate) counts: Counts,
}

impl Cells {
    /// All walls.
    pub(crate) fn new(rule: Rule) -> Cells {
        let (cells, threats) = (Box::new([Cell::default(); _]), Box::new([0; _]));
        Cells { table: ShapeTable::of(rule), cells, threats, counts: Counts::default() }
    }

    /// Turns a wall into a point with these patterns in each direction.
    pub(crate) fn fill(&mut self, point: Point, pairs: [u8; 4]) {
        let patterns = (0..4).fold(0, |patterns, direction| patterns | spread(pairs[direction], direction));
        let shapes = self.table.shapes(patterns);
        self.cells[point.index()] = Cell { patterns, shapes };
        self.threats[point.index()] = shapes.threats();
        self.counts.add(&shapes);
    }

    #[inline]
    pub(crate) fn pattern(&self, point: Point, color: Color, direction: Direction) -> Pattern {
        let shift = 16 * color.index() + 4 * direction.index();
        Pattern::ALL[(self.cells[point.index()].patterns >> shift & 15) as usize]
    }

    #[inline(always)]
    pub(crate) fn pairs(&self, point: Point) -> [u8; 4] {
        let patterns = self.cells[point.index()].patterns;
        let even = patterns & 0x0f0f | patterns >> 12 & 0xf0f0;
        let odd = patterns >> 4 & 0x0f0f | patterns >> 16 & 0xf0f0;
        [even as u8, odd as u8, (even >> 8) as u8, (odd >> 8) as u8]
    }

    #[inline]
    pub(crate) fn shapes(&self, point: Point) -> Shapes {
        self.cells[point.index()].shapes
    }

    #[inline]
    pub(crate) fn at_least(&self, size: Size, color: Color, threat: Threat) -> PointSet {
        let shift = 4 * color.index();
        scan::at_least(&self.threats, size, 15 << shift, (threat as u8) << shift)
    }

    /// Follows a new stone on `point`, given its four `lines` with the stone on them. The fifth point
    /// each way matters only if the stone's colour needs `exact` fives.
    #[inline(always)]
    pub(crate) fn place<'a>(
        &mut self,
        point: Point,
        exact: bool,
        line_table: &LineTable,
        lines: &[u64; 4],
        changes: &'a mut Changes,
    ) -> &'a [Change] {
        let (cells, threats) = (window(&mut self.cells, point), window(&mut self.threats, point));
        let table = self.table;
        let far = exact && fifth_points_change(cells, line_table, lines);
        changes[0] = Change { old: std::mem::take(&mut cells[SPAN]), new: Shapes::default() };
        threats[SPAN] = 0;
        for_each_neighbour!(far, |slot, direction, steps, at| {
            let pair = line_table.pair(lines[direction] >> (2 * (REACH as i32 + steps)));
            let old = cells[at];
            let patterns = old.patterns & !(PAIR_MASK << (4 * direction)) | spread(pair, direction);
            let shapes = table.shapes(patterns);
            (cells[at], threats[at]) = (Cell { patterns, shapes }, shapes.threats());
            changes[slot] = Change { old, new: shapes };
        });
        let changes = if far { changes } else { &changes[..NEAR_CHANGES] };
        self.counts.follow(changes);
        changes
    }

    /// Undoes [`Cells::place`], which returned the first `changed` of `changes`.
    #[inline(always)]
    pub(crate) fn restore(&mut self, point: Point, changes: &Changes, changed: usize, counts: Counts) {
        let (cells, threats) = (window(&mut self.cells, point), window(&mut self.threats, point));
        let mut restore = |at: usize, old: Cell| (cells[at], threats[at]) = (old, old.shapes.threats());
        restore(SPAN, changes[0].old);
        for_each_neighbour!(changed > NEAR_CHANGES, |slot, _direction, _steps, at| {
            restore(at, changes[slot].old)
        });
        self.counts = counts;
    }
}
