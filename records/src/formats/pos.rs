//! `.pos`: the number of moves, then one byte a move, on the 15x15 board.

use std::io::{self, Write};

use kagetsu_rules::{Move, Size};

use crate::{
    Place, ReadError, Record,
    context::Context,
    loss::{Loss, Losses},
    record::{Cell, off_board},
};

const PASS: u8 = 0xf0;
const SIDE: i64 = Size::RENJU.get() as i64;

/// Which coordinate is the byte's high part. Nothing in a file shows it.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// RenLib's.
    RowFirst,
    /// Yixin-Board's.
    ColumnFirst,
}

impl Order {
    fn apply(self, cell: Cell) -> Cell {
        match self {
            Order::RowFirst => cell,
            Order::ColumnFirst => Cell { col: cell.top, top: cell.col },
        }
    }
}

/// Whether the first byte counts the others.
pub(crate) fn has_right_length(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&count| usize::from(count) + 1 == bytes.len())
}

/// Whether no point comes twice either, which rules out a text that has the length by chance.
pub(crate) fn is_pos(bytes: &[u8]) -> bool {
    let is_new = |at: usize| bytes[at] == PASS || !bytes[1..at].contains(&bytes[at]);
    has_right_length(bytes) && (1..bytes.len()).all(is_new)
}

pub(crate) fn read(bytes: &[u8], order: Order, context: &mut Context) -> Result<(), ReadError> {
    let (&count, rest) = bytes.split_first().ok_or(ReadError::Empty)?;
    let count = usize::from(count);
    if rest.len() < count {
        let cause = format!("the file ends after {} of its {count} moves", rest.len());
        return Err(Place::Byte(bytes.len()).error(cause));
    }
    if rest.len() > count {
        context.warn(Place::Byte(count + 1), "the moves end here, and the bytes after them were skipped");
    }
    let parse = |(offset, &byte): (usize, &u8)| {
        let cell = order.apply(Cell { col: i64::from(byte) % SIDE, top: i64::from(byte) / SIDE });
        let played = if byte == PASS { Some(Move::Pass) } else { cell.point(Size::RENJU).map(Move::Place) };
        played.ok_or_else(|| {
            Place::Byte(offset).error(off_board(format!("the point {byte:#04x}"), Size::RENJU))
        })
    };
    let moves: Vec<Move> = (1..).zip(&rest[..count]).map(parse).collect::<Result<_, _>>()?;
    context.push(Record::of_line(Size::RENJU, &moves)).map_err(|cause| Place::Byte(0).error(cause))
}

pub(crate) fn write(
    record: &Record,
    order: Order,
    losses: &mut Losses,
    out: &mut impl Write,
) -> io::Result<()> {
    let byte = |played: Move| {
        let cell = played.point().map(|point| order.apply(Cell::of(point, Size::RENJU)));
        cell.map_or(PASS, |cell| (SIDE * cell.top + cell.col) as u8)
    };
    let mut bytes: Vec<u8> =
        record.setup_as_moves().into_iter().chain(record.tree.main_moves()).map(byte).collect();
    losses.add(Loss::PastLength, bytes.len().saturating_sub(Size::RENJU.area()));
    bytes.truncate(Size::RENJU.area());
    out.write_all(&[bytes.len() as u8])?;
    out.write_all(&bytes)
}
