//! What every reader shares: the user's options, where the games go, the warnings and the limits.

use std::ops::ControlFlow;

use kagetsu_rules::{Move, Rule, Size};

use crate::{
    Cure, MAX_DEPTH, MAX_GAMES, MAX_ITEMS, NodeId, Place, ReadOptions, Record, Tree, Warning, error::Fault,
    error::quote, limits::MAX_LINE, text::lines,
};

/// Further warnings are only counted: a large database may have thousands.
const MAX_WARNINGS: usize = 20;

/// Takes each game as it is finished.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Record) -> ControlFlow<()>;

pub(crate) struct Context<'a> {
    pub options: &'a ReadOptions,
    /// How many games have been finished.
    pub games: usize,
    sink: Sink<'a>,
    warnings: Vec<Warning>,
    warning_count: usize,
    items: usize,
}

impl<'a> Context<'a> {
    pub fn new(options: &'a ReadOptions, warnings: Vec<Warning>, sink: Sink<'a>) -> Context<'a> {
        Context { options, games: 0, sink, warning_count: warnings.len(), warnings, items: 0 }
    }

    /// The board of a file that names none.
    pub fn size(&self) -> Size {
        self.options.size.unwrap_or_default()
    }

    /// Takes a closure because finding a line's number costs a pass over the text.
    pub fn warn_with(&mut self, warning: impl FnOnce() -> Warning) {
        self.warning_count += 1;
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning());
        }
    }

    pub fn warn(&mut self, place: Place, fault: impl Into<Fault>) {
        self.warn_with(|| place.warning(fault));
    }

    /// Warns of the words in `skipped`, a part of `text` that no game holds.
    pub fn skip(&mut self, text: &str, skipped: &str) {
        if let Some((_, line)) = lines(skipped).find(|(_, line)| line.contains(char::is_alphanumeric)) {
            self.warn_with(|| Place::of_part(text, line).warning(skipped_text(line)));
        }
    }

    /// Warns of a line that no game holds, unless it is only decoration.
    pub fn skip_line(&mut self, (number, line): (usize, &str)) {
        if line.contains(char::is_alphanumeric) {
            self.warn(Place::Line(number), skipped_text(line));
        }
    }

    /// Warns that a rule's name is not understood, unless the user has named the rule.
    pub fn unknown_rule(&mut self, place: impl FnOnce() -> Place, name: &str, taken: Rule) {
        if self.options.rule.is_none() {
            let message = format!("the rule {} is not known, so the game is judged as {taken}", quote(name));
            self.warn_with(|| place().warning(Cure::Rule.of(message)));
        }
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

    /// Hands on a finished game within the limits. A sink that wants no more ends the reader with an
    /// error, which nobody sees.
    pub fn push(&mut self, mut record: Record) -> Result<(), String> {
        if self.games == MAX_GAMES {
            return Err(format!("the file has more than the limit of {MAX_GAMES} games"));
        }
        record.tree.shrink();
        record.rule = self.options.rule.or(record.rule);
        if let Some(asked) = self.options.size.filter(|&asked| self.games == 0 && asked != record.size) {
            let message =
                format!("the file's board is {0}x{0}, so the size {asked} does not apply", record.size);
            self.warn_with(|| Fault::from(message).warning());
        }
        self.games += 1;
        (self.sink)(record).continue_value().ok_or_else(|| "the reading was stopped".into())
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if self.warning_count > MAX_WARNINGS {
            let more = format!("and {} more warnings", self.warning_count - MAX_WARNINGS);
            self.warnings.push(Fault::from(more).warning());
        }
        self.warnings
    }
}

fn skipped_text(line: &str) -> String {
    format!("{} is no part of a game and was skipped: correct it or take it out", quote(line))
}

pub(crate) fn check_length(line: &str) -> Result<(), String> {
    if line.len() > MAX_LINE {
        return Err(format!("the line is longer than the limit of {} KiB", MAX_LINE >> 10));
    }
    Ok(())
}

pub(crate) fn check_depth(moves: usize) -> Result<(), String> {
    if moves > MAX_DEPTH {
        return Err(format!("a line of play is longer than the limit of {MAX_DEPTH} moves"));
    }
    Ok(())
}
