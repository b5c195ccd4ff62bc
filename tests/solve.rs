//! `kagetsu solve` and `kagetsu verify`, driven as users and their scripts drive them.

use std::{fs, path::Path};

use assert_cmd::{Command, assert::Assert};
use serde_json::{Value, json};

/// Black's h8 is a four and a three.
const FOUR_THREE: &str = "e8f8g8h6h7/d8/b";
/// White's h8 makes two open threes, and White has no four.
const DOUBLE_THREE: &str = "a1/g8i8h7h9/w";
/// White's g3 makes a four whose block is a double-three.
const TRAP: &str = "h8f6f7h7g2g8/g6g5g4/w";
/// As `DOUBLE_THREE`, but Black can put the loss off with six unrelated fours, in any order.
const SPARE_FOURS: &str = "a1b1c1o1o2o3o15n15m15a15a14a13a5a6a7o11o10o9/g8i8h7h9a4o12/w";

fn kagetsu(folder: &Path, args: &[&str], input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu"));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE").args(args).write_stdin(input).assert()
}

fn printed(run: Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stdout).into()
}

fn complaint(run: Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into()
}

fn solve(args: &[&str]) -> Value {
    let run = kagetsu(Path::new("."), &[&["solve", "--json", "--threads", "1"], args].concat(), "");
    serde_json::from_str(&printed(run.success())).unwrap()
}

fn proof_of(position: &str, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    kagetsu(folder.path(), &[&["solve", position, "--proof", "win.sgf"], flags].concat(), "").success();
    kagetsu(folder.path(), &["verify", "win.sgf"], "").success();
    fs::read_to_string(folder.path().join("win.sgf")).unwrap()
}

fn verify(sgf: &str, flags: &[&str]) -> Value {
    let run = kagetsu(Path::new("."), &[&["verify", "-", "--json"], flags].concat(), sgf);
    let answer: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    run.code(i32::from(answer["valid"] == false));
    answer
}

#[test]
fn a_win_within_a_number_of_stones_may_be_quiet_and_each_answer_names_its_kind() {
    let position = "e9f6j5j11j8/g7j7g8j10h11/w";
    let text = |flags: &[&str]| {
        printed(kagetsu(Path::new("."), &[&["solve", position], flags].concat(), "").success())
    };
    assert!(text(&["--shortest", "--nodes", "100000"]).contains("in 9 plies, the fewest by threats alone"));
    assert!(text(&["--within", "3"]).contains("White has no win by any moves within 3 of its stones"));
    assert_eq!(solve(&[position, "--within", "4", "--vct"])["verdict"], "none");

    let win = solve(&[position, "--within", "5", "--shortest"]);
    assert_eq!([&win["kind"], &win["plies"], &win["shortest"]], [&json!("any"), &json!(7), &json!(true)]);
    let all = solve(&[position, "--within", "4", "--all"]);
    let first = &all["alternatives"][0];
    assert!(first["move"] == "f9" || first["wins"].as_array().unwrap().contains(&json!("f9")), "{first}");
    proof_of(position, &["--within", "4"]);
    assert_eq!([&solve(&[TRAP])["kind"], &solve(&[TRAP, "--vcf"])["kind"]], ["vct", "vcf"]);
}

#[test]
fn a_long_win_by_fours_is_found_without_being_asked_for() {
    let position = "e15m15o15a14o14l12o12a11c9i9h8b7m7o6a5m5o5n4a3n3h2a1f1i1k1/\
                    a15f14j14m14h13n13a12m11a10c10a9b9d9m9a8c8d8j8j7i6o4o2b1c1d1/b";
    assert_eq!(solve(&[position, "--nodes", "300000"])["verdict"], "win");
}

#[test]
fn gives_one_of_three_verdicts() {
    let win = solve(&[TRAP, "--vcf"]);
    assert_eq!((&win["verdict"], &win["line"]), (&json!("win"), &json!(["g3", "g7"])));
    assert_eq!((&win["ending"], &win["plies"]), (&json!("double-three"), &json!(3)));
    assert!(win["nodes"].is_u64() && win["time_ms"].is_u64());
    assert_eq!(solve(&[TRAP, "--vcf", "--rule", "freestyle"])["verdict"], "none");
    assert_eq!(solve(&[DOUBLE_THREE, "--vcf"])["verdict"], "none");
    assert_eq!(solve(&[DOUBLE_THREE])["verdict"], "win");
    for limit in [["--nodes", "1"], ["--time", "0"]] {
        let spent = solve(&[DOUBLE_THREE, limit[0], limit[1]]);
        assert_eq!((&spent["verdict"], &spent["line"]), (&json!("unknown"), &json!([])));
    }
}

