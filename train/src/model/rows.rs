//! A table of rows of numbers that starts on a cache line, so that no row spans more than it must.

use std::ops::{Index, IndexMut};

const LINE_BYTES: usize = 64;

#[derive(Clone)]
pub(super) struct Rows<const W: usize> {
    numbers: Vec<f32>,
    /// The numbers before the first cache line.
    skipped: usize,
}

impl<const W: usize> Rows<W> {
    pub(super) fn zeros(rows: usize) -> Rows<W> {
        let spare = LINE_BYTES / size_of::<f32>();
        let numbers = vec![0.0; rows * W + spare];
        Rows { skipped: numbers.as_ptr().align_offset(LINE_BYTES) % spare, numbers }
    }
}

impl<const W: usize> Index<usize> for Rows<W> {
    type Output = [f32; W];

    #[inline(always)]
    fn index(&self, row: usize) -> &[f32; W] {
        let start = self.skipped + row * W;
        self.numbers[start..start + W].try_into().expect("the slice is a row long")
    }
}

impl<const W: usize> IndexMut<usize> for Rows<W> {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [f32; W] {
        let start = self.skipped + row * W;
        (&mut self.numbers[start..start + W]).try_into().expect("the slice is a row long")
    }
}
