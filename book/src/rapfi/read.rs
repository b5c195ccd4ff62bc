//! A file into entries, one at a time.

use std::io::{self, BufReader, ErrorKind, Read, Seek};

use kagetsu_records::Encoding;
use lz4_flex::frame::FrameDecoder;

use super::{Entry, HEADER_KEY, HEADER_RECORD, Record, key, record};

/// The most entries in a file. Rapfi holds them all in memory, at over a hundred bytes each.
pub const MAX_ENTRIES: u32 = 500_000_000;
const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// This much text outside ASCII settles the guess at a code page.
const SAMPLE_BYTES: usize = 64 << 10;

/// Why a file cannot be read. A compressed file's bytes are counted as they are once unpacked.
#[derive(Debug, thiserror::Error)]
#[error("entry {entry}, at byte {byte}: {fault}")]
pub struct ReadError {
    /// The entry's number, from 1. The count at the file's start is entry 0.
    pub entry: u32,
    /// Where that entry starts, from 0.
    pub byte: u64,
    /// What is wrong there.
    pub fault: String,
}

/// The keys and records of a file, as bytes.
struct Fields<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    count: u32,
    entry: u32,
    entry_start: u64,
    position: u64,
    key: Vec<u8>,
    record: Vec<u8>,
}

impl<'a> Fields<'a> {
    fn new(mut input: impl Read + Seek + 'a) -> Result<Fields<'a>, ReadError> {
        let mut start = [0; 4];
        let peek = input.rewind().and_then(|()| input.read_exact(&mut start)).and_then(|()| input.rewind());
        peek.map_err(|error| ReadError { entry: 0, byte: 0, fault: fault(&error, 0) })?;
        let input: Box<dyn Read> =
            if start == LZ4_MAGIC { Box::new(FrameDecoder::new(input)) } else { Box::new(input) };
        let (input, key, record) = (BufReader::new(input), Vec::new(), Vec::new());
        let mut fields = Fields { input, count: 0, entry: 0, entry_start: 0, position: 4, key, record };
        fields.input.read_exact(&mut start).map_err(|error| fields.error(fault(&error, 0)))?;
        fields.count = u32::from_le_bytes(start);
        if fields.count > MAX_ENTRIES {
            let count = fields.count;
            return Err(fields.error(format!(
                "it counts {count} entries, and the limit is {MAX_ENTRIES}: is it a database of Rapfi's or Yixin's?"
            )));
        }
        Ok(fields)
    }

    fn error(&self, fault: String) -> ReadError {
        ReadError { entry: self.entry, byte: self.entry_start, fault }
    }

    /// Reads the next key and record, and returns whether there was one.
    fn advance(&mut self) -> Result<bool, ReadError> {
        self.try_advance().map_err(|error| self.error(fault(&error, self.count)))
    }

    fn try_advance(&mut self) -> io::Result<bool> {
        loop {
            (self.entry, self.entry_start) = (self.entry + 1, self.position);
            if self.entry > self.count {
                // This read also checks a compressed file's checksum.
                return match self.input.read(&mut [0])? {
                    0 => Ok(false),
                    _ => Err(io::Error::other(format!("the file goes on after its {} entries", self.count))),
                };
            }
            self.position += read_field(&mut self.input, &mut self.key)?;
            // An empty key has no record.
            if !self.key.is_empty() {
                self.position += read_field(&mut self.input, &mut self.record)?;
                return Ok(true);
            }
        }
    }

    fn text(&self) -> &[u8] {
        self.record.get(record::HEAD..).unwrap_or_default()
    }

    /// The encoding that the file declares, or else the guess from its texts.
    fn encoding(mut self) -> Result<Encoding, ReadError> {
        let mut sample = Vec::new();
        while sample.len() < SAMPLE_BYTES && self.advance()? {
            if self.key == HEADER_KEY && self.record.starts_with(HEADER_RECORD) {
                return Ok(Encoding::UTF_8);
            }
            // A damaged key is found now, and not after a whole pass through a file that is no database.
            key::decode(&self.key).map_err(|fault| self.error(fault))?;
            if !self.text().is_ascii() {
                sample.extend(self.text().iter().chain(b"\n"));
            }
        }
        Ok(Encoding::guess(&sample))
    }
}

/// Reads a length and that many bytes, and returns how many bytes both took.
fn read_field(input: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<u64> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    bytes.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(bytes)?;
    Ok(2 + bytes.len() as u64)
}

fn fault(error: &io::Error, count: u32) -> String {
    match error.kind() {
        ErrorKind::UnexpectedEof if count > 0 => {
            format!("the file is cut off; it should have {count} entries")
        }
        ErrorKind::UnexpectedEof => "the file is cut off".into(),
        _ if error.get_ref().is_some_and(|inner| inner.is::<lz4_flex::frame::Error>()) => {
            format!("the compressed data is damaged ({error})")
        }
        _ => error.to_string(),
    }
}

/// The entries of a file. It ends after its first error.
pub struct Reader<'a> {
    /// `None` once the end or an error has been reached.
    fields: Option<Fields<'a>>,
    encoding: Encoding,
    other_boards: usize,
    damaged_texts: usize,
    stray_labels: usize,
}

impl<'a> Reader<'a> {
    /// Starts on a plain or a compressed file. An `encoding` overrules the file's and the guess.
    pub fn new(
        mut input: impl Read + Seek + 'a,
        encoding: Option<Encoding>,
    ) -> Result<Reader<'a>, ReadError> {
        let encoding = match encoding {
            Some(encoding) => encoding,
            None => Fields::new(&mut input)?.encoding()?,
        };
        let fields = Some(Fields::new(input)?);
        Ok(Reader { fields, encoding, other_boards: 0, damaged_texts: 0, stray_labels: 0 })
    }

    /// The encoding that the texts are read in.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// What has been left out or changed so far, in words for the user.
    pub fn warnings(&self) -> Vec<String> {
        let counts = [
            (self.other_boards, "positions left out, as their board is no square of 5 to 22 lines".into()),
            (self.damaged_texts, format!("texts with bytes that are not {}", self.encoding)),
            (self.stray_labels, "labels left out, as they are on no point of the board".into()),
        ];
        let found = counts.into_iter().filter(|&(count, _)| count > 0);
        found.map(|(count, what): (_, String)| format!("{what}: {count}")).collect()
    }

    fn read(&mut self, fields: &mut Fields) -> Result<Option<Entry>, ReadError> {
        while fields.advance()? {
            let Some(mut entry) = key::decode(&fields.key).map_err(|fault| fields.error(fault))? else {
                self.other_boards += usize::from(fields.key != HEADER_KEY);
                continue;
            };
            entry.record = Record::from_fields(&fields.record);
            if !fields.text().is_empty() {
                let (text, is_damaged) = self.encoding.decode(fields.text());
                self.damaged_texts += usize::from(is_damaged);
                self.stray_labels += entry.record.set_text(&text, entry.size);
            }
            return Ok(Some(entry));
        }
        Ok(None)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut fields = self.fields.take()?;
        let entry = self.read(&mut fields).transpose()?;
        self.fields = entry.is_ok().then_some(fields);
        Some(entry)
    }
}
