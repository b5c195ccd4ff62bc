//! `kagetsu brain`.

use std::{io, process::ExitCode};

/// Speak the Gomocup protocol on standard input and output, as pbrain-kagetsu does
#[derive(clap::Args)]
pub struct Args {
    /// Yixin-Board passes this on Windows. The output is ASCII with or without it.
    #[arg(long, hide = true)]
    force_utf8: bool,
}

pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    kagetsu_protocol::serve(io::stdin(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
