//! An efficiently updated network for Renju on 15x15.
//!
//! Each point sums five rows of weights: one for the nine points around it on each line, and one
//! for both colours' threats there, fouls included. The sum is clipped and squared to give the
//! point's features, so lines interact where they cross. Two sets of heads, chosen by the side to move, read
//! the features:
//!
//! - the value, from their sums over nine 5x5 regions, through two small layers;
//! - the policy, from a 3x3 convolution at each move, added to a linear policy.
//!
//! Every layer treats the board's eight symmetries alike.

mod accumulator;
mod heads;
mod reach;
mod simd;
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
/// The hidden layer reads the regions' outputs, summed by kind, and then the board's sum.
pub const HIDDEN_INPUTS: usize = 3 * REGION_OUTPUTS + CHANNELS;
/// The hidden layer's outputs are clipped to this many [`ONE`]s.
pub const HIDDEN_CEILING: i32 = 8;
/// The points that share each weight of the policy's convolution, as differences of point indices.
pub const POLICY_RINGS: [&[isize]; 3] = [&[0], &[-32, -1, 1, 32], &[-33, -31, 31, 33]];

/// The region that holds `point`.
#[inline]
pub const fn region(point: Point) -> usize {
    point.row() / 5 * 3 + point.col() / 5
}

/// Where each kind of row starts.
pub mod layout {
    use super::*;
    use crate::features::{FLAGGED_THREATS, THREAT_PAIRS};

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
    /// The weights of the logit of the expected score, then of the logit of a draw.
    pub const OUTPUT: usize = FLAGS[1] + (1 << FLAGGED_THREATS.len());
    /// The two outputs' biases.
    pub const OUTPUT_BIAS: usize = OUTPUT + 2;
    /// By [`POLICY_RINGS`].
    pub const RINGS: usize = OUTPUT_BIAS + 1;
    /// The convolution's biases.
    pub const RING_BIAS: usize = RINGS + POLICY_RINGS.len();
    /// The weights of the policy's output.
    pub const POLICY: usize = RING_BIAS + 1;
    /// The rows of one side's heads.
    pub const HEAD_LEN: usize = POLICY + 1;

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
    heads: [heads::Head; 2],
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
        let heads = layout::HEADS.map(|start| heads::Head::new(&rows[start..start + layout::HEAD_LEN]));
        Some(Network { rows, linear, heads, kernel: Kernel::best() })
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
