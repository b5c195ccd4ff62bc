//! What all commands have in common: input, exit codes, colour, pipes and Ctrl-C.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use serde_json::json;

use crate::{FORBIDDEN_BLOCK, KAGETSU, file, json, run, run_with, sgf_moves};

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(KAGETSU);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn bad_input_exits_1_and_names_the_cause() {
    for (args, cause) in [
        (&["show", "h8i9h8"][..], "move 3 (h8): the point already holds a stone"),
        (&["analyse", "h8p9"], "move 2 (p9): the point is off the 15x15 board"),
        (&["show", "h8/h9"], "a set-up has three parts"),
        (&["show", "games/lost.sgf"], "there is no file games/lost.sgf"),
        (&["show", "."], ". is a folder"),
        (&["show", "h8i9", "--move", "3"], "the game has 2 moves"),
        (&["show", "h8i9", "--game", "2"], "--game needs a game file"),
    ] {
        run(args).assert_fails(1, cause);
    }
}

#[test]
fn bad_usage_exits_2() {
    for (args, cause) in [
        (&["show"][..], "<POSITION>"),
        (&["show", "h8", "--size", "23"], "from 5 to 22"),
        (&["show", "h8", "--rule", "caro"], "renju, freestyle or standard"),
        (&["analyse", "h8", "--time", "soon"], "such as 5s"),
        (&["analyse", "h8", "--threads", "0"], "--threads"),
        (&["analyse", "h8", "--strength", "101"], "--strength"),
    ] {
        run(args).assert_fails(2, cause);
    }
}

#[test]
fn move_chooses_within_a_list() {
    assert_eq!(json(&["show", "h8i9j10", "--move", "2"])["position"], "h8i9");
}

#[test]
fn game_and_move_choose_within_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let games = format!("(;SZ[15]{})(;SZ[15]RU[freestyle]{})", sgf_moves("h8i9"), sgf_moves("h8h9i9"));
    let games = file(&folder, "games.sgf", &games);
    assert_eq!(json(&["show", &games])["position"], "h8i9");
    let second = json(&["show", &games, "--game", "2", "--move", "2"]);
    assert_eq!((&second["position"], &second["rule"]), (&json!("h8h9"), &json!("freestyle")));
    assert_eq!(json(&["show", &games, "--game", "2", "--rule", "renju"])["rule"], "renju");
    run(&["show", &games, "--game", "3"]).assert_fails(1, "there is no game 3");
    run(&["show", &games, "--move", "3"]).assert_fails(1, "there is no move 3");
}

#[test]
fn a_file_played_past_its_end_opens_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let game = file(&folder, "game.sgf", &format!("(;SZ[15]{})", sgf_moves("h8a1i8a2j8a3k8a4l8b1")));
    let ran = run(&["show", &game, "--json"]).succeeded();
    assert!(ran.err.contains("the game goes on after move 9"), "{ran:?}");
    assert_eq!(ran.objects()[0]["result"]["winner"], "black");
}

