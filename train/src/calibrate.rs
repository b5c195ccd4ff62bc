//! Whether a win rate and a draw rate mean what they say.

use std::fmt;

use kagetsu_eval::{Evaluator, Weights};
use kagetsu_rules::Position;

use crate::{Setting, games::Record, samples};

/// For each tenth of a predicted rate: the positions, and the sums of the predictions and of what came.
#[derive(Default)]
pub(crate) struct Tenths([(u32, f64, f64); 10]);

impl Tenths {
    pub(crate) fn add(&mut self, predicted: f64, made: f64) {
        let tenth = &mut self.0[((predicted * 10.0) as usize).min(9)];
        *tenth = (tenth.0 + 1, tenth.1 + predicted, tenth.2 + made);
    }

    pub(crate) fn write(&self, f: &mut fmt::Formatter<'_>, rate: &str) -> fmt::Result {
        writeln!(f, "positions {rate:>9}    made")?;
        self.0.iter().filter(|tenth| tenth.0 > 0).try_for_each(|&(count, predicted, made)| {
            let percent = |sum: f64| 100.0 * sum / f64::from(count);
            writeln!(f, "{count:9} {:8.1}% {:6.1}%", percent(predicted), percent(made))
        })
    }
}

/// The searches' win rates against the scores made, and a network's draw rates against the draws.
#[derive(Default)]
pub struct Calibration {
    wins: Tenths,
    /// Tables predict no draws.
    draws: Option<Tenths>,
}

impl Calibration {
    /// Forced results are left out, since they would flatter the outer tenths, and so are games with stray moves.
    pub fn of(setting: Setting, weights: &Weights, games: &[Record]) -> Calibration {
        let (mut calibration, mut position) =
            (Calibration::default(), Position::new(setting.rule, setting.size));
        for game in games.iter().filter(|game| game.is_straight()) {
            for (ply, search) in game.searched().filter(|(_, search)| search.score.mate().is_none()) {
                calibration.wins.add(search.score.win_rate(), game.result(ply).into());
                samples::set_up(&mut position, &game.moves[..ply]);
                let mut evaluator = Evaluator::with_weights(&position, weights);
                if let Some(rate) = evaluator.draw_rate(&position, game.nodes) {
                    calibration.draws.get_or_insert_default().add(rate, (game.half_points == 1).into());
                }
            }
        }
        calibration
    }
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wins.write(f, "win rate")?;
        self.draws.iter().try_for_each(|draws| draws.write(f, "draw rate"))
    }
}

#[cfg(test)]
mod tests {
    use kagetsu_engine::Score;
    use kagetsu_rules::{Rule, Size};

    use super::*;
    use crate::games::Search;

    #[test]
    fn rates_are_held_against_the_results_of_games_without_stray_moves() {
        let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 1, threads: None };
        let [h8, i9, a1] = ["h8", "i9", "a1"].map(|point| point.parse().unwrap());
        let game = |(half_points, played)| Record {
            number: 0,
            nodes: 1,
            half_points,
            moves: vec![h8, played],
            searches: vec![Search { best: i9, score: Score::default() }],
        };
        let games = [(0, i9), (0, i9), (1, i9), (2, i9), (1, a1)].map(game);
        let text = |weights| Calibration::of(setting, &weights, &games).to_string();
        let wins = "positions  win rate    made\n        4     50.0%   62.5%\n";
        assert_eq!(text(Weights::embedded_tables(setting.rule)), wins);
        let both = text(Weights::embedded(setting.rule, setting.size));
        let draws = both.strip_prefix(wins).unwrap();
        assert!(
            draws.starts_with("positions draw rate    made\n        4 ") && draws.ends_with("%   25.0%\n")
        );
    }
}
