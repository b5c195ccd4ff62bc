//! Wins by any moves, and wins of the side that is not to move.

use std::{
    collections::HashMap,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use kagetsu_engine::{
    Engine, Stop,
    prover::{Archive, Win},
    solver::{Task, Threats, Verdict},
};
use kagetsu_rules::{
    Color, Game, Move, Position, Rule, Size,
    literal::Board,
    proof::{Proof, Referee, Shortcut},
};
use rand::prelude::*;

use crate::{Tally, crowds::crowds, plain::Plain, solve, solve_with, task};

/// White is to move and loses, and Black needs quiet moves against several defences.
const LOST: &str = "h8h9f10h10g8";
/// The same, in a position that is its own mirror image.
const SYMMETRIC: &str = "h8h15g7h1i7";

fn position(text: &str) -> Position {
    Game::parse(text, Rule::Renju, Size::RENJU).unwrap().position().clone()
}

fn task_for(attacker: Color, threats: Threats, nodes: u64) -> Task {
    let mut task = task(threats, nodes);
    task.attacker = Some(attacker);
    task
}

#[test]
fn an_opening_is_proved_lost_on_any_number_of_threads_and_in_little_memory() {
    for (text, threads, megabytes) in [(LOST, 1, 64), (LOST, 3, 64), (LOST, 1, 1), (SYMMETRIC, 2, 64)] {
        let mut engine = Engine::new();
        engine.set_threads(threads);
        engine.set_hash_bytes(megabytes << 20);
        let solution =
            solve_with(&mut engine, &position(text), &task_for(Color::Black, Threats::Any, 50_000_000));
        assert_eq!(solution.verdict, Verdict::Win, "{text}");
    }
}

#[test]
fn the_main_line_is_the_same_without_the_tree() {
    let mut task = task_for(Color::Black, Threats::Any, 50_000_000);
    let whole = solve(&position(LOST), &task);
    task.proof = false;
    let short = Engine::new().solve(&position(LOST), &task, &Stop::new(), &mut |_| {});
    assert_eq!((short.line, short.plies, short.proof), (whole.line, whole.plies, None));
}

#[test]
fn wins_by_any_moves_pass_the_check_for_either_side() {
    let mut wins = [0; 2];
    for position in crowds(11, &[9, 15, 15]).take(60) {
        let verdicts = [position.side(), !position.side()]
            .map(|attacker| solve(&position, &task_for(attacker, Threats::Any, 60_000)).verdict);
        assert_ne!(verdicts, [Verdict::Win; 2], "{position:?}");
        (0..2).for_each(|side| wins[side] += usize::from(verdicts[side] == Verdict::Win));
    }
    assert!(wins[0] > 10 && wins[1] > 2, "{wins:?}");
}

#[test]
fn losses_within_a_number_of_stones_equal_a_plain_search() {
    let mut tally = Tally::default();
    for mut position in crowds(12, &[6, 7]).take(150) {
        let mut task = task_for(position.side(), Threats::Any, u64::MAX);
        // The first move of a win in four, if there is one, leaves a win in three.
        task.within = Some(4);
        let line = solve(&position, &task).line;
        position.play(line.first().copied().filter(|_| line.len() > 1).unwrap_or(Move::Pass));
        task.within = Some(3);
        let mut defences: Vec<Move> = position
            .empty_points()
            .iter()
            .filter(|&point| position.allows(position.side(), point))
            .map(Move::Place)
            .collect();
        defences.push(Move::Pass);
        let loses = |defence: &Move| {
            let mut after = position.clone();
            let makes_five =
                defence.point().is_some_and(|point| Board::of(&position).makes_five(point, position.side()));
            after.play(*defence);
            !makes_five && Plain::new(&after, u64::MAX).wins_anyhow(3).unwrap()
        };
        let solution = solve(&position, &task);
        tally.compare(&solution, defences.iter().all(loses), &position);
        for defence in
            solution.defences.iter().flat_map(|defences| &defences.standing).filter(|each| each.holds)
        {
            assert!(!loses(&defence.played), "{position:?}: {}", defence.played);
        }
    }
    tally.assert_each(15);
}

#[test]
fn without_a_proof_the_defences_that_stand_are_listed_best_first() {
    let (mut task, mut reports) = (task_for(Color::Black, Threats::Any, 1_500_000), Vec::new());
    task.proof = false;
    let solution = Engine::new().solve(&position("h8h9h6h10i9"), &task, &Stop::new(), &mut |so_far| {
        reports.extend(so_far.defences.as_ref().map(|defences| defences.refuted));
    });
    let defences = solution.defences.unwrap();
    assert_eq!((solution.verdict, defences.refuted + defences.standing.len()), (Verdict::Unknown, 221));
    assert!(
        defences.standing.is_sorted_by(|a, b| a.score >= b.score) && defences.standing[0].score.is_some()
    );
    assert!(reports.is_sorted() && reports.last() > reports.first(), "{reports:?}");
}

#[derive(Default)]
struct Shelf {
    wins: Mutex<HashMap<u64, Win>>,
    recalls: AtomicUsize,
}

impl Archive for Shelf {
    fn recall(&self, position: &Position) -> Option<Win> {
        let win = self.wins.lock().unwrap().get(&position.key()).cloned();
        win.inspect(|_| _ = self.recalls.fetch_add(1, Relaxed))
    }

    fn keep(&self, position: &Position, win: &Win, _nodes: u64) {
        self.wins.lock().unwrap().insert(position.key(), win.clone());
    }
}

#[test]
fn a_solve_goes_on_from_what_an_archive_holds() {
    let (root, shelf) = (position("h8g8h6j7g5"), Shelf::default());
    let run = |nodes| {
        let task = task_for(Color::Black, Threats::Any, nodes);
        Engine::new().solve_with(Some(&shelf), &root, &task, &Stop::new(), &mut |_| {})
    };
    let whole = solve(&root, &task_for(Color::Black, Threats::Any, u64::MAX)).nodes;
    assert_eq!(run(whole - whole / 20).verdict, Verdict::Unknown);
    let before = shelf.recalls.load(Relaxed);
    let resumed = run(u64::MAX);
    assert!(resumed.nodes < whole && shelf.recalls.load(Relaxed) > before, "{} of {whole}", resumed.nodes);
    assert_eq!(Referee::new(Board::of(&root), Color::Black).check(&resumed.proof.unwrap()).err(), None);
    assert_eq!((run(1).verdict, run(1).nodes), (Verdict::Win, 0));
}

/// `proof` without the moves from `cut` on.
fn without(proof: &Proof, cut: usize) -> Proof {
    let mut copy = Proof::default();
    (copy.defender_first, copy.omits_delays) = (proof.defender_first, proof.omits_delays);
    let (mut pending, mut number) = (vec![(Proof::ROOT, Proof::ROOT)], 0);
    while let Some((from, to)) = pending.pop() {
        for (step, played) in proof.replies(from) {
            number += 1;
            if number != cut {
                let added = copy.add(to, played);
                copy.set_shortcut(added, proof.shortcut(step));
                pending.push((step, added));
            }
        }
    }
    copy
}

#[test]
fn leaving_out_distant_defences_never_changes_the_referees_verdict() {
    let (mut random, mut verdicts) = (StdRng::seed_from_u64(13), Tally::default());
    for position in crowds(13, &[9, 11]).take(400) {
        let found = solve(&position, &task(Threats::All, 3000)).proof;
        let Some(answer) = found.filter(|proof| (10..300).contains(&proof.move_count())) else { continue };
        // As the answer to a pass, the win has passes within a pass, and its zone has two levels.
        let mut nested = Proof::of_line([Move::Pass]);
        let (pass, _) = nested.main_line().next().unwrap();
        nested.graft(pass, &answer);
        (nested.defender_first, nested.omits_delays) = (true, true);
        let referee = |exhaustive: bool| {
            let mut referee = Referee::new(Board::of(&position), position.side());
            (referee.exhaustive, referee.parallel) = (exhaustive, !exhaustive);
            referee
        };
        let (quick, slow, zone) = (referee(false), referee(true), referee(false).zone(&answer));
        for point in position.empty_points().iter() {
            let is_beaten = slow.beats(&answer, point);
            assert_eq!(quick.beats(&answer, point).is_some(), is_beaten.is_some(), "{position:?}: {point}");
            assert!(is_beaten.is_some() || zone.contains(point), "{position:?}: {point}");
            verdicts.0[usize::from(is_beaten.is_some())] += 1;
        }
        for proof in [without(&answer, random.random_range(1..=answer.move_count())), nested] {
            assert_eq!(quick.check(&proof).is_ok(), slow.check(&proof).is_ok(), "{position:?}");
        }
    }
    verdicts.assert_each(200);
}

#[test]
fn a_proof_fails_without_most_of_its_first_defences() {
    let root = position(SYMMETRIC);
    let proof = solve(&root, &task_for(Color::Black, Threats::Any, u64::MAX)).proof.unwrap();
    let first: Vec<_> = proof.replies(Proof::ROOT).map(|(step, _)| proof.shortcut(step)).collect();
    assert!(first.contains(&Some(Shortcut::Transposes)) && first.contains(&Some(Shortcut::SameAnswer)));
    // A defence that was beaten before the pass may lose to the pass's answer too.
    let referee = Referee::new(Board::of(&root), Color::Black);
    let fails = (1..=first.len()).filter(|&cut| referee.check(&without(&proof, cut)).is_err()).count();
    assert!(fails > first.len() / 2, "{fails} of {}", first.len());
}
