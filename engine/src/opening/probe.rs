//! The searches at the tree's leaves: their shared budget, and what they have found.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    mem,
    sync::Arc,
    time::Duration,
};

use kagetsu_rules::{Move, Point, PointSet, Position};
use rand::{SeedableRng, rngs::StdRng};

use super::{
    fifths::Rankings,
    params,
    plan::sign,
    table::{self, Finding, Listing},
};
use crate::{
    Analysis, Clock, Engine, Limits, Line, Request, Stop,
    book::{self, Book, Known, Recall},
    time::Timer,
};

const MAX_DEPTH: u32 = 60;

/// The budget ran out, or the search was stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent;

/// Searches positions on behalf of one request.
pub(super) struct Probe<'a> {
    engine: &'a mut Engine,
    stop: &'a Stop,
    /// What each search is asked, but for its depth, nodes and lines.
    template: Request,
    timer: Timer,
    /// Until this is set nothing is cut short, and only one choice is tried at each ply.
    pub(super) has_answer: bool,
    pub(super) nodes: u64,
    pub(super) rng: StdRng,
    lines: HashMap<u64, (u32, Option<Line>)>,
    pub(super) fifths: Rankings,
    /// A position's key, and the only points for its next stone.
    pub(super) only: Option<(u64, PointSet)>,
    /// Whether the opening table is consulted.
    pub(super) has_table: bool,
    book: Option<Arc<dyn Book>>,
    /// The last search of each position, while the book does not have it.
    untaught: BTreeMap<u64, (Position, Analysis)>,
}

impl<'a> Probe<'a> {
    pub(super) fn new(
        engine: &'a mut Engine,
        position: &Position,
        request: &Request,
        stop: &'a Stop,
        early: bool,
    ) -> Probe<'a> {
        let clock = request.limits.clock.map(|clock| Clock { turn: allot(clock, early), ..Clock::default() });
        let mut template = Request::new(Limits { clock, ..request.limits });
        (template.started, template.draw_after) = (request.started, request.draw_after);
        let timer = Timer::new(&template, position);
        template.started = Some(timer.started());
        Probe {
            book: engine.book.clone().filter(|_| request.draw_after.is_none()),
            untaught: BTreeMap::new(),
            only: None,
            has_table: false,
            engine,
            stop,
            timer,
            template,
            has_answer: false,
            nodes: 0,
            rng: StdRng::seed_from_u64(request.seed ^ position.key()),
            lines: HashMap::new(),
            fifths: Rankings::default(),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.timer.elapsed()
    }

    /// Calls `pass` with each depth until the budget ends, and returns the last that it finished.
    /// A first narrow pass, which nothing interrupts, makes sure of an answer.
    pub(super) fn deepen(
        &mut self,
        forced: bool,
        mut pass: impl FnMut(&mut Probe<'a>, u32) -> Result<(), Spent>,
    ) -> u32 {
        pass(self, 1).expect("the first pass has no budget to run out of");
        self.has_answer = true;
        let last = if forced { 0 } else { self.template.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) };
        let mut finished = 0;
        while finished < last && pass(self, finished + 1).is_ok() {
            finished += 1;
            self.teach(finished, self.elapsed() >= book::LONG);
        }
        self.teach(finished, true);
        finished
    }

    /// Black's score in `position`, searched at least to `depth`.
    pub(super) fn value(&mut self, position: &Position, depth: u32) -> Result<i32, Spent> {
        if self.lines.get(&position.key()).is_none_or(|known| known.0 < depth) {
            let (listed, floor) = match self.has_table.then(|| table::finding(position)).flatten() {
                Some(Finding::Exactly(known)) => (Some(known), None),
                Some(Finding::AtLeast(known)) => (None, Some(known).filter(|known| known.covers(depth))),
                None => (None, None),
            };
            let stored = listed.into_iter().chain(self.book.as_ref().and_then(|book| book.value(position)));
            let best =
                stored.max_by_key(|known| (known.is_proved, known.score.mate().is_some(), known.depth));
            let found = match best.filter(|stored| stored.covers(depth)) {
                Some(Known { score, depth: own, best, .. }) => {
                    (own.max(depth), Some(Line::new(best.map(Move::Place).into_iter().collect(), score)))
                }
                None => {
                    let mut line = self.search(position, depth, 1, Vec::new())?.lines.into_iter().next();
                    if let (Some(line), Some(floor)) = (&mut line, floor) {
                        line.score = if line.score.mate().is_some() {
                            line.score
                        } else {
                            line.score.max(floor.score)
                        };
                    }
                    (depth, line)
                }
            };
            self.lines.insert(position.key(), found);
        }
        Ok(self.line(position).map_or(0, |line| sign(position.side()) * line.score.points()))
    }

    /// The line that [`Probe::value`] found. A full board has none, and the book's may have no move.
    pub(super) fn line(&self, position: &Position) -> Option<&Line> {
        self.lines.get(&position.key())?.1.as_ref()
    }

