//! The records of China's computer games contest:
//! `{[C5][black B][white W][result][time and place][event];B(H,8);W(I,9)}`.

use kagetsu_rules::{Color, Move, Point, Size};

use crate::{
    GameResult, NodeId, Place, ReadError, Record,
    context::Context,
    error::quote,
    record::off_board,
    text::{is_blank, narrow, one_line},
};

/// The contest's code for five in a row.
const GAME_CODE: &str = "C5";
/// The first player has Black.
const RESULTS: [(Option<Color>, &[&str]); 3] = [
    (Some(Color::Black), &["先手胜", "先手勝", "黑胜", "黑方胜"]),
    (Some(Color::White), &["后手胜", "後手勝", "白胜", "白方胜"]),
    (None, &["平局", "和棋", "和局"]),
];

/// The text in the square brackets that `text` starts with, and the text after them.
fn split_field(text: &str) -> Option<(&str, &str)> {
    text.trim_start_matches(is_blank).strip_prefix('[')?.split_once(']')
}

/// Where the first game starts: a `{` and the code of one of the contest's games.
pub(crate) fn find_start(text: &str) -> Option<usize> {
    text.match_indices('{').map(|(at, _)| at).find(|&at| {
        let code = text[at + 1..].trim_start_matches(is_blank).strip_prefix('[').unwrap_or("");
        let length = code.bytes().take(5).take_while(u8::is_ascii_alphanumeric).count();
        length > 0 && code[length..].starts_with(']')
    })
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let mut rest = text;
    while let Some(start) = find_start(rest) {
        context.skip(text, &rest[..start]);
        rest = read_game(text, &rest[start + 1..], context)?;
    }
    if context.games == 0 {
        return Err(Place::Line(1).error("no game begins in the file: `{[C5]` is missing"));
    }
    context.skip(text, rest);
    Ok(())
}

/// Reads from just after a game's `{` in `text`, and returns what follows its `}`.
fn read_game<'a>(text: &str, start: &'a str, context: &mut Context) -> Result<&'a str, ReadError> {
    let place = |part: &str| Place::of_part(text, part);
    let mut record = Record { size: context.size(), ..Record::default() };
    let mut rest = start;
    let [code, black, white, result, date, event] = std::array::from_fn(|_| {
        let (field, after) = split_field(rest).unwrap_or(("", rest));
        rest = after;
        field.trim()
    });
    if !code.eq_ignore_ascii_case(GAME_CODE) {
        return Err(
            place(start).error(format!("the game is {}, but only {GAME_CODE} is five in a row", quote(code)))
        );
    }
    let name = |field: &str, letters: [&str; 2]| {
        one_line(letters.iter().find_map(|letter| field.strip_suffix(letter)).unwrap_or(field))
    };
    let info = &mut record.info;
    (info.black, info.white) = (name(black, [" B", " b"]), name(white, [" W", " w"]));
    (info.date, info.event) = (one_line(date), one_line(event));
    info.result =
        RESULTS.iter().find(|known| known.1.contains(&result)).map(|known| GameResult::new(known.0, ""));
    if info.result.is_none() && !result.is_empty() {
        let message = format!("the result {} was skipped: it must be 先手胜, 后手胜 or 平局", quote(result));
        context.warn_with(|| place(result).warning(message));
    }
    let mut node = NodeId::ROOT;
    loop {
        rest = rest.trim_start_matches(|c| is_blank(c) || c == ';' || c == '；');
        if let Some(after) = rest.strip_prefix('}') {
            return context.push(record).map(|()| after).map_err(|cause| place(rest).error(cause));
        }
        let fail = |cause: String| place(rest).error(cause);
        let is_mark = rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("mark"));
        if let Some((mark, after)) =
            rest.get(4..).filter(|_| is_mark).and_then(split_field).or_else(|| split_field(rest))
        {
            context.spend(1).map_err(fail)?;
            record.tree.add_comment(node, mark);
            rest = after;
            continue;
        }
        let (color, point, after) = split_move(rest, record.size).map_err(fail)?;
        if record.side_at(node) != color {
            context.warn_with(|| {
                place(rest).warning(format!("{color} moves out of turn, so a pass was put before it"))
            });
            node = context.add(&mut record.tree, node, Move::Pass).map_err(fail)?;
        }
        node = context.add(&mut record.tree, node, point.into()).map_err(fail)?;
        rest = after;
    }
}

/// The move that `text` starts with, and the text after it.
fn split_move(text: &str, size: Size) -> Result<(Color, Point, &str), String> {
    if text.is_empty() {
        return Err("the file ends inside a game: a `}` is missing".into());
    }
    let parse = || {
        let (played, after) = text.split_once([')', '）'])?;
        let played = narrow(played);
        let (color, point) = played.split_once('(')?;
        let (col, row) = point.split_once(',').filter(|(col, _)| col.trim().len() == 1)?;
        let point: Point = format!("{}{}", col.trim(), row.trim().parse::<u8>().ok()?).parse().ok()?;
        Some((color.parse().ok()?, point, after))
    };
    match parse() {
        Some((_, point, _)) if !size.contains(point) => Err(off_board(point, size)),
        parsed => parsed.ok_or_else(|| format!("expected a move such as B(H,8) at {}", quote(text))),
    }
}
