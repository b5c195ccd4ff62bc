//! Schedules, results files and reports.

use crate::{
    Hall, pick,
    script::{BOTTOM, IDLE, PAIR, TOP},
};

const GAMES: &str = "--opening-rule none --nodes 1 --each startup=60";

/// Two engines of which Black always wins.
fn equals(hall: &Hall) -> String {
    format!("{} {}", hall.engine("a", BOTTOM), hall.engine("b", TOP))
}

#[test]
fn a_round_robin_and_a_gauntlet_pair_the_right_players() {
    let hall = Hall::new();
    let engines = format!("{} {}", equals(&hall), hall.engine("c", IDLE));
    let report = hall.play(&format!("{PAIR} --concurrency 3 {engines} --results all"));
    assert_eq!(report.each(&["black", "white"]), ["a b", "b a", "a c", "c a", "b c", "c b"]);
    let line = |player: usize| pick(&report.summary["standings"][player], &["name", "wins", "losses", "elo"]);
    assert_eq!([line(0), line(1), line(2)], ["a 3 1 93.2", "b 3 1 93.2", "c 0 4 -186.39"]);
    let (text, _) = hall.run("match --report all", 0);
    assert!(text.starts_with("6 games: 6 decided on the board, 0 forfeited\n"), "{text}");
    assert!(text.contains("\nc      a      +0 =0 -1  +0 =0 -1\n"), "{text}");

    let report = hall.play(&format!("{PAIR} --gauntlet {engines}"));
    assert_eq!(report.each(&["black", "white"]), ["a b", "b a", "a c", "c a"]);
}

#[test]
fn an_sprt_ends_the_match_and_it_stays_ended() {
    let hall = Hall::new();
    let (strong, weak) = (hall.engine("strong", TOP), hall.engine("weak", IDLE));
    // Each pair won adds ln(0.640 / 0.5) = 0.247, so the twelfth passes 2.94.
    hall.write_openings("book", 20);
    let games = "--openings book --nodes 1 --each startup=60";
    let arguments = format!("{games} --sprt 0,100 {strong} {weak}");
    let report = hall.play(&arguments);
    assert_eq!(pick(&report.summary, &["games", "sprt/llr", "sprt/verdict", "elo"]), "24 2.96 H1 null");
    let again = hall.play(&arguments);
    assert!(again.games.is_empty() && again.summary == report.summary && again.notes.contains("already"));
    assert_eq!(hall.play(&format!("{games} --sprt -100,0 {weak} {strong}")).summary["sprt"]["verdict"], "H0");
}

#[test]
fn openings_come_from_move_lists_or_offsets_and_get_both_colours() {
    let hall = Hall::new();
    let flags = format!("--games 6 --nodes 1 {} --openings book", equals(&hall));
    for book in ["\u{feff}H8 i9\r\n\r\nh8h9j10\r\n", "0,0, 1,-1\r\n0,0, 0,-1, 2,-2"] {
        hall.write("book", book);
        let report = hall.play(&format!("{flags} --results {}", book.len()));
        let expected = ["a h8i9", "b h8i9", "a h8h9j10", "b h8h9j10", "a h8i9", "b h8i9"];
        assert_eq!(report.each(&["black", "opening"]), expected);
        assert!(report.notes.contains("the openings repeat after 4 games"));
    }
    hall.write("book", "h8i9j10\nRound two\nh8h9h10\n");
    let (_, notes) = hall.run("convert book --layout game-per-line", 0);
    let warning = notes.lines().next().unwrap();
    assert!(warning.contains("line 2") && hall.play(&flags).notes.contains(warning), "{warning}");
    for (book, cause) in [
        ("h8\nh8a1h9a2h10a3h11a4h12\n", "book: opening 2: Black has won with five in a row already"),
        ("h8h9\nh8h8\n", "already holds a stone"),
        ("h8i9j10\nh8 9\nh8h9h10\n", "book: line 2: \"9\" is not a point"),
        ("0,0, 8,0\n", "8,0 is off the 15x15 board"),
        ("h8h9i9--\n", "cannot hold a pass"),
        ("h8/h9/b\n", "not a set-up"),
        ("", "book: "),
    ] {
        hall.write("book", book);
        hall.refuses(&flags, 1, cause);
    }
}

#[test]
fn a_match_can_be_lengthened_but_not_changed() {
    let hall = Hall::new();
    let flags = format!("{GAMES} --results r {}", equals(&hall));
    hall.play(&format!("{flags} --games 2"));
    hall.write("r", hall.read("r").trim_end());
    assert_eq!(hall.play(&format!("{flags} --games 4")).each(&["game"]), ["3", "4"]);
    let stored = hall.read("r");
    assert!(stored.starts_with(r#"{"format":"kagetsu-match","version":2,"#));
    hall.refuses(
        &format!("{flags} nodes=2"),
        1,
        "r: it holds a different match: its players[1].nodes is 1, not 2",
    );
    hall.refuses(&format!("{flags} --sgf r"), 1, "it is an input");
    hall.refuses(&format!("{flags} --log r"), 1, "the log and the results need a file each");
    assert_eq!(hall.read("r"), stored);

    let rebuilt = stored.replace(r#""programs":["#, r#""programs":[null,"#);
    for (text, cause) in [
        (rebuilt.as_str(), "the program of a has changed"),
        (&stored.replace(r#""version":2"#, r#""version":3"#), "its format has version 3"),
        (&stored.replacen(r#""winner""#, "winner", 1), "r: line 2: "),
        (&stored.replacen(r#""black":"a""#, r#""black":"z""#, 1), "line 2: game 1 is between a and b"),
        (&stored.replace('\n', "\r"), "it is not a results file"),
        ("my notes", "it is not a results file"),
        ("{\"game\":1}\n", "it is not a results file"),
    ] {
        hall.write("r", text);
        hall.refuses(&flags, 1, cause);
        assert_eq!(hall.read("r"), text);
    }
}

#[test]
fn a_report_counts_each_game_once_and_refuses_another_match() {
    let hall = Hall::new();
    let flags = format!("{GAMES} --games 8 {}", equals(&hall));
    assert_eq!(
        hall.play(&format!("{flags} --shard 1/2 --results one")).each(&["game"]),
        ["1", "2", "5", "6"]
    );
    hall.play(&format!("{flags} --shard 2/2 --results two"));
    hall.play(&format!("{flags} --shard 2/2 --results other --draw-after 100"));
    assert!(hall.run("match --report two", 0).0.starts_with("4 of 8 games"));
    hall.write("joined", &(hall.read("two") + &hall.read("one")).replace('\n', "\r\n"));
    let report = hall.play("--report joined one");
    assert_eq!((report.games.len(), pick(&report.summary, &["games", "wins", "elo"])), (8, "8 4 0.0".into()));
    assert!(report.notes.contains("4 games appear again"));
    hall.refuses(
        "--report one other",
        1,
        "other: it holds a different match: its draw_after is 100, not null",
    );
    hall.refuses("--report one gone", 1, "gone: ");
}
