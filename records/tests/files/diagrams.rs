//! Boards drawn as text.

use kagetsu_rules::Rule;

use crate::{case, error, only, open, variations, warnings};

const BOARD: &str = ".....\n...X.\n..O..\n.X...\n.....\n";

#[test]
fn a_board_is_a_set_up_with_or_without_coordinates() {
    assert_eq!(variations(&open(case("diagram.txt")).records), "h8j10/i9/w\n");
    for text in [
        BOARD,
        "  a b c d e\n5 . . . . .\n4 . . . x .\n3 . . o . .\n2 . x . . .\n1 . . . . .",
        "1 .....\n2 .X...\n3 ..O..\n4 ...X.\n5 .....",
        "  0 1 2 3 4\n0 . . . . .\n1 . . . X .\n2 . . O . .\n3 . X . . .\n4 . . . . .",
        "+-----+\n|.....|5\n|...X.|4\n|..O..|3\n|.X...|2\n|.....|1\n+-----+",
        "┌┬┬┬┐\n├┼┼●┤\n├┼○┼┤\n├●┼┼┤\n└┴┴┴┘",
    ] {
        let file = open(text);
        assert_eq!((variations(&file.records).as_str(), file.warnings), ("b2d4/c3/w\n", vec![]), "{text}");
    }
}

#[test]
fn words_beside_a_board_give_the_side_and_the_rule() {
    let both = "b2d4/c3/b\nb2d4/c3/w\n";
    assert_eq!(variations(&open(format!("Black to move\n{BOARD}O to play\n{BOARD}")).records), both);
    assert_eq!(variations(&open(format!("{BOARD}Black to move\n{BOARD}White to move")).records), both);
    let record = only(format!("Rule: freestyle, 5x5; Black (X) to move\n{BOARD}"));
    assert_eq!((record.rule, variations(&[record]).as_str()), (Some(Rule::Freestyle), "b2d4/c3/b\n"));
}

#[test]
fn numbered_stones_are_moves() {
    let text = ". . . . .\n. . . X1 O4\n. . O2 . .\n. X . . .\n. . . . .";
    assert_eq!(variations(&open(text).records), "b2//b d4c3--e4\n");
    assert!(error(text.replace("O4", "X4")).contains("stone 4 cannot follow stone 2"));
    assert!(error(text.replace("O4", "O2")).contains("two stones have the number 2"));
}

#[test]
fn a_doubtful_board_gets_a_warning_and_a_damaged_one_an_error() {
    assert!(warnings(&open(BOARD.replace('O', "X")))[0].contains("do not show whose turn"));
    assert!(warnings(&open(BOARD.replace('X', "*")))[0].starts_with("line 2: `*`"));
    let board = case("diagram.txt");
    for (text, message) in [
        (board.replace(". O .", ". Q ."), "line 8: \"9 . . . ."),
        (board.replace(". O .", "O ."), "line 8: the row has 14 points"),
        (
            board.lines().take(9).collect::<Vec<_>>().join("\n"),
            "line 9: the board ends after 8 of its 15 rows",
        ),
        ("9 .....\n8 ..X..\n7 .....\n6 .....\n5 .....".into(), "line 1: the rows must be numbered"),
        (format!("f g h i j\n{BOARD}"), "line 1: the columns must start from a"),
    ] {
        assert!(error(&text).starts_with(message), "{}", error(&text));
    }
}
