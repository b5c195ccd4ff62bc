//! A match's figures, in the shape of the last line of `kagetsu match --json`.

use kagetsu_rules::opening::Canonical;
use serde::{Serialize, Serializer};

use crate::{Endings, Estimate, Pentanomial, Results, Sprt, Verdict, Wdl};

/// Everything that is reported of a match. docs/tournaments.md describes the fields.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    games: u64,
    distinct_games: u64,
    planned: u64,
    forfeits: u64,
    #[serde(flatten)]
    score: Score,
    #[serde(flatten)]
    elo: Elo,
    sprt: Option<SprtState>,
    standings: Vec<PlayerLine<'a>>,
    encounters: Vec<EncounterLine<'a>>,
    cross_table: Vec<CrossTableLine<'a>>,
    black: Score,
    starter: Option<Score>,
    canonical_openings: Option<OpeningCounts>,
}

#[derive(Debug, Serialize)]
struct Score {
    #[serde(flatten)]
    games: Wdl,
    score: Option<f64>,
}

#[derive(Debug, Serialize)]
struct Elo {
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
}

#[derive(Debug, Serialize)]
struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    lower: f64,
    upper: f64,
    verdict: Option<Verdict>,
}

#[derive(Debug, Serialize)]
struct PlayerLine<'a> {
    name: &'a str,
    games: u64,
    forfeits: u64,
    #[serde(flatten)]
    score: Score,
    #[serde(flatten)]
    elo: Elo,
    forfeit_wins: u64,
}

#[derive(Debug, Serialize)]
struct EncounterLine<'a> {
    players: [&'a str; 2],
    #[serde(flatten)]
    pairs: PairFigures,
    without_forfeits: PairFigures,
    repeated_pairs: u64,
}

#[derive(Debug, Serialize)]
struct PairFigures {
    pentanomial: Pentanomial,
    #[serde(flatten)]
    elo: Elo,
    normalized_elo: Option<f64>,
}

#[derive(Debug, Serialize)]
struct CrossTableLine<'a> {
    black: &'a str,
    white: &'a str,
    #[serde(flatten)]
    score: Score,
    endings: &'a Endings,
}

/// An object whose keys keep the order of the canonical openings.
#[derive(Debug)]
struct OpeningCounts(Vec<(String, u64)>);

impl Serialize for OpeningCounts {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(code, count)| (code, count)))
    }
}

impl<'a> Summary<'a> {
    /// The figures of `results`.
    pub fn new(results: &'a Results) -> Summary<'a> {
        let Results { header, tally, .. } = results;
        let (name, standings) = (|player: usize| tally.names()[player].as_str(), tally.standings());
        let players = standings.iter().map(|line| PlayerLine {
            name: name(line.player),
            games: line.total.games(),
            forfeits: line.forfeits.losses,
            score: line.total.into(),
            elo: line.elo.into(),
            forfeit_wins: line.forfeits.wins,
        });
        let encounters = tally.encounters().iter().map(|encounter| EncounterLine {
            players: encounter.players.map(name),
            pairs: encounter.pairs.into(),
            without_forfeits: encounter.clean_pairs.into(),
            repeated_pairs: encounter.repeated_pairs,
        });
        let cross_table = tally.cross_table().iter().map(|(&[black, white], endings)| CrossTableLine {
            black: name(black),
            white: name(white),
            score: endings.values().copied().sum::<Wdl>().into(),
            endings,
        });
        let seen = Canonical::all().map(|opening| (opening.code(), tally.canonical(&opening.code())));
        let opening_rule = header.plan.opening_rule();
        Summary {
            games: tally.games(),
            distinct_games: tally.distinct_games(),
            planned: header.total_games(),
            forfeits: tally.forfeits(),
            score: standings[0].total.into(),
            elo: standings[0].elo.into(),
            sprt: header.sprt.map(|test| SprtState::new(test, &tally.encounters()[0].pairs)),
            standings: players.collect(),
            encounters: encounters.collect(),
            cross_table: cross_table.collect(),
            black: tally.black().into(),
            starter: opening_rule.map(|_| tally.starter().into()),
            canonical_openings: opening_rule.map(|_| OpeningCounts(seen.filter(|&(_, n)| n > 0).collect())),
        }
    }
}

impl From<Wdl> for Score {
    fn from(games: Wdl) -> Score {
        Score { games, score: games.score().map(|share| (share * 1e4).round() / 1e4) }
    }
}

impl From<Option<Estimate>> for Elo {
    fn from(estimate: Option<Estimate>) -> Elo {
        let part = |of: fn(Estimate) -> f64| estimate.map(of).map(figure);
        Elo { elo: part(|all| all.elo), elo_low: part(|all| all.low), elo_high: part(|all| all.high) }
    }
}

impl From<Pentanomial> for PairFigures {
    fn from(pairs: Pentanomial) -> PairFigures {
        let normalized_elo = pairs.normalized_elo().map(figure);
        PairFigures { pentanomial: pairs, elo: pairs.elo().into(), normalized_elo }
    }
}

impl SprtState {
    fn new(test: Sprt, pairs: &Pentanomial) -> SprtState {
        let ((lower, upper), llr) = (test.bounds(), figure(test.llr(pairs)));
        SprtState { test, llr, lower: figure(lower), upper: figure(upper), verdict: test.verdict(pairs) }
    }
}

/// To two decimals, and never -0. In JSON, what is infinite becomes null.
fn figure(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
