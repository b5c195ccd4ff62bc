//! Turns a position's moves into a node, with first estimates of how hard each is to settle.

use kagetsu_rules::{Color, Direction, Move, Point, PointSet, Threat};

use super::{
    budget::Spent,
    chain::Chain,
    node::{Child, Node},
    params,
    table::Numbers,
    worker::{Goal, Worker},
};

/// The factor that `points` of score stand for. It comes from a table because `exp` differs between
/// platforms, and a search must not.
fn factor(points: i32) -> f32 {
    const FACTORS: [f32; 121] = {
        let (mut factors, mut points) = ([1.0; 121], 1);
        while points < factors.len() {
            factors[points] = factors[points - 1] * 1.105_171;
            points += 1;
        }
        factors
    };
    let factor = FACTORS[(points.unsigned_abs() as usize).min(FACTORS.len() - 1)];
    if points < 0 { 1.0 / factor } else { factor }
}

impl Worker<'_> {
    fn score(&self, point: Point, color: Color) -> i32 {
        Direction::ALL.map(|line| params::score(self.position.pattern(point, color, line))).iter().sum()
    }

    pub fn attack_node(&self, points: PointSet, goal: Goal) -> Node {
        let last = self.position.move_before(1).and_then(Move::point);
        let scored = |point: Point| {
            let steps = last.map_or(0, |last| last.distance(point).min(params::FAR));
            (point, self.score(point, self.attacker) - params::SCORE_PER_STEP * steps as i32)
        };
        let scores: Vec<(Point, i32)> = points.iter().map(scored).collect();
        if let [(only, _)] = scores[..] {
            return Node::new(true, vec![Child::new(Some(only), params::ATTACK)]);
        }
        let best = scores.iter().map(|&(_, score)| score).max().unwrap_or_default();
        let level = best + (params::SOUND_ATTACK - best).max(0) * params::SHORTFALL_TENTHS / 10;
        let child = |&(point, score): &(Point, i32)| {
            let doubtful = !goal.exhaustive && self.position.threat(point, self.attacker) < Threat::Four;
            Child {
                cost: factor(level - score),
                share: factor((score - level) / 2),
                untested: doubtful.then(|| self.openings.roots(point)),
                ..Child::new(Some(point), params::ATTACK)
            }
        };
        Node::new(true, scores.iter().map(child).collect())
    }

    /// A defence is the stronger, the more either colour would build on its point.
    fn defence_numbers(&self, point: Point) -> Numbers {
        let scores = self.score(point, self.attacker) + self.score(point, !self.attacker);
        let strength = factor((scores - params::PLAIN_DEFENCE) / params::POINTS_PER_STRENGTH);
        let Numbers { proof, disproof } = params::DEFENCE;
        Numbers { proof: proof * strength, disproof: disproof / strength }
    }

    pub fn block_node(block: Point) -> Node {
        Node::new(false, vec![Child::new(Some(block), params::DEFENCE)])
    }

    /// Every defence, the pass first: it is the likeliest to show that the attack is too slow.
    pub fn slow_node(&self) -> Node {
        let stone = |point| {
            let numbers = self.defence_numbers(point);
            Child { waits: true, share: params::SLOW_SHARE, ..Child::new(Some(point), numbers) }
        };
        let stones = self.legal_points().map(stone);
        Node::new(false, std::iter::once(Child::new(None, params::COUNTER)).chain(stones).collect())
    }

    /// The defences against `chain`, without those that lose to another chain that begins in `focus`.
    pub fn defence_node(
        &mut self,
        chain: &Chain,
        goal: Goal,
        focus: Option<&PointSet>,
    ) -> Result<Node, Spent> {
        let (points, defender) = (self.defences(chain), !self.attacker);
        let mut node = Node::new(false, Vec::with_capacity(points.len()));
        node.length = chain.length();
        for point in points {
            if !self.board.view(point, defender).gaps(4).is_empty() {
                let delays = chain.is_only_delayed(&mut self.board, point);
                let numbers = if delays { params::DELAY } else { params::COUNTER };
                node.children.push(Child { waits: delays, delays, ..Child::new(Some(point), numbers) });
            } else if let Some(other) = self.chain_after(point, defender, focus, goal)? {
                node.length = node.length.max(other.length());
            } else {
                node.children.push(Child::new(Some(point), self.defence_numbers(point)));
            }
        }
        Ok(node)
    }
}
