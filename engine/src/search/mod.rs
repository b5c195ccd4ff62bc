//! Principal variation search with iterative deepening, on one thread or with Lazy SMP: all threads
//! search the same tree, and share only the transposition table.

mod alpha_beta;
mod consult;
mod deepening;
mod history;
mod line;
mod moves;
mod node;
mod picker;
mod root;
mod root_moves;
mod scored_move;
mod searcher;
mod selectivity;
mod shared;
mod tactics;
mod transposition;
mod vcf;
mod vote;
mod worker;

pub(crate) use consult::Consultation;
pub use moves::candidates;
pub(crate) use picker::log2;
pub(crate) use searcher::Searcher;
pub(crate) use shared::Job;
