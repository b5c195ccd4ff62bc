//! Writing a book, or a part of it, as another program's file.

use std::io::Write;

use kagetsu_engine::Stop;
use kagetsu_records::{Encoding, Format, WriteError, Writer};
use kagetsu_rules::{Move, Rule, Size};

use super::{
    ExchangeError, check, counted,
    trees::{Forest, Graph},
};
use crate::{Book, Entry, Error, Key, Stones, rapfi};

/// A kind of file to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A database of Rapfi's. Yixin itself reads only a plain one.
    Db {
        /// Whether it is compressed.
        compressed: bool,
    },
    /// A RenLib library, with its text in this encoding. It holds one rule, on 15x15.
    Lib(Encoding, Rule),
    /// SGF.
    Sgf,
}

/// The positions to write.
#[derive(Clone, Copy, Debug)]
pub enum Selection<'a> {
    /// All that the file can hold.
    All,
    /// The position after these moves, those that the book leads to from it, and the way there.
    From(&'a Stones, &'a [Move]),
}

/// What was written.
#[derive(Clone, Debug, Default)]
pub struct Exported {
    /// The distinct positions.
    pub positions: usize,
    /// What was left out, in words for the user.
    pub remarks: Vec<String>,
    /// Whether a library was given text outside ASCII.
    pub has_foreign_text: bool,
}

impl Book {
    /// Writes the book's analysis to `out`. Games and proofs have no place in any of these files.
    pub fn export(
        &self,
        target: Target,
        selection: Selection,
        out: impl Write,
        stop: &Stop,
    ) -> Result<Exported, ExchangeError> {
        self.read(|| match target {
            Target::Db { compressed } => self.export_db(selection, compressed, out, stop),
            Target::Lib(encoding, rule) => self.export_trees(selection, Some(rule), encoding, out, stop),
            Target::Sgf => self.export_trees(selection, None, Encoding::UTF_8, out, stop),
        })
    }

    fn export_db(
        &self,
        selection: Selection,
        compressed: bool,
        out: impl Write,
        stop: &Stop,
    ) -> Result<Exported, ExchangeError> {
        let (mut writer, mut passed, mut unmarked) = (rapfi::Writer::default(), 0, 0);
        let mut push = |key: Key, entry: Entry| {
            let Stones { rule, size, colors, side } = key.stones();
            unmarked += usize::from(entry.shown_mark().is_some() && entry.value.outcome.is_some());
            match writer.push(&rapfi::Entry { rule, size, stones: colors, side, record: entry.to_rapfi() }) {
                Err(rapfi::Unwritable::Pass) => passed += 1,
                pushed => {
                    pushed.map_err(|fault| ExchangeError::file(format!("{}: {fault}", key.stones())))?
                }
            }
            Ok::<_, ExchangeError>(check(stop)?)
        };
        match selection {
            Selection::All => self.for_each(push)?,
            Selection::From(start, moves) => {
                for key in Graph::below(self, start, moves, stop)?.into_keys() {
                    let entry = self.get(&key)?.unwrap_or_default();
                    push(key, entry)?;
                }
            }
        }
        let remarks = counted([
            ("positions left out, as Rapfi cannot read one in which a side has passed", passed),
            ("marks left out, as Rapfi keeps a result in their place", unmarked),
        ]);
        Ok(Exported {
            positions: writer.finish(out, compressed)?,
            remarks: remarks.collect(),
            has_foreign_text: false,
        })
    }

    /// Writes a library of the rule `only`, or else SGF.
    fn export_trees(
        &self,
        selection: Selection,
        only: Option<Rule>,
        encoding: Encoding,
        out: impl Write,
        stop: &Stop,
    ) -> Result<Exported, ExchangeError> {
        let graph = match selection {
            Selection::All => Graph::whole(self, only.map(|rule| (rule, Size::RENJU)), stop)?,
            Selection::From(start, moves) => Graph::below(self, start, moves, stop)?,
        };
        let format = if only.is_some() { Format::Lib } else { Format::Sgf };
        let forest = Forest::of(self, &graph, format, stop)?;
        let has_foreign_text = only.is_some() && forest.records.iter().any(|record| !record.tree.is_ascii());
        let mut writer = Writer::new(format, encoding, out).map_err(write_error)?;
        forest.records.into_iter().try_for_each(|record| writer.add(record)).map_err(write_error)?;
        let losses = writer.finish().map_err(write_error)?;
        let lost = losses.iter().find(|(loss, _)| *loss == kagetsu_records::Loss::Characters);
        let others =
            if matches!(selection, Selection::All) { self.count()?.saturating_sub(graph.len()) } else { 0 };
        let remarks = counted([
            ("positions left out, as they have another rule or size", others),
            ("lines that end where they transpose into another", forest.cut),
            ("marks left out, as a library has only one kind", forest.lost_marks),
            ("texts with characters that the encoding lacks", lost.map_or(0, |(_, count)| count)),
        ]);
        Ok(Exported { positions: graph.len(), remarks: remarks.collect(), has_foreign_text })
    }

    /// The entry under `key`, unless the work is to stop.
    pub(super) fn entry(&self, key: &Key, stop: &Stop) -> Result<Entry, Error> {
        check(stop)?;
        Ok(self.get(key)?.unwrap_or_default())
    }
}

fn write_error(fault: WriteError) -> ExchangeError {
    if let WriteError::Io(cause) = fault { cause.into() } else { ExchangeError::file(fault) }
}
