//! The definitions of each kind of win as searches that try every move. They share nothing with the solver.

use std::collections::HashMap;

use kagetsu_rules::{Move, Point, Position, Threat};

/// More attacking moves than any board holds.
pub const ANY_LENGTH: u32 = 1000;

/// The search took more nodes than it was given.
#[derive(Debug)]
pub struct TooHard;

pub struct Plain {
    position: Position,
    nodes_left: u64,
    known: HashMap<(u64, u32, bool), bool>,
    known_anyhow: HashMap<(u64, u32), bool>,
}

impl Plain {
    pub fn new(position: &Position, nodes: u64) -> Plain {
        Plain {
            position: position.clone(),
            nodes_left: nodes,
            known: HashMap::new(),
            known_anyhow: HashMap::new(),
        }
    }

    fn after(
        &mut self,
        played: Move,
        ask: impl FnOnce(&mut Plain) -> Result<bool, TooHard>,
    ) -> Result<bool, TooHard> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(TooHard)?;
        self.position.play(played);
        let answer = ask(self);
        self.position.undo();
        answer
    }

    /// The legal moves that make at least `threat`.
    fn moves(&self, threat: Option<Threat>) -> Vec<Point> {
        let (position, side) = (&self.position, self.position.side());
        let points = threat.map_or(position.empty_points(), |threat| position.points_at_least(side, threat));
        points.iter().filter(|&point| position.allows(side, point)).collect()
    }

    /// Whether the side to move makes five within `length` moves, by fours or by any `threats`.
    pub fn wins(&mut self, length: u32, threats: bool) -> Result<bool, TooHard> {
        let (side, key) = (self.position.side(), (self.position.key(), length, threats));
        if length == 0 || self.position.has_at_least(side, Threat::Five) {
            return Ok(length > 0);
        } else if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let mut won = threats && self.wins(length, false)?;
        for point in self.moves((!threats).then_some(Threat::Four)) {
            won = won || self.wins_by(point, length, threats)?;
        }
        self.known.insert(key, won);
        Ok(won)
    }

    /// Whether the side to move makes five within `length` moves of any kind, against every defence.
    pub fn wins_anyhow(&mut self, length: u32) -> Result<bool, TooHard> {
        if length <= 1 || self.position.has_at_least(self.position.side(), Threat::Five) {
            return Ok(length > 0 && self.position.has_at_least(self.position.side(), Threat::Five));
        } else if let Some(&known) = self.known_anyhow.get(&(self.position.key(), length)) {
            return Ok(known);
        }
        let mut won = false;
        for point in self.moves(None) {
            won = won || self.wins_anyhow_by(point, length)?;
        }
        self.known_anyhow.insert((self.position.key(), length), won);
        Ok(won)
    }

    /// [`Plain::wins_anyhow`], beginning on `point`, which makes no five.
    pub fn wins_anyhow_by(&mut self, point: Point, length: u32) -> Result<bool, TooHard> {
        self.after(point.into(), |plain| {
            let mut lost = !plain.position.has_at_least(plain.position.side(), Threat::Five);
            for defence in [Move::Pass].into_iter().chain(plain.moves(None).into_iter().map(Move::Place)) {
                lost = lost && plain.after(defence, |plain| plain.wins_anyhow(length - 1))?;
            }
            Ok(lost)
        })
    }

    /// [`Plain::wins`], beginning on `point`, which makes no five.
    pub fn wins_by(&mut self, point: Point, length: u32, threats: bool) -> Result<bool, TooHard> {
        let rest = if length == ANY_LENGTH { length } else { length - 1 };
        self.after(point.into(), |plain| plain.loses(rest, threats))
    }

    fn loses(&mut self, length: u32, threats: bool) -> Result<bool, TooHard> {
        let defender = self.position.side();
        let fives = self.position.points_at_least(!defender, Threat::Five);
        if length == 0 || self.position.has_at_least(defender, Threat::Five) {
            return Ok(false);
        }
        let mut defences: Vec<Move> = Vec::new();
        if fives.is_empty() {
            if !threats || !self.after(Move::Pass, |plain| plain.wins(ANY_LENGTH, false))? {
                return Ok(false);
            }
            defences.push(Move::Pass);
            defences.extend(self.moves(None).into_iter().map(Move::Place));
        } else {
            defences
                .extend(fives.iter().filter(|&block| self.position.allows(defender, block)).map(Move::Place));
        }
        for defence in defences {
            if !self.after(defence, |plain| plain.wins(length, threats))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
