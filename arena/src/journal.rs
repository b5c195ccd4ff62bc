//! Journals: files of text that only grow, one line at a time.
//!
//! A writer that is killed can leave its last line cut short. Readers skip such a line, and the
//! next writer removes it. Match results and self-play games are both kept this way.

use std::{
    fmt::Display,
    fs::{File, TryLockError},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::Error;

/// Far more than any line that we write. It keeps a wrong file from filling the memory.
const MAX_LINE_MIB: u64 = 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How one kind of journal tells a line that was cut short from one that only lacks its line break.
#[derive(Clone, Copy)]
pub struct Framing<'a> {
    /// What such a journal starts with. An unfinished first line that starts otherwise is someone
    /// else's text, so it is never dropped.
    pub start: &'a str,
    /// Whether a last line is complete even without its line break.
    pub is_complete: fn(&[u8]) -> bool,
}

/// Reads a journal line by line.
pub struct JournalReader<'a> {
    path: &'a Path,
    framing: Framing<'a>,
    file: BufReader<File>,
    number: usize,
    /// The end of the last line that was returned, and whether it has its line break.
    end: u64,
    is_terminated: bool,
}

impl<'a> JournalReader<'a> {
    /// Opens the journal at `path`. It takes no lock, so a writer may still be adding lines.
    pub fn open(path: &'a Path, framing: Framing<'a>) -> Result<JournalReader<'a>, Error> {
        Ok(JournalReader::new(path, framing, File::open(path).map_err(Error::io(path))?))
    }

    fn new(path: &'a Path, framing: Framing<'a>, file: File) -> JournalReader<'a> {
        JournalReader { path, framing, file: BufReader::new(file), number: 0, end: 0, is_terminated: true }
    }

    /// The next line that is not blank, without the white space around it.
    pub fn next_line(&mut self) -> Result<Option<String>, Error> {
        let (mut bytes, mut length) = (Vec::new(), 0);
        while without_mark(&bytes).trim_ascii().is_empty() {
            bytes.clear();
            self.number += 1;
            let read = self.file.by_ref().take(MAX_LINE_MIB << 20).read_until(b'\n', &mut bytes);
            match read.map_err(Error::io(self.path))? as u64 {
                0 => return Ok(None),
                read if read == MAX_LINE_MIB << 20 => {
                    return Err(self.fault(format_args!("it is longer than {MAX_LINE_MIB} MiB")));
                }
                read => length += read,
            }
        }
        let (text, is_terminated) = (without_mark(&bytes), bytes.ends_with(b"\n"));
        let is_ours = self.end > 0 || text.iter().zip(self.framing.start.as_bytes()).all(|(a, b)| a == b);
        // Lines that an editor has ended with carriage returns alone must not be dropped as one.
        let is_one_line = !text.trim_ascii_end().contains(&b'\r');
        if !is_terminated && is_ours && is_one_line && !(self.framing.is_complete)(text) {
            return Ok(None);
        }
        (self.end, self.is_terminated) = (self.end + length, is_terminated);
        let text = str::from_utf8(text.trim_ascii()).map_err(|_| self.fault("it is not UTF-8 text"))?;
        Ok(Some(text.into()))
    }

    /// An error that names the file and the line last read.
    pub fn fault(&self, fault: impl Display) -> Error {
        Error::file(self.path, format!("line {}: {fault}", self.number))
    }

    /// The journal's file.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// Where the next line starts, in bytes.
    pub(crate) fn offset(&self) -> u64 {
        self.end
    }

    /// Goes to an earlier [`JournalReader::offset`].
    pub(crate) fn seek(&mut self, offset: u64) -> Result<(), Error> {
        self.end = self.file.seek(SeekFrom::Start(offset)).map_err(Error::io(self.path))?;
        Ok(())
    }
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// A journal that is open for more lines. No other process can add to it meanwhile.
pub struct Journal {
    path: PathBuf,
    file: File,
    is_terminated: bool,
}

