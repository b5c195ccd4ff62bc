//! Who acts, what is asked of them, and what they can answer.

use std::{fmt, str::FromStr};

use kagetsu_rules::opening::{self as inner, Zone};
use serde::Serialize;

use crate::{Color, Error, Point, json, notation::spaced};

json::as_text!(Action);

/// One of the two players, whatever colour they hold. It prints as `the first player`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Places the first stone, and holds Black until a swap.
    First,
    /// Holds White until a swap.
    Second,
}

impl Player {
    /// `first` or `second`.
    pub const fn name(self) -> &'static str {
        ["first", "second"][self as usize]
    }

    pub(crate) fn wrap(player: inner::Player) -> Player {
        [Player::First, Player::Second][player.index()]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} player", self.name())
    }
}

/// What a player has to do. [`Step::count`] says with how many stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Task {
    /// Place stones, all at once or a few at a time.
    Place,
    /// Declare a number of fifth moves.
    Declare,
    /// Swap or stay.
    Swap,
    /// Swap, stay, or place two stones and hand the choice over (Swap2).
    SwapOrPlace,
    /// Swap, stay, or keep Black and offer fifth moves (Taraguchi).
    SwapOrOffer,
    /// Offer fifth moves.
    Offer,
    /// Keep one of the offers.
    Keep,
}

/// A turn of a procedure. One player may have several in a row. It prints as words, such as
/// `the second player (White) is to swap or stay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Who acts.
    pub player: Player,
    /// The colour that this player holds before acting. It need not be the colour to move.
    pub holds: Color,
    /// What they have to do.
    pub task: Task,
    #[serde(skip)]
    inner: inner::Step,
}

impl Step {
    pub(crate) fn wrap(step: inner::Step) -> Step {
        let task = match step.task {
            inner::Task::Place(_) => Task::Place,
            inner::Task::Declare(_) => Task::Declare,
            inner::Task::Swap => Task::Swap,
            inner::Task::SwapOrPlace => Task::SwapOrPlace,
            inner::Task::SwapOrOffer(_) => Task::SwapOrOffer,
            inner::Task::Offer(_) => Task::Offer,
            inner::Task::Keep => Task::Keep,
        };
        Step { player: Player::wrap(step.player), holds: Color::wrap(step.color), task, inner: step }
    }

    /// The number of points to place, offer or keep, or the most that may be declared. It is 0 for
    /// a plain swap.
    pub fn count(&self) -> usize {
        match self.inner.task {
            inner::Task::Place(zones) => zones.len(),
            inner::Task::Declare(count) | inner::Task::SwapOrOffer(count) | inner::Task::Offer(count) => {
                count
            }
            inner::Task::Swap => 0,
            inner::Task::SwapOrPlace => 2,
            inner::Task::Keep => 1,
        }
    }

    /// Whether [`Action::Swap`] and [`Action::Stay`] are allowed.
    pub fn allows_swap(&self) -> bool {
        self.inner.task.allows_swap()
    }

    /// What to do and where, such as `place one stone in the central 3x3 square`.
    pub fn instruction(&self) -> String {
        match self.inner.task {
            task @ inner::Task::Place(zones @ [_, _, ..]) if zones[0] != Zone::Anywhere => {
                let zones: Vec<String> = zones.iter().map(Zone::to_string).collect();
                format!("{task} ({})", zones.join(", then "))
            }
            task => task.to_string(),
        }
    }

    /// The colour that the player holds after `action`.
    pub fn color_after(&self, action: &Action) -> Color {
        Color::wrap(self.inner.color_after(&action.inner()))
    }

    /// `action` in words, such as `swap and take White`.
    pub fn describe(&self, action: &Action) -> String {
        let points = spaced(action.points());
        match action {
            Action::Swap => format!("swap and take {}", self.color_after(action)),
            Action::Stay => format!("stay {}", self.holds),
            Action::Declare(count) => format!("declare {count}"),
            Action::Offer(_) => format!("offer {points}"),
            Action::Keep(_) => format!("keep {points}"),
            Action::Place(_) => format!("place {points}"),
        }
    }

    /// Reads an answer to this step as people type one: a colour, a number or points, with or
    /// without the action's word. It does not check that the action is legal.
    pub fn parse_action(&self, text: &str) -> Option<Action> {
        if let (true, Ok(color)) = (self.allows_swap(), text.parse()) {
            return Some(Action::wrap(&self.inner.take(color)));
        }
        let word = match self.task {
            Task::Declare => "declare",
            Task::Offer | Task::SwapOrOffer => "offer",
            Task::Keep => "keep",
            _ => "place",
        };
        let text = text.to_ascii_lowercase();
        let rest = text.strip_prefix(word).unwrap_or(&text).trim_start_matches([':', ' ']);
        let worded = (word != "place").then(|| format!("{word}:{rest}").parse().ok());
        worded.flatten().or_else(|| rest.parse().ok())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}

/// What a player does. Its text, also in JSON, is one word, given with each variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Puts stones down, the colours alternating: `h8h9i9`.
    Place(Vec<Point>),
    /// Exchanges the players' colours: `swap`.
    Swap,
    /// Leaves the colours as they are: `stay`.
    Stay,
    /// Names the number of fifth moves: `declare:3`.
    Declare(usize),
    /// Proposes fifth moves: `offer:g7,g9,j9`.
    Offer(Vec<Point>),
    /// Picks the offer that becomes move 5: `keep:g7`.
    Keep(Point),
}

impl Action {
    /// The points placed, offered or kept.
    pub fn points(&self) -> &[Point] {
        match self {
            Action::Place(points) | Action::Offer(points) => points,
            Action::Keep(point) => std::slice::from_ref(point),
            Action::Swap | Action::Stay | Action::Declare(_) => &[],
        }
    }

    pub(crate) fn wrap(action: &inner::Action) -> Action {
        match action {
            inner::Action::Place(points) => Action::Place(Point::wrap_all(points)),
            inner::Action::Swap => Action::Swap,
            inner::Action::Stay => Action::Stay,
            inner::Action::Declare(count) => Action::Declare(*count),
            inner::Action::Offer(points) => Action::Offer(Point::wrap_all(points)),
            inner::Action::Keep(point) => Action::Keep(Point(*point)),
        }
    }

    pub(crate) fn inner(&self) -> inner::Action {
        match self {
            Action::Place(points) => inner::Action::Place(Point::inner_all(points)),
            Action::Swap => inner::Action::Swap,
            Action::Stay => inner::Action::Stay,
            Action::Declare(count) => inner::Action::Declare(*count),
            Action::Offer(points) => inner::Action::Offer(Point::inner_all(points)),
            Action::Keep(point) => inner::Action::Keep(point.0),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Action, Error> {
        text.parse().map(|action| Action::wrap(&action)).map_err(Error::new)
    }
}
