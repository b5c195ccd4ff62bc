//! Numbers the arrangements of nine points on a line. A window and its reverse share a number.

use kagetsu_rules::{Direction, Point, Position};

/// The points on each side of a window's middle.
pub const REACH: usize = 4;
/// Up to four points of three kinds, then walls.
const SIDES: usize = 121;
const SIDE_PAIRS: usize = SIDES * (SIDES + 1) / 2;
/// The number of windows: the middle is empty, black or white.
pub const COUNT: usize = 3 * SIDE_PAIRS;
/// The two bits of a point off the board.
pub const WALL: u64 = 3;

/// The number of a side by its eight bits, for the low side and for the high one.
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
            numbers[high][bits] = 3 * numbers[high][bits] + 1 + cell as u8;
            away += 1;
        }
        at += 1;
    }
    numbers
};

/// What is on the middle point of `window`: 0 nothing, 1 Black, 2 White, or [`WALL`].
#[inline(always)]
pub fn middle(window: u64) -> u64 {
    window >> (2 * REACH) & 3
}

/// The window that is `steps` from the centre of a [`Position::line`], in the low 18 bits.
#[inline(always)]
pub fn along(line: u64, steps: i32) -> u64 {
    line >> (2 * (10 - REACH as i32 + steps))
}

/// The row of weights for `window`, whose middle is no wall. Diagonals have rows of their own.
#[inline(always)]
pub fn row(window: u64, direction: Direction) -> u16 {
    let low = usize::from(SIDE_NUMBERS[0][window as usize & 0xff]);
    let high = usize::from(SIDE_NUMBERS[1][(window >> (2 * REACH + 2)) as usize & 0xff]);
    let (least, most) = (low.min(high), low.max(high));
    (direction.index() / 2 * COUNT + middle(window) as usize * SIDE_PAIRS + most * (most + 1) / 2 + least)
        as u16
}

/// The rows of the four windows around `point`.
#[inline(always)]
pub fn rows(position: &Position, point: Point) -> [u16; 4] {
    let mut rows = [0; 4];
    for direction in Direction::ALL {
        rows[direction.index()] = row(along(position.line(point, direction), 0), direction);
    }
    rows
}
