//! The brain's error.

use kagetsu_rules::opening::IllegalStep;

/// Why a command was not carried out. It is printed as one `ERROR`.
#[derive(Debug)]
pub struct Refusal(pub String);

impl From<IllegalStep> for Refusal {
    fn from(error: IllegalStep) -> Refusal {
        Refusal(error.to_string())
    }
}
