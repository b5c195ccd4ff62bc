//! A position's next moves, from all that the book holds.

use kagetsu_rules::{Move, Point};

use crate::{Book, Entry, Error, Stones, Value};

/// A move and its mirror images.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextMove {
    /// The move, as its [`Frame::stored_move`](crate::Frame::stored_move).
    pub stored: Move,
    /// Its worth for the player who makes it, with the move as its `best`. The default knows nothing.
    pub value: Value,
    /// The entry of the position after it.
    pub entry: Option<Entry>,
}

impl Book {
    /// The position's entry, and the moves that are listed in it, have a value in it, or lead to a
    /// position in the book. The listed moves come first. Fouls are not judged.
    pub fn next_moves(&self, stones: &Stones) -> Result<(Entry, Vec<NextMove>), Error> {
        self.read(|| {
            let frame = stones.frame();
            let (own, turned) = (self.get(&frame.key)?.unwrap_or_default(), frame.key.stones());
            let points =
                stones.size.points().filter(|&point| frame.representative(point) == frame.to_key(point));
            let others = points.map(|point| frame.to_key(point).into()).chain([Move::Pass]);
            let mut moves = Vec::new();
            for stored in own.moves.iter().copied().chain(others.filter(|other| !own.moves.contains(other))) {
                let Some(child) = turned.after(stored) else { continue };
                let entry = self.get(&child.key())?;
                let value = move_value(&own, stored.point(), entry.as_ref());
                if entry.is_some() || value.exact().is_some() || own.moves.contains(&stored) {
                    moves.push(NextMove { stored, value: Value { best: stored.point(), ..value }, entry });
                }
            }
            Ok((own, moves))
        })
    }
}

/// The value of the position after a move, unless the position before it says more of that move.
fn move_value(parent: &Entry, point: Option<Point>, child: Option<&Entry>) -> Value {
    let after = child.map(|child| child.value).filter(|value| *value != Value::default());
    let told = [Some(parent.value), parent.rest].into_iter().flatten();
    let told = told.filter(|value| point.is_some() && value.best == point && value.exact().is_some());
    told.fold(after.map_or_else(Value::default, |value| value.for_mover()), |known, told| {
        // What has been backed up came from the moves, so it can tell nothing new of one.
        let is_news = told.source != crate::Source::BackedUp && Value { best: None, ..told }.replaces(&known);
        if is_news || known.exact().is_none() { told } else { known }
    })
}
