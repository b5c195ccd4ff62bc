//! RenjuNet's `.rif` database: XML lists of rules, players, tournaments and games.

use std::{borrow::Cow, collections::HashMap};

use kagetsu_rules::{Color, Move, Numbering, Setup, Size, opening::OpeningRule, parse_moves};
use quick_xml::{
    Reader,
    escape::{resolve_predefined_entity, unescape},
    events::{BytesRef, BytesStart, Event},
};

use crate::{
    Encoding, GameResult, MAX_DEPTH, MAX_GAMES, NodeId, Place, ReadError, Record,
    context::{Context, check_depth, check_length},
    encoding::declaration_part,
    error::quote,
    record::off_board,
    rule_name::RuleName,
    text::one_line,
};

pub(crate) fn is_rif(head: &str) -> bool {
    head.to_ascii_lowercase().contains("<database")
}

/// The encoding in the XML declaration.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let head = declaration_part(bytes);
    let declaration = head.split_once("<?xml")?.1.split_once("?>")?.0;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?.parse().ok()
}

/// No element has half as many.
const MAX_ATTRIBUTES: usize = 64;

/// An element's attributes, with names in lower case.
struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: &BytesStart) -> Result<Attributes, String> {
        let mut all = Vec::new();
        for attribute in element.html_attributes().with_checks(false).take(MAX_ATTRIBUTES) {
            let attribute = attribute.map_err(|fault| format!("an attribute is malformed: {fault}"))?;
            // A bare ampersand in a name is kept as it stands.
            let value = unescape(&attribute.value).unwrap_or(Cow::Borrowed(&attribute.value));
            all.push((attribute.key.0.to_ascii_lowercase(), one_line(&value)));
        }
        Ok(Attributes(all))
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|attribute| attribute.0 == name).map_or("", |attribute| &attribute.1)
    }
}

/// What games refer to, by id.
#[derive(Default)]
struct Lists {
    players: HashMap<String, String>,
    rules: HashMap<String, String>,
    tournaments: HashMap<String, Tournament>,
}

#[derive(Default)]
struct Tournament {
    name: String,
    date: String,
    rule: String,
}

/// Names are cut to this many characters, since each game gets its own copy.
const MAX_NAME: usize = 200;

impl Lists {
    fn add(&mut self, kind: &str, element: &BytesStart) -> Result<(), String> {
        if !["player", "rule", "tournament"].contains(&kind) {
            return Ok(());
        }
        if self.players.len() + self.rules.len() + self.tournaments.len() == MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} players and tournaments"));
        }
        let attributes = Attributes::of(element)?;
        let get = |name| attributes.get(name).chars().take(MAX_NAME).collect::<String>();
        let (id, name) = (get("id"), get("name"));
        match kind {
            "player" => drop(self.players.insert(id, format!("{name} {}", get("surname")).trim().into())),
            "rule" => drop(self.rules.insert(id, name)),
            _ => {
                let date =
                    Some(get("start")).filter(|start| !start.is_empty()).unwrap_or_else(|| get("year"));
                self.tournaments.insert(id, Tournament { name, date, rule: get("rule") });
            }
        }
        Ok(())
    }

    /// Fills in what a game's attributes say, and warns at `place` of those that are not understood.
    fn describe(
        &self,
        game: &Attributes,
        record: &mut Record,
        place: impl Fn() -> Place,
        context: &mut Context,
    ) {
        let name = |color| self.players.get(game.get(color)).cloned().unwrap_or_default();
        let tournament = self.tournaments.get(game.get("tournament"));
        let info = &mut record.info;
        (info.black, info.white, info.round) = (name("black"), name("white"), game.get("round").into());
        if let Some(tournament) = tournament {
            (info.event, info.date) = (tournament.name.clone(), tournament.date.clone());
        }
        let mut doubts = Vec::new();
        let score = game.get("bresult");
        match score.replace(',', ".").parse::<f32>() {
            Ok(1.0) => info.result = Some(GameResult::new(Some(Color::Black), "")),
            Ok(0.0) => info.result = Some(GameResult::new(Some(Color::White), "")),
            Ok(0.5) => info.result = Some(GameResult::new(None, "")),
            _ if score.is_empty() => {}
            _ => doubts.push(format!("the result {} was skipped: it must be 1, 0.5 or 0", quote(score))),
        }
        let id = game.get("rule");
        let listed = self.rules.get(id).or_else(|| self.rules.get(&tournament?.rule));
        if let Some(name) = listed.map(String::as_str).or(Some(id).filter(|id| !id.is_empty())) {
            let RuleName { rule, opening, is_known } = rule_named(name);
            (record.rule, record.opening.rule) = (rule, opening);
            if rule.is_none() {
                context.unknown_rule(&place, name, record.rule_in_force());
            } else if !is_known {
                doubts.push(format!("the opening rule in {} is not known, and was skipped", quote(name)));
            }
        }
        let alternatives = game.get("alt");
        match parse_moves(alternatives.trim_matches(['-', '?'])) {
            Ok(moves) if are_on_board(&moves, record.size) => record.set_alternatives(&moves),
            _ => doubts.push(format!(
                "the offers {} were skipped: they must be points such as h8",
                quote(alternatives)
            )),
        }
        doubts.extend(record.set_swap_marks(game.get("swap")));
        doubts.into_iter().for_each(|doubt| context.warn_with(|| place().warning(doubt)));
    }
}

