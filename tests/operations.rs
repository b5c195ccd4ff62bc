//! The library's operations: that they give the command line's JSON, refuse bad options, and stop
//! from their callbacks.

use std::{process::Command, time::Duration};

use kagetsu::{
    AnalysisOptions, Engine, Limits, Position, Rule, SolveOptions, Stop, Verdict, VerifyOptions,
    files::{ConvertOptions, Cure, Format, GameFile, ReadOptions, Record},
    opening::{Action, AdviceOptions, Procedure},
    play::{Game, PlayOptions, Turn},
    review::ReviewOptions,
};
use serde::Serialize;
use serde_json::{Value, json};

const NODES: u64 = 3000;
const ALL_DAY: Duration = Duration::from_secs(24 * 3600);

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn untimed(value: impl Serialize) -> Value {
    let mut value = serde_json::to_value(value).unwrap();
    value.as_object_mut().unwrap().retain(|key, _| !key.starts_with("time_"));
    value
}

#[track_caller]
fn assert_printed_by<T: Serialize>(command: &str, results: &[T]) {
    let output = Command::new(env!("CARGO_BIN_EXE_kagetsu")).args(command.split(' ')).arg("--json").output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let printed = text.lines().map(|line| untimed(serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(Vec::from_iter(printed), Vec::from_iter(results.iter().map(untimed)));
}

#[test]
fn results_serialise_to_what_the_commands_print() {
    let (trap, stop) = (position("h8g6f6g5f7g4h7"), &Stop::new());
    assert_printed_by(&format!("show {trap}"), &[trap.summary()]);

    let options = serde_json::from_value(json!({ "nodes": NODES, "lines": 2, "exclude": ["g3"] })).unwrap();
    let analysis = Engine::auto().analyse(&trap, &options, stop, |_| {}).unwrap();
    assert_eq!(analysis.proved, Some(true));
    assert_printed_by(&format!("analyse {trap} --nodes {NODES} --lines 2 --exclude g3"), &[analysis]);

    let options = serde_json::from_value(json!({ "nodes": NODES, "threats": "vcf", "alternatives": true }));
    let solution = Engine::auto().solve(&trap, &options.unwrap(), stop);
    assert_printed_by(&format!("solve {trap} --nodes {NODES} --vcf --all"), &[solution]);

    let procedure = Procedure::parse("rif h8h9i9", Rule::Renju, 15).unwrap();
    let options = serde_json::from_value(json!({ "nodes": NODES })).unwrap();
    let advice = Engine::auto().advise(&procedure, &options, stop, |_| {}).unwrap();
    assert_printed_by(&format!("opening h8h9i9 --opening-rule rif --nodes {NODES}"), &[advice]);

    let options = serde_json::from_value(json!({ "nodes": NODES, "skip": 2 })).unwrap();
    let review = Engine::auto().review(&Record::from(&trap), &options, stop, |_| {}).unwrap();
    assert_printed_by(&format!("review {trap} --nodes {NODES} --skip 2"), &review.moves);
}

#[test]
fn an_option_that_cannot_be_kept_is_named() {
    for (request, option) in [
        (json!({ "strength": 101 }), "strength"),
        (json!({ "nodes": 0 }), "nodes"),
        (json!({ "depth": 0 }), "depth"),
        (json!({ "lines": 0 }), "lines"),
        (json!({ "balance": 3 }), "balance"),
        (json!({ "balance": 1, "only": ["a1"] }), "balance"),
        (json!({ "defend": true, "strength": 5 }), "defend"),
        (json!({ "only": ["h8"] }), "only"),
        (json!({ "exclude": ["p1"] }), "exclude"),
    ] {
        let options: AnalysisOptions = serde_json::from_value(request).unwrap();
        let error = Engine::new().analyse(&position("h8"), &options, &Stop::new(), |_| {}).unwrap_err();
        assert!(error.option() == Some(option) && error.to_string().starts_with(option), "{error:?}");
    }
    for request in [json!({ "node": 5 }), json!({ "time_ms": -1 }), json!({ "only": ["8h"] })] {
        assert!(serde_json::from_value::<AnalysisOptions>(request).is_err());
    }
}

#[test]
fn a_proof_is_verified_from_memory_and_from_its_file() {
    let mut options = SolveOptions::default();
    options.proof = true;
    let proof = Engine::new().solve(&position("a1/g8i8h7h9/w"), &options, &Stop::new()).proof.unwrap();
    let file = GameFile::from_bytes(proof.to_sgf().into(), &ReadOptions::default()).unwrap();
    let verify = |record: &Record| kagetsu::verify(record, &VerifyOptions::default()).unwrap();
    assert!(verify(&proof).valid);
    assert_eq!(verify(&file.read_all().unwrap().records[0]), verify(&proof));
    assert!(verify(&Record::from(&position("a1/g8i8h7h9/w h8"))).gap.is_some());
}

/// Each of these would run for a day, or for ever, if its callback could not stop it.
#[test]
fn searches_stop_from_their_callbacks() {
    let (mut engine, start) = (Engine::new(), position("h8i9"));
    let (stop, mut options) = (Stop::new(), AnalysisOptions::default());
    options.infinite = true;
    assert!(engine.analyse(&start, &options, &stop, |_| stop.stop()).unwrap().best.is_some());

    let (stop, open) = (Stop::new(), position("h8i9j8i8h9h7i7g9k9l10j6j5"));
    let solution = engine.solve_with_progress(&open, &SolveOptions::default(), &stop, |_| stop.stop());
    assert_eq!((solution.verdict, stop.is_stopped()), (Verdict::Unknown, true));

    let (stop, mut options) = (Stop::new(), AdviceOptions::default());
    options.limits = Limits::time(ALL_DAY);
    let mut procedure = Procedure::parse("rif h8h9i9 stay", Rule::Renju, 15).unwrap();
    let advice = engine.advise(&procedure, &options, &stop, |_| stop.stop()).unwrap();
    procedure.apply(advice.best.action).unwrap();

    let (stop, mut options) = (Stop::new(), PlayOptions::default());
    options.limits = Limits::time(ALL_DAY);
    let mut game = Game::new(&Record::from(&start), &options).unwrap();
    game.play(Turn::Move("j10".parse().unwrap())).unwrap();
    assert!(game.reply(&mut engine, &stop, |_| stop.stop()).is_some());
    assert_eq!(game.position().moves().len(), 4);
}

#[test]
fn a_review_stops_from_its_callback_and_leaves_the_rest_unjudged() {
    let (stop, mut options) = (Stop::new(), ReviewOptions::default());
    options.limits = Limits::nodes(NODES);
    let record = Record::from(&position("h8i9j10i8"));
    let review = Engine::new().review(&record, &options, &stop, |so_far| {
        assert_eq!(so_far.total, Some(4));
        stop.stop();
    });
    let judged: Vec<bool> = review.unwrap().moves.iter().map(|each| each.judged).collect();
    assert_eq!(judged, [false, false, false, true]);
}

#[test]
fn a_conversion_writes_as_it_reads_and_stops_from_its_callback() {
    let games = "(;B[hh];W[ig])".repeat(20_000);
    let file = GameFile::from_bytes(games.into(), &ReadOptions::default()).unwrap();
    let (stop, mut out) = (Stop::new(), Vec::new());
    let stopped = file.convert(Format::MOVES, &mut out, &ConvertOptions::default(), &stop, |so_far| {
        if so_far.done == 15_000 {
            stop.stop();
        }
    });
    assert!(stopped.is_err());
    assert_eq!(out, "h8i9\n".repeat(15_000).as_bytes());
}

#[test]
fn a_readers_error_carries_its_cure() {
    let file = GameFile::from_bytes(b"h8 r17".into(), &ReadOptions::default());
    assert_eq!(file.and_then(|file| file.read_all()).unwrap_err().cure(), Some(Cure::Size));
    let missing = GameFile::open("no such file.sgf", &ReadOptions::default()).unwrap_err();
    assert_eq!(missing.io_kind(), Some(std::io::ErrorKind::NotFound));
}

#[test]
fn a_game_takes_only_the_turn_that_is_due() {
    let options = serde_json::from_value(json!({ "nodes": 300, "opening_rule": "swap1" })).unwrap();
    let mut game = Game::new(&Record::from(&Position::default()), &options).unwrap();
    let refusal =
        |game: &mut Game, turn| game.play(serde_json::from_value(turn).unwrap()).unwrap_err().to_string();
    assert!(refusal(&mut game, json!({ "move": "h8" })).contains("is to place one stone"));
    game.play(Turn::Action(Action::Place(vec!["h8".parse().unwrap()]))).unwrap();
    assert_eq!(refusal(&mut game, json!({ "action": "swap" })), "it is the engine's turn");
    while game.reply(&mut Engine::new(), &Stop::new(), |_| {}).is_some() {}
    assert!(refusal(&mut game, json!({ "action": "swap" })).contains("the procedure is over"));
    game.resign().unwrap();
    assert_eq!(game.record().result().unwrap().winner, Some(!game.color()));
}

#[test]
fn a_review_of_a_crowded_board_keeps_to_its_limits() {
    let file = GameFile::open("tests/cases/long-draw.txt", &ReadOptions::default()).unwrap();
    let mut options = ReviewOptions::default();
    options.limits = Limits::nodes(1);
    let review = Engine::new().review(&file.read_all().unwrap().records[0], &options, &Stop::new(), |_| {});
    let (nodes, moves) = review.map(|review| (review.nodes, review.moves.len() as u64)).unwrap();
    // Every search ends its first depth, and a search for a VCF has a floor and a reserve.
    assert!(moves == 200 && nodes < 100_000 + 1000 * moves, "{nodes} nodes for {moves} moves");
}
