//! Finds the position that each transposition claims to be proved elsewhere.
//!
//! No claims can rest on each other in a circle: each refers to a position whose moves are spelled
//! out, and the claims under that have more stones.

use std::collections::HashSet;

use super::{Proof, Shortcut, Step};
use crate::{Color, Point, Size, Symmetry, literal::Board, zobrist::mix};

/// The side to move, and the least of the eight images of the stones.
type Image = (Color, Vec<(Point, usize)>);

impl Proof {
    pub(super) fn has_transpositions(&self) -> bool {
        self.nodes.iter().any(|node| node.shortcut == Some(Shortcut::Transposes))
    }

    /// The first transposition that leads nowhere, from `board` with `side` to move. Only the steps
    /// that were `checked` in their own position count, as claims and as proofs.
    pub(super) fn unknown_transposition(
        &self,
        board: &Board,
        side: Color,
        checked: impl Fn(Step) -> bool,
    ) -> Option<Step> {
        let sums = self.sums(board.size());
        let steps = (0..self.nodes.len() as u32).map(Step).filter(|&step| checked(step));
        let (claims, others): (Vec<Step>, Vec<Step>) =
            steps.partition(|&step| self.shortcut(step) == Some(Shortcut::Transposes));
        let claimed: HashSet<u64> = claims.iter().map(|step| sums[step.index()]).collect();
        let image = |step: &Step| self.image(board, side, *step);
        let proved: HashSet<Image> =
            others.iter().filter(|step| claimed.contains(&sums[step.index()])).map(image).collect();
        claims.into_iter().find(|step| !proved.contains(&image(step)))
    }

    /// For each step a number that equal positions and their mirror images share, and few others.
    fn sums(&self, size: Size) -> Vec<u64> {
        let mut sums = vec![0u64; self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().skip(1) {
            // The lowest bit says whose turn it is.
            let before = sums[node.parent.index()];
            let point = node.played.point().filter(|&point| size.contains(point));
            let images = point.map(|point| Symmetry::ALL.map(|each| each.apply(point, size)));
            let least = images.into_iter().flatten().min();
            let stone = least.map_or(0, |point| mix(2 * point.index() + before as usize % 2) << 1);
            sums[at] = before.wrapping_add(stone) ^ 1;
        }
        sums
    }

    fn image(&self, board: &Board, mut side: Color, step: Step) -> Image {
        let size = board.size();
        let mut stones: Vec<(Point, Color)> =
            size.points().filter_map(|point| Some((point, board.stone(point)?))).collect();
        for played in self.line_to(step) {
            stones.extend(played.point().map(|point| (point, side)));
            side = !side;
        }
        let images = Symmetry::ALL.map(|symmetry| {
            let mut image: Vec<_> =
                stones.iter().map(|&(point, color)| (symmetry.apply(point, size), color.index())).collect();
            image.sort_unstable();
            image
        });
        (side, images.into_iter().min().expect("there are eight"))
    }
}
