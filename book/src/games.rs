//! Played games, and the index of the positions that they reach.
//!
//! A row of `reached` lists the visits to one position, in six bytes each: the game's id, and then
//! its next move with its result above it. The row is found by 96 bits of the key's XXH3 hash. Of
//! these 64 are its `slot`, or the next one that is free, and 32 its `tag`.

use std::collections::HashMap;

use kagetsu_records::{GameResult, Info};
use kagetsu_rules::{Color, Move, Point};
use rusqlite::{OptionalExtension, Row, params};
use twox_hash::XxHash3_128;

use crate::{Batch, Book, Error, Key, Stones, error::damaged, row};

/// In the place of a next move, the end of the game.
const END: u16 = 0x3ff;
const RESULT_SHIFT: u32 = 10;
/// The winner, or `Some(None)` for a draw, by the result's number.
const RESULTS: [Option<Option<Color>>; 4] =
    [None, Some(Some(Color::Black)), Some(Some(Color::White)), Some(None)];
/// Visits are sorted before they are written, which is many times as fast. So many take 120 MB.
const MOST_WAITING: usize = 6_000_000;

/// A game that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The position before the first move.
    pub start: Stones,
    /// The moves, each on an empty point.
    pub moves: Vec<Move>,
    /// Who played, where, and how it ended.
    pub info: Info,
}

impl Played {
    fn result_code(&self) -> u16 {
        let result = self.info.result.as_ref().map(|result| result.winner);
        RESULTS.iter().position(|&each| each == result).expect("all are listed") as u16
    }

    /// The first four bytes of a key, the side to move, the number of Black's stones, the stones as they
    /// stand, Black's first, and the moves.
    fn pack(&self) -> Vec<u8> {
        let Stones { rule, size, colors, side } = self.start;
        let stones = colors.iter().flat_map(|stones| stones.iter()).map(Move::Place);
        let (head, black) = (Key::prefix(rule, size, self.start.count()), colors[0].len() as u16);
        let moves = row::pack_moves(stones.chain(self.moves.iter().copied()));
        [&head[..], &[side.index() as u8], &black.to_le_bytes(), &moves].concat()
    }

    fn unpack(bytes: &[u8], info: Info) -> Option<Played> {
        let (&[rule, size, high, low, side, b0, b1], rest) = bytes.split_first_chunk()?;
        let empty = Key::from_bytes(&[rule, size, 0, 0, 0, side])?.stones();
        let moves = row::unpack_moves(rest, empty.size)?;
        let (stones, moves) = moves.split_at_checked(u16::from_be_bytes([high, low]).into())?;
        let stones: Vec<Point> = stones.iter().map(|stone| stone.point()).collect::<Option<_>>()?;
        let (black, white) = stones.split_at_checked(u16::from_le_bytes([b0, b1]).into())?;
        let setup = kagetsu_rules::Setup { black: black.into(), white: white.into(), side: empty.side };
        let game =
            Played { start: Stones::from_setup(empty.rule, empty.size, &setup)?, moves: moves.into(), info };
        (game.start.along(moves).count() > moves.len()).then_some(game)
    }

    fn read(found: &Row) -> Result<Played, Error> {
        let text = |name: &str| found.get::<_, String>(name);
        let result =
            *RESULTS.get(usize::from(found.get::<_, u8>("result")?)).ok_or_else(|| damaged("a game"))?;
        let reason = text("reason")?;
        let info = Info {
            black: text("black")?,
            white: text("white")?,
            title: text("title")?,
            event: text("event")?,
            round: text("round")?,
            date: text("date")?,
            result: result.map(|winner| GameResult::new(winner, reason)),
        };
        Played::unpack(row::blob(found, 2)?, info).ok_or_else(|| damaged("a game"))
    }
}

/// How games ended, for the side to move. Those without a result are only among `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All of them.
    pub games: usize,
    /// Those won.
    pub wins: usize,
    /// Those drawn.
    pub draws: usize,
    /// Those lost.
    pub losses: usize,
}

