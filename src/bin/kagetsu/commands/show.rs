//! `kagetsu show`.

use std::process::ExitCode;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{
    diagram::{self, Diagram},
    input::{Given, PositionArgs},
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

/// A request for `show` has no field but those of its position.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {}

pub fn run(args: Args) -> Result<ExitCode> {
    args.position.answer_each(&Options {}, args.format, |Given { position, .. }, _, format| {
        if format.json {
            return output::json(&position.summary());
        }
        let diagram = Diagram::new(position);
        output::text(diagram::captioned(position, &if args.numbers { diagram.numbered() } else { diagram }))
    })
}
