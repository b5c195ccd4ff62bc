//! A release's promises: the flags, JSON fields and stored files in its folder beside this file.
//!
//! The trainer's tests use this module too.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

/// A copy of a release's folder, and a program of this build to try on it.
pub struct Release {
    name: String,
    folder: TempDir,
    program: PathBuf,
}

impl Release {
    /// Each release in the folder `releases`.
    pub fn all(releases: &Path, program: &str) -> Vec<Release> {
        let folders = fs::read_dir(releases).unwrap().map(|entry| entry.unwrap().path());
        let release = |original: PathBuf| {
            let folder = tempfile::tempdir().unwrap();
            copy(&original, folder.path());
            Release { name: original.display().to_string(), folder, program: program.into() }
        };
        let all: Vec<Release> = folders.filter(|path| path.is_dir()).map(release).collect();
        assert!(!all.is_empty());
        all
    }

    /// What the program prints for these arguments, in the release's folder. It must succeed.
    pub fn run(&self, words: &str) -> String {
        let mut command = Command::new(&self.program);
        command.args(words.split(' ')).current_dir(&self.folder).env_remove("CLICOLOR_FORCE");
        let output = command.output().unwrap();
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Each flag that the program's help lists, as `PROGRAM COMMAND --FLAG`.
    pub fn flags(&self) -> BTreeSet<String> {
        let (program, help) = (self.program.file_stem().unwrap().to_str().unwrap(), self.run("--help"));
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let commands = listed.map_while(|line| line.split_whitespace().next());
        let flags = |command: &str| -> Vec<String> {
            let help = self.run(&format!("{command} --help"));
            let lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
            let flags = lines.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")));
            let name = |flag: &str| flag.split(['[', '=', '.']).next().unwrap().to_owned();
            flags.map(|flag| format!("{program} {command} {}", name(flag))).collect()
        };
        commands.filter(|&command| command != "help").flat_map(flags).collect()
    }

    /// Checks that `found` has each item of the release's interface that `is_due`.
    pub fn assert_kept(&self, found: &BTreeSet<String>, is_due: impl Fn(&str) -> bool) {
        let text = fs::read_to_string(self.folder.path().join("interface.json")).unwrap();
        let mut promised: BTreeSet<String> = serde_json::from_str(&text).unwrap();
        promised.retain(|item| is_due(item));
        let lost: Vec<_> = promised.difference(found).collect();
        assert!(!promised.is_empty() && lost.is_empty(), "{} promised {lost:#?}", self.name);
    }
}

/// Whether an item of an interface is the trainer's.
pub fn is_of_trainer(item: &str) -> bool {
    item.starts_with("kagetsu-train ")
}

fn copy(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            fs::create_dir(&to).unwrap();
            copy(&from, &to);
        } else {
            fs::write(to, fs::read(from).unwrap()).unwrap();
        }
    }
}
