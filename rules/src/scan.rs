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

#[cfg(not(target_arch = "x86_64"))]
use compare_scalar as compare;

#[cfg(any(test, not(target_arch = "x86_64")))]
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