#[test]
fn each_line_of_input_gets_one_answer_even_a_bad_one() {
    let ran = run_with(&["show", "-"], &b"\xef\xbb\xbfh8\r\nh8h8\n\n\xff\nh8i9"[..]);
    let answers = ran.objects();
    let positions: Vec<_> = answers.iter().map(|answer| answer["position"].as_str()).collect();
    assert_eq!(positions, [Some("h8"), None, Some(""), None, Some("h8i9")]);
    assert_eq!(answers[1], json!({ "error": "move 2 (h8): the point already holds a stone" }));
    assert_eq!(ran.code, 1);
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut child = spawn(&["show", "-"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for position in ["h8", "h8i9"] {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!("\"{position}\"")));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn colour_needs_a_terminal_or_force_and_yields_to_no_color() {
    let is_coloured = |variables: &[&str]| {
        let mut command = Command::new(KAGETSU);
        command.args(["show", FORBIDDEN_BLOCK]).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [&["analyse", "h8i9", "--infinite", "--threads", "1"][..], &["show", "-"]] {
        let mut child = spawn(args);
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "h8").unwrap();
        let mut out = BufReader::new(child.stdout.take().unwrap()).lines();
        out.find(|line| line.as_ref().is_ok_and(|line| line.starts_with(['{', 'd']))).unwrap().unwrap();
        drop(out);
        // Neither the search nor the input has an end, so only the closed pipe can end this.
        while writeln!(input, "h8").is_ok() {}
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}

#[cfg(unix)]
fn press_ctrl_c(child: &Child) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_answer_so_far() {
    let mut child = spawn(&["analyse", "h8i9", "--infinite", "--threads", "1"]);
    let mut out = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    out.find(|line| line.starts_with("    2 ") && line.contains('%')).unwrap();
    press_ctrl_c(&child);
    assert!(out.filter(|line| line.starts_with("Best move: ")).count() == 1);
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_endless_advice_with_the_advice_so_far() {
    let mut child = spawn(&["opening", "zuisei", "--opening-rule", "rif", "--infinite", "--json"]);
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().starts_with("depth 1"));
    press_ctrl_c(&child);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"{\"state\":\"rif h8h9h6\""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_batch_that_waits_for_input() {
    let mut child = spawn(&["analyse", "-", "--nodes", "100"]);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "h8").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    press_ctrl_c(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_review_unjudged_where_it_did_not_reach() {
    let folder = tempfile::tempdir().unwrap();
    // The first game needs no search, and the second would take hours.
    let games = format!("(;SZ[15]AB[aa][ba][ca][da]PL[B];B[ea])(;SZ[15]{})", sgf_moves("h8i9j10"));
    let games = file(&folder, "games.sgf", &games);
    let mut child = spawn(&["review", &games, "--json", "--time", "1h", "--threads", "1"]);
    let mut out = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(out.next().unwrap().contains(r#""judged":true"#));
    press_ctrl_c(&child);
    assert!(out.all(|line| line.contains(r#""judged":false"#)));
    let ended = child.wait_with_output().unwrap();
    assert!(
        ended.status.code() == Some(130) && String::from_utf8_lossy(&ended.stderr).contains("stopped early")
    );
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&["completions", shell]).succeeded().out;
        assert!(script.contains("analyse") && script.contains("defend"), "{shell}");
    }
}

#[test]
fn completions_offer_the_names_of_rules_and_colours() {
    let script = run(&["completions", "zsh"]).succeeded().out;
    for (flag, names) in [
        ("'--rule=", "(renju freestyle standard)"),
        ("'--opening-rule=", " soosyrv-8 "),
        ("'--color=", "(black white)"),
    ] {
        let lines: Vec<_> = script.lines().filter(|line| line.contains(flag)).collect();
        assert!(!lines.is_empty(), "{flag}");
        for line in lines {
            assert!(line.rsplit(':').next().unwrap().contains(names), "{line}");
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_conversion_leaves_no_file_behind() {
    let folder = tempfile::tempdir().unwrap();
    let games = file(&folder, "games.txt", &"h8i9j10i8i7g9\n".repeat(100_000));
    let mut child =
        spawn(&["convert", &games, &crate::path(&folder, "out.sgf"), "--layout", "game-per-line"]);
    let files = || std::fs::read_dir(folder.path()).unwrap().flatten();
    let is_growing = |entry: std::fs::DirEntry| {
        entry.file_name() != "games.txt" && entry.metadata().is_ok_and(|found| found.len() > 0)
    };
    while !files().any(is_growing) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    press_ctrl_c(&child);
    let code = child.wait().unwrap().code();
    let mut names: Vec<_> = files().map(|entry| entry.file_name()).collect();
    names.sort();
    // On a fast machine the work may be over before the signal comes.
    let expected: &[&str] = if code == Some(0) { &["games.txt", "out.sgf"] } else { &["games.txt"] };
    assert!(names == expected && matches!(code, Some(0 | 130)), "{code:?} {names:?}");
}
