//! Taking files into a book.

use std::{collections::HashSet, fs::File, io::Read, path::Path};

use kagetsu_engine::Stop;
use kagetsu_records::{Format, GameFile, NodeId, ReadOptions, Record, Tree, Warning};
use kagetsu_rules::Move;

use super::{ExchangeError, check, counted, notes};
use crate::{
    Access, Batch, Book, Contradiction, Entry, Error, Key, Played, Stones, Value, games::Indexer, rapfi,
};

/// How a compressed database begins, and how a plain one goes on after its count.
const DB_SIGNS: [(usize, &[u8]); 2] = [(0, b"\x04\x22\x4d\x18"), (4, b"\x03\0\0\0\0")];

/// What a file held.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// Its distinct positions, whether or not the book had them.
    pub positions: usize,
    /// Its games that were new to the book.
    pub games: usize,
    /// Those that were not.
    pub known_games: usize,
    /// The results that disagreed with the book.
    pub contradictions: Vec<Contradiction>,
    /// What the reader of a game file guessed, mended or skipped.
    pub warnings: Vec<Warning>,
    /// What else was left out, in words for the user.
    pub remarks: Vec<String>,
}

/// Takes files into one batch. Nothing of them may be committed before [`Importer::finish`].
pub struct Importer<'a> {
    batch: &'a Batch<'a>,
    options: &'a ReadOptions,
    stop: &'a Stop,
    indexer: Indexer<'a>,
    /// The positions to back up from. It is `None` if nothing has been grown.
    changed: Option<Vec<Key>>,
    file: Imported,
}

enum Input {
    Book(Book),
    Db(File),
    Games(GameFile),
}

/// A fault while another book is read, which is the file's unless it says otherwise.
struct OfSource(ExchangeError);

impl From<Error> for OfSource {
    fn from(fault: Error) -> OfSource {
        OfSource(ExchangeError::file(fault))
    }
}

