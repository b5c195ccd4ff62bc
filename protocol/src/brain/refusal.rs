//! The brain's error.

use std::{io, path::Path};

use kagetsu_rules::opening::IllegalStep;

/// Why a command was not carried out. It is printed as one `ERROR`.
#[derive(Debug)]
pub struct Refusal(pub String);

impl Refusal {
    /// Names the file that the fault is in.
    pub fn about(self, path: &Path) -> Refusal {
        Refusal(format!("{}: {}", path.display(), self.0))
    }
}

impl From<IllegalStep> for Refusal {
    fn from(error: IllegalStep) -> Refusal {
        Refusal(error.to_string())
    }
}

impl From<kagetsu_book::Error> for Refusal {
    fn from(error: kagetsu_book::Error) -> Refusal {
        Refusal(error.to_string())
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Refusal {
        Refusal(error.to_string())
    }
}
