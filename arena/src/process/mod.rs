//! An engine's process, as lines in and out. Nothing that it does can block the caller.
//!
//! Each of its three pipes has a thread, because that is the one way to time out on every system.

mod group;
mod log;
mod program;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::Ordering,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use group::Group;
use kagetsu_engine::Stop;
pub use log::Log;
use log::Tap;
pub(crate) use program::Launcher;
pub use program::Program;

use crate::{Error, Player};

/// The longest line that an engine may send, in bytes.
pub(crate) const MAX_LINE: usize = 64 * 1024;
/// How often a wait looks at its stop flag.
pub(crate) const POLL: Duration = Duration::from_millis(50);
/// The lines, or requests, that may wait in a queue.
const QUEUE: usize = 256;
/// How long an engine gets to exit by itself.
const GRACE: Duration = Duration::from_secs(1);

/// A wait that wakes this much too late shows that the runner was suspended, as by Ctrl-Z.
const OVERSLEEP: Duration = Duration::from_secs(2);

/// The wait for one answer.
pub(crate) struct Wait {
    deadline: Instant,
    /// Whether the time matters even short of the deadline.
    on_the_clock: bool,
    last_awake: Instant,
}

impl Wait {
    pub fn new(start: Instant, allowance: Duration, on_the_clock: bool) -> Wait {
        Wait { deadline: start + allowance, on_the_clock, last_awake: start }
    }

    /// Whether the runner has slept through time that the engine would be blamed for.
    fn is_spoilt(&mut self) -> bool {
        let now = Instant::now();
        let slept = now - std::mem::replace(&mut self.last_awake, now);
        slept > OVERSLEEP && (self.on_the_clock || now > self.deadline)
    }
}

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    Deadline,
    Closed,
    EndlessLine,
    /// The match is being stopped, or the wait was spoilt.
    Interrupted,
}

/// When a line arrived, and its text unless it was too long.
type Arrival = (Instant, Option<String>);

/// A running engine. Dropping it kills it, and all that it has started.
pub(crate) struct Process {
    child: Child,
    _group: Group,
    input: Option<SyncSender<String>>,
    output: Receiver<Arrival>,
    last_error: Arc<Mutex<String>>,
    error_reader: thread::JoinHandle<()>,
    tap: Arc<Tap>,
}

impl Process {
    pub fn spawn(
        player: &Player,
        program: &Program,
        launcher: &Launcher,
        game: u64,
    ) -> Result<Process, Error> {
        let tap = Arc::new(Tap { log: launcher.log.clone(), name: player.name.clone(), game: game.into() });
        let mut command = program.command(player);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Group::spawn(&mut command)
            .and_then(|(group, child)| Process::attach(group, child, tap))
            .map_err(|cause| program::cannot_start(player, program.path(), cause))
    }

    fn attach(group: Group, mut child: Child, tap: Arc<Tap>) -> io::Result<Process> {
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped")
        };
        let (input, requests) = mpsc::sync_channel::<String>(QUEUE);
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;

        let (arrivals, output) = mpsc::sync_channel(QUEUE);
        read_lines(stdout, '>', tap.clone(), move |line, whole| {
            arrivals.send((Instant::now(), whole.then_some(line))).is_ok() && whole
        })?;

        let last_error = Arc::new(Mutex::new(String::new()));
        let shared = last_error.clone();
        let error_reader = read_lines(stderr, '!', tap.clone(), move |line, _| {
            if !line.trim().is_empty() {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
            true
        })?;
        Ok(Process { child, _group: group, input: Some(input), output, last_error, error_reader, tap })
    }

    /// Names the game in the log from now on.
    pub fn set_game(&self, game: u64) {
        self.tap.game.store(game, Ordering::Relaxed);
    }

    /// Sends one or more lines.
    pub fn send(&self, mut lines: String) {
        self.tap.write('<', &lines);
        lines.push('\n');
        // An engine that has died or stopped reading shows it by not answering.
        let _ = self.input.as_ref().map(|input| input.try_send(lines));
    }

    /// The next line, if it arrives in time, and when it did.
    pub fn receive(&self, wait: &mut Wait, stop: &Stop) -> Result<(Instant, String), Silence> {
        while !stop.is_stopped() {
            let left = wait.deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(POLL)) {
                _ if wait.is_spoilt() => break,
                Ok((at, _)) if at > wait.deadline => return Err(Silence::Deadline),
                Ok((at, line)) => return line.map(|line| (at, line)).ok_or(Silence::EndlessLine),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Closed),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(Silence::Deadline),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Silence::Interrupted)
    }

    /// What became of an engine whose output has closed, and the last line of its standard error.
    pub fn post_mortem(&mut self) -> (String, String) {
        self.await_exit();
        let fate = match self.child.try_wait() {
            Ok(Some(status)) => format!("ended with {status}"),
            _ => "closed its output".into(),
        };
        (fate, self.last_error.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// Sends `farewell`, closes the input and gives the engine a moment to exit. Returns whether it did.
    pub fn quit(mut self, farewell: String) -> bool {
        self.send(farewell);
        self.input = None;
        self.await_exit();
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    fn await_exit(&mut self) {
        let deadline = Instant::now() + GRACE;
        while Instant::now() < deadline
            && !(self.error_reader.is_finished() && matches!(self.child.try_wait(), Ok(Some(_))))
        {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Hands each line of `pipe` to `take` until that returns false. An overlong line comes in pieces
/// that are marked as not whole.
fn read_lines(
    pipe: impl Read + Send + 'static,
    mark: char,
    tap: Arc<Tap>,
    mut take: impl FnMut(String, bool) -> bool + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
        while let Ok(length @ 1..) = pipe.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut bytes) {
            let line = String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).to_string();
            tap.write(mark, &line);
            if !take(line, length < MAX_LINE || bytes.ends_with(b"\n")) {
                break;
            }
            bytes.clear();
        }
    })
}
