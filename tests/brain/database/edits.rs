//! Tags, values, comments and labels.

use super::{Gui, comment, label, on, tag};
use crate::harness::DOUBLE_THREE;

#[test]
fn tags_and_win_rates_are_found_again_in_every_mirror_image() {
    let gui = Gui::new();
    let printed = gui.does(&[
        &on("yxedittvddatabase 7 -1 -120 20", "h8h9j9"),
        &on("yxedittvddatabase 7 87 -29990 12", "h8h9i9"),
        &on("yxedittvddatabase 7 76 29993 9", "h8h9h6"),
        &tag('D', "h8h9h10"),
        &tag('w', "h8h9h7"),
        &tag('X', "h8h9h5"),
        &on("yxsetbestmovedatabase", "h8h9h4"),
    ]);
    assert!(
        printed.contains("ONE -1 -120 20 3 64%\nONE 119 -29990 12 3 w11\nONE 108 29993 9 3 l8\n"),
        "{printed}"
    );
    assert_eq!(gui.shows(&[], "h8h9"), "f9:64%: g9:w11: h10:d: h4:!: h5:x: h6:l8: h7:w*: i9:w11: j9:64%:");
    assert_eq!(gui.shows(&[], "h8i8"), "d8:!: e8:x: f8:l8: g8:w*: i10:64%: i6:64%: i7:w11: i9:w11: j8:d:");
    assert_eq!(gui.shows(&[], "h8"), "g8:: h7:: h9:: i8::");
    assert_eq!(gui.shows(&["INFO rule 0"], "h8h9"), "");
    assert_eq!(gui.files(), ["kagetsu.book"]);
}

#[test]
fn each_field_is_edited_alone() {
    let gui = Gui::new();
    let edit = |fields: &str| gui.answers(&[], &format!("yxedittvddatabase {fields}"), "h8");
    assert_eq!(gui.answers(&[], "yxquerydatabaseone", "h8"), "ONE 0 0 0 0");
    assert_eq!(edit("2 -1 77 0"), "ONE -1 77 0 3 40%");
    assert_eq!(edit("4 -1 0 18"), "ONE -1 77 18 3 40%");
    assert_eq!(edit("1 97 0 0"), "ONE 97 77 18 3 a");
    assert_eq!(edit("1 -1 0 0"), "ONE -1 77 18 3 40%");
    assert_eq!(edit("3 119 -29990 0"), "ONE 119 -29990 18 3 w11");
    assert_eq!(edit("1 108 0 0"), "ONE 108 0 18 0 l*");
    let best = [on("yxsetbestmovedatabase", "h8"), on("yxclearbestmovedatabase", "h8")];
    assert_eq!(gui.shows(&[&best[0]], ""), "h8:!:");
    assert_eq!(gui.shows(&[&best[1]], ""), "h8:l*:");
    assert_eq!(edit("1 -1 0 0"), "ONE -1 0 18 0");
}

#[test]
fn a_comment_keeps_its_lines_quotes_and_script() {
    let (gui, text) = (Gui::new(), "one\nend\n\nsay \\\"hi\\\" C:\\\\x 花月");
    gui.does(&[&comment("o", "h8h9i9"), &comment(&format!(" {text} "), "h8h9i9"), "end"]);
    let printed = gui.does(&[&on("yxquerydatabaseallt", "h8i8i9")]);
    assert!(printed.ends_with(&format!("REFRESH\nDONE\nTEXT \"{text}\"\n")), "{printed}");
    assert!(gui.does(&[&on("yxquerydatabaseall", "h8h9")]).contains("\n8 8 -1 0 0 0 1\n"));
    assert_eq!(gui.answers(&[&comment("", "h8h9i9")], "yxquerydatabasetext", "h8h9i9"), "TEXT \"\"");
}

#[test]
fn a_label_stands_on_each_image_of_its_point_and_is_cut_between_characters() {
    let gui = Gui::new();
    gui.does(&[&label("i9", "A", "h8h9"), &label("h6", "old", "h8h9"), &label("h6", "a黑胜", "h8h9")]);
    assert_eq!(gui.shows(&[], "h8g8"), "g7::A g9::A j8::a黑");
    assert_eq!(gui.shows(&[&label("g9", "", "h8h9"), &label("a1", "", "h8h9")], "h8h9"), "g9:: h6::a黑 i9::");
    assert!(gui.run(&[&label("h9", "B", "h8h9")]).contains("ERROR 7,8 is no empty point"));
}

#[test]
fn a_foul_is_not_listed() {
    let gui = Gui::new();
    let commands = [&*label("g10", "A", DOUBLE_THREE), &label("h8", "B", DOUBLE_THREE)];
    assert_eq!(gui.shows(&commands, DOUBLE_THREE), "h8::B");
}

#[test]
fn a_pass_is_no_stone() {
    let gui = Gui::new();
    gui.does(&["yxedittextdatabase \"passed\"7,7\n-1,-1\ndone"]);
    assert!(gui.does(&["yxquerydatabasetext\n7,7\n-1,-1\ndone"]).ends_with("TEXT \"passed\"\n"));
    assert_eq!(gui.shows(&[], "h8"), "");
}

#[test]
fn a_bad_path_changes_nothing_and_a_query_leaves_the_game_alone() {
    let gui = Gui::new();
    let printed =
        gui.run(&[&tag('w', "h8h8"), &tag('w', "h8p1"), &on("yxquerydatabaseall", "h8"), "PLAY 7,7"]);
    assert!(
        printed.contains("ERROR 7,7 already holds a stone\nERROR 15,0 is off the 15x15 board"),
        "{printed}"
    );
    assert!(printed.ends_with("DONE\n7,7\n"), "{printed}");
    assert!(gui.does(&["yxdbcheck"]).ends_with("the database is sound; positions: 0\n"));
}
