//! Whether the win rates that an engine reported in a match came true, and the factors that would mend them.

use std::{fmt, path::PathBuf};

use anyhow::{Context, Result, ensure};
use kagetsu_arena::Results;
use kagetsu_engine::{Score, normalisation::lateness};
use kagetsu_rules::{Color, parse_points};

use crate::{calibrate::Tenths, logistic};

/// The stones at which each stage of the report begins. Over a whole game, their errors would cancel.
const STAGES: [usize; 3] = [0, 30, 80];

/// A score that a player reported, and what it made of the game.
struct Forecast {
    stones: usize,
    score: Score,
    made: f64,
}

/// The scores of some games.
pub struct Forecasts(Vec<Forecast>);

impl Forecasts {
    /// The scores of `player`, or of all, in the results files at `paths`. Forced
    /// results and forfeited games are left out.
    pub fn read(paths: &[PathBuf], player: Option<&str>) -> Result<Forecasts> {
        let mut forecasts = Vec::new();
        for path in paths {
            for game in Results::merge(path, &[])?.games()? {
                let game = game?;
                let opening = parse_points(&game.opening)
                    .with_context(|| format!("{}: game {}", path.display(), game.game))?;
                for (stones, score) in (opening.len()..).zip(&game.scores) {
                    let color = Color::ALL[stones % 2];
                    let counts =
                        !game.reason.is_forfeit() && player.is_none_or(|name| name == game.player(color));
                    let score =
                        score.map(Score::from_points).filter(|score| counts && score.mate().is_none());
                    let made = game.winner.map_or(0.5, |winner| f64::from(winner == color));
                    forecasts.extend(score.map(|score| Forecast { stones, score, made }));
                }
            }
        }
        ensure!(!forecasts.is_empty(), "no score was reported in these games, or none by that player");
        Ok(Forecasts(forecasts))
    }

    /// The early and the late factor under which the results are likeliest, if the games determine them.
    fn factors(&self) -> Option<[f64; 2]> {
        let cases = self.0.iter().filter_map(|each| {
            let logit = logistic::logit(each.score)?;
            let by_late = logit * (f64::from(lateness(each.stones)) / 100.0);
            Some(([logit - by_late, by_late], each.made))
        });
        logistic::fit(cases, 0.0)
    }
}

impl fmt::Display for Forecasts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stages: [Tenths; STAGES.len()] = Default::default();
        for each in &self.0 {
            let stage = STAGES.partition_point(|&first| first <= each.stones) - 1;
            stages[stage].add(each.score.win_rate(), each.made);
        }
        for (first, tenths) in STAGES.iter().zip(stages) {
            writeln!(f, "From {first} stones:")?;
            tenths.write(f, "win rate")?;
        }
        match self.factors() {
            Some([early, late]) => {
                writeln!(f, "Multiply the early factor by {early:.2}, and the late by {late:.2}.")
            }
            None => writeln!(f, "These games are too few or too short to fit the factors."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forecasts(stones: &[usize], factor: impl Fn(usize) -> f64) -> Forecasts {
        let forecast = |stones, points: i32| {
            let made = 1.0 / (1.0 + (-factor(stones) * f64::from(points) / 200.0).exp());
            Forecast { stones, score: Score::from_points(points), made }
        };
        Forecasts(
            stones.iter().flat_map(|&at| [-500, -40, 90, 300].map(|points| forecast(at, points))).collect(),
        )
    }

    #[test]
    fn the_factors_behind_the_results_are_found() {
        let factor = |stones| match stones {
            5 => 1.8,
            60 => 1.1,
            _ => 0.4,
        };
        let report = forecasts(&[5, 60, 150], factor).to_string();
        assert!(report.ends_with("Multiply the early factor by 1.80, and the late by 0.40.\n"), "{report}");
    }

    #[test]
    fn games_that_end_early_fit_no_late_factor() {
        assert_eq!(forecasts(&[5, 9], |_| 1.5).factors(), None);
    }
}
