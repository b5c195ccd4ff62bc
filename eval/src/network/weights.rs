//! A network's weights, ready to run.

use std::fmt;

use kagetsu_rules::{Color, Rule, Size};

use super::{
    architecture::{Architecture, Head},
    row::{CHANNELS, MAX_WEIGHT, Row},
    simd::Kernel,
    trunk,
};
use crate::tables::Policy;

/// The weights of a network.
#[derive(Clone, PartialEq)]
pub struct Network {
    architecture: Architecture,
    rows: Box<[Row]>,
    linear: Policy,
    /// By the side to move.
    pub(super) heads: [Head; 2],
    pub(super) kernel: Kernel,
}

impl Network {
    /// Whether a network can evaluate this kind of game.
    pub fn fits(rule: Rule, size: Size) -> bool {
        (rule, size) == (Rule::Renju, Size::RENJU)
    }

    /// A network of [`Architecture::rows`] rows, if there are that many and all are within [`MAX_WEIGHT`].
    pub fn new(architecture: Architecture, rows: Vec<Row>, linear: Policy) -> Option<Network> {
        let largest =
            rows.iter().flat_map(|row| &row.0).fold(0, |largest, weight| weight.unsigned_abs().max(largest));
        (rows.len() == architecture.rows() && largest <= MAX_WEIGHT as u16).then(|| {
            let heads = Color::ALL.map(|side| Head::new(architecture, &rows[architecture.head(side)..]));
            Network { architecture, rows: rows.into(), linear, heads, kernel: Kernel::best() }
        })
    }

    /// The same weights, run on the instructions of `kernel`.
    pub fn on(&self, kernel: Kernel) -> Network {
        Network { kernel, ..self.clone() }
    }

    /// Which head it has.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// The trunk's rows, then each side's head.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[inline(always)]
    pub(super) fn trunk(&self) -> &[Row; trunk::LEN] {
        self.rows.first_chunk().expect("the rows begin with the trunk")
    }

    /// The linear part of the policy.
    pub fn linear(&self) -> &Policy {
        &self.linear
    }

    pub(crate) fn to_numbers(&self) -> Vec<i16> {
        self.rows.iter().flat_map(|row| &row.0).chain(self.linear.0.as_flattened()).copied().collect()
    }

    pub(crate) fn from_numbers(architecture: Architecture, numbers: &[i16]) -> Option<Network> {
        let (rows, linear) = numbers.split_at_checked(architecture.rows() * CHANNELS)?;
        let rows = rows.as_chunks().0.iter().copied().map(Row).collect();
        Network::new(architecture, rows, Policy::from_numbers(linear)?)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("architecture", &self.architecture).finish_non_exhaustive()
    }
}
