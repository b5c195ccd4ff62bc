//! Yixin-Board's analysis commands and live display.

use kagetsu_protocol::wire::{Command, Pair, Reply, SearchLine, Yixin};
use kagetsu_rules::{Size, opening::OfferShape};

use crate::harness::{AN_HOUR, Brain, DOUBLE_THREE, FOUR, QUIET, at, board, play_legal, points, renju};

fn analyse(brain: &mut Brain, moves: &str, command: &str) -> Reply {
    brain.ok("start 15");
    brain.ask(&format!("yx{}\n{command}", board(moves)))
}

/// The lines of the last report, best first.
fn lines(brain: &Brain) -> Vec<&SearchLine> {
    let mut lines = Vec::new();
    for remark in brain.remarks.iter().rev() {
        match remark {
            Reply::Search(line) if line.rank == lines.len() + 1 => lines.push(line),
            _ => break,
        }
    }
    lines
}

fn details(brain: &Brain) -> Vec<String> {
    brain.remarks.iter().filter(|remark| matches!(remark, Reply::Detail(_))).map(Reply::to_string).collect()
}

#[test]
fn it_names_its_largest_thread_count_and_hash_size() {
    let said = Brain::under_yixin().messages();
    let threads = std::thread::available_parallelism().unwrap().get().min(256);
    assert_eq!(said[0], format!("INFO MAX_THREAD_NUM {threads}"));
    assert!(said[1].strip_prefix("INFO MAX_HASH_SIZE ").unwrap().parse::<u8>().unwrap() >= 18);
}

#[test]
fn start_keeps_the_hash_and_hashclear_empties_it() {
    let mut brain = Brain::under_yixin();
    brain.send("INFO max_node -1\nINFO max_depth 6\nINFO hash_size 2048");
    let mut nodes = |before: &str| {
        analyse(&mut brain, QUIET, &format!("{before}\nyxnbest 1"));
        brain.result().nodes
    };
    let first = nodes("");
    assert_ne!(nodes(""), first);
    assert_eq!(nodes("yxhashclear"), first);
    brain.send("yxshowhashusage");
    brain.has_no_answer();
    assert_eq!(brain.messages(), ["the hash table's size is 2048 KiB"]);
    brain.end();
}

#[test]
fn forbidden_points_are_listed_on_blacks_turn_in_renju() {
    let mut brain = Brain::under_yixin();
    let mut forbid = |moves: &str, command| analyse(&mut brain, moves, command).to_string();
    assert_eq!(forbid(DOUBLE_THREE, "yxshowforbid"), "FORBID 0609.");
    assert_eq!(forbid(&format!("{DOUBLE_THREE}k3a15l2o15m3a13l4o13"), "yxshowforbid"), "FORBID 11020609.");
    assert_eq!(forbid(&format!("{DOUBLE_THREE}o15"), "yxshowforbid"), "FORBID .");
    assert_eq!(forbid(DOUBLE_THREE, "INFO rule 0\nyxshowforbid"), "FORBID .");
    brain.end();
}

#[test]
fn its_own_move_is_on_its_board() {
    let mut brain = Brain::under_yixin();
    assert_eq!(brain.moves(&board(&format!("{DOUBLE_THREE}k15j15l15a13m15a11n15"))), at("o15"));
    assert_eq!(brain.ask("yxshowforbid"), Reply::Forbid(points("g10")));
    brain.end();
}

#[test]
fn the_live_display_has_a_block_for_each_line_and_names_points_as_the_gui_does() {
    let mut brain = Brain::under_yixin();
    assert_eq!(analyse(&mut brain, &format!("{FOUR}a1"), "yxnbest 1").to_string(), "11,7");
    let depth = format!("INFO DEPTH {}", brain.result().depth);
    let block = [
        "INFO PV 0",
        "INFO NUMPV 1",
        &depth,
        "INFO EVAL +M1",
        "INFO WINRATE 1.0000",
        "INFO BESTLINE 11,7",
        "INFO PV DONE",
    ];
    assert!(details(&brain).ends_with(&block.map(String::from)), "{:?}", brain.remarks);
    assert!(
        brain
            .messages()
            .ends_with(&["REALTIME BEST 11,7", "REALTIME VAL 29999", "REALTIME PV H4"].map(String::from))
    );
    assert_eq!(brain.result().pv, [at("h4")]);

    let Reply::Move(best) = analyse(&mut brain, QUIET, "INFO max_node 10000\nyxnbest 3") else {
        panic!("no move")
    };
    let (shown, last) = (details(&brain), lines(&brain));
    assert_eq!(last.len(), 3);
    assert!(last.is_sorted_by(|better, worse| better.score >= worse.score));
    let blocks: Vec<_> = shown[shown.len() - 21..].chunks(7).collect();
    assert!((0..3).all(|index| blocks[index][..2] == [format!("INFO PV {index}"), "INFO NUMPV 3".into()]));
    assert!(blocks[0][5].starts_with(&format!("INFO BESTLINE {}", Pair(best))));
    brain.end();
}

#[test]
fn older_boards_and_managers_get_no_line_that_they_would_misread() {
    for (detail, marks) in [(0, false), (1, true)] {
        let mut brain = Brain::started();
        analyse(&mut brain, QUIET, &format!("info show_detail {detail}\nyxnbest 2"));
        assert_eq!((details(&brain).len(), !brain.messages().is_empty()), (0, marks));
        brain.end();
    }
}

