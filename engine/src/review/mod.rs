//! Judging a game's moves.
//!
//! A game is walked from its end to its start, so that what happened later informs each value: a
//! move is worth what the position after it turned out to be worth, and a position is worth its
//! best move, played or not.

mod confirm;
mod examine;
mod params;

use kagetsu_rules::{Color, Foul, Game, Move};

pub use self::confirm::confirm;
use self::examine::{Examiner, Finding};
use crate::{Engine, Limits, Score, Stop};

/// How bad a move or an opening step was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// It gave away a tenth of a point or more.
    Inaccuracy,
    /// It gave away two tenths or more.
    Mistake,
    /// It gave away three tenths or more.
    Blunder,
}

impl Fault {
    /// All three, the mildest first.
    pub const ALL: [Fault; 3] = [Fault::Inaccuracy, Fault::Mistake, Fault::Blunder];

    /// The fault of giving away `loss` of the expected score, if that is enough to be one.
    pub fn of(loss: f64) -> Option<Fault> {
        Fault::ALL.into_iter().rfind(|&fault| loss >= [0.1, 0.2, 0.3][fault as usize])
    }

    /// `inaccuracy`, `mistake` or `blunder`.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// How a forced win is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinKind {
    /// Proved, by fours alone.
    Vcf,
    /// Proved, by threats.
    Vct,
    /// Seen by the search, which prunes.
    Search,
}

impl WinKind {
    /// `vcf`, `vct` or `search`.
    pub const fn name(self) -> &'static str {
        ["vcf", "vct", "search"][self as usize]
    }
}

/// A forced win for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    /// How it is known.
    pub kind: WinKind,
    /// Its main line.
    pub line: Vec<Move>,
}

/// What a review says of one move. Scores are for the player who made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Who moved.
    pub color: Color,
    /// The move.
    pub played: Move,
    /// The score with this move.
    pub score: Score,
    /// The score with the best move.
    pub best_score: Score,
    /// The best move, which may be the one played, and what follows it.
    pub best_line: Vec<Move>,
    /// False for a move that was skipped, or not reached before a stop. It has no marks then.
    pub judged: bool,
    /// Why the move is forbidden, if it is.
    pub foul: Option<Foul>,
    /// The player's own win. A VCF counts as missed whenever the move does not carry one on, even
    /// if it wins in another way. A VCT counts if the best defence to the move leaves none, and any
    /// win counts if the move is a fault.
    pub missed: Option<Win>,
    /// The opponent's win after this move, if another move was not seen to lose.
    pub allowed: Option<Win>,
}

impl ReviewedMove {
    /// The expected score, from 0 to 1, that the move gave away.
    pub fn loss(&self) -> f64 {
        if self.judged { (self.best_score.win_rate() - self.score.win_rate()).max(0.0) } else { 0.0 }
    }

    /// How bad the move was, if it was bad.
    pub fn fault(&self) -> Option<Fault> {
        Fault::of(self.loss())
    }

    /// The move before this one is known to win, whatever defence the search believed in.
    fn excuse(&mut self, lost: Score) {
        if self.best_score.mate().is_none_or(|plies| plies > 0) {
            self.score = self.score.min(lost);
            (self.best_score, self.best_line) = (self.score, vec![self.played]);
            (self.missed, self.allowed) = (None, None);
        }
    }
}

/// A game's review.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Black's score before the first move.
    pub start: Score,
    /// The moves, up to the one that ended the game.
    pub moves: Vec<ReviewedMove>,
    /// The nodes of all its searches and solves.
    pub nodes: u64,
}

/// Reviews `game`, calling `progress` after each move. The first `skipped` moves get a value but
/// no judgement. Each search runs within `limits`, and a move takes one or two on average.
pub fn review(
    engine: &mut Engine,
    game: &Game,
    skipped: usize,
    limits: Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(),
) -> Review {
    engine.clear();
    let mut game = until_its_end(game);
    let mut examiner = Examiner::new(engine, limits, game.moves().len(), stop);
    let mut after = examiner.examine(&game);
    let mut moves: Vec<ReviewedMove> = Vec::new();
    while let Some(played) = game.undo() {
        let (reviewed, before) = examiner.judge(&game, played, &after, game.moves().len() >= skipped);
        if let Some(reply) = moves.last_mut().filter(|_| reviewed.score.mate() > Some(0)) {
            reply.excuse(-reviewed.score);
        }
        moves.push(reviewed);
        after = before;
        progress();
    }
    moves.reverse();
    let start = if game.side() == Color::Black { after.score } else { -after.score };
    Review { start, moves, nodes: examiner.nodes }
}

/// `game` without the moves that were played after it had been decided.
fn until_its_end(game: &Game) -> Game {
    let mut game = game.clone();
    while game.outcome().is_some() {
        let Some(last) = game.undo() else { break };
        if game.outcome().is_none() {
            game.play_on(last).expect("the move has been played before");
            break;
        }
    }
    game
}

impl Examiner<'_> {
    /// The review of `played` in `game`, and what is now known of the position before it.
    fn judge(&mut self, game: &Game, played: Move, after: &Finding, judged: bool) -> (ReviewedMove, Finding) {
        let mut own = self.examine(game);
        let mut taken = after.before(played).within(&own);
        let ends_threats = judged && own.may_win_by_threats() && self.ends_threats(game, &taken);
        if ends_threats && !own.is_proved() {
            own = self.solve_longer(game.position()).unwrap_or(own);
        }
        let best = if judged { self.best(game, &own, &taken) } else { own };
        let follows_proof = best.is_proved()
            && (best.line[0] == played || (best.kind == WinKind::Vcf && self.carries_on_fours(game, played)));
        if follows_proof && taken.win().is_none() {
            taken.score = best.score;
        }
        let mut reviewed = ReviewedMove {
            color: game.side(),
            played,
            score: taken.score,
            best_score: best.score,
            best_line: best.line.clone(),
            judged: judged && !self.stop.is_stopped(),
            foul: played
                .point()
                .filter(|_| game.side() == Color::Black)
                .and_then(|point| game.position().foul(point)),
            missed: None,
            allowed: None,
        };
        if reviewed.judged {
            let is_thrown_away = best.kind == WinKind::Vcf || (best.kind == WinKind::Vct && ends_threats);
            let counts = (is_thrown_away && !follows_proof) || reviewed.fault().is_some();
            reviewed.missed = best.win().filter(|_| counts);
            reviewed.allowed = after.win().filter(|_| !best.is_lost());
        }
        (reviewed, best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_begin_at_a_tenth() {
        let names = [0.09, 0.1, 0.25, 0.3, 1.0].map(|loss| Fault::of(loss).map_or("", Fault::name));
        assert_eq!(names, ["", "inaccuracy", "mistake", "blunder", "blunder"]);
    }
}
