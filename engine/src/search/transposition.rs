//! The transposition table, which all threads share, without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kagetsu_eval::Estimate;
use kagetsu_rules::Point;

use crate::{
    memory,
    params::{self, PLY},
    score::WIN_FLOOR,
};

/// A bucket is one cache line of four slots. A slot is its data, and a word that holds the low
/// [`KEY_BITS`] of its key XOR its folded data, so that a slot torn by two writers matches no key.
const BUCKET_WORDS: usize = 8;
/// The estimate's fall and rise take the place of the key's top bits, which have chosen the bucket.
const KEY_BITS: u32 = 48;
const LAST_GENERATION: u64 = (1 << 11) - 1;
/// Depths are stored in this unit.
const DEPTH_GRAIN: i32 = PLY / 8;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: only the static value is known.
    None = 0,
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What a search of a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(super) estimate: Estimate,
    pub(super) best: Option<Point>,
    pub(super) depth: i32,
    /// Whether the position was ever on a main line.
    pub(super) was_pv: bool,
}

impl Entry {
    /// The entry of a position that has been evaluated but not searched.
    #[inline]
    pub(super) fn unsearched(estimate: Estimate) -> Entry {
        Entry { score: 0, bound: Bound::None, estimate, best: None, depth: 0, was_pv: false }
    }

    /// Whether the true score is known to be on the same side of `threshold` as the stored one.
    #[inline]
    pub(super) fn settles(&self, threshold: i32) -> bool {
        self.bound as u8 & if self.score >= threshold { Bound::Lower } else { Bound::Upper } as u8 != 0
    }

    /// A win is stored as its distance from the position, not from the root.
    #[inline]
    fn shift_mate(score: i32, plies: i32) -> i32 {
        if score.abs() >= WIN_FLOOR { score + score.signum() * plies } else { score }
    }

    #[inline]
    fn pack(&self, ply: usize, generation: u64) -> u64 {
        u64::from(Entry::shift_mate(self.score, ply as i32) as u16)
            | u64::from(self.estimate.value as u16 & 0x3fff) << 16
            | (self.best.map_or(0, Point::index) as u64) << 30
            | ((self.depth / DEPTH_GRAIN).clamp(0, 1023) as u64) << 40
            | (self.bound as u64) << 50
            | u64::from(self.was_pv) << 52
            | generation << 53
    }

    /// The word that goes with `data` in the slot of `key`.
    #[inline]
    fn check(&self, key: u64, data: u64) -> u64 {
        let swings = u16::from_le_bytes([self.estimate.fall as u8, self.estimate.rise as u8]);
        (key % (1 << KEY_BITS) + (u64::from(swings) << KEY_BITS)) ^ fold(data)
    }

    #[inline]
    fn unpack(data: u64, check: u64, ply: usize) -> Entry {
        let [.., fall, rise] = check.to_le_bytes().map(u8::cast_signed);
        let best = (data >> 30) as usize % Point::INDICES;
        Entry {
            score: Entry::shift_mate(i32::from(data as i16), -(ply as i32)),
            estimate: Estimate { value: i32::from((data >> 14) as i16 >> 2), fall, rise },
            best: (best != 0).then_some(Point::from_index(best)),
            depth: depth_of(data),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 50 & 3) as usize],
            was_pv: data >> 52 & 1 != 0,
        }
    }
}

/// All of `data`, in as many bits as a slot keeps of its key.
#[inline]
fn fold(data: u64) -> u64 {
    (data ^ data >> KEY_BITS) % (1 << KEY_BITS)
}

#[inline]
fn is_slot_of(key: u64, data: u64, check: u64) -> bool {
    (key ^ check) % (1 << KEY_BITS) == fold(data)
}

#[inline]
fn depth_of(data: u64) -> i32 {
    (data >> 40 & 1023) as i32 * DEPTH_GRAIN
}

pub(super) struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The words before the first cache line.
    skipped: usize,
    buckets: usize,
    /// Counts searches. Slots from before `oldest_valid` are empty, which makes clearing free.
    generation: u64,
    oldest_valid: u64,
}

impl TranspositionTable {
    /// A table of about `bytes`, or less if the system has no more.
    pub(super) fn new(bytes: usize) -> TranspositionTable {
        let words = memory::zeroed_words((bytes / size_of::<u64>()).max(2 * BUCKET_WORDS));
        let skipped = words.as_ptr().align_offset(BUCKET_WORDS * size_of::<u64>()) % BUCKET_WORDS;
        let buckets = words.len() / BUCKET_WORDS - 1;
        TranspositionTable { words, skipped, buckets, generation: 1, oldest_valid: 1 }
    }

    /// Forgets every entry. It returns false if the table has too few generations left for a game,
    /// and must be replaced.
    #[must_use]
    pub(super) fn clear(&mut self) -> bool {
        self.generation += 1;
        self.oldest_valid = self.generation;
        self.generation < LAST_GENERATION / 2
    }

    /// Ages the entries for a new search. It returns false if the table must be replaced.
    #[must_use]
    pub(super) fn age(&mut self) -> bool {
        self.generation += 1;
        self.generation <= LAST_GENERATION
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; BUCKET_WORDS] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.skipped + index * BUCKET_WORDS..].first_chunk().expect("buckets are whole")
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        memory::prefetch(&self.bucket(key)[0]);
    }

    /// The entry of the position with `key`, which lies `ply` moves from the root.
    #[inline]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        self.bucket(key).as_chunks().0.iter().find_map(|[data, check]| {
            let (data, check) = (data.load(Relaxed), check.load(Relaxed));
            (is_slot_of(key, data, check) && data >> 53 >= self.oldest_valid)
                .then(|| Entry::unpack(data, check, ply))
        })
    }

    /// Stores `entry` over the same position's, unless that is much deeper, or else over the
    /// bucket's shallowest and oldest.
    #[inline]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots: &[[AtomicU64; 2]] = self.bucket(key).as_chunks().0;
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let (data, check) = (slot[0].load(Relaxed), slot[1].load(Relaxed));
            let (valid, age) = (data >> 53 >= self.oldest_valid, (self.generation - (data >> 53)) as i32);
            if valid && is_slot_of(key, data, check) {
                let old = Entry::unpack(data, check, ply);
                let decisive = entry.bound == Bound::Exact || entry.score.abs() >= WIN_FLOOR;
                if !decisive && age == 0 && entry.depth + params::table_keep_depth() < old.depth {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if valid { depth_of(data) - params::table_age_depth() * age } else { i32::MIN };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = entry.pack(ply, self.generation);
        victim[0].store(data, Relaxed);
        victim[1].store(entry.check(key, data), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    #[test]
    fn entries_read_back_with_wins_counted_from_the_new_root() {
        let mut table = TranspositionTable::new(1 << 12);
        let best = Point::new(21, 21);
        let entry = Entry {
            score: 9 - WIN,
            bound: Bound::Upper,
            estimate: Estimate { value: -6000, fall: -24, rise: 24 },
            best,
            depth: 100 * PLY,
            was_pv: true,
        };
        table.store(7, 5, entry);
        assert_eq!(table.probe(7, 5), Some(entry));
        assert_eq!(table.probe(7, 3), Some(Entry { score: 7 - WIN, ..entry }));
        assert_eq!(table.probe(8, 5), None);
        assert!(table.age() && table.probe(7, 5).is_some());
        assert!(table.clear() && table.probe(7, 5).is_none());
    }

    #[test]
    fn a_size_that_the_system_refuses_shrinks() {
        assert!(TranspositionTable::new(usize::MAX).buckets > 0);
    }
}
