//! Opening decisions and the balancing search. Nothing here depends on the evaluation's exact values.

use std::{collections::HashSet, time::Duration};

use kagetsu_engine::{
    Analysis, Clock, Engine, Limits, Request, Score, Stop,
    opening::{self, BalanceStones, Decision},
};
use kagetsu_rules::{
    Game, Move, Point, Rule, Size,
    opening::{Action, Canonical, OpeningRule, Procedure, Task},
};

/// Black has two stones in the centre and White two in the corners.
const BLACK_AHEAD: &str = "h8a1h9o1";
/// The reverse.
const WHITE_AHEAD: &str = "a1h8o1h9o15";

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_bytes(1 << 20);
    engine
}

fn parse(text: &str) -> Procedure {
    Procedure::parse(text, Rule::Renju, Size::RENJU).unwrap()
}

fn seeded(limits: Limits, seed: u64) -> Request {
    let mut request = Request::new(limits);
    request.seed = seed;
    request
}

fn decide(text: &str, request: &Request) -> Decision {
    opening::decide(&mut engine(), &parse(text), request, &Stop::new(), &mut |_| ()).unwrap()
}

/// Plays a whole procedure, checking that every alternative is legal and completes its step.
fn play_out(mut procedure: Procedure, request: &Request, stop: &Stop) -> Procedure {
    let mut engine = engine();
    while let Some(decision) = opening::decide(&mut engine, &procedure, request, stop, &mut |_| ()) {
        for alternative in &decision.alternatives {
            let mut after = procedure.clone();
            after.apply(alternative.action.clone()).unwrap_or_else(|error| panic!("{procedure}: {error}"));
            if let Task::Place(zones) = procedure.step().unwrap().task {
                assert_eq!(alternative.action.points().len(), zones.len(), "{procedure}");
            }
        }
        let most = request.limits.nodes.unwrap_or(0) + 10_000;
        assert!(decision.nodes <= most, "{procedure}: {} nodes", decision.nodes);
        procedure.apply(decision.action().clone()).unwrap();
    }
    assert_eq!(procedure.step(), None);
    procedure
}

#[test]
fn every_rule_is_played_legally_on_any_board() {
    let boards = [(Rule::Renju, 15), (Rule::Freestyle, 20), (Rule::Standard, 7), (Rule::Renju, 5)];
    for (opening, (rule, size)) in
        OpeningRule::ALL.into_iter().flat_map(|one| boards.map(|board| (one, board)))
    {
        let opening = match opening {
            OpeningRule::Soosyrv(_) if size == 5 => OpeningRule::Soosyrv(5),
            OpeningRule::Taraguchi(_) if size == 5 => OpeningRule::Taraguchi(5),
            _ => opening,
        };
        let procedure = Procedure::new(opening, rule, Size::new(size).unwrap()).unwrap();
        play_out(procedure, &seeded(Limits::nodes(4000), size as u64), &Stop::new());
    }
}

#[test]
fn a_decision_with_no_budget_is_still_legal() {
    let stopped = Stop::new();
    stopped.stop();
    let mut flagging = Limits::default();
    let mut clock = Clock::default();
    clock.remaining = Some(Duration::ZERO);
    flagging.clock = Some(clock);
    for opening in OpeningRule::ALL {
        for (limits, stop) in
            [(Limits::default(), &stopped), (flagging, &Stop::new()), (Limits::nodes(1), &Stop::new())]
        {
            play_out(parse(&opening.to_string()), &Request::new(limits), stop);
        }
    }
}

#[test]
fn the_most_offers_that_can_be_declared_are_made() {
    let procedure = parse("yamaguchi h8h9h7 declare:55 stay h6");
    let done = play_out(procedure, &Request::new(Limits::nodes(20_000)), &Stop::new());
    assert_eq!(done.offers().len(), 55);
}

#[test]
fn a_seed_repeats_and_other_seeds_differ() {
    for rule in ["soosyrv-8", "taraguchi-10"] {
        let played = |seed| play_out(parse(rule), &seeded(Limits::nodes(1500), seed), &Stop::new());
        assert_eq!(played(3).to_string(), played(3).to_string());
        let openings: HashSet<_> = (0..16).map(|seed| Canonical::of(played(seed).game())).collect();
        assert!(openings.len() >= 6, "{rule}: {openings:?}");
    }
}

