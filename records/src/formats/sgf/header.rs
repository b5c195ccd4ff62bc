//! The properties that describe a whole game, in both directions.

use kagetsu_rules::Color;

use super::point::{letters, parse_point};
use crate::{
    GameResult, Info, Record, Swap, opening::USUAL_SWAP, property::SWAPS, rule_name::RuleName, text::one_line,
};

pub(super) const RULE: &str = "RU";
// The standard has nothing for these.
const OPENING_RULE: &str = "OR";
const OFFERS: &str = "OF";
const REASON: &str = "RR";
/// A move's time in milliseconds. The standard only has the time left.
pub(super) const MOVE_TIME: &str = "MT";

const MARKS: [(&str, &str); 3] =
    [("R", GameResult::RESIGNATION), ("T", GameResult::TIME), ("F", GameResult::FORFEIT)];

/// Takes a value into the record's header, or returns false if it has no place there.
pub(super) fn read(record: &mut Record, name: &str, value: &str) -> bool {
    let Record { info, opening, .. } = record;
    let field = match name {
        "PB" => &mut info.black,
        "PW" => &mut info.white,
        "GN" => &mut info.title,
        "EV" => &mut info.event,
        "RO" => &mut info.round,
        "DT" => &mut info.date,
        "ON" => &mut opening.name,
        "RE" | RULE if ["", "?"].contains(&value.trim()) => return true,
        "RE" => return parse_result(value).map(|result| info.result = Some(result)).is_some(),
        REASON => return info.result.as_mut().map(|result| result.reason = one_line(value)).is_some(),
        RULE => return read_rule(record, value),
        OPENING_RULE => {
            return RuleName::parse(value).opening.map(|rule| opening.rule = Some(rule)).is_some();
        }
        OFFERS | "5A" => {
            return parse_point(value, record.size).map(|point| opening.offers.push(point)).is_some();
        }
        SWAPS => return parse_swap(value).map(|swap| opening.swaps.push(swap)).is_some(),
        _ => return false,
    };
    *field = one_line(value);
    true
}

/// What a property holds and an example of it, if it is one that [`read`] should understand.
pub(super) fn meaning(name: &str) -> Option<(&'static str, &'static str)> {
    match name {
        RULE => Some(("rule", "RU[renju]")),
        "RE" => Some(("result", "RE[B+R]")),
        OPENING_RULE => Some(("opening rule", "OR[soosyrv-8]")),
        OFFERS | "5A" => Some(("offer", "OF[gg]")),
        SWAPS => Some(("swap", "SW[3:YES]")),
        _ => None,
    }
}

/// Forgets an opening's name that only repeats what the moves say.
pub(super) fn finish(record: &mut Record) {
    if canonical_name(record).as_ref() == Some(&record.opening.name) {
        record.opening.name.clear();
    }
}

fn canonical_name(record: &Record) -> Option<String> {
    record.canonical_opening().map(|opening| opening.to_string())
}

fn read_rule(record: &mut Record, value: &str) -> bool {
    // The numbers are Gomocup's, which c-gomoku-cli writes.
    let name = RuleName::parse(match value.trim() {
        "0" => "freestyle",
        "1" => "standard",
        "4" => "renju",
        name => name,
    });
    record.rule = name.rule.or(record.rule);
    record.opening.rule = name.opening.or(record.opening.rule);
    name.is_known && name.rule.is_some()
}

fn parse_result(value: &str) -> Option<GameResult> {
    let value = value.trim().to_ascii_lowercase();
    if ["0", "draw", "d", "jigo"].contains(&value.as_str()) {
        return Some(GameResult::new(None, ""));
    }
    let (winner, how) = value.split_once('+')?;
    let is_mark = |(mark, reason): &&(&str, &str)| {
        mark.eq_ignore_ascii_case(how) || (how.len() > 3 && reason.starts_with(how))
    };
    // A score means nothing in Renju.
    let words = if how.parse::<f32>().is_ok() { "" } else { how };
    let reason = MARKS.iter().find(is_mark).map_or(words, |mark| mark.1);
    Some(GameResult::new(Some(winner.parse().ok()?), one_line(reason)))
}

fn parse_swap(value: &str) -> Option<Swap> {
    let (after, answer) = match value.split_once(':') {
        Some((after, answer)) => (after.trim().parse().ok()?, answer),
        // ORC writes its one swap without a move number.
        None => (USUAL_SWAP, value),
    };
    let taken = ["no", "yes"].iter().position(|word| word.eq_ignore_ascii_case(answer.trim()))? == 1;
    Some(Swap { after, taken })
}

/// The header's properties, a name for each value.
pub(super) fn properties(record: &Record) -> Vec<(&'static str, String)> {
    let Record { info, opening, .. } = record;
    let Info { black, white, title, event, round, date, result } = info;
    let mut all = Vec::new();
    all.extend(record.rule.map(|rule| (RULE, rule.to_string())));
    let texts = [("GN", title), ("EV", event), ("RO", round), ("DT", date), ("PB", black), ("PW", white)];
    all.extend(texts.map(|(name, text)| (name, one_line(text))));
    if let Some(GameResult { winner, reason }) = result {
        let mark = MARKS.iter().find(|mark| mark.1 == reason && winner.is_some()).map(|mark| mark.0);
        let winner = winner.map_or("0", |winner| if winner == Color::Black { "B+" } else { "W+" });
        all.push(("RE", format!("{winner}{}", mark.unwrap_or(""))));
        all.extend(mark.is_none().then(|| (REASON, one_line(reason))));
    }
    let name = if opening.name.is_empty() { canonical_name(record) } else { Some(one_line(&opening.name)) };
    all.extend(name.map(|name| ("ON", name)));
    all.extend(opening.rule.map(|rule| (OPENING_RULE, rule.to_string())));
    for swap in &opening.swaps {
        all.push((SWAPS, format!("{}:{}", swap.after, if swap.taken { "YES" } else { "NO" })));
    }
    let offer = |&point| (OFFERS, letters(point, record.size).map(char::from).iter().collect());
    all.extend(opening.offers.iter().map(offer));
    all.retain(|(_, value)| !value.is_empty());
    all
}
