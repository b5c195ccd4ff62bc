//! The points' features and their sums, brought up to date only when something is asked.
//!
//! A line of forced moves asks nothing, and so costs the network nothing.

use std::sync::Arc;

use kagetsu_rules::{Delta, Direction, Point, Position, Size};

use super::{
    architecture::Cache,
    dense::clipped_square,
    reach::{Reach, SLOTS},
    regions,
    row::Row,
    simd::{Job, Kernel, Simd},
    trunk::{self, Features},
    weights::Network,
    windows,
};

/// The furthest that the middle of a window is from a stone in it, in indices.
const SPAN: usize = Point::from_index(0).step(Direction::Diagonal, windows::REACH as i32).index();
const _: () = assert!(trunk::THREATS <= 1 << u16::BITS);

/// A move, and what following it has overwritten.
#[derive(Clone)]
struct Frame {
    reach: Reach,
    /// Whether it was the last move of the position that it was followed in.
    settled: bool,
    regions: [Row; regions::COUNT],
    /// In the order of `reach`.
    features: [Row; SLOTS],
    /// By line, and then along it.
    windows: [[u16; windows::POINTS]; 4],
}

impl Frame {
    const EMPTY: Frame = Frame {
        reach: Reach::NOTHING,
        settled: true,
        regions: [Row::ZERO; _],
        features: [Row::ZERO; _],
        windows: [[0; _]; _],
    };
}

#[derive(Clone)]
struct FeatureMap {
    /// The rows of each point's four windows. They mean nothing at a wall.
    windows: [[u16; 4]; Point::INDICES],
    features: Features,
}

#[derive(Clone)]
pub(crate) struct Accumulator {
    network: Arc<Network>,
    kernel: Kernel,
    map: Box<FeatureMap>,
    cache: Box<Cache>,
    /// The moves pushed.
    moves: Vec<Reach>,
    /// The first `followed` are the moves that the features reflect; the rest wait to be used again.
    frames: Vec<Frame>,
    followed: usize,
    /// How many of those have not been taken back.
    valid: usize,
}

static REGION_OF: [u8; Point::INDICES] = {
    let (mut regions, mut at, size) = ([0; Point::INDICES], 0, Size::RENJU);
    while at < size.area() {
        let Some(point) = Point::new(at % size.get(), at / size.get()) else { unreachable!() };
        (regions[point.index()], at) = (regions::of(point) as u8, at + 1);
    }
    regions
};

impl FeatureMap {
    /// Calls `visit` with the row of each window that holds `stone`, its line and its place there.
    #[inline(always)]
    fn each_window(&mut self, stone: Point, mut visit: impl FnMut(&mut u16, Direction, usize)) {
        let near: &mut [[u16; 4]; 2 * SPAN + 1] =
            self.windows[stone.index() - SPAN..].first_chunk_mut().expect("the board is padded");
        // Written out for each line, so that every offset is a constant.
        macro_rules! along {
            ($($line:ident),*) => {$(
                for place in 0..windows::POINTS {
                    let line = Direction::$line;
                    let middle = Point::from_index(SPAN).step(line, place as i32 - windows::REACH as i32);
                    visit(&mut near[middle.index()][line.index()], line, place);
                }
            )*};
        }
        along!(Row, Column, Diagonal, Antidiagonal);
    }

    /// Makes the features of `point` from its windows and its threats, and leaves the old
    /// ones in `old`.
    #[inline(always)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Row; trunk::LEN],
        position: &Position,
        point: Point,
        old: &mut Row,
    ) {
        let at = point.index();
        let mut sum = simd.load(&rows[trunk::THREATS + usize::from(position.packed_shapes(point).threats())]);
        for row in &self.windows[at] {
            sum = simd.add(sum, simd.load(&rows[usize::from(*row)]));
        }
        let after = clipped_square(simd, sum);
        let (features, region) =
            (&mut self.features.points[at], &mut self.features.regions[usize::from(REGION_OF[at])]);
        let before = simd.load(features);
        simd.store(old, before);
        simd.store(features, after);
        simd.store(region, simd.add(simd.load(region), simd.sub(after, before)));
    }
}

