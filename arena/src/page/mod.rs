//! An event as one page. Its script draws what is worked out here, and knows no rules.
//!
//! The page is made to be published, so it holds no entrant's command, options or environment.

use kagetsu_rules::{Color, Game, Point, parse_moves};
use serde::Serialize;

use crate::{Error, GameRecord, OpeningSource, Plan, Player, Reason, Results, Standing, Wdl};

/// The games that can be stepped through. They make a page of about 8 MB.
const MAX_GAMES: usize = 10_000;

/// The `Event` of page.js, which describes the fields.
#[derive(Serialize)]
struct EventData<'a> {
    title: &'a str,
    facts: Vec<String>,
    notes: Vec<String>,
    size: usize,
    players: Vec<PlayerData<'a>>,
    games: Vec<GameData>,
}

#[derive(Serialize)]
struct PlayerData<'a> {
    name: &'a str,
    limits: String,
    elo: String,
    total: Wdl,
    forfeits: u64,
    against: Vec<Wdl>,
}

#[derive(Serialize)]
struct GameData {
    number: u64,
    round: u64,
    black: String,
    white: String,
    winner: Option<&'static str>,
    ending: String,
    opening: String,
    given: usize,
    moves: Vec<String>,
    times: Vec<u64>,
    scores: Vec<Option<i32>>,
    five: Vec<String>,
}

pub(crate) fn html(results: &Results) -> Result<String, Error> {
    let Results { header, tally, .. } = results;
    let (plan, ranking) = (&header.plan, tally.ranking());
    let games: Vec<GameRecord> = results.games()?.take(MAX_GAMES).collect::<Result<_, _>>()?;
    let is_even = plan.players.iter().all(|player| limits(player) == limits(&plan.players[0]));
    let player = |line: &Standing| PlayerData {
        name: &plan.players[line.player].name,
        limits: if is_even { String::new() } else { limits(&plan.players[line.player]) },
        elo: line.elo.map(|elo| elo.to_string()).unwrap_or_default(),
        total: line.total,
        forfeits: line.forfeits.losses,
        against: ranking.iter().map(|other| tally.between(line.player, other.player)).collect(),
    };
    let data = EventData {
        title: header.title(),
        facts: facts(results, &games, is_even.then(|| limits(&plan.players[0]))),
        notes: notes(results),
        size: plan.size.get(),
        players: ranking.iter().map(player).collect(),
        games: games.into_iter().map(|record| game(record, plan)).collect::<Result<_, _>>()?,
    };
    // Without a `<`, no name can end the script element that holds the data.
    let data = serde_json::to_string(&data).expect("the page's data is plain").replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a slot.
    Ok(include_str!("page.html")
        .replacen("{style}", include_str!("page.css"), 1)
        .replacen("{script}", include_str!("page.js"), 1)
        .replacen("{data}", &data, 1))
}

/// The short phrases under the title.
fn facts(results: &Results, games: &[GameRecord], limits: Option<String>) -> Vec<String> {
    let (plan, played, planned) = (&results.header.plan, results.tally.games(), results.header.total_games());
    let dates = || games.iter().filter_map(GameRecord::date);
    let dates = dates().min().zip(dates().max());
    let facts = [
        dates.map(|(first, last)| if first == last { first.into() } else { format!("{first} to {last}") }),
        Some(format!("{0}, {1}\u{d7}{1}", plan.rule, plan.size)),
        (plan.players.len() > 2).then(|| if plan.gauntlet { "gauntlet" } else { "round robin" }.into()),
        limits,
        Some(match (&plan.openings, plan.opening_rule()) {
            (_, Some(rule)) => format!("opening rule {rule}"),
            (OpeningSource::Rule(_), None) => "from the empty board".into(),
            _ => "given openings".into(),
        }),
        Some(if played < planned && results.header.sprt.is_none() {
            format!("{played} of {planned} games")
        } else {
            format!("{played} games")
        }),
    ];
    facts.into_iter().flatten().collect()
}

