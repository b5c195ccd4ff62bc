//! The requests of the board page, which the local server and the WebAssembly binding both carry.
//! docs/board-api.md describes them.
//!
//! This module is private to the page. It is no part of the stable API, and changes with the page.

#[cfg(feature = "book")]
mod book;
mod files;
mod game;
mod play;
mod position;
mod request;
mod think;

use std::{
    fmt,
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::Serialize;

use self::{
    game::Game,
    request::{Op, Request},
};
use crate::{
    Engine, Error, Position, Rule, Stop,
    files::{Cure, Record},
    opening::OpeningRule,
};

/// The most bytes in a request.
pub const MAX_REQUEST_BYTES: usize = 32 << 20;

/// What answers the page, from any number of threads.
#[derive(Debug)]
pub struct Host {
    about: About,
    engine: Mutex<Engine>,
    /// The tab and the flag of each request that has the engine or waits for it.
    thinkers: Mutex<Vec<(String, Stop)>>,
    #[cfg(feature = "book")]
    book: Option<crate::book::Book>,
}

#[derive(Debug, Serialize)]
struct About {
    version: &'static str,
    native: bool,
    threads: usize,
    book: bool,
    rules: [Rule; 3],
    sizes: [usize; 2],
    opening_rules: Vec<OpeningRule>,
    start: Option<Game>,
    start_move: Option<usize>,
}

/// Why a request has no result.
#[derive(Debug, Serialize)]
pub struct Failure {
    code: Code,
    message: String,
    cure: Option<Cure>,
}

/// The kind of a [`Failure`], for which the page has words in each language.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    /// The user's input is bad.
    Refused,
    /// The page did not send what it should.
    Malformed,
    /// The request is over [`MAX_REQUEST_BYTES`].
    TooLarge,
    /// The request was stopped.
    Interrupted,
    /// Kagetsu has a bug.
    Crashed,
}

/// One message of an answer. All but the last are progress.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Message<T> {
    Progress(T),
    Result(T),
    Error(T),
}

impl<T: Serialize> Message<T> {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("every map's keys are text") + "\n"
    }
}

/// A result's line, or why there is none.
type Answer = Result<String, Failure>;

fn result(value: impl Serialize) -> Answer {
    Ok(Message::Result(value).line())
}

impl Failure {
    /// A failure that no option cures.
    pub fn new(code: Code, message: impl fmt::Display) -> Failure {
        Failure { code, message: message.to_string(), cure: None }
    }

    /// The failure of a request that is over [`MAX_REQUEST_BYTES`].
    pub fn too_large() -> Failure {
        let limit = MAX_REQUEST_BYTES >> 20;
        Failure::new(Code::TooLarge, format_args!("the board takes at most {limit} MiB at a time"))
    }

    /// The line of JSON that ends the answer.
    pub fn line(&self) -> String {
        Message::Error(self).line()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { cure: error.cure(), ..Failure::new(Code::Refused, error) }
    }
}

impl Host {
    /// A host that thinks with `engine`, and shows its book.
    pub fn new(engine: Engine) -> Host {
        let about = About {
            version: env!("CARGO_PKG_VERSION"),
            native: cfg!(not(target_family = "wasm")),
            threads: engine.threads_for(&Default::default()),
            book: engine.inner.book.is_some(),
            rules: [Rule::Renju, Rule::Standard, Rule::Freestyle],
            sizes: [*Position::SIZES.start(), *Position::SIZES.end()],
            opening_rules: OpeningRule::all().collect(),
            start: None,
            start_move: None,
        };
        Host {
            about,
            #[cfg(feature = "book")]
            book: engine.book.clone(),
            engine: Mutex::new(engine),
            thinkers: Mutex::default(),
        }
    }

    /// Makes the page open with `record`, after that many of its moves or else at its end.
    pub fn start_with(&mut self, record: &Record, after: Option<usize>) -> Result<(), Error> {
        files::check_totals(1, record.inner.tree.move_count())?;
        (self.about.start, self.about.start_move) = (Some(Game::of(&record.inner)), after);
        Ok(())
    }

    /// Answers `request` with lines of JSON: those of progress go to `send`, and the last is returned.
    ///
    /// A request that thinks waits for those of the same `tab`, and stops those of any other.
    pub fn answer(&self, request: &[u8], tab: &str, stop: &Stop, send: &(dyn Fn(String) + Sync)) -> String {
        let answer = || self.dispatch(Request::parse(request)?, tab, stop, send);
        panic::catch_unwind(AssertUnwindSafe(answer))
            .unwrap_or_else(|_| Err(Failure::new(Code::Crashed, "a bug in Kagetsu ended this request")))
            .unwrap_or_else(|failure| failure.line())
    }

    fn dispatch(&self, request: Request, tab: &str, stop: &Stop, send: &(dyn Fn(String) + Sync)) -> Answer {
        let think = |work: &dyn Fn(think::Thinker) -> Answer| {
            self.with_engine(tab, stop, |engine| work(think::Thinker { engine, stop, send }))
        };
        match &request.op {
            Op::About {} => result(&self.about),
            Op::Position(at) => result(position::View::of(&at.position()?)),
            Op::Game(play) => result(play.state()?),
            Op::Read(read) => read.answer(request.file),
            Op::Write(write) => write.answer(),
            Op::Analyse(at) => think(&|thinker| thinker.analyse(at)),
            Op::Solve(at) => think(&|thinker| thinker.solve(at)),
            Op::Judge(at) => think(&|thinker| thinker.judge(at)),
            Op::Reply(play) => think(&|thinker| thinker.reply(play)),
            Op::Advise(play) => think(&|thinker| thinker.advise(play)),
            Op::Review(review) => think(&|thinker| thinker.review(review)),
            #[cfg(feature = "book")]
            Op::Book(at) => result(self.book()?.show(&at.position()?)?),
            #[cfg(feature = "book")]
            Op::BookGames(at) => book::games(self.book()?, at),
            #[cfg(feature = "book")]
            Op::BookTable(at) => result(self.book()?.table(&at.position()?, &at.options)?),
            #[cfg(feature = "book")]
            Op::BookComment(comment) => comment.answer(self.book()?),
            #[cfg(not(feature = "book"))]
            Op::Book(_) => Err(no_book().into()),
        }
    }

    fn with_engine(&self, tab: &str, stop: &Stop, work: impl FnOnce(&mut Engine) -> Answer) -> Answer {
        let mut thinkers = lock(&self.thinkers);
        thinkers.iter().filter(|(other, _)| other != tab).for_each(|(_, stop)| stop.stop());
        thinkers.retain(|(_, stop)| !stop.is_stopped());
        thinkers.push((tab.into(), stop.clone()));
        drop(thinkers);

        let mut engine = lock(&self.engine);
        let answer = (!stop.is_stopped()).then(|| work(&mut engine)).filter(|_| !stop.is_stopped());
        // The next request drops a flag that is set.
        stop.stop();
        answer.unwrap_or_else(|| Err(Failure::new(Code::Interrupted, "another tab has taken the engine")))
    }

    #[cfg(feature = "book")]
    fn book(&self) -> Result<&crate::book::Book, Error> {
        self.book.as_ref().ok_or_else(no_book)
    }
}

fn no_book() -> Error {
    Error::new("no book is open")
}

/// A panic in one request must not end the others. The engine sets itself up anew for each.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
