//! The other moves that win along a main line.

use kagetsu_rules::{Color, Move, Point, Position, Threat};

use super::{params, solve::Prover};
use crate::solver::{Alternatives, Solver, Task, Threats};

impl Prover<'_> {
    /// The other winning moves along `line`.
    pub(super) fn alternatives(
        &mut self,
        root: &Position,
        attacker: Color,
        line: &[Move],
    ) -> Vec<Alternatives> {
        let first = usize::from(attacker != root.side());
        let at = |index: usize| {
            let mut position = root.clone();
            line[..index].iter().for_each(|&played| _ = position.play(played));
            position
        };
        if !self.task.is_open_ended() {
            let (solver, task) = (Solver::new(self.bytes), self.share(self.task));
            let (found, nodes) =
                solver.alternatives(self.threads, &at(first), &line[first..], &task, self.stop);
            self.nodes += nodes;
            return found
                .into_iter()
                .map(|moves| Alternatives { index: moves.index + first, ..moves })
                .collect();
        }

        let unsettled = |index: usize| {
            let position = at(index);
            let blocks = position.points_at_least(!attacker, Threat::Five);
            let is_other = |&point: &Point| {
                line[index] != point.into()
                    && position.allows(attacker, point)
                    && blocks.iter().all(|block| block == point)
            };
            let unknown = position.empty_points().iter().filter(is_other).collect();
            (!position.has_at_least(attacker, Threat::Five)).then_some(Alternatives {
                index,
                wins: Vec::new(),
                unknown,
            })
        };
        let mut found: Vec<Alternatives> = (first..line.len()).step_by(2).filter_map(unsettled).collect();
        // Each round gives every place a share, in which wins are proved until one is not.
        let mut places: Vec<&mut Alternatives> = found.iter_mut().collect();
        let mut nodes = params::FIRST_LOOK;
        while !places.is_empty() && !self.is_spent() {
            places.retain_mut(|moves| self.sort_out(&at(moves.index), moves, nodes));
            nodes = nodes.saturating_mul(4);
        }
        found.iter_mut().for_each(|moves| moves.wins.sort_unstable());
        found
    }

    /// Proves more of the unknown `moves`, and says whether more than `nodes` might prove another.
    fn sort_out(&mut self, position: &Position, moves: &mut Alternatives, nodes: u64) -> bool {
        let (task, start) = (Task { nodes: Some(nodes), ..Task::new(Threats::Any) }, self.nodes);
        while !moves.unknown.is_empty() && self.nodes - start < nodes && !self.is_spent() {
            let others: Vec<Point> =
                position.empty_points().iter().filter(|point| !moves.unknown.contains(point)).collect();
            let found = self.by_crew_without(position, position.side(), &others, &task);
            let Some(&Move::Place(win)) = found.line.first() else { break };
            let is_image = |point: &mut Point| {
                position.symmetries().any(|each| each.apply(win, position.size()) == *point)
            };
            moves.wins.extend(moves.unknown.extract_if(.., is_image));
        }
        !moves.unknown.is_empty() && self.nodes - start >= nodes
    }
}
