//! `kagetsu match`.

mod args;
mod progress;
mod text;

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow};
pub use args::Args;
use kagetsu_arena::{Error, Event, Exporter, Header, Permits, Results, ResultsFile, Runner, Shard, Summary};
use kagetsu_records::Warning;
use progress::Progress;

use crate::{
    interrupt,
    output::{self, Format},
};

pub fn run(args: Args) -> Result<ExitCode> {
    match args.report.split_first() {
        Some((first, others)) => merge(&args, &Results::merge(first, others)?)?,
        None if args.run.check => return check(&args.event()?, args.format),
        None => play(&args, &args.event()?).map_err(with_cure)?,
    }
    Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { ExitCode::SUCCESS })
}

fn merge(args: &Args, results: &Results) -> Result<()> {
    let exporter = Exporter::new(args.exports(), args.report.iter().map(PathBuf::as_path))?;
    exporter.write(results)?.iter().for_each(output::warn);
    results.changes.iter().for_each(output::note);
    if results.duplicates > 0 {
        let count = results.duplicates;
        output::warn(format_args!("{count} games appear again; each counts once, as first found"));
    }
    if args.format.json {
        results.games()?.try_for_each(|record| output::json(&record?))?;
    }
    report(results, args.format)
}

fn check(event: &Event, format: Format) -> Result<ExitCode> {
    let mut all_fit = true;
    for checkup in event.check(&own_executable()?, warn_of_openings(event))? {
        all_fit &= checkup.ok;
        if format.json { output::json(&checkup)? } else { output::text(text::checkup(&checkup))? }
    }
    Ok(if all_fit { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn play(args: &Args, event: &Event) -> Result<()> {
    let runner = event.runner(&own_executable()?, warn_of_openings(event))?;
    let path = event.results.clone().unwrap_or_else(|| runner.header.file_name().into());
    let amend = args.run.amend || args.run.config.is_some();
    let permits = Permits { amend, mixed_builds: args.run.mixed_builds };
    let (mut file, changes) = ResultsFile::open(&path, &runner.header, permits)?;
    changes.iter().for_each(output::note);
    let exporter =
        Exporter::new(event.exports(), event.inputs().chain(event.log.as_deref()).chain([&*path]))?;
    let (played, remaining) = (file.tally().games(), runner.remaining(file.tally()));
    announce(&runner, &path, played, remaining);

    let mut progress = Progress::new(&runner.header, played, remaining, args.format);
    let ended = runner.run(&mut file, interrupt::stop(), |record, tally| progress.show(record, tally));
    drop(progress);
    if interrupt::was_pressed() {
        output::note("Stopped. The same command resumes the match.");
    }
    // However the run has ended, the games that were played are written out and reported.
    let results = file.into_results();
    exporter.write(&results)?.iter().for_each(output::warn);
    ended.and(report(&results, args.format))
}

fn report(results: &Results, format: Format) -> Result<()> {
    let Results { header, tally, .. } = results;
    if let Some(name) = &results.changed_program {
        output::warn(format_args!("the program of {name} is not the same build in all games"));
    }
    if results.set_aside > 0 {
        output::note(format_args!(
            "{} games of withdrawn or mended entrants are left out.",
            results.set_aside
        ));
    }
    let first = &tally.encounters()[0];
    if first.repeated_pairs > 0 && header.sprt.is_some_and(|test| test.verdict(&first.pairs).is_none()) {
        output::warn(format_args!(
            "the SPRT has no verdict: games are repeated, and only {} are distinct; give it more openings",
            tally.distinct_games()
        ));
    }
    if format.json { output::json(&Summary::new(results)) } else { output::text(text::summary(results)) }
}

fn own_executable() -> Result<PathBuf> {
    env::current_exe().context("cannot find Kagetsu's own executable")
}

fn warn_of_openings(event: &Event) -> impl Fn(&Warning) {
    let file = event.openings.clone().unwrap_or_default();
    move |warning| output::warn(format_args!("{}: {warning}", file.display()))
}

/// Adds what the user can do about an error.
fn with_cure(error: anyhow::Error) -> anyhow::Error {
    let cure = match error.downcast_ref() {
        Some(Error::Forfeits { .. }) => {
            "--check tries each engine, and --keep-going plays on. Once the engine is mended, other \
             settings or a higher `revision` replay its games"
        }
        Some(Error::DifferentEntrants { .. }) => {
            "--amend changes the entrants, and keeps the games of the others"
        }
        Some(Error::DifferentMatch { .. }) => "--results names another file",
        Some(Error::ChangedProgram { .. }) => {
            "--mixed-builds keeps its games, a higher `revision` in its settings replays them, and \
             --results names another file"
        }
        _ => return error,
    };
    anyhow!("{error}\n{cure}.")
}

/// Says where the games go, and what would otherwise be a surprise after them.
fn announce(runner: &Runner, results: &Path, played: u64, remaining: u64) {
    let Header { games, shard, sprt, plan, .. } = &runner.header;
    let file = results.display();
    output::note(match (played, remaining) {
        (0, _) => format!("Games are saved in {file}."),
        (_, 0) => {
            format!("{file} holds this match already. To play it again, delete the file or name another.")
        }
        _ => format!("Resuming {file}, which holds {played} games."),
    });
    for (player, rule) in runner.roster.assisted().zip(plan.opening_rule().into_iter().cycle()) {
        let name = &player.name;
        output::note(format_args!("{name} does not play {rule}: Kagetsu makes its opening decisions."));
    }
    let openings = runner.openings.len() as u64;
    if (1..games / 2).contains(&openings) {
        output::warn(format_args!(
            "the openings repeat after {} games; a game that repeats too is no new evidence",
            2 * openings
        ));
    }
    if sprt.is_some() && *shard != Shard::WHOLE {
        output::warn("a shard plays its whole share; the SPRT is judged when the shards are merged");
    }
}
