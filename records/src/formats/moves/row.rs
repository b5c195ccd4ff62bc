//! One line of a move list.

use kagetsu_rules::{Color, Game, Move, ParseError, Rule, Setup, Size, Token, parse_moves, parse_tokens};

use crate::{
    Cure, GameResult,
    context::{check_depth, check_length},
    error::Fault,
    record::off_board,
    text::narrow,
};

const RESULTS: [(&str, Option<Color>); 5] = [
    ("1-0", Some(Color::Black)),
    ("0-1", Some(Color::White)),
    ("1/2-1/2", None),
    ("0.5-0.5", None),
    ("½-½", None),
];

/// The words that a line of a database may start with, and the result that each states.
const WINNERS: [(&str, Option<Option<Color>>); 4] = [
    ("black", Some(Some(Color::Black))),
    ("white", Some(Some(Color::White))),
    ("draw", Some(None)),
    ("unknown", None),
];
/// A line must have this many moves for the words before them to be taken as a title or a winner.
const LEAST_LISTED: usize = 3;
/// Holds the place of a remark that was taken out of a line. It is white space to the rest of the code.
const REMARK: char = '\x0b';

/// A line that holds moves.
#[derive(Default)]
pub(super) struct Row {
    pub number: usize,
    /// The words before a colon.
    pub title: String,
    pub setup: Option<Setup>,
    pub moves: Vec<Move>,
    /// What stands between the moves, each with the number of this line's moves before it.
    pub notes: Vec<(usize, Note)>,
    /// The text after a `#`.
    pub skipped: String,
    /// Whether its moves are written with nothing between them.
    pub is_compact: bool,
    /// Whether it starts with its winner, and so is a whole game.
    pub has_winner: bool,
    pub result: Option<GameResult>,
    /// Whether moves in brackets, and moves outside them, were taken as played.
    pub is_bracketed: [bool; 2],
    /// The hyphens that are no part of a pass.
    pub hyphens: usize,
    /// Whether just two of its moves have nothing between them.
    pub has_joined_pair: bool,
}

pub(super) enum Note {
    Number { value: usize, is_bare: bool },
    Mark(String),
    Remark(String),
}

impl Row {
    /// The move number that the line starts with.
    pub fn counter(&self) -> Option<usize> {
        match self.notes.first() {
            Some(&(0, Note::Number { value, .. })) => Some(value),
            _ => None,
        }
    }

    /// Whether it is written as `kagetsu` writes a whole game.
    pub fn is_whole(&self) -> bool {
        self.setup.is_some() || (self.is_compact && self.moves.len() > 1)
    }

    /// `None` for a line of other text. One that is much like a list of moves is no title, so a fault in
    /// it is an error.
    pub fn parse(number: usize, line: &str, size: Size) -> Result<Option<Row>, Fault> {
        check_length(line)?;
        let mut row = Row { number, ..Row::default() };
        let (line, remarks) = row.take_remarks(&narrow(line));
        let line = row.take_punctuation(&line);
        let rest = row.take_title(&line);
        let rest = row.take_setup(rest, size)?;
        match parse_tokens(rest) {
            Ok(_) => {}
            Err(ParseError::NotAMove { number: ..=2, .. }) if row.setup.is_none() && !is_mistyped(rest) => {
                return Ok(None);
            }
            Err(ParseError::NotAMove { text, .. }) => {
                return Err(format!("{text:?} is not a point such as h8, or a pass").into());
            }
            Err(fault) => return Err(fault.to_string().into()),
        }
        let before = line[..rest.as_ptr().addr() - line.as_ptr().addr()].matches(REMARK).count();
        row.take_moves(rest, before, remarks)?;
        check_depth(row.moves.len())?;
        if let Some(point) =
            row.moves.iter().filter_map(|played| played.point()).find(|&it| !size.contains(it))
        {
            return Err(Cure::Size.of(off_board(point, size)));
        }
        Ok((row.setup.is_some() || !row.moves.is_empty() || row.result.is_some()).then_some(row))
    }

    /// The line up to any `#`, and the remarks in it: the brackets that follow a move.
    fn take_remarks(&mut self, line: &str) -> (String, Vec<String>) {
        let (mut kept, mut remarks) = (String::new(), Vec::<String>::new());
        // How deep in brackets the reading is, and whether they are a remark's.
        let (mut depth, mut is_remark, mut last) = (0, false, ' ');
        for (at, c) in line.char_indices().map(|(at, c)| (at, if c == REMARK { ' ' } else { c })) {
            let (opens, closes) = ("([{".contains(c), depth > 0 && ")]}".contains(c));
            depth = depth + usize::from(opens) - usize::from(closes);
            match remarks.last_mut().filter(|_| is_remark) {
                Some(_) if depth == 0 => is_remark = false,
                Some(remark) => remark.push(c),
                None if c == '#' => {
                    self.skipped = line[at + 1..].into();
                    break;
                }
                None if opens && depth == 1 && self.is_bracketed[1] => {
                    is_remark = true;
                    remarks.push(String::new());
                    kept.push(REMARK);
                }
                None if opens || closes => kept.push(' '),
                None => {
                    self.is_bracketed[usize::from(depth == 0)] |=
                        last.is_ascii_alphabetic() && c.is_ascii_digit();
                    kept.push(c);
                }
            }
            last = c;
        }
        // A remark that never ends may hold moves, so its bracket stays, to be refused.
        kept.extend(is_remark.then_some('('));
        (kept, remarks)
    }

