//! The keys of `INFO`.

use std::fmt;

use kagetsu_rules::Rule;

use super::{WireError, integer, quote};

/// An `INFO` key whose value is a number. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The limit on one move; 0 asks for a move at once.
    TimeoutTurn,
    /// The limit on the game; 0 is none.
    TimeoutMatch,
    /// What is left of the game's time; 2147483647 is no limit.
    TimeLeft,
    /// What each move adds to the game's time.
    TimeIncrement,
    /// The limit on the whole process, in bytes; 0 is none.
    MaxMemory,
    /// The transposition table's size, in KiB.
    HashSize,
    /// The number of search threads.
    ThreadNum,
    /// The last depth to search.
    MaxDepth,
    /// The limit on nodes for one move.
    MaxNode,
    /// The rule: see [`rule_code`].
    Rule,
    /// 1 to think on the opponent's time.
    Pondering,
    /// The number of stones at which the game is drawn; 0 is none.
    DrawAfter,
    /// 1 if the manager accepts `-1,-1` as a pass.
    AllowPass,
    /// From 0 to 100.
    Strength,
    /// Varies the choices of openings and of weakened play. All 64 bits count.
    Seed,
    /// Yixin-Board's live display: bit 1 for marks on the board, bit 2 for win rates.
    ShowDetail,
    /// 1 if Yixin-Board's `yxnbest` should count mirror images as one move.
    NbestSym,
    /// 1 opens the database, and 0 closes it.
    UseDatabase,
    /// 1 keeps the database from being changed.
    DatabaseReadonly,
}

const NAMES: [(Key, &str); 19] = [
    (Key::TimeoutTurn, "timeout_turn"),
    (Key::TimeoutMatch, "timeout_match"),
    (Key::TimeLeft, "time_left"),
    (Key::TimeIncrement, "time_increment"),
    (Key::MaxMemory, "max_memory"),
    (Key::HashSize, "hash_size"),
    (Key::ThreadNum, "thread_num"),
    (Key::MaxDepth, "max_depth"),
    (Key::MaxNode, "max_node"),
    (Key::Rule, "rule"),
    (Key::Pondering, "pondering"),
    (Key::DrawAfter, "draw_after"),
    (Key::AllowPass, "allow_pass"),
    (Key::Strength, "strength"),
    (Key::Seed, "seed"),
    (Key::ShowDetail, "show_detail"),
    (Key::NbestSym, "nbestsym"),
    (Key::UseDatabase, "usedatabase"),
    (Key::DatabaseReadonly, "database_readonly"),
];

impl Key {
    /// The `time_left` that stands for no limit.
    pub const UNLIMITED_TIME: i64 = i32::MAX as i64;

    /// The key called `name`, in either case.
    pub fn named(name: &str) -> Option<Key> {
        NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(key, _)| key)
    }

    pub(super) fn parse_value(self, text: &str) -> Result<i64, WireError> {
        let seed = text.parse::<u64>().ok().filter(|_| self == Key::Seed).map(u64::cast_signed);
        seed.or_else(|| integer(text)).ok_or_else(|| WireError::InfoValue { key: self, found: quote(text) })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// The value of `INFO rule` that Gomocup's managers send.
pub fn rule_code(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        _ => 4,
    }
}

/// The rule that a value of `INFO rule` stands for. Gomocup sends a mask (1 exactly five,
/// 2 continuous, 4 Renju, 8 Caro), but Yixin-Board sends a plain 2 for Renju.
pub fn rule_from_code(code: i64) -> Rule {
    if code == 2 || code & 4 != 0 {
        Rule::Renju
    } else if code & 1 != 0 {
        Rule::Standard
    } else {
        Rule::Freestyle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_prints_the_name_it_is_read_by() {
        for (key, name) in NAMES {
            assert_eq!(key.to_string(), name);
            assert_eq!(Key::named(&name.to_uppercase()), Some(key));
        }
    }
}
