//! One engine's command and settings.

use std::{collections::BTreeMap, path::Path, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::Error;

/// The longest time that the protocol's 32-bit numbers can carry.
const MAX_MS: u64 = i32::MAX as u64;
/// The time a move when no limit of any kind is set.
const DEFAULT_TURN_MS: u64 = 100;
const KEYS: &str = "name, cmd, dir, tc, time, nodes, depth, threads, memory, tolerance, startup, timeout, \
                    delay, fresh, revision, option.KEY and env.KEY";

/// A clock, in milliseconds. A limit of 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The time for the game.
    pub match_ms: u64,
    /// The most for one move.
    pub turn_ms: u64,
    /// What each move adds to the time for the game.
    pub increment_ms: u64,
}

/// Reads `MATCH[/TURN][+INCREMENT]`.
impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let (limits, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (game, turn) = limits.split_once('/').unwrap_or((limits, "0"));
        let read = |part| millis(part).map_err(|_| "expected MATCH[/TURN][+INCREMENT], such as 10/2+0.1");
        let clock =
            TimeControl { match_ms: read(game)?, turn_ms: read(turn)?, increment_ms: read(increment)? };
        if clock.match_ms == 0 && clock.increment_ms > 0 {
            return Err("an increment needs a time for the match".into());
        }
        Ok(clock)
    }
}

/// An engine as it is entered in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The name in records and tables.
    pub name: String,
    /// The program and its arguments; `None` is the Kagetsu that runs the match.
    pub cmd: Option<String>,
    /// The working directory, if not the runner's.
    pub dir: Option<String>,
    /// The clock.
    pub clock: TimeControl,
    /// The limit on nodes a move; 0 is none.
    pub nodes: u64,
    /// The limit on depth; 0 is none.
    pub depth: u32,
    /// The search threads.
    pub threads: u32,
    /// The memory that the engine is told to stay within, in MiB; 0 is no limit.
    pub memory_mb: u32,
    /// How late a move may be.
    pub tolerance_ms: u64,
    /// How long the answer to `START` may take.
    pub startup_ms: u64,
    /// How long a move may take without a clock.
    pub timeout_ms: u64,
    /// A pause before each request, for engines that miss a command just after their own answer.
    #[serde(default)]
    pub delay_ms: u64,
    /// Whether each game gets a new process.
    pub fresh: bool,
    /// The keys and values of further `INFO` lines, in the order they are sent.
    pub options: Vec<(String, String)>,
    /// Environment variables to add.
    pub env: BTreeMap<String, String>,
    /// A number to raise when the engine has been mended in a way that no other setting shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
}

impl Player {
    /// Reads `KEY=VALUE` settings. Of two with one key, the later holds.
    pub fn from_settings<'a>(settings: impl IntoIterator<Item = &'a str>) -> Result<Player, Error> {
        Player::in_folder(None, settings)
    }

    /// The same, for an engine whose paths start from `folder`.
    pub(crate) fn in_folder<'a>(
        folder: Option<&Path>,
        settings: impl IntoIterator<Item = &'a str>,
    ) -> Result<Player, Error> {
        let mut player = Player {
            name: String::new(),
            cmd: None,
            dir: None,
            clock: TimeControl::default(),
            nodes: 0,
            depth: 0,
            threads: 1,
            memory_mb: 350,
            tolerance_ms: 1000,
            startup_ms: 10_000,
            timeout_ms: 60_000,
            delay_ms: 0,
            fresh: false,
            options: Vec::new(),
            env: BTreeMap::new(),
            revision: None,
        };
        for setting in settings {
            player.set(setting, folder).map_err(|fault| Error::Setting(format!("{setting:?}: {fault}")))?;
        }
        if player.name.is_empty() {
            player.name = player.default_name(folder);
        }
        if !player.has_clock() && player.nodes == 0 && player.depth == 0 {
            player.clock.turn_ms = DEFAULT_TURN_MS;
        }
        Ok(player)
    }

    fn set(&mut self, setting: &str, folder: Option<&Path>) -> Result<(), String> {
        let (key, value) = setting.split_once('=').ok_or("expected KEY=VALUE, such as cmd=./pbrain-name")?;
        if setting.contains(char::is_control) {
            return Err("a setting cannot hold a line break or another control character".into());
        }
        match key.split_once('.').unwrap_or((key, "")) {
            ("name", "") => self.name = value.trim().into(),
            ("cmd", "") => self.cmd = split_command(value, folder).map(|_| Some(value.into()))?,
            ("dir", "") => self.dir = Some(value.into()),
            ("tc", "") => self.clock = value.parse()?,
            ("time", "") => self.clock.turn_ms = millis(value)?,
            ("nodes", "") => self.nodes = number(value)?,
            ("depth", "") => self.depth = number(value)?,
            ("threads", "") => self.threads = positive(number(value)?)?,
            ("memory", "") => self.memory_mb = number(value)?,
            ("tolerance", "") => self.tolerance_ms = millis(value)?,
            ("startup", "") => self.startup_ms = positive(millis(value)?)?,
            ("timeout", "") => self.timeout_ms = positive(millis(value)?)?,
            ("delay", "") => self.delay_ms = millis(value)?,
            ("fresh", "") => self.fresh = value.parse().map_err(|_| "expected true or false")?,
            ("revision", "") => self.revision = Some(number(value)?),
            ("option", name) if !name.is_empty() => {
                self.options.retain(|(earlier, _)| earlier != name);
                self.options.push((name.into(), value.into()));
            }
            ("env", name) if !name.is_empty() => self.env.extend([(name.into(), value.into())]),
            _ => return Err(format!("there is no such key; the keys are {KEYS}")),
        }
        Ok(())
    }

    /// The program's file name, without what every Gomocup engine's has.
    fn default_name(&self, folder: Option<&Path>) -> String {
        let Some(Ok(words)) = self.cmd.as_deref().map(|command| split_command(command, folder)) else {
            return "Kagetsu".into();
        };
        let file = words[0].rsplit(['/', '\\']).next().unwrap_or_default();
        file.trim_start_matches("pbrain-").trim_end_matches(".exe").into()
    }

    /// The Kagetsu that decides this engine's openings. It has the same limits but its own clock.
    pub(crate) fn deputy(&self) -> Player {
        let kagetsu = Player::from_settings([]).expect("the defaults are valid");
        Player {
            name: format!("Kagetsu for {}", self.name),
            clock: self.clock,
            nodes: self.nodes,
            depth: self.depth,
            threads: self.threads,
            memory_mb: self.memory_mb,
            tolerance_ms: kagetsu.timeout_ms,
            timeout_ms: self.timeout_ms.max(kagetsu.timeout_ms),
            ..kagetsu
        }
    }

    /// Whether the engine can lose on time.
    pub fn has_clock(&self) -> bool {
        self.clock != TimeControl::default()
    }
}

