//! The flags of `match`, and the match that they describe.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use kagetsu_arena::{
    Adjudication, OpeningSource, Plan, Player, Shard, Sprt, Streak,
    openings::{read_openings, shuffle},
};
use kagetsu_rules::{
    Rule, Size,
    opening::{OpeningRule, Procedure},
};

use super::save::SaveArgs;
use crate::output::Format;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 100_000;

const ENGINE_KEYS: &str = "\
Keys of --engine and --each (a time is seconds, or has a unit: 300ms):
  name=NAME         The name in tables [default: from the program's]
  cmd=COMMAND       The program and its arguments [default: this Kagetsu]
  dir=FOLDER        The working directory
  tc=10/2+0.1       The clock: MATCH[/TURN][+INCREMENT]
  time=TIME         The limit on one move [default: 0.1, if nothing else limits it]
  nodes=N depth=N   Limits on each move's search; 0 is none
  threads=N         Search threads [default: 1]
  memory=MB         The memory that the engine is told to keep within [default: 350]
  tolerance=TIME    How late a move may be [default: 1]
  startup=TIME      How long START may take [default: 10]
  timeout=TIME      How long a move may take without a clock [default: 60]
  delay=TIME        A pause before each request, off the clock [default: 0]
  fresh=true        A new process for each game
  revision=N        Raise it to replay the games of an engine that was mended outside its settings
  option.KEY=VALUE  Sends INFO KEY VALUE before each game
  env.KEY=VALUE     Sets an environment variable

Examples:
  kagetsu match --games 20
  kagetsu match --tc 10/2+0.1 --engine --engine cmd=./pbrain-rival --concurrency 2
  kagetsu match --sprt 0,20 --engine name=more nodes=4000 --engine name=less nodes=2000";

/// Play a match or a tournament between Gomocup engines
///
/// Every game is saved as it ends, and the same command resumes a match that was cut short.
#[derive(clap::Args)]
#[command(after_help = ENGINE_KEYS)]
pub struct Args {
    #[command(flatten)]
    pub play: PlayArgs,
    /// Play nothing, but merge these results files of one match and report on them
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Output")]
    #[arg(conflicts_with_all = ["PlayArgs", "engine"])]
    pub report: Vec<PathBuf>,
    #[command(flatten)]
    pub engines: Engines,
    #[command(flatten, next_help_heading = "Output")]
    pub format: Format,
    #[command(flatten)]
    pub save: SaveArgs,
}

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Games for each two players; an even number [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = parse_games)]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// The first engine meets each of the others [default: everyone meets everyone]
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine's lead is shown to be ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA][,normalized]", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Play only this share of the games
    #[arg(long, value_name = "I/N", default_value_t, hide_default_value = true)]
    pub shard: Shard,
    /// Let the engines differ from those in the results file: add, withdraw or mend some
    #[arg(long, requires = "results")]
    pub amend: bool,
    /// Play on when an engine keeps forfeiting
    #[arg(long)]
    pub keep_going: bool,
    /// Keep the games of an engine whose program has changed since it played them
    #[arg(long)]
    pub mixed_builds: bool,

    /// Settings for every engine; an engine's own take precedence
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting, help_heading = "Engines")]
    each: Vec<String>,
    /// Short for --each tc=CLOCK
    #[arg(long, value_name = "CLOCK", value_parser = shorthand("tc"), help_heading = "Engines")]
    tc: Option<String>,
    /// Short for --each time=TIME
    #[arg(long, value_parser = shorthand("time"), help_heading = "Engines")]
    time: Option<String>,
    /// Short for --each nodes=N
    #[arg(long, value_name = "N", value_parser = shorthand("nodes"), help_heading = "Engines")]
    nodes: Option<String>,
    /// Short for --each depth=N
    #[arg(long, value_name = "N", value_parser = shorthand("depth"), help_heading = "Engines")]
    depth: Option<String>,
    /// Short for --each threads=N
    #[arg(long, value_name = "N", value_parser = shorthand("threads"), help_heading = "Engines")]
    threads: Option<String>,

    /// renju, freestyle or standard (exactly five)
    #[arg(long, default_value_t, help_heading = "Games")]
    rule: Rule,
    /// The side of the board, 5 to 22
    #[arg(long, value_name = "N", default_value_t, help_heading = "Games")]
    size: Size,
    /// A file of openings, as move lists or Gomocup's offsets [default: generated from the seed]
    #[arg(long, value_name = "FILE", help_heading = "Games")]
    pub openings: Option<PathBuf>,
    /// Take the file's openings in an order drawn from the seed
    #[arg(long, requires = "openings", help_heading = "Games")]
    shuffle: bool,
    /// The engines make the opening: rif, yamaguchi, soosyrv-8, taraguchi-10, tarannikov, sakata,
    /// swap2, swap1, or none for an empty board
    #[arg(long, value_name = "NAME", conflicts_with = "openings", help_heading = "Games")]
    opening_rule: Option<OpeningRule>,
    /// The seed of the openings
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Games")]
    seed: u64,
    /// Draw once this many stones are down; Gomocup's limit is 200 [default: a full board]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), help_heading = "Games")]
    draw_after: Option<u16>,
    /// Accept -1,-1 as a pass
    #[arg(long, help_heading = "Games")]
    allow_pass: bool,
    /// End a game when both engines see one side ahead by SCORE for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES[,STONES]", help_heading = "Games")]
    adjudicate_win: Option<Streak>,
    /// Draw when both engines stay within SCORE of level for MOVES moves each, with STONES down
    #[arg(long, value_name = "SCORE,MOVES[,STONES]", help_heading = "Games")]
    adjudicate_draw: Option<Streak>,

    /// The event's name, for the files that are written
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    pub event: Option<String>,
    /// The file that games are added to [default: kagetsu-match-ID.jsonl, named after the match]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub results: Option<PathBuf>,
    /// Add every line exchanged with the engines to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub log: Option<PathBuf>,
}

