//! The options that every command shares, and the reading of numbers in options.

use std::str::FromStr;

use kagetsu_rules::{Rule, Size};

/// The game to learn, and what every step shares.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Setting {
    /// renju, freestyle or standard
    #[arg(long, global = true, default_value_t)]
    pub rule: Rule,
    /// The board's size
    #[arg(long, global = true, default_value_t)]
    pub size: Size,
    /// Seeds the openings, the initial weights and the order of samples
    #[arg(long, global = true, default_value_t = 1)]
    pub seed: u64,
    /// Games to play at once [default: every core]
    #[arg(long, global = true)]
    pub threads: Option<std::num::NonZeroUsize>,
}

/// Reads a rate or a factor. Zero would learn nothing, and NaN would wipe out what was learnt.
pub fn positive<T: FromStr + Into<f64> + Copy>(text: &str) -> Result<T, &'static str> {
    let is_positive = |&number: &T| number.into().is_finite() && number.into() > 0.0;
    text.parse().ok().filter(is_positive).ok_or("it is not a number above 0")
}