impl<'a> Importer<'a> {
    /// Starts on `batch`. A database and a book know their own rule and size, whatever `options` say.
    pub fn new(
        batch: &'a Batch<'a>,
        options: &'a ReadOptions,
        stop: &'a Stop,
    ) -> Result<Importer<'a>, Error> {
        let changed = batch.is_grown()?.then(Vec::new);
        Ok(Importer {
            batch,
            options,
            stop,
            indexer: Indexer::new(batch),
            changed,
            file: Imported::default(),
        })
    }

    /// Takes in another book, a database of Rapfi's, or the lines of a game file with their notes.
    pub fn analysis(&mut self, path: &Path) -> Result<Imported, ExchangeError> {
        match self.open(path)? {
            Input::Book(book) => self.book(&book, true)?,
            Input::Db(file) => self.database(file)?,
            Input::Games(file) => self.trees(&file)?,
        }
        Ok(std::mem::take(&mut self.file))
    }

    /// Indexes the games of a game file or of another book.
    pub fn games(&mut self, path: &Path) -> Result<Imported, ExchangeError> {
        match self.open(path)? {
            Input::Book(book) => self.book(&book, false)?,
            Input::Db(_) => return Err(ExchangeError::file("a database of Rapfi's holds no played games")),
            Input::Games(file) => self.played(&file)?,
        }
        Ok(std::mem::take(&mut self.file))
    }

    /// Completes the index of games, and backs the new values up.
    pub fn finish(mut self) -> Result<Vec<Contradiction>, Error> {
        self.indexer.finish()?;
        self.batch.back_up(self.changed.unwrap_or_default())
    }

    fn open(&self, path: &Path) -> Result<Input, ExchangeError> {
        if self.batch.is_at(path) {
            return Err(ExchangeError::file("a book cannot be imported into itself"));
        }
        // A pipe can be read only once.
        if path.metadata()?.is_file() && self.options.format.is_none() {
            if Book::is_sqlite(path)? {
                return Book::open(path, Access::Read).map(Input::Book).map_err(ExchangeError::file);
            }
            let (file, mut start) = (File::open(path)?, Vec::new());
            (&file).take(16).read_to_end(&mut start)?;
            let has_sign =
                |&(at, sign): &(usize, &[u8])| start.get(at..).is_some_and(|rest| rest.starts_with(sign));
            if DB_SIGNS.iter().any(has_sign)
                || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("db"))
            {
                return Ok(Input::Db(file));
            }
        }
        Ok(Input::Games(GameFile::open(path, self.options)?))
    }

    fn merge(&mut self, key: &Key, entry: &Entry) -> Result<(), ExchangeError> {
        check(self.stop)?;
        match self.batch.merge(key, entry) {
            Err(fault @ Error::TooLong(..)) => {
                return Err(ExchangeError::file(format!("{}: {fault}", key.stones())));
            }
            merged => self.file.contradictions.extend(merged?),
        }
        if entry.rest.is_some() || (self.changed.is_some() && entry.value != Value::default()) {
            self.changed.get_or_insert_default().push(key.clone());
        }
        Ok(())
    }

    fn count_game(&mut self, is_new: bool) -> Result<(), Error> {
        *if is_new { &mut self.file.games } else { &mut self.file.known_games } += 1;
        check(self.stop)
    }

    fn book(&mut self, source: &Book, with_analysis: bool) -> Result<(), ExchangeError> {
        let own = |fault: Error| OfSource(fault.into());
        let copied = source.read(|| {
            if with_analysis {
                source.for_each_proof(|key, proof| {
                    let value = source.get(&key)?.map(|entry| entry.value).filter(Value::is_proved);
                    let added = value.map(|value| self.batch.add_proof(&key, value, proof)).transpose();
                    // A proof that loses is reported with its entry.
                    let won = added.map_err(own)?.flatten().filter(|each| Some(each.kept) == value);
                    self.file.contradictions.extend(won);
                    Ok::<_, OfSource>(())
                })?;
                source.for_each(|key, entry| {
                    self.file.positions += 1;
                    self.merge(&key, &entry).map_err(OfSource)
                })?;
            }
            source.for_each_digest(|digest, game| {
                self.indexer.add_as(digest, &game).and_then(|is_new| self.count_game(is_new)).map_err(own)
            })
        });
        copied.map_err(|OfSource(fault)| fault)
    }

    fn database(&mut self, file: File) -> Result<(), ExchangeError> {
        let mut reader = rapfi::Reader::new(file, self.options.encoding).map_err(ExchangeError::file)?;
        for read in &mut reader {
            let rapfi::Entry { rule, size, stones, side, record } = read.map_err(ExchangeError::file)?;
            let frame = Stones { rule, size, colors: stones, side }.frame();
            self.merge(&frame.key, &Entry::from_rapfi(record, &frame))?;
            self.file.positions += 1;
        }
        self.file.remarks = reader.warnings();
        Ok(())
    }

    fn played(&mut self, file: &GameFile) -> Result<(), ExchangeError> {
        let (mut number, mut empty, mut cut, mut branched) = (0, 0, 0, 0);
        self.indexer.begin_file();
        self.file.warnings = file.for_each(|record| {
            number += 1;
            let replay =
                record.game_at(None).map_err(|fault| ExchangeError::file(format!("game {number}: {fault}")));
            let (game, length) = (replay?.game, record.tree.main_line().count());
            cut += usize::from(game.moves().len() < length);
            branched += usize::from(record.tree.move_count() > length);
            if game.moves().is_empty() {
                empty += 1;
                return Ok(());
            }
            let start =
                Stones::from_setup(game.rule(), game.size(), game.setup()).expect("the game began there");
            let mut info = record.info;
            info.result = info.result.or(game.outcome().map(Into::into));
            let is_new = self.indexer.add(&Played { start, moves: game.moves().into(), info })?;
            Ok::<_, ExchangeError>(self.count_game(is_new)?)
        })?;
        self.file.remarks.extend(counted([
            ("games left out, as they have no moves", empty),
            ("games cut short before a move on an occupied point", cut),
            ("games whose variations are left out", branched),
        ]));
        Ok(())
    }

    fn trees(&mut self, file: &GameFile) -> Result<(), ExchangeError> {
        let (mut seen, mut number, mut cut, mut other, mut games) = (HashSet::new(), 0, 0, 0, 0);
        self.file.warnings = file.for_each(|record| {
            number += 1;
            games += usize::from(record.info.result.is_some());
            let fault = |cause: String| ExchangeError::file(format!("game {number}: {cause}"));
            let game = record.game_at(Some(0)).map_err(|cause| fault(cause.to_string()))?.game;
            let (tree, mut path, mut next) = (&record.tree, Vec::<Stones>::new(), Some(NodeId::ROOT));
            while let Some(node) = next {
                path.truncate(tree.depth(node));
                let after = |(last, played): (&Stones, Move)| last.after(played);
                let Some(stones) =
                    path.last().zip(tree.played(node)).map_or(Some(Stones::of(game.position())), after)
                else {
                    (cut, next) = (cut + 1, tree.after(node));
                    continue;
                };
                let (key, entry) = entry_at(&record, node, &stones, file.format()).map_err(fault)?;
                let known = [notes::HOTSPOT.0, notes::MARK, notes::VALUE];
                other += tree.properties(node).filter(|(name, _)| !known.contains(name)).count();
                self.merge(&key, &entry)?;
                seen.insert(key.digest());
                path.push(stones);
                next = tree.first_child(node).or_else(|| tree.after(node));
            }
            Ok::<_, ExchangeError>(())
        })?;
        self.file.positions = seen.len();
        self.file.remarks.extend(counted([
            ("lines cut short before a move on an occupied point", cut),
            ("properties left out, as a book has no place for them", other),
            ("played games taken as lines of analysis, without their players and results", games),
        ]));
        Ok(())
    }
}

