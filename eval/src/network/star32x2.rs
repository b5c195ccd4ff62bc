//! The `star32x2` head: two stars, with a layer between them that mixes the channels.
//!
//! The first star reads the trunk's features. At each [lively](features::lively) point its outputs
//! are mixed, clipped and squared. The second star reads those, and so sees one more threat ahead.
//! The value comes from the regions' layer, both stars' pools and the second star's greatest outputs,
//! through 64 hidden units and 32 more above them. The policy comes from both stars at each move.

use kagetsu_rules::{Point, PointSet, Position, Size};

use super::{
    dense::{self, Dense, Hidden, activate, clipped_square, whole},
    outputs,
    regions::{self, Regions},
    row::{CHANNELS, ONE, Row},
    simd::Simd,
    star::{self, Star},
    trunk::{Features, Plane},
};
use crate::features;

/// The hidden units read the regions' outputs, the first pool, the second, and the peak.
pub const INPUTS: usize = regions::OUTPUTS + 3 * CHANNELS;
/// The peak is the greatest of the second star's outputs at the lively points, divided by this.
pub const PEAK_DIVISOR: i32 = 2;
/// The second star's weights in the policy count this many times.
pub const POLICY_GAIN: i16 = 4;

/// Where the rows of [`regions`] start.
pub const REGIONS: usize = 0;
/// For each half of the hidden units: where their weights start, by input, and their
/// [`dense::FLAG_ROWS`] after them.
pub const HIDDEN: [usize; 2] = [REGIONS + regions::LEN, REGIONS + regions::LEN + INPUTS + dense::FLAG_ROWS];
/// Where the upper units' weights start, by hidden unit.
pub const UPPER: usize = HIDDEN[1] + INPUTS + dense::FLAG_ROWS;
/// The row of their biases.
pub const UPPER_BIAS: usize = UPPER + 2 * CHANNELS;
/// Where the weights start, by [`outputs`], of each half of the hidden units and then of the upper ones.
pub const OUTPUT: usize = UPPER_BIAS + 1;
/// The row of the outputs' biases.
pub const OUTPUT_BIAS: usize = OUTPUT + 3 * outputs::COUNT;
/// Where the mixing layer's weights start, by the first star's channel.
pub const MIX: usize = OUTPUT_BIAS + 1;
/// The row of its biases.
pub const MIX_BIAS: usize = MIX + CHANNELS;
/// Where the rows of each [`star`] start.
pub const STARS: [usize; 2] = [MIX_BIAS + 1, MIX_BIAS + 1 + star::LEN];
/// The number of rows.
pub const LEN: usize = STARS[1] + star::LEN;

#[derive(Clone, PartialEq)]
pub(super) struct Head {
    regions: Regions,
    hidden: [Hidden<{ INPUTS / 2 }>; 2],
    upper: Dense<CHANNELS>,
    upper_bias: Row,
    output: [[Row; outputs::COUNT]; 3],
    output_bias: Row,
    mix: Dense<{ CHANNELS / 2 }>,
    mix_bias: Row,
    stars: [Star; 2],
}

/// What the stars gave at the lively points of the position last asked about. A node's policy is
/// mostly asked for straight after its value, and then costs little.
#[derive(Clone)]
pub(super) struct Cache {
    /// That position's key.
    key: Option<u64>,
    lively: PointSet,
    /// Each lively point's place in `outputs`.
    places: [u8; Point::INDICES],
    /// Each star's outputs. The second star's are there only if `is_whole`.
    outputs: [[Row; 2]; Size::RENJU.area()],
    is_whole: bool,
    /// The mixing layer's outputs, which are 0 at all other points.
    mixed: Plane,
}

impl Cache {
    pub(super) const EMPTY: Cache = Cache {
        key: None,
        lively: PointSet::EMPTY,
        places: [0; _],
        outputs: [[Row::ZERO; _]; _],
        is_whole: false,
        mixed: [Row::ZERO; _],
    };
}

