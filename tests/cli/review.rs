use std::fs;

use kagetsu_records::{ReadOptions, read_path};
use kagetsu_rules::{format_moves, parse_moves};
use serde_json::{Value, json};

use crate::{CARELESS, FORBIDDEN_BLOCK, file, path, run, run_with, sgf_moves};

fn review(game: &str, flags: &[&str]) -> Vec<Value> {
    run(&[&["review", game, "--json", "--nodes", "3000"], flags].concat()).succeeded().objects()
}

/// The value of `field` for each move.
fn column(moves: &[Value], field: &str) -> Value {
    moves.iter().map(|each| each[field].clone()).collect()
}

#[test]
fn marks_missed_and_allowed_wins() {
    let moves = review(CARELESS, &[]);
    assert_eq!(column(&moves, "number"), (1..=16).collect::<Value>());
    let missed = &moves[7];
    assert_eq!((&missed["move"], &missed["color"]), (&json!("m13"), &json!("white")));
    assert_eq!((&missed["missed_win"]["kind"], &missed["best_win_rate"]), (&json!("vcf"), &json!(1.0)));
    assert!(["g3", "g7", "g8"].contains(&missed["missed_win"]["line"][0].as_str().unwrap()), "{missed}");
    assert_eq!((&moves[12]["move"], &moves[12]["win_rate"]), (&json!("a15"), &json!(0.0)));
    // From there White takes the win, and Black has no choice left.
    for each in &moves[13..] {
        assert_eq!([&each["fault"], &each["missed_win"], &each["allowed_win"]], [&Value::Null; 3], "{each}");
    }
}

#[test]
fn finds_the_move_that_threw_a_won_game_away() {
    let moves = review("h8i8j8/h2i2j2/b a15 k2 a14 l2", &[]);
    assert_eq!(column(&moves, "fault"), json!(["blunder", null, null, null]));
    assert_eq!(column(&moves, "deciding"), json!([true, false, false, false]));
    assert_eq!((&moves[0]["loss"], &moves[0]["allowed_win"]["kind"]), (&json!(1.0), &json!("vcf")));
}

#[test]
fn a_longer_chain_of_fours_is_no_miss_but_a_quiet_win_is() {
    // Black can win by the three on row 8. The closed three on row 2 gives a four to spare.
    let start = "h8i8j8b2c2d2h13i13j13/a2o15/b";
    assert_eq!(review(&format!("{start} e2"), &[])[0]["missed_win"], Value::Null);
    let quiet = &review(&format!("{start} o1"), &[])[0];
    assert_eq!((&quiet["missed_win"]["kind"], &quiet["fault"]), (&json!("vcf"), &Value::Null));
    assert_eq!(review("h8i8j8k8/a1/b a15", &[])[0]["missed_win"]["line"].as_array().unwrap().len(), 1);
}

#[test]
fn stops_at_the_move_that_ended_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let game =
        file(&folder, "foul.sgf", &format!("(;SZ[15]{})", sgf_moves(&format!("{FORBIDDEN_BLOCK}g7b1"))));
    let moves = review(&game, &[]);
    assert_eq!((moves.len(), &moves[10]["win_rate"]), (11, &json!(0.0)));
}

#[test]
fn reviews_all_of_a_files_games_in_order_and_alike_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let games: String =
        [CARELESS, "h8i9", "", "h8"].map(|game| format!("(;SZ[15]{})", sgf_moves(game))).concat();
    let name = file(&folder, "games.sgf", &games);
    let all = review(&name, &["--threads", "3"]);
    assert_eq!(column(&all[15..], "game"), json!([1, 2, 2, 4]));
    assert_eq!(all, review(&name, &["--threads", "1"]));
    assert_eq!(all[16..18], review(&name, &["--game", "2"]));
    assert_eq!(all, run_with(&["review", "-", "--json", "--nodes", "3000"], games).succeeded().objects());
    run(&["review", &name, "--game", "5"]).assert_fails(1, "there is no game 5");
    run(&["review", &name, "--game", "3"]).assert_fails(1, "there are no moves to review");
}

#[test]
fn balancing_stones_are_not_judged() {
    let judged = |flags| column(&review("h8h9h10a1o15i9", flags), "judged");
    assert_eq!(judged(&[]), json!([true, true, true, true, true, true]));
    assert_eq!(judged(&["--opening-rule", "soosyrv-8"]), json!([false, false, false, false, false, true]));
    assert_eq!(judged(&["--opening-rule", "swap1"]), json!([false, true, true, true, true, true]));
    assert_eq!(judged(&["--skip", "2"]), json!([false, false, true, true, true, true]));
}

