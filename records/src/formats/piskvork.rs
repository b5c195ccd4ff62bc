//! Piskvork's `.psq`, which Gomocup publishes, and its older `.rec`.

use std::{
    io::{self, Write},
    time::Duration,
};

use kagetsu_rules::{Color, Ending, Move, Numbering, Rule, Size};

use crate::{
    GameResult, NodeId, Place, ReadError, Record,
    context::Context,
    error::quote,
    loss::{Loss, Losses},
    record::{Cell, FREESTYLE_SIZE, off_board},
    text::{integers, leading_number, lines, narrow, one_line},
};

const MAGIC: &str = "piskvorky";
/// Stands for a name that is not known, when the other is.
const NO_NAME: &str = "?";
/// Stands for the rule of a record that names none.
const NO_LEAGUE: &str = "Unknown";
const LEAGUES: [(&str, Rule); 4] = [
    ("Renju", Rule::Renju),
    ("Freestyle", Rule::Freestyle),
    ("Standard", Rule::Standard),
    ("Fastgame", Rule::Freestyle),
];

type Line<'a> = (usize, &'a str);

struct Header {
    size: Size,
    /// Both player codes are 0, as only Kagetsu writes beside a result.
    is_ours: bool,
    second_began: bool,
}

pub(crate) fn is_header(line: &str) -> bool {
    let line = line.trim_start_matches('"');
    line.get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
        && line[MAGIC.len()..].trim_start().starts_with(|c: char| c.is_numeric())
        && line.contains(['x', 'X', '\u{d7}'])
}

/// Two names, then a move with its time.
pub(crate) fn is_rec(text: &str) -> bool {
    let first_move = lines(text).take(12).position(|(_, line)| integers(line).is_some_and(|n| n.len() == 3));
    first_move.is_some_and(|at| at >= 2)
}

/// Reads one game, or several whose files were joined.
pub(crate) fn read_psq(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let mut rest = lines(text).skip_while(|(_, line)| !is_header(line)).peekable();
    if rest.peek().is_none() {
        return Err(Place::Line(1).error("the header, such as `Piskvorky 15x15, 11:11, 0`, is missing"));
    }
    lines(text).take_while(|(_, line)| !is_header(line)).for_each(|line| context.skip_line(line));
    while let Some((number, line)) = rest.next() {
        let place = Place::Line(number);
        let header = parse_header(line).map_err(|cause| place.error(cause))?;
        let mut record = Record { size: header.size, ..Record::default() };
        let body = std::iter::from_fn(|| rest.next_if(|(_, line)| !is_header(line)));
        let trailer = read_moves(body, 1, &mut record, context)?;
        read_trailer(&trailer, &header, &mut record, context);
        context.push(record).map_err(|cause| place.error(cause))?;
    }
    Ok(())
}

pub(crate) fn read_rec(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let is_name = |(_, line): &Line| parse_move(line).is_none();
    let names = lines(text).take_while(is_name).fold([""; 2], |[_, last], (_, line)| [last, line]);
    if names[0].is_empty() {
        return Err(Place::Line(1).error("a .rec file begins with two lines of names"));
    }
    let titles = lines(text).take_while(is_name).count() - 2;
    lines(text).take(titles).for_each(|line| context.skip_line(line));
    let mut record = Record { size: context.options.size.unwrap_or(FREESTYLE_SIZE), ..Record::default() };
    [record.info.black, record.info.white] = names.map(parse_name);
    for (number, line) in read_moves(lines(text).skip_while(is_name), 0, &mut record, context)? {
        if integers(line).is_none() {
            context.skip_line((number, line));
        }
    }
    context.push(record).map_err(|cause| Place::Line(1).error(cause))
}

fn parse_header(line: &str) -> Result<Header, String> {
    let line = narrow(line);
    let fields = line.split(|c: char| !c.is_ascii_digit()).filter(|field| !field.is_empty());
    let numbers: Vec<usize> = fields.take(5).map(|field| field.parse().unwrap_or(usize::MAX)).collect();
    let [width, height, ref players @ ..] = numbers[..] else {
        return Err("the header does not give the board's size, such as 15x15".into());
    };
    let size = Size::new(width).filter(|_| width == height);
    Ok(Header {
        size: size
            .ok_or_else(|| format!("the board is {width}x{height}, but must be a square of 5 to 22"))?,
        is_ours: players.starts_with(&[0, 0]),
        second_began: players.get(2) == Some(&1),
    })
}

/// `x,y,milliseconds`. Piskvork also takes a move without its time.
fn parse_move(line: &str) -> Option<[i64; 3]> {
    match integers(line)?[..] {
        [x, y] => Some([x, y, 0]),
        [x, y, millis] => Some([x, y, millis]),
        _ => None,
    }
}

