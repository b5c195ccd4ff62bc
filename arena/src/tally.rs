//! The sums of a match. They keep no game, only a few words for each.

use std::{collections::BTreeMap, fmt, iter::Sum};

use kagetsu_rules::Color;
use serde::Serialize;

use crate::{
    Estimate, GameRecord, Pentanomial, Plan, Reason, fit_ratings,
    repeats::{Fingerprint, Repeats},
};

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Wdl {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Wdl {
    fn of(side: Color, winner: Option<Color>) -> Wdl {
        let count = |result| u64::from(winner == result);
        Wdl { wins: count(Some(side)), draws: count(None), losses: count(Some(!side)) }
    }

    /// The number of games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The wins and half the draws.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1, once there is a game.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The same games, as the opponent sees them.
    pub fn reversed(self) -> Wdl {
        Wdl { wins: self.losses, draws: self.draws, losses: self.wins }
    }

    fn add(&mut self, more: Wdl) {
        (self.wins, self.draws, self.losses) =
            (self.wins + more.wins, self.draws + more.draws, self.losses + more.losses);
    }
}

/// `+5 =1 -3`.
impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

impl Sum for Wdl {
    fn sum<I: Iterator<Item = Wdl>>(parts: I) -> Wdl {
        let mut total = Wdl::default();
        parts.for_each(|part| total.add(part));
        total
    }
}

/// Black's results, by the reason that the games ended for.
pub type Endings = BTreeMap<Reason, Wdl>;

/// The pairs of two players, as the first sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encounter {
    /// The two players.
    pub players: [usize; 2],
    /// The finished pairs that repeat no game of an earlier pair.
    pub pairs: Pentanomial,
    /// Those of them in which nobody forfeited.
    pub clean_pairs: Pentanomial,
    /// The number of the other finished pairs.
    pub repeated_pairs: u64,
}

/// One player's line of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The player's place in the plan.
    pub player: usize,
    /// All games.
    pub total: Wdl,
    /// The games that were forfeited, by either side.
    pub forfeits: Wdl,
    /// Of two players, the lead over the other; of more, the rating against their average.
    pub elo: Option<Estimate>,
}

/// The one finished game of a pair.
#[derive(Clone, Debug)]
struct HalfPair {
    half_points: usize,
    forfeit: bool,
    opening: String,
    fingerprint: Fingerprint,
}

/// What a finished pair adds to its encounter.
#[derive(Clone, Copy, Debug)]
struct PairResult {
    half_points: usize,
    forfeit: bool,
}

/// The games of one match, added up.
#[derive(Clone, Debug)]
pub struct Tally {
    names: Vec<String>,
    encounters: Vec<Encounter>,
    cross_table: BTreeMap<[usize; 2], Endings>,
    starter: Wdl,
    canonical: BTreeMap<String, u64>,
    /// One bit a game, 64 to a key.
    counted: BTreeMap<u64, u64>,
    half_pairs: BTreeMap<u64, HalfPair>,
    repeats: Repeats<PairResult>,
}

impl Tally {
    /// No games of `plan`.
    pub fn new(plan: &Plan) -> Tally {
        Tally {
            names: plan.players.iter().map(|player| player.name.clone()).collect(),
            encounters: (plan.encounters().into_iter())
                .map(|players| Encounter { players, ..Encounter::default() })
                .collect(),
            cross_table: BTreeMap::new(),
            starter: Wdl::default(),
            canonical: BTreeMap::new(),
            counted: BTreeMap::new(),
            half_pairs: BTreeMap::new(),
            repeats: Repeats::new(),
        }
    }

