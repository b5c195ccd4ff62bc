//! Reads commands ahead of the session, and decides which searches each one cuts short.

use std::{
    io::BufRead,
    mem,
    sync::mpsc::{self, Receiver, SyncSender, TrySendError},
    time::Instant,
};

use kagetsu_engine::Stop;

use crate::wire::{Command, CommandParser, DatabaseCommand, FileTask, Key, WireError, Yixin, read_line};

/// Commands that may wait behind a search. No client comes near it; it bounds the memory.
const BACKLOG: usize = 1024;

/// A command, and how later ones reach the search that it may start.
pub struct QueuedCommand {
    pub command: Result<Command, WireError>,
    pub control: SearchControl,
    /// Set as soon as there is anything else to do. It ends pondering.
    pub followed: Stop,
}

/// When a search was asked for, and the flags that end it.
#[derive(Clone)]
pub struct SearchControl {
    /// The manager's clock has run since then.
    pub arrived: Instant,
    flags: StopFlags,
}

impl SearchControl {
    /// The flag for a search. One that is `endless` is also stopped by the end of input, whereas
    /// a script that has sent its last line still waits for the answer to any other.
    pub fn stop(&self, endless: bool) -> &Stop {
        if endless { &self.flags.stop_or_closed } else { &self.flags.stop }
    }

    /// Whether `END` cut the search short, so that nothing more may be printed.
    pub fn is_abandoned(&self) -> bool {
        self.flags.abandoned.is_stopped()
    }
}

/// Flags are set once and then replaced, so a stop can never reach a search asked for after it.
#[derive(Clone, Default)]
struct StopFlags {
    stop: Stop,
    stop_or_closed: Stop,
    abandoned: Stop,
}

impl StopFlags {
    fn cut(&mut self) {
        let old = mem::take(self);
        old.stop.stop();
        old.stop_or_closed.stop();
    }
}

/// What a command means for the searches asked for before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It changes nothing and has no answer, so the session need not see it.
    None,
    /// It waits its turn.
    Waits,
    /// It leaves the position of an earlier search for a move, which therefore answers now.
    Supersedes,
    /// The same, and it asks for an opening step. Yixin-Board sends positions right behind such a
    /// request and still wants a considered answer, so only a stop cuts it short.
    AsksForStep,
    /// Every search answers now.
    Stops,
    /// Every search ends without an answer.
    Ends,
}

fn effect(command: &Command) -> Effect {
    match command {
        Command::OtherInfo(..) => Effect::None,
        Command::End => Effect::Ends,
        // The second is Piskvork's "move now".
        Command::Stop | Command::Info(Key::TimeoutTurn, 0) => Effect::Stops,
        Command::Info(..) | Command::About => Effect::Waits,
        Command::Start(_) | Command::Restart | Command::Begin | Command::Board(_) => Effect::Supersedes,
        Command::Turn(_) | Command::Takeback(_) | Command::Play(_) => Effect::Supersedes,
        Command::Swap2Board(_) | Command::Opening(..) => Effect::AsksForStep,
        Command::Yixin(command) => match command {
            Yixin::Unsupported(command) if command.store.is_none() => Effect::None,
            Yixin::Unsupported(_) | Yixin::ShowInfo | Yixin::ShowForbid | Yixin::ShowHashUsage => {
                Effect::Waits
            }
            Yixin::Block(_) | Yixin::BlockUndo(_) | Yixin::BlockReset | Yixin::HashClear => Effect::Waits,
            Yixin::Database(_) => Effect::Waits,
            Yixin::Board(_) | Yixin::Nbest(_) | Yixin::SearchDefend => Effect::Supersedes,
            Yixin::BalanceOne(_) | Yixin::BalanceTwo(_) => Effect::Supersedes,
            Yixin::Swap2Step(_) | Yixin::Soosorv(_) => Effect::AsksForStep,
        },
    }
}

/// Whether the session may take its time once reading has ended.
#[derive(PartialEq, Eq)]
pub enum Closing {
    /// A manager has sent `END`, and will soon kill the process.
    Hurried,
    /// The input has ended, or the database may have work to finish, which Yixin-Board waits for.
    Patient,
}

/// The reading end of the queue of commands.
pub struct Inbox {
    queue: SyncSender<QueuedCommand>,
    moves: StopFlags,
    steps: StopFlags,
    followed: Stop,
}

impl Inbox {
    pub fn new() -> (Inbox, Receiver<QueuedCommand>) {
        let (queue, receiver) = mpsc::sync_channel(BACKLOG);
        (
            Inbox { queue, moves: StopFlags::default(), steps: StopFlags::default(), followed: Stop::new() },
            receiver,
        )
    }

    /// Reads to `END` or the end of `input`, and then closes the queue.
    pub fn read(mut self, mut input: impl BufRead) -> Closing {
        let (mut parser, mut has_database) = (CommandParser::default(), false);
        while let Ok(Some(line)) = read_line(&mut input) {
            log::debug!("> {line}");
            let Some(command) = parser.push(&line) else { continue };
            has_database |= matches!(
                command,
                Ok(Command::Info(Key::UseDatabase, 1..)
                    | Command::Yixin(Yixin::Database(DatabaseCommand::File(FileTask::Open, _))))
            );
            match command.as_ref().map_or(Effect::Waits, effect) {
                Effect::None => {}
                Effect::Ends => {
                    self.moves.abandoned.stop();
                    self.steps.abandoned.stop();
                    self.cut_all();
                    self.followed.stop();
                    return if has_database { Closing::Patient } else { Closing::Hurried };
                }
                effect => self.post(command, effect),
            }
        }
        for stop in [&self.moves.stop_or_closed, &self.steps.stop_or_closed, &self.followed] {
            stop.stop();
        }
        Closing::Patient
    }

    fn cut_all(&mut self) {
        self.moves.cut();
        self.steps.cut();
    }

    fn post(&mut self, command: Result<Command, WireError>, effect: Effect) {
        match effect {
            Effect::Stops => self.cut_all(),
            Effect::Supersedes | Effect::AsksForStep => self.moves.cut(),
            _ => {}
        }
        mem::take(&mut self.followed).stop();
        let flags = if effect == Effect::AsksForStep { &self.steps } else { &self.moves };
        let control = SearchControl { arrived: Instant::now(), flags: flags.clone() };
        let queued = QueuedCommand { command, control, followed: self.followed.clone() };
        if let Err(TrySendError::Full(queued)) = self.queue.try_send(queued) {
            // While this thread waits for room, no stop could reach the search that fills the queue.
            self.cut_all();
            self.queue.send(queued).ok();
        }
    }
}
