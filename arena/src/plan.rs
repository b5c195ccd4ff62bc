//! What makes a match the match it is, and the numbering of its games.

use std::{
    collections::{HashMap, HashSet},
    str::FromStr,
};

use kagetsu_rules::{Color, Rule, Size, opening::OpeningRule};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Player;

/// The most engines in one match.
const MAX_PLAYERS: usize = 256;

/// Where the openings come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningSource {
    /// From the seed.
    Generated,
    /// From a list, used in order and then again from its start.
    List {
        /// The list's length.
        count: usize,
        /// The CRC-32 of its move lists, one a line.
        checksum: u32,
    },
    /// From the players, by this rule's procedure.
    Rule(#[serde(with = "as_text")] OpeningRule),
}

impl OpeningSource {
    /// The source that stands for `openings`.
    pub fn list(openings: &[String]) -> OpeningSource {
        OpeningSource::List {
            count: openings.len(),
            checksum: crc32fast::hash(openings.join("\n").as_bytes()),
        }
    }
}

/// Scores that both engines report for some moves running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// The threshold, on each engine's own scale.
    pub score: u16,
    /// The moves of each engine.
    pub moves: u16,
    /// The stones that must be on the board.
    pub stones: u16,
}

/// Reads `SCORE,MOVES[,STONES]`.
impl FromStr for Streak {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Streak, &'static str> {
        match text.split(',').map(|part| part.trim().parse::<u16>()).collect::<Result<Vec<_>, _>>().as_deref()
        {
            Ok(&[score, moves @ 1..=u16::MAX]) => Ok(Streak { score, moves, stones: 0 }),
            Ok(&[score, moves @ 1..=u16::MAX, stones]) => Ok(Streak { score, moves, stones }),
            _ => Err("expected SCORE,MOVES[,STONES] with at least one move, such as 800,3"),
        }
    }
}

/// When the engines' scores end a game early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// Both see the same side ahead by at least the score.
    pub win: Option<Streak>,
    /// Neither sees a side ahead by more than the score.
    pub draw: Option<Streak>,
}

/// Everything that decides how a numbered game is played. Results of different plans mix only
/// if nothing but the entrants differs.
///
/// Games are numbered from 1. Each two make a pair, and each round gives every encounter one pair
/// with the round's opening. So a game's number does not depend on the length of the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The rule.
    #[serde(with = "as_text")]
    pub rule: Rule,
    /// The board's size.
    #[serde(with = "as_number")]
    pub size: Size,
    /// At least two players, with different names.
    pub players: Vec<Player>,
    /// Whether the first player meets each of the others, and not everyone everyone.
    pub gauntlet: bool,
    /// Where the openings come from.
    pub openings: OpeningSource,
    /// The seed of all chance.
    pub seed: u64,
    /// The number of stones at which a game is drawn.
    pub draw_after: Option<usize>,
    /// Whether an engine may pass.
    pub allow_pass: bool,
    /// When scores end a game.
    pub adjudication: Adjudication,
}

impl Plan {
    /// The two players of each encounter, in the order of a round.
    pub fn encounters(&self) -> Vec<[usize; 2]> {
        let hosts = if self.gauntlet { 1 } else { self.players.len() };
        (0..hosts).flat_map(|a| (a + 1..self.players.len()).map(move |b| [a, b])).collect()
    }

    /// The opening rule, if it has a procedure.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        match self.openings {
            OpeningSource::Rule(rule) if rule != OpeningRule::None => Some(rule),
            _ => None,
        }
    }

    /// The seed of the engine that starts game `number` with `side`. It fits any engine's integers.
    pub(crate) fn seed_of(&self, number: u64, side: Color) -> u64 {
        let parts = [self.seed, number, side.index() as u64].map(u64::to_le_bytes);
        (crc32fast::hash(parts.as_flattened()) >> 1).into()
    }

    /// The first setting in which `other` differs, leaving the entrants aside.
    pub(crate) fn difference_in_terms(&self, other: &Plan) -> Option<String> {
        // Two players make the same games with or without a gauntlet, so it may begin with a third.
        let are_many = self.players.len() > 2 && other.players.len() > 2;
        let terms =
            |plan: &Plan| Plan { players: Vec::new(), gauntlet: plan.gauntlet && are_many, ..plan.clone() };
        difference(&terms(self), &terms(other))
    }

    pub(crate) fn player(&self, name: &str) -> Option<&Player> {
        self.players.iter().find(|player| player.name == name)
    }

    /// The round of game `number`, from 1.
    pub(crate) fn round_of(&self, number: u64) -> u64 {
        (number - 1) / 2 / self.encounters().len() as u64 + 1
    }

    pub(crate) fn check_players(&self) -> Result<(), String> {
        let (count, mut names) = (self.players.len(), HashSet::new());
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(format!("a match takes 2 to {MAX_PLAYERS} engines, not {count}"));
        }
        let twin = self.players.iter().find(|player| !names.insert(&player.name));
        twin.map_or(Ok(()), |twin| Err(format!("two engines are called {}; give each a name", twin.name)))
    }
}

/// The numbers that the games of one plan have in another, whose entrants may differ.
pub(crate) struct Renumbering {
    /// For each game of an old round, its place in a new round, if it has one.
    places: Vec<Option<u64>>,
    new_round: u64,
}

impl Renumbering {
    pub fn new(old: &Plan, new: &Plan) -> Renumbering {
        let round = |plan: &Plan| plan.encounters().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let new_places: HashMap<[usize; 2], u64> = round(new).zip(0..).collect();
        let now: Vec<_> = old.players.iter().map(|was| new.players.iter().position(|is| is == was)).collect();
        let places = round(old).map(|[a, b]| new_places.get(&[now[a]?, now[b]?]).copied()).collect();
        Renumbering { places, new_round: new_places.len() as u64 }
    }

    /// The new number of the game with the same round, players and colours, if the new plan has it.
    pub fn apply(&self, number: u64) -> Option<u64> {
        let (index, old_round) = (number - 1, self.places.len() as u64);
        let place = self.places[(index % old_round) as usize]?;
        (index / old_round).checked_mul(self.new_round)?.checked_add(place + 1)
    }
}

/// The first setting in which `theirs` differs from `ours`, in words.
pub(crate) fn difference<T: Serialize>(ours: &T, theirs: &T) -> Option<String> {
    let value = |settings| serde_json::to_value(settings).expect("settings are plain data");
    difference_at("", &value(ours), &value(theirs))
}

fn difference_at(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Object(a), Value::Object(b)) => (a.keys().chain(b.keys()))
            .find_map(|key| difference_at(&format!("{path}.{key}"), &ours[key], &theirs[key])),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|i| difference_at(&format!("{path}[{i}]"), &a[i], &b[i]))
        }
        (Value::Array(a), Value::Array(b)) => {
            Some(format!("its {} number {}, not {}", &path[1..], b.len(), a.len()))
        }
        _ => Some(format!("its {} is {theirs}, not {ours}", &path[1..])),
    }
}

/// Stores a value as the text that it prints and parses.
mod as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: FromStr<Err: Display>>(input: D) -> Result<T, D::Error> {
        String::deserialize(input)?.parse().map_err(Error::custom)
    }
}

mod as_number {
    use kagetsu_rules::Size;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(size: &Size, out: S) -> Result<S::Ok, S::Error> {
        size.get().serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Size, D::Error> {
        usize::deserialize(input)?.to_string().parse().map_err(Error::custom)
    }
}
