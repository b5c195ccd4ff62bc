//! The error of everything that can be refused.

use std::{fmt, io};

use crate::files::Cure;

/// Why an input was refused, or a file could not be read or written. Its message is written for
/// the end user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    option: Option<&'static str>,
    io_kind: Option<io::ErrorKind>,
    cure: Option<Cure>,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error { message: cause.to_string(), option: None, io_kind: None, cure: None }
    }

    /// The fault of the option `name`, in words that follow that name.
    pub(crate) fn in_option(name: &'static str, words: impl fmt::Display) -> Error {
        Error { option: Some(name), ..Error::new(format_args!("{name} {words}")) }
    }

    pub(crate) fn io(cause: &io::Error) -> Error {
        Error { io_kind: Some(cause.kind()), ..Error::new(cause) }
    }

    /// The end of work that has no answer until it is finished.
    pub(crate) fn stopped() -> Error {
        Error::new("stopped before the end")
    }

    pub(crate) fn with_cure(self, cure: Option<Cure>) -> Error {
        Error { cure, ..self }
    }

    /// The same error, after the name of the place where it arose.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        Error { message: format!("{place}: {}", self.message), option: None, ..self }
    }

    /// The name of the option at fault, such as `exclude`. The message then begins with it.
    pub fn option(&self) -> Option<&'static str> {
        self.option
    }

    /// The option that may get a file's reader past the error.
    pub fn cure(&self) -> Option<Cure> {
        self.cure
    }

    /// What the system reported, if the cause is a failed read or write.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
