//! Games between engines in this process.

use kagetsu_engine::{Clock, Engine, Limits, Request, Score, Stop};
use kagetsu_rules::{Color, Game};
use rand::{SeedableRng, rngs::StdRng};

use crate::{Setting, games::Record, openings};

/// A game is drawn with this many points still empty, as at Gomocup.
const EMPTY_AT_DRAW: usize = 25;
/// A game ends once the mover sees a five this near: what is left teaches nothing.
const DECIDED_PLIES: i32 = 5;
/// From this many stones on, a game is drawn after so many moves in a row with scores this level.
const DEAD_FROM: usize = 70;
const DEAD_MOVES: usize = 16;
const DEAD_SCORE: i32 = 40;

/// Plays `game` to its end, with `engines[0]` as Black. One engine plays both colours. `prepare` is
/// told whose search comes next.
pub fn play_out(mut game: Game, engines: &mut [Engine], nodes: u64, prepare: impl Fn(Color)) -> Record {
    let area = game.size().area();
    game.set_stone_limit(Some((area - EMPTY_AT_DRAW).max(area * 3 / 4)));
    let mut request = Request::new(Limits::nodes(nodes));
    // Under a clock, even one without limits, forced moves and seen wins are played at once.
    request.limits.clock = Some(Clock::default());
    request.draw_after = game.stone_limit();
    engines.iter_mut().for_each(Engine::clear);
    let mut scores: Vec<Score> = Vec::new();
    let mut hurried = 0;
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let side = game.side();
        prepare(side);
        let engine = &mut engines[side.index() % engines.len()];
        let analysis = engine.search(game.position(), &request, &Stop::new(), &mut |_| {});
        let line = analysis.lines.first().expect("an unfinished game has a move");
        game.play(line.first()).expect("the engine's move is legal");
        scores.push(line.score);
        // A forced move was hardly searched, so it takes its score from the next full search.
        if analysis.nodes < nodes && line.score.mate().is_none() {
            hurried += 1;
        } else {
            for at in (scores.len() - 1 - std::mem::take(&mut hurried)..scores.len() - 1).rev() {
                scores[at] = scores[at + 1].for_previous_mover();
            }
        }
        let level = scores.iter().rev().take_while(|score| score.points().abs() <= DEAD_SCORE).count();
        if line.score.mate().is_some_and(|plies| (1..=DECIDED_PLIES).contains(&plies)) {
            break Some(side);
        } else if game.moves().len() >= DEAD_FROM && level >= DEAD_MOVES {
            break None;
        }
    };
    let half_points = winner.map_or(1, |winner| if winner == Color::Black { 2 } else { 0 });
    Record {
        number: 0,
        nodes,
        half_points,
        moves: game.moves().iter().filter_map(|played| played.point()).collect(),
        scores,
    }
}

/// The opening that depends only on the engine's weights, the seed and `number`.
pub fn opening(setting: Setting, engine: &mut Engine, number: u64) -> Game {
    engine.clear();
    openings::draw(setting, engine, &mut StdRng::seed_from_u64(setting.seed.rotate_left(32) ^ number))
}

/// The game from [`opening`]. It gets up to an eighth more `nodes`, by its number, so that an opening
/// that recurs is played differently.
pub fn game(setting: Setting, engine: &mut Engine, number: u64, nodes: u64) -> Record {
    let (opening, nodes) = (opening(setting, engine, number), nodes + number % (nodes / 8 + 1));
    Record { number, ..play_out(opening, std::slice::from_mut(engine), nodes, |_| {}) }
}

#[cfg(test)]
mod tests {
    use kagetsu_eval::Weights;
    use kagetsu_rules::{Rule, Size};

    use super::*;
    use crate::jobs;

    #[test]
    fn games_from_one_opening_differ() {
        let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 1, threads: None };
        let mut engine = jobs::engine(&Weights::embedded(setting.rule, setting.size));
        let mut seen = std::collections::HashMap::new();
        let repeat = |number| {
            let earlier = seen.insert(opening(setting, &mut engine, number).to_string(), number)?;
            Some([earlier, number])
        };
        let twins = (0..1000).find_map(repeat).expect("short openings recur");
        let [one, other] = twins.map(|number| game(setting, &mut engine, number, 1000));
        assert!(one.moves[..one.opening()] == other.moves[..other.opening()] && one.scores != other.scores);
    }
}
