//! Smart Game Format, as Renju programs write it.
//!
//! The SGF crates hold files to the standard, which real ones break (a property named `5A`, `GM[1]`
//! for Renju), and recurse on a file's depth. So the syntax is read here.

mod header;
mod lexer;
mod read;
mod write;

use kagetsu_rules::{Point, Size};

pub(crate) use lexer::{bracket_faults, find_start};
pub(crate) use read::read;
pub(crate) use write::write;

use crate::record::Cell;

/// A move's time in milliseconds. The standard only has the time left.
const MOVE_TIME: &str = "MT";
/// The outcome of each chance to swap.
pub(crate) const SWAPS: &str = "SW";
/// A hotspot, which is RenLib's mark.
pub(crate) const MARK: &str = "HO";
/// RenLib's start position.
pub(crate) const START: &str = "SP";

fn parse_point(text: &str, size: Size) -> Option<Point> {
    let &[col, top] = text.trim().as_bytes() else { return None };
    let offset = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    Cell { col: offset(col), top: offset(top) }.point(size)
}

fn letters(point: Point, size: Size) -> [u8; 2] {
    let cell = Cell::of(point, size);
    [b'a' + cell.col as u8, b'a' + cell.top as u8]
}
