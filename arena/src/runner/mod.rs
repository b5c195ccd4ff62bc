//! Plays a match: several workers play games at once, and one thread writes them down.

mod roster;
mod schedule;
mod watch;
mod worker;

use std::{
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
};

use kagetsu_engine::Stop;
pub use roster::Roster;
use watch::Watch;
use worker::GameWorker;

use crate::{Error, GameRecord, Header, Log, ResultsFile, Shard, Sprt, Tally, process::POLL};

/// The finished games that may wait for a slow disk before the workers do.
const BACKLOG: usize = 64;

/// A match that is ready to be played.
pub struct Runner {
    /// The match, its length and this run's share.
    pub header: Header,
    /// Its engines.
    pub roster: Roster,
    /// The openings as checked move lists, if the plan takes them from a list.
    pub openings: Vec<String>,
    /// The number of games at once.
    pub concurrency: usize,
    /// Whether to play on when an engine keeps forfeiting.
    pub keep_going: bool,
}

impl Runner {
    /// The number of games that this run has still to play, unless its SPRT ends it sooner.
    pub fn remaining(&self, played: &Tally) -> u64 {
        if self.is_decided(played) { 0 } else { schedule::missing(&self.header, played).count() as u64 }
    }

    /// A shard never stops early, since it sees only its own games.
    fn test(&self) -> Option<Sprt> {
        self.header.sprt.filter(|_| self.header.shard == Shard::WHOLE)
    }

    fn is_decided(&self, played: &Tally) -> bool {
        self.test().is_some_and(|test| test.verdict(&played.encounters()[0].pairs).is_some())
    }

    /// Plays the games that `file` lacks, and tells `on_game` of each once it is in the file.
    /// An SPRT ends the run at its verdict, or once the games only repeat. Games that are under way
    /// then, or at `stop` or an error, are dropped.
    pub fn run<E: From<Error>>(
        &self,
        file: &mut ResultsFile,
        stop: &Stop,
        on_game: impl FnMut(&GameRecord, &Tally) -> Result<(), E>,
    ) -> Result<(), E> {
        let played = file.tally().clone();
        let jobs = Mutex::new(schedule::jobs(&self.header, &self.openings, &played));
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let halt = Stop::new();
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(BACKLOG);
            for _ in 0..self.remaining(&played).min(self.concurrency as u64) {
                let (sender, halt, next_job) = (sender.clone(), &halt, &next_job);
                scope.spawn(move || {
                    let mut worker = GameWorker::new(&self.header.plan, &self.roster, halt);
                    while let Some(result) = next_job().and_then(|job| worker.play(&job).transpose()) {
                        if sender.send(result).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            let collected = self.collect(finished, file, stop, on_game);
            halt.stop();
            collected.and(file.sync().map_err(E::from))
        })
    }

    fn collect<E: From<Error>>(
        &self,
        finished: Receiver<Result<GameRecord, Error>>,
        file: &mut ResultsFile,
        stop: &Stop,
        mut on_game: impl FnMut(&GameRecord, &Tally) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut watch = Watch::new(file.tally());
        while !stop.is_stopped() {
            let first = match finished.recv_timeout(POLL) {
                Ok(first) => first,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            // Games that ended during the last sync share the next one.
            for record in [first].into_iter().chain(finished.try_iter().take(BACKLOG)) {
                let record = record?;
                // A signal to every process, as at a shutdown, must not count as the engines' crash.
                if stop.is_stopped() && record.reason.is_forfeit() {
                    continue;
                }
                file.append(&record)?;
                on_game(&record, file.tally())?;
                if let Err(forfeits) = watch.add(&record, file.tally())
                    && !self.keep_going
                    && schedule::missing(&self.header, file.tally()).next().is_some()
                {
                    return Err(forfeits.into());
                }
                if self.is_decided(file.tally()) || (self.test().is_some() && watch.is_repeating()) {
                    return Ok(());
                }
            }
            file.sync()?;
            self.roster.launcher.log.as_deref().map_or(Ok(()), Log::check)?;
        }
        Ok(())
    }
}
