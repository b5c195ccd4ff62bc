//! Boards drawn as text: rows of `X`, `O` and `.`, with or without coordinates.

use std::collections::BTreeMap;

use kagetsu_rules::{Color, Move, Point, Rule, Setup, Size};

use crate::{
    Cure, Place, ReadError, Record,
    context::{Context, check_length},
    error::quote,
    record::Cell,
    text::{lines, narrow, one_line},
};

const BLACK: &str = "x●";
const WHITE: &str = "o○";
const EMPTY: &str = ".+·・┌┬┐├┼┤└┴┘╋";
/// Kagetsu's marks for a forbidden point and an offer.
const MARKS: &str = "*?";
/// How the lines that Kagetsu prints above and below a board start.
const HEADING: &str = "rule: ";
const KEY: &str = "forbidden to black";

/// What is drawn on a point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Empty,
    /// An empty point with something written on it.
    Mark,
    /// A stone, with its move number.
    Stone(Color, Option<usize>),
}

struct Row {
    place: Place,
    /// The number beside it.
    label: Option<usize>,
    signs: Vec<Sign>,
    /// The colour of a stone in brackets, which was played last.
    last: Option<Color>,
}

impl Sign {
    fn of_char(c: char) -> Option<Sign> {
        let stone = |color| Sign::Stone(color, None);
        let signs = [
            (BLACK, stone(Color::Black)),
            (WHITE, stone(Color::White)),
            (EMPTY, Sign::Empty),
            (MARKS, Sign::Mark),
        ];
        signs.into_iter().find(|sign| sign.0.contains(c)).map(|sign| sign.1)
    }

    /// A numbered stone such as `x12`, or a move's value such as `55`, `w7` or `l6`.
    fn of_word(word: &str) -> Option<Sign> {
        let (letter, number) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
        let number = number.parse().ok().filter(|_| number.len() <= 4)?;
        match letter {
            "x" => Some(Sign::Stone(Color::Black, Some(number))),
            "o" => Some(Sign::Stone(Color::White, Some(number))),
            _ => ["", "w", "l"].contains(&letter).then_some(Sign::Mark),
        }
    }
}

impl Row {
    fn parse(number: usize, line: &str) -> Option<Row> {
        let line = narrow(line).to_lowercase();
        let is_last = |color: &Color| line.contains(["(x)", "(o)"][color.index()]);
        let last = Color::ALL.into_iter().find(is_last);
        let line = line.replace(['(', ')', '[', ']', '|', '│'], " ");
        let is_digit = |c: char| c.is_ascii_digit();
        let mut rest = line.trim().trim_start_matches(is_digit);
        let left = &line.trim()[..line.trim().len() - rest.len()];
        let before_right = rest.trim_end_matches(is_digit);
        let right = &rest[before_right.len()..];
        // In a spaced row, digits that are joined to a letter are a stone's number.
        let is_apart = before_right.ends_with(char::is_whitespace) || !before_right.trim().contains(' ');
        let has_right = is_apart && !right.is_empty() && (left.is_empty() || left == right);
        if has_right {
            rest = before_right;
        }
        let mut signs = Vec::new();
        for word in rest.split_whitespace() {
            match Sign::of_word(word) {
                Some(sign) => signs.push(sign),
                None => signs.extend(word.chars().map(Sign::of_char).collect::<Option<Vec<_>>>()?),
            }
        }
        let label = if has_right { right } else { left }.parse().ok();
        // A line of numbers alone heads the columns.
        let is_drawn = signs.iter().any(|&sign| sign != Sign::Mark) || (has_right && left == right);
        (signs.len() >= Size::MIN.get() && is_drawn).then_some(Row {
            place: Place::Line(number),
            label,
            signs,
            last,
        })
    }
}

/// Whether `head` has three rows of a board, one after another.
pub(crate) fn is_diagram(head: &str) -> bool {
    let mut run = 0;
    lines(head).any(|(number, line)| {
        let is_row = Row::parse(number, line)
            .is_some_and(|row| row.signs.iter().any(|sign| !matches!(sign, Sign::Stone(_, Some(_)))));
        run = if is_row { run + 1 } else { 0 };
        run == 3
    })
}

