//! The moves that the root chooses among.

use kagetsu_rules::{Move, Point, PointSet, Position, Threat};

use super::{moves, picker::Picker, transposition::Bound, worker::Worker};
use crate::score::{WIN, WIN_FLOOR};

pub(super) struct RootMove {
    pub(super) played: Move,
    /// The mirror images that it stands for.
    pub(super) same_as: Vec<Point>,
    pub(super) surprise: i32,
    /// The latest score, or `-WIN` before its first search, and what that says of the true one.
    pub(super) score: i32,
    pub(super) bound: Bound,
    /// The move and what follows, from when it last led.
    pub(super) pv: Vec<Move>,
    /// The nodes spent on it at this depth.
    pub(super) nodes: u64,
    /// Whether the score and the line are the solver's, which no search changes.
    pub(super) is_proved: bool,
}

impl RootMove {
    fn new(played: Move, surprise: i32, same_as: Vec<Point>) -> RootMove {
        let (score, bound, pv) = (-WIN, Bound::None, vec![played]);
        RootMove { played, same_as, surprise, score, bound, pv, nodes: 0, is_proved: false }
    }

    /// Makes `point` the move, if it is that or one of the mirror images that it stands for.
    pub(super) fn turn_to(&mut self, point: Point) -> bool {
        if let (Some(image), Move::Place(own)) =
            (self.same_as.iter_mut().find(|image| **image == point), &mut self.played)
        {
            std::mem::swap(image, own);
        }
        self.played == point.into()
    }

    pub(super) fn prove(&mut self, score: i32, pv: Vec<Move>) {
        (self.score, self.bound, self.pv, self.is_proved) = (score, Bound::Exact, pv, true);
    }

    /// Whether it has been searched, and loses by force.
    pub(super) fn is_lost(&self) -> bool {
        (1 - WIN..=-WIN_FLOOR).contains(&self.score)
    }

    /// Whether its score can be shown: it is exact, or a bound that forces the result.
    pub(super) fn is_certain(&self) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= WIN_FLOOR,
            Bound::Upper => self.score <= -WIN_FLOOR,
            Bound::None => false,
        }
    }
}

/// `point` and those of its mirror images in `position` that are among `points`, the greatest first.
fn images(position: &Position, point: Point, points: PointSet) -> Vec<Point> {
    let all: PointSet =
        position.symmetries().map(|symmetry| symmetry.apply(point, position.size())).collect();
    let mut images: Vec<Point> = (all & points).iter().collect();
    images.sort_unstable_by(|a, b| b.cmp(a));
    images
}

impl Worker<'_> {
    /// The moves to choose among, in the policy's order. A four's blocks come first, so that one is
    /// played even where every move loses at once.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let (position, request) = (self.shared.job.position, self.shared.job.request);
        let points = self.root_points();
        let folds = (request.lines <= 1 || request.distinct) && position.symmetries().count() > 1;
        // One of each set of mirror images is enough, and the seed says which.
        let stands_for = |point| {
            let mut images = if folds { images(position, point, points) } else { vec![point] };
            let chosen = images.remove((request.seed % images.len() as u64) as usize);
            images.reverse();
            (chosen == point).then_some(images)
        };
        let mut list = Vec::new();
        let mut picker = Picker::among(
            self,
            points.iter().filter(|&point| !folds || stands_for(point).is_some()).collect(),
        );
        while let Some((point, surprise)) = picker.next(self) {
            let same_as = folds.then(|| stands_for(point)).flatten().unwrap_or_default();
            list.push(RootMove::new(point.into(), surprise, same_as));
        }
        picker.finish(self);
        let blocks = |point| position.threat(point, !position.side()) == Threat::Five;
        list.sort_by_key(|root| !root.played.point().is_some_and(blocks));
        if request.allow_pass
            && position.stone_count() >= 3
            && self.room() > 0
            && (request.only.is_empty() || list.is_empty())
        {
            list.push(RootMove::new(Move::Pass, 0, Vec::new()));
        }
        self.frames[0].value = self.evaluator.estimate(position).value;
        list
    }

    fn root_points(&self) -> PointSet {
        let (position, request) = (self.shared.job.position, self.shared.job.request);
        let allowed = moves::without_fouls(position, position.empty_points());
        let open = allowed - request.exclude.iter().copied().collect();
        let chosen = open & request.only.iter().copied().collect();
        let open =
            if open.is_empty() || (chosen.is_empty() && !request.only.is_empty()) { allowed } else { open };
        let near = match position.stone_count() {
            0 if request.lines <= 1 => PointSet::from_iter([position.size().centre()]),
            0 => PointSet::from_iter([position.size().centre()]).surroundings::<3, 3>(),
            _ => position.occupied().surroundings::<3, 4>(),
        };
        [chosen, open & near].into_iter().find(|points| !points.is_empty()).unwrap_or(open)
    }
}