    /// Whether game `number` has been counted.
    pub fn contains(&self, number: u64) -> bool {
        self.counted.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    /// Counts a game that is not counted yet. It fails if the plan has no such game.
    pub(crate) fn add(&mut self, record: &GameRecord) -> Result<(), String> {
        let pair = (record.game - 1) / 2;
        let index = (pair % self.encounters.len() as u64) as usize;
        let encounter = &mut self.encounters[index];
        let [a, b] = encounter.players;
        let holds = |side| record.player(side) == self.names[a] && record.player(!side) == self.names[b];
        let side = Color::ALL.into_iter().find(|&side| holds(side)).ok_or_else(|| {
            format!("game {} is between {} and {}", record.game, self.names[a], self.names[b])
        })?;

        *self.counted.entry(record.game / 64).or_default() |= 1 << (record.game % 64);
        let endings = self.cross_table.entry(if side == Color::Black { [a, b] } else { [b, a] }).or_default();
        endings.entry(record.reason).or_default().add(Wdl::of(Color::Black, record.winner));

        if let Some(procedure) = &record.procedure {
            let ended_with = if procedure.starter == record.black { Color::Black } else { Color::White };
            self.starter.add(Wdl::of(ended_with, record.winner));
            procedure.canonical.iter().for_each(|code| *self.canonical.entry(code.clone()).or_default() += 1);
        }

        let half_points = record.winner.map_or(1, |winner| if winner == side { 2 } else { 0 });
        let (forfeit, fingerprint) = (record.reason.is_forfeit(), self.repeats.add_game(record));
        let Some(other) = self.half_pairs.remove(&pair) else {
            self.half_pairs.insert(
                pair,
                HalfPair { half_points, forfeit, opening: record.opening.clone(), fingerprint },
            );
            return Ok(());
        };
        let result =
            PairResult { half_points: half_points + other.half_points, forfeit: forfeit || other.forfeit };
        encounter.pairs.0[result.half_points] += 1;
        encounter.clean_pairs.0[result.half_points] += u64::from(!result.forfeit);
        // The same game has the same players, so every repeat is of this encounter.
        for repeat in self.repeats.add_pair(pair, [fingerprint, other.fingerprint], result) {
            encounter.pairs.0[repeat.half_points] -= 1;
            encounter.clean_pairs.0[repeat.half_points] -= u64::from(!repeat.forfeit);
            encounter.repeated_pairs += 1;
        }
        Ok(())
    }

    /// The opening of a pair, counted from 0, of which one game has been played.
    pub(crate) fn opening_of(&self, pair: u64) -> Option<&str> {
        self.half_pairs.get(&pair).map(|half| half.opening.as_str())
    }

    /// The players' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The encounters, in the order of a round.
    pub fn encounters(&self) -> &[Encounter] {
        &self.encounters
    }

    /// The games of each player as Black against each as White.
    pub fn cross_table(&self) -> &BTreeMap<[usize; 2], Endings> {
        &self.cross_table
    }

    /// Black's results in the games whose players (Black, White) and ending `wanted` picks.
    fn sum(&self, wanted: impl Fn([usize; 2], Reason) -> bool) -> Wdl {
        let cells =
            self.cross_table.iter().flat_map(|(&who, endings)| endings.iter().map(move |cell| (who, cell)));
        cells.filter(|&(who, (&reason, _))| wanted(who, reason)).map(|(_, (_, &games))| games).sum()
    }

    /// Black's results in all games.
    pub fn black(&self) -> Wdl {
        self.sum(|_, _| true)
    }

    /// The results of whoever started the opening procedure.
    pub fn starter(&self) -> Wdl {
        self.starter
    }

    /// How many procedures made the canonical opening `code`.
    pub fn canonical(&self, code: &str) -> u64 {
        self.canonical.get(code).copied().unwrap_or(0)
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.counted.values().map(|bits| u64::from(bits.count_ones())).sum()
    }

    /// The number of games that differ in their players, colours or moves.
    pub fn distinct_games(&self) -> u64 {
        self.repeats.distinct_games()
    }

    /// The number of games that were forfeited.
    pub fn forfeits(&self) -> u64 {
        self.sum(|_, reason| reason.is_forfeit()).games()
    }

    /// The results of `player` against `opponent`, with both colours.
    pub fn between(&self, player: usize, opponent: usize) -> Wdl {
        let cell = |who| self.cross_table.get(&who).map(|endings| endings.values().copied().sum::<Wdl>());
        [cell([player, opponent]), cell([opponent, player]).map(Wdl::reversed)].into_iter().flatten().sum()
    }

    /// Every player's line, the best first. Points decide if all have played equally many games,
    /// and ratings otherwise.
    pub fn ranking(&self) -> Vec<Standing> {
        let mut lines = self.standings();
        let is_even = lines.iter().all(|line| line.total.games() == lines[0].total.games());
        let merit = |line: &Standing| {
            let (points, elo) = (line.total.points(), line.elo.map_or(0.0, |estimate| estimate.elo));
            if is_even { (points, elo) } else { (elo, points) }
        };
        lines.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("no figure is NaN"));
        lines
    }

    /// Every player's line, in the order of the plan.
    pub fn standings(&self) -> Vec<Standing> {
        let edges: Vec<_> =
            self.encounters.iter().map(|encounter| (encounter.players, encounter.pairs)).collect();
        let ratings = match edges[..] {
            [(_, pairs)] => [pairs, pairs.reversed()].iter().map(Pentanomial::elo).collect(),
            _ => fit_ratings(self.names.len(), &edges),
        };
        let standing = |player: usize| {
            let results = |wanted: fn(Reason) -> bool| {
                let with = |color: usize| self.sum(|who, reason| who[color] == player && wanted(reason));
                [with(0), with(1).reversed()].into_iter().sum()
            };
            let elo = ratings.as_ref().map(|ratings| ratings[player]);
            Standing { player, total: results(|_| true), forfeits: results(Reason::is_forfeit), elo }
        };
        (0..self.names.len()).map(standing).collect()
    }
}
