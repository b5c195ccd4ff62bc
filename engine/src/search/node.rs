//! A node below the root: settle, probe, prune, then try moves with extensions and reductions.

use arrayvec::ArrayVec;
use kagetsu_rules::{Move, Point, Threat};

use super::{
    moves,
    picker::{Picker, log2},
    table::{Bound, Entry},
    tactics::Forced,
    worker::{MAX_PLY, Worker},
};
use crate::{
    params::{self, PLY},
    score::{WIN, WIN_FLOOR},
};

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether the node is expected to fail high.
    pub(super) cut: bool,
}

impl Node {
    /// The node below, with the same window.
    #[inline]
    pub(super) fn child(self, depth: i32, cut: bool) -> Node {
        Node { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, cut }
    }

    /// The node below, asked only whether the move beats alpha.
    #[inline]
    fn scout(self, depth: i32, cut: bool) -> Node {
        Node { beta: self.alpha + 1, ..self }.child(depth, cut)
    }
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
struct Outlook {
    entry: Option<Entry>,
    hash_move: Option<Point>,
    /// The hash move, in the search that asks whether any other move is as good.
    excluded: Option<Point>,
    /// Whether the opponent threatens an open four.
    defending: bool,
    /// Whether the static value has risen since the mover's last turn.
    improving: bool,
    was_pv: bool,
}

/// The reduction that every late move gets, by depth, place in the order and policy.
#[inline]
pub(super) fn late_reduction(depth: i32, number: usize, surprise: i32) -> i32 {
    let by_order =
        (log2(depth.max(PLY) as u32) - log2(PLY as u32)) * log2(number as u32) * params::reduction_scale();
    by_order / (16 * 16 * 16)
        + (surprise - params::reduction_pivot()).min(400) * params::reduction_per_surprise() / 64
}

impl Worker<'_> {
    /// The score of the position for the side to move; a bound if it is outside the window.
    pub(super) fn search<const PV: bool>(&mut self, mut node: Node) -> i32 {
        let ply = node.ply;
        if PV {
            self.frames[ply].pv.clear();
            self.deepest = self.deepest.max(ply);
        }
        if self.must_abort() || self.room() == 0 || ply >= MAX_PLY {
            return 0;
        }
        match self.forced() {
            Forced::Win(plies, point) => {
                if PV {
                    self.frames[ply].pv.push(point);
                }
                return WIN - (ply + plies) as i32;
            }
            Forced::Loss => return (ply + 2) as i32 - WIN,
            Forced::Block(point) => return self.block::<PV>(node, point),
            Forced::Free => {}
        }

        // Wins in three plies and losses in two are settled, so nothing here is quicker than these.
        node.alpha = node.alpha.max((ply + 4) as i32 - WIN - 1);
        node.beta = node.beta.min(WIN - (ply + 5) as i32 + 1);
        if node.alpha >= node.beta {
            return if node.alpha > 0 { node.beta } else { node.alpha };
        }

        let entry = self.shared.table.probe(self.key(), ply);
        if let Some(entry) = entry {
            let decided = entry.score.abs() >= WIN_FLOOR && entry.settles(0);
            let enough =
                entry.depth >= node.depth || (decided && (entry.score > 0) == (entry.score >= node.beta));
            // The main line is searched out for its moves, but its last node must not forget a win.
            if if PV { decided && node.depth <= 0 } else { enough && entry.settles(node.beta) } {
                return entry.score;
            }
        }

        let value = entry.map_or_else(|| self.evaluator.value(&self.position), |entry| entry.value);
        self.frames[ply].value = value;
        if node.depth <= 0 {
            return self.leaf::<PV>(value, node.beta, ply);
        }
        let outlook = self.outlook::<PV>(entry, ply);
        if !PV && let Some(score) = self.prune(node, &outlook) {
            return score;
        }
        if outlook.hash_move.is_none() && node.depth >= 4 * PLY {
            node.depth -= params::no_hash_move_reduction();
        }
        self.try_moves::<PV>(node, &outlook)
    }

