//! Results on standard output; progress, warnings and errors on standard error.
//!
//! Styled text may be passed to any function here: the styles reach only a terminal, and not under
//! `NO_COLOR`. Unlike `println!`, nothing here panics on a closed pipe.

use std::{
    fmt::{self, Display},
    io::{self, BufWriter, Write},
};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use kagetsu_rules::{
    Color, Game,
    opening::{Action, Step},
};
use serde_json::{Value, json};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The `--json` flag.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Format {
    /// Print JSON, one object a line
    #[arg(long)]
    pub json: bool,
}

/// Nobody reads the results any more. Pass it up, and the program ends quietly.
#[derive(Debug)]
pub struct ClosedPipe;

impl Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("standard output is closed")
    }
}

impl std::error::Error for ClosedPipe {}

/// Prints `text` and a line break.
pub fn text(text: impl Display) -> Result<()> {
    let text = format!("{text}\n");
    anstream::stdout().write_all(text.as_bytes()).map_err(name_fault)
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> Result<()> {
    let line = serde_json::to_string(value)?;
    stream(|out| Ok(writeln!(out, "{line}")?))
}

/// Lets `write` send bytes, as they are, to a buffered standard output.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out);
    out.flush().map_err(name_fault)?;
    written.map_err(|error| {
        let closed = error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed);
        if closed { ClosedPipe.into() } else { error }
    })
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn name_fault(error: io::Error) -> anyhow::Error {
    if is_closed(&error) {
        ClosedPipe.into()
    } else {
        anyhow::Error::new(error).context("cannot write to standard output")
    }
}

/// Prints a line of progress on standard error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Prints a warning on standard error.
pub fn warn(text: impl Display) {
    note(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {text}"));
}

/// Prints an error and its causes on standard error.
pub fn error(error: &anyhow::Error) {
    note(format_args!("{BAD}error:{BAD:#} {error:#}"));
}

/// A bar of `length` steps, counted in `unit`. It shows only if standard error is a terminal.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Moves or points as the strings of a JSON array.
pub fn names<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Moves or points with spaces between them.
pub fn spaced<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    names(items).join(" ")
}

/// A rate from 0 to 1, without the digits that would be noise in JSON.
pub fn rounded(rate: f64) -> f64 {
    (rate * 1e4).round() / 1e4
}

/// A rate from 0 to 1 as a whole percentage.
pub fn percent(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}

/// The `result` field: null while the game goes on.
pub fn result(game: &Game) -> Option<Value> {
    let outcome = game.outcome()?;
    Some(json!({ "winner": outcome.winner.map(Color::name), "reason": outcome.ending.name() }))
}

/// An opening step in words, such as `swap and take White`.
pub fn action(step: Step, action: &Action) -> String {
    let points = spaced(action.points());
    match action {
        Action::Swap => format!("swap and take {}", step.color_after(action)),
        Action::Stay => format!("stay {}", step.color),
        Action::Declare(count) => format!("declare {count}"),
        Action::Offer(_) => format!("offer {points}"),
        Action::Keep(_) => format!("keep {points}"),
        Action::Place(_) => format!("place {points}"),
    }
}
