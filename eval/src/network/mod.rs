//! An efficiently updated network for Renju on 15x15.
//!
//! Each point sums five rows of weights: one for the nine points around it on each line, and one
//! for both colours' threats there, fouls included. The sum is clipped and squared to give the
//! point's features, so lines interact where they cross. The layers above come in two sets, chosen by
//! the side to move:
//!
//! - the star, which at a point sums the features along each line, weighs each sum by what a stone
//!   there would make on that line, and clips and squares the total. So it sees threats that follow
//!   from one another;
//! - the value, from the features summed over nine 5x5 regions and the star summed over the
//!   [lively](crate::features::lively) points, through two small layers;
//! - the policy, from the star at each move, added to a linear policy.
//!
//! Every layer treats the board's eight symmetries alike.

mod accumulator;
mod reach;
mod simd;
mod star;
mod value;
pub mod windows;

use std::fmt;

pub(crate) use accumulator::Accumulator;
use kagetsu_rules::{Point, Rule, Size};
pub use simd::Kernel;

use crate::tables::Policy;

/// The features of a point, and the width of every row of weights.
pub const CHANNELS: usize = 32;
/// The weight, or feature, that stands for 1.
pub const ONE: i32 = 1024;
/// No weight is further from 0, which keeps every sum inside 32 bits.
pub const MAX_WEIGHT: i16 = 2 * ONE as i16;

/// The 5x5 regions, row by row.
pub const REGIONS: usize = 9;
/// Each region's kind: corner, edge or centre.
pub const REGION_KINDS: [usize; REGIONS] = [0, 1, 0, 1, 2, 1, 0, 1, 0];
/// The outputs of the layer that reads a region.
pub const REGION_OUTPUTS: usize = 16;
/// A region's sum is divided by this on its way into that layer.
pub const REGION_DIVISOR: i32 = 8;
/// That layer's outputs are clipped to this many [`ONE`]s.
pub const REGION_CEILING: i32 = 4;
/// The board's sum is divided by this on its way into the hidden layer.
pub const BOARD_DIVISOR: i32 = 32;
/// The hidden layer reads the regions' outputs summed by kind, the board's sum, and the pool.
pub const HIDDEN_INPUTS: usize = 3 * REGION_OUTPUTS + 2 * CHANNELS;
/// The hidden layer's outputs are clipped to this many [`ONE`]s.
pub const HIDDEN_CEILING: i32 = 8;

/// The value's outputs, all logits.
pub mod outputs {
    /// Of the expected score.
    pub const SCORE: usize = 0;
    /// Of a draw.
    pub const DRAW: usize = 1;
    /// Of a short search finding the position [`SWING`] worse than it looks.
    pub const FALL: usize = 2;
    /// Of its finding the position that much better.
    pub const RISE: usize = 3;
    /// Their number.
    pub const COUNT: usize = 4;
    /// In value points.
    pub const SWING: i32 = 140;
    /// The logit of a fall or a rise in an ordinary position, in value points.
    pub const USUAL_SWING: i32 = -300;
}

/// The points that the star reads each way along a line.
pub const STAR_REACH: usize = 3;
/// A line's sum is divided by this.
pub const LINE_DIVISOR: i32 = 2;
/// The star's total is clipped to this many [`ONE`]s before it is squared.
pub const STAR_CEILING: i32 = 2;
/// The pool is the sum of the star's outputs, divided by this...
pub const POOL_DIVISOR: i32 = 8;
/// ...and clipped to this many [`ONE`]s.
pub const POOL_CEILING: i32 = 6;

/// The region that holds `point`.
#[inline]
pub const fn region(point: Point) -> usize {
    point.row() / 5 * 3 + point.col() / 5
}

/// Where each kind of row starts.
pub mod layout {
    use super::*;
    use crate::features::{FLAGGED_THREATS, PATTERN_PAIRS, THREAT_PAIRS};

    /// By [`windows::row`].
    pub const WINDOWS: usize = 0;
    /// By both colours' threats at the point.
    pub const THREATS: usize = 2 * windows::COUNT;
    /// The heads for Black to move, and for White. The names below count from these.
    pub const HEADS: [usize; 2] = [THREATS + THREAT_PAIRS, THREATS + THREAT_PAIRS + HEAD_LEN];
    /// The number of rows.
    pub const LEN: usize = HEADS[1] + HEAD_LEN;

