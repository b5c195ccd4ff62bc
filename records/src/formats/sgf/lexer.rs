//! SGF's brackets, nodes and properties.

use std::borrow::Cow;

use crate::{Place, ReadError, error::quote, text::is_blank};

/// FF[3] allows names such as `CoPyright`; nothing real comes near this.
const MAX_NAME: usize = 32;
/// A node can name every point a few times over, and no more is of any use.
const MAX_VALUES: usize = 100_000;

/// One value of a property.
pub(super) struct Property<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub offset: usize,
}

pub(super) enum Token {
    Open,
    Close,
    Node,
}

/// Where the first game starts: a `(` that is followed by `;`, or by a property.
pub(crate) fn find_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let rest = text[at + 1..].trim_start_matches(is_blank);
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_uppercase());
        rest.starts_with(';') || (after_name.starts_with('[') && rest.len() - after_name.len() == 2)
    })
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Lexer<'a> {
    pub fn place(&self, offset: usize) -> Place {
        Place::in_text(self.text, offset)
    }

    fn skip_blanks(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start_matches(is_blank);
        self.at = self.text.len() - rest.len();
        rest
    }

    /// The next token inside a game. For a node, `properties` is filled with its values.
    pub fn next(&mut self, properties: &mut Vec<Property<'a>>) -> Result<Token, ReadError> {
        let rest = self.skip_blanks();
        let token = match rest.bytes().next() {
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            // Some programs leave out the semicolon after a bracket.
            Some(byte) if byte.is_ascii_alphanumeric() => return self.node(properties),
            Some(_) => {
                return Err(self
                    .place(self.at)
                    .error(format!("expected `;`, `(` or `)` at {}", quote(rest))));
            }
            None => {
                let end = self.text.trim_end().len();
                return Err(self.place(end).error("the file ends inside a game: a `)` is missing"));
            }
        };
        self.at += 1;
        if matches!(token, Token::Node) { self.node(properties) } else { Ok(token) }
    }

    fn node(&mut self, properties: &mut Vec<Property<'a>>) -> Result<Token, ReadError> {
        properties.clear();
        loop {
            let rest = self.skip_blanks();
            let start = self.at;
            let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            if length == 0 {
                return Ok(Token::Node);
            }
            self.at += length;
            if length > MAX_NAME || !self.skip_blanks().starts_with('[') {
                return Err(self
                    .place(start)
                    .error(format!("expected a property such as B[hh] at {}", quote(rest))));
            }
            let name = normal_name(&rest[..length]);
            while self.skip_blanks().starts_with('[') {
                let offset = self.at;
                if properties.len() == MAX_VALUES {
                    let cause = format!("a node has more than the limit of {MAX_VALUES} values");
                    return Err(self.place(offset).error(cause));
                }
                properties.push(Property { name: name.clone(), value: self.value()?, offset });
            }
        }
    }

    /// The value whose `[` is next, without its escapes.
    fn value(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let rest = &self.text[self.at + 1..];
        let mut escaped = false;
        let end = rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let end = end.ok_or_else(|| self.place(self.at).error("the `[` here is never closed"))?;
        self.at += end + 2;
        Ok(unescape(&rest[..end]))
    }
}

/// Only capitals count in an old name such as `AddBlack`, but a name without any is just mistyped.
fn normal_name(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        Cow::Borrowed(name)
    } else if name.len() <= 2 || !name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Cow::Owned(name.to_ascii_uppercase())
    } else {
        name.chars().filter(|c| !c.is_ascii_lowercase()).collect()
    }
}

fn unescape(raw: &str) -> Cow<'_, str> {
    if !raw.contains('\\') {
        return Cow::Borrowed(raw);
    }
    let mut plain = String::with_capacity(raw.len());
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    Cow::Owned(plain)
}