fn notes(results: &Results) -> Vec<String> {
    let day = |time: &str| time.get(..10).unwrap_or(time).to_string();
    let changes = results.changes.iter().map(|change| format!("{}: {change}", day(&change.time)));
    let cut = (results.tally.games() > MAX_GAMES as u64)
        .then(|| format!("The tables count all games, but only the first {MAX_GAMES} are shown."));
    results.repeats_in_words().into_iter().chain(cut).chain(changes).collect()
}

/// A player's clock and other limits, in words.
fn limits(player: &Player) -> String {
    let seconds = |ms: u64| (ms > 0).then(|| format!("{} s", ms as f64 / 1000.0));
    let increment = seconds(player.clock.increment_ms).map(|time| format!(" + {time} a move"));
    let parts = [
        seconds(player.clock.match_ms).map(|time| format!("{time} a game{}", increment.unwrap_or_default())),
        seconds(player.clock.turn_ms).map(|time| format!("up to {time} a move")),
        (player.nodes > 0).then(|| format!("{} nodes a move", player.nodes)),
        (player.depth > 0).then(|| format!("depth {}", player.depth)),
        (player.threads > 1).then(|| format!("{} threads", player.threads)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn game(record: GameRecord, plan: &Plan) -> Result<GameData, Error> {
    let game = record.replay(plan)?;
    let five = record.winner.filter(|_| record.reason == Reason::Five).map(|winner| row(&game, winner));
    Ok(GameData {
        number: record.game,
        round: plan.round_of(record.game),
        winner: record.winner.map(Color::name),
        ending: ending(&record),
        opening: record.procedure.map(|procedure| procedure.steps).unwrap_or_default(),
        given: parse_moves(&record.opening).map_or(0, |moves| moves.len()),
        moves: game.moves().iter().map(ToString::to_string).collect(),
        five: five.into_iter().flatten().map(|point| point.to_string()).collect(),
        black: record.black,
        white: record.white,
        times: record.times_ms,
        scores: record.scores,
    })
}

/// The stones of the winning row that the last move made.
fn row(game: &Game, winner: Color) -> Vec<Point> {
    let Some(last) = game.moves().last().and_then(|played| played.point()) else { return Vec::new() };
    let stones = game.position().stones(winner);
    let ray = |(right, up): (i64, i64)| {
        let at = move |steps: i64| {
            game.size().point(last.col() as i64 + steps * right, last.row() as i64 + steps * up)
        };
        (1..).map_while(at).take_while(|&point| stones.contains(point))
    };
    let line = |(right, up): (i64, i64)| {
        ray((right, up)).chain(ray((-right, -up))).chain([last]).collect::<Vec<_>>()
    };
    // An overline that comes with an exact five is not what won.
    let rows = [(1, 0), (0, 1), (1, 1), (1, -1)].map(line).into_iter().filter(|row| row.len() >= 5);
    rows.min_by_key(Vec::len).unwrap_or_default()
}

/// How a game ended. An engine's own words are left out, since they may name its owner's files.
fn ending(record: &GameRecord) -> String {
    let how = match record.reason {
        Reason::Five => "five in a row",
        Reason::DoubleThree => "Black made a forbidden double-three",
        Reason::DoubleFour => "Black made a forbidden double-four",
        Reason::Overline => "Black made a forbidden overline",
        Reason::TwoPasses => "both passed",
        Reason::FullBoard => "the board is full",
        Reason::MoveLimit => "the limit on stones was reached",
        Reason::Adjudication => "both engines' scores agreed",
        Reason::Time => "ran out of time",
        Reason::Hang => "stopped answering",
        Reason::Crash => "crashed",
        Reason::Refusal => "refused the board",
        Reason::Junk => "gave no readable answer",
        Reason::IllegalMove => "made an illegal move",
        Reason::IllegalStep => "took an illegal opening step",
    };
    match (record.winner, record.offender()) {
        (Some(winner), Some(_)) => format!("{winner} wins by forfeit: {} {how}", !winner),
        (Some(winner), None) => format!("{winner} wins: {how}"),
        (None, _) => format!("Draw: {how}"),
    }
}
