//! The review's HTML page, in a real browser.

use kagetsu::{
    Engine, Limits, Position, Progress, Stop,
    files::Record,
    review::{ReviewOptions, html_page},
};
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
    for (width, height) in [(1280, 800), (360, 740), (667, 331)] {
        browser.open(&page, width, height);
        fits_the_screen(&mut browser, width, height);
        keeps_text_as_text(&mut browser);
        steps_by_keys(&mut browser);
        steps_by_mouse(&mut browser);
        shows_a_better_line(&mut browser);
        finds_the_marked_moves(&mut browser);
        opens_another_game(&mut browser);
        for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
            assert!(browser.events(trouble).is_empty(), "{:?}", browser.events(trouble));
        }
        assert_eq!(browser.events("Network.requestWillBeSent").len(), 1, "the page loads nothing else");
        browser.value("history.replaceState(null, '')");
    }
}

fn fits_the_screen(browser: &mut Browser, width: u32, height: u32) {
    assert!(browser.property("html", "scrollWidth").as_u64() <= Some(width.into()));
    let board = browser.property("#board", "getBoundingClientRect().toJSON()");
    assert!(
        board["width"].as_f64() > Some(310.0) && board["right"].as_f64() <= Some(width.into()),
        "{board}"
    );
    // On a phone on its side, even the longest names leave the board and its buttons in sight.
    for part in ["#board", "nav"].into_iter().filter(|_| height < 500) {
        assert!(
            browser.property(part, "getBoundingClientRect().bottom").as_f64() <= Some(height.into()),
            "{part}"
        );
    }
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
    assert_ne!(browser.count("#board .stone text"), 0);
    browser.press("m");
    assert_eq!(browser.count("#board .stone text"), 0);
}

fn steps_by_mouse(browser: &mut Browser) {
    for (target, across, stones) in [
        ("#last", 0.5, 16),
        ("#back", 0.5, 15),
        ("#graph", 0.26, 4),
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
    let second = browser.property("#board .line + .line", "dataset.point");
    assert_eq!((json!(browser.text("#lines mark")), browser.text("#rate")), (second, "White wins".into()));
    browser.press("Home");
    assert_eq!(browser.count("#board .line:not(.ahead)"), 1, "Home goes to the line's start");
    browser.press("Escape");
    assert_eq!((browser.count("#board .line"), browser.count(STONES)), (json!(0), json!(8)));
}

fn finds_the_marked_moves(browser: &mut Browser) {
    browser.press("Home");
    browser.property(
        "#graph",
        "dispatchEvent(new PointerEvent('pointerdown', {pointerType: 'touch', buttons: 1, clientX: 2000}))",
    );
    assert_eq!(browser.count(STONES), 0, "a swipe that starts on the graph chooses no move");
    browser.click("#deciding", 0.5);
    assert!(browser.text("#remark").contains("This is the deciding move"));
    assert_eq!(browser.text("#moves [data-deciding]"), browser.text("#move"));
    // With the graph this narrow, the next move is nearer to the click than the dot is.
    browser.property("#graph", "style.width = '100px'");
    browser.press("Home");
    let number = |value: serde_json::Value| value.as_str().unwrap().parse::<f64>().unwrap();
    let [x, ply] = ["cx", "data-ply"]
        .map(|name| number(browser.property("#graph circle", &format!("getAttribute('{name}')"))));
    browser.click("#graph", (x - 6.0) / 100.0);
    assert_eq!(browser.count(STONES).as_f64(), Some(ply));
}

fn opens_another_game(browser: &mut Browser) {
    browser.property("#games", "selectedIndex = 1");
    browser.property("#games", "dispatchEvent(new Event('change'))");
    assert_eq!((browser.text("#black"), browser.count(STONES)), ("花月".into(), json!(2)));
    assert_eq!(browser.count("#board .grid"), 9);
    assert!(browser.text("#move").starts_with("2. pass"));
    assert_eq!(browser.value("history.state"), 1, "Back returns to this game");
}

/// Opens the page of a review of `games`.
fn open_review(browser: &mut Browser, games: &str) {
    let folder = tempfile::tempdir().unwrap();
    let page = path(&folder, "review.html");
    run(&["review", &file(&folder, "games.sgf", games), "--nodes", "3000", "--html", &page]).succeeded();
    browser.open(&page, 390, 720);
}

#[test]
fn the_page_names_a_foul_a_record_cut_short_and_each_game() {
    let Some(mut browser) = Browser::start() else { return };
    // White's four on the g file can be blocked only at g7, which is Black's double-three.
    let (four, long) = (sgf_moves("h8g6f6g5f7g4h7g3"), "line\n".repeat(50));
    open_review(&mut browser, &format!("(;SZ[15]{four}C[{long}];B[gi]C[{long}])"));
    assert_eq!(browser.text("#ending"), "White wins: g7 is a double-three, which is forbidden to Black.");
    assert_eq!(browser.property("#card", "scrollTop = 90"), 90);
    browser.press("ArrowLeft");
    assert!(browser.text("#ending").starts_with("Black cannot block the four: g7 is a double-three"));
    assert_eq!(browser.property("#card", "scrollTop"), 0);
    assert_eq!(browser.text("#warnings"), "");

    open_review(&mut browser, "(;SZ[15];B[hh];W[hg];B[hh];W[aa])(;SZ[15];B[hh];W[ig])");
    assert!(browser.text("#warnings").contains("h8"), "{}", browser.text("#warnings"));
    assert!(browser.text("option").contains("2 moves (h8 h9)"));
    assert!(browser.text("option + option").contains("2 moves (h8 i9)"));
}

#[test]
fn the_page_of_a_stopped_review_says_so_and_names_no_deciding_move() {
    let Some(mut browser) = Browser::start() else { return };
    let record = Record::from(&CARELESS.parse::<Position>().unwrap());
    let (stop, mut options) = (Stop::new(), ReviewOptions::default());
    options.limits = Limits::nodes(3000);
    let stop_at_ten = |so_far: &Progress| {
        if so_far.done == 10 {
            stop.stop();
        }
    };
    let review = Engine::new().review(&record, &options, &stop, stop_at_ten).unwrap();
    assert!(review.stopped && review.moves.iter().all(|each| !each.deciding));
    let folder = tempfile::tempdir().unwrap();
    browser.open(&file(&folder, "review.html", &html_page(&[review])), 390, 720);
    assert!(browser.text("#warnings").starts_with("Stopped early: moves 1 to 6 are not judged"));
    assert_eq!(browser.property("#deciding", "hidden"), true);
    browser.press("Home");
    assert_eq!(browser.text("#rate"), "not judged");
}