    /// The depth and Black's score that [`Probe::value`] has for `position`.
    pub(super) fn known(&self, position: &Position) -> Option<(u32, i32)> {
        let (depth, line) = self.lines.get(&position.key())?;
        Some((*depth, sign(position.side()) * line.as_ref()?.score.points()))
    }

    /// Those of `points` that may get the next stone in `position`.
    pub(super) fn narrow(&self, position: &Position, points: PointSet) -> PointSet {
        self.only(position).map_or(points, |only| only & points)
    }

    /// The only points that the request leaves for the next stone in `position`.
    pub(super) fn only(&self, position: &Position) -> Option<PointSet> {
        self.only.filter(|&(key, _)| key == position.key()).map(|(_, points)| points)
    }

    /// The table's fifth moves in `position`.
    pub(super) fn listing(&self, position: &Position) -> Option<Listing> {
        self.has_table.then(|| table::listing(position)).flatten()
    }

    /// The best `lines` of the moves `only`, by a search to `depth`, the table and the book.
    pub(super) fn rank(
        &mut self,
        position: &Position,
        depth: u32,
        lines: usize,
        only: Vec<Point>,
    ) -> Result<Vec<Line>, Spent> {
        let request = Request { lines, only: only.clone(), ..self.template.clone() };
        let searched = match self.listing(position).filter(|listing| listing.rest.covers(depth)) {
            Some(listing) => self.complete(position, listing, depth, lines, only)?,
            None => self.search(position, depth, lines, only)?,
        };
        Ok(match &self.book {
            Some(book) => Recall::new(&**book, position, &request).overlay(&searched).analysis.lines,
            None => searched.lines,
        })
    }

    /// The best `lines` of the moves `only` by the table. Moves that it does not list are searched if
    /// they may be among those.
    fn complete(
        &mut self,
        position: &Position,
        Listing { fifths, rest }: Listing,
        depth: u32,
        lines: usize,
        mut only: Vec<Point>,
    ) -> Result<Analysis, Spent> {
        let line = |known: &Known| {
            let point = known.best.filter(|point| only.contains(point))?;
            Some(Line::new(vec![point.into()], known.score))
        };
        let mut ranked: Vec<Line> = fifths.iter().filter_map(line).collect();
        only.retain(|&point| fifths.iter().all(|known| known.best != Some(point)));
        let missing = lines.saturating_sub(ranked.iter().filter(|line| line.score >= rest.score).count());
        if missing > 0 && !only.is_empty() {
            let searched = self.search(position, depth, missing, only)?;
            // A book would take the best of these for the best of all moves.
            self.untaught.remove(&position.key());
            let capped = |line: Line| match line.score.mate() {
                Some(_) => line,
                None => Line { score: line.score.min(rest.score), ..line },
            };
            ranked.extend(searched.lines.into_iter().map(capped));
        }
        ranked.sort_by_key(|line| Reverse(line.score));
        ranked.truncate(lines);
        Ok(Analysis { lines: ranked, depth: rest.depth.max(depth), ..Analysis::default() })
    }

    /// Gives the book the searches that are nearly `depth` deep. The others only ordered the choices.
    fn teach(&mut self, depth: u32, is_due: bool) {
        self.untaught.retain(|_, (_, analysis)| analysis.depth + params::TAUGHT_DEPTHS > depth);
        let Some(book) = self.book.as_ref().filter(|_| is_due) else { return };
        for (position, analysis) in mem::take(&mut self.untaught).into_values() {
            book.learn(
                &position,
                &analysis,
                analysis.lines.first().filter(|_| self.only(&position).is_none()),
            );
        }
    }

    fn search(
        &mut self,
        position: &Position,
        depth: u32,
        lines: usize,
        only: Vec<Point>,
    ) -> Result<Analysis, Spent> {
        if self.is_spent() {
            return Err(Spent);
        }
        let nodes = self.template.limits.nodes.map(|most| most.saturating_sub(self.nodes));
        let limits = Limits { depth: Some(depth), nodes, ..self.template.limits };
        let request = Request { limits, lines, only, ..self.template.clone() };
        let analysis = self.engine.search(position, &request, self.stop, &mut |_| ());
        self.nodes += analysis.nodes;
        // A search also ends early when its result is certain.
        if analysis.depth < depth && self.is_spent() {
            return Err(Spent);
        }
        if self.book.is_some() {
            self.untaught.insert(position.key(), (position.clone(), analysis.clone()));
        }
        Ok(analysis)
    }

    fn is_spent(&self) -> bool {
        let out_of_nodes = self.template.limits.nodes.is_some_and(|most| self.nodes >= most);
        self.has_answer && (out_of_nodes || self.stop.is_stopped() || self.timer.is_out())
    }
}

/// The time that one step may take of a game clock.
fn allot(clock: Clock, early: bool) -> Option<Duration> {
    let share = clock
        .remaining
        .map(|left| (left / params::CLOCK_PARTS).saturating_add(clock.increment).min(left / 4));
    let time = share.into_iter().chain(clock.turn).min()?;
    Some(if early { time / params::EARLY_PARTS } else { time })
}
