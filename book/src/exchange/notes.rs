//! Values and marks, as a library or an SGF file holds them.

use kagetsu_engine::Score;

use crate::{Bound, Outcome, Value, value::WIN};

/// SGF's hotspot, which is RenLib's mark.
pub(super) const HOTSPOT: (&str, u8) = ("HO", b'*');
/// The SGF property of any other mark.
pub(super) const MARK: &str = "KM";
/// The SGF property of a position's value: `SCORE:DEPTH:NODES:BOUND:OUTCOME`.
pub(super) const VALUE: &str = "KV";

const BOUNDS: [&str; 4] = ["", "upper", "lower", "exact"];
const OUTCOMES: [(&str, Option<Outcome>); 4] =
    [("", None), ("win", Some(Outcome::Win)), ("loss", Some(Outcome::Loss)), ("draw", Some(Outcome::Draw))];
/// Rapfi's evaluations lie within this.
const MOST_POINTS: u16 = 6000;

pub(super) fn to_property(value: &Value) -> String {
    let outcome = OUTCOMES.iter().find(|each| each.1 == value.outcome).expect("all are listed").0;
    format!("{}:{}:{}:{}:{outcome}", value.score, value.depth, value.nodes, BOUNDS[value.bound as usize])
}

pub(super) fn from_property(text: &str) -> Option<Value> {
    let [score, depth, nodes, bound, outcome] = text.trim().split(':').collect::<Vec<_>>().try_into().ok()?;
    Some(Value {
        score: score.parse().ok()?,
        depth: depth.parse().ok()?,
        nodes: nodes.parse().ok()?,
        bound: Bound::ALL[BOUNDS.iter().position(|&each| each == bound)?],
        outcome: OUTCOMES.iter().find(|each| each.0 == outcome)?.1,
        ..Value::default()
    })
}

/// The label of the move that leads to a position of `stones` stones with this value, as Rapfi reads
/// it: `W` or `L` with the number of the last move, or `v` with the mover's score.
pub(super) fn to_label(value: &Value, stones: usize) -> Option<String> {
    let score = value.exact()?;
    if score.mate().is_none() {
        return Some(format!("v{}", -score.points()));
    }
    let last = value.mate().map(|plies| (stones + plies.unsigned_abs() as usize).to_string());
    Some(format!("{}{}", if score.points() < 0 { 'W' } else { 'L' }, last.unwrap_or_default()))
}

/// The inverse of [`to_label`]. An `m` gives the score of the side to move.
pub(super) fn from_label(label: &str, stones: usize) -> Option<Value> {
    let (letter, number) = label.split_at_checked(1)?;
    let number: i16 = number.parse().ok()?;
    let searched = |points| Value::searched(Score::from_points(points), 0, 0);
    match letter {
        "v" if number.unsigned_abs() <= MOST_POINTS => Some(searched(-i32::from(number))),
        "m" if number.unsigned_abs() <= MOST_POINTS => Some(searched(number.into())),
        "W" | "L" => {
            let plies = Some(i32::from(number) - stones as i32).filter(|plies| (0..500).contains(plies))?;
            let value = searched(if letter == "W" { plies - WIN } else { WIN - plies });
            // A number that is the loser's move gives no length.
            let has_length = (plies % 2 == 0) == (letter == "W");
            Some(if has_length { value } else { Value { outcome: value.outcome, ..Value::default() } })
        }
        _ => None,
    }
}
