//! What each move of a line costs. The cheapest line is the most useful, and is grown first.
//!
//! This is Lincke's drop-out expansion: a line costs what its moves give away, and something for each
//! ply. During an opening procedure the players want other things than the best move, and pay for those.

use kagetsu_engine::Score;
use kagetsu_rules::opening::{Procedure, Task, Zone};

/// A ply costs as much as a move that gives away this many points.
const PLY: i32 = 75;
/// Scores count up to this, so that a forced result does not hide the other moves of a procedure.
const DECISIVE: i32 = 1500;
/// What leaving a procedure costs, so that its own choices are filled in first.
const AFTER_OPENING: i32 = 90;
/// A stone that a later swap or offer makes up for pays this part of what another would.
const BROAD_PARTS: i32 = 8;
/// A fifth move below this score for Black is unlikely to hold.
const DOUBTFUL_FIFTH: i32 = -225;
/// What each fifth move beyond those that may be offered adds to the search for another.
const PER_SPARE_FIFTH: i32 = 30;
/// How much worse each fifth move is expected to be than the one before it.
const FALL_PER_FIFTH: i32 = 225;
/// No more fifth moves than this are looked for, whatever may be declared.
const MOST_OFFERS: usize = 12;
/// What each stone that is known already adds to the search for another level one.
const PER_LEVEL_STONE: i32 = 3;

/// What the player who puts down a stone wants of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The best move.
    Best,
    /// Any stone of a canonical opening.
    Every(Zone),
    /// A stone that need not be the best, since the procedure goes on.
    Broad(Zone),
    /// A level position, since the other player may swap.
    Level(Zone),
    /// Up to this many fifth moves that hold.
    Offers(usize),
}

/// The aim of each stone of `procedure`, from the first.
pub fn aims(procedure: &Procedure) -> Vec<Aim> {
    let (mut zones, mut offers) = (Vec::new(), None);
    for (_, task) in procedure.outlook() {
        match task {
            Task::Place(more) if offers.is_none() => zones.extend(more),
            Task::Offer(count) | Task::SwapOrOffer(count) => {
                offers = Some(Aim::Offers(count.min(MOST_OFFERS)))
            }
            _ => {}
        }
    }
    let aim = |(index, &zone): (usize, &Zone)| match zone {
        Zone::Square(_) if index < 3 => Aim::Every(zone),
        _ if index + 1 == zones.len() && offers.is_none() => Aim::Level(zone),
        _ => Aim::Broad(zone),
    };
    zones.iter().enumerate().map(aim).chain(offers).collect()
}

fn points(score: Score) -> i32 {
    score.points().clamp(-DECISIVE, DECISIVE)
}

/// The costs of the moves in one position.
pub(super) struct Costs {
    aim: Aim,
    /// Whether the procedure has just ended.
    leaves_opening: bool,
    /// Whether fifth moves are offered after this stone.
    precedes_offers: bool,
    /// The scores of the known moves for the side to move, the best first.
    scores: Vec<Score>,
}

impl Costs {
    pub(super) fn new(aims: &[Aim], stones: usize, mut scores: Vec<Score>) -> Costs {
        scores.sort_unstable_by(|one, other| other.cmp(one));
        let aim = aims.get(stones).copied().unwrap_or(Aim::Best);
        let precedes_offers = matches!(aims.get(stones + 1), Some(Aim::Offers(_)));
        Costs { aim, leaves_opening: stones > 0 && stones == aims.len(), precedes_offers, scores }
    }

    /// Where the stone may go.
    pub(super) fn zone(&self) -> Zone {
        match self.aim {
            Aim::Every(zone) | Aim::Broad(zone) | Aim::Level(zone) => zone,
            Aim::Best | Aim::Offers(_) => Zone::Anywhere,
        }
    }

    /// The cost of going on after a move of this score.
    pub(super) fn follow(&self, score: Score) -> i32 {
        match self.aim {
            Aim::Level(_) => points(score).abs() / 2,
            // Its score is that of the best fifth move, but White keeps the worst. The offers pay for that.
            Aim::Broad(_) if self.precedes_offers => 0,
            // It is the fifth moves near level that decide how many hold.
            Aim::Offers(count) => self.fifth(score, count) + points(score).abs() / BROAD_PARTS,
            _ => self.add(score),
        }
    }

    /// The cost of adding a move of this score, and looking for the next best.
    pub(super) fn add(&self, score: Score) -> i32 {
        let loss = self.scores.first().map_or(0, |best| best.points() - score.points()).max(0);
        match self.aim {
            Aim::Best => PLY + loss + if self.leaves_opening { AFTER_OPENING } else { 0 },
            Aim::Every(_) => 0,
            Aim::Broad(_) => (PLY + loss.min(2 * DECISIVE)) / BROAD_PARTS,
            Aim::Level(_) => (-points(score)).max(0) / 2 + PER_LEVEL_STONE * self.scores.len() as i32,
            Aim::Offers(count) => {
                self.fifth(score, count) + PER_SPARE_FIFTH * self.scores.len().saturating_sub(count) as i32
            }
        }
    }

    /// A fifth move pays for being no offer, and for following a fourth move that every offer beats.
    fn fifth(&self, score: Score, offers: usize) -> i32 {
        let last = self.scores.get(offers - 1).map_or(DOUBTFUL_FIFTH, |&last| points(last));
        ((last.max(DOUBTFUL_FIFTH) - points(score)).max(0) + self.last_offer(offers).max(0)) / 2
    }

    /// The score of the worst offer, or what to expect of it while fewer are known.
    fn last_offer(&self, offers: usize) -> i32 {
        let known = &self.scores[..offers.min(self.scores.len())];
        let worst = known.last().map_or(0, |worst| worst.points().min(2 * DECISIVE));
        (worst - FALL_PER_FIFTH * (offers - known.len()) as i32).min(DECISIVE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifth_moves_wait_where_every_offer_is_likely_to_win() {
        let next = |scores: [i32; 3]| {
            let scores = scores.map(Score::from_points);
            Costs::new(&[Aim::Offers(8)], 0, scores.to_vec()).add(scores[2])
        };
        assert_eq!(next([1800, 1050, 600]), 0);
        assert!(next([2400, 2250, 2175]) > 2 * PLY + AFTER_OPENING);
    }

    #[test]
    fn a_fourth_move_before_offers_does_not_pay_for_the_best_fifth() {
        let scores = [0, -1500].map(Score::from_points);
        let follow = |fifth: Aim| {
            let costs = Costs::new(&[Aim::Broad(Zone::Anywhere), fifth], 0, scores.to_vec());
            scores.map(|score| costs.follow(score))
        };
        let [level, lopsided] = follow(Aim::Offers(8));
        assert_eq!(level, lopsided);
        let [level, lopsided] = follow(Aim::Level(Zone::Anywhere));
        assert!(level < lopsided);
    }
}
