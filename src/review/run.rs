//! Reviewing one game, or many side by side.

use std::{
    collections::BTreeMap,
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use kagetsu_engine::{self as inner, Request};
use serde::{Deserialize, Serialize};

use super::{Review, ReviewedMove, ReviewedStep, deciding, prepare::Subject};
use crate::{
    Engine, Error, Limits, Progress, Score, Stop,
    engine::cores,
    files::{Record, Warning},
    opening::{OpeningRule, Step},
};

/// For each search. It keeps a 60-move game under half a minute on any machine.
const DEFAULT_TIME: Duration = Duration::from_millis(200);
/// Ample for such short searches, and every core may need its own.
const MAX_AUTO_HASH_BYTES: usize = 64 << 20;
const STACK_BYTES: usize = 8 << 20;
/// An opening step is many searches, so it gets this many times the limits of one.
const STEP_FACTOR: u32 = 4;

/// What [`Engine::review`] is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The limits of each search, of which a move takes one or two. With none set, 200 ms.
    #[serde(flatten)]
    pub limits: Limits,
    /// The opening rule, in place of the record's own. Its stones are not judged as moves.
    pub opening_rule: Option<OpeningRule>,
    /// Do not judge this many first moves, such as a prepared opening. An opening that a match gave
    /// its players is never judged.
    pub skip: usize,
}

impl ReviewOptions {
    /// Gives the error or the warnings that a review of `record` would give, without a search.
    pub fn check(&self, record: &Record) -> Result<Vec<Warning>, Error> {
        self.limits()?;
        Ok(Subject::new(record, self)?.warnings)
    }

    fn limits(&self) -> Result<inner::Limits, Error> {
        self.limits.or(Limits::time(DEFAULT_TIME))
    }
}

/// What a thread tells the caller's.
enum News {
    Move,
    Game(usize, Box<Result<Review, Error>>),
}

impl Engine {
    /// Reviews the main line of `record`, calling `progress` after each move. It clears the engine,
    /// so a review that only nodes limit repeats exactly.
    ///
    /// The game is reviewed from its end. After a stop, the earlier moves are left unjudged.
    pub fn review(
        &mut self,
        record: &Record,
        options: &ReviewOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Review, Error> {
        let (limits, subject) = (options.limits()?, Subject::new(record, options)?);
        let (threads, bytes) = (self.threads_for(&limits), self.review_hash_bytes(&limits, 1));
        let (engine, game) = (self.sized(threads, bytes), &subject.end.0);
        let mut so_far = Progress { done: 0, total: Some(game.moves().len()) };
        let found = inner::review::review(engine, game, subject.skipped, limits, stop, &mut || {
            so_far.done += 1;
            progress(&so_far);
        });
        let wrap = |(number, each)| ReviewedMove::wrap(record.number(), number, each);
        let mut moves: Vec<ReviewedMove> = (1..).zip(&found.moves).map(wrap).collect();

        let mut request = Request::new(limits);
        request.limits.time = limits.time.map(|time| time.saturating_mul(STEP_FACTOR));
        request.limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(STEP_FACTOR.into()));
        for taken in &subject.steps {
            let judgement = inner::opening::judge(engine, &taken.before, &taken.action, &request, stop)
                .expect("it was legal once");
            let step = Step::wrap(taken.before.step().expect("a step was taken"));
            if let Some(owner) = moves.get_mut(taken.number - 1).filter(|_| !stop.is_stopped()) {
                owner.steps.push(ReviewedStep::wrap(step, taken.final_color, &judgement));
            }
        }
        // What decided the game may be among the moves that a stop left unjudged.
        let stopped = stop.is_stopped();
        if !stopped {
            deciding::mark(&mut moves);
        }
        let Subject { record, end, warnings, .. } = subject;
        Ok(Review { start: Score(found.start), moves, nodes: found.nodes, stopped, warnings, record, end })
    }

    /// Reviews games side by side, sharing out the engine's threads and memory among them, and
    /// hands each review to `done` with its index, in the order of `records`. Both callbacks run on
    /// the caller's thread. An [automatic](Engine::auto) engine takes one game on each core.
    ///
    /// After a stop or an error, no further game is begun.
    pub fn review_all(
        &mut self,
        records: &[Record],
        options: &ReviewOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Progress),
        mut done: impl FnMut(usize, Review),
    ) -> Result<(), Error> {
        let limits = options.limits()?;
        let total = records.iter().map(|record| record.inner.tree.main_line().count()).sum();
        let mut so_far = Progress { done: 0, total: Some(total) };
        let mut count_move = || {
            so_far.done += 1;
            progress(&so_far);
        };
        let workers = self.threads.unwrap_or_else(cores).min(records.len());
        if workers <= 1 {
            for (index, record) in records.iter().enumerate().take_while(|_| !stop.is_stopped()) {
                done(index, self.review(record, options, stop, |_| count_move())?);
            }
            return Ok(());
        }

        let queue = Mutex::new(records.iter().enumerate());
        let next = || queue.lock().expect("taking a game cannot panic").next().filter(|_| !stop.is_stopped());
        thread::scope(|scope| {
            let (sender, news) = mpsc::channel();
            for _ in 0..workers {
                let (sender, mut engine) = (sender.clone(), Engine::new());
                engine.inner.book = self.inner.book.clone();
                engine.set_threads(self.threads_for(&limits) / workers);
                engine.set_hash_bytes(self.review_hash_bytes(&limits, workers));
                let work = move || {
                    while let Some((index, record)) = next() {
                        let review = engine.review(record, options, stop, |_| _ = sender.send(News::Move));
                        sender.send(News::Game(index, review.into())).ok()?;
                    }
                    Some(())
                };
                let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                spawned.map_err(|fault| Error::io(&fault).at("cannot start a thread"))?;
            }
            drop(sender);
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for item in news {
                match item {
                    News::Move => count_move(),
                    News::Game(index, review) => _ = waiting.insert(index, *review),
                }
                while let Some(review) = waiting.remove(&due) {
                    done(due, review?);
                    due += 1;
                }
            }
            Ok(())
        })
    }

    /// The memory of each of `workers` engines. One table serves a game's many searches, so the time
    /// of one says nothing of its size.
    fn review_hash_bytes(&self, limits: &inner::Limits, workers: usize) -> usize {
        let bytes = self.hash_bytes_for(&limits.nodes.map_or(inner::Limits::default(), inner::Limits::nodes));
        if self.hash_bytes.is_some() { bytes / workers } else { bytes.min(MAX_AUTO_HASH_BYTES) }
    }
}
