//! Who acts, what is asked of them, and what they can answer.

use std::{fmt, ops::Not};

use crate::{Color, Point, Size};

/// One of the two players, whatever colour they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Places the first stone, and holds Black until a swap.
    First,
    /// Holds White until a swap.
    Second,
}

impl Player {
    /// 0 for the first player, 1 for the second.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `first` or `second`.
    pub const fn name(self) -> &'static str {
        ["first", "second"][self.index()]
    }
}

impl Not for Player {
    type Output = Player;

    fn not(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

/// `the first player` or `the second player`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} player", self.name())
    }
}

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    /// The square of this odd width around the board's centre. Width 1 is the centre itself.
    Square(u8),
    /// The whole board.
    Anywhere,
}

impl Zone {
    /// Whether `point` is on the board and in the zone.
    pub fn contains(self, point: Point, size: Size) -> bool {
        size.contains(point)
            && match self {
                Zone::Square(width) => point.distance(size.centre()) <= usize::from(width / 2),
                Zone::Anywhere => true,
            }
    }

    /// The zone's points, row by row from the bottom left.
    pub fn points(self, size: Size) -> impl Iterator<Item = Point> + Clone {
        size.points().filter(move |&point| self.contains(point, size))
    }
}

/// `on the centre point`, `in the central 5x5 square` or `anywhere`.
impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Zone::Square(1) => f.write_str("on the centre point"),
            Zone::Square(width) => write!(f, "in the central {width}x{width} square"),
            Zone::Anywhere => f.write_str("anywhere"),
        }
    }
}

/// What a player has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// [`Action::Place`] one stone in each of these zones, all at once or a few at a time.
    Place(&'static [Zone]),
    /// [`Action::Declare`] a number of fifth moves, from 1 up to this.
    Declare(usize),
    /// [`Action::Swap`] or [`Action::Stay`].
    Swap,
    /// Swap, stay, or [`Action::Place`] a white and a black stone and hand the choice over (Swap2).
    SwapOrPlace,
    /// Swap, stay, or keep Black and [`Action::Offer`] this many fifth moves (Taraguchi).
    SwapOrOffer(usize),
    /// [`Action::Offer`] this many fifth moves.
    Offer(usize),
    /// [`Action::Keep`] one of the offers.
    Keep,
}

impl Task {
    /// Whether [`Action::Swap`] and [`Action::Stay`] are allowed.
    pub const fn allows_swap(self) -> bool {
        matches!(self, Task::Swap | Task::SwapOrPlace | Task::SwapOrOffer(_))
    }

    /// `place`, `declare`, `swap`, `swap-or-place`, `swap-or-offer`, `offer` or `keep`.
    pub const fn name(self) -> &'static str {
        match self {
            Task::Place(_) => "place",
            Task::Declare(_) => "declare",
            Task::Swap => "swap",
            Task::SwapOrPlace => "swap-or-place",
            Task::SwapOrOffer(_) => "swap-or-offer",
            Task::Offer(_) => "offer",
            Task::Keep => "keep",
        }
    }
}

/// Words to follow "must" or "is to", such as `offer 2 fifth moves`.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fifths = |count: usize| format!("{count} fifth move{}", if count == 1 { "" } else { "s" });
        match *self {
            Task::Place([zone]) => write!(f, "place one stone {zone}"),
            Task::Place(zones) => write!(f, "place {} stones", zones.len()),
            Task::Declare(most) => write!(f, "declare the number of fifth moves, from 1 to {most}"),
            Task::Swap => f.write_str("swap or stay"),
            Task::SwapOrPlace => f.write_str("swap, stay or place two more stones"),
            Task::SwapOrOffer(count) => write!(f, "swap, stay or offer {}", fifths(count)),
            Task::Offer(count) => write!(f, "offer {}", fifths(count)),
            Task::Keep => f.write_str("keep one of the offered fifth moves"),
        }
    }
}

/// A turn of a procedure. One player may have several in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Who acts.
    pub player: Player,
    /// The colour that this player holds before acting. It need not be the colour to move.
    pub color: Color,
    /// What they have to do.
    pub task: Task,
}

impl Step {
    /// The swap or stay that leaves the player with `color`.
    pub fn take(self, color: Color) -> Action {
        if color == self.color { Action::Stay } else { Action::Swap }
    }

    /// The colour that the player holds after `action`.
    pub fn color_after(self, action: &Action) -> Color {
        if *action == Action::Swap { !self.color } else { self.color }
    }
}

/// For example `the second player (White) is to swap or stay`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}) is to {}", self.player, self.color, self.task)
    }
}

/// What a player does. Its text is one word, given with each variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
}
