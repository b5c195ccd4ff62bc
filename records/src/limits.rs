//! The limits on what is read.

/// The largest file, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The most games in a file.
pub const MAX_GAMES: usize = 1_000_000;
/// The most moves, set-up stones and notes in a file, all together.
pub const MAX_ITEMS: usize = 50_000_000;
/// The most moves in one line of play, and the deepest nesting. The largest board has 484 points.
pub const MAX_DEPTH: usize = 2_000;
