//! A brain in a child process, with the checks that hold for every conversation.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command as Process, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use kagetsu_protocol::wire::{Command, Reply, SearchLine};
use kagetsu_rules::{Game, Move, Point, Rule, Size, parse_moves};

/// Only a brain that hangs takes this long.
const HANG: Duration = Duration::from_secs(120);
/// Limits under which a search outlasts any test.
pub const AN_HOUR: &str = "INFO max_node 0\nINFO timeout_turn 3600000";
/// A position too open for any search to see to its end.
pub const QUIET: &str = "b2n13c14n3";
/// Black is to move and g10, or 6,9, is a double-three.
pub const DOUBLE_THREE: &str = "g8a1g9a3e10o1f10o3";
/// White is to move and must block Black's four at l8.
pub const FOUR: &str = "h8g8i8h9j8i7k8";

pub fn process() -> Process {
    let mut process = Process::new(env!("CARGO_BIN_EXE_pbrain-kagetsu"));
    with_pipes(process.env_remove("KAGETSU_LOG_FILE"));
    process
}

fn with_pipes(process: &mut Process) -> &mut Process {
    process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

pub fn at(name: &str) -> Move {
    name.parse().unwrap()
}

pub fn points(names: &str) -> Vec<Point> {
    parse_moves(names).unwrap().iter().filter_map(|played| played.point()).collect()
}

pub fn renju(moves: &str) -> Game {
    Game::parse(moves, Rule::Renju, Size::RENJU).unwrap()
}

/// The `BOARD` command for a move list.
pub fn board(moves: &str) -> String {
    Command::board(&parse_moves(moves).unwrap()).to_string()
}

/// Plays `played`, which must be on an empty point and no foul.
#[track_caller]
pub fn play_legal(game: &mut Game, played: Move) {
    let point = played.point().expect("a stone, not a pass");
    assert!(game.position().is_empty(point), "{point} after {game}");
    assert!(game.position().allows(game.side(), point), "{point} is a foul after {game}");
    game.play_on(played).unwrap();
}

/// Polls until `holds` does.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < HANG, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Waits for a clean exit: status 0 and nothing on standard error.
#[track_caller]
pub fn exits_cleanly(child: &mut Child) {
    eventually("the brain exits", || child.try_wait().unwrap().is_some());
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert_eq!((child.wait().unwrap().code(), errors.as_str()), (Some(0), ""));
}

pub struct Brain {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<Vec<u8>>,
    /// The `MESSAGE` and `INFO` lines that came before the last answer.
    pub remarks: Vec<Reply>,
}

impl Brain {
    pub fn launch() -> Brain {
        Brain::spawn(&mut process())
    }

    pub fn spawn(process: &mut Process) -> Brain {
        let mut child = with_pipes(process).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            output.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Brain { input: child.stdin.take(), child, lines, remarks: Vec::new() }
    }

    /// A brain on an empty Renju board, with a small node limit.
    pub fn started() -> Brain {
        let mut brain = Brain::launch();
        brain.ok("START 15");
        brain.send("INFO max_node 2000");
        brain
    }

    /// The same, once it knows that it is talking to Yixin-Board.
    pub fn under_yixin() -> Brain {
        let mut brain = Brain::started();
        brain.ok("info show_detail 3\nyxshowinfo\nINFO rule 2\nstart 15");
        brain
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends lines in one write.
    pub fn send(&mut self, text: &str) {
        self.write(format!("{text}\n").as_bytes());
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line, which must be short, ASCII and in exactly the protocol's form.
    #[track_caller]
    pub fn line(&mut self) -> Option<Reply> {
        let line = match self.lines.recv_timeout(HANG) {
            Err(RecvTimeoutError::Timeout) => panic!("the brain hangs after {:?}", self.remarks),
            line => String::from_utf8(line.ok()?).unwrap(),
        };
        assert!(line.len() < 1000 && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{line:?}");
        let reply: Reply = line.parse().unwrap();
        assert_eq!(reply.to_string(), line);
        Some(reply)
    }

    /// The next line that is no remark, or `None` if the output ends first.
    #[track_caller]
    fn next_answer(&mut self) -> Option<Reply> {
        self.remarks.clear();
        loop {
            match self.line()? {
                remark @ (Reply::Message(_) | Reply::Search(_) | Reply::Detail(_)) => {
                    self.remarks.push(remark)
                }
                answer => return Some(answer),
            }
        }
    }

    #[track_caller]
    pub fn answer(&mut self) -> Reply {
        self.next_answer().expect("an answer")
    }

    #[track_caller]
    pub fn ask(&mut self, text: &str) -> Reply {
        self.send(text);
        self.answer()
    }

    #[track_caller]
    pub fn ok(&mut self, text: &str) {
        assert_eq!(self.ask(text), Reply::Ok, "{text}");
    }

    #[track_caller]
    pub fn next_move(&mut self) -> Move {
        match self.answer() {
            Reply::Move(played) => played,
            other => panic!("expected a move, got {other}"),
        }
    }

    #[track_caller]
    pub fn moves(&mut self, text: &str) -> Move {
        self.send(text);
        self.next_move()
    }

    /// Sends `text`, which must get one `ERROR` that contains `cause`.
    #[track_caller]
    pub fn refuses(&mut self, text: &str, cause: &str) {
        let answer = self.ask(text);
        assert!(matches!(&answer, Reply::Error(why) if why.contains(cause)), "{text}: {answer}");
        self.has_no_answer();
    }

    /// Checks that nothing sent so far has an answer still to come, and collects the remarks.
    #[track_caller]
    pub fn has_no_answer(&mut self) {
        let answer = self.ask("ABOUT");
        assert!(matches!(answer, Reply::About(_)), "a surplus answer: {answer}");
    }

    /// Waits until a search has reported progress.
    #[track_caller]
    pub fn is_searching(&mut self) {
        loop {
            match self.line().unwrap() {
                Reply::Search(_) => return,
                Reply::Message(_) | Reply::Detail(_) => {}
                answer => panic!("the search ended with {answer}"),
            }
        }
    }

    /// The last remark before the last answer, which must be the search's result.
    #[track_caller]
    pub fn result(&self) -> &SearchLine {
        match self.remarks.last() {
            Some(Reply::Search(line)) => line,
            other => panic!("expected a search line, got {other:?}"),
        }
    }

    /// The remarks that are `MESSAGE`s other than search lines.
    pub fn messages(&self) -> Vec<String> {
        let text = |remark: &Reply| if let Reply::Message(text) = remark { Some(text.clone()) } else { None };
        self.remarks.iter().filter_map(text).collect()
    }

    /// The answers up to the end of output, after which the brain must exit cleanly.
    #[track_caller]
    pub fn last_answers(&mut self) -> Vec<Reply> {
        let answers = std::iter::from_fn(|| self.next_answer()).collect();
        exits_cleanly(&mut self.child);
        answers
    }

    /// Ends a conversation in which every answer has been read.
    #[track_caller]
    pub fn end(mut self) {
        self.send("END");
        assert_eq!(self.last_answers(), []);
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
