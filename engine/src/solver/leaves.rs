//! The solver as the prover uses it: one thread's many small questions about positions under one root.

use std::cmp::Reverse;

use kagetsu_rules::{
    Color, Move, Point, Position,
    literal::Board,
    proof::{Proof, Referee, Step},
};

use super::{
    budget::{Budget, Spent},
    lines::Attack,
    table::Value,
    task::Threats,
    team::{Order, Team},
    vcf::UNLIMITED,
};
use crate::threads::Threads;

/// What the solver has found with the attacker to move.
pub(crate) enum Leaf {
    /// A win, and the most moves that the attacker makes in it.
    Won(Proof, u16),
    /// A win that begins here, and whose tree is too large to be spelled out.
    Begins(Point, u16),
    Failed,
    /// The nodes did not suffice.
    Open,
}

pub(crate) struct Leaves<'a>(Team<'a>);

impl<'a> Leaves<'a> {
    pub fn new(
        bytes: usize,
        root: &'a Position,
        attacker: Color,
        threats: Threats,
        budget: &'a Budget<'a>,
    ) -> Leaves<'a> {
        static ALONE: Threads = Threads::ONE;
        Leaves(Team::new(&ALONE, bytes, root, attacker, threats, budget))
    }

    pub fn go_to(&mut self, line: &[Move]) {
        if !self.position().moves().eq(line.iter().copied()) {
            self.0.forget_if_full();
        }
        self.0.first.go_to(line);
    }

    pub fn position(&self) -> &Position {
        &self.0.first.position
    }

    /// Books the nodes searched so far, and returns their number.
    pub fn nodes(&mut self) -> u64 {
        _ = self.0.first.meter.settle();
        self.0.first.meter.nodes()
    }

    /// The legal points of the side to move, in the policy's order.
    pub fn points(&mut self) -> Vec<Point> {
        let points: Vec<Point> = self.0.first.legal_points().collect();
        let mut ranked: Vec<(i32, Point)> = self.0.first.policy(&points).into_iter().zip(points).collect();
        ranked.sort_by_key(|&(score, _)| -score);
        ranked.into_iter().map(|(_, point)| point).collect()
    }

    /// Looks for a win by likely threats for about `nodes`. A failure proves nothing.
    pub fn attempt(&mut self, nodes: u64, order: Order) -> Result<Leaf, Spent> {
        let length = match self.0.attempt(UNLIMITED, nodes, order)? {
            Value::Won { length, .. } => length,
            Value::Failed => return Ok(Leaf::Failed),
            Value::Open(_) => return Ok(Leaf::Open),
        };
        let budget = self.0.budget;
        let go_on = |moves| budget.spend(moves);
        for is_lean in [true, false] {
            let Some(tree) = self.0.plain_proof(UNLIMITED, is_lean)? else { break };
            let check = || {
                let mut referee = Referee::new(Board::of(self.position()), self.0.first.attacker);
                referee.go_on = &go_on;
                referee.check(&tree).ok()
            };
            if let Some(length) = if tree.omits_delays { check() } else { Some(length) } {
                return Ok(Leaf::Won(longest_first(&tree), length));
            }
        }
        Ok(match self.0.known_attack(UNLIMITED)? {
            Attack::Five(point) | Attack::Threat { point, .. } => Leaf::Begins(point, length),
            Attack::Chain(chain) => Leaf::Begins(chain.fours[0], length),
        })
    }

    /// Decides whether there is a win in `length` moves, unless that takes over about `nodes`.
    pub fn decide(&mut self, length: u16, nodes: u64) -> Result<Leaf, Spent> {
        if self.0.first.threats != Threats::Fours && self.0.settle(length, nodes)?.is_open() {
            return Ok(Leaf::Open);
        }
        Ok(match self.0.attack(length)? {
            Some(attack) => Leaf::Won(longest_first(&self.0.proof(&[], length)?), attack.length()),
            None => Leaf::Failed,
        })
    }
}

/// `tree`, with the stone that lasts longest first among the main line's defences.
fn longest_first(tree: &Proof) -> Proof {
    fn height(tree: &Proof, step: Step) -> usize {
        tree.replies(step).map(|(reply, _)| 1 + height(tree, reply)).max().unwrap_or(0)
    }
    let mut sorted = Proof::default();
    sorted.omits_delays = true;
    let mut pending = vec![(Proof::ROOT, Proof::ROOT, true)];
    while let Some((from, to, is_main)) = pending.pop() {
        let mut replies: Vec<(Step, Move)> = tree.replies(from).collect();
        if is_main {
            replies.sort_by_cached_key(|&(step, played)| {
                (has_shortcut(tree, step), played == Move::Pass, Reverse(height(tree, step)))
            });
        }
        for (at, (step, played)) in replies.into_iter().enumerate() {
            let copy = sorted.add(to, played);
            sorted.set_shortcut(copy, tree.shortcut(step));
            pending.push((step, copy, is_main && at == 0));
        }
    }
    sorted
}

/// Whether the answer to the defence at `step` is only a reference.
fn has_shortcut(tree: &Proof, step: Step) -> bool {
    tree.replies(step).any(|(attack, _)| tree.shortcut(attack).is_some())
}
