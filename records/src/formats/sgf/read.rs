//! SGF nodes to records.

use std::time::Duration;

use kagetsu_rules::{Color, Move, Point, Setup, Size};

use super::{
    header::{self, MOVE_TIME},
    lexer::{Lexer, Property, Token, find_start},
    point::parse_point,
};
use crate::{MAX_DEPTH, MAX_GAMES, NodeId, Place, ReadError, Record, context::Context, error::quote};

/// Where the next node goes.
#[derive(Clone, Copy)]
struct Cursor {
    draft: usize,
    node: NodeId,
}

/// A record being read. A tree of moves cannot hold stones added part of the way down, so each such
/// node begins a record of its own; puzzle collections are written that way.
#[derive(Default)]
struct Draft {
    record: Record,
    side_is_known: bool,
}

struct Reader<'a, 'b, 'c> {
    lexer: Lexer<'a>,
    context: &'b mut Context<'c>,
    drafts: Vec<Draft>,
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let mut reader = Reader { lexer: Lexer { text, at: 0 }, context, drafts: Vec::new() };
    loop {
        let rest = &text[reader.lexer.at..];
        let start = find_start(rest);
        // Moves outside every game mean a stray `)`, and skipping them would cut the game short.
        let skipped = &rest[..start.unwrap_or(rest.len())];
        if let Some(at) = [";B[", ";W[", ";b[", ";w["].iter().filter_map(|mark| skipped.find(mark)).min() {
            let place = reader.lexer.place(reader.lexer.at + at);
            return Err(place.error("this move is outside any game: the brackets do not match"));
        }
        if start.is_some() || reader.context.games > 0 {
            reader.context.skip(text, skipped);
        }
        let Some(start) = start else { break };
        reader.lexer.at += start + 1;
        reader.game()?;
    }
    if reader.context.games == 0 {
        return Err(Place::Line(1).error("no SGF game begins in the file: `(;` is missing"));
    }
    Ok(())
}