fn starts_as_move(line: &str) -> bool {
    line.split_once(',').is_some_and(|(x, _)| x.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A name, without what a spreadsheet puts around it.
fn parse_name(line: &str) -> String {
    let name = line.trim_end_matches([',', ';']);
    let name = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(name);
    if name == NO_NAME { String::new() } else { one_line(name) }
}

/// The judge's last line, such as `2,Renju`.
fn parse_verdict(line: &str) -> Option<(i64, String)> {
    let line = narrow(line).replace('"', "");
    let (code, league) = line.trim_end_matches([',', ';', '\t']).split_once([',', ';', '\t'])?;
    let league = league.trim();
    let is_word = league.len() > 3 && league.starts_with(char::is_alphabetic) && !league.contains(',');
    Some((code.trim().parse().ok().filter(|_| is_word)?, league.to_ascii_lowercase()))
}

/// Reads moves whose coordinates start at `origin`, and returns the first few lines after them.
fn read_moves<'a>(
    body: impl Iterator<Item = Line<'a>>,
    origin: i64,
    record: &mut Record,
    context: &mut Context,
) -> Result<Vec<Line<'a>>, ReadError> {
    let not_a_move = |(number, line): Line| {
        Place::Line(number).error(format!("{} is not a move such as 8,8,0", quote(line)))
    };
    let (mut node, mut trailer) = (NodeId::ROOT, Vec::<Line>::new());
    let mut numbering = Numbering::new(&record.setup);
    for (number, line) in body {
        let Some([x, y, millis]) = parse_move(line) else {
            if trailer.is_empty() && starts_as_move(line) && parse_verdict(line).is_none() {
                return Err(not_a_move((number, line)));
            }
            trailer.extend((trailer.len() < 10).then_some((number, line)));
            continue;
        };
        if let Some(&damaged) = trailer.first() {
            return Err(not_a_move(damaged));
        }
        let place = Place::Line(number);
        if let Some(counter) = leading_number(line) {
            numbering
                .check(counter, record.tree.depth(node))
                .map_err(|fault| place.error(fault.to_string()))?;
        }
        let cell = Cell { col: x.saturating_sub(origin), top: y.saturating_sub(origin) };
        let point =
            cell.point(record.size).ok_or_else(|| place.error(off_board(format!("{x},{y}"), record.size)))?;
        node = context.add(&mut record.tree, node, point.into()).map_err(|cause| place.error(cause))?;
        record.tree.set_time(node, Duration::from_millis(millis.try_into().unwrap_or(0)));
    }
    Ok(trailer)
}

/// Two names, an error code and the judge's verdict, each optional.
fn read_trailer(trailer: &[Line], header: &Header, record: &mut Record, context: &mut Context) {
    let is_code = |at: usize| trailer.get(at).is_some_and(|(_, line)| integers(line).is_some());
    let has_names = is_code(2) || (trailer.len() >= 2 && !is_code(0) && !is_code(1));
    let (names, rest) = trailer.split_at(if has_names { 2 } else { 0 });
    if let [first, second] = names {
        let mut names = [parse_name(first.1), parse_name(second.1)];
        if header.second_began {
            names.reverse();
        }
        [record.info.black, record.info.white] = names;
    }
    for &(number, line) in rest.iter().filter(|(_, line)| integers(line).is_none()) {
        let Some((code, league)) = parse_verdict(line) else {
            context.skip_line((number, line));
            continue;
        };
        let known = LEAGUES.iter().find(|(name, _)| league.starts_with(&name.to_ascii_lowercase()));
        record.rule = context.options.rule.or(known.map(|league| league.1));
        if known.is_none() && !league.eq_ignore_ascii_case(NO_LEAGUE) {
            context.unknown_rule(|| Place::Line(number), &league, record.rule_in_force());
        }
        let winner = match code {
            0 => Some(None),
            1 | 2 if header.is_ours => Some(Some(Color::ALL[code as usize - 1])),
            1 | 2 => judged_winner(record).map(Some),
            _ => None,
        };
        record.info.result = winner.map(|winner| GameResult::new(winner, ""));
    }
}

/// The judge numbers the players from the end of an opening whose length the file does not give.
/// But a game that it stops without a five is lost by the side to move: by a foul, which is not
/// written down, by an occupied point, which is, or by a forfeit.
fn judged_winner(record: &Record) -> Option<Color> {
    let game = record.game_at(None).ok()?.game;
    let decided = game.outcome().filter(|outcome| matches!(outcome.ending, Ending::Five | Ending::Foul(_)));
    decided.map_or(Some(!game.side()), |outcome| outcome.winner)
}

pub(crate) fn write_psq(record: &Record, losses: &mut Losses, out: &mut impl Write) -> io::Result<()> {
    let size = record.size;
    write!(out, "Piskvorky {size}x{size}, 0:0, 0\r\n")?;
    let setup = record.setup_as_moves().into_iter().map(|played| (Some(played), None));
    let line = record.tree.main_line().map(|node| (record.tree.played(node), record.tree.time(node)));
    for (played, time) in setup.chain(line) {
        let Some(Move::Place(point)) = played else {
            losses.add(Loss::AfterPass, 1);
            break;
        };
        let cell = Cell::of(point, size);
        write!(out, "{},{},{}\r\n", cell.col + 1, cell.top + 1, time.unwrap_or_default().as_millis())?;
    }
    let info = &record.info;
    if !(info.black.is_empty() && info.white.is_empty()) {
        write!(out, "{}\r\n{}\r\n", safe_name(&info.black), safe_name(&info.white))?;
    }
    write!(out, "-1\r\n")?;
    if info.result.is_some() || record.rule.is_some() {
        let code = info
            .result
            .as_ref()
            .map_or(-1, |result| result.winner.map_or(0, |color| color.index() as i32 + 1));
        let league =
            LEAGUES.iter().find(|league| Some(league.1) == record.rule).map_or(NO_LEAGUE, |league| league.0);
        write!(out, "{code},{league}\r\n")?;
    }
    Ok(())
}

/// A name that no reader takes for a move or a header.
fn safe_name(name: &str) -> String {
    let name = one_line(name);
    match name.as_str() {
        "" => NO_NAME.into(),
        _ if starts_as_move(&name) || parse_move(&name).is_some() || is_header(&name) => format!("_{name}"),
        _ => name,
    }
}
