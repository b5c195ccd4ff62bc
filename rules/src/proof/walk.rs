//! Plays a proof against every legal defence.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{Fault, Gap, Proof, Shortcut, Step, zone::Zone};
use crate::{Color, Direction, Foul, Move, Point, PointSet, literal::Board};

/// The moves between two calls of `go_on`.
const BATCH: u64 = 4096;
/// The moves under a turn of the defender's from which threads share its defences.
const LARGE: u32 = 2000;
/// The most positions after delaying fours that one thread remembers.
const MAX_DELAYED: usize = 20_000;

/// The points where Black and White would win at once.
pub(super) type Fives = [Vec<Point>; 2];
/// The length of the win, or its first gap.
type Checked = Result<u16, Gap>;

/// What the threads of one check have in common.
pub(super) struct Terms<'a> {
    pub proof: &'a Proof,
    pub attacker: Color,
    pub exhaustive: bool,
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
    pub stopped: AtomicBool,
    /// The moves under each step, if threads are to share the work.
    pub sizes: Vec<u32>,
    /// Whether each step has been checked in its own position, if transpositions ask for that.
    pub checked: Vec<AtomicBool>,
}

pub(super) struct Walk<'a> {
    terms: &'a Terms<'a>,
    board: Board,
    stones: [PointSet; 2],
    line: Vec<Move>,
    /// Whether an answer is being played in a position that it was not written for.
    standing_in: bool,
    /// Whether the line has a delaying four that the proof leaves out.
    is_delayed: bool,
    /// Such fours can come in any order, so what is won after them is remembered.
    delayed: HashMap<(Step, [PointSet; 2], usize), (u16, Zone)>,
    /// The moves that `go_on` has not been told of.
    moves: u64,
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        (self.terms.go_on)(self.moves);
    }
}

