//! SGF, PSQ and PGN.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::{
    Hall, pick,
    script::{BOTTOM, IDLE, PAIR, TOP},
};

#[test]
fn sgf_has_the_event_the_round_the_date_and_the_given_opening() {
    let hall = Hall::new();
    hall.write("book", "h9h10\nh9i10j11\n");
    let (a, b) = (hall.engine("a", BOTTOM), hall.engine("b", TOP));
    let flags = "--games 4 --nodes 1 --each startup=60 --openings book --event Winter~[Cup] --sgf games.sgf";
    let report = hall.play(&format!("{flags} {a} {b}"));
    let sgf = hall.read("games.sgf");
    let saved = kagetsu_records::read(sgf.as_bytes(), &Default::default()).unwrap();
    let (info, ended) = (&saved.records[3].info, pick(&report.games[3], &["ended"]));
    assert_eq!(
        [&info.event, &info.round, &info.title, &info.date],
        ["Winter [Cup]", "2", "Game 4", &ended[..10]]
    );
    assert_eq!(["KG[2]", "KG[3]"].map(|mark| sgf.matches(mark).count()), [2, 2]);

    hall.play("--games 2 --nodes 50 --draw-after 9 --each startup=60 --opening-rule rif --sgf own.sgf");
    assert!(!hall.read("own.sgf").contains("KG["), "an opening that the engines made is not given");
}

#[test]
fn pgn_has_each_result_by_its_true_colour() {
    let hall = Hall::new();
    let (a, b) = (hall.engine("a", BOTTOM), hall.engine("b", IDLE));
    let report = hall.play(&format!(r#"{PAIR} {a} name="a"\ {b} --pgn results.pgn"#));
    let date = pick(&report.games[0], &["ended"])[..10].replace('-', ".");
    let first = format!(
        "[Event \"Kagetsu match\"]\n[Site \"?\"]\n[Date \"{date}\"]\n[Round \"1\"]\n[White \"b\"]\n\
         [Black \"\\\"a\\\"\\\\\"]\n[Result \"0-1\"]\n[Reason \"five\"]\n\n0-1\n\n"
    );
    let pgn = hall.read("results.pgn");
    assert!(
        pgn.starts_with(&first) && pgn.ends_with("[Result \"1-0\"]\n[Reason \"five\"]\n\n1-0\n\n"),
        "{pgn}"
    );
    hall.play(&format!("{PAIR} {a} {b} --draw-after 3 --pgn results.pgn"));
    assert_eq!(hall.read("results.pgn").matches("[Result \"1/2-1/2\"]").count(), 2);
    hall.refuses(&format!("{PAIR} {a} {b} --pgn same --html ./same"), 1, "need a file each");
}

#[test]
fn a_closed_pipe_ends_the_match_but_its_games_are_written() {
    let hall = Hall::new();
    let wait = "while [ $games = 2 ] && [ ! -e closed ]; do sleep 0.01; done; echo 0,0";
    let (a, b) = (hall.engine("a", &[&[wait], &BOTTOM[1..]].concat()), hall.engine("b", TOP));
    let flags =
        "--games 100 --opening-rule none --nodes 1 --each startup=60 --sgf x.sgf --pgn x.pgn --html x.html";
    let mut command = hall.kagetsu(&format!("match --json {flags} {a} {b}"));
    let mut runner = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(runner.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    hall.write("closed", "");
    assert!(runner.wait().unwrap().success());
    assert_eq!(hall.run("convert x.sgf", 0).0.lines().count(), 2);
    assert!(
        hall.read("x.pgn").matches("[Result").count() == 2 && hall.read("x.html").contains("2 of 100 games")
    );
}

#[test]
fn games_are_saved_as_sgf_and_psq() {
    let hall = Hall::new();
    let (a, b) = (hall.engine("a", BOTTOM), hall.engine("b", &["0,14", "0,14"]));
    let report = hall.play(&format!("{PAIR} {a} {b} --sgf games.sgf --psq psq"));
    let moves = report.each(&["moves"]);
    assert_eq!(hall.run("convert games.sgf", 0).0.lines().collect::<Vec<_>>(), moves);
    assert_eq!(hall.run("convert psq/00002.psq", 0).0.trim(), moves[1]);
    let sgf = hall.read("games.sgf");
    assert!(
        sgf.contains("PB[b]PW[a]RE[W+F]") && sgf.contains("Forfeit (illegal-move): b played a15"),
        "{sgf}"
    );
}
