//! The results file: JSON, one object a line. A header comes first, then games as they end.
//!
//! The header is written again when the match is lengthened, so files can also be joined end to end.

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

use crate::{Error, Framing, GameRecord, JournalReader, Plan, Shard, Sprt};

const FORMAT: &str = "kagetsu-match";
const VERSION: u64 = 1;
pub(super) const FRAMING: Framing<'_> = Framing {
    start: r#"{"format":"kagetsu-match","#,
    is_complete: |line| serde_json::from_slice::<IgnoredAny>(line).is_ok(),
};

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
        let checksum = crc32fast::hash((whole.to_line() + "\n").as_bytes());
        match self.shard {
            Shard::WHOLE => format!("{FORMAT}-{checksum:08x}.jsonl"),
            shard => format!("{FORMAT}-{checksum:08x}-{}of{}.jsonl", shard.number(), shard.count()),
        }
    }

    pub(super) fn to_line(&self) -> String {
        let fields = serde_json::to_string(self).expect("a header is plain data");
        format!("{}\"version\":{VERSION},{}", FRAMING.start, &fields[1..])
    }

    /// The first player whose program differs in `other`.
    pub(super) fn changed_program(&self, other: &Header) -> Option<&str> {
        let mut programs = self.plan.players.iter().zip(self.programs.iter().zip(&other.programs));
        programs.find(|(_, (ours, theirs))| ours != theirs).map(|(player, _)| player.name.as_str())
    }
}

pub(super) enum Line {
    Header(Box<Header>),
    Game(Box<GameRecord>),
}

impl Line {
    /// The next line of a results file.
    pub fn read(lines: &mut JournalReader<'_>) -> Result<Option<Line>, Error> {
        let is_first = lines.offset() == 0;
        let Some(text) = lines.next_line()? else { return Ok(None) };
        let line = match serde_json::from_str::<Value>(&text) {
            Ok(value) if value["format"] == FORMAT => {
                read_header(value).map(|found| Line::Header(found.into()))
            }
            _ if is_first => {
                return Err(Error::file(lines.path(), "it is not a results file of kagetsu match"));
            }
            value => {
                value.and_then(serde_json::from_value).map(Line::Game).map_err(|fault| fault.to_string())
            }
        };
        line.map(Some).map_err(|fault| lines.fault(fault))
    }
}

fn read_header(value: Value) -> Result<Header, String> {
    if value["version"] != VERSION {
        return Err(format!("its format has version {}, and this Kagetsu reads {VERSION}", value["version"]));
    }
    let header: Header = serde_json::from_value(value).map_err(|fault| fault.to_string())?;
    if header.plan.players.len() < 2 { Err("a match needs two players".into()) } else { Ok(header) }
}
