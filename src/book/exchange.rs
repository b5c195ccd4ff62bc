//! Files into a book, and out of it.

use std::{io::Write, path::Path};

use kagetsu_book::{self as inner, ExchangeError, Importer, Selection, Target};
use serde::{Deserialize, Serialize};

use super::{Book, contradictions, start_of};
use crate::{
    Error, Position, Progress, Rule, Stop,
    files::{Encoding, ReadOptions, Warning, read_error},
};

/// What [`Book::import`] is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Index the files' played games, in place of taking in their lines and notes.
    pub games: bool,
    /// What the user says about the files. A database of Rapfi's takes only its `encoding`.
    pub read: ReadOptions,
}

/// What [`Book::import`] stored. It serialises to the JSON of `kagetsu book import`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// The distinct positions of each file, added up, whether or not the book had them.
    pub positions: usize,
    /// The games that were new to the book.
    pub games: usize,
    /// The games that it had already.
    pub known_games: usize,
    /// The results that contradicted the book.
    pub contradictions: usize,
    /// Those contradictions, and what was guessed, mended or left out, each after its file's name.
    pub warnings: Vec<Warning>,
}

/// A kind of file that [`Book::export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExportFormat {
    /// A database of Rapfi's and Yixin's.
    Db,
    /// A RenLib library.
    Lib,
    /// Smart Game Format.
    Sgf,
}

impl ExportFormat {
    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<ExportFormat> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "db" => Some(ExportFormat::Db),
            "lib" => Some(ExportFormat::Lib),
            "sgf" => Some(ExportFormat::Sgf),
            _ => None,
        }
    }
}

/// What [`Book::export`] is asked for. The default is all that the format can hold.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Only this position, those that the book leads to from it, and the way there.
    pub from: Option<Position>,
    /// The one rule that a library of the whole book holds. The default is Renju.
    pub lib_rule: Rule,
    /// The encoding of a library's text. The default is UTF-8.
    pub lib_encoding: Option<Encoding>,
    /// Compress a database. Rapfi reads both kinds, and Yixin only the plain one.
    pub compress: bool,
}

/// What [`Book::export`] wrote. It serialises to the JSON of `kagetsu book export`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Export {
    /// The distinct positions.
    pub positions: usize,
    /// What the format could not hold.
    pub warnings: Vec<Warning>,
    /// Whether a library was given UTF-8 text for want of an encoding, where RenLib expects its
    /// user's Windows code page.
    pub needs_lib_encoding: bool,
}

impl Book {
    /// Takes in other books, databases of Rapfi's, and game files in any format, calling `progress`
    /// after each file. After an error or a stop the book is as it was.
    pub fn import(
        &self,
        paths: &[impl AsRef<Path>],
        options: &ImportOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Import, Error> {
        let (read, mut all, mut present) = (options.read.inner()?, Import::default(), None);
        let imported = self.second()?.write(|batch| {
            let mut importer = Importer::new(batch, &read, stop)?;
            for (done, path) in (1..).zip(paths.iter().map(AsRef::as_ref)) {
                present = Some(path);
                all.add(path, if options.games { importer.games(path) } else { importer.analysis(path) }?);
                progress(&Progress { done, total: Some(paths.len()) });
            }
            Ok(importer.finish()?)
        });
        let backed_up = imported.map_err(|fault| self.exchange_error(fault, present))?;
        all.contradictions += backed_up.len();
        all.warnings.extend(contradictions(&backed_up));
        Ok(all)
    }

    /// Writes the book's values, comments, labels and marks to `out`. It is an error to be stopped.
    pub fn export(
        &self,
        format: ExportFormat,
        out: impl Write,
        options: &ExportOptions,
        stop: &Stop,
    ) -> Result<Export, Error> {
        let target = match format {
            ExportFormat::Db => Target::Db { compressed: options.compress },
            ExportFormat::Lib => {
                Target::Lib(options.lib_encoding.unwrap_or_default().0, options.lib_rule.inner())
            }
            ExportFormat::Sgf => Target::Sgf,
        };
        let from = options.from.as_ref().map(|from| (start_of(from), from.0.moves()));
        let selection = from.as_ref().map_or(Selection::All, |(start, moves)| Selection::From(start, moves));
        let exported = self.second()?.export(target, selection, out, stop);
        let inner::Exported { positions, remarks, has_foreign_text } =
            exported.map_err(|fault| self.exchange_error(fault, None))?;
        let needs_lib_encoding = has_foreign_text && options.lib_encoding.is_none();
        Ok(Export { positions, warnings: remarks.iter().map(Warning::new).collect(), needs_lib_encoding })
    }

    /// `fault`, after the name of the book or of `file`, whichever it lies with.
    fn exchange_error(&self, fault: ExchangeError, file: Option<&Path>) -> Error {
        let error = match fault {
            ExchangeError::Book(fault) => return self.error(fault),
            ExchangeError::Read(fault) => read_error(fault),
            ExchangeError::Io(cause) => Error::io(&cause),
            ExchangeError::File(cause) => Error::new(cause),
        };
        file.into_iter().fold(error, |error, file| error.at(file.display()))
    }
}

impl Import {
    fn add(&mut self, path: &Path, file: inner::Imported) {
        self.positions += file.positions;
        self.games += file.games;
        self.known_games += file.known_games;
        self.contradictions += file.contradictions.len();
        let warnings =
            Warning::wrap_all(&file.warnings).into_iter().chain(file.remarks.iter().map(Warning::new));
        let named =
            |warning: Warning| Warning { message: format!("{}: {warning}", path.display()), ..warning };
        self.warnings.extend(warnings.chain(contradictions(&file.contradictions)).map(named));
    }
}
