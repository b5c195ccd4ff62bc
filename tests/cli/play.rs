use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use kagetsu_records::{GameResult, ReadOptions, Record, read_path};
use kagetsu_rules::{Color, opening::OpeningRule};

use crate::{FORBIDDEN_BLOCK, KAGETSU, OPEN_THREE, Run, file, path, run, run_with};

fn play(args: &[&str], input: &str) -> Run {
    run_with(&[&["play", "--nodes", "2000", "--seed", "1"], args].concat(), input).succeeded()
}

/// The position under each board that was drawn.
fn positions(ran: &Run) -> Vec<&str> {
    ran.out.lines().filter_map(|line| line.strip_prefix("Position: ")).collect()
}

fn read(name: &str) -> Record {
    read_path(name.as_ref(), &ReadOptions::default()).unwrap().records.remove(0)
}

#[test]
fn the_engine_replies_and_undo_takes_both_moves_back() {
    let ran = play(&["h8i9"], "J10\nundo\nundo\nquit\na1\n");
    let [start, replied, undone] = positions(&ran)[..] else { panic!("{ran:?}") };
    assert_eq!((start, undone), ("h8i9", "h8i9"));
    let reply = replied.strip_prefix("h8i9j10").unwrap();
    assert!(
        ran.out.contains(&format!("Kagetsu plays {reply}.")) && ran.err.contains("nothing of yours"),
        "{ran:?}"
    );
}

#[test]
fn the_engine_opens_when_the_user_takes_white() {
    assert_eq!(positions(&play(&["--colour", "white", "--size", "9", "--rule", "freestyle"], "")), ["e5"]);
}

#[test]
fn a_bad_move_is_explained_and_changes_nothing() {
    let ran = play(&[FORBIDDEN_BLOCK], "g7\nh8\np1\nhello\nsave\nsave game.doc\n");
    assert_eq!(positions(&ran), [FORBIDDEN_BLOCK]);
    let causes =
        ["forbidden to Black (double-three)", "holds a stone", "off the", "try help", "name the", ".sgf"];
    assert_eq!(ran.err.lines().count(), causes.len());
    assert!(ran.err.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{ran:?}");
    assert!(play(&[], "pass\n").err.contains("no pass is allowed"));
}

#[test]
fn a_game_ends_by_a_five_for_either_side_and_can_be_taken_back() {
    let lost = play(&[FORBIDDEN_BLOCK], "pass\na2\nundo\n");
    assert_eq!(positions(&lost), [FORBIDDEN_BLOCK, &format!("{FORBIDDEN_BLOCK}--g7"), FORBIDDEN_BLOCK]);
    assert!(lost.out.contains("Kagetsu won.") && lost.err.contains("the game is over"), "{lost:?}");
    assert!(play(&["h8a1i8a3j8a5k8a7"], "l8\n").out.contains("You won."));
}

#[test]
fn a_hint_is_at_full_strength_and_is_not_played() {
    let ran = play(&[OPEN_THREE, "--color", "white", "--strength", "0"], "hint\n");
    assert!(ran.out.contains("Hint: g8 ") || ran.out.contains("Hint: k8 "), "{ran:?}");
    assert_eq!(positions(&ran), [OPEN_THREE]);
}

#[test]
fn a_resigned_game_is_saved_but_never_over_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let (start, saved) = (file(&folder, "start.txt", "h8i9"), path(&folder, "my game.sgf"));
    let ran = play(&[&start], &format!("resign\nsave {start}\nsave {saved}\n"));
    assert!(ran.err.contains("it is an input"), "{ran:?}");
    let record = read(&saved);
    assert_eq!((record.tree.move_count(), &*record.info.black), (2, "Player"));
    assert_eq!(record.info.result, Some(GameResult::new(Some(Color::White), GameResult::RESIGNATION)));
    run(&["play", "-"]).assert_fails(1, "one position");
}

