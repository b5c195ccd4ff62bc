use std::fs;

use serde_json::json;

use super::{Scratch, column, fields};
use crate::{file, json, path, run, sgf_moves};

/// Kagetsu with notes, and its mirror image with others.
const NOTES: &str = "(;B[hh];W[hg]LB[ig:A]\
    (;B[ig]C[花月]KV[-29990:12:5000:exact:loss]KM[!];W[gi]HO[1])\
    (;B[gg]C[Sure win]LB[hf:b];W[hf]KV[35:9:700:lower:]))";

#[test]
fn mirrored_lines_merge_and_come_back_in_the_orientation_asked() {
    let scratch = Scratch::new();
    assert_eq!(scratch.import("notes.sgf", NOTES, &[])["positions"], 6);
    let before = scratch.entries();
    scratch.import("again.sgf", NOTES, &[]);
    assert_eq!(scratch.entries(), before);

    let names = ["move", "same_as", "label", "mark", "mate", "win_rate", "proved", "nodes"];
    assert_eq!(
        fields(&scratch.next("h8h9", "g9"), &names),
        json!(["i9", ["g9"], "A", "!", 11, 1.0, false, 5000])
    );
    let turned = scratch.show("h8i8i7");
    assert_eq!(fields(&turned, &["comment", "labels"]), json!(["花月\nSure win", {"j8": "b"}]));
    assert_eq!(column(&turned["moves"], "move"), json!(["g9", "j8"]));
    assert_eq!(fields(&turned["moves"][1], &["score", "bound", "win_rate"]), json!([-35, "upper", null]));
}

#[test]
fn every_format_brings_back_what_it_holds() {
    let scratch = Scratch::new();
    scratch.import("notes.sgf", NOTES, &[]);
    scratch.import("apart.sgf", "(;AB[aa][bb]AW[cc]PL[W]C[apart];W[dd])(;SZ[9];B[ee]C[small])", &[]);
    let through = |name, args: &[&str]| {
        let other = Scratch::new();
        other.json("import", &[&scratch.export(name, args)]);
        other
    };
    assert_eq!(through("out.sgf", &[]).entries(), scratch.entries());

    let records = |book: &Scratch| {
        Vec::from_iter(book.entries().into_iter().map(|(key, entry)| (key, entry.to_rapfi())))
    };
    assert_eq!(records(&through("out.db", &[])), records(&scratch));
    let packed = through("packed.db", &["--compress"]);
    assert_eq!(records(&packed), records(&scratch));
    // A database lists no moves, and a tree is made of it all the same.
    let relisted = Scratch::new();
    relisted.json("import", &[&packed.export("out.sgf", &[])]);
    assert_eq!(
        (records(&relisted), relisted.next("h8h9i9", "g7")["mark"].clone()),
        (records(&scratch), json!("*"))
    );

    let library = through("out.lib", &["--lib-encoding", "gbk"]);
    assert_eq!(
        fields(&library.show("h8h9i9"), &["comment", "labels"]),
        json!(["花月\nSure win", {"h10": "b"}])
    );
    assert_eq!(library.show("a15b14/c13/w")["comment"], "apart");
    let warnings = scratch.json("export", &[&path(&scratch.folder, "out.lib")])["warnings"].to_string();
    assert!(
        warnings.contains("another rule or size: 2") && warnings.contains("marks left out"),
        "{warnings}"
    );
}

#[test]
fn a_library_holds_values_as_labels() {
    let (scratch, other) = (Scratch::new(), Scratch::new());
    let values = "(;B[hh];W[hg](;B[ig]KV[-29990:9:1:exact:loss])(;B[jj]KV[29993:9:1:exact:win])(;B[hj]KV[-40:9:1:exact:]))";
    scratch.import("values.sgf", values, &[]);
    other.json("import", &[&scratch.export("out.lib", &[])]);
    let moves = &other.show("h8h9")["moves"];
    assert_eq!(column(moves, "label"), json!(["W13", "v40", "L10"]));
    assert_eq!(column(moves, "score"), column(&scratch.show("h8h9")["moves"], "score"));
}

#[test]
fn an_export_from_a_position_has_its_lines_and_the_way_there() {
    let scratch = Scratch::new();
    scratch.import("lines.txt", "h8h9i9g7g9\nh8h9i9j10\nh8h9h6i9\nh8i9i7g7\n", &[]);
    let out = scratch.export("part.sgf", &["--from", "h8h9g9"]);
    assert_eq!(run(&["convert", &out]).out, "h8h9g9i7i9\nh8h9g9f10\n");
    assert_eq!(
        scratch.json("export", &[&path(&scratch.folder, "part.db"), "--from", "h8h9g9"])["positions"],
        7
    );
}

