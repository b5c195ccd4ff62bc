//! An event's page, in a real browser.

use serde_json::{Value, json};

use crate::{Hall, browser::Browser, pick};

const NAME: &str = "</script><script>document.title='broken'</script><!-- {data} <b>";
const TITLE: &str = "Cup <img src=x> &amp; 花月";
const STONES: &str = "#board .stone";

fn event(more: &str) -> String {
    format!(
        "name = '{TITLE}'\ngames = 2\ndraw-after = 60\nhtml = 'cup.html'\n\
         each = {{ startup = 60, memory = 64, env.TOKEN = 'private' }}\n\
         [[engine]]\nname = \"{NAME}\"\nnodes = 3000\n\
         [[engine]]\nname = '{}'\nnodes = 20\noption.strength = 0\n{more}",
        "W".repeat(100)
    )
}

#[test]
fn an_event_that_gains_an_entrant_ends_in_a_page_that_works() {
    let Some(mut browser) = Browser::start() else { return };
    let hall = Hall::new();
    hall.write("cup.toml", &event(""));
    hall.play("--config cup.toml");
    hall.write("cup.toml", &event("[[engine]]\nname = 'late'\nnodes = 100\n"));
    hall.play("--config cup.toml");
    let report = hall.play("--report cup.jsonl");
    assert!(!hall.read("cup.html").contains("private"));

    let page = hall.0.path().join("cup.html").display().to_string();
    for (width, height) in [(1280, 800), (360, 740)] {
        browser.open(&page, width, height);
        assert!(browser.property("html", "scrollWidth").as_u64() <= Some(width.into()));
        assert_eq!((browser.text("title"), browser.text("h1")), (TITLE.into(), TITLE.into()));
        assert_eq!((browser.count("script"), browser.count("b, img")), (json!(2), json!(0)));
        assert!(browser.text("#notes").contains("late was added."));
        shows_the_standings(&mut browser, &report.summary);
        steps_through_a_game(&mut browser, &report.games[0]);
        finds_the_games_of_two_players(&mut browser);
        for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
            assert!(browser.events(trouble).is_empty(), "{:?}", browser.events(trouble));
        }
        assert_eq!(browser.events("Network.requestWillBeSent").len(), 1, "the page loads nothing else");
    }
    browser.open("/dev/null", 1280, 800);
    browser.open(&format!("{page}#game-5"), 1280, 800);
    assert!(browser.text("#caption").starts_with("Game 5 "));
}

fn shows_the_standings(browser: &mut Browser, summary: &Value) {
    let rows = browser.value(
        "[...document.querySelectorAll('#standings tbody tr')].map(({cells}) =>
            [cells[1].firstChild, cells[5], cells[6], cells[7]].map((cell) => cell.textContent).join(' '))",
    );
    let mut lines = summary["standings"].as_array().unwrap().clone();
    lines.sort_by(|a, b| b["score"].as_f64().partial_cmp(&a["score"].as_f64()).unwrap());
    let expected: Vec<_> =
        lines.iter().map(|line| pick(line, &["name", "wins", "draws", "losses"])).collect();
    assert_eq!(rows, json!(expected));
    assert_eq!((browser.count("#grid button"), browser.count("#list button")), (json!(6), json!(6)));
}

fn steps_through_a_game(browser: &mut Browser, game: &Value) {
    let moves = pick(game, &["moves"]);
    let shown = browser
        .value("[...document.querySelectorAll('.stone')].map((stone) => stone.dataset.point).join('')");
    assert_eq!((shown, browser.text("#black")), (json!(moves), NAME.into()));
    assert_eq!(
        (browser.text("#ending"), browser.count(".ring.five")),
        ("Black wins: five in a row".into(), json!(5))
    );
    for (key, stones) in [("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2)] {
        browser.press(key);
        assert_eq!(browser.count(STONES), stones, "after {key}");
    }
    for (target, stones) in [("#forward", 3), ("#back", 2), ("#board .stone", 1), ("#first", 0)] {
        browser.click(target, 0.5);
        assert_eq!(browser.count(STONES), stones, "after {target}");
    }
    browser.click("#slider", 0.995);
    assert_eq!(browser.count(STONES), moves.matches(char::is_alphabetic).count());
    browser.press("n");
    assert_eq!((browser.text("#white"), browser.value("location.hash")), (NAME.into(), json!("#game-2")));
}

fn finds_the_games_of_two_players(browser: &mut Browser) {
    browser.click("#grid tbody tr:nth-child(2) td:last-child button", 0.5);
    assert_eq!(browser.count("#list button"), 2);
    assert!(!browser.text("#list").contains(NAME));
    browser.click("#list button:last-child", 0.5);
    assert!(browser.text("#caption").starts_with("Game 6 "));
}
