//! Games against the engine.

use serde_json::{Value, json};

use crate::{assert_refused, call, count, host};

fn actions(text: &str) -> Vec<Value> {
    text.split(' ').map(|action| json!({ "action": action })).collect()
}

#[test]
fn hints_and_replies_carry_a_game_through_every_opening_rule() {
    let host = host();
    for rule in call(&host, "about", json!({}))["opening_rules"].as_array().unwrap() {
        let mut play = json!({ "turns": [], "options": { "opening_rule": rule, "nodes": 200 } });
        while count(&call(&host, "game", play.clone())["game"]["moves"]) < 7 {
            let choice = call(&host, "reply", play.clone());
            let kind = if choice["step"].is_null() { "move" } else { "action" };
            play["turns"].as_array_mut().unwrap().push(json!({ kind: choice[kind] }));
        }
        let state = call(&host, "game", play);
        assert!(state["step"].is_null(), "{state}");
        assert_eq!(&state["game"]["opening"]["rule"], if rule == "none" { &Value::Null } else { rule });
    }
}

#[test]
fn a_step_lists_its_points_and_a_swap_changes_the_users_colour() {
    let host = host();
    let play = |turns: &str, offered: &[&str]| json!({ "turns": actions(turns), "offered": offered, "options": { "opening_rule": "rif", "nodes": 200 } });
    let state = |turns, offered| call(&host, "game", play(turns, offered));
    assert_eq!(count(&state("h8", &[])["step"]["points"]), 8);
    assert_eq!(state("h8 h9 h10", &[])["engines_turn"], true);
    assert_eq!(state("h8 h9 h10 swap", &[])["color"], "white");
    assert_eq!(count(&call(&host, "advise", play("h8h9h10", &[]))["alternatives"]), 2);

    // The four stones are on one file, so i7 is the same offer as g7.
    let points = &state("h8h9h10 stay h11", &["g7"])["step"]["points"];
    assert_eq!((count(points), points.as_array().unwrap().contains(&json!("i7"))), (225 - 6, false));
    assert_eq!(state("h8h9h10 stay h11 offer:g7,g8", &[])["step"]["points"], json!(["g7", "g8"]));
}

#[test]
fn an_illegal_turn_is_refused() {
    assert_refused("game", json!({ "turns": actions("a1"), "options": { "opening_rule": "rif" } }), "centre");
    let foul = json!({ "position": "h8g6f6g5f7g4h7a1", "turns": [{ "move": "g7" }] });
    assert_refused("game", foul, "g7 is forbidden");
    assert_refused("reply", json!({ "position": "h8a1i8a2j8a3k8a4l8" }), "the game is over");
}
