//! RenLib's `.lib`: a tree of moves on the 15x15 board, depth first, two bytes a node.

use std::io::{self, Write};

use kagetsu_rules::{Move, Point, Size};

use crate::{
    Encoding, MAX_DEPTH, NodeId, Place, ReadError, Record, Tree, Warning,
    context::Context,
    loss::{Loss, Losses},
    property::{MARK, START},
    record::{Cell, off_board},
    text,
};

pub(crate) const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const VERSION: [u8; 2] = [3, 4];
/// The first byte of the oldest files, which have no header: h8.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
const STARTS: u8 = 0x04;
const NO_MOVE: u8 = 0x02;
const EXTENSION: u8 = 0x01;
/// In the second byte of an extension.
const BOARD_TEXT: u8 = 0x01;
/// Parts a comment's one-line title from the rest.
const TITLE_END: char = '\x08';

/// A node as the file has it.
struct Entry<'a> {
    offset: usize,
    code: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

struct Entries<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Entries<'a> {
    fn new(bytes: &'a [u8]) -> Result<Entries<'a>, ReadError> {
        match (bytes.starts_with(MAGIC), bytes.get(MAGIC.len()..HEADER_LENGTH)) {
            (true, Some(&[major, minor, ..])) if major > VERSION[0] => {
                Err(Place::Byte(MAGIC.len())
                    .error(format!("RenLib version {major}.{minor} is newer than 3.x")))
            }
            (true, Some(_)) => Ok(Entries { bytes, at: HEADER_LENGTH }),
            (true, None) => Err(Place::Byte(bytes.len()).error("the file ends inside its header")),
            _ if bytes.first() == Some(&CENTRE) => Ok(Entries { bytes, at: 0 }),
            _ => Err(Place::Byte(0).error("the RenLib header is missing")),
        }
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes.get(self.at..)?.first_chunk()?;
        self.at += 2;
        Some(pair)
    }

    /// The bytes before the first that `ends` them. Text is padded to an even length.
    fn text(&mut self, ends: fn(u8) -> bool) -> Option<&'a [u8]> {
        let rest = self.bytes.get(self.at..)?;
        let length = rest.iter().position(|&byte| ends(byte))?;
        self.at += (length + 1).next_multiple_of(2);
        Some(&rest[..length])
    }

    fn rest_of_entry(&mut self, offset: usize, [code, flags]: [u8; 2]) -> Option<Entry<'a>> {
        let extension = if flags & EXTENSION != 0 { self.pair()?[1] } else { 0 };
        let comment = match (flags & COMMENT, flags & OLD_COMMENT) {
            (0, 0) => &[],
            (0, _) => self.text(|byte| !byte.is_ascii())?,
            _ => self.text(|byte| byte == 0)?,
        };
        let label = if extension & BOARD_TEXT != 0 { self.text(|byte| byte == 0)? } else { &[] };
        Some(Entry { offset, code, flags, comment, label })
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let offset = self.at;
        let pair = self.pair()?;
        let entry = self.rest_of_entry(offset, pair);
        Some(entry.ok_or_else(|| Place::Byte(offset).error("the file ends inside this node's text")))
    }
}

/// The file does not mark its code page, so its text outside ASCII has to show it.
pub(crate) fn guess_encoding(bytes: &[u8]) -> Encoding {
    let entries = Entries::new(bytes).into_iter().flatten().map_while(Result::ok);
    let texts = entries.flat_map(|entry| [entry.comment, entry.label]).filter(|text| !text.is_ascii());
    Encoding::guess(&texts.collect::<Vec<_>>().join(&b' '))
}

pub(crate) fn read(bytes: &[u8], encoding: Encoding, context: &mut Context) -> Result<(), ReadError> {
    let mut entries = Entries::new(bytes)?;
    let mut reader = Reader { tree: Tree::new(), encoding, is_damaged: false, first_offset: entries.at };
    // The parents of the siblings that are still to come.
    let (mut waiting, mut parent) = (Vec::new(), Some(NodeId::ROOT));
    let mut ends_line = false;
    while let Some(current) = parent {
        let Some(entry) = entries.next().transpose()? else { break };
        let place = Place::Byte(entry.offset);
        if entry.flags & HAS_SIBLING != 0 {
            if waiting.len() > MAX_DEPTH {
                return Err(
                    place.error(format!("variations are nested deeper than the limit of {MAX_DEPTH}"))
                );
            }
            waiting.push(current);
        }
        let node = reader.add(&entry, current, context).map_err(|cause| place.error(cause))?;
        ends_line = entry.flags & NO_CHILD != 0;
        parent = if ends_line { waiting.pop() } else { Some(node) };
    }
    let end = Place::Byte(entries.at.min(bytes.len()));
    if entries.pair().is_some() {
        context.warn(end, "the library ends here, and the bytes after it were skipped");
    } else if !waiting.is_empty() || (ends_line && parent.is_some()) {
        context.warn(end, "the file ends before its last variations: it may have been cut short");
    }
    if let Some(doubt) = Warning::of_encoding(encoding, context.options.encoding.is_none(), reader.is_damaged)
    {
        context.warn_with(|| doubt);
    }
    context.push(Record { tree: reader.tree, ..Record::default() }).map_err(|cause| end.error(cause))
}

struct Reader {
    tree: Tree,
    encoding: Encoding,
    is_damaged: bool,
    first_offset: usize,
}

