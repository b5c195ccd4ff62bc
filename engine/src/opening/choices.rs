//! The stones worth trying at a ply, most promising first.

use kagetsu_eval::Evaluator;
use kagetsu_rules::{Point, PointSet, Position, Threat, opening::Zone};
use rand::{RngExt, seq::SliceRandom};

use super::{params, plan::sign, probe::Probe, table, tree::BEFORE_FIFTH};
use crate::normalisation;

/// The points of `open` in `zone` where the side to move can put a stone that does not end the game,
/// without mirror images. Those that the opening table knows come first. `aim` is the score for Black
/// that the player wants, if not simply the best.
pub(super) fn stones(
    probe: &mut Probe<'_>,
    position: &mut Position,
    open: PointSet,
    zone: Zone,
    aim: Option<i32>,
) -> Vec<Point> {
    let side = position.side();
    let quiet = |&point: &Point| position.allows(side, point) && position.threat(point, side) != Threat::Five;
    let open = open & position.empty_points();
    let points = zone.points(position.size()).filter(|&point| open.contains(point)).filter(quiet).collect();
    let mut points = without_mirror_images(position, points);
    if zone != Zone::Anywhere && position.stone_count() < 3 {
        // Any canonical opening may turn out the most even, and players like to see them all.
        points.shuffle(&mut probe.rng);
        return points;
    }
    let mut evaluator = Evaluator::new(position);
    let mut policy = vec![0; points.len()];
    evaluator.policy(position, &points, &mut policy);
    let known = if probe.has_table { table::known_points(position) } else { PointSet::EMPTY };
    let mut ranked: Vec<(bool, i32, Point)> = Vec::new();
    for (point, policy) in points.into_iter().zip(policy) {
        let cost = match aim {
            _ if position.threat(point, !side) == Threat::Five => i32::MIN,
            None => -policy,
            // The table values these at no cost, so the seed alone orders them.
            Some(_) if known.contains(point) && position.stone_count() + 1 == BEFORE_FIFTH => {
                probe.rng.random_range(0..i32::MAX)
            }
            Some(aim) => {
                evaluator.push(position.make(point));
                let value = sign(!side) * normalisation::points(evaluator.estimate(position).value, position);
                position.undo();
                evaluator.pop();
                probe.nodes += 1;
                (value - aim).abs() - policy / params::POLICY_PARTS
                    + probe.rng.random_range(0..params::ORDER_NOISE)
            }
        };
        ranked.push((!known.contains(point), cost, point));
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., point)| point).collect()
}

/// Keeps one of each set of mirror images: the one that diagrams of the canonical openings show.
fn without_mirror_images(position: &Position, points: PointSet) -> Vec<Point> {
    let symmetries: Vec<_> = position.symmetries().collect();
    let custom = |point: Point| {
        let (col, row) = (point.col() as i32, point.row() as i32);
        if position.stone_count() < 2 { (row, col) } else { (col - row, col) }
    };
    let is_first = |&point: &Point| {
        let mut images = symmetries.iter().map(|symmetry| symmetry.apply(point, position.size()));
        images.all(|image| !points.contains(image) || custom(image) <= custom(point))
    };
    points.iter().filter(is_first).collect()
}