impl<'a> Walk<'a> {
    pub fn new(terms: &'a Terms<'a>, board: &Board) -> Walk<'a> {
        let of = |color| board.size().points().filter(|&point| board.stone(point) == Some(color)).collect();
        Walk {
            terms,
            board: board.clone(),
            stones: Color::ALL.map(of),
            line: Vec::new(),
            standing_in: false,
            is_delayed: false,
            delayed: HashMap::new(),
            moves: 0,
        }
    }

    /// A walk from the same place, for another thread.
    fn fork(&self) -> Walk<'a> {
        Walk {
            board: self.board.clone(),
            line: self.line.clone(),
            delayed: HashMap::new(),
            moves: 0,
            ..*self
        }
    }

    fn gap(&self, last: Option<Move>, fault: Fault) -> Checked {
        let fault = if self.terms.stopped.load(Relaxed) { Fault::Stopped } else { fault };
        Err(Gap { line: self.line.iter().copied().chain(last).collect(), fault })
    }

    fn foul(&mut self, point: Point, color: Color) -> Option<Foul> {
        if color == Color::Black { self.board.foul(point) } else { None }
    }

    /// Notes that `step` is reached, and settles it if it is a transposition. Those are looked up at the end.
    fn arrive(&mut self, step: Step, zone: &mut Zone) -> Option<Checked> {
        let noted = self.terms.checked.get(step.index()).filter(|_| !self.standing_in);
        noted.inspect(|checked| checked.store(true, Relaxed));
        (self.terms.proof.shortcut(step) == Some(Shortcut::Transposes)).then(|| {
            zone.mark_all(self.board.size());
            if noted.is_some() { Ok(0) } else { self.gap(None, Fault::UnknownTransposition) }
        })
    }

    /// The attacker is to move, after `step`.
    pub fn attack(&mut self, step: Step, fives: &Fives, zone: &mut Zone) -> Checked {
        let proof = self.terms.proof;
        if let Some(&five) = fives[self.terms.attacker.index()].first().filter(|_| self.standing_in) {
            zone.mark(five);
            return Ok(1);
        } else if let Some(settled) = self.arrive(step, zone) {
            return settled;
        } else if proof.replies(step).next().is_none() {
            return self.gap(None, if step == Proof::ROOT { Fault::Empty } else { Fault::Unanswered });
        }
        proof.replies(step).try_fold(0, |longest, (next, played)| match played {
            Move::Place(point) => Ok(self.attack_at(point, next, fives, zone)?.max(longest)),
            Move::Pass => self.gap(Some(played), Fault::AttackerPasses),
        })
    }

    /// The attacker plays `point`, and the defences are those after `next`.
    fn attack_at(&mut self, point: Point, next: Step, fives: &Fives, zone: &mut Zone) -> Checked {
        let attacker = self.terms.attacker;
        if !self.board.is_empty(point) {
            return self.gap(Some(point.into()), Fault::NotEmpty);
        }
        zone.mark(point);
        if fives[attacker.index()].contains(&point) {
            return Ok(1);
        } else if let Some(foul) = self.foul(point, attacker) {
            return self.gap(Some(point.into()), Fault::Foul(foul));
        }
        // White's stones take threes and fours away, but one anywhere may make a false three true.
        if zone.wanted() > 0 && self.board.rule().restricts(attacker) && self.board.seeming_threes(point) > 1
        {
            zone.mark_all(self.board.size());
        }
        Ok(1 + self.after(point.into(), attacker, fives, |walk, fives| walk.defend(next, fives, zone))?)
    }

    /// The defender is to move, after `step`.
    pub fn defend(&mut self, step: Step, fives: &Fives, zone: &mut Zone) -> Checked {
        let attacker = self.terms.attacker;
        if let Some(settled) = self.arrive(step, zone) {
            return settled;
        } else if let Some(&five) = fives[(!attacker).index()].first() {
            return self.gap(Some(five.into()), Fault::DefenderWins);
        } else if !self.is_delayed || !fives[attacker.index()].is_empty() {
            return self.defences(step, fives, zone);
        }
        let key = (step, self.stones, zone.wanted());
        if !self.delayed.contains_key(&key) {
            let mut own = Zone::new(zone.wanted());
            let length = self.defences(step, fives, &mut own)?;
            if self.delayed.len() >= MAX_DELAYED {
                self.delayed.clear();
            }
            self.delayed.insert(key, (length, own));
        }
        let (length, own) = &self.delayed[&key];
        zone.add(own);
        Ok(*length)
    }

    fn defences(&mut self, step: Step, fives: &Fives, zone: &mut Zone) -> Checked {
        let (Terms { proof, attacker, .. }, size) = (self.terms, self.board.size());
        let wins = &fives[attacker.index()];
        zone.mark_windows(&self.stones[attacker.index()], &self.stones[(!*attacker).index()], size);
        wins.iter().for_each(|&five| zone.mark(five));

        let pass = proof.replies(step).find(|&(_, played)| played == Move::Pass).map(|(pass, _)| pass);
        let answers = proof.replies(step).scan(None, |answer, (next, played)| {
            let shared = answer.filter(|_| proof.shortcut(next) == Some(Shortcut::SameAnswer));
            *answer = shared.or(Some(next));
            Some((next, played, shared))
        });
        let stones = answers.filter(|&(next, ..)| Some(next) != pass);
        let mut length = self.each(step, stones, zone, |walk, (next, played, shared), zone| {
            walk.listed(played, next, shared, fives, zone)
        })?;

        let mut near = None;
        if let Some(pass) = pass {
            let own = near.insert(Zone::new(zone.wanted() + 1));
            length = length
                .max(self.after(Move::Pass, !*attacker, fives, |walk, fives| walk.attack(pass, fives, own))?);
            zone.add_pass(own, size);
        }
        let is_listed = |point: Point| proof.replies(step).any(|(_, played)| played == point.into());
        // A five is always allowed, so only a stone on its point takes it away.
        let others = match (&wins[..], near) {
            ([], None) => return self.gap(Some(Move::Pass), Fault::Unlisted),
            ([], Some(near)) => {
                let listed = proof.replies(step).filter_map(|(_, played)| played.point()).collect();
                let points = if self.terms.exhaustive { PointSet::full(size) } else { near.nearest() };
                points - self.stones[0] - self.stones[1] - listed
            }
            (&[block], _) if !is_listed(block) => PointSet::from_iter([block]),
            _ => return Ok(length.max(1)),
        };
        let unlisted =
            |walk: &mut Self, point, zone: &mut Zone| walk.unlisted(point, step, pass, fives, zone);
        Ok(self.each(step, others.iter(), zone, unlisted)?.max(length).max(1))
    }

    /// The longest of the wins that `check` finds against the `defences` after `step`.
    fn each<T: Send>(
        &mut self,
        step: Step,
        mut defences: impl Iterator<Item = T>,
        zone: &mut Zone,
        check: impl Fn(&mut Self, T, &mut Zone) -> Checked + Sync,
    ) -> Checked {
        if self.is_delayed || self.terms.sizes.get(step.index()).is_none_or(|&size| size < LARGE) {
            return defences.try_fold(0, |longest, defence| Ok(check(self, defence, zone)?.max(longest)));
        }
        let apart = |defence| {
            let mut own = Zone::new(zone.wanted());
            (check(&mut self.fork(), defence, &mut own), own)
        };
        let results: Vec<_> = defences.collect::<Vec<T>>().into_par_iter().map(apart).collect();
        results.into_iter().try_fold(0, |longest, (length, own)| {
            zone.add(&own);
            Ok(length?.max(longest))
        })
    }

    /// Whether the defender may not play `point`. Another stone anywhere might allow it.
    fn is_excused(&mut self, point: Point, zone: &mut Zone) -> bool {
        self.foul(point, !self.terms.attacker).inspect(|_| zone.mark_all(self.board.size())).is_some()
    }

    /// A defence whose answer is after `next`, or else after the step that it has `shared` one with.
    fn listed(
        &mut self,
        played: Move,
        next: Step,
        shared: Option<Step>,
        fives: &Fives,
        zone: &mut Zone,
    ) -> Checked {
        match (played, shared) {
            (Move::Place(point), _) if !self.board.is_empty(point) && self.standing_in => Ok(0),
            (Move::Place(point), _) if !self.board.is_empty(point) => self.gap(Some(played), Fault::NotEmpty),
            (Move::Place(point), _) if self.is_excused(point, zone) => Ok(0),
            (Move::Place(point), Some(answer)) => self
                .stand_in(point, answer, fives, zone)
                .or_else(|_| self.gap(Some(played), Fault::SharedAnswerFails)),
            _ => {
                self.after(played, !self.terms.attacker, fives, |walk, fives| walk.attack(next, fives, zone))
            }
        }
    }

    /// A defence that is left out after `step`.
    fn unlisted(
        &mut self,
        point: Point,
        step: Step,
        pass: Option<Step>,
        fives: &Fives,
        zone: &mut Zone,
    ) -> Checked {
        if let Some(pass) = pass {
            let length = self.stand_in(point, pass, fives, zone);
            if let Ok(length) = length.or_else(|_| self.delay(point, step, fives, zone)) {
                return Ok(length);
            }
        }
        match pass {
            _ if self.is_excused(point, zone) => Ok(0),
            Some(_) => self.gap(Some(point.into()), Fault::PassAnswerFails),
            None => self.gap(Some(point.into()), Fault::Unlisted),
        }
    }

    /// Plays what is listed after `answer` against `defence`.
    pub fn stand_in(&mut self, defence: Point, answer: Step, fives: &Fives, zone: &mut Zone) -> Checked {
        let outer = std::mem::replace(&mut self.standing_in, true);
        let length = self.after(defence.into(), !self.terms.attacker, fives, |walk, fives| {
            walk.attack(answer, fives, zone)
        });
        self.standing_in = outer;
        length
    }

    /// Blocks the defender's `four`, and goes through the defences after `step` again.
    fn delay(&mut self, four: Point, step: Step, fives: &Fives, zone: &mut Zone) -> Checked {
        let (outer, defender) = ((self.standing_in, self.is_delayed), !self.terms.attacker);
        (self.standing_in, self.is_delayed) = (true, true);
        let length =
            self.after(four.into(), defender, fives, |walk, fives| match fives[defender.index()][..] {
                [block] if walk.terms.proof.omits_delays => walk.attack_at(block, step, fives, zone),
                _ => walk.gap(None, Fault::Unlisted),
            });
        (self.standing_in, self.is_delayed) = outer;
        length
    }

    /// Answers `question` after a move of `color` that makes no five, then takes the move back.
    fn after(
        &mut self,
        played: Move,
        color: Color,
        fives: &Fives,
        question: impl FnOnce(&mut Self, &Fives) -> Checked,
    ) -> Checked {
        self.moves += 1;
        if self.moves >= BATCH && !(self.terms.go_on)(std::mem::take(&mut self.moves)) {
            self.terms.stopped.store(true, Relaxed);
        }
        if self.terms.stopped.load(Relaxed) {
            return self.gap(Some(played), Fault::Stopped);
        }
        self.line.push(played);
        let answer = match played {
            Move::Pass => question(self, fives),
            Move::Place(point) => {
                self.board.set(point, Some(color));
                self.stones[color.index()].insert(point);
                let fives = Color::ALL.map(|side| self.five_points(side, &fives[side.index()], point));
                let answer = question(self, &fives);
                self.stones[color.index()].remove(point);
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
