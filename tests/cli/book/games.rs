use serde_json::{Value, json};

use super::{Scratch, column, fields};
use crate::{path, run};

/// Two games of Kagetsu, the second mirrored, and one that reaches it by another order.
pub const GAMES: &str = "\
(;PB[Ann]PW[Bo]EV[Open]DT[2024-05-01]RE[B+R];B[hh];W[hg];B[ig];W[gi];B[gg])
(;PB[Bo]PW[Çelik]RE[0];B[hh];W[hg];B[gg];W[ii])
(;PB[Çelik]PW[Bo]RE[W+T];B[ig];W[hg];B[hh];W[jf])";
const TALLY: [&str; 4] = ["games", "wins", "draws", "losses"];

#[test]
fn each_move_has_its_games_and_results_in_the_orientation_asked() {
    let scratch = Scratch::new();
    assert_eq!(scratch.import("games.sgf", GAMES, &["--games"])["games"], 3);
    assert_eq!(fields(&scratch.show("h8h9i9"), &TALLY), json!([3, 1, 1, 1]));
    assert_eq!(fields(&scratch.next("h8h9i9", "g7"), &TALLY), json!([2, 0, 1, 1]));
    assert_eq!(column(&scratch.show("h8i8i7")["moves"], "move"), json!(["g9", "j6"]));
    assert_eq!(fields(&scratch.next("h8", "g8"), &TALLY), json!([2, 0, 1, 1]));
    assert_eq!(fields(&scratch.show("h8h9i9g7"), &TALLY), json!([2, 1, 1, 0]));
    assert_eq!(scratch.json("show", &["h8h9i9", "--rule", "freestyle"])["games"], 0);
    let text = run(&["book", "show", &scratch.book, "kagetsu"]).succeeded().out;
    assert!(text.contains("Games: 3 (+1 =1 -1 for White)") && text.contains("2  +0 =1 -1"), "{text}");
}

#[test]
fn a_game_counts_once_however_often_and_whichever_way_it_comes() {
    let (scratch, other) = (Scratch::new(), Scratch::new());
    let counts = |import: Value| fields(&import, &["games", "known_games"]);
    assert_eq!(counts(scratch.import("twice.sgf", &GAMES.repeat(2), &["--games"])), json!([3, 3]));
    // Games without names may be different people's.
    let nameless = "black h8 i9 j10\nblack h8 i9 j10\nwhite h8 i9 j10\n";
    assert_eq!(counts(scratch.import("a.txt", nameless, &["--games"])), json!([3, 0]));
    assert_eq!(counts(scratch.import("b.txt", nameless, &["--games"])), json!([0, 3]));
    other.import("a.txt", nameless, &["--games"]);
    assert_eq!(counts(other.json("import", &[&scratch.book])), json!([3, 3]));
    assert_eq!(other.show(""), scratch.show(""));
}

#[test]
fn games_are_listed_by_position_and_player() {
    let scratch = Scratch::new();
    scratch.import("games.sgf", GAMES, &["--games"]);
    let games = |args: &[&str]| -> Value {
        run(&[&["book", "games", &scratch.book, "--json"], args].concat()).succeeded().objects().into()
    };
    assert_eq!(column(&games(&["h8h9g9"]), "next"), json!(["i7", "i7", "f10"]));
    assert_eq!(column(&games(&["--player", "çEL"]), "position"), json!(["h8h9g9i7", "i9h9h8j10"]));
    assert_eq!(column(&games(&["h8h9", "--player", "Çelik"]), "ply"), json!([2]));
    assert_eq!((games(&["--player", "%"]), games(&["a1"])), (json!([]), json!([])));
    let first = &games(&["--limit", "1"]);
    assert_eq!(column(first, "result"), json!([{"winner": "black", "reason": "resignation"}]));

    let out = path(&scratch.folder, "out.sgf");
    run(&["book", "games", &scratch.book, "--sgf", &out]).succeeded();
    assert_eq!(scratch.json("import", &[&out, "--games"])["known_games"], 3);
}

#[test]
fn set_ups_passes_and_results_on_the_board_are_indexed() {
    let scratch = Scratch::new();
    let games = "(;AB[hh][ih][jh][kh]AW[aa]PL[B];B[lh])(;B[hh];W[hg];B[ig];W[];B[])(;PB[Nobody])";
    let import = scratch.import("odd.sgf", games, &["--games"]);
    assert!(import["games"] == 2 && import["warnings"].to_string().contains("no moves: 1"), "{import}");
    assert_eq!(fields(&scratch.next("h8i8j8k8/a15/b", "l8"), &TALLY), json!([1, 1, 0, 0]));
    assert_eq!(fields(&scratch.show("h8h9i9"), &TALLY), json!([1, 0, 1, 0]));
    assert_eq!(scratch.next("h8h9i9", "pass")["games"], 1);
}