/// The value that a node states in its own property.
fn stated_value(tree: &Tree, node: NodeId) -> Result<Option<Value>, String> {
    let read =
        |text| notes::from_property(text).ok_or_else(|| format!("{}[{text}] is no value", notes::VALUE));
    tree.property(node, notes::VALUE).map(read).transpose()
}

/// What `record` says of `stones`, the position at `node`.
fn entry_at(record: &Record, node: NodeId, stones: &Stones, format: Format) -> Result<(Key, Entry), String> {
    let (tree, frame, mut entry) = (&record.tree, stones.frame(), Entry::default());
    entry.comment = tree.comment(node).unwrap_or_default().into();
    let moves = tree.children(node).filter_map(|child| tree.played(child));
    moves
        .filter(|&played| stones.after(played).is_some())
        .for_each(|played| entry.add_move(frame.stored_move(played)));
    for (point, text) in tree.labels(node) {
        // A label that only repeats the move's value would outlive it.
        let value =
            tree.child(node, point.into()).map(|child| stated_value(tree, child)).transpose()?.flatten();
        if value.and_then(|value| notes::to_label(&value, stones.count() + 1)).as_deref() != Some(text) {
            entry.add_label(frame.representative(point), text);
        }
    }
    let labels = tree
        .parent(node)
        .filter(|_| format == Format::Lib)
        .into_iter()
        .flat_map(|parent| tree.labels(parent));
    let mut own = labels.filter(|(point, _)| tree.played(node) == Some((*point).into()));
    let labelled = own.find_map(|(_, text)| notes::from_label(text, stones.count()));
    entry.value = stated_value(tree, node)?.or(labelled).unwrap_or_default();
    let mark = tree.property(node, notes::MARK).and_then(|text| u8::try_from(text.chars().next()?).ok());
    entry.mark = mark.or(tree.property(node, notes::HOTSPOT.0).map(|_| notes::HOTSPOT.1));
    Ok((frame.key, entry))
}