impl Accumulator {
    pub(crate) fn new(position: &Position, network: Arc<Network>) -> Accumulator {
        assert!(Network::fits(position.rule(), position.size()), "a network cannot evaluate {position:?}");
        let map = Box::new(FeatureMap {
            windows: [[0; _]; _],
            features: Features { points: [Row::ZERO; _], regions: [Row::ZERO; _] },
        });
        let (kernel, (moves, frames)) = (network.kernel, Default::default());
        let mut accumulator = Accumulator {
            network,
            kernel,
            map,
            cache: Box::new(Cache::EMPTY),
            moves,
            frames,
            followed: 0,
            valid: 0,
        };
        kernel.run(Fill(&mut accumulator, position));
        accumulator
    }

    #[inline]
    pub(crate) fn push(&mut self, delta: Delta<'_>) {
        let reach =
            delta.played.point().map_or(Reach::NOTHING, |point| Reach::new(point, delta.changes.len()));
        self.moves.push(reach);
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

    /// The `wanted` ones of the [`outputs`](super::outputs), in value points.
    #[inline]
    pub(crate) fn outputs<const N: usize>(&mut self, position: &Position, wanted: [usize; N]) -> [i32; N] {
        self.update(position);
        self.kernel.run(Outputs(self, position, wanted))
    }

    #[inline]
    pub(crate) fn policy(&mut self, position: &Position, points: &[Point], scores: &mut [i32]) {
        self.update(position);
        self.network.linear().score(position, points, scores);
        self.kernel.run(Policy(self, position, points, scores));
    }
}

struct Fill<'a>(&'a mut Accumulator, &'a Position);

impl Job for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Fill(Accumulator { network, map, .. }, position) = self;
        for point in Size::RENJU.points() {
            map.windows[point.index()] = windows::rows(position, point).map(|row| row as u16);
            map.refresh(simd, network.trunk(), position, point, &mut Row::default());
        }
    }
}

struct Update<'a>(&'a mut Accumulator, &'a Position);

impl Job for Update<'_> {
    type Output = ();

    /// Rolls back the moves that have been undone, then follows those that are left.
    ///
    /// Windows and threats are read from the position as it is now, so a move that others have followed
    /// leaves features that are only right together with theirs. Those moves are rolled back together.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Update(Accumulator { network, map, moves, frames, followed, valid, .. }, position) = self;
        let (rows, map) = (network.trunk(), &mut **map);
        while *followed > *valid || frames[..*followed].last().is_some_and(|frame| !frame.settled) {
            *followed -= 1;
            let frame = &frames[*followed];
            if let Some(stone) = frame.reach.stone() {
                map.each_window(
                    stone,
                    #[inline(always)]
                    |row, line, place| *row = frame.windows[line.index()][place],
                );
            }
            for (point, old) in frame.reach.zip(&frame.features) {
                simd.store(&mut map.features.points[point.index()], simd.load(old));
            }
            map.features.regions = frame.regions;
        }
        if frames.len() < moves.len() {
            frames.resize(moves.len(), Frame::EMPTY);
        }
        for (ply, (frame, &reach)) in frames.iter_mut().zip(&*moves).enumerate().skip(*followed) {
            (frame.reach, frame.regions, frame.settled) =
                (reach, map.features.regions, ply + 1 == moves.len());
            // Most new rows miss the cache, so all are asked for before the first is needed.
            if let Some(stone) = reach.stone() {
                let lines = Direction::ALL.map(
                    #[inline(always)]
                    |line| position.line(stone, line),
                );
                map.each_window(
                    stone,
                    #[inline(always)]
                    |row, line, place| {
                        let new = windows::row_along(lines[line.index()], line, place);
                        simd.prefetch(rows.as_ptr().wrapping_add(new));
                        frame.windows[line.index()][place] = std::mem::replace(row, new as u16);
                    },
                );
            }
            for (point, old) in reach.zip(&mut frame.features) {
                map.refresh(simd, rows, position, point, old);
            }
        }
        (*followed, *valid) = (moves.len(), moves.len());
    }
}

struct Outputs<'a, const N: usize>(&'a mut Accumulator, &'a Position, [usize; N]);

impl<const N: usize> Job for Outputs<'_, N> {
    type Output = [i32; N];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [i32; N] {
        let Outputs(Accumulator { network, map, cache, .. }, position, wanted) = self;
        network.heads[position.side().index()].outputs(simd, &map.features, position, cache, wanted)
    }
}

struct Policy<'a>(&'a mut Accumulator, &'a Position, &'a [Point], &'a mut [i32]);

impl Job for Policy<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Policy(Accumulator { network, map, cache, .. }, position, points, scores) = self;
        network.heads[position.side().index()].add_policy(
            simd,
            &map.features,
            position,
            cache,
            points,
            scores,
        );
    }
}
