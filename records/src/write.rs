//! Writing records, whatever the format.

use std::{
    borrow::Cow,
    io::{self, BufWriter, Write},
};

use kagetsu_rules::{Move, Setup, Size};

use crate::{
    Encoding, Format, Loss, Losses, Record, Tree,
    formats::{link, moves, piskvork, pos, renlib, sav, sgf},
};

/// Why records cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The system could not write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is only read.
    #[error("{0} files can be read but not written")]
    ReadOnly(Format),
    /// The format has one board.
    #[error("{0} holds only the 15x15 board, not {1}x{1}")]
    Size(Format, Size),
    /// The format has neither set-ups nor passes.
    #[error("{0} holds only alternating moves, and no such moves lead to this set-up")]
    Setup(Format),
    /// The encoding cannot stand in a library.
    #[error("a library cannot hold {0} text")]
    Encoding(Encoding),
}

/// Writes a stream of games. The output is buffered here.
///
/// SGF, move lists and links take each game as it comes, a library merges all into one tree, and the
/// other formats take the first. A game that the format cannot hold is refused before any of it is written.
pub struct Writer<'a, W: Write> {
    format: Format,
    encoding: Encoding,
    out: BufWriter<W>,
    losses: Losses,
    count: usize,
    /// A library's only game so far, which is written as it stands if no other follows.
    only: Option<Cow<'a, Record>>,
    merged: Tree,
}

impl<'a, W: Write> Writer<'a, W> {
    /// `encoding` is that of a library's text. The text formats are always UTF-8.
    pub fn new(format: Format, encoding: Encoding, out: W) -> Result<Writer<'a, W>, WriteError> {
        if !format.is_writable() {
            return Err(WriteError::ReadOnly(format));
        }
        if format == Format::Lib && !encoding.keeps_ascii() {
            return Err(WriteError::Encoding(encoding));
        }
        let (out, losses) = (BufWriter::with_capacity(64 << 10, out), Losses::default());
        Ok(Writer { format, encoding, out, losses, count: 0, only: None, merged: Tree::new() })
    }

    /// Takes the next game.
    pub fn add(&mut self, record: Record) -> Result<(), WriteError> {
        self.take(Cow::Owned(record))
    }

    /// Writes what is left, and returns what the format could not hold.
    pub fn finish(mut self) -> Result<Losses, WriteError> {
        if self.format == Format::Lib {
            let tree = self.only.as_ref().map_or(&self.merged, |only| &only.tree);
            renlib::write(tree, self.encoding, &mut self.losses, &mut self.out)?;
        }
        self.out.flush()?;
        Ok(self.losses)
    }

    fn take(&mut self, record: Cow<'a, Record>) -> Result<(), WriteError> {
        let Writer { format, out, losses, .. } = self;
        self.count += 1;
        if self.count > 1 && !matches!(format, Format::Sgf | Format::Moves | Format::Link | Format::Lib) {
            losses.add(Loss::Games, 1);
            return Ok(());
        }
        check(&record, *format)?;
        if *format != Format::Sgf {
            losses.count(&record, *format);
        }
        match format {
            Format::Lib if self.count == 1 && record.setup == Setup::default() => self.only = Some(record),
            Format::Lib => {
                for record in self.only.take().into_iter().chain([record]) {
                    renlib::merge(&mut self.merged, &record);
                }
            }
            Format::Psq => piskvork::write_psq(&record, losses, out)?,
            Format::Sav => sav::write(&record, losses, out)?,
            Format::Pos => pos::write(&record, pos::Order::RowFirst, losses, out)?,
            Format::YixinPos => pos::write(&record, pos::Order::ColumnFirst, losses, out)?,
            Format::Moves => moves::write(&record, losses, out)?,
            Format::Link => link::write(&record, losses, out)?,
            _ => sgf::write(&record, out)?,
        }
        Ok(())
    }
}

/// Writes `records` as a [`Writer`] does, and returns what the format could not hold.
pub fn write(records: &[Record], format: Format, out: impl Write) -> Result<Losses, WriteError> {
    write_encoded(records, format, Encoding::UTF_8, out)
}

/// As [`write`](write()), with the encoding of a library's text.
pub fn write_encoded(
    records: &[Record],
    format: Format,
    encoding: Encoding,
    out: impl Write,
) -> Result<Losses, WriteError> {
    let mut writer = Writer::new(format, encoding, out)?;
    records.iter().try_for_each(|record| writer.take(Cow::Borrowed(record)))?;
    writer.finish()
}

fn check(record: &Record, format: Format) -> Result<(), WriteError> {
    if (format.is_binary() || format == Format::Link) && record.size != Size::RENJU {
        return Err(WriteError::Size(format, record.size));
    }
    if matches!(format, Format::Psq | Format::Sav | Format::Link)
        && record.setup_as_moves().contains(&Move::Pass)
    {
        return Err(WriteError::Setup(format));
    }
    Ok(())
}

impl Record {
    /// The record as SGF, which holds all of it. Several of these, joined, are a file of games.
    pub fn to_sgf(&self) -> String {
        let mut bytes = Vec::new();
        sgf::write(self, &mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("SGF is written from text")
    }
}
