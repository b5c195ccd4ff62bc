//! `.bdt`: one game a line, as `tournament=[black,white,result,moves,alternative,swap,comment]`.

use kagetsu_rules::{Color, Move, Size};

use crate::{
    GameResult, MAX_DEPTH, NodeId, Place, ReadError, Record,
    context::Context,
    error::quote,
    text::{is_blank, lines, one_line, unnumbered},
};

const OPEN: &str = "=[";

pub(crate) fn is_game(line: &str) -> bool {
    line.split_once(OPEN).is_some_and(|(_, fields)| fields.matches(',').count() >= 3)
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    lines(text).take_while(|(_, line)| !line.contains(OPEN)).for_each(|line| context.skip_line(line));
    for (number, line) in lines(text).skip_while(|(_, line)| !line.contains(OPEN)) {
        let record = parse_game(number, line, context);
        record.and_then(|record| context.push(record)).map_err(|cause| Place::Line(number).error(cause))?;
    }
    Ok(())
}

fn parse_game(number: usize, line: &str, context: &mut Context) -> Result<Record, String> {
    let shape = || format!("{} is not a game such as `event=[black,white,+,8889,,,]`", quote(line));
    let (event, fields) = line.split_once(OPEN).filter(|_| is_game(line)).ok_or_else(shape)?;
    let mut fields = fields.strip_suffix(']').ok_or_else(shape)?.splitn(7, ',').map(str::trim);
    let [black, white, result, moves, alternatives, swaps, comment] =
        std::array::from_fn(|_| fields.next().unwrap_or(""));
    let mut record = context.line(Size::RENJU, &parse_moves(moves)?)?;
    record.info.event = one_line(unnumbered(event).trim_matches(|c| c == ',' || is_blank(c)));
    (record.info.black, record.info.white) = (one_line(black), one_line(white));
    record.info.result = match result {
        "+" => Some(GameResult::new(Some(Color::Black), "")),
        "-" => Some(GameResult::new(Some(Color::White), "")),
        "=" => Some(GameResult::new(None, "")),
        "" | "?" | "*" => None,
        _ => return Err(format!("the result is {}, not +, - or =", quote(result))),
    };
    record.set_alternatives(&parse_moves(alternatives.trim_matches(['-', '?']))?);
    if let Some(doubt) = record.set_swap_marks(swaps.trim_matches('?')) {
        context.warn(Place::Line(number), doubt);
    }
    record.tree.add_comment(NodeId::ROOT, comment);
    Ok(record)
}

/// Two hex digits a move: the column, then the row from the bottom, both from 1. `00` is a pass.
fn parse_moves(text: &str) -> Result<Vec<Move>, String> {
    let digits: Vec<char> = text.chars().filter(|&c| !is_blank(c)).take(2 * (MAX_DEPTH + 1)).collect();
    let parse = |pair: &[char]| match (pair[0].to_digit(16)?, pair.get(1)?.to_digit(16)?) {
        (0, 0) => Some(Move::Pass),
        (col, row) => Size::RENJU.point(i64::from(col) - 1, i64::from(row) - 1).map(Move::Place),
    };
    let fault = |number, pair: &[char]| {
        format!("move {number}: {:?} is not a point such as 88", String::from_iter(pair))
    };
    (1..).zip(digits.chunks(2)).map(|(number, pair)| parse(pair).ok_or_else(|| fault(number, pair))).collect()
}