#[test]
fn the_fourth_move_from_the_table_varies_with_the_seed_and_stays_near_level() {
    let mut limits = Limits::default();
    limits.depth = Some(8);
    let openings = ["h8h9h6", "h8h9j9", "h8h9j8", "h8h9i7", "h8i9j8", "h8i9j7", "h8i9g6", "h8i9g7"];
    let mut played = HashSet::new();
    for (stones, seed) in openings.into_iter().flat_map(|stones| (0..12).map(move |seed| (stones, seed))) {
        let decision = decide(&format!("soosyrv-8 {stones} stay"), &seeded(limits, seed));
        assert!(decision.best().score.points() >= -45, "{stones}: {:?}", decision.best());
        played.insert((stones, decision.action().clone()));
    }
    assert!(played.len() >= 2 * openings.len(), "{played:?}");
}

#[test]
fn a_swap_takes_the_side_that_is_far_ahead() {
    let request = Request::new(Limits::nodes(20_000));
    // The first player holds Black and picks.
    for (stones, action) in [(format!("{BLACK_AHEAD}i9"), Action::Stay), (WHITE_AHEAD.into(), Action::Swap)] {
        let decision = decide(&format!("swap2 {stones}"), &request);
        assert_eq!(decision.action(), &action, "{stones}");
        assert_eq!(decision.alternatives[1].score, -decision.best().score);
        assert!(decision.best().score.win_rate() > 0.6);
    }
}

#[test]
fn offers_are_the_best_distinct_moves_and_worth_a_little_less_than_the_last() {
    let (text, request) = ("soosyrv-8 h8h9h7h6 declare:8 stay", Request::new(Limits::nodes(30_000)));
    let listed = decide(text, &request);
    assert_eq!(listed.best().score.points(), listed.fifths[7].1.points() - 45);
    let mut engine = engine();
    engine.uses_opening_table = false;
    let decision = opening::decide(&mut engine, &parse(text), &request, &Stop::new(), &mut |_| ()).unwrap();
    let (points, scores): (Vec<Point>, Vec<Score>) = decision.fifths.iter().copied().unzip();
    assert_eq!(decision.action().points(), points);
    assert!(scores.is_sorted_by(|better, worse| better >= worse));
    assert_eq!(decision.best().score.points(), scores[7].points() - 90);
    let twins = points.iter().filter(|point| ["g7", "g8", "i7", "i8"].contains(&point.to_string().as_str()));
    assert!(twins.count() <= 1);
}

#[test]
fn white_keeps_the_offer_in_the_corner_and_keeping_the_other_is_a_loss() {
    let procedure = parse("rif h8i9i7 stay g9 offer:j7,a1");
    let judge = |action: &str| {
        let request = Request::new(Limits::nodes(30_000));
        opening::judge(&mut engine(), &procedure, &action.parse().unwrap(), &request, &Stop::new())
    };
    let (good, bad) = (judge("keep:a1").unwrap(), judge("keep:j7").unwrap());
    assert_eq!(good.decision.action().to_string(), "keep:a1");
    assert_eq!(good.loss(), 0.0);
    assert!(bad.loss() > 0.05, "{bad:?}");
    assert!(judge("keep:b2").unwrap_err().to_string().contains("one of those offered"));
}

#[test]
fn steps_that_the_engine_would_never_take_are_valued() {
    for (state, action) in
        [("swap2", "h8a1h9"), ("rif h8i9i7 stay g9", "offer:a1,o2"), ("rif h8i9i7 stay", "a1")]
    {
        let request = Request::new(Limits::nodes(60_000));
        let judged =
            opening::judge(&mut engine(), &parse(state), &action.parse().unwrap(), &request, &Stop::new());
        let judged = judged.unwrap();
        assert_eq!(judged.taken.action.to_string(), action);
        assert!(judged.loss() > 0.01, "{state}: {:?} against {:?}", judged.taken, judged.decision.best());
    }
}

