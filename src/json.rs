//! How times, rates and names are written in JSON.

use std::{fmt::Display, str::FromStr, time::Duration};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A rate from 0 to 1, without the digits that would be noise.
pub(crate) fn rate<S: Serializer>(rate: &f64, out: S) -> Result<S::Ok, S::Error> {
    rounded(*rate).serialize(out)
}

pub(crate) fn optional_rate<S: Serializer>(rate: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    rate.map(rounded).serialize(out)
}

fn rounded(rate: f64) -> f64 {
    (rate * 1e4).round() / 1e4
}

pub(crate) fn millis<S: Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    saturated(time.as_millis()).serialize(out)
}

/// The two fields `time_ms` and `time_us`, to be flattened.
pub(crate) fn millis_and_micros<S: Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map([("time_ms", saturated(time.as_millis())), ("time_us", saturated(time.as_micros()))])
}

fn saturated(count: u128) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}

/// A time limit in milliseconds, which may have a fraction.
pub(crate) mod time_limit {
    use super::*;

    pub fn serialize<S: Serializer>(time: &Option<Duration>, out: S) -> Result<S::Ok, S::Error> {
        time.map(|time| time.as_nanos() as f64 / 1e6).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Duration>, D::Error> {
        let time = |millis: f64| Duration::try_from_secs_f64(millis / 1e3).map_err(de::Error::custom);
        Option::deserialize(input)?.map(time).transpose()
    }
}

pub(crate) fn parsed<'de, T, D>(input: D) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    String::deserialize(input)?.parse().map_err(de::Error::custom)
}

/// Makes each type's JSON the string that its `Display` writes and its `FromStr` reads.
macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::json::parsed(input)
            }
        }
    )+};
}
pub(crate) use as_text;
