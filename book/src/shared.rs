//! A book that engines on any thread can consult.

use std::{
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use kagetsu_engine::{
    Analysis, Line,
    book::{self as engine, Known, KnownMoves},
    prover::{Archive, Win},
};
use kagetsu_rules::{Point, Position};

use crate::{Book, Contradiction, Error, Lesson, Stones, Value, file::PATIENCE, win};

/// Each write waits for the disk, so the lessons of this long go into one.
const PAUSE: Duration = Duration::from_millis(250);

/// A book that engines on any thread can consult and add to. A search never fails or waits for its
/// sake: what cannot be written at once is kept for [`Shared::flush`].
#[derive(Debug)]
pub struct Shared {
    book: Mutex<Book>,
    backlog: Mutex<Backlog>,
}

#[derive(Debug, Default)]
struct Backlog {
    lessons: Vec<Lesson>,
    tried: Option<Instant>,
    contradictions: Vec<Contradiction>,
    /// The first read that failed.
    fault: Option<Error>,
}

impl Shared {
    /// Shares `book`.
    pub fn new(book: Book) -> Shared {
        Shared { book: Mutex::new(book), backlog: Mutex::default() }
    }

    /// The book itself. No engine can consult it, and nothing can be flushed, until the guard is dropped.
    pub fn lock(&self) -> MutexGuard<'_, Book> {
        // A transaction that a panic cut short has been rolled back.
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stores `lesson`, now or with the next.
    pub fn add(&self, lesson: Lesson) {
        let mut backlog = self.backlog();
        backlog.lessons.push(lesson);
        if backlog.tried.is_none_or(|tried| tried.elapsed() >= PAUSE) {
            // If this fails, so will the flush, which reports it.
            _ = self.store(&mut backlog, Duration::ZERO);
        }
    }

    /// Stores all that has been learnt, and returns the contradictions met since the last call. It is
    /// also an error if a search could not read the book since then.
    pub fn flush(&self) -> Result<Vec<Contradiction>, Error> {
        let mut backlog = self.backlog();
        self.store(&mut backlog, PATIENCE)?;
        backlog.fault.take().map_or_else(|| Ok(mem::take(&mut backlog.contradictions)), Err)
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn store(&self, backlog: &mut Backlog, patience: Duration) -> Result<(), Error> {
        if backlog.lessons.is_empty() {
            return Ok(());
        }
        let book = self.lock();
        let stored = book.with_patience(patience, || {
            book.write(|batch| {
                backlog.lessons.iter().map(|each| batch.learn(each)).collect::<Result<Vec<_>, _>>()
            })
        });
        backlog.tried = Some(Instant::now());
        backlog.contradictions.extend(stored?.into_iter().flatten());
        backlog.lessons.clear();
        Ok(())
    }

    fn consult<T: Default>(&self, read: impl FnOnce(&Book) -> Result<T, Error>) -> T {
        let found = read(&self.lock());
        found.unwrap_or_else(|fault| {
            self.backlog().fault.get_or_insert(fault);
            T::default()
        })
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        _ = self.store(&mut self.backlog(), Duration::ZERO);
    }
}

fn known(value: &Value, best: Option<Point>) -> Option<Known> {
    Some(Known {
        score: value.exact()?,
        depth: value.depth.max(0) as u32,
        is_proved: value.is_proved(),
        best,
    })
}

impl engine::Book for Shared {
    fn archive(&self) -> Option<&dyn Archive> {
        Some(self)
    }

    fn value(&self, position: &Position) -> Option<Known> {
        let frame = Stones::of(position).frame();
        let value = self.consult(|book| book.get(&frame.key))?.value;
        known(&value, value.best.map(|stored| frame.images(stored)[0]))
    }

    fn moves(&self, position: &Position) -> KnownMoves {
        let stones = Stones::of(position);
        let (frame, (own, next)) = (stones.frame(), self.consult(|book| book.next_moves(&stones)));
        let rest = own.rest.filter(|rest| rest.best.is_some()).and_then(|rest| known(&rest, None));
        let mut moves = KnownMoves { rest, ..KnownMoves::default() };
        for each in next {
            let images = each.stored.point().into_iter().flat_map(|stored| frame.images(stored));
            for point in images.filter(|&point| position.allows(position.side(), point)).rev() {
                moves.valued.extend(known(&each.value, Some(point)));
                match each.entry.as_ref().and_then(|entry| entry.mark) {
                    Some(crate::Entry::NEVER) => moves.never.insert(point),
                    Some(crate::Entry::ALWAYS) => moves.always.insert(point),
                    _ => {}
                }
            }
        }
        moves
    }

    fn learn(&self, position: &Position, analysis: &Analysis, best: Option<&Line>) {
        self.add(Lesson::new(position, analysis, best));
    }

    fn learn_proved(&self, position: &Position, line: &Line, nodes: u64, is_whole: bool) {
        self.add(Lesson::proved(position, line, nodes, is_whole));
    }
}

impl Archive for Shared {
    fn recall(&self, position: &Position) -> Option<Win> {
        let frame = Stones::of(position).frame();
        let waiting = self
            .backlog()
            .lessons
            .iter()
            .rev()
            .find_map(|each| each.proof_of(&frame.key))
            .map(<[u8]>::to_vec);
        self.consult(|book| {
            let stored = || Ok::<_, Error>(book.proof(&frame.key)?.map(|(_, proof)| proof));
            let proof = waiting.map_or_else(stored, |proof| Ok(Some(proof)))?;
            proof.map(|proof| win::decode(&proof, &frame, position.size())).transpose()
        })
    }

    fn keep(&self, position: &Position, win: &Win, nodes: u64) {
        self.add(Lesson::of_win(position, win, nodes));
    }
}
