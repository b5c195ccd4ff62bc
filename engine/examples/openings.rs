//! Measures the opening decisions: against theory, against random decisions, in self-play, and
//! against the same engine without its opening table.
//!
//! ```text
//! cargo run --release -p kagetsu-engine --example openings -- theory [STEP_NODES]
//! cargo run --release -p kagetsu-engine --example openings -- random [STEP_NODES MOVE_NODES GAMES RULE..]
//! cargo run --release -p kagetsu-engine --example openings -- self [STEP_NODES MOVE_NODES GAMES RULE..]
//! cargo run --release -p kagetsu-engine --example openings -- table [STEP_NODES MOVE_NODES GAMES RULE..]
//! ```
//!
//! Each game has its own seed, so a run repeats exactly on any number of cores (`RAYON_NUM_THREADS`).
//! The exit code is 1 if a figure misses its goal.

use std::{collections::HashSet, env, error::Error, process::ExitCode, str::FromStr};

use kagetsu_engine::{
    Engine, Limits, Request, Stop,
    opening::{self, Decision},
};
use kagetsu_rules::{
    Color, Rule, Size,
    opening::{Action, Canonical, OpeningRule, Player, Procedure, Task},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rayon::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const THEORY_NODES: u64 = 1_000_000;
const STEP_NODES: u64 = 30_000;
const MOVE_NODES: u64 = 10_000;
const DRAW_AFTER: usize = 120;
/// Yamaguchi sets no limit, but a random player who declared dozens of offers would simply resign.
const MOST_DECLARED_AT_RANDOM: usize = 8;

#[derive(Clone, Copy)]
struct Nodes {
    step: u64,
    game_move: u64,
}

/// How one of the players is made worse.
#[derive(Clone, Copy, PartialEq)]
enum Handicap {
    /// It swaps, declares and keeps at random.
    Random,
    /// It has no opening table.
    NoTable,
}

/// A finished game.
struct Played {
    procedure: Procedure,
    /// Black's points: 1, a half or 0.
    black: f64,
}

impl Played {
    fn points(&self, player: Player) -> f64 {
        if self.procedure.holder(Color::Black) == player { self.black } else { 1.0 - self.black }
    }
}

fn main() -> Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    let nodes = Nodes { step: number(&args, 1, STEP_NODES)?, game_move: number(&args, 2, MOVE_NODES)? };
    let rules = |default: &[&str]| -> Result<Vec<OpeningRule>> {
        let given: Vec<_> = args.iter().skip(4).map(String::as_str).collect();
        let names = if given.is_empty() { default } else { &given };
        Ok(names.iter().map(|name| name.parse()).collect::<std::result::Result<_, _>>()?)
    };
    let mut met = true;
    match args.first().map(String::as_str) {
        Some("theory") => met = theory(number(&args, 1, THEORY_NODES)?)?,
        Some("random") => {
            for rule in rules(&["rif", "yamaguchi", "soosyrv-8", "taraguchi-10"])? {
                met &= against_random(&start(rule)?, nodes, number(&args, 3, 200)?);
            }
        }
        Some("self") => {
            for rule in rules(&["soosyrv-8", "taraguchi-10"])? {
                met &= self_play(&start(rule)?, nodes, number(&args, 3, 400)?);
            }
        }
        Some("table") => {
            for rule in rules(&["soosyrv-8", "taraguchi-10"])? {
                met &= against_no_table(&start(rule)?, nodes, number(&args, 3, 400)?);
            }
        }
        _ => return Err("the first argument must be theory, random, self or table".into()),
    }
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn number<T: FromStr>(args: &[String], index: usize, default: T) -> Result<T> {
    let read = |text: &String| text.parse().map_err(|_| format!("{text} is not a whole number").into());
    args.get(index).map_or(Ok(default), read)
}

fn start(rule: OpeningRule) -> Result<Procedure> {
    Ok(Procedure::new(rule, Rule::Renju, Size::RENJU)?)
}

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_bytes(4 << 20);
    engine
}

fn decide(engine: &mut Engine, procedure: &Procedure, nodes: u64, seed: u64) -> Decision {
    let mut request = Request::new(Limits::nodes(nodes));
    request.seed = seed;
    opening::decide(engine, procedure, &request, &Stop::new(), &mut |_| ()).expect("a step is left")
}