#[test]
fn transpositions_are_written_in_full_until_they_are_too_many() {
    let scratch = Scratch::new();
    scratch.import("lines.txt", "h8h9j9g7e5a1\nh8h9e5g7j9\n", &[]);
    let lines = run(&["convert", &scratch.export("out.sgf", &[])]).out;
    assert!(lines.lines().map(str::len).eq([12, 12]), "{lines}");

    // Each four moves come in two orders, which doubles the lines.
    let stone = |index: usize| format!("{}{}", char::from(b'a' + (index % 15) as u8), 1 + index / 15 * 2);
    let order =
        |swapped: usize| (0..96).map(move |at| if at / 4 == swapped && at % 2 == 0 { at ^ 2 } else { at });
    let games: String = (0..25)
        .map(|swapped| format!("(;{})", sgf_moves(&order(swapped).map(stone).collect::<String>())))
        .collect();
    let (many, back) = (Scratch::new(), Scratch::new());
    many.import("many.sgf", &games, &[]);
    let out = path(&many.folder, "out.sgf");
    assert!(many.json("export", &[&out])["warnings"].to_string().contains("transpose into another: 24"));
    back.json("import", &[&out]);
    assert_eq!(back.entries(), many.entries());
}

#[test]
fn a_damaged_file_is_refused_with_its_place_and_nothing_is_imported() {
    let (scratch, source) = (Scratch::new(), Scratch::new());
    scratch.import("lines.txt", "h8i9j10\n", &[]);
    source.import("notes.sgf", NOTES, &[]);
    let cut = |name: &str, whole: &str, keep: fn(usize) -> usize| {
        let bytes = fs::read(whole).unwrap();
        fs::write(path(&scratch.folder, name), &bytes[..keep(bytes.len())]).unwrap();
        path(&scratch.folder, name)
    };
    let (before, good) = (fs::read(&scratch.book).unwrap(), source.export("good.sgf", &[]));
    for (bad, cause) in [
        (cut("cut.db", &source.export("a.db", &[]), |length| length - 3), "cut.db: entry 7, at byte"),
        (cut("cut.lib", &source.export("a.lib", &[]), |_| 40), "cut.lib: byte"),
        (cut("cut.book", &source.book, |length| length / 2), "cut.book: the book is damaged"),
        (file(&scratch.folder, "bad.sgf", "(;B[hh];W[hg])\n(;B[hh];W[zz])"), "bad.sgf: line 2"),
        (file(&scratch.folder, "value.sgf", "(;B[hh]KV[lots])"), "value.sgf: game 1: KV[lots] is no value"),
        (scratch.book.clone(), "cannot be imported into itself"),
        (path(&scratch.folder, "none.db"), "there is no file"),
    ] {
        run(&["book", "import", &scratch.book, &good, &bad]).assert_fails(1, cause);
        assert!(fs::read(&scratch.book).unwrap() == before, "{bad}");
    }
}

#[test]
fn only_a_book_is_taken_for_a_book() {
    let scratch = Scratch::new();
    run(&["book", "show", &scratch.book]).assert_fails(1, "a.book: there is no such book");
    scratch.import("notes.sgf", NOTES, &[]);
    let database = scratch.export("rapfi.db", &[]);
    let before = fs::read(&database).unwrap();
    run(&["analyse", "h8", "--book", &database]).assert_fails(1, "rapfi.db: this is not a Kagetsu book");
    run(&["book", "import", &database, &scratch.book]).assert_fails(1, "not a Kagetsu book");
    assert_eq!(fs::read(&database).unwrap(), before);
    run(&["book", "import", &scratch.book, &database, "--games"]).assert_fails(1, "holds no played games");
    run(&["book", "export", &scratch.book, "out.psq"]).assert_fails(2, "does not end in .db, .lib or .sgf");
    let named = path(&scratch.folder, "named.db");
    fs::copy(&scratch.book, &named).unwrap();
    run(&["book", "export", &named, &named]).assert_fails(1, "it is an input");
}

#[test]
fn show_gives_a_files_comment_and_branches() {
    let scratch = Scratch::new();
    scratch.import("notes.sgf", NOTES, &[]);
    let library = scratch.export("notes.lib", &[]);
    let shown = json(&["show", &library, "--move", "3"]);
    let notes = json!(["花月\nSure win", ["g7", "h10"], {"h10": "b"}]);
    assert_eq!(fields(&shown, &["comment", "branches", "labels"]), notes);
    let text = run(&["show", &library, "--move", "3"]).out;
    assert!(text.ends_with("花月\nSure win\nLabels: h10 b\nNext: g7 h10\n"), "{text}");
}
