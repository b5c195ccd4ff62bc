//! `kagetsu show`.

use std::process::ExitCode;

use anyhow::Result;
use kagetsu::{Summary, files::Notes};
use serde::Serialize;

use crate::{
    batch::NoOptions,
    diagram::{self, Diagram},
    input::{Given, PositionArgs},
    output::{self, Format},
};

/// Draw a position, with Black's forbidden points, the result, and a file's comment and branches
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Number the stones in the order they were played
    #[arg(long)]
    numbers: bool,
    #[command(flatten)]
    format: Format,
}

/// The JSON of a position, with what its file says there.
#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    notes: Option<Notes>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.position.answer_each(
        &NoOptions {},
        args.format,
        |Given { position, record, is_stored, .. }, _, format| {
            let notes = Some(record.notes(position.moves().len()))
                .filter(|notes| *is_stored && *notes != Notes::default());
            if format.json {
                return output::json(&Shown { summary: position.summary(), notes });
            }
            let (diagram, notes) = (Diagram::new(position), notes.unwrap_or_default());
            let mut lines =
                vec![diagram::captioned(position, &if args.numbers { diagram.numbered() } else { diagram })];
            lines.extend(notes.comment.as_deref().map(output::printable));
            lines.extend(output::labels(&notes.labels));
            lines
                .extend(notes.branches.first().map(|_| format!("Next: {}", output::spaced(&notes.branches))));
            output::text(lines.join("\n"))
        },
    )
}
