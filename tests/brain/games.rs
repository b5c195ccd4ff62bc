//! Moves that win, lose or foul: rules, colours, limits and repeatability.

use std::collections::HashSet;

use kagetsu_protocol::wire::{Command, Key, Pair, Reply, rule_code};
use kagetsu_rules::{Game, Move, Rule, Size};

use crate::harness::{AN_HOUR, Brain, DOUBLE_THREE, FOUR, QUIET, at, board, play_legal, points, renju};

/// Black's f8 would make six in a row.
const BLACK_SIX: &str = "c8a1d8a3e8a5g8o1h8o3";

#[test]
fn rule_2_is_explained_once_but_not_to_yixin_board() {
    let explanations = |mut brain: Brain| {
        [(); 2].map(|()| {
            brain.ok("START 15\nINFO rule 2");
            assert_ne!(brain.moves(&board(BLACK_SIX)), at("f8"));
            brain.messages().iter().filter(|text| text.starts_with("rule 2 is taken as Renju")).count()
        })
    };
    assert_eq!(explanations(Brain::started()), [1, 0]);
    assert_eq!(explanations(Brain::under_yixin()), [0, 0]);
}

#[test]
fn the_rule_arrives_after_start_and_outlasts_it() {
    let mut brain = Brain::started();
    assert_ne!(brain.moves(&board(BLACK_SIX)), at("f8"), "Renju is the default");
    for (code, six_wins) in [(0, true), (4, false), (0, true), (2, false), (1, false), (6, false)] {
        brain.send(&format!("INFO rule {code}"));
        for restart in ["START 15", "RESTART"] {
            brain.ok(restart);
            let played = brain.moves(&board(BLACK_SIX));
            assert_eq!((played, brain.result().score.mate()) == (at("f8"), Some(1)), six_wins, "rule {code}");
            let forbids = brain.ask(&format!("YX{}\nYXSHOWFORBID", board(DOUBLE_THREE))).to_string();
            assert_eq!(forbids, if code >= 2 { "FORBID 0609." } else { "FORBID ." });
        }
        if code >= 2 {
            play_legal(&mut renju(DOUBLE_THREE), brain.moves(&board(DOUBLE_THREE)));
        }
    }
    brain.end();
}

#[test]
fn the_colour_follows_from_each_position() {
    let mut brain = Brain::started();
    for _ in 0..2 {
        assert_eq!(brain.moves(&board(&format!("m13{BLACK_SIX}"))), at("f8"), "White's overline wins");
        play_legal(&mut renju(BLACK_SIX), brain.moves(&board(BLACK_SIX)));
    }
    brain.ok("RESTART");
    play_legal(&mut renju("h8"), brain.moves("TURN 7,7"));
    brain.end();
}

#[test]
fn cases_that_other_programs_got_wrong() {
    let cases = [
        (Rule::Freestyle, 15, "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10", "e7"),
        (Rule::Freestyle, 20, "b10e10f11g9f10h8f8g7f7i10f12q5", "f9"),
        (Rule::Renju, 15, "h8h9i8i9j8j9k8k9", "g8l8"),
        (Rule::Renju, 15, "k15a1l15a3m15a5n15j15", "o15"),
        (Rule::Renju, 15, "e15o1d15o3c15o5b15f15", "a15"),
        (Rule::Renju, 15, "k1a15l1a13m1a11n1j1", "o1"),
        (Rule::Renju, 15, "e1o15d1o13c1o11b1f1", "a1"),
        (Rule::Standard, 15, "h8h9i8h10g8h11j13h12g14h14i15", "f8j8"),
        (Rule::Renju, 15, "h8h9i8h10g8h11j13h12g14h14i15", "h13"),
    ];
    let mut brain = Brain::started();
    for (rule, size, moves, right) in cases {
        brain.ok(&format!("START {size}\nINFO rule {}", rule_code(rule)));
        let played = brain.moves(&board(moves));
        assert!(points(right).contains(&played.point().unwrap()), "{played} after {moves}");
    }
    assert_ne!(brain.moves(&board("h8h9i7i9h10i6i11i12")), at("g9"));
    brain.end();
}

#[test]
fn forbidden_points_that_other_programs_got_wrong() {
    let cases = [
        ("g4g3g5a1g6a3g7a5f8a7i8a9h7a11h9a13", "h8", None),
        ("h12m11n10d9g9i9j9k9m9d8h8e7f7j7g6k6l6/f10m10c9h9l9e8f8i8b7m6e5/b", "d7", Some("g7k7j8j10")),
        ("d5e5h5i5c6c7/a5/b", "c5", None),
    ];
    let mut brain = Brain::started();
    for (position, legal, forbidden) in cases {
        let game = renju(position);
        let lines = kagetsu_rules::Color::ALL.into_iter().flat_map(|color| {
            let stones = game.position().stones(color).iter();
            stones.map(move |stone| format!("{},{}\n", Pair(stone.into()), color.index() + 1))
        });
        let request = format!("YXBOARD\n{}DONE\nYXSHOWFORBID", lines.collect::<String>());
        let Reply::Forbid(listed) = brain.ask(&request) else { panic!("no FORBID") };
        assert!(!listed.contains(&points(legal)[0]), "{position}");
        assert!(forbidden.is_none_or(|forbidden| listed == points(forbidden)), "{listed:?}");
    }
    brain.end();
}

