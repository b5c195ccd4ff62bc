//! Searching with stored analysis.
//!
//! A book is consulted at the root only. What it knows more deeply than the search takes the place of
//! the search's own value, and the search spends nothing on moves that the book has refuted.

use std::{cmp::Reverse, time::Duration};

use kagetsu_rules::{Move, Point, PointSet, Position};

use crate::{Analysis, Engine, Instant, Limits, Line, Request, Score, Stop, prover::Archive, strength};

/// A first search with this part of the limits shows how deep the whole will get, and what it expects.
const PILOT_PARTS: u32 = 8;
/// The depths that the whole search reaches beyond that, at the least.
const PILOT_DEPTHS: u32 = 2;
/// Scores this close say nothing against each other.
const MARGIN: i32 = 45;
/// A search that has run this long stores each depth, since it may never get to its end.
pub(crate) const LONG: Duration = Duration::from_secs(2);

/// Stored analysis, as the engine sees it. Points are in the orientation of the position asked about.
pub trait Book: Send + Sync {
    /// Its proofs, if it keeps any.
    fn archive(&self) -> Option<&dyn Archive> {
        None
    }

    /// The position's value for the side to move.
    fn value(&self, position: &Position) -> Option<Known>;

    /// What is known of the position's moves.
    fn moves(&self, position: &Position) -> KnownMoves;

    /// Takes in the lines of a search. `best` gives the position's value, if no move was left out.
    fn learn(&self, position: &Position, analysis: &Analysis, best: Option<&Line>);

    /// Takes in the forced result of `line`, which the solver has proved. `is_whole` says that it is
    /// the result of the position too.
    fn learn_proved(&self, position: &Position, line: &Line, nodes: u64, is_whole: bool);
}

/// A stored value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    /// For the side to move.
    pub score: Score,
    /// The depth behind it.
    pub depth: u32,
    /// Whether it is a forced result that the solver proved.
    pub is_proved: bool,
    /// The move that gets it.
    pub best: Option<Point>,
}

/// What a book knows of a position's legal moves. Mirror images are each listed.
#[derive(Clone, Debug, Default)]
pub struct KnownMoves {
    /// The moves that have a value, each as its `best`.
    pub valued: Vec<Known>,
    /// The best of the other moves.
    pub rest: Option<Known>,
    /// The moves that are marked never to be played.
    pub never: PointSet,
    /// The moves that are marked always to be played.
    pub always: PointSet,
}

/// An analysis that a book may have had a say in.
#[derive(Clone, Debug)]
pub struct Consulted {
    /// The lines of the search and of the book together. Its depth is that of the first.
    pub analysis: Analysis,
    /// The moves whose values are the book's, each as its `best`.
    pub recalled: Vec<Known>,
    /// The book's value of the position, if it is deeper than the search.
    pub ceiling: Option<Score>,
    /// The best move that is marked always to be played.
    pub always: Option<Point>,
}

impl Known {
    /// Whether it says more than a search to `depth` that sees no forced result.
    pub(crate) fn covers(&self, depth: u32) -> bool {
        self.depth >= depth || self.score.mate().is_some()
    }

    /// Whether it takes the place of `score`, found at `depth`.
    fn overrules(&self, score: Score, depth: u32) -> bool {
        match (score.mate(), self.score.mate()) {
            (None, _) => self.covers(depth),
            (Some(_), None) => false,
            (Some(seen), Some(own)) if (seen > 0) == (own > 0) => own.abs() < seen.abs(),
            _ => self.is_proved,
        }
    }
}

/// What a book knows of the root of one search.
pub(crate) struct Recall<'a> {
    book: &'a dyn Book,
    position: &'a Position,
    request: &'a Request,
    own: Option<Known>,
    moves: KnownMoves,
    /// The moves that the search leaves to the book.
    refuted: PointSet,
}

