//! A board of bare line masks, with its own judge of fouls. It keeps no patterns, so a stone costs
//! four words to place, and the few points that a chain of fours asks about are read on demand.

mod rays;
mod windows;

pub use rays::Rays;
pub use windows::Windows;
use windows::{BY_COUNT, CENTRE, OVERLINE, UNBLOCKED};

use crate::{Color, Direction, Point, PointSet, Position, Rule, point::STRIDE};

/// What a stone does as a four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Four {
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

/// The stones of a position, as a mask for each line and colour.
#[derive(Clone)]
pub struct Bitboard {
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

impl Bitboard {
    /// The stones of `position`.
    pub fn new(position: &Position) -> Bitboard {
        let rule = position.rule();
        let by_count = Color::ALL.map(|color| &BY_COUNT[usize::from(!rule.overline_wins(color))]);
        let mut board = Bitboard { lines: [[Line::default(); 2 * STRIDE]; 4], by_count, rule };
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
    pub fn with<T>(&mut self, point: Point, color: Color, question: impl FnOnce(&mut Bitboard) -> T) -> T {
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

    /// Whether `color` has forbidden points.
    #[inline]
    pub fn restricts(&self, color: Color) -> bool {
        self.rule.restricts(color)
    }

    /// The windows of `color` through `point`, which is empty or holds that colour.
    #[inline(always)]
    pub fn view(&self, point: Point, color: Color) -> Windows {
        let mut view = Windows { windows: [0; 4], own: [0; 4] };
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
    pub fn four(
        &mut self,
        point: Point,
        color: Color,
        view: &Windows,
        judged: &mut impl FnMut(Point),
    ) -> Four {
        let fives = view.gaps(4);
        if fives.is_empty() {
            return Four::No;
        } else if self.restricts(color) && self.is_foul(point, view, judged) {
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

    /// [`Bitboard::four`], for any point.
    #[inline]
    pub fn four_at(&mut self, point: Point, color: Color) -> Four {
        if self.is_empty(point) {
            self.four(point, color, &self.view(point, color), &mut |_| ())
        } else {
            Four::No
        }
    }

    /// Whether Black may not play the empty `point`.
    pub fn is_forbidden(&mut self, point: Point) -> bool {
        self.restricts(Color::Black) && self.is_foul(point, &self.view(point, Color::Black), &mut |_| ())
    }

    #[inline(always)]
    fn is_foul(&mut self, point: Point, view: &Windows, judged: &mut impl FnMut(Point)) -> bool {
        view.may_be_foul() && self.judge(point, judged) == Verdict::Foul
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
            let mut gaps = Rays(u64::from(shared & !view.own[line]) << (16 * line)).points(point);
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
