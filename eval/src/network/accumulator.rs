//! The points' features and their sums, brought up to date only when something is asked.
//!
//! A line of forced moves asks nothing, and so costs the network nothing.

use std::sync::Arc;

use kagetsu_rules::{Direction, Move, Point, Position, Size};

use super::{
    Kernel, Network, ONE, REGIONS, Row, layout, region,
    simd::{Job, PARTS, Simd},
    windows,
};
use crate::features;

/// What a point's features are made from.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Inputs {
    windows: [u16; 4],
    threats: u8,
    region: u8,
    point: u16,
}

/// A move rewrites its own point and up to five each way on four lines.
const POINTS_PER_MOVE: usize = 41;

/// What one update overwrote.
#[derive(Clone)]
struct Frame {
    /// The moves that the features reflected before it.
    followed: usize,
    /// The length of the log before it.
    logged: usize,
    regions: [Row; REGIONS],
}

#[derive(Clone)]
struct Board {
    inputs: [Inputs; Point::INDICES],
    /// All zeros at a wall.
    features: [Row; Point::INDICES],
    regions: [Row; REGIONS],
}

/// Overwritten points, oldest first. Entries from `len` on wait to be used again.
#[derive(Clone, Default)]
struct Log {
    inputs: Vec<Inputs>,
    features: Vec<Row>,
    len: usize,
}

#[derive(Clone)]
pub(crate) struct Accumulator {
    network: Arc<Network>,
    kernel: Kernel,
    board: Board,
    moves: Vec<Move>,
    /// How many moves the features reflect, and how many of those have not been taken back.
    followed: usize,
    valid: usize,
    frames: Vec<Frame>,
    log: Log,
}

impl Board {
    /// Makes the features of `point` from its inputs, and leaves the old ones in `old`.
    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, rows: &[Row; layout::LEN], point: Point, old: &mut Row) {
        let (at, inputs) = (point.index(), &self.inputs[point.index()]);
        let [a, b, c, d] = inputs.windows;
        let lines =
            [&rows[usize::from(a)], &rows[usize::from(b)], &rows[usize::from(c)], &rows[usize::from(d)]];
        let (features, region) = (&mut self.features[at], &mut self.regions[usize::from(inputs.region)]);
        for part in 0..PARTS {
            let mut sum = simd.load(&rows[layout::THREATS + usize::from(inputs.threats)], part);
            for line in lines {
                sum = simd.add(sum, simd.load(line, part));
            }
            let (before, after) =
                (simd.load(features, part), simd.min(simd.max(sum, simd.splat(0)), simd.splat(ONE as i16)));
            simd.store(old, part, before);
            simd.store(features, part, after);
            simd.store(region, part, simd.add(simd.load(region, part), simd.sub(after, before)));
        }
    }
}

/// The rewriting of the points that one stone can affect, with the log of their old state.
struct Sweep<'a, S> {
    simd: S,
    board: &'a mut Board,
    rows: &'a [Row; layout::LEN],
    position: &'a Position,
    point: Point,
    log: (&'a mut [Inputs; POINTS_PER_MOVE], &'a mut [Row; POINTS_PER_MOVE]),
    count: usize,
}

impl<S: Simd> Sweep<'_, S> {
    /// Returns how many points it has logged. The calls are spelt out so that each has constants.
    #[inline(always)]
    fn run(mut self) -> usize {
        let windows = windows::rows(self.position, self.point);
        self.rewrite(self.point, |inputs| (inputs.windows, inputs.threats) = (windows, 0));
        self.line(Direction::Row);
        self.line(Direction::Column);
        self.line(Direction::Diagonal);
        self.line(Direction::Antidiagonal);
        self.count
    }

    #[inline(always)]
    fn line(&mut self, direction: Direction) {
        let line = self.position.line(self.point, direction);
        macro_rules! each {
            ($method:ident: $($steps:literal)*) => {$(self.$method(direction, line, $steps);)*};
        }
        each!(near: -4 -3 -2 -1 1 2 3 4);
        each!(far: -5 5);
    }

    #[inline(always)]
    fn near(&mut self, direction: Direction, line: u64, steps: i32) {
        let (point, window) = (self.point.step(direction, steps), windows::along(line, steps));
        if windows::middle(window) != windows::WALL {
            let (row, threats) =
                (windows::row(window, direction), self.position.packed_shapes(point).threats());
            self.rewrite(point, |inputs| {
                (inputs.windows[direction.index()], inputs.threats) = (row, threats)
            });
        }
    }

    /// The fifth point sees the stone only as part of an overline.
    #[inline(always)]
    fn far(&mut self, direction: Direction, _line: u64, steps: i32) {
        let point = self.point.step(direction, steps);
        let threats = self.position.packed_shapes(point).threats();
        if threats != self.board.inputs[point.index()].threats {
            self.rewrite(point, |inputs| inputs.threats = threats);
        }
    }

    #[inline(always)]
    fn rewrite(&mut self, point: Point, change: impl FnOnce(&mut Inputs)) {
        let inputs = &mut self.board.inputs[point.index()];
        self.log.0[self.count] = *inputs;
        change(inputs);
        self.board.refresh(self.simd, self.rows, point, &mut self.log.1[self.count]);
        self.count += 1;
    }
}

