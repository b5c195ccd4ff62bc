//! One machine's share of numbered work.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Share `I` of `N`, counted from 1: every `N`th item, starting with the `I`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u64,
    count: u64,
}

/// A text that names no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/4, not {0:?}")]
pub struct ShardError(String);

impl Shard {
    /// All the work.
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// Share `number` of `count`, if `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Option<Shard> {
        (1..=count).contains(&number).then_some(Shard { number, count })
    }

    /// Which share this is, from 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// The number of shares.
    pub fn count(self) -> u64 {
        self.count
    }

    /// The name of this share's results file, if that of the whole is `stem` and `.jsonl`.
    pub(crate) fn file_name(self, stem: &str) -> String {
        match self {
            Shard::WHOLE => format!("{stem}.jsonl"),
            Shard { number, count } => format!("{stem}-{number}of{count}.jsonl"),
        }
    }

    /// Whether the item at `index`, from 0, is in this share.
    pub fn contains(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }
}

impl Default for Shard {
    fn default() -> Shard {
        Shard::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        let parse = |part: &str| part.trim().parse().ok();
        text.split_once('/')
            .and_then(|(number, count)| Shard::new(parse(number)?, parse(count)?))
            .ok_or_else(|| ShardError(text.into()))
    }
}

impl TryFrom<String> for Shard {
    type Error = ShardError;

    fn try_from(text: String) -> Result<Shard, ShardError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_cover_each_item_once() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        for index in 0..10 {
            assert_eq!(shards.iter().filter(|shard| shard.contains(index)).count(), 1);
        }
    }

    #[test]
    fn a_shard_outside_its_count_is_refused() {
        for text in ["0/4", "5/4", "1/0", "3", "a/b", "-1/2"] {
            assert_eq!(text.parse::<Shard>(), Err(ShardError(text.into())));
        }
    }
}
