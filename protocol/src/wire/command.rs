//! What a manager sends.

use std::fmt;

use kagetsu_rules::{
    Move, Point, Size,
    opening::{Action, OpeningRule},
};

use super::{Key, Pair, WireError, Yixin, integers, move_at, opening::StepLine, write_block, write_path};

/// Whose a stone of `BOARD` is. The protocol never names colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The side that is asked to move: 1 on the wire.
    Own = 1,
    /// The other side: 2 on the wire.
    Opponent = 2,
}

/// One line of `BOARD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    /// The point, or a pass.
    pub played: Move,
    /// Who played it.
    pub owner: Owner,
}

impl Stone {
    pub(super) fn parse(text: &str) -> Result<Stone, WireError> {
        let owner = |field| match field {
            1 => Ok(Owner::Own),
            2 => Ok(Owner::Opponent),
            3 => Err(WireError::Malformed("continuous games (stones marked 3) are not supported".into())),
            _ => Err(WireError::expected("1 or 2 as a stone's third field", text)),
        };
        let [x, y, field] = integers(text).ok_or_else(|| WireError::expected("a stone x,y,field", text))?;
        Ok(Stone { played: move_at(x, y)?, owner: owner(field)? })
    }
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", Pair(self.played), self.owner as u8)
    }
}

/// A manager's message. Those with a body print as several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `START` or `RECTSTART`: an empty board of this size.
    Start(Size),
    /// An empty board of the same size.
    Restart,
    /// Asks for the first move.
    Begin,
    /// The opponent's move; asks for the reply.
    Turn(Move),
    /// A whole position; asks for a move.
    Board(Vec<Stone>),
    /// Takes a move back.
    Takeback(Move),
    /// Plays a move for the engine.
    Play(Move),
    /// An `INFO` that Kagetsu acts on.
    Info(Key, i64),
    /// Any other `INFO`: its key and value.
    OtherInfo(String, String),
    /// Asks for the engine's [`About`](super::About).
    About,
    /// `YXSTOP` or `STOP`: asks for the move now.
    Stop,
    /// Ends the process.
    End,
    /// The 0, 3 or 5 stones of a Swap2 opening; asks for the next decision.
    Swap2Board(Vec<Point>),
    /// An opening rule and every step taken under it; asks for the next.
    Opening(OpeningRule, Vec<Action>),
    /// One of Yixin-Board's commands.
    Yixin(Yixin),
}

impl Command {
    /// The `BOARD` that asks for the move after `moves`.
    pub fn board(moves: &[Move]) -> Command {
        let owner = |index| [Owner::Own, Owner::Opponent][(moves.len() - index) % 2];
        let stones = moves.iter().enumerate().map(|(index, &played)| Stone { played, owner: owner(index) });
        Command::Board(stones.collect())
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Start(size) => write!(f, "START {size}"),
            Command::Restart => f.write_str("RESTART"),
            Command::Begin => f.write_str("BEGIN"),
            Command::Turn(played) => write!(f, "TURN {}", Pair(*played)),
            Command::Board(stones) => write_block(f, "BOARD", stones),
            Command::Takeback(played) => write!(f, "TAKEBACK {}", Pair(*played)),
            Command::Play(played) => write!(f, "PLAY {}", Pair(*played)),
            Command::Info(key, value) => write!(f, "INFO {key} {value}"),
            Command::OtherInfo(key, value) => write!(f, "INFO {key} {value}"),
            Command::About => f.write_str("ABOUT"),
            Command::Stop => f.write_str("YXSTOP"),
            Command::End => f.write_str("END"),
            Command::Swap2Board(points) => write_path(f, "SWAP2BOARD", points),
            Command::Opening(rule, steps) => {
                write_block(f, format_args!("OPENING {rule}"), steps.iter().map(StepLine))
            }
            Command::Yixin(command) => command.fmt(f),
        }
    }
}