#[test]
fn judges_swaps_and_offers() {
    let steps = |properties: &str, moves: &str| {
        let folder = tempfile::tempdir().unwrap();
        let game = file(&folder, "game.sgf", &format!("(;SZ[15]{properties}{})", sgf_moves(moves)));
        let moves = review(&game, &[]);
        assert!(moves.iter().all(|each| each["fault"].is_null() && each["allowed_win"].is_null()));
        moves.iter().flat_map(|each| each["steps"].as_array().unwrap().clone()).collect::<Vec<_>>()
    };
    let taken = steps("OR[rif]SW[3:YES]5A[gh][ao]", "h8h9i9o15g8");
    assert_eq!(column(&taken, "action"), json!(["swap", "offer:g8,a1", "keep:g8"]));
    assert_eq!(column(&taken, "player"), json!(["second", "second", "first"]));
    // The stone in the corner is the worse offer by any evaluation, so White should keep that.
    assert_eq!(taken[2]["best"], "keep:a1");
    assert!(taken[2]["loss"].as_f64() > Some(0.0) && taken[1]["loss"].as_f64() > Some(0.0), "{taken:?}");
    // A swap that the file leaves out is not judged, and does not hide the offers.
    assert_eq!(
        column(&steps("OR[rif]5A[gh][ao]", "h8h9i9o15g8"), "action"),
        json!(["offer:g8,a1", "keep:g8"])
    );
}

#[test]
fn the_summary_names_the_players_the_marks_and_the_deciding_move() {
    let folder = tempfile::tempdir().unwrap();
    let game = "(;SZ[15]PB[One\u{7}]PW[Two]AB[hh][ih][jh]AW[hn][in][jn]PL[B];B[aa];W[kn];B[ab];W[ln])";
    let out = run(&["review", &file(&folder, "game.sgf", game), "--nodes", "3000"]).succeeded().out;
    for part in [
        "0-1 Two\n",
        "1. a15??  Blunder: Black falls from 100% to 0%. Black misses a win by fours (VCF). It allows",
        "Black: 1 blunder, 0 mistakes, 0 inaccuracies, 1 missed win.\n",
        "Deciding move: 1. a15??, by Black.",
    ] {
        assert!(out.contains(part) && !out.contains('\u{7}'), "{part:?} in {out}");
    }
}

#[test]
fn annotated_sgf_keeps_the_game_and_adds_variations() {
    let folder = tempfile::tempdir().unwrap();
    // The game stops where White's win begins: that line must not become part of it.
    let played = "h8g6f6g5f7g4h7m13g3l13a1k13a15";
    let game = file(&folder, "game.sgf", &format!("(;SZ[15]PB[One]{}C[my note])", sgf_moves(played)));
    let out = path(&folder, "reviewed.sgf");
    let moves = review(&game, &["--sgf", &out]);
    let record = read_path(out.as_ref(), &ReadOptions::default()).unwrap().records.remove(0);
    let (tree, nodes) = (&record.tree, record.tree.main_line().collect::<Vec<_>>());
    assert_eq!((format_moves(&tree.main_moves()), &*record.info.black), (played.into(), "One"));
    assert!(tree.comment(nodes[12]).unwrap().starts_with("my note\nWhite wins"));
    assert!(tree.comment(nodes[7]).unwrap().contains("White misses a win by fours"));
    let win = parse_moves(moves[7]["missed_win"]["line"][0].as_str().unwrap()).unwrap()[0];
    assert_eq!(
        tree.comment(tree.child(nodes[6], win).unwrap()).unwrap().to_lowercase().matches("win").count(),
        1
    );
}

#[test]
fn refuses_a_bad_output_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let (game, out) = (file(&folder, "game.sgf", "(;B[hh])"), path(&folder, "out"));
    run(&["review", &game, "--sgf", &game]).assert_fails(1, "it is an input");
    run(&["review", &game, "--html", &path(&folder, "no/page.html")]).assert_fails(1, "the folder");
    run(&["review", &game, "--html", &out, "--sgf", &out]).assert_fails(1, "the same file");
    assert_eq!(fs::read_to_string(&game).unwrap(), "(;B[hh])");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_procedure_in_words_is_reviewed() {
    let moves = review("soosyrv-8 h8h9i9 swap g8 declare:2 stay offer:g9,j9 keep:j9", &[]);
    let steps: Vec<Value> = moves.iter().flat_map(|each| each["steps"].as_array().unwrap().clone()).collect();
    assert_eq!(column(&steps, "action"), json!(["swap", "stay", "offer:g9,j9", "keep:j9"]));
    assert_eq!(column(&steps, "final_color"), json!(["black", "black", "black", "white"]));
    assert_eq!(column(&moves, "judged"), json!([false, false, false, false, false]));
}

