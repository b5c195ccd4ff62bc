//! Seeded openings that our own search finds level, all distinct under symmetry.
//!
//! Black's stones are drawn first, with no search, and no two openings share them. Only then are
//! White's chosen to level the game. So distinctness never depends on a search, and a shard or a
//! resumed match can skip to its own openings at next to no cost.
//!
//! ```
//! use kagetsu_arena::openings::{Balancer, Sketches};
//! use kagetsu_rules::{Rule, Size};
//!
//! let tenth = Sketches::new(Rule::Renju, Size::RENJU, 1).nth(9).unwrap();
//! let game = Balancer::new().balance(&tenth);
//! assert!(game.moves().len() >= 3 && game.outcome().is_none());
//! ```

use std::collections::HashSet;

use kagetsu_engine::{Engine, Limits, Request, Stop};
use kagetsu_rules::{Color, Game, Point, PointSet, Position, Rule, Size, Threat};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IteratorRandom, SliceRandom},
};

/// How far Black's stones lie from the middle of their cluster, and White's from a black stone.
const BLACK_SPREAD: usize = 3;
const WHITE_SPREAD: usize = 2;
/// After this many draws that are all taken, the board has run out of openings, and those so far
/// may come again.
const MAX_DRAWS: usize = 200;
/// A candidate passes ever longer searches while its score stays within each one's bound.
const SIEVES: [(u64, i32); 3] = [(300, 120), (2000, 80), (8000, 50)];
/// The nodes after which the best candidate so far has to do.
const BUDGET: u64 = 40_000;

/// Black's stones of one opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    rule: Rule,
    size: Size,
    black: Vec<Point>,
    seed: u64,
}

/// An endless series of sketches. Each depends only on the seed and its place in the series.
pub struct Sketches {
    rule: Rule,
    size: Size,
    rng: StdRng,
    seen: HashSet<u64>,
}

impl Sketches {
    /// The series of `seed`.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Sketches {
        Sketches { rule, size, rng: StdRng::seed_from_u64(seed), seen: HashSet::new() }
    }

    /// Two to five stones near one another, more often near the centre than near an edge.
    fn draw(&mut self) -> Vec<Point> {
        let side = self.size.get();
        let mut coordinate = || (self.rng.random_range(0..side) + self.rng.random_range(0..=side)) / 2;
        let middle = Point::new(coordinate(), coordinate()).expect("both are below the board's side");
        let count = self.rng.random_range(2..=5);
        pick(self.size.points().filter(|point| point.distance(middle) <= BLACK_SPREAD), count, &mut self.rng)
    }
}

impl Iterator for Sketches {
    type Item = Sketch;

    fn next(&mut self) -> Option<Sketch> {
        let mut draws = 0;
        loop {
            let black = self.draw();
            let mut stones = [PointSet::EMPTY; 2];
            black.iter().for_each(|&point| stones[0].insert(point));
            let position = Position::with_stones(self.rule, self.size, stones, Color::Black);
            draws += 1;
            if draws > MAX_DRAWS {
                self.seen.clear();
            }
            if is_quiet(&position) && self.seen.insert(position.canonical().key) {
                return Some(Sketch { rule: self.rule, size: self.size, black, seed: self.rng.random() });
            }
        }
    }
}

/// Whether neither side can make a four, so that nothing is forced yet.
fn is_quiet(position: &Position) -> bool {
    Color::ALL.iter().all(|&color| !position.has_at_least(color, Threat::Four))
}

fn pick(points: impl Iterator<Item = Point>, count: usize, rng: &mut StdRng) -> Vec<Point> {
    let mut picked = points.sample(rng, count);
    picked.shuffle(rng);
    picked
}

impl Sketch {
    /// Black's stones and random white ones beside them, with either side to move.
    fn candidate(&self, rng: &mut StdRng) -> Option<Game> {
        let is_near = |point: &Point| self.black.iter().any(|stone| stone.distance(*point) <= WHITE_SPREAD);
        let free = self.size.points().filter(|point| is_near(point) && !self.black.contains(point));
        let white = pick(free, self.black.len() - rng.random_range(0..=1), rng);
        let mut game = Game::new(self.rule, self.size);
        for (index, black) in self.black.iter().enumerate() {
            for &point in [black].into_iter().chain(white.get(index)) {
                game.play(point.into()).ok()?;
            }
        }
        (game.outcome().is_none() && is_quiet(game.position())).then_some(game)
    }
}

/// Turns sketches into openings, on the calling thread.
pub struct Balancer(Engine);

impl Balancer {
    /// A balancer with a small hash table of its own.
    pub fn new() -> Balancer {
        let mut engine = Engine::new();
        engine.set_hash_bytes(1 << 20);
        Balancer(engine)
    }

    /// An unfinished game of 3 to 10 moves. It depends only on `sketch` and on Kagetsu's version.
    pub fn balance(&mut self, sketch: &Sketch) -> Game {
        self.0.clear();
        let mut rng = StdRng::seed_from_u64(sketch.seed);
        let (mut best, mut spent) = (None::<(Imbalance, Game)>, 0);
        loop {
            let Some(game) = sketch.candidate(&mut rng) else { continue };
            let imbalance = self.sift(&game, &mut spent);
            let (imbalance, game) =
                best.filter(|(least, _)| *least <= imbalance).unwrap_or((imbalance, game));
            if imbalance.sieves_left == 0 || spent >= BUDGET {
                return game;
            }
            best = Some((imbalance, game));
        }
    }

    fn sift(&mut self, game: &Game, spent: &mut u64) -> Imbalance {
        let mut imbalance = Imbalance { sieves_left: SIEVES.len(), score: 0 };
        for (nodes, bound) in SIEVES {
            let request = Request::new(Limits::nodes(nodes));
            let analysis = self.0.search(game.position(), &request, &Stop::new(), &mut |_| {});
            *spent += nodes;
            imbalance.score = analysis.lines.first().map_or(i32::MAX, |line| line.score.points().abs());
            if imbalance.score > bound {
                break;
            }
            imbalance.sieves_left -= 1;
        }
        imbalance
    }
}

impl Default for Balancer {
    fn default() -> Balancer {
        Balancer::new()
    }
}

/// How far from level a candidate is. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Imbalance {
    sieves_left: usize,
    score: i32,
}
