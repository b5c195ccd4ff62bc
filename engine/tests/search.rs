//! The search, through the facade.

use std::{thread, time::Duration};

use kagetsu_engine::{Analysis, Clock, Engine, Limits, Request, Stop};
use kagetsu_eval::{Weights, tables::Tables};
use kagetsu_rules::{Color, Game, Move, Rule, Size};
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn renju(text: &str) -> Game {
    Game::parse(text, Rule::Renju, Size::RENJU).unwrap()
}

fn search_with(engine: &mut Engine, game: &Game, request: &Request) -> Analysis {
    engine.search(game.position(), request, &Stop::new(), &mut |_| {})
}

fn search(game: &Game, request: &Request) -> Analysis {
    search_with(&mut Engine::new(), game, request)
}

fn nodes(nodes: u64) -> Request {
    Request::new(Limits::nodes(nodes))
}

fn best(analysis: &Analysis) -> String {
    analysis.best.unwrap().to_string()
}

/// Four stones at random near the centre.
fn random_opening(rule: Rule, size: Size, rng: &mut StdRng) -> Game {
    let mut game = Game::new(rule, size);
    while game.moves().len() < 4 {
        let [col, row] = [0; 2].map(|_| size.get() as i64 / 2 + rng.random_range(-2..=2));
        let _ = game.play(size.point(col, row).unwrap().into());
    }
    game
}

#[test]
fn a_stopped_search_still_makes_five_or_blocks() {
    let stop = Stop::new();
    stop.stop();
    for (moves, expected) in [("k15a1l15a3m15a5n15j15", "o15"), ("h8g8i8a1j8a3k8", "l8")] {
        let analysis = Engine::new().search(renju(moves).position(), &nodes(0), &stop, &mut |_| {});
        assert_eq!(best(&analysis), expected);
    }
}

#[test]
fn an_open_four_is_blocked_although_that_cannot_help() {
    let analysis = search(&renju("h8a1i8a3j8a5k8"), &nodes(1000));
    assert!(["g8", "l8"].contains(&&*best(&analysis)) && analysis.lines[0].score.mate() == Some(-2));
}

#[test]
fn the_seed_chooses_among_mirror_images() {
    let reply = |seed| {
        let mut request = nodes(2000);
        (request.seed, request.only) =
            (seed, ["g7", "i7", "g9", "i9"].map(|point| point.parse().unwrap()).into());
        best(&search(&renju("h8"), &request))
    };
    assert_eq!([0, 1, 2, 3].map(reply), ["i9", "g9", "i7", "g7"]);
}

#[test]
fn a_search_that_ends_inside_a_depth_gives_no_bound_as_its_score() {
    let game = renju("b5a11d10b6f6f5a6f9h7e8g10e9e10f10");
    let mut bounds = 0;
    for limit in (500..12_000).step_by(250) {
        let (mut request, mut last) = (nodes(limit), None);
        let shown = Engine::new().search(game.position(), &request, &Stop::new(), &mut |so_far| {
            last = Some(so_far.lines[0].score);
        });
        request.bounds = true;
        let (shown, bound) = (shown.lines[0].score, search(&game, &request).lines[0].score);
        assert!(
            shown.points().abs() != 2000 && (shown == bound || Some(shown) == last),
            "{shown} at {limit} nodes"
        );
        bounds += usize::from(shown != bound);
    }
    assert!(bounds > 0);
}

#[test]
fn a_four_whose_block_is_forbidden_wins() {
    let white = search(&renju("h8g6f6g5f7g4h7a1g3"), &nodes(1000));
    assert_eq!(best(&white), "g8");
    assert_eq!(white.lines[0].score.mate(), Some(3));

    let game = renju("h8g6f6g5f7g4h7g3g2a1");
    let black = search(&game, &nodes(1000));
    assert_eq!(black.lines[0].score.mate(), Some(-2));
    assert!(!game.position().is_forbidden(black.best.unwrap().point().unwrap()));
}

#[test]
fn a_win_counts_only_if_it_fits_before_the_draw() {
    let game = renju("h8a1i8a3j8a5");
    let mate = |limit| {
        let mut request = nodes(2000);
        request.draw_after = Some(limit);
        search(&game, &request).lines[0].score.mate()
    };
    assert_eq!((mate(9), mate(8)), (Some(3), None));
}

