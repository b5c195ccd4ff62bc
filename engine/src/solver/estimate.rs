//! Turns a position's moves into a node, with first estimates of how hard each is to settle.

use kagetsu_eval::{POLICY_PER_LOGIT, VALUE_PER_LOGIT};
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

    /// The policy's score for each of `points`, below that of the best.
    pub fn policy(&mut self, points: &[Point]) -> Vec<i32> {
        let mut scores = vec![0; points.len()];
        if let Some(evaluator) = self.evaluator.as_mut().filter(|_| points.len() > 1) {
            evaluator.policy(&self.position, points, &mut scores);
        }
        let best = scores.iter().copied().max().unwrap_or_default();
        scores.iter().map(|score| (score - best) * 10 / POLICY_PER_LOGIT).collect()
    }

    /// The static value for the side to move, as a score.
    fn outlook(&mut self) -> i32 {
        let value = self.evaluator.as_mut().map_or(0, |evaluator| evaluator.estimate(&self.position).value);
        value * 10 / VALUE_PER_LOGIT
    }

    pub fn attack_node(&mut self, points: PointSet, goal: Goal) -> Node {
        let points: Vec<Point> = points.iter().collect();
        if points.len() < 2 {
            return Node::new(
                true,
                points.iter().map(|&only| Child::new(Some(only), params::ATTACK)).collect(),
            );
        }
        let last = self.position.move_before(1).and_then(Move::point);
        let (least, usual, most) = params::OUTLOOK;
        let outlook = if self.is_guided { self.outlook() } else { usual };
        let ease = factor((outlook.clamp(least, most) - usual) / params::POINTS_PER_EASE);
        let numbers =
            Numbers { proof: params::ATTACK.proof / ease, disproof: params::ATTACK.disproof * ease };
        let (tenths, mut scores) = match self.is_guided {
            true => (params::policy_tenths(outlook), self.policy(&points)),
            false => (0, vec![0; points.len()]),
        };
        let mut best_shape = i32::MIN;
        for (score, &point) in scores.iter_mut().zip(&points) {
            let steps = last.map_or(0, |last| last.distance(point).min(params::FAR));
            let shape = self.score(point, self.attacker) - params::SCORE_PER_STEP * steps as i32;
            *score = (*score * tenths + shape * (10 - tenths)) / 10;
            best_shape = best_shape.max(shape);
        }
        let shortfall = (params::SOUND_ATTACK - best_shape).max(0) * params::SHORTFALL_TENTHS / 10;
        let level = scores.iter().max().unwrap_or(&0) + shortfall;
        let child = |(point, score): (Point, i32)| {
            let doubtful = !goal.exhaustive && self.position.threat(point, self.attacker) < Threat::Four;
            Child {
                cost: factor(level - score),
                share: factor((score - level) / 2),
                untested: doubtful.then(|| self.openings.roots(point)),
                ..Child::new(Some(point), numbers)
            }
        };
        Node::new(true, points.into_iter().zip(scores).map(child).collect())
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
        if !self.is_guided {
            return Ok(node);
        }
        let points: Vec<Point> = node.children.iter().filter_map(|child| child.point).collect();
        for (Child { numbers, .. }, policy) in node.children.iter_mut().zip(self.policy(&points)) {
            let strength = factor((policy - params::PLAIN_POLICY) / params::POLICY_PER_STRENGTH);
            *numbers = Numbers { proof: numbers.proof * strength, disproof: numbers.disproof / strength };
        }
        Ok(node)
    }
}
