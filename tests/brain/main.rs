//! `pbrain-kagetsu`, driven over pipes as managers and GUIs drive it.
//!
//! Nothing here is timed. Where an answer must come at once, the search would otherwise take an hour.

mod clients;
mod database;
mod games;
mod harness;
mod interruptions;
mod malformed;
mod openings;
#[cfg(target_os = "linux")]
mod process;
mod random;
mod variety;
mod yixin;
