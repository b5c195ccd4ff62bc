//! The loop. Its whole state is a folder, so the same command resumes it.
//!
//! Each generation has a folder: `player.weights` plays `games-*.txt`, `candidate.weights` is fitted
//! to the latest games, and `match.txt` says whether it is the next generation's player.

use std::{
    collections::HashSet,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use kagetsu_arena::Shard;
use kagetsu_eval::Weights;

use crate::{
    Setting, duel, fit,
    games::{self, Record},
    jobs, selfplay, store,
};

const PLAYER: &str = "player.weights";

#[derive(Debug, clap::Args)]
#[group(id = "cycle")]
pub struct Options {
    /// The folder of games and weights, outside the checkout
    folder: PathBuf,
    /// The first generation's player: a file, `shipped`, or `formula` to learn from nothing
    #[arg(long, value_name = "WEIGHTS", default_value = "shipped")]
    from: String,
    /// Stop after this generation
    #[arg(long, default_value_t = 1)]
    generations: u64,
    /// Games in a generation
    #[arg(long, default_value_t = 100_000)]
    games: u64,
    #[command(flatten)]
    selfplay: selfplay::Options,
    /// Fit to this many of the latest games
    #[arg(long, default_value_t = 150_000)]
    window: usize,
    /// Play only this share of the first unfinished generation's games, then stop
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    fit: fit::Options,
    #[command(flatten)]
    duel: duel::Options,
}

impl Options {
    fn generation(&self, number: u64) -> PathBuf {
        self.folder.join(format!("generation-{number:03}"))
    }
}

/// Runs the loop, and writes each generation's result to `out`.
pub fn run(setting: Setting, options: &Options, out: &mut dyn Write) -> Result<()> {
    // Only the games say which size a folder is for.
    for folder in (1..).map(|number| options.generation(number)).take_while(|folder| folder.exists()) {
        files_in(&folder)?.iter().try_for_each(|path| games::check(path, setting))?;
    }
    if !options.generation(1).join(PLAYER).exists() {
        appoint(&options.generation(1), &store::weights(&options.from, setting)?, setting)?;
    }
    for number in 1..=options.generations {
        if options.generation(number + 1).join(PLAYER).exists() {
            continue;
        }
        let setting = Setting { seed: setting.seed.wrapping_mul(1000).wrapping_add(number), ..setting };
        let folder = options.generation(number);
        let player = store::read_weights(&folder.join(PLAYER), setting)?;
        let candidate = folder.join("candidate.weights");
        if !candidate.exists() {
            eprintln!("generation {number}: self-play");
            play(setting, options, &folder, &player)?;
            if options.shard.is_some() {
                return Ok(());
            }
            eprintln!("generation {number}: fitting");
            let fitted = fit::fit(setting, &options.fit, &player, &window(setting, options, number)?)?;
            store::write_whole(&candidate, &fitted.to_bytes(setting.rule))?;
        }

        let players = [store::read_weights(&candidate, setting)?, player];
        let pairs = duel::play(setting, &options.duel, &players)?;
        let promoted = duel::promotes(&pairs);
        let verdict =
            format!("{}: {}", duel::summary(&pairs), if promoted { "promoted" } else { "not promoted" });
        store::write_whole(&folder.join("match.txt"), format!("{verdict}\n").as_bytes())?;
        appoint(&options.generation(number + 1), &players[usize::from(!promoted)], setting)?;
        writeln!(out, "generation {number}: {verdict}")?;
    }
    let best = options.generation(options.generations + 1).join(PLAYER);
    Ok(writeln!(out, "the best weights are {}", best.display())?)
}

fn appoint(folder: &Path, player: &Weights, setting: Setting) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    store::write_whole(&folder.join(PLAYER), &player.to_bytes(setting.rule))
}

/// A generation's files of games.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("games-")));
    paths.sort();
    Ok(paths)
}

/// A generation's games, from all its shards, by number and each once.
fn games_in(folder: &Path, setting: Setting) -> Result<Vec<Record>> {
    let mut games = games::read_all(&files_in(folder)?, setting)?;
    games.sort_by_key(|game| game.number);
    games.dedup_by_key(|game| game.number);
    Ok(games)
}

/// Plays those of the shard's games that no file holds yet.
fn play(setting: Setting, options: &Options, folder: &Path, player: &Weights) -> Result<()> {
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let path = folder.join(format!("games-{}-of-{}.txt", shard.number(), shard.count()));
    let mut file = games::append_to(&path, setting, &store::fingerprint(&player.to_bytes(setting.rule)))?;
    let played: HashSet<u64> = games_in(folder, setting)?.iter().map(|game| game.number).collect();
    let due =
        (0..options.games).filter(|number| shard.contains(*number) && !played.contains(number)).collect();
    let worker = || {
        let mut engine = jobs::engine(player);
        move |number| selfplay::game(setting, options.selfplay, player, &mut engine, number)
    };
    jobs::run(setting, "games", due, worker, |record| Ok(file.append(record)?))
}

/// The latest games up to generation `last`.
fn window(setting: Setting, options: &Options, last: u64) -> Result<Vec<Record>> {
    let mut games = Vec::new();
    for folder in (1..=last).rev().map(|number| options.generation(number)) {
        if games.len() < options.window {
            games.extend(games_in(&folder, setting)?);
        }
    }
    games.truncate(options.window);
    Ok(games)
}
