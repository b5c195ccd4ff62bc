//! Proofs of forced wins by threats.
