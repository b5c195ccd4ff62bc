//! What a POSITION can be, and what standard input can hold.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{KAGETSU, batch, file, json, run, run_with};

const LINKS: [&str; 4] = [
    "https://www.gomocalc.com/#/h8i9j10",
    "https://www.playok.com/p/?g=gm+h8i9j10#2",
    "https://renju-note.com/#g:H8I9J10,c:3",
    "https://renjuportal.com/board?mvs=778695",
];
const PLAYOK: &str = "[Event \"?\"]\n[Site \"PlayOK\"]\n[GameType \"60,15\"]\n\n1. h8 i9 2.\nj10 1-0\n\n";

fn untimed(mut answer: Value) -> Value {
    answer.as_object_mut().unwrap().retain(|key, _| !key.starts_with("time_"));
    answer
}

fn requests(args: &[&str], lines: &[Value]) -> Vec<Value> {
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    run_with(&[args, &["-"]].concat(), input).objects().into_iter().map(untimed).collect()
}

#[test]
fn links_names_and_procedures_are_positions_as_arguments_and_as_lines() {
    let lists = LINKS.into_iter().chain(["h8_i9_j10", "chosei", "{[C5][a][b];B(H,8);W(I,9);B(J,10)}"]);
    let others = [("zuisei", "h8h9h6"), ("Zuisei i9", "h8h9h6i9"), ("rif h8h9i9 swap g8", "h8h9i9g8")];
    let cases: Vec<_> = lists.map(|text| (text, "h8i9j10")).chain(others).collect();
    for ((text, moves), line) in cases.iter().zip(batch(&["show"], cases.iter().map(|case| case.0))) {
        assert_eq!([&json(&["show", text])["position"], &line["position"]], [moves; 2], "{text}");
    }
}

#[test]
fn a_board_or_an_export_is_read_as_an_argument_and_from_standard_input() {
    let drawn = run(&["show", "h8j10/i9/w"]).succeeded().out;
    let lettered = drawn.split_once('\n').unwrap().1;
    let bare = "x . . . .\n. . . . .\n. . o . .\n. . . . .\n. . . . .\n";
    let puzzles = "{\n\"puzzles\": [{\"side\": 1, \"rule\": 2, \"size\": 15, \"stones\": \"H8I9\"}]}";
    for text in [&drawn, lettered, bare, PLAYOK, puzzles, "(;SZ[15]\n;B[hh];W[ig])"] {
        let folder = tempfile::tempdir().unwrap();
        let stored = json(&["show", &file(&folder, "game", text)]);
        assert_ne!(stored["position"], "");
        assert_eq!(json(&["show", text]), stored, "{text}");
        assert_eq!(run_with(&["show", "-"], text).succeeded().objects(), [stored], "{text}");
    }
    let two = PLAYOK.repeat(2);
    assert_eq!(run_with(&["show", "-"], &*two).objects().len(), 2);
    // A blank line is the empty board, and cannot wait to see what follows it.
    assert_eq!(run_with(&["show", "-"], format!("\n{two}")).succeeded().objects().len(), 3);
    let chosen = run_with(&["show", "-", "--game", "2", "--move", "1"], two).objects();
    assert_eq!((chosen.len(), &chosen[0]["position"]), (1, &json!("h8")));
}

#[test]
fn every_command_shows_its_readers_warnings() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "(;SZ[15]RU[Pente];B[hh];W[hg];B[ig])");
    let game = file(&folder, "game.sgf", text);
    let warns = |args: &[&str], input: &str| {
        let ran = run_with(args, input);
        assert!(ran.err.contains("warning: ") && ran.err.contains("--rule RULE"), "{args:?}: {ran:?}");
    };
    for source in [&game, text, "-"] {
        for command in [
            "show",
            "convert",
            "analyse --nodes 9",
            "solve --nodes 9",
            "review --nodes 9",
            "opening --nodes 9 --opening-rule rif",
        ] {
            warns(&[&Vec::from_iter(command.split(' '))[..], &[source]].concat(), text);
        }
    }
    warns(&["play", &game], "");
    warns(&["verify", &game], "");
    let list = file(&folder, "list.txt", "h8i9\nnot moves\nh8h9\n");
    let ran = run(&["bench", "--depth", "1", "--positions", &list]);
    assert!(ran.err.contains("list.txt: line 2"), "{ran:?}");
}

#[test]
fn convert_takes_a_position_and_writes_its_link() {
    assert_eq!(run(&["convert", "h8 i9 j10", "--to", "link"]).succeeded().out.trim(), LINKS[0]);
    assert_eq!(run(&["convert", LINKS[3]]).succeeded().out, "h8i9j10\n");
    run(&["convert", "my-games"]).assert_fails(1, "neither a file nor a position");
}

