//! The position as the manager has described it.

use kagetsu_rules::{Color, Game, Move, Point, Rule, Setup, Size};

use super::refusal::Refusal;
use crate::wire::{Owner, Pair, Stone};

/// Stones and moves without a rule, since the rule may arrive after them. Every stone is on the
/// board and on a point of its own; fives and fouls are no obstacle.
#[derive(Clone, Debug)]
pub struct StoneList {
    size: Size,
    setup: Setup,
    moves: Vec<Move>,
}

impl StoneList {
    pub fn new(size: Size) -> StoneList {
        StoneList { size, setup: Setup::default(), moves: Vec::new() }
    }

    /// The position after `points`, played in turn from an empty board.
    pub fn from_points(size: Size, points: &[Point]) -> Result<StoneList, Refusal> {
        let mut board = StoneList::new(size);
        points.iter().try_for_each(|&point| board.play(point.into()))?;
        Ok(board)
    }

    /// Reads the list of a `BOARD`. If it is not in playing order, the engine's colour is a guess,
    /// which is returned too.
    pub fn from_stones(size: Size, stones: &[Stone]) -> Result<(StoneList, Option<Color>), Refusal> {
        let alternates = stones.windows(2).all(|pair| pair[0].owner != pair[1].owner);
        if alternates || stones.iter().any(|stone| stone.played == Move::Pass) {
            Ok((StoneList::in_order(size, stones)?, None))
        } else {
            let board = StoneList::in_no_order(size, stones)?;
            let color = board.side();
            Ok((board, Some(color)))
        }
    }

    /// The first entry is Black's, whatever its field: pygomo-lib's console always writes Black as 1.
    fn in_order(size: Size, stones: &[Stone]) -> Result<StoneList, Refusal> {
        let mut board = StoneList::new(size);
        for stone in stones {
            let color = if stone.owner == stones[0].owner { Color::Black } else { Color::White };
            if stone.played != Move::Pass && color != board.side() {
                board.play(Move::Pass)?;
            }
            board.play(stone.played)?;
        }
        Ok(board)
    }

    fn in_no_order(size: Size, stones: &[Stone]) -> Result<StoneList, Refusal> {
        let points = |owner| -> Vec<Point> {
            stones
                .iter()
                .filter(|stone| stone.owner == owner)
                .filter_map(|stone| stone.played.point())
                .collect()
        };
        let (own, other) = (points(Owner::Own), points(Owner::Opponent));
        StoneList::from_points(size, &[&own[..], &other[..]].concat())?;
        let own_is_black = match other.len().checked_sub(own.len()) {
            Some(0) => true,
            Some(1) => false,
            _ => stones[0].owner == Owner::Own,
        };
        let setup = if own_is_black {
            Setup { black: own, white: other, side: Color::Black }
        } else {
            Setup { black: other, white: own, side: Color::White }
        };
        Ok(StoneList { size, setup, moves: Vec::new() })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn side(&self) -> Color {
        if self.moves.len().is_multiple_of(2) { self.setup.side } else { !self.setup.side }
    }

    /// Every stone; those that were played come in their order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let played = self.moves.iter().filter_map(|played| played.point());
        self.setup.black.iter().chain(&self.setup.white).copied().chain(played)
    }

    /// Whether nothing has been played or set up.
    pub fn is_new(&self) -> bool {
        self.moves.is_empty() && self.points().next().is_none()
    }

    /// Plays for the side to move. A refused move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), Refusal> {
        match played.point() {
            Some(point) if !self.size.contains(point) => {
                Err(Refusal(format!("{} is off the {1}x{1} board", Pair(played), self.size)))
            }
            Some(point) if self.points().any(|stone| stone == point) => {
                Err(Refusal(format!("{} already holds a stone", Pair(played))))
            }
            _ => {
                self.moves.push(played);
                Ok(())
            }
        }
    }

    /// Takes back the last move. Of stones listed in no order, any of the last mover's can be that.
    pub fn take_back(&mut self, played: Move) -> Result<(), Refusal> {
        let refusal = |why: &str| Refusal(format!("{} cannot be taken back: {why}", Pair(played)));
        match self.moves.last() {
            Some(&last) if last == played => self.moves.truncate(self.moves.len() - 1),
            Some(&last) => return Err(refusal(&format!("the last move is {}", Pair(last)))),
            None if self.is_new() => return Err(refusal("the board is empty")),
            None => {
                let Setup { black, white, side } = &mut self.setup;
                let stones = if *side == Color::Black { white } else { black };
                let index = stones.iter().position(|&stone| played == stone.into());
                stones.remove(index.ok_or_else(|| refusal("it is no stone of the side that moved last"))?);
                *side = !*side;
            }
        }
        Ok(())
    }

    /// The game under `rule`. It is built anew each time, so it is the same whether its moves came
    /// by `TURN` or by `BOARD`.
    pub fn game(&self, rule: Rule) -> Game {
        const CHECKED: &str = "each stone was checked when it was added";
        let mut game = Game::from_setup(rule, self.size, self.setup.clone()).expect(CHECKED);
        self.moves.iter().for_each(|&played| game.play_on(played).expect(CHECKED));
        game
    }
}
