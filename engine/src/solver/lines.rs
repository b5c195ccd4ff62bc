//! Walks a proved win: its main line, and the other moves that win along it.
//!
//! The table may have lost any part of a proof, so each step asks again; mostly that is one look-up.

use std::cmp::Reverse;

use kagetsu_rules::{Move, Point, Position, Threat};

use super::{
    budget::Spent,
    chain::Chain,
    expand::{Attacks, Danger},
    table::Value,
    task::{Alternatives, Threats},
    team::Team,
    worker::{Goal, shorter},
};

/// The nodes that each alternative gets in the first round, so that a hard one cannot starve the rest.
const FIRST_SHARE: u64 = 2000;

/// How the attacker, to move, wins.
pub(super) enum Attack {
    Five(Point),
    Chain(Chain),
    Threat { point: Point, length: u16 },
}

impl Attack {
    /// The attacking moves against the longest defence, the five included.
    pub fn length(&self) -> u16 {
        match self {
            Attack::Five(_) => 1,
            Attack::Chain(chain) => chain.length(),
            Attack::Threat { length, .. } => *length,
        }
    }
}

impl Team<'_> {
    /// A win of at most `length` moves for the attacker, who is to move.
    pub fn attack(&mut self, length: u16) -> Result<Option<Attack>, Spent> {
        if let Some(Value::Won { length, best: Some(point) }) = self.known(length) {
            return Ok(Some(Attack::Threat { point, length }));
        }
        let only_fours = self.first.threats == Threats::Fours;
        let at_once = self.attack_at_once(Goal { length, exhaustive: only_fours })?;
        if only_fours || at_once.is_some() {
            return Ok(at_once);
        }
        match self.settle(length, u64::MAX)? {
            Value::Won { length, best: Some(point) } => Ok(Some(Attack::Threat { point, length })),
            Value::Won { best: None, .. } => self.attack_at_once(Goal { length, exhaustive: true }),
            Value::Open(_) | Value::Failed => Ok(None),
        }
    }

    fn attack_at_once(&mut self, goal: Goal) -> Result<Option<Attack>, Spent> {
        Ok(match self.first.attacks(goal)? {
            Attacks::Five(point) => Some(Attack::Five(point)),
            Attacks::Chain(chain) => Some(Attack::Chain(chain)),
            Attacks::Threats(_) => None,
        })
    }

    /// [`Team::attack`] inside a proof.
    pub fn known_attack(&mut self, length: u16) -> Result<Attack, Spent> {
        self.attack(length)?.ok_or_else(unproved)
    }

    /// What the defender, to move inside a proof, faces.
    pub fn known_danger(&mut self, length: u16) -> Result<Danger, Spent> {
        match self.first.danger(Goal { length, exhaustive: false })? {
            Danger::None => self.first.danger(Goal { length, exhaustive: true }),
            danger => Ok(danger),
        }
    }

    /// The line that `attack` begins. If it is `exact`, no win is shorter than `length`, and the
    /// defences are proved to be the longest.
    pub fn main_line(&mut self, attack: Attack, length: u16, exact: bool) -> Result<Vec<Move>, Spent> {
        let line = self.play_main_line(attack, length, exact).map(|()| self.first.position.moves().collect());
        self.first.go_to(&[]);
        line
    }

    fn play_main_line(&mut self, mut attack: Attack, mut length: u16, exact: bool) -> Result<(), Spent> {
        while let Attack::Threat { point, .. } = attack {
            self.first.play(point.into());
            length = shorter(length);
            let (defence, chain) = match self.known_danger(length)? {
                Danger::None => return Err(unproved()),
                Danger::Five => break,
                Danger::Four(block) => (block.into(), None),
                Danger::Chain(chain) => (self.main_defence(Some(&chain), length, exact)?, Some(chain)),
                Danger::Slow => (self.main_defence(None, length, exact)?, None),
            };
            self.first.play(defence);
            attack = match chain {
                Some(chain) if defence == Move::Pass => Attack::Chain(chain),
                _ => self.known_attack(length)?,
            };
        }
        match attack {
            Attack::Five(point) => self.first.play(point.into()),
            Attack::Chain(chain) => {
                chain
                    .moves(&mut self.first.board)
                    .into_iter()
                    .for_each(|point| self.first.play(point.into()));
                self.play_ending();
            }
            Attack::Threat { .. } => self.play_ending(),
        }
        Ok(())
    }

    fn play_ending(&mut self) {
        ending(&self.first.position).into_iter().for_each(|played| self.first.play(played));
    }

    /// The defence that lasts longest. Fours that only delay are left for an exact line.
    fn main_defence(&mut self, chain: Option<&Chain>, length: u16, exact: bool) -> Result<Move, Spent> {
        let points = match chain {
            Some(chain) => self.first.defences(chain),
            None => self.first.legal_points().collect(),
        };
        let mut ranked = Vec::new();
        for point in points {
            let delays = chain.is_some_and(|chain| chain.is_only_delayed(&mut self.first.board, point));
            let lasts = self.after(point.into(), |team| team.known_attack(length))?.length();
            // Of a quiet move's many defences that last equally long, the natural one takes a point that the attacker wants.
            let blocks = chain.is_none().then(|| self.first.position.threat(point, self.first.attacker));
            ranked.push((delays, Reverse((lasts, blocks)), point));
        }
        ranked.sort_unstable();
        let others: Vec<Point> = self.first.legal_points().filter(|&point| !points.contains(point)).collect();
        let stones = ranked.into_iter().map(|(.., point)| point).chain(others);
        for defence in stones.map(Move::Place).chain([Move::Pass]) {
            if !exact || self.after(defence, |team| team.attack(shorter(length)))?.is_none() {
                return Ok(defence);
            }
        }
        Err(unproved())
    }

    /// The other winning moves along `line` that make five by the attacker's move number `length`, as far
    /// as the budget goes.
    pub fn alternatives(&mut self, line: &[Move], length: u16) -> Vec<Alternatives> {
        let mut found = Vec::new();
        for index in (0..line.len()).step_by(2) {
            self.first.go_to(&line[..index]);
            if self.first.fives(self.first.attacker).next().is_none() {
                let mut unknown: Vec<Point> = self.first.legal_points().collect();
                let fours = self.first.four_points(self.first.attacker);
                let any = self.first.threats != Threats::Fours;
                unknown.retain(|&point| line[index] != point.into() && (any || fours.contains(point)));
                found.push(Alternatives { index, wins: Vec::new(), unknown });
            }
        }
        let mut share = FIRST_SHARE;
        while found.iter().any(|moves| !moves.unknown.is_empty())
            && found.iter_mut().try_for_each(|moves| self.sort_out(line, length, moves, share)).is_ok()
        {
            share = share.saturating_mul(4);
        }
        found.iter_mut().for_each(|moves| moves.wins.sort_unstable());
        found
    }

    fn sort_out(
        &mut self,
        line: &[Move],
        length: u16,
        moves: &mut Alternatives,
        share: u64,
    ) -> Result<(), Spent> {
        self.first.go_to(&line[..moves.index]);
        let left = (0..=moves.index / 2).fold(length, |length, _| shorter(length));
        for point in moves.unknown.clone() {
            match self.after(point.into(), |team| team.settle(left, share))? {
                Value::Open(_) => continue,
                Value::Won { .. } => moves.wins.push(point),
                Value::Failed => {}
            }
            moves.unknown.retain(|&other| other != point);
        }
        Ok(())
    }
}

/// How the game ends for a side to move that faces an unstoppable four: by a block and the five, or
/// else by Black's foul.
pub(crate) fn ending(position: &Position) -> Vec<Move> {
    let fives = position.points_at_least(!position.side(), Threat::Five);
    match fives.iter().find(|&point| position.allows(position.side(), point)) {
        Some(block) => {
            [block].into_iter().chain(fives.iter().find(|&five| five != block)).map(Move::Place).collect()
        }
        None => fives.iter().take(1).map(Move::Place).collect(),
    }
}

/// A part of a proof does not hold when it is asked for again, which takes two positions with one
/// key. No win may be announced then, so the solve ends as if its budget had.
pub(super) fn unproved() -> Spent {
    debug_assert!(false, "a proved position does not win");
    Spent
}
