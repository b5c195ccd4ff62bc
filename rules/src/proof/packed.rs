//! A proof in two bytes a move, as the prover holds it and a book stores it.
//!
//! The first byte has `defender_first` in bit 0 and `omits_delays` in bit 1. The moves follow depth
//! first, each a little-endian word:
//!
//! | Bits | Meaning |
//! |---|---|
//! | 0-4, 5-9 | The column and the row, from 0 at a1. Both are 31 for a pass. |
//! | 10 | The next move is a reply to this one. |
//! | 11 | Another reply to the same move follows the moves under this one. |
//! | 12-15 | 0, or 1 for a transposition, 2 for the same answer, 3 for a link. |

use super::{Proof, Shortcut};
use crate::{Move, Point, Size};

const PASS: u16 = (1 << 10) - 1;
const HAS_REPLY: u16 = 1 << 10;
const HAS_SIBLING: u16 = 1 << 11;
const SHORTCUTS: [Option<Shortcut>; 4] =
    [None, Some(Shortcut::Transposes), Some(Shortcut::SameAnswer), Some(Shortcut::Link)];

impl Proof {
    /// The packed form, with each point replaced by its `image`.
    pub fn pack(&self, image: impl Fn(Point) -> Point) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(1 + 2 * self.move_count());
        bytes.push(u8::from(self.defender_first) | u8::from(self.omits_delays) << 1);
        let mut pending = vec![self.replies(Proof::ROOT).peekable()];
        while let Some(replies) = pending.last_mut() {
            let Some((step, played)) = replies.next() else {
                pending.pop();
                continue;
            };
            let sibling = replies.peek().map_or(0, |_| HAS_SIBLING);
            let reply = self.replies(step).next().map_or(0, |_| HAS_REPLY);
            let point =
                played.point().map(&image).map_or(PASS, |point| (point.col() | point.row() << 5) as u16);
            let shortcut = SHORTCUTS.iter().position(|&each| each == self.shortcut(step)).unwrap_or(0) as u16;
            bytes.extend((point | reply | sibling | shortcut << 12).to_le_bytes());
            pending.push(self.replies(step).peekable());
        }
        bytes
    }

    /// The proof that was packed into `bytes`, with each point replaced by its `image`. It is `None` if
    /// they are no whole proof on a board of `size`.
    pub fn unpack(bytes: &[u8], size: Size, image: impl Fn(Point) -> Point) -> Option<Proof> {
        let (&flags @ 0..4, words) = bytes.split_first()? else { return None };
        let (words, []) = words.as_chunks() else { return None };
        let mut proof =
            Proof { defender_first: flags & 1 != 0, omits_delays: flags & 2 != 0, ..Proof::default() };
        proof.nodes.reserve_exact(words.len());
        // The moves that await a reply, with their depths.
        let mut parents = vec![(Proof::ROOT, 0)];
        for word in words.iter().map(|&word| u16::from_le_bytes(word)) {
            let played = match word & PASS {
                PASS => Move::Pass,
                point => image(size.point((point % 32).into(), (point / 32).into())?).into(),
            };
            let (parent, depth) = parents.pop().filter(|&(_, depth)| depth <= 2 * size.area())?;
            let step = proof.add(parent, played);
            proof.set_shortcut(step, *SHORTCUTS.get(usize::from(word >> 12))?);
            parents.extend((word & HAS_SIBLING != 0).then_some((parent, depth)));
            parents.extend((word & HAS_REPLY != 0).then_some((step, depth + 1)));
        }
        (parents.is_empty() || words.is_empty()).then_some(proof)
    }
}
