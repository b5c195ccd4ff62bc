//! Writing records, and counting what a format cannot hold.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

use kagetsu_rules::{Move, Setup, Size};

use crate::{Encoding, Format, Record, moves, piskvork, pos, renlib, sav, sgf};

/// Why records cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The system could not write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is only read.
    #[error("{0} files can be read but not written")]
    ReadOnly(Format),
    /// The format has one board.
    #[error("{0} holds only the 15x15 board, not {1}x{1}")]
    Size(Format, Size),
    /// The format has neither set-ups nor passes.
    #[error("{0} holds only alternating moves, and no such moves lead to this set-up")]
    Setup(Format),
    /// The encoding cannot stand in a library.
    #[error("a library cannot hold {0} text")]
    Encoding(Encoding),
}

/// A kind of thing that a format may be unable to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// Games after the first.
    Games,
    /// Variations beside the main line.
    Variations,
    /// The rest of a game, from its first pass.
    AfterPass,
    /// The rest of a line, from a move on an occupied point.
    Occupied,
    /// Moves past the most that the format counts.
    PastLength,
    /// Set-ups, whose stones became moves.
    Setups,
    /// Comments.
    Comments,
    /// Texts with characters that the encoding lacks.
    Characters,
    /// Labels on the board.
    Labels,
    /// Move times.
    Times,
    /// Players' names.
    Players,
    /// Results.
    Results,
    /// The reasons for results.
    Reasons,
    /// Titles, events, rounds, dates and names of openings.
    Details,
    /// Rules.
    Rules,
    /// Board sizes other than 15.
    Sizes,
    /// Opening rules.
    OpeningRules,
    /// Decisions to swap or not.
    Swaps,
    /// Offered fifth moves.
    Offers,
    /// Values of other SGF properties.
    Properties,
}

impl Loss {
    /// Words for one, with `{}` where several take an s.
    const fn words(self) -> &'static str {
        match self {
            Loss::Games => "game{} after the first",
            Loss::Variations => "variation{}",
            Loss::AfterPass => "ending{} from a pass on",
            Loss::Occupied => "ending{} from an occupied point on",
            Loss::PastLength => "move{} after move 225",
            Loss::Setups => "set-up{} (the stones became moves)",
            Loss::Comments => "comment{}",
            Loss::Characters => "exact text{} (characters that the encoding lacks became &#number;)",
            Loss::Labels => "label{}",
            Loss::Times => "move time{}",
            Loss::Players => "player name{}",
            Loss::Results => "result{}",
            Loss::Reasons => "reason{} for a result",
            Loss::Details => "game detail{} (title, event, round, date, opening name)",
            Loss::Rules => "rule{}",
            Loss::Sizes => "board size{}",
            Loss::OpeningRules => "opening rule{}",
            Loss::Swaps => "swap decision{}",
            Loss::Offers => "offered fifth move{}",
            Loss::Properties => "other SGF value{}",
        }
    }

    /// Whether `format` keeps this, of the things that can be counted before writing.
    fn is_kept_by(self, format: Format) -> bool {
        use Loss::*;
        match format {
            Format::Sgf => true,
            Format::Psq => matches!(self, Times | Players | Results | Rules | Sizes),
            Format::Lib => matches!(self, Variations | Comments | Labels),
            Format::Moves => matches!(self, Variations | Setups),
            Format::Sav => self == Sizes,
            _ => false,
        }
    }
}

/// What was dropped in writing. It prints as a list such as `3 comments, 1 result`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(BTreeMap<Loss, usize>);

