//! `kagetsu match`, as organisers run it.

#[cfg(unix)]
#[path = "../cli/browser.rs"]
mod browser;
#[cfg(unix)]
mod changes;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod conduct;
#[cfg(unix)]
mod config;
#[cfg(unix)]
mod evidence;
#[cfg(unix)]
mod exports;
#[cfg(unix)]
mod interruption;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod procedures;
#[cfg(unix)]
mod results;
#[cfg(unix)]
mod script;
mod self_play;

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// A folder that matches are run in.
struct Hall(TempDir);

/// The output of `--json`.
struct Report {
    games: Vec<Value>,
    summary: Value,
    notes: String,
}

impl Hall {
    fn new() -> Hall {
        Hall(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `kagetsu` with `arguments`, which are split at spaces. A `~` stands for a space within one.
    fn kagetsu(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kagetsu"));
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    /// The standard output and standard error of a command that exits with `code`.
    fn run(&self, arguments: &str, code: i32) -> (String, String) {
        let output = self.kagetsu(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{arguments}\n{out}\n{err}");
        (out, err)
    }

    fn play(&self, arguments: &str) -> Report {
        let (out, notes) = self.run(&format!("match --json {arguments}"), 0);
        let mut games: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let summary = games.pop().unwrap();
        games.sort_by_key(|game| game["game"].as_u64());
        Report { games, summary, notes }
    }

    fn refuses(&self, arguments: &str, code: i32, cause: &str) {
        let (out, err) = self.run(&format!("match {arguments}"), code);
        assert!(out.is_empty() && err.contains(cause), "{arguments}\n{out}\n{err}");
    }
}

impl Report {
    /// For each game, the values of `fields`, with spaces between them.
    fn each(&self, fields: &[&str]) -> Vec<String> {
        self.games.iter().map(|game| pick(game, fields)).collect()
    }
}

/// The values at `paths`, such as `standings/0/name`, with spaces between them.
fn pick(object: &Value, paths: &[&str]) -> String {
    let text = |path: &&str| {
        let value = object.pointer(&format!("/{path}")).unwrap_or_else(|| panic!("no {path} in {object}"));
        value.as_str().map_or(value.to_string(), String::from)
    };
    paths.iter().map(text).collect::<Vec<_>>().join(" ")
}
