//! What the page can ask.

use serde::Deserialize;

use super::{
    Code, Failure, MAX_REQUEST_BYTES,
    files::{Read, Write},
    play::Play,
    think::ReviewRequest,
};
use crate::{AnalysisOptions, Error, Position, Rule, SolveOptions};

/// A line of JSON, and after it the bytes of any file.
pub struct Request<'a> {
    pub op: Op,
    pub file: &'a [u8],
}

#[derive(Deserialize)]
#[serde(tag = "op", content = "params", rename_all = "snake_case", deny_unknown_fields)]
pub enum Op {
    About {},
    Position(At),
    Game(Play),
    Read(Read),
    Write(Write),
    Analyse(At<AnalysisOptions>),
    Solve(At<SolveOptions>),
    Judge(At<SolveOptions>),
    Reply(Play),
    Advise(Play),
    Review(Box<ReviewRequest>),
    #[cfg(feature = "book")]
    Book(At),
    #[cfg(feature = "book")]
    BookGames(At<crate::book::GamesOptions>),
    #[cfg(feature = "book")]
    BookTable(At<crate::book::TableOptions>),
    #[cfg(feature = "book")]
    BookComment(super::book::Comment),
    #[cfg(not(feature = "book"))]
    #[serde(alias = "book_games", alias = "book_table", alias = "book_comment")]
    Book(serde::de::IgnoredAny),
}

impl Request<'_> {
    pub fn parse(bytes: &[u8]) -> Result<Request<'_>, Failure> {
        if bytes.len() > MAX_REQUEST_BYTES {
            return Err(Failure::too_large());
        }
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let op = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|fault| Failure::new(Code::Malformed, format_args!("malformed request: {fault}")))?;
        Ok(Request { op, file: parts.next().unwrap_or_default() })
    }
}

/// A position, and the options of what is to be done there.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound = "O: Default + Deserialize<'de>")]
pub struct At<O = ()> {
    position: String,
    rule: Rule,
    size: Size,
    pub options: O,
}

impl<O> At<O> {
    pub fn position(&self) -> Result<Position, Error> {
        Position::parse(&self.position, self.rule, self.size.0)
    }
}

/// The side of a board, not yet checked.
#[derive(Clone, Copy, Debug, Deserialize, serde::Serialize)]
pub struct Size(pub usize);

impl Default for Size {
    fn default() -> Size {
        Size(kagetsu_rules::Size::RENJU.get())
    }
}
