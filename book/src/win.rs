//! A proved win as a book stores it: a byte for its kind, two for its length, and its packed tree.

use kagetsu_engine::{prover::Win, solver::Threats};
use kagetsu_rules::{Size, proof::Proof};

use crate::{Error, Frame, error::damaged};

/// In the order of their numbers.
const KINDS: [Threats; 3] = [Threats::Fours, Threats::All, Threats::Any];

pub(crate) fn encode(win: &Win, frame: &Frame) -> Vec<u8> {
    let kind = KINDS.iter().position(|&kind| kind == win.threats).unwrap_or(KINDS.len() - 1);
    [&[kind as u8][..], &win.length.to_le_bytes(), &win.tree.pack(|point| frame.to_key(point))].concat()
}

pub(crate) fn decode(bytes: &[u8], frame: &Frame, size: Size) -> Result<Win, Error> {
    let win = || {
        let (&[kind, low, high], tree) = bytes.split_first_chunk()?;
        Some(Win {
            threats: *KINDS.get(usize::from(kind))?,
            length: Some(u16::from_le_bytes([low, high])).filter(|&length| length > 0)?,
            tree: Proof::unpack(tree, size, |point| frame.to_position(point))?,
        })
    };
    win().ok_or_else(|| damaged("a proof"))
}
