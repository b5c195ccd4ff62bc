//! `kagetsu book show`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use kagetsu::{
    Position,
    book::{Book, Bound, Entry, Forced, NextMove, Tally, Value},
};

use crate::{
    batch::NoOptions,
    diagram::{self, Diagram},
    input::{Given, PositionArgs},
    output::{self, BAD, BOLD, DIM, DOUBTFUL, Format, GOOD},
};

/// Show a position's comment, and each next move's value, games and results
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false)))]
pub struct Args {
    /// The book
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let book = Book::open_read_only(&args.book)?;
    args.position.answer_each(&NoOptions {}, args.format, |Given { position, .. }, _, format| {
        let entry = book.show(position)?;
        if format.json { output::json(&entry) } else { output::text(narrate(position, &entry)) }
    })
}

fn narrate(position: &Position, entry: &Entry) -> String {
    let mut lines = vec![diagram::captioned(position, &draw(position, entry))];
    lines.extend(entry.comment.as_deref().map(output::printable));
    lines.extend(output::labels(&entry.labels));
    if entry.value != Value::default() {
        let Value { depth, nodes, .. } = entry.value;
        lines.push(format!(
            "Value for {}: {} (depth {depth}, {nodes} nodes)",
            entry.to_move,
            worth(&entry.value)
        ));
    }
    if entry.tally.games > 0 {
        lines.push(format!("Games: {} ({} for {})", entry.tally.games, results(&entry.tally), entry.to_move));
    }
    if !entry.moves.is_empty() {
        lines.push(format!("\n{BOLD}Move        Value  Depth        Nodes    Games  Results{BOLD:#}"));
        lines.extend(entry.moves.iter().map(row));
    } else if lines.len() == 1 {
        lines.push("The book has nothing on this position.".into());
    }
    lines.join("\n")
}

/// The board with each move's value, or a `+` for a move that has none.
fn draw(position: &Position, entry: &Entry) -> Diagram {
    let mut diagram = Diagram::new(position);
    for each in &entry.moves {
        let style = match (each.value.forced, each.value.win_rate) {
            (Some(Forced::Loss), _) => BAD,
            (_, None) => DIM,
            (_, Some(rate)) if Some(rate + 0.05) > entry.moves[0].value.win_rate => GOOD,
            _ => DOUBTFUL,
        };
        for point in each.played.point().into_iter().chain(each.same_as.iter().copied()) {
            diagram.label(point, tag(&each.value).unwrap_or("+".into()), style);
        }
    }
    diagram
}

/// `W7`, `L`, `D` or a win rate, in at most a few characters.
pub fn tag(value: &Value) -> Option<String> {
    let plies = value.mate.map(|plies| plies.abs().to_string()).unwrap_or_default();
    Some(match value.forced {
        Some(Forced::Win) => format!("W{plies}"),
        Some(Forced::Loss) => format!("L{plies}"),
        Some(_) => "D".into(),
        None => format!("{:.0}", (100.0 * value.win_rate?).clamp(1.0, 99.0)),
    })
}

fn worth(value: &Value) -> String {
    let rate = value.score.map(|score| format!("{:.1}%", 100.0 * score.win_rate())).unwrap_or_default();
    match (tag(value).filter(|_| value.forced.is_some()), value.bound) {
        (Some(tag), _) => format!("{tag} {}", if value.proved { "proved" } else { "seen" }),
        (_, Some(Bound::Upper)) => format!("<= {rate}"),
        (_, Some(Bound::Lower)) => format!(">= {rate}"),
        _ => rate,
    }
}

fn results(tally: &Tally) -> String {
    format!("+{} ={} -{}", tally.wins, tally.draws, tally.losses)
}

fn row(each: &NextMove) -> String {
    let shown = |number: u64| if number > 0 { number.to_string() } else { String::new() };
    let [depth, nodes, games] =
        [each.value.depth.into(), each.value.nodes, each.tally.games as u64].map(shown);
    let notes = [
        (each.tally.games > 0).then(|| results(&each.tally)),
        each.mark.map(|mark| format!("[{mark}]")),
        each.label.clone(),
        each.comment.as_deref().and_then(|comment| comment.lines().next()).map(String::from),
        (!each.same_as.is_empty()).then(|| format!("(= {})", output::spaced(&each.same_as))),
    ];
    let notes = output::printable(&notes.into_iter().flatten().collect::<Vec<_>>().join("  "));
    let (played, worth) = (each.played.to_string(), worth(&each.value));
    format!("{played:<4} {worth:>12}  {depth:>5} {nodes:>12} {games:>8}  {notes}").trim_end().into()
}
