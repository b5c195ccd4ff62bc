//! The rules of the game, and the ways in which a game ends.

use std::{fmt, str::FromStr};

use kagetsu_rules::{self as rules, Size};
use serde::{Serialize, Serializer};

use crate::{Color, Error, json};

json::as_text!(Rule);

/// What wins and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Black needs exactly five and has forbidden points; White wins with five or more.
    #[default]
    Renju,
    /// Five or more in a row wins.
    Freestyle,
    /// Exactly five in a row wins.
    Standard,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[Rule::Renju, Rule::Freestyle, Rule::Standard];

    /// `renju`, `freestyle` or `standard`.
    pub const fn name(self) -> &'static str {
        self.inner().name()
    }

    pub(crate) fn wrap(rule: rules::Rule) -> Rule {
        *Rule::ALL.iter().find(|each| each.inner() == rule).expect("every rule is public")
    }

    pub(crate) const fn inner(self) -> rules::Rule {
        match self {
            Rule::Renju => rules::Rule::Renju,
            Rule::Freestyle => rules::Rule::Freestyle,
            Rule::Standard => rules::Rule::Standard,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule, Error> {
        text.parse().map(Rule::wrap).map_err(Error::new)
    }
}

pub(crate) fn board_size(size: usize) -> Result<Size, Error> {
    size.to_string().parse().map_err(Error::new)
}

/// Why a point is forbidden to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    /// Two or more threes that can each become a straight four.
    DoubleThree,
    /// Two or more fours, on one line or on several.
    DoubleFour,
    /// Six or more in a row.
    Overline,
}

impl Foul {
    /// `double-three`, `double-four` or `overline`.
    pub const fn name(self) -> &'static str {
        self.inner().name()
    }

    pub(crate) fn wrap(foul: rules::Foul) -> Foul {
        match foul {
            rules::Foul::DoubleThree => Foul::DoubleThree,
            rules::Foul::DoubleFour => Foul::DoubleFour,
            rules::Foul::Overline => Foul::Overline,
        }
    }

    const fn inner(self) -> rules::Foul {
        match self {
            Foul::DoubleThree => rules::Foul::DoubleThree,
            Foul::DoubleFour => rules::Foul::DoubleFour,
            Foul::Overline => rules::Foul::Overline,
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What ends a game on the board.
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
}

impl Ending {
    /// `five`, the foul's name, `two-passes` or `full-board`.
    pub const fn name(self) -> &'static str {
        self.inner().name()
    }

    pub(crate) fn wrap(ending: rules::Ending) -> Ending {
        match ending {
            rules::Ending::Five => Ending::Five,
            rules::Ending::Foul(foul) => Ending::Foul(Foul::wrap(foul)),
            rules::Ending::TwoPasses => Ending::TwoPasses,
            // Only a match has a limit on stones, and no position here comes from one.
            _ => Ending::FullBoard,
        }
    }

    const fn inner(self) -> rules::Ending {
        match self {
            Ending::Five => rules::Ending::Five,
            Ending::Foul(foul) => rules::Ending::Foul(foul.inner()),
            Ending::TwoPasses => rules::Ending::TwoPasses,
            Ending::FullBoard => rules::Ending::FullBoard,
        }
    }
}

impl Serialize for Ending {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

/// How a game has ended. It prints as words, such as `Black has won with five in a row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw, by two passes or a full board.
    pub winner: Option<Color>,
    /// Black's foul, if that ended the game.
    #[serde(skip)]
    pub foul: Option<Foul>,
    /// What ended the game.
    pub reason: Ending,
}

impl Outcome {
    pub(crate) fn wrap(outcome: rules::Outcome) -> Outcome {
        let reason = Ending::wrap(outcome.ending);
        let foul = if let Ending::Foul(foul) = reason { Some(foul) } else { None };
        Outcome { winner: outcome.winner.map(Color::wrap), foul, reason }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        rules::Outcome { winner: self.winner.map(Color::inner), ending: self.reason.inner() }.fmt(f)
    }
}
