//! Large zeroed tables that cost nothing until they are touched.

#![allow(unsafe_code)]

use std::{
    alloc::{self, Layout},
    ptr,
    sync::atomic::AtomicU64,
};

/// Up to `words` zeroed words: half as many, again and again, while the system refuses.
///
/// The allocator hands out fresh pages without writing to them, so the first move does not wait
/// for a large table to be cleared.
pub(crate) fn zeroed_words(mut words: usize) -> Box<[AtomicU64]> {
    while words > 0 {
        if let Ok(layout) = Layout::array::<AtomicU64>(words) {
            // SAFETY: the layout's size is not zero.
            let start = unsafe { alloc::alloc_zeroed(layout) };
            if !start.is_null() {
                prefer_huge_pages(start, layout.size());
                // SAFETY: the global allocator gave this block for exactly this slice's layout,
                // and zero is a valid `AtomicU64`.
                return unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(start.cast(), words)) };
            }
        }
        words /= 2;
    }
    Box::default()
}

/// Random probes miss the address cache on small pages.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(start: *mut u8, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = start.align_offset(HUGE_PAGE);
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range is empty or inside our own block, and this advice leaves its content alone.
    unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_start: *mut u8, _bytes: usize) {}

/// Starts loading `word` into the cache.
#[inline]
pub(crate) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(ptr::from_ref(word).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}
