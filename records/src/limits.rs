//! The limits on what is read.

/// The largest file, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The longest text given as a position, in bytes.
pub const MAX_POSITION_BYTES: usize = 64 << 10;
/// The longest line of a move list, a drawn board or a file of links, in bytes. It has room for the
/// longest game with its numbers and remarks.
pub(crate) const MAX_LINE: usize = 64 << 10;
/// The most games in a file.
pub const MAX_GAMES: usize = 1_000_000;
/// The most moves, set-up stones and notes in a file, all together.
pub const MAX_ITEMS: usize = 50_000_000;
/// The most moves in one line of play, and the deepest nesting. The largest board has 484 points.
pub const MAX_DEPTH: usize = 2_000;
