//! Proof trees of forced wins, and their checker.
