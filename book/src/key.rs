//! The canonical form of a position.
//!
//! A key spells out every stone, so two positions never share one. Its bytes are the rule (0 freestyle,
//! 1 exactly five, 2 Renju), the size, the number of stones, Black's stones, White's stones, and twice
//! the number of Black's, plus 1 if White is to move. Counts take two bytes, high first. A stone is
//! `column * size + row`, in one byte up to 16x16 and else in two. Each colour is sorted, and of the
//! eight orientations the least is kept.
//!
//! That is Rapfi's orientation too, and keys sort as its files do.

use std::fmt;

use arrayvec::ArrayVec;
use kagetsu_rules::{Color, Move, Point, PointSet, Position, Rule, Setup, Size, Symmetry};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const MOST_STONES: usize = Size::MAX.area();

type Codes = ArrayVec<u16, MOST_STONES>;

/// A position without its patterns, and so cheap to copy. No point holds two stones or is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stones {
    /// The rule in force.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// Black's stones and White's.
    pub colors: [PointSet; 2],
    /// The side to move.
    pub side: Color,
}

impl Stones {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Stones {
        Stones { rule, size, colors: [PointSet::EMPTY; 2], side: Color::Black }
    }

    /// The stones of `position`.
    pub fn of(position: &Position) -> Stones {
        let colors = Color::ALL.map(|color| position.stones(color));
        Stones { rule: position.rule(), size: position.size(), colors, side: position.side() }
    }

    /// The stones of `setup`, unless one of them cannot be placed.
    pub fn from_setup(rule: Rule, size: Size, setup: &Setup) -> Option<Stones> {
        let mut stones = Stones { side: setup.side, ..Stones::new(rule, size) };
        for (color, points) in [&setup.black, &setup.white].into_iter().enumerate() {
            for &point in points {
                stones.is_empty(point).then(|| stones.colors[color].insert(point))?;
            }
        }
        Some(stones)
    }

    /// The same stones as a set-up.
    pub fn setup(&self) -> Setup {
        let [black, white] = self.colors.map(|stones| stones.iter().collect());
        Setup { black, white, side: self.side }
    }

    /// The same stones on a board that can be searched.
    pub fn position(&self) -> Position {
        Position::with_stones(self.rule, self.size, self.colors, self.side)
    }

    /// The number of stones.
    pub fn count(&self) -> usize {
        self.colors[0].len() + self.colors[1].len()
    }

    /// Whether `point` is on the board and holds no stone.
    pub fn is_empty(&self, point: Point) -> bool {
        self.size.contains(point) && !self.colors[0].contains(point) && !self.colors[1].contains(point)
    }

    /// The position after `played`, unless its point is taken or off the board. Fouls are not judged.
    pub fn after(&self, played: impl Into<Move>) -> Option<Stones> {
        let mut next = Stones { side: !self.side, ..*self };
        if let Move::Place(point) = played.into() {
            self.is_empty(point).then(|| next.colors[self.side.index()].insert(point))?;
        }
        Some(next)
    }

    /// This position and the one after each of `moves`, as far as they can be made.
    pub fn along(self, moves: &[Move]) -> impl Iterator<Item = Stones> + '_ {
        let mut moves = moves.iter();
        std::iter::successors(Some(self), move |stones| stones.after(*moves.next()?))
    }

    /// Each stone that may have been the last move, with the position before it.
    pub fn parents(&self) -> impl Iterator<Item = (Point, Stones)> + '_ {
        let mover = !self.side;
        self.colors[mover.index()].iter().map(move |point| {
            let mut parent = Stones { side: mover, ..*self };
            parent.colors[mover.index()].remove(point);
            (point, parent)
        })
    }

    /// The key that the position shares with its mirror images.
    pub fn key(&self) -> Key {
        self.frame().key
    }

    /// The key, and the way from this orientation to the key's.
    pub fn frame(&self) -> Frame {
        let mut symmetries = ArrayVec::from(Symmetry::ALL);
        let mut bytes = Vec::with_capacity(6 + self.count() * width(self.size));
        bytes.extend(Key::prefix(self.rule, self.size, self.count()));
        for stones in self.colors {
            for code in least_image(stones, self.size, &mut symmetries) {
                bytes.extend(&code.to_be_bytes()[2 - width(self.size)..]);
            }
        }
        bytes.extend(((2 * self.colors[0].len() + self.side.index()) as u16).to_be_bytes());
        Frame { key: Key(bytes.into()), size: self.size, symmetries }
    }
}

/// The set-up notation, `BLACK/WHITE/SIDE`.
impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for stones in self.colors {
            stones.iter().try_for_each(|point| write!(f, "{point}"))?;
            f.write_str("/")?;
        }
        f.write_str(&self.side.name()[..1])
    }
}

/// The bytes that a stone takes.
fn width(size: Size) -> usize {
    if size.area() <= 256 { 1 } else { 2 }
}

