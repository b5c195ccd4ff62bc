//! PlayOK's export: tags as in PGN, then numbered pairs of turns and the result.
//!
//! The tags, the pairs and the result go by seat: `Black` is whoever began, whatever Swap2 made of it.

use kagetsu_rules::{Color, Move, Rule, Size, opening::OpeningRule};

use crate::{
    Cure, GameResult, NodeId, Place, ReadError, Record, Swap,
    context::{Context, check_depth},
    error::{Fault, quote},
    record::off_board,
    text::{is_blank, lines, one_line},
};

/// The site writes twelve.
const MAX_TAGS: usize = 100;
/// The first number of `GameType`.
const GOMOKU: &str = "60";
const SWAP2: &str = "61";
/// Swap2's second player chooses after this many stones, or else the first after two more.
const FIRST_CHOICE: usize = 3;
const SECOND_CHOICE: usize = 5;

/// The tag that `text` starts with, as its name, its value and the text after it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.strip_prefix('[')?;
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    (!name.is_empty()).then_some((name, value, rest))
}

pub(crate) fn is_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// A game that is being read.
struct Game<'a> {
    /// The line that it starts on.
    place: Place,
    tags: Vec<(&'a str, &'a str)>,
    moves: Vec<Move>,
    /// The turns so far: moves, choices and fillers.
    turns: usize,
    choice: Option<Swap>,
    /// The result after the moves.
    result: Option<&'a str>,
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    let mut game = None::<Game>;
    for (number, mut rest) in lines(text) {
        let place = Place::Line(number);
        while !rest.is_empty() {
            // Joined files leave a tag on the line of the last move.
            if let Some((name, value, after)) = split_tag(rest) {
                if let Some(done) = game.take_if(|game| game.is_followed_by(name)) {
                    done.finish(context)?;
                }
                let tags = &mut game.get_or_insert_with(|| Game::new(place)).tags;
                if tags.len() == MAX_TAGS {
                    return Err(place.error(format!("a game has more than the limit of {MAX_TAGS} tags")));
                }
                tags.push((name, value.trim()));
                rest = after;
            } else if let Some(game) = game.as_mut().filter(|game| game.result.is_none()) {
                let end = rest.char_indices().skip(1).find(|&(_, c)| is_blank(c) || c == '[');
                let (word, after) = rest.split_at(end.map_or(rest.len(), |end| end.0));
                game.take(word, context.size()).map_err(|fault| place.error(fault))?;
                rest = after;
            } else {
                context.skip_line((number, rest));
                break;
            }
            rest = rest.trim_start_matches(is_blank);
        }
    }
    let missing = || Place::Line(1).error("the tags, such as `[GameType \"61,15\"]`, are missing");
    game.ok_or_else(missing)?.finish(context)
}

/// The winner's seat in a result, as the colour that it began with.
fn parse_result(text: &str) -> Option<Option<Color>> {
    match text {
        "1-0" => Some(Some(Color::Black)),
        "0-1" => Some(Some(Color::White)),
        "1/2-1/2" => Some(None),
        _ => None,
    }
}

