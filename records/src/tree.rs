//! A game's moves, with variations and notes.
//!
//! Libraries hold millions of nodes and may label each one, so nodes and notes sit in flat arrays
//! and all text in one string. Nothing here recurses, dropping included.

use std::{borrow::Cow, iter, time::Duration};

use kagetsu_rules::{Move, Point};

/// A node of one [`Tree`]: the position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: NodeId = NodeId(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

const NONE: u32 = u32::MAX;

/// Children and notes are rings, entered at the last item: one link gives both ends.
#[derive(Clone, Debug)]
struct Node {
    parent: NodeId,
    last_child: u32,
    next: u32,
    depth: u16,
    /// The index of the point, or 0 for a pass: half the size of a `Move`.
    point: u16,
}

impl Node {
    fn played(&self) -> Move {
        if self.point == 0 { Move::Pass } else { Point::from_index(self.point.into()).into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Comment,
    Label(Point),
    /// The text is a name of this length, then the value.
    Property(u16),
    /// There is no text, and `start` holds the milliseconds.
    Time,
}

#[derive(Clone, Debug)]
struct Note {
    kind: Kind,
    start: u32,
    length: u32,
    next: u32,
}

/// Moves and their variations. Colours alternate, and each node's first child is its main line.
///
/// The moves are as the file gave them, legal or not; [`Record::game_at`](crate::Record::game_at)
/// checks them.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    /// By node, as far as the last that has a note.
    last_notes: Vec<u32>,
    notes: Vec<Note>,
    text: String,
}

fn narrow(length: usize) -> u32 {
    u32::try_from(length).expect("the limits on a file keep a tree below 2^32 items")
}

impl Tree {
    /// A tree of only the root.
    pub fn new() -> Tree {
        let root = Node { parent: NodeId::ROOT, last_child: NONE, next: 0, depth: 0, point: 0 };
        Tree { nodes: vec![root], last_notes: Vec::new(), notes: Vec::new(), text: String::new() }
    }

    /// A tree of one line.
    pub fn from_moves(moves: &[Move]) -> Tree {
        let mut tree = Tree::new();
        tree.nodes.reserve_exact(moves.len());
        tree.add_line(NodeId::ROOT, moves);
        tree
    }

    /// The main line of `tree` with its notes.
    pub fn main_line_of(tree: &Tree) -> Tree {
        let mut line = Tree::new();
        line.copy_notes(NodeId::ROOT, tree, NodeId::ROOT);
        tree.main_line().fold(NodeId::ROOT, |parent, source| {
            let node = line.add(parent, tree.nodes[source.index()].played());
            line.copy_notes(node, tree, source);
            node
        });
        line
    }

    /// The number of moves in all variations.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Whether all its text is ASCII, and so the same in every code page.
    pub fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    /// Adds a move after the present children of `parent`, even if one of them is the same move.
    pub fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        let id = narrow(self.nodes.len());
        let last = std::mem::replace(&mut self.nodes[parent.index()].last_child, id);
        let next = self.nodes.get_mut(last as usize).map_or(id, |last| std::mem::replace(&mut last.next, id));
        let depth = self.nodes[parent.index()].depth.checked_add(1).expect("no game has 65,536 moves");
        let point = played.point().map_or(0, |point| point.index() as u16);
        self.nodes.push(Node { parent, last_child: NONE, next, depth, point });
        NodeId(id)
    }

    /// Follows `moves` from `start`, adding those that are not there yet, and returns the last node.
    pub fn add_line(&mut self, start: NodeId, moves: &[Move]) -> NodeId {
        moves
            .iter()
            .fold(start, |node, &played| self.child(node, played).unwrap_or_else(|| self.add(node, played)))
    }

    /// The move that leads to `node`; `None` at the root.
    pub fn played(&self, node: NodeId) -> Option<Move> {
        (node != NodeId::ROOT).then(|| self.nodes[node.index()].played())
    }

