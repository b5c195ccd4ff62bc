//! One module for each format.

pub(crate) mod bdt;
pub(crate) mod moves;
pub(crate) mod offsets;
pub(crate) mod piskvork;
pub(crate) mod pos;
pub(crate) mod renlib;
pub(crate) mod rif;
pub(crate) mod sav;
pub(crate) mod sgf;
