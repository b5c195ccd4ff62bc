//! Going through a game move by move: win rates, mistakes, forced wins and the deciding move.
//!
//! [`Engine::review`](crate::Engine::review) gives a [`Review`], which can be read as data, as
//! words, as [annotated SGF](Review::to_sgf) or as [a page](html_page).

mod deciding;
mod html;
mod prepare;
mod report;
mod run;
mod sgf;
mod words;

pub use html::html_page;
pub use report::{Fault, Review, ReviewedMove, ReviewedStep, Win, WinKind};
pub use run::ReviewOptions;
pub use words::Variation;
