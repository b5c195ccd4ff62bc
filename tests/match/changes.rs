//! Changing the entrants of a match that is under way, and resuming files of an older format.

use kagetsu_arena::{Header, Results};
use serde_json::Value;

use crate::{
    Hall, pick,
    script::{BOTTOM, IDLE, TOP},
};

/// Four games, written by the first release.
const FORMAT_1: &str = include_str!("format-1.jsonl");
const FLAGS: &str = "--games 4 --nodes 1 --each startup=60 --openings book --results r";
const PLAYERS: [&str; 4] = ["game", "black", "white", "opening"];

/// A finished match of a and b, and the flags that enter a, b and c.
fn begun() -> (Hall, [String; 3]) {
    let hall = Hall::new();
    hall.write("book", "h9h10\nh9i10\n");
    let engines = [("a", BOTTOM), ("b", TOP), ("c", IDLE)].map(|(name, moves)| hall.engine(name, moves));
    hall.play(&format!("{FLAGS} {} {}", engines[0], engines[1]));
    (hall, engines)
}

/// The changes that the results file records.
fn recorded(hall: &Hall) -> Vec<String> {
    let lines: Vec<Value> = hall.read("r").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let changes = lines.iter().filter_map(|line| line["changes"].as_array()).flatten();
    changes.map(|change| pick(change, &["change", "name"])).collect()
}

#[test]
fn an_added_entrant_plays_only_its_own_games_wherever_it_is_listed() {
    let (hall, [a, b, c]) = begun();
    hall.refuses(&format!("{FLAGS} {c} {a} {b}"), 1, "its players number 2, not 3");
    let added = hall.play(&format!("{FLAGS} {c} {b} {a} --amend"));
    assert_eq!(added.each(&["game"]), ["1", "2", "3", "4", "7", "8", "9", "10"]);
    assert!(added.notes.contains("c was added."), "{}", added.notes);
    assert_eq!(recorded(&hall), ["added c", "moved b", "moved a"]);

    let at_once = hall.play(&format!("{FLAGS}2 {c} {b} {a}"));
    let stored = hall.play("--report r");
    assert_eq!(stored.each(&PLAYERS), at_once.each(&PLAYERS));
    for part in ["standings", "encounters", "cross_table"] {
        assert_eq!(added.summary[part], at_once.summary[part]);
    }
    assert_eq!(stored.summary, added.summary);
}

#[test]
fn a_withdrawal_is_recorded_at_once_and_can_be_taken_back() {
    let (hall, [a, b, c]) = begun();
    let all = hall.play(&format!("{FLAGS} {a} {b} {c} --amend")).summary;
    assert!(hall.play(&format!("{FLAGS} {b} {c} --amend")).games.is_empty());
    let left = hall.play("--report r").each(&PLAYERS);
    assert_eq!(left, ["1 b c h9h10", "2 c b h9h10", "3 b c h9i10", "4 c b h9i10"]);

    let back = hall.play(&format!("{FLAGS} {a} {b} {c} --amend"));
    assert!(back.games.is_empty() && back.summary["standings"] == all["standings"]);
    assert_eq!(recorded(&hall), ["added c", "withdrawn a", "added a"]);
}

#[test]
fn a_mended_entrant_plays_its_games_again() {
    let (hall, [a, b, c]) = begun();
    hall.play(&format!("{FLAGS} {a} {b} {c} --amend"));
    for (mend, detail) in [("depth=3", "its depth is 3, not 0"), ("depth=3 revision=2", "its revision is 2")]
    {
        let mended = hall.play(&format!("{FLAGS} {a} {b} {mend} {c} --amend"));
        assert_eq!(mended.each(&["game"]), ["1", "2", "5", "6", "7", "8", "11", "12"]);
        assert!(mended.summary["games"] == 12 && hall.read("r").contains(detail));
    }
    assert_eq!(recorded(&hall), ["added c", "mended b", "mended b"]);
}

#[test]
fn other_terms_or_no_entrant_in_common_make_another_match() {
    let (hall, [a, b, c]) = begun();
    let stored = hall.read("r");
    hall.refuses(&format!("{FLAGS} {a} {b} {c} --amend --draw-after 90"), 1, "its draw_after is null");
    hall.refuses(&format!("{FLAGS} {a} {b} --amend --depth 2"), 1, "its players[0].depth is 0, not 2");
    assert_eq!(hall.read("r"), stored);

    hall.play(&format!("{FLAGS}2 {a} {c}"));
    hall.write("joined", &(stored + &hall.read("r2")));
    hall.refuses("--report joined", 1, "joined: it holds a different match");
    hall.refuses("--report r r2", 1, "r2: it holds a different match");
}

#[test]
fn a_changed_program_keeps_its_games_only_when_told_to() {
    let (hall, [a, b, _]) = begun();
    let stored = hall.read("r");
    let first = stored[stored.find(r#""programs":["#).unwrap()..].split(',').next().unwrap();
    hall.write("r", &stored.replace(first, r#""programs":[7"#));
    let flags = format!("{FLAGS} {a} {b} --amend");
    hall.refuses(&flags, 1, "the program of a has changed");
    assert!(hall.play(&format!("{flags} --mixed-builds")).games.is_empty());
    assert_eq!(hall.play(&flags).summary["games"], 4);
    assert_eq!(recorded(&hall), ["rebuilt a"]);
}

#[test]
fn a_file_of_format_1_opens_resumes_and_takes_a_new_entrant() {
    let hall = Hall::new();
    hall.write("r", FORMAT_1);
    let old: Vec<Value> = FORMAT_1.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(hall.play("--report r").games, old);

    let flags = "--games 6 --nodes 300 --opening-rule soosyrv-8 --results r";
    assert_eq!(hall.play(flags).each(&["game"]), ["5", "6"]);
    assert!(hall.read("r").starts_with(FORMAT_1));
    assert_eq!(hall.play("--report r").games[..4], old);

    let more = hall.play(&format!("{flags} --engine --engine --engine name=new --gauntlet --amend"));
    assert_eq!((more.games.len(), pick(&more.summary, &["games", "planned"])), (6, "12 12".into()));
}

#[test]
fn a_match_keeps_the_file_name_that_format_1_gave_it() {
    let hall = Hall::new();
    hall.write("r", FORMAT_1);
    let old = Results::merge(&hall.0.path().join("r"), &[]).unwrap().header;
    assert_eq!(Header::new(old.plan, old.programs, old.games).file_name(), "kagetsu-match-9c995214.jsonl");
}
