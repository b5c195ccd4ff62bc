//! Standard input as POSITION: a position or a JSON request on each line, or one game file.

use std::{
    io::{self, BufRead, Read},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, ensure};
use kagetsu::files::GameFile;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    input::{Given, PositionArgs},
    interrupt,
    output::{self, ClosedPipe},
    search_args::parse_time,
};

/// The longest line. The longest game, on the largest board, takes under 2 KiB.
const MAX_LINE_BYTES: usize = 64 << 10;
/// The fields that limit a search. A request that has one replaces all those of the flags.
const LIMITS: [&str; 4] = ["time_ms", "depth", "nodes", "infinite"];

/// The lines of standard input. One over the limit is an error, and is never held.
#[derive(Default)]
pub struct Lines {
    /// Whether the rest of a refused line is still to be skipped.
    is_cut: bool,
}

impl Lines {
    /// The next line, or `None` at the end or after Ctrl-C. Only the outer error ends the input.
    pub fn next(&mut self) -> Result<Option<Result<Vec<u8>>>> {
        let mut line = Vec::new();
        let read = interrupt::while_waiting(|| {
            let mut input = io::stdin().lock();
            if self.is_cut {
                input.skip_until(b'\n')?;
            }
            input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)
        });
        let length = read.transpose().context("cannot read standard input")?.unwrap_or(0);
        self.is_cut = length > MAX_LINE_BYTES && !line.ends_with(b"\n");
        let too_long = || anyhow!("the line is longer than the limit of {} KiB", MAX_LINE_BYTES >> 10);
        Ok((length > 0).then(|| if self.is_cut { Err(too_long()) } else { Ok(line) }))
    }
}

/// A line as text, without the space or the byte order mark around it.
pub fn text_of(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().into()
}

/// The options of a command whose requests have no field but those of their position.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOptions {}

/// The answer to a bad line.
#[derive(Serialize)]
struct Refusal {
    error: String,
}

/// Calls `answer`, which prints a line of JSON, for each position of standard input. An error
/// becomes that position's answer, and the exit code 1.
pub fn answer_all<O: Serialize + DeserializeOwned>(
    args: &PositionArgs,
    options: &O,
    mut answer: impl FnMut(&Given, &O) -> Result<()>,
) -> Result<ExitCode> {
    let (mut lines, mut number, mut code) = (Lines::default(), 0, ExitCode::SUCCESS);
    let mut report = |answered: Result<()>| match answered {
        Err(error) if !error.is::<ClosedPipe>() => {
            code = ExitCode::FAILURE;
            output::json(&Refusal { error: output::message(&error) })
        }
        _ => answered,
    };
    let mut has_begun = false;
    while let Some(line) = lines.next()? {
        number += 1;
        let is_first = !has_begun;
        has_begun |= !line.as_ref().is_ok_and(|line| text_of(line).is_empty());
        let name = format!("standard input, line {number}");
        match line.map(|line| (text_of(&line), line)) {
            Err(error) => report(Err(error))?,
            Ok((text, line)) if is_first && opens_a_file(&text) => {
                let file = GameFile::from_reader(line.chain(io::stdin().lock()), &args.rules.options());
                let games = file.and_then(|file| file.read_all()).context("standard input")?;
                output::warn_of("standard input", &games.warnings);
                let one = args.game.map(|number| games.record(number.get())).transpose()?;
                let records = one.map_or(&games.records[..], std::slice::from_ref);
                for record in records.iter().take_while(|_| !interrupt::was_pressed()) {
                    let name = format!("standard input, game {}", record.number());
                    report(args.replayed(record, &name).and_then(|given| answer(&given, options)))?;
                }
            }
            Ok((text, _)) if is_request(&text) => {
                let request = parse_request(&text, args, options);
                let answered = request.and_then(|(args, options)| answer(&args.typed(&name)?, &options));
                report(answered.map_err(without_flags))?;
            }
            Ok((text, _)) => {
                report(args.with_text(text).typed(&name).and_then(|given| answer(&given, options)))?
            }
        }
    }
    Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { code })
}

/// Whether `line` is the start of a game file or a drawn board. No such line is a position by
/// itself, so waiting for the rest keeps no answer back.
fn opens_a_file(line: &str) -> bool {
    let line = line.to_lowercase();
    let signs: String = line.chars().filter(|c| !c.is_whitespace()).collect();
    let is_unclosed = |open: &str, close| signs.starts_with(open) && !signs.ends_with(close);
    let row = signs.trim_matches(|c: char| c.is_ascii_digit());
    let is_row = row.chars().count() >= 5 && row.chars().all(|c| "xo.+".contains(c) || !c.is_ascii());
    let is_tag = line.starts_with('[') && line.ends_with("\"]");
    ["rule:", "abcde", "piskvorky", "<?xml"].iter().any(|start| signs.starts_with(start))
        || ["{", "("].contains(&signs.as_str())
        || is_unclosed("(;", ')')
        || is_unclosed("{[", '}')
        || is_tag
        || (is_row && row.contains(['.', '+', '·', '┌']))
}

/// A contest record starts with a brace too, but goes on with a bracket.
fn is_request(line: &str) -> bool {
    line.strip_prefix('{').is_some_and(|rest| !rest.trim_start().starts_with('['))
}

/// The position and the options of a JSON request. What it leaves out is as the flags have it.
fn parse_request<O: Serialize + DeserializeOwned>(
    text: &str,
    args: &PositionArgs,
    options: &O,
) -> Result<(PositionArgs, O)> {
    let mut request: Map<String, Value> = serde_json::from_str(text).context("the request is not JSON")?;
    request.retain(|_, value| !value.is_null());
    let position = take(&mut request, "position")?.context("the request has no position")?;
    let mut args = args.with_text(position);
    args.rules.rule = take(&mut request, "rule")?.or(args.rules.rule);
    args.rules.size = take(&mut request, "size")?.or(args.rules.size);
    args.after = take(&mut request, "move")?.or(args.after);
    if let Some(time) = request.remove("time") {
        ensure!(!request.contains_key("time_ms"), "the request has both time and time_ms");
        let time = parse_time(&time.as_str().map_or_else(|| time.to_string(), String::from));
        let time = time.map_err(|fault| anyhow!("time: {fault}"))?;
        request.insert("time_ms".into(), (time.as_secs_f64() * 1e3).into());
    }

    let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(options)?)?;
    if LIMITS.iter().any(|&limit| request.get(limit).is_some_and(|value| *value != false)) {
        fields.retain(|name, _| !LIMITS.contains(&name.as_str()));
    }
    for (name, value) in request {
        // Each is tried as it is added, so that an error can name it.
        fields.insert(name.clone(), value);
        O::deserialize(&fields).context(name)?;
    }
    Ok((args, O::deserialize(&fields)?))
}

fn take<T: DeserializeOwned>(request: &mut Map<String, Value>, name: &'static str) -> Result<Option<T>> {
    request.remove(name).map(serde_json::from_value).transpose().context(name)
}

/// A request has fields and no flags, so the library's own words for an option are the right ones.
fn without_flags(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<kagetsu::Error>() {
        Some(refusal) if refusal.option().is_some() => anyhow!("{refusal}"),
        _ => error,
    }
}