/// What the text beside a board says.
#[derive(Default)]
struct Caption<'a> {
    title: Option<(usize, &'a str)>,
    side: Option<Color>,
    /// The rule in Kagetsu's own heading.
    rule: Option<Rule>,
}

impl<'a> Caption<'a> {
    fn add(&mut self, number: usize, line: &'a str, context: &mut Context) -> Result<(), ReadError> {
        let lower = narrow(line).to_lowercase();
        let signs: String = lower.chars().filter(|c| c.is_alphanumeric()).collect();
        let is_ascending = signs.bytes().zip(signs.bytes().skip(1)).all(|(one, next)| one < next);
        let are_letters =
            signs.len() >= Size::MIN.get() && is_ascending && signs.bytes().all(|it| it.is_ascii_lowercase());
        if are_letters && !signs.starts_with("abcde") && lower.split_whitespace().count() == signs.len() {
            return Err(Place::Line(number).error("the columns must start from a: draw the whole board"));
        }
        if signs.is_empty()
            || (are_letters && signs.starts_with("abcde"))
            || signs.contains("12345")
            || lower.starts_with(KEY)
        {
            return Ok(());
        }
        let rule = lower.strip_prefix(HEADING).and_then(|rest| rest.split([',', ';']).next()?.parse().ok());
        let side = parse_side(&lower);
        if rule.is_none() && lower.starts_with(HEADING) {
            context.unknown_rule(|| Place::Line(number), &lower[HEADING.len()..], Rule::Renju);
        }
        (self.rule, self.side) = (rule.or(self.rule), side.or(self.side));
        if rule.is_none()
            && side.is_none()
            && let Some(earlier) = self.title.replace((number, line))
        {
            context.skip_line(earlier);
        }
        Ok(())
    }
}

/// The side in words such as `white to move`, `x to play` or `黑先`.
fn parse_side(lower: &str) -> Option<Color> {
    let before =
        [" to move", " to play"].iter().find_map(|words| lower.split_once(words)).map(|parts| parts.0);
    match before.and_then(|before| before.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()))
    {
        Some("black" | "x") => Some(Color::Black),
        Some("white" | "o") => Some(Color::White),
        _ if lower.contains("黑先") || lower.contains("黒先") => Some(Color::Black),
        _ => lower.contains("白先").then_some(Color::White),
    }
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let (mut caption, mut board) = (Caption::default(), None::<(Caption, Vec<Row>)>);
    // Whether the side to move is given below each board, as it is if none stands above the first.
    let mut is_below = None;
    // The end of the text closes the last board as another board would.
    for line in lines(text).map(Some).chain([None]) {
        let mut row = None;
        if let Some((number, line)) = line {
            check_length(line).map_err(|cause| Place::Line(number).error(cause))?;
            row = Row::parse(number, line);
            match board.as_mut().map(|board| &mut board.1).filter(|rows| rows.len() < rows[0].signs.len()) {
                Some(rows) => {
                    add_row(rows, row, number, line)?;
                    continue;
                }
                None if row.is_none() => {
                    caption.add(number, line, context)?;
                    continue;
                }
                None => {}
            }
        }
        let is_below = *is_below.get_or_insert(caption.side.is_none());
        if let Some((mut above, rows)) = board.take() {
            above.side = above.side.or_else(|| caption.side.take_if(|_| is_below && caption.rule.is_none()));
            add_board(&above, &rows, context)?;
        }
        match row {
            Some(row) if Size::new(row.signs.len()).is_none() => {
                return Err(row
                    .place
                    .error(format!("the row has {} points, but a board has 5 to 22", row.signs.len())));
            }
            Some(row) => board = Some((std::mem::take(&mut caption), vec![row])),
            None if context.games == 0 => {
                return Err(
                    Place::Line(1).error("no board is drawn in the file: rows of X, O and . are missing")
                );
            }
            None => caption.title.into_iter().for_each(|line| context.skip_line(line)),
        }
    }
    Ok(())
}

fn add_row(rows: &mut Vec<Row>, row: Option<Row>, number: usize, line: &str) -> Result<(), ReadError> {
    let (place, width) = (Place::Line(number), rows[0].signs.len());
    let row = row.ok_or_else(|| {
        place.error(format!(
            "{} is not a row of X, O and ., and the board has only {} of its {width}",
            quote(line),
            rows.len()
        ))
    })?;
    if row.signs.len() != width {
        return Err(
            place.error(format!("the row has {} points, but the board's first has {width}", row.signs.len()))
        );
    }
    rows.push(row);
    Ok(())
}

