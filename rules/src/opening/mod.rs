//! The opening procedures, as state machines, and the names of the 26 canonical openings.
//!
//! A [`Procedure`] says whose [`Step`] it is and checks the [`Action`] taken. It ends when the
//! colours and the stones are settled; the next move is an ordinary one. Its whole state is a short
//! text: the rule's name, then each action.
//!
//! ```
//! use kagetsu_rules::{Color, Rule, Size, opening::{Player, Procedure, Task}};
//!
//! let text = "soosyrv-8 h8h9i9 swap g8 declare:2 stay offer:g9,j9";
//! let mut procedure = Procedure::parse(text, Rule::Renju, Size::RENJU)?;
//! let step = procedure.step().unwrap();
//! assert_eq!((step.player, step.color, step.task), (Player::First, Color::White, Task::Keep));
//!
//! procedure.apply("keep:j9".parse()?)?;
//! assert_eq!(procedure.step(), None);
//! assert_eq!(procedure.game().to_string(), "h8h9i9g8j9");
//! assert_eq!(procedure.to_string(), format!("{text} keep:j9"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
mod error;
mod offers;
mod procedure;
mod rule;
mod step;
mod text;

pub use canonical::Canonical;
pub use error::{Breach, IllegalStep, TextError};
pub use offers::OfferShape;
pub use procedure::Procedure;
pub use rule::OpeningRule;
pub use step::{Action, Player, Step, Task, Zone};