impl PlayArgs {
    pub fn games(&self) -> u64 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
    }

    /// The match, and its openings if they come from a file.
    pub fn plan(&self, engines: &Engines) -> Result<(Plan, Vec<String>)> {
        let mut list = Vec::new();
        let openings = if let Some(path) = &self.openings {
            list = read_openings(path, self.rule, self.size)?;
            if self.shuffle {
                shuffle(&mut list, self.seed);
            }
            OpeningSource::list(&list)
        } else if let Some(rule) = self.opening_rule {
            Procedure::new(rule, self.rule, self.size)?;
            OpeningSource::Rule(rule)
        } else {
            OpeningSource::Generated
        };
        let players = self.players(engines)?;
        ensure!(
            self.sprt.is_none() || players.len() == 2,
            "--sprt compares two engines, not {}",
            players.len()
        );
        let plan = Plan {
            rule: self.rule,
            size: self.size,
            gauntlet: self.gauntlet && players.len() > 2,
            players,
            openings,
            seed: self.seed,
            draw_after: self.draw_after.map(usize::from),
            allow_pass: self.allow_pass,
            adjudication: Adjudication { win: self.adjudicate_win, draw: self.adjudicate_draw },
        };
        Ok((plan, list))
    }

    /// The engines named, and Kagetsu until there are two. A name that is taken gets a number.
    fn players(&self, engines: &Engines) -> Result<Vec<Player>> {
        let shorthands = [&self.tc, &self.time, &self.nodes, &self.depth, &self.threads];
        let mut players: Vec<Player> = Vec::new();
        for index in 0..engines.0.len().max(2) {
            let own = engines.0.get(index).into_iter().flatten();
            let settings = shorthands.into_iter().flatten().chain(&self.each).chain(own);
            let mut player = Player::from_settings(settings.map(String::as_str))?;
            let (wanted, mut number) = (player.name.clone(), 1);
            while players.iter().any(|earlier| earlier.name == player.name) {
                number += 1;
                player.name = format!("{wanted}-{number}");
            }
            players.push(player);
        }
        Ok(players)
    }
}

/// The settings after each `--engine`. Clap's derive would run them all together.
pub struct Engines(Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.arg(
            Arg::new("engine")
                .long("engine")
                .help("Enter an engine, with the keys listed below; Kagetsu fills the first two places")
                .help_heading("Engines")
                .display_order(0)
                .value_name("KEY=VALUE")
                .value_parser(parse_setting)
                .num_args(0..)
                .action(ArgAction::Append),
        )
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Engines::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Engines, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Engines(engines.map(|settings| settings.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Engines::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

fn parse_setting(setting: &str) -> Result<String, kagetsu_arena::Error> {
    Player::from_settings([setting]).map(|_| setting.into())
}

fn shorthand(key: &'static str) -> impl Fn(&str) -> Result<String, kagetsu_arena::Error> + Clone {
    move |value| parse_setting(&format!("{key}={value}"))
}

fn parse_games(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(games @ 2..=100_000_000) if games % 2 == 0 => Ok(games),
        _ => Err("expected an even number from 2 to 100000000: each opening is played with both colours"),
    }
}
