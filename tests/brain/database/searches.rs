//! What searches leave in the database, and take from it.

use std::process::Command;

use super::{Gui, comment, on, tag};
use crate::harness::{AN_HOUR, QUIET, at, board};

/// Black is to move, with an open three.
const WINNING: &str = "h8a1i8a3j8o14";

fn analyse(moves: &str, lines: usize) -> String {
    format!("yx{}\nyxnbest {lines}", board(moves))
}

fn depth(gui: &Gui, moves: &str) -> u32 {
    gui.answers(&[], "yxquerydatabaseone", moves).split(' ').nth(3).unwrap().parse().unwrap()
}

#[test]
fn an_analysis_is_found_again_and_a_shallower_one_does_not_replace_it() {
    let gui = Gui::new();
    gui.does(&["INFO max_node 0\nINFO max_depth 6", &analyse("h8j9i7", 3)]);
    let shown = gui.shows(&[], "h8j9i7");
    // A slow search also stores its earlier depths, which may list other moves.
    assert!(shown.matches('%').count() >= 3 && depth(&gui, "h8j9i7") == 6, "{shown}");
    assert_eq!(gui.shows(&[], "h8f9g7").matches('%').count(), shown.matches('%').count());
    let own = gui.answers(&[], "yxquerydatabaseone", "h8j9i7");
    let printed = gui.does(&["INFO max_depth 2", &analyse("h8j9i7", 1)]);
    assert!(printed.contains(&format!("multipv 1 ev {} ", own.split(' ').nth(2).unwrap())), "{printed}");
    assert_eq!(gui.answers(&[], "yxquerydatabaseone", "h8j9i7"), own);
}

#[test]
fn a_win_is_shown_with_its_length() {
    let gui = Gui::new();
    gui.does(&[&analyse(WINNING, 1)]);
    assert!(["g8:w3:", "k8:w3:"].contains(&&*gui.shows(&[], WINNING)));
    assert_eq!(gui.shows(&[], "h8a1i8a3j8"), "o14:l4:");
}

#[test]
fn what_was_not_searched_in_full_is_not_stored_as_the_positions_value() {
    for setting in ["INFO strength 50", "INFO draw_after 200", "info database_readonly 1", "yxblock 7,7 done"]
    {
        let gui = Gui::new();
        gui.does(&[setting, &board(QUIET)]);
        assert_eq!(depth(&gui, QUIET), 0, "{setting}");
        assert_eq!(gui.shows(&[], QUIET).is_empty(), !setting.starts_with("yxblock"), "{setting}");
    }
}

#[test]
fn quitting_in_a_search_keeps_it_and_the_comment_typed_meanwhile() {
    let gui = Gui::new();
    let mut brain = gui.brain();
    brain.send(&format!("{AN_HOUR}\n{}", analyse(QUIET, 1)));
    brain.is_searching();
    brain.send(&comment("typed meanwhile", QUIET));
    brain.end();
    assert!(depth(&gui, QUIET) > 0);
    assert_eq!(gui.answers(&[], "yxquerydatabasetext", QUIET), "TEXT \"typed meanwhile\"");
}

#[test]
fn a_move_obeys_the_marks_and_prefers_the_searchs_own_win_to_a_longer_one() {
    let gui = Gui::new();
    let mut brain = gui.brain();
    let mut plays = |edit: String| brain.moves(&format!("{edit}\n{}", board(WINNING)));
    let after = |point| format!("{WINNING}{point}");
    assert!([at("g8"), at("k8")].contains(&plays(tag('w', &after("o1")))));
    assert_eq!(plays(tag('x', &after("g8"))), at("k8"));
    assert_eq!(plays(on("yxsetbestmovedatabase", &after("c3"))), at("c3"));
    assert_ne!(plays("info usedatabase 0".into()), at("c3"));
    brain.end();
}

#[test]
fn two_programs_share_a_database_and_a_kill_loses_nothing() {
    let gui = Gui::new();
    let mut brain = gui.brain();
    brain.send(&tag('a', "h8"));
    brain.has_no_answer();
    assert_eq!(gui.shows(&[&tag('b', "h8h6")], ""), "h8:a:");
    brain.send(&format!("{}\n{}", tag('c', "h8"), on("yxquerydatabaseone", "h8f8")));
    brain.has_no_answer();
    assert_eq!(brain.messages().last().unwrap(), "DATABASE ONE 98 0 0 0 b");
    drop(brain);
    assert_eq!(gui.shows(&[], ""), "h8:c:");
}

#[test]
fn a_commands_proof_is_shown_and_can_be_deleted_but_not_edited() {
    let gui = Gui::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu"));
    command.args(["analyse", WINNING, "--nodes", "100000", "--book"]).arg(gui.path("kagetsu.book"));
    assert!(command.output().unwrap().status.success());
    let printed = gui.does(&[&tag('w', WINNING)]);
    assert!(printed.contains("the result is proved") && printed.ends_with(" l4\n"), "{printed}");
    gui.does(&[&on("yxdeletedatabaseone", WINNING)]);
    assert!(gui.does(&[&tag('w', WINNING)]).ends_with(" w*\n"));
}
