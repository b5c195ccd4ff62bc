//! Other files, into the database and out of it.

use std::{io::Write, path::Path};

use kagetsu_book::{Batch, Book, Entry, Importer, Key, Selection, Stones, Target};
use kagetsu_engine::Stop;
use kagetsu_records::{Encoding, OutputFile, ReadOptions};

use crate::{
    brain::{refusal::Refusal, session::Session},
    wire::FileTask,
};

/// More warnings about one file would bury the GUI's log.
const MOST_REMARKS: usize = 20;
const COLUMNS: [&str; 9] =
    ["rule", "size", "position", "tag", "value", "depth", "bound", "comment", "labels"];
/// In the order of their numbers.
const BOUNDS: [&str; 4] = ["none", "upper", "lower", "exact"];

impl Session {
    /// Merges a file into the database, or writes one from it.
    pub(super) fn transfer(&mut self, task: FileTask, path: &Path) -> Result<(), Refusal> {
        let remarks = match task {
            FileTask::Merge | FileTask::ImportLibrary => {
                // A library names no rule.
                let rule = Some(self.settings.rule).filter(|_| task == FileTask::ImportLibrary);
                let options = ReadOptions { rule, ..ReadOptions::default() };
                self.database.file.write(&mut self.output, |batch| import(batch, path, &options))
            }
            _ => self.export(task, path),
        };
        remarks
            .map_err(|refusal| refusal.about(path))?
            .into_iter()
            .for_each(|text| self.output.message(text));
        Ok(())
    }

    fn export(&mut self, task: FileTask, path: &Path) -> Result<Vec<String>, Refusal> {
        // The GUI's dialog does not ask before it names a file that exists.
        if path.exists() {
            return Err(Refusal("it exists already: name a new file".into()));
        }
        let (start, shown) = (Stones::new(self.settings.rule, self.size()?), &self.database.shown);
        let book = self.database.file.book(&mut self.output)?;
        let write = |out: &mut dyn Write| {
            let (target, selection) = match task {
                FileTask::Split => (Target::Db { compressed: true }, Selection::From(&start, shown)),
                FileTask::ExportLibrary => (Target::Lib(Encoding::UTF_8, start.rule), Selection::All),
                _ => {
                    return Ok((
                        table(&book, (task == FileTask::ExportTable).then_some(start), out)?,
                        Vec::new(),
                    ));
                }
            };
            let exported = book.export(target, selection, out, &Stop::new())?;
            Ok((exported.positions, exported.remarks))
        };
        let (positions, remarks) = OutputFile::new(path, [])
            .and_then(|file| file.write(write))
            .map_err(|error| Refusal(error.root_cause().to_string()))?;
        Ok(report(format!("positions written: {positions}"), remarks))
    }
}

/// Adds the file at `path`, and returns what the user should know about it.
pub fn import(batch: &Batch, path: &Path, options: &ReadOptions) -> Result<Vec<String>, Refusal> {
    let stop = Stop::new();
    let mut importer = Importer::new(batch, options, &stop)?;
    let imported = importer.analysis(path).map_err(|error| Refusal(error.to_string()))?;
    let contradictions = imported.contradictions.len() + importer.finish()?.len();
    let contradicted =
        (contradictions > 0).then(|| format!("results that contradict stored ones: {contradictions}"));
    let remarks = contradicted
        .into_iter()
        .chain(imported.remarks)
        .chain(imported.warnings.iter().map(|it| it.to_string()));
    Ok(report(format!("positions read: {}", imported.positions), remarks))
}

fn report(summary: String, remarks: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut remarks = remarks.into_iter();
    let mut lines = vec![summary];
    lines.extend(remarks.by_ref().take(MOST_REMARKS).map(|remark| format!("warning: {remark}")));
    lines.extend(
        Some(remarks.count()).filter(|&more| more > 0).map(|more| format!("further warnings: {more}")),
    );
    lines
}

/// Writes the positions as CSV, all of them or those of one board's rule and size, and counts them.
fn table(book: &Book, board: Option<Stones>, out: impl Write) -> anyhow::Result<usize> {
    let (mut table, mut positions) = (csv::Writer::from_writer(out), 0);
    table.write_record(COLUMNS)?;
    let row = |key: Key, entry: Entry| -> anyhow::Result<()> {
        let (stones, record) = (key.stones(), entry.to_rapfi());
        let tag = Some(record.tag.cast_unsigned()).filter(u8::is_ascii_graphic).map(char::from);
        let labels: Vec<_> = record.labels.iter().map(|(point, text)| format!("{point} {text}")).collect();
        let position = [stones.rule.to_string(), stones.size.to_string(), stones.to_string()];
        let bound = BOUNDS[record.bound as usize];
        positions += 1;
        Ok(table.serialize((
            position,
            tag,
            record.value,
            record.depth,
            bound,
            record.comment,
            labels.join("\n"),
        ))?)
    };
    match board {
        Some(board) => book.for_each_of(board.rule, board.size, row)?,
        None => book.for_each(row)?,
    }
    table.flush()?;
    Ok(positions)
}
