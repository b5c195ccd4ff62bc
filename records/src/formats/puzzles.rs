//! Puzzle books in JSON, as lfz084's Renju tools save them: `puzzles`, each over `defaultSettings`.

use std::collections::BTreeMap;

use kagetsu_rules::{Color, Game, Point, Rule, Setup, Size, Token, parse_tokens};
use serde_json::value::RawValue;

use crate::{
    NodeId, Place, ReadError, Record,
    context::Context,
    error::quote,
    record::{Cell, off_board},
    text::{lines, one_line},
};

/// A book is parsed whole. The largest known has under 300 KB.
const MAX_BOOK_BYTES: usize = 16 << 20;
/// Stands for a pass among alternating stones.
const PASS: &str = "a0";

/// An object's fields, with names in lower case.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Where a book starts: the first line that opens an object.
pub(crate) fn find_start(text: &str) -> Option<usize> {
    let (_, line) = lines(text).find(|(_, line)| line.starts_with('{'))?;
    Some(line.as_ptr().addr() - text.as_ptr().addr())
}

pub(crate) fn is_book(head: &str) -> bool {
    let head = head.to_ascii_lowercase();
    head.contains("\"puzzles\"") || head.contains("\"defaultsettings\"")
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    if text.len() > MAX_BOOK_BYTES {
        let limit = MAX_BOOK_BYTES >> 20;
        return Err(Place::Line(1).error(format!("the puzzle book is larger than the limit of {limit} MiB")));
    }
    let (title, json) = text.split_at(find_start(text).unwrap_or(0));
    context.skip(text, title);
    let book =
        serde_json::Deserializer::from_str(json).into_iter::<&RawValue>().next().ok_or(ReadError::Empty)?;
    let book = book.map_err(|fault| error(text, json, &fault))?.get();
    context.skip(text, &json.trim_start()[book.len()..]);
    let book = fields(text, book)?;
    let defaults = book.get("defaultsettings").map_or(Ok(Fields::new()), |raw| fields(text, raw.get()))?;
    let list = book
        .get("puzzles")
        .ok_or_else(|| Place::of_part(text, json).error("the list `puzzles` is missing"))?;
    let puzzles: Vec<&RawValue> =
        serde_json::from_str(list.get()).map_err(|fault| error(text, list.get(), &fault))?;
    for raw in puzzles {
        let puzzle = Puzzle { text, raw: raw.get(), own: fields(text, raw.get())?, defaults: &defaults };
        puzzle.read(context).map_err(|cause| puzzle.place().error(cause))?;
    }
    Ok(())
}

/// The fields of `json`, a part of `text`.
fn fields<'a>(text: &str, json: &'a str) -> Result<Fields<'a>, ReadError> {
    let fields: Fields = serde_json::from_str(json).map_err(|fault| error(text, json, &fault))?;
    Ok(fields.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)).collect())
}

fn error(text: &str, json: &str, fault: &serde_json::Error) -> ReadError {
    let line = json.split('\n').nth(fault.line().saturating_sub(1)).unwrap_or(json);
    let message = fault.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |parts| parts.0);
    Place::of_part(text, line).error(format!("the JSON is damaged: {cause:.80}"))
}

struct Puzzle<'a> {
    /// The whole file, and this puzzle's part of it.
    text: &'a str,
    raw: &'a str,
    own: Fields<'a>,
    defaults: &'a Fields<'a>,
}

