//! The last line of `--json`.

use kagetsu_arena::{Encounter, Estimate, Pentanomial, Results, Sprt, Standing, Tally, Wdl};
use kagetsu_rules::opening::Canonical;
use serde_json::{Map, Value, json};

use crate::output::rounded;

pub fn summary(results: &Results) -> Value {
    let Results { header, tally, .. } = results;
    let (names, standings) = (tally.names(), tally.standings());
    let first_pairs = &tally.encounters()[0].pairs;
    let cell = |(&[black, white], endings): (&[usize; 2], &kagetsu_arena::Endings)| {
        let who = json!({ "black": names[black], "white": names[white] });
        joined([who, games(endings.values().copied().sum()), json!({ "endings": endings })])
    };
    joined([
        json!({ "games": tally.games(), "planned": header.total_games(), "forfeits": tally.forfeits() }),
        games(standings[0].total),
        elo(standings[0].elo),
        json!({
            "sprt": header.sprt.map(|test| sprt(test, first_pairs)),
            "standings": Vec::from_iter(standings.iter().map(|line| standing(tally, line))),
            "encounters": Vec::from_iter(tally.encounters().iter().map(|pairs| encounter(tally, pairs))),
            "cross_table": Vec::from_iter(tally.cross_table().iter().map(cell)),
            "black": games(tally.black()),
            "starter": header.plan.opening_rule().map(|_| games(tally.starter())),
            "canonical_openings": header.plan.opening_rule().map(|_| canonical(tally)),
        }),
    ])
}

/// One object with the fields of all `objects`.
fn joined<const N: usize>(objects: [Value; N]) -> Value {
    let fields = objects.into_iter().filter_map(|object| match object {
        Value::Object(fields) => Some(fields),
        _ => None,
    });
    Value::Object(fields.flatten().collect())
}

fn games(games: Wdl) -> Value {
    joined([json!(games), json!({ "score": games.score().map(rounded) })])
}

/// To two decimals, and never -0. What is infinite becomes null.
fn figure(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn elo(estimate: Option<Estimate>) -> Value {
    let part = |of: fn(Estimate) -> f64| estimate.map(of).map(figure);
    json!({ "elo": part(|all| all.elo), "elo_low": part(|all| all.low), "elo_high": part(|all| all.high) })
}

fn sprt(test: Sprt, pairs: &Pentanomial) -> Value {
    let (lower, upper) = test.bounds();
    let state = json!({
        "llr": figure(test.llr(pairs)),
        "lower": figure(lower),
        "upper": figure(upper),
        "verdict": test.verdict(pairs),
    });
    joined([json!(test), state])
}

fn standing(tally: &Tally, line: &Standing) -> Value {
    joined([
        json!({ "name": tally.names()[line.player], "games": line.total.games(), "forfeits": line.forfeits.losses }),
        games(line.total),
        elo(line.elo),
        json!({ "forfeit_wins": line.forfeits.wins }),
    ])
}

fn encounter(tally: &Tally, encounter: &Encounter) -> Value {
    let figures = |pairs: Pentanomial| {
        let normalized = json!({ "normalized_elo": pairs.normalized_elo().map(figure) });
        joined([json!({ "pentanomial": pairs }), elo(pairs.elo()), normalized])
    };
    joined([
        json!({ "players": encounter.players.map(|player| &tally.names()[player]) }),
        figures(encounter.pairs),
        json!({ "without_forfeits": figures(encounter.clean_pairs) }),
    ])
}

fn canonical(tally: &Tally) -> Map<String, Value> {
    let counts = Canonical::all().map(|opening| (opening.code(), tally.canonical(&opening.code())));
    counts.filter(|&(_, count)| count > 0).map(|(code, count)| (code, count.into())).collect()
}
