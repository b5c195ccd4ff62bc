//! Opening and swap decisions.
