//! An event as its organiser describes it, in flags or in a file, and the match that follows from it.

mod file;

use std::path::{Path, PathBuf};

use kagetsu_records::{OutputFile, Warning};
use kagetsu_rules::{
    Rule, Size,
    opening::{OpeningRule, Procedure},
};
use serde::Deserialize;

use crate::{
    Adjudication, Checkup, Error, Exports, Header, Log, OpeningSource, Plan, Player, Program, Roster, Runner,
    Shard, Sprt, Streak,
    openings::{read_openings, shuffle},
    process::Launcher,
};

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 100_000;

/// The games of each encounter: an even number.
#[derive(Clone, Copy, Debug)]
pub struct GameCount(u64);

impl std::str::FromStr for GameCount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<GameCount, &'static str> {
        match text.parse() {
            Ok(games @ 2..=100_000_000) if games % 2 == 0 => Ok(GameCount(games)),
            _ => Err("expected an even number from 2 to 100000000: each opening is played with both colours"),
        }
    }
}

/// One engine's settings, each as `KEY=VALUE`.
#[derive(Clone, Debug, Default)]
pub struct EngineSettings(pub Vec<String>);

/// Everything that an organiser can set. docs/tournaments.md describes the fields, which are the
/// keys of an event file. What is left out has its default.
#[expect(missing_docs, reason = "the manual describes each key")]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Event {
    pub name: Option<String>,
    #[serde(deserialize_with = "file::parsed")]
    pub games: Option<GameCount>,
    pub concurrency: Option<u16>,
    pub gauntlet: bool,
    #[serde(deserialize_with = "file::parsed")]
    pub sprt: Option<Sprt>,
    pub keep_going: bool,

    #[serde(deserialize_with = "file::parsed")]
    pub tc: Option<String>,
    #[serde(deserialize_with = "file::parsed")]
    pub time: Option<String>,
    #[serde(deserialize_with = "file::parsed")]
    pub nodes: Option<String>,
    #[serde(deserialize_with = "file::parsed")]
    pub depth: Option<String>,
    #[serde(deserialize_with = "file::parsed")]
    pub threads: Option<String>,
    pub each: EngineSettings,
    #[serde(rename = "engine")]
    pub engines: Vec<EngineSettings>,

    #[serde(deserialize_with = "file::parsed")]
    pub rule: Option<Rule>,
    #[serde(deserialize_with = "file::parsed")]
    pub size: Option<Size>,
    pub openings: Option<PathBuf>,
    pub shuffle: bool,
    #[serde(deserialize_with = "file::parsed")]
    pub opening_rule: Option<OpeningRule>,
    pub seed: Option<u64>,
    pub draw_after: Option<u16>,
    pub allow_pass: bool,
    #[serde(deserialize_with = "file::parsed")]
    pub adjudicate_win: Option<Streak>,
    #[serde(deserialize_with = "file::parsed")]
    pub adjudicate_draw: Option<Streak>,

    pub results: Option<PathBuf>,
    pub log: Option<PathBuf>,
    pub sgf: Option<PathBuf>,
    pub psq: Option<PathBuf>,
    pub pgn: Option<PathBuf>,
    pub html: Option<PathBuf>,

    /// This run's share of the games.
    #[serde(skip)]
    pub shard: Shard,
    /// The event file, if there is one.
    #[serde(skip)]
    pub source: Option<PathBuf>,
}

impl Event {
    /// The most games that are played at once.
    pub const MAX_CONCURRENCY: u16 = 1024;

    /// Finds the programs, and returns the match ready to be played. `kagetsu` is the executable of
    /// engines without a command. `warn` is told what is odd about the file of openings.
    pub fn runner(&self, kagetsu: &Path, warn: impl FnMut(&Warning)) -> Result<Runner, Error> {
        let (plan, openings) = self.plan(warn)?;
        let roster = Roster::new(&plan, self.launcher(kagetsu)?)?;
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.map_or(default_games, |games| games.0);
        let header = Header::new(plan, roster.programs().map(Program::checksum).collect(), games);
        let header = Header { event: self.name.clone(), shard: self.shard, sprt: self.sprt, ..header };
        let concurrency = self.concurrency.unwrap_or(1).into();
        Ok(Runner { header, roster, openings, concurrency, keep_going: self.keep_going })
    }

