//! Prints the engine's opening table from a book that has been grown under an opening rule.
//!
//! Name the positions that it was grown from, each of at most four stones.
//!
//! ```text
//! cargo run --release -p kagetsu-book --example opening_table -- BOOK POSITION... > openings.txt
//! ```

use std::{
    collections::{BTreeSet, HashSet},
    env,
    error::Error,
    io::{self, Write},
    path::PathBuf,
};

use kagetsu_book::{Access, Book, Key, Shared, Stones};
use kagetsu_engine::{book::Book as _, opening::table_line};
use kagetsu_rules::{Rule, Size, parse_points};

/// The stones in each position of the table.
const STONES: usize = 4;
/// Where even the unlisted fifth moves score this much, the shortest search sees that White is lost.
const HOPELESS: i32 = 1200;

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(env::args_os().nth(1).ok_or("name the book to read")?);
    let book = Book::open(&path, Access::Read)?;
    let mut keys = HashSet::new();
    for root in env::args().skip(2) {
        keys.extend(under(&book, &root).map_err(|error| format!("{root}: {error}"))?);
    }
    let book = Shared::new(book);
    let positions = keys.iter().map(|key| key.stones().position());
    let line = |position| {
        let moves = book.moves(&position);
        table_line(&position, &moves)
            .filter(|_| moves.rest.is_some_and(|rest| rest.score.points() < HOPELESS))
    };
    let lines: BTreeSet<_> = positions.filter_map(line).collect();
    // A read that failed is reported here.
    book.flush()?;
    if lines.is_empty() {
        return Err("the book has no grown position of four stones under the positions named".into());
    }
    let mut out = io::stdout().lock();
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}

/// The positions of four stones that the book's moves lead to from the stones in `root`.
fn under(book: &Book, root: &str) -> Result<HashSet<Key>, Box<dyn Error>> {
    let empty = Stones::new(Rule::Renju, Size::RENJU);
    let stones = parse_points(root)?.into_iter().try_fold(empty, |stones, point| stones.after(point));
    let stones = stones.ok_or("a stone is off the board or on another")?;
    let to_come = STONES.checked_sub(stones.count()).ok_or("it has more than four stones")?;
    (0..to_come).try_fold(HashSet::from([stones.key()]), |keys, _| following(book, &keys))
}

/// The positions that the moves listed under `keys` lead to.
fn following(book: &Book, keys: &HashSet<Key>) -> Result<HashSet<Key>, Box<dyn Error>> {
    let mut next = HashSet::new();
    for key in keys {
        let moves = book.get(key)?.unwrap_or_default().moves;
        next.extend(moves.into_iter().filter_map(|played| Some(key.stones().after(played.point()?)?.key())));
    }
    Ok(next)
}
