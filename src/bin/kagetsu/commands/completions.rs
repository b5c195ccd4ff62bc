//! `kagetsu completions`.

use std::{any::TypeId, process::ExitCode};

use anyhow::Result;
use clap::{Arg, CommandFactory, builder::PossibleValuesParser};
use clap_complete::Shell;
use kagetsu::{Color, Rule, opening::OpeningRule};

use crate::{Cli, output};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut command = with_names(Cli::command());
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "kagetsu", &mut script);
    output::stream(|out| Ok(out.write_all(&script)?))?;
    Ok(ExitCode::SUCCESS)
}

fn with_names(command: clap::Command) -> clap::Command {
    command.mut_args(suggest_names).mut_subcommands(with_names)
}

/// Lists the usual names for a flag whose own parser takes other spellings too, and so lists none.
fn suggest_names(flag: Arg) -> Arg {
    let kind = flag.get_value_parser().type_id();
    // `match` has the arena's own types for rules.
    let names = if kind == TypeId::of::<Rule>() || kind == TypeId::of::<kagetsu_rules::Rule>() {
        Rule::ALL.iter().map(|rule| rule.name()).collect()
    } else if kind == TypeId::of::<OpeningRule>()
        || kind == TypeId::of::<kagetsu_rules::opening::OpeningRule>()
    {
        OpeningRule::all().map(|rule| &*rule.to_string().leak()).collect()
    } else if kind == TypeId::of::<Color>() {
        Color::ALL.map(Color::name).to_vec()
    } else {
        return flag;
    };
    flag.value_parser(PossibleValuesParser::new(names))
}
