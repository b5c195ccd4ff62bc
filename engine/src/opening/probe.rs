//! The searches at the tree's leaves: their shared budget, and what they have found.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use kagetsu_rules::{Move, Point, Position, opening::OfferShape};
use rand::{SeedableRng, rngs::StdRng};

use super::{params, plan::sign};
use crate::{Analysis, Clock, Engine, Limits, Line, Request, Score, Stop, time::Timer};

const MAX_DEPTH: u32 = 60;

/// The budget ran out, or the search was stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent;

/// The best distinct fifth moves, best first, with Black's scores.
struct Fifths {
    depth: u32,
    ranking: Vec<(Point, Score)>,
}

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
    fifths: HashMap<u64, Vec<Fifths>>,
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
            engine,
            stop,
            timer,
            template,
            has_answer: false,
            nodes: 0,
            rng: StdRng::seed_from_u64(request.seed ^ position.key()),
            lines: HashMap::new(),
            fifths: HashMap::new(),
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
        (1..=last).take_while(|&depth| pass(self, depth).is_ok()).last().unwrap_or(0)
    }

    /// Black's score in `position`, searched at least to `depth`.
    pub(super) fn value(&mut self, position: &Position, depth: u32) -> Result<i32, Spent> {
        if self.lines.get(&position.key()).is_none_or(|known| known.0 < depth) {
            let line = self.search(position, depth, 1, Vec::new())?.lines.into_iter().next();
            self.lines.insert(position.key(), (depth, line));
        }
        Ok(self.line(position).map_or(0, |line| sign(position.side()) * line.score.points()))
    }

    /// The line that [`Probe::value`] found. A full board has none.
    pub(super) fn line(&self, position: &Position) -> Option<&Line> {
        self.lines.get(&position.key())?.1.as_ref()
    }

    /// At least the best `count` distinct fifth moves, each searched at least to `depth`. A new search
    /// ranks `wanted` of them, if that is more.
    pub(super) fn fifths(
        &mut self,
        position: &Position,
        count: usize,
        wanted: usize,
        depth: u32,
    ) -> Result<&[(Point, Score)], Spent> {
        if self.known_fifths(position, count).is_none_or(|known| known.depth < depth) {
            let only = distinct_fifths(position, count);
            let lines = self.search(position, depth + 1, count.max(wanted), only)?.lines;
            let ranked = |line: &Line| match line.first() {
                Move::Place(point) => (point, line.score),
                Move::Pass => unreachable!("the search was not allowed to pass"),
            };
            let ranking = lines.iter().map(ranked).collect();
            self.fifths.entry(position.key()).or_default().push(Fifths { depth, ranking });
        }
        Ok(&self.known_fifths(position, count).expect("there are enough distinct fifth moves").ranking)
    }

    fn known_fifths(&self, position: &Position, count: usize) -> Option<&Fifths> {
        let rankings = self.fifths.get(&position.key())?;
        rankings.iter().filter(|known| known.ranking.len() >= count).max_by_key(|known| known.depth)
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
        if analysis.depth < depth && self.is_spent() { Err(Spent) } else { Ok(analysis) }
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

/// One point for each shape that a fifth move near the stones makes, the most central of its kind.
/// Far points join only if there would be fewer than `count`.
fn distinct_fifths(position: &Position, count: usize) -> Vec<Point> {
    let distinct = |mut points: Vec<Point>| {
        let mut shapes = HashSet::new();
        points.sort_by_key(|point| point.distance(position.size().centre()));
        points.retain(|&point| shapes.insert(OfferShape::new(position, point)));
        points
    };
    let near =
        distinct((position.occupied().surroundings::<2, 3>() & position.empty_points()).iter().collect());
    if near.len() >= count { near } else { distinct(position.empty_points().iter().collect()) }
}