/// The least of the images of `stones` under `symmetries`, of which only those that give it are kept.
fn least_image(stones: PointSet, size: Size, symmetries: &mut ArrayVec<Symmetry, 8>) -> Codes {
    let points: ArrayVec<Point, MOST_STONES> = stones.iter().collect();
    let (mut least, mut image) = (Codes::new(), Codes::new());
    for symmetry in symmetries.take() {
        let images = points.iter().map(|&point| symmetry.apply(point, size));
        image.clear();
        image.extend(images.map(|point| (point.col() * size.get() + point.row()) as u16));
        if !symmetries.is_empty() && image.iter().min() > least.first() {
            continue;
        }
        image.sort_unstable();
        if symmetries.is_empty() || image < least {
            symmetries.clear();
            least.clone_from(&image);
        }
        if image == least {
            symmetries.push(symmetry);
        }
    }
    least
}

/// What a position is stored under. Keys sort by rule, size and number of stones first.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(Box<[u8]>);

impl Key {
    /// The position, in the key's own orientation.
    pub fn stones(&self) -> Stones {
        decode(&self.0).expect("a key is checked when it is made")
    }

    /// The number of stones.
    pub fn count(&self) -> usize {
        u16::from_be_bytes([self.0[2], self.0[3]]).into()
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        Size::new(self.0[1].into()).expect("a key is checked when it is made")
    }

    /// A hash that is the same in every release.
    pub(crate) fn digest(&self) -> u128 {
        twox_hash::XxHash3_128::oneshot(&self.0)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Key> {
        decode(bytes).map(|_| Key(bytes.into()))
    }

    /// How the keys of positions with `count` stones begin.
    pub(crate) fn prefix(rule: Rule, size: Size, count: usize) -> [u8; 4] {
        let rule = RULES.iter().position(|&each| each == rule).expect("every rule has a number");
        let [high, low] = (count as u16).to_be_bytes();
        [rule as u8, size.get() as u8, high, low]
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones = self.stones();
        write!(f, "{stones} ({}, size {})", stones.rule, stones.size)
    }
}

fn decode(bytes: &[u8]) -> Option<Stones> {
    let (&[rule, size, high, low], rest) = bytes.split_first_chunk()?;
    let (codes, &last) = rest.split_last_chunk()?;
    let (count, last) = (usize::from(u16::from_be_bytes([high, low])), usize::from(u16::from_be_bytes(last)));
    let size =
        Size::new(size.into()).filter(|&size| codes.len() == count * width(size) && last / 2 <= count)?;
    let mut stones =
        Stones { side: Color::ALL[last % 2], ..Stones::new(*RULES.get(usize::from(rule))?, size) };
    for (index, code) in codes.chunks(width(size)).enumerate() {
        let code = code.iter().fold(0, |code, &byte| code << 8 | usize::from(byte));
        let point =
            Point::new(code / size.get(), code % size.get()).filter(|&point| stones.is_empty(point))?;
        stones.colors[usize::from(index >= last / 2)].insert(point);
    }
    Some(stones)
}

/// A position's key, and how its points map to the key's orientation.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The key.
    pub key: Key,
    size: Size,
    /// Each takes the position to the key's orientation. A symmetric position has several.
    symmetries: ArrayVec<Symmetry, 8>,
}

impl Frame {
    /// `point` in the key's orientation. Every point is turned the same way, so a line stays a line.
    pub fn to_key(&self, point: Point) -> Point {
        self.symmetries[0].apply(point, self.size)
    }

    /// The inverse of [`Frame::to_key`].
    pub fn to_position(&self, stored: Point) -> Point {
        self.symmetries[0].inverse().apply(stored, self.size)
    }

    /// The point in the key's orientation that stands for `point` and for its mirror images in this
    /// position: that of the least row, then column. Labels and moves are stored under it.
    pub fn representative(&self, point: Point) -> Point {
        let images = self.symmetries.iter().map(|symmetry| symmetry.apply(point, self.size));
        images.min_by_key(|image| (image.row(), image.col())).expect("some symmetry gives the key")
    }

    /// The points of this position that `stored` stands for. The first is the one that diagrams of the
    /// canonical openings show.
    pub fn images(&self, stored: Point) -> Vec<Point> {
        let back = |symmetry: &Symmetry| symmetry.inverse().apply(stored, self.size);
        let mut images: Vec<Point> = self.symmetries.iter().map(back).collect();
        let is_early = self.key.count() < 2;
        images.sort_by_key(|point| {
            let (col, row) = (point.col() as i32, point.row() as i32);
            if is_early { (-row, -col) } else { (row - col, -col) }
        });
        images.dedup();
        images
    }

    /// [`Frame::representative`] for a move.
    pub fn stored_move(&self, played: Move) -> Move {
        played.point().map_or(Move::Pass, |point| self.representative(point).into())
    }

    /// The first of [`Frame::images`] for a move.
    pub fn shown_move(&self, stored: Move) -> Move {
        stored.point().map_or(Move::Pass, |point| self.images(point)[0].into())
    }
}
