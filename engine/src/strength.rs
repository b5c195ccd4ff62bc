//! Play below full strength: a shorter search, and a seeded choice among its better moves.

use kagetsu_rules::{Move, Position};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{Line, Request, Score, params};

pub(crate) const FULL: u8 = 100;

/// The search that `request` gets at its strength: its nodes double every seven levels or so.
pub(crate) fn weaken(request: &Request) -> Request {
    let mut weak = request.clone();
    let nodes = (0..request.strength).fold(params::weak_least_nodes() as u64, |nodes, _| {
        nodes + nodes / params::weak_growth_part() as u64
    });
    weak.limits.nodes = Some(request.limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
    weak.lines = request.lines.max(params::weak_choices() as usize);
    weak
}

/// The line that looks best through noise. The weaker the level, the louder the noise and the less
/// a forced result stands out. A five is always made.
pub(crate) fn choose(lines: &[Line], position: &Position, request: &Request) -> Option<Move> {
    let mut rng = StdRng::seed_from_u64(request.seed ^ position.key());
    let weakness = i32::from(FULL - request.strength);
    let noise = params::weak_least_noise() + weakness * weakness / params::weak_noise_part();
    let horizon = Score::PER_LOGIT * (1 + i32::from(request.strength) / params::weak_levels_per_logit());
    let seen = |line: &&Line| match line.score.mate() {
        Some(1) => i32::MAX,
        Some(-2) => i32::MIN,
        _ => line.score.points().clamp(-horizon, horizon) + rng.random_range(0..=noise),
    };
    // Once the result is forced and seen, noise would only make a won game wander.
    let certain = lines.first().filter(|line| {
        line.score.mate().is_some_and(|plies| plies.abs() <= horizon / params::weak_points_per_ply() + 1)
    });
    certain
        .or_else(|| lines.iter().take(params::weak_choices() as usize).rev().max_by_key(seen))
        .map(Line::first)
}
