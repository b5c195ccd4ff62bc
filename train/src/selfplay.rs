//! Games between engines in this process.

use kagetsu_engine::{Clock, Engine, Limits, Request, Stop};
use kagetsu_eval::Weights;
use kagetsu_rules::{Color, Game, Point, Position};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    Setting,
    games::{Record, Search},
    openings, stray,
};

/// A game is drawn with this many points still empty, as at Gomocup.
const EMPTY_AT_DRAW: usize = 25;
/// A game ends once the mover sees a five this near: what is left teaches nothing.
const DECIDED_PLIES: i32 = 5;
/// From this many stones on, a game is drawn after so many moves in a row with scores this level.
const DEAD_FROM: usize = 70;
const DEAD_MOVES: usize = 16;
const DEAD_SCORE: i32 = 40;
/// One self-play game in this many has no stray moves. Their results keep the win rates true.
const STRAIGHT_EVERY: u64 = 4;

#[derive(Clone, Copy, Debug, clap::Args)]
#[group(id = "selfplay")]
pub struct Options {
    /// Nodes a move in self-play
    #[arg(long, default_value_t = 600)]
    nodes: u64,
    /// The percentage of moves that stray from the best one, where one may
    #[arg(long, value_name = "PERCENT", default_value_t = 40, value_parser = clap::value_parser!(u8).range(..=100))]
    stray: u8,
}

/// Plays `game` to its end, with `engines[0]` as Black. One engine plays both colours. `prepare` is
/// told whose search comes next, and `stray` may replace a move that was not forced.
pub fn play_out(
    mut game: Game,
    engines: &mut [Engine],
    nodes: u64,
    prepare: impl Fn(Color),
    mut stray: impl FnMut(&Position, Search) -> Option<Point>,
) -> Record {
    let area = game.size().area();
    game.set_stone_limit(Some((area - EMPTY_AT_DRAW).max(area * 3 / 4)));
    let mut request = Request::new(Limits::nodes(nodes));
    // Under a clock, even one without limits, forced moves and seen wins are played at once.
    request.limits.clock = Some(Clock::default());
    (request.draw_after, request.details, request.bounds) = (game.stone_limit(), false, true);
    engines.iter_mut().for_each(Engine::clear);
    let mut searches: Vec<Search> = Vec::new();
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
        let search =
            Search { best: line.first().point().expect("passes are not allowed"), score: line.score };
        let free = analysis.nodes >= nodes && line.score.mate().is_none();
        let played = free.then(|| stray(game.position(), search)).flatten().unwrap_or(search.best);
        game.play(played.into()).expect("the move is legal");
        searches.push(search);
        // A forced move was hardly searched, so it takes its score from the next full search.
        if analysis.nodes < nodes && line.score.mate().is_none() {
            hurried += 1;
        } else {
            for at in (searches.len() - 1 - std::mem::take(&mut hurried)..searches.len() - 1).rev() {
                searches[at].score = searches[at + 1].score.for_previous_mover();
            }
        }
        let level =
            searches.iter().rev().take_while(|search| search.score.points().abs() <= DEAD_SCORE).count();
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
        searches,
    }
}

/// The opening that depends only on the engine's weights, the seed and `number`.
pub fn opening(setting: Setting, engine: &mut Engine, number: u64) -> Game {
    engine.clear();
    openings::draw(setting, engine, &mut StdRng::seed_from_u64(setting.seed.rotate_left(32) ^ number))
}

/// The source of any other chance in the game with this `number`, independent of its [`opening`].
pub fn luck(setting: Setting, number: u64) -> StdRng {
    StdRng::seed_from_u64(!setting.seed.rotate_left(32) ^ number)
}

/// The game from [`opening`], by an `engine` with these `weights`. It gets up to an eighth more nodes,
/// by its number, so that an opening that recurs is played differently.
pub fn game(
    setting: Setting,
    options: Options,
    weights: &Weights,
    engine: &mut Engine,
    number: u64,
) -> Record {
    let (opening, nodes) =
        (opening(setting, engine, number), options.nodes + number % (options.nodes / 8 + 1));
    let chance = if number.is_multiple_of(STRAIGHT_EVERY) { 0.0 } else { f64::from(options.stray) / 100.0 };
    let mut rng = luck(setting, number);
    let stray = |position: &Position, search| stray::draw(position, search, weights, chance, &mut rng);
    Record { number, ..play_out(opening, std::slice::from_mut(engine), nodes, |_| {}, stray) }
}

#[cfg(test)]
mod tests {
    use kagetsu_eval::{Estimate, Evaluator, network::outputs::SWING};
    use kagetsu_rules::{Rule, Size};

    use super::*;
    use crate::{jobs, samples};

    #[test]
    fn games_from_one_opening_differ() {
        let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 1, threads: None };
        let weights = Weights::embedded(setting.rule, setting.size);
        let mut engine = jobs::engine(&weights);
        let mut seen = std::collections::HashMap::new();
        let repeat = |number| {
            let earlier = seen.insert(opening(setting, &mut engine, number).to_string(), number)?;
            Some([earlier, number])
        };
        let twins = (0..1000).find_map(repeat).expect("short openings recur");
        let [one, other] = twins
            .map(|number| game(setting, Options { nodes: 1000, stray: 0 }, &weights, &mut engine, number));
        assert!(
            one.moves[..one.opening()] == other.moves[..other.opening()] && one.searches != other.searches
        );
    }

    #[test]
    fn falls_and_rises_come_where_the_shipped_network_expects_them() {
        let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 2, threads: None };
        let weights = Weights::embedded(setting.rule, setting.size);
        let (options, mut engine) = (Options { nodes: 600, stray: 0 }, jobs::engine(&weights));
        let mut position = Position::new(setting.rule, setting.size);
        // By fall or rise, then by whether it was expected: the positions, and those where it came.
        let mut counts = [[[0; 2]; 2]; 2];
        // One long game holds many like positions, so a few hundred games are too noisy a sample.
        for game in (0..1000).map(|number| game(setting, options, &weights, &mut engine, number)) {
            for (ply, search) in game.searched().filter(|(_, search)| search.score.mate().is_none()) {
                samples::set_up(&mut position, &game.moves[..ply]);
                let Estimate { value, fall, rise } = Evaluator::new(&position).estimate(&position);
                let change = search.score.points() - value;
                for (counts, (odds, change)) in counts.iter_mut().zip([(fall, -change), (rise, change)]) {
                    counts[usize::from(odds > 0)][0] += 1;
                    counts[usize::from(odds > 0)][1] += i32::from(change > SWING);
                }
            }
        }
        for [[calm, in_calm], [unsettled, in_unsettled]] in counts {
            assert!(2 * in_unsettled * calm > 3 * in_calm * unsettled, "not half again as often: {counts:?}");
        }
    }

    #[test]
    fn three_games_in_four_stray_and_never_from_behind() {
        let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 1, threads: None };
        let weights = Weights::embedded(setting.rule, setting.size);
        let (options, mut engine) = (Options { nodes: 300, stray: 100 }, jobs::engine(&weights));
        let games: Vec<Record> =
            (0..8).map(|number| game(setting, options, &weights, &mut engine, number)).collect();
        let straight: Vec<u64> =
            games.iter().filter(|game| game.is_straight()).map(|game| game.number).collect();
        assert_eq!(straight, [0, 4]);
        for game in &games {
            assert!(
                game.searched()
                    .all(|(ply, search)| game.moves[ply] == search.best || search.score.win_rate() > 0.4)
            );
        }
    }
}
