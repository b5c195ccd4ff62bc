//! `OPENING`, Kagetsu's extension that carries any opening procedure.

use std::fmt;

use kagetsu_rules::opening::{Action, OpeningRule, Procedure};

use super::{About, Command, WireError, integer, pairs, parse_point, parse_points, split_word};

/// The field of `ABOUT` that lists the rules for which an engine answers `OPENING`.
const ABOUT_KEY: &str = "opening_rules";

/// The rule's name, with `N` for its number if it has one.
fn family(rule: OpeningRule) -> String {
    let name = rule.to_string();
    name.split_once('-').map_or(name.clone(), |(family, _)| format!("{family}-N"))
}

impl About {
    /// Whether the engine answers `OPENING` under `rule`. Every engine answers `ABOUT`, whereas
    /// one that is sent an unknown command may say anything, or nothing.
    pub fn plays(&self, rule: OpeningRule) -> bool {
        let names = [rule.to_string(), family(rule)];
        let mut listed = self.get(ABOUT_KEY).unwrap_or_default().split_whitespace();
        listed.any(|listed| names.iter().any(|name| name.eq_ignore_ascii_case(listed)))
    }

    /// Adds the field that announces every opening rule.
    pub fn with_every_opening_rule(mut self) -> About {
        let rules = OpeningRule::ALL.into_iter().filter(|&rule| rule != OpeningRule::None);
        self.0.push((ABOUT_KEY.into(), rules.map(family).collect::<Vec<_>>().join(" ")));
        self
    }
}

impl Command {
    /// The `OPENING` that asks for the next step of `procedure`. The answer is one
    /// [`Reply::Step`](super::Reply::Step); after the last step, play goes on with `BOARD`.
    pub fn opening(procedure: &Procedure) -> Command {
        let actions = procedure.history().iter().map(|(_, action)| action.clone());
        Command::Opening(procedure.rule(), actions.collect())
    }
}

/// Reads a step's line. Any other line is [`WireError::Unknown`].
pub(super) fn parse_step(line: &str) -> Result<Action, WireError> {
    let (word, rest) = split_word(line);
    Ok(match word.to_ascii_uppercase().as_str() {
        "PLACE" => Action::Place(parse_points(rest)?),
        "SWAP" => Action::Swap,
        "STAY" => Action::Stay,
        "DECLARE" => {
            let count = integer(rest).and_then(|count| count.try_into().ok());
            Action::Declare(count.ok_or_else(|| WireError::expected("a number of fifth moves", rest))?)
        }
        "OFFER" => Action::Offer(parse_points(rest)?),
        "KEEP" => Action::Keep(parse_point(rest)?),
        _ => return Err(WireError::Unknown(super::quote(line))),
    })
}

/// Prints a step's line.
pub(super) struct StepLine<'a>(pub &'a Action);

impl fmt::Display for StepLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = pairs(self.0.points());
        match self.0 {
            Action::Place(_) => write!(f, "PLACE {points}"),
            Action::Swap => f.write_str("SWAP"),
            Action::Stay => f.write_str("STAY"),
            Action::Declare(count) => write!(f, "DECLARE {count}"),
            Action::Offer(_) => write!(f, "OFFER {points}"),
            Action::Keep(_) => write!(f, "KEEP {points}"),
        }
    }
}
