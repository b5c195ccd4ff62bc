//! One thread's boards and memory, and the question that it works on.

use kagetsu_eval::Evaluator;
use kagetsu_rules::{Color, Move, Position, bitboard::Bitboard};

use super::{
    budget::Meter,
    node::Cache,
    openings::Openings,
    task::Threats,
    vcf::{UNLIMITED, Vcf, scatter},
};

/// The question that a search answers.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The most moves that the attacker may still make, the five included.
    pub length: u16,
    /// Whether every threat is tried. If not, a failure proves nothing.
    pub exhaustive: bool,
}

impl Goal {
    /// The goal after a move by the attacker or by the defender.
    pub fn after(self, attack: bool) -> Goal {
        if attack { Goal { length: shorter(self.length), ..self } } else { self }
    }

    /// A result holds only for its own limit on the length.
    pub fn key(self, position_key: u64) -> u64 {
        position_key ^ scatter(self.length.into())
    }
}

/// What is left of `length` after an attacking move.
pub(super) fn shorter(length: u16) -> u16 {
    if length == UNLIMITED { length } else { length.saturating_sub(1) }
}

/// When a search hands back although the position is still open.
#[derive(Clone, Copy)]
pub(super) struct Pause {
    pub nodes: u64,
    pub stored: u64,
}

pub(super) struct Worker<'a> {
    pub position: Position,
    pub board: Bitboard,
    /// A search of fours alone has none.
    pub evaluator: Option<Evaluator>,
    /// Whether moves are ordered by the network, or by their patterns alone.
    pub is_guided: bool,
    pub attacker: Color,
    pub threats: Threats,
    pub vcf: Vcf,
    /// Those of the attacker's position that was expanded last.
    pub openings: Openings,
    pub meter: Meter<'a>,
    /// The positions that this thread has added to the table.
    pub stored: u64,
    pub cache: Cache,
}

impl<'a> Worker<'a> {
    /// A worker at `root`, which keeps at most `bytes` of its own.
    pub fn new(
        root: &Position,
        attacker: Color,
        threats: Threats,
        meter: Meter<'a>,
        bytes: usize,
    ) -> Worker<'a> {
        let stones = Color::ALL.map(|color| root.stones(color));
        let cache_bytes = if threats == Threats::Fours { 0 } else { bytes / 4 * 3 };
        Worker {
            position: Position::with_stones(root.rule(), root.size(), stones, root.side()),
            board: Bitboard::new(root),
            evaluator: (threats != Threats::Fours).then(|| Evaluator::new(root)),
            is_guided: false,
            attacker,
            threats,
            vcf: Vcf::new(bytes - cache_bytes),
            meter,
            openings: Openings::default(),
            stored: 0,
            cache: Cache::new(cache_bytes),
        }
    }

    pub fn attacking(&self) -> bool {
        self.position.side() == self.attacker
    }

    pub fn play(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.board.flip(point, self.position.side());
        }
        let delta = self.position.play(played);
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.push(delta);
        }
    }

    pub fn undo(&mut self) {
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.pop();
        }
        if let Some(Move::Place(point)) = self.position.undo() {
            self.board.flip(point, self.position.side());
        }
    }

    /// Goes to the position that `line` reaches from the root.
    pub fn go_to(&mut self, line: &[Move]) {
        let common = self.position.moves().zip(line).take_while(|(made, wanted)| made == *wanted).count();
        while self.position.moves().len() > common {
            self.undo();
        }
        line[common..].iter().for_each(|&played| self.play(played));
    }

    pub fn pause_after(&self, nodes: u64, stored: u64) -> Pause {
        Pause { nodes: self.meter.nodes().saturating_add(nodes), stored: self.stored.saturating_add(stored) }
    }

    pub fn has_reached(&self, pause: Pause) -> bool {
        self.meter.nodes() >= pause.nodes || self.stored >= pause.stored
    }
}
