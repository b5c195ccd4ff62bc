use std::collections::BTreeSet;

use kagetsu_rules::{format_moves, parse_moves};
use serde_json::{Value, json};

use crate::{FORBIDDEN_BLOCK, OPEN_THREE, batch, json, run, table};

fn analyse(position: &str, flags: &[&str]) -> Value {
    json(&[&["analyse", position, "--nodes", "20000"], flags].concat())
}

fn first_moves(answer: &Value) -> BTreeSet<&str> {
    answer["lines"].as_array().unwrap().iter().map(|line| line["move"].as_str().unwrap()).collect()
}

#[test]
fn answers_with_the_promised_fields() {
    let answer = json(&["analyze", "h8i9j10", "--depth", "4", "--lines", "3"]);
    assert_eq!((&answer["depth"], first_moves(&answer).len()), (&json!(4), 3));
    assert!(answer["nodes"].as_u64() > Some(0) && answer["time_ms"].is_u64());
    let lines = answer["lines"].as_array().unwrap();
    assert_eq!(answer["best"], lines[0]["move"]);
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    for line in lines {
        assert_eq!((&line["pv"][0], line.get("mate")), (&line["move"], Some(&Value::Null)));
        assert!((0.0..=1.0).contains(&line["win_rate"].as_f64().unwrap()) && line.get("draw_rate").is_some());
    }
}

#[test]
fn a_short_analysis_finds_a_long_win_by_fours() {
    let answer = analyse("h8k7b6e6m6c5d4k4f3i3j3h2i1/e8f8g8d7i7j7c6l6l5e3f2g2f1/b", &[]);
    assert_eq!((&answer["lines"][0]["win_rate"], &answer["proved"]), (&json!(1.0), &json!(true)));
}

#[test]
fn mirror_images_share_a_line() {
    let answer = analyse("h8h9h6h5", &["--lines", "8"]);
    let mut points = first_moves(&answer);
    for line in answer["lines"].as_array().unwrap() {
        let played = line["move"].as_str().unwrap();
        let mirror = format!("{}{}", char::from(b'a' + b'o' - played.as_bytes()[0]), &played[1..]);
        assert_eq!(line["same_as"], if mirror == played { json!([]) } else { json!([mirror]) });
        assert!(line["same_as"][0].as_str().is_none_or(|image| points.insert(image)), "{answer}");
    }
    assert!(first_moves(&answer).len() == 8 && points.len() > 8);
    assert_eq!(first_moves(&analyse("h8h9h6h5", &["--lines", "2", "--only", "g7,i7"])).len(), 2);
}

#[test]
fn counts_plies_to_the_five_for_the_side_to_move() {
    let winning = &analyse("h8i8j8/a1a2/b", &[])["lines"][0];
    assert_eq!((&winning["mate"], &winning["win_rate"]), (&json!(3), &json!(1.0)));
    let losing = analyse(FORBIDDEN_BLOCK, &[]);
    assert_eq!((&losing["lines"][0]["mate"], &losing["lines"][0]["win_rate"]), (&json!(-2), &json!(0.0)));
    assert_ne!(losing["best"], "g7");
}

#[test]
fn prints_the_board_each_depth_and_the_answer() {
    let out = run(&["analyse", "g8i8h7h9/a1a3a5/w", "--depth", "3"]).succeeded().out;
    assert!(
        out.starts_with("Rule: renju, 15x15; White (O) to move\n") && out.contains("h8 double-three"),
        "{out}"
    );
    let table = out.lines().skip_while(|line| !line.starts_with("depth")).skip(1);
    let depths: Vec<_> = table.map_while(|row| row.split_whitespace().next()).collect();
    assert_eq!(depths, ["1", "2", "3"], "{out}");
    assert!(out.contains("\nBest move: "), "{out}");
}

#[test]
fn a_finished_game_has_no_best_move() {
    let answer = analyse("h8a1i8a2j8a3k8a4l8", &[]);
    assert_eq!((&answer["best"], &answer["lines"]), (&Value::Null, &json!([])));
    assert_eq!(answer["result"]["winner"], "black");
}

#[test]
fn a_node_limit_repeats_exactly_alone_or_in_a_batch() {
    let mut answers = batch(&["analyse", "--nodes", "20000"], ["h8i9j10", "h8h9", "h8i9j10"]);
    answers.push(analyse("h8i9j10", &[]));
    answers.iter_mut().for_each(|answer| answer["time_ms"] = Value::Null);
    assert_eq!([&answers[2], &answers[3]], [&answers[0]; 2]);
}

#[test]
fn only_and_exclude_restrict_the_first_move() {
    let only = analyse(OPEN_THREE, &["--only", "a15,o1", "--only", "G8", "--lines", "9"]);
    assert_eq!((first_moves(&only), &only["best"]), (["a15", "g8", "o1"].into(), &json!("g8")));
    assert_eq!(analyse(OPEN_THREE, &["--exclude", "g8"])["best"], "k8");
    assert_eq!(analyse(OPEN_THREE, &["--exclude", "g8 k8"])["lines"][0]["mate"], -4);
}

