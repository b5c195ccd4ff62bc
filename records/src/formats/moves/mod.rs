//! Plain move lists, as people type them and as `kagetsu` prints them.

mod game;
mod layout;
mod read;
mod row;
mod write;

pub(crate) use read::read;
pub(crate) use row::is_moves;
pub(crate) use write::write;
