//! Gomocup's opening files: one opening a line, as `dx,dy` pairs from the centre with y downwards.

use kagetsu_rules::Move;

use crate::{
    Cure, Place, ReadError,
    context::Context,
    error::quote,
    record::{Cell, off_board},
    text::{integers, lines},
};

fn pairs(line: &str) -> Option<Vec<i64>> {
    integers(line).filter(|numbers| numbers.len().is_multiple_of(2))
}

pub(crate) fn is_opening(line: &str) -> bool {
    pairs(line).is_some()
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let size = context.size();
    let centre = size.get() as i64 / 2;
    for (number, line) in lines(text) {
        let place = Place::Line(number);
        let Some(numbers) = pairs(line) else {
            let is_title = context.games == 0 && line.matches(char::is_alphabetic).count() > 1;
            if line.starts_with('#') {
                continue;
            } else if is_title || !line.contains(char::is_alphanumeric) {
                context.skip_line((number, line));
                continue;
            }
            return Err(place.error(format!("{} is not a list of offsets such as 0,0, 1,-1", quote(line))));
        };
        let parse = |pair: &[i64]| {
            let cell = Cell { col: pair[0].saturating_add(centre), top: pair[1].saturating_add(centre) };
            let fault = || Cure::Size.of(off_board(format!("{},{}", pair[0], pair[1]), size));
            cell.point(size).map(Move::Place).ok_or_else(fault)
        };
        let moves: Result<Vec<Move>, _> = numbers.chunks(2).map(parse).collect();
        let record = context.line(size, &moves.map_err(|fault| place.error(fault))?);
        record.and_then(|record| context.push(record)).map_err(|cause| place.error(cause))?;
    }
    Ok(())
}
