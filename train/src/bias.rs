//! Corrects the value's targets by the results of the games without stray moves.
//!
//! Scores pass on the evaluation's own errors. One that favours a colour all game long, or that
//! understates every lead, would fade only over many generations, if at all.

use kagetsu_engine::Score;

use crate::{games::Record, logistic, samples::Sample};

pub fn remove(samples: &mut [Sample], games: &[Record]) {
    let power = understatement(samples, games);
    for sample in samples.iter_mut() {
        let [won, lost] =
            [sample.expected_score, 1.0 - sample.expected_score].map(|p| p.max(0.0).powf(power));
        sample.expected_score = won / (won + lost);
    }
    shift(samples, games);
}

/// The power, from 1 to 2, to which the scores' odds must be raised to foretell the results best.
/// Scores that overstate are left alone: a longer search makes more of the same lead.
fn understatement(samples: &[Sample], games: &[Record]) -> f32 {
    /// Holds the power near 1 when there are few games.
    const CAUTION: f64 = 200.0;
    let cases = samples.iter().filter(|sample| sample.drawn.is_some()).filter_map(|sample| {
        let logit = logistic::logit(Score::from_points(sample.searched.into()))?;
        Some(([logit], f64::from(games[sample.game as usize].result(sample.ply.into()))))
    });
    logistic::fit(cases, CAUTION).map_or(1.0, |[power]| power.clamp(1.0, 2.0) as f32)
}

/// Shifts the targets of each stage of the game until they average the results.
fn shift(samples: &mut [Sample], games: &[Record]) {
    const STAGES: usize = 8;
    const PLIES_PER_STAGE: usize = 8;
    /// A stage with less room to shift than this, summed over its samples, is left mostly alone.
    const CAUTION: f64 = 2000.0;
    let class = |sample: &Sample| {
        let ply = usize::from(sample.ply);
        2 * (ply / PLIES_PER_STAGE).min(STAGES - 1) + ply % 2
    };
    let room = |sample: &Sample| f64::from(sample.expected_score * (1.0 - sample.expected_score));
    let mut sums = [(0.0, CAUTION); 2 * STAGES];
    for sample in samples.iter().filter(|sample| sample.drawn.is_some()) {
        let result = games[sample.game as usize].result(sample.ply.into());
        let (error, rooms) = &mut sums[class(sample)];
        (*error, *rooms) = (*error + f64::from(result - sample.expected_score), *rooms + room(sample));
    }
    for sample in samples {
        let (error, rooms) = sums[class(sample)];
        sample.expected_score += (room(sample) * (error / rooms).clamp(-1.0, 1.0)) as f32;
    }
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Rule, Size};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::{Setting, games::Search, samples};

    /// The samples of 100,000 short games, each given as White's score throughout and Black's half points.
    fn samples_of(game: impl Fn(u64) -> (i32, u8)) -> Vec<Sample> {
        let [h8, i9, j8] = ["h8", "i9", "j8"].map(|point| point.parse().unwrap());
        let record = |number| {
            let (white, half_points) = game(number);
            let search = |(best, points)| Search { best, score: Score::from_points(points) };
            let searches = [(i9, white), (j8, -white)].map(search).to_vec();
            Record { number, nodes: 1, half_points, moves: vec![h8, i9, j8], searches }
        };
        let games: Vec<Record> = (0..100_000).map(record).collect();
        let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 1, threads: None };
        samples::collect(setting, &games, &mut StdRng::seed_from_u64(1))
    }

    fn mean_target(samples: &[Sample], wanted: impl Fn(&Sample) -> bool) -> f64 {
        let targets: Vec<f64> = samples
            .iter()
            .filter(|sample| wanted(sample))
            .map(|sample| sample.expected_score.into())
            .collect();
        targets.iter().sum::<f64>() / targets.len() as f64
    }

    #[test]
    fn level_scores_in_games_that_white_mostly_wins_teach_that_white_leads() {
        let samples = samples_of(|number| (0, if number % 5 < 2 { 2 } else { 0 }));
        for (ply, made) in [(1, 0.6), (2, 0.4)] {
            let mean = mean_target(&samples, |sample| sample.ply == ply);
            assert!((mean - made).abs() < 0.01, "{mean} at ply {ply}");
        }
    }

    #[test]
    fn leads_that_win_more_often_than_they_say_teach_more() {
        // Either colour leads in turn by a score that says 73%, and wins `tenths` of the games.
        let taught = |tenths: u64| {
            let samples = samples_of(|number| {
                let (white_leads, leader_wins) = (number % 2 == 0, number / 2 % 10 < tenths);
                let white = if white_leads { Score::PER_LOGIT } else { -Score::PER_LOGIT };
                (white, if white_leads == leader_wins { 0 } else { 2 })
            });
            mean_target(&samples, |sample| sample.searched > 0)
        };
        let (understated, overstated) = (taught(8), taught(6));
        assert!((0.79..0.83).contains(&understated), "{understated}");
        assert!((0.6..0.73).contains(&overstated), "{overstated}");
    }
}
