//! Kagetsu's training loop: self-play, fitting, and the match that decides promotion. Internal to
//! Kagetsu: only the `kagetsu` crate's API is stable.

#![allow(missing_docs)]

mod bias;
pub mod calibrate;
pub mod cycle;
pub mod duel;
pub mod fit;
pub mod games;
mod jobs;
mod logistic;
mod model;
pub mod normalise;
mod openings;
mod samples;
mod selfplay;
mod setting;
pub mod store;
mod stray;
pub mod tune;

pub use setting::Setting;
