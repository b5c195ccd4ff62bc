//! Event files, which are TOML.

use std::{fmt::Display, fs::File, io::Read, path::Path, str::FromStr};

use serde::{Deserialize, Deserializer, de::Error as _};
use toml::{Table, Value};

use super::{EngineSettings, Event};
use crate::{Error, Shard};

/// An event of the most engines that a match takes needs a twentieth of this.
const MAX_MIB: u64 = 1;

impl Event {
    /// Reads an event file for the run that plays `shard`. Its paths are relative to the file, and
    /// its results go beside it unless it names another place.
    pub fn read(path: &Path, shard: Shard) -> Result<Event, Error> {
        let mut bytes = Vec::new();
        let read = |file: File| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes);
        if File::open(path).and_then(read).map_err(Error::io(path))? as u64 > MAX_MIB << 20 {
            return Err(Error::file(path, format!("an event file may have up to {MAX_MIB} MiB")));
        }
        let text = str::from_utf8(&bytes).map_err(|_| Error::file(path, "TOML must be saved as UTF-8"))?;
        let mut event: Event =
            toml::from_str(text).map_err(|fault| Error::file(path, fault.to_string().trim_end()))?;
        event.check_values().map_err(|fault| Error::file(path, fault))?;

        let folder = path.parent().unwrap_or(Path::new(""));
        let Event { openings, results, log, sgf, psq, pgn, html, .. } = &mut event;
        for path in [openings, results, log, sgf, psq, pgn, html].into_iter().flatten() {
            *path = folder.join(&*path);
        }
        let results = event.results.take().unwrap_or_else(|| path.with_extension("jsonl"));
        let stem = results.file_stem().unwrap_or_default().to_string_lossy();
        let of_shard = results.with_file_name(shard.file_name(&stem));
        event.results = Some(if shard == Shard::WHOLE { results } else { of_shard });
        Ok(Event { shard, source: Some(path.into()), ..event })
    }

    fn check_values(&self) -> Result<(), String> {
        if self.concurrency.is_some_and(|games| !(1..=Event::MAX_CONCURRENCY).contains(&games)) {
            Err(format!("concurrency runs from 1 to {}", Event::MAX_CONCURRENCY))
        } else if self.draw_after == Some(0) {
            Err("draw-after must be above 0; leave it out to play on a full board".into())
        } else if self.openings.is_some() && self.opening_rule.is_some() {
            Err("openings and opening-rule cannot be used together".into())
        } else if self.shuffle && self.openings.is_none() {
            Err("shuffle needs a file of openings".into())
        } else {
            Ok(())
        }
    }
}

/// A value as it would be typed after a flag.
fn text(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(truth) => Ok(truth.to_string()),
        other => Err(format!("expected a string or a number, found this {}", other.type_str())),
    }
}

/// Reads a string or a number in the way that the flag of the same name is read.
pub(super) fn parsed<'a, D: Deserializer<'a>, T: FromStr<Err: Display>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    text(Value::deserialize(input)?).map_err(D::Error::custom)?.parse().map(Some).map_err(D::Error::custom)
}

/// A table's keys become settings, and those of a table within it `option.KEY` or `env.KEY`.
impl<'a> Deserialize<'a> for EngineSettings {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<EngineSettings, D::Error> {
        let flatten = |(key, value): (String, Value)| match value {
            Value::Table(inner) => {
                inner.into_iter().map(|(name, value)| (format!("{key}.{name}"), value)).collect()
            }
            value => vec![(key, value)],
        };
        let setting = |(key, value): (String, Value)| match text(value) {
            Ok(_) if key.contains('=') => Err(D::Error::custom(format!("{key}: a key cannot hold ="))),
            Ok(value) => Ok(format!("{key}={value}")),
            Err(fault) => Err(D::Error::custom(format!("{key}: {fault}"))),
        };
        let settings = Table::deserialize(input)?.into_iter().flat_map(flatten).map(setting);
        settings.collect::<Result<_, _>>().map(EngineSettings)
    }
}
