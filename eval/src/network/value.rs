//! The two small layers that turn sums over the board into a value.

use super::{
    BOARD_DIVISOR, HIDDEN_CEILING, HIDDEN_INPUTS, ONE, REGION_CEILING, REGION_DIVISOR, REGION_KINDS,
    REGION_OUTPUTS, REGIONS, Row, layout,
    simd::{PAIRS, Simd},
};
use crate::VALUE_PER_LOGIT;

const ONE_BITS: i32 = ONE.ilog2() as i32;
const REGION_SHIFT: i32 = ONE_BITS + REGION_DIVISOR.ilog2() as i32;

/// The regions whose outputs share a vector, and the one left over.
const CORNERS_AND_EDGES: [[usize; 2]; 4] = [[0, 1], [2, 3], [6, 5], [8, 7]];
const CENTRE: usize = 4;

/// One side's weights, arranged for [`Simd::dot`].
#[derive(Clone, PartialEq)]
pub(super) struct Value {
    rows: Box<[Row; layout::POLICY]>,
    /// By kind and pair of inputs: each output's two weights.
    region: Box<[[Row; PAIRS]; 3]>,
    /// The biases of a corner's outputs and then an edge's, and those of the centre's.
    region_biases: [Row; 2],
    /// By pair of inputs and half of the outputs: each output's two weights.
    hidden: Box<[[Row; 2]; HIDDEN_INPUTS / 2]>,
}

impl Value {
    /// From the rows of one side's heads.
    pub(super) fn new(rows: &[Row]) -> Value {
        use std::array::from_fn;
        let region = |kind: usize, output: usize, input: usize| {
            rows[layout::REGION + kind * REGION_OUTPUTS + output].0[input]
        };
        let hidden = |input: usize, output: usize| rows[layout::HIDDEN + input].0[output];
        Value {
            rows: Box::new(from_fn(|row| rows[row])),
            region: Box::new(from_fn(|kind| {
                from_fn(|pair| Row(from_fn(|at| region(kind, at / 2, 2 * pair + at % 2))))
            })),
            region_biases: [
                Row(from_fn(|at| rows[layout::REGION_BIAS + at / REGION_OUTPUTS].0[at % REGION_OUTPUTS])),
                rows[layout::REGION_BIAS + 2],
            ],
            hidden: Box::new(from_fn(|pair| {
                from_fn(|half| Row(from_fn(|at| hidden(2 * pair + at % 2, half * PAIRS + at / 2))))
            })),
        }
    }

    /// The `wanted` ones of the [`outputs`](super::outputs), in value points.
    #[inline(always)]
    pub(super) fn outputs<S: Simd, const N: usize>(
        &self,
        simd: S,
        regions: &[Row; REGIONS],
        pool: &Row,
        flags: usize,
        wanted: [usize; N],
    ) -> [i32; N] {
        let [rim, centre, board] = self.hidden_inputs(simd, regions);
        let (for_rim, rest) = self.hidden.split_at(PAIRS);
        let (for_centre, rest) = rest.split_at(REGION_OUTPUTS / 2);
        let (for_board, for_pool) = rest.split_at(PAIRS);
        let (mut low, mut high) = (simd.zero(), simd.zero());
        for (inputs, weights) in
            [(&rim, for_rim), (&centre, for_centre), (&board, for_board), (pool, for_pool)]
        {
            for (pair, weights) in weights.iter().enumerate() {
                let input = simd.splat_pair(inputs, pair);
                low = simd.dot(low, input, simd.load(&weights[0]));
                high = simd.dot(high, input, simd.load(&weights[1]));
            }
        }

        let [black, white] = layout::flag_rows(flags);
        let bias = simd.add(simd.load(&self.rows[black]), simd.load(&self.rows[white]));
        let hidden = activate(simd, simd.narrow(low, high, ONE_BITS), bias, HIDDEN_CEILING);
        let mut logits = [0; N];
        for (output, logit) in wanted.into_iter().zip(&mut logits) {
            let total =
                simd.total(simd.dot(simd.zero(), hidden, simd.load(&self.rows[layout::OUTPUT + output])));
            *logit =
                (total / ONE + i32::from(self.rows[layout::OUTPUT_BIAS].0[output])) * VALUE_PER_LOGIT / ONE;
        }
        logits
    }

    /// The corners' outputs summed and then the edges', the centre's outputs, and the board's sum.
    #[inline(always)]
    fn hidden_inputs<S: Simd>(&self, simd: S, regions: &[Row; REGIONS]) -> [Row; 3] {
        let mut sums = [simd.zero(); REGIONS];
        for pair in 0..PAIRS {
            for region in 0..REGIONS {
                let weights = simd.load(&self.region[REGION_KINDS[region]][pair]);
                sums[region] = simd.dot(sums[region], simd.splat_pair(&regions[region], pair), weights);
            }
        }
        let (mut rim, mut board) = (simd.splat(0), simd.splat(0));
        for [corner, edge] in CORNERS_AND_EDGES {
            let both = simd.narrow(sums[corner], sums[edge], REGION_SHIFT);
            rim = simd.add(rim, activate(simd, both, simd.load(&self.region_biases[0]), REGION_CEILING));
        }
        let centre = simd.narrow(sums[CENTRE], simd.zero(), REGION_SHIFT);
        let centre = activate(simd, centre, simd.load(&self.region_biases[1]), REGION_CEILING);
        for region in regions {
            board = simd
                .add(board, simd.scale(simd.load(region), simd.splat(((1 << 15) / BOARD_DIVISOR) as i16)));
        }
        let mut inputs = [Row::default(); 3];
        for (row, vector) in inputs.iter_mut().zip([rim, centre, board]) {
            simd.store(row, vector);
        }
        inputs
    }
}

/// `sum` plus `bias`, clipped between 0 and `ceiling` ones. `sum` is first held where no bias can
/// make it wrap.
#[inline(always)]
fn activate<S: Simd>(simd: S, sum: S::Short, bias: S::Short, ceiling: i32) -> S::Short {
    let sum = simd.max(simd.min(sum, simd.splat(1 << 14)), simd.splat(-(1 << 14)));
    simd.max(simd.min(simd.add(sum, bias), simd.splat((ceiling * ONE) as i16)), simd.splat(0))
}
