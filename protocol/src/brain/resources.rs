//! Threads and memory: what was asked for, and what fits.

use std::{sync::OnceLock, thread, time::Duration};

use kagetsu_engine::{Clock, Engine};

use super::settings::{ResourceOptions, Settings};

const MIB: usize = 1 << 20;
/// The largest transposition table on any machine.
const LARGEST_HASH: usize = 1 << if usize::BITS > 32 { 36 } else { 30 };
/// The queue of commands, the longest line, and the two threads' stacks as far as they are used.
const OWN_BYTES: usize = 2 * MIB;
/// Used even if `max_memory` has no room for it, since the process cannot shrink any further.
const SMALLEST_HASH: usize = MIB / 4;
/// The bounds of a table that is sized to the clock. The upper one is raised by a `max_memory`.
const FITTED_HASH: (usize, usize) = (4 * MIB, 256 * MIB);
const FITTED_HASH_WITH_MEMORY: usize = 1024 * MIB;
/// The table keeps what it knows from move to move, so it has room for this many.
const MOVES_KEPT: u32 = 2;
/// The fresh memory that even a busy virtual machine hands out in a millisecond.
const FRESH_BYTES_PER_MILLISECOND: usize = MIB / 8;

/// More threads than the machine runs at once only make a search overrun its time.
pub fn max_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(Engine::MAX_THREADS)
}

/// The largest transposition table on this machine.
pub fn max_hash() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    let share = |memory: u64| (memory / 4 * 3).min(LARGEST_HASH as u64) as usize;
    *BYTES.get_or_init(|| memory_limit().map_or(LARGEST_HASH, share))
}

/// The memory of this machine or container. Linux grants more than that, and later kills the
/// process for using it.
#[cfg(target_os = "linux")]
fn memory_limit() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // The total is 0 where the system does not tell it, and the container's limit needs it.
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    Some(system.cgroup_limits().map_or(machine, |container| container.total_memory))
}

/// Elsewhere an allocation that is too large fails, and the engine tries a smaller one.
#[cfg(not(target_os = "linux"))]
fn memory_limit() -> Option<u64> {
    None
}

/// What the engine gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allocation {
    pub threads: usize,
    pub hash: usize,
    /// The requests that were not met.
    pub warnings: Vec<String>,
}

impl Allocation {
    /// It depends on the settings alone, so a reused process searches as a fresh one does.
    pub fn new(settings: &Settings) -> Allocation {
        let ResourceOptions { threads: asked, hash: asked_hash, memory } = settings.resources;
        let needed = |threads| OWN_BYTES + Engine::overhead_bytes(threads);
        let fits = |&threads: &usize| memory.is_none_or(|limit| needed(threads) + SMALLEST_HASH <= limit);
        let asked = asked.unwrap_or(1);
        let most = if asked > 1 { asked.min(max_threads()) } else { 1 };
        let fitting = (1..=most).rev().find(fits);
        let threads = fitting.unwrap_or(1);
        let room = memory.map_or(usize::MAX, |limit| limit.saturating_sub(needed(threads)));
        let wanted = asked_hash.unwrap_or_else(|| fitted_hash(settings, threads));
        let hash = wanted.min(room).min(max_hash()).max(SMALLEST_HASH);

        let mut warnings = Vec::new();
        if fitting.is_none() {
            let least = (needed(1) + SMALLEST_HASH).div_ceil(MIB);
            warnings.push(format!("max_memory is too small: Kagetsu may use up to {least} MiB"));
        }
        if threads < asked {
            warnings.push(format!(
                "thread_num {asked} is more than the machine or max_memory allows: using {threads}"
            ));
        }
        if asked_hash.is_some_and(|asked| hash < asked) {
            warnings.push(format!("hash_size is too large: using {} KiB", hash / 1024));
        }
        Allocation { threads, hash, warnings }
    }

    /// The table for a move on `clock`, when the engine has one of `present` bytes.
    ///
    /// A search's first nodes touch all of a new table, which the system then has to zero. So a
    /// table grows only as far as the move can pay for, and the rest waits for a move with more time.
    pub fn affordable_hash(&self, clock: Option<Clock>, present: usize) -> usize {
        let spare = |clock: Clock| clock.turn.into_iter().chain(clock.remaining.map(|left| left / 8)).min();
        let milliseconds = clock.and_then(spare).unwrap_or(Duration::MAX).as_millis();
        let fresh =
            usize::try_from(milliseconds).unwrap_or(usize::MAX).saturating_mul(FRESH_BYTES_PER_MILLISECOND);
        // Whole doublings, because each step empties the table.
        self.hash.min(present.max(1 << fresh.max(FITTED_HASH.0).ilog2()))
    }
}

/// A table far larger than a search can fill only costs time: every page is faulted in on the clock.
fn fitted_hash(settings: &Settings, threads: usize) -> usize {
    let (least, most) = FITTED_HASH;
    let mut limits = settings.usual_limits();
    limits.time = limits.time.map(|time| time.saturating_mul(MOVES_KEPT));
    let Some(bytes) = Engine::useful_hash_bytes(&limits, threads) else { return most };
    let most = if settings.resources.memory.is_some() { FITTED_HASH_WITH_MEMORY } else { most };
    bytes.clamp(least, most).next_power_of_two()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Key;

    fn settings(values: &[(Key, i64)]) -> Settings {
        let mut settings = Settings::default();
        values.iter().for_each(|&(key, value)| assert_eq!(settings.set(key, value), None));
        settings
    }

    #[test]
    fn without_hash_size_the_table_follows_the_limits() {
        let hash = |values: &[(Key, i64)]| Allocation::new(&settings(values)).hash / MIB;
        assert_eq!(hash(&[(Key::TimeoutTurn, 0)]), 4);
        assert_eq!(hash(&[(Key::TimeoutMatch, 10_000), (Key::TimeoutTurn, 2000)]), 32);
        assert_eq!(hash(&[(Key::MaxNode, 1_000_000)]), 64);
        assert_eq!(hash(&[(Key::MaxDepth, 20)]), 256);
        assert_eq!(
            hash(&[(Key::TimeoutTurn, 600_000), (Key::MaxMemory, 4 << 30)]),
            1024.min(max_hash() / MIB)
        );
    }

    #[test]
    fn a_hurried_move_gets_no_large_new_table_but_keeps_an_old_one() {
        let allocation = Allocation::new(&settings(&[(Key::HashSize, 300 << 10)]));
        let hash = |left, present| {
            let clock = settings(&[(Key::TimeLeft, left)]).time.clock();
            allocation.affordable_hash(Some(clock), present * MIB) / MIB
        };
        assert_eq!(
            [hash(0, 0), hash(0, 300), hash(0, 500), hash(5000, 4), hash(60_000, 4)],
            [4, 300, 300, 64, 300]
        );
        assert_eq!(allocation.affordable_hash(None, 0), 300 * MIB);
    }
}
