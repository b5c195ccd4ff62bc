//! Yixin-Board's commands.

use std::fmt;

use kagetsu_rules::Point;

use super::{DatabaseCommand, Stone, write_block, write_path};

/// A command of Yixin-Board's, but `YXSTOP`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Yixin {
    /// Asks for the largest thread count and hash size. Only Yixin-Board sends it.
    ShowInfo,
    /// A position, without a request for a move.
    Board(Vec<Stone>),
    /// Asks for Black's forbidden points.
    ShowForbid,
    /// Asks for a move, with this many lines shown.
    Nbest(usize),
    /// Asks for a move, with every reply valued.
    SearchDefend,
    /// Asks for the move that brings the score closest to this.
    BalanceOne(i64),
    /// Asks for the two moves that bring the score closest to this.
    BalanceTwo(i64),
    /// Points that the engine must not choose.
    Block(Vec<Point>),
    /// Points that it may choose again.
    BlockUndo(Vec<Point>),
    /// Frees every blocked point.
    BlockReset,
    /// Empties the transposition table.
    HashClear,
    /// Asks about the transposition table.
    ShowHashUsage,
    /// Step 1, 2 or 3 of Swap2, on the stones of the last `YXBOARD`.
    Swap2Step(u8),
    /// A step of the Soosyrv opening.
    Soosorv(Soosorv),
    /// A command for the database.
    Database(DatabaseCommand),
    /// A command that Kagetsu reads to its end and does not carry out.
    Unsupported(&'static Unsupported),
}

/// `YXSOOSORVSTEP1` to `YXSOOSORVSTEP6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soosorv {
    /// From 1 to 6.
    pub step: u8,
    /// The number of fifth moves declared, which comes with steps 4 and 5.
    pub declared: Option<usize>,
    /// The moves so far; in step 6 the offers follow the first four.
    pub path: Vec<Point>,
}

/// Something that a user may expect the engine to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// Positions with their values and comments, while no database is in use.
    Database,
    /// The database as a list of positions, or a table that is read back into it.
    PositionLists,
    /// Repairs to the database.
    Repairs,
    /// Lines that the search should avoid.
    BlockedPaths,
    /// Points forbidden by hand.
    ForbiddenPoints,
    /// The transposition table on disk.
    HashFiles,
}

/// What follows a command's first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tail {
    Nothing,
    /// Lines up to `DONE`.
    Path,
    /// One line, a file's name.
    File,
}

/// A command that is skipped.
#[derive(Debug, PartialEq, Eq)]
pub struct Unsupported {
    name: &'static str,
    pub(super) tail: Tail,
    /// What the user meant to store or load, unless the GUI sends the command by itself.
    pub store: Option<Store>,
}

const fn quiet(name: &'static str, tail: Tail) -> Unsupported {
    Unsupported { name, tail, store: None }
}

const fn stores(name: &'static str, tail: Tail, store: Store) -> Unsupported {
    Unsupported { name, tail, store: Some(store) }
}

static UNSUPPORTED: &[Unsupported] = &[
    quiet("YXDRAW", Tail::Nothing),
    quiet("YXRESIGN", Tail::Nothing),
    quiet("YXPRINTFEATURE", Tail::Nothing),
    quiet("YXBLOCKPATHRESET", Tail::Nothing),
    quiet("YXBLOCKPATHUNDO", Tail::Path),
    stores("YXBLOCKPATH", Tail::Path, Store::BlockedPaths),
    stores("YXFORBID", Tail::Nothing, Store::ForbiddenPoints),
    stores("YXHASHDUMP", Tail::File, Store::HashFiles),
    stores("YXHASHLOAD", Tail::File, Store::HashFiles),
    stores("YXDBTOPOS", Tail::File, Store::PositionLists),
    stores("YXTXTTODB", Tail::File, Store::PositionLists),
    stores("YXDBFIX", Tail::Nothing, Store::Repairs),
];

impl Unsupported {
    pub(super) fn named(name: &str) -> Option<&'static Unsupported> {
        UNSUPPORTED.iter().find(|command| command.name == name)
    }
}

/// The command with an empty body, since its body was not kept.
impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tail = match self.tail {
            Tail::Nothing => "",
            Tail::Path => "\nDONE",
            Tail::File => "\n",
        };
        write!(f, "{}{tail}", self.name)
    }
}

impl fmt::Display for Yixin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Yixin::ShowInfo => f.write_str("YXSHOWINFO"),
            Yixin::Board(stones) => write_block(f, "YXBOARD", stones),
            Yixin::ShowForbid => f.write_str("YXSHOWFORBID"),
            Yixin::Nbest(lines) => write!(f, "YXNBEST {lines}"),
            Yixin::SearchDefend => f.write_str("YXSEARCHDEFEND"),
            Yixin::BalanceOne(bias) => write!(f, "YXBALANCEONE {bias}"),
            Yixin::BalanceTwo(bias) => write!(f, "YXBALANCETWO {bias}"),
            Yixin::Block(points) => write_path(f, "YXBLOCK", points),
            Yixin::BlockUndo(points) => write_path(f, "YXBLOCKUNDO", points),
            Yixin::BlockReset => f.write_str("YXBLOCKRESET"),
            Yixin::HashClear => f.write_str("YXHASHCLEAR"),
            Yixin::ShowHashUsage => f.write_str("YXSHOWHASHUSAGE"),
            Yixin::Swap2Step(step) => write!(f, "YXSWAP2STEP{step}"),
            Yixin::Soosorv(Soosorv { step: 1, .. }) => f.write_str("YXSOOSORVSTEP1"),
            Yixin::Soosorv(Soosorv { step, declared, path }) => {
                let declared = declared.map(|count| format!(" {count}")).unwrap_or_default();
                write_path(f, format_args!("YXSOOSORVSTEP{step}{declared}"), path)
            }
            Yixin::Database(command) => command.fmt(f),
            Yixin::Unsupported(command) => command.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::{Command, CommandParser};

    #[test]
    fn a_skipped_command_ends_on_its_last_line() {
        for command in UNSUPPORTED {
            let mut parser = CommandParser::default();
            let mut read: Vec<_> = command.to_string().split('\n').map(|line| parser.push(line)).collect();
            assert_eq!(read.pop(), Some(Some(Ok(Command::Yixin(Yixin::Unsupported(command))))));
            assert!(read.iter().all(Option::is_none), "{command}");
        }
    }
}
