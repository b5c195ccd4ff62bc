//! One game or library, whatever format it came in.

use std::fmt;

use kagetsu_rules::{Color, Game, Move, Outcome, Point, PointSet, Rule, Setup, SetupError, Size};

use crate::{NodeId, Opening, Tree};

/// The board of Gomocup's freestyle leagues, and Piskvork's default.
pub(crate) const FREESTYLE_SIZE: Size = Size::new(20).expect("20 is a board size");

/// A game with its variations, or a library.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The rule, if the file or the user named one. [`Record::rule_in_force`] fills the gap.
    pub rule: Option<Rule>,
    /// The board's size.
    pub size: Size,
    /// The stones before the first move, and who makes it.
    pub setup: Setup,
    /// The moves.
    pub tree: Tree,
    /// Who played, where, and how it ended.
    pub info: Info,
    /// The opening rule, with its swaps and offers.
    pub opening: Opening,
}

/// What a file says about a game. Text that it does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// Who held Black once all swaps were over.
    pub black: String,
    /// Who held White once all swaps were over.
    pub white: String,
    /// The game's title.
    pub title: String,
    /// The tournament or match.
    pub event: String,
    /// The round or game number in it.
    pub round: String,
    /// The date, as it was written.
    pub date: String,
    /// The result that the file states.
    pub result: Option<GameResult>,
}

/// A stated result, which need not show on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// Why, in any words, or empty. SGF has its own marks for the three constants of this type.
    pub reason: String,
}

impl GameResult {
    /// The loser resigned.
    pub const RESIGNATION: &str = "resignation";
    /// The loser ran out of time.
    pub const TIME: &str = "time";
    /// The loser forfeited.
    pub const FORFEIT: &str = "forfeit";

    /// A result, with `None` for a draw and an empty reason if none is known.
    pub fn new(winner: Option<Color>, reason: impl Into<String>) -> GameResult {
        GameResult { winner, reason: reason.into() }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        GameResult::new(outcome.winner, outcome.ending.name())
    }
}

/// Why a file has no such position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SelectError {
    /// The file has fewer games.
    #[error("there is no game {wanted}: the file has {count}, numbered from 1")]
    NoSuchGame {
        /// The number asked for.
        wanted: usize,
        /// The number of games.
        count: usize,
    },
    /// The game has fewer moves.
    #[error("there is no move {wanted}: the game has {count}")]
    NoSuchMove {
        /// The number asked for.
        wanted: usize,
        /// The number of moves that can be played.
        count: usize,
    },
    /// The set-up cannot be placed.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// A record's main line, played on a board.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The game up to the move asked for.
    pub game: Game,
    /// What is odd about the moves up to there, for the user to read.
    pub warnings: Vec<String>,
}

impl Record {
    /// An empty board under a stated rule.
    pub fn new(rule: Rule, size: Size) -> Record {
        Record { rule: Some(rule), size, ..Record::default() }
    }

    /// The record of `game`: its set-up, its moves and, if it has ended, its result.
    pub fn from_game(game: &Game) -> Record {
        Record {
            setup: game.setup().clone(),
            tree: Tree::from_moves(game.moves()),
            info: Info { result: game.outcome().map(GameResult::from), ..Info::default() },
            ..Record::new(game.rule(), game.size())
        }
    }

    /// The stated rule; failing that, freestyle on a 20x20 board and Renju on any other.
    pub fn rule_in_force(&self) -> Rule {
        self.rule.unwrap_or(if self.size == FREESTYLE_SIZE { Rule::Freestyle } else { Rule::Renju })
    }

    /// The side to move in the position at `node`.
    pub fn side_at(&self, node: NodeId) -> Color {
        if self.tree.depth(node).is_multiple_of(2) { self.setup.side } else { !self.setup.side }
    }

    /// The main line after `moves` moves, or at its end.
    ///
    /// Moves after a five or a foul are played, and the game stops before a move on an occupied
    /// point; each gives a warning.
    pub fn game_at(&self, moves: Option<usize>) -> Result<Replay, SelectError> {
        let mut game = Game::from_setup(self.rule_in_force(), self.size, self.setup.clone())?;
        let mut warnings = Vec::new();
        let line = self.tree.main_line().filter_map(|node| self.tree.played(node));
        for (before, played) in line.take(moves.unwrap_or(usize::MAX)).enumerate() {
            let ended = game.outcome();
            if let Err(fault) = game.play_on(played) {
                warnings
                    .push(format!("move {} ({played}): {fault}, so the game stops before it", before + 1));
                break;
            }
            if let Some(outcome) = ended.filter(|_| warnings.is_empty()) {
                warnings.push(format!("the game goes on after move {before}, when {outcome}"));
            }
        }
        let count = game.moves().len();
        match moves {
            Some(wanted) if wanted > count => Err(SelectError::NoSuchMove { wanted, count }),
            _ => Ok(Replay { game, warnings }),
        }
    }

    /// Calls `visit` with the moves of each variation, the main line first. A line stops before a
    /// move on an occupied point. Returns how many such moves there were.
    pub fn for_each_line<E>(&self, mut visit: impl FnMut(&[Move]) -> Result<(), E>) -> Result<usize, E> {
        let tree = &self.tree;
        let mut occupied = PointSet::EMPTY;
        self.setup.black.iter().chain(&self.setup.white).for_each(|&point| occupied.insert(point));
        let is_free = |node, occupied: &PointSet| {
            tree.played(node).and_then(Move::point).is_none_or(|point| !occupied.contains(point))
        };
        let (mut line, mut cut) = (Vec::<Move>::new(), 0);
        let mut next = Some(NodeId::ROOT);
        while let Some(node) = next {
            let kept = tree.depth(node).saturating_sub(1);
            line.drain(kept..).filter_map(Move::point).for_each(|point| occupied.remove(point));
            if !is_free(node, &occupied) {
                cut += 1;
                next = tree.after(node);
                continue;
            }
            line.extend(tree.played(node));
            if let Some(Move::Place(point)) = tree.played(node) {
                occupied.insert(point);
            }
            if !tree.children(node).any(|child| is_free(child, &occupied)) {
                visit(&line)?;
            }
            next = tree.first_child(node).or_else(|| tree.after(node));
        }
        Ok(cut)
    }

    pub(crate) fn of_line(size: Size, moves: &[Move]) -> Record {
        Record { size, tree: Tree::from_moves(moves), ..Record::default() }
    }

    /// The set-up as alternating moves, Black first, with passes where the counts need them.
    pub(crate) fn setup_as_moves(&self) -> Vec<Move> {
        let Setup { black, white, side } = &self.setup;
        let extra = usize::from(*side == Color::White);
        let turns = 2 * white.len().max(black.len().saturating_sub(extra)) + extra;
        let stone = |turn: usize| [black, white][turn % 2].get(turn / 2).copied();
        (0..turns).map(|turn| stone(turn).map_or(Move::Pass, Move::Place)).collect()
    }
}

/// A point as files give it: from 0, with rows counted from the top.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub col: i64,
    pub top: i64,
}

impl Cell {
    pub fn of(point: Point, size: Size) -> Cell {
        Cell { col: point.col() as i64, top: size.get() as i64 - 1 - point.row() as i64 }
    }

    pub fn point(self, size: Size) -> Option<Point> {
        size.point(self.col, (size.get() as i64 - 1).checked_sub(self.top)?)
    }
}

/// The message for a point that a board lacks.
pub(crate) fn off_board(what: impl fmt::Display, size: Size) -> String {
    format!("{what} is off the {size}x{size} board")
}