    /// The node before `node`; `None` at the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != NodeId::ROOT).then(|| self.nodes[node.index()].parent)
    }

    /// The number of moves from the root to `node`.
    pub fn depth(&self, node: NodeId) -> usize {
        self.nodes[node.index()].depth.into()
    }

    /// The main continuation of `node`.
    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes.get(self.nodes[node.index()].last_child as usize).map(|last| NodeId(last.next))
    }

    /// The next alternative to `node`.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let is_last = self.nodes[self.parent(node)?.index()].last_child == node.0;
        (!is_last).then(|| NodeId(self.nodes[node.index()].next))
    }

    /// The continuations of `node`, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// The first continuation of `node` by `played`.
    pub fn child(&self, node: NodeId, played: Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.played(child) == Some(played))
    }

    /// The nodes of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + Clone + '_ {
        iter::successors(self.first_child(NodeId::ROOT), |&node| self.first_child(node))
    }

    /// The moves of the main line.
    pub fn main_moves(&self) -> Vec<Move> {
        self.main_line().filter_map(|node| self.played(node)).collect()
    }

    /// The moves from the root to `node`.
    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let ancestors = iter::successors(Some(node), |&node| self.parent(node));
        let mut moves: Vec<Move> = ancestors.filter_map(|node| self.played(node)).collect();
        moves.reverse();
        moves
    }

    /// Every node, depth first, from the root.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> + Clone + '_ {
        iter::successors(Some(NodeId::ROOT), |&node| self.first_child(node).or_else(|| self.after(node)))
    }

    /// The node that [`Tree::walk`] reaches once it has left everything below `node`.
    pub fn after(&self, node: NodeId) -> Option<NodeId> {
        iter::successors(Some(node), |&node| self.parent(node)).find_map(|node| self.next_sibling(node))
    }

    /// The comment on `node`.
    pub fn comment(&self, node: NodeId) -> Option<Cow<'_, str>> {
        let mut parts =
            self.notes(node).filter(|note| note.kind == Kind::Comment).map(|note| self.text(note));
        let first = Cow::Borrowed(parts.next()?);
        Some(parts.fold(first, |whole, part| Cow::Owned(whole.into_owned() + "\n" + part)))
    }

    /// Adds `text` to the comment on `node`, on a line of its own. Blank text is ignored.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        if !text.trim().is_empty() {
            self.add_text(node, Kind::Comment, &[text.trim()]);
        }
    }

    /// The texts drawn on the board in the position at `node`.
    pub fn labels(&self, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
        self.notes(node).filter_map(|note| match note.kind {
            Kind::Label(point) => Some((point, self.text(note))),
            _ => None,
        })
    }

    /// Draws `text` on `point` in the position at `node`. Blank text is ignored.
    pub fn add_label(&mut self, node: NodeId, point: Point, text: &str) {
        if !text.trim().is_empty() {
            self.add_text(node, Kind::Label(point), &[text.trim()]);
        }
    }

    /// The SGF properties of `node` that have no other place here, as a name for each value.
    pub fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
        self.notes(node).filter_map(|note| match note.kind {
            Kind::Property(name) => Some(self.text(note).split_at(name.into())),
            _ => None,
        })
    }

    /// The first value of the SGF property `name` at `node`.
    pub fn property(&self, node: NodeId, name: &str) -> Option<&str> {
        self.properties(node).find(|property| property.0 == name).map(|property| property.1)
    }

    /// Adds a value of an SGF property, such as `BM` for a bad move. The value is not escaped.
    ///
    /// # Panics
    /// If the name is 64 KiB long.
    pub fn add_property(&mut self, node: NodeId, name: &str, value: &str) {
        let length = name.len().try_into().expect("a property's name is a few letters");
        self.add_text(node, Kind::Property(length), &[name, value]);
    }

    /// The time spent on the move that leads to `node`.
    pub fn time(&self, node: NodeId) -> Option<Duration> {
        let note = self.notes(node).filter(|note| note.kind == Kind::Time).last()?;
        Some(Duration::from_millis(note.start.into()))
    }

    /// Records a move's time in whole milliseconds. Zero is ignored: files write it for "not known".
    pub fn set_time(&mut self, node: NodeId, time: Duration) {
        let millis = time.as_millis().try_into().unwrap_or(u32::MAX);
        if millis > 0 {
            self.add_note(node, Kind::Time, millis, 0);
        }
    }

    /// Adds to `node` all that `other` says at `source`.
    pub(crate) fn copy_notes(&mut self, node: NodeId, other: &Tree, source: NodeId) {
        for note in other.notes(source) {
            match note.kind {
                Kind::Time => self.add_note(node, note.kind, note.start, 0),
                _ => self.add_text(node, note.kind, &[other.text(note)]),
            }
        }
    }

    /// Gives back spare room, which adds up in a file of many short games.
    pub(crate) fn shrink(&mut self) {
        self.nodes.shrink_to_fit();
        self.last_notes.shrink_to_fit();
        self.notes.shrink_to_fit();
        self.text.shrink_to_fit();
    }

    fn notes(&self, node: NodeId) -> impl Iterator<Item = &Note> {
        let last = self.last_notes.get(node.index()).copied().unwrap_or(NONE);
        let first = self.notes.get(last as usize).map(|note| note.next);
        iter::successors(first, move |&at| (at != last).then(|| self.notes[at as usize].next))
            .map(|at| &self.notes[at as usize])
    }

    fn text(&self, note: &Note) -> &str {
        &self.text[note.start as usize..][..note.length as usize]
    }

    fn add_text(&mut self, node: NodeId, kind: Kind, parts: &[&str]) {
        let start = narrow(self.text.len());
        self.text.extend(parts.iter().copied());
        self.add_note(node, kind, start, narrow(self.text.len()) - start);
    }

    fn add_note(&mut self, node: NodeId, kind: Kind, start: u32, length: u32) {
        let id = narrow(self.notes.len());
        self.last_notes.resize(self.last_notes.len().max(node.index() + 1), NONE);
        let last = std::mem::replace(&mut self.last_notes[node.index()], id);
        let next = self.notes.get_mut(last as usize).map_or(id, |last| std::mem::replace(&mut last.next, id));
        self.notes.push(Note { kind, start, length, next });
    }

    /// All that a node says, with labels and properties sorted because formats reorder them.
    fn content(&self, node: NodeId) -> impl PartialEq + '_ {
        let mut labels: Vec<_> = self.labels(node).collect();
        let mut properties: Vec<_> = self.properties(node).collect();
        labels.sort_unstable();
        properties.sort_unstable();
        (self.depth(node), self.played(node), self.comment(node), self.time(node), labels, properties)
    }
}

impl Default for Tree {
    fn default() -> Tree {
        Tree::new()
    }
}

/// Trees are equal when they have the same variations and notes, however they were built.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        self.walk().map(|node| self.content(node)).eq(other.walk().map(|node| other.content(node)))
    }
}

impl Eq for Tree {}