impl Reader {
    /// Adds an entry below `parent`, and returns the node that its children belong to.
    fn add(&mut self, entry: &Entry, parent: NodeId, context: &mut Context) -> Result<NodeId, String> {
        let cell = Cell { col: i64::from(entry.code & 15) - 1, top: i64::from(entry.code >> 4) };
        let point = cell.point(Size::RENJU);
        if point.is_none() && entry.code != 0 {
            return Err(off_board(format_args!("the point {:#04x}", entry.code), Size::RENJU));
        }
        let is_root = entry.code == 0 && entry.offset == self.first_offset;
        let node = match point {
            _ if is_root || entry.flags & NO_MOVE != 0 => parent,
            Some(point) => context.add(&mut self.tree, parent, point.into())?,
            None => context.add(&mut self.tree, parent, Move::Pass)?,
        };
        if !entry.comment.is_empty() {
            context.spend(1)?;
            let comment = self.decode(entry.comment).replace(TITLE_END, "\n");
            self.tree.add_comment(node, &comment);
        }
        // RenLib shows a move's text on its point before the move is made.
        if let Some(point) = point.filter(|_| !entry.label.is_empty()) {
            context.spend(1)?;
            let label = self.decode(entry.label);
            self.tree.add_label(parent, point, &label);
        }
        for (flag, name) in [(MARKED, MARK), (STARTS, START)] {
            if entry.flags & flag != 0 && (node != parent || is_root) {
                context.spend(1)?;
                self.tree.add_property(node, name, "1");
            }
        }
        Ok(node)
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        let (text, is_damaged) = self.encoding.decode(bytes);
        self.is_damaged |= is_damaged;
        text::unify_line_ends(text.into())
    }
}

/// Adds `record` to a tree that starts from the empty board.
pub(crate) fn merge(merged: &mut Tree, record: &Record) {
    let tree = &record.tree;
    let mut path = vec![merged.add_line(NodeId::ROOT, &record.setup_as_moves())];
    for node in tree.walk() {
        if let Some(played) = tree.played(node) {
            path.truncate(tree.depth(node));
            path.push(merged.add_line(path[path.len() - 1], &[played]));
        }
        merged.copy_notes(path[path.len() - 1], tree, node);
    }
}

/// An entry that is still to be written: a move, a label, or a move with the label on its point.
struct Pending<'a> {
    node: Option<NodeId>,
    point: Option<Point>,
    label: &'a str,
    has_sibling: bool,
}

pub(crate) fn write(
    tree: &Tree,
    encoding: Encoding,
    losses: &mut Losses,
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(&[MAGIC, &VERSION, &[0xff; 10]].concat())?;
    let mut stack = vec![Pending { node: Some(NodeId::ROOT), point: None, label: "", has_sibling: false }];
    while let Some(Pending { node, point, label, has_sibling }) = stack.pop() {
        let before = stack.len();
        let comment = node.and_then(|node| tree.comment(node));
        let has = |name| node.is_some_and(|node| tree.property(node, name).is_some());
        if let Some(node) = node {
            push_children(tree, node, &mut stack);
        }
        let flags = [
            (HAS_SIBLING, has_sibling),
            (NO_CHILD, stack.len() == before),
            (MARKED, has(MARK)),
            (COMMENT, comment.is_some()),
            (STARTS, has(START)),
            (NO_MOVE, node.is_none()),
            (EXTENSION, !label.is_empty()),
        ];
        let code =
            point.map(|point| Cell::of(point, Size::RENJU)).map_or(0, |cell| 16 * cell.top + cell.col + 1);
        out.write_all(&[code as u8, flags.iter().filter(|flag| flag.1).map(|flag| flag.0).sum()])?;
        if !label.is_empty() {
            out.write_all(&[0, BOARD_TEXT])?;
        }
        if let Some(comment) = comment {
            write_text(&format!("{TITLE_END}{}", comment.replace('\n', "\r\n")), encoding, losses, out)?;
        }
        if !label.is_empty() {
            write_text(label, encoding, losses, out)?;
        }
    }
    Ok(())
}

/// Pushes the entries below `node`, so that the first is on top.
fn push_children<'a>(tree: &'a Tree, node: NodeId, stack: &mut Vec<Pending<'a>>) {
    let first = stack.len();
    stack.extend(tree.children(node).map(|child| Pending {
        node: Some(child),
        point: tree.played(child).and_then(Move::point),
        label: "",
        has_sibling: true,
    }));
    // Only a repeated move could stand later, and the bound keeps this loop linear.
    let moves = first..stack.len().min(first + Size::RENJU.area() + 1);
    for (point, label) in tree.labels(node) {
        match stack[moves.clone()]
            .iter_mut()
            .find(|entry| entry.point == Some(point) && entry.label.is_empty())
        {
            Some(entry) => entry.label = label,
            None => stack.push(Pending { node: None, point: Some(point), label, has_sibling: true }),
        }
    }
    stack[first..].reverse();
    if let Some(last) = stack.get_mut(first) {
        last.has_sibling = false;
    }
}

fn write_text(text: &str, encoding: Encoding, losses: &mut Losses, out: &mut impl Write) -> io::Result<()> {
    let text = text.replace('\0', " ");
    let (bytes, _, has_unmappable) = encoding.0.encode(&text);
    losses.add(Loss::Characters, has_unmappable.into());
    out.write_all(&bytes)?;
    out.write_all(&[0, 0][bytes.len() % 2..])
}
