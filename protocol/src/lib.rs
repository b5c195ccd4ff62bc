//! The Gomocup and Yixin protocols. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! [`wire`] holds the messages, for an engine and for a manager alike. [`serve`] is the engine's end.

mod brain;
pub mod wire;

pub use brain::serve;
