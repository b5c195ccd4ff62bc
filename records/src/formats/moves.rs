//! Plain move lists, as people type them and as `kagetsu` prints them.

use std::io::{self, Write};

use kagetsu_rules::{Color, Game, Move, ParseError, PointSet, Rule, Setup, Size, parse_moves};

use crate::{
    Cure, GameResult, Layout, MAX_DEPTH, Place, ReadError, Record,
    context::{Context, check_depth},
    error::{Fault, quote},
    loss::{Loss, Losses},
    record::off_board,
    text::{lines, narrow, one_line},
};

/// Room for the longest game with its numbers and remarks.
const MAX_LINE: usize = 64 << 10;
/// What line breaks mean is judged from this many lines, which are more than any one game has.
const LOOKAHEAD: usize = 2 * MAX_DEPTH;

const RESULTS: [(&str, Option<Color>); 5] = [
    ("1-0", Some(Color::Black)),
    ("0-1", Some(Color::White)),
    ("1/2-1/2", None),
    ("0.5-0.5", None),
    ("½-½", None),
];

/// A line that holds moves.
struct Row {
    number: usize,
    /// The words before a colon.
    title: String,
    setup: Option<Setup>,
    moves: Vec<Move>,
    /// The move number that the line starts with.
    counter: Option<usize>,
    /// Whether its moves are written with nothing between them.
    is_compact: bool,
    result: Option<GameResult>,
}

/// Whether `line` starts as a list of moves.
pub(crate) fn is_moves(line: &str) -> bool {
    !matches!(parse_row(0, line, Size::MAX), Ok(None))
}

/// The line without its comment and its result, and with any punctuation between moves blanked.
fn clean(line: &str) -> (String, Option<GameResult>) {
    let line = narrow(line);
    let line = line.split('#').next().unwrap_or("").trim_end();
    let ends_with =
        |mark: &str| line.strip_suffix(mark).filter(|rest| !rest.ends_with(char::is_alphanumeric));
    let (line, result) = match RESULTS.iter().find_map(|&(mark, winner)| Some((ends_with(mark)?, winner))) {
        Some((rest, winner)) => (rest, Some(GameResult::new(winner, ""))),
        None => (line, None),
    };
    let blank = |part: &str| part.replace(|c| "\"'“”‘’([]|-–>→".contains(c), " ");
    // Hyphens part moves, but two make a pass; a row of them is a rule under a title.
    let has_moves = line.contains(char::is_alphanumeric) || line.trim() == "--";
    let cleaned =
        if has_moves { line.split("--").map(blank).collect::<Vec<_>>().join("--") } else { String::new() };
    (cleaned.trim().into(), result)
}

/// `None` for a line of other text. One that starts with two moves is no title, so a fault in it is
/// an error.
fn parse_row(number: usize, line: &str, size: Size) -> Result<Option<Row>, Fault> {
    if line.len() > MAX_LINE {
        return Err(format!("the line is longer than the limit of {MAX_LINE} bytes").into());
    }
    let (line, result) = clean(line);
    let (title, line) = split_title(&line);
    let (setup, rest) = split_setup(line, size)?;
    let moves = match parse_moves(rest) {
        Ok(moves) => moves,
        Err(ParseError::NotAMove { number: ..=2, .. }) if setup.is_none() && !is_mistyped(rest) => {
            return Ok(None);
        }
        Err(ParseError::NotAMove { text, .. }) => {
            return Err(format!("{text:?} is not a point such as h8, or a pass").into());
        }
        Err(fault) => return Err(fault.to_string().into()),
    };
    check_depth(moves.len())?;
    if let Some(point) = moves.iter().filter_map(|played| played.point()).find(|&point| !size.contains(point))
    {
        return Err(Cure::Size.of(off_board(point, size)));
    }
    let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let listed =
        rest.trim_matches(|c: char| !c.is_alphanumeric()).trim_start_matches(|c: char| !c.is_alphabetic());
    let is_compact = !listed.contains([' ', '\t', ',', ';']);
    let counter = rest[..digits].parse().ok();
    let is_row = setup.is_some() || !moves.is_empty() || result.is_some();
    Ok(is_row.then(|| Row { number, title: title.into(), setup, moves, counter, is_compact, result }))
}

/// Splits off the words before a colon. `Opening: D4` is all title, so a few moves must follow.
fn split_title(line: &str) -> (&str, &str) {
    let is_list = |text| parse_moves(text).is_ok_and(|moves| moves.len() >= 3);
    let split = line.rsplit_once(':').filter(|(_, rest)| is_list(rest) && !is_list(line));
    split
        .filter(|(title, _)| !is_mistyped(title))
        .map_or(("", line), |(title, rest)| (title.trim(), rest.trim()))
}

/// Whether a line that is no list of moves is too much like one to be a title.
fn is_mistyped(line: &str) -> bool {
    let words = || line.split([' ', '\t', ',', ';', '.']).filter(|word| word.contains(char::is_alphabetic));
    let is_near =
        |word: &str| word.len() <= 4 && word.is_ascii() && word.contains(|c: char| c.is_ascii_digit());
    let move_count: usize = words().filter_map(|word| parse_moves(word).ok()).map(|moves| moves.len()).sum();
    let other_count = words().filter(|word| parse_moves(word).is_err()).count();
    other_count > 0 && (words().all(is_near) || (other_count == 1 && move_count >= 4) || move_count >= 6)
}

