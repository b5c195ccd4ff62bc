//! What a network says of a position. All are logits.

use super::{
    row::{ONE, Row},
    simd::Simd,
};
use crate::VALUE_PER_LOGIT;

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

/// The `wanted` outputs, in value points. Each of `layers` has [`COUNT`] rows in `weights`.
#[inline(always)]
pub(super) fn read<S: Simd, const N: usize, const L: usize>(
    simd: S,
    layers: [S::Short; L],
    weights: &[[Row; COUNT]; L],
    biases: &Row,
    wanted: [usize; N],
) -> [i32; N] {
    let mut logits = [0; N];
    for (output, logit) in wanted.into_iter().zip(&mut logits) {
        let mut sum = simd.zero();
        for (&layer, weights) in layers.iter().zip(weights) {
            sum = simd.dot(sum, layer, simd.load(&weights[output]));
        }
        *logit = (simd.total(sum) / ONE + i32::from(biases.0[output])) * VALUE_PER_LOGIT / ONE;
    }
    logits
}