impl<'a> Game<'a> {
    fn new(place: Place) -> Game<'a> {
        Game { place, tags: Vec::new(), moves: Vec::new(), turns: 0, choice: None, result: None }
    }

    /// The value of a tag. The site writes `?` or `-` for none.
    fn tag(&self, name: &str) -> &'a str {
        let tag = self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
        tag.map(|tag| tag.1).filter(|value| !["?", "-", "*"].contains(value)).unwrap_or("")
    }

    /// Whether a tag of this name belongs to the next game.
    fn is_followed_by(&self, name: &str) -> bool {
        self.turns > 0
            || self.result.is_some()
            || self.tags.iter().any(|tag| tag.0.eq_ignore_ascii_case(name))
    }

    /// The two parts of `GameType`: the kind of game and the board.
    fn game_type(&self) -> (&'a str, Option<&'a str>) {
        let mut parts = self.tag("GameType").split(',').map(str::trim);
        (parts.next().unwrap_or(""), parts.next())
    }

    /// The colour that the seat which began as `seat` plays, and the other way round.
    fn color_of(&self, seat: Color) -> Color {
        if self.choice.is_some_and(|choice| choice.taken) { !seat } else { seat }
    }

    /// Takes a word of the moves. Its number may be joined to it.
    fn take(&mut self, mut word: &'a str, default: Size) -> Result<(), Fault> {
        if word == "*" || parse_result(word).is_some() {
            self.result = Some(word);
            return Ok(());
        }
        if let Some((Ok(number), rest)) =
            word.split_once('.').map(|(number, rest)| (number.parse::<usize>(), rest))
        {
            if self.turns % 2 == 1 || number != self.turns / 2 + 1 {
                return Err(format!(
                    "the number {number} does not fit the turns before it: one is missing or extra"
                )
                .into());
            }
            word = rest;
        }
        let (seat, stones) = (Color::ALL[self.turns % 2], self.moves.len());
        let is_settled = self.choice.is_some() || self.game_type().0 != SWAP2;
        let is_due = self.color_of(seat) == Color::ALL[stones % 2];
        match word.to_ascii_lowercase().as_str() {
            "" => return Ok(()),
            // Around Swap2's choice it fills the turn of a seat that has no move to make.
            "--" if !is_settled || !is_due => {}
            "--" => self.moves.push(Move::Pass),
            chosen @ ("black" | "white") => {
                if self.choice.is_some() || ![FIRST_CHOICE, SECOND_CHOICE].contains(&stones) {
                    return Err(
                        format!("a colour is chosen after move {stones}, where Swap2 has no choice").into()
                    );
                }
                // The second seat chooses after three stones, and the first after five.
                self.choice =
                    Some(Swap { after: stones, taken: (chosen == "black") == (stones == FIRST_CHOICE) });
            }
            _ => {
                let point = word.parse().ok().filter(|_| word.starts_with(char::is_alphabetic));
                let point = point.ok_or_else(|| format!("{} is not a point such as h8", quote(word)))?;
                if !self.size(default)?.contains(point) {
                    return Err(off_board(point, self.size(default)?).into());
                }
                if is_settled && !is_due {
                    return Err(format!("{point} is played out of turn: a move before it is missing").into());
                }
                self.moves.push(Move::Place(point));
            }
        }
        self.turns += 1;
        Ok(check_depth(self.turns)?)
    }

    fn size(&self, default: Size) -> Result<Size, String> {
        let fault = |side| format!("the board size in GameType must be from 5 to 22, not {}", quote(side));
        self.game_type().1.map_or(Ok(default), |side| side.parse().map_err(|_| fault(side)))
    }

    fn finish(self, context: &mut Context) -> Result<(), ReadError> {
        let place = self.place;
        let record = self.size(context.size()).and_then(|size| context.line(size, &self.moves));
        let mut record = record.map_err(|cause| place.error(cause))?;
        record.rule = Some(Rule::Standard);
        let kind = self.game_type().0;
        if ![GOMOKU, SWAP2].contains(&kind) && context.options.rule.is_none() {
            let message = "GameType is neither 60 nor 61, so the rule is not known and is taken as standard";
            context.warn(place, Cure::Rule.of(message.into()));
        }
        if kind == SWAP2 && self.choice.is_none() && self.moves.len() > SECOND_CHOICE {
            context.warn(place, "Swap2's choice of colour is missing, so the players and the winner may be the wrong way round");
        }
        record.opening.rule = (kind == SWAP2 || self.choice.is_some()).then_some(OpeningRule::Swap2);
        record.opening.swaps.extend(self.choice);
        let stated = [self.tag("Result"), self.result.filter(|&result| result != "*").unwrap_or("")];
        let winner = stated.into_iter().find_map(parse_result);
        if stated.iter().any(|text| !text.is_empty() && (winner.is_none() || parse_result(text) != winner)) {
            context.warn(
                place,
                "the Result tag and the end of the moves must both be 1-0, 0-1 or 1/2-1/2, and agree",
            );
        }
        record.info.result = winner.map(|seat| GameResult::new(seat.map(|seat| self.color_of(seat)), ""));
        self.describe(&mut record);
        context.spend(self.tags.len()).and_then(|()| context.push(record)).map_err(|cause| place.error(cause))
    }

    /// Fills in the players, by colour, and the other tags.
    fn describe(&self, record: &mut Record) {
        let [black, white] = Color::ALL.map(|color| self.color_of(color).name());
        let Record { info, tree, .. } = record;
        for (name, value) in self.tags.iter().map(|tag| (tag.0, one_line(self.tag(tag.0)))) {
            match name.to_ascii_lowercase().as_str() {
                _ if value.is_empty() => {}
                "result" | "gametype" => {}
                "event" => info.event = value,
                "round" => info.round = value,
                "date" => info.date = value,
                "site" => tree.add_property(NodeId::ROOT, "PC", &value),
                "timecontrol" => tree.add_property(NodeId::ROOT, "TM", &value),
                seat if seat == black => info.black = value,
                seat if seat == white => info.white = value,
                seat if seat.strip_suffix("elo") == Some(black) => {
                    tree.add_property(NodeId::ROOT, "BR", &value)
                }
                seat if seat.strip_suffix("elo") == Some(white) => {
                    tree.add_property(NodeId::ROOT, "WR", &value)
                }
                _ => tree.add_comment(NodeId::ROOT, &format!("{name}: {value}")),
            }
        }
    }
}
