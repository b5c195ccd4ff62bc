//! Yixin-Board's commands for its database.

use std::fmt;

use kagetsu_rules::{Move, Point};

use super::{Pair, WireError, integer, parse_point, split_word, write_block};

/// A command for the database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseCommand {
    /// A question about the position after some moves.
    Query(Query, Vec<Move>),
    /// A change to that position.
    Edit(Edit, Vec<Move>),
    /// Work with the file of this name.
    File(FileTask, String),
    /// Asks for all changes to be on the disk.
    Save,
    /// Asks whether the database is sound.
    Check,
}

/// What is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// What to draw on each empty point.
    Moves,
    /// The same, and the comment.
    MovesAndComment,
    /// Its own tag, value, depth and bound.
    Fields,
    /// Its comment.
    Comment,
}

/// A change to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Sets the fields that are given.
    Fields {
        /// The code of a result's or a mark's character, or -1 for none.
        tag: Option<i8>,
        /// The score for the side to move.
        value: Option<i16>,
        /// The depth behind the score.
        depth: Option<i16>,
    },
    /// Sets the comment.
    Comment(String),
    /// Sets the text on an empty point, or removes it if the text is empty.
    Label(Point, String),
    /// Marks the last move as the one to play, or removes that mark.
    BestMove(bool),
    /// Deletes the position.
    Delete,
    /// Deletes the moves that the filter takes, and what follows them.
    DeleteMoves {
        /// Which moves go.
        filter: Filter,
        /// Whether to look for such moves below those that stay, too.
        recursive: bool,
    },
}

/// The moves that a delete takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Every move.
    All,
    /// Those that win.
    Wins,
    /// Those that lose.
    Losses,
    /// Those that win or lose.
    Decided,
    /// Those that neither win nor lose.
    Undecided,
    /// Those that win, lose or draw.
    Results,
    /// Those that do none of the three.
    NoResults,
    /// Those that win or lose in an unknown number of plies.
    DecidedWithoutLength,
    /// Those that win or lose within this many plies.
    DecidedWithin(u16),
}

/// What is done with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileTask {
    /// It becomes the open database.
    Open,
    /// It is a database, and is added to the open one.
    Merge,
    /// It gets all that follows the present position.
    Split,
    /// It is a RenLib library, and is added.
    ImportLibrary,
    /// It becomes a RenLib library.
    ExportLibrary,
    /// It becomes a table of the present rule's and size's positions.
    ExportTable,
    /// It becomes a table of every position.
    ExportWholeTable,
}

const QUERIES: [(Query, &str); 4] = [
    (Query::Moves, "YXQUERYDATABASEALL"),
    (Query::MovesAndComment, "YXQUERYDATABASEALLT"),
    (Query::Fields, "YXQUERYDATABASEONE"),
    (Query::Comment, "YXQUERYDATABASETEXT"),
];

const FILE_TASKS: [(FileTask, &str); 7] = [
    (FileTask::Open, "YXSETDATABASE"),
    (FileTask::Merge, "YXDBMERGE"),
    (FileTask::Split, "YXDBSPLIT"),
    (FileTask::ImportLibrary, "YXLIBTODB"),
    (FileTask::ExportLibrary, "YXDBTOLIB"),
    (FileTask::ExportTable, "YXDBTOTXT"),
    (FileTask::ExportWholeTable, "YXDBTOTXTALL"),
];

const FILTERS: [(Filter, &str); 8] = [
    (Filter::All, ""),
    (Filter::Wins, "w"),
    (Filter::Losses, "l"),
    (Filter::Decided, "wl"),
    (Filter::Undecided, "nonwl"),
    (Filter::Results, "wld"),
    (Filter::NoResults, "nonwld"),
    (Filter::DecidedWithoutLength, "wlnostep"),
];

/// The command whose argument is a quoted text of any number of lines.
pub(super) const EDIT_COMMENT: &str = "YXEDITTEXTDATABASE";
const EDIT_FIELDS: &str = "YXEDITTVDDATABASE";
const EDIT_LABEL: &str = "YXEDITLABELDATABASE";
const SET_BEST: &str = "YXSETBESTMOVEDATABASE";
const CLEAR_BEST: &str = "YXCLEARBESTMOVEDATABASE";
const DELETE: &str = "YXDELETEDATABASEONE";
const DELETE_MOVES: &str = "YXDELETEDATABASEALL";

fn named<T: Copy>(names: &[(T, &str)], name: &str) -> Option<T> {
    names.iter().find(|&&(_, known)| known == name).map(|&(item, _)| item)
}

