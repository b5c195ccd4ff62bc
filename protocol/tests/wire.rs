//! Messages, printed and read back.

use std::time::Duration;

use kagetsu_protocol::wire::{About, Command, CommandParser, Key, Reply, SearchLine, WireError, read_line};
use kagetsu_rules::{
    Rule, Size,
    opening::{OpeningRule, Procedure},
    parse_moves,
};

fn commands(mut bytes: &[u8]) -> Vec<Result<Command, WireError>> {
    let mut parser = CommandParser::default();
    std::iter::from_fn(|| read_line(&mut bytes).unwrap()).filter_map(|line| parser.push(&line)).collect()
}

fn search_line(text: &str) -> SearchLine {
    match text.parse() {
        Ok(Reply::Search(line)) => line,
        other => panic!("{text} read as {other:?}"),
    }
}

#[test]
fn commands_print_as_they_were_read() {
    let texts = "START 20|RESTART|BEGIN|TURN 9,6|TURN -1,-1|TAKEBACK 0,21|PLAY 3,4|ABOUT|YXSTOP|END|\
        INFO max_node -1|INFO folder C:\\My games|BOARD\nDONE|BOARD\n7,7,2\n-1,-1,1\n8,8,2\nDONE|\
        SWAP2BOARD\n7,7\n6,7\n8,7\nDONE|YXSHOWINFO|YXBOARD\n7,7,2\nDONE|YXSHOWFORBID|YXNBEST 3|\
        YXSEARCHDEFEND|YXBALANCEONE -20|YXBALANCETWO 0|YXBLOCK\n1,2\nDONE|YXBLOCKUNDO\n1,2\nDONE|\
        YXBLOCKRESET|YXHASHCLEAR|YXSHOWHASHUSAGE|YXSWAP2STEP2|YXSOOSORVSTEP1|YXSOOSORVSTEP2\n7,7\nDONE|\
        YXSOOSORVSTEP5 8\n7,7\nDONE";
    for text in texts.split('|') {
        for spelling in [text.to_string(), text.replace('\n', "\r\n\r\n"), text.replace('\n', " ")] {
            let read: Vec<_> =
                commands(spelling.as_bytes()).into_iter().map(|c| c.unwrap().to_string()).collect();
            assert_eq!(read, [text], "{spelling:?}");
        }
    }
}

#[test]
fn database_commands_print_as_they_were_read() {
    let texts = "YXQUERYDATABASEALLT\n7,7\n-1,-1\nDONE|YXQUERYDATABASEONE\nDONE|YXSAVEDATABASE|YXDBCHECK|\
        YXEDITTVDDATABASE 5 119 0 12\n7,7\nDONE|YXEDITLABELDATABASE 6,7 done\n7,7\nDONE|\
        YXEDITTEXTDATABASE \"a \\\"b\\\" \nEND\n\n C:\\\\花月\"\n7,7\nDONE|YXSETBESTMOVEDATABASE\n7,7\nDONE|\
        YXDELETEDATABASEONE\nDONE|YXDELETEDATABASEALL wlinsteprecursive 9\nDONE|YXDELETEDATABASEALL nonwl\nDONE|\
        YXSETDATABASE\nmy games.db|YXDBMERGE\nEND|YXDBTOTXTALL\nall.csv";
    for text in texts.split('|') {
        for spelling in [text.to_string(), text.replace('\n', "\r\n")] {
            let read: Vec<_> =
                commands(spelling.as_bytes()).into_iter().map(|c| c.unwrap().to_string()).collect();
            assert_eq!(read, [text], "{spelling:?}");
        }
    }
}

#[test]
fn a_database_command_that_could_be_misread_is_one_error() {
    let long = format!("yxedittextdatabase \"{}\"done", "a line\n".repeat(10_000));
    let texts: [&[u8]; 6] = [
        b"yxdeletedatabaseall wx\ndone",
        b"yxdeletedatabaseall wlinstep\ndone",
        b"yxedittvddatabase 2 -1 40000 0\ndone",
        b"yxedittextdatabase \"\xbb\xa8\xd4\xc2\"7,7\ndone",
        b"yxedittextdatabase no quotes\n7,7\ndone",
        long.as_bytes(),
    ];
    for text in texts {
        let read = commands(&[text, b"\nABOUT"].concat());
        assert!(matches!(read[..], [Err(WireError::Malformed(_)), Ok(Command::About)]), "{read:?}");
    }
}

