//! Whether a win rate means what it says.

use crate::games::{Record, Search};

/// For each tenth of predicted win rate: the positions, the mean prediction and the score made.
/// Forced results are left out, since they would flatter the outer tenths, and so are games with stray moves.
pub fn table(games: &[Record]) -> String {
    let mut tenths = [(0, 0.0, 0.0); 10];
    for game in games.iter().filter(|game| game.is_straight()) {
        for (ply, Search { score, .. }) in game.searched().filter(|(_, search)| search.score.mate().is_none())
        {
            let (count, predicted, made) = &mut tenths[((score.win_rate() * 10.0) as usize).min(9)];
            *count += 1;
            *predicted += score.win_rate();
            *made += f64::from(game.result(ply));
        }
    }
    let rows = tenths.into_iter().filter(|tenth| tenth.0 > 0).map(|(count, predicted, made)| {
        let percent = |sum: f64| 100.0 * sum / f64::from(count);
        format!("{count:9} {:8.1}% {:6.1}%\n", percent(predicted), percent(made))
    });
    std::iter::once("positions predicted    made\n".into()).chain(rows).collect()
}