#[test]
fn opening_takes_a_procedure_in_words() {
    let state = |args: &[&str]| json(&[&["opening", "--nodes", "500"], args].concat())["state"].clone();
    let words = "soosyrv-8 h8h9i9 swap g8 declare:2";
    assert_eq!(state(&[words]), words);
    assert_eq!(state(&[words, "--opening-rule", "soosyrv", "--steps", "swap"]), format!("{words} swap"));
    assert_eq!(state(&[words, "--move", "3"]), "soosyrv-8 h8h9i9");
    assert_eq!(state(&[words, "--move", "2"]), "soosyrv-8 h8h9");
    assert_eq!(state(&["kagetsu", "--opening-rule", "rif"]), "rif h8h9i9");
    run(&["opening", words, "--opening-rule", "rif"]).assert_fails(1, "the position is under soosyrv-8");
    run(&["opening", "h8h9i9"]).assert_fails(1, "--opening-rule");

    let folder = tempfile::tempdir().unwrap();
    let game = file(&folder, "game.sgf", "(;OR[rif]SW[3:YES];B[hh];W[hg];B[ig])");
    assert_eq!(state(&[&game]), "rif h8h9i9 swap");
    assert_eq!(state(&[&game, "--opening-rule", "rif"]), "rif h8h9i9");
}

#[test]
fn a_request_is_answered_as_its_flags_would_be_and_leaves_no_trace() {
    let flags = ["analyse", "--depth", "2", "--lines", "2"];
    let answers = requests(
        &flags,
        &[
            json!({ "position": "h8i9j10", "nodes": 4000, "strength": 10, "seed": 7 }),
            json!({ "position": "e5 d4 c3", "rule": "freestyle", "size": 9, "move": 2, "seed": null }),
            json!({ "position": "h8i9j10" }),
        ],
    );
    let by_flags = [
        "analyse h8i9j10 --lines 2 --nodes 4000 --strength 10 --seed 7",
        "analyse e5d4 --depth 2 --lines 2 --rule freestyle --size 9",
        "analyse h8i9j10 --depth 2 --lines 2",
    ];
    assert_eq!(answers, by_flags.map(|words| untimed(json(&Vec::from_iter(words.split(' '))))));
}

#[test]
fn a_requests_limit_replaces_those_of_the_flags() {
    let lines = [("time", json!("1ms")), ("time", json!(0.001)), ("time_ms", json!(1)), ("nodes", json!(9))];
    let lines = lines.map(|(limit, value)| json!({ "position": "h8i9", limit: value }));
    assert!(requests(&["analyse", "--infinite"], &lines).iter().all(|answer| answer["best"].is_string()));

    let three = json!({ "position": "a1/g8i8h7h9/w", "time": "1h" });
    let fours = json!({ "position": "a1/g8i8h7h9/w", "time": "1h", "threats": "vcf" });
    let solved = requests(&["solve", "--nodes", "1"], &[three, fours]);
    assert_eq!([&solved[0]["verdict"], &solved[1]["verdict"]], ["win", "none"]);
    let advised =
        requests(&["opening", "--time", "1h"], &[json!({ "position": "rif h8h9i9", "nodes": 500 })]);
    assert_eq!(advised[0]["task"], "swap");
}

#[test]
fn a_bad_request_is_refused_by_the_name_of_its_field() {
    let cases = [
        (r#"{"position": "h8", "node": 5}"#, "node: unknown field"),
        (r#"{"position": "h8", "nodes": "many"}"#, "nodes: invalid type"),
        (r#"{"position": "h8", "strength": 101}"#, "strength must be from 0 to 100"),
        (r#"{"position": "h8", "time": "soon"}"#, "time: expected a time"),
        (r#"{"position": "h8", "size": 40}"#, "the board size must be"),
        (r#"{"position": "h8", "only": ["h8"]}"#, "only h8: the point already"),
        (r#"{"position": "Cargo.toml"}"#, "move 1"),
        (r#"{"nodes": 5}"#, "the request has no position"),
        (r#"{"position": "h8""#, "the request is not JSON"),
    ];
    let ran = run_with(&["analyse", "-", "--nodes", "9"], cases.map(|case| case.0).join("\n") + "\nh8\n");
    let answers = ran.objects();
    for ((_, cause), answer) in cases.iter().zip(&answers) {
        assert!(answer["error"].as_str().unwrap().starts_with(cause), "{answer}");
    }
    assert_eq!((ran.code, answers[cases.len()]["best"].is_string()), (1, true));
}

#[test]
fn a_line_over_the_limit_is_refused_before_its_end_and_the_next_is_answered() {
    let mut command = Command::new(KAGETSU);
    let mut child = command.args(["show", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(input, "h8{}", " ".repeat((64 << 10) - 2)).unwrap();
    assert!(answers.next().unwrap().contains(r#""position":"h8""#));
    input.write_all(&[b'h'; 100_000]).unwrap();
    assert!(answers.next().unwrap().contains("longer than the limit of 64 KiB"));
    input.write_all(b"hhh\nh8i9\n").unwrap();
    drop(input);
    assert!(answers.next().unwrap().contains(r#""position":"h8i9""#) && answers.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(1));

    let ran = run_with(&["play", "--nodes", "9"], "h".repeat(100_000) + "\nh8\n").succeeded();
    assert!(ran.err.contains("limit of 64 KiB") && ran.out.contains("Kagetsu plays"), "{ran:?}");
}
