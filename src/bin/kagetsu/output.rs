//! Results on standard output; progress, warnings and errors on standard error.
//!
//! Styled text may be passed to any function here: the styles reach only a terminal, and not under
//! `NO_COLOR`. Unlike `println!`, nothing here panics on a closed pipe.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
    io::{self, BufWriter, Write},
};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use kagetsu::{
    Point,
    files::{Cure, Layout, Warning},
};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The note on a library that was written in UTF-8.
pub const NEEDS_LIB_ENCODING: &str =
    "the text is UTF-8, but RenLib expects your Windows code page: --lib-encoding NAME writes that";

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
pub fn stream<T>(write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out);
    out.flush().map_err(name_fault)?;
    written.map_err(|error| {
        let closed = error.chain().any(is_closed);
        if closed { ClosedPipe.into() } else { error }
    })
}

fn is_closed(cause: &(dyn std::error::Error + 'static)) -> bool {
    let kind = cause.downcast_ref().map(io::Error::kind);
    kind.or_else(|| cause.downcast_ref().and_then(kagetsu::Error::io_kind)) == Some(io::ErrorKind::BrokenPipe)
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

/// Prints what a reader has to say of the input called `name`.
pub fn warn_of(name: impl Display, warnings: &[Warning]) {
    warnings.iter().for_each(|warning| warn(format_args!("{name}: {}", cured(warning, warning.cure))));
}

/// Prints an error and its causes on standard error.
pub fn error(error: &anyhow::Error) {
    note(format_args!("{BAD}error:{BAD:#} {}", message(error)));
}

/// An error and its causes, with the library's options named as flags.
pub fn message(error: &anyhow::Error) -> String {
    let words = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<kagetsu::Error>() {
        Some(refusal) if refusal.option().is_some() => format!("--{refusal}"),
        Some(refusal) => cured(refusal, refusal.cure()),
        None => cause.to_string(),
    };
    error.chain().map(words).collect::<Vec<_>>().join(": ")
}

/// A reader's message, with the flag that settles it.
pub fn cured(message: impl Display, cure: Option<Cure>) -> String {
    let advice = match cure {
        Some(Cure::Format) => "`kagetsu convert --from FORMAT` names one",
        Some(Cure::Encoding) => "`kagetsu convert --encoding NAME` names the encoding",
        Some(Cure::Size) => "--size N sets the board",
        Some(Cure::Rule) => "--rule RULE names the rule",
        Some(Cure::Layout(Layout::OneGame)) => "`kagetsu convert --layout one-game` changes that",
        Some(Cure::Layout(Layout::GamePerLine)) => "`kagetsu convert --layout game-per-line` changes that",
        Some(Cure::Move(number)) => &format!("--move {number} stops there"),
        _ => return message.to_string(),
    };
    format!("{message}; {advice}")
}

/// Moves or points with spaces between them.
pub fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// A rate from 0 to 1 as a whole percentage.
pub fn percent(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}

/// `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A file's text, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

/// A line of the texts on a position's points, if it has any.
pub fn labels(labels: &BTreeMap<Point, String>) -> Option<String> {
    let words: Vec<_> = labels.iter().map(|(point, text)| format!("{point} {}", printable(text))).collect();
    (!words.is_empty()).then(|| format!("Labels: {}", words.join(", ")))
}
