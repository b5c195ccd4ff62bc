//! The proof checker, on trees written by hand.

use kagetsu_rules::{
    Foul, Game, Rule, Size,
    literal::Board,
    parse_moves,
    proof::{Fault, Gap, Proof},
};

/// White's h8 makes two open threes, which a black stone can spoil only on row 8 or the h file.
const DOUBLE_THREE: &str = "a1/g8i8h7h9/w";
/// The tree of that win.
const LINES: [&str; 4] = ["h8 -- f8", "h8 f8 h6", "h8 e8 h6", "h8 j8 h6"];

/// Checks the tree of `lines`. One that ends in `=` is marked as a transposition.
fn check(position: &str, lines: &[&str]) -> Result<(), Gap> {
    let game = Game::parse(position, Rule::Renju, Size::RENJU).unwrap();
    let mut board = Board::new(game.rule(), game.size());
    game.position().occupied().iter().for_each(|point| board.set(point, game.position().stone(point)));
    let mut proof = Proof::default();
    for line in lines {
        let end =
            parse_moves(line.trim_end_matches('=')).unwrap().into_iter().fold(Proof::ROOT, |step, played| {
                let known = proof.replies(step).find(|&(_, listed)| listed == played);
                known.map_or_else(|| proof.add(step, played), |(step, _)| step)
            });
        if line.ends_with('=') {
            proof.set_transposes(end);
        }
    }
    proof.check(&board, game.side())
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
fn a_transposition_needs_its_position_proved_before() {
    // Two fours that can be played in either order, and then an open four.
    let position = "a1o15/g8h8i8b1c1d1l15m15n15/w";
    let [first, second] = ["e1 f1 k15 j15 f8", "k15 j15 e1 f1 f8="];
    assert_eq!(check(position, &[first, second]), Ok(()));
    assert_gap(position, &[second, first], "k15 j15 e1 f1 f8", Fault::UnknownTransposition);
    assert_gap(position, &[first, "k15 j15 f8="], "k15 j15 f8", Fault::UnknownTransposition);
}
