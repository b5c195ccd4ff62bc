//! Input that is irregular or wrong.

use kagetsu_protocol::wire::Reply;

use crate::harness::{Brain, FOUR, QUIET, at, board, play_legal, renju};

#[test]
fn a_bad_command_gets_one_error_and_changes_nothing() {
    let cases = [
        ("TURN 7,7", "7,7 already holds a stone"),
        ("TURN 15,0", "15,0 is off the 15x15 board"),
        ("TURN -1,3", "-1,3 is off the board"),
        ("TURN 123456789012345678901234567890,1", "off the board"),
        ("TURN", "expected a point"),
        ("TURN h8", "\"h8\""),
        ("TURN 1,2,3", "expected a point"),
        ("TURN \u{4e94},1", "expected a point"),
        ("BEGIN", "empty board"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "1,1 already holds a stone"),
        ("BOARD\n1,1,1\n2,2,1\n1,1,2\nDONE", "1,1 already holds a stone"),
        ("BOARD\n1,1,1\n1,15,2\nDONE", "off the 15x15 board"),
        ("BOARD\n1,1,0\n2,2,1\nDONE", "1 or 2"),
        ("BOARD\n1,1,3\nDONE", "continuous"),
        ("YXBOARD\n1,1\nBEGIN\nDONE", "x,y,field"),
        ("YXNBEST 0", "from 1 up"),
        ("YXBALANCEONE much", "a score"),
        ("START 0", "5 to 22"),
        ("START 4", "5 to 22"),
        ("START 23", "5 to 22"),
        ("START big", "5 to 22"),
        ("START", "5 to 22"),
        ("START 15 20", "square"),
        ("RECTSTART 20,15", "square"),
    ];
    let mut brain = Brain::started();
    brain.send(&format!("YX{}", board("h8g8i8h9j8i7")));
    for (command, cause) in cases {
        brain.refuses(command, cause);
    }
    assert_eq!(brain.moves("TURN 10,7"), at("l8"));
    brain.end();
}

#[test]
fn nothing_is_played_before_start() {
    let mut brain = Brain::launch();
    for command in
        ["BEGIN", "TURN 7,7", "BOARD\nDONE", "RESTART", "TAKEBACK 7,7", "YXNBEST 2", "SWAP2BOARD\nDONE"]
    {
        brain.refuses(command, "START");
    }
    brain.end();
}

#[test]
fn every_square_board_starts() {
    let mut brain = Brain::started();
    for (command, last) in [("START 5", 4), ("START 20", 19), ("start 15 15", 14), ("RECTSTART 22,22", 21)] {
        brain.ok(command);
        brain.refuses(&format!("TURN {},0", last + 1), "off the");
        brain.moves(&format!("TURN {last},{last}"));
    }
    brain.end();
}

#[test]
fn an_irregular_board_is_read_by_order_then_by_counts_then_by_its_first_stone() {
    // 5,7 makes six, which wins for White and is Black's foul.
    let (six, others) =
        (["2,7", "3,7", "4,7", "6,7", "7,7"], ["0,0", "0,2", "0,4", "14,0", "14,2", "14,4", "9,14"]);
    let list =
        |stones: &[&str], field| stones.iter().map(|stone| format!("{stone},{field}\n")).collect::<String>();
    let black_first: String =
        (0..5).map(|index| format!("{},1\n{},2\n", others[index], six[index])).collect();
    let cases = [
        (format!("{black_first}14,4,1\n"), true, None),
        (list(&six, 1) + &list(&others[..5], 2), false, Some("Black")),
        (list(&six, 1) + &list(&others[..6], 2), true, Some("White")),
        (list(&six, 1) + &list(&others, 2), false, Some("Black")),
        (list(&others[..2], 2) + &list(&six, 1), true, Some("White")),
        (format!("0,0,2\n{}-1,-1,2\n", list(&six, 1)), true, None),
    ];
    let mut brain = Brain::started();
    for (stones, white, assumed) in cases {
        assert_eq!(brain.moves(&format!("BOARD\n{stones}DONE")) == at("f8"), white, "{stones}");
        let said = brain.messages().concat();
        assert!(assumed.map_or(said.is_empty(), |color| said.contains(color)), "{said}");
    }
    brain.end();
}