#[test]
fn replies_print_as_they_were_read() {
    let texts = "OK|7,7|-1,-1|7,7 8,8 9,7|SWAP|STAY|PLACE 7,7 7,8|DECLARE 3|OFFER 1,2 3,4|KEEP 1,2|\
        SUGGEST 1,2|FORBID .|FORBID 06091403.|MESSAGE hello|DEBUG x|\
        INFO PV DONE|ERROR no|UNKNOWN what|name=\"A, B\", version=\"1\"|\
        MESSAGE depth 12-20 multipv 2 ev -M6 n 150000 n/ms 1500 tm 100 pv H8 PASS I9";
    for text in texts.split('|') {
        assert_eq!(text.parse::<Reply>().unwrap().to_string(), text);
    }
}

#[test]
fn a_board_gives_the_last_move_to_the_opponent() {
    let board = |moves| Command::board(&parse_moves(moves).unwrap()).to_string();
    assert_eq!(board("h8j7a1"), "BOARD\n7,7,2\n9,6,1\n0,0,2\nDONE");
    assert_eq!(board("h8j7"), "BOARD\n7,7,1\n9,6,2\nDONE");
}

#[test]
fn a_stray_line_differs_from_a_bad_move() {
    assert_eq!(" 7 , 7 \r".parse(), Ok(Reply::Move("h8".parse().unwrap())));
    assert_eq!("99,3".parse::<Reply>(), Err(WireError::OffBoard(99, 3)));
    for line in ["", "Welcome, player", "12 threads"] {
        assert!(matches!(line.parse::<Reply>(), Err(WireError::Unknown(_))), "{line}");
    }
}

#[test]
fn other_engines_search_lines_are_read() {
    let line = search_line("MESSAGE Speed 1012K | Depth 15-25 | Eval 421 | Node 172K | Time 170ms");
    assert_eq!((line.depth, line.score.points(), line.nodes), (15, 421, Some(172_000)));
    assert_eq!(line.time, Some(Duration::from_millis(170)));
    let line = search_line("MESSAGE depth 13-23 ev +M7 n 1.5M n/ms 1865 tm 183 pv Xg8 Oh9");
    assert_eq!((line.selective_depth, line.score.mate(), line.nodes), (23, Some(7), Some(1_500_000)));
    assert!(matches!("MESSAGE OptiTime 127ms | MaxTime 170ms".parse(), Ok(Reply::Message(_))));
}

#[test]
fn numbers_too_large_saturate_but_a_seed_keeps_its_bits() {
    let read = commands(b"INFO MAX_NODE 999999999999999999999999999999\ninfo seed 18446744073709551615");
    assert_eq!(read, [Ok(Command::Info(Key::MaxNode, i64::MAX)), Ok(Command::Info(Key::Seed, -1))]);
}

#[test]
fn a_bad_body_is_one_error_and_its_lines_are_not_commands() {
    let endless = format!("BOARD\n{}DONE\nABOUT", "1,1,1\n".repeat(5000));
    for text in ["BOARD\n7,7\nBEGIN\n99,1,1\nDONE\nABOUT", "yxsoosorvstep4 x\n7,7\ndone\nABOUT", &endless] {
        let read = commands(text.as_bytes());
        assert!(matches!(read[..], [Err(WireError::Malformed(_)), Ok(Command::About)]), "{read:?}");
    }
}

#[test]
fn an_overlong_line_does_not_pass_for_its_start() {
    let read = commands(format!("TURN 7,7{}1\nABOUT\n", " ".repeat(1 << 20)).as_bytes());
    assert!(matches!(read[..], [Err(WireError::Malformed(_)), Ok(Command::About)]), "{read:?}");
}

#[test]
fn an_opening_lists_every_step() {
    let text = "soosyrv-8 h8h9i9 swap g8 declare:2 stay offer:g9,j9 keep:j9";
    let command = Command::opening(&Procedure::parse(text, Rule::Renju, Size::RENJU).unwrap());
    let printed = command.to_string();
    assert_eq!(
        printed,
        "OPENING soosyrv-8\nPLACE 7,7 7,8 8,8\nSWAP\nPLACE 6,7\nDECLARE 2\nSTAY\nOFFER 6,8 9,8\nKEEP 9,8\nDONE"
    );
    assert_eq!(commands(printed.as_bytes()), [Ok(command)]);
}

#[test]
fn about_says_which_opening_rules_an_engine_plays() {
    let Ok(Reply::About(about)) = r#"name="A", opening_rules="rif soosyrv-8 taraguchi-N""#.parse() else {
        panic!("not read as ABOUT")
    };
    let rules =
        [OpeningRule::Rif, OpeningRule::Soosyrv(8), OpeningRule::Soosyrv(4), OpeningRule::Taraguchi(5)];
    assert_eq!(rules.map(|rule| about.plays(rule)), [true, true, false, true]);
    assert!(!About::default().plays(OpeningRule::Rif));
    assert!(rules.iter().all(|&rule| About::default().with_every_opening_rule().plays(rule)));
}
