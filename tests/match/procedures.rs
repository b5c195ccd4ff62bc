//! Opening rules, with scripted engines.

use crate::{
    Hall, pick,
    script::{BOTTOM, TOP},
};

const SPEAKS_RIF: &str = r#"ABOUT) echo 'name="x", opening_rules="rif"';;"#;
const FLAGS: &str = "--games 2 --nodes 200 --each startup=60";
const STORY: [&str; 5] = ["procedure/starter", "black", "procedure/steps", "winner", "reason"];

/// An engine that gives `first` as its answers in game 1, and exits in game 2.
fn for_one_game(hall: &Hall, name: &str, cases: &str, first: &[&[&str]]) -> String {
    let cases = format!("{cases} OPENING|SWAP2BOARD) [ $games = 2 ] && exit;;");
    hall.engine_with(name, &cases, &first.concat())
}

#[test]
fn swaps_and_offers_are_refereed_and_recorded() {
    let hall = Hall::new();
    let a = for_one_game(&hall, "a", SPEAKS_RIF, &[&["PLACE 7,7 7,8 8,8", "PLACE 6,7", "KEEP 9,8"], BOTTOM]);
    let b = for_one_game(&hall, "b", SPEAKS_RIF, &[&["SWAP", "OFFER 6,8 9,8"], TOP]);
    let report = hall.play(&format!("{FLAGS} --opening-rule rif {a} {b} --sgf games.sgf"));
    assert_eq!(
        report.each(&STORY),
        ["a b rif h8h9i9 swap g8 offer:g9,j9 keep:j9 white five", "b b rif white crash"]
    );
    assert_eq!(pick(&report.games[0], &["opening", "procedure/assisted"]), "h8h9i9g8j9 []");
    let fields = ["wins", "starter/wins", "black/wins", "canonical_openings"];
    assert_eq!(pick(&report.summary, &fields), r#"2 1 0 {"D4":1}"#);
    let saved = kagetsu_records::read(hall.read("games.sgf").as_bytes(), &Default::default()).unwrap();
    assert_eq!(saved.records[0].procedure().unwrap().to_string(), report.games[0]["procedure"]["steps"]);
}

#[test]
fn an_illegal_step_loses_for_whoever_took_it() {
    let hall = Hall::new();
    let a = for_one_game(&hall, "a", SPEAKS_RIF, &[&["PLACE 7,7 7,8 7,6", "PLACE 7,5"]]);
    let b = for_one_game(&hall, "b", SPEAKS_RIF, &[&["SWAP", "OFFER 6,6 8,7"]]);
    let report = hall.play(&format!("{FLAGS} --opening-rule rif {a} {b}"));
    assert_eq!(report.each(&STORY)[0], "a b rif h8h9h7 swap h6 white illegal-step");
    let detail = pick(&report.games[0], &["forfeit"]);
    assert!(detail.contains("g7") && detail.contains("i8"), "{detail}");
}

#[test]
fn an_engine_may_play_swap2_by_gomocups_command() {
    let hall = Hall::new();
    // Each engine is first tried with three stones, which these know by the time that they get.
    let trial = "INFO) [ \"$rest\" = 'timeout_turn 100' ] && echo SWAP;;";
    let a = for_one_game(&hall, "a", trial, &[&["7,7 8,8 9,7"], BOTTOM]);
    let b = for_one_game(&hall, "b", trial, &[&["3,10 11,10"], TOP]);
    let report = hall.play(&format!("{FLAGS} --opening-rule swap2 {a} {b}"));
    assert_eq!(report.each(&STORY)[0], "a b swap2 h8i9j8 d11l11 swap white five");
    assert!(pick(&report.games[0], &["moves"]).starts_with("h8i9j8d11l11a1a15b1"));
    assert!(!report.notes.contains("does not play"));
}

#[test]
fn kagetsu_decides_for_an_engine_that_cannot_and_says_so() {
    // The last knows Swap2's command, but always answers as if the board were empty.
    for (rule, answer) in [("taraguchi-10", "SWAP"), ("swap2", "UNKNOWN"), ("swap2", "1,1 2,2 3,1")] {
        let hall = Hall::new();
        let plain = hall.engine_with("plain", &format!("SWAP2BOARD) echo {answer};;"), &["-1,-1"]);
        let report = hall.play(&format!("{FLAGS} --opening-rule {rule} {plain} --sgf games.sgf"));
        assert!(
            report
                .notes
                .contains(&format!("plain does not play {rule}: Kagetsu makes its opening decisions."))
        );
        assert_eq!(report.each(&["procedure/assisted", "reason"]), [r#"["plain"] illegal-move"#; 2]);
        assert_eq!(report.each(&["procedure/starter"]), ["plain", "Kagetsu"]);
        assert_eq!(hall.read("games.sgf").matches("Kagetsu made the opening decisions of plain.").count(), 2);
    }
}
