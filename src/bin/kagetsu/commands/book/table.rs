//! `kagetsu book table`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use kagetsu::{
    book::{Book, FourthMove, NextMove, TableOptions},
    opening::OpeningRule,
};

use super::show::tag;
use crate::{
    input::PositionArgs,
    output::{self, BOLD, Format},
};

/// List an opening's fourth moves, each with its best distinct fifth moves and how many of them hold
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.help("The opening's three stones, or its name")))]
pub struct Args {
    /// The book
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// rif, yamaguchi, soosyrv-8 or taraguchi-10 [default: POSITION's own]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    /// A fifth move holds if Black's win rate after it is at least this, from 0 to 1
    #[arg(long, value_name = "RATE", default_value_t = TableOptions::default().min_win_rate)]
    min_win_rate: f64,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (given, mut options) = (args.position.given()?, TableOptions::default());
    let rule = args.opening_rule.or(given.record.opening_rule());
    options.opening_rule = rule.context("name the opening rule with --opening-rule")?;
    options.min_win_rate = args.min_win_rate;
    let rows = Book::open_read_only(&args.book)?.table(&given.position, &options)?;
    if rows.is_empty() {
        output::note("the book values no fifth move here; `kagetsu book grow --opening-rule NAME` adds them");
    } else if args.format.json {
        rows.iter().try_for_each(output::json)?;
    } else {
        output::text(format_args!("{BOLD}Fourth  Holds  Fifth moves, with Black's win rates{BOLD:#}"))?;
        rows.iter().try_for_each(|fourth| output::text(row(fourth)))?;
        let least = output::percent(options.min_win_rate);
        output::text(format_args!(
            "\nThe moves before | hold, with {least} or more. A + means that more may."
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn row(fourth: &FourthMove) -> String {
    let word = |fifth: &NextMove| format!("{}:{}", fifth.played, tag(&fifth.value).unwrap_or_default());
    let mut words: Vec<String> = fourth.fifths.iter().map(word).collect();
    words.insert(fourth.holds, "|".into());
    let more = if fourth.complete { ' ' } else { '+' };
    format!("{:<6}  {:>4}{more}  {}", fourth.point.to_string(), fourth.holds, words.join(" "))
}