impl Accumulator {
    pub(crate) fn new(position: &Position, network: Arc<Network>) -> Accumulator {
        assert!(Network::fits(position.rule(), position.size()), "a network cannot evaluate {position:?}");
        let board = Board {
            inputs: [Inputs::default(); _],
            features: [Row::default(); _],
            regions: [Row::default(); _],
        };
        let (kernel, (moves, frames, log)) = (network.kernel, Default::default());
        let mut accumulator =
            Accumulator { network, kernel, board, moves, followed: 0, valid: 0, frames, log };
        kernel.run(Fill(&mut accumulator, position));
        accumulator
    }

    #[inline]
    pub(crate) fn push(&mut self, played: Move) {
        self.moves.push(played);
    }

    #[inline]
    pub(crate) fn pop(&mut self) {
        self.moves.pop().expect("a move was pushed");
        self.valid = self.valid.min(self.moves.len());
    }

    #[inline]
    pub(crate) fn update(&mut self, position: &Position) {
        if self.followed != self.moves.len() || self.valid != self.followed {
            self.kernel.run(Update(self, position));
        }
    }

    /// The logits of the expected score and of a draw, in value points.
    #[inline]
    pub(crate) fn outputs(&mut self, position: &Position) -> [i32; 2] {
        self.update(position);
        self.kernel.run(Outputs(self, position))
    }

    #[inline]
    pub(crate) fn policy(&mut self, position: &Position, points: &[Point], scores: &mut [i32]) {
        self.update(position);
        self.network.linear.score(position, points, scores);
        self.kernel.run(Convolve(self, position, points, scores));
    }
}

struct Fill<'a>(&'a mut Accumulator, &'a Position);

impl Job for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Fill(accumulator, position) = self;
        for point in Size::RENJU.points() {
            let inputs = Inputs {
                windows: windows::rows(position, point),
                threats: position.packed_shapes(point).threats(),
                region: region(point) as u8,
                point: point.index() as u16,
            };
            accumulator.board.inputs[point.index()] = inputs;
            accumulator.board.refresh(simd, &accumulator.network.rows, point, &mut Row::default());
        }
    }
}

struct Update<'a>(&'a mut Accumulator, &'a Position);

impl Job for Update<'_> {
    type Output = ();

    /// Rolls back the updates that include an undone move, then follows the moves that are left in
    /// one update. Every point is read from the position as it is now, so their order is no matter.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Update(Accumulator { network, board, moves, followed, valid, frames, log, .. }, position) = self;
        while *followed > *valid {
            let frame = frames.last().expect("a frame holds each followed move");
            let entries = log.inputs[frame.logged..log.len].iter().zip(&log.features[frame.logged..log.len]);
            for (inputs, features) in entries.rev() {
                let at = usize::from(inputs.point) % Point::INDICES;
                board.inputs[at] = *inputs;
                for part in 0..PARTS {
                    simd.store(&mut board.features[at], part, simd.load(features, part));
                }
            }
            (*followed, log.len, board.regions) = (frame.followed, frame.logged, frame.regions);
            frames.truncate(frames.len() - 1);
        }
        if *followed < moves.len() {
            frames.push(Frame { followed: *followed, logged: log.len, regions: board.regions });
            for point in moves[*followed..].iter().filter_map(|played| played.point()) {
                let written =
                    Sweep { simd, board, rows: &network.rows, position, point, log: log.spare(), count: 0 }
                        .run();
                log.len += written;
            }
        }
        (*followed, *valid) = (moves.len(), moves.len());
    }
}

impl Log {
    /// Room for one more move.
    #[inline(always)]
    fn spare(&mut self) -> (&mut [Inputs; POINTS_PER_MOVE], &mut [Row; POINTS_PER_MOVE]) {
        if self.inputs.len() < self.len + POINTS_PER_MOVE {
            self.inputs.resize(self.len + POINTS_PER_MOVE, Inputs::default());
            self.features.resize(self.len + POINTS_PER_MOVE, Row::default());
        }
        let spare =
            self.inputs[self.len..].first_chunk_mut().zip(self.features[self.len..].first_chunk_mut());
        spare.expect("room was just made")
    }
}

struct Outputs<'a>(&'a Accumulator, &'a Position);

impl Job for Outputs<'_> {
    type Output = [i32; 2];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [i32; 2] {
        let Outputs(accumulator, position) = self;
        let head = &accumulator.network.heads[position.side().index()];
        head.outputs(simd, &accumulator.board.regions, features::threat_flags(position))
    }
}

struct Convolve<'a>(&'a Accumulator, &'a Position, &'a [Point], &'a mut [i32]);

impl Job for Convolve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Convolve(accumulator, position, points, scores) = self;
        let head = &accumulator.network.heads[position.side().index()];
        for (score, &point) in scores.iter_mut().zip(points) {
            *score += head.policy(simd, &accumulator.board.features, point);
        }
    }
}
