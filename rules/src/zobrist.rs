//! Hash keys, fixed at compile time so that a search repeats everywhere.

use crate::{Color, Point, Rule, Size};

/// The output of SplitMix64, seeded with 0, after `index` others.
pub(crate) const fn mix(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

const STONE_KEYS: usize = 2 * Point::INDICES;

static STONES: [u64; STONE_KEYS] = {
    let mut keys = [0; STONE_KEYS];
    let mut at = 0;
    while at < STONE_KEYS {
        keys[at] = mix(at);
        at += 1;
    }
    keys
};

pub(crate) const WHITE_TO_MOVE: u64 = mix(STONE_KEYS);
pub(crate) const AFTER_PASS: u64 = mix(STONE_KEYS + 1);

#[inline]
pub(crate) fn stone(color: Color, point: Point) -> u64 {
    STONES[color.index() * Point::INDICES + point.index()]
}

pub(crate) fn empty_board(rule: Rule, size: Size) -> u64 {
    mix(STONE_KEYS + 2 + size.get() * Rule::ALL.len() + rule.index())
}
