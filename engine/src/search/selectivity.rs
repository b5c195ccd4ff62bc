//! How much of the tree a node or a move deserves: pruning, reductions and the depth that moves cost.

use kagetsu_eval::Estimate;
use kagetsu_rules::{Point, Threat};

use super::{
    node::{Node, Outlook},
    picker::log2,
    worker::Worker,
};
use crate::{
    params::{self, PLY},
    score::WIN_FLOOR,
};

/// The score of a node that is given up after its likely moves have all lost. In a window beyond it
/// no node is given up, so a forced result has met every near defence.
pub(super) const HOPELESS: i32 = 2000;

/// A move's standing among its node's moves.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    /// Its place in the order, from 1.
    pub(super) number: i32,
    /// Its negative log probability, in policy points.
    pub(super) surprise: i32,
}

impl Rank {
    /// The reduction that every late move gets, by depth, place in the order and policy.
    #[inline]
    pub(super) fn reduction(self, depth: i32) -> i32 {
        let plies = log2(depth.max(PLY) as u32) - log2(PLY as u32);
        plies * log2(self.number as u32) * params::reduction_scale() / (16 * 16 * 16)
            + (self.surprise - params::reduction_pivot()).min(params::reduction_most_surprise())
                * params::reduction_per_surprise()
                / 64
    }
}

/// Whether a node at `depth` has tried its share of moves before the one with this `number`.
#[inline]
pub(super) fn is_move_count_pruned(depth: i32, number: i32) -> bool {
    let sixteenths = params::move_count_base()
        + params::move_count_per_ply() * depth / PLY
        + params::move_count_per_ply_squared() * depth * depth / (4 * PLY * PLY);
    16 * number > sixteenths.max(32)
}

/// The `score` of a node that has failed high, drawn towards beta: a shallow search overstates its lead.
#[inline]
pub(super) fn softened(score: i32, node: Node) -> i32 {
    if score >= HOPELESS || node.beta <= -HOPELESS {
        return score;
    }
    let half = params::fail_high_half_depth();
    score - (score - node.beta) * half / (node.depth.max(0) + half)
}

/// `per_logit` for each logit of an estimate's fall or rise.
#[inline]
fn by_swing(swing: i8, per_logit: i32) -> i32 {
    i32::from(swing) * per_logit / Estimate::PER_LOGIT
}

/// The depth that a position gains for being unsettled, or loses for being calm. No gain is as much as
/// a move costs.
#[inline]
pub(super) fn volatility_extension(estimate: Estimate) -> i32 {
    let gain =
        by_swing(estimate.fall, params::depth_per_fall()) + by_swing(estimate.rise, params::depth_per_rise());
    gain.min(params::depth_most_gain())
}

impl Worker<'_> {
    /// The depth that a move at `ply` costs, given its `threat`. Forcing lines cost less, and so go deeper.
    #[inline]
    pub(super) fn cost(&self, ply: usize, outlook: &Outlook, threat: Threat) -> i32 {
        let cost = match threat {
            // A four that costs a defence is free once its block is refunded. Were a whole run of them
            // free, every order of them would be searched at any depth.
            _ if threat >= Threat::Four && (!outlook.defending || self.follows_fours(ply)) => {
                params::four_cost()
            }
            _ if outlook.defending => params::defence_cost(),
            _ if threat >= Threat::Three => params::three_cost(),
            _ if self.position.count(!self.position.side(), Threat::FourThree) > 0 => {
                params::four_three_defence_cost()
            }
            _ => PLY,
        };
        cost.max(1)
    }

    /// Whether the last two moves of the side to move at `ply` made fours.
    #[inline]
    fn follows_fours(&self, ply: usize) -> bool {
        ply >= 4 && self.frames[ply - 2].made_four && self.frames[ply - 4].made_four
    }

    /// Gives a node's score without trying its moves, if its value is far below the window (razoring)
    /// or far above it (reverse futility pruning).
    #[inline]
    pub(super) fn prune(&self, node: Node, outlook: &Outlook) -> Option<i32> {
        if node.beta.abs() >= HOPELESS {
            return None;
        }
        let (value, side) = (self.frames[node.ply].value, self.position.side());
        let entry = &outlook.entry;
        let guess = if entry.settles(value) && entry.score.abs() < WIN_FLOOR { entry.score } else { value };
        let attacks = |color| i32::from(self.position.has_at_least(color, Threat::FourPlus));

        let razor_margin = params::razor_base()
            + params::razor_per_ply() * node.depth / PLY
            + params::razor_with_attack() * attacks(side)
            + by_swing(entry.estimate.rise, params::razor_per_rise());
        if node.depth < params::razor_depth() && guess + razor_margin.max(0) < node.alpha {
            return Some(guess);
        }

        // A run of fours raises the value for a while without gaining anything.
        let after_fours = self.follows_fours(node.ply);
        let improving = node.ply < 2 || value >= self.frames[node.ply - 2].value;
        let margin = params::futility_base() + params::futility_per_ply() * node.depth / PLY
            - params::futility_improving() * i32::from(improving)
            + params::futility_under_attack() * attacks(!side)
            + params::futility_in_defence() * i32::from(outlook.defending)
            + by_swing(
                entry.estimate.fall,
                params::futility_per_fall() + params::futility_per_fall_and_ply() * node.depth / PLY,
            );
        let lead = guess - node.beta;
        (!after_fours && lead >= margin.max(0))
            .then_some(node.beta + lead * params::futility_lead_kept() / 16)
    }

    /// Late move pruning: whether this move, and so every later one, is too unlikely for the depth left.
    #[inline]
    pub(super) fn is_late_move_pruned(&self, node: Node, outlook: &Outlook, rank: Rank) -> bool {
        let deficit = (node.alpha - self.frames[node.ply].value)
            .clamp(-params::surprise_most_lead(), params::surprise_most_deficit());
        let most = params::surprise_base() + params::surprise_per_ply() * node.depth / PLY
            - params::surprise_under_alpha() * deficit / 64
            + by_swing(outlook.entry.estimate.rise, params::surprise_per_rise());
        is_move_count_pruned(node.depth, rank.number) || rank.surprise > most
    }

    /// Whether a node whose earlier moves have all lost is given up before this one.
    #[inline]
    pub(super) fn is_hopeless(&self, node: Node, outlook: &Outlook, rank: Rank) -> bool {
        let spared = Rank { surprise: rank.surprise - params::surprise_when_losing(), ..rank };
        node.alpha > -HOPELESS && self.is_late_move_pruned(node, outlook, spared)
    }

    /// The depth to spare on a first look at a move that is not the node's first.
    #[inline]
    pub(super) fn late_move_reduction(&self, node: Node, outlook: &Outlook, point: Point, rank: Rank) -> i32 {
        let side = self.position.side();
        let threat = self.position.threat(point, side);
        let delays = outlook.defending && self.position.threat(point, !side) < Threat::Four;
        let attacks = !outlook.defending && threat >= Threat::Three && threat != Threat::Four;
        rank.reduction(node.depth)
            + i32::from(node.cut) * params::reduction_at_cut()
            + i32::from(delays) * params::reduction_for_delay()
            - i32::from(outlook.was_pv) * params::reduction_off_pv()
            - i32::from(attacks) * params::reduction_off_attack()
            - by_swing(outlook.entry.estimate.rise, params::reduction_off_rise())
    }
}
