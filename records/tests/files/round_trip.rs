//! Written files read back equal, and what cannot be written is reported.

use std::{slice, time::Duration};

use kagetsu_records::{
    Format, GameResult, Info, Layout, NodeId, ReadOptions, Record, Swap, Tree, read, write,
};
use kagetsu_rules::{Color, Move, Point, Rule, Size, opening::OpeningRule};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{as_format, only, open, variations, written};

const TEXTS: [&str; 9] =
    ["plain", "a]b[c", "back\\slash\\", "花月 é", "(;B[hh])", "a:b", "12", "</script>", "Piskvorky"];

fn text(rng: &mut StdRng) -> String {
    TEXTS.choose(rng).unwrap().to_string()
}

fn points(size: Size, rng: &mut StdRng) -> Vec<Point> {
    let mut points: Vec<Point> = size.points().collect();
    points.shuffle(rng);
    points
}

/// Variations with passes, comments, labels and marks, on the points of `free`.
fn tree(free: &[Point], rng: &mut StdRng) -> Tree {
    let (mut tree, mut nodes) = (Tree::new(), vec![NodeId::ROOT]);
    for &point in &free[..rng.random_range(0..free.len().min(60))] {
        let parent = if rng.random_bool(0.3) { *nodes.choose(rng).unwrap() } else { nodes[nodes.len() - 1] };
        nodes.push(tree.add(parent, if rng.random_bool(0.1) { Move::Pass } else { point.into() }));
    }
    for _ in 0..rng.random_range(0..12) {
        tree.add_comment(*nodes.choose(rng).unwrap(), &text(rng));
        tree.add_label(*nodes.choose(rng).unwrap(), free[rng.random_range(0..8)], &text(rng));
    }
    tree.add_property(*nodes.choose(rng).unwrap(), "HO", "1");
    tree
}

fn line(size: Size, rng: &mut StdRng) -> Record {
    let moves: Vec<Move> = points(size, rng).into_iter().map(Move::Place).collect();
    Record { size, tree: Tree::from_moves(&moves[..rng.random_range(0..=moves.len())]), ..Record::default() }
}

fn timed_game(size: Size, rng: &mut StdRng) -> Record {
    let mut record = Record { rule: Rule::ALL.get(rng.random_range(0..4)).copied(), ..line(size, rng) };
    for node in record.tree.main_line().collect::<Vec<_>>() {
        record.tree.set_time(node, Duration::from_millis(rng.random_range(0..3) * 700));
    }
    let winner = [None, Some(Color::Black), Some(Color::White)].get(rng.random_range(0..4));
    let result = winner.map(|&winner| GameResult::new(winner, ""));
    record.info = Info { black: text(rng), white: text(rng), result, ..Info::default() };
    record
}

fn everything(size: Size, rng: &mut StdRng) -> Record {
    let points = points(size, rng);
    let mut record = Record { tree: tree(&points[6..], rng), ..timed_game(size, rng) };
    record.setup.black = points[..rng.random_range(0..3)].to_vec();
    record.setup.white = points[3..rng.random_range(3..6)].to_vec();
    record.setup.side = *Color::ALL.choose(rng).unwrap();
    let info = &mut record.info;
    [info.title, info.event, info.round, info.date] = [(); 4].map(|()| text(rng));
    if let Some(result) = &mut info.result {
        result.reason = [GameResult::TIME, "five", ""].choose(rng).unwrap().to_string();
    }
    record.opening.rule = OpeningRule::ALL.choose(rng).copied();
    record.opening.swaps =
        vec![Swap { after: 3, taken: rng.random() }, Swap { after: 4, taken: rng.random() }];
    record.opening.offers = points[..rng.random_range(0..5)].to_vec();
    record.tree.add_property(NodeId::ROOT, "XY", &text(rng));
    record
}

#[track_caller]
fn assert_round_trip(records: &[Record], format: Format) {
    let (bytes, losses) = written(records, format);
    assert!(losses.is_empty(), "{format} dropped {losses}");
    let file =
        if format == Format::YixinPos { read(&bytes, &as_format(format)).unwrap() } else { open(&bytes) };
    assert_eq!((file.format, &file.warnings), (format, &vec![]));
    assert_eq!(file.records, records, "{format}");
}