/// RenjuNet's plain `Taraguchi` is the original rule, with five offers.
fn rule_named(name: &str) -> RuleName {
    let mut named = RuleName::parse(name);
    if let Some(OpeningRule::Taraguchi(offers)) = &mut named.opening
        && !name.contains(|c: char| c.is_ascii_digit())
    {
        *offers = 5;
    }
    named
}

fn are_on_board(moves: &[Move], size: Size) -> bool {
    moves.iter().filter_map(|played| played.point()).all(|point| size.contains(point))
}

/// A `game` element that is being read.
struct Game {
    offset: usize,
    attributes: Attributes,
    moves: String,
    info: String,
}

/// What both passes over the file see.
enum Item<'a> {
    Start(String, BytesStart<'a>),
    End(String),
    Text(Cow<'a, str>),
}

/// Calls `visit` with each item and its offset.
fn scan(text: &str, mut visit: impl FnMut(Item, usize) -> Result<(), String>) -> Result<(), ReadError> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    let mut depth = 0;
    loop {
        let offset = reader.buffer_position() as usize;
        let fail =
            |offset, cause: &dyn std::fmt::Display| Place::in_text(text, offset).error(cause.to_string());
        let event = reader.read_event().map_err(|fault| fail(reader.error_position() as usize, &fault))?;
        let item = match event {
            Event::Start(element) => Item::Start(element.name().0.to_ascii_lowercase(), element),
            Event::End(element) => Item::End(element.name().0.to_ascii_lowercase()),
            Event::Text(part) => Item::Text(part.into_inner()),
            Event::CData(part) => Item::Text(part.into_inner()),
            Event::GeneralRef(entity) => Item::Text(resolve(&entity).into()),
            Event::Eof if depth > 0 => {
                return Err(fail(
                    text.trim_end().len(),
                    &"the file ends inside an element: it was cut short",
                ));
            }
            Event::Eof => return Ok(()),
            _ => continue,
        };
        depth =
            depth + usize::from(matches!(item, Item::Start(..))) - usize::from(matches!(item, Item::End(_)));
        if depth > MAX_DEPTH {
            return Err(fail(offset, &format!("elements are nested deeper than the limit of {}", MAX_DEPTH)));
        }
        visit(item, offset).map_err(|cause| fail(offset, &cause))?;
    }
}

fn resolve(entity: &BytesRef) -> String {
    let known = resolve_predefined_entity(entity).map(String::from);
    let character = || entity.resolve_char_ref().ok().flatten().map(String::from);
    known.or_else(character).unwrap_or_else(|| format!("&{};", &**entity))
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    // The lists get a pass of their own, since nothing says that they come before the games.
    let mut lists = Lists::default();
    scan(text, |item, _| match item {
        Item::Start(kind, element) => lists.add(&kind, &element),
        _ => Ok(()),
    })?;
    let (mut game, mut inside) = (None::<Game>, String::new());
    scan(text, |item, offset| {
        match (item, &mut game) {
            (Item::Start(kind, element), _) if kind == "game" => {
                let attributes = Attributes::of(&element)?;
                game = Some(Game { offset, attributes, moves: String::new(), info: String::new() });
            }
            (Item::Start(kind, _), _) => inside = kind,
            (Item::Text(part), Some(game)) if inside == "move" => game.moves.push_str(&part),
            (Item::Text(part), Some(game)) if inside == "info" => game.info.push_str(&part),
            (Item::End(kind), Some(done)) if kind == "game" => {
                add_game(done, &lists, text, context)?;
                game = None;
            }
            (Item::End(_), _) => inside.clear(),
            (Item::Text(_), _) => {}
        }
        Ok(())
    })
}

/// One mistyped move must not shut a whole database, so its game is kept up to there.
fn add_game(game: &Game, lists: &Lists, text: &str, context: &mut Context) -> Result<(), String> {
    let (size, place) = (context.size(), || Place::in_text(text, game.offset));
    let (mut moves, mut numbering) = (Vec::new(), Numbering::new(&Setup::default()));
    for word in game.moves.split_whitespace() {
        check_length(word)?;
        if let Err(fault) = add_word(word, size, &mut moves, &mut numbering) {
            let message = format!("{fault}, so game {} stops after move {}", context.games + 1, moves.len());
            context.warn_with(|| place().warning(message));
            break;
        }
        check_depth(moves.len())?;
    }
    let mut record = context.line(size, &moves)?;
    lists.describe(&game.attributes, &mut record, place, context);
    record.tree.add_comment(NodeId::ROOT, &game.info);
    context.push(record)
}

/// Takes a move, a move's number such as `1.`, or both.
fn add_word(word: &str, size: Size, moves: &mut Vec<Move>, numbering: &mut Numbering) -> Result<(), String> {
    let numbered = word.split_once('.').and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
    if let Some((number, _)) = numbered {
        numbering
            .check(number, moves.len())
            .map_err(|_| format!("the number {number} does not fit the moves"))?;
    }
    let rest = numbered.map_or(word, |numbered| numbered.1);
    let parsed = parse_moves(rest).ok().filter(|_| !rest.starts_with(|c: char| c.is_ascii_digit()));
    match parsed.ok_or_else(|| format!("{} is not a point such as h8", quote(word)))? {
        parsed if are_on_board(&parsed, size) => moves.extend(parsed),
        _ => return Err(off_board(quote(word), size)),
    }
    Ok(())
}
