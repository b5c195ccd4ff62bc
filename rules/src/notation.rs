//! Positions as people type them: `h8i9j10` and `h8i8/h9/w`.

use std::{fmt, str::FromStr};

use crate::{Color, Game, IllegalMove, Move, Point, Rule, Setup, SetupError, Size, ValueError};

/// Why a text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// Something in a list is no move.
    #[error("move {number}: {text:?} is not a point such as h8, or a pass")]
    NotAMove {
        /// Its place in the list, from 1.
        number: usize,
        /// What was found.
        text: String,
    },
    /// A move of the list cannot be made.
    #[error("move {number} ({played}): {fault}")]
    Illegal {
        /// Its place in the list, from 1.
        number: usize,
        /// The move.
        played: Move,
        /// Why not.
        fault: IllegalMove,
    },
    /// A move number is higher than the moves before it allow.
    #[error("move {} is missing or mistyped before the number {number}: add it, or correct the numbers", .after + 1)]
    MissingMove {
        /// The number as written.
        number: usize,
        /// How many moves come before it.
        after: usize,
    },
    /// A move number is lower than the moves before it allow.
    #[error("the number {number} stands before move {}: correct the moves or the numbers", .after + 1)]
    Misnumbered {
        /// The number as written.
        number: usize,
        /// How many moves come before it.
        after: usize,
    },
    /// A text is not one point.
    #[error("{0:?} is not a point such as h8")]
    NotAPoint(String),
    /// A text with a slash does not have three parts.
    #[error("a set-up has three parts, BLACK/WHITE/SIDE, such as h8i8/h9/w")]
    SetupShape,
    /// A set-up's last part is no colour.
    #[error(transparent)]
    Side(#[from] ValueError),
    /// A set-up's stone cannot be placed.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// A piece of a move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A point or a pass.
    Move(Move),
    /// A move number.
    Number {
        /// The number.
        value: usize,
        /// Whether no `.`, `)` or `:` follows, so that it could be a point that has lost its letter.
        is_bare: bool,
    },
    /// A verdict on the move before it, such as `?` or `!!`.
    Mark(&'a str),
}

/// Reads a move list in either case, with or without spaces, commas, move numbers and marks.
/// `--` and `pass` are passes. Neither the moves nor their numbers are checked.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, ParseError> {
    let played = |token| if let Token::Move(played) = token { Some(played) } else { None };
    Ok(parse_tokens(text)?.into_iter().filter_map(played).collect())
}

/// As [`parse_moves`], with the numbers and marks.
pub fn parse_tokens(text: &str) -> Result<Vec<Token<'_>>, ParseError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let follows_move = matches!(tokens.last(), Some(Token::Move(_)));
        let Some((token, length)) = token(rest, follows_move) else {
            let word = rest.split(is_separator).next().unwrap_or(rest);
            return Err(ParseError::NotAMove {
                number: 1 + tokens.iter().filter(|token| matches!(token, Token::Move(_))).count(),
                text: word.chars().take(12).collect(),
            });
        };
        tokens.push(token);
        rest = rest[length..].trim_start_matches(is_separator);
    }
    Ok(tokens)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '.' | ':' | ')' | '_' | '\u{feff}' | '\u{ff0c}' | '\u{3001}')
}

/// The token that `text` starts with, and its length.
fn token(text: &str, follows_move: bool) -> Option<(Token<'_>, usize)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let starts = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let first = text.as_bytes()[0].to_ascii_lowercase();
    if let Some(word) = ["pass", "--"].into_iter().find(starts) {
        Some((Token::Move(Move::Pass), word.len()))
    } else if first.is_ascii_digit() {
        // A move number must have a move after it, or `7,7` would read as an empty board.
        let (number, rest) = text.split_at(digits(text));
        let token =
            Token::Number { value: number.parse().ok()?, is_bare: !rest.starts_with(['.', ')', ':']) };
        let next = rest.trim_start_matches(is_separator);
        next.starts_with(|c: char| !c.is_ascii_digit()).then_some((token, number.len()))
    } else if first.is_ascii_lowercase() {
        let length = 1 + digits(&text[1..]);
        let row = text[1..length].parse::<usize>().ok()?.checked_sub(1)?;
        Some((Token::Move(Point::new(usize::from(first - b'a'), row)?.into()), length))
    } else {
        let mark = ["??", "!!", "?!", "!?", "?", "!"].into_iter().find(starts).filter(|_| follows_move)?;
        Some((Token::Mark(mark), mark.len()))
    }
}

