//! An entry as a record of Rapfi's, and back.

use crate::{
    Bound, Entry, Frame, Outcome, Value,
    rapfi::{self, Record},
};

/// Rapfi's tag speaks for the player who has just moved, and an outcome for the side to move.
const TAGS: [(u8, Outcome); 3] = [(b'w', Outcome::Loss), (b'l', Outcome::Win), (b'd', Outcome::Draw)];
const BOUNDS: [rapfi::Bound; 4] =
    [rapfi::Bound::None, rapfi::Bound::Upper, rapfi::Bound::Lower, rapfi::Bound::Exact];

impl Entry {
    /// What `record` says of the position of `frame`. Its result is only seen.
    pub fn from_rapfi(record: Record, frame: &Frame) -> Entry {
        let tag = (record.tag != Record::NO_TAG).then_some(record.tag.cast_unsigned());
        let outcome = TAGS.iter().find(|each| Some(each.0) == tag).map(|each| each.1);
        let bound = Bound::ALL[record.bound as usize];
        let value = Value { score: record.value, depth: record.depth, bound, outcome, ..Value::default() };
        let mut entry =
            Entry { mark: tag.filter(|_| outcome.is_none()), comment: record.comment, ..Entry::of(value) };
        record.labels.iter().for_each(|(point, text)| entry.add_label(frame.representative(*point), text));
        entry
    }

    /// The entry as Rapfi holds it, in the key's orientation. A result takes the place of a mark.
    pub fn to_rapfi(&self) -> Record {
        let result = TAGS.iter().find(|each| Some(each.1) == self.value.outcome).map(|each| each.0);
        Record {
            tag: result.or(self.mark).map_or(Record::NO_TAG, u8::cast_signed),
            value: self.value.score,
            depth: self.value.depth,
            bound: BOUNDS[self.value.bound as usize],
            comment: self.comment.clone(),
            labels: self.labels.clone(),
        }
    }
}