#[test]
fn a_defence_search_values_every_reply_and_marks_those_that_lose() {
    let mut brain = Brain::under_yixin();
    let answer = analyse(&mut brain, "h8a1i8a15j8", "INFO max_node 20000\nyxsearchdefend");
    assert!([at("g8"), at("k8")].map(Reply::Move).contains(&answer), "{answer}");
    assert!(lines(&brain).len() > 20);
    assert!(brain.messages().contains(&"REALTIME LOSE 7,8".into()));
    assert!(matches!(analyse(&mut brain, FOUR, "yxnbest 9999"), Reply::Move(played) if played == at("l8")));
    brain.end();
}

#[test]
fn blocked_points_are_avoided_until_they_are_freed() {
    let (mut brain, five) = (Brain::under_yixin(), format!("{FOUR}a1"));
    let everything = Command::Yixin(Yixin::Block(Size::MAX.points().collect())).to_string();
    let cases = [
        ("yxblock\n11,7\ndone", false),
        ("", false),
        ("yxblockundo\n11,7\ndone", true),
        ("yxblock\n11,7\ndone\nyxblockreset", true),
        (&everything, true),
    ];
    for (command, wins) in cases {
        brain.ok(&format!("{command}\nstart 15"));
        assert_eq!(brain.moves(&board(&five)) == at("l8"), wins, "{command}");
    }
    brain.end();
}

#[test]
fn nbestsym_shows_fifth_moves_that_are_distinct_offers() {
    let (moves, mut brain) = ("h8h9h7h6", Brain::started());
    analyse(&mut brain, moves, "info nbestsym 1\nINFO max_node 20000\nyxnbest 8");
    let shape = |line: &&SearchLine| OfferShape::new(renju(moves).position(), line.pv[0].point().unwrap());
    assert_eq!(lines(&brain).iter().map(shape).collect::<std::collections::HashSet<_>>().len(), 8);
    brain.end();
}

#[test]
fn balancing_answers_with_one_or_two_moves_and_plays_them() {
    let mut brain = Brain::under_yixin();
    let Reply::Move(one) = analyse(&mut brain, QUIET, "yxbalanceone 0") else { panic!("not one move") };
    play_legal(&mut renju(QUIET), one);
    let Reply::Stones(two) = analyse(&mut brain, QUIET, "yxbalancetwo") else { panic!("not two moves") };
    let mut game = renju(QUIET);
    two.iter().for_each(|&stone| play_legal(&mut game, stone.into()));
    assert_eq!(two.len(), 2);
    two.iter().rev().for_each(|&stone| brain.ok(&Command::Takeback(stone.into()).to_string()));

    for command in ["yxbalanceone", "yxbalancetwo"] {
        let [low, high] = [-2000, 2000].map(|bias| {
            analyse(&mut brain, QUIET, &format!("INFO max_node 20000\n{command} {bias}"));
            brain.result().score
        });
        assert!(low < high, "{command}: {low} and {high}");
    }
    brain.end();
}

#[test]
fn what_is_not_stored_is_read_whole_and_said_once() {
    let commands = [
        "yxquerydatabaseone\n7,7\ndone\nyxdraw\nyxresign\nyxprintfeature\nyxblockpathreset",
        "yxedittextdatabase \"one\nend\ndone\nSTART 5 \\\"\\\\\"7,7\n8,8\ndone",
        "yxeditlabeldatabase 7,7 end\n7,7\ndone\nyxdeletedatabaseall wlinsteprecursive 3\ndone\nyxsavedatabase",
        "yxdbmerge\nend\nyxlibtodb\nmy games.lib\nyxedittvddatabase 1 87 0 0\n7,7\ndone",
        "yxhashdump\nstart 5\nyxhashload\nhash file.bin",
        "yxblockpath\n7,7\n8,8\ndone\nyxblockpathundo\n7,7\ndone\nyxblockpath\ndone",
        "yxforbid add 7 7 0\nyxforbid del 7 7 0",
    ];
    let mut brain = Brain::under_yixin();
    let said = commands.map(|command| {
        brain.send(command);
        brain.has_no_answer();
        assert!(brain.messages().iter().all(|text| text.starts_with("Kagetsu ") && text.contains("stored")));
        brain.messages().len()
    });
    assert_eq!(said, [0, 1, 0, 0, 1, 1, 1]);
    assert_eq!(brain.moves(&board(FOUR)), at("l8"));
    brain.end();
}

#[test]
fn a_search_that_is_cut_short_leaves_no_labels_on_the_next_position() {
    let mut brain = Brain::under_yixin();
    brain.send(&format!("{AN_HOUR}\nyx{}\nyxnbest 3", board(QUIET)));
    brain.is_searching();
    brain.moves("start 15");
    let before_result = brain.remarks.iter().rev().skip(lines(&brain).len()).take(2);
    assert!(before_result.map(Reply::to_string).eq(["MESSAGE DATABASE DONE", "MESSAGE DATABASE REFRESH"]));
    assert_eq!(brain.answer(), Reply::Ok);
    brain.end();
}
