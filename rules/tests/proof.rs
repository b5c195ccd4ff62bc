//! The proof checker, on trees written by hand.

use kagetsu_rules::{
    Foul, Game, Rule, Size,
    literal::Board,
    parse_moves,
    proof::{Fault, Gap, Proof, Referee, Shortcut},
};

/// White's h8 makes two open threes, which a black stone can spoil only on row 8 or the h file.
const DOUBLE_THREE: &str = "a1/g8i8h7h9/w";
/// The tree of that win.
const LINES: [&str; 4] = ["h8 -- f8", "h8 f8 h6", "h8 e8 h6", "h8 j8 h6"];

/// The tree of `lines`. One that ends in `=` is marked as a transposition, and one that ends in `"` as
/// losing to the answer before.
fn tree(lines: &[&str]) -> Proof {
    let mut proof = Proof::default();
    for line in lines {
        let moves = parse_moves(line.trim_end_matches(['=', '"'])).unwrap();
        let end = moves.into_iter().fold(Proof::ROOT, |step, played| {
            let known = proof.replies(step).find(|&(_, listed)| listed == played);
            known.map_or_else(|| proof.add(step, played), |(step, _)| step)
        });
        let marks = [('=', Shortcut::Transposes), ('"', Shortcut::SameAnswer)];
        proof.set_shortcut(end, marks.into_iter().find(|&(mark, _)| line.ends_with(mark)).map(|mark| mark.1));
    }
    proof
}

fn check_tree(position: &str, proof: &Proof) -> Result<u16, Gap> {
    let game = Game::parse(position, Rule::Renju, Size::RENJU).unwrap();
    let attacker = if proof.defender_first { !game.side() } else { game.side() };
    Referee::new(Board::of(game.position()), attacker).check(proof)
}

fn check(position: &str, lines: &[&str]) -> Result<(), Gap> {
    check_tree(position, &tree(lines)).map(drop)
}

#[track_caller]
fn assert_gap(position: &str, lines: &[&str], line: &str, fault: Fault) {
    let gap = check(position, lines).unwrap_err();
    assert_eq!((gap.line, gap.fault), (parse_moves(line).unwrap(), fault));
}

#[test]
fn the_answer_to_the_pass_stands_for_the_defences_not_listed() {
    assert_eq!(check(DOUBLE_THREE, &LINES), Ok(()));
    for (cut, defence) in [(1, "h8 f8"), (2, "h8 e8"), (3, "h8 j8")] {
        let mut lines = LINES.to_vec();
        lines.remove(cut);
        assert_gap(DOUBLE_THREE, &lines, defence, Fault::PassAnswerFails);
    }
    assert_gap(DOUBLE_THREE, &LINES[1..], "h8 --", Fault::Unlisted);
}

#[test]
fn a_gap_reads_as_a_sentence() {
    let gap = check(DOUBLE_THREE, &["h8 -- f8", "h8 f8"]).unwrap_err();
    assert_eq!(gap.to_string(), "after h8, f8 has no answer");
    assert_eq!(check(DOUBLE_THREE, &[]).unwrap_err().to_string(), "the proof has no moves");
}

#[test]
fn every_move_must_be_legal() {
    assert_gap("g8i8h7h9/a1/b", &LINES, "h8", Fault::Foul(Foul::DoubleThree));
    assert_gap(DOUBLE_THREE, &["g8"], "g8", Fault::NotEmpty);
    assert_gap(DOUBLE_THREE, &["p16"], "p16", Fault::NotEmpty);
    assert_gap(DOUBLE_THREE, &["h8 h8 f8"], "h8 h8", Fault::NotEmpty);
    assert_gap(DOUBLE_THREE, &["-- a2 h8"], "--", Fault::AttackerPasses);
    assert_gap("a1a2a3a4a5/g8h8i8/w", &["f8"], "", Fault::GameOver);
}

#[test]
fn a_four_needs_its_block_answered_unless_that_is_a_foul() {
    assert_gap("h8f6f7g2/g6g5g4/w", &["g3"], "g3 g7", Fault::Unlisted);
    assert_eq!(check("h8f6f7h7g2/g6g5g4/w", &["g3"]), Ok(()));
    assert_eq!(check("h8f6f7h7g2/g6g5g4/w", &["g3 g7"]), Ok(()));
}

#[test]
fn a_four_that_completes_only_to_six_is_none() {
    assert_gap("c8e8f8g8/a1/b", &["h8"], "h8 i8", Fault::Unlisted);
    assert_eq!(check("a1/c8e8f8g8/w", &["h8"]), Ok(()));
}

#[test]
fn the_defenders_fours_are_defences() {
    let spare_four = "a1b1c1/g8i8h7h9/w";
    assert_gap(spare_four, &LINES, "h8 d1", Fault::PassAnswerFails);
    assert_gap(spare_four, &["h8 d1 f8"], "h8 d1 f8 e1", Fault::DefenderWins);
    assert_gap("a1b1c1d1/g8h8i8/w", &["f8"], "f8 e1", Fault::DefenderWins);
}

