//! `--check`.

use serde_json::Value;

use crate::{Hall, pick};

const FLAGS: &str = "match --check --nodes 200 --each startup=60";
/// Answers that pass every trial: two moves, the five, and a move that is no foul.
const SOUND: &[&str] = &["case $games in 1) echo 0,0;; 2) echo 4,1;; *) echo 9,9;; esac", "1,0"];

#[test]
fn kagetsu_passes_under_every_rule_and_nothing_is_played() {
    let hall = Hall::new();
    for terms in ["--opening-rule rif", "--rule standard --size 5", "--rule freestyle --size 22 --tc 600/60"]
    {
        assert_eq!(hall.run(&format!("{FLAGS} {terms}"), 0).0, "Kagetsu: ok\nKagetsu-2: ok\n");
    }
    assert_eq!(hall.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_entrant_is_told_what_is_wrong() {
    let hall = Hall::new();
    let entrants = [
        (hall.engine("sound", SOUND), "true null"),
        ("--engine cmd=./pbrain-gone".into(), "there is no such program"),
        (
            hall.engine_with("big", "START) echo ERROR only 20;;", &[]),
            "answered START with ERROR \"only 20\"",
        ),
        (hall.engine("mute", &["sleep 600"]) + " timeout=0.2", "after BEGIN it sent no move within 200 ms"),
        (
            hall.engine("blind", &["0,0", "7,7"]),
            "after TURN it played h8, but the point already holds a stone",
        ),
        (
            hall.engine_with("old", "BOARD) echo 'no BOARD' >&2; exit 4;;", SOUND),
            "after BOARD it ended with exit status: 4; it said \"no BOARD\"",
        ),
        (hall.engine("gomoku", &[&SOUND[0].replace("9,9", "4,4"), SOUND[1]]), "seems not to know Renju"),
    ];
    let flags: Vec<&str> = entrants.iter().map(|(flag, _)| flag.as_str()).collect();
    let (out, _) = hall.run(&format!("{FLAGS} --json {}", flags.join(" ")), 1);
    let checkups: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((checkups.len(), pick(&checkups[0], &["name", "notes"])), (7, "sound []".into()));
    for (checkup, (_, expected)) in checkups.iter().zip(&entrants) {
        assert!(pick(checkup, &["ok", "fault"]).contains(expected), "{checkup}");
    }
}

#[test]
fn oddities_that_lose_no_game_are_notes() {
    let hall = Hall::new();
    let cases = "START) [ $turn ] && exit; turn=0; echo Welcome; echo OK;; END) sleep 600;;";
    let (out, _) = hall
        .run(&format!("{FLAGS} --opening-rule rif {}", hall.engine_with("odd", cases, &["9,9", "1,0"])), 0);
    for note in
        ["stray lines such as \"Welcome\"", "no second START", "missed a five", "of END", "does not play rif"]
    {
        assert_eq!(out.matches(note).count(), 1, "{note}: {out}");
    }
}
