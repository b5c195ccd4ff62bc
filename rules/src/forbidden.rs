//! Black's forbidden points, from the position's patterns.
//!
//! An overline or a double-four can be read off a point's patterns. A double-three cannot: a three
//! counts only if a straight-four point of it is playable, and that question recurses.

use crate::{Color, Direction, Foul, Pattern, Point, Position, Rule, Threat};

/// What a black stone would do.
#[derive(PartialEq)]
enum Verdict {
    Five,
    Foul(Foul),
    Plain,
}

/// The black stones put down in thought so far, newest first.
struct Trial<'a> {
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Position {
    /// Whether Black, whoever is to move, may not play `point`. It is false outside Renju.
    #[inline]
    pub fn is_forbidden(&self, point: Point) -> bool {
        match self.threat(point, Color::Black) {
            Threat::Foul => true,
            Threat::DoubleThree | Threat::FourThree | Threat::OpenFour if self.rule() == Rule::Renju => {
                self.has_two_threes(point) && self.foul(point).is_some()
            }
            _ => false,
        }
    }

    /// Whether `color` can put a stone on the empty `point` without a foul.
    #[inline]
    pub fn allows(&self, color: Color, point: Point) -> bool {
        color == Color::White || !self.is_forbidden(point)
    }

    /// Whether Black's patterns at `point` hold two open threes, true or false ones.
    #[inline]
    pub fn has_two_threes(&self, point: Point) -> bool {
        Direction::ALL
            .into_iter()
            .filter(|&line| self.pattern(point, Color::Black, line).is_open_three())
            .count()
            > 1
    }

    /// Why Black, whoever is to move, may not play `point`, if there is a reason.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        if self.rule() != Rule::Renju || self.threat(point, Color::Black) < Threat::Foul {
            return None;
        }
        match self.judge(point, None) {
            Verdict::Foul(foul) => Some(foul),
            Verdict::Five | Verdict::Plain => None,
        }
    }

    /// Every forbidden point with its reason, row by row from a1.
    pub fn forbidden_points(&self) -> impl Iterator<Item = (Point, Foul)> + '_ {
        self.points_at_least(Color::Black, Threat::Foul)
            .iter()
            .filter_map(|point| Some((point, self.foul(point)?)))
    }

    fn judge(&self, point: Point, trial: Option<&Trial<'_>>) -> Verdict {
        let lines = Direction::ALL.map(|direction| self.line_with(point, direction, trial));
        let patterns = lines.map(|line| Pattern::unpack(self.pair(line, 0), Color::Black));
        let count = |kind: fn(Pattern) -> bool| patterns.into_iter().filter(|&pattern| kind(pattern)).count();
        if patterns.contains(&Pattern::Five) {
            return Verdict::Five;
        } else if patterns.contains(&Pattern::Overline) {
            return Verdict::Foul(Foul::Overline);
        } else if patterns.contains(&Pattern::DoubleFour) || count(Pattern::is_four) > 1 {
            return Verdict::Foul(Foul::DoubleFour);
        }

        let trial = Trial { point, earlier: trial };
        let mut possible = count(Pattern::is_open_three);
        let mut confirmed = 0;
        for direction in Direction::ALL.into_iter().filter(|line| patterns[line.index()].is_open_three()) {
            if possible < 2 || confirmed == 2 {
                break;
            } else if self.is_true_three(lines[direction.index()], direction, &trial) {
                confirmed += 1;
            } else {
                possible -= 1;
            }
        }
        if confirmed == 2 { Verdict::Foul(Foul::DoubleThree) } else { Verdict::Plain }
    }

    /// Whether the newest trial stone's row can become a straight four by a move that is neither
    /// a foul nor a five.
    fn is_true_three(&self, line: u64, direction: Direction, trial: &Trial<'_>) -> bool {
        let line = Position::with_stone(line, 0, Color::Black);
        [-1, 1].into_iter().map(|sign| Position::row_end(line, sign, Color::Black)).any(|steps| {
            Pattern::unpack(self.pair(line, steps), Color::Black) == Pattern::OpenFour
                && self.judge(trial.point.step(direction, steps), Some(trial)) == Verdict::Plain
        })
    }

    /// The line through `point` with the trial stones on it.
    fn line_with(&self, point: Point, direction: Direction, trial: Option<&Trial<'_>>) -> u64 {
        let (dx, dy) = direction.offset();
        std::iter::successors(trial, |trial| trial.earlier).fold(
            self.line(point, direction),
            |line, trial| {
                let x = trial.point.col() as i32 - point.col() as i32;
                let y = trial.point.row() as i32 - point.row() as i32;
                let steps = if dx == 0 { y } else { x };
                let on_line = (x, y) == (dx * steps, dy * steps) && steps.abs() <= 10;
                if on_line { Position::with_stone(line, steps, Color::Black) } else { line }
            },
        )
    }
}
