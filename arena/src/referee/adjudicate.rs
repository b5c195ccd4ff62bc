//! Ending a game on the engines' own scores.

use kagetsu_rules::{Color, Game};

use crate::{Adjudication, Streak};

/// The winner, or `Some(None)` for a draw, if the scores of the last moves of `game` settle it.
/// Each score is the mover's own; a move without one breaks a streak.
pub(super) fn adjudicate(rules: &Adjudication, game: &Game, scores: &[Option<i32>]) -> Option<Option<Color>> {
    let holds = |streak: Option<Streak>, side: Color, test: fn(i32, i32) -> bool| {
        streak.is_some_and(|streak| {
            let signs = if side == game.side() { [-1, 1] } else { [1, -1] };
            let latest = scores.iter().rev().zip(signs.into_iter().cycle());
            let agreeing = latest.take_while(|(score, sign)| {
                score.is_some_and(|score| test(score * sign, streak.score.into()))
            });
            game.position().stone_count() >= streak.stones.into()
                && agreeing.count() >= 2 * usize::from(streak.moves)
        })
    };
    let winner =
        Color::ALL.into_iter().find(|&side| holds(rules.win, side, |score, least| score >= least.max(1)));
    let drawn = holds(rules.draw, Color::Black, |score, most| score.abs() <= most);
    (winner.is_some() || drawn).then_some(winner)
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Rule, Size};

    use super::*;

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let game = Game::parse("h8h9i9g7j9", Rule::Renju, Size::RENJU).unwrap();
        let judge = |win: &str, draw: &str, scores: &[i32]| {
            let rules = Adjudication { win: win.parse().ok(), draw: draw.parse().ok() };
            let scores: Vec<_> = scores.iter().map(|&score| (score != 999).then_some(score)).collect();
            adjudicate(&rules, &game, &scores)
        };
        assert_eq!(judge("500,2", "", &[-500, 600, -700, 800]), Some(Some(Color::Black)));
        assert_eq!(judge("500,2", "", &[0, 500, -600, 700, -800]), Some(Some(Color::White)));
        assert_eq!(judge("500,2", "", &[600, -700, 800]), None);
        assert_eq!(judge("500,2", "", &[500, 600, 700, 800]), None);
        assert_eq!(judge("500,2", "", &[-500, 999, -700, 800]), None);
        assert_eq!(judge("500,2", "10,1,5", &[10, -3]), Some(None));
        assert_eq!(judge("500,2", "10,1,6", &[10, -3]), None);
        assert_eq!(judge("500,2", "10,1", &[11, -3]), None);
    }
}
