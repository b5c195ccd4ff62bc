//! How long a search may take. The engine reads the clock only here.

use std::time::Duration;

use kagetsu_rules::Position;
/// `std::time::Instant`, except in a browser.
pub use web_time::Instant;

use crate::{Clock, Request, params};

/// What is kept back from every limit of a clock, for the pipe and the scheduler.
const LAG: Duration = Duration::from_millis(25);
/// What a manager charges even for a move made at once. The time that the longest possible game would
/// cost at this rate is never spent.
const ROUND_TRIP: Duration = Duration::from_millis(1);
/// The most nodes for the score of a forced move: too few for anyone to notice the wait.
const FORCED_MOVE_NODES: u64 = 20_000;

/// The times at which a search should and must end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    started: Instant,
    /// What an ordinary move deserves, if time saved now can be used later.
    target: Option<Duration>,
    deadline: Option<Duration>,
}

impl Timer {
    pub(crate) fn new(request: &Request, position: &Position) -> Timer {
        let (limits, started, stones) = (&request.limits, request.started, position.stone_count());
        let moves_left = (request.stone_limit(position) - stones).div_ceil(2) as u32;
        let (target, deadline) = limits.clock.map_or((None, None), |clock| allot(clock, stones, moves_left));
        let deadline = deadline.into_iter().chain(limits.time).min();
        Timer { started: started.unwrap_or_else(Instant::now), target, deadline }
    }

    /// Starts now, and is out after `time`.
    pub(crate) fn after(time: Option<Duration>) -> Timer {
        Timer { started: Instant::now(), target: None, deadline: time }
    }

    pub(crate) fn started(&self) -> Instant {
        self.started
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// The time that the search will use in full, if what it saved could not be used later.
    pub(crate) fn fixed(&self) -> Option<Duration> {
        self.deadline.filter(|&deadline| self.target.is_none_or(|target| target >= deadline))
    }

    /// Whether the search is too short for other threads to join it. On a busy machine, waking them
    /// and waiting for them takes a turn of the scheduler each, move after move.
    pub(crate) fn is_brief(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline < 2 * LAG)
    }

    /// The nodes in which to find the score of a forced move. They take about a fiftieth of an ordinary
    /// move's time at most, since a node takes about a microsecond.
    pub(crate) fn forced_move_nodes(&self) -> u64 {
        let by_time = self.target.map_or(u128::MAX, |target| target.as_micros() / 50);
        by_time.min(FORCED_MOVE_NODES.into()) as u64
    }

    pub(crate) fn is_out(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    /// Whether `percent` of an ordinary move's time has gone, so that no new depth should start.
    pub(crate) fn has_used(&self, percent: u32) -> bool {
        self.target.is_some_and(|target| self.elapsed() >= (target / 100).saturating_mul(percent))
    }
}

/// The target and the deadline of a move.
fn allot(clock: Clock, stones: usize, moves_left: u32) -> (Option<Duration>, Option<Duration>) {
    let safe = |limit: Duration| (limit - limit / 50).saturating_sub(LAG.min(limit / 2));
    let turn = clock.turn.map(safe);
    let toll = ROUND_TRIP.saturating_sub(clock.increment) * moves_left;
    let Some(remaining) = clock.remaining.map(|left| safe(left.saturating_sub(toll))) else {
        return (None, turn);
    };
    let parts = params::clock_parts() as u32 + stones as u32 / params::clock_stones_per_part() as u32;
    let share =
        ((remaining - reserve(remaining, clock.increment, stones)) / parts).saturating_add(clock.increment);
    let deadline = share
        .saturating_mul(params::clock_most_shares() as u32)
        .min(remaining / params::clock_most_part() as u32)
        .min(turn.unwrap_or(Duration::MAX));
    (Some(share / 100 * params::clock_target_percent() as u32), Some(deadline))
}

/// What is set aside for the lag of the moves still to come. A clock too short for that gives half
/// at first, since most games end early, and nearly all in a long game.
fn reserve(remaining: Duration, increment: Duration, stones: usize) -> Duration {
    const LONG_GAME: u32 = 200;
    let played = (stones as u32).min(LONG_GAME - 40);
    let most = remaining / 2 + remaining / (2 * (LONG_GAME - 30)) * played;
    (LAG.saturating_sub(increment) * ((LONG_GAME - played) / 2)).min(most)
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Rule, Size};

    use super::*;
    use crate::Limits;

    #[test]
    fn a_game_of_200_stones_fits_a_short_clock_with_lag_on_every_move() {
        let mut remaining = Duration::from_secs(20);
        for stones in (0..200).step_by(2) {
            let clock =
                Clock { turn: Some(Duration::from_secs(5)), remaining: Some(remaining), ..Clock::default() };
            let (target, deadline) = allot(clock, stones, (200 - stones as u32) / 2);
            let used = (target.unwrap() * 2).min(deadline.unwrap()) + Duration::from_millis(10);
            remaining = remaining.checked_sub(used).expect("time is left");
        }
    }

    #[test]
    fn a_millisecond_is_kept_for_every_move_that_may_follow() {
        let clock = |remaining, increment| {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            Clock { turn: None, remaining: Some(remaining), increment }
        };
        let deadline = |clock, draw_after| {
            let mut request = Request::new(Limits { clock: Some(clock), ..Limits::default() });
            request.draw_after = draw_after;
            Timer::new(&request, &Position::new(Rule::Renju, Size::RENJU)).deadline
        };
        let without_toll = |clock| allot(clock, 0, 0).1;
        assert_eq!(deadline(clock(1000, 0), None), without_toll(clock(1000 - 113, 0)));
        assert_eq!(deadline(clock(1000, 0), Some(200)), without_toll(clock(1000 - 100, 0)));
        assert_eq!(deadline(clock(60, 0), Some(200)), Some(Duration::ZERO));
        assert_eq!(deadline(clock(60, 100), Some(200)), without_toll(clock(60, 100)));
    }

    #[test]
    fn the_deadline_is_inside_every_limit() {
        let times = [0, 1, 30, 1000, u64::MAX].map(Duration::from_millis);
        for (turn, remaining) in times.into_iter().flat_map(|turn| times.map(|remaining| (turn, remaining))) {
            for increment in times {
                let (_, deadline) =
                    allot(Clock { turn: Some(turn), remaining: Some(remaining), increment }, 0, 0);
                let limit = turn.min(remaining);
                assert!(deadline.unwrap() < limit || (limit.is_zero() && deadline == Some(limit)));
            }
        }
    }
}