    /// Plays the only answer to a four, which costs no depth.
    fn block<const PV: bool>(&mut self, node: Node, point: Point) -> i32 {
        self.frames[node.ply].value = -self.frames[node.ply - 1].value;
        self.frames[node.ply].made_four = false;
        self.make(point.into());
        let score = -self.search::<PV>(node.child(node.depth + params::block_refund(), !PV && !node.cut));
        self.undo();
        if PV {
            self.extend_pv(node.ply, point);
        }
        score
    }

    #[inline]
    fn outlook<const PV: bool>(&self, entry: Option<Entry>, ply: usize) -> Outlook {
        let (position, side) = (&self.position, self.position.side());
        let playable = |&point: &Point| position.is_empty(point) && position.allows(side, point);
        Outlook {
            entry,
            hash_move: entry.and_then(|entry| entry.best).filter(playable),
            excluded: None,
            defending: position.count(!side, Threat::OpenFour) > 0,
            improving: ply < 2 || self.frames[ply].value >= self.frames[ply - 2].value,
            was_pv: PV || entry.is_some_and(|entry| entry.was_pv),
        }
    }

    /// Gives a node's score without trying its moves, if its value is far outside the window.
    #[inline]
    fn prune(&mut self, node: Node, outlook: &Outlook) -> Option<i32> {
        if outlook.defending || node.beta.abs() >= WIN_FLOOR {
            return None;
        }
        let value = self.frames[node.ply].value;
        let better = outlook.entry.filter(|entry| entry.settles(value) && entry.score.abs() < WIN_FLOOR);
        let estimate = better.map_or(value, |entry| entry.score);

        let razor_margin = params::razor_base() + params::razor_per_ply() * node.depth / PLY;
        if node.depth < params::razor_depth() && estimate + razor_margin < node.alpha {
            let score = self.leaf::<false>(value, WIN_FLOOR, node.ply);
            return Some(if score >= WIN_FLOOR { score } else { estimate });
        }
        // A run of fours raises the value for a while without gaining anything.
        let after_fours =
            node.ply >= 4 && self.frames[node.ply - 2].made_four && self.frames[node.ply - 4].made_four;
        let margin =
            params::futility_per_ply() * (node.depth - i32::from(outlook.improving) * PLY / 2).max(0) / PLY;
        (!after_fours && estimate - margin >= node.beta).then_some(estimate)
    }

    fn try_moves<const PV: bool>(&mut self, mut node: Node, outlook: &Outlook) -> i32 {
        let (side, ply, asked_depth) = (self.position.side(), node.ply, node.depth);
        let narrow = !PV && !outlook.defending && node.depth < params::narrow_depth();
        let mut picker = Picker::new(self, outlook.hash_move, narrow);
        let mut failed = ArrayVec::<Point, 16>::new();
        let (mut best_score, mut best, mut number) = (-WIN, None, 0);
        while let Some((point, surprise)) = picker.next(self) {
            if Some(point) == outlook.excluded {
                continue;
            }
            number += 1;
            // Nothing is pruned until a move that does not lose is known, so that losses are real.
            if best_score > -WIN_FLOOR && is_too_late(node, outlook, number, surprise) {
                break;
            }
            let mut depth = node.depth - if outlook.defending { params::defence_cost() } else { PLY };
            if Some(point) == outlook.hash_move {
                match self.singularity(node, outlook) {
                    Ok(extension) => depth += extension,
                    Err(score) => return score,
                }
            }
            let reduction =
                if number > 1 { self.reduction(node, outlook, point, number, surprise) } else { 0 };
            self.frames[ply].made_four = self.position.threat(point, side) >= Threat::Four;
            let score = self.try_move::<PV>(node, point.into(), depth, (number > 1).then_some(reduction));
            if self.aborted {
                break;
            }
            if score > best_score {
                best_score = score;
                if PV && (score > node.alpha || number == 1) {
                    self.extend_pv(ply, point);
                }
            }
            if score <= node.alpha {
                let _ = failed.try_push(point);
                if best_score > -WIN_FLOOR && is_too_late(node, outlook, number + 1, 0) {
                    break;
                }
                continue;
            }
            (best, node.alpha) = (Some(point), score);
            if score >= node.beta {
                self.history.reward(side, point, &failed, node.depth);
                break;
            } else if node.depth > 2 * PLY && score.abs() < WIN_FLOOR {
                node.depth -= params::reduction_after_raise();
            }
        }
        picker.finish(self);

        if number == 0 {
            return if outlook.excluded.is_some() { node.alpha } else { self.without_moves(outlook, ply) };
        }
        if !self.aborted && outlook.excluded.is_none() {
            let bound = match best {
                _ if best_score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            };
            let value = self.frames[ply].value;
            let entry =
                Entry { score: best_score, bound, value, best, depth: asked_depth, was_pv: outlook.was_pv };
            self.shared.table.store(self.key(), ply, entry);
        }
        best_score
    }

