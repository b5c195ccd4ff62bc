//! Records to move lists.

use std::io::{self, Write};

use kagetsu_rules::{Move, Setup};

use crate::{Loss, Losses, Record};

/// Writes each variation on a line, as a position that every command takes.
pub(crate) fn write(record: &Record, losses: &mut Losses, out: &mut impl Write) -> io::Result<()> {
    let Setup { black, white, side } = &record.setup;
    let mut text = Vec::new();
    if record.setup != Setup::default() {
        for stones in [black, white] {
            stones.iter().for_each(|&stone| push_move(stone.into(), &mut text));
            text.push(b'/');
        }
        text.push(side.name().as_bytes()[0]);
    }
    let setup_length = text.len();
    let cut = record.for_each_line(|line| {
        text.truncate(setup_length);
        text.extend((setup_length > 0 && !line.is_empty()).then_some(b' '));
        line.iter().for_each(|&played| push_move(played, &mut text));
        // An empty line would be no game at all.
        text.extend(if text.is_empty() { &b"//b\n"[..] } else { b"\n" });
        out.write_all(&text)
    })?;
    losses.add(Loss::Occupied, cut);
    Ok(())
}

/// A large library spells tens of millions of moves, too many to go through `Display`.
fn push_move(played: Move, text: &mut Vec<u8>) {
    let Move::Place(point) = played else { return text.extend(b"--") };
    let row = point.row() as u8 + 1;
    text.push(b'a' + point.col() as u8);
    text.extend((row >= 10).then_some(b'0' + row / 10));
    text.push(b'0' + row % 10);
}
