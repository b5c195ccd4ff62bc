//! The lines of a move list, gathered into games.

use kagetsu_rules::Move;

use super::{
    game,
    layout::{Starts, choose_starts},
    row::{Note, Row, has_point, has_words},
};
use crate::{
    MAX_DEPTH, NodeId, Place, ReadError,
    context::{Context, check_depth},
    error::quote,
    text::{lines, one_line},
};

/// What line breaks mean is judged from this many lines, which are more than any one game has.
const LOOKAHEAD: usize = 2 * MAX_DEPTH;
/// A point with one character too many is no longer than this.
const POINT_LENGTH: usize = 4;

/// Other text parts the file into sections, each with its title.
pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let (mut section, mut last_row) = (Section::default(), None);
    for (number, line) in lines(text) {
        let place = Place::Line(number);
        let row = Row::parse(number, line, context.size()).map_err(|cause| place.error(cause))?;
        let remark =
            row.as_ref().map_or(line.split_once('#').map_or("", |parts| parts.1), |row| &row.skipped);
        if is_like_moves(remark) {
            context
                .warn(place, format!("{} was skipped: take out the `#` before it to play it", quote(remark)));
        }
        if let Some(row) = row {
            context.spend(1 + row.moves.len() + row.notes.len()).map_err(|cause| place.error(cause))?;
            if !row.title.is_empty() && is_like_a_point(&row.title) {
                context.warn(place, taken_for_a_title(&row.title));
            }
            section.add(row, context)?;
            last_row = Some(number);
        } else if !line.starts_with('#') && (line.contains(char::is_alphanumeric) || is_half_a_pass(line)) {
            context.spend(1).map_err(|cause| place.error(cause))?;
            if last_row == Some(number - 1) {
                context.warn(place, format!("{} is not a move, so a game ends before it", quote(line)));
            } else if is_like_a_point(line) {
                context.warn(place, taken_for_a_title(line));
            }
            section.finish(context)?;
            let start = section.heading.map_or(line, |heading| heading.0);
            let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
            let heading = &text[offset(start)..offset(line) + line.len()];
            section.heading = Some((heading, section.heading.map_or(number, |heading| heading.1)));
        }
    }
    section.finish(context)?;
    match section.heading {
        Some((heading, number)) if context.games == 0 => {
            let line = quote(heading.lines().next().unwrap_or(heading));
            return Err(Place::Line(number).error(format!("{line} is not a list of moves such as h8 i9 j10")));
        }
        // Text straight after the moves has had its warning.
        Some((heading, number)) if last_row != Some(number - 1) => context.skip(text, heading),
        _ => {}
    }
    Ok(())
}

/// Whether the text after a `#` could be moves, of which the first may have lost its letter to it.
fn is_like_moves(remark: &str) -> bool {
    let starts_with_digit = remark.starts_with(|c: char| c.is_ascii_digit());
    let has_pass = remark.trim_start().starts_with('-') && remark.matches('-').count() <= 2;
    (starts_with_digit || has_pass || has_point(remark)) && !has_words(remark)
}

/// Whether `text` could be what a slip has left of one point.
fn is_like_a_point(text: &str) -> bool {
    let from_letter = text.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_short = match from_letter {
        "" => text.chars().count() < POINT_LENGTH,
        _ => from_letter.chars().count() <= POINT_LENGTH,
    };
    is_short && !has_words(text)
}

fn is_half_a_pass(line: &str) -> bool {
    (1..=2).contains(&line.matches('-').count()) && line.chars().count() <= 3
}

fn taken_for_a_title(text: &str) -> String {
    format!("{} was read as a title: if it is a move, correct it", quote(text))
}

/// Rows that no title or result parts, as far as they have not become games yet.
#[derive(Default)]
struct Section<'a> {
    /// The text above the first game, with the number of its first line.
    heading: Option<(&'a str, usize)>,
    rows: Vec<Row>,
    /// Where games start, and whether the lines' numbers count them, once that has been judged.
    layout: Option<(Starts, bool)>,
}

impl Section<'_> {
    fn add(&mut self, row: Row, context: &mut Context) -> Result<(), ReadError> {
        let is_over = self.rows.last().is_some_and(|before| before.result.is_some() || before.has_winner);
        if is_over || row.has_winner || !row.title.is_empty() {
            self.finish(context)?;
        }
        self.rows.push(row);
        if self.rows.len() == LOOKAHEAD { self.push_games(false, context) } else { Ok(()) }
    }

    fn finish(&mut self, context: &mut Context) -> Result<(), ReadError> {
        self.push_games(true, context)?;
        self.layout = None;
        Ok(())
    }

    /// Hands on the games of the rows. Unless the section `is_over`, the last may go on, and stays.
    fn push_games(&mut self, is_over: bool, context: &mut Context) -> Result<(), ReadError> {
        let rows = &self.rows;
        let has_index = |row: &Row| {
            row.counter().is_some()
                && !row.notes[1..].iter().any(|note| matches!(note.1, Note::Number { .. }))
        };
        let (starts, is_indexed) = *self.layout.get_or_insert_with(|| {
            (choose_starts(rows, context), rows.len() > 1 && rows.iter().all(has_index))
        });
        let is_start =
            |before: &Row, row: &Row| row.setup.is_some() || (!row.moves.is_empty() && starts(before, row));
        let mut done = 0;
        for game in rows.chunk_by(|before, row| !is_start(before, row)) {
            let place = Place::Line(game[0].number);
            let moves: Vec<Move> = game.iter().flat_map(|row| row.moves.iter().copied()).collect();
            check_depth(moves.len()).map_err(|cause| place.error(cause))?;
            if !is_over && done + game.len() == rows.len() {
                break;
            }
            let mut record = game::record(game, &moves, is_indexed && game.len() == 1, context)?;
            // The first line of text is the title, and the rest a comment.
            let heading = self.heading.take().map_or("", |heading| heading.0);
            let texts = lines(heading).map(|line| line.1).chain([game[0].title.as_str()]);
            let mut texts =
                texts.filter(|text| text.contains(char::is_alphanumeric) && !text.starts_with('#'));
            record.info.title = one_line(texts.next().unwrap_or(""));
            texts.for_each(|text| record.tree.add_comment(NodeId::ROOT, text));
            context.push(record).map_err(|cause| place.error(cause))?;
            done += game.len();
        }
        self.rows.drain(..done);
        Ok(())
    }
}
