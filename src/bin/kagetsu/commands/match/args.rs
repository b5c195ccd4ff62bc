//! The flags of `match`, and the event that they describe.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, value_parser};
use kagetsu_arena::{EngineSettings, Event, Exports, GameCount, Player, Shard, Sprt, Streak};
use kagetsu_rules::{Rule, Size, opening::OpeningRule};

use crate::output::Format;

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
  kagetsu match --sprt 0,20 --engine name=more nodes=4000 --engine name=less nodes=2000
  kagetsu match --config cup.toml --check
  kagetsu match --config cup.toml --html cup.html";

/// Play a match or a tournament between Gomocup engines
///
/// Every game is saved as it ends, and the same command resumes a match that was cut short.
#[derive(clap::Args)]
#[command(after_help = ENGINE_KEYS)]
#[command(group = ArgGroup::new("named").multiple(true).args(["results", "config"]))]
pub struct Args {
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    terms: TermsArgs,
    /// Play nothing, but merge these results files of one match and report on them
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Output")]
    #[arg(conflicts_with_all = ["RunArgs", "TermsArgs", "engine"])]
    pub report: Vec<PathBuf>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten, next_help_heading = "Output")]
    pub format: Format,
    #[command(flatten)]
    exports: ExportArgs,
}

/// The flags that may be given beside an event file, and then take precedence over it.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Take the event from this TOML file: its name, engines, clock and openings
    #[arg(long, value_name = "FILE", conflicts_with_all = ["TermsArgs", "engine"])]
    pub config: Option<PathBuf>,
    /// Play nothing, but try each engine's protocol and say what is wrong
    #[arg(long)]
    pub check: bool,
    /// Games for each two players; an even number [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N")]
    games: Option<GameCount>,
    /// Games to play at once [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Event::MAX_CONCURRENCY.into()))]
    concurrency: Option<u16>,
    /// Stop once the first engine's lead is shown to be ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA][,normalized]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play only this share of the games
    #[arg(long, value_name = "I/N", default_value_t, hide_default_value = true)]
    shard: Shard,
    /// Play on when an engine keeps forfeiting
    #[arg(long)]
    keep_going: bool,
    /// Let the engines differ from those in the results file: add, withdraw or mend some
    #[arg(long, requires = "named")]
    pub amend: bool,
    /// Keep the games of an engine whose program has changed since it played them
    #[arg(long, requires = "named")]
    pub mixed_builds: bool,

    /// The event's name, for the files that are written
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    event: Option<String>,
    /// The file that games are added to [default: named after the event file, or kagetsu-match-ID.jsonl]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    results: Option<PathBuf>,
    /// Add every line exchanged with the engines to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    log: Option<PathBuf>,
}

/// The flags that decide how the games are played. An event file takes their place.
#[derive(clap::Args)]
struct TermsArgs {
    /// The first engine meets each of the others [default: everyone meets everyone]
    #[arg(long)]
    gauntlet: bool,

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
    openings: Option<PathBuf>,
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
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct ExportArgs {
    /// Write all the games to this SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write each game to this folder, as NUMBER.psq
    #[arg(long, value_name = "FOLDER")]
    psq: Option<PathBuf>,
    /// Write the results to this PGN file, for BayesElo or Ordo
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write one page to publish, with the standings and every game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub fn event(&self) -> Result<Event> {
        let run = &self.run;
        let event = match &run.config {
            Some(path) => Event::read(path, run.shard)?,
            None => Event { engines: self.engines.0.clone(), shard: run.shard, ..self.terms.event() },
        };
        let Exports { sgf, psq, pgn, html } = self.exports();
        Ok(Event {
            name: run.event.clone().or(event.name),
            games: run.games.or(event.games),
            concurrency: run.concurrency.or(event.concurrency),
            sprt: run.sprt.or(event.sprt),
            keep_going: run.keep_going || event.keep_going,
            results: run.results.clone().or(event.results),
            log: run.log.clone().or(event.log),
            sgf: sgf.or(event.sgf),
            psq: psq.or(event.psq),
            pgn: pgn.or(event.pgn),
            html: html.or(event.html),
            ..event
        })
    }

    pub fn exports(&self) -> Exports {
        let ExportArgs { sgf, psq, pgn, html } = &self.exports;
        Exports { sgf: sgf.clone(), psq: psq.clone(), pgn: pgn.clone(), html: html.clone() }
    }
}

impl TermsArgs {
    fn event(&self) -> Event {
        Event {
            gauntlet: self.gauntlet,
            each: EngineSettings(self.each.clone()),
            tc: self.tc.clone(),
            time: self.time.clone(),
            nodes: self.nodes.clone(),
            depth: self.depth.clone(),
            threads: self.threads.clone(),
            rule: Some(self.rule),
            size: Some(self.size),
            openings: self.openings.clone(),
            shuffle: self.shuffle,
            opening_rule: self.opening_rule,
            seed: Some(self.seed),
            draw_after: self.draw_after,
            allow_pass: self.allow_pass,
            adjudicate_win: self.adjudicate_win,
            adjudicate_draw: self.adjudicate_draw,
            ..Event::default()
        }
    }
}

/// The settings after each `--engine`. Clap's derive would run them all together.
struct Engines(Vec<EngineSettings>);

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
        Ok(Engines(engines.map(|settings| EngineSettings(settings.cloned().collect())).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Engines::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

fn parse_setting(setting: &str) -> Result<String, kagetsu_arena::Error> {
    Player::from_settings([setting]).map(|_| setting.into())
}

fn shorthand(key: &'static str) -> impl Fn(&str) -> Result<String, kagetsu_arena::Error> + Clone {
    move |value| parse_setting(&format!("{key}={value}")).map(|_| value.into())
}