impl Tally {
    fn add(&mut self, result: Option<Option<Color>>, side: Color, count: usize) {
        self.games += count;
        match result {
            Some(Some(winner)) if winner == side => self.wins += count,
            Some(Some(_)) => self.losses += count,
            Some(None) => self.draws += count,
            None => {}
        }
    }
}

/// A game's passage through a position. The fields are in the order to sort by, and unaligned for size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct Visit {
    slot: i64,
    tag: i32,
    game: u32,
    next: u16,
}

fn slot_and_tag(key: &Key) -> (i64, i32) {
    let hash = key.digest();
    (hash as i64, (hash >> 64) as i32)
}

impl Book {
    /// The results of the games that reached a position, and of those that went on with each
    /// [`Frame::stored_move`](crate::Frame::stored_move).
    pub fn tallies(&self, key: &Key) -> Result<(Tally, HashMap<Move, Tally>), Error> {
        let mut counts = vec![0; RESULTS.len() << RESULT_SHIFT];
        for &[.., low, high] in self.visits(key)?.as_chunks::<6>().0 {
            *counts
                .get_mut(usize::from(u16::from_le_bytes([low, high])))
                .ok_or_else(|| damaged("a game"))? += 1;
        }
        let (side, mut all, mut by_move) = (key.stones().side, Tally::default(), HashMap::<_, Tally>::new());
        for (code, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            let (result, next) = (RESULTS[code >> RESULT_SHIFT], code as u16 & END);
            all.add(result, side, count);
            if next != END {
                let played = row::move_of(next, key.size()).ok_or_else(|| damaged("a game"))?;
                by_move.entry(played).or_default().add(result, side, count);
            }
        }
        Ok((all, by_move))
    }

    /// Visits the games that reached the position under `key`, or else all, in the order of their import.
    pub fn for_each_game<E: From<Error>>(
        &self,
        key: Option<&Key>,
        mut visit: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(key) = key else { return self.for_each_digest(|_, game| visit(game)) };
        self.read(|| {
            let mut select =
                self.connection.prepare("SELECT * FROM games WHERE id = ?").map_err(Error::from)?;
            for &[id @ .., _, _] in self.visits(key)?.as_chunks::<6>().0 {
                let mut rows = select.query([u32::from_le_bytes(id)]).map_err(Error::from)?;
                visit(Played::read(rows.next().map_err(Error::from)?.ok_or_else(|| damaged("a game"))?)?)?;
            }
            Ok(())
        })
    }

    /// Visits every game, with the digest that tells it from the others.
    pub(crate) fn for_each_digest<E: From<Error>>(
        &self,
        mut visit: impl FnMut(&[u8], Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut select = self.connection.prepare("SELECT * FROM games ORDER BY id").map_err(Error::from)?;
        let mut rows = select.query([]).map_err(Error::from)?;
        while let Some(found) = rows.next().map_err(Error::from)? {
            visit(row::blob(found, 1)?, Played::read(found)?)?;
        }
        Ok(())
    }

    fn visits(&self, key: &Key) -> Result<Vec<u8>, Error> {
        let mut select = self.connection.prepare_cached("SELECT tag, visits FROM reached WHERE slot = ?")?;
        let (mut slot, tag) = slot_and_tag(key);
        loop {
            match select.query_row([slot], |found| <(i32, Vec<u8>)>::try_from(found)).optional()? {
                Some((own, _)) if own != tag => slot = slot.wrapping_add(1),
                found => return Ok(found.map(|(_, visits)| visits).unwrap_or_default()),
            }
        }
    }
}

/// Adds games to a book. They are found by position only after [`Indexer::finish`].
pub(crate) struct Indexer<'a> {
    batch: &'a Batch<'a>,
    waiting: Vec<Visit>,
    /// How often each game that says nothing of its players or occasion has been in the present file.
    nameless: HashMap<u128, u32>,
}