impl Head {
    pub(super) fn new(rows: &[Row]) -> Head {
        use std::array::from_fn;
        Head {
            regions: Regions::new(&rows[REGIONS..]),
            hidden: HIDDEN.map(|start| Hidden::new(&rows[start..])),
            upper: Dense::new(&rows[UPPER..]),
            upper_bias: rows[UPPER_BIAS],
            output: from_fn(|layer| from_fn(|output| rows[OUTPUT + layer * outputs::COUNT + output])),
            output_bias: rows[OUTPUT_BIAS],
            mix: Dense::new(&rows[MIX..]),
            mix_bias: rows[MIX_BIAS],
            stars: [Star::new(&rows[STARS[0]..], 1), Star::new(&rows[STARS[1]..], POLICY_GAIN)],
        }
    }

    /// Fills `cache` up to the mixing layer.
    #[inline(always)]
    fn mix<S: Simd>(&self, simd: S, trunk: &Features, position: &Position, cache: &mut Cache) {
        if cache.key == Some(position.key()) {
            return;
        }
        let lively = features::lively(position);
        for point in cache.lively - lively {
            simd.store(&mut cache.mixed[point.index()], simd.splat(0));
        }
        (cache.key, cache.lively, cache.is_whole) = (Some(position.key()), lively, false);
        for ((place, point), [first, _]) in lively.iter().enumerate().zip(&mut cache.outputs) {
            cache.places[point.index()] = place as u8;
            simd.store(first, self.stars[0].output(simd, &trunk.points, position, point));
        }
        for (point, [first, _]) in lively.iter().zip(&cache.outputs) {
            let sums = self.mix.sums(simd, [whole(first)], star::OUTPUT_ONE);
            let root = activate(simd, sums, simd.load(&self.mix_bias), 1);
            simd.store(&mut cache.mixed[point.index()], clipped_square(simd, root));
        }
    }

    #[inline(always)]
    pub(super) fn outputs<S: Simd, const N: usize>(
        &self,
        simd: S,
        trunk: &Features,
        position: &Position,
        cache: &mut Cache,
        wanted: [usize; N],
    ) -> [i32; N] {
        self.mix(simd, trunk, position, cache);
        let (mut pools, mut peak) = ([simd.splat(0); 2], simd.splat(0));
        for (point, [first, second]) in cache.lively.iter().zip(&mut cache.outputs) {
            let output = self.stars[1].output(simd, &cache.mixed, position, point);
            simd.store(second, output);
            pools[0] = star::add_to_pool(simd, pools[0], simd.load(first));
            pools[1] = star::add_to_pool(simd, pools[1], output);
            peak = simd.max(peak, output);
        }
        cache.is_whole = true;
        let peak = simd.row(simd.mul(peak, simd.splat((ONE / star::OUTPUT_ONE / PEAK_DIVISOR) as i16)));
        let pools = [simd.row(pools[0]), simd.row(pools[1])];

        let [rim, centre, board] = self.regions.outputs(simd, &trunk.regions);
        let inputs = [
            whole(&rim),
            (&centre, regions::UNITS),
            whole(&board),
            whole(&pools[0]),
            whole(&pools[1]),
            whole(&peak),
        ];
        let flags = features::threat_flags(position);
        let (low, high) =
            (self.hidden[0].units(simd, inputs, flags), self.hidden[1].units(simd, inputs, flags));
        let sums = self.upper.sums(simd, [whole(&simd.row(low)), whole(&simd.row(high))], ONE);
        let upper = activate(simd, sums, simd.load(&self.upper_bias), dense::CEILING);
        outputs::read(simd, [low, high, upper], &self.output, &self.output_bias, wanted)
    }

    #[inline(always)]
    pub(super) fn add_policy<S: Simd>(
        &self,
        simd: S,
        trunk: &Features,
        position: &Position,
        cache: &mut Cache,
        points: &[Point],
        scores: &mut [i32],
    ) {
        self.mix(simd, trunk, position, cache);
        for (score, &point) in scores.iter_mut().zip(points) {
            let known = cache
                .lively
                .contains(point)
                .then(|| &cache.outputs[usize::from(cache.places[point.index()])]);
            let first = match known {
                Some([first, _]) => simd.load(first),
                None => self.stars[0].output(simd, &trunk.points, position, point),
            };
            let second = match known {
                Some([_, second]) if cache.is_whole => simd.load(second),
                _ => self.stars[1].output(simd, &cache.mixed, position, point),
            };
            let sum = self.stars[0].add_policy(simd, simd.zero(), first);
            *score += star::policy_points(simd, self.stars[1].add_policy(simd, sum, second));
        }
    }
}