#[test]
fn draws_the_line_with_numbered_stones() {
    let text = printed(kagetsu(Path::new("."), &["solve", TRAP, "--all", "--vcf"], "").success());
    for part in
        ["O1", "X2", "win: White wins by fours", "Line: g3 g7 (Black's only block is forbidden", "1. g3   -"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn finds_the_shortest_win_and_second_solutions() {
    let shortest = solve(&[DOUBLE_THREE, "--shortest"]);
    assert_eq!((&shortest["plies"], &shortest["shortest"]), (&json!(5), &json!(true)));
    assert_eq!((&shortest["line"][0], shortest["line"].as_array().unwrap().len()), (&json!("h8"), 5));

    let all = solve(&[FOUR_THREE, "--vcf", "--all"]);
    let other = if all["line"][2] == "h5" { "h9" } else { "h5" };
    assert_eq!(all["alternatives"][0], json!({ "ply": 1, "move": "h8", "wins": [], "unknown": [] }));
    assert_eq!(all["alternatives"][1]["wins"], json!([other]));
}

#[test]
fn answers_each_line_of_standard_input() {
    let input = format!("{FOUR_THREE}\nh8h8\nh8\na1a2a3a4a5//w\n");
    let text = printed(kagetsu(Path::new("."), &["solve", "-"], &input).code(1));
    let answers: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&answers[0]["verdict"], &answers[2]["verdict"]), (&json!("win"), &json!("none")));
    assert!(answers[1]["error"].is_string());
    assert!(answers[3]["error"].as_str().unwrap().contains("Black has won"));
}

#[test]
fn a_proof_fails_without_any_one_of_its_variations() {
    let sgf = proof_of(DOUBLE_THREE, &["--shortest"]);
    let lines: Vec<&str> = sgf.lines().collect();
    let variations: Vec<usize> = (1..lines.len()).filter(|&at| lines[at].starts_with("(;B")).collect();
    assert_eq!(variations.len(), 4, "{sgf}");
    for at in variations {
        let end = lines[at].find(')').unwrap();
        let answer = verify(&sgf.replace(&lines[at][..=end], ""), &[]);
        assert_eq!((&answer["valid"], &answer["gap"]["line"][0]), (&json!(false), &json!("h8")), "{sgf}");
    }
}

#[test]
fn a_proof_holds_only_under_its_rule() {
    let sgf = proof_of("g8i8h7h9/a1/b", &["--rule", "freestyle", "--shortest"]);
    assert_eq!(verify(&sgf, &["--rule", "renju"])["gap"]["reason"], "h8 is forbidden (double-three)");
    assert_eq!(verify(&proof_of("b2c2d2//b", &["--size", "7"]), &[])["valid"], true);
}

#[test]
fn a_huge_tree_spells_each_position_out_once() {
    let sgf = proof_of(SPARE_FOURS, &["--threads", "1"]);
    assert!(sgf.contains("KT[]") && verify(&sgf, &[])["moves"].as_u64().unwrap() < 100_000);
    assert_eq!(verify(&sgf.replacen("KT[]", "", 1), &[])["valid"], false);
}

#[test]
fn checks_a_win_from_the_middle_of_a_game() {
    let game = "h8a1i8a3j8a5g8";
    assert_eq!(verify(game, &["--move", "6"])["valid"], true);
    assert_eq!(verify(game, &["--move", "4"])["gap"]["line"], json!(["j8", "pass"]));
}

