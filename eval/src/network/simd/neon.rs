//! The operations on one NEON register.

use std::arch::aarch64::*;

pub(super) const NAME: &str = "neon";

pub(super) type Short = int16x8_t;
pub(super) type Wide = int32x4_t;

macro_rules! enabled {
    ($call:expr) => {
        // SAFETY: this module is built only for CPUs with NEON. Loads and stores go through references
        // to what they touch.
        unsafe { $call }
    };
}

inlined! {
    pub(super) fn load(numbers: &[i16; 8]) -> Short { enabled!(vld1q_s16(numbers.as_ptr())) }
    pub(super) fn store(numbers: &mut [i16; 8], a: Short) { enabled!(vst1q_s16(numbers.as_mut_ptr(), a)) }
    pub(super) fn splat_pair([even, odd]: [i16; 2]) -> Short {
        enabled!(vreinterpretq_s16_s32(vdupq_n_s32(i32::from(even as u16) | i32::from(odd) << 16)))
    }
    pub(super) fn add(a: Short, b: Short) -> Short { enabled!(vaddq_s16(a, b)) }
    pub(super) fn sub(a: Short, b: Short) -> Short { enabled!(vsubq_s16(a, b)) }
    pub(super) fn min(a: Short, b: Short) -> Short { enabled!(vminq_s16(a, b)) }
    pub(super) fn max(a: Short, b: Short) -> Short { enabled!(vmaxq_s16(a, b)) }
    pub(super) fn mul(a: Short, b: Short) -> Short { enabled!(vmulq_s16(a, b)) }
    pub(super) fn scale(a: Short, b: Short) -> Short { enabled!(vqrdmulhq_s16(a, b)) }
    pub(super) fn zero() -> Wide { enabled!(vdupq_n_s32(0)) }
    pub(super) fn add_wide(a: Wide, b: Wide) -> Wide { enabled!(vaddq_s32(a, b)) }
    pub(super) fn dot(a: Short, b: Short) -> Wide {
        enabled!(vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)))
    }
    pub(super) fn narrow(low: Wide, high: Wide, shift: i32) -> Short {
        enabled!({
            let right = vdupq_n_s32(-shift);
            vqmovn_high_s32(vqmovn_s32(vshlq_s32(low, right)), vshlq_s32(high, right))
        })
    }
    pub(super) fn total(sum: Wide) -> i32 { enabled!(vaddvq_s32(sum)) }
}
