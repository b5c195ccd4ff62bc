//! Opening procedures in their three dialects.

use kagetsu_protocol::wire::{Command, Reply, Soosorv, Yixin};
use kagetsu_rules::{
    Point, Rule, Size,
    opening::{Action, OpeningRule, Procedure},
};

use crate::harness::{AN_HOUR, Brain, board, play_legal, points, renju};

/// Black's stones side by side in the centre, White's in corners.
const BLACK_WINS: &str = "h8a1i8o15h9";
/// Black's stones in corners, White's side by side in the centre.
const WHITE_WINS: &str = "a1h8o1i8a15";

fn procedure(text: &str) -> Procedure {
    Procedure::parse(text, Rule::Renju, Size::RENJU).unwrap()
}

/// The messages that begin with `prefix`, without it. No move line may come with them.
fn said(brain: &mut Brain, request: &str, prefix: &str) -> Vec<String> {
    brain.send(request);
    brain.has_no_answer();
    brain.messages().iter().filter_map(|text| text.strip_prefix(prefix).map(String::from)).collect()
}

fn soosorv(brain: &mut Brain, step: u8, declared: Option<usize>, path: &[Point]) -> Vec<String> {
    let request = Command::Yixin(Yixin::Soosorv(Soosorv { step, declared, path: path.to_vec() }));
    said(brain, &request.to_string(), "SOOSORV ")
}

/// The point in `line`, which must be `label` and numbers with spaces between them.
#[track_caller]
fn point_in(line: &str, label: &str) -> Point {
    let words: Vec<&str> = line.split(' ').collect();
    assert_eq!(words[0], label);
    Point::new(words[1].parse().unwrap(), words[2].parse().unwrap()).unwrap()
}

#[test]
fn opening_carries_every_rule_that_about_lists() {
    let mut brain = Brain::started();
    let Reply::About(about) = brain.ask("ABOUT") else { panic!("no ABOUT") };
    for rule in OpeningRule::ALL.into_iter().skip(1) {
        assert!(about.plays(rule));
        let mut procedure = procedure(&rule.to_string());
        while procedure.step().is_some() {
            let Reply::Step(action) = brain.ask(&Command::opening(&procedure).to_string()) else {
                panic!("no step")
            };
            procedure.apply(action).unwrap();
        }
        brain.refuses(&Command::opening(&procedure).to_string(), "over");
        let mut game = procedure.game().clone();
        let played = brain.moves(&Command::board(game.moves()).to_string());
        play_legal(&mut game, played);
    }
    brain.end();
}

#[test]
fn an_illegal_opening_gets_an_error_that_names_the_rule_broken() {
    let mut brain = Brain::started();
    brain.refuses("OPENING rif\nPLACE 7,7 7,9\nDONE", "central 3x3");
    brain.refuses("OPENING rif\nSWAP\nDONE", "not allowed");
    brain.refuses("OPENING rif\nPLACE 7,7 7,8 7,6\nSTAY\nPLACE 7,5\nOFFER 6,6 8,7\nDONE", "same shape");
    brain.refuses("OPENING rif\n7,7\nDONE", "a step such as");
    brain.refuses("OPENING chess\nSWAP\nDONE", "an opening rule");
    brain.refuses("SWAP2BOARD\n7,7\nDONE", "0, 3 or 5");
    brain.refuses("SWAP2BOARD\n7,7\n7,7\n1,1\nDONE", "already holds a stone");
    brain.refuses("yxswap2step2", "needs 3 stones");
    brain.refuses("yxsoosorvstep6\n7,7\ndone", "needs 5 stones");
    brain.end();
}

#[test]
fn swap2board_places_swaps_or_moves() {
    let mut brain = Brain::started();
    let mut ask = |stones| brain.ask(&Command::Swap2Board(points(stones)).to_string());
    let Reply::Stones(three) = ask("") else { panic!("no stones") };
    procedure("swap2").apply(Action::Place(three.clone())).unwrap();
    assert_eq!(three.len(), 3);
    for stones in ["h8a1i8", BLACK_WINS] {
        assert_eq!(ask(stones).to_string(), "SWAP");
    }
    for stones in ["a1h8o1", WHITE_WINS] {
        let Reply::Move(played) = ask(stones) else { panic!("it does not take White after {stones}") };
        play_legal(&mut renju(stones), played);
    }
    brain.refuses("TURN 7,7", "already holds a stone");
    brain.end();
}

