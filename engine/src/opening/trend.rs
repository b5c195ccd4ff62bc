//! Whether advice has settled, by how it behaved from depth to depth.

use std::collections::HashSet;

use kagetsu_rules::opening::Action;

use super::{Alternative, params};

/// Offers are the same in any order.
pub(super) fn is_same(one: &Action, other: &Action) -> bool {
    match (one, other) {
        (Action::Offer(one), Action::Offer(other)) => {
            one.iter().collect::<HashSet<_>>() == other.iter().collect()
        }
        _ => one == other,
    }
}

/// The advice of each depth that has been searched, and the last of those depths.
#[derive(Default)]
pub(super) struct Trend {
    advice: Vec<Alternative>,
    depth: u32,
}

impl Trend {
    pub(super) fn follow(&mut self, advice: &Alternative, depth: u32) {
        self.advice.push(advice.clone());
        self.depth = depth;
    }

    /// Whether a deeper search is unlikely to overturn the first of `alternatives`. It has to have led
    /// for some depths, and by more than its score has moved in them. Many stones may be equally good,
    /// so of those it is enough that the score has stayed.
    pub(super) fn is_settled(&self, alternatives: &[Alternative]) -> bool {
        let ((least_depth, depths, most_swing), best) = (params::SETTLED, &alternatives[0]);
        if self.depth < least_depth || self.advice.len() < depths {
            return false;
        }
        let last = &self.advice[self.advice.len() - depths..];
        let swing =
            last.iter().map(|then| (then.score.points() - best.score.points()).abs()).fold(0, i32::max);
        let lead = alternatives.get(1).map_or(i32::MAX, |next| best.score.points() - next.score.points());
        let has_led = last.iter().all(|then| is_same(&then.action, &best.action)) && lead >= swing;
        let is_steady = swing <= most_swing;
        match best.action {
            Action::Place(_) => is_steady && last.iter().all(|then| then.declare == best.declare),
            // However a clear lead moves, the advice stands.
            _ => has_led && (is_steady || (alternatives.len() > 1 && lead >= 2 * swing)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    #[test]
    fn advice_settles_when_it_has_led_clearly_at_depth() {
        let declare = |&(count, points): &(usize, i32)| Alternative {
            action: Action::Declare(count),
            declare: None,
            score: Score::from_points(points),
            depth: 0,
        };
        let is_settled = |depths: usize, last: (usize, i32), now: [(usize, i32); 2]| {
            let advice = [vec![(3, -10); depths - 1], vec![last]].concat().iter().map(declare).collect();
            let trend = Trend { advice, depth: depths as u32 };
            trend.is_settled(&now.each_ref().map(declare))
        };
        assert!(is_settled(16, (3, -40), [(3, -10), (4, -60)]));
        assert!(!is_settled(15, (3, -40), [(3, -10), (4, -60)]));
        assert!(!is_settled(16, (2, -10), [(3, -10), (4, -60)]));
        assert!(!is_settled(16, (3, -40), [(3, -10), (4, -30)]));
    }
}
