//! Files saved by other programs. They are not ours to copy, so these tests are ignored unless they are
//! asked for, and need a `shared` folder with the files beside the repository.

use std::{
    fs,
    path::{Path, PathBuf},
};

use kagetsu_records::{Collection, Cure, Format, ReadOptions, Record, read_path};
use kagetsu_rules::{Color, format_moves};

use crate::{games, open, variations, written};

fn shared() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    assert!(folder.is_dir(), "{} is missing", folder.display());
    folder
}

fn load(path: &Path) -> Collection {
    read_path(path, &ReadOptions::default()).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn files(folder: &Path, format: Format) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder.join("records").join(format.name())).unwrap();
    let paths = paths.map(|entry| entry.unwrap().path()).filter(|path| Format::of_path(path) == Some(format));
    paths.collect()
}

fn rows(path: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_is_recognised_by_content_and_survives_sgf() {
    let shared = shared();
    for format in [Format::Sgf, Format::Psq, Format::Lib, Format::Pos, Format::Bdt, Format::Rec] {
        for path in files(&shared, format) {
            let file = open(fs::read(&path).unwrap());
            assert_eq!(file.format, format, "{}", path.display());
            for target in [Format::Sgf, format].into_iter().filter(|target| target.is_writable()) {
                assert!(open(written(&file.records, target).0).records == file.records, "{}", path.display());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn libraries_have_the_known_counts() {
    let shared = shared();
    for row in rows(&shared.join("records/lib/expected.tsv")) {
        let file = load(&shared.join("records/lib").join(&row[0]));
        let tree = &file.records[0].tree;
        let count = |each: &dyn Fn(_) -> usize| tree.walk().map(each).sum::<usize>();
        let found = [
            // A file of version 3.4 has a node for the root.
            tree.move_count() + usize::from(row[1] == "3.4"),
            tree.walk().map(|node| tree.depth(node)).max().unwrap(),
            // The table counts flags, and one file lacks the flag on its only move.
            count(&|node| tree.first_child(node).is_none().into()) - usize::from(tree.move_count() == 1),
            count(&|node| tree.comment(node).is_some().into()),
            count(&|node| tree.labels(node).count()),
        ];
        assert_eq!(found.map(|count| count.to_string()), row[2..7], "{}", row[0]);
        assert_eq!(count(&|node| tree.property(node, "SP").is_some().into()).to_string(), row[9]);
        assert_eq!(games(&file), [row[10].as_str()]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn gomocup_games_have_the_judges_moves_players_and_results() {
    let shared = shared();
    let table = rows(&shared.join("data/gomocup-games.tsv"));
    let mut in_table = 0;
    for path in files(&shared, Format::Psq) {
        let Record { info, .. } = &load(&path).records[0];
        let name = path.file_name().unwrap().to_str().unwrap();
        // The judge ends a file's name with the winning colour, though not in 2017.
        if let [_, _, _, end] = name.split('_').collect::<Vec<_>>()[..] {
            let winner =
                [None, Some(Color::Black), Some(Color::White)][usize::from(end.as_bytes()[0] - b'0') % 3];
            assert!(name.contains("2017") || info.result.as_ref().unwrap().winner == winner, "{name}");
        }
        if let Some(row) = table.iter().find(|row| row[3].replace('/', "_") == name) {
            assert_eq!(format_moves(load(&path).game_at(1, None).unwrap().game.moves()), row[0]);
            assert_eq!([&info.black, &info.white], [&row[4], &row[5]]);
            in_table += 1;
        }
    }
    assert!(in_table >= 10);
}

#[test]
#[ignore = "needs ../shared"]
fn the_other_files_have_the_moves_that_their_bytes_spell() {
    let shared = shared();
    for (name, lines, first) in [
        ("bdt/eg_nocomments.bdt", 4, "h8h7f7i5h6i8i7j8i6j5\n"),
        ("pos/eg_4th_is_a_pass.pos", 1, "h8i8g8--j8\n"),
        ("pos/realcore_test.pos", 1, "h8h9h7h6i8g8f7i7g6f5\n"),
        ("rec/piskvork2005_0102AIBe01.rec", 1, "k10j11k11"),
        ("sgf/collection.sgf", 5, "h8i9i7g9j7g8j9g7g10j8k7l7k6k8j6i8\n"),
        ("sgf/gowrite-19x19.sgf", 1, "j10j11j12k12\n"),
        ("sgf/gowrite-variations.sgf", 2, "h8i8\nh8i9\n"),
        ("sgf/lib2sgf-gbk-labelled-utf8.sgf", 1, "h8i8g7\n"),
        ("sgf/orc-gm5-anonymised.sgf", 1, "h8h9j10i9i11k9j9j8k7g9\n"),
        ("sgf/webrenjuboard-gm4-setup-pl.sgf", 1, "h8i9/g7g8/w\n"),
        ("sgf/webrenjuboard-gm4-setup.sgf", 1, "h8i9/g7g8/b\n"),
        ("gomocup2025_openings_renju.txt", 12, "f9f10h10h9h12\n"),
    ] {
        let found = variations(&load(&shared.join("records").join(name)).records);
        assert!(found.starts_with(first) && found.lines().count() == lines, "{name}: {found}");
    }
    assert_eq!(load(&shared.join("records/sgf/collection.sgf")).warnings, []);
    let large = load(&shared.join("records/sgf/lib2sgf-large-tree.sgf"));
    let bytes = fs::read(shared.join("records/sgf/lib2sgf-large-tree.sgf")).unwrap();
    let moves = bytes.windows(3).filter(|start| matches!(start, [b';', b'B' | b'W', b'['])).count();
    assert_eq!(large.records[0].tree.move_count(), moves);
    // Half a character rules its encoding out for the detector, so the user has to name it.
    let damaged_gbk = shared.join("records/lib/renlib37_Allrenjuopenings.lib");
    assert_eq!(load(&damaged_gbk).warnings[0].cure, Some(Cure::Encoding));
}
