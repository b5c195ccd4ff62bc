//! Entries into a file.

use std::io::{self, BufWriter, Write};

use kagetsu_rules::{Color, Point};
use lz4_flex::frame::{BlockMode, BlockSize, FrameEncoder, FrameInfo};

use super::{Entry, HEADER_KEY, HEADER_RECORD, MAX_ENTRIES, key};

/// Why a file cannot hold an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    /// The format has a way to write one pass, but Rapfi reads it back as a stone.
    #[error("Rapfi cannot read a position in which a side has passed")]
    Pass,
    /// A record's length has 16 bits.
    #[error("a position's comment and labels may have 65,530 bytes in Rapfi's format")]
    LongText,
    /// The file would not be read again.
    #[error("a database may have {MAX_ENTRIES} entries")]
    Full,
}

/// Collects entries, since a file starts with their number and lists them in order.
#[derive(Debug, Default)]
pub struct Writer {
    /// The entries as the file holds them, in the order in which they came.
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Writer {
    /// Adds an entry for a position that has none yet.
    pub fn push(&mut self, entry: &Entry) -> Result<(), Unwritable> {
        let [black, white] = entry.stones.map(|stones| stones.len());
        if black != white + usize::from(entry.side == Color::White) {
            return Err(Unwritable::Pass);
        }
        if self.starts.len() + 1 >= MAX_ENTRIES as usize {
            return Err(Unwritable::Full);
        }
        let (key, symmetries) = key::encode(entry);
        // Of a point's mirror images, Rapfi looks for the label on the one with the least y, and then x.
        let record = entry.record.encode(|point| {
            let images = symmetries.iter().map(|symmetry| symmetry.apply(point, entry.size));
            images.min_by_key(|image: &Point| (image.row(), image.col())).expect("a symmetry gave the key")
        });
        if record.len() > u16::MAX.into() {
            return Err(Unwritable::LongText);
        }
        self.starts.push(self.bytes.len());
        append(&mut self.bytes, &key, &record);
        Ok(())
    }

    /// Writes the file, and returns how many positions it has. Yixin itself reads no compressed file.
    pub fn finish(mut self, mut out: impl Write, compress: bool) -> io::Result<usize> {
        let bytes = &self.bytes;
        self.starts.sort_unstable_by_key(|&start| {
            let key = field(bytes, start);
            (&key[..key::HEAD], key.len(), key)
        });
        if compress {
            let frame = FrameInfo::new().block_size(BlockSize::Max64KB).block_mode(BlockMode::Linked);
            let mut encoder = FrameEncoder::with_frame_info(frame.content_checksum(true), &mut out);
            self.write_plain(&mut encoder)?;
            encoder.finish()?;
        } else {
            let mut buffered = BufWriter::new(&mut out);
            self.write_plain(&mut buffered)?;
            buffered.flush()?;
        }
        out.flush()?;
        Ok(self.starts.len())
    }

    fn write_plain(&self, out: &mut impl Write) -> io::Result<()> {
        let mut start = (self.starts.len() as u32 + 1).to_le_bytes().to_vec();
        append(&mut start, &HEADER_KEY, HEADER_RECORD);
        out.write_all(&start)?;
        self.starts.iter().try_for_each(|&start| {
            let after = |at: usize| at + 2 + field(&self.bytes, at).len();
            out.write_all(&self.bytes[start..after(after(start))])
        })
    }
}

fn append(bytes: &mut Vec<u8>, key: &[u8], record: &[u8]) {
    for field in [key, record] {
        bytes.extend((field.len() as u16).to_le_bytes());
        bytes.extend(field);
    }
}

/// The bytes whose length stands at `at`.
fn field(bytes: &[u8], at: usize) -> &[u8] {
    &bytes[at + 2..][..u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()]
}
