//! A finished game.

use std::fmt;

use kagetsu_rules::{Color, Ending, Foul};
use serde::{Deserialize, Serialize};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// A winning row.
    Five,
    /// Black's foul.
    DoubleThree,
    /// Black's foul.
    DoubleFour,
    /// Black's foul.
    Overline,
    /// Both players passed.
    TwoPasses,
    /// No point is empty.
    FullBoard,
    /// The agreed number of stones is down.
    MoveLimit,
    /// Both engines' scores agreed.
    Adjudication,
    /// A forfeit: the clock ran out.
    Time,
    /// A forfeit: no answer to `START`, or no move where there is no clock.
    Hang,
    /// A forfeit: the process ended or closed its output.
    Crash,
    /// A forfeit: the engine answered `START` with an error.
    Refusal,
    /// A forfeit: text that is no answer came in place of one.
    Junk,
    /// A forfeit: a point that is taken or off the board, or a pass that is not allowed.
    IllegalMove,
    /// A forfeit: a step that the opening rule does not allow.
    IllegalStep,
}

impl Reason {
    /// Whether the loser misbehaved. A foul is a move, and loses on the board.
    pub fn is_forfeit(self) -> bool {
        self >= Reason::Time
    }
}

impl From<Ending> for Reason {
    fn from(ending: Ending) -> Reason {
        match ending {
            Ending::Five => Reason::Five,
            Ending::Foul(Foul::DoubleThree) => Reason::DoubleThree,
            Ending::Foul(Foul::DoubleFour) => Reason::DoubleFour,
            Ending::Foul(Foul::Overline) => Reason::Overline,
            Ending::TwoPasses => Reason::TwoPasses,
            Ending::FullBoard => Reason::FullBoard,
            _ => Reason::MoveLimit,
        }
    }
}

/// The stored name, such as `illegal-move`.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How a game's opening procedure went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProcedureRecord {
    /// Who placed the first stone.
    pub starter: String,
    /// The rule and every step: `rif h8h9i9 swap g8 offer:g9,j9 keep:j9`.
    pub steps: String,
    /// The time of each answer.
    pub times_ms: Vec<u64>,
    /// The code of the canonical opening, such as `D4`, if the first three stones make one.
    pub canonical: Option<String>,
    /// The players whose steps Kagetsu took.
    pub assisted: Vec<String>,
}

/// One line of a results file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    /// The game's number, from 1.
    pub game: u64,
    /// Who held Black at the end.
    pub black: String,
    /// Who held White at the end.
    pub white: String,
    /// `None` for a draw.
    #[serde(with = "winner")]
    pub winner: Option<Color>,
    /// Why the game ended.
    pub reason: Reason,
    /// What the engine did wrong. Only a forfeit has it.
    pub forfeit: Option<String>,
    /// The opening procedure, under an opening rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub procedure: Option<ProcedureRecord>,
    /// The moves of the opening.
    pub opening: String,
    /// All moves, the opening's included.
    pub moves: String,
    /// The time of each move after the opening.
    pub times_ms: Vec<u64>,
    /// The score that the mover reported for each move after the opening.
    pub scores: Vec<Option<i32>>,
    /// When the game ended, in UTC. Format 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<String>,
}

impl GameRecord {
    /// The day on which the game ended, such as `2026-03-01`.
    pub fn date(&self) -> Option<&str> {
        self.ended.as_ref()?.get(..10)
    }

    /// Who held `color` at the end.
    pub fn player(&self, color: Color) -> &str {
        [&self.black, &self.white][color.index()]
    }

    /// Who forfeited, if anyone did.
    pub fn offender(&self) -> Option<&str> {
        self.winner.filter(|_| self.reason.is_forfeit()).map(|winner| self.player(!winner))
    }
}

/// `game 3: A (Black) beat B: five`.
impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.winner.unwrap_or(Color::Black);
        let verb = if self.winner.is_some() { "beat" } else { "drew with" };
        let (one, other) = (self.player(side), self.player(!side));
        write!(f, "game {}: {one} ({side}) {verb} {other}: {}", self.game, self.reason)?;
        self.forfeit.iter().try_for_each(|detail| write!(f, " ({other} {detail})"))
    }
}

mod winner {
    use kagetsu_rules::Color;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(winner: &Option<Color>, out: S) -> Result<S::Ok, S::Error> {
        winner.map(Color::name).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Color>, D::Error> {
        Option::<String>::deserialize(input)?.map(|name| name.parse().map_err(Error::custom)).transpose()
    }
}
