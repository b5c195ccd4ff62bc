//! The lines of one game, made a record and checked against their numbers.

use kagetsu_rules::{Move, Numbering, Setup, parse_moves};

use super::row::{Note, Row};
use crate::{NodeId, Place, ReadError, Record, context::Context, error::quote};

/// SGF's property and value for each mark.
const MARKS: [(&str, &str, &str); 6] = [
    ("?", "BM", "1"),
    ("??", "BM", "2"),
    ("!", "TE", "1"),
    ("!!", "TE", "2"),
    ("?!", "DO", ""),
    ("!?", "IT", ""),
];
/// Points in brackets after this move are the other offers.
const OFFERED_MOVE: usize = 5;

/// The record of `rows`, whose moves are `moves`. If the list `is_indexed`, its numbers count games.
pub(super) fn record(
    rows: &[Row],
    moves: &[Move],
    is_indexed: bool,
    context: &mut Context,
) -> Result<Record, ReadError> {
    let mut record = Record::of_line(context.size(), moves);
    record.setup = rows[0].setup.clone().unwrap_or_default();
    record.info.result = rows[rows.len() - 1].result.clone();
    if !is_indexed {
        check_numbers(rows, moves.len(), &record.setup, context)?;
    }
    check_punctuation(rows, moves.len(), context);
    let nodes: Vec<NodeId> = record.tree.walk().collect();
    for (place, after, note) in notes(rows) {
        match note {
            Note::Number { .. } => {}
            Note::Mark(mark) => {
                for (_, name, value) in MARKS.iter().filter(|known| known.0 == mark) {
                    record.tree.add_property(nodes[after], name, value);
                }
            }
            Note::Remark(remark) => {
                let listed = parse_moves(remark).unwrap_or_default();
                let is_point =
                    |played: &Move| played.point().is_some_and(|point| record.size.contains(point));
                let is_fifth = after == OFFERED_MOVE && record.setup == Setup::default();
                if is_fifth
                    && !listed.is_empty()
                    && listed.iter().all(is_point)
                    && record.opening.offers.is_empty()
                {
                    record.set_alternatives(&listed);
                    continue;
                }
                if !listed.is_empty() {
                    let message =
                        format!("{} was read as a remark: take its brackets out to play it", quote(remark));
                    context.warn(place, message);
                }
                record.tree.add_comment(nodes[after], remark);
            }
        }
    }
    Ok(record)
}

/// Each note with its line and the number of the game's moves before it.
fn notes(rows: &[Row]) -> impl Iterator<Item = (Place, usize, &Note)> {
    let starts =
        rows.iter().scan(0, |count, row| Some((std::mem::replace(count, *count + row.moves.len()), row)));
    starts.flat_map(|(start, row)| {
        row.notes.iter().map(move |(at, note)| (Place::Line(row.number), start + at, note))
    })
}

fn check_numbers(rows: &[Row], count: usize, setup: &Setup, context: &mut Context) -> Result<(), ReadError> {
    let number = |(place, after, note): (Place, usize, &Note)| match *note {
        Note::Number { value, is_bare } => Some((place, after, value, is_bare)),
        _ => None,
    };
    let numbers: Vec<_> = notes(rows).filter_map(number).collect();
    // The one number before a whole game, as in `17. h8i9j10`, counts games.
    if matches!(numbers[..], [(_, 0, _, false)]) && rows[0].moves.len() > 2 {
        return Ok(());
    }
    let mut numbering = Numbering::new(setup);
    for &(place, after, value, _) in &numbers {
        numbering.check(value, after).map_err(|fault| place.error(fault.to_string()))?;
    }
    let widest = numbers.windows(2).map(|pair| pair[1].1 - pair[0].1).max();
    match numbers[..] {
        [(place, _, value, true)] => {
            context.warn(
                place,
                format!("{value} was read as a move number: write `{value}.`, or give the point its letter"),
            );
        }
        [.., (place, after, value, _)] if widest.is_some_and(|widest| count - after > widest) => {
            context.warn(
                place,
                format!("more moves follow the number {value} than any other: check and number them"),
            );
        }
        _ => {}
    }
    Ok(())
}

/// Warns where one move is written unlike the rest, so that a slip may have added or lost one.
fn check_punctuation(rows: &[Row], count: usize, context: &mut Context) {
    // One or two hyphens among many moves are what is left of a pass.
    let hyphens: usize = rows.iter().map(|row| row.hyphens).sum();
    let are_stray = hyphens <= 2 && count > 2 * hyphens;
    let has_plain_moves = rows.iter().any(|row| row.is_bracketed[1]);
    for row in rows {
        let doubts = [
            (row.has_joined_pair, "two moves have nothing between them: check them and add a space"),
            (
                are_stray && row.hyphens > 0 && row.title.is_empty(),
                "a single `-` was skipped: a pass is `--`",
            ),
            (
                has_plain_moves && row.is_bracketed[0],
                "moves in brackets were played: a remark goes after its move, on the same line",
            ),
        ];
        for (_, message) in doubts.into_iter().filter(|doubt| doubt.0) {
            context.warn(Place::Line(row.number), message);
        }
    }
}
