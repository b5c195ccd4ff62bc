//! What a position is worth, by the solver and the search together.

use kagetsu_rules::{Game, Move, Position, Threat};

use super::{Fault, Win, WinKind, confirm::Prover};
use crate::{
    Engine, Limits, Request, Score, Stop,
    score::WIN,
    solver::{Solution, Solver, Task, Threats, Verdict},
};

/// Far more than the VCFs of real games take. It does not shrink with the limits, so that a quick
/// review misses none.
const VCF_NODES: u64 = 2_000_000;
/// The solver's nodes when only the depth is limited.
const VCT_NODES: u64 = 100_000;
/// The solver's share of a search's limits is one in this many.
const SOLVER_SHARE: u32 = 3;
const SOLVER_BYTES: usize = 32 << 20;
/// The most alternatives to one move that are looked into.
const MAX_ALTERNATIVES: usize = 5;

/// A position's score for the side to move, and the line behind it.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub score: Score,
    /// Empty once the game is over.
    pub line: Vec<Move>,
    /// How a win is known, if `score` is one.
    pub kind: WinKind,
}

impl Finding {
    fn seen(score: Score, line: Vec<Move>) -> Finding {
        Finding { score, line, kind: WinKind::Search }
    }

    /// The same play from one move earlier, for the side that made that move.
    pub fn before(&self, played: Move) -> Finding {
        let further = self.score.mate().map_or(0, |_| self.score.0.signum());
        Finding::seen(Score(further - self.score.0), [&[played], &self.line[..]].concat())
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
    /// The searches left for alternatives. Their number bounds a review's time.
    spare: usize,
    pub stop: &'a Stop,
}

impl<'a> Examiner<'a> {
    pub fn new(engine: &'a mut Engine, limits: Limits, spare: usize, stop: &'a Stop) -> Examiner<'a> {
        let solver = Solver::new(engine.hash_bytes().min(SOLVER_BYTES));
        Examiner { engine, solver, limits, spare, stop }
    }

    /// The position by itself, whatever was played from it.
    pub fn examine(&mut self, game: &Game) -> Finding {
        if let Some(outcome) = game.outcome() {
            let points = outcome.winner.map_or(0, |winner| if winner == game.side() { WIN } else { -WIN });
            return Finding::seen(Score(points), Vec::new());
        }
        let position = game.position();
        let proved = [WinKind::Vcf, WinKind::Vct].into_iter().find_map(|kind| {
            let Solution { plies, line, .. } = self.solve(position, kind);
            Some(Finding { score: Score(WIN - plies? as i32), line, kind })
        });
        proved.unwrap_or_else(|| self.search(position, &[]))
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
            if self.spare == 0 || tried.len() > MAX_ALTERNATIVES {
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
        let task = self.task(WinKind::Vct);
        Prover::new(game, task, |position: &Position, task: &Task| {
            self.solver.solve(position, task, self.stop)
        })
        .is_lost()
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
            None => self.solve(next.position(), WinKind::Vcf).verdict == Verdict::Win,
        }
    }

    fn search(&mut self, position: &Position, exclude: &[Move]) -> Finding {
        let mut request = Request::new(self.limits);
        request.exclude = exclude.iter().filter_map(|played| played.point()).collect();
        let analysis = self.engine.search(position, &request, self.stop, &mut |_| {});
        let line = analysis.lines.into_iter().next().expect("a game that goes on has an empty point");
        Finding::seen(line.score, line.pv)
    }

    fn solve(&mut self, position: &Position, kind: WinKind) -> Solution {
        self.solver.solve(position, &self.task(kind), self.stop)
    }

    fn task(&self, kind: WinKind) -> Task {
        if kind == WinKind::Vcf {
            Task { nodes: Some(VCF_NODES), shortest: true, ..Task::new(Threats::Fours) }
        } else {
            let time = self.limits.time.map(|time| time / SOLVER_SHARE);
            let nodes = self.limits.nodes.map(|nodes| nodes / u64::from(SOLVER_SHARE));
            Task { time, nodes: nodes.or(time.is_none().then_some(VCT_NODES)), ..Task::new(Threats::All) }
        }
    }
}