/// Checks the numbers of one game's moves. They count either moves or pairs of moves.
#[derive(Clone, Debug)]
pub struct Numbering {
    /// The number of the first move or pair. After a set-up the first number written tells it.
    first: Option<usize>,
    /// 1 if the first pair has only White's move.
    lead: usize,
    last: Option<usize>,
    may_count_moves: bool,
    may_count_pairs: bool,
}

impl Numbering {
    /// For the moves that follow `setup`.
    pub fn new(setup: &Setup) -> Numbering {
        let (first, lead) =
            ((*setup == Setup::default()).then_some(1), usize::from(setup.side == Color::White));
        Numbering { first, lead, last: None, may_count_moves: true, may_count_pairs: true }
    }

    /// Takes the next number, which stands `after` so many moves.
    pub fn check(&mut self, number: usize, after: usize) -> Result<(), ParseError> {
        let first = *self.first.get_or_insert(number.saturating_sub(after));
        let (of_move, of_pair) = (first.saturating_add(after), first.saturating_add((after + self.lead) / 2));
        let due = if self.may_count_moves { of_move } else { of_pair };
        // White's move may repeat its pair's number, as in `1. h8 1... i9`.
        let may_stand = after == 0 || (after + self.lead).is_multiple_of(2) || self.last == Some(number);
        self.last = Some(number);
        self.may_count_moves &= number == of_move;
        self.may_count_pairs &= number == of_pair && may_stand;
        match self.may_count_moves || self.may_count_pairs {
            true => Ok(()),
            false if number > due => Err(ParseError::MissingMove { number, after }),
            false => Err(ParseError::Misnumbered { number, after }),
        }
    }
}

/// Writes a move list without spaces, with `--` for a pass.
pub fn format_moves(moves: &[Move]) -> String {
    moves.iter().map(|played| played.point().map_or("--".into(), |point| point.to_string())).collect()
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        match parse_moves(text).as_deref() {
            Ok(&[played]) => Ok(played),
            _ => Err(ParseError::NotAPoint(text.chars().take(40).collect())),
        }
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Point, ParseError> {
        text.parse::<Move>()?.point().ok_or_else(|| ParseError::NotAPoint(text.into()))
    }
}

impl Game {
    /// Reads a move list, or a set-up `BLACK/WHITE/SIDE`. The side may be followed by a space and
    /// the moves played from the set-up. Move numbers must fit the moves.
    pub fn parse(text: &str, rule: Rule, size: Size) -> Result<Game, ParseError> {
        let (mut game, moves) = match text.split('/').collect::<Vec<_>>()[..] {
            [moves] => (Game::new(rule, size), moves),
            [black, white, rest] => {
                let (side, moves) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest, ""));
                let setup =
                    Setup { black: parse_points(black)?, white: parse_points(white)?, side: side.parse()? };
                (Game::from_setup(rule, size, setup)?, moves)
            }
            _ => return Err(ParseError::SetupShape),
        };
        let mut numbering = Numbering::new(game.setup());
        for token in parse_tokens(moves)? {
            let count = game.moves().len();
            match token {
                Token::Move(played) => game.play(played).map_err(|fault| ParseError::Illegal {
                    number: count + 1,
                    played,
                    fault,
                })?,
                Token::Number { value, .. } => numbering.check(value, count)?,
                Token::Mark(_) => {}
            }
        }
        Ok(game)
    }
}

/// Reads points that are written as in a move list.
pub fn parse_points(text: &str) -> Result<Vec<Point>, ParseError> {
    let point = |played: Move| played.point().ok_or_else(|| ParseError::NotAPoint(played.to_string()));
    parse_moves(text)?.into_iter().map(point).collect()
}

/// The text that [`Game::parse`] reads.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.setup();
        if *setup != Setup::default() {
            for stones in [&setup.black, &setup.white] {
                stones.iter().try_for_each(|point| write!(f, "{point}"))?;
                f.write_str("/")?;
            }
            f.write_str(if setup.side == Color::Black { "b" } else { "w" })?;
            f.write_str(if self.moves().is_empty() { "" } else { " " })?;
        }
        f.write_str(&format_moves(self.moves()))
    }
}
