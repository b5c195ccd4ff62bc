//! One module for each format.

pub(crate) mod bdt;
pub(crate) mod ccgc;
pub(crate) mod diagram;
pub(crate) mod link;
pub(crate) mod moves;
pub(crate) mod offsets;
pub(crate) mod piskvork;
pub(crate) mod playok;
pub(crate) mod pos;
pub(crate) mod puzzles;
pub(crate) mod renlib;
pub(crate) mod rif;
pub(crate) mod sav;
pub(crate) mod sgf;
