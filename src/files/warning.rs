//! What is doubtful in a file, and the option that would settle it.

use std::fmt;

use kagetsu_records::{self as inner, ReadError};
use serde::Serialize;

use super::Layout;
use crate::Error;

/// What the user can say to settle a warning or an error. Each front end has its own words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cure {
    /// Set [`ReadOptions::format`](super::ReadOptions::format).
    Format,
    /// Set [`ReadOptions::encoding`](super::ReadOptions::encoding).
    Encoding,
    /// Set [`ReadOptions::size`](super::ReadOptions::size).
    Size,
    /// Set [`ReadOptions::rule`](super::ReadOptions::rule).
    Rule,
    /// Set [`ReadOptions::layout`](super::ReadOptions::layout) to this.
    Layout(Layout),
    /// Ask for the position after this many moves.
    Move(usize),
}

impl Cure {
    fn wrap(cure: inner::Cure) -> Cure {
        match cure {
            inner::Cure::Format => Cure::Format,
            inner::Cure::Encoding => Cure::Encoding,
            inner::Cure::Size => Cure::Size,
            inner::Cure::Rule => Cure::Rule,
            inner::Cure::Layout(layout) => Cure::Layout(Layout::wrap(layout)),
            inner::Cure::Move(number) => Cure::Move(number),
        }
    }
}

/// Something that was guessed, mended or skipped. It prints as its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// Where and what, in words for the end user.
    pub message: String,
    /// The option that settles it.
    pub cure: Option<Cure>,
}

impl Warning {
    pub(crate) fn new(message: impl fmt::Display) -> Warning {
        Warning { message: message.to_string(), cure: None }
    }

    pub(crate) fn wrap_all(warnings: &[inner::Warning]) -> Vec<Warning> {
        warnings
            .iter()
            .map(|each| Warning { cure: each.cure.map(Cure::wrap), ..Warning::new(each) })
            .collect()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

pub(crate) fn read_error(fault: ReadError) -> Error {
    match &fault {
        ReadError::Io(cause) => Error::io(cause),
        _ => Error::new(&fault).with_cure(fault.cure().map(Cure::wrap)),
    }
}
