//! One position, from whatever a user types or pastes.

use kagetsu_rules::{
    Game, ParseError, Rule, Size, format_moves,
    opening::{Canonical, OpeningRule, Procedure},
    parse_moves,
};

use crate::{
    Collection, Encoding, Format, Layout, MAX_POSITION_BYTES, Opening, ReadError, ReadOptions, Record,
    Warning, detect,
    error::Fault,
    read,
    text::{is_blank, unify_line_ends},
};

/// A position, with all that its text said.
#[derive(Clone, Debug)]
pub struct ParsedPosition {
    /// The game up to the end of its main line.
    pub game: Game,
    /// The same game with its players, notes and opening choices.
    pub record: Record,
    /// The opening procedure, if the text is one in words. It may be unfinished, or the game may go on after it.
    pub procedure: Option<Procedure>,
    /// What was guessed, mended or skipped.
    pub warnings: Vec<Warning>,
}

/// Reads a move list, a set-up, an opening's name with any further moves, an opening procedure in
/// words, a share link, or the text of a game file, of which it takes the first game.
///
/// Typed moves must all be legal, whereas a file's game may go on past its end with a warning.
pub fn parse_position(text: &str, options: &ReadOptions) -> Result<ParsedPosition, ReadError> {
    if text.len() > MAX_POSITION_BYTES {
        return Err(ReadError::TooLong);
    }
    let text = unify_line_ends(text.trim_matches(is_blank).into());
    let (rule, size) = (options.rule.unwrap_or_default(), options.size.unwrap_or_default());
    let format = options.format.or_else(|| detect::text_format(&text, None));
    // Numbers such as `7,7` are far more likely a mistaken point than offsets from the centre.
    if let Some(format) =
        format.filter(|&it| options.format.is_some() || !matches!(it, Format::Moves | Format::Offsets))
    {
        return of_file(read_as(&text, format, options)?);
    }
    if text.split_whitespace().next().is_some_and(|word| word.parse::<OpeningRule>().is_ok()) {
        return of_procedure(&text, rule, size);
    }
    of_list(&spell_opening(&text, size).unwrap_or(text), rule, size, options)
}

fn read_as(text: &str, format: Format, options: &ReadOptions) -> Result<Collection, ReadError> {
    let layout = options.layout.or(Some(Layout::OneGame));
    read(
        text.as_bytes(),
        &ReadOptions { format: Some(format), encoding: Some(Encoding::UTF_8), layout, ..*options },
    )
}

fn of_file(Collection { mut records, mut warnings, .. }: Collection) -> Result<ParsedPosition, ReadError> {
    let many = (records.len() > 1).then(|| {
        format!("the text has {} games, and the first was taken: give it as a file to choose", records.len())
    });
    let record = records.swap_remove(0);
    let replay = record.game_at(None)?;
    warnings.extend(many.into_iter().chain(replay.warnings).map(|message| Fault::from(message).warning()));
    Ok(ParsedPosition { game: replay.game, record, procedure: None, warnings })
}

/// A procedure in words. Ordinary moves may follow the word that ends it.
fn of_procedure(text: &str, rule: Rule, size: Size) -> Result<ParsedPosition, ReadError> {
    let last_word = text
        .split_whitespace()
        .rfind(|word| word.starts_with(char::is_alphabetic) && parse_moves(word).is_err());
    let end = last_word.map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr() + word.len());
    let (procedure, moves) = match Procedure::parse(&text[..end], rule, size) {
        Ok(over) if over.step().is_none() => (over, &text[end..]),
        _ => (Procedure::parse(text, rule, size)?, ""),
    };
    let game = Game::parse(&format!("{} {moves}", procedure.game()), rule, size)?;
    let record = Record { opening: Opening::from(&procedure), ..Record::from_game(&game) };
    Ok(ParsedPosition { game, record, procedure: Some(procedure), warnings: Vec::new() })
}

/// A typed move list or set-up. The reader of files adds remarks, other punctuation and warnings to
/// what [`Game::parse`] takes.
fn of_list(text: &str, rule: Rule, size: Size, options: &ReadOptions) -> Result<ParsedPosition, ReadError> {
    let listed =
        read_as(text, Format::Moves, options).ok().and_then(|Collection { records, warnings, .. }| {
            let [record] = <[Record; 1]>::try_from(records).ok()?;
            // Words before the moves of a single line are more likely a mistake than a title.
            let is_plain = record.info.title.is_empty() || text.contains('\n');
            (is_plain && (record.tree.move_count() > 0 || text.contains('/'))).then_some((record, warnings))
        });
    let game = match (Game::parse(text, rule, size), &listed) {
        (Err(ParseError::NotAMove { .. } | ParseError::SetupShape), Some((record, _))) => {
            let start = record.game_at(Some(0))?.game;
            Game::parse(&format!("{start} {}", format_moves(&record.tree.main_moves())), rule, size)?
        }
        (parsed, _) => parsed?,
    };
    let plain = Record::from_game(&game);
    let (record, warnings) = match listed.filter(|(record, _)| record.tree.main_moves() == game.moves()) {
        Some((mut record, warnings)) => {
            record.info.result = plain.info.result.or(record.info.result);
            (Record { rule: plain.rule, ..record }, warnings)
        }
        None => (plain, Vec::new()),
    };
    let warnings =
        warnings.into_iter().map(|it| Warning { place: it.place.filter(|_| text.contains('\n')), ..it });
    Ok(ParsedPosition { game, record, procedure: None, warnings: warnings.collect() })
}

/// `text` with the opening's name at its start turned into moves. The name may follow its code, as in
/// `D11 Zuisei`; a code alone is a point.
fn spell_opening(text: &str, size: Size) -> Option<String> {
    let (first, rest) = split_word(text);
    let (second, after) = split_word(rest);
    let coded = Canonical::named(second).filter(|opening| opening.code().eq_ignore_ascii_case(first));
    let (opening, rest) = Canonical::named(first).zip(Some(rest)).or(coded.zip(Some(after)))?;
    Some(format!("{} {rest}", format_moves(&opening.moves(size))))
}

fn split_word(text: &str) -> (&str, &str) {
    text.trim_start().split_once(char::is_whitespace).unwrap_or((text.trim_start(), ""))
}
