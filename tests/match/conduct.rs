//! The referee, with engines that do and do not behave.

use crate::{
    Hall, pick,
    script::{BOTTOM, IDLE, PAIR, TOP},
};

/// Checks that an engine forfeits both games for `reason`, and that it alone is started anew.
fn forfeits(cases: &str, answers: &[&str], settings: &str, reason: &str, detail: &str) {
    let hall = Hall::new();
    let (bad, good) = (hall.engine_with("bad", cases, answers), hall.engine("good", TOP));
    let report = hall.play(&format!("{PAIR} {good} {bad} {settings}"));
    assert_eq!(report.each(&["winner", "reason"]), [format!("black {reason}"), format!("white {reason}")]);
    for recorded in report.each(&["forfeit"]) {
        assert!(recorded.contains(detail) && report.notes.contains(&recorded), "{recorded}");
    }
    let fields =
        ["forfeits", "wins", "standings/0/forfeit_wins", "standings/0/forfeits", "standings/1/forfeits"];
    assert_eq!(pick(&report.summary, &fields), "2 2 2 0 2");
    let pairs = ["encounters/0/pentanomial", "encounters/0/without_forfeits/pentanomial"];
    assert_eq!(pick(&report.summary, &pairs), "[0,0,0,0,1] [0,0,0,0,0]");
    assert_eq!(hall.starts("good"), 1);
    // An engine that times out may be killed before it has run at all.
    assert!(cases.contains("sleep") || hall.starts("bad") == 2);
}

#[test]
fn no_answer_loses() {
    forfeits("", &["sleep 600"], "timeout=0.2", "hang", "sent no move within 200 ms");
    forfeits("", &["sleep 600"], "tc=5/0.1 tolerance=0.1", "time", "sent no move within 200 ms");
    forfeits("", &["sleep 600"], "tc=0.15 tolerance=0", "time", "sent no move within 150 ms");
    forfeits("START) sleep 600;;", &[], "startup=0.2", "hang", "sent no OK within 200 ms");
}

#[test]
fn endless_messages_do_not_stop_the_clock() {
    forfeits("", &["yes 'MESSAGE thinking'"], "time=0.1 tolerance=0.1", "time", "sent no move within 200 ms");
}

#[test]
fn an_exit_in_mid_game_loses() {
    let answers = ["7,7", "echo 'out of memory' >&2; exit 3"];
    forfeits("", &answers, "", "crash", "ended with exit status: 3; it said \"out of memory\"");
}

#[test]
fn junk_in_place_of_a_move_loses() {
    forfeits(
        "",
        &["7,7", "yes 'resign'"],
        "",
        "junk",
        "sent 100 stray lines and no move; it said \"resign\"",
    );
    forfeits("", &["yes \"$(printf '\\377\\033[2J')\""], "", "junk", "\u{fffd}\\u{1b}[2J");
}

#[test]
fn an_endless_line_loses() {
    forfeits("", &["yes | tr -d '\\n'"], "", "junk", "sent a line of over 65536 bytes");
}

#[test]
fn an_illegal_move_loses() {
    forfeits("", &["7,7", "0,14"], "", "illegal-move", "played a15, but the point already holds a stone");
    forfeits("", &["15,3"], "", "illegal-move", "played p4, but the point is off the 15x15 board");
    forfeits("", &["99,-5"], "", "illegal-move", "99,-5 is off the board");
    forfeits("", &["7,7", "8,8", "-1,-1"], "", "illegal-move", "passed, which this match does not allow");
    forfeits("", &["-1,-1"], "--allow-pass", "illegal-move", "no pass is allowed until three stones");
}

#[test]
fn refusing_the_board_loses() {
    forfeits("START) echo ERROR only 20;;", &[], "", "refusal", "answered START with ERROR \"only 20\"");
}

#[test]
fn a_foul_loses_on_the_board_and_only_for_black_in_renju() {
    let hall = Hall::new();
    let fouler = hall.engine("fouler", &["6,2", "8,2", "7,1", "7,3", "7,2", "9,2", "10,2"]);
    let other = hall.engine("other", &[IDLE, &["14,14"]].concat());
    let report = hall.play(&format!("{PAIR} {fouler} {other}"));
    assert_eq!(report.each(&["winner", "reason", "forfeit"]), ["white double-three null", "white five null"]);
    assert_eq!(pick(&report.summary, &["forfeits", "cross_table/0/endings/double-three/losses"]), "0 1");
    assert_eq!(hall.starts("fouler"), 1);
    let report = hall.play(&format!("{PAIR} {fouler} {other} --rule freestyle"));
    assert_eq!(report.each(&["winner", "reason"]), ["black five", "white five"]);
}

