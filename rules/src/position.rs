//! The board that searches make and undo moves on.

use std::fmt;

use crate::{
    Color, Direction, Move, Pattern, Point, PointSet, Rule, Shape, Size, Threat,
    pattern::{LineTable, REACH, WALL},
    point::STRIDE,
    scan,
    threat::{ShapeTable, shape_table},
    zobrist,
};

/// The stone's own point and five each way on four lines.
const MAX_CHANGES: usize = 1 + 8 * REACH;
/// The room in a list of changed points, each its index above its new patterns.
const STALE_ROOM: usize = MAX_CHANGES.next_power_of_two();
/// Where [`Position::line`] puts its point, counted in points from the low end.
const LINE_CENTRE: usize = 2 * REACH;
/// Threats from `Foul` up are counted, in fields that hold any board's number of points.
const COUNT_BITS: usize = 9;
const COUNT_UNITS: [u64; 16] = {
    let (mut units, mut level) = ([0; 16], Threat::Foul as usize);
    while level < Threat::COUNT {
        units[level] = 1 << (COUNT_BITS * (level - Threat::Foul as usize));
        level += 1;
    }
    units
};

/// What is known of an empty point. It is all zeros for a stone or a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
struct Cell {
    /// One byte a direction: Black's pattern low, White's high.
    pairs: u32,
    shapes: [Shape; 2],
}

impl Cell {
    #[inline]
    fn threats(self) -> u8 {
        self.shapes[0].level() | self.shapes[1].level() << 4
    }
}

/// A point whose shapes a move changed.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    old: Cell,
    new: [Shape; 2],
    point: Point,
    old_threats: u8,
}

impl Change {
    /// The point.
    #[inline]
    pub fn point(&self) -> Point {
        self.point
    }

    /// Black's and White's shapes before the move.
    #[inline]
    pub fn before(&self) -> [Shape; 2] {
        self.old.shapes
    }

    /// Black's and White's shapes after the move.
    #[inline]
    pub fn after(&self) -> [Shape; 2] {
        self.new
    }
}

/// What a move did, for an evaluator to follow.
#[derive(Clone, Copy, Debug)]
pub struct Delta<'a> {
    /// The move.
    pub played: Move,
    /// Each point whose line patterns changed, once.
    pub changes: &'a [Change],
}

/// What undoing a move needs.
#[derive(Clone)]
struct Frame {
    played: Move,
    counts: [u64; 2],
    changed: usize,
    changes: [Change; MAX_CHANGES],
}

/// Stones and the side to move, with every empty point's patterns kept up to date.
///
/// It judges nothing: [`Position::make`] accepts any empty point. [`Game`](crate::Game) checks moves.
#[derive(Clone)]
pub struct Position {
    rule: Rule,
    size: Size,
    side: Color,
    key: u64,
    stone_count: usize,
    counts: [u64; 2],
    line_table: &'static LineTable,
    shape_tables: [&'static ShapeTable; 2],
    board: PointSet,
    stones: [PointSet; 2],
    /// Two bits a point, for each line of each direction.
    lines: [[u64; 2 * STRIDE]; 4],
    cells: Box<[Cell; Point::INDICES]>,
    /// Black's threat low, White's high.
    threats: Box<[u8; Point::INDICES]>,
    /// The first `depth` are the moves made; the rest wait to be used again.
    frames: Vec<Frame>,
    depth: usize,
}

/// The line that holds `point`, and the point's first bit in it.
#[inline(always)]
fn locate(point: Point, direction: Direction) -> (usize, u32) {
    let (x, y) = (point.index() % STRIDE, point.index() / STRIDE);
    let (line, along) = match direction {
        Direction::Row => (y, x),
        Direction::Column => (x, y),
        Direction::Diagonal => (STRIDE + x - y, x),
        Direction::Antidiagonal => (x + y, x),
    };
    (line, 2 * along as u32)
}

impl Position {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Position {
        Position::with_stones(rule, size, [PointSet::EMPTY; 2], Color::Black)
    }

