//! Reading a file, whatever its format.

use std::{fs::File, io::Read, ops::ControlFlow, path::Path};

use crate::{
    Cure, Encoding, Format, MAX_BYTES, Place, ReadError, ReadOptions, Record, Replay, SelectError, Warning,
    context::Context,
    detect,
    formats::{
        bdt, ccgc, diagram, link, moves, offsets, piskvork, playok, pos, puzzles, renlib, rif, sav, sgf,
    },
    text::{is_blank, unify_line_ends},
};

const ARCHIVES: [(&[u8], &str); 4] =
    [(b"PK\x03\x04", "zip"), (b"\x1f\x8b\x08", "gzip"), (b"Rar!\x1a", "rar"), (b"7z\xbc\xaf", "7z")];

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
    pub warnings: Vec<Warning>,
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

/// A file whose games can be read one after another. It holds the file's text, and no game.
#[derive(Clone, Debug)]
pub struct GameFile {
    format: Format,
    encoding: Encoding,
    options: ReadOptions,
    /// The content of a binary format.
    bytes: Vec<u8>,
    /// The content of a text format, with LF for every line ending.
    text: String,
    /// What decoding the text had to say.
    warnings: Vec<Warning>,
}

impl GameFile {
    /// Opens a file. Its extension counts only where the content does not settle the format.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<GameFile, ReadError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(ReadError::TooLarge);
        }
        GameFile::new(read_bounded(file)?, Format::of_path(path), options)
    }

    /// Takes `input` to its end, or to the limit on a file's size.
    pub fn from_reader(input: impl Read, options: &ReadOptions) -> Result<GameFile, ReadError> {
        GameFile::from_bytes(read_bounded(input)?, options)
    }

    /// Takes a file's content, recognising the format by it.
    pub fn from_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<GameFile, ReadError> {
        GameFile::new(bytes, None, options)
    }

    /// Takes the content of a file called `name`, which counts as in [`GameFile::open`].
    pub fn from_named_bytes(
        bytes: Vec<u8>,
        name: &Path,
        options: &ReadOptions,
    ) -> Result<GameFile, ReadError> {
        GameFile::new(bytes, Format::of_path(name), options)
    }

    /// The format that it is read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The encoding that its text is read in.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Calls `visit` with each game, of which there is at least one, and returns the warnings. An error
    /// from `visit` stops the reading. Damage is found only once the games before it have been visited.
    pub fn for_each<E: From<ReadError>>(
        &self,
        mut visit: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<Vec<Warning>, E> {
        let mut stop = None;
        let mut sink = |record| {
            stop = visit(record).err();
            if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let read = self.run(Context::new(&self.options, self.warnings.clone(), &mut sink));
        stop.map_or_else(|| Ok(read?), Err)
    }

    /// All of its games at once.
    pub fn collect(&self) -> Result<Collection, ReadError> {
        let mut records = Vec::new();
        let warnings = self.for_each::<ReadError>(|record| {
            records.push(record);
            Ok(())
        })?;
        Ok(Collection { format: self.format, encoding: self.encoding, records, warnings })
    }

    fn new(bytes: Vec<u8>, hint: Option<Format>, options: &ReadOptions) -> Result<GameFile, ReadError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let known = options.format.or_else(|| detect::binary_format(&bytes, hint));
        if let Some((_, kind)) =
            ARCHIVES.iter().find(|(magic, _)| known.is_none() && bytes.starts_with(magic))
        {
            return Err(ReadError::Packed(kind));
        }
        let options = options.clone();
        if let Some(format) = known.filter(|format| format.is_binary()) {
            return Ok(GameFile::binary(bytes, format, options));
        }
        // The name of a binary format counts only if the content turns out to be no text format.
        let original = hint.filter(|hint| hint.is_binary()).map(|_| bytes.clone());
        let (text, encoding, warnings) = decode(bytes, options.encoding);
        if text.chars().all(is_blank) {
            return Err(ReadError::Empty);
        }
        if original.is_none() && has_nuls(&text) {
            let message = "this is not text, or is UTF-16 without a byte order mark";
            return Err(Place::Line(1).error(Cure::Encoding.of(message.into())));
        }
        let format = known.or_else(|| detect::text_format(&text, hint)).ok_or(ReadError::UnknownFormat)?;
        Ok(match original.filter(|_| format.is_binary()) {
            Some(bytes) => GameFile::binary(bytes, format, options),
            None => GameFile { format, encoding, options, bytes: Vec::new(), text, warnings },
        })
    }

    fn binary(bytes: Vec<u8>, format: Format, options: ReadOptions) -> GameFile {
        let encoding = match format {
            Format::Lib => options.encoding.unwrap_or_else(|| renlib::guess_encoding(&bytes)),
            _ => Encoding::UTF_8,
        };
        GameFile { format, encoding, options, bytes, text: String::new(), warnings: Vec::new() }
    }

    fn run(&self, mut context: Context) -> Result<Vec<Warning>, ReadError> {
        let GameFile { bytes, text, .. } = self;
        match self.format {
            Format::Lib => renlib::read(bytes, self.encoding, &mut context),
            Format::Pos => pos::read(bytes, pos::Order::RowFirst, &mut context),
            Format::YixinPos => pos::read(bytes, pos::Order::ColumnFirst, &mut context),
            Format::Sgf => sgf::read(text, &mut context),
            Format::Psq => piskvork::read_psq(text, &mut context),
            Format::Rec => piskvork::read_rec(text, &mut context),
            Format::Sav => sav::read(text, &mut context),
            Format::Moves => moves::read(text, &mut context),
            Format::Rif => rif::read(text, &mut context),
            Format::Bdt => bdt::read(text, &mut context),
            Format::Link => link::read(text, &mut context),
            Format::PlayOk => playok::read(text, &mut context),
            Format::Ccgc => ccgc::read(text, &mut context),
            Format::Puzzles => puzzles::read(text, &mut context),
            Format::Diagram => diagram::read(text, &mut context),
            Format::Offsets => offsets::read(text, &mut context),
        }?;
        if context.games == 0 { Err(ReadError::Empty) } else { Ok(context.finish()) }
    }
}

