//! `kagetsu show`.

use std::process::ExitCode;

use anyhow::Result;

use crate::{
    diagram::{self, Diagram},
    input::PositionArgs,
    output::{self, Format},
};

/// Draw a position, with Black's forbidden points and the result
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

pub fn run(args: Args) -> Result<ExitCode> {
    args.position.answer_each(args.format, |position, format| {
        if format.json {
            return output::json(&position.summary());
        }
        let diagram = Diagram::new(position);
        output::text(diagram::captioned(position, &if args.numbers { diagram.numbered() } else { diagram }))
    })
}
