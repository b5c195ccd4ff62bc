//! A quick look for a win by continuous fours (a VCF), which every new position gets before it is evaluated.
//!
//! The fours are played on the bitboard, and each must share a window with the one before. The full
//! search finds the other wins.

use kagetsu_rules::{
    Color, Point, PointSet, Position, Threat,
    bitboard::{Bitboard, Four},
};

/// An open four, its block and the five.
const SHORTEST: usize = 3;

/// A win by fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Win {
    pub(super) first: Point,
    /// Up to the five.
    pub(super) plies: usize,
}

pub(super) struct Vcf<'a> {
    board: &'a mut Bitboard,
    attacker: Color,
    /// At least the points where the attacker makes a four.
    fours: PointSet,
    /// The fours played, and how many may be.
    pub(super) played: u64,
    budget: u64,
}

impl<'a> Vcf<'a> {
    /// For the side to move in `position`, where neither side can make five. `board` has the same stones.
    #[inline]
    pub(super) fn new(board: &'a mut Bitboard, position: &Position, budget: u64) -> Vcf<'a> {
        let attacker = position.side();
        Vcf { board, attacker, fours: position.points_at_least(attacker, Threat::Four), played: 0, budget }
    }

    /// The shortest win that it finds of those that begin on one of `starts` and take at most `room` plies.
    #[inline]
    pub(super) fn shortest(&mut self, starts: PointSet, mut room: usize) -> Option<Win> {
        let mut shortest = None;
        for first in starts {
            while let Some(plies) = self.after(first, room) {
                (shortest, room) = (Some(Win { first, plies }), plies - 2);
            }
        }
        shortest
    }

    /// The length of a win that begins on the empty `point`.
    fn after(&mut self, point: Point, room: usize) -> Option<usize> {
        let (attacker, view) = (self.attacker, self.board.view(point, self.attacker));
        let block = match self.board.four(point, attacker, &view, &mut |_| {}) {
            Four::Unstoppable if room >= SHORTEST => return Some(SHORTEST),
            Four::Blocked(block) if room >= SHORTEST + 2 && self.played < self.budget => block,
            _ => return None,
        };
        self.played += 1;
        self.board.flip(point, attacker);
        self.board.flip(block, !attacker);
        let rest = self.after_block(point, block, room - 2);
        self.board.flip(block, !attacker);
        self.board.flip(point, attacker);
        Some(rest? + 2)
    }

    /// The length of a win, now that the four on `point` has been blocked on `block`.
    #[inline]
    fn after_block(&mut self, point: Point, block: Point, room: usize) -> Option<usize> {
        let counters = self.board.view(block, !self.attacker).gaps(4);
        let view = self.board.view(point, self.attacker);
        let (fresh, near) = (view.gaps(3), view.gaps(2));
        fresh.add_to(point, &mut self.fours);
        if !counters.is_empty() {
            return if counters.has_several() { None } else { self.after(counters.first(block), room) };
        }
        (fresh | near)
            .points(point)
            .find_map(|next| self.fours.contains(next).then(|| self.after(next, room))?)
    }
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Game, Rule, Size};
    use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

    use super::*;

    fn shortest(position: &Position, room: usize) -> Option<Win> {
        let starts = position.points_at_least(position.side(), Threat::Four);
        Vcf::new(&mut Bitboard::new(position), position, u64::MAX).shortest(starts, room)
    }

    /// Plays out a win of the side to move, judged by the game's own rules, and returns its plies.
    fn play_out(mut game: Game, room: usize) -> usize {
        let (attacker, start) = (game.side(), game.moves().len());
        while game.outcome().is_none() {
            let (position, side) = (game.position(), game.side());
            let five = |color| position.points_at_least(color, Threat::Five).iter().next();
            let left = room - (game.moves().len() - start);
            let point = five(side).or(five(!side)).unwrap_or_else(|| {
                assert_eq!(side, attacker, "{game}");
                shortest(position, left).unwrap_or_else(|| panic!("the win is gone: {game}")).first
            });
            game.play(point.into()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(attacker), "{game}");
        game.moves().len() - start
    }

    #[test]
    fn every_win_comes_true_in_its_plies_and_none_is_found_in_fewer() {
        let (mut rng, mut long_wins) = (StdRng::seed_from_u64(1), 0);
        for round in 0..900 {
            let mut game = Game::new(Rule::ALL[round % 3], Size::new(10).unwrap());
            while game.outcome().is_none() {
                let position = game.position();
                if Color::ALL.into_iter().all(|color| position.count(color, Threat::Five) == 0)
                    && let Some(Win { plies, .. }) = shortest(position, position.empty_points().len())
                {
                    assert!(play_out(game.clone(), plies) <= plies, "{game}");
                    assert_eq!(shortest(position, plies - 1), None, "{game}");
                    long_wins += usize::from(plies >= 9);
                }
                let point = position.empty_points().iter().choose(&mut rng).unwrap();
                game.play(point.into()).unwrap();
            }
        }
        assert!(long_wins >= 100, "{long_wins} long wins");
    }
}
