//! Arithmetic on rows of numbers, sixteen at a time on whatever the build's target CPU has.

use wide::f32x16;

const LANES: usize = 16;

/// Sets each number of `$out` to `$formula` of itself and the numbers in the same place of `$rows`.
/// The formula is compiled for vectors and for the numbers left over; `$constants` fit either.
macro_rules! elementwise {
    ($out:ident, [$($rows:ident),*], [$($constants:ident),*], $formula:expr) => {{
        let (vectors, rest) = $out.as_chunks_mut::<LANES>();
        let done = LANES * vectors.len();
        for (_at, slot) in vectors.iter_mut().enumerate() {
            let $out = f32x16::new(*slot);
            $(let $rows = f32x16::new($rows.as_chunks().0[_at]);)*
            $(let $constants = f32x16::splat($constants);)*
            *slot = f32x16::to_array($formula);
        }
        for (_at, slot) in (done..).zip(rest) {
            let $out = *slot;
            $(let $rows = $rows[_at];)*
            *slot = $formula;
        }
    }};
}

/// What vectors can do under these names, for single numbers.
trait Single: Sized {
    fn fast_max(self, other: Self) -> Self;
    fn fast_min(self, other: Self) -> Self;
}

impl Single for f32 {
    fn fast_max(self, other: f32) -> f32 {
        self.max(other)
    }

    fn fast_min(self, other: f32) -> f32 {
        self.min(other)
    }
}

/// Adds `scale` times `row` to `sum`.
#[inline(always)]
pub(super) fn add_scaled<const W: usize>(sum: &mut [f32; W], row: &[f32; W], scale: f32) {
    elementwise!(sum, [row], [scale], sum + scale * row);
}

#[inline(always)]
pub(super) fn scaled<const W: usize>(row: &[f32; W], scale: f32) -> [f32; W] {
    let mut copy = *row;
    let out = &mut copy;
    elementwise!(out, [], [scale], out * scale);
    copy
}

/// Adds the products of `a` and `b` to `sum`.
#[inline(always)]
pub(super) fn add_products<const W: usize>(sum: &mut [f32; W], a: &[f32; W], b: &[f32; W]) {
    elementwise!(sum, [a, b], [], sum + a * b);
}

#[inline(always)]
pub(super) fn multiply<const W: usize>(row: &mut [f32; W], factors: &[f32; W]) {
    elementwise!(row, [factors], [], row * factors);
}

#[inline(always)]
pub(super) fn clip<const W: usize>(row: &mut [f32; W], floor: f32, ceiling: f32) {
    elementwise!(row, [], [floor, ceiling], row.fast_max(floor).fast_min(ceiling));
}

/// Zeroes `gradient` where [`clip`] from 0 to `ceiling` has held `output` still.
#[inline(always)]
pub(super) fn mask<const W: usize>(gradient: &mut [f32; W], output: &[f32; W], ceiling: f32) {
    const { assert!(W.is_multiple_of(LANES)) };
    for (gradient, &output) in gradient.as_chunks_mut().0.iter_mut().zip(output.as_chunks().0) {
        let output = f32x16::new(output);
        let moving = output.simd_gt(f32x16::ZERO) & output.simd_lt(f32x16::splat(ceiling));
        *gradient = (f32x16::new(*gradient) & moving).to_array();
    }
}

#[inline(always)]
pub(super) fn dot<const W: usize>(a: &[f32; W], b: &[f32; W]) -> f32 {
    const { assert!(W.is_multiple_of(LANES)) };
    let products =
        a.as_chunks().0.iter().zip(b.as_chunks().0).map(|(&a, &b)| f32x16::new(a) * f32x16::new(b));
    products.fold(f32x16::ZERO, |sum, product| sum + product).reduce_add()
}

/// The sum of rows, each times its factor.
#[inline(always)]
pub(super) fn weighted_sum<'a, const W: usize>(terms: impl Iterator<Item = (&'a [f32; W], f32)>) -> [f32; W] {
    let mut sum = [0.0; W];
    terms.for_each(|(row, factor)| add_scaled(&mut sum, row, factor));
    sum
}
