//! Openings for self-play. Matches draw theirs from the arena's generator, so the two never mix.

use kagetsu_engine::{Engine, Limits, Request, Stop};
use kagetsu_rules::{Game, Point};
use rand::{RngExt, rngs::StdRng, seq::IteratorRandom};

use crate::Setting;

/// The share of openings that players might choose under an opening rule, level or not.
const STUDIED: f64 = 0.4;
/// Their fourth and fifth stones are each one of this many that a short search likes best.
const STUDIED_CHOICES: [usize; 2] = [16, 8];
/// The share of the other openings that start as tournament games do: at the centre, in growing squares.
const CENTRAL: f64 = 0.3;
/// The share that is not balanced. Swap decisions need to know how bad a bad opening is.
const LOPSIDED: f64 = 0.15;
/// The last stone is the one of this many that a short search finds most level.
const CHOICES: usize = 8;
const NODES: u64 = 600;
const LEVEL: i32 = 90;
const ATTEMPTS: usize = 6;

/// An unfinished game of 1 to 10 moves.
pub fn draw(setting: Setting, engine: &mut Engine, rng: &mut StdRng) -> Game {
    if rng.random_bool(STUDIED) {
        return studied(setting, engine, rng);
    } else if rng.random_bool(LOPSIDED) {
        return scatter(setting, 1, rng);
    }
    let mut best: Option<(i32, Game)> = None;
    for _ in 0..ATTEMPTS {
        let mut game = scatter(setting, 2, rng);
        let near = game.position().occupied().surroundings::<3, 3>() & game.position().empty_points();
        let mut request = Request::new(Limits::nodes(NODES));
        (request.only, request.lines) = (near.iter().sample(rng, CHOICES), CHOICES);
        request.details = false;
        let lines = engine.search(game.position(), &request, &Stop::new(), &mut |_| {}).lines;
        let Some(line) = lines.into_iter().min_by_key(|line| line.score.points().abs()) else { continue };
        let tilt = line.score.points().abs();
        if game.play(line.first()).is_ok()
            && game.outcome().is_none()
            && best.as_ref().is_none_or(|best| tilt < best.0)
        {
            best = Some((tilt, game));
        }
        if tilt <= LEVEL {
            break;
        }
    }
    best.map_or_else(|| scatter(setting, 1, rng), |(_, game)| game)
}

/// Three stones in the central squares, and two plausible moves.
fn studied(setting: Setting, engine: &mut Engine, rng: &mut StdRng) -> Game {
    let mut game = Game::new(setting.rule, setting.size);
    for reach in 0..3 {
        let empty = game.position().empty_points();
        let near = empty.iter().filter(|point| point.distance(setting.size.centre()) <= reach);
        game.play(near.choose(rng).expect("the square has room").into()).expect("no early move is a foul");
    }
    for lines in STUDIED_CHOICES {
        let mut request = Request::new(Limits::nodes(NODES));
        (request.lines, request.details) = (lines, false);
        let lines = engine.search(game.position(), &request, &Stop::new(), &mut |_| {}).lines;
        let line = lines.into_iter().choose(rng).expect("an unfinished game has a move");
        game.play(line.first()).expect("the move is legal");
    }
    game
}

/// At least `fewest` random stones near one another, which end no game.
fn scatter(setting: Setting, fewest: usize, rng: &mut StdRng) -> Game {
    let size = setting.size;
    let central = rng.random_bool(CENTRAL);
    let mut coordinate = || (rng.random_range(0..size.get()) + rng.random_range(0..=size.get())) / 2;
    let middle = if central {
        size.centre()
    } else {
        Point::new(coordinate(), coordinate()).expect("it is on the board")
    };
    let (stones, spread) = (rng.random_range(fewest..=if central { 6 } else { 9 }), rng.random_range(2..=4));
    let mut game = Game::new(setting.rule, size);
    while game.moves().len() < stones {
        let reach = if central { game.moves().len().min(spread) } else { spread };
        let open = game.position().empty_points().iter().filter(|point| point.distance(middle) <= reach);
        let Some(point) = open.choose(rng) else { break };
        if game.play(point.into()).is_ok() && game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    game
}
