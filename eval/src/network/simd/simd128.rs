//! The operations on one register of WebAssembly's SIMD.

use std::arch::wasm32::*;
pub(super) use std::arch::wasm32::{
    i16x8_add as add, i16x8_max as max, i16x8_min as min, i16x8_mul as mul, i16x8_q15mulr_sat as scale,
    i16x8_sub as sub, i32x4_add as add_wide, i32x4_dot_i16x8 as dot,
};

pub(super) const NAME: &str = "simd128";

pub(super) type Short = v128;
pub(super) type Wide = v128;

inlined! {
    pub(super) fn load(numbers: &[i16; 8]) -> Short {
        // SAFETY: the reference covers the 16 bytes, which need not be aligned.
        unsafe { v128_load(numbers.as_ptr().cast()) }
    }
    pub(super) fn store(numbers: &mut [i16; 8], a: Short) {
        // SAFETY: as in `load`.
        unsafe { v128_store(numbers.as_mut_ptr().cast(), a) }
    }
    pub(super) fn splat_pair([even, odd]: [i16; 2]) -> Short {
        i32x4_splat(i32::from(even as u16) | i32::from(odd) << 16)
    }
    pub(super) fn zero() -> Wide { i32x4_splat(0) }
    pub(super) fn narrow(low: Wide, high: Wide, shift: i32) -> Short {
        i16x8_narrow_i32x4(i32x4_shr(low, shift as u32), i32x4_shr(high, shift as u32))
    }
    pub(super) fn total(sum: Wide) -> i32 {
        let two = i32x4_add(sum, i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    }
}