#[test]
fn a_forbidden_block_is_answered_at_once_with_another_point_and_scored_as_lost() {
    let (moves, mut brain) = ("h8g6f6g5f7g4h7g3g2a1", Brain::started());
    play_legal(&mut renju(moves), brain.moves(&format!("{AN_HOUR}\n{}", board(moves))));
    assert_eq!(brain.result().score.mate(), Some(-2));
    assert_eq!(brain.moves(&board(FOUR)), at("l8"), "so is an ordinary block");
    brain.end();
}

#[test]
fn a_game_that_is_over_still_gets_a_move() {
    let mut brain = Brain::started();
    for moves in ["h8a1i8a2j8a3k8a4l8".into(), format!("{DOUBLE_THREE}g10"), "h8i9j6----".into()] {
        play_legal(&mut renju(&moves), brain.moves(&board(&moves)));
    }
    brain.end();
}

#[test]
fn with_no_time_it_still_wins_or_blocks() {
    let limits = [
        "timeout_turn 0",
        "timeout_turn 1",
        "timeout_turn 30",
        "time_left 0",
        "time_left 1",
        "time_left -944",
    ];
    let mut brain = Brain::started();
    for limit in limits {
        let mut ask = |moves: &str| {
            brain.moves(&format!("{AN_HOUR}\nINFO time_left 2147483647\nINFO {limit}\n{}", board(moves)))
        };
        assert_eq!(ask(FOUR), at("l8"), "{limit}");
        assert_eq!(ask(&format!("{FOUR}a1")), at("l8"), "{limit}");
        play_legal(&mut renju(DOUBLE_THREE), ask(DOUBLE_THREE));
    }
    brain.end();
}

#[test]
fn a_late_move_has_no_message_before_it() {
    let mut brain = Brain::started();
    brain.moves(&format!("INFO time_left -5\n{}", board(QUIET)));
    assert_eq!(brain.remarks, []);
    brain.end();
}

#[test]
fn a_whole_game_on_a_clock_that_runs_out_is_legal() {
    let (mut brain, mut game) = (Brain::started(), renju("b2n14c13"));
    brain.send("INFO max_node 0\nINFO timeout_match 20000\nINFO timeout_turn 5000\nINFO draw_after 200");
    game.set_stone_limit(Some(200));
    for left in (-100..100).rev() {
        if game.outcome().is_none() {
            let played = brain.moves(&format!(
                "{}\n{}",
                Command::Info(Key::TimeLeft, left),
                Command::board(game.moves())
            ));
            play_legal(&mut game, played);
        }
    }
    assert!(game.outcome().is_some());
    brain.end();
}

#[test]
fn a_five_counts_only_up_to_the_last_stone() {
    let (open_three, mut brain) = (board("h8a1i8a15j8o1"), Brain::started());
    for (limit, mate) in [(0, Some(3)), (8, None), (9, Some(3)), (4, Some(3))] {
        brain.moves(&format!("INFO draw_after {limit}\n{open_three}"));
        assert_eq!(brain.result().score.mate(), mate, "draw_after {limit}");
    }
    brain.end();
}

/// A 6x6 board whose one empty point, c1, would be Black's overline.
const ONLY_A_FOUL: &str = "BOARD
    0,0,1 1,0,1 3,0,1 4,0,1 5,0,1  0,1,2 1,1,2 2,1,1 3,1,2 4,1,2 5,1,1  0,2,1 1,2,2 2,2,2 3,2,2 4,2,1 5,2,2
    0,3,2 1,3,1 2,3,2 3,3,1 4,3,2 5,3,2  0,4,1 1,4,1 2,4,2 3,4,2 4,4,1 5,4,1  0,5,2 1,5,2 2,5,1 3,5,1 4,5,2 5,5,1
    DONE";

#[test]
fn it_passes_only_where_the_manager_allows_it() {
    let mut brain = Brain::started();
    brain.ok("START 6");
    assert_eq!(brain.moves(ONLY_A_FOUL), at("c1"));
    assert_eq!(brain.moves(&format!("INFO allow_pass 1\n{ONLY_A_FOUL}")), Move::Pass);
    assert_eq!(brain.moves(&format!("INFO allow_pass 0\n{ONLY_A_FOUL}")), at("c1"));
    brain.end();
}

