//! First estimates of how hard a move's win is to prove. They steer the search and decide nothing.

use kagetsu_rules::{Direction, Pattern, Point, PointSet};

use super::{
    budget::Spent,
    chain::Chain,
    node::{Child, Node},
    table::Numbers,
    vcf::Query,
    worker::{Goal, Worker},
};

fn child(point: Option<Point>, proof: f32, disproof: f32) -> Child {
    Child { point, numbers: Numbers { proof, disproof }, weight: 1.0, delays: false }
}

fn worth(pattern: Pattern) -> f32 {
    match pattern {
        Pattern::Dead | Pattern::ClosedOne | Pattern::OpenOne => 0.0,
        Pattern::ClosedTwo => 0.3,
        Pattern::OpenTwo | Pattern::WideTwo | Pattern::WidestTwo => 0.9,
        Pattern::ClosedThree | Pattern::WideClosedThree => 1.2,
        Pattern::OpenThree | Pattern::WideThree => 2.0,
        _ => 1.0,
    }
}

impl Worker<'_> {
    pub fn attack_node(&mut self, points: PointSet) -> Node {
        let last = self.position.move_before(1).and_then(|played| played.point());
        let mut children = Vec::with_capacity(points.len());
        let mut top = f32::MIN;
        for point in points {
            let mut score: f32 = Direction::ALL
                .map(|line| worth(self.position.pattern(point, self.attacker, line)))
                .iter()
                .sum();
            score += 0.1
                * Direction::ALL
                    .map(|line| worth(self.position.pattern(point, !self.attacker, line)))
                    .iter()
                    .sum::<f32>();
            if let Some(last) = last {
                score -= 0.15 * last.distance(point).min(6) as f32;
            }
            top = top.max(score);
            children.push(Child { weight: score, ..child(Some(point), 3.0, 1.0) });
        }
        let only = children.len() == 1;
        for child in &mut children {
            let level = top;
            child.weight = if only { 1.0 } else { ((level - child.weight) * 0.8).exp() * 1.1 };
        }
        Node::new(true, children)
    }

    pub fn forced_node(&self, block: Point) -> Node {
        Node::new(false, vec![child(Some(block), 3.0, 4.0)])
    }

    pub fn slow_node(&self) -> Node {
        let stones = self.legal_points().map(|point| child(Some(point), 1.0, 2.0));
        Node::new(false, std::iter::once(child(None, 1.0, 1.0)).chain(stones).collect())
    }

    pub fn defence_node(&mut self, chain: &Chain, goal: Goal) -> Result<Node, Spent> {
        let (points, attacker) = (self.defences(chain), self.attacker);
        let mut node = Node::new(false, Vec::with_capacity(points.len()));
        node.length = chain.length();
        let starts = self.four_points(attacker);
        for point in points {
            let mut child = child(Some(point), 3.0, 4.0);
            let counters = self.board.view(point, !attacker).gaps(4);
            if !counters.is_empty() {
                child.delays = chain.is_only_delayed(&mut self.board, point);
                if child.delays {
                    child.numbers.proof = 1.0;
                }
            } else {
                let mut starts = starts;
                starts.remove(point);
                let query = Query {
                    attacker,
                    starts,
                    forced: None,
                    fours: goal.length - 1,
                    exhaustive: false,
                    openings: None,
                };
                if let Some(other) =
                    self.board.with(point, !attacker, |board| self.vcf.find(board, &mut self.meter, query))?
                {
                    node.length = node.length.max(other.length());
                    continue;
                }
                let score = |color| {
                    Direction::ALL
                        .map(|line| worth(self.position.pattern(point, color, line)))
                        .iter()
                        .sum::<f32>()
                };
                let strength = (0.3 * (score(attacker) - 2.0) + 0.3 * (score(!attacker) - 0.5)).exp();
                child.numbers.proof *= strength;
                child.numbers.disproof /= strength;
            }
            node.children.push(child);
        }
        Ok(node)
    }
}
