//! The game's clock, as the manager announces it and as far as it does not.

use std::time::Duration;

use kagetsu_engine::Clock;

use crate::wire::Key;

/// Times as announced, and what has been spent since.
#[derive(Debug, Default)]
pub struct Timekeeper {
    turn: Option<Duration>,
    whole_game: Option<Duration>,
    increment: Option<Duration>,
    /// A `time_left` that no move has used yet. The inner `None` is no limit.
    announced: Option<Option<Duration>>,
    /// What should be left after the last move, before any increment.
    expected: Option<Duration>,
    /// By how much the last two announcements exceeded what was expected.
    gains: [Option<Duration>; 2],
}

/// A negative time, which managers send once it has run out, is no time.
fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.clamp(0, Key::UNLIMITED_TIME).unsigned_abs())
}

fn limit(milliseconds: i64) -> Option<Duration> {
    (milliseconds < Key::UNLIMITED_TIME).then(|| duration(milliseconds))
}

impl Timekeeper {
    pub fn set_turn(&mut self, milliseconds: i64) {
        self.turn = Some(duration(milliseconds));
    }

    pub fn set_whole_game(&mut self, milliseconds: i64) {
        self.whole_game = limit(milliseconds).filter(|time| !time.is_zero());
        self.new_game();
    }

    pub fn set_increment(&mut self, milliseconds: i64) {
        self.increment = Some(duration(milliseconds));
    }

    pub fn set_left(&mut self, milliseconds: i64) {
        self.announced = Some(limit(milliseconds));
    }

    /// Forgets the last game. An unused `time_left` stays: Yixin-Board sends it before `START`.
    pub fn new_game(&mut self) {
        (self.expected, self.gains) = (None, [None; 2]);
    }

    /// The most that an ordinary move is likely to get. It stays the same all game.
    pub fn usual_move(&self) -> Option<Duration> {
        let share = self.whole_game.map(|time| time / 16 + self.increment.unwrap_or_default());
        self.turn.into_iter().chain(share).min()
    }

    /// The clock for the next move.
    pub fn clock(&self) -> Clock {
        let mut clock = Clock::default();
        clock.turn = self.turn;
        // The smaller of two gains, because an undo or a changed setting gives time back only once.
        let inferred = self.latest_gains().into_iter().flatten().min();
        clock.increment = self.increment.or(inferred).unwrap_or_default();
        let kept = self.expected.map(|left| left + self.increment.unwrap_or_default());
        clock.remaining = self.announced.unwrap_or(kept.or(self.whole_game));
        clock
    }

    /// c-gomoku-cli adds its increment to `time_left` and never names it. The manager charges a move
    /// at least what was measured here, so a gain errs on the safe side.
    fn latest_gains(&self) -> [Option<Duration>; 2] {
        match (self.announced.flatten(), self.expected.or(self.whole_game)) {
            (Some(left), Some(expected)) => [Some(left.saturating_sub(expected)), self.gains[0]],
            _ => self.gains,
        }
    }

    /// Charges a move to the clock that [`Timekeeper::clock`] gave for it.
    pub fn charge(&mut self, used: Duration) {
        let left = self.clock().remaining.map(|left| left.saturating_sub(used));
        (self.gains, self.expected, self.announced) = (self.latest_gains(), left, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time left and the increment that each move is given, when each takes 300 ms.
    fn moves(keeper: &mut Timekeeper, announced: &[Option<i64>]) -> Vec<(u128, u128)> {
        let play = |left: &Option<i64>| {
            left.iter().for_each(|&left| keeper.set_left(left));
            let clock = keeper.clock();
            keeper.charge(Duration::from_millis(300));
            (clock.remaining.unwrap().as_millis(), clock.increment.as_millis())
        };
        announced.iter().map(play).collect()
    }

    fn ten_seconds() -> Timekeeper {
        let mut keeper = Timekeeper::default();
        keeper.set_whole_game(10_000);
        keeper
    }

    #[test]
    fn an_unannounced_increment_is_inferred_from_the_first_move() {
        let seen = moves(&mut ten_seconds(), &[Some(10_100), Some(9_899), Some(9_699)]);
        assert_eq!(seen, [(10_100, 100), (9_899, 99), (9_699, 99)]);
    }

    #[test]
    fn time_given_back_once_is_no_increment() {
        let seen = moves(&mut ten_seconds(), &[Some(9_990), Some(9_680), Some(9_990), Some(9_680)]);
        assert!(seen.iter().all(|&(_, increment)| increment == 0), "{seen:?}");
    }

    #[test]
    fn an_announced_increment_is_believed() {
        let mut keeper = ten_seconds();
        keeper.set_increment(0);
        assert_eq!(moves(&mut keeper, &[Some(10_100)]), [(10_100, 0)]);
    }

    #[test]
    fn the_clock_runs_down_without_announcements_and_restarts_with_the_game() {
        let mut keeper = ten_seconds();
        keeper.set_increment(50);
        assert_eq!(moves(&mut keeper, &[None, None, Some(-944)]), [(10_000, 50), (9_750, 50), (0, 50)]);
        keeper.new_game();
        assert_eq!(moves(&mut keeper, &[None]), [(10_000, 50)]);
    }

    #[test]
    fn the_largest_time_left_is_no_limit() {
        let mut keeper = ten_seconds();
        keeper.set_left(Key::UNLIMITED_TIME);
        assert_eq!(keeper.clock().remaining, None);
    }
}
