//! The user's changes.

use kagetsu_book::{Batch, Bound, Entry, Error, Outcome, Source, Stones, Value};
use kagetsu_rules::{Game, Point};

use super::delete;
use crate::{
    brain::{refusal::Refusal, session::Session},
    wire::{Edit, Pair, Query},
};

impl Session {
    pub(super) fn edit_database(&mut self, edit: &Edit, game: &Game) -> Result<(), Refusal> {
        let remark = self.database.file.write(&mut self.output, |batch| {
            let remark = apply(batch, edit, game)?;
            // Where the book has been grown, other values hang on this one.
            batch.back_up([Stones::of(game.position()).key()])?;
            Ok(remark)
        })?;
        remark.into_iter().for_each(|remark| self.output.message(remark));
        match edit {
            Edit::Fields { .. } => self.query(Query::Fields, game),
            Edit::DeleteMoves { .. } => self.query(Query::Moves, game),
            _ => Ok(()),
        }
    }
}

/// Makes the change, and returns what the user should know about it.
fn apply(batch: &Batch, edit: &Edit, game: &Game) -> Result<Option<String>, Refusal> {
    let stones = Stones::of(game.position());
    let key = stones.key();
    match *edit {
        Edit::Fields { tag, value, depth } => {
            let wanted = change(batch, game, |entry| {
                set_fields(entry, tag, value, depth);
                entry.value
            })?;
            let is_kept = batch.get(&key)?.is_some_and(|entry| entry.value != wanted);
            return Ok(
                is_kept.then(|| "the result is proved, and stays until the position is deleted".into())
            );
        }
        Edit::Comment(ref text) => change(batch, game, |entry| entry.comment = text.trim().into())?,
        Edit::Label(point, ref text) => set_label(batch, game, point, text)?,
        Edit::BestMove(true) => change(batch, game, |entry| entry.mark = Some(Entry::ALWAYS))?,
        Edit::BestMove(false) => {
            change(batch, game, |entry| entry.mark = entry.mark.filter(|&it| it != Entry::ALWAYS))?
        }
        Edit::Delete => drop(batch.remove(&key)?),
        Edit::DeleteMoves { filter, recursive } => {
            let (deleted, spared) = delete::delete_moves(batch, key, filter, recursive)?;
            return Ok(Some(format!(
                "positions deleted: {deleted}; kept, since other lines lead to them: {spared}"
            )));
        }
    }
    Ok(None)
}

/// Changes the entry of `game`'s position. If that adds anything, the moves that lead there are entered too.
fn change<T>(batch: &Batch, game: &Game, change: impl FnOnce(&mut Entry) -> T) -> Result<T, Error> {
    let key = Stones::of(game.position()).key();
    let old = batch.get(&key)?.unwrap_or_default();
    let mut new = old.clone();
    let done = change(&mut new);
    if new != old {
        new.mark = new.mark.filter(|&mark| mark != Entry::PLACEHOLDER);
        batch.edit(&key, |entry| *entry = new)?;
        batch.add_line(&Stones::new(game.rule(), game.size()), game.moves())?;
    }
    Ok(done)
}

fn set_label(batch: &Batch, game: &Game, point: Point, text: &str) -> Result<(), Refusal> {
    let stones = Stones::of(game.position());
    if !stones.is_empty(point) {
        return Err(Refusal(format!("{} is no empty point of the board", Pair(point.into()))));
    }
    let stored = stones.frame().representative(point);
    change(batch, game, |entry| {
        entry.labels.retain(|label| label.0 != stored);
        entry.labels.extend((!text.is_empty()).then(|| (stored, text.into())));
    })?;
    if !text.is_empty() {
        batch.add_line(&stones, &[point.into()])?;
    }
    Ok(())
}

/// A tag speaks for the player who has just moved, and a value for the side to move.
fn set_fields(entry: &mut Entry, tag: Option<i8>, score: Option<i16>, depth: Option<i16>) {
    let mut value = entry.value;
    if let Some(tag) = tag {
        let character = u8::try_from(tag).ok();
        (entry.mark, value.outcome) = match character.map(|it| it.to_ascii_lowercase()) {
            Some(b'w') => (None, Some(Outcome::Loss)),
            Some(b'l') => (None, Some(Outcome::Win)),
            Some(b'd') => (None, Some(Outcome::Draw)),
            Some(Entry::NEVER) => (Some(Entry::NEVER), value.outcome),
            Some(_) => (character, value.outcome),
            // A mark is drawn over the result, and goes first.
            None => (None, value.outcome.filter(|_| entry.shown_mark().is_some())),
        };
        if value.outcome != entry.value.outcome && entry.value.mate().is_some() {
            (value.score, value.bound) = (0, Bound::None);
        }
    }
    if score.is_some() || depth.is_some() {
        value = Value {
            score: score.unwrap_or(value.score),
            depth: depth.unwrap_or(value.depth),
            bound: Bound::Exact,
            ..value
        };
    }
    if value != entry.value {
        entry.value = Value { nodes: 0, source: Source::Seen, best: None, ..value };
    }
}
