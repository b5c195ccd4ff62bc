//! Share links, one a line. A link is only text: nothing is fetched.

use std::io::{self, Write};

use kagetsu_rules::{Move, Rule, Size, Token, format_moves, parse_tokens};
use percent_encoding::percent_decode_str;

use crate::{
    Cure, Loss, Losses, Place, ReadError, Record,
    context::{Context, check_length},
    error::{Fault, quote},
    record::{Cell, off_board},
    text::{is_blank, lines},
};

#[derive(Clone, Copy)]
enum Site {
    Gomocalc,
    PlayOk,
    RenjuNote,
    RenjuPortal,
}

const HOSTS: [(&str, Site); 4] = [
    ("gomocalc.com", Site::Gomocalc),
    ("playok.com", Site::PlayOk),
    ("renju-note.com", Site::RenjuNote),
    ("renjuportal.com", Site::RenjuPortal),
];
/// What is written before the moves.
const WRITTEN: &str = "https://www.gomocalc.com/#/";

/// The site of `link`, and the rest of it. The scheme and a subdomain may be left out.
fn split_host(link: &str) -> Option<(Site, &str)> {
    let link = link.split_once("://").map_or(link, |parts| parts.1);
    let (host, rest) = link.split_at(link.find(['/', '?', '#'])?);
    let host = host.to_ascii_lowercase();
    let is_host =
        |name| host.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.'));
    HOSTS.iter().find(|known| is_host(known.0)).map(|known| (known.1, rest))
}

/// The links among the words of `line`, without the punctuation around them.
fn links(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c| is_blank(c) || "<>()[]\"'".contains(c));
    let words = words.map(|word| word.trim_end_matches(['.', ',', ';', '!', '?']));
    words.filter(|word| word.contains("://") || split_host(word).is_some())
}

pub(crate) fn has_link(line: &str) -> bool {
    links(line).next().is_some()
}

pub(crate) fn read(text: &str, context: &mut Context) -> Result<(), ReadError> {
    for (number, line) in lines(text) {
        let place = Place::Line(number);
        check_length(line).map_err(|cause| place.error(cause))?;
        let mut rest = line;
        for link in links(line) {
            let (before, after) = rest.split_at(link.as_ptr().addr() - rest.as_ptr().addr());
            context.skip_line((number, before.trim()));
            read_link(link, place, context).map_err(|fault| place.error(fault))?;
            rest = &after[link.len()..];
        }
        context.skip_line((number, rest.trim()));
    }
    Ok(())
}

fn read_link(link: &str, place: Place, context: &mut Context) -> Result<(), Fault> {
    let link = percent_decode_str(link).decode_utf8_lossy().to_ascii_lowercase();
    let (site, rest) = split_host(&link).ok_or_else(|| {
        format!("{} is not a link to one of {}", quote(&link), HOSTS.map(|host| host.0).join(", "))
    })?;
    let (query, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    let parameter = |start: &str| query.split(['?', '&']).find_map(|field| field.strip_prefix(start));
    let field = |start: &str| fragment.split(',').find_map(|field| field.strip_prefix(start));
    let list = match site {
        Site::Gomocalc => fragment.strip_prefix('/'),
        Site::PlayOk => parameter("g=gm+"),
        Site::RenjuNote => field("g:"),
        Site::RenjuPortal => parameter("mvs="),
    };
    let list = list.filter(|list| !list.is_empty() || matches!(site, Site::Gomocalc)).ok_or(
        "the link does not hold the moves, and nothing is fetched: save the game from the site and give the file",
    )?;
    let size = if matches!(site, Site::Gomocalc | Site::PlayOk) { context.size() } else { Size::RENJU };
    let moves = if matches!(site, Site::RenjuPortal) { parse_hex(list)? } else { parse_points(list, size)? };
    if matches!(site, Site::RenjuNote) {
        for field in fragment.split(',').filter(|field| !field.starts_with("g:")) {
            match field.strip_prefix("c:").and_then(|shown| shown.parse().ok()) {
                Some(shown) if shown == moves.len() => {}
                Some(shown) if shown < moves.len() => {
                    let message =
                        format!("the link shows move {shown}, but all {} moves were read", moves.len());
                    context.warn(place, Cure::Move(shown).of(message));
                }
                _ => context
                    .warn(place, format!("{} in the link is not understood and was skipped", quote(field))),
            }
        }
    }
    let mut record = context.line(size, &moves)?;
    record.rule = matches!(site, Site::PlayOk).then_some(Rule::Standard);
    Ok(context.push(record)?)
}

fn parse_points(list: &str, size: Size) -> Result<Vec<Move>, Fault> {
    let played = |token| match token {
        Token::Move(Move::Place(point)) if !size.contains(point) => {
            Err(Cure::Size.of(off_board(point, size)))
        }
        Token::Move(played) => Ok(played),
        _ => Err(format!("{} is not a list of moves such as h8i9j10", quote(list)).into()),
    };
    parse_tokens(list).map_err(|fault| fault.to_string())?.into_iter().map(played).collect()
}

/// Two hex digits a move: the column, then the row from the top, both from 0.
fn parse_hex(list: &str) -> Result<Vec<Move>, String> {
    let parse = |pair: &[u8]| {
        let digit = |at: usize| char::from(*pair.get(at)?).to_digit(16).map(i64::from);
        Cell { col: digit(0)?, top: digit(1)? }.point(Size::RENJU).map(Move::Place)
    };
    let fault = |number, pair| {
        format!("move {number}: {:?} is not a point such as 77", String::from_utf8_lossy(pair))
    };
    (1..)
        .zip(list.as_bytes().chunks(2))
        .map(|(number, pair)| parse(pair).ok_or_else(|| fault(number, pair)))
        .collect()
}

/// Writes a link to the main line on gomocalc.
pub(crate) fn write(record: &Record, losses: &mut Losses, out: &mut impl Write) -> io::Result<()> {
    let mut moves = [record.setup_as_moves(), record.tree.main_moves()].concat();
    if let Some(pass) = moves.iter().position(|&played| played == Move::Pass) {
        losses.add(Loss::AfterPass, 1);
        moves.truncate(pass);
    }
    writeln!(out, "{WRITTEN}{}", format_moves(&moves))
}