/// All the games of `bytes`, recognising the format by content.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Collection, ReadError> {
    read_from(bytes, options)
}

/// All the games of a file.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<Collection, ReadError> {
    GameFile::open(path, options)?.collect()
}

/// All the games of `input`, which is read to its end or to the limit on a file's size.
pub fn read_from(input: impl Read, options: &ReadOptions) -> Result<Collection, ReadError> {
    GameFile::from_reader(input, options)?.collect()
}

fn read_bounded(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a file, by its byte order mark, the encoding `named`, the one that it declares, or
/// else the detector's guess.
fn decode(mut bytes: Vec<u8>, named: Option<Encoding>) -> (String, Encoding, Vec<Warning>) {
    let (marked, mark_length) = Encoding::of_mark(&bytes).unzip();
    bytes.drain(..mark_length.unwrap_or(0));
    let known = marked.or(named).or_else(|| declared_encoding(&bytes));
    let encoding = known.unwrap_or_else(|| Encoding::guess(&bytes));
    let bytes = sgf::unescape_second_bytes(&bytes, encoding).unwrap_or(bytes);
    let swallowed = sgf::check_brackets(&bytes, encoding);
    let (text, is_damaged) = encoding.decode_owned(bytes);
    let warnings = Warning::of_encoding(encoding, known.is_none(), is_damaged).into_iter().chain(swallowed);
    (unify_line_ends(text), encoding, warnings.collect())
}

/// Whether the start of `text` has zeros among its characters. Zeros that pad its end are harmless.
fn has_nuls(text: &str) -> bool {
    text.trim_end_matches(is_blank).bytes().take(8).filter(|&byte| byte == 0).count() > 1
}

fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    rif::declared_encoding(bytes)
        .or_else(|| sgf::declared_encoding(bytes))
        .filter(|encoding| encoding.keeps_ascii())
}
