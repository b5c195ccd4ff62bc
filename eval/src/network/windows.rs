//! Numbers the arrangements of nine points on a line.
//!
//! A window's code is a sum over its points. A window and its reverse have two codes but share a row
//! of weights.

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

/// What a black stone adds to the code, `steps` from the middle. A white one adds twice as much.
const fn stone(steps: i32) -> u16 {
    let side = SIDES as u16;
    match steps {
        0 => side * side,
        ..0 => side * 3u16.pow(steps.unsigned_abs() - 1),
        1.. => 3u16.pow(steps.unsigned_abs() - 1),
    }
}

/// What a side adds to the code by its eight bits, for the low side and for the high one. Each point
/// before a wall counts as one black stone more than it holds, which tells the lengths apart.
static SIDE_CODES: [[u16; 256]; 2] = {
    let (mut codes, mut at) = ([[0; 256]; 2], 0);
    while at < 512 {
        let (high, bits) = (at / 256, at % 256);
        let mut away = 0;
        while away < REACH {
            let cell = bits >> (2 * if high == 1 { away } else { REACH - 1 - away }) & 3;
            if cell == WALL as usize {
                break;
            }
            codes[high][bits] += (1 + cell as u16) * stone((2 * high as i32 - 1) * (1 + away as i32));
            away += 1;
        }
        at += 1;
    }
    codes
};

/// The code of the nine points in the low 18 bits of `window`.
#[inline(always)]
fn code(window: u64) -> u16 {
    SIDE_CODES[0][window as usize & 0xff]
        + (window >> (2 * REACH) & 3) as u16 * stone(0)
        + SIDE_CODES[1][(window >> (2 * REACH + 2)) as usize & 0xff]
}

/// Each code's number, below [`COUNT`]. It is 0 for a code that no window has.
static NUMBERS: [u16; 1 << 16] = {
    let (mut numbers, mut code) = ([0; 1 << 16], 0);
    while code < 3 * SIDES * SIDES {
        let (middle, low, high) = (code / (SIDES * SIDES), code / SIDES % SIDES, code % SIDES);
        let (least, most) = if low < high { (low, high) } else { (high, low) };
        numbers[code] = (middle * SIDE_PAIRS + most * (most + 1) / 2 + least) as u16;
        code += 1;
    }
    numbers
};

/// The row of weights for the nine points in the low 18 bits of `window`. Diagonals have rows of their
/// own. If the middle is a wall, the row means nothing.
#[inline(always)]
pub fn row(window: u64, direction: Direction) -> usize {
    direction.index() / 2 * COUNT + usize::from(NUMBERS[usize::from(code(window))])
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