#[test]
fn the_table_answers_without_a_search_where_it_applies() {
    let to_depth = |depth| {
        let mut limits = Limits::default();
        limits.depth = Some(depth);
        Request::new(limits)
    };
    let (text, request) = ("rif h8h9h6 stay i9", to_depth(4));
    let (listed, deeper) = (decide(text, &request), decide(text, &to_depth(9)));
    assert_eq!((listed.nodes, deeper.nodes), (0, 0));
    assert_eq!(listed.fifths, deeper.fifths);
    let mirrored = decide("rif h8h9h6 stay g9", &request);
    assert_eq!(mirrored.best().score, listed.best().score);
    assert_eq!(mirrored.fifths[0].0.col(), 14 - listed.fifths[0].0.col());

    let search = |engine: &mut Engine, procedure: &Procedure, request: &Request| {
        opening::decide(engine, procedure, request, &Stop::new(), &mut |_| ()).unwrap().nodes
    };
    let (mut without, mut short) = (engine(), request.clone());
    (without.uses_opening_table, short.draw_after) = (false, Some(20));
    assert!(search(&mut without, &parse(text), &request) > 0);
    assert!(search(&mut engine(), &parse(text), &short) > 0);
    let freestyle = Procedure::parse(text, Rule::Freestyle, Size::RENJU).unwrap();
    assert!(search(&mut engine(), &freestyle, &request) > 0);
}

#[test]
fn the_table_alone_settles_nothing() {
    let mut seen = Vec::new();
    let (procedure, request) = (parse("rif h8h9h6 stay i9 offer:j6,j9"), Request::new(Limits::nodes(1)));
    opening::decide(&mut engine(), &procedure, &request, &Stop::new(), &mut |so_far| {
        seen.push((so_far.depth, so_far.is_settled));
    });
    assert!(seen.contains(&(16, false)) && seen.iter().all(|&(_, is_settled)| !is_settled), "{seen:?}");
}

fn balance(text: &str, stones: BalanceStones, bias: i32, request: &Request) -> (Game, Analysis) {
    let game = Game::parse(text, Rule::Renju, Size::RENJU).unwrap();
    let analysis = opening::balance(
        &mut engine(),
        game.position(),
        stones,
        Score::from_points(bias),
        request,
        &Stop::new(),
        &mut |_| (),
    );
    (game, analysis)
}

#[test]
fn balancing_stones_come_near_the_bias_for_either_side() {
    let mut limits = Limits::default();
    limits.depth = Some(4);
    for (text, stones) in [("h8h9i9g8", BalanceStones::One), ("h8h9i9g8g10", BalanceStones::Two)] {
        let scores = [-300, 0, 300].map(|bias| {
            let (mut game, analysis) = balance(text, stones, bias, &Request::new(limits));
            let side = game.side();
            analysis.lines[0].pv[..stones as usize].iter().for_each(|&stone| game.play(stone).unwrap());
            // A fresh search says whose score it is.
            let fresh = engine().search(game.position(), &Request::new(limits), &Stop::new(), &mut |_| ());
            let fresh = if game.side() == side { fresh.lines[0].score } else { -fresh.lines[0].score };
            (analysis.lines[0].score, fresh)
        });
        assert!(scores[0].0 < scores[1].0 && scores[1].0 <= scores[2].0, "{text}: {scores:?}");
        assert!(scores[0].1 < scores[2].1, "{text}: {scores:?}");
    }
}

#[test]
fn balancing_blocks_a_four_and_plays_no_five_foul_or_excluded_point() {
    let mut request = Request::new(Limits::nodes(5000));
    let (_, blocked) = balance("h8g8i8h9j8i9k8", BalanceStones::One, 0, &request);
    assert_eq!(blocked.best.unwrap().to_string(), "l8");

    (request.lines, request.limits.nodes) = (usize::MAX, Some(100_000));
    request.exclude = vec!["a2".parse().unwrap()];
    let (_, all) = balance("g8i8h7h9c1c2c3c4/a15c15e15g15/b", BalanceStones::One, 0, &request);
    let firsts: Vec<_> = all.lines.iter().map(|line| line.first().to_string()).collect();
    assert!(firsts.len() > 100);
    assert!(["h8", "c5", "a2"].iter().all(|point| !firsts.iter().any(|first| first == point)), "{firsts:?}");
}

#[test]
fn balancing_answers_on_a_board_that_is_nearly_full() {
    let text = "a1b1e1c2d2a3b3e3c4d4a5b5/c1d1a2b2e2c3d3a4b4e4c5d5/b";
    let game = Game::parse(text, Rule::Freestyle, Size::MIN).unwrap();
    let request = Request::new(Limits::default());
    let analysis = opening::balance(
        &mut engine(),
        game.position(),
        BalanceStones::Two,
        Score::default(),
        &request,
        &Stop::new(),
        &mut |_| (),
    );
    assert_eq!(analysis.lines[0].pv, ["e5".parse::<Move>().unwrap()]);
}
