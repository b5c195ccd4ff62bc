//! Which moves are worth a look. The opponent's threats decide.

use kagetsu_rules::{Color, Point, PointSet, Position, Rule, Threat};

/// The moves that the search considers where neither side can make five: the defences and fours
/// if the opponent threatens an open four, and otherwise the points near stones. None is a foul.
#[inline]
pub fn candidates(position: &Position) -> PointSet {
    let points = match defences(position) {
        Some(defences) => defences | position.points_at_least(position.side(), Threat::Four),
        None => position.occupied().surroundings::<2, 3>() & position.empty_points(),
    };
    without_fouls(position, points)
}

/// `points` less those that the side to move may not play.
#[inline]
pub(super) fn without_fouls(position: &Position, mut points: PointSet) -> PointSet {
    if position.rule().restricts(position.side()) && position.has_at_least(Color::Black, Threat::Foul) {
        for point in position.points_at_least(Color::Black, Threat::Foul) & points {
            if position.is_forbidden(point) {
                points.remove(point);
            }
        }
    }
    points
}

/// The points that stop every open four and double four of the opponent's, if there are any such
/// threats. A stone stops one only on its own point or on one of the fives that it would threaten.
#[inline]
fn defences(position: &Position) -> Option<PointSet> {
    let attacker = !position.side();
    if position.count(attacker, Threat::OpenFour) == 0 {
        return None;
    }
    let stops = |point: Point| -> Option<PointSet> {
        if position.rule().restricts(attacker) && position.has_two_threes(point) {
            // Whether this is a foul can turn on any stone, so it limits nothing.
            return None;
        }
        Some(position.completions(point, attacker).into_iter().chain([point]).collect())
    };
    position.points_at_least(attacker, Threat::OpenFour).iter().filter_map(stops).reduce(|all, one| all & one)
}

/// Whether White is to move and Black has points that may be forbidden.
#[inline]
pub(super) fn traps_possible(position: &Position) -> bool {
    position.rule() == Rule::Renju
        && position.side() == Color::White
        && position.count(Color::Black, Threat::Foul) + position.count(Color::Black, Threat::DoubleThree) > 0
}