    /// By region kind, then by output: the weights of the channels.
    pub const REGION: usize = 0;
    /// By region kind: the outputs' biases.
    pub const REGION_BIAS: usize = REGION + 3 * REGION_OUTPUTS;
    /// By input: the weights of the hidden units.
    pub const HIDDEN: usize = REGION_BIAS + 3;
    /// The hidden units' biases: one row by Black's threat flags, and one by White's.
    pub const FLAGS: [usize; 2] =
        [HIDDEN + HIDDEN_INPUTS, HIDDEN + HIDDEN_INPUTS + (1 << FLAGGED_THREATS.len())];
    /// By [`outputs`]: the weights of the hidden units.
    pub const OUTPUT: usize = FLAGS[1] + (1 << FLAGGED_THREATS.len());
    /// The outputs' biases.
    pub const OUTPUT_BIAS: usize = OUTPUT + outputs::COUNT;
    /// The policy's weights of the star's outputs.
    pub const POLICY: usize = OUTPUT_BIAS + 1;
    /// The star's weights of the point's own features, its four neighbours', and its four diagonal neighbours'.
    pub const RINGS: usize = POLICY + 1;
    /// The rows of [`RINGS`].
    pub const RING_COUNT: usize = 3;
    /// The star's biases, by both colours' threats at the point.
    pub const STAR_BIAS: usize = RINGS + RING_COUNT;
    /// The star's weights of a line's sum, by both colours' patterns on that line.
    pub const GATES: usize = STAR_BIAS + THREAT_PAIRS;
    /// The rows of one side's heads.
    pub const HEAD_LEN: usize = GATES + PATTERN_PAIRS;

    /// The two rows of [`FLAGS`] for a position's [`threat_flags`](crate::features::threat_flags).
    #[inline]
    pub const fn flag_rows(flags: usize) -> [usize; 2] {
        [FLAGS[0] + flags % (1 << FLAGGED_THREATS.len()), FLAGS[1] + (flags >> FLAGGED_THREATS.len())]
    }
}

/// One number for each channel. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; CHANNELS]);

/// The weights of a network.
#[derive(Clone, PartialEq)]
pub struct Network {
    rows: Box<[Row; layout::LEN]>,
    linear: Policy,
    stars: [star::Star; 2],
    values: [value::Value; 2],
    kernel: Kernel,
}

impl Network {
    /// Whether a network can evaluate this kind of game.
    pub fn fits(rule: Rule, size: Size) -> bool {
        (rule, size) == (Rule::Renju, Size::RENJU)
    }

    /// A network of [`layout::LEN`] rows, if there are that many and all are within [`MAX_WEIGHT`].
    pub fn new(rows: Vec<Row>, linear: Policy) -> Option<Network> {
        let largest =
            rows.iter().flat_map(|row| &row.0).fold(0, |largest, weight| weight.unsigned_abs().max(largest));
        let rows: Box<[Row; layout::LEN]> = rows.try_into().ok().filter(|_| largest <= MAX_WEIGHT as u16)?;
        let heads = layout::HEADS.map(|start| &rows[start..start + layout::HEAD_LEN]);
        let (stars, values) = (heads.map(star::Star::new), heads.map(value::Value::new));
        Some(Network { rows, linear, stars, values, kernel: Kernel::best() })
    }

    /// The same weights, run on the instructions of `kernel`.
    pub fn on(&self, kernel: Kernel) -> Network {
        Network { kernel, ..self.clone() }
    }

    /// The weights, as [`layout`] orders them.
    pub fn rows(&self) -> &[Row] {
        &*self.rows
    }

    /// The linear part of the policy.
    pub fn linear(&self) -> &Policy {
        &self.linear
    }

    pub(crate) fn to_numbers(&self) -> Vec<i16> {
        self.rows.iter().flat_map(|row| &row.0).chain(self.linear.0.as_flattened()).copied().collect()
    }

    pub(crate) fn from_numbers(numbers: &[i16]) -> Option<Network> {
        let (rows, linear) = numbers.split_at_checked(layout::LEN * CHANNELS)?;
        Network::new(rows.as_chunks().0.iter().copied().map(Row).collect(), Policy::from_numbers(linear)?)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