    /// Searches one move. A move with a reduction must first beat alpha in cheaper searches.
    #[inline]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        node: Node,
        played: Move,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        self.make(played);
        let mut score = WIN;
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction).max(PLY / 2).min(depth);
            if reduced < depth {
                score = -self.search::<false>(node.scout(reduced, true));
            }
            if score > node.alpha && (reduced == depth || score < WIN_FLOOR) {
                score = -self.search::<false>(node.scout(depth, !node.cut));
            }
        }
        if reduction.is_none() || (PV && score > node.alpha) {
            score = -self.search::<PV>(node.child(depth, !PV && !node.cut));
        }
        self.undo();
        score
    }

    /// The score where the move list is empty: no defence is allowed, or every near point is a foul.
    #[cold]
    fn without_moves(&self, outlook: &Outlook, ply: usize) -> i32 {
        let stuck = || moves::without_fouls(&self.position, self.position.empty_points()).is_empty();
        if outlook.defending && self.room() >= 4 {
            (ply + 4) as i32 - WIN
        } else if !self.shared.request.allow_pass && stuck() {
            (ply + 2) as i32 - WIN
        } else {
            0
        }
    }

    /// The extension of a hash move that is far better than the others, or the node's score if
    /// another move fails high as well.
    #[inline]
    fn singularity(&mut self, node: Node, outlook: &Outlook) -> Result<i32, i32> {
        let Some(entry) = outlook.entry.filter(|entry| {
            node.depth >= params::singular_depth()
                && entry.depth >= node.depth - 3 * PLY
                && entry.bound != Bound::Upper
                && entry.score.abs() < WIN_FLOOR
                && (node.ply as i32) < 2 * self.root_depth
        }) else {
            return Ok(0);
        };
        let beta = entry.score - params::singular_margin() * node.depth / (4 * PLY);
        let others = Outlook { excluded: outlook.hash_move, ..*outlook };
        let score =
            self.try_moves::<false>(Node { alpha: beta - 1, beta, depth: node.depth / 2, ..node }, &others);
        match score {
            _ if score < beta => Ok(PLY),
            _ if beta >= node.beta => Err(beta),
            _ if entry.score >= node.beta => Ok(-PLY),
            _ => Ok(0),
        }
    }

    #[inline]
    fn reduction(&self, node: Node, outlook: &Outlook, point: Point, number: usize, surprise: i32) -> i32 {
        let side = self.position.side();
        let threat = self.position.threat(point, side);
        let delays = outlook.defending && self.position.threat(point, !side) < Threat::Four;
        let attacks = !outlook.defending && threat >= Threat::Three && threat != Threat::Four;
        late_reduction(node.depth, number, surprise)
            + i32::from(node.cut) * params::reduction_at_cut()
            + i32::from(delays) * params::reduction_for_delay()
            - i32::from(outlook.was_pv) * params::reduction_off_pv()
            - i32::from(attacks) * params::reduction_off_attack()
    }
}

/// Whether this move, and so every later one, is too far down the order for the depth left.
#[inline]
fn is_too_late(node: Node, outlook: &Outlook, number: usize, surprise: i32) -> bool {
    let plies = node.depth / PLY;
    let sixteenths = params::move_count_base()
        + params::move_count_per_ply() * node.depth / PLY
        + params::move_count_per_ply_squared() * plies * plies;
    let allowed = if outlook.improving || outlook.defending { sixteenths } else { sixteenths * 2 / 3 };
    16 * number as i32 > allowed.max(32)
        || surprise > params::surprise_base() + params::surprise_per_ply() * node.depth / PLY
}