impl Reader<'_, '_, '_> {
    /// Reads from just after a game's `(` to its `)`.
    fn game(&mut self) -> Result<(), ReadError> {
        let record = Record { size: self.context.size(), ..Record::default() };
        self.drafts.push(Draft { record, side_is_known: false });
        let mut cursor = Cursor { draft: 0, node: NodeId::ROOT };
        let (mut open, mut properties, mut is_first) = (vec![cursor], Vec::new(), true);
        while !open.is_empty() {
            match self.lexer.next(&mut properties)? {
                Token::Open if open.len() > MAX_DEPTH => {
                    let cause = format!("variations are nested deeper than the limit of {MAX_DEPTH}");
                    return Err(self.lexer.place(self.lexer.at).error(cause));
                }
                Token::Open => open.push(cursor),
                Token::Close => cursor = open.pop().unwrap_or(cursor),
                Token::Node => {
                    if std::mem::take(&mut is_first) {
                        self.read_size(&properties)?;
                    }
                    cursor = self.node(cursor, &properties, open.len() > 1)?;
                }
            }
        }
        self.finish_game().map_err(|cause| self.lexer.place(self.lexer.at).error(cause))
    }

    fn finish_game(&mut self) -> Result<(), String> {
        let has_branches = self.drafts.len() > 1;
        for Draft { mut record, .. } in self.drafts.drain(..) {
            let is_bare = record.tree.move_count() == 0 && record.setup == Setup::default();
            if !(has_branches && is_bare && record.tree.comment(NodeId::ROOT).is_none()) {
                header::finish(&mut record);
                self.context.push(record)?;
            }
        }
        Ok(())
    }

    fn read_size(&mut self, properties: &[Property]) -> Result<(), ReadError> {
        let Some(property) = properties.iter().find(|property| property.name == "SZ") else { return Ok(()) };
        let (width, height) = property.value.split_once(':').unwrap_or((&property.value, &property.value));
        let size = match width.parse::<Size>() {
            Ok(size) if height.parse() == Ok(size) => Ok(size),
            Ok(_) => Err(format!("the board is not square: SZ is {}", quote(&property.value))),
            Err(_) => Err(format!("the board size must be from 5 to 22, not {}", quote(&property.value))),
        };
        self.drafts[0].record.size = size.map_err(|cause| self.lexer.place(property.offset).error(cause))?;
        Ok(())
    }

    /// Set-up comes before the move and the move before its notes, whatever their order in the file.
    fn node(
        &mut self,
        mut cursor: Cursor,
        properties: &[Property],
        in_branch: bool,
    ) -> Result<Cursor, ReadError> {
        let text = self.lexer.text;
        let fail = |property: &Property| {
            let offset = property.offset;
            move |cause: String| Place::in_text(text, offset).error(cause)
        };
        let is_setup = |property: &&Property| matches!(&*property.name, "AB" | "AW" | "AE");
        if let Some(first) = properties.iter().find(is_setup) {
            cursor = self.begin_setup(cursor, in_branch, first.offset).map_err(fail(first))?;
        }
        for property in properties.iter().filter(is_setup) {
            self.set_up(cursor, property).map_err(fail(property))?;
        }
        for property in properties {
            match &*property.name {
                "B" => cursor.node = self.play(cursor, Color::Black, property).map_err(fail(property))?,
                "W" => cursor.node = self.play(cursor, Color::White, property).map_err(fail(property))?,
                "PL" => self.set_side(cursor, property),
                _ => {}
            }
        }
        for property in properties {
            self.note(cursor, property, !in_branch || cursor.node == NodeId::ROOT).map_err(fail(property))?;
        }
        Ok(cursor)
    }

    fn begin_setup(&mut self, cursor: Cursor, in_branch: bool, offset: usize) -> Result<Cursor, String> {
        let from = &self.drafts[cursor.draft].record;
        if from.tree.move_count() == 0 && !in_branch {
            return Ok(cursor);
        }
        if self.drafts.len() == MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} games"));
        }
        let mut setup = from.setup.clone();
        for played in from.tree.moves_to(cursor.node) {
            if let Move::Place(point) = played {
                let side = setup.side;
                put(&mut setup, point, Some(side));
            }
            setup.side = !setup.side;
        }
        self.context.spend(from.tree.depth(cursor.node) + setup.black.len() + setup.white.len())?;
        let record = Record { rule: from.rule, size: from.size, setup, ..Record::default() };
        self.drafts.push(Draft { record, side_is_known: false });
        let lexer = &self.lexer;
        self.context
            .warn_with(|| lexer.place(offset).warning("stones are set up here, which begins a new game"));
        Ok(Cursor { draft: self.drafts.len() - 1, node: NodeId::ROOT })
    }

    fn set_up(&mut self, cursor: Cursor, property: &Property) -> Result<(), String> {
        let Draft { record, side_is_known } = &mut self.drafts[cursor.draft];
        if property.value.trim().is_empty() {
            return Ok(());
        }
        let color = match &*property.name {
            "AB" => Some(Color::Black),
            "AW" => Some(Color::White),
            _ => None,
        };
        // A value is a point, or two corners of a rectangle.
        let (from, to) = property.value.split_once(':').unwrap_or((&property.value, &property.value));
        let (from, to) = (point(property, from, record.size)?, point(property, to, record.size)?);
        for row in from.row().min(to.row())..=from.row().max(to.row()) {
            for point in
                (from.col().min(to.col())..=from.col().max(to.col())).filter_map(|col| Point::new(col, row))
            {
                // Placing a stone searches those that are down.
                self.context.spend(1 + (record.setup.black.len() + record.setup.white.len()) / 16)?;
                put(&mut record.setup, point, color);
            }
        }
        if !*side_is_known {
            let setup = &mut record.setup;
            setup.side = if setup.black.len() > setup.white.len() { Color::White } else { Color::Black };
        }
        Ok(())
    }

    fn set_side(&mut self, cursor: Cursor, property: &Property) {
        let draft = &mut self.drafts[cursor.draft];
        let side = match property.value.trim() {
            "1" => Some(Color::Black),
            "2" => Some(Color::White),
            name => name.parse().ok(),
        };
        if let Some(side) = side.filter(|_| draft.record.tree.move_count() == 0) {
            (draft.record.setup.side, draft.side_is_known) = (side, true);
        } else if side != Some(draft.record.side_at(cursor.node)) {
            self.doubt(property, "was skipped: PL[B] or PL[W] gives the side to move before the first move");
        }
    }

    fn play(&mut self, cursor: Cursor, color: Color, property: &Property) -> Result<NodeId, String> {
        let Draft { record, side_is_known } = &mut self.drafts[cursor.draft];
        let value = property.value.trim();
        // On a board of 20 or more, tt is a point.
        let is_pass = value.is_empty()
            || value.eq_ignore_ascii_case("pass")
            || (value.eq_ignore_ascii_case("tt") && parse_point(value, record.size).is_none());
        let played = if is_pass { Move::Pass } else { point(property, value, record.size)?.into() };
        if !std::mem::replace(side_is_known, true) {
            record.setup.side = color;
        }
        let mut parent = cursor.node;
        if record.side_at(parent) != color {
            let lexer = &self.lexer;
            self.context.warn_with(|| {
                lexer
                    .place(property.offset)
                    .warning(format!("{color} moves out of turn, so a pass was put before it"))
            });
            parent = self.context.add(&mut record.tree, parent, Move::Pass)?;
        }
        self.context.add(&mut record.tree, parent, played)
    }

    /// Names and results in a variation are its own, so they reach the header only `for_game`.
    fn note(&mut self, cursor: Cursor, property: &Property, for_game: bool) -> Result<(), String> {
        let record = &mut self.drafts[cursor.draft].record;
        let (name, value) = (&*property.name, &*property.value);
        if let [.., b';', b'B' | b'W', b'[', _, _] = value.as_bytes() {
            let lexer = &self.lexer;
            self.context.warn_with(|| {
                lexer
                    .place(property.offset)
                    .warning(format!("the text of {name} ends in a move, so its `]` may be missing"))
            });
        }
        match name {
            "SZ" if value.split(':').next().and_then(|side| side.parse().ok()) != Some(record.size) => {
                self.doubt(property, "was skipped: the board's size belongs in the game's first node");
            }
            "B" | "W" | "AB" | "AW" | "AE" | "PL" | "SZ" | "GM" | "FF" | "CA" | "AP" => return Ok(()),
            "C" => record.tree.add_comment(cursor.node, value),
            "LB" if value.trim().is_empty() => {}
            "LB" => {
                let (at, text) = value.split_once(':').unwrap_or((value, ""));
                record.tree.add_label(cursor.node, point(property, at, record.size)?, text);
            }
            MOVE_TIME if cursor.node != NodeId::ROOT => match value.trim().parse() {
                Ok(millis) => record.tree.set_time(cursor.node, Duration::from_millis(millis)),
                Err(_) => record.tree.add_property(cursor.node, name, value),
            },
            _ if for_game && header::read(record, name, value) => {}
            _ => {
                record.tree.add_property(cursor.node, name, value);
                let (lexer, taken) = (&self.lexer, record.rule_in_force());
                match header::meaning(name).filter(|_| for_game) {
                    Some(_) if name == header::RULE && record.rule.is_none() => {
                        self.context.unknown_rule(|| lexer.place(property.offset), value, taken);
                    }
                    Some((what, example)) => {
                        self.doubt(
                            property,
                            &format!("is kept only as text: write the {what} as in {example}"),
                        );
                    }
                    None => {}
                }
            }
        }
        self.context.spend(1)
    }

    fn doubt(&mut self, property: &Property, message: &str) {
        let (lexer, Property { name, value, offset }) = (&self.lexer, property);
        self.context
            .warn_with(|| lexer.place(*offset).warning(format!("{} in {name} {message}", quote(value))));
    }
}

fn point(property: &Property, text: &str, size: Size) -> Result<Point, String> {
    parse_point(text, size).ok_or_else(|| {
        format!("{} in {} is not a point of the {size}x{size} board", quote(text), property.name)
    })
}

fn put(setup: &mut Setup, point: Point, color: Option<Color>) {
    for (stones, owner) in [(&mut setup.black, Color::Black), (&mut setup.white, Color::White)] {
        stones.retain(|&stone| stone != point);
        stones.extend((color == Some(owner)).then_some(point));
    }
}
