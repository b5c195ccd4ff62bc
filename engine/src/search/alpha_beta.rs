//! A node below the root: settle, probe, prune, then try moves with extensions and reductions.

use arrayvec::ArrayVec;
use kagetsu_eval::Estimate;
use kagetsu_rules::{Move, Point, Threat};

use super::{
    moves,
    node::{Node, Outlook},
    picker::Picker,
    selectivity::{self, HOPELESS, Rank},
    tactics::Forced,
    transposition::{Bound, Entry},
    vcf::Win,
    worker::{MAX_PLY, Worker},
};
use crate::{
    params::{self, PLY},
    score::{WIN, WIN_FLOOR},
};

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

        // Mate distance pruning: wins in three plies and losses in two are settled, so nothing here is quicker than these.
        node.alpha = node.alpha.max((ply + 4) as i32 - WIN - 1);
        node.beta = node.beta.min(WIN - (ply + 5) as i32 + 1);
        if node.alpha >= node.beta {
            return if node.alpha > 0 { node.beta } else { node.alpha };
        }

        let entry = self.shared.table.probe(self.key(), ply).unwrap_or_else(|| self.first_look(ply));
        node.depth += selectivity::volatility_extension(entry.estimate);
        let is_leaf = node.depth <= 0 || self.hurried;
        let decided = entry.score.abs() >= WIN_FLOOR && entry.settles(0);
        let enough =
            entry.depth >= node.depth || (decided && (entry.score > 0) == (entry.score >= node.beta));
        // The main line is searched out for its moves, but no leaf may forget a win.
        if (decided && is_leaf) || (!PV && enough && entry.settles(node.beta)) {
            return entry.score;
        }

        let value = entry.estimate.value + self.history.correction(&self.position);
        self.frames[ply].value = value;
        if is_leaf {
            return value;
        }
        let outlook = self.outlook::<PV>(entry);
        if !PV && let Some(score) = self.prune(node, &outlook) {
            return score;
        }
        // Internal iterative reduction.
        if outlook.hash_move.is_none() && node.depth >= params::no_hash_move_depth() {
            node.depth = (node.depth - params::no_hash_move_reduction()).max(1);
        }
        self.try_moves::<PV>(node, &outlook)
    }

    /// A new position's win by fours, or else its static value. The table keeps it, since the next depth
    /// will come this way again.
    #[inline]
    fn first_look(&mut self, ply: usize) -> Entry {
        // Only a four that also builds something can have another to follow it.
        let entry = match self.win_by_fours(Threat::FourPlus, params::vcf_fours() as u64) {
            Some(Win { first, plies }) => Entry {
                score: WIN - (ply + plies) as i32,
                bound: Bound::Lower,
                best: Some(first),
                ..Entry::unsearched(Estimate { value: params::vcf_value(), ..Estimate::default() })
            },
            None => {
                self.charge(3);
                Entry::unsearched(self.evaluator.estimate(&self.position))
            }
        };
        self.shared.table.store(self.key(), ply, entry);
        entry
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
    fn outlook<const PV: bool>(&self, entry: Entry) -> Outlook {
        let (position, side) = (&self.position, self.position.side());
        let playable = |&point: &Point| position.is_empty(point) && position.allows(side, point);
        Outlook {
            entry,
            hash_move: entry.best.filter(playable),
            excluded: None,
            defending: position.count(!side, Threat::OpenFour) > 0,
            was_pv: PV || entry.was_pv,
        }
    }

    fn try_moves<const PV: bool>(&mut self, mut node: Node, outlook: &Outlook) -> i32 {
        let (side, ply, asked_depth) = (self.position.side(), node.ply, node.depth);
        let narrow = !PV && !outlook.defending && node.depth < params::narrow_depth();
        let mut picker = Picker::new(self, outlook.hash_move, ply, narrow);
        let mut failed = ArrayVec::<Point, 16>::new();
        let (mut best_score, mut best, mut number) = (-WIN, None, 0);
        while let Some((point, surprise)) = picker.next(self) {
            if Some(point) == outlook.excluded {
                continue;
            }
            number += 1;
            let rank = Rank { number, surprise };
            if best_score > -WIN_FLOOR {
                if self.is_late_move_pruned(node, outlook, rank) {
                    break;
                }
            } else if !PV && number > 1 && self.is_hopeless(node, outlook, rank) {
                best_score = -HOPELESS;
                break;
            }
            let threat = self.position.threat(point, side);
            let mut depth = node.depth - self.cost(ply, outlook, threat);
            if Some(point) == outlook.hash_move {
                match self.singular_extension(node, outlook) {
                    Ok(extension) => depth += extension,
                    Err(score) => return score,
                }
            }
            let reduction = (number > 1).then(|| self.late_move_reduction(node, outlook, point, rank));
            self.frames[ply].made_four = threat >= Threat::Four;
            let score = self.try_move::<PV>(node, point.into(), depth, reduction);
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
                if best_score > -WIN_FLOOR && selectivity::is_move_count_pruned(node.depth, number + 1) {
                    break;
                }
                continue;
            }
            (best, node.alpha) = (Some(point), score);
            if score >= node.beta {
                self.history.reward(&self.position, point, &failed, node.depth);
                self.frames[ply].killer = Some(point);
                if !PV {
                    best_score = selectivity::softened(score, node);
                }
                break;
            } else if node.depth > params::reduction_after_raise_depth() && score.abs() < WIN_FLOOR {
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
            let (estimate, was_pv) = (outlook.entry.estimate, outlook.was_pv);
            self.remember(
                Entry { score: best_score, bound, estimate, best, depth: asked_depth, was_pv },
                ply,
            );
        }
        best_score
    }

    /// Stores a node's result, and learns from it if it shows the static value to be wrong.
    #[inline]
    fn remember(&mut self, entry: Entry, ply: usize) {
        if entry.settles(self.frames[ply].value) {
            self.history.correct(&self.position, entry.score - entry.estimate.value, entry.depth);
        }
        self.shared.table.store(self.key(), ply, entry);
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
            let reduced = (depth - reduction).max(params::reduction_least_depth()).min(depth);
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
        } else if !self.shared.job.request.allow_pass && stuck() {
            (ply + 2) as i32 - WIN
        } else {
            0
        }
    }

    /// The extension of a hash move that is far better than the others, or the node's score if
    /// another move fails high as well (a multi-cut).
    #[inline]
    fn singular_extension(&mut self, node: Node, outlook: &Outlook) -> Result<i32, i32> {
        let entry = outlook.entry;
        if node.depth < params::singular_depth()
            || entry.depth < node.depth - params::singular_entry_slack()
            || entry.bound == Bound::Upper
            || entry.score.abs() >= WIN_FLOOR
            || node.ply as i32 >= 2 * self.root_depth
        {
            return Ok(0);
        }
        let beta = entry.score - params::singular_margin() * node.depth / (4 * PLY);
        let others = Outlook { excluded: outlook.hash_move, ..*outlook };
        let score = self.try_moves::<false>(
            Node { alpha: beta - 1, beta, depth: node.depth * params::singular_search_share() / 16, ..node },
            &others,
        );
        match score {
            _ if score < beta => Ok(params::singular_extension()),
            _ if beta >= node.beta => Err(beta),
            _ if entry.score >= node.beta => Ok(-params::singular_negative_extension()),
            _ => Ok(0),
        }
    }
}
