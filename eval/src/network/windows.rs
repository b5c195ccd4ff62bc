//! Numbers the arrangements of nine points on a line.
//!
//! A window is its middle and its two sides, in either order. So it shares a row of weights with its reverse.

use kagetsu_rules::{Direction, Point, Position};

/// The points on each side of a window's middle.
pub const REACH: usize = 4;
/// The points of a window.
pub const POINTS: usize = 2 * REACH + 1;
/// Up to four points of three kinds, then walls.
const SIDES: usize = 121;
const SIDE_PAIRS: usize = SIDES * (SIDES + 1) / 2;
/// The number of windows, reverses aside: the middle is empty, black or white.
pub const COUNT: usize = 3 * SIDE_PAIRS;
/// The two bits of a point off the board.
pub const WALL: u64 = 3;

/// The number of a side by its eight bits, for the low side and for the high one. Each point before a wall
/// is a digit from 1 to 3 in base three, the nearest lowest, which tells the lengths apart.
static SIDE_NUMBERS: [[u8; 256]; 2] = {
    let (mut numbers, mut at) = ([[0; 256]; 2], 0);
    while at < 512 {
        let (high, bits) = (at / 256, at % 256);
        let mut away = 0;
        while away < REACH {
            let cell = bits >> (2 * if high == 1 { away } else { REACH - 1 - away }) & 3;
            if cell == WALL as usize {
                break;
            }
            numbers[high][bits] += (1 + cell as u8) * 3u8.pow(away as u32);
            away += 1;
        }
        at += 1;
    }
    numbers
};

/// By a side's number: the pairs of sides that both have lower numbers.
static PAIRS_BELOW: [u16; 256] = {
    let (mut pairs, mut side) = ([0; 256], 0);
    while side < SIDES {
        (pairs[side], side) = ((side * (side + 1) / 2) as u16, side + 1);
    }
    pairs
};

/// The row of weights for the nine points in the low 18 bits of `window`. Diagonals have rows of their
/// own. If the middle is a wall, the number means nothing, and may be that of no row.
#[inline(always)]
pub fn row(window: u64, direction: Direction) -> usize {
    let low = usize::from(SIDE_NUMBERS[0][window as usize & 0xff]);
    let high = usize::from(SIDE_NUMBERS[1][(window >> (2 * REACH + 2)) as usize & 0xff]);
    let middle = (window >> (2 * REACH) & 3) as usize;
    direction.index() / 2 * COUNT
        + middle * SIDE_PAIRS
        + usize::from(PAIRS_BELOW[low.max(high)])
        + low.min(high)
}

/// The row of one of the nine windows that hold the point of a [`Position::line`], by its `place`
/// from the low end.
#[inline(always)]
pub(super) fn row_along(line: u64, direction: Direction, place: usize) -> usize {
    row(line >> (2 * (10 - 2 * REACH + place)), direction)
}

/// The rows of the four windows around `point`.
#[inline(always)]
pub fn rows(position: &Position, point: Point) -> [usize; 4] {
    let mut rows = [0; 4];
    for direction in Direction::ALL {
        rows[direction.index()] = row_along(position.line(point, direction), direction, REACH);
    }
    rows
}