fn name_of<T: PartialEq>(names: &[(T, &'static str)], item: T) -> &'static str {
    names.iter().find(|(known, _)| *known == item).expect("every item is listed").1
}

impl DatabaseCommand {
    /// Whether `name` is followed by a path. If so, whether the rest of its line is its argument.
    pub(super) fn takes_path(name: &str) -> Option<bool> {
        match name {
            EDIT_COMMENT | EDIT_FIELDS | EDIT_LABEL | DELETE_MOVES => Some(true),
            SET_BEST | CLEAR_BEST | DELETE => Some(false),
            _ => named(&QUERIES, name).map(|_| false),
        }
    }

    /// The command for a `name` that [takes a path](DatabaseCommand::takes_path).
    pub(super) fn with_path(
        name: &str,
        argument: &str,
        path: Vec<Move>,
    ) -> Result<DatabaseCommand, WireError> {
        if let Some(query) = named(&QUERIES, name) {
            return Ok(DatabaseCommand::Query(query, path));
        }
        let edit = match name {
            EDIT_COMMENT => Edit::Comment(intact(argument)?.into()),
            EDIT_FIELDS => fields(argument)?,
            EDIT_LABEL => {
                let (point, text) = split_word(argument);
                Edit::Label(parse_point(point)?, intact(text)?.into())
            }
            SET_BEST | CLEAR_BEST => Edit::BestMove(name == SET_BEST),
            DELETE => Edit::Delete,
            _ => delete_moves(argument)?,
        };
        Ok(DatabaseCommand::Edit(edit, path))
    }
}

impl FileTask {
    pub(super) fn named(name: &str) -> Option<FileTask> {
        named(&FILE_TASKS, name)
    }

    pub(super) fn on(self, file: &str) -> Result<DatabaseCommand, WireError> {
        match intact(file).map(str::trim) {
            Ok("") => Err(WireError::expected("a file's name", file)),
            file => Ok(DatabaseCommand::File(self, file?.into())),
        }
        .map_err(|error| error.within(name_of(&FILE_TASKS, self)))
    }
}

/// Text in a Windows code page has lost its characters by now, and must not be stored so.
fn intact(text: &str) -> Result<&str, WireError> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(WireError::expected("text in UTF-8", text));
    }
    Ok(text)
}

fn fields(text: &str) -> Result<Edit, WireError> {
    let parse = || {
        let numbers: Vec<i64> = text.split_whitespace().map(integer).collect::<Option<_>>()?;
        let [mask @ 0..=7, tag, value @ -30_000..=30_000, depth @ -8192..=8191] = numbers[..] else {
            return None;
        };
        let tag = i8::try_from(tag).ok().filter(|&tag| tag == -1 || tag.cast_unsigned().is_ascii_graphic());
        Some(Edit::Fields {
            tag: if mask & 1 == 0 { None } else { Some(tag?) },
            value: (mask & 2 != 0).then_some(value as i16),
            depth: (mask & 4 != 0).then_some(depth as i16),
        })
    };
    let expected = "a mask, an ASCII tag's code or -1, a value within 30000 and a depth within 8191";
    parse().ok_or_else(|| WireError::expected(expected, text))
}

/// A filter that is not understood is an error, because any guess might delete too much.
fn delete_moves(text: &str) -> Result<Edit, WireError> {
    let lower = text.to_ascii_lowercase();
    let (word, rest) = split_word(&lower);
    let name = word.strip_suffix("recursive").unwrap_or(word);
    let filter = match name {
        "wlinstep" => rest.parse().ok().map(Filter::DecidedWithin),
        _ => named(&FILTERS, name).filter(|_| rest.is_empty()),
    };
    let filter = filter.ok_or_else(|| WireError::expected("a filter such as wl or wlinstep 30", text))?;
    Ok(Edit::DeleteMoves { filter, recursive: name != word })
}

/// A text between quotes, as both ends of the wire write a comment.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The command's head, without its path.
impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Edit::Fields { tag, value, depth } => {
                let mask =
                    u8::from(tag.is_some()) + 2 * u8::from(value.is_some()) + 4 * u8::from(depth.is_some());
                write!(
                    f,
                    "{EDIT_FIELDS} {mask} {} {} {}",
                    tag.unwrap_or(-1),
                    value.unwrap_or(0),
                    depth.unwrap_or(0)
                )
            }
            Edit::Comment(ref text) => write!(f, "{EDIT_COMMENT} {}", quoted(text)),
            Edit::Label(point, ref text) => write!(f, "{EDIT_LABEL} {} {text}", Pair(point.into())),
            Edit::BestMove(is_best) => f.write_str(if is_best { SET_BEST } else { CLEAR_BEST }),
            Edit::Delete => f.write_str(DELETE),
            Edit::DeleteMoves { filter, recursive } => {
                let suffix = if recursive { "recursive" } else { "" };
                match filter {
                    Filter::DecidedWithin(plies) => write!(f, "{DELETE_MOVES} wlinstep{suffix} {plies}"),
                    _ => write!(f, "{DELETE_MOVES} {}{suffix}", name_of(&FILTERS, filter)),
                }
            }
        }
    }
}

impl fmt::Display for DatabaseCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DatabaseCommand::Query(query, path) => {
                write_block(f, name_of(&QUERIES, *query), path.iter().copied().map(Pair))
            }
            DatabaseCommand::Edit(edit, path) => write_block(f, edit, path.iter().copied().map(Pair)),
            DatabaseCommand::File(task, file) => write!(f, "{}\n{file}", name_of(&FILE_TASKS, *task)),
            DatabaseCommand::Save => f.write_str("YXSAVEDATABASE"),
            DatabaseCommand::Check => f.write_str("YXDBCHECK"),
        }
    }
}
