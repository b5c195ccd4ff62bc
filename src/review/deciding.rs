//! Finding the move or the opening step that lost a game.

use super::{Fault, ReviewedMove};
use crate::{Color, opening::Action};

/// A side with this expected score has the game in hand.
const IN_HAND: f64 = 0.75;

/// A judged move or step.
struct Choice<'a> {
    /// The colour that its player plays the game with.
    color: Color,
    /// That player's expected score after it.
    win_rate: f64,
    loss: f64,
    deciding: &'a mut bool,
}

/// Marks what lost the game, if anything did.
pub(super) fn mark(moves: &mut [ReviewedMove]) {
    let mut choices = Vec::new();
    for ReviewedMove { color, win_rate, loss, judged, deciding, steps, .. } in moves {
        // Offers lead to their move, and a swap follows its move.
        let earlier = steps.iter().filter(|step| !matches!(step.action, Action::Swap | Action::Stay)).count();
        let place = choices.len() + earlier;
        choices.extend(steps.iter_mut().map(|step| Choice {
            color: step.final_color,
            win_rate: step.win_rate,
            loss: step.loss,
            deciding: &mut step.deciding,
        }));
        if *judged {
            choices.insert(place, Choice { color: *color, win_rate: *win_rate, loss: *loss, deciding });
        }
    }
    if let Some(index) = deciding(&choices) {
        *choices[index].deciding = true;
    }
}

/// If one side ends with the game in hand, the other's costliest choice since it last had a fair
/// chance. A side that never had one loses the game only by a real fault.
fn deciding(choices: &[Choice]) -> Option<usize> {
    let (first, last) = (choices.first()?, choices.last()?);
    let winner = if last.win_rate > 0.5 { last.color } else { !last.color };
    let is_held = |color, rate: f64| if color == winner { rate } else { 1.0 - rate } >= IN_HAND;
    let since = choices.iter().rposition(|each| !is_held(each.color, each.win_rate)).map_or(0, |at| at + 1);
    let had_chance = since > 0 || !is_held(first.color, first.win_rate + first.loss);
    let counts = |loss: f64| if had_chance { loss > 0.0 } else { Fault::of(loss).is_some() };
    (since..choices.len())
        .filter(|&index| choices[index].color != winner && counts(choices[index].loss))
        .max_by(|&a, &b| choices[a].loss.total_cmp(&choices[b].loss))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The deciding move, given Black's expected score at the start and after each move.
    fn decided_by(rates: &[f64]) -> Option<usize> {
        let mut marks = vec![false; rates.len()];
        let turns = rates.windows(2).zip(Color::ALL.into_iter().cycle()).zip(&mut marks);
        let choices = turns.map(|((pair, color), deciding)| {
            let own = |rate: f64| if color == Color::Black { rate } else { 1.0 - rate };
            Choice { color, win_rate: own(pair[1]), loss: (own(pair[0]) - own(pair[1])).max(0.0), deciding }
        });
        deciding(&choices.collect::<Vec<_>>())
    }

    #[test]
    fn the_deciding_move_is_the_costliest_that_was_never_made_good() {
        // White's first blunder is handed back, and the second is not.
        assert_eq!(decided_by(&[0.5, 0.5, 0.99, 0.5, 0.85, 0.85, 0.99]), Some(3));
        // Black drifts across the line, and then blunders.
        assert_eq!(decided_by(&[0.27, 0.24, 0.24, 0.01, 0.01]), Some(2));
        assert_eq!(decided_by(&[0.27, 0.22, 0.22, 0.2, 0.2]), Some(0));
    }

    #[test]
    fn nothing_decides_a_level_game_or_one_lost_from_the_start() {
        assert_eq!(decided_by(&[0.5, 0.5, 0.99, 0.5]), None);
        assert_eq!(decided_by(&[0.9, 0.9, 0.9]), None);
        assert_eq!(decided_by(&[0.01, 0.0, 0.0]), None);
    }
}
