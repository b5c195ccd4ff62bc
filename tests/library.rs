//! The public library, used as an embedding program uses it.

use std::{sync::mpsc, thread};

use kagetsu::{
    Color, Engine, Foul, Move, Point, Position, Rule, SearchOptions, SolveOptions, Stop, Threats, Verdict,
};

fn nodes(nodes: u64) -> SearchOptions {
    let mut options = SearchOptions::default();
    options.nodes = Some(nodes);
    options
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let cause = |text, size| Position::parse(text, Rule::Renju, size).unwrap_err().to_string();
    assert!(cause("h8h8", 15).starts_with("move 2 (h8)") && cause("", 23).contains("from 5 to 22"));
    let mut position = Position::parse("e5", Rule::Freestyle, 9).unwrap();
    for (played, cause) in [("e5", "holds a stone"), ("j1", "off the 9x9 board"), ("pass", "no pass")] {
        assert!(position.play(played.parse().unwrap()).unwrap_err().to_string().contains(cause));
    }
    assert_eq!((position.to_string(), position.to_move()), ("e5".into(), Color::White));
    assert_eq!(position.stone(Point::new(4, 4).unwrap()), Some(Color::Black));
    assert_eq!((position.stone("v22".parse().unwrap()), Point::new(22, 0)), (None, None));
}

/// `Foul` and `Verdict` come from internal crates, but users may match them without a wildcard.
#[test]
fn the_closed_enums_keep_their_variants_and_words() {
    for foul in [Foul::DoubleThree, Foul::DoubleFour, Foul::Overline] {
        let word = match foul {
            Foul::DoubleThree => "double-three",
            Foul::DoubleFour => "double-four",
            Foul::Overline => "overline",
        };
        assert_eq!([foul.name(), &foul.to_string()], [word; 2]);
    }
    for verdict in [Verdict::Win, Verdict::None, Verdict::Unknown] {
        let word = match verdict {
            Verdict::Win => "win",
            Verdict::None => "none",
            Verdict::Unknown => "unknown",
        };
        assert_eq!([verdict.name(), &verdict.to_string()], [word; 2]);
    }
    assert_eq!(format!("{} {}", !Color::White, !Color::Black), "Black White");
}

#[test]
fn a_foul_ends_the_game_only_in_renju() {
    let centre = Move::Place(Point::new(7, 7).unwrap());
    for rule in [Rule::Renju, Rule::Freestyle, Rule::Standard] {
        let mut position = Position::parse("g8i8h7h9//b", rule, 15).unwrap();
        position.play(centre).unwrap();
        let ending = position.outcome().map(|outcome| (outcome.winner, outcome.foul));
        assert_eq!(ending, (rule == Rule::Renju).then_some((Some(Color::White), Some(Foul::DoubleThree))));
        assert_eq!((position.undo(), position.undo(), position.outcome()), (Some(centre), None, None));
    }
}

#[test]
fn a_finished_game_has_no_move_and_no_win() {
    let (position, mut engine) = ("h8a1i8a2j8a3k8a4l8".parse().unwrap(), Engine::new());
    assert_eq!(engine.search(&position, &nodes(100), &Stop::new(), |_| {}).best, None);
    assert_eq!(engine.solve(&position, &SolveOptions::default(), &Stop::new()).verdict, Verdict::None);
}

#[test]
fn a_cleared_engine_repeats_its_search() {
    let (position, mut engine, mut options) = ("h8i9".parse().unwrap(), Engine::new(), nodes(5000));
    options.lines = 2;
    let first = engine.search(&position, &options, &Stop::new(), |_| {});
    engine.clear();
    assert_eq!(engine.search(&position, &options, &Stop::new(), |_| {}), first);
    assert_eq!((first.lines.len(), first.best), (2, Some(first.lines[0].pv[0])));
}

#[test]
fn another_thread_stops_a_search_without_limits() {
    let (stop, (sender, depths)) = (Stop::new(), mpsc::channel());
    let (shared, mut engine) = (stop.clone(), Engine::new());
    engine.set_threads(2);
    engine.set_hash_bytes(1 << 20);
    let searching = thread::spawn(move || {
        let report = |so_far: &kagetsu::Analysis| _ = sender.send(so_far.depth);
        engine.search(&"h8i9".parse().unwrap(), &SearchOptions::default(), &shared, report)
    });
    assert_eq!(depths.recv(), Ok(1));
    stop.stop();
    assert!(searching.join().unwrap().best.is_some());
}

#[test]
fn the_solver_tells_a_win_from_none_and_from_a_spent_budget() {
    // Black has no four yet, but wins by threes.
    let position = Position::parse("h8i8h9i9/a1a3/b", Rule::Freestyle, 15).unwrap();
    let verdict = |threats, nodes| {
        let mut options = SolveOptions::default();
        (options.threats, options.nodes) = (threats, nodes);
        Engine::new().solve(&position, &options, &Stop::new()).verdict
    };
    assert_eq!(verdict(Threats::All, None), Verdict::Win);
    assert_eq!(verdict(Threats::Fours, None), Verdict::None);
    assert_eq!(verdict(Threats::All, Some(1)), Verdict::Unknown);
}
