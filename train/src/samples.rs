//! What each position of a game teaches.

use std::collections::HashSet;

use kagetsu_engine::candidates;
use kagetsu_rules::{Point, Position, Threat};
use rand::{RngExt, rngs::StdRng};

use crate::{
    Setting, bias,
    games::{Record, Search},
};

/// The game's result has this share of the value's target. The rest is the search's scores from here
/// on, each counting `FORESIGHT` times the one before: later searches see more, but also luck.
const RESULT_SHARE: f32 = 0.15;
const FORESIGHT: f32 = 0.7;
/// The weight in the value's loss of a position whose result the search had proved.
const PROVED_WEIGHT: f32 = 0.3;
/// From this move on ever fewer positions are kept, so that long draws do not swamp the rest.
const THIN_FROM: usize = 70;

/// A position, by its place in a list of games, and its targets for the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub game: u32,
    pub ply: u16,
    pub expected_score: f32,
    pub value_weight: f32,
    /// The score of the search of this very position.
    pub searched: i16,
    /// Whether the game was drawn, unless it had stray moves.
    pub drawn: Option<bool>,
    /// The searched move, unless every move lost or it is no candidate.
    pub best: Option<Point>,
}

/// The samples of `games`. A position that needs no evaluation gives none, nor does one seen before
/// in any orientation, once it has three stones: short openings recur, and so may whole games.
pub fn collect(setting: Setting, games: &[Record], rng: &mut StdRng) -> Vec<Sample> {
    const COMMON_STONES: usize = 3;
    let mut samples = Vec::new();
    let mut seen = HashSet::new();
    let mut position = Position::new(setting.rule, setting.size);
    for (index, game) in games.iter().enumerate() {
        let straight = game.is_straight();
        for ((ply, Search { best, score }), expected_score) in game.searched().zip(targets(game)) {
            set_up(&mut position, &game.moves[..ply]);
            let side = position.side();
            let forced =
                position.has_at_least(side, Threat::Five) || position.has_at_least(!side, Threat::Five);
            let settled = score.mate().is_some_and(|plies| (-4..=5).contains(&plies));
            let repeated = ply >= COMMON_STONES && !seen.insert(position.canonical().key);
            if forced || settled || repeated || rng.random_range(0..=ply) > THIN_FROM {
                continue;
            }
            let lost = score.mate().is_some_and(|plies| plies < 0);
            samples.push(Sample {
                game: index as u32,
                ply: ply as u16,
                expected_score,
                value_weight: if score.mate().is_some() { PROVED_WEIGHT } else { 1.0 },
                searched: score.points() as i16,
                drawn: straight.then_some(game.half_points == 1),
                best: Some(best).filter(|&point| !lost && candidates(&position).contains(point)),
            });
        }
    }
    bias::remove(&mut samples, games);
    samples
}

/// The value's target at each search. What follows a stray move says nothing of what came before it.
fn targets(game: &Record) -> Vec<f32> {
    let result_share = if game.is_straight() { RESULT_SHARE } else { 0.0 };
    let mut ahead = game.result(game.moves.len());
    let target = |(ply, search): (usize, Search)| {
        let foresight = if game.moves[ply] == search.best { FORESIGHT } else { 0.0 };
        ahead = (1.0 - foresight) * search.score.win_rate() as f32 + foresight * (1.0 - ahead);
        result_share * game.result(ply) + (1.0 - result_share) * ahead
    };
    let mut targets: Vec<f32> = game.searched().rev().map(target).collect();
    targets.reverse();
    targets
}

/// Makes `position` the one after `moves`, keeping the moves that it already shares with them.
pub fn set_up(position: &mut Position, moves: &[Point]) {
    let shared = position.moves().zip(moves).take_while(|&(made, &wanted)| made == wanted.into()).count();
    while position.moves().len() > shared {
        position.undo();
    }
    moves[shared..].iter().for_each(|&point| _ = position.make(point));
}

#[cfg(test)]
mod tests {
    use kagetsu_engine::Score;

    use super::*;

    #[test]
    fn a_loss_by_a_stray_move_is_not_held_against_the_positions_before_it() {
        let [h8, i9, j8, a1, g7] = ["h8", "i9", "j8", "a1", "g7"].map(|point| point.parse().unwrap());
        let searches = [(i9, 0), (j8, 0), (g7, 29_990)];
        let searches =
            searches.map(|(best, score)| Search { best, score: Score::from_points(score) }).to_vec();
        let game = |third| Record {
            number: 0,
            nodes: 1,
            half_points: 0,
            moves: vec![h8, i9, third, g7],
            searches: searches.clone(),
        };
        assert_eq!(targets(&game(a1)), [0.5, 0.5, 1.0]);
        assert!(targets(&game(j8))[1] < 0.2);
    }
}
