//! Records to SGF.

use std::io::{self, Write};

use kagetsu_rules::{Color, Move, Setup};

use super::{
    header::{self, MOVE_TIME},
    point::letters,
};
use crate::{NodeId, Record};

/// A line of play is broken after this many moves.
const MOVES_PER_LINE: usize = 12;

pub(crate) fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    write_root(record, out)?;
    let tree = &record.tree;
    // The depths at which the variations that are still open began.
    let mut open: Vec<usize> = Vec::new();
    for node in tree.walk().skip(1) {
        let depth = tree.depth(node);
        let mut is_variation = tree.next_sibling(node).is_some();
        while open.pop_if(|began| *began >= depth).is_some() {
            is_variation = true;
            out.write_all(b")")?;
        }
        if is_variation {
            open.push(depth);
            out.write_all(b"\n(")?;
        } else if (depth - open.last().unwrap_or(&1)).is_multiple_of(MOVES_PER_LINE) {
            out.write_all(b"\n")?;
        }
        out.write_all(if record.side_at(node) == Color::White { b";B[" } else { b";W[" })?;
        if let Some(Move::Place(point)) = tree.played(node) {
            out.write_all(&letters(point, record.size))?;
        }
        out.write_all(b"]")?;
        if let Some(time) = tree.time(node) {
            write!(out, "{MOVE_TIME}[{}]", time.as_millis())?;
        }
        write_properties(tree.properties(node).collect(), out)?;
        write_texts(record, node, out)?;
    }
    writeln!(out, "{})", ")".repeat(open.len()))
}

fn write_root(record: &Record, out: &mut impl Write) -> io::Result<()> {
    write!(out, "(;FF[4]GM[4]CA[UTF-8]AP[Kagetsu:{}]SZ[{}]", env!("CARGO_PKG_VERSION"), record.size)?;
    let header = header::properties(record);
    let header = header.iter().map(|(name, value)| (*name, value.as_str()));
    write_properties(header.chain(record.tree.properties(NodeId::ROOT)).collect(), out)?;
    let setup = &record.setup;
    for (name, stones) in [(b"AB", &setup.black), (b"AW", &setup.white)] {
        out.write_all(if stones.is_empty() { b"" } else { name })?;
        for &stone in stones {
            let [col, top] = letters(stone, record.size);
            out.write_all(&[b'[', col, top, b']'])?;
        }
    }
    if *setup != Setup::default() {
        out.write_all(if setup.side == Color::Black { b"PL[B]" } else { b"PL[W]" })?;
    }
    write_texts(record, NodeId::ROOT, out)
}

fn write_texts(record: &Record, node: NodeId, out: &mut impl Write) -> io::Result<()> {
    let tree = &record.tree;
    for (index, (point, text)) in tree.labels(node).enumerate() {
        let [col, top] = letters(point, record.size);
        out.write_all(if index == 0 { b"LB" } else { b"" })?;
        out.write_all(&[b'[', col, top, b':'])?;
        finish_value(text, b"]\\:", out)?;
    }
    tree.comment(node).map_or(Ok(()), |comment| write_properties(vec![("C", &comment)], out))
}

fn write_properties(mut properties: Vec<(&str, &str)>, out: &mut impl Write) -> io::Result<()> {
    // The standard allows a name once in a node, so its values must be neighbours.
    properties.sort_by_key(|property| property.0);
    let mut last = "";
    for (name, value) in properties {
        write!(out, "{}[", if name == last { "" } else { name })?;
        finish_value(value, b"]\\", out)?;
        last = name;
    }
    Ok(())
}

/// Writes `text` with its `special` bytes escaped, then the closing bracket.
fn finish_value(text: &str, special: &[u8], out: &mut impl Write) -> io::Result<()> {
    for part in text.as_bytes().split_inclusive(|byte| special.contains(byte)) {
        match part {
            [plain @ .., last] if special.contains(last) => {
                out.write_all(plain)?;
                out.write_all(&[b'\\', *last])?;
            }
            _ => out.write_all(part)?,
        }
    }
    out.write_all(b"]")
}
