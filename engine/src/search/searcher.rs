//! What the search remembers from one call to the next, and how it starts its threads.

use std::sync::{Mutex, PoisonError};

use kagetsu_eval::Weights;

use super::{
    deepening,
    history::History,
    shared::{Job, Shared},
    transposition::TranspositionTable,
    vote,
};
use crate::{Analysis, threads::Threads};

#[derive(Default)]
pub(crate) struct Searcher {
    /// Allocated by the first search that needs it.
    table: Option<TranspositionTable>,
    /// One for each thread.
    histories: Vec<Mutex<History>>,
    /// Those to use in place of the embedded ones.
    weights: Option<Weights>,
}

impl Searcher {
    pub(crate) fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.clear();
    }

    pub(crate) fn clear(&mut self) {
        self.table.take_if(|table| !table.clear());
        self.histories.clear();
    }

    pub(crate) fn free_table(&mut self) {
        self.table = None;
    }

    /// Runs `job`, calling `progress` after each depth. If there is no table, one of `table_bytes` is made.
    pub(crate) fn search(
        &mut self,
        job: Job<'_>,
        threads: &Threads,
        table_bytes: usize,
        progress: &mut (dyn FnMut(Analysis) + Send),
    ) -> Analysis {
        self.histories.resize_with(threads.count(), Mutex::default);
        self.table.take_if(|table| !table.age());
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(table_bytes));
        let embedded = || Weights::embedded(job.position.rule(), job.position.size());
        let weights = &self.weights.clone().unwrap_or_else(embedded);
        let shared = Shared {
            job,
            table,
            weights,
            nodes: job.spent_nodes.into(),
            finished: false.into(),
            has_proof: false.into(),
        };
        let progress = Mutex::new(progress);
        let run = |thread: usize| {
            let mut history = self.histories[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let report = |analysis| progress.lock().unwrap_or_else(PoisonError::into_inner)(analysis);
            deepening::run(&shared, thread, &mut history, &report)
        };
        let mut found = if job.timer.is_brief() { vec![run(0)] } else { threads.broadcast(run) };
        if shared.has_proof.into_inner() {
            found.truncate(1);
        }
        Analysis { nodes: shared.nodes.into_inner(), time: job.timer.elapsed(), ..vote::choose(found) }
    }
}
