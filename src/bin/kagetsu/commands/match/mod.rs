//! `kagetsu match`.

mod args;
mod progress;
mod save;
mod text;

use std::{env, path::Path, process::ExitCode};

use anyhow::{Context, Result, ensure};
pub use args::Args;
use kagetsu_arena::{Header, Log, Permits, Program, Results, ResultsFile, Roster, Runner, Shard, Summary};
use kagetsu_records::OutputFile;
use progress::Progress;

use crate::{interrupt, output};

pub fn run(args: Args) -> Result<ExitCode> {
    let results = match args.report.split_first() {
        Some((first, others)) => merge(&args, Results::merge(first, others)?)?,
        None => play(&args)?,
    };
    if args.format.json {
        output::json(&Summary::new(&results))?;
    } else {
        output::text(text::summary(&results))?;
    }
    Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { ExitCode::SUCCESS })
}

fn merge(args: &Args, results: Results) -> Result<Results> {
    args.save.check(args.report.iter().map(AsRef::as_ref).collect())?.save(&results)?;
    if results.duplicates > 0 {
        output::warn(format_args!(
            "{} games appear again; each counts once, as first found",
            results.duplicates
        ));
    }
    if let Some(name) = &results.changed_program {
        output::warn(format_args!("the program of {name} is not the same build in all files"));
    }
    if args.format.json {
        results.games()?.try_for_each(|record| output::json(&record?))?;
    }
    Ok(results)
}

fn play(args: &Args) -> Result<Results> {
    let runner = prepare(args)?;
    let path = args.play.results.clone().unwrap_or_else(|| runner.header.file_name().into());
    let permits = Permits { amend: args.play.amend, mixed_builds: args.play.mixed_builds };
    let (mut results_file, changes) = ResultsFile::open(&path, &runner.header, permits)?;
    changes.iter().for_each(output::note);
    let others = args.play.openings.iter().chain(&args.play.log);
    let saver = args.save.check(others.chain([&path]).map(AsRef::as_ref).collect())?;
    let (played, remaining) = (results_file.tally().games(), runner.remaining(results_file.tally()));
    let file = path.display();
    output::note(match (played, remaining) {
        (0, _) => format!("Games are saved in {file}."),
        (_, 0) => {
            format!("{file} holds this match already. To play it again, delete the file or name another.")
        }
        _ => format!("Resuming {file}, which holds {played} games."),
    });
    announce(&runner);

    let mut progress = Progress::new(&runner.header, played, remaining, args.format);
    runner.run(&mut results_file, interrupt::stop(), |record, tally| progress.show(record, tally))?;
    drop(progress);
    if interrupt::was_pressed() {
        output::note("Stopped. The same command resumes the match.");
    }
    let results = results_file.into_results();
    saver.save(&results)?;
    Ok(results)
}

fn prepare(args: &Args) -> Result<Runner> {
    let play = &args.play;
    let (plan, openings) = play.plan(&args.engines)?;
    let log = play.log.as_deref().map(|log| open_log(log, args)).transpose()?;
    let kagetsu = env::current_exe().context("cannot find Kagetsu's own executable")?;
    let roster = Roster::new(&plan, &kagetsu, log)?;
    let programs = roster.programs().map(Program::checksum).collect();
    let mut header = Header::new(plan, programs, play.games());
    (header.event, header.shard, header.sprt) = (play.event.clone(), play.shard, play.sprt);
    Ok(Runner { header, roster, openings, concurrency: play.concurrency.into(), keep_going: play.keep_going })
}

fn open_log(path: &Path, args: &Args) -> Result<Log> {
    let log = OutputFile::new(path, args.play.openings.as_deref())?;
    if let Some(results) = &args.play.results {
        ensure!(!log.is_same(&OutputFile::new(results, [])?), "the log and the results need a file each");
    }
    Ok(Log::open(path)?)
}

/// Says what would otherwise be a surprise after the games.
fn announce(runner: &Runner) {
    let Header { games, shard, sprt, plan, .. } = &runner.header;
    for (player, rule) in runner.roster.assisted().zip(plan.opening_rule().into_iter().cycle()) {
        let name = &player.name;
        output::note(format_args!("{name} does not play {rule}: Kagetsu makes its opening decisions."));
    }
    let openings = runner.openings.len() as u64;
    if (1..games / 2).contains(&openings) {
        output::warn(format_args!(
            "the openings repeat after {} games; if the games do too, the interval will be too narrow",
            2 * openings
        ));
    }
    if sprt.is_some() && *shard != Shard::WHOLE {
        output::warn("a shard plays its whole share; the SPRT is judged when the shards are merged");
    }
}
