//! An opening's fourth moves, and the fifth moves that hold against each.

use std::collections::HashSet;

use kagetsu_book::{self as inner, Aim};
use kagetsu_rules::opening::{OfferShape, Zone};
use serde::{Deserialize, Serialize};

use super::{Book, NextMove, Tally, show::look_up};
use crate::{
    Error, Point, Position,
    opening::{OpeningRule, Procedure},
};

const OPENING_STONES: usize = 3;

/// What [`Book::table`] is asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableOptions {
    /// A rule under which fifth moves are offered. It must be set.
    pub opening_rule: OpeningRule,
    /// A fifth move holds if Black's expected score after it is at least this. The default is 0.4.
    pub min_win_rate: f64,
}

impl Default for TableOptions {
    fn default() -> TableOptions {
        TableOptions { opening_rule: OpeningRule::default(), min_win_rate: 0.4 }
    }
}

/// A row of an opening's table. It serialises to a line of the JSON of `kagetsu book table`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FourthMove {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub point: Point,
    /// Its mirror images, for which it stands too.
    pub same_as: Vec<Point>,
    /// How many distinct fifth moves are known to hold.
    pub holds: usize,
    /// Whether the moves that the book does not have were searched, and none of them holds.
    pub complete: bool,
    /// The best distinct fifth moves, with Black's values: those that hold and the best that does not,
    /// or as many as may be offered if that is more.
    pub fifths: Vec<NextMove>,
    /// The games in which the fourth move was played, with White's results.
    #[serde(flatten)]
    pub tally: Tally,
}

impl Book {
    /// The fourth moves after the three stones of `position` for which the book values a fifth move.
    /// The complete rows come first, and among them those where the fewest hold.
    pub fn table(&self, position: &Position, options: &TableOptions) -> Result<Vec<FourthMove>, Error> {
        let (rule, least) = (options.opening_rule, options.min_win_rate);
        if !(0.0..=1.0).contains(&least) {
            return Err(Error::new(format_args!("a win rate is from 0 to 1, not {least}")));
        }
        let procedure = Procedure::new(rule, position.rule(), position.size())?;
        let Some(&[Aim::Broad(zone), Aim::Offers(offers)]) = inner::aims(&procedure.0).get(OPENING_STONES..)
        else {
            return Err(Error::new(format_args!(
                "a table needs an opening rule with fifth-move offers, not {rule}"
            )));
        };
        let stones = inner::Stones::of(position.0.position());
        if (stones.colors.map(|stones| stones.len()), position.to_move()) != ([2, 1], crate::Color::White) {
            return Err(Error::new("a table starts from an opening's three stones, such as h8h9i9"));
        }
        let book = self.lock();
        let mut rows =
            book.read(|| rows(&book, position, zone, offers, least)).map_err(|fault| self.error(fault))?;
        rows.sort_by(|one, other| {
            let rank = |row: &FourthMove| (!row.complete, row.holds, row.fifths[0].value.win_rate);
            rank(one).partial_cmp(&rank(other)).expect("a win rate is a number")
        });
        Ok(rows)
    }
}

fn rows(
    book: &inner::Book,
    opening: &Position,
    zone: Zone,
    offers: usize,
    least: f64,
) -> Result<Vec<FourthMove>, inner::Error> {
    let mut rows = Vec::new();
    for NextMove { played, same_as, tally, .. } in look_up(book, opening)?.0.moves {
        let Some(point) = played.point().filter(|point| zone.contains(point.0, opening.0.size())) else {
            continue;
        };
        let mut position = opening.clone();
        position.play(played).expect("a fourth stone can go on any empty point");
        let ((entry, rest), mut shapes) = (look_up(book, &position)?, HashSet::new());
        let mut fifths = entry.moves;
        fifths.retain(|fifth| {
            let point = fifth.played.point().filter(|_| fifth.value.win_rate.is_some());
            point.is_some_and(|point| shapes.insert(OfferShape::new(position.0.position(), point.0)))
        });
        let holds = fifths.iter().filter(|fifth| fifth.value.win_rate >= Some(least)).count();
        let complete = rest.is_some_and(|rest| rest.exact().is_none_or(|score| score.win_rate() < least));
        fifths.truncate(offers.max(holds + 1));
        if !fifths.is_empty() {
            rows.push(FourthMove { point, same_as, holds, complete, fifths, tally });
        }
    }
    Ok(rows)
}
