//! What a position is worth, by the solver and the search together.

use kagetsu_rules::{Game, Move, Position, Threat};

use super::{Fault, Win, WinKind, confirm::Prover, params};
use crate::{
    Engine, Limits, Line, Request, Score, Stop,
    book::Consulted,
    score::WIN,
    solver::{Solution, Solver, Task, Threats, Verdict},
};

const SOLVER_BYTES: usize = 32 << 20;

/// A position's score for the side to move, and the line behind it.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub score: Score,
    /// Empty once the game is over.
    pub line: Vec<Move>,
    /// How a win is known, if `score` is one.
    pub kind: WinKind,
    /// Whether the solver ran out of time or nodes on the position.
    is_unsolved: bool,
    /// The position's value by a book that has looked deeper than the search.
    ceiling: Option<Score>,
}

impl Finding {
    fn seen(score: Score, line: Vec<Move>) -> Finding {
        Finding { score, line, kind: WinKind::Search, is_unsolved: false, ceiling: None }
    }

    fn proved(solution: Solution, kind: WinKind) -> Option<Finding> {
        Some(Finding { kind, ..Finding::seen(Score(WIN - solution.plies? as i32), solution.line) })
    }

    /// Whether a VCT is proved, or is likely enough to look for again.
    pub fn may_win_by_threats(&self) -> bool {
        self.kind == WinKind::Vct || (self.is_unsolved && self.score.win_rate() >= params::LIKELY_WIN)
    }

    /// The same play from one move earlier, for the side that made that move.
    pub fn before(&self, played: Move) -> Finding {
        let further = self.score.mate().map_or(0, |_| self.score.0.signum());
        Finding::seen(Score(further - self.score.0), [&[played], &self.line[..]].concat())
    }

    /// Holds the finding of a move to what a book says of the `position` before it.
    pub fn within(self, position: &Finding) -> Finding {
        let ceiling = position.ceiling.filter(|_| self.forced() == 0);
        Finding { score: ceiling.map_or(self.score, |most| most.min(self.score)), ..self }
    }

    /// The side to move's forced win, if it has one still to play.
    pub fn win(&self) -> Option<Win> {
        (self.forced() > 0 && !self.line.is_empty()).then(|| Win { kind: self.kind, line: self.line.clone() })
    }

    pub fn is_proved(&self) -> bool {
        self.kind != WinKind::Search
    }

    pub fn is_lost(&self) -> bool {
        self.forced() < 0
    }

    /// 1 for a forced win, -1 for a forced loss, else 0.
    fn forced(&self) -> i32 {
        self.score.mate().map_or(0, |_| self.score.0.signum())
    }

    /// Whether choosing `other` over this would earn a mark.
    fn outdoes(&self, other: &Finding) -> bool {
        self.forced() > other.forced() || Fault::of(self.score.win_rate() - other.score.win_rate()).is_some()
    }
}

pub(super) struct Examiner<'a> {
    engine: &'a mut Engine,
    /// It has memory of its own, since the searches need their table from move to move.
    solver: Solver,
    limits: Limits,
    /// The searches left for alternatives and longer solves. Their number bounds a review's time.
    spare: usize,
    /// What is left of [`params::VCF_RESERVE`].
    vcf_reserve: u64,
    /// The nodes spent so far.
    pub nodes: u64,
    pub stop: &'a Stop,
}