    /// Black's and White's `stones` with no moves to undo. The sets must not overlap.
    pub fn with_stones(rule: Rule, size: Size, stones: [PointSet; 2], side: Color) -> Position {
        let board = PointSet::full(size);
        assert!((stones[0] & stones[1]).is_empty() && ((stones[0] | stones[1]) - board).is_empty());
        let mut position = Position {
            rule,
            size,
            side,
            key: zobrist::empty_board(rule, size)
                ^ if side == Color::White { zobrist::WHITE_TO_MOVE } else { 0 },
            stone_count: stones[0].len() + stones[1].len(),
            counts: [0; 2],
            line_table: LineTable::of(rule),
            shape_tables: Color::ALL.map(|color| shape_table(rule.restricts(color))),
            board,
            stones,
            lines: [[u64::MAX; 2 * STRIDE]; 4],
            cells: Box::new([Cell::default(); Point::INDICES]),
            threats: Box::new([0; Point::INDICES]),
            frames: Vec::new(),
            depth: 0,
        };
        board.iter().for_each(|point| position.flip_lines(point, WALL));
        for color in Color::ALL {
            for point in stones[color.index()] {
                position.flip_lines(point, color.index() as u64 + 1);
                position.key ^= zobrist::stone(color, point);
            }
        }
        for point in board {
            let pairs = Direction::ALL.map(|direction| position.pair(position.line(point, direction), 0));
            let cell = cell_of(position.shape_tables, u32::from_le_bytes(pairs));
            position.cells[point.index()] = cell;
            position.threats[point.index()] = cell.threats();
            (0..2).for_each(|c| position.counts[c] += COUNT_UNITS[cell.shapes[c].level() as usize]);
        }
        position
    }

    /// The rule in force.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Color {
        self.side
    }

    /// A hash of the rule, size, stones, side to move and whether the last move was a pass.
    #[inline]
    pub fn key(&self) -> u64 {
        if self.last_move() == Some(Move::Pass) { self.key ^ zobrist::AFTER_PASS } else { self.key }
    }