#[test]
fn a_stone_off_the_threats_line_can_lift_a_foul() {
    // After g5, White threatens g3, whose block on g7 is a double-three. Black's i7 turns one of
    // those threes into a four, which is allowed.
    let mut lines = vec!["g5 -- g3"];
    let position = "h8f6f7h7g2/g6g4/w";
    let gap = check(position, &lines).unwrap_err();
    assert_eq!(gap.fault, Fault::PassAnswerFails);
    lines.push("g5 i7 g3");
    assert_gap(position, &lines, "g5 i7 g3 g7", Fault::Unlisted);
}

#[test]
fn a_transposition_needs_its_position_proved_elsewhere() {
    // Two fours that can be played in either order, and then an open four.
    let position = "a1o15/g8h8i8b1c1d1l15m15n15/w";
    let [first, second] = ["e1 f1 k15 j15 f8", "k15 j15 e1 f1 f8="];
    assert_eq!(check(position, &[first, second]), Ok(()));
    assert_eq!(check(position, &[second, first]), Ok(()));
    assert_gap(position, &[second, "e1 f1 k15 j15 f8="], "k15 j15 e1 f1 f8", Fault::UnknownTransposition);
    assert_gap(position, &[first, "k15 j15 f8="], "k15 j15 f8", Fault::UnknownTransposition);
}

#[test]
fn a_mirror_image_counts_only_if_every_stone_is_mirrored() {
    let lines = ["h8 -- f8", "h8 f8 h6", "h8 e8 h6", "h8 j8="];
    assert_eq!(check("h1/g8i8h7h9/w", &lines), Ok(()));
    assert_gap(DOUBLE_THREE, &lines, "h8 j8", Fault::UnknownTransposition);
    // A defence that only borrows an answer has not been checked as a position of its own.
    let borrowed = ["h8 -- f8", "h8 e8 h6", "h8 f8\"", "h8 j8="];
    assert_gap("h1/g8i8h7h9/w", &borrowed, "h8 j8", Fault::UnknownTransposition);
}

#[test]
fn a_shared_answer_is_replayed_against_each_defence() {
    assert_eq!(check(DOUBLE_THREE, &["h8 -- f8", "h8 f8 h6", "h8 e8\"", "h8 j8\""]), Ok(()));
    let wrong = ["h8 -- f8", "h8 f8 h6", "h8 e8\"", "h8 j8\"", "h8 h5\""];
    assert_gap(DOUBLE_THREE, &wrong, "h8 h5", Fault::SharedAnswerFails);
    assert_gap(DOUBLE_THREE, &["h8 f8\"", "h8 -- f8"], "h8 f8", Fault::Unanswered);
}

#[test]
fn a_four_may_be_left_out_only_if_it_merely_delays() {
    let mut proof = tree(&LINES);
    proof.omits_delays = true;
    // Blocking the four is a move more.
    assert_eq!(check_tree("a1b1c1/g8i8h7h9/w", &proof), Ok(4));
    // These fours take a point that the attacker needs, or leave two fives.
    for position in ["f5f6f7/g8i8h7h9f4/w", "b1c1d1/g8i8h7h9/w"] {
        assert_eq!(check_tree(position, &proof).unwrap_err().line[0], "h8".parse().unwrap());
    }
}

#[test]
fn the_defender_may_be_first() {
    let mut proof = tree(&LINES.map(|line| &line[3..]));
    proof.defender_first = true;
    assert_eq!(check_tree("a1/g8h8i8h7h9/b", &proof), Ok(2));
    assert_eq!(check_tree("a1b1c1d1/g8h8i8h7h9/b", &proof).unwrap_err().fault, Fault::DefenderWins);
}

#[test]
fn a_link_proves_nothing() {
    let mut proof = tree(&["h8"]);
    let (step, _) = proof.main_line().next().unwrap();
    proof.set_shortcut(step, Some(Shortcut::Link));
    assert_eq!(check_tree(DOUBLE_THREE, &proof).unwrap_err().fault, Fault::Unlisted);
}

#[test]
fn a_packed_tree_comes_back_whole_or_not_at_all() {
    let mut proof = tree(&["h8 -- f8", "h8 f8 h6", "h8 e8\"", "h8 j8="]);
    proof.omits_delays = true;
    let bytes = proof.pack(|point| point);
    // Books hold these bytes, so they never change.
    assert_eq!(bytes, [2, 231, 4, 255, 15, 229, 0, 229, 12, 167, 0, 228, 40, 233, 16]);
    let unpack = |bytes: &[u8], size| Proof::unpack(bytes, size, |point| point);
    assert_eq!(unpack(&bytes, Size::RENJU), Some(proof));
    assert_eq!(unpack(&bytes, Size::MIN), None);
    assert!((2..bytes.len()).all(|length| unpack(&bytes[..length], Size::RENJU).is_none()));
    assert_eq!(unpack(&[&bytes[..], &[0, 0]].concat(), Size::RENJU), None);
}