    /// The line without its result, and with any punctuation between moves blanked.
    fn take_punctuation(&mut self, line: &str) -> String {
        let mut line = line.trim_end();
        let ends_with =
            |mark: &str| line.strip_suffix(mark).filter(|rest| !rest.ends_with(char::is_alphanumeric));
        if let Some((rest, winner)) =
            RESULTS.iter().find_map(|&(mark, winner)| Some((ends_with(mark)?, winner)))
        {
            (line, self.result) = (rest, Some(GameResult::new(winner, "")));
        }
        // Hyphens part moves, but two make a pass; a row of them is a rule under a title.
        if !line.contains(char::is_alphanumeric) && line.trim() != "--" {
            return String::new();
        }
        self.hyphens = line.split("--").map(|part| part.matches('-').count()).sum();
        let blank =
            |part: &str| part.replace(['"', '\'', '“', '”', '‘', '’', ']', '|', '-', '–', '>', '→'], " ");
        line.split("--").map(blank).collect::<Vec<_>>().join("--")
    }

    /// The line after its winner, or after the words before a colon. `Opening: D4` is all title, and
    /// `Black h8` names no winner, so a few moves must follow.
    fn take_title<'a>(&mut self, line: &'a str) -> &'a str {
        let line = line.trim();
        let is_list = |text| parse_moves(text).is_ok_and(|moves| moves.len() >= LEAST_LISTED);
        if let Some((word, rest)) = line.split_once([' ', '\t', ',', ';'])
            && let Some(&(_, winner)) = WINNERS.iter().find(|winner| winner.0.eq_ignore_ascii_case(word))
            && is_list(rest)
        {
            self.has_winner = true;
            self.result = self.result.take().or(winner.map(|winner| GameResult::new(winner, "")));
            return rest;
        }
        match line.rsplit_once(':') {
            Some((title, rest)) if is_list(rest) && !is_list(line) && !is_mistyped(title) => {
                self.title = title.trim().into();
                rest.trim()
            }
            _ => line,
        }
    }

    /// The line after a leading `BLACK/WHITE/SIDE`.
    fn take_setup<'a>(&mut self, line: &'a str, size: Size) -> Result<&'a str, String> {
        let [black, white, rest] = line.splitn(4, '/').collect::<Vec<_>>()[..] else { return Ok(line) };
        let rest = rest.trim();
        let (side, moves) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        if side.parse::<Color>().is_err() {
            return Ok(line);
        }
        let game = Game::parse(&format!("{black}/{white}/{side}"), Rule::Freestyle, size);
        self.setup = Some(game.map_err(|fault| fault.to_string())?.setup().clone());
        Ok(moves)
    }

    /// Takes the moves of `list` with their notes. The first `before` remarks stood ahead of it.
    fn take_moves(&mut self, list: &str, before: usize, remarks: Vec<String>) -> Result<(), String> {
        let mut remarks = remarks.into_iter().map(Note::Remark);
        self.notes.extend(remarks.by_ref().take(before).map(|remark| (0, remark)));
        for part in list.split(REMARK) {
            for token in parse_tokens(part).map_err(|fault| fault.to_string())? {
                let at = self.moves.len();
                match token {
                    Token::Move(played) => self.moves.push(played),
                    Token::Number { value, is_bare } => {
                        self.notes.push((at, Note::Number { value, is_bare }))
                    }
                    Token::Mark(mark) => self.notes.push((at, Note::Mark(mark.into()))),
                }
            }
            self.notes.extend(remarks.next().map(|remark| (self.moves.len(), remark)));
        }
        self.notes.extend(remarks.map(|remark| (self.moves.len(), remark)));
        let listed = list
            .trim_matches(|c: char| !c.is_alphanumeric() && c != '-')
            .trim_start_matches(|c: char| !c.is_alphabetic() && c != '-');
        self.is_compact = !listed.contains([' ', '\t', ',', ';']);
        let words =
            list.split(|c: char| !c.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic));
        let words = words.count() + list.matches("--").count();
        self.has_joined_pair = words >= LEAST_LISTED && self.moves.len() == words + 1;
        Ok(())
    }
}

/// Whether `line` starts as a list of moves.
pub(crate) fn is_moves(line: &str) -> bool {
    !matches!(Row::parse(0, line, Size::MAX), Ok(None))
}

/// Whether `text` has a letter with a digit after it.
pub(super) fn has_point(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

/// Whether `text` has more letters outside points than one slip of the hand leaves.
pub(super) fn has_words(text: &str) -> bool {
    let text = text.to_ascii_lowercase().replace("pass", " ");
    let after = text.chars().skip(1).chain([' ']);
    let stray = text.chars().zip(after).filter(|(c, next)| c.is_alphabetic() && !next.is_ascii_digit());
    text.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).count() >= 2 || stray.count() >= 3
}

/// Whether a line that is no list of moves is too much like one to be a title.
fn is_mistyped(line: &str) -> bool {
    let words = || line.split([' ', '\t', ',', ';', '.']).filter(|word| word.contains(char::is_alphabetic));
    let is_near =
        |word: &str| word.len() <= 4 && word.is_ascii() && word.contains(|c: char| c.is_ascii_digit());
    let move_count: usize = words().filter_map(|word| parse_moves(word).ok()).map(|moves| moves.len()).sum();
    let other_count = words().filter(|word| parse_moves(word).is_err()).count();
    ((has_point(line) || line.matches("--").count() == 1) && !has_words(line))
        || (other_count > 0
            && (words().all(is_near) || (other_count == 1 && move_count >= 4) || move_count >= 6))
}