impl<'a> Examiner<'a> {
    pub fn new(engine: &'a mut Engine, limits: Limits, spare: usize, stop: &'a Stop) -> Examiner<'a> {
        let solver = Solver::new(engine.hash_bytes().min(SOLVER_BYTES));
        Examiner { engine, solver, limits, spare, vcf_reserve: params::VCF_RESERVE, nodes: 0, stop }
    }

    /// The position by itself, whatever was played from it.
    pub fn examine(&mut self, game: &Game) -> Finding {
        if let Some(outcome) = game.outcome() {
            let points = outcome.winner.map_or(0, |winner| if winner == game.side() { WIN } else { -WIN });
            return Finding::seen(Score(points), Vec::new());
        }
        let position = game.position();
        if let Some(win) = Finding::proved(self.solve_fours(position), WinKind::Vcf) {
            return win;
        }
        let solution = self.solve(position, &self.task(1, params::SOLVER_SHARE));
        let is_unsolved = solution.verdict == Verdict::Unknown;
        Finding::proved(solution, WinKind::Vct)
            .unwrap_or_else(|| Finding { is_unsolved, ..self.search(position, &[]) })
    }

    /// Whether the move `taken`, answered by its best defence, is shown to leave no win by threats.
    pub fn ends_threats(&mut self, game: &Game, taken: &Finding) -> bool {
        if taken.forced() != 0 {
            return taken.is_lost();
        }
        let mut later = game.clone();
        taken.line.iter().take(2).for_each(|&played| later.play_on(played).expect("the line is legal"));
        later.outcome().is_some()
            || (later.side() == game.side()
                && self.solve(later.position(), &self.task(1, params::SOLVER_SHARE)).verdict == Verdict::None)
    }

    /// A VCT that the usual share was too short for, if the game has searches to spare.
    pub fn solve_longer(&mut self, position: &Position) -> Option<Finding> {
        self.spare = self.spare.checked_sub(params::LONG_SOLVE_SEARCHES as usize)?;
        Finding::proved(self.solve(position, &self.task(params::LONG_SOLVE_SEARCHES, 1)), WinKind::Vct)
    }

    /// The best play in `game`, given the position's `own` finding and that of the move `taken`.
    ///
    /// A move is blamed only for an alternative that stands up to the same look that it got: from
    /// the position after it, where the solver may refute what the search liked.
    pub fn best(&mut self, game: &Game, own: &Finding, taken: &Finding) -> Finding {
        if own.is_proved() {
            return own.clone();
        }
        let (mut best, mut claim, mut tried) = (taken.clone(), own.clone(), vec![taken.line[0]]);
        while claim.outdoes(&best) {
            if tried.contains(&claim.line[0]) {
                claim = self.search(game.position(), &tried);
                self.spare = self.spare.saturating_sub(1);
                if tried.contains(&claim.line[0]) {
                    // No other move is allowed.
                    return best;
                }
                continue;
            }
            if self.spare == 0 || tried.len() > params::MAX_ALTERNATIVES {
                break;
            }
            let checked = self.examine_move(game, claim.line[0]);
            tried.push(claim.line[0]);
            best = if checked.score > best.score { checked } else { best };
            // When the search's favourite loses too, most likely everything does.
            if best.is_lost() && tried.len() == 2 && self.is_lost(game) {
                return best;
            }
        }
        if !tried.contains(&claim.line[0]) && claim.score > best.score { claim } else { best }
    }

    fn examine_move(&mut self, game: &Game, played: Move) -> Finding {
        let mut next = game.clone();
        next.play_on(played).expect("the search plays on empty points");
        let after = self.examine(&next);
        self.spare = self.spare.saturating_sub(usize::from(!after.is_proved()));
        after.before(played)
    }

    fn is_lost(&mut self, game: &Game) -> bool {
        let task = self.task(1, params::SOLVER_SHARE);
        Prover::new(game, task, |position: &Position, task: &Task| self.solve(position, task)).is_lost()
    }

    /// Whether `played` is a five, or a four that wins by fours whatever the reply.
    pub fn carries_on_fours(&mut self, game: &Game, played: Move) -> bool {
        let (side, mut next) = (game.side(), game.clone());
        next.play_on(played).expect("the move has been played before");
        if let Some(outcome) = next.outcome() {
            return outcome.winner == Some(side);
        }
        let Some(block) = next.position().points_at_least(side, Threat::Five).iter().next() else {
            return false;
        };
        // With a five on offer to either side, a four is a waste or a loss.
        if game.position().has_at_least(side, Threat::Five)
            || next.position().has_at_least(!side, Threat::Five)
        {
            return false;
        }
        next.play_on(block.into()).expect("a five's point is empty");
        match next.outcome() {
            Some(outcome) => outcome.winner == Some(side),
            None => self.solve_fours(next.position()).verdict == Verdict::Win,
        }
    }

    fn search(&mut self, position: &Position, exclude: &[Move]) -> Finding {
        let mut request = Request::new(self.limits);
        request.exclude = exclude.iter().filter_map(|played| played.point()).collect();
        let Consulted { analysis, ceiling, .. } =
            self.engine.search_with_book(position, &request, self.stop, &mut |_| {});
        self.nodes += analysis.nodes;
        let line = analysis.lines.into_iter().next().expect("a game that goes on has an empty point");
        Finding { ceiling, ..Finding::seen(line.score, line.pv) }
    }

    /// The shortest VCF within the solver's share, or else any VCF within the game's reserve.
    fn solve_fours(&mut self, position: &Position) -> Solution {
        let share = self.task(1, params::SOLVER_SHARE);
        let nodes = share.nodes.map(|nodes| nodes.max(params::LEAST_VCF_NODES));
        let solution =
            self.solve(position, &Task { threats: Threats::Fours, nodes, shortest: true, ..share });
        let allowed = self.vcf_reserve / 2;
        if solution.verdict != Verdict::Unknown || allowed <= solution.nodes {
            return solution;
        }
        let solution = self.solve(position, &Task { nodes: Some(allowed), ..Task::new(Threats::Fours) });
        self.vcf_reserve = self.vcf_reserve.saturating_sub(solution.nodes);
        solution
    }

    fn solve(&mut self, position: &Position, task: &Task) -> Solution {
        let solution = self.solver.solve(position, task, self.stop);
        self.nodes += solution.nodes;
        if let Some((book, plies)) = self.engine.book.as_ref().zip(solution.plies) {
            let line = Line::new(solution.line.clone(), Score(WIN - plies as i32));
            book.learn_proved(position, &line, solution.nodes, true);
        }
        solution
    }

    /// A search for a VCT within `searches / parts` times the limits of one search.
    fn task(&self, searches: u32, parts: u32) -> Task {
        let time = self.limits.time.map(|time| time.saturating_mul(searches) / parts);
        let nodes = self.limits.nodes.or(time.is_none().then_some(params::SEARCH_NODES));
        let nodes = nodes.map(|nodes| nodes.saturating_mul(searches.into()) / u64::from(parts));
        Task { time, nodes, ..Task::new(Threats::All) }
    }
}
