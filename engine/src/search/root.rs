//! One depth at the root: aspiration windows, and the loop over the root's moves.

use kagetsu_rules::{Move, Threat};

use super::{node::Node, root_moves::RootMove, selectivity::Rank, transposition::Bound, worker::Worker};
use crate::{
    params::{self, PLY},
    score::{WIN, WIN_FLOOR},
};

impl Worker<'_> {
    /// Brings the best of `list` to its front with an exact score, by windows that widen until
    /// the score falls inside.
    pub(super) fn aspirate(&mut self, list: &mut [RootMove], depth: i32) {
        let guess = list[0].score;
        let mut width = params::aspiration_window() + guess.abs() / params::aspiration_score_part();
        let narrow = depth >= params::aspiration_depth() && guess.abs() < WIN_FLOOR;
        let (mut alpha, mut beta) = if narrow { (guess - width, guess + width) } else { (-WIN, WIN) };
        let mut fail_highs = 0;
        loop {
            let depth = (depth * PLY
                - fail_highs.min(params::aspiration_fail_highs()) * params::aspiration_reduction())
            .max(PLY);
            let score = self.search_root(list, Node { alpha, beta, depth, ply: 0, cut: false });
            width += width * params::aspiration_growth() / 16;
            if self.aborted || (alpha < score && score < beta) {
                return;
            } else if score <= alpha {
                (alpha, fail_highs) = (if score <= -WIN_FLOOR { -WIN } else { score - width }, 0);
            } else {
                (beta, fail_highs) = (if score >= WIN_FLOOR { WIN } else { score + width }, fail_highs + 1);
            }
        }
    }

    /// Whether `played` is a stone that cannot start one of the short wins.
    fn is_quiet(&self, played: Move) -> bool {
        played
            .point()
            .is_some_and(|point| self.position.threat(point, self.position.side()) < Threat::DoubleThree)
    }

    /// After this many moves that do not lose, quiet ones wait for a later depth.
    fn root_width(&self) -> i32 {
        let (request, depth) = (self.shared.job.request, self.root_depth);
        if request.lines > 1 || !request.only.is_empty() {
            return i32::MAX;
        }
        params::root_width_base() + params::root_width_per_ply_squared() * depth * depth / 16
    }

    /// Tries the moves of `list`, and brings each that raises alpha to the front.
    fn search_root(&mut self, list: &mut [RootMove], mut node: Node) -> i32 {
        let (mut best_score, mut playable) = (-WIN, 0);
        let width = self.root_width();
        for index in 0..list.len() {
            let root = &list[index];
            if best_score > -WIN_FLOOR
                && (root.is_lost() || (playable >= width && self.is_quiet(root.played)))
            {
                continue;
            }
            let before = self.nodes;
            let score =
                if root.is_proved { root.score } else { self.score_root_move(root, index as i32 + 1, node) };
            if self.aborted {
                break;
            }
            let root = &mut list[index];
            root.nodes += self.nodes - before;
            root.score = score;
            root.bound = match score {
                _ if score <= node.alpha => Bound::Upper,
                _ if score >= node.beta => Bound::Lower,
                _ => Bound::Exact,
            };
            best_score = best_score.max(score);
            playable += i32::from(!root.is_lost());
            if !root.is_proved && (index == 0 || score > node.alpha) {
                root.pv.truncate(1);
                root.pv.extend(self.frames[1].pv.iter().rev().map(|&point| Move::Place(point)));
            }
            // A leader that is now known to lose gives way even to a move that only has a bound.
            if score > node.alpha || (list[0].score <= -WIN_FLOOR && score > list[0].score) {
                list[..=index].rotate_right(1);
            }
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best_score
    }

    fn score_root_move(&mut self, root: &RootMove, number: i32, node: Node) -> i32 {
        self.frames[1].pv.clear();
        let depth = node.depth - PLY;
        let Move::Place(point) = root.played else {
            if self.position.last_move() == Some(Move::Pass) {
                return 0;
            }
            // The opponent can always answer a pass with a pass, and draw.
            self.frames[0].made_four = false;
            let score =
                self.try_move::<true>(Node { alpha: -WIN, beta: WIN, ..node }, Move::Pass, depth, None);
            return if score <= -WIN_FLOOR { score - 1 } else { score.min(0) - params::pass_penalty() };
        };
        let threat = self.position.threat(point, self.position.side());
        if threat == Threat::Five {
            return WIN - 1;
        }
        self.frames[0].made_four = threat >= Threat::Four;
        let reduction =
            Rank { number, surprise: root.surprise }.reduction(node.depth) - params::reduction_off_root();
        self.try_move::<true>(node, root.played, depth, (number > 1).then_some(reduction))
    }
}
