//! An analysis: a search with an analyst's options, and the proof of its forced result.

use std::time::Duration;

use kagetsu_engine::{
    self as inner, Instant, Request,
    book::Consulted,
    opening::{BalanceStones, balance},
    review::confirm,
    solver::{Task, Threats},
};
use serde::{Deserialize, Serialize};

use crate::{
    Analysis, Engine, Error, Limits, Point, Position, Stop,
    limits::{FULL_STRENGTH, check_positive, check_strength},
};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A proof gets what the search left of its time, within these bounds.
const PROOF_TIME: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(3));
/// A proof's nodes after a search that only a depth limited, which must repeat exactly.
const PROOF_NODES: u64 = 1_000_000;

/// What [`Engine::analyse`] is asked for. The default is the best move, in 5 seconds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalysisOptions {
    /// When to end. With none set, after 5 seconds.
    #[serde(flatten)]
    pub limits: Limits,
    /// With no limit set, search until stopped or until the result is certain.
    pub infinite: bool,
    /// How many best moves to value. The default is 1. Moves that are mirror images of each other count
    /// as one, except with `only` or `defend`.
    pub lines: usize,
    /// If not empty, the only points to consider.
    pub only: Vec<Point>,
    /// Points not to consider.
    pub exclude: Vec<Point>,
    /// Value every allowed reply, whatever `lines` is.
    pub defend: bool,
    /// Find the move (1), or the move and reply (2), after which the game is most nearly level.
    /// It goes with `lines`, `exclude` and `seed`, and with no other choice of moves.
    pub balance: Option<u8>,
    /// Consider passing too.
    pub allow_pass: bool,
    /// Choose the move as a weaker player would: from 0, a beginner's match, to the default of 100.
    pub strength: u8,
    /// Varies the choices made below full strength, among mirror images, or among equally level stones.
    pub seed: u64,
}

impl Default for AnalysisOptions {
    fn default() -> AnalysisOptions {
        AnalysisOptions {
            limits: Limits::default(),
            infinite: false,
            lines: 1,
            only: Vec::new(),
            exclude: Vec::new(),
            defend: false,
            balance: None,
            allow_pass: false,
            strength: FULL_STRENGTH,
            seed: 0,
        }
    }
}

impl AnalysisOptions {
    /// Gives the error that [`Engine::analyse`] would give for `position`, without a search.
    pub fn check(&self, position: &Position) -> Result<(), Error> {
        self.request(position).map(drop)
    }

    /// The engine ignores a restriction that it cannot keep, and a user must not be misled so.
    fn request(&self, position: &Position) -> Result<Request, Error> {
        let default = if self.infinite { Limits::default() } else { Limits::time(DEFAULT_TIME) };
        let mut request = Request::new(self.limits.or(default)?);
        check_positive("lines", Some(self.lines as u64))?;
        self.check_conflicts()?;
        (request.only, request.exclude) = (Point::inner_all(&self.only), Point::inner_all(&self.exclude));
        (request.strength, request.seed) = (check_strength(self.strength)?, self.seed);
        (request.lines, request.allow_pass) = (self.lines, self.allow_pass);
        request.distinct = self.only.is_empty() && !self.defend;
        if position.outcome().is_none() {
            let open = self.open_points(position)?;
            if self.defend {
                (request.only, request.lines) = (Point::inner_all(&open), usize::MAX);
            }
        }
        Ok(request)
    }

    fn check_conflicts(&self) -> Result<(), Error> {
        let is_weak = self.strength < FULL_STRENGTH;
        let restricts = !self.only.is_empty() || self.defend || self.allow_pass || is_weak;
        match self.balance {
            Some(0 | 3..) => Err(Error::in_option("balance", "must be 1 or 2")),
            Some(_) if restricts => {
                Err(Error::in_option("balance", "cannot go with only, defend, allow_pass or strength"))
            }
            _ if self.defend && is_weak => Err(Error::in_option("defend", "cannot go with strength")),
            _ => Ok(()),
        }
    }

