//! The positions that games start from.

mod file;
mod generate;

pub use file::{read_openings, shuffle};
pub use generate::{Balancer, Sketch, Sketches};
