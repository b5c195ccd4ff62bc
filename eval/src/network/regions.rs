//! The layer that reads the features summed over each of nine 5x5 regions.

use kagetsu_rules::Point;

use super::{
    dense::activate,
    row::{CHANNELS, ONE, Row},
    simd::{PAIRS, Simd},
};

/// The regions, row by row.
pub const COUNT: usize = 9;
/// Each region's kind: corner, edge or centre.
pub const KINDS: [usize; COUNT] = [0, 1, 0, 1, 2, 1, 0, 1, 0];
/// The units that read a region. Regions of one kind share their weights.
pub const UNITS: usize = 16;
/// A region's sum is divided by this on its way in.
pub const DIVISOR: i32 = 8;
/// The units are clipped to this many [`ONE`]s.
pub const CEILING: i32 = 4;
/// The whole board's sum is divided by this.
pub const BOARD_DIVISOR: i32 = 32;
/// The layer gives its units summed by kind of region, and then the board's sum.
pub const OUTPUTS: usize = 3 * UNITS + CHANNELS;

/// Where the rows by kind and then by unit start, which hold the weights of the channels.
pub const WEIGHTS: usize = 0;
/// Where the rows by kind start, which hold the units' biases.
pub const BIASES: usize = WEIGHTS + 3 * UNITS;
/// The number of rows.
pub const LEN: usize = BIASES + 3;

const SHIFT: i32 = (ONE * DIVISOR).ilog2() as i32;
const CORNERS: [usize; 4] = [0, 2, 6, 8];
const EDGES: [usize; 4] = [1, 3, 5, 7];
const CENTRE: usize = 4;

/// The region that holds `point`.
#[inline]
pub const fn of(point: Point) -> usize {
    point.row() / 5 * 3 + point.col() / 5
}

/// The weights, arranged for [`Simd::dot`].
#[derive(Clone, PartialEq)]
pub(super) struct Regions {
    /// By kind and pair of inputs: each unit's two weights.
    weights: Box<[[Row; PAIRS]; 3]>,
    /// The biases of a corner's units and then an edge's, and those of the centre's.
    biases: [Row; 2],
}

impl Regions {
    /// From the layer's rows, which begin `rows`.
    pub(super) fn new(rows: &[Row]) -> Regions {
        use std::array::from_fn;
        let weight = |kind: usize, unit: usize, input: usize| rows[WEIGHTS + kind * UNITS + unit].0[input];
        Regions {
            weights: Box::new(from_fn(|kind| {
                from_fn(|pair| Row(from_fn(|at| weight(kind, at / 2, 2 * pair + at % 2))))
            })),
            biases: [Row(from_fn(|at| rows[BIASES + at / UNITS].0[at % UNITS])), rows[BIASES + 2]],
        }
    }

    /// The units' sums in `these` regions, which are of one kind. More at once would not fit AVX2's registers.
    #[inline(always)]
    fn sums<S: Simd, const N: usize>(
        &self,
        simd: S,
        regions: &[Row; COUNT],
        these: [usize; N],
    ) -> [S::Wide; N] {
        let mut sums = [simd.zero(); N];
        for (pair, weights) in self.weights[KINDS[these[0]]].iter().enumerate() {
            let weights = simd.load(weights);
            for (sum, region) in sums.iter_mut().zip(these) {
                *sum = simd.dot(*sum, simd.splat_pair(&regions[region], pair), weights);
            }
        }
        sums
    }

    /// The corners' units summed and then the edges'; the centre's units, in half a row; and the board's sum.
    #[inline(always)]
    pub(super) fn outputs<S: Simd>(&self, simd: S, regions: &[Row; COUNT]) -> [Row; 3] {
        let (corners, edges) = (self.sums(simd, regions, CORNERS), self.sums(simd, regions, EDGES));
        let [centre] = self.sums(simd, regions, [CENTRE]);
        let (mut rim, mut board) = (simd.splat(0), simd.splat(0));
        for (corner, edge) in corners.into_iter().zip(edges) {
            let both = simd.narrow(corner, edge, SHIFT);
            rim = simd.add(rim, activate(simd, both, simd.load(&self.biases[0]), CEILING));
        }
        let centre = simd.narrow(centre, simd.zero(), SHIFT);
        let centre = activate(simd, centre, simd.load(&self.biases[1]), CEILING);
        for region in regions {
            board = simd
                .add(board, simd.scale(simd.load(region), simd.splat(((1 << 15) / BOARD_DIVISOR) as i16)));
        }
        [simd.row(rim), simd.row(centre), simd.row(board)]
    }
}