/// Under RIF two openings are known wins for Black and two for White. Each is offered with 5 seeds.
fn theory(nodes: u64) -> Result<bool> {
    let mut met = true;
    for (stones, color) in [
        ("h8h9i9", Color::Black),
        ("h8i9i7", Color::Black),
        ("h8h9j6", Color::White),
        ("h8i9f6", Color::White),
    ] {
        let procedure = Procedure::parse(&format!("rif {stones}"), Rule::Renju, Size::RENJU)?;
        let right = procedure.step().ok_or("no swap")?.take(color);
        let worth = |seed| {
            let decision = decide(&mut engine(), &procedure, nodes, seed);
            let rate = decision.best().score.win_rate();
            if *decision.action() == right { (1, rate) } else { (0, 1.0 - rate) }
        };
        let (agreed, rates) = (0..5).map(worth).fold((0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let name = Canonical::of(procedure.game()).ok_or("no canonical opening")?;
        println!("{name}: takes {color} with {agreed} of 5 seeds, and values it at {:.0}%", 20.0 * rates);
        met &= agreed == 5;
    }
    Ok(met)
}

/// The score against a player with `handicap`, who begins every other game.
fn against(handicap: Handicap, start: &Procedure, nodes: Nodes, games: u64) -> (f64, String) {
    let points = |seed: u64| {
        let weaker = if seed.is_multiple_of(2) { Player::First } else { Player::Second };
        play(start, nodes, seed, Some((weaker, handicap))).points(!weaker)
    };
    mean((0..games).into_par_iter().map(points).collect())
}

fn against_no_table(start: &Procedure, nodes: Nodes, games: u64) -> bool {
    let (score, text) = against(Handicap::NoTable, start, nodes, games);
    println!("{}: {text} against the engine without the table in {games} games", start.rule());
    score >= 0.55
}

fn against_random(start: &Procedure, nodes: Nodes, games: u64) -> bool {
    let (score, text) = against(Handicap::Random, start, nodes, games);
    println!("{}: {text} against random decisions in {games} games", start.rule());
    // Under RIF a level opening leaves nothing to choose.
    score >= 0.6 || start.rule() == OpeningRule::Rif
}

fn self_play(start: &Procedure, nodes: Nodes, games: u64) -> bool {
    let played: Vec<_> = (0..games).into_par_iter().map(|seed| play(start, nodes, seed, None)).collect();
    let (first, first_text) = mean(played.iter().map(|game| game.points(Player::First)).collect());
    let (black, black_text) = mean(played.iter().map(|game| game.black).collect());
    let openings: HashSet<_> =
        played.iter().filter_map(|game| Canonical::of(game.procedure.game())).collect();
    let positions: HashSet<_> = played.iter().map(|game| game.procedure.game().position().key()).collect();
    println!(
        "{}: first player {first_text}, Black {black_text}, {} canonical openings and {} positions in {games} games",
        start.rule(),
        openings.len(),
        positions.len()
    );
    (0.4..=0.6).contains(&first) && (0.42..=0.58).contains(&black) && openings.len() >= 10
}

/// The mean, and its text with the 95% margin.
fn mean(points: Vec<f64>) -> (f64, String) {
    let count = points.len() as f64;
    let mean = points.iter().sum::<f64>() / count;
    let variance = points.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / count;
    (mean, format!("{:.1}% ± {:.1}", 100.0 * mean, 196.0 * (variance / count).sqrt()))
}

/// One game between two engines, of which one may be `weaker`.
fn play(start: &Procedure, nodes: Nodes, seed: u64, weaker: Option<(Player, Handicap)>) -> Played {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut engines = [engine(), engine()];
    if let Some((player, Handicap::NoTable)) = weaker {
        engines[player.index()].uses_opening_table = false;
    }
    let mut procedure = start.clone();
    while let Some(step) = procedure.step() {
        let seed = rng.random();
        let mut searched = || decide(&mut engines[step.player.index()], &procedure, nodes.step, seed);
        let action = match step.task {
            _ if weaker != Some((step.player, Handicap::Random)) => searched().action().clone(),
            Task::Place(_) | Task::Offer(_) => searched().action().clone(),
            Task::Declare(most) => Action::Declare(rng.random_range(1..=most.min(MOST_DECLARED_AT_RANDOM))),
            Task::Keep => Action::Keep(*procedure.offers().choose(&mut rng).expect("there are offers")),
            Task::Swap => step.take(if rng.random() { Color::Black } else { Color::White }),
            Task::SwapOrPlace | Task::SwapOrOffer(_) => {
                searched().alternatives.choose(&mut rng).expect("there are three").action.clone()
            }
        };
        procedure.apply(action).expect("the step is legal");
    }
    let winner = play_moves(&procedure, &mut engines, nodes.game_move, &mut rng);
    Played { procedure, black: winner.map_or(0.5, |winner| f64::from(winner == Color::Black)) }
}

/// Plays on until the game ends or a search sees the end, and returns the winner. Each move gets from
/// a half to three halves of `nodes`, or an opening that comes again would repeat its game.
fn play_moves(
    procedure: &Procedure,
    engines: &mut [Engine; 2],
    nodes: u64,
    rng: &mut StdRng,
) -> Option<Color> {
    let mut game = procedure.game().clone();
    game.set_stone_limit(Some(DRAW_AFTER));
    while game.outcome().is_none() {
        let mut request = Request::new(Limits::nodes(rng.random_range(nodes.div_ceil(2)..=nodes * 3 / 2)));
        request.draw_after = game.stone_limit();
        let engine = &mut engines[procedure.holder(game.side()).index()];
        let line = engine.search(game.position(), &request, &Stop::new(), &mut |_| ()).lines.swap_remove(0);
        if line.score.mate().is_some_and(|plies| plies > 0) {
            return Some(game.side());
        }
        game.play(line.first()).expect("the move is legal");
    }
    game.outcome()?.winner
}