#[test]
fn a_missing_executable_stops_the_match_before_it_begins() {
    let hall = Hall::new();
    hall.write("notes.txt", "");
    hall.refuses("--engine cmd=./pbrain-gone", 1, "engine gone (./pbrain-gone): there is no such program");
    hall.refuses("--engine cmd=./notes.txt", 1, "it is not an executable file");
    hall.refuses("--engine cmd=sh dir=nowhere", 1, "there is no folder nowhere");
    assert_eq!(hall.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn harmless_oddities_are_forgiven() {
    let hall = Hall::new();
    let cases = "START) turn=0; printf 'Welcome!\\r\\nok\\r\\n';; INFO) echo UNKNOWN;; PLAY) echo \"$rest\" >> played;;";
    let chatty = ["printf '\\nthinking\\n 0, 0 \\r\\n'", "SUGGEST 1,0", "yes | head -c 300000 >&2; echo 2,0"];
    let odd = hall.engine_with("odd", cases, &[&chatty[..], &BOTTOM[3..]].concat());
    let one_game_only = hall.engine_with("once", "START) [ $turn ] && exit; turn=0; echo OK;;", TOP);
    let report = hall.play(&format!("{PAIR} {odd} {one_game_only}"));
    assert_eq!(report.each(&["black", "winner", "reason"]), ["odd black five", "once black five"]);
    assert_eq!((hall.read("played").as_str(), hall.starts("once")), ("1,0\n1,0\n", 2));
}

#[test]
fn passes_and_the_stone_limit_draw() {
    let hall = Hall::new();
    let [a, b] = [("a", BOTTOM), ("b", TOP)].map(|(name, row)| hall.engine(name, &[row[0], row[1], "-1,-1"]));
    let ending =
        |flags: &str| hall.play(&format!("{PAIR} {a} {b} {flags}")).each(&["winner", "reason", "moves"]);
    assert_eq!(ending("--allow-pass")[0], "null two-passes a1a15b1b15----");
    assert_eq!(ending("--draw-after 3")[0], "null move-limit a1a15b1");
}

#[test]
fn scores_are_recorded_and_may_end_a_game() {
    let hall = Hall::new();
    let say = |name, score: &str, row: &[&str]| {
        let answers: Vec<_> = row.iter().map(|point| format!("MESSAGE {score}\n{point}")).collect();
        hall.engine(name, &answers.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let (sure, sad) = (say("sure", "depth 9 ev 900", BOTTOM), say("sad", "Depth 3-4 | Eval -700", TOP));
    let ending = |flags: &str| {
        hall.play(&format!("{PAIR} {sure} {sad} {flags}")).each(&["winner", "reason", "scores"])
    };
    assert_eq!(
        ending("--adjudicate-win 700,2"),
        ["black adjudication [900,-700,900,-700]", "white adjudication [-700,900,-700,900]"]
    );
    assert!(ending("--adjudicate-win 701,2")[1].starts_with("black five"));
    assert_eq!(ending("--adjudicate-draw 900,1")[0], "null adjudication [900,-700]");
}

#[test]
fn each_engine_gets_its_own_settings_and_the_log_shows_them() {
    let hall = Hall::new();
    let a = hall.engine("a", &[&["echo \"$FLAVOUR\" >&2; echo 0,0"], &BOTTOM[1..]].concat());
    let b = hall.engine("b", TOP);
    let own =
        "tc=600/90+2 nodes=0 depth=4 threads=3 memory=2 option.style=very~bold env.FLAVOUR=plum fresh=true";
    hall.play(&format!("{PAIR} --draw-after 200 --log wire.log {a} {own} {b}"));
    let log = hall.read("wire.log");
    let lines =
        |head: &str| -> Vec<&str> { log.lines().filter_map(|line| Some(line.split_once(head)?.1)).collect() };
    assert_eq!(
        lines(" game 1 a < ")[..12].join("|"),
        "START 15|INFO rule 4|INFO timeout_turn 90000|INFO timeout_match 600000|INFO time_increment 2000|\
         INFO max_depth 4|INFO max_memory 2097152|INFO thread_num 3|INFO draw_after 200|INFO style very bold|\
         INFO time_left 600000|BEGIN"
    );
    assert_eq!(
        lines(" game 1 b < ")[..13].join("|"),
        "START 15|INFO rule 4|INFO timeout_match 0|INFO max_node 1|INFO max_memory 367001600|INFO thread_num 1|\
         INFO draw_after 200|INFO time_left 2147483647|BOARD|0,0,2|DONE|INFO time_left 2147483647|TURN 1,0"
    );
    assert_eq!(lines(" game 2 b > ")[..2], ["OK", "0,14"]);
    assert_eq!((lines(" a ! "), lines(" < END").len()), (vec!["plum"; 2], 3));
    assert_eq!((hall.starts("a"), hall.starts("b")), (2, 1));
}

#[test]
fn a_delay_comes_before_each_request() {
    let hall = Hall::new();
    let (a, b) = (hall.engine("a", BOTTOM), hall.engine("b", TOP));
    hall.play(&format!("{PAIR} --draw-after 3 --log wire.log {a} delay=50ms {b}"));
    let log = hall.read("wire.log");
    let time = |text| log.lines().find(|line| line.ends_with(text)).unwrap().split(' ').next().unwrap();
    let [answered, asked] = ["a > 0,0", "a < TURN 0,14"].map(|text| time(text).parse::<f64>().unwrap());
    assert!(asked - answered > 0.048, "{log}");
}
