//! The text of an action and of a whole procedure.

use std::{fmt, str::FromStr};

use super::{Action, Procedure, Task, TextError};
use crate::{Move, Point, Rule, Size, parse_moves};

/// One word, which [`FromStr`] reads back.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = |between| self.points().iter().map(Point::to_string).collect::<Vec<_>>().join(between);
        f.pad(&match self {
            Action::Place(_) => points(""),
            Action::Swap => "swap".into(),
            Action::Stay => "stay".into(),
            Action::Declare(count) => format!("declare:{count}"),
            Action::Offer(_) => format!("offer:{}", points(",")),
            Action::Keep(point) => format!("keep:{point}"),
        })
    }
}

/// Reads one action in either case. Points are written as in a move list.
impl FromStr for Action {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Action, TextError> {
        let word = text.trim().to_ascii_lowercase();
        let action = match word.split_once(':').unwrap_or((&word, "")) {
            ("swap", "") => Some(Action::Swap),
            ("stay", "") => Some(Action::Stay),
            ("declare", count) => count.trim().parse().ok().map(Action::Declare),
            ("offer", list) => parse_points(list).map(Action::Offer),
            ("keep", point) => point.parse().ok().map(Action::Keep),
            _ => parse_points(&word).map(Action::Place),
        };
        action.ok_or_else(|| TextError::NotAnAction(text.trim().into()))
    }
}

fn parse_points(text: &str) -> Option<Vec<Point>> {
    let moves = parse_moves(text).ok().filter(|moves| !moves.is_empty())?;
    moves.into_iter().map(Move::point).collect()
}

impl Action {
    /// Reads actions separated by spaces. Stones in neighbouring words become one action, and so do
    /// the points that follow `offer:`.
    fn parse_list(text: &str) -> Result<Vec<Action>, TextError> {
        let is_keyword = |word: &str| word.bytes().take_while(u8::is_ascii_alphabetic).count() > 1;
        let mut groups: Vec<String> = Vec::new();
        let mut open = false;
        for word in text.split_whitespace() {
            match groups.last_mut() {
                Some(group) if open && !is_keyword(word) => group.extend([" ", word]),
                _ => {
                    open = !is_keyword(word) || word.to_ascii_lowercase().starts_with("offer:");
                    groups.push(word.into());
                }
            }
        }
        groups.iter().map(|group| group.parse()).collect()
    }
}

impl Procedure {
    /// Reads an opening rule's name and the actions taken, as [`Procedure::follow`] takes them.
    pub fn parse(text: &str, rule: Rule, size: Size) -> Result<Procedure, TextError> {
        let (name, actions) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let mut procedure = Procedure::new(name.parse()?, rule, size)?;
        procedure.follow(actions)?;
        Ok(procedure)
    }

    /// Takes the actions in `text`. A `stay` may be left out before stones or offers, and may be
    /// written before Taraguchi's offers. Steps taken before an illegal one stand.
    pub fn follow(&mut self, text: &str) -> Result<(), TextError> {
        let mut actions = Action::parse_list(text)?.into_iter().peekable();
        while let Some(action) = actions.next() {
            let task = self.step().map(|step| step.task);
            match (task, &action, actions.peek()) {
                (_, Action::Place(stones), _) => self.place_all(stones, None)?,
                (Some(Task::SwapOrOffer(_)), Action::Stay, Some(Action::Offer(_))) => {}
                (Some(Task::Swap), Action::Offer(_), _) => {
                    self.apply(Action::Stay)?;
                    self.apply(action)?;
                }
                _ => self.apply(action)?,
            }
        }
        Ok(())
    }
}

/// The whole state, which [`Procedure::parse`] reads: `rif h8h9i9 swap g8 offer:g9,j9 keep:j9`.
impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule().fmt(f)?;
        self.history().iter().try_for_each(|(_, action)| write!(f, " {action}"))
    }
}
