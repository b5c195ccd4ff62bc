//! The SGF properties under which a tree keeps what other formats hold too.

/// The outcome of each chance to swap.
pub(crate) const SWAPS: &str = "SW";
/// A hotspot, which is RenLib's mark.
pub(crate) const MARK: &str = "HO";
/// RenLib's start position.
pub(crate) const START: &str = "SP";