#[test]
fn a_full_board_is_an_error_and_to_yixin_board_a_pass_too() {
    let (full, mut brain) = (ONLY_A_FOUL.replace("DONE", "2,0,2 DONE"), Brain::started());
    brain.ok("START 6");
    brain.refuses(&full, "full");
    assert!(matches!(brain.ask(&format!("yxshowinfo\n{full}")), Reply::Error(_)));
    assert_eq!(brain.next_move(), Move::Pass);
    brain.end();
}

#[test]
fn the_opponents_pass_is_read() {
    let mut brain = Brain::started();
    assert_eq!(brain.moves(&board("h8g8i8--j8--k8")), at("l8"));
    brain.send(&format!("YX{}", board(FOUR)));
    assert_eq!(brain.moves("TURN -1,-1"), at("l8"));
    assert_eq!(brain.result().score.mate(), Some(1));
    brain.end();
}

/// Up to twelve moves and their node counts, against an opponent who plays the move expected.
fn short_game(brain: &mut Brain, by_board: bool) -> Vec<(Move, Option<u64>)> {
    let (mut game, mut seen) = (renju("h8"), Vec::new());
    brain.ok("START 15");
    while seen.len() < 12 && game.outcome().is_none() {
        let last = *game.moves().last().unwrap();
        let played = brain
            .moves(&if by_board { Command::board(game.moves()) } else { Command::Turn(last) }.to_string());
        seen.push((played, brain.result().nodes));
        play_legal(&mut game, played);
        let expected = brain.result().pv.get(1).filter(|_| brain.result().pv[0] == played).copied();
        let any = game.position().empty_points().iter().next().map(Move::Place);
        game.play_on(expected.or(any).unwrap()).unwrap();
    }
    seen
}

#[test]
fn a_game_with_a_node_limit_repeats_in_a_reused_process_and_by_board() {
    let mut brain = Brain::started();
    let first = short_game(&mut brain, false);
    assert!(first.len() >= 5);
    assert_eq!(short_game(&mut Brain::started(), true), first);
    // Enough games to wear out any counter of games or searches.
    for round in 0..500 {
        let (rule, size) = (Rule::ALL[round % 3], Size::new(5 + round % 18).unwrap());
        brain.ok(&format!("START {size}\nINFO rule {}\nINFO max_node 50", rule_code(rule)));
        play_legal(&mut Game::new(rule, size), brain.moves("BEGIN"));
        if round % 100 == 99 {
            brain.send("INFO rule 4\nINFO max_node 2000");
            assert_eq!(short_game(&mut brain, round % 200 == 99), first);
        }
    }
    brain.end();
}

#[test]
fn a_node_or_depth_limit_is_the_only_limit() {
    let mut brain = Brain::started();
    brain.moves(&format!("INFO timeout_match 0\nINFO time_left 2147483647\n{}", board(QUIET)));
    assert!((2000..4000).contains(&brain.result().nodes.unwrap()), "{}", brain.result());
    brain.moves(&format!("INFO max_node -1\nINFO max_depth 3\n{}", board(QUIET)));
    assert_eq!(brain.result().depth, 3);
    brain.end();
}

#[test]
fn weakened_play_varies_with_the_seed_and_repeats_with_it() {
    let mut brain = Brain::started();
    let mut moves = |strength| -> Vec<Move> {
        let with_seed = |seed| {
            brain.ok(&format!("RESTART\nINFO strength {strength}\nINFO seed {seed}"));
            brain.moves(&board(QUIET))
        };
        (0..12).map(with_seed).collect()
    };
    let weak = moves(0);
    assert_eq!(moves(0), weak);
    assert!(weak.iter().collect::<HashSet<_>>().len() > 1);
    assert_eq!(moves(100).iter().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn moves_are_taken_back_newest_first_and_play_places_one() {
    let mut brain = Brain::started();
    brain.refuses("TAKEBACK 7,7", "empty");
    assert_eq!(brain.moves(&board(FOUR)), at("l8"));
    brain.refuses("TAKEBACK 10,7", "the last move is 11,7");
    brain.ok("TAKEBACK 11,7");
    brain.ok("TAKEBACK 10,7");
    assert_eq!(brain.moves("TURN 10,7"), at("l8"));
    brain.ok("TAKEBACK 11,7");
    assert_eq!(brain.moves("PLAY 0,0"), at("a1"));
    assert_eq!(brain.moves("PLAY 0,2"), at("a3"));
    brain.refuses("PLAY 0,2", "already holds a stone");
    assert_eq!(brain.moves("TURN 14,14"), at("l8"));
    brain.end();
}
