//! The commands that read a position, driven as users and their scripts drive them.

mod analyse;
mod book;
#[cfg(unix)]
mod browser;
mod conventions;
mod input;
#[cfg(unix)]
mod page;
mod play;
mod review;
mod show;

use std::{fs, path::Path};

use assert_cmd::Command;
use kagetsu_rules::{Move, parse_moves};
use serde_json::Value;
use tempfile::TempDir;

const KAGETSU: &str = env!("CARGO_BIN_EXE_kagetsu");

/// White's four on the g file can be blocked only at g7, which is forbidden. Black is to move.
const FORBIDDEN_BLOCK: &str = "h8g6f6g5f7g4h7g3g2a1";
/// White is to stop Black's open three on row 8.
const OPEN_THREE: &str = "h8h9i8a1j8";

/// White misses a four that Black cannot block (move 8), Black lets a three become an open four
/// (move 13), and White wins.
const CARELESS: &str = "h8g6f6g5f7g4h7m13g3l13a1k13a15j13i13n13";

/// What a run printed, and its exit code.
#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    /// Each line of standard output, as JSON.
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    fn succeeded(self) -> Run {
        assert_eq!(self.code, 0, "{self:?}");
        self
    }

    #[track_caller]
    fn assert_fails(&self, code: i32, cause: &str) {
        assert!(self.code == code && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}

fn run_with(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let output =
        Command::new(KAGETSU).args(args).env_remove("CLICOLOR_FORCE").write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(args: &[&str]) -> Run {
    run_with(args, "")
}

/// The one object that a command prints with `--json`.
#[track_caller]
fn json(args: &[&str]) -> Value {
    let [object] = run(&[args, &["--json"]].concat()).succeeded().objects().try_into().unwrap();
    object
}

/// The answers to `positions`, sent on standard input.
#[track_caller]
fn batch<'a>(args: &[&str], positions: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    let input: String = positions.into_iter().flat_map(|position| [position, "\n"]).collect();
    let answers = run_with(&[args, &["-"]].concat(), input.as_str()).succeeded().objects();
    assert_eq!(answers.len(), input.lines().count());
    answers
}

/// A file in `folder`, as an argument.
fn path(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

/// A new file in `folder`, as an argument.
fn file(folder: &TempDir, name: &str, content: &str) -> String {
    fs::write(path(folder, name), content).unwrap();
    path(folder, name)
}

/// A move list as SGF nodes.
fn sgf_moves(moves: &str) -> String {
    let node = |(played, color): (&Move, char)| {
        let point = played.point().unwrap();
        let [col, top] = [point.col(), 14 - point.row()].map(|offset| char::from(b'a' + offset as u8));
        format!(";{color}[{col}{top}]")
    };
    parse_moves(moves).unwrap().iter().zip(['B', 'W'].into_iter().cycle()).map(node).collect()
}

/// The rows of a table of outside test data, which only the ignored tests need.
fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name))
        .expect(name);
    let rows: Vec<_> = text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "{name} is empty");
    rows
}
