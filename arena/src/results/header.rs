//! What a results file says of its match.

use std::{fmt, time::SystemTime};

use serde::{Deserialize, Serialize};

use crate::{Plan, Player, Shard, Sprt, plan::difference};

/// The format that is written. Version 1 lacks the event's name, changes, revisions and dates.
pub(super) const VERSION: u64 = 2;
pub(super) const FORMAT: &str = "kagetsu-match";

/// The line that comes before the games that are played under it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The format's version.
    pub(crate) version: u64,
    /// The event's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The most games of each encounter.
    pub games: u64,
    /// The share that this run plays.
    pub shard: Shard,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// The checksum of each player's program.
    pub programs: Vec<Option<u32>>,
    /// How the entrants differ from those of the header before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) changes: Vec<Change>,
    /// The match.
    #[serde(rename = "match")]
    pub plan: Plan,
}

impl Header {
    /// The whole of a match of `games` games an encounter, with no name and no test.
    pub fn new(plan: Plan, programs: Vec<Option<u32>>, games: u64) -> Header {
        let (shard, changes) = (Shard::WHOLE, Vec::new());
        Header { version: VERSION, event: None, games, shard, sprt: None, programs, changes, plan }
    }

    /// The number of games in all encounters and shards.
    pub fn total_games(&self) -> u64 {
        self.games.saturating_mul(self.plan.encounters().len() as u64)
    }

    /// The event's name, or what stands for it.
    pub fn title(&self) -> &str {
        self.event.as_deref().unwrap_or("Kagetsu match")
    }

    /// A file name that only the same match, with the same programs, has.
    pub fn file_name(&self) -> String {
        // The name is that of format 1, so that a command finds the file that it began before an upgrade.
        let whole = Header { version: 1, event: None, shard: Shard::WHOLE, ..self.clone() };
        let checksum = crc32fast::hash((whole.to_line() + "\n").as_bytes());
        self.shard.file_name(&format!("{FORMAT}-{checksum:08x}"))
    }

    pub(super) fn to_line(&self) -> String {
        let fields = serde_json::to_string(self).expect("a header is plain data");
        format!("{{\"format\":\"{FORMAT}\",{}", &fields[1..])
    }

    /// The checksum of `player`'s program, if it is entered here with the same settings.
    pub(super) fn program_of(&self, player: &Player) -> Option<Option<u32>> {
        let place = self.plan.players.iter().position(|entered| entered == player)?;
        Some(self.programs.get(place).copied().flatten())
    }
}

/// What happened to an entrant while the event was under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    /// It joined.
    Added,
    /// It left, and its games no longer count.
    Withdrawn,
    /// Its settings changed, and its games are played again.
    Mended,
    /// It took another place in the order of entrants.
    Moved,
    /// Its program changed, and its games were kept.
    Rebuilt,
}

/// One change of the entrants.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// What happened.
    pub change: ChangeKind,
    /// To whom.
    pub name: String,
    /// For a mended entrant, the first setting that differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// When, in UTC.
    pub time: String,
}

impl Change {
    pub(super) fn new(change: ChangeKind, player: &Player, detail: Option<String>) -> Change {
        Change { change, name: player.name.clone(), detail, time: now() }
    }

    /// How the entrants of `new` differ from those of `old`. An entrant is known by its name.
    pub(super) fn between(old: &Plan, new: &Plan) -> Vec<Change> {
        let left = old.players.iter().filter(|player| new.player(&player.name).is_none());
        let mut changes = Vec::from_iter(left.map(|player| Change::new(ChangeKind::Withdrawn, player, None)));
        let mut stayed = old.players.iter().filter(|player| new.player(&player.name).is_some());
        for player in &new.players {
            let Some(before) = old.player(&player.name) else {
                changes.push(Change::new(ChangeKind::Added, player, None));
                continue;
            };
            let has_moved = stayed.next().is_some_and(|in_its_place| in_its_place.name != player.name);
            if before != player {
                changes.push(Change::new(ChangeKind::Mended, player, difference(before, player)));
            } else if has_moved {
                changes.push(Change::new(ChangeKind::Moved, player, None));
            }
        }
        changes
    }
}

/// A sentence for anyone to read. It leaves out the detail, which may show an entrant's settings.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.change {
            ChangeKind::Added => "was added",
            ChangeKind::Withdrawn => "was withdrawn, and its games no longer count",
            ChangeKind::Mended => "was mended, and its earlier games no longer count",
            ChangeKind::Moved => "took another place in the order of entrants",
            ChangeKind::Rebuilt => "went on with another build of its program, and kept its games",
        };
        write!(f, "{} {what}.", self.name)
    }
}

/// The time as it is stored, such as `2026-03-01T09:30:00Z`.
pub(crate) fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}
