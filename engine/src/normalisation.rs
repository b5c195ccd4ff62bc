//! Turns the search's raw scores into ones whose win rates come true.
//!
//! The search pulls the scores of its cut-offs towards the window, so a raw score understates a lead.
//! And the fuller the board, the less room there is to turn a lead into a five. So a score is multiplied
//! by a factor that falls with the stones. That keeps the order of a position's moves, and so the play.
//!
//! `kagetsu-train normalise` fits the factors to the games of a match.

use kagetsu_eval::{MAX_VALUE, network::Network};
use kagetsu_rules::{Position, Rule};

use crate::{Analysis, Score};

/// The early factor holds up to this many stones, so that all steps of an opening procedure share it.
const EARLY_STONES: usize = 10;
/// The late factor holds from this many on. Between the two the factor falls in a line.
const LATE_STONES: usize = 110;

/// The late factor's share, in percent, when `stones` are on the board. The early factor has the rest.
pub fn lateness(stones: usize) -> i32 {
    (100 * (stones.clamp(EARLY_STONES, LATE_STONES) - EARLY_STONES) / (LATE_STONES - EARLY_STONES)) as i32
}

/// The early and the late factor, in percent, for the weights that are shipped for `position`.
/// No late factor is under 30, or a game that is nearly won would look level.
fn factors(position: &Position) -> (i32, i32) {
    match position.rule() {
        Rule::Renju if Network::fits(Rule::Renju, position.size()) => (150, 54),
        Rule::Renju => (184, 94),
        Rule::Standard => (200, 30),
        _ => (183, 55),
    }
}

/// The normalised score for `raw` points in `position`. It is never a forced result.
pub(crate) fn points(raw: i32, position: &Position) -> i32 {
    let (early, late) = factors(position);
    let percent = early + (late - early) * lateness(position.stone_count()) / 100;
    (raw * percent / 100).clamp(-MAX_VALUE, MAX_VALUE)
}

/// `analysis` of `position`, with normalised scores and no more draws than those leave room for.
/// Forced results stay as they are.
pub(crate) fn normalise(mut analysis: Analysis, position: &Position) -> Analysis {
    for line in &mut analysis.lines {
        if line.score.mate().is_none() {
            line.score = Score(points(line.score.0, position));
        }
        line.draw_rate = line.draw_rate.map(|rate| rate.min(line.score.most_draws()));
    }
    analysis
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Move, Size};

    use super::*;
    use crate::{Engine, Limits, Line, Request, Stop, score::WIN};

    fn with_stones(count: usize) -> Position {
        let mut position = Position::new(Rule::Renju, Size::RENJU);
        Size::RENJU.points().take(count).for_each(|point| _ = position.make(point));
        position
    }

    #[test]
    fn a_lead_is_worth_less_as_the_board_fills() {
        let worth = |stones| points(-200, &with_stones(stones));
        assert_eq!([3, 10, 60, 110, 200].map(worth), [-300, -300, -204, -108, -108]);
    }

    #[test]
    fn forced_results_stay_and_nothing_else_becomes_one() {
        let line = |raw| Line { draw_rate: Some(0.5), ..Line::new(vec![Move::Pass], Score(raw)) };
        let lines = [WIN - 9, 25_000, 200, 0, 8 - WIN].map(line).to_vec();
        let lines = normalise(Analysis { lines, ..Analysis::default() }, &with_stones(4)).lines;
        let scores: Vec<i32> = lines.iter().map(|line| line.score.0).collect();
        assert_eq!(scores, [WIN - 9, MAX_VALUE, 300, 0, 8 - WIN]);
        assert!((lines[2].draw_rate.unwrap() - 0.365).abs() < 0.001 && lines[3].draw_rate == Some(0.5));
        assert_eq!([lines[0].draw_rate, lines[4].draw_rate], [Some(0.0); 2]);
    }

    #[test]
    fn every_report_is_normalised_and_the_play_is_the_same() {
        let position = with_stones(3);
        for strength in [40, 100] {
            let request = Request {
                strength,
                lines: 2,
                ..Request::new(Limits { depth: Some(5), ..Limits::default() })
            };
            let [raw, normalised] = [false, true].map(|normalises| {
                let (mut engine, mut reports) = (Engine::new(), Vec::new());
                engine.normalises = normalises;
                let last = engine
                    .search(&position, &request, &Stop::new(), &mut |so_far| reports.push(so_far.clone()));
                reports.push(last);
                reports
            });
            assert_eq!(raw.len(), normalised.len());
            for (raw, normalised) in raw.into_iter().zip(normalised) {
                assert_ne!(raw.lines, normalised.lines);
                assert_eq!(Analysis { time: normalised.time, ..normalise(raw, &position) }, normalised);
            }
        }
    }
}