impl Journal {
    /// Creates or locks the file, and lets `check` read as many of its lines as it wants. If `check`
    /// fails, the file stays as it was. Otherwise a cut last line is removed.
    pub fn open<T, E: From<Error>>(
        path: &Path,
        framing: Framing<'_>,
        check: impl FnOnce(&mut JournalReader<'_>) -> Result<T, E>,
    ) -> Result<(Journal, T), E> {
        if path.exists() && !path.is_file() {
            return Err(Error::file(path, "it is not an ordinary file").into());
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(Error::io(path))?;
        // Some network file systems have no locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::file(path, "another run is writing to it").into());
        }
        let mut reader = JournalReader::new(path, framing, file);
        let found = check(&mut reader)?;
        while reader.next_line()?.is_some() {}
        let file = reader.file.into_inner();
        file.set_len(reader.end).map_err(Error::io(path))?;
        Ok((Journal { path: path.into(), file, is_terminated: reader.is_terminated }, found))
    }

    /// Adds `line` and a line break, in one write. From here on it survives the end of this process.
    pub fn append(&mut self, line: impl Display) -> Result<(), Error> {
        let text = format!("{}{line}\n", if self.is_terminated { "" } else { "\n" });
        self.is_terminated = true;
        let end = self.file.seek(SeekFrom::End(0));
        end.and_then(|_| self.file.write_all(text.as_bytes())).map_err(Error::io(&self.path))
    }

    /// Makes the lines so far survive a power cut too.
    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(Error::io(&self.path))
    }

    /// The journal's file.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const FRAMING: Framing<'_> = Framing { start: "head\n", is_complete: |line| line.ends_with(b".") };

    /// What the file holds once "new" has been added to `text`, or the fault.
    fn add_to(text: &[u8]) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        fs::write(&path, text).unwrap();
        let opened = Journal::open(&path, FRAMING, |lines| match lines.next_line()?.as_deref() {
            None | Some("head") => Ok(()),
            Some(_) => Err(lines.fault("it is no head")),
        });
        match opened {
            Ok((mut journal, ())) => journal.append("new").unwrap(),
            Err(fault) => {
                assert!(fs::read(&path).unwrap() == text, "a refused file is left alone");
                return Err(fault.to_string().split_once("journal: ").unwrap().1.into());
            }
        }
        Ok(fs::read_to_string(&path).unwrap())
    }

    #[test]
    fn a_cut_last_line_is_dropped_and_a_complete_one_is_kept() {
        assert_eq!(add_to(b"head\none\ntw\xc3").unwrap(), "head\none\nnew\n");
        assert_eq!(add_to(b"head\none\ntwo.").unwrap(), "head\none\ntwo.\nnew\n");
        assert_eq!(add_to(b"head\none\rtwo\r").unwrap(), "head\none\rtwo\r\nnew\n");
        assert_eq!(add_to(b"he").unwrap(), "new\n");
        assert_eq!(add_to(b"\xef\xbb\xbfhead\r\n\r\none\r\n").unwrap(), "\u{feff}head\r\n\r\none\r\nnew\n");
    }

    #[test]
    fn another_kind_of_file_is_refused() {
        assert_eq!(add_to(b"my notes").unwrap_err(), "line 1: it is no head");
        assert_eq!(add_to(b"head\n\n\xff\n").unwrap_err(), "line 3: it is not UTF-8 text");
        assert_eq!(add_to(&vec![b'h'; 17 << 20]).unwrap_err(), "line 1: it is longer than 16 MiB");
    }

    #[test]
    fn there_is_one_writer_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Journal::open(&folder.path().join("journal"), FRAMING, |_| Ok::<_, Error>(()));
        let first = open().unwrap();
        assert!(open().err().unwrap().to_string().ends_with("another run is writing to it"));
        drop(first);
        assert!(open().is_ok());
    }
}
