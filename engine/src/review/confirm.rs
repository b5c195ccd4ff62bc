//! Proving what the search, which prunes, has only seen.

use kagetsu_rules::{Color, Game, Move, Point, Position};

use crate::{
    Engine, Line, Request, Stop,
    solver::{Solution, Task, Verdict},
};

/// Whether the solver proves the forced result of `line`, the best that a search of `request`
/// found: that its move wins, or that every move asked about loses. All the solves together stay
/// within `task`. It is `None` if the line has no forced result.
pub fn confirm(
    engine: &mut Engine,
    game: &Game,
    request: &Request,
    line: &Line,
    task: Task,
    stop: &Stop,
) -> Option<bool> {
    let mut prover = Prover::new(game, task, |position: &Position, task: &Task| {
        engine.solve(position, task, stop, &mut |_| {})
    });
    if line.score.mate()? < 0 {
        let is_asked = |point: &Point| {
            !request.exclude.contains(point) && (request.only.is_empty() || request.only.contains(point))
        };
        return Some(prover.all_lose(is_asked, request.only.is_empty()));
    }
    let side = game.side();
    Some(prover.winning_move() == Some(line.first()) || prover.wins_after(line.first(), side))
}

/// Solves one position after another on one budget.
pub(super) struct Prover<S> {
    solve: S,
    game: Game,
    /// Its limits are what is left.
    task: Task,
}

impl<S: FnMut(&Position, &Task) -> Solution> Prover<S> {
    pub fn new(game: &Game, task: Task, solve: S) -> Prover<S> {
        Prover { solve, game: game.clone(), task }
    }

    /// Whether the side to move is proved to lose, whatever it does.
    pub fn is_lost(&mut self) -> bool {
        self.all_lose(|_| true, true)
    }

    fn winning_move(&mut self) -> Option<Move> {
        let solution = (self.solve)(self.game.position(), &self.task);
        self.task.time = self.task.time.map(|time| time.saturating_sub(solution.time));
        self.task.nodes = self.task.nodes.map(|nodes| nodes.saturating_sub(solution.nodes));
        (solution.verdict == Verdict::Win).then(|| solution.line[0])
    }

    /// Whether the side to move loses on each point that `is_asked`, and by a pass if `or_pass`.
    fn all_lose(&mut self, is_asked: impl Fn(&Point) -> bool, or_pass: bool) -> bool {
        let winner = !self.game.side();
        let points = self.game.position().empty_points().iter().filter(is_asked).map(Move::Place);
        let pass = (or_pass && self.game.may_pass()).then_some(Move::Pass);
        pass.into_iter().chain(points).all(|reply| self.wins_after(reply, winner))
    }

    fn wins_after(&mut self, played: Move, winner: Color) -> bool {
        self.game.play_on(played).expect("the point is empty");
        let wins = match self.game.outcome() {
            Some(outcome) => outcome.winner == Some(winner),
            None if self.game.side() == winner => self.winning_move().is_some(),
            None => self.is_lost(),
        };
        self.game.undo();
        wins
    }
}
