//! Proving what the search, which prunes, has only seen.

use kagetsu_rules::{Color, Game, Move, Point};

use crate::{
    Engine, Line, Request, Stop,
    solver::{Task, Verdict},
};

impl Engine {
    /// Whether the solver proves the forced result of `line`, the best that a search of `request`
    /// found: that its move wins, or that every move asked about loses. All the solves together stay
    /// within `task`. It is `None` if the line has no forced result.
    pub fn confirm(
        &mut self,
        game: &Game,
        request: &Request,
        line: &Line,
        task: Task,
        stop: &Stop,
    ) -> Option<bool> {
        let mut prover = Prover::new(self, game, task, stop);
        if line.score.mate()? < 0 {
            let is_asked = |point: &Point| {
                !request.exclude.contains(point) && (request.only.is_empty() || request.only.contains(point))
            };
            return Some(prover.all_lose(is_asked, request.only.is_empty()));
        }
        let side = game.side();
        Some(prover.winning_move() == Some(line.first()) || prover.wins_after(line.first(), side))
    }
}

/// Solves one position after another on one budget.
pub(super) struct Prover<'a> {
    engine: &'a mut Engine,
    game: Game,
    /// Its limits are what is left.
    task: Task,
    stop: &'a Stop,
}

impl<'a> Prover<'a> {
    pub fn new(engine: &'a mut Engine, game: &Game, task: Task, stop: &'a Stop) -> Prover<'a> {
        Prover { engine, game: game.clone(), task, stop }
    }

    /// Whether the side to move is proved to lose, whatever it does.
    pub fn is_lost(&mut self) -> bool {
        self.all_lose(|_| true, true)
    }

    fn winning_move(&mut self) -> Option<Move> {
        let solution = self.engine.solve(self.game.position(), &self.task, self.stop);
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