#[test]
fn takes_several_files_or_a_folder_and_names_each_games_file() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (file(&folder, "a.sgf", "(;B[hh])(;B[hh];W[ig])"), file(&folder, "b.txt", "h8"));
    file(&folder, "photo.png", "not a game");
    let all = review(&first, &[&second]);
    assert_eq!(column(&all, "file"), json!([first, first, first, second]));
    assert_eq!(column(&all, "game"), json!([1, 2, 2, 1]));
    let name = folder.path().to_str().unwrap();
    assert_eq!(review(name, &[]), all);
    assert!(run(&["review", name, "--nodes", "9"]).out.contains(&format!("{second}, game 1: ")));
    run(&["review", name, "--sgf", &first]).assert_fails(1, "it is an input");
    run(&["review", name, "--game", "1"]).assert_fails(1, "--game needs one file");
    run(&["review", "h8", "i9"]).assert_fails(1, "put a move list in quotes");
    run(&["review", tempfile::tempdir().unwrap().path().to_str().unwrap()])
        .assert_fails(1, "holds no game file");

    file(&folder, "ab.psq", "Piskvorky 99x99, 11:11, 0\n");
    let ran = run(&["review", name, "--json", "--nodes", "3000"]);
    assert!(ran.code == 1 && ran.err.contains("ab.psq: ") && ran.objects() == all, "{ran:?}");
}

#[test]
fn a_matchs_games_are_reviewed_without_their_given_opening() {
    let folder = tempfile::tempdir().unwrap();
    let openings = file(&folder, "openings.txt", "h8a1a15\n");
    let (results, sgf) = (path(&folder, "match.jsonl"), path(&folder, "games.sgf"));
    let flags = ["--openings", &openings, "--results", &results, "--sgf", &sgf];
    run(&[&["match", "--games", "2", "--nodes", "50", "--draw-after", "8"][..], &flags].concat()).succeeded();
    let moves = review(&results, &[]);
    assert_eq!((&moves, &moves.last().unwrap()["game"]), (&review(&sgf, &[]), &json!(2)));
    assert!(moves.iter().all(|each| each["judged"] == (each["number"].as_u64() > Some(3))), "{moves:?}");
}

#[test]
fn bad_offers_are_counted_and_decide_the_game() {
    let out = run(&["review", "tests/cases/bad-offers.sgf", "--nodes", "2000"]).succeeded().out;
    assert!(out.contains("Black: 1 blunder,") && !out.contains("deciding move"), "{out}");
    assert!(out.contains("Deciding step: offer a15 a14, by the first player (Black)."), "{out}");
    let moves = review("tests/cases/bad-offers.sgf", &[]);
    assert_eq!(column(moves[4]["steps"].as_array().unwrap(), "deciding"), json!([true, false]));
    assert!(moves.iter().all(|each| each["deciding"] == false));
}

#[test]
fn a_foul_is_named_even_in_a_lost_game() {
    for (game, foul, words) in [
        ("h8 a1 i8 a3 g7 a5 g6 a7 g8", "double-three", "g8 is a double-three"),
        (&format!("{FORBIDDEN_BLOCK}g7"), "double-three", "g7 is a double-three"),
        ("a1b1c1e1f1/a15/b d1", "overline", "d1 is an overline"),
    ] {
        assert_eq!(review(game, &[]).last().unwrap()["foul"], foul);
        assert!(run(&["review", game, "--nodes", "100"]).out.contains(words), "{game}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn marks_the_move_that_throws_away_a_long_win_by_threats() {
    // White's win takes the solver about twice the nodes that a search is given here.
    let game = "../shared/records/psq/gomocup2019_0_2_5_0.psq";
    let start = crate::json(&["show", game, "--move", "70"]);
    let args = ["review", start["position"].as_str().unwrap(), "--skip", "60", "--nodes", "100000", "--json"];
    let moves = run(&args).succeeded().objects();
    let missed: Vec<_> = moves.iter().filter(|each| !each["missed_win"].is_null()).cloned().collect();
    assert_eq!((column(&missed, "move"), &missed[0]["missed_win"]["kind"]), (json!(["d8"]), &json!("vct")));
}

#[test]
fn a_win_by_threats_is_missed_only_if_none_is_left() {
    // White's h8 makes two open threes. A stone in the corner lets Black defend, which ends the
    // threats in the first position and not in the second.
    let missed = |game: &str| review(game, &[])[0]["missed_win"]["kind"].clone();
    assert_eq!(missed("g7i6e9a3/f8g8h6h7/w o15"), "vct");
    assert_eq!(missed("g7i6e9a3/f8g8h6h7/w h8"), Value::Null);
    assert_eq!(missed("a1a3o1o3/g8i8h7h9/w o15"), Value::Null);
}
