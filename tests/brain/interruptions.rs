//! Input that arrives during a search, and pipes that close or fill.

use std::io::{BufRead, BufReader, Write};

use kagetsu_protocol::wire::Reply;

use crate::harness::{AN_HOUR, Brain, FOUR, QUIET, at, board, exits_cleanly, play_legal, process, renju};

fn searching() -> Brain {
    let mut brain = Brain::under_yixin();
    brain.send(&format!("{AN_HOUR}\n{}", board(QUIET)));
    brain.is_searching();
    brain
}

/// Checks that a search is not cut short: it reaches its node limit whatever follows the request.
fn runs_to_its_limit(brain: &mut Brain, before: &str, after: &str) {
    brain.moves(&format!("INFO max_node 20000\n{before}\n{}\n{after}", board(QUIET)));
    assert!(brain.result().nodes >= Some(20_000), "{}", brain.result());
}

#[test]
fn every_kind_of_stop_gets_the_move_now() {
    let mut brain = Brain::started();
    for stop in ["STOP", "yxstop", "INFO timeout_turn 0", "YXSTOP\nYXSTOP"] {
        play_legal(&mut renju(QUIET), brain.moves(&format!("{AN_HOUR}\n{}\n{stop}", board(QUIET))));
        brain.has_no_answer();
        let mut running = searching();
        play_legal(&mut renju(QUIET), running.moves(stop));
        running.end();
    }
    brain.end();
}

#[test]
fn an_idle_stop_is_silent_and_spares_the_next_search() {
    let mut brain = Brain::started();
    runs_to_its_limit(&mut brain, "YXSTOP\nSTOP", "");
    brain.end();
}

#[test]
fn a_stop_that_races_the_end_of_a_search_leaves_one_move() {
    let mut brain = Brain::started();
    for nodes in 1..100 {
        brain.send(&format!("INFO max_node {}\n{}", nodes * 10, board(QUIET)));
        brain.moves("YXSTOP");
        brain.has_no_answer();
    }
    brain.end();
}

#[test]
fn queries_and_settings_wait_for_the_search_and_are_not_dropped() {
    let mut brain = Brain::under_yixin();
    let behind =
        "INFO time_left 9000000\nyxquerydatabaseallt\n7,7\n8,8\ndone\nyxhashclear\nABOUT\nyxshowforbid";
    runs_to_its_limit(&mut brain, "", &format!("{behind}\nINFO evaluate 3,3\nTURN x\nINFO max_node 10"));
    assert!(matches!(brain.answer(), Reply::About(_)));
    assert!(matches!(brain.answer(), Reply::Forbid(_)));
    assert!(matches!(brain.answer(), Reply::Error(_)));
    brain.moves(&board(QUIET));
    assert!(brain.result().nodes < Some(2000));
    brain.end();
}

#[test]
fn a_new_position_gets_the_old_move_first_and_then_its_own_answer() {
    for (before, after) in [("yxstop", ""), ("", "yxstop"), ("", "")] {
        let mut brain = searching();
        let undo = format!("{before}\nstart 15\nyx{}\nyxshowforbid\n{after}", board("h8i9"));
        play_legal(&mut renju(QUIET), brain.moves(&undo));
        assert_eq!([brain.answer(), brain.answer()], [Reply::Ok, Reply::Forbid(Vec::new())]);
        brain.end();
    }
    let mut brain = searching();
    play_legal(&mut renju(QUIET), brain.moves(&board(FOUR)));
    assert_eq!(brain.next_move(), at("l8"));
    brain.end();
}

#[test]
fn a_flood_of_commands_behind_a_search_is_answered_in_full() {
    let mut brain = searching();
    brain.moves(&"yxshowforbid\n".repeat(3000));
    assert!((0..3000).all(|_| matches!(brain.answer(), Reply::Forbid(_))));
    brain.end();
}

#[test]
fn end_is_obeyed_in_a_search_and_in_a_body_and_gets_no_move() {
    searching().end();
    for unfinished in ["BOARD\n7,7,1", "yxquerydatabaseallt\n7,7", &format!("{AN_HOUR}\nBEGIN\nINFO rule 0")]
    {
        let mut brain = Brain::started();
        brain.send(unfinished);
        brain.end();
    }
}

#[test]
fn commands_before_end_are_answered() {
    let mut brain = Brain::launch();
    brain.send("START 15\nRESTART\nEND\nRESTART");
    assert_eq!(brain.last_answers(), [Reply::Ok, Reply::Ok]);
}

#[test]
fn the_end_of_input_ends_the_process_wherever_it_comes() {
    for (text, answers) in
        [("", 0), ("START 15", 1), ("START 15\nTURN 7,", 2), ("START 15\nBOARD\n7,7,1\n", 1)]
    {
        let mut brain = Brain::launch();
        brain.write(text.as_bytes());
        brain.close_input();
        assert_eq!(brain.last_answers().len(), answers, "{text}");
    }
}

#[test]
fn at_the_end_of_input_a_bounded_search_finishes_and_an_endless_one_stops() {
    let mut brain = Brain::started();
    brain.send(&format!("INFO max_node 20000\n{}", board(QUIET)));
    brain.close_input();
    brain.next_move();
    assert!(brain.result().nodes >= Some(20_000));
    assert_eq!(brain.last_answers(), []);

    let mut brain = searching();
    brain.close_input();
    assert!(matches!(brain.last_answers()[..], [Reply::Move(_)]));
}

#[test]
fn a_closed_output_ends_a_search_and_the_process() {
    let mut child = process().spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "START 15\n{AN_HOUR}\n{}", board(QUIET)).unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    exits_cleanly(&mut child);
}

#[test]
fn end_is_obeyed_while_the_output_is_full() {
    let mut child = process().spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{}END", "ABOUT\n".repeat(1000)).unwrap();
    exits_cleanly(&mut child);
}