impl<'a> Indexer<'a> {
    pub(crate) fn new(batch: &'a Batch<'a>) -> Indexer<'a> {
        Indexer { batch, waiting: Vec::new(), nameless: HashMap::new() }
    }

    pub(crate) fn begin_file(&mut self) {
        self.nameless.clear();
    }

    /// Adds a game, unless the book has it, and returns whether it was new. Different people do play
    /// the same moves, so a nameless game counts as often as one file holds it.
    pub(crate) fn add(&mut self, game: &Played) -> Result<bool, Error> {
        let Info { black, white, title, event, round, date, .. } = &game.info;
        let (mut identity, texts) =
            (vec![game.result_code() as u8], [black, white, title, event, round, date]);
        for part in texts.map(|text| text.as_bytes()).into_iter().chain([&game.pack()[..]]) {
            identity.extend((part.len() as u32).to_le_bytes());
            identity.extend(part);
        }
        if texts.iter().all(|text| text.is_empty()) {
            let count = self.nameless.entry(XxHash3_128::oneshot(&identity)).or_default();
            *count += 1;
            identity.extend(count.to_le_bytes());
        }
        self.add_as(&XxHash3_128::oneshot(&identity).to_le_bytes(), game)
    }

    /// Adds a game under a digest from [`Book::for_each_digest`].
    pub(crate) fn add_as(&mut self, digest: &[u8], game: &Played) -> Result<bool, Error> {
        let (connection, result) = (&self.batch.connection, game.result_code());
        let Info { black, white, title, event, round, date, .. } = &game.info;
        let reason = game.info.result.as_ref().map_or("", |result| &result.reason);
        let values = params![digest, game.pack(), result, reason, black, white, title, event, round, date];
        let insert = "INSERT INTO games VALUES (NULL,?,?,?,?,?,?,?,?,?,?) ON CONFLICT DO NOTHING";
        if connection.prepare_cached(insert)?.execute(values)? == 0 {
            return Ok(false);
        }
        let id = connection.last_insert_rowid().try_into().map_err(|_| damaged("a game's number"))?;
        for (ply, stones) in game.start.along(&game.moves).enumerate() {
            // Two passes bring a position back, and the game counts once.
            if !game.moves[..ply].ends_with(&[Move::Pass; 2]) {
                let frame = stones.frame();
                let next =
                    game.moves.get(ply).map_or(END, |&played| row::move_code(frame.stored_move(played)));
                let (slot, tag) = slot_and_tag(&frame.key);
                self.waiting.push(Visit { slot, tag, game: id, next: next | result << RESULT_SHIFT });
            }
        }
        if self.waiting.len() >= MOST_WAITING {
            self.finish()?;
        }
        Ok(true)
    }

    /// Writes the visits that are waiting.
    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        let mut append = self.batch.connection.prepare(
            "INSERT INTO reached VALUES (?,?,?) ON CONFLICT DO UPDATE
             SET visits = CAST(visits || excluded.visits AS BLOB) WHERE tag = excluded.tag",
        )?;
        self.waiting.sort_unstable();
        let mut bytes = Vec::new();
        for visits in self.waiting.chunk_by(|one, other| (one.slot, one.tag) == (other.slot, other.tag)) {
            bytes.clear();
            for &Visit { game, next, .. } in visits {
                bytes.extend(game.to_le_bytes().into_iter().chain(next.to_le_bytes()));
            }
            let Visit { mut slot, tag, .. } = visits[0];
            while append.execute(params![slot, tag, bytes])? == 0 {
                slot = slot.wrapping_add(1);
            }
        }
        self.waiting.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use kagetsu_rules::{Rule, Size};

    use super::*;

    #[test]
    fn a_slot_that_another_position_holds_is_passed_over() {
        let (book, start) = (Book::in_memory().unwrap(), Stones::new(Rule::Renju, Size::RENJU));
        let (slot, tag) = slot_and_tag(&start.key());
        book.connection
            .execute("INSERT INTO reached VALUES (?,?,?)", params![slot, !tag, [0u8; 60]])
            .unwrap();
        assert_eq!(book.tallies(&start.key()).unwrap().0.games, 0);
        let game = Played { start, moves: vec![Size::RENJU.centre().into()], info: Info::default() };
        book.write(|batch| {
            let mut indexer = Indexer::new(batch);
            (0..2).try_for_each(|_| indexer.add(&game).and_then(|_| indexer.finish()))
        })
        .unwrap();
        assert_eq!(book.tallies(&start.key()).unwrap().0.games, 2);
    }
}
