//! Reading a file, whatever its format.

use std::{fs::File, io::Read, path::Path};

use kagetsu_rules::{Rule, Size};

use crate::{
    Encoding, Format, Layout, MAX_BYTES, ReadError, Record, Replay, SelectError, bdt, context::Context,
    encoding, moves, offsets, piskvork, pos, renlib, rif, sav, sgf, text,
};

const ARCHIVES: [(&[u8], &str); 4] =
    [(b"PK\x03\x04", "zip"), (b"\x1f\x8b\x08", "gzip"), (b"Rar!\x1a", "rar"), (b"7z\xbc\xaf", "7z")];

/// What the user says about a file. The default leaves everything to the file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, instead of recognising it.
    pub format: Option<Format>,
    /// The encoding of text that has no byte order mark.
    pub encoding: Option<Encoding>,
    /// The rule, whatever the file says.
    pub rule: Option<Rule>,
    /// The board's size, where the file does not fix it.
    pub size: Option<Size>,
    /// What a line break means in a move list.
    pub layout: Option<Layout>,
}

/// All that a file holds.
#[derive(Clone, Debug)]
pub struct Collection {
    /// The format that it was read as.
    pub format: Format,
    /// The encoding that its text was read in.
    pub encoding: Encoding,
    /// Its games: at least one.
    pub records: Vec<Record>,
    /// What was guessed, mended or skipped, for the user to read.
    pub warnings: Vec<String>,
}

impl Collection {
    /// Game `number`, counted from 1.
    pub fn record(&self, number: usize) -> Result<&Record, SelectError> {
        let record = number.checked_sub(1).and_then(|index| self.records.get(index));
        record.ok_or(SelectError::NoSuchGame { wanted: number, count: self.records.len() })
    }

    /// Game `number`, counted from 1, after `moves` moves of its main line or at its end.
    pub fn game_at(&self, number: usize, moves: Option<usize>) -> Result<Replay, SelectError> {
        self.record(number)?.game_at(moves)
    }
}

/// Reads `bytes`, recognising the format by content.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Collection, ReadError> {
    read_hinted(bytes, None, options)
}

/// Reads a file. Its extension counts only where the content does not settle the format.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<Collection, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(ReadError::TooLarge);
    }
    read_hinted(&read_bounded(file)?, Format::of_path(path), options)
}

/// Reads a stream to its end, or to the limit on a file's size.
pub fn read_from(input: impl Read, options: &ReadOptions) -> Result<Collection, ReadError> {
    read(&read_bounded(input)?, options)
}

fn read_bounded(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_hinted(bytes: &[u8], hint: Option<Format>, options: &ReadOptions) -> Result<Collection, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let known = options.format.or_else(|| Format::of_bytes(bytes, hint));
    if let Some((_, kind)) = ARCHIVES.iter().find(|(magic, _)| known.is_none() && bytes.starts_with(magic)) {
        return Err(ReadError::Packed(kind));
    }
    let mut context = Context::new(options);
    let (text, mut encoding) = match known {
        Some(format) if format.is_binary() => ("".into(), Encoding::UTF_8),
        _ => encoding::decode(bytes, &mut context),
    };
    if !known.is_some_and(Format::is_binary) && text.chars().all(text::is_blank) {
        return Err(ReadError::Empty);
    }
    let format = known.or_else(|| Format::of_text(&text, hint)).ok_or(ReadError::UnknownFormat)?;
    if format.is_binary() {
        // What was said of these bytes as text does not apply.
        (context, encoding) = (Context::new(options), Encoding::UTF_8);
    }
    match format {
        Format::Lib => encoding = renlib::read(bytes, &mut context)?,
        Format::Pos => pos::read(bytes, pos::Order::RowFirst, &mut context)?,
        Format::YixinPos => pos::read(bytes, pos::Order::ColumnFirst, &mut context)?,
        Format::Sgf => sgf::read(&text, &mut context)?,
        Format::Psq => piskvork::read_psq(&text, &mut context)?,
        Format::Rec => piskvork::read_rec(&text, &mut context)?,
        Format::Sav => sav::read(&text, &mut context)?,
        Format::Moves => moves::read(&text, &mut context)?,
        Format::Rif => rif::read(&text, &mut context)?,
        Format::Bdt => bdt::read(&text, &mut context)?,
        Format::Offsets => offsets::read(&text, &mut context)?,
    }
    let (records, mut warnings) = context.finish();
    let first = records.first().ok_or(ReadError::Empty)?;
    if let Some(asked) = options.size.filter(|&asked| asked != first.size) {
        warnings.push(format!("the file's board is {0}x{0}, so the size {asked} does not apply", first.size));
    }
    Ok(Collection { format, encoding, records, warnings })
}
