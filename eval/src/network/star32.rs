//! The `star32` head: one star over the trunk's features.
//!
//! The value comes from the regions' layer and the star's pool, through 32 hidden units. The policy
//! comes from the star at each move.

use kagetsu_rules::{Point, Position};

use super::{
    dense::{self, Hidden, whole},
    outputs,
    regions::{self, Regions},
    row::{CHANNELS, Row},
    simd::Simd,
    star::{self, Star},
    trunk::Features,
};
use crate::features;

/// The hidden units read the regions' outputs, and then the pool.
pub const INPUTS: usize = regions::OUTPUTS + CHANNELS;

/// Where the rows of [`regions`] start.
pub const REGIONS: usize = 0;
/// Where the hidden units' weights start, by input, and their [`dense::FLAG_ROWS`] after them.
pub const HIDDEN: usize = REGIONS + regions::LEN;
/// Where the weights of the hidden units start, by [`outputs`].
pub const OUTPUT: usize = HIDDEN + INPUTS + dense::FLAG_ROWS;
/// The row of the outputs' biases.
pub const OUTPUT_BIAS: usize = OUTPUT + outputs::COUNT;
/// Where the rows of the [`star`] start.
pub const STAR: usize = OUTPUT_BIAS + 1;
/// The number of rows.
pub const LEN: usize = STAR + star::LEN;

#[derive(Clone, PartialEq)]
pub(super) struct Head {
    regions: Regions,
    hidden: Hidden<{ INPUTS / 2 }>,
    output: [[Row; outputs::COUNT]; 1],
    output_bias: Row,
    star: Star,
}

impl Head {
    pub(super) fn new(rows: &[Row]) -> Head {
        Head {
            regions: Regions::new(&rows[REGIONS..]),
            hidden: Hidden::new(&rows[HIDDEN..]),
            output: [std::array::from_fn(|output| rows[OUTPUT + output])],
            output_bias: rows[OUTPUT_BIAS],
            star: Star::new(&rows[STAR..], 1),
        }
    }

    #[inline(always)]
    pub(super) fn outputs<S: Simd, const N: usize>(
        &self,
        simd: S,
        trunk: &Features,
        position: &Position,
        wanted: [usize; N],
    ) -> [i32; N] {
        let mut pool = simd.splat(0);
        for point in features::lively(position) {
            pool = star::add_to_pool(simd, pool, self.star.output(simd, &trunk.points, position, point));
        }
        let ([rim, centre, board], pool) = (self.regions.outputs(simd, &trunk.regions), simd.row(pool));
        let inputs = [whole(&rim), (&centre, regions::UNITS), whole(&board), whole(&pool)];
        let hidden = self.hidden.units(simd, inputs, features::threat_flags(position));
        outputs::read(simd, [hidden], &self.output, &self.output_bias, wanted)
    }

    #[inline(always)]
    pub(super) fn add_policy<S: Simd>(
        &self,
        simd: S,
        trunk: &Features,
        position: &Position,
        points: &[Point],
        scores: &mut [i32],
    ) {
        for (score, &point) in scores.iter_mut().zip(points) {
            let output = self.star.output(simd, &trunk.points, position, point);
            *score += star::policy_points(simd, self.star.add_policy(simd, simd.zero(), output));
        }
    }
}
