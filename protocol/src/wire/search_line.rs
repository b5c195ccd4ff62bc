//! The `MESSAGE` that reports on a search.

use std::{fmt, time::Duration};

use kagetsu_engine::Score;
use kagetsu_rules::Move;

/// `depth 12-20 multipv 1 ev 35 n 150210 n/ms 904 tm 166 pv H8 I9`.
///
/// No specification covers it. This form is the one that pygomo-lib reads; Embryo's and Rapfi's
/// (`Depth 12-20 | Eval 35 | Node 150K | Time 166ms`) are read too, without their moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchLine {
    /// The depth searched.
    pub depth: u32,
    /// The deepest ply reached.
    pub selective_depth: u32,
    /// The line's place among several, from 1 for the best.
    pub rank: usize,
    /// The score for the side to move, on the sender's own scale.
    pub score: Score,
    /// The nodes searched, if the sender says.
    pub nodes: Option<u64>,
    /// The time taken, if the sender says.
    pub time: Option<Duration>,
    /// The moves expected.
    pub pv: Vec<Move>,
}

impl SearchLine {
    /// Reads a message's text, if it has a depth and a score.
    pub(super) fn parse(text: &str) -> Option<SearchLine> {
        let text = text.to_ascii_lowercase();
        let words: Vec<&str> = text.split([' ', '\t', '|', '=', ':']).filter(|w| !w.is_empty()).collect();
        let after =
            |keys: &[&str]| words.iter().position(|word| keys.contains(word)).map(|at| &words[at + 1..]);
        let value = |keys: &[&str]| after(keys)?.first().copied();
        let depths = value(&["depth"])?;
        let (depth, selective_depth) = depths.split_once(['-', '/']).unwrap_or((depths, depths));
        Some(SearchLine {
            depth: depth.parse().ok()?,
            selective_depth: selective_depth.parse().ok()?,
            rank: value(&["multipv"]).and_then(|rank| rank.parse().ok()).unwrap_or(1),
            score: parse_score(value(&["ev", "eval"])?)?,
            nodes: value(&["n", "node", "nodes"]).and_then(parse_count),
            time: value(&["tm", "time"]).and_then(parse_time),
            pv: after(&["pv"]).unwrap_or_default().iter().map_while(|name| name.parse().ok()).collect(),
        })
    }
}

fn parse_score(text: &str) -> Option<Score> {
    let Some((sign, plies)) = text.split_once('m') else { return text.parse().ok().map(Score::from_points) };
    let five = Score::from_points(i32::MAX).points();
    let win = Score::from_points(five - i32::from(plies.parse::<u16>().ok()?));
    match sign {
        "" | "+" => Some(win),
        "-" => Some(-win),
        _ => None,
    }
}

/// A number, which may have a fraction, times the unit that it ends in.
fn scaled(text: &str, units: &[(&str, f64)]) -> Option<u64> {
    let (number, scale) = units.iter().find_map(|&(unit, scale)| Some((text.strip_suffix(unit)?, scale)))?;
    Some((number.parse::<f64>().ok()? * scale).round() as u64)
}

fn parse_count(text: &str) -> Option<u64> {
    scaled(text, &[("k", 1e3), ("m", 1e6), ("g", 1e9), ("", 1.0)])
}

fn parse_time(text: &str) -> Option<Duration> {
    scaled(text, &[("ms", 1.0), ("s", 1e3), ("", 1.0)]).map(Duration::from_millis)
}

impl fmt::Display for SearchLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "depth {}-{} multipv {} ev {}", self.depth, self.selective_depth, self.rank, self.score)?;
        if let Some(nodes) = self.nodes {
            write!(f, " n {nodes}")?;
        }
        if let (Some(nodes), Some(time)) = (self.nodes, self.time) {
            write!(f, " n/ms {}", u128::from(nodes) / time.as_millis().max(1))?;
        }
        if let Some(time) = self.time {
            write!(f, " tm {}", time.as_millis())?;
        }
        f.write_str(" pv")?;
        self.pv.iter().try_for_each(|played| write!(f, " {}", played.to_string().to_ascii_uppercase()))
    }
}
