//! Opening, merging, splitting, importing and exporting.

use std::fs;

use super::{Gui, comment, label, on, tag};

const OPEN_RAPFI: &str = "yxsetdatabase\nrapfi.db";

/// A file in Rapfi's format, in which h8 has this tag and comment.
fn rapfi_file(tag: u8, comment: &str) -> Vec<u8> {
    let length = 5 + comment.len() as u8;
    [&[1, 0, 0, 0, 5, 0, 2, 15, 15, 7, 7, length, 0, tag, 0, 0, 0, 0], comment.as_bytes()].concat()
}

#[test]
fn a_rapfi_file_is_shown_and_never_changed() {
    let (gui, file) = (Gui::new(), rapfi_file(b'w', "theirs"));
    fs::write(gui.path("rapfi.db"), &file).unwrap();
    let printed = gui.does(&[OPEN_RAPFI, &tag('a', "h8h6"), &comment("mine", "h8"), "yxsavedatabase", "end"]);
    assert!(
        printed.starts_with("LOAD START rapfi.db\n") && printed.contains("kept in rapfi.db.book"),
        "{printed}"
    );
    assert_eq!(gui.shows(&[OPEN_RAPFI], ""), "h8:w*:");
    assert_eq!(gui.answers(&[OPEN_RAPFI], "yxquerydatabasetext", "h8"), "TEXT \"mine\"");
    assert_eq!(fs::read(gui.path("rapfi.db")).unwrap(), file);
    assert_eq!(gui.files(), ["rapfi.db", "rapfi.db.book"]);

    // What Rapfi has added since is merged in.
    fs::write(gui.path("rapfi.db"), rapfi_file(b'w', "theirs, later")).unwrap();
    let printed = gui.does(&[OPEN_RAPFI, &on("yxquerydatabasetext", "h8")]);
    assert!(printed.ends_with("TEXT \"mine\ntheirs, later\"\n"), "{printed}");
}

#[test]
fn a_damaged_file_is_refused_with_its_place_and_the_former_database_stays() {
    let gui = Gui::new();
    let mut file = rapfi_file(b'w', "whole");
    file[0] = 2;
    fs::write(gui.path("rapfi.db"), &file).unwrap();
    for command in [OPEN_RAPFI, "yxdbmerge\nrapfi.db"] {
        let printed = gui.run(&[command, &tag('a', "b2"), &on("yxquerydatabaseone", "h8")]);
        assert!(printed.contains("ERROR rapfi.db: ") && printed.contains("entry 2, at byte 23"), "{printed}");
        assert!(printed.ends_with("ONE 0 0 0 0\n"), "{printed}");
    }
    assert_eq!(gui.files(), ["kagetsu.book", "rapfi.db"]);
    assert!(gui.run(&["yxsetdatabase\nnowhere/new.db"]).contains("its folder does not exist"));
}

#[test]
fn reopening_loses_nothing_and_each_file_keeps_its_own() {
    let gui = Gui::new();
    let commands = ["yxsetdatabase\nmy 花月.db", &tag('a', "h8"), "info usedatabase 1", "info usedatabase 0"];
    assert_eq!(gui.shows(&[&commands[..], &[&tag('b', "h8"), "info usedatabase 1"]].concat(), ""), "h8:a:");
    assert_eq!(gui.shows(&[], ""), "");
    assert_eq!(gui.shows(&[commands[0]], ""), "h8:a:");
}

#[test]
fn a_read_only_database_refuses_every_change() {
    let gui = Gui::new();
    assert_eq!(gui.shows(&["info database_readonly 1"], ""), "");
    assert!(gui.files().is_empty());
    gui.does(&[&tag('a', "h8")]);
    fs::write(gui.path("rapfi.db"), rapfi_file(b'w', "")).unwrap();
    let before = fs::read(gui.path("kagetsu.book")).unwrap();
    for command in
        [&tag('b', "h8"), &comment("x", "h8"), &on("yxdeletedatabaseall", ""), "yxdbmerge\nrapfi.db"]
    {
        assert!(
            gui.run(&["info database_readonly 1", command]).contains("the database is read-only"),
            "{command}"
        );
    }
    assert_eq!(fs::read(gui.path("kagetsu.book")).unwrap(), before);
}