impl<'a> Recall<'a> {
    pub(crate) fn new(book: &'a dyn Book, position: &'a Position, request: &'a Request) -> Recall<'a> {
        Recall {
            book,
            position,
            request,
            own: book.value(position),
            moves: book.moves(position),
            refuted: PointSet::EMPTY,
        }
    }

    fn of(&self, played: Move) -> Option<Known> {
        self.moves.valued.iter().copied().find(|known| known.best == played.point())
    }

    fn is_asked(&self, point: Point) -> bool {
        let Request { only, exclude, .. } = self.request;
        let is_wanted =
            if only.is_empty() { !self.moves.never.contains(point) } else { only.contains(&point) };
        is_wanted && !exclude.contains(&point)
    }

    /// The request without the moves that are barred or lost, and those that the book knows more deeply
    /// than the search will, and as worse than its `pilot` expects.
    fn narrow(&mut self, pilot: Option<&Analysis>) -> Request {
        let is_refuted = |known: &&Known| {
            let last = pilot.and_then(|pilot| {
                pilot.lines.last().filter(|_| known.covers(pilot.depth + PILOT_DEPTHS + 1))
            });
            is_loss(known.score)
                || last.is_some_and(|last| known.score.points() + MARGIN < last.score.points())
        };
        let refuted: PointSet =
            self.moves.valued.iter().filter(is_refuted).filter_map(|known| known.best).collect();
        let mut request = self.request.clone();
        request.exclude.extend(refuted.iter().chain(self.moves.never.iter()));
        let is_left =
            |point| !request.exclude.contains(&point) && self.position.allows(self.position.side(), point);
        // Only a search of every move begins with the solver, and keeps a win that it took the solver to see.
        let win = pilot.and_then(|pilot| pilot.lines.first()).filter(|line| line.score.mate() > Some(0));
        let is_won =
            win.and_then(|line| line.first().point()).is_some_and(|point| !self.moves.never.contains(point));
        if is_won || !request.only.is_empty() || !self.position.empty_points().iter().any(is_left) {
            return self.request.clone();
        }
        self.refuted = refuted;
        request
    }

    /// A deeper look at the whole position has found nothing better than this.
    fn ceiling(&self) -> Option<Known> {
        let own = self.own?;
        let best = own.best.and_then(|point| self.of(point.into())).map_or(own.score, |known| known.score);
        let has_drifted = (0..=MARGIN).contains(&(own.score.points() - best.points()));
        Some(Known { score: if has_drifted { best } else { own.score }, ..own })
    }

    /// `known`'s move, and the best moves that the book has after it.
    fn line(&self, known: Known) -> Line {
        let (mut position, mut next, mut pv) = (self.position.clone(), known.best, Vec::new());
        while let Some(point) = next.filter(|&point| position.is_empty(point)) {
            pv.push(point.into());
            position.make(point);
            next = self.book.value(&position).and_then(|known| known.best);
        }
        Line::new(pv, known.score)
    }

    /// The mirror images that a line of `point` stands for.
    fn same_as(&self, point: Point) -> Vec<Point> {
        let (position, folds) = (self.position, self.request.lines <= 1 || self.request.distinct);
        let images: PointSet = position.symmetries().map(|each| each.apply(point, position.size())).collect();
        images.iter().filter(|&image| folds && image != point && self.is_asked(image)).collect()
    }

    /// The best of what `searched` found and what the book knows better.
    pub(crate) fn overlay(&self, searched: &Analysis) -> Consulted {
        let depth = searched.depth;
        let mut ranked: Vec<(Line, Option<Known>)> = Vec::new();
        for line in &searched.lines {
            ranked.push(match self.of(line.first()).filter(|known| known.overrules(line.score, depth)) {
                Some(known) => (Line { same_as: line.same_as.clone(), ..self.line(known) }, Some(known)),
                None => (line.clone(), None),
            });
        }
        for &known in self.moves.valued.iter().rev() {
            let counts = |&point: &Point| {
                self.is_asked(point) && (known.covers(depth) || self.refuted.contains(point))
            };
            let Some(point) = known.best.filter(counts) else { continue };
            if !ranked.iter().any(|(line, _)| line.first() == point.into() || line.same_as.contains(&point)) {
                ranked.push((Line { same_as: self.same_as(point), ..self.line(known) }, Some(known)));
            }
        }
        let depth_of = |known: &Option<Known>| known.map_or(depth, |known| known.depth);
        for (line, known) in ranked.iter_mut().filter(|(line, _)| line.score.mate().is_none()) {
            let rest = self.moves.rest.filter(|_| self.of(line.first()).is_none());
            let ceilings =
                self.ceiling().into_iter().chain(rest).filter(|most| most.covers(depth_of(known) + 1));
            line.score = ceilings.map(|most| most.score).fold(line.score, Score::min);
        }
        ranked.sort_by_key(|(line, known)| Reverse((line.score, depth_of(known))));
        ranked.truncate(self.request.lines.max(1));
        let analysis = Analysis {
            best: ranked.first().map(|(line, _)| line.first()).or(searched.best),
            depth: ranked.first().map_or(depth, |(_, known)| depth_of(known).max(depth)),
            lines: ranked.iter().map(|(line, _)| line.clone()).collect(),
            ..searched.clone()
        };
        let marked = self.moves.always.iter().filter(|&point| self.is_asked(point));
        let always = marked.max_by_key(|&point| self.of(point.into()).map(|known| known.score));
        let ceiling = self.ceiling().filter(|most| most.covers(depth + 1)).map(|most| most.score);
        Consulted {
            analysis,
            recalled: ranked.into_iter().filter_map(|(_, known)| known).collect(),
            ceiling,
            always,
        }
    }

    /// Stores what `searched` found, and returns its overlay.
    fn conclude(&self, searched: &Analysis) -> Consulted {
        let consulted = self.overlay(searched);
        let is_open = self.request.only.is_empty() && self.request.exclude.is_empty();
        // A barred move may be the only defence.
        let is_whole = |line: &&Line| is_open && (self.moves.never.is_empty() || !is_loss(line.score));
        self.book.learn(self.position, searched, consulted.analysis.lines.first().filter(is_whole));
        consulted
    }
}

impl Engine {
    /// [`Engine::search`], using [`Engine::book`] and adding to it. Below full strength, or with a limit
    /// on stones, values mean something else and the book is left alone.
    pub fn search_with_book(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &Stop,
        progress: &mut (dyn FnMut(&Analysis) + Send),
    ) -> Consulted {
        let applies = request.strength >= strength::FULL && request.draw_after.is_none();
        let Some(book) = self.book.clone().filter(|_| applies) else {
            let analysis = self.search(position, request, stop, progress);
            return Consulted { analysis, recalled: Vec::new(), ceiling: None, always: None };
        };
        let request = &Request { started: request.started.or(Some(Instant::now())), ..request.clone() };
        let mut recall = Recall::new(&*book, position, request);
        let can_narrow =
            request.only.is_empty() && !(recall.moves.valued.is_empty() && recall.moves.never.is_empty());
        let pilot = pilot_limits(request.limits)
            .filter(|_| can_narrow)
            .map(|limits| self.search(position, &Request { limits, ..request.clone() }, stop, &mut |_| {}));
        let (mut narrowed, spent) = (recall.narrow(pilot.as_ref()), pilot.map_or(0, |pilot| pilot.nodes));
        narrowed.limits.nodes = request.limits.nodes.map(|nodes| nodes.saturating_sub(spent).max(1));
        let counted = |searched: &Analysis| Analysis { nodes: searched.nodes + spent, ..searched.clone() };
        let searched = self.search(position, &narrowed, stop, &mut |so_far| {
            let so_far = counted(so_far);
            let shown = if so_far.time < LONG { recall.overlay(&so_far) } else { recall.conclude(&so_far) };
            progress(&Analysis { depth: so_far.depth, ..shown.analysis });
        });
        recall.conclude(&counted(&searched))
    }
}

fn is_loss(score: Score) -> bool {
    score.mate().is_some() && score.points() < 0
}

/// A small part of `limits`, unless they are a game's clock.
fn pilot_limits(limits: Limits) -> Option<Limits> {
    let time = limits.time.or(limits.clock.and_then(|clock| clock.turn));
    let pilot = Limits {
        time: time.map(|time| time / PILOT_PARTS),
        clock: None,
        depth: limits.depth.map(|depth| depth.saturating_sub(PILOT_DEPTHS + 1).max(1)),
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(PILOT_PARTS.into())),
    };
    let pilot = if pilot == Limits::default() { Limits::time(LONG / PILOT_PARTS) } else { pilot };
    limits.clock.is_none_or(|clock| clock.remaining.is_none()).then_some(pilot)
}
