//! The book's positions as trees of moves.

use std::collections::{HashMap, HashSet, hash_map};

use kagetsu_engine::Stop;
use kagetsu_records::{Format, NodeId, Record, Tree};
use kagetsu_rules::{Move, Rule, Size};

use super::{check, notes};
use crate::{Book, Entry, Error, Key, Stones, Value};

/// Transpositions are written out in full unless that repeats more moves than this.
const MOST_REPEATED: usize = 1_000_000;

/// Positions, and the moves between them.
#[derive(Default)]
pub(super) struct Graph {
    /// Each position's moves, as they are stored.
    moves: HashMap<Key, Vec<Move>>,
    /// The positions that no move leads to, each with the one line to follow from it at first.
    roots: Vec<(Stones, Vec<Move>)>,
}

impl Graph {
    /// Every position, or all those of one rule and size.
    pub(super) fn whole(book: &Book, only: Option<(Rule, Size)>, stop: &Stop) -> Result<Graph, Error> {
        let mut graph = Graph::default();
        let visit = |key: Key, _| {
            if !graph.moves.contains_key(&key) {
                if !graph.link(&key) {
                    graph.roots.push((key.stones(), Vec::new()));
                }
                graph.reach(book, key, stop)?;
            }
            Ok::<_, Error>(())
        };
        match only {
            Some((rule, size)) => book.for_each_of(rule, size, visit)?,
            None => book.for_each(visit)?,
        }
        Ok(graph)
    }

