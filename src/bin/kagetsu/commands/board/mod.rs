//! `kagetsu board`.

mod page;
mod server;

use std::{
    net::{Ipv4Addr, TcpListener},
    process::ExitCode,
};

use anyhow::{Context, Result};
use kagetsu::board::Host;
use serde::Serialize;

use crate::{
    input::PositionArgs,
    interrupt,
    output::{self, Format},
    search_args::{BookArgs, EngineArgs},
};

/// Open a board in the browser, to analyse, solve, play and review
///
/// The page is served to this computer only, until Ctrl-C.
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false).help("A move list, a set-up, an opening's name, a procedure in words, a share link or a game file to open")))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The port to listen on, or 0 for any free one; the browser keeps your work for each port
    #[arg(long, value_name = "N", default_value_t = 15015)]
    port: u16,
    /// Only print the address, and do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Address<'a> {
    url: &'a str,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let start = args.position.is_named().then(|| args.position.given()).transpose()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port))
        .with_context(|| format!("cannot listen on port {} (--port N chooses another)", args.port))?;
    let mut engine = args.engine.engine();
    let book = args.book.open(&mut engine)?;
    let mut host = Host::new(engine);
    if let Some(start) = start {
        host.start_with(&start.record, start.after)?;
    }

    let (url, stop) = (format!("http://{}/", listener.local_addr()?), interrupt::stop());
    if args.format.json {
        output::json(&Address { url: &url })?;
    } else {
        output::text(format_args!("The board is at {url} (Ctrl-C stops it)"))?;
    }
    if !args.no_open
        && let Err(cause) = open::that_detached(&url)
    {
        output::warn(format_args!("cannot open a browser: {cause}"));
    }
    server::serve(listener, host, book, stop)?;
    Ok(ExitCode::SUCCESS)
}