#[test]
fn a_merge_keeps_both_texts_and_gives_none_to_other_positions() {
    let gui = Gui::new();
    gui.does(&[
        "yxsetdatabase\nother.db",
        &comment("theirs", "h8"),
        &tag('l', "h8h6"),
        &label("h9", "B", "h8"),
    ]);
    gui.does(&[&comment("mine", "h8"), "yxdbmerge\nother.db", "yxdbmerge\nother.db", "end"]);
    assert!(gui.does(&[&on("yxquerydatabasetext", "h8")]).ends_with("TEXT \"mine\ntheirs\"\n"));
    assert_eq!(gui.answers(&[], "yxquerydatabasetext", "h8h6"), "TEXT \"\"");
    assert_eq!(gui.shows(&[], "h8"), "f8:l*: g8::B h10:l*: h6:l*: h7::B h9::B i8::B j8:l*:");
    assert!(gui.run(&["yxdbmerge\n./kagetsu.book"]).contains("cannot be imported into itself"));
}

#[test]
fn a_split_holds_what_follows_the_shown_position_and_the_way_there() {
    let gui = Gui::new();
    gui.does(&[&tag('w', "h8j9a1b1"), &comment("on the way", "h8"), &tag('l', "h8j9a2"), &tag('d', "h8h6")]);
    gui.does(&[&on("yxquerydatabaseallt", "h8j9a1"), "yxdbsplit\npart.db"]);
    let open = ["yxsetdatabase\npart.db"];
    assert_eq!(gui.shows(&open, "h8j9a1"), "b1:w*:");
    assert_eq!(gui.shows(&open, "h8j9"), "a1::");
    assert_eq!(gui.answers(&open, "yxquerydatabasetext", "h8"), "TEXT \"on the way\"");
    assert_eq!(gui.answers(&open, "yxquerydatabaseone", "h8h6"), "ONE 0 0 0 0");
}

#[test]
fn a_library_goes_out_and_comes_in_with_its_texts() {
    let gui = Gui::new();
    gui.does(&[&comment("a note", "h8j9"), &label("a1", "A", "h8j9"), "yxdbtolib\nout.lib"]);
    let commands = ["yxsetdatabase\nnew.db", "yxlibtodb\nout.lib"];
    assert_eq!(gui.shows(&commands, "h8j9"), "a1::A");
    assert_eq!(gui.answers(&commands[..1], "yxquerydatabasetext", "h8f9"), "TEXT \"a note\"");
}

#[test]
fn a_table_lists_this_rule_or_all_and_no_export_replaces_a_file() {
    let gui = Gui::new();
    gui.does(&[
        &comment("a, \\\"b\\\"", ""),
        &label("h8", "A", ""),
        &on("yxedittvddatabase 7 119 -29990 12", "h8"),
    ]);
    gui.does(&["INFO rule 0", &tag('x', ""), "INFO rule 2", "yxdbtotxt\none.csv", "yxdbtotxtall\nall.csv"]);
    let table = "rule,size,position,tag,value,depth,bound,comment,labels\n\
        renju,15,//b,,0,0,none,\"a, \"\"b\"\"\",h8 A\nrenju,15,h8//w,w,-29990,12,exact,,\n";
    assert_eq!(fs::read_to_string(gui.path("one.csv")).unwrap(), table);
    assert!(fs::read_to_string(gui.path("all.csv")).unwrap().contains("\nfreestyle,15,//b,x,"));
    for command in ["yxdbsplit", "yxdbtolib", "yxdbtotxtall"] {
        assert!(gui.run(&[command, "one.csv"]).contains("ERROR one.csv: it exists already"), "{command}");
    }
    assert_eq!(fs::read_to_string(gui.path("one.csv")).unwrap(), table);
}

#[test]
fn no_text_of_a_file_passes_for_a_move() {
    let gui = Gui::new();
    fs::write(gui.path("rapfi.db"), rapfi_file(b'\n', "@BTXT@00a\r7,7\u{8}a\0\\\"\n7,7")).unwrap();
    let printed = gui.does(&[OPEN_RAPFI, &on("yxquerydatabaseall", ""), &on("yxquerydatabaseallt", "h8")]);
    assert!(
        printed.contains("\n7 7 -1 0 0 0 1\n") && printed.contains("\n0 0 -1 0 0 0 0 a_7,7\n"),
        "{printed}"
    );
    assert!(printed.ends_with("TEXT \"a\\\\\\\"\n7,7\"\n"), "{printed}");
    assert!(gui.run(&["yxdbmerge\nno\r7,7"]).contains("ERROR no 7,7: "));
}
