//! Signs that playing on would be a waste.

use std::collections::{HashMap, VecDeque};

use kagetsu_rules::Color;

use crate::{Error, GameRecord, Tally};

/// An engine keeps forfeiting if it loses this many of its last [`WINDOW`] games that way. So an
/// engine that fails with only one colour is caught too, and one that is now and then late is not.
const FORFEITS: usize = 5;
const WINDOW: usize = 10;
/// After this many repeated games in a row, no new one is to be expected.
const REPEATS: u64 = 20;

/// What one run has seen. A resumed run gives every engine a new start.
pub(super) struct Watch {
    /// Whether each engine forfeited each of its latest games.
    forfeits: HashMap<String, VecDeque<bool>>,
    distinct_games: u64,
    repeats_in_a_row: u64,
}

impl Watch {
    pub fn new(played: &Tally) -> Watch {
        Watch { forfeits: HashMap::new(), distinct_games: played.distinct_games(), repeats_in_a_row: 0 }
    }

    /// Notes a game that `tally` has just counted. It fails if the game's loser keeps forfeiting.
    pub fn add(&mut self, record: &GameRecord, tally: &Tally) -> Result<(), Error> {
        let is_new = tally.distinct_games() > self.distinct_games;
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        self.distinct_games = tally.distinct_games();

        for name in Color::ALL.map(|color| record.player(color)) {
            let latest = self.forfeits.entry(name.into()).or_default();
            latest.push_front(record.offender() == Some(name));
            latest.truncate(WINDOW);
        }
        let Some(name) = record.offender() else { return Ok(()) };
        let latest = &self.forfeits[name];
        let forfeits = latest.iter().filter(|&&forfeited| forfeited).count();
        if forfeits < FORFEITS {
            return Ok(());
        }
        let cause = format!("{}: it {}", record.reason, record.forfeit.as_deref().unwrap_or_default());
        Err(Error::Forfeits { name: name.into(), forfeits, games: latest.len(), cause })
    }

    /// Whether the engines only repeat their earlier games.
    pub fn is_repeating(&self) -> bool {
        self.repeats_in_a_row >= REPEATS
    }
}
