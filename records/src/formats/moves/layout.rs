//! What the line breaks of a move list mean.

use kagetsu_rules::PointSet;

use super::row::Row;
use crate::{Cure, Layout, Place, context::Context};

/// Whether a row, the second, begins a new game.
pub(super) type Starts = fn(&Row, &Row) -> bool;

/// What the line breaks of a section mean, and whether that is only a guess.
fn guess_layout(rows: &[Row]) -> (Layout, bool) {
    let full = || rows.iter().filter(|row| !row.moves.is_empty());
    if rows.iter().any(|row| row.setup.is_some()) {
        return (Layout::GamePerLine, false);
    }
    let is_turn = |row: &Row| {
        row.moves.len() == 1 || (row.moves.len() == 2 && (row.counter().is_some() || !row.is_compact))
    };
    let first_move = full().next().map(|row| row.moves[0]);
    let begins_again = full().skip(1).any(|row| Some(row.moves[0]) == first_move);
    if begins_again {
        // One mistyped move could make a line of a single game begin as the first does.
        let is_plain = full().all(|row| Some(row.moves[0]) == first_move) || full().all(Row::is_whole);
        (Layout::GamePerLine, !is_plain)
    } else if full().count() < 2 || full().all(is_turn) {
        (Layout::OneGame, false)
    } else if repeats_a_point(rows) {
        (Layout::GamePerLine, !full().all(Row::is_whole))
    } else if full().all(|row| row.is_compact) {
        (Layout::GamePerLine, true)
    } else {
        (Layout::OneGame, !full().all(|row| row.counter().is_some()))
    }
}

pub(super) fn choose_starts(rows: &[Row], context: &mut Context) -> Starts {
    let (layout, is_guess) =
        context.options.layout.map_or_else(|| guess_layout(rows), |layout| (layout, false));
    // Several games of several lines each are parted by their numbering, or else by blank lines.
    let partings: [Starts; 2] =
        [|_, row| row.counter() == Some(1), |before, row| row.number > before.number + 1];
    let fits = |starts: &Starts| {
        rows.chunk_by(|before, row| !starts(before, row)).all(|game| !repeats_a_point(game))
    };
    let may_part =
        context.options.layout.is_none() && repeats_a_point(rows) && !rows.iter().any(Row::is_whole);
    if let Some(starts) =
        partings.into_iter().find(|starts| may_part && layout == Layout::GamePerLine && fits(starts))
    {
        return starts;
    }
    let (starts, reading, other): (Starts, _, _) = match layout {
        Layout::OneGame => (|_, _| false, "one game", Layout::GamePerLine),
        Layout::GamePerLine => (|_, _| true, "a game each", Layout::OneGame),
    };
    if is_guess {
        context.warn(
            Place::Line(rows[0].number),
            Cure::Layout(other).of(format!("these lines were read as {reading}")),
        );
    }
    starts
}

/// Whether the rows cannot be one game. Its last move may be on an occupied point, as records have
/// it, unless that is the first move over again.
fn repeats_a_point(rows: &[Row]) -> bool {
    let mut points = rows.iter().flat_map(|row| &row.moves).filter_map(|played| played.point()).peekable();
    let (first, mut seen) = (points.peek().copied(), PointSet::EMPTY);
    while let Some(point) = points.next() {
        if seen.contains(point) {
            return points.peek().is_some() || Some(point) == first;
        }
        seen.insert(point);
    }
    false
}