/// Plays the procedure by typing the last words of each hint, and saves it.
fn follow_hints(rule: OpeningRule, color: Color, saved: &str) {
    // Both streams share a pipe, so that a refused step fails the test and does not hang it.
    let (output, writer) = io::pipe().unwrap();
    let mut child = Command::new(KAGETSU)
        .args([
            "play",
            "--nodes",
            "300",
            "--seed",
            "1",
            "--opening-rule",
            &rule.to_string(),
            "--color",
            color.name(),
        ])
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    for line in BufReader::new(output).lines().map(Result::unwrap) {
        assert!(!line.starts_with("error"), "{rule}: {line}");
        if line.starts_with("You hold") {
            writeln!(input, "hint").unwrap();
        } else if let Some((hint, _)) = line.strip_prefix("Hint: ").and_then(|hint| hint.split_once(" (")) {
            let typed = hint.trim_start_matches("swap and take").split_once(' ').unwrap().1;
            writeln!(input, "{typed}").unwrap();
        } else if line.starts_with("Your move") {
            writeln!(input, "save {saved}\nquit").unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_opening_rule_can_be_played_from_either_side() {
    let folder = tempfile::tempdir().unwrap();
    for rule in OpeningRule::ALL.into_iter().filter(|&rule| rule != OpeningRule::None) {
        for color in Color::ALL {
            let saved = path(&folder, &format!("{rule}-{color}.sgf"));
            follow_hints(rule, color, &saved);
            let procedure = read(&saved).procedure().unwrap();
            assert_eq!((procedure.rule(), procedure.step()), (rule, None), "{procedure}");
        }
    }
}

#[test]
fn the_user_has_the_side_to_move_unless_a_colour_is_named() {
    let attack = "k13m12m11j10g9i9j9m9g8h8/l14j12l12i11h10i10l10h9f8/w";
    let ran = play(&[attack], "");
    assert!(ran.out.starts_with("You are White.") && !ran.out.contains("Kagetsu plays"), "{ran:?}");
    assert!(play(&[attack, "--color", "black"], "").out.contains("Kagetsu plays"));
}

#[test]
fn a_procedure_goes_on_from_any_step() {
    let folder = tempfile::tempdir().unwrap();
    let game = file(&folder, "game.sgf", "(;OR[rif]SW[3:YES]OF[gg][jg];B[hh];W[hg];B[ig];W[gh];B[jg];W[aa])");
    for (args, status) in [
        (&["h8h9h6", "--opening-rule", "taraguchi-10"][..], "You hold White. Now swap or stay"),
        (&["h8h9", "--opening-rule", "rif"], "You hold Black. Now place one stone in the central 5x5"),
        (&["soosyrv-8 h8h9i9 swap g8 declare:3"], "You hold Black. Now swap or stay"),
        (&["rif h8h9i9 swap g8 offer:g9,j9"], "You hold White. Now keep one"),
        (&["h8h9i9g8j9a1", "--opening-rule", "soosyrv-8"], "Your move, as Black."),
        (&[&game, "--move", "4"], "You hold Black. Now offer 2 fifth moves"),
        (&[&game, "--move", "4", "--opening-rule", "none"], "Your move, as Black."),
        (&[&game], "Your move, as Black."),
    ] {
        let out = play(args, "").out;
        assert!(out.contains(status) && !out.contains("\nKagetsu "), "{args:?}: {out}");
    }
    let saved = path(&folder, "saved.sgf");
    play(&[&game], &format!("save {saved}\n"));
    assert_eq!(read(&saved).procedure().unwrap().to_string(), "rif h8h9i9 swap g8 offer:g9,j9 keep:j9");
    run(&["play", "h8a1", "--opening-rule", "rif"]).assert_fails(1, "move 2 must be in the central 3x3");
    run(&["play", "h8h9i9g8", "--opening-rule", "yamaguchi"]).assert_fails(1, "declare:2");
}
