//! One player's clock in one game.

use std::time::Duration;

use kagetsu_protocol::wire::Key;

use crate::Player;

/// A clock with only a limit a move is announced as a match of this many such moves, since some
/// engines do not move at all when the match has no limit.
const AMPLE_MOVES: u64 = 1000;

pub(super) struct Clock<'a> {
    player: &'a Player,
    /// All the time used, and all the time granted. The tolerance forgives no time, so it cannot
    /// be lived on.
    used: Duration,
    granted: Duration,
}

impl<'a> Clock<'a> {
    pub fn new(player: &'a Player) -> Clock<'a> {
        Clock { player, used: Duration::ZERO, granted: Duration::from_millis(player.clock.match_ms) }
    }

    /// The value of `INFO timeout_match`.
    pub fn announced_ms(&self) -> u64 {
        match self.player.clock.match_ms {
            0 => (self.player.clock.turn_ms * AMPLE_MOVES).min(Key::UNLIMITED_TIME as u64),
            limit => limit,
        }
    }

    /// What is left for the game, if that is limited.
    pub fn left(&self) -> Option<Duration> {
        (self.player.clock.match_ms > 0).then(|| self.granted.saturating_sub(self.used))
    }

    /// The value of `INFO time_left`.
    pub fn left_ms(&self) -> u64 {
        match self.left() {
            Some(left) => left.as_millis().min(Key::UNLIMITED_TIME as u128) as u64,
            None if self.player.has_clock() => self.announced_ms(),
            None => Key::UNLIMITED_TIME as u64,
        }
    }

    /// How long the next answer may take before it loses.
    pub fn allowance(&self) -> Duration {
        let tolerance = Duration::from_millis(self.player.tolerance_ms);
        let turn = Duration::from_millis(self.player.clock.turn_ms);
        let by_turn = (!turn.is_zero()).then_some(turn + tolerance);
        let by_match = self.left().map(|_| (self.granted + tolerance).saturating_sub(self.used));
        by_turn.into_iter().chain(by_match).min().unwrap_or(Duration::from_millis(self.player.timeout_ms))
    }

    /// Charges an answer that came in time.
    pub fn charge(&mut self, time: Duration) {
        self.used += time;
        self.granted += Duration::from_millis(self.player.clock.increment_ms);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tolerance_is_lent_and_not_given() {
        let player = Player::from_settings(["tc=3/2+0.1", "tolerance=1"]).unwrap();
        let mut clock = Clock::new(&player);
        let mut after = |used| {
            clock.charge(Duration::from_millis(used));
            (clock.left_ms(), clock.allowance().as_millis())
        };
        assert_eq!(after(0), (3100, 3000));
        assert_eq!(after(2500), (700, 1700));
        assert_eq!(after(1500), (0, 300));
    }
}