/// A command's words, at least one. Quotes hold a word together. A backslash is no escape, since
/// Windows paths are full of them, and the path of a file needs no quotes.
pub(crate) fn split_command(command: &str, folder: Option<&Path>) -> Result<Vec<String>, String> {
    if folder.unwrap_or(Path::new("")).join(command).is_file() {
        return Ok(vec![command.into()]);
    }
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in command.chars() {
        match (quote, c) {
            (None, ' ') => words.extend(word.take()),
            (None, '"' | '\'') => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            _ if quote == Some(c) => quote = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    match quote {
        Some(quote) => Err(format!("a {quote} is never closed")),
        None if words.is_empty() => Err("the command is empty".into()),
        None => Ok(words),
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| "expected a whole number".into())
}

fn positive<T: Default + PartialEq>(value: T) -> Result<T, String> {
    if value == T::default() { Err("it must be above 0".into()) } else { Ok(value) }
}

/// Reads seconds, or a time with its unit. It rounds up, because 0 would mean no limit.
fn millis(text: &str) -> Result<u64, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.and_then(|time| time.as_micros().div_ceil(1000).try_into().ok())
        .filter(|&millis| millis <= MAX_MS)
        .ok_or_else(|| "expected a time such as 0.5, 300ms or 2m, of at most 24 days".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_read_in_seconds_or_with_units() {
        let clock = |match_ms, turn_ms, increment_ms| Ok(TimeControl { match_ms, turn_ms, increment_ms });
        assert_eq!("10/2+0.1".parse(), clock(10_000, 2000, 100));
        assert_eq!("3m+20ms".parse(), clock(180_000, 0, 20));
        assert_eq!("0/0.0001".parse(), clock(0, 1, 0));
        for bad in ["", "10/", "-1", "0+1", "1e30", "1/2/3"] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_command_is_split_at_spaces_outside_quotes() {
        let words = split_command(r#""C:\My Engines\a.exe"  --book='x "y"' ''"#, None).unwrap();
        assert_eq!(words, [r"C:\My Engines\a.exe", r#"--book=x "y""#, ""]);
        assert_eq!(split_command("a 'b", None).unwrap_err(), "a ' is never closed");
    }

    #[test]
    fn later_settings_win_and_a_player_always_has_a_name_and_a_limit() {
        let player = Player::from_settings(["nodes=5", "option.a=1", "nodes=7", "option.a=x=y"]).unwrap();
        assert_eq!((player.name.as_str(), player.nodes, player.has_clock()), ("Kagetsu", 7, false));
        assert_eq!(player.options, [("a".into(), "x=y".into())]);
        let player = Player::from_settings([r"cmd=bin\pbrain-wine.exe -q"]).unwrap();
        assert_eq!((player.name.as_str(), player.clock.turn_ms), ("wine", 100));
    }
}