#[test]
fn yixin_boards_swap2() {
    let mut brain = Brain::under_yixin();
    let first = said(&mut brain, "yxswap2step1", "SWAP2 ");
    let stones = [0, 1, 2].map(|index| point_in(&first[index], &format!("MOVE{}", index + 1)));
    procedure("swap2").apply(Action::Place(stones.into())).unwrap();
    let cases = [
        ("h8a1i8", 2, "SWAP1 YES"),
        ("a1h8o1", 2, "SWAP1 NO"),
        (BLACK_WINS, 3, "SWAP2 YES"),
        (WHITE_WINS, 3, "SWAP2 NO"),
    ];
    for (stones, step, answer) in cases {
        assert_eq!(said(&mut brain, &format!("yx{}\nyxswap2step{step}", board(stones)), "SWAP2 "), [answer]);
    }
    brain.end();
}

#[test]
fn yixin_boards_soosorv() {
    let mut brain = Brain::under_yixin();
    let first = soosorv(&mut brain, 1, None, &[]);
    let mut path: Vec<Point> =
        (0..3).map(|index| point_in(&first[index], &format!("MOVE{}", index + 1))).collect();
    let swap = soosorv(&mut brain, 2, None, &path).concat();
    assert!(["SWAP1 YES", "SWAP1 NO"].contains(&swap.as_str()), "{swap}");
    let fourth = soosorv(&mut brain, 3, None, &path).concat();
    path.push(point_in(&fourth, "MOVE4"));
    assert!((1..=8).contains(&fourth.split(' ').nth(3).unwrap().parse::<u8>().unwrap()), "{fourth}");

    for count in [1, 8] {
        let swap = soosorv(&mut brain, 4, Some(count), &path).concat();
        assert!(["SWAP2 YES", "SWAP2 NO"].contains(&swap.as_str()), "{swap}");
        let lines = soosorv(&mut brain, 5, Some(count), &path);
        assert_eq!([&lines[0], &lines[count + 1]], ["MOVE5 REFRESH", "MOVE5 DONE"]);
        let offers: Vec<Point> = lines[1..=count].iter().map(|line| point_in(line, "MOVE5")).collect();
        let kept = point_in(&soosorv(&mut brain, 6, None, &[&path[..], &offers].concat()).concat(), "MOVE5C");

        let mut referee = procedure("soosyrv-8");
        referee.place_all(&path, Some(count)).unwrap();
        for action in [Action::Stay, Action::Offer(offers), Action::Keep(kept)] {
            referee.apply(action).unwrap();
        }
    }
    brain.end();
}

#[test]
fn in_soosorv_black_keeps_a_won_position_and_white_keeps_the_worst_offer() {
    let mut brain = Brain::under_yixin();
    assert_eq!(soosorv(&mut brain, 4, Some(1), &points("h8h9i9a1")), ["SWAP2 NO"]);
    // A person may offer mirror images, as g8 and i8 are.
    assert_eq!(soosorv(&mut brain, 6, None, &points("h8h9h7h6 g8i8o1")), ["MOVE5C 14 0"]);
    brain.end();
}

#[test]
fn a_position_behind_an_opening_step_waits_for_it_but_a_stop_does_not() {
    let (mut brain, step) = (Brain::under_yixin(), "yxsoosorvstep3\n7,7\n7,8\n9,9\ndone");
    let alone = said(&mut brain, &format!("INFO seed 1\nINFO max_node 20000\n{step}"), "SOOSORV ");
    let nodes = |brain: &Brain| {
        brain
            .remarks
            .iter()
            .find_map(|remark| if let Reply::Search(line) = remark { line.nodes } else { None })
    };
    let searched = nodes(&brain).unwrap();
    brain.ok(&format!("yxhashclear\n{step}\nstart 15\nyx{}", board("h8")));
    assert_eq!((brain.messages(), nodes(&brain)), (vec![format!("SOOSORV {}", alone[0])], Some(searched)));

    let Reply::Step(action) = brain.ask(&format!("{AN_HOUR}\nOPENING rif\nDONE\nyxstop")) else {
        panic!("no step")
    };
    procedure("rif").apply(action).unwrap();
    brain.end();
}
