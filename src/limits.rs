//! When a search ends.

use std::time::Duration;

use kagetsu_engine as inner;
use serde::{Deserialize, Serialize};

use crate::{Error, json};

/// The limits of a search, which ends at the first that it reaches. The default sets none, and
/// each operation says how long it then takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// The time to search for. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", with = "json::time_limit")]
    pub time: Option<Duration>,
    /// The last depth to search, from 1.
    pub depth: Option<u32>,
    /// The nodes to search, from 1. With one thread, a new or cleared engine repeats its result.
    pub nodes: Option<u64>,
}

impl Limits {
    /// Only a limit on time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// Only a limit on depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// Only a limit on nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// The engine's form of these limits, or of `default` if none is set.
    pub(crate) fn or(self, default: Limits) -> Result<inner::Limits, Error> {
        check_positive("depth", self.depth.map(u64::from))?;
        check_positive("nodes", self.nodes)?;
        Ok(if self == Limits::default() { default } else { self }.inner())
    }

    pub(crate) fn inner(self) -> inner::Limits {
        let mut limits = inner::Limits::default();
        (limits.time, limits.depth, limits.nodes) = (self.time, self.depth, self.nodes);
        limits
    }
}

/// The strength at which the engine plays its best.
pub(crate) const FULL_STRENGTH: u8 = 100;

pub(crate) fn check_strength(strength: u8) -> Result<u8, Error> {
    match strength {
        ..=FULL_STRENGTH => Ok(strength),
        _ => Err(Error::in_option("strength", format_args!("must be from 0 to 100, not {strength}"))),
    }
}

pub(crate) fn check_positive(option: &'static str, count: Option<u64>) -> Result<(), Error> {
    if count == Some(0) { Err(Error::in_option(option, "must be at least 1")) } else { Ok(()) }
}
