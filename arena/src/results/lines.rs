//! The results file: JSON, one object a line. A header comes first, then games as they end.
//!
//! A new header is added when the match is lengthened or its entrants change, so files can also be
//! joined end to end. A game's line keeps the number that it had under the header before it.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::header::{FORMAT, Header, VERSION};
use crate::{Error, Framing, GameRecord, JournalReader, Plan, plan::Renumbering};

pub(super) const FRAMING: Framing<'_> = Framing {
    start: r#"{"format":"kagetsu-match","#,
    is_complete: |line| serde_json::from_slice::<IgnoredAny>(line).is_ok(),
};

pub(super) enum Line {
    Header(Box<Header>),
    Game(Box<GameRecord>),
}

impl Line {
    /// The next line of a results file, as it is stored.
    pub fn read(lines: &mut JournalReader<'_>) -> Result<Option<Line>, Error> {
        let is_first = lines.offset() == 0;
        let Some(text) = lines.next_line()? else { return Ok(None) };
        let line = match serde_json::from_str::<Value>(&text) {
            Ok(value) if value["format"] == FORMAT => read_header(value).map(Line::Header),
            _ if is_first => {
                return Err(Error::file(lines.path(), "it is not a results file of kagetsu match"));
            }
            value => read_game(value).map(Line::Game),
        };
        line.map(Some).map_err(|fault| lines.fault(fault))
    }
}

fn read_header(value: Value) -> Result<Box<Header>, String> {
    let version = &value["version"];
    if !version.as_u64().is_some_and(|version| (1..=VERSION).contains(&version)) {
        return Err(format!("its format has version {version}, and this Kagetsu reads 1 to {VERSION}"));
    }
    let header: Box<Header> = serde_json::from_value(value).map_err(|fault| fault.to_string())?;
    header.plan.check_players()?;
    Ok(header)
}

fn read_game(value: serde_json::Result<Value>) -> Result<Box<GameRecord>, String> {
    let record: Box<GameRecord> =
        value.and_then(serde_json::from_value).map_err(|fault| fault.to_string())?;
    if record.game == 0 { Err("games are numbered from 1".into()) } else { Ok(record) }
}

/// A line of a results file, as it counts under a plan that may be later than the line.
pub(super) enum Entry {
    Header(Box<Header>),
    /// A game, with the number that it has now.
    Game(Box<GameRecord>),
    /// A game of an entrant that has since been withdrawn or mended.
    SetAside,
}

/// Reads a results file under `plan`.
pub(super) struct Entries<'a> {
    plan: &'a Plan,
    renumbering: Option<Renumbering>,
}

impl<'a> Entries<'a> {
    pub fn new(plan: &'a Plan) -> Entries<'a> {
        Entries { plan, renumbering: None }
    }

    pub fn read(&mut self, lines: &mut JournalReader<'_>) -> Result<Option<Entry>, Error> {
        Ok(Line::read(lines)?.map(|line| match line {
            Line::Header(header) => {
                self.renumbering = Some(Renumbering::new(&header.plan, self.plan));
                Entry::Header(header)
            }
            Line::Game(mut record) => {
                let number = self.renumbering.as_ref().and_then(|numbers| numbers.apply(record.game));
                number.map_or(Entry::SetAside, |number| {
                    record.game = number;
                    Entry::Game(record)
                })
            }
        }))
    }
}