#[test]
fn each_format_gives_back_all_that_it_holds() {
    let rng = &mut StdRng::seed_from_u64(7);
    for _ in 0..150 {
        let size = Size::new(rng.random_range(5..=22)).unwrap();
        assert_round_trip(&[everything(size, rng), timed_game(Size::RENJU, rng)], Format::Sgf);
        assert_round_trip(&[timed_game(size, rng)], Format::Psq);
        assert_round_trip(&[line(size, rng)], Format::Sav);
        let library = Record { tree: tree(&points(Size::RENJU, rng), rng), ..Record::default() };
        assert_round_trip(&[library], Format::Lib);
        for format in [Format::Pos, Format::YixinPos, Format::Moves] {
            assert_round_trip(&[line(Size::RENJU, rng)], format);
        }
        let lines = variations(&[everything(Size::RENJU, rng)]);
        let options = ReadOptions { layout: Some(Layout::GamePerLine), ..Default::default() };
        assert_eq!(variations(&read(lines.as_bytes(), &options).unwrap().records), lines);
    }
}

#[test]
fn trees_that_differ_in_anything_are_unequal() {
    let bodies = [
        ";B[hh];W[ig]",
        "(;B[hh])(;B[ig])",
        "(;B[ig])(;B[hh])",
        ";B[hh];W[ig]C[a]",
        ";B[hh]C[a];W[ig]",
        ";B[hh];W[ig]LB[aa:a]",
        ";B[hh];W[ig]MT[1]",
        ";B[hh];W[ig]BM[1]",
    ];
    for one in bodies {
        for other in bodies {
            assert_eq!(only(format!("(;{one})")) == only(format!("(;{other})")), one == other);
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_counted() {
    let records = open(
        "(;RU[renju]PB[a]PW[b]RE[B+R]EV[cup]OR[rif]SW[NO]OF[aa][bb]KM[0]\
         ;B[hh]MT[5]C[c]LB[aa:x](;W[ig];B[];W[aa])(;W[hg];B[hh]))(;B[oo])",
    )
    .records;
    let rest = "1 game detail (title, event, round, date, opening name)";
    let opening = "1 opening rule, 1 swap decision, 2 offered fifth moves, 1 other SGF value";
    let header = format!("1 move time, 2 player names, 1 result, {rest}, 1 rule, {opening}");
    let line = "1 game after the first, 1 variation";
    for (format, dropped) in [
        (Format::Sgf, String::new()),
        (Format::Lib, header.clone()),
        (Format::Moves, format!("1 ending from an occupied point on, 1 comment, 1 label, {header}")),
        (Format::Pos, format!("{line}, 1 comment, 1 label, {header}")),
        (Format::Sav, format!("{line}, 1 ending from a pass on, 1 comment, 1 label, {header}")),
        (
            Format::Psq,
            format!(
                "{line}, 1 ending from a pass on, 1 comment, 1 label, 1 reason for a result, {rest}, {opening}"
            ),
        ),
    ] {
        assert_eq!(written(&records, format).1.to_string(), dropped, "{format}");
    }
}

#[test]
fn a_set_up_becomes_moves_where_a_format_has_none() {
    let through = |text: &str, format| variations(&open(written(&open(text).records, format).0).records);
    assert_eq!(through("h8i8/h9/w j8", Format::Psq), "h8h9i8j8\n");
    assert_eq!(through("h8i8/h9/b j8", Format::Lib), "h8h9i8--j8\n");
    assert_eq!(through("h8/h9i9/w", Format::Pos), "h8h9--i9--\n");
}

#[test]
fn a_library_merges_games() {
    let records = open("(;B[hh]C[one];W[ig])(;B[hh]C[two];W[hg])(;B[hh];W[ig];B[aa])").records;
    let merged = only(written(&records, Format::Lib).0);
    assert_eq!(merged, only("(;B[hh]C[one\ntwo](;W[ig];B[aa])(;W[hg]))"));
}

#[test]
fn a_name_that_looks_like_a_move_does_not_become_one() {
    for name in ["1,2,3", "7 7", "2,Renju", "Piskvorky 20x20", "two\nlines"] {
        let mut record = only("h8");
        record.info.black = name.into();
        let read = only(written(slice::from_ref(&record), Format::Psq).0);
        assert_eq!(read.tree, record.tree);
        assert_eq!(read.info.black.trim_start_matches('_'), name.replace('\n', " "));
    }
}

#[test]
fn impossible_conversions_are_refused_before_any_output() {
    for (text, format, message) in [
        ("(;SZ[19])", Format::Lib, "lib holds only the 15x15 board, not 19x19"),
        ("h8i8j8//w", Format::Sav, "sav holds only alternating moves, and no such moves lead to this set-up"),
        ("h8", Format::Rif, "rif files can be read but not written"),
    ] {
        let mut bytes = Vec::new();
        assert_eq!(write(&open(text).records, format, &mut bytes).unwrap_err().to_string(), message);
        assert!(bytes.is_empty());
    }
}
