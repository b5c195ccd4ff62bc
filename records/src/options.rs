//! What the user says about a file.

use kagetsu_rules::{Rule, Size};

use crate::{Encoding, Format};

/// What the user says about a file. The default leaves everything to the file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, instead of recognising it.
    pub format: Option<Format>,
    /// The encoding of text that has no byte order mark.
    pub encoding: Option<Encoding>,
    /// The rule, whatever the file says.
    pub rule: Option<Rule>,
    /// The board's size, where the file does not fix it.
    pub size: Option<Size>,
    /// What a line break means in a move list.
    pub layout: Option<Layout>,
}

/// What a line break means in a move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Nothing: the game goes on.
    OneGame,
    /// The next game begins.
    GamePerLine,
}
