//! What each real client sends, byte for byte, from its start to `END`.

use std::{fs, path::Path, process::Command as Process};

use kagetsu_protocol::wire::{Command, CommandParser, Reply, Yixin};

use crate::harness::{Brain, FOUR, at, board, process};

/// Replays a transcript, waiting for each search but those numbered in `overlapped`, and returns
/// the answers. If none is overlapped, a node limit shortens the searches.
fn replay(name: &str, overlapped: &[usize]) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/brain/transcripts").join(name);
    let folder = tempfile::tempdir().unwrap();
    let (mut brain, mut parser) = (Brain::spawn(process().current_dir(&folder)), CommandParser::default());
    let (mut burst, mut answers, mut searches, mut answered) = (String::new(), Vec::new(), 0, 0);
    for line in fs::read_to_string(path).unwrap().split_inclusive('\n') {
        burst.push_str(line);
        if overlapped.is_empty() && line.starts_with("INFO rule") {
            burst.push_str("INFO max_node 2000\n");
        }
        if !parser.push(line).is_some_and(|command| starts_search(&command.unwrap())) {
            continue;
        }
        searches += 1;
        if !overlapped.contains(&searches) {
            brain.write(std::mem::take(&mut burst).as_bytes());
            while answered < searches {
                let line = brain.line().unwrap();
                answered += usize::from(ends_search(&line));
                answers.push(line);
            }
        }
    }
    brain.write(burst.as_bytes());
    answers.extend(brain.last_answers());
    // Only Yixin-Board asks for a database.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), usize::from(name.starts_with("yixin")));
    answers.iter().filter_map(summary).collect()
}

fn starts_search(command: &Command) -> bool {
    matches!(command, Command::Begin | Command::Turn(_) | Command::Board(_) | Command::Swap2Board(_))
        || matches!(command, Command::Yixin(Yixin::Nbest(_) | Yixin::Soosorv(_)))
}

fn ends_search(reply: &Reply) -> bool {
    matches!(reply, Reply::Move(_) | Reply::Stones(_) | Reply::Step(_))
        || reply.to_string().starts_with("MESSAGE SOOSORV")
}

fn summary(reply: &Reply) -> Option<String> {
    match reply {
        Reply::About(about) => about.get("name").map(String::from),
        Reply::Message(_) | Reply::Search(_) | Reply::Detail(_) if !ends_search(reply) => None,
        _ => Some(reply.to_string()),
    }
}

/// `expected` has a bar between answers. `move` is any point, and a final `*` any ending.
#[track_caller]
fn check(answers: &[String], expected: &str) {
    let fits = |(answer, expected): (&String, &str)| match expected.strip_suffix('*') {
        Some(start) => answer.starts_with(start),
        None if expected == "move" => matches!(answer.parse(), Ok(Reply::Move(m)) if m.point().is_some()),
        None => answer == expected,
    };
    let same_length = answers.len() == expected.split('|').count();
    assert!(same_length && answers.iter().zip(expected.split('|')).all(fits), "{answers:?}");
}

#[test]
fn piskvork() {
    check(&replay("piskvork.txt", &[2]), "OK|11,7|OK|OK|move|OK|move");
}

#[test]
fn piskvork_renju() {
    check(&replay("piskvork_renju.txt", &[]), "OK|move|move");
}

#[test]
fn gomocup_judge() {
    check(&replay("gomocup_judge.txt", &[]), "OK|11,7|move");
}

#[test]
fn gomocup_judge_with_swap2() {
    let answers = replay("gomocup_judge_swap2.txt", &[]);
    check(&answers, "OK|*");
    assert!(answers[1] == "SWAP" || (1..=2).contains(&answers[1].matches(',').count()), "{answers:?}");
}

#[test]
fn c_gomoku_cli() {
    check(&replay("c_gomoku_cli.txt", &[]), "Kagetsu|OK|11,7|move|OK|move");
}

#[test]
fn qpiskvork() {
    check(&replay("qpiskvork.txt", &[]), "OK|Kagetsu|11,7|move");
}

#[test]
fn pygomo() {
    check(&replay("pygomo.txt", &[2]), "Kagetsu|OK|11,7|OK|OK|move");
}

#[test]
fn yixin_board_of_2018_and_of_2025() {
    let expected = "OK|OK|FORBID .|OK|FORBID .|OK|11,7|FORBID .|move|OK|FORBID .|OK|FORBID 0609.|OK";
    for name in ["yixin_board_2018.txt", "yixin_board_2025.txt"] {
        check(&replay(name, &[2, 3]), expected);
    }
}

#[test]
fn yixin_board_with_every_kind_of_body() {
    check(&replay("yixin_board_bodies.txt", &[]), "OK|OK|FORBID .|OK|FORBID 0609.");
}

#[test]
fn yixin_board_with_soosorv() {
    let expected = "OK|OK|FORBID .|OK|FORBID .|MESSAGE SOOSORV SWAP1 *|MESSAGE SOOSORV MOVE4 *";
    check(&replay("yixin_board_soosorv.txt", &[]), expected);
}

#[test]
fn it_plays_under_another_name_in_another_folder_and_as_a_subcommand() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let renamed = folder.path().join(format!("engine{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(process().get_program(), &renamed).unwrap();
    let mut subcommand = Process::new(env!("CARGO_BIN_EXE_kagetsu"));
    subcommand.arg("brain").env_remove("KAGETSU_LOG");
    for mut program in [Process::new(renamed), subcommand] {
        let mut brain = Brain::spawn(program.arg("--force-utf8").current_dir(&folder));
        brain.ok("START 15");
        assert_eq!(brain.moves(&board(FOUR)), at("l8"));
        brain.end();
    }
}

#[test]
fn a_log_holds_both_directions_and_a_bad_log_file_costs_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("brain.log");
    for (path, warnings) in [(log.as_path(), 0), (folder.path(), 1)] {
        let mut brain = Brain::spawn(process().env("KAGETSU_LOG_FILE", path));
        brain.ok("START 15");
        assert_eq!(brain.messages().len(), warnings);
        brain.end();
    }
    assert_eq!(fs::read_to_string(log).unwrap(), "> START 15\n< OK\n> END\n");
}
