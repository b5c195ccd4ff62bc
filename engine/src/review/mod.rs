//! Judging a game's moves.