impl Losses {
    /// Whether everything was kept.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each kind of thing that was dropped, with how many.
    pub fn iter(&self) -> impl Iterator<Item = (Loss, usize)> + '_ {
        self.0.iter().map(|(&loss, &count)| (loss, count))
    }

    pub(crate) fn add(&mut self, loss: Loss, count: usize) {
        if count > 0 {
            *self.0.entry(loss).or_default() += count;
        }
    }

    fn count(&mut self, record: &Record, format: Format) {
        let Record { tree, info, opening, .. } = record;
        let given = |texts: &[&String]| texts.iter().filter(|text| !text.is_empty()).count();
        let is_kept = |name| format == Format::Lib && [sgf::MARK, sgf::START].contains(&name);
        let (mut leaves, mut comments, mut labels, mut times, mut properties) = (0, 0, 0, 0, 0);
        for node in tree.walk() {
            leaves += usize::from(tree.first_child(node).is_none());
            comments += usize::from(tree.comment(node).is_some());
            labels += tree.labels(node).count();
            times += usize::from(tree.time(node).is_some());
            properties += tree.properties(node).filter(|property| !is_kept(property.0)).count();
        }
        let counts = [
            (Loss::Variations, leaves - 1),
            (Loss::Setups, usize::from(record.setup != Setup::default())),
            (Loss::Comments, comments),
            (Loss::Labels, labels),
            (Loss::Times, times),
            (Loss::Players, given(&[&info.black, &info.white])),
            (Loss::Results, info.result.iter().count()),
            (
                Loss::Reasons,
                info.result
                    .iter()
                    .filter(|result| !result.reason.is_empty() && format == Format::Psq)
                    .count(),
            ),
            (Loss::Details, given(&[&info.title, &info.event, &info.round, &info.date, &opening.name])),
            (Loss::Rules, record.rule.iter().count()),
            (Loss::Sizes, usize::from(record.size != Size::RENJU)),
            (Loss::OpeningRules, opening.rule.iter().count()),
            (Loss::Swaps, opening.swaps.len()),
            (Loss::Offers, opening.offers.len()),
            (Loss::Properties, properties),
        ];
        counts
            .into_iter()
            .filter(|(loss, _)| !loss.is_kept_by(format))
            .for_each(|(loss, count)| self.add(loss, count));
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let item = |(loss, count): (Loss, usize)| {
            format!("{count} {}", loss.words().replace("{}", if count == 1 { "" } else { "s" }))
        };
        f.write_str(&self.iter().map(item).collect::<Vec<_>>().join(", "))
    }
}

/// Writes `records` and returns what the format could not hold. The output is buffered here.
///
/// SGF and move lists take every game, a library merges them into one tree, and the other formats
/// take the first.
pub fn write(records: &[Record], format: Format, out: impl Write) -> Result<Losses, WriteError> {
    write_encoded(records, format, Encoding::UTF_8, out)
}

/// As [`write`](write()), with the encoding of a library's text. The text formats are always UTF-8.
pub fn write_encoded(
    records: &[Record],
    format: Format,
    encoding: Encoding,
    out: impl Write,
) -> Result<Losses, WriteError> {
    let holds_many = matches!(format, Format::Sgf | Format::Moves | Format::Lib);
    let (records, rest) = records.split_at(if holds_many { records.len() } else { records.len().min(1) });
    check(records, format, encoding)?;
    let mut losses = Losses::default();
    losses.add(Loss::Games, rest.len());
    if format != Format::Sgf {
        records.iter().for_each(|record| losses.count(record, format));
    }
    let out = &mut BufWriter::with_capacity(64 << 10, out);
    match (format, records) {
        (Format::Lib, [only]) if only.setup == Setup::default() => {
            renlib::write(&only.tree, encoding, &mut losses, out)?
        }
        (Format::Lib, _) => renlib::write(&renlib::merge(records), encoding, &mut losses, out)?,
        (Format::Psq, [only]) => piskvork::write_psq(only, &mut losses, out)?,
        (Format::Sav, [only]) => sav::write(only, &mut losses, out)?,
        (Format::Pos, [only]) => pos::write(only, pos::Order::RowFirst, &mut losses, out)?,
        (Format::YixinPos, [only]) => pos::write(only, pos::Order::ColumnFirst, &mut losses, out)?,
        (Format::Moves, _) => records.iter().try_for_each(|record| moves::write(record, &mut losses, out))?,
        _ => records.iter().try_for_each(|record| sgf::write(record, out))?,
    }
    out.flush()?;
    Ok(losses)
}

/// Refuses before the first byte is written.
fn check(records: &[Record], format: Format, encoding: Encoding) -> Result<(), WriteError> {
    if !format.is_writable() {
        return Err(WriteError::ReadOnly(format));
    }
    if format == Format::Lib && !encoding.keeps_ascii() {
        return Err(WriteError::Encoding(encoding));
    }
    for record in records {
        if format.is_binary() && record.size != Size::RENJU {
            return Err(WriteError::Size(format, record.size));
        }
        if matches!(format, Format::Psq | Format::Sav) && record.setup_as_moves().contains(&Move::Pass) {
            return Err(WriteError::Setup(format));
        }
    }
    Ok(())
}

impl Record {
    /// The record as SGF, which holds all of it. Several of these, joined, are a file of games.
    pub fn to_sgf(&self) -> String {
        let mut bytes = Vec::new();
        sgf::write(self, &mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("SGF is written from text")
    }
}
