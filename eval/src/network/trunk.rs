//! The first layer, which every architecture shares: where its rows are, and what it gives the heads.

use kagetsu_rules::Point;

use super::{regions, row::Row, windows};
use crate::features::THREAT_PAIRS;

/// Where the rows by [`windows::row`] start.
pub const WINDOWS: usize = 0;
/// Where the rows by both colours' threats at the point start.
pub const THREATS: usize = 2 * windows::COUNT;
/// The number of rows.
pub const LEN: usize = THREATS + THREAT_PAIRS;

/// One row for each point. It is all zeros at a wall.
pub(super) type Plane = [Row; Point::INDICES];

/// The trunk's output.
#[derive(Clone)]
pub(super) struct Features {
    pub(super) points: Plane,
    /// The points' features, summed over each region.
    pub(super) regions: [Row; regions::COUNT],
}