#[test]
fn stones_listed_in_no_order_can_be_taken_back() {
    let mut brain = Brain::started();
    brain.send("YXBOARD\n6,7,1\n7,8,1\n8,6,1\n7,7,2\n8,7,2\n9,7,2\n0,0,2\nDONE");
    brain.refuses("TAKEBACK 6,7", "the side that moved last");
    brain.ok("TAKEBACK 0,0");
    assert_eq!(brain.moves("TURN 10,7"), at("l8"));
    brain.end();
}

#[test]
fn info_is_never_answered() {
    let mut brain = Brain::launch();
    brain.send(
        "INFO folder C:\\My club's games\\new folder\nINFO folder\nINFO\nINFO colour green\nINFO rule x",
    );
    brain.write(
        b"INFO folder C:\\\xc8\xe8\xb9\xfa \x9a\\END\r\nINFO timeout_turn soon\r\nINFO max_node 500\r\n",
    );
    brain.ok("START 15");
    assert_eq!(brain.remarks, []);
    play_legal(&mut renju("h8"), brain.moves("TURN 7,7"));
    let expected =
        ["rule takes a whole number, not \"x\"", "timeout_turn takes a whole number, not \"soon\""];
    assert_eq!(brain.messages(), expected);
    brain.end();
}

#[test]
fn a_setting_out_of_range_is_clamped_with_a_warning() {
    let huge = "999999999999999999999999999999";
    let cases = [
        ("max_memory 0", None),
        ("max_memory -2147483648", None),
        ("max_memory 2147483647", None),
        (&format!("max_memory {huge}"), None),
        (&format!("timeout_turn {huge}\nINFO timeout_match {huge}\nINFO time_increment {huge}"), None),
        ("hash_size 0", None),
        ("thread_num 0", None),
        ("max_memory 1", Some("max_memory")),
        ("max_memory 1000000", Some("max_memory")),
        ("thread_num 9999", Some("thread_num")),
        (&format!("hash_size {huge}\nINFO max_memory 83886080"), Some("hash_size")),
        ("strength 101", Some("strength")),
        ("rule 9", Some("rule 9")),
    ];
    for (setting, warning) in cases {
        let mut brain = Brain::started();
        play_legal(&mut renju(QUIET), brain.moves(&format!("INFO {setting}\n{}", board(QUIET))));
        let said = brain.messages().concat();
        assert!(warning.map_or(said.is_empty(), |key| said.contains(key)), "{setting}: {said}");
        brain.moves(&board(QUIET));
        assert_eq!(brain.messages(), [""; 0], "a warning is given once");
        brain.end();
    }
}

#[test]
fn noise_is_skipped_up_to_the_next_line() {
    let mut brain = Brain::launch();
    brain.ok("\u{feff}start\t15 \r\n\n  \r\n\0\0\nINFO max_node 500");
    for noise in [vec![b'x'; 10 << 20], b"\xff\xfe\0garbage".to_vec()] {
        brain.write(&noise);
        assert!(matches!(brain.ask(""), Reply::Unknown(_)));
    }
    for byte in board(FOUR).replace(',', " , ").to_lowercase().bytes() {
        brain.write(&[byte]);
    }
    assert_eq!(brain.moves(""), at("l8"));
    brain.end();
}

#[test]
fn an_unknown_command_is_named_but_not_to_yixin_board() {
    let mut brain = Brain::started();
    assert_eq!(brain.ask("DANCE 3").to_string(), "UNKNOWN \"DANCE\" is not understood");
    brain.send("yxshowinfo\nDANCE 3");
    brain.has_no_answer();
    brain.end();
}