    /// The position after `moves`, the positions that stored ones lead to from it, and the way there.
    pub(super) fn below(book: &Book, start: &Stones, moves: &[Move], stop: &Stop) -> Result<Graph, Error> {
        let mut graph = Graph { roots: vec![(*start, moves.into())], ..Graph::default() };
        let way: Vec<Stones> = start.along(moves).collect();
        let root = way[way.len() - 1];
        graph.reach(book, root.key(), stop)?;
        for count in root.count() + 1..=root.size.area() {
            if graph.moves.keys().all(|key| key.count() + 1 < count) {
                break;
            }
            let [first, end] = [count, count + 1].map(|count| Key::prefix(root.rule, root.size, count));
            book.scan(&first, &end, |key, _| {
                check(stop)?;
                if !graph.moves.contains_key(&key) && graph.link(&key) {
                    graph.reach(book, key, stop)
                } else {
                    Ok(())
                }
            })?;
        }
        way.iter().for_each(|stones| _ = graph.moves.entry(stones.key()).or_default());
        Ok(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn into_keys(self) -> impl Iterator<Item = Key> {
        self.moves.into_keys()
    }

    /// The nodes of the tree from `key`, if each position goes on wherever it is reached.
    fn tree_size(&self, key: Key, sizes: &mut HashMap<u128, usize>) -> usize {
        // The first entry ends a round of two passes.
        let hash_map::Entry::Vacant(place) = sizes.entry(key.digest()) else { return sizes[&key.digest()] };
        place.insert(1);
        let (stones, moves) = (key.stones(), self.moves.get(&key).into_iter().flatten());
        let children = moves.filter_map(|&stored| stones.after(stored));
        let size = children.fold(1, |size, child| self.tree_size(child.key(), sizes).saturating_add(size));
        sizes.insert(key.digest(), size);
        size
    }

    /// Adds the position under `key`, and all that its listed moves lead to.
    fn reach(&mut self, book: &Book, key: Key, stop: &Stop) -> Result<(), Error> {
        let mut due = vec![key];
        while let Some(key) = due.pop() {
            let hash_map::Entry::Vacant(place) = self.moves.entry(key) else { continue };
            let (stones, moves) = (place.key().stones(), book.entry(place.key(), stop)?.moves);
            due.extend(moves.iter().filter_map(|&stored| stones.after(stored)).map(|child| child.key()));
            place.insert(moves);
        }
        Ok(())
    }

    /// Gives each parent of a position that nothing lists a move to it, and returns whether there is one.
    fn link(&mut self, key: &Key) -> bool {
        let mut has_parent = false;
        for (point, parent) in key.stones().parents() {
            let frame = parent.frame();
            if let Some(moves) = self.moves.get_mut(&frame.key) {
                let stored = frame.stored_move(point.into());
                moves.extend((!moves.contains(&stored)).then_some(stored));
                has_parent = true;
            }
        }
        has_parent
    }
}

/// A graph as a record for each of its roots.
#[derive(Default)]
pub(super) struct Forest {
    pub(super) records: Vec<Record>,
    /// The lines that end at a position which goes on elsewhere.
    pub(super) cut: usize,
    pub(super) lost_marks: usize,
}

impl Forest {
    pub(super) fn of(book: &Book, graph: &Graph, format: Format, stop: &Stop) -> Result<Forest, Error> {
        let mut sizes = HashMap::new();
        let ends = graph.roots.iter().filter_map(|(start, line)| start.along(line).last());
        let size = ends.fold(0, |size, root| graph.tree_size(root.key(), &mut sizes).saturating_add(size));
        let repeats = size.saturating_sub(graph.len()) <= MOST_REPEATED;
        let (mut forest, mut seen) = (Forest::default(), HashSet::new());
        for (start, line) in &graph.roots {
            let mut record = Record { setup: start.setup(), ..Record::new(start.rule, start.size) };
            let tree = &mut record.tree;
            let root = start.along(line).last().unwrap_or(*start);
            let mut due = vec![(tree.add_line(NodeId::ROOT, line), root)];
            while let Some((node, stones)) = due.pop() {
                let frame = stones.frame();
                let (entry, is_new) = (book.entry(&frame.key, stop)?, seen.insert(frame.key.digest()));
                let moves = graph.moves.get(&frame.key).map_or(&[][..], Vec::as_slice);
                forest.lost_marks += usize::from(!annotate(tree, node, &stones, &entry, format) && is_new);
                for (stored, text) in &entry.labels {
                    tree.add_label(node, frame.images(*stored)[0], text);
                }
                // Two passes come back to where they began.
                let has_passed =
                    |node: Option<NodeId>| node.and_then(|node| tree.played(node)) == Some(Move::Pass);
                if !is_new && (!repeats || (has_passed(Some(node)) && has_passed(tree.parent(node)))) {
                    forest.cut += usize::from(!repeats && !moves.is_empty());
                    continue;
                }
                let shown = moves.iter().map(|&stored| frame.shown_move(stored));
                let children = shown.filter_map(|played| Some((played, stones.after(played)?)));
                let children: Vec<_> =
                    children.map(|(played, child)| (tree.add(node, played), child)).collect();
                due.extend(children.into_iter().rev());
            }
            forest.records.push(record);
        }
        Ok(forest)
    }
}

/// Gives `node` the comment, the value and the mark of `entry`. Returns false if the mark has no place.
fn annotate(tree: &mut Tree, node: NodeId, stones: &Stones, entry: &Entry, format: Format) -> bool {
    tree.add_comment(node, &entry.comment);
    if let (Some(parent), Some(Move::Place(point))) = (tree.parent(node), tree.played(node))
        && !tree.labels(parent).any(|label| label.0 == point)
        && let Some(label) = notes::to_label(&entry.value, stones.count())
    {
        tree.add_label(parent, point, &label);
    }
    if format == Format::Sgf && entry.value != Value::default() {
        tree.add_property(node, notes::VALUE, &notes::to_property(&entry.value));
    }
    match entry.shown_mark() {
        Some(_) if entry.mark == Some(notes::HOTSPOT.1) => tree.add_property(node, notes::HOTSPOT.0, "1"),
        Some(mark) if format == Format::Sgf => tree.add_property(node, notes::MARK, &mark.to_string()),
        other => return other.is_none(),
    }
    true
}