impl Puzzle<'_> {
    fn place(&self) -> Place {
        Place::of_part(self.text, self.raw)
    }

    /// A field as text, which is empty if it is not given. Every puzzle gets its own copy of a default,
    /// so each byte counts against the limit on a file's notes.
    fn get(&self, name: &str, context: &mut Context) -> Result<String, String> {
        let raw = self.own.get(name).or(self.defaults.get(name)).map_or("null", |raw| raw.get());
        context.spend(raw.len())?;
        Ok(serde_json::from_str::<Option<String>>(raw)
            .map_or_else(|_| raw.trim_end_matches(".0").into(), Option::unwrap_or_default))
    }

    fn warn(&self, message: String, context: &mut Context) {
        context.warn_with(|| self.place().warning(message));
    }

    fn read(&self, context: &mut Context) -> Result<(), String> {
        let size = match self.get("size", context)?.as_str() {
            "" => Size::RENJU,
            side => side
                .parse()
                .ok()
                .filter(|size: &Size| size.get() <= Size::RENJU.get())
                .ok_or_else(|| format!("the board size must be from 5 to 15, not {}", quote(side)))?,
        };
        let mut record = Record { size, setup: self.setup(size, context)?, ..Record::default() };
        record.info.title = one_line(&self.get("title", context)?);
        if record.setup.black.is_empty() && record.setup.white.is_empty() {
            self.warn(
                format!("the page {} has no stones and was skipped", quote(&record.info.title)),
                context,
            );
            return Ok(());
        }
        match self.get("rule", context)?.as_str() {
            "" | "2" => record.rule = Some(Rule::Renju),
            "1" => record.rule = Some(Rule::Freestyle),
            other => context.unknown_rule(|| self.place(), other, record.rule_in_force()),
        }
        let tree = &mut record.tree;
        tree.add_comment(NodeId::ROOT, &task(&self.get("mode", context)?));
        tree.add_comment(NodeId::ROOT, &self.get("comment", context)?);
        let answers = parse_stones(&self.get("options", context)?, size)?;
        if !answers.is_empty() {
            let points: Vec<String> = answers.iter().flatten().map(Point::to_string).collect();
            tree.add_comment(NodeId::ROOT, &format!("Answer: {}", points.join(" ")));
        }
        let labels = self.get("labels", context)?;
        for label in serde_json::from_str::<Vec<String>>(&labels).unwrap_or_default() {
            let (point, text) = label.split_once(',').unwrap_or((&label, ""));
            match parse_stones(point, size).as_deref() {
                Ok(&[Some(point)]) => tree.add_label(NodeId::ROOT, point, text),
                _ => self.warn(
                    format!("the label {} was skipped: write it as in \"H8,A\"", quote(&label)),
                    context,
                ),
            }
        }
        context.push(record)
    }

    fn setup(&self, size: Size, context: &mut Context) -> Result<Setup, String> {
        let mut stones = |name| parse_stones(&self.get(name, context)?, size);
        let alternating = stones("stones")?;
        let of = |color: Color, placed: Vec<Option<Point>>| -> Vec<Point> {
            alternating.iter().copied().skip(color.index()).step_by(2).chain(placed).flatten().collect()
        };
        let (black, white) =
            (of(Color::Black, stones("blackstones")?), of(Color::White, stones("whitestones")?));
        let side = match self.get("side", context)?.as_str() {
            "1" => Color::Black,
            "2" => Color::White,
            _ if black.is_empty() && white.is_empty() => Color::Black,
            _ => {
                let side = if black.len() > white.len() { Color::White } else { Color::Black };
                self.warn(format!("`side` is not 1 or 2, so {side} was taken to move"), context);
                side
            }
        };
        let setup = Setup { black, white, side };
        Game::from_setup(Rule::Freestyle, size, setup.clone()).map_err(|fault| fault.to_string())?;
        Ok(setup)
    }
}

/// The points of a list such as `H8I9`, with `None` for a pass. A smaller board is the top left corner
/// of the 15x15 one, and keeps its points' names.
fn parse_stones(list: &str, size: Size) -> Result<Vec<Option<Point>>, String> {
    let list = list.to_ascii_lowercase().replace(PASS, "--");
    let moves = parse_tokens(&list).map_err(|fault| fault.to_string())?;
    let stone = |token| match token {
        Token::Move(played) => played
            .point()
            .map(|point| Cell::of(point, Size::RENJU).point(size).ok_or_else(|| off_board(point, size)))
            .transpose(),
        _ => Err(format!("{} is not a list of points such as H8I9", quote(&list))),
    };
    moves.into_iter().map(stone).collect()
}

/// What `mode` asks for. The other modes ask for points to be picked, as the puzzle's comment says.
fn task(mode: &str) -> String {
    match mode.parse::<u32>() {
        Ok(32) => "Win by continuous fours (VCF).".into(),
        Ok(64..=95) => "Win by continuous threats (VCT).".into(),
        Ok(96) => "Win.".into(),
        Ok(mode @ 161..=191) => format!("Make five within {} stones.", mode - 160),
        _ => String::new(),
    }
}
