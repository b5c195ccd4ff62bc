//! The questions that can be put about a proof. The literal rules alone answer them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    Fault, Gap, Proof, Step,
    walk::{Fives, Terms, Walk},
    zone::Zone,
};
use crate::{Color, Point, PointSet, literal::Board};

/// Tests proofs from one position. Each answer that says yes is the length of the win: the most
/// moves that the attacker makes, the five included, leaving out those after a transposition.
pub struct Referee<'a> {
    board: Board,
    attacker: Color,
    fives: Fives,
    /// Whether large trees are spread over the threads of the current rayon pool.
    pub parallel: bool,
    /// Whether a defence is replayed even where it is too far away to matter. That is far slower,
    /// and gives the same verdict.
    pub exhaustive: bool,
    /// Is told of every so many moves made, and ends the check by answering no.
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

impl Referee<'_> {
    /// A referee for wins by `attacker` on `board`.
    pub fn new(mut board: Board, attacker: Color) -> Self {
        let fives = Color::ALL.map(|color| board.five_points(color));
        Referee { board, attacker, fives, parallel: false, exhaustive: false, go_on: &|_| true }
    }

    /// Checks that `proof` wins against every legal defence and the pass. Where several attacking
    /// moves are listed, each must win.
    pub fn check(&self, proof: &Proof) -> Result<u16, Gap> {
        if self.board.size().points().any(|point| self.board.in_five(point)) {
            return Err(Gap { line: Vec::new(), fault: Fault::GameOver });
        }
        let mut terms = self.terms(proof);
        if proof.has_transpositions() {
            terms.checked.resize_with(proof.move_count() + 1, AtomicBool::default);
        }
        let length = match (Walk::new(&terms, &self.board), &mut Zone::new(0)) {
            (mut walk, zone) if proof.defender_first => walk.defend(Proof::ROOT, &self.fives, zone),
            (mut walk, zone) => walk.attack(Proof::ROOT, &self.fives, zone),
        }?;
        let side = if proof.defender_first { !self.attacker } else { self.attacker };
        let checked = |step: Step| terms.checked[step.index()].load(Relaxed);
        let unknown = || proof.unknown_transposition(&self.board, side, checked);
        match (!terms.checked.is_empty()).then(unknown).flatten() {
            Some(step) => Err(Gap { line: proof.line_to(step), fault: Fault::UnknownTransposition }),
            None => Ok(length),
        }
    }

    /// The defences that `answer`, which wins after a pass, must be replayed against. It beats all others.
    pub fn zone(&self, answer: &Proof) -> PointSet {
        let (terms, mut zone) = (self.terms(answer), Zone::new(1));
        match Walk::new(&terms, &self.board).attack(Proof::ROOT, &self.fives, &mut zone) {
            Ok(_) => zone.nearest(),
            Err(_) => PointSet::full(self.board.size()),
        }
    }

    /// Whether `answer`, which was made for another defence, beats the one on the empty point `defence`.
    /// The defender has no five to make.
    pub fn beats(&self, answer: &Proof, defence: Point) -> Option<u16> {
        let terms = self.terms(answer);
        Walk::new(&terms, &self.board).stand_in(defence, Proof::ROOT, &self.fives, &mut Zone::new(0)).ok()
    }

    fn terms<'a>(&'a self, proof: &'a Proof) -> Terms<'a> {
        Terms {
            proof,
            attacker: self.attacker,
            exhaustive: self.exhaustive,
            go_on: self.go_on,
            stopped: false.into(),
            sizes: if self.parallel { proof.sizes() } else { Vec::new() },
            checked: Vec::new(),
        }
    }
}
