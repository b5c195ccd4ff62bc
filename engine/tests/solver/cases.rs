//! Single positions: the traps of Renju, and the limits of a solve.

use std::time::Duration;

use kagetsu_engine::{
    Engine, Stop,
    solver::{Task, Threats, Verdict},
};
use kagetsu_rules::{Game, Position, Rule, Size, format_moves};

use crate::{solve, solve_with, task};

/// A long attack on the largest board, multiplied by spare fours along the edges. Eighty million
/// nodes do not settle it.
const OUT_OF_REACH: &str = "d3e3d4d5i5c6d6i6e7f7h7i7g8e9i9c10g10 \
    a22b22c22 v22u22t22 v1u1t1 v10v11v12 k22l22m22 n1o1p1/d2g3e4b5e5j5e6f6d7g7e8f8h8i8f9h9i10 v9j22m1/b";
/// Wins from self-play that take tens of thousands of nodes.
const LONG_WINS: [&str; 3] = [
    "g5i6j6h7f8e9/f5h6g8f9h9/w",
    "d10i10g11d12g12h12e13/c7f8e10f10h10h11g13/b",
    "e5d6f6g7i7e8j8k8d9h9f10h10j10e11j11g12i12k13/d4f4h5h6e7j7d8f8f9g9i9i10k10f11h11i11h12j12/b",
];

fn position(text: &str, rule: Rule) -> Position {
    Game::parse(text, rule, Size::RENJU).unwrap().position().clone()
}

fn verdicts(text: &str, threats: Threats) -> [Verdict; 2] {
    [Rule::Renju, Rule::Freestyle].map(|rule| solve(&position(text, rule), &task(threats, 1_000_000)).verdict)
}

#[test]
fn black_cannot_win_by_a_foul() {
    // h8 is a double-four, and the fours that lead up to it build nothing.
    let double_four = "e8f8g8h5h6h7/d8h4f6g6g7i7i9f7j8h10/b";
    assert_eq!(verdicts(double_four, Threats::Fours), [Verdict::None, Verdict::Win]);
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let trap = "h8f6f7h7g2/g6g5g4/w";
    let solution = solve(&position(trap, Rule::Renju), &task(Threats::Fours, 1000));
    assert_eq!((format_moves(&solution.line).as_str(), solution.plies), ("g3g7", Some(3)));
}

#[test]
fn a_block_that_makes_a_four_breaks_the_chain() {
    // h8 is a four and a three; its block on i8 makes a four of the stones on the i file.
    assert_eq!(verdicts("e8f8g8h6h7/d8/b", Threats::Fours), [Verdict::Win; 2]);
    assert_eq!(verdicts("e8f8g8h6h7i12/d8i9i10i11/b", Threats::Fours), [Verdict::None; 2]);
}

#[test]
fn a_four_on_the_board_comes_first() {
    assert_eq!(verdicts("g8h8i8a1/b1c1d1e1/b", Threats::Fours), [Verdict::None; 2]);
    assert_eq!(verdicts("g8h8i8/b1c1d1e1/b", Threats::All), [Verdict::None; 2]);
    let five = solve(&position("g8h8i8j8/b1c1d1e1f8/b", Rule::Renju), &task(Threats::All, 1));
    assert_eq!((format_moves(&five.line).as_str(), five.plies), ("k8", Some(1)));
}

#[test]
fn the_plies_cover_a_line_that_wins_by_a_longer_chain_than_the_search_did() {
    let text = "h5h6h7j7k7h8f9k9g10i10g11d12h13/i7j8k8h9i9j9e10e11f11e12f12g12/w";
    for threats in [Threats::All, Threats::Any] {
        let solution = solve(&position(text, Rule::Renju), &task(threats, 20_000));
        assert_eq!((solution.line.len(), solution.plies), (13, Some(13)));
    }
    let mut shortest = task(Threats::All, 20_000);
    shortest.shortest = true;
    assert_eq!(solve(&position(text, Rule::Renju), &shortest).plies, Some(9));
}

#[test]
fn an_empty_board_has_no_threat() {
    assert_eq!(verdicts("", Threats::All), [Verdict::None; 2]);
}

#[test]
fn a_spent_budget_is_unknown() {
    let hard = Game::parse(OUT_OF_REACH, Rule::Renju, Size::MAX).unwrap().position().clone();
    for nodes in [1, 2, 100, 5000] {
        let solution = solve(&hard, &task(Threats::All, nodes));
        assert_eq!((solution.verdict, solution.nodes), (Verdict::Unknown, nodes));
    }
    for threads in [1, 3] {
        let (mut engine, mut task, stop) = (Engine::new(), Task::new(Threats::All), Stop::new());
        engine.set_threads(threads);
        std::thread::scope(|scope| {
            let solving = scope.spawn(|| engine.solve(&hard, &task, &stop, &mut |_| {}));
            std::thread::sleep(Duration::from_millis(30));
            stop.stop();
            assert_eq!(solving.join().unwrap().verdict, Verdict::Unknown);
        });
        task.time = Some(Duration::from_millis(30));
        assert_eq!(engine.solve(&hard, &task, &Stop::new(), &mut |_| {}).verdict, Verdict::Unknown);
    }
}

#[test]
fn a_long_solve_reports_its_progress_and_can_be_stopped_from_there() {
    let hard = Game::parse(OUT_OF_REACH, Rule::Renju, Size::MAX).unwrap().position().clone();
    let (stop, mut reports) = (Stop::new(), Vec::new());
    let solution = Engine::new().solve(&hard, &Task::new(Threats::All), &stop, &mut |so_far| {
        reports.push(so_far.nodes);
        if reports.len() == 3 {
            stop.stop();
        }
    });
    assert_eq!((solution.verdict, reports.len(), solution.nodes), (Verdict::Unknown, 3, reports[2]));
    assert!(reports.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_win_outlasts_a_budget_that_is_too_small_for_the_extras() {
    let position = position(LONG_WINS[0], Rule::Renju);
    let mut task = task(Threats::All, u64::MAX);
    task.nodes = Some(solve(&position, &task).nodes);
    (task.shortest, task.alternatives) = (true, true);
    let solution = solve(&position, &task);
    assert_eq!((solution.verdict, solution.shortest), (Verdict::Win, false));
    assert!(!solution.alternatives[0].unknown.is_empty());
}

#[test]
fn one_thread_repeats_exactly() {
    let mut engine = Engine::new();
    let [first, _, again] = [0, 1, 0].map(|at| {
        solve_with(&mut engine, &position(LONG_WINS[at], Rule::Renju), &task(Threats::All, u64::MAX))
    });
    assert_eq!((first.nodes, first.proof), (again.nodes, again.proof));
}

#[test]
fn threads_and_a_tiny_table_prove_the_same_wins() {
    for (threads, bytes) in [(3, 64 << 20), (1, 64 << 10), (2, 64 << 10)] {
        let mut engine = Engine::new();
        engine.set_threads(threads);
        engine.set_hash_bytes(bytes);
        for text in LONG_WINS {
            let solution =
                solve_with(&mut engine, &position(text, Rule::Renju), &task(Threats::All, u64::MAX));
            assert_eq!(solution.verdict, Verdict::Win, "{text}");
        }
    }
}
