//! Growing a book unattended.

use std::time::Duration;

use kagetsu_book as inner;
use serde::{Deserialize, Serialize};

use super::{Book, contradictions, start_of};
use crate::{
    Engine, Error, Limits, Position, Stop,
    engine::cores,
    files::Warning,
    json,
    limits::check_positive,
    opening::{OpeningRule, Procedure},
};

/// What [`Engine::grow`] is asked for. It ends at the first limit reached. The default has none, and
/// runs until it is stopped or every line is decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GrowOptions {
    /// The time for all of it. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", with = "json::time_limit")]
    pub time: Option<Duration>,
    /// The nodes of all its searches, which the last may overrun.
    pub nodes: Option<u64>,
    /// The number of positions to search.
    pub positions: Option<u64>,
    /// The nodes of each search. The default is 100,000.
    pub search_nodes: u64,
    /// The rule whose choices are filled in first.
    pub opening_rule: OpeningRule,
    /// Which share of the lines to grow, from 1, and of how many. The default is `(1, 1)`.
    pub shard: (u64, u64),
}

impl Default for GrowOptions {
    fn default() -> GrowOptions {
        GrowOptions {
            time: None,
            nodes: None,
            positions: None,
            search_nodes: 100_000,
            opening_rule: OpeningRule::default(),
            shard: (1, 1),
        }
    }
}

impl GrowOptions {
    /// Gives the error that [`Engine::grow`] would give for `position`, without a book.
    pub fn check(&self, position: &Position) -> Result<(), Error> {
        check_positive("search_nodes", Some(self.search_nodes))?;
        if !(1..=self.shard.1).contains(&self.shard.0) {
            return Err(Error::in_option("shard", "must be from 1 to the number of shares"));
        }
        Procedure::new(self.opening_rule, position.rule(), position.size())?;
        position
            .outcome()
            .map_or(Ok(()), |outcome| Err(Error::new(format_args!("the game is over: {outcome}"))))
    }
}

/// What [`Engine::grow`] has stored. It serialises to the JSON of `kagetsu book grow`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The positions searched. One counts again for each further move that is looked for in it.
    pub positions: u64,
    /// The nodes of those searches.
    pub nodes: u64,
    /// The time taken. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", serialize_with = "json::millis")]
    pub time: Duration,
    /// Whether nothing is left to grow, because every line is decided.
    pub finished: bool,
    /// The results that contradicted the book.
    pub warnings: Vec<Warning>,
}

impl Growth {
    fn wrap(grown: &inner::Grown) -> Growth {
        let inner::Grown { positions, nodes, time, is_finished, .. } = *grown;
        Growth {
            positions,
            nodes,
            time,
            finished: is_finished,
            warnings: contradictions(&grown.contradictions),
        }
    }
}

impl Engine {
    /// Extends `position` in `book`, the most useful line first, and backs the values up. `progress` is
    /// called whenever a search is on the disk. A later call goes on from there.
    ///
    /// Each of the engine's threads searches a position of its own. An [automatic](Engine::auto) engine
    /// takes one on each core.
    pub fn grow(
        &mut self,
        book: &Book,
        position: &Position,
        options: &GrowOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Growth),
    ) -> Result<Growth, Error> {
        options.check(position)?;
        let GrowOptions { time, nodes, positions, search_nodes, opening_rule, shard } = *options;
        let (threads, bytes) =
            (self.threads.unwrap_or_else(cores), self.hash_bytes_for(&Limits::nodes(search_nodes).inner()));
        let hash_bytes = if self.hash_bytes.is_some() { bytes / threads } else { bytes };
        let procedure = Procedure::new(opening_rule, position.rule(), position.size())?.0;
        let growth =
            inner::Growth { time, nodes, positions, search_nodes, threads, hash_bytes, procedure, shard };
        let report = &mut |so_far: &inner::Grown| progress(&Growth::wrap(so_far));
        let grown = book.second()?.grow(&start_of(position), position.0.moves(), &growth, stop, report);
        grown.map(|grown| Growth::wrap(&grown)).map_err(|fault| book.error(fault))
    }
}
