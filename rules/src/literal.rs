//! The rules as the RIF text words them: slow, and sharing no logic with [`Position`].

use crate::{Color, Direction, Foul, Point, Position, Rule, Size};

/// Stones on a plain grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rule: Rule,
    size: Size,
    grid: Vec<Option<Color>>,
}

impl Board {
    /// An empty board.
    pub fn new(rule: Rule, size: Size) -> Board {
        Board { rule, size, grid: vec![None; Point::INDICES] }
    }

    /// The stones of `position`.
    pub fn of(position: &Position) -> Board {
        let mut board = Board::new(position.rule(), position.size());
        position.occupied().iter().for_each(|point| board.set(point, position.stone(point)));
        board
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on `point`, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.grid[point.index()]
    }

    /// Puts a stone on `point`, or takes one off.
    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        self.grid[point.index()] = stone;
    }

    /// Whether `point` is on the board and holds no stone.
    pub fn is_empty(&self, point: Point) -> bool {
        self.size.contains(point) && self.stone(point).is_none()
    }

    /// Answers `question` with a stone of `color` on the empty `point`, then takes the stone off.
    pub fn trying<T>(&mut self, point: Point, color: Color, question: impl FnOnce(&mut Board) -> T) -> T {
        self.set(point, Some(color));
        let answer = question(self);
        self.set(point, None);
        answer
    }

    /// The length of the unbroken row through the stone on `point`, and the points past its ends.
    pub(crate) fn row(&self, point: Point, direction: Direction) -> (usize, [Point; 2]) {
        let mut length = 1;
        let ends = [-1, 1].map(|sign| {
            let mut end = point.step(direction, sign);
            while self.stone(end) == self.stone(point) {
                (length, end) = (length + 1, end.step(direction, sign));
            }
            end
        });
        (length, ends)
    }

    fn is_five(&self, point: Point, direction: Direction, color: Color) -> bool {
        let (length, _) = self.row(point, direction);
        length == 5 || (length > 5 && self.rule.overline_wins(color))
    }

    /// Whether the stone on `point` is part of a winning row.
    pub fn in_five(&self, point: Point) -> bool {
        self.stone(point)
            .is_some_and(|color| Direction::ALL.into_iter().any(|line| self.is_five(point, line, color)))
    }

    /// Whether a stone of `color` on the empty `point` wins.
    pub fn makes_five(&mut self, point: Point, color: Color) -> bool {
        self.trying(point, color, |board| board.in_five(point))
    }

    /// The empty points where `color` wins at once.
    pub fn five_points(&mut self, color: Color) -> Vec<Point> {
        self.size.points().filter(|&point| self.is_empty(point) && self.makes_five(point, color)).collect()
    }

    /// How many points turn the black stone on `point` into a five along `direction`.
    fn completions(&mut self, point: Point, direction: Direction) -> usize {
        let (_, ends) = self.row(point, direction);
        let five = |board: &mut Board| board.is_five(point, direction, Color::Black);
        ends.into_iter().filter(|&end| self.is_empty(end) && self.trying(end, Color::Black, five)).count()
    }

    fn is_straight_four(&mut self, point: Point, direction: Direction) -> bool {
        self.row(point, direction).0 == 4 && self.completions(point, direction) == 2
    }

    fn fours(&mut self, point: Point, direction: Direction) -> usize {
        if self.is_straight_four(point, direction) { 1 } else { self.completions(point, direction) }
    }

    /// Whether an allowed move that makes no five turns this row into a straight four.
    fn is_three(&mut self, point: Point, direction: Direction) -> bool {
        self.row(point, direction).1.into_iter().any(|end| {
            self.is_empty(end)
                && self.trying(end, Color::Black, |board| board.is_straight_four(point, direction))
                && !self.makes_five(end, Color::Black)
                && self.foul(end).is_none()
        })
    }

    /// The lines on which a black stone on the empty `point` could go on to a straight four, if no
    /// point were forbidden.
    pub(crate) fn seeming_threes(&mut self, point: Point) -> usize {
        self.trying(point, Color::Black, |board| {
            let seems = |&line: &Direction| {
                board.row(point, line).1.into_iter().any(|end| {
                    board.is_empty(end)
                        && board.trying(end, Color::Black, |board| board.is_straight_four(point, line))
                })
            };
            Direction::ALL.into_iter().filter(seems).count()
        })
    }

    /// Why Black may not play the empty `point`, if there is a reason. There is none outside Renju.
    pub fn foul(&mut self, point: Point) -> Option<Foul> {
        if self.rule != Rule::Renju {
            return None;
        }
        self.trying(point, Color::Black, |board| {
            let lines = Direction::ALL.into_iter();
            if board.in_five(point) {
                None
            } else if lines.clone().any(|line| board.row(point, line).0 > 5) {
                Some(Foul::Overline)
            } else if lines.clone().map(|line| board.fours(point, line)).sum::<usize>() > 1 {
                Some(Foul::DoubleFour)
            } else if lines.filter(|&line| board.is_three(point, line)).count() > 1 {
                Some(Foul::DoubleThree)
            } else {
                None
            }
        })
    }
}
