//! Yixin-Board's `.sav`: the board's size twice, the number of moves, then `row column` for each.

use std::io::{self, Write};

use kagetsu_rules::{Move, Size};

use crate::{
    Place, ReadError, Record,
    context::{Context, check_depth},
    error::quote,
    loss::{Loss, Losses},
    record::{Cell, off_board},
    text::{integers, lines},
};

/// The lines from the first that holds only numbers.
fn body(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).skip_while(|(_, line)| integers(line).is_none())
}

/// Three lines of one number each.
pub(crate) fn is_sav(text: &str) -> bool {
    body(text).take(3).filter(|(_, line)| integers(line).is_some_and(|numbers| numbers.len() == 1)).count()
        == 3
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    lines(text).take_while(|(_, line)| integers(line).is_none()).for_each(|line| context.skip_line(line));
    let mut lines = body(text);
    let mut place = Place::Line(1);
    let mut next = |what: &str, length: usize| {
        let (number, line) =
            lines.next().ok_or_else(|| place.error(format!("the file ends before {what}")))?;
        place = Place::Line(number);
        let numbers = integers(line).filter(|numbers| numbers.len() == length);
        Ok::<_, ReadError>((
            place,
            numbers.ok_or_else(|| place.error(format!("{} is not {what}", quote(line))))?,
        ))
    };
    let ((_, height), (at, width)) = (next("the board's size", 1)?, next("the board's size", 1)?);
    let size = width[0].try_into().ok().and_then(Size::new).filter(|_| width == height).ok_or_else(|| {
        at.error(format!("the board is {}x{}, but must be a square of 5 to 22", width[0], height[0]))
    })?;
    let (at, count) = next("the number of moves", 1)?;
    let count = usize::try_from(count[0]).map_err(|_| at.error("the number of moves is negative"))?;
    check_depth(count).map_err(|cause| at.error(cause))?;
    let mut moves = Vec::new();
    for number in 1..=count {
        let (at, pair) = next(&format!("move {number} of {count}, as a row and a column"), 2)?;
        let point = Cell { top: pair[0], col: pair[1] }.point(size);
        moves
            .push(point.ok_or_else(|| at.error(off_board(format!("{} {}", pair[0], pair[1]), size)))?.into());
    }
    if let Some((number, _)) = lines.next() {
        context.warn(Place::Line(number), format!("the file counts {count} moves, so the rest was skipped"));
    }
    context.push(Record::of_line(size, &moves)).map_err(|cause| at.error(cause))
}

pub(crate) fn write(record: &Record, losses: &mut Losses, out: &mut impl Write) -> io::Result<()> {
    let moves = [record.setup_as_moves(), record.tree.main_moves()].concat();
    let points: Vec<_> = moves.iter().copied().map_while(Move::point).collect();
    losses.add(Loss::AfterPass, usize::from(points.len() < moves.len()));
    writeln!(out, "{0}\n{0}\n{1}", record.size, points.len())?;
    for cell in points.into_iter().map(|point| Cell::of(point, record.size)) {
        writeln!(out, "{} {}", cell.top, cell.col)?;
    }
    Ok(())
}
