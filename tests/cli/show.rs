use serde_json::{Map, Value, json};

use crate::{FORBIDDEN_BLOCK, batch, json, run, table};

#[test]
fn draws_the_board_with_its_rule_and_forbidden_points() {
    let out = run(&["show", "b3a1d3e1c2a5c4", "--size", "5", "--rule", "freestyle"]).succeeded().out;
    let expected = "\
Rule: freestyle, 5x5; White (O) to move
    a  b  c  d  e
 5  O  .  .  .  .  5
 4  .  . (X) .  .  4
 3  .  X  .  X  .  3
 2  .  .  X  .  .  2
 1  O  .  .  .  O  1
    a  b  c  d  e
";
    assert_eq!(out, expected);
    let out = run(&["show", FORBIDDEN_BLOCK, "--numbers"]).succeeded().out;
    assert!(
        out.contains("X5  *   X7") && out.ends_with("Forbidden to Black (*): g7 double-three\n"),
        "{out}"
    );
}

#[test]
fn reports_the_side_the_opening_and_the_result() {
    let shown = json(&["show", "1. H8 2. h9, 3. i9"]);
    assert_eq!((&shown["to_move"], &shown["opening"]), (&json!("white"), &json!("D4 Kagetsu")));
    assert_eq!((&shown["result"], &shown["forbidden"]), (&Value::Null, &json!({})));
    for (position, winner, reason) in [
        ("h8a1i8a2j8a3k8a4l8", json!("black"), "five"),
        (&format!("{FORBIDDEN_BLOCK}g7"), json!("white"), "double-three"),
        ("h8h9i9 pass --", Value::Null, "two-passes"),
    ] {
        assert_eq!(json(&["show", position])["result"], json!({ "winner": winner, "reason": reason }));
    }
}

#[test]
fn lists_forbidden_points_whoever_is_to_move_and_only_in_renju() {
    assert_eq!(json(&["show", "g8i8h7h9//w"])["forbidden"], json!({ "h8": "double-three" }));
    assert_eq!(json(&["show", "g8i8h7h9//b", "--rule", "standard"])["forbidden"], json!({}));
}

#[test]
#[ignore = "needs ../shared"]
fn agrees_with_the_generated_forbidden_points() {
    let rows = table("forbidden.tsv");
    for (row, shown) in rows.iter().zip(batch(&["show"], rows.iter().map(|row| &*row[0]))) {
        let pairs = row[2].split_whitespace().filter_map(|item| item.split_once(':'));
        let expected: Map<_, _> = pairs.map(|(point, foul)| (point.into(), foul.into())).collect();
        assert_eq!(shown["forbidden"], Value::Object(expected), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn agrees_with_the_published_forbidden_points() {
    let rows = table("forbidden-published.tsv");
    for (row, shown) in rows.iter().zip(batch(&["show"], rows.iter().map(|row| &*row[0]))) {
        assert_eq!(shown["forbidden"][&row[1]].as_str().unwrap_or("legal"), row[2], "{row:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn agrees_with_every_tournament_game_that_ends_in_a_five() {
    let mut rows = table("gomocup-games.tsv");
    rows.retain(|row| ["black-five", "white-five", "white-overline"].contains(&&*row[2]));
    assert!(!rows.is_empty());
    for (row, shown) in rows.iter().zip(batch(&["show"], rows.iter().map(|row| &*row[0]))) {
        assert_eq!(shown["result"], json!({ "winner": row[2][..5], "reason": "five" }), "{row:?}");
    }
}
