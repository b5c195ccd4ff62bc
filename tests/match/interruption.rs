//! Killing the runner, and resuming.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{
    Hall, pick,
    script::{BOTTOM, PAIR, TOP},
};

const PATIENCE: Duration = Duration::from_secs(120);

/// A match of ten games that is stuck in its fourth, as long as the pipe `gate` exists. The stuck
/// engine has a child that ignores its input, and both hold the pipe open.
struct Stuck {
    hall: Hall,
    arguments: String,
    runner: Child,
    gate: mpsc::Receiver<()>,
}

impl Stuck {
    fn new() -> Stuck {
        let hall = Hall::new();
        let stick =
            "if [ $games = 4 ] && [ -p gate ]; then exec 3> gate; sleep 600 & echo >&3; wait; fi; echo 0,0";
        let (a, b) = (hall.engine("a", &[&[stick], &BOTTOM[1..]].concat()), hall.engine("b", TOP));
        hall.write("book.txt", "h8h9\nh8i9j10\nh8g7\nh8h7h6\nh8i8\n");
        let arguments =
            format!("--games 10 --nodes 1 --openings book.txt --each startup=60 timeout=600 {a} {b}");

        let path = hall.0.path().join("gate");
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        let (events, gate) = mpsc::channel();
        thread::spawn(move || {
            let mut pipe = fs::File::open(path).unwrap();
            while pipe.read(&mut [0]).unwrap() == 1 {
                events.send(()).unwrap();
            }
        });
        let mut command = hall.kagetsu(&format!("match --json {arguments}"));
        let mut runner = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        gate.recv_timeout(PATIENCE).unwrap();
        assert_eq!(BufReader::new(runner.stdout.as_mut().unwrap()).lines().take(3).count(), 3);
        Stuck { hall, arguments, runner, gate }
    }

    fn results_file(&self) -> String {
        let names = self.hall.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).find(|name| name.ends_with(".jsonl")).unwrap()
    }

    /// Checks that the engine and its child are gone, and that the same command finishes the match.
    fn resume(self) {
        assert_eq!(self.gate.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
        fs::remove_file(self.hall.0.path().join("gate")).unwrap();
        let file = self.results_file();
        let resumed = self.hall.play(&self.arguments);
        assert_eq!(resumed.each(&["game"]), ["4", "5", "6", "7", "8", "9", "10"]);
        assert_eq!(self.hall.read(&file).lines().count(), 11);

        let unbroken = self.hall.play(&format!("{} --results unbroken", self.arguments));
        let fields = ["game", "black", "moves", "winner"];
        assert_eq!(self.hall.play(&format!("--report {file}")).each(&fields), unbroken.each(&fields));
        assert_eq!(resumed.summary, unbroken.summary);
    }
}

#[test]
fn after_a_kill_no_child_lives_and_no_game_is_lost_or_repeated() {
    let mut stuck = Stuck::new();
    stuck.hall.refuses(&stuck.arguments, 1, "another run is writing to it");
    stuck.runner.kill().unwrap();
    stuck.runner.wait().unwrap();
    let file = stuck.results_file();
    stuck.hall.write(&file, &(stuck.hall.read(&file) + r#"{"game":4,"black":"b","whi"#));
    stuck.resume();
}

#[test]
fn ctrl_c_reports_the_games_so_far() {
    let mut stuck = Stuck::new();
    let signal = format!("kill -s INT {}", stuck.runner.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let summary = serde_json::from_reader(stuck.runner.stdout.take().unwrap()).unwrap();
    assert_eq!(pick(&summary, &["games", "planned", "forfeits"]), "3 10 0");
    assert_eq!(stuck.runner.wait().unwrap().code(), Some(130));
    stuck.resume();
}

#[test]
fn a_game_during_which_the_runner_was_suspended_is_played_again() {
    let hall = Hall::new();
    let freeze = "[ -e once ] || { : > once; kill -s STOP $PPID; sleep 3; kill -s CONT $PPID; }; echo 0,0";
    let (a, b) = (hall.engine("a", &[&[freeze], &BOTTOM[1..]].concat()), hall.engine("b", TOP));
    let report = hall.play(&format!("{PAIR} {a} tc=600 {b}"));
    assert_eq!(report.each(&["game", "reason"]), ["1 five", "2 five"]);
    assert!(hall.starts("a") >= 2);
}