/// Whether row 1 is drawn at the top.
fn is_upside_down(rows: &[Row]) -> Result<bool, ReadError> {
    let count = rows.len();
    let fits = |label: &dyn Fn(usize) -> Option<usize>| {
        rows.iter().enumerate().all(|(top, row)| row.label == label(top))
    };
    if fits(&|_| None)
        || fits(&|top| Some(count - top))
        || fits(&|top| Some(top))
        || fits(&|top| Some(count - 1 - top))
    {
        Ok(false)
    } else if fits(&|top| Some(top + 1)) {
        Ok(true)
    } else {
        Err(rows[0].place.error(format!("the rows must be numbered from {count} to 1: draw the whole board")))
    }
}

fn add_board(caption: &Caption, rows: &[Row], context: &mut Context) -> Result<(), ReadError> {
    let (place, width) = (rows[0].place, rows[0].signs.len());
    let size = Size::new(width).filter(|_| rows.len() == width).ok_or_else(|| {
        rows[rows.len() - 1].place.error(format!("the board ends after {} of its {width} rows", rows.len()))
    })?;
    let is_upside_down = is_upside_down(rows)?;
    let (mut setup, mut numbered) = (Setup::default(), BTreeMap::new());
    for point in size.points() {
        let row = &rows[if is_upside_down { point.row() } else { Cell::of(point, size).top as usize }];
        match row.signs[point.col()] {
            Sign::Stone(Color::Black, None) => setup.black.push(point),
            Sign::Stone(Color::White, None) => setup.white.push(point),
            Sign::Stone(color, Some(number)) if numbered.insert(number, (color, point)).is_some() => {
                return Err(row.place.error(format!("two stones have the number {number}")));
            }
            _ => {}
        }
    }
    if let Some(row) =
        rows.iter().find(|row| row.signs.contains(&Sign::Mark)).filter(|_| caption.rule.is_none())
    {
        context.warn(row.place, "`*`, `?` and numbers were read as empty points: draw stones as X and O");
    }
    let moves = line_of(&numbered).map_err(|cause| place.error(cause))?;
    let after_last = rows.iter().find_map(|row| row.last).map(|last| !last);
    let first = numbered.values().next().map(|stone| stone.0);
    setup.side = first.or(caption.side).or(after_last).unwrap_or_else(|| {
        let (black, white) = (setup.black.len(), setup.white.len());
        let side = if black > white { Color::White } else { Color::Black };
        if black != white && black != white + 1 {
            let counts = format!("{black} black and {white} white stones do not show whose turn it is");
            context.warn(
                place,
                format!(
                    "{counts}, so {side} moves: write `{} to move` above the board to change that",
                    !side
                ),
            );
        }
        side
    });
    if first.is_some() && caption.side == first && moves.len() % 2 == 1 {
        let message = format!("the numbered stones were played, so it is no longer {}'s turn", setup.side);
        context.warn(place, Cure::Move(0).of(message));
    }
    let stones = setup.black.len() + setup.white.len();
    let record = context.spend(stones).and_then(|()| context.line(size, &moves));
    let mut record = Record { rule: caption.rule, setup, ..record.map_err(|cause| place.error(cause))? };
    record.info.title = caption.title.map_or(String::new(), |title| one_line(title.1));
    context.push(record).map_err(|cause| place.error(cause))
}

/// The numbered stones as moves. One number that is left out is a pass.
fn line_of(numbered: &BTreeMap<usize, (Color, Point)>) -> Result<Vec<Move>, String> {
    let (mut moves, mut before) = (Vec::new(), None);
    for (&number, &(color, point)) in numbered {
        match before.replace((number, color)) {
            None => {}
            Some(last) if last == (number - 1, !color) => {}
            Some((last, same)) if last + 2 == number && same == color => moves.push(Move::Pass),
            Some((last, _)) => {
                return Err(format!("stone {number} cannot follow stone {last}: correct the numbers"));
            }
        }
        moves.push(point.into());
    }
    Ok(moves)
}
