//! Opening rules: their procedures, and advice on each step.
//!
//! ```
//! use kagetsu::{
//!     Rule,
//!     opening::{Action, Procedure, Task},
//! };
//!
//! let mut procedure = Procedure::parse("rif h8h9i9", Rule::Renju, 15)?;
//! assert_eq!(procedure.step().unwrap().task, Task::Swap);
//! procedure.apply(Action::Swap)?;
//! assert_eq!(procedure.to_string(), "rif h8h9i9 swap");
//! # Ok::<(), kagetsu::Error>(())
//! ```

mod advice;
mod procedure;
mod step;

pub use advice::{Advice, AdviceOptions, Alternative, Fifth};
pub use procedure::{OpeningRule, Procedure};
pub use step::{Action, Player, Step, Task};
