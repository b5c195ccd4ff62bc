//! A point as two letters: the column, then the row from the top.

use kagetsu_rules::{Point, Size};

use crate::record::Cell;

pub(super) fn parse_point(text: &str, size: Size) -> Option<Point> {
    let &[col, top] = text.trim().as_bytes() else { return None };
    let offset = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    Cell { col: offset(col), top: offset(top) }.point(size)
}

pub(super) fn letters(point: Point, size: Size) -> [u8; 2] {
    let cell = Cell::of(point, size);
    [b'a' + cell.col as u8, b'a' + cell.top as u8]
}
