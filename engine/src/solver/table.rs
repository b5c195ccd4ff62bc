//! The proof and disproof numbers that all threads share.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use kagetsu_rules::Point;

/// The largest number of a position that is still open.
pub(super) const HUGE: f32 = 1e30;

/// Estimates of the work left to prove a win, and to prove that there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

/// What is known of a position, for the attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Open(Numbers),
    /// `length` counts the attacking moves up to the five. `best` is the move to make, unless fours
    /// alone win or the defender is to move.
    Won {
        length: u16,
        best: Option<Point>,
    },
    Failed,
}

impl Value {
    pub fn is_open(self) -> bool {
        matches!(self, Value::Open(_))
    }
}

/// A [`Value`] in the low 56 bits, then two bits of kind, the exhaustive flag, and five bits of work.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const KIND: u32 = 56;
    const EXHAUSTIVE: u64 = 1 << 58;
    const WORK: u32 = 59;
    /// A positive float without its last three bits.
    const NUMBER: u32 = 28;

    fn new(value: Value, exhaustive: bool, work: u64) -> Packed {
        let short = |number: f32| u64::from(number.to_bits() >> 3);
        let (kind, low, high) = match value {
            Value::Open(numbers) => (1, short(numbers.proof), short(numbers.disproof)),
            Value::Won { length, best } => (2, length.into(), best.map_or(0, Point::index) as u64),
            Value::Failed => (3, 0, 0),
        };
        let flag = if exhaustive { Packed::EXHAUSTIVE } else { 0 };
        Packed(low | high << Packed::NUMBER | kind << Packed::KIND | flag | work.min(31) << Packed::WORK)
    }

    fn value(self) -> Option<Value> {
        let [low, high] = [0, Packed::NUMBER].map(|shift| (self.0 >> shift) as u32 % (1 << Packed::NUMBER));
        let [proof, disproof] = [low, high].map(|short| f32::from_bits(short << 3));
        match self.0 >> Packed::KIND & 3 {
            0 => None,
            1 => Some(Value::Open(Numbers { proof, disproof })),
            2 => Some(Value::Won {
                length: low as u16,
                best: (high != 0).then(|| Point::from_index(high as usize)),
            }),
            _ => Some(Value::Failed),
        }
    }

    /// The value, unless it comes from a narrower search than the one that asks.
    fn value_for(self, exhaustive: bool) -> Option<Value> {
        let wide_enough = !exhaustive || self.0 & Packed::EXHAUSTIVE != 0;
        self.value().filter(|value| wide_enough || matches!(value, Value::Won { .. }))
    }

    fn work(self) -> u64 {
        self.0 >> Packed::WORK
    }
}

/// The key is stored XOR the data, so that a slot torn by two writers matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    fn read(&self) -> (u64, Packed) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, Packed(data))
    }

    fn write(&self, key: u64, packed: Packed) {
        self.check.store(key ^ packed.0, Relaxed);
        self.data.store(packed.0, Relaxed);
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A table that starts small and grows with the search, so that an easy position costs no time to
/// set up and stays in the CPU's cache.
pub(super) struct ProofTable {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    /// How many threads are below each position, by a few bits of its key.
    visitors: Vec<AtomicU8>,
}

impl ProofTable {
    const FIRST_BUCKETS: usize = 256;
    const GROWTH: usize = 4;
    const VISITORS: usize = 4096;

    /// A table of at most `bytes`, and a quarter more while it grows.
    pub fn new(bytes: usize) -> ProofTable {
        let max_buckets = (bytes / size_of::<Bucket>()).max(ProofTable::FIRST_BUCKETS);
        ProofTable { buckets: Vec::new(), max_buckets, visitors: Vec::new() }
    }

    /// The number of positions at which the table should grow, if it can.
    pub fn crowded_at(&self) -> Option<u64> {
        (self.buckets.len() < self.max_buckets).then_some(2 * self.buckets.len() as u64)
    }

    /// The positions that the table can hold when it has grown.
    pub fn most_positions(&self) -> u64 {
        4 * self.max_buckets as u64
    }

    pub fn clear(&mut self) {
        self.buckets = Vec::new();
    }

    pub fn grow(&mut self) {
        let mut length = self.max_buckets;
        while length / ProofTable::GROWTH > self.buckets.len().max(ProofTable::FIRST_BUCKETS / 2) {
            length /= ProofTable::GROWTH;
        }
        let old = std::mem::replace(&mut self.buckets, (0..length).map(|_| Bucket::default()).collect());
        for (key, packed) in old.iter().flat_map(|bucket| &bucket.0).map(Slot::read) {
            if packed.0 != 0 {
                self.slot(key).write(key, packed);
            }
        }
        self.visitors.resize_with(ProofTable::VISITORS, AtomicU8::default);
    }

    fn bucket(&self, key: u64) -> &[Slot] {
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        self.buckets.get(index as usize).map_or(&[], |bucket| &bucket.0)
    }

    /// The slot that holds `key`, or else the one that cost least to fill.
    fn slot(&self, key: u64) -> &Slot {
        let worth = |slot: &&Slot| match slot.read() {
            (found, _) if found == key => 0,
            (_, packed) => 1 + packed.work(),
        };
        self.bucket(key).iter().min_by_key(worth).expect("the table has grown before the first store")
    }

    #[inline]
    pub fn get(&self, key: u64, exhaustive: bool) -> Option<Value> {
        self.bucket(key).iter().map(Slot::read).find(|&(found, _)| found == key)?.1.value_for(exhaustive)
    }

    /// Stores a value that took `nodes` to find, and returns whether the position is new.
    pub fn put(&self, key: u64, exhaustive: bool, value: Value, nodes: u64) -> bool {
        let slot = self.slot(key);
        let (found, old) = slot.read();
        // A proof is needed again when the line is written out, so it outranks other results.
        let bonus = if matches!(value, Value::Won { .. }) { 6 } else { 1 };
        let mut work = u64::from((nodes + 1).ilog2()) + bonus;
        if found == key {
            if old.value_for(exhaustive).is_some_and(|old| !old.is_open()) {
                return false;
            }
            work = work.max(old.work());
        }
        slot.write(key, Packed::new(value, exhaustive, work));
        found != key
    }

    pub fn visitors(&self, key: u64) -> &AtomicU8 {
        &self.visitors[key as usize % ProofTable::VISITORS]
    }
}
