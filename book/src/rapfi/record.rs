//! An entry's record: a tag, a value, a depth with a bound, and then a text. Fields may be left off its end.
//!
//! The text is a comment. Labels come before it as `@BTXT@`, a line for each, and a backspace. A line is
//! `x` and `y`, each a digit in base 36, and then the label.

use kagetsu_rules::{Point, Size};

/// The bytes before the text.
pub(super) const HEAD: usize = 5;
const LABELS: &str = "@BTXT@";
const BACKSPACE: char = '\u{8}';
/// In the order of their codes.
const BOUNDS: [Bound; 4] = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact];

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// Nothing.
    #[default]
    None,
    /// The true value is at most this.
    Upper,
    /// The true value is at least this.
    Lower,
    /// It is the true value.
    Exact,
}

/// What is stored about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// [`Record::PLACEHOLDER`], [`Record::NO_TAG`] or a character. It speaks for the player who has just
    /// moved: `w` wins, `l` loses, `d` draws, `x` is never to be played and `!` always. Any other is a user's.
    pub tag: i8,
    /// For the side to move. A five in `n` plies is `30000 - n`.
    pub value: i16,
    /// The depth behind the value, within 8191 either way.
    pub depth: i16,
    /// What kind of value it is.
    pub bound: Bound,
    /// The comment, or nothing.
    pub comment: String,
    /// The texts on points, in the entry's orientation. Each stands for its point's mirror images too.
    pub labels: Vec<(Point, String)>,
}

impl Default for Record {
    fn default() -> Record {
        let (comment, labels) = Default::default();
        Record { tag: Record::NO_TAG, value: 0, depth: 0, bound: Bound::None, comment, labels }
    }
}

impl Record {
    /// The tag of a record that only holds a place.
    pub const PLACEHOLDER: i8 = 0;
    /// The tag of a record with neither a result nor a mark.
    pub const NO_TAG: i8 = -1;

    /// The record with the fields that `bytes` start with, and no text.
    pub(super) fn from_fields(bytes: &[u8]) -> Record {
        let number = |at: usize| bytes.get(at..at + 2).map_or(0, |two| i16::from_le_bytes([two[0], two[1]]));
        let tag = match bytes.first().copied().unwrap_or(0) {
            tag @ (b'W' | b'L' | b'D' | b'X') => tag.to_ascii_lowercase(),
            tag => tag,
        };
        let (value, depth, bound) = (number(1), number(3) >> 2, BOUNDS[(number(3) & 3) as usize]);
        Record { tag: tag.cast_signed(), value, depth, bound, ..Record::default() }
    }

    /// Takes the comment and the labels from `text`, and returns how many labels are on no point.
    pub(super) fn set_text(&mut self, text: &str, size: Size) -> usize {
        let text = text.replace('\0', "");
        let (labels, comment) = match text.strip_prefix(LABELS) {
            Some(rest) => rest.split_once(BACKSPACE).unwrap_or((rest, "")),
            None => ("", text.as_str()),
        };
        self.comment = comment.replace(BACKSPACE, "\n");
        let label = |line: &str| {
            let mut characters = line.chars();
            let mut digit = || characters.next()?.to_digit(36).map(i64::from);
            Some((size.point(digit()?, digit()?)?, characters.as_str().to_owned()))
        };
        let lines = labels.split('\n').filter(|line| line.len() > 2);
        self.labels = lines.clone().filter_map(label).collect();
        lines.count() - self.labels.len()
    }

    /// The record's bytes, with each label on the point that `turn` takes it to.
    pub(super) fn encode(&self, turn: impl Fn(Point) -> Point) -> Vec<u8> {
        if *self == (Record { tag: Record::PLACEHOLDER, ..Record::default() }) {
            return Vec::new();
        }
        // Rapfi would not save the rest of a placeholder.
        let tag = if self.tag == Record::PLACEHOLDER { Record::NO_TAG } else { self.tag };
        let depth_and_bound = self.depth.clamp(-8192, 8191) << 2 | self.bound as i16;
        let (value, text) = (self.value.to_le_bytes(), self.text(turn));
        [&[tag.cast_unsigned()][..], &value, &depth_and_bound.to_le_bytes(), text.as_bytes()].concat()
    }

    fn text(&self, turn: impl Fn(Point) -> Point) -> String {
        let labels = self.labels.iter().filter(|(_, label)| !label.is_empty());
        let mut labels: Vec<_> = labels.map(|(point, label)| (turn(*point), label)).collect();
        labels.sort_by_key(|&(point, _)| point);
        labels.dedup();
        if labels.is_empty() && !self.comment.starts_with(LABELS) {
            return self.comment.clone();
        }
        let digit =
            |at: usize| char::from_digit(at as u32, 36).expect("no board is wider").to_ascii_uppercase();
        let line = |&(point, label): &(Point, &String)| {
            format!("{}{}{}", digit(point.col()), digit(point.row()), label.replace(['\n', BACKSPACE], " "))
        };
        let mut text = LABELS.to_owned() + &labels.iter().map(line).collect::<Vec<_>>().join("\n");
        if !self.comment.is_empty() {
            text.push(BACKSPACE);
            text.push_str(&self.comment);
        }
        text
    }
}
