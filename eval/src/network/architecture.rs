//! The list of architectures. A new one is a module of its own, and a line in each `match` here.

use kagetsu_rules::{Color, Point, Position};

use super::{
    row::Row,
    simd::Simd,
    star32, star32x2,
    trunk::{self, Features},
};

/// Which head a network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    /// See [`star32`].
    Star32,
    /// See [`star32x2`].
    Star32x2,
}

impl Architecture {
    /// All of them, the oldest first.
    pub const ALL: [Architecture; 2] = [Architecture::Star32, Architecture::Star32x2];

    /// Its name in a weights file.
    pub const fn name(self) -> &'static str {
        match self {
            Architecture::Star32 => "star32",
            Architecture::Star32x2 => "star32x2",
        }
    }

    /// The rows of one side's head.
    pub const fn head_len(self) -> usize {
        match self {
            Architecture::Star32 => star32::LEN,
            Architecture::Star32x2 => star32x2::LEN,
        }
    }

    /// Where the head for `side` to move starts. Black's follows the trunk, and White's follows that.
    pub const fn head(self, side: Color) -> usize {
        trunk::LEN + side.index() * self.head_len()
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        trunk::LEN + 2 * self.head_len()
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Head {
    Star32(Box<star32::Head>),
    Star32x2(Box<star32x2::Head>),
}

/// What a head keeps from one question to the next.
pub(super) type Cache = star32x2::Cache;

impl Head {
    pub(super) fn new(architecture: Architecture, rows: &[Row]) -> Head {
        match architecture {
            Architecture::Star32 => Head::Star32(star32::Head::new(rows).into()),
            Architecture::Star32x2 => Head::Star32x2(star32x2::Head::new(rows).into()),
        }
    }

    /// The `wanted` ones of the [`outputs`](super::outputs), in value points.
    #[inline(always)]
    pub(super) fn outputs<S: Simd, const N: usize>(
        &self,
        simd: S,
        trunk: &Features,
        position: &Position,
        cache: &mut Cache,
        wanted: [usize; N],
    ) -> [i32; N] {
        match self {
            Head::Star32(head) => head.outputs(simd, trunk, position, wanted),
            Head::Star32x2(head) => head.outputs(simd, trunk, position, cache, wanted),
        }
    }

    /// Adds the head's part of the policy to the `scores` of `points`.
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
        match self {
            Head::Star32(head) => head.add_policy(simd, trunk, position, points, scores),
            Head::Star32x2(head) => head.add_policy(simd, trunk, position, cache, points, scores),
        }
    }
}