    /// Tries each engine's protocol, as the iterator is advanced.
    pub fn check(
        &self,
        kagetsu: &Path,
        warn: impl FnMut(&Warning),
    ) -> Result<impl Iterator<Item = Checkup> + 'static, Error> {
        let ((plan, _), launcher) = (self.plan(warn)?, self.launcher(kagetsu)?);
        Ok((0..plan.players.len()).map(move |index| Checkup::of(&plan.players[index], &plan, &launcher)))
    }

    /// The files to write once the games are over.
    pub fn exports(&self) -> Exports {
        let Event { sgf, psq, pgn, html, .. } = self.clone();
        Exports { sgf, psq, pgn, html }
    }

    /// The files that describe the event, which no output may replace.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.source.iter().chain(&self.openings).map(PathBuf::as_path)
    }

    fn folder(&self) -> Option<&Path> {
        self.source.as_deref()?.parent()
    }

    fn launcher(&self, kagetsu: &Path) -> Result<Launcher, Error> {
        let open = |path: &Path| {
            let log = OutputFile::new(path, self.inputs()).map_err(Error::output)?;
            if let Some(results) = &self.results
                && log.is_same(&OutputFile::new(results, []).map_err(Error::output)?)
            {
                return Err(Error::Setting("the log and the results need a file each".into()));
            }
            Ok(Log::open(path)?.into())
        };
        let log = self.log.as_deref().map(open).transpose()?;
        Ok(Launcher { kagetsu: kagetsu.into(), folder: self.folder().map(Path::to_path_buf), log })
    }

    /// The match, and its openings if they come from a file.
    fn plan(&self, warn: impl FnMut(&Warning)) -> Result<(Plan, Vec<String>), Error> {
        let (rule, size, seed) =
            (self.rule.unwrap_or_default(), self.size.unwrap_or_default(), self.seed.unwrap_or(1));
        let mut list = Vec::new();
        let openings = if let Some(path) = &self.openings {
            list = read_openings(path, rule, size, warn)?;
            if self.shuffle {
                shuffle(&mut list, seed);
            }
            OpeningSource::list(&list)
        } else if let Some(opening_rule) = self.opening_rule {
            Procedure::new(opening_rule, rule, size).map_err(|fault| self.fault(fault))?;
            OpeningSource::Rule(opening_rule)
        } else {
            OpeningSource::Generated
        };
        let players = self.players()?;
        let plan = Plan {
            rule,
            size,
            gauntlet: self.gauntlet && players.len() > 2,
            players,
            openings,
            seed,
            draw_after: self.draw_after.map(usize::from),
            allow_pass: self.allow_pass,
            adjudication: Adjudication { win: self.adjudicate_win, draw: self.adjudicate_draw },
        };
        plan.check_players().map_err(|fault| self.fault(fault))?;
        if self.sprt.is_some() && plan.players.len() != 2 {
            return Err(self.fault(format!("an SPRT compares two engines, not {}", plan.players.len())));
        }
        Ok((plan, list))
    }

    /// Without an event file, Kagetsu is entered until there are two engines, and a name that is
    /// taken gets a number. A file must be explicit, because its entrants may come and go.
    fn players(&self) -> Result<Vec<Player>, Error> {
        let Event { tc, time, nodes, depth, threads, .. } = self;
        let shorthands =
            [("tc", tc), ("time", time), ("nodes", nodes), ("depth", depth), ("threads", threads)];
        let shorthands =
            shorthands.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        let common: Vec<String> = shorthands.chain(self.each.0.clone()).collect();
        let read =
            |own: &[String]| Player::in_folder(self.folder(), common.iter().chain(own).map(String::as_str));
        read(&[]).map_err(|fault| self.fault(fault))?;

        let is_explicit = self.source.is_some();
        let mut players: Vec<Player> = Vec::new();
        for index in 0..self.engines.len().max(if is_explicit { 0 } else { 2 }) {
            let own = self.engines.get(index).map_or(&[][..], |settings| &settings.0);
            let mut player =
                read(own).map_err(|fault| self.fault(format!("engine {}: {fault}", index + 1)))?;
            let (wanted, mut number) = (player.name.clone(), 1);
            while !is_explicit && players.iter().any(|earlier| earlier.name == player.name) {
                number += 1;
                player.name = format!("{wanted}-{number}");
            }
            players.push(player);
        }
        Ok(players)
    }

    fn fault(&self, fault: impl ToString) -> Error {
        match &self.source {
            Some(path) => Error::file(path, fault),
            None => Error::Setting(fault.to_string()),
        }
    }
}
