//! The results file: JSON, one object a line. A header comes first, then games as they end.
//!
//! The header is written again when the match is lengthened, so files can also be joined end to end.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, GameRecord, Plan, Shard, Sprt};

const FORMAT: &str = "kagetsu-match";
const VERSION: u64 = 1;
/// Far more than any line that we write. It keeps a wrong file from filling the memory.
const MAX_LINE: u64 = 16 << 20;

/// What a results file says of its match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The most games of each encounter.
    pub games: u64,
    /// The share that this run plays.
    pub shard: Shard,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// The checksum of each player's program.
    pub programs: Vec<Option<u32>>,
    /// The match.
    #[serde(rename = "match")]
    pub plan: Plan,
}

impl Header {
    /// The number of games in all encounters and shards.
    pub fn total_games(&self) -> u64 {
        self.games.saturating_mul(self.plan.encounters().len() as u64)
    }

    /// A file name that only the same match, with the same programs, has.
    pub fn file_name(&self) -> String {
        let whole = Header { shard: Shard::WHOLE, ..self.clone() };
        let checksum = crc32fast::hash(whole.to_line().as_bytes());
        match self.shard {
            Shard::WHOLE => format!("{FORMAT}-{checksum:08x}.jsonl"),
            shard => format!("{FORMAT}-{checksum:08x}-{}of{}.jsonl", shard.number(), shard.count()),
        }
    }

    pub(super) fn to_line(&self) -> String {
        let fields = serde_json::to_string(self).expect("a header is plain data");
        format!("{}\"version\":{VERSION},{}\n", header_start(), &fields[1..])
    }

    /// The first player whose program differs in `other`.
    pub(super) fn changed_program(&self, other: &Header) -> Option<&str> {
        let mut programs = self.plan.players.iter().zip(self.programs.iter().zip(&other.programs));
        programs.find(|(_, (ours, theirs))| ours != theirs).map(|(player, _)| player.name.as_str())
    }
}

fn header_start() -> String {
    format!("{{\"format\":\"{FORMAT}\",")
}

pub(super) enum Line {
    Header(Box<Header>),
    Game(Box<GameRecord>),
}

/// Reads a results file line by line.
pub(super) struct Lines<'a> {
    path: &'a Path,
    file: BufReader<&'a File>,
    number: usize,
    /// The end of the last line that was read and understood.
    pub offset: u64,
    /// Whether that line ends with a line break.
    pub terminated: bool,
}

impl<'a> Lines<'a> {
    /// Reads `file`, which is at `path`, from the line that starts at `offset`.
    pub fn new(path: &'a Path, mut file: &'a File, offset: u64) -> Result<Lines<'a>, Error> {
        file.seek(SeekFrom::Start(offset)).map_err(Error::io(path))?;
        Ok(Lines { path, file: BufReader::new(file), number: 0, offset, terminated: true })
    }

    /// A fault in the line last read.
    pub fn fault(&self, fault: impl std::fmt::Display) -> Error {
        Error::file(self.path, format!("line {}: {fault}", self.number))
    }

    /// The next line. A last line that a crash has cut short is as good as none.
    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() {
            self.number += 1;
            match self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes) {
                Ok(0) => return Ok(None),
                read => read.map_err(Error::io(self.path))?,
            };
        }
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let (is_first, terminated) = (self.offset == 0, bytes.ends_with(b"\n"));
        let is_ours =
            !is_first || text.iter().zip(header_start().bytes()).all(|(&ours, theirs)| ours == theirs);
        let line = match serde_json::from_slice::<Value>(text) {
            Err(_) if is_ours && !terminated && (bytes.len() as u64) < MAX_LINE => return Ok(None),
            Ok(value) if value["format"] == FORMAT => Line::Header(self.header(value)?.into()),
            _ if is_first => return Err(Error::file(self.path, "it is not a results file of kagetsu match")),
            value => Line::Game(value.and_then(serde_json::from_value).map_err(|fault| self.fault(fault))?),
        };
        (self.offset, self.terminated) = (self.offset + bytes.len() as u64, terminated);
        Ok(Some(line))
    }

    fn header(&self, value: Value) -> Result<Header, Error> {
        if value["version"] != VERSION {
            let found = &value["version"];
            return Err(
                self.fault(format!("its format has version {found}, and this Kagetsu reads {VERSION}"))
            );
        }
        let header: Header = serde_json::from_value(value).map_err(|fault| self.fault(fault))?;
        if header.plan.players.len() < 2 { Err(self.fault("a match needs two players")) } else { Ok(header) }
    }
}
