//! Plays a proof against every legal defence, by the literal rules alone.

use std::{collections::HashSet, fmt};

use super::{Proof, Step};
use crate::{Color, Direction, Foul, Move, Point, literal::Board};

/// What is wrong with the last move of a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A five stands on the board before the first move.
    #[error("the game is over before the first move")]
    GameOver,
    /// The tree holds no move.
    #[error("the proof has no moves")]
    Empty,
    /// The point is taken or off the board.
    #[error("is not on an empty point")]
    NotEmpty,
    /// The attacker passes.
    #[error("is no attack")]
    AttackerPasses,
    /// The attacker plays a forbidden point.
    #[error("is forbidden ({0})")]
    Foul(Foul),
    /// The defender completes a five.
    #[error("makes five for the defender")]
    DefenderWins,
    /// A listed defence has nothing under it.
    #[error("has no answer")]
    Unanswered,
    /// A defence is left out, and so is the pass.
    #[error("is a defence that the proof leaves out")]
    Unlisted,
    /// A defence is left out, and the answer to the pass does not beat it.
    #[error("is a defence that the proof leaves out, and the answer to the pass fails against it")]
    PassAnswerFails,
    /// A transposition leads to no position proved before it.
    #[error("is marked as a transposition, but no earlier line proves its position")]
    UnknownTransposition,
}

/// The first place where a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Gap {
    /// The moves from the proof's position, the one at fault last.
    pub line: Vec<Move>,
    /// What is wrong there.
    pub fault: Fault,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((last, before)) = self.line.split_last() else { return self.fault.fmt(f) };
        if !before.is_empty() {
            let before: Vec<String> = before.iter().map(Move::to_string).collect();
            write!(f, "after {}, ", before.join(" "))?;
        }
        write!(f, "{last} {}", self.fault)
    }
}

impl Proof {
    /// Checks that `attacker`, to move on `board`, wins against every legal defence and the pass.
    /// Where several attacking moves are listed, each must win.
    pub fn check(&self, board: &Board, attacker: Color) -> Result<(), Gap> {
        let mut board = board.clone();
        if board.size().points().any(|point| board.in_five(point)) {
            return Err(Gap { line: Vec::new(), fault: Fault::GameOver });
        }
        let fives = Color::ALL.map(|color| board.five_points(color));
        let proved = self.nodes.iter().any(|node| node.transposes).then(HashSet::new);
        Checker { proof: self, board, attacker, line: Vec::new(), standing_in: false, proved }
            .attack(Proof::ROOT, &fives)
    }
}

/// The points where Black and White would win at once.
type Fives = [Vec<Point>; 2];
/// The attacker's and the defender's stones since the root, sorted.
type Stones = [Vec<Point>; 2];

struct Checker<'a> {
    proof: &'a Proof,
    board: Board,
    attacker: Color,
    line: Vec<Move>,
    /// Whether the answer to a pass is being played against a defence that is not listed.
    standing_in: bool,
    /// The positions won so far with the defender to move, if the proof has transpositions.
    proved: Option<HashSet<Stones>>,
}

