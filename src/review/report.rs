//! What a review finds.

use kagetsu_engine::{opening::Judgement, review as inner};
use serde::Serialize;

use crate::{
    Color, Foul, Move, Position, Score,
    files::{Record, Warning},
    json,
    opening::{Action, Step},
};

/// How bad a move or an opening step was. Worse faults compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fault {
    /// It gave away a tenth of a point or more.
    Inaccuracy,
    /// It gave away two tenths or more.
    Mistake,
    /// It gave away three tenths or more.
    Blunder,
}

impl Fault {
    /// `inaccuracy`, `mistake` or `blunder`.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub(super) fn of(loss: f64) -> Option<Fault> {
        Some(match inner::Fault::of(loss)? {
            inner::Fault::Inaccuracy => Fault::Inaccuracy,
            inner::Fault::Mistake => Fault::Mistake,
            inner::Fault::Blunder => Fault::Blunder,
        })
    }
}

/// How a forced win is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WinKind {
    /// Proved, by fours alone.
    Vcf,
    /// Proved, by threats.
    Vct,
    /// Seen by the search, which prunes.
    Search,
}

/// A forced win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Win {
    /// How it is known.
    pub kind: WinKind,
    /// Its main line, the winner's move first.
    pub line: Vec<Move>,
}

impl Win {
    fn wrap(win: &inner::Win) -> Win {
        let kind = match win.kind {
            inner::WinKind::Vcf => WinKind::Vcf,
            inner::WinKind::Vct => WinKind::Vct,
            inner::WinKind::Search => WinKind::Search,
        };
        Win { kind, line: Move::wrap_all(&win.line) }
    }
}

/// A swap, an offer or the keeping of one, beside the engine's own choice. Rates are for the player
/// who took it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedStep {
    /// Who acted, and what they had to do.
    #[serde(flatten)]
    pub step: Step,
    /// The colour that they hold once all swaps are over, under which their faults are counted.
    pub final_color: Color,
    /// What they did.
    pub action: Action,
    /// The expected score with this action.
    #[serde(serialize_with = "json::rate")]
    pub win_rate: f64,
    /// The engine's choice, which may be the same.
    pub best: Action,
    /// The expected score with that.
    #[serde(serialize_with = "json::rate")]
    pub best_win_rate: f64,
    /// The expected score that the action gave away.
    #[serde(serialize_with = "json::rate")]
    pub loss: f64,
    /// How bad the action was, if it was bad.
    pub fault: Option<Fault>,
    /// Whether this step lost the game. Then no move is the deciding one.
    pub deciding: bool,
}

impl ReviewedStep {
    pub(super) fn wrap(step: Step, final_color: Color, judgement: &Judgement) -> ReviewedStep {
        let (taken, best) = (&judgement.taken, judgement.decision.best());
        ReviewedStep {
            step,
            final_color,
            action: Action::wrap(&taken.action),
            win_rate: taken.score.win_rate(),
            best: Action::wrap(&best.action),
            best_win_rate: best.score.win_rate(),
            loss: judgement.loss(),
            fault: Fault::of(judgement.loss()),
            deciding: false,
        }
    }
}

/// What a review says of one move. It serialises to a line of `kagetsu review --json`. Rates and
/// scores are for the player who made the move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The game's place in its file, from 1.
    pub game: usize,
    /// The move's number, from 1.
    pub number: usize,
    /// Who moved.
    pub color: Color,
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub played: Move,
    /// The score with this move. JSON has only its `win_rate`.
    #[serde(skip)]
    pub score: Score,
    /// The expected score with this move, from 0 to 1.
    #[serde(serialize_with = "json::rate")]
    pub win_rate: f64,
    /// The best move, which may be the one played.
    pub best: Move,
    /// The expected score with that.
    #[serde(serialize_with = "json::rate")]
    pub best_win_rate: f64,
    /// The score with that. JSON has only its `best_win_rate`.
    #[serde(skip)]
    pub(super) best_score: Score,
    /// The best move, then the play expected after it.
    pub pv: Vec<Move>,
    /// False for an opening stone, a skipped move, or one that a stop cut off. It then has no loss
    /// and no marks.
    pub judged: bool,
    /// The expected score that the move gave away.
    #[serde(serialize_with = "json::rate")]
    pub loss: f64,
    /// How bad the move was, if it was bad.
    pub fault: Option<Fault>,
    /// Why the move is forbidden to Black, if it is. It then ends the game.
    pub foul: Option<Foul>,
    /// A forced win that the player had, and did not play.
    pub missed_win: Option<Win>,
    /// The opponent's forced win after this move, if another move was not seen to lose.
    pub allowed_win: Option<Win>,
    /// Whether this is the move that lost the game.
    pub deciding: bool,
    /// The swap after this move, or the offers of it and the choice among them.
    pub steps: Vec<ReviewedStep>,
}

impl ReviewedMove {
    /// Move `number` of game `game`, without its steps, and not yet known to decide the game.
    pub(super) fn wrap(game: usize, number: usize, found: &inner::ReviewedMove) -> ReviewedMove {
        ReviewedMove {
            game,
            number,
            color: Color::wrap(found.color),
            played: Move::wrap(found.played),
            score: Score(found.score),
            win_rate: found.score.win_rate(),
            best: Move::wrap(found.best_line[0]),
            best_win_rate: found.best_score.win_rate(),
            best_score: Score(found.best_score),
            pv: Move::wrap_all(&found.best_line),
            judged: found.judged,
            loss: found.loss(),
            fault: Fault::of(found.loss()),
            foul: found.foul.map(Foul::wrap),
            missed_win: found.missed.as_ref().map(Win::wrap),
            allowed_win: found.allowed.as_ref().map(Win::wrap),
            deciding: false,
            steps: Vec::new(),
        }
    }

    /// Black's score after the move.
    pub fn black_score(&self) -> Score {
        if self.color == Color::Black { self.score } else { -self.score }
    }

    /// Whether the move has a mark of any kind.
    pub fn is_marked(&self) -> bool {
        let has_win = self.missed_win.is_some() || self.allowed_win.is_some();
        self.fault.is_some() || self.foul.is_some() || has_win || self.deciding
    }

    /// The worst fault of the move and its steps.
    pub fn worst_fault(&self) -> Option<Fault> {
        self.steps.iter().map(|step| step.fault).fold(self.fault, Option::max)
    }
}

/// A game's review.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Black's score before the first move.
    pub start: Score,
    /// The moves, up to the one that ended the game.
    pub moves: Vec<ReviewedMove>,
    /// The nodes that the search and the solver spent on the moves.
    pub nodes: u64,
    /// Whether a stop cut the review short. No move is then marked as deciding.
    pub stopped: bool,
    /// What is odd about the record.
    pub warnings: Vec<Warning>,
    /// The game that was reviewed.
    #[serde(skip)]
    pub record: Record,
    /// The end of the record's main line.
    #[serde(skip)]
    pub(super) end: Position,
}
