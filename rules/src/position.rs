//! The board that searches make and undo moves on.

use std::fmt;

use crate::{
    Change, Color, Direction, Move, Pattern, Point, PointSet, Rule, Shape, Shapes, Size, Threat,
    cells::{Cells, Changes, Counts},
    pattern::{LineTable, REACH, WALL},
    point::STRIDE,
    zobrist,
};

/// Where [`Position::line`] puts its point, counted in points from the low end.
const LINE_CENTRE: usize = 2 * REACH;

/// What a move did, for an evaluator to follow.
#[derive(Clone, Copy, Debug)]
pub struct Delta<'a> {
    /// The move.
    pub played: Move,
    /// One entry for each point whose shapes the move may have changed.
    pub changes: &'a [Change],
}

/// What undoing a move needs.
#[derive(Clone)]
struct Frame {
    played: Move,
    counts: Counts,
    changes: Changes,
    changed: usize,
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
    line_table: &'static LineTable,
    board: PointSet,
    stones: [PointSet; 2],
    /// Two bits a point, for each line of each direction.
    lines: [[u64; 2 * STRIDE]; 4],
    cells: Cells,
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
            line_table: LineTable::of(rule),
            board,
            stones,
            lines: [[u64::MAX; 2 * STRIDE]; 4],
            cells: Cells::new(rule),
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
            position.cells.fill(point, pairs);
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
        self.cells.pattern(point, color, direction)
    }

    /// For each direction: Black's [`Position::pattern`] in the low four bits, and White's above.
    #[inline(always)]
    pub fn pattern_pairs(&self, point: Point) -> [u8; 4] {
        self.cells.pairs(point)
    }

    /// Black's and White's shapes at `point`.
    #[inline]
    pub fn shapes(&self, point: Point) -> [Shape; 2] {
        let shapes = self.packed_shapes(point);
        [shapes.of(Color::Black), shapes.of(Color::White)]
    }

    /// [`Position::shapes`] in one word.
    #[inline]
    pub fn packed_shapes(&self, point: Point) -> Shapes {
        self.cells.shapes(point)
    }

    /// What a stone of `color` on `point` would threaten.
    #[inline]
    pub fn threat(&self, point: Point, color: Color) -> Threat {
        self.packed_shapes(point).threat(color)
    }

    /// The number of points where `color` has exactly `threat`, which is `Foul` or above.
    #[inline]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        self.cells.counts.exactly(color, threat)
    }

    /// Whether `color` has a point of `threat`, which is `Foul` or above, or of a stronger one.
    #[inline]
    pub fn has_at_least(&self, color: Color, threat: Threat) -> bool {
        self.cells.counts.any_from(color, threat)
    }

    /// The points where `color` has `threat`, which is above `None`, or a stronger one.
    #[inline]
    pub fn points_at_least(&self, color: Color, threat: Threat) -> PointSet {
        debug_assert!(threat > Threat::None);
        self.cells.at_least(self.size, color, threat)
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
        (frame.played, frame.counts) = (played, self.cells.counts);
        self.depth += 1;
        self.side = !self.side;
        self.key ^= zobrist::WHITE_TO_MOVE;
    }

    #[cold]
    fn grow(&mut self) {
        self.frames.push(Frame {
            played: Move::Pass,
            counts: Counts::default(),
            changes: [Change::default(); _],
            changed: 0,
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

        let lines = [
            self.line(point, Direction::Row),
            self.line(point, Direction::Column),
            self.line(point, Direction::Diagonal),
            self.line(point, Direction::Antidiagonal),
        ];
        let Frame { changes, changed, .. } = &mut self.frames[self.depth - 1];
        let changes =
            self.cells.place(point, !self.rule.overline_wins(color), self.line_table, &lines, changes);
        *changed = changes.len();
        Delta { played: Move::Place(point), changes }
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
        let played = frame.played;
        if let Move::Place(point) = played {
            self.cells.restore(point, &frame.changes, frame.changed, frame.counts);
            self.key ^= zobrist::stone(self.side, point);
            self.stone_count -= 1;
            self.stones[self.side.index()].remove(point);
            self.flip_lines(point, self.side.index() as u64 + 1);
        }
        Some(played)
    }
}

/// Equal in all but the moves that led here.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.rule, self.size, self.side, self.key, self.stone_count, self.stones)
            == (other.rule, other.size, other.side, other.key, other.stone_count, other.stones)
            && (&self.lines, &self.cells) == (&other.lines, &other.cells)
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
