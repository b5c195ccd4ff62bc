//! The match between two sets of weights.

use anyhow::Result;
use kagetsu_arena::{
    Pentanomial,
    openings::{Balancer, Sketches},
};
use kagetsu_eval::Weights;

use crate::{Setting, jobs, selfplay};

#[derive(Clone, Copy, Debug, clap::Args)]
#[group(id = "duel")]
pub struct Options {
    /// Openings in a match, each played with both colours
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// Nodes a move in a match
    #[arg(long, default_value_t = 5000)]
    match_nodes: u64,
}

/// The first player's results.
pub fn play(setting: Setting, options: &Options, players: &[Weights; 2]) -> Result<Pentanomial> {
    play_prepared(setting, options, players, |_| {})
}

/// The same, calling `prepare` before each search with the player who makes it, on that search's thread.
pub(crate) fn play_prepared(
    setting: Setting,
    options: &Options,
    players: &[Weights; 2],
    prepare: impl Fn(usize) + Sync,
) -> Result<Pentanomial> {
    let prepare = &prepare;
    let sketches =
        Sketches::new(setting.rule, setting.size, setting.seed).take(options.pairs as usize).collect();
    let worker = || {
        let (mut engines, mut balancer) = (players.each_ref().map(jobs::engine), Balancer::new());
        move |sketch| {
            let opening = balancer.balance(&sketch);
            let mut as_black = |black: usize| {
                let record = selfplay::play_out(
                    opening.clone(),
                    &mut engines,
                    options.match_nodes,
                    |side| prepare(black ^ side.index()),
                    |_, _| None,
                );
                engines.swap(0, 1);
                record.half_points
            };
            as_black(0) + 2 - as_black(1)
        }
    };
    let mut pairs = Pentanomial::default();
    jobs::run(setting, "pairs", sketches, worker, |half_points| {
        pairs.add(half_points.into());
        Ok(())
    })?;
    Ok(pairs)
}

/// Whether the first player is the stronger by more than one standard error.
pub fn promotes(pairs: &Pentanomial) -> bool {
    // A clean sweep has no finite estimate.
    pairs
        .elo()
        .filter(|estimate| estimate.elo.is_finite())
        .map_or(pairs.score() > Some(0.5), |estimate| estimate.elo > (estimate.elo - estimate.low) / 2.0)
}

pub fn summary(pairs: &Pentanomial) -> String {
    let elo = pairs
        .elo()
        .map_or(String::new(), |estimate| format!(", {:+.0} ± {:.0} Elo", estimate.elo, estimate.margin()));
    format!(
        "{} games, pairs {:?}, score {:.1}%{elo}",
        2 * pairs.pairs(),
        pairs.0,
        100.0 * pairs.score().unwrap_or(0.0)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_or_a_clear_lead_promotes_and_a_narrow_one_does_not() {
        let results = [[0, 0, 0, 0, 20], [2, 0, 10, 0, 8], [5, 0, 10, 0, 6], [20, 0, 0, 0, 0]];
        assert_eq!(results.map(|pairs| promotes(&Pentanomial(pairs))), [true, true, false, false]);
    }
}
