//! An entry as a row of the table `positions`.

use kagetsu_rules::{Move, Point, Size};
use rusqlite::{Row, Statement, params};

use crate::{Bound, Entry, Error, Key, Outcome, Source, Value, error::damaged};

const OUTCOMES: [Option<Outcome>; 4] = [None, Some(Outcome::Win), Some(Outcome::Loss), Some(Outcome::Draw)];
const SOURCES: [Source; 3] = [Source::Seen, Source::BackedUp, Source::Proved];

/// A move's number: 0 for a pass, and else `1 + 32 * column + row`.
pub(crate) fn move_code(played: Move) -> u16 {
    played.point().map_or(0, |point| (1 + 32 * point.col() + point.row()) as u16)
}

pub(crate) fn move_of(code: u16, size: Size) -> Option<Move> {
    let Some(code) = code.checked_sub(1) else { return Some(Move::Pass) };
    size.point((code / 32).into(), (code % 32).into()).map(Move::Place)
}

/// Moves as two bytes each, low first.
pub(crate) fn pack_moves(moves: impl IntoIterator<Item = Move>) -> Vec<u8> {
    moves.into_iter().flat_map(|played| move_code(played).to_le_bytes()).collect()
}

pub(crate) fn unpack_moves(bytes: &[u8], size: Size) -> Option<Vec<Move>> {
    let (codes, []) = bytes.as_chunks() else { return None };
    codes.iter().map(|&code| move_of(u16::from_le_bytes(code), size)).collect()
}

fn best_code(value: &Value) -> u16 {
    move_code(value.best.map_or(Move::Pass, Move::Place))
}

/// The bound in the low two bits, the outcome in the next two, and the source above them.
fn flags(value: &Value) -> u8 {
    let outcome = OUTCOMES.iter().position(|&each| each == value.outcome).expect("all are listed");
    value.bound as u8 | (outcome as u8) << 2 | (value.source as u8) << 4
}

fn value_of(score: i16, depth: i16, nodes: u64, flags: u8, best: u16, size: Size) -> Option<Value> {
    let flags = usize::from(flags);
    let (bound, outcome, source) =
        (Bound::ALL[flags & 3], OUTCOMES[flags >> 2 & 3], *SOURCES.get(flags >> 4)?);
    Some(Value { score, bound, depth, nodes, outcome, source, best: move_of(best, size)?.point() })
}

fn pack_value(value: &Value) -> Vec<u8> {
    let [score, depth] = [value.score, value.depth].map(i16::to_le_bytes);
    [&score[..], &depth, &value.nodes.to_le_bytes(), &[flags(value)], &best_code(value).to_le_bytes()]
        .concat()
}

fn unpack_value(bytes: &[u8], size: Size) -> Option<Value> {
    let [s0, s1, d0, d1, nodes @ .., flags, b0, b1] = <[u8; 15]>::try_from(bytes).ok()?;
    let [score, depth] = [[s0, s1], [d0, d1]].map(i16::from_le_bytes);
    value_of(score, depth, u64::from_le_bytes(nodes), flags, u16::from_le_bytes([b0, b1]), size)
}

/// Each label is its point and its length, in two bytes each, and then its text.
fn pack_labels(labels: &[(Point, String)]) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    for (point, text) in labels {
        let length = u16::try_from(text.len()).map_err(|_| Error::TooLong("label", Entry::MAX_LABEL))?;
        bytes.extend([move_code(Move::Place(*point)), length].map(u16::to_le_bytes).as_flattened());
        bytes.extend(text.as_bytes());
    }
    Ok(bytes)
}

fn unpack_labels(mut bytes: &[u8], size: Size) -> Option<Vec<(Point, String)>> {
    let mut labels = Vec::new();
    while !bytes.is_empty() {
        let (&[p0, p1, l0, l1], rest) = bytes.split_first_chunk()?;
        let (text, rest) = rest.split_at_checked(u16::from_le_bytes([l0, l1]).into())?;
        labels
            .push((move_of(u16::from_le_bytes([p0, p1]), size)?.point()?, str::from_utf8(text).ok()?.into()));
        bytes = rest;
    }
    Some(labels)
}

/// Runs a statement whose parameters are the table's columns, and returns the rows that it changed.
pub(crate) fn write(statement: &mut Statement, key: &Key, entry: &Entry) -> Result<usize, Error> {
    if entry.comment.len() > Entry::MAX_COMMENT {
        return Err(Error::TooLong("comment", Entry::MAX_COMMENT));
    }
    let value = &entry.value;
    Ok(statement.execute(params![
        key.bytes(),
        value.score,
        value.depth,
        i64::try_from(value.nodes).unwrap_or(i64::MAX),
        flags(value),
        best_code(value),
        entry.mark,
        entry.comment,
        pack_labels(&entry.labels)?,
        pack_moves(entry.moves.iter().copied()),
        entry.rest.as_ref().map(pack_value),
    ])?)
}

pub(crate) fn blob<'a>(row: &'a Row, column: usize) -> Result<&'a [u8], Error> {
    row.get_ref(column)?.as_blob().map_err(|_| damaged("a row"))
}

pub(crate) fn key(row: &Row) -> Result<Key, Error> {
    Key::from_bytes(blob(row, 0)?).ok_or_else(|| damaged("a position"))
}

/// The entry in a row of all the table's columns.
pub(crate) fn read(row: &Row, key: &Key) -> Result<Entry, Error> {
    let size = key.size();
    let fault = || damaged(&format!("the entry of {}", key.stones()));
    let nodes = row.get::<_, i64>(3)?.try_into().map_err(|_| fault())?;
    let rest: Option<Vec<u8>> = row.get(10)?;
    Ok(Entry {
        value: value_of(row.get(1)?, row.get(2)?, nodes, row.get(4)?, row.get(5)?, size).ok_or_else(fault)?,
        mark: row.get(6)?,
        comment: row.get(7)?,
        labels: unpack_labels(blob(row, 8)?, size).ok_or_else(fault)?,
        moves: unpack_moves(blob(row, 9)?, size).ok_or_else(fault)?,
        rest: rest.map(|bytes| unpack_value(&bytes, size).ok_or_else(fault)).transpose()?,
    })
}
