//! No reader drops text, skips a name or makes a guess that matters without saying so.

use kagetsu_records::{Cure, ReadOptions, read};
use kagetsu_rules::{Color, Ending, Rule, opening::OpeningRule};

use crate::{case, only, open, warnings};

fn rif(rule: &str, attributes: &str, moves: &str) -> String {
    format!(
        "<database><rule id=\"1\" name=\"{rule}\"/>\n<game rule=\"1\" {attributes}><move>{moves}</move></game></database>"
    )
}

#[test]
fn gomoku_is_not_judged_as_renju() {
    for name in ["ru-gomoku.sgf", "ru-gomoku-swap2.sgf", "playok-rule.txt"] {
        let file = open(case(name));
        let replay = file.game_at(1, None).unwrap();
        let outcome = replay.game.outcome().unwrap();
        assert_eq!(
            (replay.game.rule(), outcome.winner, outcome.ending),
            (Rule::Standard, Some(Color::Black), Ending::Five)
        );
        assert!(file.warnings.is_empty() && replay.warnings.is_empty(), "{name}");
    }
}

#[test]
fn rules_go_by_many_names() {
    for (name, rule, opening) in [
        ("Gomoku - Swap 2", Rule::Standard, Some(OpeningRule::Swap2)),
        ("swap2", Rule::Standard, Some(OpeningRule::Swap2)),
        ("Renju Swap2", Rule::Renju, Some(OpeningRule::Swap2)),
        ("Free-style gomoku", Rule::Freestyle, None),
        ("Standard Renju", Rule::Renju, None),
        ("RIF rule", Rule::Renju, Some(OpeningRule::Rif)),
        ("Taraguchi-10", Rule::Renju, Some(OpeningRule::Taraguchi(10))),
        ("无禁手", Rule::Freestyle, None),
    ] {
        for file in [open(format!("(;RU[{name}])")), open(rif(name, "", "h8"))] {
            let record = &file.records[0];
            assert_eq!(
                (record.rule, record.opening.rule, &file.warnings),
                (Some(rule), opening, &vec![]),
                "{name}"
            );
        }
    }
    assert_eq!(only(rif("Taraguchi", "", "h8")).opening.rule, Some(OpeningRule::Taraguchi(5)));
}

#[test]
fn an_unknown_rule_is_settled_by_naming_one() {
    for text in [
        "(;\nRU[Caro];B[hh])",
        "(;\nRU[2];B[hh])",
        "Piskvorky 15x15, 11:11, 0\n0,Caro",
        &rif("Caro", "", "h8"),
        "\n[GameType \"7,15\"]\n1. h8",
        "{\"puzzles\": [\n{\"stones\": \"H8\", \"side\": 2, \"rule\": 7}]}",
    ] {
        let file = open(text);
        assert!(warnings(&file)[0].starts_with("line 2: "), "{text}: {:?}", file.warnings);
        assert_eq!(file.warnings[0].cure, Some(Cure::Rule));
        let file = read(text.as_bytes(), &ReadOptions { rule: Some(Rule::Freestyle), ..Default::default() })
            .unwrap();
        assert_eq!((file.records[0].rule, file.warnings), (Some(Rule::Freestyle), vec![]));
    }
}

#[test]
fn what_is_dropped_or_not_understood_is_named_with_its_line() {
    for (text, line, words) in [
        ("(;B[hh])\nand so on\n(;B[aa])", 2, "\"and so on\" is no part of a game"),
        ("(;B[hh]\n;W[ig]PL[W])", 2, "\"W\" in PL was skipped"),
        ("(;B[hh]\n;SZ[19])", 2, "\"19\" in SZ was skipped"),
        ("(;\nRE[Black won])", 2, "write the result as in"),
        ("(;\nOR[pro])", 2, "write the opening rule as in"),
        ("(;\nRU[Gomoku Pro])", 2, "\"Gomoku Pro\" in RU is kept only as text"),
        ("(;\nOF[zz])", 2, "write the offer as in"),
        ("8,8,0\nPiskvorky 15x15, 11:11, 0\n9,9,0", 1, "\"8,8,0\" is no part"),
        ("cup\none\ntwo\n7,7,0", 1, "\"cup\" is no part"),
        ("cup\n15\n15\n1\n7 7", 1, "\"cup\" is no part"),
        ("o,o, 1,1\n0,0, 1,0", 1, "is no part"),
        (",[,,,88,,,]\n,=[,,,99,,,]", 1, "is no part"),
        (",=[,,,99,,RR-,]", 1, "the swaps \"RR-\" do not fit"),
        (&rif("RIF", "alt=\"z9\"", "h8"), 2, "the offers \"z9\" were skipped"),
        (&rif("RIF", "bresult=\"2\"", "h8"), 2, "the result \"2\" was skipped"),
        (&rif("Gomoku - Pro", "", "h8"), 2, "the opening rule in"),
        (&rif("RIF", "", "1. h8 3. i9"), 2, "game 1 stops after move 1"),
        ("h8 i9 j10 i8\n\nBlack resigned", 3, "\"Black resigned\" is no part"),
        ("h\ni9\nj10", 1, "\"h\" was read as a title"),
        ("h8 i9 #10 i8", 1, "take out the `#`"),
        ("h8 (i9) j10", 1, "\"i9\" was read as a remark"),
        ("h8 2 j10 i8", 1, "2 was read as a move number"),
        ("h8 - j10 i8 i7", 1, "a pass is `--`"),
        ("[GameType \"60,15\"]\n1. h8 1-0\n2. i9", 3, "\"2. i9\" is no part"),
        ("[Result \"0-1\"]\n[GameType \"60,15\"]\n1. h8 1-0", 1, "and agree"),
        ("[GameType \"61,15\"]\n1. h8 i9 2. j10 i8 3. i7 g9", 1, "choice of colour is missing"),
        ("\n{[C5][][][won][][];B(H,8)}", 2, "the result \"won\" was skipped"),
        ("{[C5];B(H,8);\nB(I,9)}", 2, "Black moves out of turn"),
        ("{\"puzzles\": [{\"stones\": \"H8\", \"side\": 2},\n{\"title\": \"cover\"}]}", 2, "has no stones"),
        ("{\"puzzles\": [\n{\"stones\": \"H8\"}]}", 2, "so White was taken to move"),
        ("renju-note.com/#g:H8I9,b:A1", 1, "\"b:a1\" in the link is not understood"),
    ] {
        let found = warnings(&open(text));
        let is_named =
            |warning: &String| warning.starts_with(&format!("line {line}: ")) && warning.contains(words);
        assert!(found.len() == 1 && is_named(&found[0]), "{text}: {found:?}");
    }
}