/// Splits a leading `BLACK/WHITE/SIDE` from the moves after it.
fn split_setup(line: &str, size: Size) -> Result<(Option<Setup>, &str), String> {
    let [black, white, rest] = line.splitn(4, '/').collect::<Vec<_>>()[..] else { return Ok((None, line)) };
    let (side, moves) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest, ""));
    if side.parse::<Color>().is_err() {
        return Ok((None, line));
    }
    let game = Game::parse(&format!("{black}/{white}/{side}"), Rule::Freestyle, size);
    Ok((Some(game.map_err(|fault| fault.to_string())?.setup().clone()), moves))
}

/// Other text parts the file into sections, each with its title.
pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let (mut section, mut last_row) = (Section::default(), None);
    for (number, line) in lines(text).filter(|(_, line)| !line.starts_with('#')) {
        let place = Place::Line(number);
        if let Some(row) = parse_row(number, line, context.size()).map_err(|cause| place.error(cause))? {
            context.spend(1 + row.moves.len()).map_err(|cause| place.error(cause))?;
            section.add(row, context)?;
            last_row = Some(number);
        } else if line.contains(char::is_alphanumeric) {
            if last_row == Some(number - 1) {
                context.warn(place, format!("{} is not a move, so a game ends before it", quote(line)));
            }
            section.finish(context)?;
            section.title = section.title.or(Some((number, line)));
        }
    }
    section.finish(context)?;
    match section.title.filter(|_| context.games == 0) {
        Some((number, line)) => {
            Err(Place::Line(number)
                .error(format!("{} is not a list of moves such as h8 i9 j10", quote(line))))
        }
        None => Ok(()),
    }
}

/// Rows that no title or result parts, as far as they have not become games yet.
#[derive(Default)]
struct Section<'a> {
    /// The line above the first game, with its number.
    title: Option<(usize, &'a str)>,
    rows: Vec<Row>,
    starts: Option<Starts>,
}

impl Section<'_> {
    fn add(&mut self, row: Row, context: &mut Context) -> Result<(), ReadError> {
        if !row.title.is_empty() || self.rows.last().is_some_and(|before| before.result.is_some()) {
            self.finish(context)?;
        }
        self.rows.push(row);
        if self.rows.len() == LOOKAHEAD { self.push_games(false, context) } else { Ok(()) }
    }

    fn finish(&mut self, context: &mut Context) -> Result<(), ReadError> {
        self.push_games(true, context)?;
        self.starts = None;
        Ok(())
    }

    /// Hands on the games of the rows. Unless the section `is_over`, the last may go on, and stays.
    fn push_games(&mut self, is_over: bool, context: &mut Context) -> Result<(), ReadError> {
        let starts = *self.starts.get_or_insert_with(|| choose_starts(&self.rows, context));
        let is_start =
            |before: &Row, row: &Row| row.setup.is_some() || (!row.moves.is_empty() && starts(before, row));
        let mut done = 0;
        for game in self.rows.chunk_by(|before, row| !is_start(before, row)) {
            let place = Place::Line(game[0].number);
            let moves: Vec<Move> = game.iter().flat_map(|row| row.moves.iter().copied()).collect();
            check_depth(moves.len()).map_err(|cause| place.error(cause))?;
            if !is_over && done + game.len() == self.rows.len() {
                break;
            }
            let mut record = Record::of_line(context.size(), &moves);
            record.setup = game[0].setup.clone().unwrap_or_default();
            record.info.result = game[game.len() - 1].result.clone();
            record.info.title = one_line(self.title.take().map_or(&game[0].title, |title| title.1));
            context.push(record).map_err(|cause| place.error(cause))?;
            done += game.len();
        }
        self.rows.drain(..done);
        Ok(())
    }
}

/// Whether a row, the second, begins a new game.
type Starts = fn(&Row, &Row) -> bool;

/// What the line breaks of a section mean, and whether that is only a guess.
fn guess_layout(rows: &[Row]) -> (Layout, bool) {
    let full = || rows.iter().filter(|row| !row.moves.is_empty());
    if rows.iter().any(|row| row.setup.is_some()) {
        return (Layout::GamePerLine, false);
    }
    let is_turn = |row: &Row| {
        row.moves.len() == 1 || (row.moves.len() == 2 && (row.counter.is_some() || !row.is_compact))
    };
    let first_move = full().next().map(|row| row.moves[0]);
    let begins_again = full().skip(1).any(|row| Some(row.moves[0]) == first_move);
    if begins_again {
        (Layout::GamePerLine, false)
    } else if full().count() < 2 || full().all(is_turn) {
        (Layout::OneGame, false)
    } else if repeats_a_point(rows) {
        (Layout::GamePerLine, !full().all(|row| row.is_compact))
    } else if full().all(|row| row.is_compact) {
        (Layout::GamePerLine, true)
    } else {
        (Layout::OneGame, !full().all(|row| row.counter.is_some()))
    }
}

fn choose_starts(rows: &[Row], context: &mut Context) -> Starts {
    let (layout, is_guess) =
        context.options.layout.map_or_else(|| guess_layout(rows), |layout| (layout, false));
    // Several games of several lines each are parted by their numbering, or else by blank lines.
    let partings: [Starts; 2] =
        [|_, row| row.counter == Some(1), |before, row| row.number > before.number + 1];
    let fits = |starts: &Starts| {
        rows.chunk_by(|before, row| !starts(before, row)).all(|game| !repeats_a_point(game))
    };
    let is_whole = |row: &Row| row.setup.is_some() || (row.is_compact && row.moves.len() > 1);
    let may_part = context.options.layout.is_none() && repeats_a_point(rows) && !rows.iter().any(is_whole);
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