#[test]
fn black_passes_only_when_allowed_and_every_move_loses() {
    // The last empty point, c1, would make an overline.
    let black = "a1b1d1e1f1 c2d2 a3b3e3f3 c4d4 a5b5e5f5 c6d6";
    let white = "a2b2e2f2 c3d3 a4b4e4f4 c5d5 a6b6e6f6";
    let game = Game::parse(&format!("{black}/{white}/b"), Rule::Renju, Size::new(6).unwrap()).unwrap();
    let mut request = nodes(2000);
    assert_eq!(best(&search(&game, &request)), "c1");
    request.allow_pass = true;
    assert_eq!(best(&search(&game, &request)), "pass");
    assert_ne!(best(&search(&renju("h8h9h7h6"), &request)), "pass");
}

#[test]
fn several_lines_are_distinct_sorted_and_filtered() {
    let game = renju("h8i9j6g9j9j8");
    let mut request = nodes(20_000);
    request.lines = 4;
    let lines = search(&game, &request).lines;
    assert!(lines.is_sorted_by_key(|line| -line.score));
    let firsts: std::collections::HashSet<Move> = lines.iter().map(|line| line.first()).collect();
    assert_eq!(firsts.len(), 4);

    request.exclude = firsts.iter().filter_map(|first| first.point()).collect();
    assert!(search(&game, &request).lines.iter().all(|line| !firsts.contains(&line.first())));
    request.only = vec!["a1".parse().unwrap()];
    assert_eq!(best(&search(&game, &request)), "a1");
}

#[test]
fn a_node_limit_repeats_exactly_on_a_cleared_engine() {
    let (game, mut engine) = (renju("h8i9j6g9j9j8"), Engine::new());
    let fresh = search_with(&mut engine, &game, &nodes(30_000));
    search_with(&mut engine, &renju("h8h9"), &nodes(30_000));
    engine.clear();
    let again = search_with(&mut engine, &game, &nodes(30_000));
    assert_eq!((fresh.lines, fresh.nodes), (again.lines, again.nodes));
    assert!((30_000..30_200).contains(&fresh.nodes), "{} nodes", fresh.nodes);
}

/// A request with `seconds` left for the game.
fn on_a_clock(seconds: u64) -> Request {
    let (mut limits, mut clock) = (Limits::default(), Clock::default());
    clock.remaining = Some(Duration::from_secs(seconds));
    limits.clock = Some(clock);
    Request::new(limits)
}

#[test]
fn a_forced_block_under_a_clock_gets_few_nodes_and_fewer_on_a_short_one() {
    let game = renju("h8g8i8h9j8i10k8");
    let [long, short] = [3600, 1].map(|left| search(&game, &on_a_clock(left)));
    assert_eq!([best(&long), best(&short)], ["l8"; 2]);
    assert!((20_000..21_000).contains(&long.nodes), "{} nodes", long.nodes);
    assert!(short.nodes < 3000, "{} nodes", short.nodes);

    // Time that cannot be saved is not spent on it either.
    let (mut request, mut clock) = (Request::new(Limits::default()), Clock::default());
    clock.turn = Some(Duration::from_secs(600));
    request.limits.clock = Some(clock);
    assert_eq!(search(&game, &request).nodes, long.nodes);
}

#[test]
fn a_forced_block_under_a_clock_reports_a_win_that_the_first_depth_misses() {
    let game = renju("i2e5h6g7h4f8g5g4f5i7i3f6h8h7f7h2i5i4k3j3m5k7j7j2k6h5j4l2k2l5m6m7k4k5l4d4");
    let mut first_depth = Limits::default();
    first_depth.depth = Some(1);
    let mates = [Request::new(first_depth), on_a_clock(3600)]
        .map(|request| search(&game, &request).lines[0].score.mate());
    assert_eq!(mates, [None, Some(15)]);
}

#[test]
fn games_are_legal_and_announced_wins_come_true_on_every_board() {
    let mut rng = StdRng::seed_from_u64(5);
    let mut wins = 0;
    for round in 0..30 {
        let size = Size::new([15, 5, 22, 8, 20][round % 5]).unwrap();
        let mut game = random_opening(Rule::ALL[round % 3], size, &mut rng);
        let mut engine = Engine::new();
        engine.set_threads(1 + round % 2);
        let mut announced: Option<Color> = None;
        while game.outcome().is_none() {
            let analysis = search_with(&mut engine, &game, &nodes(2000));
            let mut line = game.clone();
            analysis.lines[0].pv.iter().for_each(|&played| line.play(played).unwrap());
            if analysis.lines[0].score.mate().is_some_and(|plies| (1..=7).contains(&plies)) {
                announced.get_or_insert(game.side());
            }
            game.play(analysis.best.unwrap()).unwrap();
        }
        if announced.is_some() {
            let outcome = game.outcome().unwrap();
            assert_eq!((outcome.winner, outcome.ending.name()), (announced, "five"), "{game}");
            wins += 1;
        }
    }
    assert!(wins >= 10, "{wins} wins");
}

