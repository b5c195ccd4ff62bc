//! A game whose every move has been checked.

use std::fmt;

use crate::{Color, Foul, Move, Point, PointSet, Position, Rule, Size, Threat, literal};

/// No pass is allowed until this many stones are down.
const STONES_BEFORE_PASS: usize = 3;

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A winning row.
    Five,
    /// Black played a forbidden point.
    Foul(Foul),
    /// Both players passed, one after the other.
    TwoPasses,
    /// No point is empty.
    FullBoard,
    /// The agreed number of stones is down.
    MoveLimit,
}

impl Ending {
    /// `five`, the foul's name, `two-passes`, `full-board` or `move-limit`.
    pub const fn name(self) -> &'static str {
        match self {
            Ending::Five => "five",
            Ending::Foul(foul) => foul.name(),
            Ending::TwoPasses => "two-passes",
            Ending::FullBoard => "full-board",
            Ending::MoveLimit => "move-limit",
        }
    }
}

/// A finished game's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// Why the game ended.
    pub ending: Ending,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.ending) {
            (Some(winner), Ending::Foul(foul)) => write!(f, "{winner} has won by Black's {foul}"),
            (Some(winner), _) => write!(f, "{winner} has won with five in a row"),
            (None, Ending::TwoPasses) => f.write_str("the game is drawn by two passes"),
            (None, Ending::FullBoard) => f.write_str("the game is drawn on a full board"),
            (None, _) => f.write_str("the game is drawn at the move limit"),
        }
    }
}

/// Why a move cannot be made. A foul is not among the reasons: it can be made, and it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point is outside the board.
    #[error("the point is off the {0}x{0} board")]
    OffBoard(Size),
    /// The point holds a stone.
    #[error("the point already holds a stone")]
    Occupied,
    /// A pass among the first three moves.
    #[error("no pass is allowed until three stones are on the board")]
    EarlyPass,
    /// The game has ended.
    #[error("{0} before this move")]
    GameOver(Outcome),
}

/// Stones placed in no order, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Black's stones.
    pub black: Vec<Point>,
    /// White's stones.
    pub white: Vec<Point>,
    /// The side to move.
    pub side: Color,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { black: Vec::new(), white: Vec::new(), side: Color::Black }
    }
}

/// A stone of a [`Setup`] that cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{color}'s stone {point}: {fault}")]
pub struct SetupError {
    color: Color,
    point: Point,
    fault: IllegalMove,
}

/// A set-up, usually empty, the moves played from it, and the result.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    moves: Vec<Move>,
    position: Position,
    stone_limit: Option<usize>,
    /// The first result by a five, a foul or passes, and the number of moves played by then.
    decided: Option<(usize, Outcome)>,
}

impl Game {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Game {
        let position = Position::new(rule, size);
        Game { setup: Setup::default(), moves: Vec::new(), position, stone_limit: None, decided: None }
    }

    /// A game that starts from `setup`. A five already there has won it; if both sides have one,
    /// the side that moved last wins.
    pub fn from_setup(rule: Rule, size: Size, setup: Setup) -> Result<Game, SetupError> {
        let mut board = literal::Board::new(rule, size);
        let mut stones = [PointSet::EMPTY; 2];
        for (color, points) in [(Color::Black, &setup.black), (Color::White, &setup.white)] {
            for &point in points {
                if !board.is_empty(point) {
                    let fault = if size.contains(point) {
                        IllegalMove::Occupied
                    } else {
                        IllegalMove::OffBoard(size)
                    };
                    return Err(SetupError { color, point, fault });
                }
                board.set(point, Some(color));
                stones[color.index()].insert(point);
            }
        }
        let has_five = |color: &Color| stones[color.index()].iter().any(|point| board.in_five(point));
        let winner = [!setup.side, setup.side].into_iter().find(has_five);
        Ok(Game {
            position: Position::with_stones(rule, size, stones, setup.side),
            setup,
            moves: Vec::new(),
            stone_limit: None,
            decided: winner.map(|_| (0, Outcome { winner, ending: Ending::Five })),
        })
    }

    /// Draws the game once `stones` stones are down. Gomocup's limit is 200.
    pub fn set_stone_limit(&mut self, stones: Option<usize>) {
        self.stone_limit = stones;
    }

    /// The number of stones at which the game is drawn, if there is one.
    pub fn stone_limit(&self) -> Option<usize> {
        self.stone_limit
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.position.rule()
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.position.size()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        self.position.side()
    }

    /// The stones that were there before the first move.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The moves played from the set-up.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The result, if the game has ended. If it was played on, this is the first result reached.
    pub fn outcome(&self) -> Option<Outcome> {
        let stones = self.position.stone_count();
        let draw = |ending| Some(Outcome { winner: None, ending });
        match self.decided {
            Some((_, outcome)) => Some(outcome),
            None if stones == self.size().area() => draw(Ending::FullBoard),
            None if self.stone_limit.is_some_and(|limit| stones >= limit) => draw(Ending::MoveLimit),
            None => None,
        }
    }

    /// Whether the side to move may pass.
    pub fn may_pass(&self) -> bool {
        self.position.stone_count() >= STONES_BEFORE_PASS
    }

    /// Plays a move of a game that has not ended. A foul is played, and ends the game.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        match self.outcome() {
            Some(outcome) => Err(IllegalMove::GameOver(outcome)),
            None if played == Move::Pass && !self.may_pass() => Err(IllegalMove::EarlyPass),
            None => self.play_on(played),
        }
    }

    /// Plays any pass or empty point, even after the end, as records and analysis boards do.
    pub fn play_on(&mut self, played: Move) -> Result<(), IllegalMove> {
        let side = self.side();
        let (winner, ending) = match played {
            Move::Pass => (None, (self.moves.last() == Some(&Move::Pass)).then_some(Ending::TwoPasses)),
            Move::Place(point) if !self.size().contains(point) => {
                return Err(IllegalMove::OffBoard(self.size()));
            }
            Move::Place(point) if !self.position.is_empty(point) => return Err(IllegalMove::Occupied),
            Move::Place(point) if self.position.threat(point, side) == Threat::Five => {
                (Some(side), Some(Ending::Five))
            }
            Move::Place(point) if side == Color::Black => {
                (Some(!side), self.position.foul(point).map(Ending::Foul))
            }
            Move::Place(_) => (None, None),
        };
        if self.outcome().is_none() {
            self.decided = ending.map(|ending| (self.moves.len() + 1, Outcome { winner, ending }));
        }
        self.position.play(played);
        self.moves.push(played);
        Ok(())
    }

    /// Takes the last move back and returns it, or returns `None` if none was played.
    pub fn undo(&mut self) -> Option<Move> {
        self.position.undo()?;
        self.decided = self.decided.filter(|&(moves, _)| moves < self.moves.len());
        self.moves.pop()
    }
}
