//! Files that Rapfi and RenLib wrote. They need a `shared` folder beside the repository.

use std::{
    collections::HashMap,
    fs::{self, File},
    path::Path,
};

use kagetsu_book::{Stones, rapfi};
use kagetsu_records::{NodeId, ReadOptions, Record, read_path};
use kagetsu_rules::{Rule, Size};

use super::{Scratch, list};
use crate::json;

fn files(kind: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/records").join(kind);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let paths: Vec<String> = paths.filter(|path| path.ends_with(kind)).collect();
    assert!(!paths.is_empty());
    paths
}

#[test]
#[ignore = "needs ../shared"]
fn each_database_goes_in_and_out_with_equal_records() {
    let records = |path: &str| {
        let entries = rapfi::Reader::new(File::open(path).unwrap(), None).unwrap();
        let mut entries: Vec<_> = entries.map(Result::unwrap).collect();
        entries.iter_mut().for_each(|entry| entry.record.labels.sort());
        entries
    };
    for path in files("db") {
        let scratch = Scratch::new();
        assert_eq!(scratch.json("import", &[&path])["positions"], records(&path).len());
        assert_eq!(records(&scratch.export("out.db", &[])), records(&path), "{path}");
    }
}

/// Asserts that `copy` has every line of `original` below `node`, turned as it may be, with its notes.
fn assert_kept(original: &Record, node: NodeId, stones: Stones, copy: &Record, twin: NodeId, turned: Stones) {
    let (own, other, tree) = (stones.frame(), turned.frame(), &copy.tree);
    let comment = tree.comment(twin).unwrap_or_default();
    assert!(comment.contains(&*original.tree.comment(node).unwrap_or_default()), "{stones}: {comment}");
    let labels: HashMap<_, _> =
        tree.labels(twin).map(|(point, text)| (other.representative(point), text)).collect();
    for (point, text) in original.tree.labels(node) {
        assert!(labels[&own.representative(point)].contains(text), "{stones}: {text}");
    }
    for child in original.tree.children(node) {
        let Some(next) = stones.after(original.tree.played(child).unwrap()) else { continue };
        let mut twins =
            tree.children(twin).map(|twin| (twin, turned.after(tree.played(twin).unwrap()).unwrap()));
        let (twin, turned) =
            twins.find(|(_, turned)| turned.key() == next.key()).unwrap_or_else(|| panic!("{next}"));
        assert_kept(original, child, next, copy, twin, turned);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_library_keeps_its_lines_comments_and_labels() {
    let read = |path: &str| read_path(path.as_ref(), &ReadOptions::default()).unwrap().records.remove(0);
    let empty = Stones::new(Rule::Renju, Size::RENJU);
    for path in files("lib") {
        let scratch = Scratch::new();
        scratch.json("import", &[&path]);
        for name in ["out.lib", "out.sgf"] {
            assert_kept(
                &read(&path),
                NodeId::ROOT,
                empty,
                &read(&scratch.export(name, &[])),
                NodeId::ROOT,
                empty,
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn show_gives_a_librarys_comment_and_branches() {
    let path = files("lib").into_iter().find(|path| path.ends_with("eg_I7.lib")).unwrap();
    let shown = json(&["show", &path, "--move", "3"]);
    assert_eq!((shown["comment"].as_str(), list(&shown["branches"]).len()), (Some("Sure win for black"), 15));
}
