//! The engine as Gomocup managers and Yixin-Board start it.

use std::{
    env,
    fs::File,
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;

/// Kagetsu for Piskvork, Yixin-Board and other managers: speaks the Gomocup protocol on standard
/// input and output.
///
/// Set KAGETSU_LOG_FILE to a file's name to have every line in and out added to that file.
#[derive(Parser)]
#[command(name = "pbrain-kagetsu", version)]
struct Args {
    /// Yixin-Board passes this on Windows. The output is ASCII with or without it.
    #[arg(long, hide = true)]
    force_utf8: bool,
}

fn main() -> ExitCode {
    Args::parse();
    start_log();
    match kagetsu_protocol::serve(io::stdin(), io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Piskvork reads standard error as moves, so a log goes to a file or nowhere.
fn start_log() {
    let Some(path) = env::var_os("KAGETSU_LOG_FILE").filter(|path| !path.is_empty()) else { return };
    match File::options().create(true).append(true).open(path) {
        Ok(file) => env_logger::Builder::new()
            .filter_level(log::LevelFilter::Debug)
            .format(|out, record| writeln!(out, "{}", record.args()))
            .target(env_logger::Target::Pipe(Box::new(file)))
            .init(),
        // A game is worth more than its log, and every client lets a MESSAGE pass.
        Err(error) => {
            let warning = format!("MESSAGE KAGETSU_LOG_FILE cannot be opened: {}\n", error.kind());
            io::stdout().write_all(warning.as_bytes()).ok();
        }
    }
}
