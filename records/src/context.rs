//! What every reader shares: the user's options, the games so far, the warnings and the limits.

use kagetsu_rules::{Move, Size};

use crate::{MAX_DEPTH, MAX_GAMES, MAX_ITEMS, NodeId, Place, ReadOptions, Record, Tree};

/// Further warnings are only counted: a large database may have thousands.
const MAX_WARNINGS: usize = 20;

pub(crate) struct Context<'a> {
    pub options: &'a ReadOptions,
    pub records: Vec<Record>,
    warnings: Vec<String>,
    warning_count: usize,
    items: usize,
}

impl Context<'_> {
    pub fn new(options: &ReadOptions) -> Context<'_> {
        Context { options, records: Vec::new(), warnings: Vec::new(), warning_count: 0, items: 0 }
    }

    /// The board of a file that names none.
    pub fn size(&self) -> Size {
        self.options.size.unwrap_or_default()
    }

    /// Takes a closure because finding a line's number costs a pass over the text.
    pub fn warn_with(&mut self, message: impl FnOnce() -> String) {
        self.warning_count += 1;
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(message());
        }
    }

    pub fn warn(&mut self, place: Place, message: &str) {
        self.warn_with(|| format!("{place}: {message}"));
    }

    /// Counts moves, stones or notes against the limit.
    pub fn spend(&mut self, items: usize) -> Result<(), String> {
        self.items += items;
        if self.items > MAX_ITEMS {
            return Err(format!("the file has more than the limit of {MAX_ITEMS} moves and notes"));
        }
        Ok(())
    }

    /// Adds a move within the limits.
    pub fn add(&mut self, tree: &mut Tree, parent: NodeId, played: Move) -> Result<NodeId, String> {
        check_depth(tree.depth(parent) + 1)?;
        self.spend(1)?;
        Ok(tree.add(parent, played))
    }

    /// A record of one line, within the limits.
    pub fn line(&mut self, size: Size, moves: &[Move]) -> Result<Record, String> {
        check_depth(moves.len())?;
        self.spend(moves.len())?;
        Ok(Record::of_line(size, moves))
    }

    /// Adds a finished game within the limits.
    pub fn push(&mut self, mut record: Record) -> Result<(), String> {
        if self.records.len() == MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} games"));
        }
        record.tree.shrink();
        record.rule = self.options.rule.or(record.rule);
        self.records.push(record);
        Ok(())
    }

    pub fn finish(mut self) -> (Vec<Record>, Vec<String>) {
        if self.warning_count > MAX_WARNINGS {
            self.warnings.push(format!("and {} more warnings", self.warning_count - MAX_WARNINGS));
        }
        (self.records, self.warnings)
    }
}

pub(crate) fn check_depth(moves: usize) -> Result<(), String> {
    if moves > MAX_DEPTH {
        return Err(format!("a line of play is longer than the limit of {MAX_DEPTH} moves"));
    }
    Ok(())
}
