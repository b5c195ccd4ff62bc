//! What is left of a procedure, as the plies of a game tree.

use kagetsu_rules::{
    Color, Point,
    opening::{Procedure, Task, Zone},
};

use super::{fifths, params};

/// One level of the tree. A colour stands for the player who holds it when the ply is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ply {
    /// The player puts down a stone, of whichever colour is to move.
    Stone(Color, Zone),
    /// The player names a number of fifth moves, up to this.
    Declare(Color, usize),
    /// The player picks a colour.
    Swap(Color),
    /// As a swap, but the player's opponent wants Black's score at this value in place of 0.
    Aim(Color, i32),
    /// Black picks a colour for the plies that follow, or skips them with this many offers.
    SwapOrOffer(usize),
    /// Black offers the number declared, or else this many, and White keeps the worst.
    Offer(usize),
    /// White keeps one of these.
    Keep(Vec<Point>),
}

/// The plies from the procedure's present step to its end.
pub(super) fn plies(procedure: &Procedure) -> Vec<Ply> {
    let mut plies = Vec::new();
    for (color, task) in procedure.outlook() {
        match task {
            Task::Place(zones) => plies.extend(zones.iter().map(|&zone| Ply::Stone(color, zone))),
            Task::Declare(most) => plies.push(Ply::Declare(color, most.min(params::MOST_DECLARED))),
            // Adding two stones is worth level at best, and one of the colours is worth that much.
            Task::Swap | Task::SwapOrPlace => plies.push(Ply::Swap(color)),
            Task::SwapOrOffer(count) => plies.push(Ply::SwapOrOffer(count)),
            Task::Offer(count) => plies.push(Ply::Offer(count)),
            Task::Keep => plies.push(Ply::Keep(procedure.offers().to_vec())),
        }
        if matches!(task, Task::SwapOrPlace | Task::Offer(_)) {
            break;
        }
    }
    plies
}

/// Checks that the next stone of `procedure` can be chosen among `only`, and else says why not.
pub fn check_only(procedure: &Procedure, only: &[Point]) -> Result<(), String> {
    let (position, plies) = (procedure.game().position(), plies(procedure));
    let next = plies.iter().position(|ply| !matches!(ply, Ply::Swap(_) | Ply::Declare(..)));
    let next = next.ok_or("does not apply: no stone is left to choose")?;
    for &point in only {
        match &plies[next] {
            _ if !position.size().contains(point) => Err("is off the board".into()),
            _ if !position.is_empty(point) => Err("already holds a stone".into()),
            Ply::Stone(_, zone) if !zone.contains(point, position.size()) => Err(format!("is not {zone}")),
            Ply::Keep(offers) if !offers.contains(&point) => Err("is not offered".into()),
            _ => Ok(()),
        }
        .map_err(|fault: String| format!("{point}: the point {fault}"))?;
    }
    let is_undeclared = plies[..next].iter().any(|ply| matches!(ply, Ply::Declare(..)));
    let distinct = fifths::distinct(position, 0, Some(only.iter().copied().collect())).len();
    match plies[next] {
        Ply::Offer(count) | Ply::SwapOrOffer(count) if distinct < count && !is_undeclared => {
            Err(format!("must leave {count} distinct fifth moves to offer, not {distinct}"))
        }
        _ => Ok(()),
    }
}

/// The plies of Swap2's third option.
pub(super) fn two_more_stones() -> Vec<Ply> {
    let stone = Ply::Stone(Color::White, Zone::Anywhere);
    vec![stone.clone(), stone, Ply::Swap(Color::Black)]
}

/// If the player of the first ply ends their turn facing a swap, the score for Black that they aim at.
pub(super) fn aim(plies: &[Ply]) -> Option<i32> {
    match plies.iter().find(|ply| !matches!(ply, Ply::Stone(..) | Ply::Declare(..)))? {
        _ if changes_hands(plies) => None,
        Ply::Swap(_) | Ply::SwapOrOffer(_) => Some(0),
        Ply::Aim(_, aim) => Some(*aim),
        _ => None,
    }
}

/// Whether the other player places a stone before anyone swaps.
fn changes_hands(plies: &[Ply]) -> bool {
    let mut players = plies.iter().map_while(|ply| match ply {
        Ply::Stone(color, _) | Ply::Declare(color, _) => Some(color),
        _ => None,
    });
    players.next().is_some_and(|first| players.any(|player| player != first))
}

/// Whether stones are still to be placed after the next swap.
pub(super) fn goes_on_after_swap(plies: &[Ply]) -> bool {
    let mut later = plies.iter().skip_while(|ply| matches!(ply, Ply::Stone(..) | Ply::Declare(..)));
    later.any(|ply| matches!(ply, Ply::Stone(..)))
}

/// Whether two swaps or more are left, so that little hangs on the present step.
pub(super) fn is_early(plies: &[Ply]) -> bool {
    plies.iter().filter(|ply| matches!(ply, Ply::Swap(_))).count() >= 2
}

/// What turns a score for Black into one for `color`, and back.
pub(super) fn sign(color: Color) -> i32 {
    if color == Color::Black { 1 } else { -1 }
}
