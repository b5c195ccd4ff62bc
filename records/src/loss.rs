//! Counting what a format cannot hold.

use std::collections::BTreeMap;

use kagetsu_rules::{Setup, Size};

use crate::{
    Format, Record,
    property::{MARK, START},
};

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

    pub(crate) fn count(&mut self, record: &Record, format: Format) {
        let Record { tree, info, opening, .. } = record;
        let given = |texts: &[&String]| texts.iter().filter(|text| !text.is_empty()).count();
        let is_kept = |name| format == Format::Lib && [MARK, START].contains(&name);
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