    /// The points that the rules, `only` and `exclude` leave to the side to move.
    fn open_points(&self, position: &Position) -> Result<Vec<Point>, Error> {
        let game = &position.0;
        for (option, points) in [("exclude", &self.exclude), ("only", &self.only)] {
            if let Some(point) = points.iter().find(|point| !game.size().contains(point.0)) {
                return Err(Error::in_option(option, format_args!("{point}: the point is off the board")));
            }
        }
        for &point in &self.only {
            let fault = match position.stone(point) {
                Some(_) => Some("already holds a stone".into()),
                None => position.foul(point).map(|foul| format!("is forbidden to Black ({foul})")),
            };
            if let Some(fault) = fault {
                return Err(Error::in_option("only", format_args!("{point}: the point {fault}")));
            }
        }
        let is_open = |point: &Point| {
            game.position().allows(game.side(), point.0)
                && !self.exclude.contains(point)
                && (self.only.is_empty() || self.only.contains(point))
        };
        let open: Vec<Point> = game.position().empty_points().iter().map(Point).filter(is_open).collect();
        if open.is_empty() && !self.exclude.is_empty() {
            return Err(Error::in_option("exclude", "leaves no move to consider"));
        }
        Ok(open)
    }
}

impl Engine {
    /// Searches as `kagetsu analyse` does, calling `progress` after each depth. If the best line
    /// has a forced result, the solver then tries to prove it.
    ///
    /// It is an error if an option is out of range, or cannot be kept in this position. A game that
    /// is over has no lines. Call [`Engine::clear`] first for an answer that does not depend on
    /// earlier searches.
    pub fn analyse(
        &mut self,
        position: &Position,
        options: &AnalysisOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        let request = options.request(position)?;
        if position.outcome().is_some() {
            return Ok(Analysis::unsearched(position));
        }
        let wrap = |found: &inner::Analysis| {
            let analysis = Analysis::wrap(position, found);
            let first = analysis.lines.first().zip(options.balance);
            let stones = first.map(|(line, count)| line.pv.iter().copied().take(count.into()).collect());
            Analysis { stones, ..analysis }
        };
        let report = &mut |found: &inner::Analysis| progress(&wrap(found));
        let (engine, game) = (self.fitted(&request.limits), &position.0);
        if let Some(count) = options.balance {
            let stones = if count == 1 { BalanceStones::One } else { BalanceStones::Two };
            let level = inner::Score::default();
            return Ok(wrap(&balance(engine, game.position(), stones, level, &request, stop, report)));
        }
        let Consulted { analysis: found, recalled, .. } =
            engine.search_with_book(game.position(), &request, stop, report);
        let (task, started) = (proof_task(&request.limits, found.time), Instant::now());
        let stored = |line: &inner::Line| recalled.iter().find(|known| known.best == line.first().point());
        let proved = found.lines.first().and_then(|line| {
            if stored(line).is_some_and(|known| known.is_proved) && line.score.mate() > Some(0) {
                return Some(true);
            }
            let proved = confirm(engine, game, &request, line, task, stop)?;
            if let Some(book) = engine.book.as_ref().filter(|_| proved) {
                let is_open = request.only.is_empty() && request.exclude.is_empty();
                book.learn_proved(game.position(), line, found.nodes, is_open || line.score.mate() > Some(0));
            }
            Some(proved)
        });
        let mut analysis = Analysis { proved, time: found.time + started.elapsed(), ..wrap(&found) };
        analysis
            .lines
            .iter_mut()
            .zip(&found.lines)
            .for_each(|(line, inner)| line.from_book = stored(inner).is_some());
        Ok(analysis)
    }
}

fn proof_task(limits: &inner::Limits, searched: Duration) -> Task {
    let mut task = Task::new(Threats::All);
    task.nodes = limits.nodes.or(limits.depth.map(|_| PROOF_NODES));
    let left = limits.time.map(|time| time.saturating_sub(searched).clamp(PROOF_TIME.0, PROOF_TIME.1));
    task.time = left.or(task.nodes.is_none().then_some(PROOF_TIME.1));
    task
}
