//! Known positions: fouls, results and notation.

use kagetsu_rules::{Color, Foul, Game, Rule, Size};

fn renju(text: &str) -> Game {
    Game::parse(text, Rule::Renju, Size::RENJU).unwrap()
}

fn result(game: &Game) -> Option<(Option<Color>, &'static str)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.ending.name()))
}

#[test]
fn h8_is_judged_as_the_rules_say() {
    for (position, expected) in [
        ("e8g8i8k8//b", Some(Foul::DoubleFour)),
        ("e8f8i8k8l8//b", Some(Foul::DoubleFour)),
        ("d8e8f8j8k8l8//b", Some(Foul::DoubleFour)),
        ("g8i8h7h9//b", Some(Foul::DoubleThree)),
        ("g8i8h7h9/e8k8/b", None),
        ("d8g8i8l8h7h9//b", None),
        ("g8i8h7h9e5f6g7/d4/b", Some(Foul::DoubleThree)),
        ("e8f8g8i8j8//b", Some(Foul::Overline)),
        ("e8f8g8i8j8h4h5h6h7//b", None),
        ("g4g3g5a1g6a3g7a5f8a7i8a9h7a11h9a13", None),
    ] {
        assert_eq!(renju(position).position().foul("h8".parse().unwrap()), expected, "{position}");
    }
}

#[test]
fn false_threes_are_followed_to_any_depth() {
    let game = renju("h12m11n10d9g9i9j9k9m9d8h8e7f7j7g6k6l6/f10m10c9h9l9e8f8i8b7m6e5/b");
    let points: Vec<String> =
        game.position().forbidden_points().map(|(point, _)| point.to_string()).collect();
    assert_eq!(points, ["g7", "k7", "j8", "j10"]);
}

#[test]
fn games_end_and_undo_reopens_them() {
    for (moves, winner, reason) in [
        ("h8a1i8a2j8a3k8a4l8", Some(Color::Black), "five"),
        ("h8g6f6g5f7g4h7g3g2a1g7", Some(Color::White), "double-three"),
        ("h8a1h10a2j13a3m3a5c13a6o8a4", Some(Color::White), "five"),
        ("h8h9h10----", None, "two-passes"),
    ] {
        let mut game = renju(moves);
        assert_eq!(result(&game), Some((winner, reason)), "{moves}");
        game.play_on("o15".parse().unwrap()).unwrap();
        game.undo();
        assert_eq!(result(&game), Some((winner, reason)), "{moves}");
        game.undo();
        assert_eq!(result(&game), None, "{moves}");
    }
}

#[test]
fn six_in_a_row_depends_on_the_rule() {
    let six = |rule| result(&Game::parse("e8f8g8i8j8//b h8", rule, Size::RENJU).unwrap());
    assert_eq!(
        Rule::ALL.map(six),
        [Some((Some(Color::White), "overline")), Some((Some(Color::Black), "five")), None]
    );
}

#[test]
fn the_limit_and_a_full_board_draw_but_a_five_on_the_last_stone_wins() {
    let mut game = renju("h8a1i8a2j8a3k8a4");
    game.set_stone_limit(Some(9));
    game.play("o1".parse().unwrap()).unwrap();
    assert_eq!(result(&game), Some((None, "move-limit")));
    game.undo();
    game.play("l8".parse().unwrap()).unwrap();
    assert_eq!(result(&game), Some((Some(Color::Black), "five")));

    let full = "a1b1e1c2d2a3b3e3c4d4a5b5e5/c1d1a2b2e2c3d3a4b4e4c5d5/w";
    assert_eq!(result(&Game::parse(full, Rule::Freestyle, Size::MIN).unwrap()), Some((None, "full-board")));
}

#[test]
fn every_spelling_gives_the_same_game() {
    for text in [
        "H8 I9 J10 PASS a1",
        "1. h8, 2. i9, 3. j10, 4. --, 5. a1",
        "1.h8 i9 2.j10 pass 3.a1\r\n",
        "h8i9j10passa1",
    ] {
        assert_eq!(renju(text).to_string(), "h8i9j10--a1");
    }
    assert_eq!(renju("H8 I8 / H9 / White  g7").to_string(), "h8i8/h9/w g7");
}

#[test]
fn a_bad_position_names_the_move_at_fault() {
    for (text, message) in [
        ("h8i9h8", "move 3 (h8): the point already holds a stone"),
        ("h8p3", "move 2 (p3): the point is off the 15x15 board"),
        ("h8--", "move 2 (pass): no pass is allowed until three stones are on the board"),
        ("h8 z99", "move 2: \"z99\" is not a point such as h8, or a pass"),
        ("h8 h0", "move 2: \"h0\" is not a point such as h8, or a pass"),
        ("7,7", "move 1: \"7\" is not a point such as h8, or a pass"),
        ("h8é", "move 2: \"é\" is not a point such as h8, or a pass"),
        ("h8a1i8a2j8a3k8a4l8a5", "move 10 (a5): Black has won with five in a row before this move"),
        ("h8/h8/b", "White's stone h8: the point already holds a stone"),
        ("h8/h9/x", "the side must be black (b) or white (w), not \"x\""),
        ("h8/h9", "a set-up has three parts, BLACK/WHITE/SIDE, such as h8i8/h9/w"),
    ] {
        assert_eq!(Game::parse(text, Rule::Renju, Size::RENJU).unwrap_err().to_string(), message);
    }
}
