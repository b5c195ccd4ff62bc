//! The review's HTML page, in a real browser.

use serde_json::json;

use crate::{CARELESS, browser::Browser, file, path, run, sgf_moves};

const NAME: &str = "</script><script>document.title='broken'</script><!-- {data}";
const COMMENT: &str = "<b>bold</b> &amp; <img src=x>";
const STONES: &str = "#board .stone";

#[test]
fn the_page_works_by_mouse_and_keys_on_a_desktop_and_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    let (moves, long) = (sgf_moves(CARELESS), "W".repeat(100));
    let games = format!("(;SZ[15]PB[{NAME}]PW[{long}]{moves}C[{COMMENT}])(;SZ[9]PB[花月]AB[aa];W[ee];B[])");
    let page = path(&folder, "review.html");
    run(&["review", &file(&folder, "games.sgf", &games), "--nodes", "3000", "--html", &page]).succeeded();
    for (width, height) in [(1280, 800), (360, 740)] {
        browser.open(&page, width, height);
        fits_the_screen(&mut browser, width);
        keeps_text_as_text(&mut browser);
        steps_by_keys(&mut browser);
        steps_by_mouse(&mut browser);
        shows_a_better_line(&mut browser);
        opens_another_game(&mut browser);
        for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
            assert!(browser.events(trouble).is_empty(), "{:?}", browser.events(trouble));
        }
        assert_eq!(browser.events("Network.requestWillBeSent").len(), 1, "the page loads nothing else");
    }
}

fn fits_the_screen(browser: &mut Browser, width: u32) {
    assert!(browser.property("html", "scrollWidth").as_u64() <= Some(width.into()));
    let board = browser.property("#board", "getBoundingClientRect().toJSON()");
    assert!(
        board["width"].as_f64() > Some(320.0) && board["right"].as_f64() <= Some(width.into()),
        "{board}"
    );
}

fn keeps_text_as_text(browser: &mut Browser) {
    assert_eq!((browser.text("#black"), browser.text("#comment")), (NAME.into(), COMMENT.into()));
    assert!(browser.text("title").starts_with(NAME) && browser.text("option").contains(NAME));
    assert_eq!((browser.count("script"), browser.count("b, img")), (json!(2), json!(0)));
}

fn steps_by_keys(browser: &mut Browser) {
    assert_eq!(browser.count(STONES), 16);
    for (key, stones) in
        [("ArrowRight", 16), ("ArrowLeft", 15), ("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1)]
    {
        browser.press(key);
        assert_eq!(browser.count(STONES), stones, "after {key}");
    }
    browser.press("n");
    assert_ne!(browser.text("#remark"), "");
    assert_ne!(browser.count("#board text.black:not(:empty)"), 0);
    browser.press("m");
    assert_eq!(browser.count("#board text.black:not(:empty)"), 0);
}

fn steps_by_mouse(browser: &mut Browser) {
    for (target, across, stones) in [
        ("#last", 0.5, 16),
        ("#back", 0.5, 15),
        ("#graph", 0.25, 4),
        ("#forward", 0.5, 5),
        ("#moves button:nth-child(9)", 0.5, 9),
        ("#board [data-point=h7]", 0.5, 7),
    ] {
        browser.click(target, across);
        assert_eq!(browser.count(STONES), stones, "after {target}");
    }
    assert_eq!(browser.property("#board .forbidden", "dataset.point"), "g7");
    browser.click("#back", 0.5);
    assert_eq!(browser.count("#board .forbidden"), 0);
}

fn shows_a_better_line(browser: &mut Browser) {
    browser.press("End");
    assert_eq!(
        (browser.text("#lines"), browser.count("#board .better")),
        ("Expected play: n13".into(), json!(0))
    );
    browser.click("#moves button:nth-child(8)", 0.5);
    assert!(browser.text("#remark").contains("White misses a win by fours"));
    assert_eq!(browser.count("#board .better"), 1);
    browser.click("#lines button", 0.5);
    assert_eq!(browser.count("#board [data-point=m13]"), 0, "the line replaces the move played");
    assert_eq!(browser.count("#board .line:not(.ahead)"), 1);
    browser.press("ArrowRight");
    assert_eq!(browser.count("#board .line:not(.ahead)"), 2);
    browser.press("Escape");
    assert_eq!((browser.count("#board .line"), browser.count(STONES)), (json!(0), json!(8)));
}

fn opens_another_game(browser: &mut Browser) {
    browser.property("#games", "selectedIndex = 1");
    browser.property("#games", "dispatchEvent(new Event('change'))");
    assert_eq!((browser.text("#black"), browser.count(STONES)), ("花月".into(), json!(2)));
    assert_eq!(browser.count("#board .grid"), 9);
    assert!(browser.text("#move").starts_with("2. pass"));
}
