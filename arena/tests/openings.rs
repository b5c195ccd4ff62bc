//! Generated openings.

use std::collections::HashSet;

use kagetsu_arena::openings::{Balancer, Sketches};
use kagetsu_engine::{Engine, Limits, Request, Stop};
use kagetsu_rules::{Game, Rule, Size};

fn generate(rule: Rule, size: Size, seed: u64, count: usize) -> Vec<Game> {
    let mut balancer = Balancer::new();
    Sketches::new(rule, size, seed).take(count).map(|sketch| balancer.balance(&sketch)).collect()
}

#[test]
fn an_opening_depends_only_on_the_seed_and_its_place() {
    let series = generate(Rule::Renju, Size::RENJU, 7, 4);
    let alone = Balancer::new().balance(&Sketches::new(Rule::Renju, Size::RENJU, 7).nth(3).unwrap());
    assert_eq!(alone.moves(), series[3].moves());
    assert_ne!(generate(Rule::Renju, Size::RENJU, 8, 1)[0].moves(), series[0].moves());
}

#[test]
fn openings_are_distinct_and_unfinished_on_any_board() {
    // The smallest board has few openings, so chance alone would repeat some.
    for (rule, size, count) in [(Rule::Renju, Size::MIN, 80), (Rule::Freestyle, Size::MAX, 3)] {
        let games = generate(rule, size, 1, count);
        let keys: HashSet<u64> = games.iter().map(|game| game.position().canonical().key).collect();
        assert_eq!(keys.len(), count);
        assert!(games.iter().all(|game| game.outcome().is_none() && (3..=10).contains(&game.moves().len())));
    }
}

#[test]
fn the_series_goes_on_when_a_small_board_runs_out() {
    assert!(Sketches::new(Rule::Standard, Size::MIN, 1).nth(6000).is_some());
}

#[test]
fn a_fresh_search_finds_most_openings_nearly_level() {
    let mut engine = Engine::new();
    engine.set_hash_bytes(1 << 20);
    let request = Request::new(Limits::nodes(10_000));
    let is_level = |game: &&Game| {
        let analysis = engine.search(game.position(), &request, &Stop::new(), &mut |_| {});
        (0.35..0.65).contains(&analysis.lines[0].win_rate())
    };
    let level = generate(Rule::Renju, Size::RENJU, 1, 20).iter().filter(is_level).count();
    assert!(level >= 14, "{level} of 20");
}
