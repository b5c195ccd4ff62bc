//! Event files.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::{
    Hall, pick,
    script::{BOTTOM, IDLE, TOP},
};

const EVENT: &str = r#"
name = "Winter Cup"
games = 2
nodes = 1
openings = "books/book.txt"
draw-after = 200
sgf = "cup.sgf"
log = "cup.log"

[each]
startup = 60
tolerance = 0.5

[[engine]]
cmd = "my engines/pbrain-a"
option.style = "very bold"
option.level = 3

[[engine]]
name = "b"
cmd = "sh other/b.sh"
fresh = true
"#;

/// The folder `cup`, with the event file and three engines in folders of their own.
fn cup() -> Hall {
    let hall = Hall::new();
    let root = hall.0.path();
    for (name, moves, path) in
        [("a", BOTTOM, "my engines/pbrain-a"), ("b", TOP, "other/b.sh"), ("c", IDLE, "c.sh")]
    {
        hall.engine(name, moves);
        let path = root.join("cup").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{}", hall.read(&format!("{name}.sh")))).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    fs::create_dir(root.join("cup/books")).unwrap();
    hall.write("cup/books/book.txt", "h9h10\nh9i10\n");
    hall.write("cup/cup.toml", EVENT);
    hall
}

#[test]
fn paths_start_from_the_file_and_each_engine_from_its_own_folder() {
    let hall = cup();
    let report = hall.play("--config cup/cup.toml");
    assert_eq!(report.each(&["black", "opening", "reason"]), ["a h9h10 five", "b h9h10 five"]);
    assert_eq!((hall.starts("cup/my engines/a"), hall.starts("cup/other/b")), (1, 2));
    assert!(hall.read("cup/cup.sgf").contains("EV[Winter Cup]"));
    let log = hall.read("cup/cup.log");
    assert!(log.find("a < INFO style very bold").unwrap() < log.find("a < INFO level 3").unwrap());
    assert!(hall.read("cup/cup.jsonl").contains(r#""tolerance_ms":500,"startup_ms":60000"#));

    // The event goes on wherever its folder is moved, and a flag takes precedence over the file.
    fs::rename(hall.0.path().join("cup"), hall.0.path().join("moved")).unwrap();
    assert_eq!(hall.play("--config moved/cup.toml --games 4 --sgf here.sgf").each(&["game"]), ["3", "4"]);
    assert_eq!(hall.read("here.sgf").matches("EV[Winter Cup]").count(), 4);
    hall.play("--config moved/cup.toml --games 4 --shard 2/2");
    assert_eq!(hall.play("--report moved/cup-2of2.jsonl").each(&["game"]), ["3", "4"]);
}

#[test]
fn editing_the_file_changes_the_entrants() {
    let hall = cup();
    hall.play("--config cup/cup.toml");
    let with_c = format!("{EVENT}\n[[engine]]\nname = 'c'\ncmd = 'c.sh'\ndir = 'books'\n");
    hall.write("cup/cup.toml", &format!("\u{feff}{}", with_c.replace('\n', "\r\n")));
    let report = hall.play("--config cup/cup.toml");
    assert_eq!(report.each(&["black", "white"]), ["a c", "c a", "b c", "c b"]);
    assert!(report.summary["games"] == 6 && hall.starts("cup/books/c") == 1);

    // It is the script that makes b what it is, and not the shell that runs it.
    hall.write("cup/other/b.sh", &(hall.read("cup/other/b.sh") + "\n# A new build"));
    hall.refuses("--config cup/cup.toml", 1, "the program of b has changed");
    hall.write("cup/cup.toml", &with_c.replace("fresh = true", "revision = 2"));
    let report = hall.play("--config cup/cup.toml");
    assert_eq!(report.each(&["black", "white"]), ["a b", "b a", "b c", "c b"]);
    assert_eq!(pick(&report.summary, &["games", "planned"]), "6 6");
}

#[test]
fn a_fault_in_the_file_is_named_before_anything_is_played() {
    let hall = cup();
    for (old, new, cause) in [
        ("games = 2", "gmaes = 2", "unknown field `gmaes`"),
        ("games = 2", "games = 3", "line 3"),
        ("games = 2", "rule = 'caro'", "line 3"),
        ("games = 2", "games = [2]", "expected a string or a number"),
        ("games = 2", "concurrency = 0", "concurrency runs from 1 to 1024"),
        ("games = 2", "opening-rule = 'rif'", "cannot be used together"),
        ("draw-after = 200", "draw-after = 0", "must be above 0"),
        ("nodes = 1", "tc = 'soon'", "cup.toml: \"tc=soon\": expected MATCH"),
        ("fresh = true", "games = 4", "engine 2: \"games=4\": there is no such key"),
        ("fresh = true", "env.A = [1]", "env.A: expected a string"),
        ("name = \"b\"", "name = 'a'", "two engines are called a"),
        ("other/b.sh", r"other\new.sh", "control character"),
        ("cup.sgf", "cup.toml", "it is an input"),
        ("cup.log", "books/book.txt", "it is an input"),
        (&EVENT[EVENT.rfind("[[engine]]").unwrap()..], "", "2 to 256 engines, not 1"),
        ("games = 2", &" ".repeat(1 << 20), "up to 1 MiB"),
    ] {
        hall.write("cup/cup.toml", &EVENT.replace(old, new));
        hall.refuses("--config cup/cup.toml", 1, cause);
    }
    assert!(!hall.0.path().join("cup/other/b.starts").exists());
    hall.refuses("--config gone.toml", 1, "gone.toml: ");
    for flag in ["--engine", "--tc 1", "--rule renju", "--report r"] {
        hall.refuses(&format!("--config cup/cup.toml {flag}"), 2, "cannot be used with");
    }
}
