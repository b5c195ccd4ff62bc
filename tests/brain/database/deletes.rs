//! Deleting positions, and all that follows them.

use super::{Gui, comment, label, on, tag};

/// After h8 j9: a win in 11, a loss of unknown length, a draw, and a move with a losing reply.
fn analysed() -> Gui {
    let gui = Gui::new();
    gui.does(&[
        &on("yxedittvddatabase 7 119 -29990 12", "h8j9a1"),
        &comment("below the win", "h8j9a1b1c1"),
        &tag('l', "h8j9a2"),
        &tag('d', "h8j9a3"),
        &tag('l', "h8j9a4b4"),
        &label("a4", "A", "h8j9"),
    ]);
    gui
}

#[test]
fn a_filter_takes_its_own_moves_and_spares_the_labels_of_the_rest() {
    for (filter, left) in [
        ("", ""),
        ("w", "a2:l*: a3:d: a4::A"),
        ("l", "a1:w11: a3:d: a4::A"),
        ("wl", "a3:d: a4::A"),
        ("nonwl", "a1:w11: a2:l*:"),
        ("wld", "a4::A"),
        ("nonwld", "a1:w11: a2:l*: a3:d:"),
        ("wlnostep", "a1:w11: a3:d: a4::A"),
        ("wlinstep 11", "a2:l*: a3:d: a4::A"),
        ("wlinstep 10", "a1:w11: a2:l*: a3:d: a4::A"),
    ] {
        let gui = analysed();
        assert_eq!(
            gui.shows(&[&on(&format!("yxdeletedatabaseall {filter}"), "h8j9")], "h8j9"),
            left,
            "{filter}"
        );
        assert_eq!(gui.shows(&[], "h8j9a1b1").is_empty(), !left.contains("a1"), "{filter}");
        assert_eq!(gui.shows(&[], "h8j9a4").is_empty(), !left.contains("a4"), "{filter}");
    }
}

#[test]
fn a_recursive_filter_looks_below_the_moves_that_stay() {
    let gui = analysed();
    assert!(gui.does(&[&on("yxdeletedatabaseall lrecursive", "h8")]).contains("positions deleted: 2;"));
    assert_eq!(gui.shows(&[], "h8j9"), "a1:w11: a3:d: a4::A");
    assert_eq!(gui.shows(&[], "h8j9a4"), "");
}

#[test]
fn a_position_that_another_line_leads_to_is_spared() {
    let gui = analysed();
    gui.does(&[&comment("another order", "h8j9c1b1")]);
    let printed = gui.does(&[&on("yxdeletedatabaseall w", "h8j9")]);
    assert!(printed.contains("deleted: 2; kept, since other lines lead to them: 1"), "{printed}");
    assert_eq!(gui.answers(&[], "yxquerydatabasetext", "h8j9c1b1a1"), "TEXT \"below the win\"");
    // Once both lines go, so does the position in which they meet.
    gui.does(&[&comment("again", "h8j9a1b1"), &on("yxdeletedatabaseall", "h8")]);
    assert!(gui.does(&["yxdbcheck"]).ends_with("positions: 2\n"));
}

#[test]
fn one_position_goes_with_its_label_and_leaves_what_follows() {
    let gui = analysed();
    assert_eq!(gui.shows(&[&on("yxdeletedatabaseone", "h8j9a4")], "h8j9"), "a1:w11: a2:l*: a3:d:");
    assert_eq!(gui.shows(&[], "h8j9a4"), "b4:l*:");
}