impl Checker<'_> {
    fn gap(&self, last: Option<Move>, fault: Fault) -> Result<(), Gap> {
        Err(Gap { line: self.line.iter().copied().chain(last).collect(), fault })
    }

    fn foul(&mut self, point: Point, color: Color) -> Option<Foul> {
        if color == Color::Black { self.board.foul(point) } else { None }
    }

    /// The attacker is to move, after `step`.
    fn attack(&mut self, step: Step, fives: &Fives) -> Result<(), Gap> {
        let (proof, wins) = (self.proof, &fives[self.attacker.index()]);
        if self.standing_in && !wins.is_empty() {
            return Ok(());
        } else if proof.replies(step).next().is_none() {
            return self.gap(None, if step == Proof::ROOT { Fault::Empty } else { Fault::Unanswered });
        }
        for (next, played) in proof.replies(step) {
            let Move::Place(point) = played else { return self.gap(Some(played), Fault::AttackerPasses) };
            if !self.board.is_empty(point) {
                return self.gap(Some(played), Fault::NotEmpty);
            } else if let Some(foul) = self.foul(point, self.attacker) {
                return self.gap(Some(played), Fault::Foul(foul));
            } else if !wins.contains(&point) {
                self.after(played, self.attacker, fives, |checker, fives| checker.defend(next, fives))?;
            }
        }
        Ok(())
    }

    /// The defender is to move, after `step`.
    fn defend(&mut self, step: Step, fives: &Fives) -> Result<(), Gap> {
        if self.proof.transposes(step) {
            let known = self.proved.as_ref().is_some_and(|proved| proved.contains(&stones(&self.line)));
            return if known { Ok(()) } else { self.gap(None, Fault::UnknownTransposition) };
        } else if let Some(&five) = fives[(!self.attacker).index()].first() {
            return self.gap(Some(five.into()), Fault::DefenderWins);
        }
        self.listed_defences(step, fives)?;
        self.other_defences(step, fives)?;
        if let Some(proved) = self.proved.as_mut().filter(|_| !self.standing_in) {
            proved.insert(stones(&self.line));
        }
        Ok(())
    }

    fn listed_defences(&mut self, step: Step, fives: &Fives) -> Result<(), Gap> {
        for (next, played) in self.proof.replies(step) {
            match played {
                Move::Place(point) if !self.board.is_empty(point) && self.standing_in => {}
                Move::Place(point) if !self.board.is_empty(point) => {
                    return self.gap(Some(played), Fault::NotEmpty);
                }
                Move::Place(point) if self.foul(point, !self.attacker).is_some() => {}
                _ => {
                    self.after(played, !self.attacker, fives, |checker, fives| checker.attack(next, fives))?
                }
            }
        }
        Ok(())
    }

    fn other_defences(&mut self, step: Step, fives: &Fives) -> Result<(), Gap> {
        let proof = self.proof;
        let listed = |wanted: Move| proof.replies(step).find(|&(_, played)| played == wanted);
        let pass = listed(Move::Pass).map(|(pass, _)| pass);
        // A five is always allowed, so only a stone on its point takes it away.
        let defences = match fives[self.attacker.index()][..] {
            [] if pass.is_none() => return self.gap(Some(Move::Pass), Fault::Unlisted),
            [] => self.board.size().points().filter(|&point| self.board.is_empty(point)).collect(),
            [block] => vec![block],
            _ => Vec::new(),
        };
        for point in defences {
            if listed(point.into()).is_some() || self.foul(point, !self.attacker).is_some() {
                continue;
            }
            let Some(pass) = pass else { return self.gap(Some(point.into()), Fault::Unlisted) };
            let outer = std::mem::replace(&mut self.standing_in, true);
            let answer =
                self.after(point.into(), !self.attacker, fives, |checker, fives| checker.attack(pass, fives));
            self.standing_in = outer;
            answer.or_else(|_| self.gap(Some(point.into()), Fault::PassAnswerFails))?;
        }
        Ok(())
    }

    /// Answers `question` after a move of `color` that makes no five, then takes the move back.
    fn after<T>(
        &mut self,
        played: Move,
        color: Color,
        fives: &Fives,
        question: impl FnOnce(&mut Self, &Fives) -> T,
    ) -> T {
        self.line.push(played);
        let answer = match played {
            Move::Pass => question(self, fives),
            Move::Place(point) => {
                self.board.set(point, Some(color));
                let fives = Color::ALL.map(|side| self.five_points(side, &fives[side.index()], point));
                let answer = question(self, &fives);
                self.board.set(point, None);
                answer
            }
        };
        self.line.pop();
        answer
    }

    /// Where `color` wins at once, given where it did `before` the stone on `newest`. A new such
    /// point can only be at an end of a row through that stone.
    fn five_points(&mut self, color: Color, before: &[Point], newest: Point) -> Vec<Point> {
        let board = &mut self.board;
        let mut points = before.to_vec();
        points.retain(|&point| board.is_empty(point) && board.makes_five(point, color));
        if board.stone(newest) != Some(color) {
            return points;
        }
        for direction in Direction::ALL {
            let own = |steps: &i32| board.stone(newest.step(direction, *steps)) == Some(color);
            if (-4..=4).filter(own).count() < 4 {
                continue;
            }
            for end in board.row(newest, direction).1 {
                if board.is_empty(end) && !points.contains(&end) && board.makes_five(end, color) {
                    points.push(end);
                }
            }
        }
        points
    }
}

fn stones(line: &[Move]) -> Stones {
    [0, 1].map(|first| {
        let mut points: Vec<Point> =
            line.iter().skip(first).step_by(2).filter_map(|played| played.point()).collect();
        points.sort_unstable();
        points
    })
}
