//! Turns the board's threat bytes into bitboards, sixteen points at a time.

use crate::{
    Point, PointSet, Size,
    point::{PAD, STRIDE},
};

/// The points whose byte, under `mask`, is at least `floor`. Walls hold 0 and `floor` is above 0.
#[inline]
pub(crate) fn at_least(bytes: &[u8; Point::INDICES], size: Size, mask: u8, floor: u8) -> PointSet {
    let chunk = |row: usize, col: usize| {
        let bytes = bytes[(row + PAD) * STRIDE + PAD + col..].first_chunk().expect("the board is padded");
        compare(bytes, mask, floor) << col
    };
    let mut set = PointSet::EMPTY;
    if size.get() <= 16 {
        (0..16).for_each(|row| set.0[row] = chunk(row, 0));
    } else {
        (0..Size::MAX.get()).for_each(|row| set.0[row] = chunk(row, 0) | chunk(row, 16));
    }
    set
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[allow(unsafe_code)]
fn compare(bytes: &[u8; 16], mask: u8, floor: u8) -> u32 {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 CPU has SSE2, and the unaligned load reads just the sixteen bytes.
    unsafe {
        let masked = _mm_and_si128(_mm_loadu_si128(bytes.as_ptr().cast()), _mm_set1_epi8(mask as i8));
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_max_epu8(masked, _mm_set1_epi8(floor as i8)), masked)) as u32
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[inline]
#[allow(unsafe_code)]
fn compare(bytes: &[u8; 16], mask: u8, floor: u8) -> u32 {
    use std::arch::aarch64::*;
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
    // SAFETY: this is built only for CPUs with NEON, and each load reads just sixteen bytes.
    unsafe {
        let masked = vandq_u8(vld1q_u8(bytes.as_ptr()), vdupq_n_u8(mask));
        let bits = vandq_u8(vcgeq_u8(masked, vdupq_n_u8(floor)), vld1q_u8(BITS.as_ptr()));
        u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
    }
}

#[cfg(target_feature = "simd128")]
#[inline]
#[allow(unsafe_code)]
fn compare(bytes: &[u8; 16], mask: u8, floor: u8) -> u32 {
    use std::arch::wasm32::*;
    // SAFETY: the unaligned load reads just the sixteen bytes.
    let masked = v128_and(unsafe { v128_load(bytes.as_ptr().cast()) }, u8x16_splat(mask));
    u8x16_bitmask(u8x16_ge(masked, u8x16_splat(floor))).into()
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
use compare_scalar as compare;

#[allow(dead_code, reason = "most targets have a vector twin, and only test against this")]
#[inline]
fn compare_scalar(bytes: &[u8; 16], mask: u8, floor: u8) -> u32 {
    bytes.iter().enumerate().fold(0, |bits, (at, byte)| bits | u32::from(byte & mask >= floor) << at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_compare_equals_its_scalar_twin() {
        for seed in 0..=255u8 {
            let bytes = std::array::from_fn(|at| seed.wrapping_mul(37).wrapping_add(at as u8 * 13));
            for level in 1..16 {
                for (mask, floor) in [(0x0f, level), (0xf0, level << 4)] {
                    assert_eq!(compare(&bytes, mask, floor), compare_scalar(&bytes, mask, floor));
                }
            }
        }
    }
}
