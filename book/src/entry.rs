//! All that a book says of one position.

use kagetsu_rules::{Move, Point};

use crate::Value;

/// Parts two labels that met on one point.
const LABEL_JOINT: char = '/';

/// All that a book says of one position. Its points are in the key's orientation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The position's worth for the side to move.
    pub value: Value,
    /// A character that marks the move which led here, such as `x` for one never to play and `!` for
    /// one always to play. [`Entry::PLACEHOLDER`] is no mark.
    pub mark: Option<u8>,
    /// Text about the position.
    pub comment: String,
    /// Texts drawn on the board, each under its [`Frame::representative`](crate::Frame::representative).
    pub labels: Vec<(Point, String)>,
    /// The moves that were entered from here, the main one first, each as its
    /// [`Frame::stored_move`](crate::Frame::stored_move). A position that is in the book is a next
    /// move even if it is not listed.
    pub moves: Vec<Move>,
    /// Where the book has been grown, the best move that had no value among `moves`, with its worth
    /// for the side to move. It has no move if none was left.
    pub rest: Option<Value>,
}

impl Entry {
    /// The mark of a record that Rapfi keeps empty.
    pub const PLACEHOLDER: u8 = 0;
    /// The mark of a move never to play.
    pub const NEVER: u8 = b'x';
    /// The mark of a move always to play.
    pub const ALWAYS: u8 = b'!';
    /// The longest comment, in bytes.
    pub const MAX_COMMENT: usize = 1 << 20;
    /// The longest label, in bytes.
    pub const MAX_LABEL: usize = u16::MAX as usize;

    /// An entry of only a value.
    pub fn of(value: Value) -> Entry {
        Entry { value, ..Entry::default() }
    }

    /// The mark, unless it is a placeholder.
    pub fn shown_mark(&self) -> Option<char> {
        self.mark.filter(|&mark| mark != Entry::PLACEHOLDER).map(char::from)
    }

    /// The label that is stored under `point`.
    pub fn label(&self, point: Point) -> Option<&str> {
        self.labels.iter().find(|label| label.0 == point).map(|label| &*label.1)
    }

    /// Adds `text` to the comment on a line of its own, unless those lines are there already.
    pub fn add_comment(&mut self, text: &str) {
        let lines = |text: &str| format!("\n{text}\n");
        if self.comment.is_empty() || lines(text).contains(&lines(&self.comment)) {
            self.comment = text.into();
        } else if !text.is_empty() && !lines(&self.comment).contains(&lines(text)) {
            self.comment = format!("{}\n{text}", self.comment);
        }
    }

    /// Labels `point`. A different label there is kept too, as in `A/B`.
    pub fn add_label(&mut self, point: Point, text: &str) {
        let Some((_, label)) = self.labels.iter_mut().find(|label| label.0 == point) else {
            return self.labels.push((point, text.into()));
        };
        for part in text.split(LABEL_JOINT) {
            if !label.split(LABEL_JOINT).any(|own| own == part) {
                *label = format!("{label}{LABEL_JOINT}{part}");
            }
        }
    }

    /// Lists a move after the others, unless it is listed.
    pub fn add_move(&mut self, stored: Move) {
        if !self.moves.contains(&stored) {
            self.moves.push(stored);
        }
    }

    /// Takes in what `other` says. No text is lost, the better value is kept, and a mark stays.
    pub fn absorb(&mut self, other: &Entry) {
        if other.value.replaces(&self.value) {
            self.value = other.value;
        }
        if self.shown_mark().is_none() && other.mark != Some(Entry::PLACEHOLDER) {
            self.mark = other.mark;
        }
        self.add_comment(&other.comment);
        other.labels.iter().for_each(|(point, text)| self.add_label(*point, text));
        other.moves.iter().for_each(|&stored| self.add_move(stored));
        let merit = |rest: &Value| {
            (rest.best.is_none_or(|point| !self.moves.contains(&point.into())), rest.depth, rest.nodes)
        };
        self.rest = other.rest.into_iter().chain(self.rest).max_by_key(merit);
    }
}
