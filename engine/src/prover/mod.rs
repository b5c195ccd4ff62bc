//! Proves wins that need quiet moves, and wins of a side that is not to move.
//!
//! The playing search chooses the attacker's moves, and the [solver](crate::solver) closes the leaves.
//! A wrong choice costs time, never soundness: every legal defence is beaten by a tree of its own, or
//! by one that the referee has replayed against it.

mod alternatives;
mod attack;
mod context;
mod crew;
mod defence;
mod hints;
mod job;
mod params;
mod root;
mod solve;
mod wins;
mod worker;

pub(crate) use solve::Prover;
pub use wins::{Archive, Win};
