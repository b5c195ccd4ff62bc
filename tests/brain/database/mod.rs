//! Yixin-Board's database. Each conversation is a process of its own, as each start of the GUI is.

mod deletes;
mod edits;
mod files;
mod searches;

use std::{fs, io::Write, path::PathBuf};

use kagetsu_rules::Point;
use tempfile::TempDir;

use crate::harness::{Brain, points, process};

/// What the GUI sends as it starts, and a small node limit.
const START: &str =
    "yxshowinfo\nSTART 15\nINFO rule 2\nINFO max_node 3000\nyxquerydatabaseallt\ndone\ninfo usedatabase 1";

/// The GUI's folder.
struct Gui(TempDir);

impl Gui {
    fn new() -> Gui {
        Gui(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn files(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().map(|entry| name(entry.unwrap())).collect();
        names.sort();
        names
    }

    /// A brain that stays running.
    fn brain(&self) -> Brain {
        let mut brain = Brain::spawn(process().current_dir(&self.0));
        brain.ok(START);
        brain
    }

    /// All that a new process prints for `commands`, without the words `MESSAGE DATABASE`.
    #[track_caller]
    fn run(&self, commands: &[&str]) -> String {
        let mut child = process().current_dir(&self.0).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{START}\n{}", commands.join("\n")).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let text = String::from_utf8(output.stdout).unwrap();
        text.split_once("OK\n").unwrap().1.replace("MESSAGE DATABASE ", "")
    }

    /// The same for commands that must all succeed.
    #[track_caller]
    fn does(&self, commands: &[&str]) -> String {
        let printed = self.run(commands);
        assert!(!printed.contains("ERROR"), "{printed}");
        printed
    }

    /// What the GUI draws after `moves`, once it has sent `commands`: each point with its tag and its label.
    #[track_caller]
    fn shows(&self, commands: &[&str], moves: &str) -> String {
        let printed = self.does(&[commands, &[&on("yxquerydatabaseall", moves)]].concat());
        let drawn = |line: &str| {
            let fields: Vec<&str> = line.split(' ').collect();
            let [x, y, tag, _, _, _, _, ref label @ ..] = fields[..] else { panic!("{line:?}") };
            let label = label.concat();
            let tag = tag.parse::<i32>().unwrap().max(0).to_be_bytes();
            let tag = String::from_utf8_lossy(&tag).replace('\0', "");
            format!("{}:{tag}:{label}", Point::new(x.parse().unwrap(), y.parse().unwrap()).unwrap())
        };
        let lines = printed.rsplit_once("REFRESH\n").unwrap().1.strip_suffix("DONE\n").unwrap().lines();
        let mut drawn: Vec<_> = lines.map(drawn).collect();
        drawn.sort();
        drawn.join(" ")
    }

    /// The last line that `query` gets for the position after `moves`.
    #[track_caller]
    fn answers(&self, commands: &[&str], query: &str, moves: &str) -> String {
        self.does(&[commands, &[&on(query, moves)]].concat()).lines().last().unwrap().into()
    }
}

/// `command` with the path of `moves`.
fn on(command: &str, moves: &str) -> String {
    let path: String =
        points(moves).iter().map(|point| format!("{},{}\n", point.col(), point.row())).collect();
    format!("{command}\n{path}done")
}

fn tag(tag: char, moves: &str) -> String {
    on(&format!("yxedittvddatabase 1 {} 0 0", u32::from(tag)), moves)
}

fn comment(text: &str, moves: &str) -> String {
    on(&format!("yxedittextdatabase \"{text}\""), moves).replacen("\"\n", "\"", 1)
}

fn label(point: &str, text: &str, moves: &str) -> String {
    let point = points(point)[0];
    on(&format!("yxeditlabeldatabase {},{} {text}", point.col(), point.row()), moves)
}
