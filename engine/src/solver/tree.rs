//! Writes a proved win out as a tree.

use std::collections::HashSet;

use kagetsu_rules::{
    Move, Point,
    proof::{Proof, Shortcut, Step},
};

use super::{
    budget::Spent,
    chain::Chain,
    expand::Danger,
    lines::{Attack, unproved},
    team::Team,
    worker::shorter,
};

/// A defender's spare fours can be played in any order, and a tree repeats the whole win after
/// each order. One of more moves than this spells out each position only once.
const MAX_PLAIN_MOVES: usize = 100_000;

struct Writer<'a, 'b> {
    team: &'a mut Team<'b>,
    proof: Proof,
    /// The positions written so far, if transpositions are marked.
    written: Option<HashSet<u64>>,
    /// Whether the fours that seem only to delay are left out. The proof is marked if any is.
    is_lean: bool,
}

impl Team<'_> {
    /// The tree of a win in `length` moves, with `line` as its first variation.
    pub fn proof(&mut self, line: &[Move], length: u16) -> Result<Proof, Spent> {
        let mut writer = Writer { team: self, proof: Proof::default(), written: None, is_lean: false };
        writer.attack(Proof::ROOT, line, length)?;
        if writer.is_too_large() {
            (writer.proof, writer.written) = (Proof::default(), Some(HashSet::new()));
            writer.attack(Proof::ROOT, line, length)?;
        }
        Ok(writer.proof)
    }

    /// The tree of a win in `length` moves with every line spelled out, unless that is too large. A
    /// `lean` one that [omits delays](Proof::omits_delays) may be wrong, and must be checked.
    pub fn plain_proof(&mut self, length: u16, is_lean: bool) -> Result<Option<Proof>, Spent> {
        let mut writer = Writer { team: self, proof: Proof::default(), written: None, is_lean };
        writer.attack(Proof::ROOT, &[], length)?;
        Ok((!writer.is_too_large()).then_some(writer.proof))
    }
}

impl Writer<'_, '_> {
    fn is_too_large(&self) -> bool {
        self.written.is_none() && self.proof.move_count() > MAX_PLAIN_MOVES
    }

    /// Adds `played` after `step`, and lets `write` go on from there.
    fn below(
        &mut self,
        step: Step,
        played: Move,
        write: impl FnOnce(&mut Self, Step) -> Result<(), Spent>,
    ) -> Result<(), Spent> {
        let step = self.proof.add(step, played);
        self.team.first.play(played);
        let result = write(self, step);
        self.team.first.undo();
        result
    }

    fn append(&mut self, step: Step, moves: impl IntoIterator<Item = Move>) {
        moves.into_iter().fold(step, |step, played| self.proof.add(step, played));
    }

    fn append_chain(&mut self, step: Step, chain: &Chain) {
        let points = chain.moves(&mut self.team.first.board);
        self.append(step, points.into_iter().map(Move::Place));
    }

    /// The attacker is to move. `line` is what is left of the main line, if this is on it.
    fn attack(&mut self, step: Step, line: &[Move], length: u16) -> Result<(), Spent> {
        if self.is_too_large() {
            return Ok(());
        }
        let (played, line) = match line.split_first() {
            Some((&played, rest)) => (played, rest),
            None => match self.team.known_attack(length)? {
                Attack::Five(point) | Attack::Threat { point, .. } => (point.into(), line),
                Attack::Chain(chain) => {
                    self.append_chain(step, &chain);
                    return Ok(());
                }
            },
        };
        let worker = &self.team.first;
        if worker.fives(worker.attacker).any(|five| played == five.into()) {
            self.append(step, [played]);
            return Ok(());
        }
        self.below(step, played, |writer, step| writer.defend(step, line, shorter(length)))
    }

    fn defend(&mut self, step: Step, line: &[Move], length: u16) -> Result<(), Spent> {
        let (chain, points): (_, Vec<Point>) = match self.team.known_danger(length)? {
            Danger::None => return Err(unproved()),
            Danger::Five => {
                self.append(step, line.iter().copied());
                return Ok(());
            }
            Danger::Four(block) => (None, vec![block]),
            Danger::Chain(chain) => {
                let mut points: Vec<Point> = self.team.first.defences(&chain).iter().collect();
                let count = points.len();
                points.retain(|&point| {
                    !self.is_lean || !chain.is_only_delayed(&mut self.team.first.board, point)
                });
                self.proof.omits_delays |= points.len() < count;
                (Some(chain), points)
            }
            Danger::Slow => (None, self.team.first.legal_points().collect()),
        };
        let worker = &self.team.first;
        if self.written.as_mut().is_some_and(|written| !written.insert(worker.position.key())) {
            self.proof.set_shortcut(step, Some(Shortcut::Transposes));
            return Ok(());
        }

        let may_pass = worker.fives(worker.attacker).next().is_none();
        let main = line.first().copied();
        let others = points.into_iter().map(Move::Place).chain(may_pass.then_some(Move::Pass));
        for defence in main.into_iter().chain(others.filter(|&defence| Some(defence) != main)) {
            let line = if Some(defence) == main { &line[1..] } else { &[] };
            self.below(step, defence, |writer, step| match &chain {
                Some(chain) if defence == Move::Pass && line.is_empty() => {
                    writer.append_chain(step, chain);
                    Ok(())
                }
                _ => writer.attack(step, line, length),
            })?;
        }
        Ok(())
    }
}