#[test]
fn a_restriction_that_cannot_be_kept_is_an_error() {
    for (flags, cause) in [
        (&["--only", "h8"][..], "--only h8: the point already holds a stone"),
        (&["--only", "g7"], "--only g7: the point is forbidden to Black (double-three)"),
        (&["--only", "p3"], "--only p3: the point is off the board"),
        (&["--exclude", "a16"], "--exclude a16: the point is off the board"),
        (&["--only", "b2", "--exclude", "b2"], "--exclude leaves no move"),
    ] {
        run(&[&["analyse", FORBIDDEN_BLOCK], flags].concat()).assert_fails(1, cause);
    }
}

#[test]
fn defend_values_every_reply_and_draws_it() {
    let args = ["analyse", OPEN_THREE, "--defend", "--depth", "2"];
    let answer = json(&args);
    assert_eq!(first_moves(&answer).len(), 220);
    let holding = answer["lines"].as_array().unwrap().iter().filter(|line| line["mate"] != -4);
    assert_eq!(
        holding.map(|line| line["move"].as_str().unwrap()).collect::<BTreeSet<_>>(),
        ["g8", "k8"].into()
    );
    let out = run(&args).succeeded().out;
    let board = out.lines().filter(|line| line.contains(" L4 ") && !line.contains("plies"));
    assert_eq!(board.map(|row| row.matches("L4").count()).sum::<usize>(), 218, "{out}");
}

#[test]
fn a_weak_choice_follows_the_seed() {
    let choice =
        |seed: u32| analyse("h8i9j10", &["--strength", "0", "--seed", &seed.to_string()])["best"].to_string();
    let choices: Vec<_> = (0..12).map(choice).collect();
    assert!(choices.iter().any(|other| *other != choices[0]), "{choices:?}");
    assert_eq!(choice(5), choices[5]);
}

#[test]
fn says_whether_a_forced_result_is_proved() {
    assert_eq!(analyse("h8i9", &[]).get("proved"), Some(&Value::Null));
    for (position, flags) in [
        ("h8g6f6g5f7g4h7", &[][..]),
        (FORBIDDEN_BLOCK, &[]),
        ("h8i8j8h5i5j5/a1a3/w", &[]),
        (OPEN_THREE, &["--only", "a15"]),
    ] {
        assert_eq!(analyse(position, flags)["proved"], true, "{position}");
    }
    // The search always ends its first depth, but one node is too few for the solver.
    let out = run(&["analyse", "b2c2d2e3e4e5f6g6/a2e6a15/b", "--nodes", "1"]).succeeded().out;
    assert!(out.contains(" plies (seen by the search, not proved)"), "{out}");
}

#[test]
fn balance_returns_its_stones_at_the_head_of_the_line() {
    for count in [1, 2] {
        let answer = analyse("h8h9", &["--balance", &count.to_string()]);
        assert_eq!(
            answer["stones"].as_array().unwrap()[..],
            answer["lines"][0]["pv"].as_array().unwrap()[..count]
        );
    }
    // The best move would win, which is as far from level as can be.
    let level = analyse("h8i8j8/a1a3/b", &["--balance", "2"]);
    assert_eq!(level["lines"][0]["mate"], Value::Null, "{level}");
}

#[test]
#[ignore = "needs ../shared"]
fn sees_every_tournament_win_by_a_forbidden_block() {
    let mut rows = table("gomocup-games.tsv");
    rows.retain(|row| row[2] == "forbidden-block");
    assert!(!rows.is_empty());
    let before = |row: &Vec<String>| format_moves(parse_moves(&row[0]).unwrap().split_last().unwrap().1);
    let positions: Vec<_> = rows.iter().map(before).collect();
    let answers = batch(&["analyse", "--nodes", "5000"], positions.iter().map(String::as_str));
    for (position, answer) in positions.iter().zip(answers) {
        let sees = answer["to_move"] == "white" && answer["lines"][0]["mate"].as_i64() > Some(0);
        assert!(sees, "{position}: {answer}");
    }
}

/// White wins by d6, which the search rates as lost.
const HIDDEN_WIN: &str = "b6d9e10e7f6f8g10g11h8h9i7i8j5/c7d8e5e8e9f10f11f9g8g9h7j7/w";

#[test]
fn a_long_analysis_finds_what_only_the_solver_can() {
    let answer = json(&["analyse", HIDDEN_WIN, "--nodes", "16000000"]);
    assert_eq!(answer["best"], "d6", "{answer}");
    assert!(answer["lines"][0]["mate"].as_i64().is_some_and(|plies| plies > 0), "{answer}");
}

#[test]
fn a_long_analysis_takes_in_the_solvers_refutation_of_its_move() {
    let position = "h8h9h6g7f8g11h4i8g9f11g10h11i11e11d11h10f12g12h13e9j6f10i7k5d8i10";
    let [short, long] =
        ["390000", "700000"].map(|nodes| json(&["analyse", position, "--only", "j9", "--nodes", nodes]));
    assert_eq!(short["lines"][0]["mate"].as_i64(), None);
    assert!(long["lines"][0]["mate"].as_i64().unwrap() < -9);
    assert_eq!(long["proved"], true);
}
