//! What an engine sends.

use std::{fmt, str::FromStr};

use kagetsu_rules::{Move, Point, opening::Action};

use super::{
    Pair, SearchLine, WireError, entries, move_at,
    opening::{StepLine, parse_step},
    pairs, parse_move, parse_points, split_word,
};

/// One line from an engine.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// A command was carried out.
    Ok,
    /// A move, or the pass `-1,-1`.
    Move(Move),
    /// Two or more stones on one line, as in Swap2.
    Stones(Vec<Point>),
    /// The answer to `OPENING`. The `SWAP` that answers `SWAP2BOARD` is one too.
    Step(Action),
    /// A move that the engine plays only once the manager sends it back with `PLAY`.
    Suggest(Move),
    /// The answer to `ABOUT`.
    About(About),
    /// Black's forbidden points.
    Forbid(Vec<Point>),
    /// A `MESSAGE` that reports on the search.
    Search(SearchLine),
    /// Any other `MESSAGE`.
    Message(String),
    /// A `DEBUG` line.
    Debug(String),
    /// An `INFO` line of Yixin-Board's live display.
    Detail(String),
    /// A command was refused, and why.
    Error(String),
    /// A command was not understood.
    Unknown(String),
}

/// A line that is no reply at all, a blank one too, is [`WireError::Unknown`].
impl FromStr for Reply {
    type Err = WireError;

    fn from_str(line: &str) -> Result<Reply, WireError> {
        let (word, rest) = split_word(line);
        Ok(match word.to_ascii_uppercase().as_str() {
            "OK" => Reply::Ok,
            "SUGGEST" => Reply::Suggest(parse_move(rest)?),
            "FORBID" => Reply::Forbid(parse_forbidden(rest)?),
            "MESSAGE" => SearchLine::parse(rest).map_or_else(|| Reply::Message(rest.into()), Reply::Search),
            "DEBUG" => Reply::Debug(rest.into()),
            "INFO" => Reply::Detail(rest.into()),
            "ERROR" => Reply::Error(rest.into()),
            "UNKNOWN" => Reply::Unknown(rest.into()),
            _ if word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && line.contains(',') => {
                match &entries(line)[..] {
                    [only] => Reply::Move(parse_move(only)?),
                    _ => Reply::Stones(parse_points(line)?),
                }
            }
            _ => match About::parse(line) {
                Some(about) => Reply::About(about),
                None => Reply::Step(parse_step(line)?),
            },
        })
    }
}

fn parse_forbidden(text: &str) -> Result<Vec<Point>, WireError> {
    let point = |digits: &[u8]| {
        let number = i64::from(str::from_utf8(digits).ok()?.parse::<u16>().ok()?);
        move_at(number / 100, number % 100).ok()?.point()
    };
    let digits = text.strip_suffix('.').filter(|digits| digits.len() % 4 == 0);
    digits
        .and_then(|digits| digits.as_bytes().chunks(4).map(point).collect())
        .ok_or_else(|| WireError::expected("four digits a point, then a dot", text))
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Ok => f.write_str("OK"),
            Reply::Move(played) => Pair(*played).fmt(f),
            Reply::Stones(points) => f.write_str(&pairs(points)),
            Reply::Step(action) => StepLine(action).fmt(f),
            Reply::Suggest(played) => write!(f, "SUGGEST {}", Pair(*played)),
            Reply::About(about) => about.fmt(f),
            Reply::Forbid(points) => {
                f.write_str("FORBID ")?;
                points.iter().try_for_each(|point| write!(f, "{:02}{:02}", point.col(), point.row()))?;
                f.write_str(".")
            }
            Reply::Search(line) => write!(f, "MESSAGE {line}"),
            Reply::Message(text) => write!(f, "MESSAGE {text}"),
            Reply::Debug(text) => write!(f, "DEBUG {text}"),
            Reply::Detail(text) => write!(f, "INFO {text}"),
            Reply::Error(text) => write!(f, "ERROR {text}"),
            Reply::Unknown(text) => write!(f, "UNKNOWN {text}"),
        }
    }
}

/// An engine's description of itself: `name="X", version="1"` and so on, as keys and values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About(pub Vec<(String, String)>);

impl About {
    /// The value of `key`, such as `name` or `version`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }

    fn parse(line: &str) -> Option<About> {
        let parts: Vec<&str> = line.split('"').collect();
        let field = |pair: &[&str]| {
            let key = pair[0].trim().strip_suffix('=')?.trim_start_matches(',').trim();
            Some((key.to_string(), pair[1].to_string()))
        };
        let about = About(parts.chunks_exact(2).filter_map(field).collect());
        about.get("name").is_some().then_some(about)
    }
}

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields: Vec<_> = self.0.iter().map(|(key, value)| format!("{key}=\"{value}\"")).collect();
        f.write_str(&fields.join(", "))
    }
}
