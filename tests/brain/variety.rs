//! What the engine chooses where no move is better than another.

use std::collections::HashSet;

use crate::harness::{Brain, at};

#[test]
fn a_lost_game_still_gets_a_block() {
    let answer = Brain::started().moves("BOARD\n7,7,2\n0,14,1\n8,7,2\n0,12,1\n9,7,2\n0,10,1\n10,7,2\nDONE");
    assert!([at("g8"), at("l8")].contains(&answer), "{answer}");
}

#[test]
fn on_a_clock_new_processes_vary_among_mirror_images() {
    let answer = |_| {
        let mut brain = Brain::launch();
        brain.ok("START 15");
        brain.moves("INFO timeout_turn 50\nTURN 7,7")
    };
    // Each reply to the centre has at least four images, so twelve are the same once in four million runs.
    assert!((0..12).map(answer).collect::<HashSet<_>>().len() > 1);
}
