//! What does not count as evidence: repeated games, an engine that never plays, and too few games.

use crate::{
    Hall, pick,
    script::{BOTTOM, IDLE, TOP},
};

#[test]
fn an_sprt_gives_no_verdict_on_repeated_games() {
    let hall = Hall::new();
    hall.write("one", "h8h9h6i9j9\n");
    let engines = "--engine name=a nodes=300 --engine name=b nodes=280 --each startup=60 memory=64";
    let report = hall.play(&format!("--games 400 --sprt 0,20 --openings one {engines} --draw-after 100"));
    let fields = ["games", "distinct_games", "encounters/0/repeated_pairs", "sprt/verdict"];
    assert_eq!(pick(&report.summary, &fields), "22 2 10 null");
    assert!(report.notes.contains("the SPRT has no verdict: games are repeated, and only 2 are distinct"));
}

#[test]
fn repeated_games_score_points_but_narrow_no_interval() {
    let hall = Hall::new();
    hall.write("book", "h9h10\nh9i10\n");
    let engines = [("a", BOTTOM), ("b", TOP), ("c", IDLE)].map(|(name, moves)| hall.engine(name, moves));
    for count in [2, 3] {
        let flags = format!("--nodes 1 --each startup=60 --openings book {}", engines[..count].join(" "));
        let [once, thrice] =
            [4, 12].map(|games| hall.play(&format!("{flags} --games {games} --results {count}")).summary);
        let same = ["distinct_games", "elo", "elo_low", "elo_high", "encounters/0/pentanomial"];
        assert_eq!(pick(&once, &same), pick(&thrice, &same));
        assert_eq!(thrice["wins"], 3 * once["wins"].as_u64().unwrap());
    }
    let (text, _) = hall.run("match --report 2", 0);
    assert!(
        text.contains("Only 4 of the 12 games are distinct") && text.contains("and 4 repeated"),
        "{text}"
    );
}

#[test]
fn an_engine_that_keeps_forfeiting_stops_the_run_with_the_cause() {
    let hall = Hall::new();
    let flags = "--sprt 0,20 --nodes 1 --each startup=60 --engine --engine cmd=false --sgf games.sgf";
    let (out, err) = hall.run(&format!("match {flags}"), 1);
    let cause =
        "false has forfeited 5 of its last 5 games, the latest by crash: it ended with exit status: 1";
    assert!(err.contains(cause) && err.contains("--keep-going"), "{err}");
    assert!(out.starts_with("5 of 100000 games") && out.contains("undecided"), "{out}");
    assert_eq!(hall.read("games.sgf").matches("Forfeit (crash)").count(), 5);
}

#[test]
fn forfeits_with_one_colour_stop_the_run_too_unless_it_is_told_to_go_on() {
    let hall = Hall::new();
    let (good, bad) = (hall.engine("good", TOP), hall.engine_with("bad", "BEGIN) exit;;", BOTTOM));
    let flags = format!("--games 20 --opening-rule none --nodes 1 --each startup=60 {good} {bad}");
    assert!(hall.run(&format!("match {flags}"), 1).1.contains("bad has forfeited 5 of its last 10 games"));
    assert_eq!(pick(&hall.play(&format!("{flags} --keep-going")).summary, &["games", "forfeits"]), "20 10");
}

#[test]
fn a_short_sweep_has_no_figure_and_a_long_one_has_a_bound() {
    let hall = Hall::new();
    hall.write_openings("book", 10);
    let (strong, weak) = (hall.engine("strong", TOP), hall.engine("weak", IDLE));
    let flags = format!("--nodes 1 --each startup=60 --openings book --results r {strong} {weak}");
    let four = hall.play(&format!("{flags} --games 4")).summary;
    assert_eq!(pick(&four, &["wins", "elo", "elo_low", "standings/1/elo_high"]), "4 null null null");
    assert!(hall.run("match --report r", 0).0.contains("strong against weak: Elo unknown,"));
    assert!(hall.play(&format!("{flags} --games 20")).summary["elo_low"].as_f64() > Some(0.0));
    assert!(hall.run("match --report r", 0).0.contains("strong against weak: Elo above +"));
}
