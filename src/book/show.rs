//! What a book says of one position.

use std::{cmp::Reverse, collections::BTreeMap};

use kagetsu_book::{self as inner, Outcome, Stones};
use kagetsu_rules as rules;
use serde::Serialize;

use super::Book;
use crate::{Color, Error, Move, Point, Position, Score, json};

/// A forced result, for the side whose value it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Forced {
    /// That side wins.
    Win,
    /// Neither side wins.
    Draw,
    /// That side loses.
    Loss,
}

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bound {
    /// It is the score.
    Exact,
    /// The true score is at most this.
    Upper,
    /// The true score is at least this.
    Lower,
}

/// A value for the side to move, and the effort behind it. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Value {
    /// The score. A forced result of unknown length has none.
    pub score: Option<Score>,
    /// What `score` says.
    pub bound: Option<Bound>,
    /// The expected score, from 0 to 1, if there is an exact score or a forced result.
    #[serde(serialize_with = "json::optional_rate")]
    pub win_rate: Option<f64>,
    /// The forced result, if one is known.
    pub forced: Option<Forced>,
    /// The plies to the five that ends the game, negative when losing, if they are known.
    pub mate: Option<i32>,
    /// Whether the solver proved the forced result. Otherwise it is only seen.
    pub proved: bool,
    /// The depth of the search.
    pub depth: u32,
    /// The nodes of the searches, or 0 if they are not known.
    pub nodes: u64,
}

impl Value {
    fn wrap(value: &inner::Value) -> Value {
        let bound = match value.bound {
            _ if value.mate().is_some() && value.outcome.is_some() => Some(Bound::Exact),
            _ if value.outcome.is_some() || !value.has_score() => None,
            inner::Bound::None => None,
            inner::Bound::Upper => Some(Bound::Upper),
            inner::Bound::Lower => Some(Bound::Lower),
            inner::Bound::Exact => Some(Bound::Exact),
        };
        let mate = value.mate().filter(|_| bound == Some(Bound::Exact));
        let forced = match value.outcome {
            Some(Outcome::Win) => Some(Forced::Win),
            Some(Outcome::Draw) => Some(Forced::Draw),
            Some(Outcome::Loss) => Some(Forced::Loss),
            None => mate.map(|plies| if plies > 0 { Forced::Win } else { Forced::Loss }),
        };
        Value {
            score: bound.map(|_| Score(kagetsu_engine::Score::from_points(value.score.into()))),
            bound,
            win_rate: value.exact().map(|score| score.win_rate()),
            forced,
            mate,
            proved: value.is_proved(),
            depth: value.depth.max(0) as u32,
            nodes: value.nodes,
        }
    }
}

/// How played games ended, for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All of them, those without a result too.
    pub games: usize,
    /// Those won.
    pub wins: usize,
    /// Those drawn.
    pub draws: usize,
    /// Those lost.
    pub losses: usize,
}

impl Tally {
    fn wrap(inner::Tally { games, wins, draws, losses }: inner::Tally) -> Tally {
        Tally { games, wins, draws, losses }
    }
}

/// A move that a book knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NextMove {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its mirror images in this position, for which it stands too.
    pub same_as: Vec<Point>,
    /// Its value for the player who makes it.
    #[serde(flatten)]
    pub value: Value,
    /// The text on its point.
    pub label: Option<String>,
    /// `x` for a move never to play, `!` for one always to play, or any other character of the user's.
    pub mark: Option<char>,
    /// The comment on the position after it.
    pub comment: Option<String>,
    /// The games in which it was played from this position.
    #[serde(flatten)]
    pub tally: Tally,
}

/// What a book says of a position. It serialises to the JSON of `kagetsu book show`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The position, as text.
    pub position: String,
    /// The side to move, whose values and results these are.
    pub to_move: Color,
    /// The position's value.
    #[serde(flatten)]
    pub value: Value,
    /// Its comment.
    pub comment: Option<String>,
    /// The texts on its points, whether or not a move is known there.
    pub labels: BTreeMap<Point, String>,
    /// The games that reached it.
    #[serde(flatten)]
    pub tally: Tally,
    /// The moves with a value, best first, then the others, most played first, and last those that lose.
    pub moves: Vec<NextMove>,
}

impl Book {
    /// What the book says of `position`, which may be nothing.
    pub fn show(&self, position: &Position) -> Result<Entry, Error> {
        let book = self.lock();
        book.read(|| look_up(&book, position)).map(|(entry, _)| entry).map_err(|fault| self.error(fault))
    }
}

/// The entry of `position`, and its value after the best move that growth has not added yet.
pub(super) fn look_up(
    book: &inner::Book,
    position: &Position,
) -> Result<(Entry, Option<inner::Value>), inner::Error> {
    let stones = Stones::of(position.0.position());
    let (frame, (own, mut known)) = (stones.frame(), book.next_moves(&stones)?);
    let (tally, played) = book.tallies(&frame.key)?;
    let mut unknown: Vec<_> =
        played.keys().filter(|&&stored| known.iter().all(|each| each.stored != stored)).collect();
    unknown.sort_by_key(|stored| stored.point());
    known.extend(unknown.into_iter().map(|&stored| inner::NextMove {
        stored,
        value: Default::default(),
        entry: None,
    }));
    // Another order of moves may lead to a position that only a foul reaches from this one.
    let is_foul =
        |stored| frame.shown_move(stored).point().is_some_and(|point| position.foul(Point(point)).is_some());
    known.retain(|each| {
        !is_foul(each.stored) || own.moves.contains(&each.stored) || played.contains_key(&each.stored)
    });
    known.sort_by_key(|each| {
        let score = each.value.exact();
        let is_lost = score.and_then(|score| score.mate()).is_some_and(|plies| plies <= 0);
        (is_lost, Reverse((score, played.get(&each.stored).map(|tally| tally.games))))
    });
    let given = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    let next = |inner::NextMove { stored, value, entry }: inner::NextMove| NextMove {
        played: Move::wrap(frame.shown_move(stored)),
        same_as: stored.point().map(|point| Point::wrap_all(&frame.images(point)[1..])).unwrap_or_default(),
        value: Value::wrap(&value),
        label: stored.point().and_then(|point| own.label(point)).map(String::from),
        mark: entry.as_ref().and_then(inner::Entry::shown_mark),
        comment: entry.and_then(|entry| given(&entry.comment)),
        tally: Tally::wrap(played.get(&stored).copied().unwrap_or_default()),
    };
    let shown = |(stored, text): &(rules::Point, String)| (Point(frame.images(*stored)[0]), text.clone());
    let entry = Entry {
        position: position.to_string(),
        to_move: position.to_move(),
        value: Value::wrap(&own.value),
        comment: given(&own.comment),
        labels: own.labels.iter().map(shown).collect(),
        tally: Tally::wrap(tally),
        moves: known.into_iter().map(next).collect(),
    };
    Ok((entry, own.rest))
}
