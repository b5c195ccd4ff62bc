//! The unit that all weights and features come in.

/// The features of a point, and the width of every row of weights.
pub const CHANNELS: usize = 32;
/// The weight, or feature, that stands for 1.
pub const ONE: i32 = 1024;
/// No weight is further from 0.
pub const MAX_WEIGHT: i16 = 2 * ONE as i16;

/// One number for each channel. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; CHANNELS]);

impl Row {
    /// All zeros.
    pub const ZERO: Row = Row([0; CHANNELS]);
}