    /// The key that [`Position::make`] would leave.
    #[inline]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key ^ zobrist::stone(self.side, point) ^ zobrist::WHITE_TO_MOVE
    }

    /// The number of stones of both colours.
    #[inline]
    pub fn stone_count(&self) -> usize {
        self.stone_count
    }

    /// One colour's stones.
    #[inline]
    pub fn stones(&self, color: Color) -> PointSet {
        self.stones[color.index()]
    }

    /// The stones of both colours.
    #[inline]
    pub fn occupied(&self) -> PointSet {
        self.stones[0] | self.stones[1]
    }

    /// The empty points.
    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.board - self.occupied()
    }

    #[inline]
    fn content(&self, point: Point) -> u64 {
        let (line, bit) = locate(point, Direction::Row);
        self.lines[0][line] >> bit & 3
    }

    /// The stone on `point`, if there is one.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        [None, Some(Color::Black), Some(Color::White), None][self.content(point) as usize]
    }

    /// Whether `point` is on the board and holds no stone.
    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.content(point) == 0
    }

    /// The moves that can be undone, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        self.frames[..self.depth].iter().map(|frame| frame.played)
    }

    /// The move made `ago` moves before the last one, if it can be undone.
    #[inline]
    pub fn move_before(&self, ago: usize) -> Option<Move> {
        self.frames.get(self.depth.wrapping_sub(ago + 1)).map(|frame| frame.played)
    }

    /// The last move, if it can be undone.
    #[inline]
    pub fn last_move(&self) -> Option<Move> {
        self.move_before(0)
    }

    /// The line through `point`, two bits a point (0 empty, 1 Black, 2 White, 3 wall), with `point`
    /// in bits 20 and 21. Bits beyond the fifth wall mean nothing.
    #[inline(always)]
    pub fn line(&self, point: Point, direction: Direction) -> u64 {
        let (line, bit) = locate(point, direction);
        self.lines[direction.index()][line].rotate_right(bit.wrapping_sub(2 * LINE_CENTRE as u32))
    }

    /// Both patterns at `steps` (-5 to 5) from the centre of a [`Position::line`].
    #[inline(always)]
    pub(crate) fn pair(&self, line: u64, steps: i32) -> u8 {
        self.line_table.pair(line >> (2 * (REACH as i32 + steps)))
    }

    /// `line` with a stone added `steps` from its centre.
    #[inline]
    pub(crate) fn with_stone(line: u64, steps: i32, color: Color) -> u64 {
        line | (color.index() as u64 + 1) << (2 * (LINE_CENTRE as i32 + steps))
    }

    /// The first step, in the direction of `sign`, that leaves the unbroken row of `color` beside
    /// the centre of `line`. It is at most five.
    #[inline]
    pub(crate) fn row_end(line: u64, sign: i32, color: Color) -> i32 {
        let own =
            |steps: &i32| line >> (2 * (LINE_CENTRE as i32 + sign * steps)) & 3 == color.index() as u64 + 1;
        sign * (1 + (1..REACH as i32).take_while(own).count() as i32)
    }

    /// What a stone of `color` on `point` would make along one line.
    #[inline]
    pub fn pattern(&self, point: Point, color: Color, direction: Direction) -> Pattern {
        Pattern::unpack((self.cells[point.index()].pairs >> (8 * direction.index())) as u8, color)
    }

    /// What a second stone of `color`, `steps` (-5 to 5) along the line, would make after a first
    /// one on the empty `point`.
    #[inline]
    pub fn pattern_after(&self, point: Point, color: Color, direction: Direction, steps: i32) -> Pattern {
        Pattern::unpack(self.pair(Position::with_stone(self.line(point, direction), 0, color), steps), color)
    }

    /// Black's and White's shapes at `point`.
    #[inline]
    pub fn shapes(&self, point: Point) -> [Shape; 2] {
        self.cells[point.index()].shapes
    }

    /// What a stone of `color` on `point` would threaten.
    #[inline]
    pub fn threat(&self, point: Point, color: Color) -> Threat {
        self.shapes(point)[color.index()].threat()
    }

    #[inline]
    fn counts_from(&self, color: Color, threat: Threat) -> u64 {
        debug_assert!(threat >= Threat::Foul, "weaker threats are not counted");
        self.counts[color.index()] >> (COUNT_BITS * (threat as usize - Threat::Foul as usize))
    }

    /// The number of points where `color` has exactly `threat`, which is `Foul` or above.
    #[inline]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        self.counts_from(color, threat) as usize % (1 << COUNT_BITS)
    }

    /// Whether `color` has a point of `threat`, which is `Foul` or above, or of a stronger one.
    #[inline]
    pub fn has_at_least(&self, color: Color, threat: Threat) -> bool {
        self.counts_from(color, threat) != 0
    }

    /// The points where `color` has `threat`, which is above `None`, or a stronger one.
    #[inline]
    pub fn points_at_least(&self, color: Color, threat: Threat) -> PointSet {
        debug_assert!(threat > Threat::None);
        let shift = 4 * color.index();
        scan::at_least(&self.threats, self.size, 15 << shift, (threat as u8) << shift)
    }

    /// The points that would make five after a four of `color` on the empty `point`.
    #[inline]
    pub fn completions(&self, point: Point, color: Color) -> arrayvec::ArrayVec<Point, 8> {
        let mut found = arrayvec::ArrayVec::new();
        for direction in Direction::ALL.into_iter().filter(|&line| self.pattern(point, color, line).is_four())
        {
            let line = Position::with_stone(self.line(point, direction), 0, color);
            for sign in [-1, 1] {
                let steps = Position::row_end(line, sign, color);
                if Pattern::unpack(self.pair(line, steps), color) == Pattern::Five {
                    found.push(point.step(direction, steps));
                }
            }
        }
        found
    }

    #[inline(always)]
    fn flip_lines(&mut self, point: Point, bits: u64) {
        for direction in Direction::ALL {
            let (line, bit) = locate(point, direction);
            self.lines[direction.index()][line] ^= bits << bit;
        }
    }

    /// Records the start of a move and hands the turn over.
    #[inline(always)]
    fn begin(&mut self, played: Move) {
        if self.depth == self.frames.len() {
            self.grow();
        }
        let frame = &mut self.frames[self.depth];
        (frame.played, frame.counts, frame.changed) = (played, self.counts, 0);
        self.depth += 1;
        self.side = !self.side;
        self.key ^= zobrist::WHITE_TO_MOVE;
    }

    #[cold]
    fn grow(&mut self) {
        let unused =
            Change { old: Cell::default(), new: Default::default(), point: Point::at(0, 0), old_threats: 0 };
        self.frames.push(Frame {
            played: Move::Pass,
            counts: [0; 2],
            changed: 0,
            changes: [unused; MAX_CHANGES],
        });
    }

    /// Puts a stone of the side to move on the empty `point`, forbidden or not.
    pub fn make(&mut self, point: Point) -> Delta<'_> {
        debug_assert!(self.is_empty(point), "{point} is not empty");
        let color = self.side;
        self.begin(Move::Place(point));
        self.key ^= zobrist::stone(color, point);
        self.stone_count += 1;
        self.stones[color.index()].insert(point);
        self.flip_lines(point, color.index() as u64 + 1);

        let mut stale = [0; STALE_ROOM];
        stale[0] = (point.index() as u64) << 32;
        let exact = !self.rule.overline_wins(color);
        let mut changed = self.inspect(point, Direction::Row, exact, &mut stale, 1);
        changed = self.inspect(point, Direction::Column, exact, &mut stale, changed);
        changed = self.inspect(point, Direction::Diagonal, exact, &mut stale, changed);
        changed = self.inspect(point, Direction::Antidiagonal, exact, &mut stale, changed);

        let frame = &mut self.frames[self.depth - 1];
        let mut counts = self.counts;
        let (cells, threats, tables) = (&mut *self.cells, &mut *self.threats, self.shape_tables);
        for (change, &found) in frame.changes.iter_mut().zip(&stale[..changed]) {
            let near = Point::from_index((found >> 32) as usize);
            let new = cell_of(tables, found as u32);
            let old = std::mem::replace(&mut cells[near.index()], new);
            let old_threats = std::mem::replace(&mut threats[near.index()], new.threats());
            for (c, count) in counts.iter_mut().enumerate() {
                *count += COUNT_UNITS[new.shapes[c].level() as usize];
                *count -= COUNT_UNITS[old.shapes[c].level() as usize];
            }
            *change = Change { old, new: new.shapes, point: near, old_threats };
        }
        self.counts = counts;
        frame.changed = changed;
        Delta { played: frame.played, changes: &frame.changes[..changed] }
    }

    /// Adds to the first `found` of `stale` each point along one line from a new stone whose patterns
    /// differ, and returns the new length. No branch depends on the board. The fifth point each way
    /// matters only if the stone's colour needs `exact` fives.
    #[inline(always)]
    fn inspect(
        &self,
        point: Point,
        direction: Direction,
        exact: bool,
        stale: &mut [u64; STALE_ROOM],
        mut found: usize,
    ) -> usize {
        let (line, shift) = (self.line(point, direction), 8 * direction.index());
        macro_rules! each {
            ($($steps:literal),*) => {$(
                let near = point.step(direction, $steps).index();
                let old = self.cells[near].pairs;
                let new = old & !(0xff << shift) | u32::from(self.pair(line, $steps)) << shift;
                stale[found % STALE_ROOM] = (near as u64) << 32 | u64::from(new);
                found += usize::from(new != old);
            )*};
        }
        each!(-4, -3, -2, -1, 1, 2, 3, 4);
        if exact {
            each!(-5, 5);
        }
        found
    }

    /// Hands the turn over without a stone.
    pub fn pass(&mut self) -> Delta<'_> {
        self.begin(Move::Pass);
        Delta { played: Move::Pass, changes: &[] }
    }

    /// Makes a stone move or a pass.
    #[inline]
    pub fn play(&mut self, played: Move) -> Delta<'_> {
        match played {
            Move::Place(point) => self.make(point),
            Move::Pass => self.pass(),
        }
    }

    /// Takes the last move back and returns it, or returns `None` if there is none.
    pub fn undo(&mut self) -> Option<Move> {
        self.depth = self.depth.checked_sub(1)?;
        self.side = !self.side;
        self.key ^= zobrist::WHITE_TO_MOVE;
        let frame = &self.frames[self.depth];
        self.counts = frame.counts;
        let (cells, threats) = (&mut *self.cells, &mut *self.threats);
        for change in &frame.changes[..frame.changed] {
            cells[change.point.index()] = change.old;
            threats[change.point.index()] = change.old_threats;
        }
        let played = frame.played;
        if let Move::Place(point) = played {
            self.key ^= zobrist::stone(self.side, point);
            self.stone_count -= 1;
            self.stones[self.side.index()].remove(point);
            self.flip_lines(point, self.side.index() as u64 + 1);
        }
        Some(played)
    }
}

#[inline(always)]
fn cell_of(tables: [&ShapeTable; 2], pairs: u32) -> Cell {
    let shape = |c: usize| {
        let nibbles = pairs >> (4 * c) & 0x0f0f_0f0f;
        tables[c][usize::from((nibbles | nibbles >> 12) as u16)]
    };
    Cell { pairs, shapes: [shape(0), shape(1)] }
}

/// Equal in all but the moves that led here.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.rule, self.size, self.side, self.key, self.stone_count, self.counts, self.stones)
            == (other.rule, other.size, other.side, other.key, other.stone_count, other.counts, other.stones)
            && (&self.lines, &self.cells, &self.threats) == (&other.lines, &other.cells, &other.threats)
    }
}

/// The set-up notation, `BLACK/WHITE/SIDE`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for stones in self.stones {
            stones.iter().try_for_each(|point| write!(f, "{point}"))?;
            f.write_str("/")?;
        }
        f.write_str(&self.side.name()[..1])
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({}, size {})", self.rule, self.size)
    }
}
