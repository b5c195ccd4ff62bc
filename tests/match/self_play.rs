//! Kagetsu against itself, and the flags.

use std::collections::HashSet;

use kagetsu_rules::{
    Game, Rule, Size,
    opening::{OpeningRule, Procedure},
};

use crate::{Hall, pick};

const QUICK: &str = "--nodes 200 --draw-after 40 --each memory=64 startup=60";

#[test]
fn shards_merge_to_the_games_of_one_run() {
    let hall = Hall::new();
    let flags = format!("--games 10 {QUICK} --engine --engine nodes=400");
    let whole = hall.play(&format!("{flags} --concurrency 2"));
    assert_eq!(pick(&whole.summary, &["games", "forfeits", "standings/1/name"]), "10 0 Kagetsu-2");
    assert_eq!(whole.each(&["opening"]).iter().collect::<HashSet<_>>().len(), 5);
    for shard in 1..=4 {
        hall.play(&format!("{flags} --shard {shard}/4 --results {shard}"));
    }
    let merged = hall.play("--report 3 1 4 2");
    let fields = ["game", "black", "moves", "scores", "winner", "reason"];
    assert_eq!((merged.each(&fields), merged.summary), (whole.each(&fields), whole.summary));
}

#[test]
fn a_resumed_pair_keeps_the_opening_that_it_began_with() {
    let hall = Hall::new();
    let flags = format!("--games 2 {QUICK} --results r");
    let opening = hall.play(&flags).each(&["opening"]).remove(0);
    let first_game: Vec<_> =
        hall.read("r").lines().take(2).map(|line| line.replace(&opening, "h8h9")).collect();
    hall.write("r", &first_game.join("\n"));
    let resumed = hall.play(&flags);
    assert_eq!(resumed.each(&["game", "opening", "forfeit"]), ["2 h8h9 null"]);
    assert!(resumed.notes.starts_with("Resuming r"));
}

#[test]
fn it_plays_every_opening_rule() {
    let hall = Hall::new();
    for rule in OpeningRule::ALL.into_iter().filter(|&rule| rule != OpeningRule::None) {
        let report = hall.play(&format!("--games 2 {QUICK} --opening-rule {rule}"));
        assert_eq!(report.each(&["procedure/starter", "forfeit"]), ["Kagetsu null", "Kagetsu-2 null"]);
        for game in &report.games {
            let steps =
                Procedure::parse(&pick(game, &["procedure/steps"]), Rule::Renju, Size::RENJU).unwrap();
            let played = Game::parse(&pick(game, &["moves"]), Rule::Renju, Size::RENJU).unwrap();
            assert!(steps.step().is_none() && played.moves().starts_with(steps.game().moves()), "{game}");
        }
    }
}

#[test]
fn bad_flags_are_named() {
    let hall = Hall::new();
    for (arguments, cause) in [
        ("--games 3", "an even number"),
        ("--engine colour=red", "there is no such key"),
        ("--engine ./pbrain-x", "expected KEY=VALUE"),
        ("--tc soon", "MATCH[/TURN][+INCREMENT]"),
        ("--shard 5/4", "I from 1 to N"),
        ("--sprt 5,0", "ELO0 must be below ELO1"),
        ("--openings a --opening-rule rif", "cannot be used with"),
        ("--report a --games 2", "cannot be used with"),
        ("--report a --engine", "cannot be used with"),
    ] {
        hall.refuses(arguments, 2, cause);
    }
    hall.refuses("--sprt 0,5 --engine --engine --engine", 1, "an SPRT compares two engines, not 3");
}
