//! Telling the formats apart.

use crate::{
    Format,
    formats::{
        bdt, ccgc, diagram, link, moves, offsets, piskvork, playok, pos, puzzles, renlib, rif, sav, sgf,
    },
    text::lines,
};

/// How much of a text is looked at to tell its format.
const HEAD_BYTES: usize = 64 << 10;

/// The binary format of `bytes`. `hint` is what the file's name suggests.
pub(crate) fn binary_format(bytes: &[u8], hint: Option<Format>) -> Option<Format> {
    let is_pos = match hint {
        Some(Format::Pos) => pos::has_right_length(bytes),
        Some(_) => false,
        None => pos::is_pos(bytes),
    };
    if bytes.starts_with(renlib::MAGIC) { Some(Format::Lib) } else { is_pos.then_some(Format::Pos) }
}

/// The text format of `text`. Where the content is unclear, `hint` decides, so that a damaged
/// file gets the error of its own format.
pub(crate) fn text_format(text: &str, hint: Option<Format>) -> Option<Format> {
    let end = (0..=text.len().min(HEAD_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let head = &text[..end];
    let any_line = |test: fn(&str) -> bool| lines(head).any(|(_, line)| test(line));
    let offset = |test: fn(&str) -> bool| {
        lines(head).find(|(_, line)| test(line)).map(|(_, line)| line.as_ptr().addr() - head.as_ptr().addr())
    };
    // One format's comment may quote another's mark, so the earliest mark wins.
    let marks = [
        (sgf::find_start(head), Format::Sgf),
        (offset(piskvork::is_header), Format::Psq),
        (offset(rif::is_rif), Format::Rif),
        (offset(bdt::is_game), Format::Bdt),
        (offset(playok::is_tag), Format::PlayOk),
        (ccgc::find_start(head), Format::Ccgc),
        (puzzles::find_start(head).filter(|_| puzzles::is_book(head)), Format::Puzzles),
    ];
    let marked = marks.into_iter().filter_map(|(at, format)| Some((at?, format))).min_by_key(|mark| mark.0);
    let is_text = !head.contains(|c: char| c < '\t' && c != '\0');
    // A move list may name its source in a link.
    let has_links =
        any_line(link::has_link) && !any_line(|line| !link::has_link(line) && moves::is_moves(line));
    let shapes = [
        (is_text && diagram::is_diagram(head), Format::Diagram),
        (is_text && has_links, Format::Link),
        (is_text && piskvork::is_rec(head) && !sav::is_sav(head), Format::Rec),
        (is_text && sav::is_sav(head), Format::Sav),
        (
            is_text
                && offset(offsets::is_opening)
                    .is_some_and(|at| offset(moves::is_moves).is_none_or(|moves| at <= moves)),
            Format::Offsets,
        ),
        (is_text && any_line(moves::is_moves), Format::Moves),
    ];
    let mut fitting = shapes.into_iter().filter(|shape| shape.0).map(|shape| shape.1);
    let by_shape = match hint {
        Some(Format::Rec | Format::Sav) => hint,
        // A PSQ file that has lost its header is still no list of offsets.
        Some(Format::Psq) => {
            fitting.find(|format| matches!(format, Format::Moves | Format::Diagram | Format::Link)).or(hint)
        }
        _ => fitting.next().or(hint),
    };
    marked.map(|mark| mark.1).or(by_shape)
}