#[test]
fn a_search_with_little_time_waits_for_no_other_thread() {
    let caller = thread::current().id();
    let on_caller = |remaining| {
        let (mut limits, mut clock) = (Limits::nodes(2000), Clock::default());
        clock.remaining = Some(Duration::from_millis(remaining));
        limits.clock = Some(clock);
        let (mut engine, mut searcher) = (Engine::new(), None);
        engine.set_threads(2);
        engine.search(renju("h8i9j10").position(), &Request::new(limits), &Stop::new(), &mut |_| {
            searcher = Some(thread::current().id());
        });
        searcher.unwrap() == caller
    };
    assert_eq!([0, 300, 2000].map(on_caller), [true, true, false]);
}

#[test]
fn weak_play_varies_with_the_seed_and_repeats_with_it() {
    let game = renju("h8i9j6");
    let choice = |seed| {
        let mut request = nodes(100_000);
        (request.strength, request.seed) = (20, seed);
        best(&search(&game, &request))
    };
    let choices: Vec<String> = (0..12).map(choice).collect();
    assert!(choices.iter().any(|other| *other != choices[0]));
    assert_eq!(choice(3), choices[3]);

    let mut weakest = nodes(1000);
    weakest.strength = 0;
    assert_eq!(best(&search(&renju(""), &weakest)), "h8");
}

#[test]
fn an_analysis_announces_what_the_solver_proves_beyond_its_depth() {
    let game = renju("h8h9i9a1j8a15");
    let mut request = nodes(4_000_000);
    request.limits.depth = Some(1);
    let line = search(&game, &request).lines.remove(0);
    assert!(line.score.mate().is_some_and(|plies| plies > 5), "{line:?}");

    let mut clock = Clock::default();
    clock.turn = Some(Duration::from_secs(600));
    request.limits.clock = Some(clock);
    assert_eq!(search(&game, &request).lines[0], line);
    clock.remaining = clock.turn;
    request.limits.clock = Some(clock);
    assert_eq!(search(&game, &request).lines[0].score.mate(), None);
}

#[test]
fn the_first_depth_finds_a_short_win_that_the_policy_ranks_last() {
    let mut engine = Engine::new();
    // Without weights every move scores alike, and the lowest rows come last.
    engine.set_weights(Weights::Tables(Tables::default().into()));
    let mut limits = Limits::default();
    limits.depth = Some(1);
    for (stones, plies) in [("b1c1d1e1", 1), ("c1d1e1", 3)] {
        let game = Game::parse(&format!("h12k9n6d9/{stones}/w"), Rule::Renju, Size::RENJU).unwrap();
        let analysis = engine.search(game.position(), &Request::new(limits), &Stop::new(), &mut |_| {});
        assert_eq!(analysis.lines[0].score.mate(), Some(plies), "{stones}");
    }
}

#[test]
fn a_limit_hurries_a_long_first_depth_which_still_values_every_move() {
    let game = renju("h8g9h7i6f6h9f9i8i9g7g10e8h10g11j11e9j10f10d8h6f8e7e6k6j6k8l9k10k9l5j7l8k11l12l11i11");
    let [hurried, whole] = [1, u64::MAX].map(|limit| {
        let mut request = nodes(limit);
        (request.lines, request.limits.depth) = (usize::MAX, Some(1));
        let mut engine = Engine::new();
        // With these weights the first depth stays as long whatever is learnt.
        engine.set_weights(Weights::Tables(Tables::handmade(Rule::Renju).into()));
        search_with(&mut engine, &game, &request)
    });
    assert!(hurried.nodes < whole.nodes, "{} of {}", hurried.nodes, whole.nodes);
    assert_eq!(hurried.lines.len(), whole.lines.len());
}

#[test]
fn a_run_of_fours_that_puts_off_a_defence_costs_depth() {
    // White faces an open three, and has many fours to play first, in any order.
    let game = renju(
        "h8g9h7i6f6h9f9i8i9g7g10e8h10g11j11e9j10f10d8h6f8e7e6k6j6k8l9k10k9l5j7l8k11l12l11i11j13m8j8l10d6g6d5",
    );
    let mut request = nodes(200_000);
    // The solver would spend a share of the nodes on a single line.
    (request.lines, request.limits.depth) = (2, Some(4));
    assert_eq!(search(&game, &request).depth, 4);
}