#[test]
fn refuses_what_it_cannot_do_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |args: &[&str], input: &str| complaint(kagetsu(folder.path(), args, input).code(1));
    let later = proof_of(FOUR_THREE, &[]).replace("KP[1]", "KP[3]");
    fs::write(folder.path().join("old.sgf"), &later).unwrap();
    assert!(refused(&["verify", "old.sgf"], "").contains("version 3"));
    assert!(refused(&["verify", "missing.sgf"], "").contains("missing.sgf"));
    assert!(refused(&["solve", "-", "--proof", "new.sgf"], "h8").contains("one position"));
    assert!(refused(&["solve", "old.sgf", "--proof", "old.sgf"], "").contains("it is an input"));

    let none = kagetsu(folder.path(), &["solve", "h8", "--proof", "old.sgf"], "").success();
    assert!(complaint(none).contains("no proof is written"));
    assert_eq!(fs::read_to_string(folder.path().join("old.sgf")).unwrap(), later);
}

#[test]
fn any_moves_may_be_shorter_than_threats_and_give_second_solutions() {
    let position = "e9f6j5j11j8/g7j7g8j10h11/w";
    let shortest = solve(&[position, "--any", "--shortest", "--nodes", "100000"]);
    let found = [&shortest["kind"], &shortest["plies"], &shortest["shortest"], &shortest["line"][0]];
    assert_eq!(found, [&json!("any"), &json!(7), &json!(true), &json!("f9")]);
    let first = &solve(&[position, "--any", "--all", "--nodes", "1000000"])["alternatives"][0];
    assert!(first["move"] == "f9" || first["wins"].as_array().unwrap().contains(&json!("f9")), "{first}");
}

#[test]
fn a_side_that_is_not_to_move_can_be_the_attacker() {
    let lost = "a1/g8h8i8h7h9/b";
    for kind in ["--vcf", "--vct", "--any"] {
        let win = solve(&[lost, "--for", "white", kind, "--shortest", "--all", "--nodes", "200000"]);
        assert_eq!([&win["verdict"], &win["attacker"], &win["to_move"]], ["win", "white", "black"]);
        assert_eq!((&win["plies"], &win["shortest"]), (&json!(4), &json!(true)));
        assert_eq!((&win["ending"], &win["alternatives"][0]["ply"]), (&json!("five"), &json!(2)));
        assert!(proof_of(lost, &["--for", "white", kind]).contains("KF[W]KP[2]"));
    }
    assert_eq!(solve(&[lost, "--any"])["verdict"], "none");

    let three = solve(&["a1/g8h8i8/b", "--for", "white", "--vcf"]);
    let defences = three["defences"]["standing"].as_array().unwrap();
    let mut holds: Vec<&Value> = defences.iter().map(|defence| &defence["move"]).collect();
    holds.sort_by_key(|played| played.as_str());
    assert_eq!((&three["verdict"], json!(holds)), (&json!("none"), json!(["f8", "j8"])));
    assert_eq!((&three["defences"]["refuted"], &three["defences"]["total"]), (&json!(220), &json!(222)));
}

#[test]
fn a_proof_by_quiet_moves_is_rejected_once_it_is_damaged() {
    let sgf = proof_of("h8h15g7h1i7", &["--any", "--for", "black", "--threads", "1"]);
    let reason = |sgf: &str| verify(sgf, &["--threads", "2"])["gap"]["reason"].as_str().unwrap().to_owned();
    let (before, after) = sgf.split_once("KA[").unwrap();
    let cut = format!("{before}KA[{}", &after[after.find(']').unwrap()..]);
    assert!(reason(&cut).contains("a defence that the proof leaves out"));
    // One more white stone, far away, and the position is no longer its own mirror image.
    assert!(reason(&sgf.replacen("AW[", "AW[ao][", 1)).contains("no other line proves its position"));
    assert_eq!(verify(&sgf, &["--for", "white"])["valid"], false);

    let freestyle = proof_of("h8g7i7/h15h1/w", &["--any", "--for", "black", "--rule", "freestyle"]);
    assert_eq!(verify(&freestyle, &["--rule", "renju"])["valid"], false);
    let foul = "(;SZ[15]KP[2]KF[B]AB[gh][ih][hg][hi]AW[ao]PL[W];W[];B[hh])";
    assert_eq!(reason(foul), "after pass, h8 is forbidden (double-three)");
    for (from, to, cause) in [("KF[B]", "KF[X]", "expected B or W"), (";W[]", ";W[]KA[x]", "KA at pass")] {
        let run = kagetsu(Path::new("."), &["verify", "-"], &foul.replace(from, to));
        assert!(complaint(run.code(1)).contains(cause));
    }
}
