//! The engine's end of the wire.
//!
//! One thread, the [`session`], obeys the commands strictly in order, searches included, and is the
//! only one to print. Another, the [`inbox`], reads ahead of it, and all it can do to the session is
//! cut a search short. So every command is answered, once and in order, however the input is timed.

mod clock;
mod database;
mod dispatch;
mod inbox;
mod openings;
mod output;
mod progress;
mod refusal;
mod resources;
mod session;
mod settings;
mod stones;
mod think;

use std::{
    io::{self, BufReader, Read, Write},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use self::{inbox::Inbox, output::Output, session::Session};

/// After `END`, how long the session may spend on one command before it is left behind. It can be
/// stuck on a pipe that nobody reads, and managers kill the process after half a second.
const PATIENCE: Duration = Duration::from_millis(300);
/// A search with one thread runs on the session's stack.
const SESSION_STACK: usize = 32 << 20;

/// What the two threads tell the one that waits for them.
enum Event {
    EndRead,
    Obeyed,
    Finished,
}

/// Reports [`Event::Finished`] when dropped, so after a panic too.
struct Finish(Sender<Event>);

impl Drop for Finish {
    fn drop(&mut self) {
        self.0.send(Event::Finished).ok();
    }
}

/// Plays as a Gomocup brain until `END`, the end of `input`, or the closing of `output`.
///
/// It may leave a thread blocked on either stream, so the process should exit afterwards.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let (events, watched) = mpsc::channel();
    let (inbox, queue) = Inbox::new();
    let finish = Finish(events.clone());
    let session =
        thread::Builder::new().name("session".into()).stack_size(SESSION_STACK).spawn(move || {
            let mut session = Session::new(Output::new(output));
            for command in &queue {
                if session.obey(command).is_break() {
                    // A comment that was typed during the last search has waited for it.
                    queue.try_iter().for_each(|command| session.obey_unheard(command));
                    break;
                }
                finish.0.send(Event::Obeyed).ok();
            }
        })?;
    thread::Builder::new().name("inbox".into()).spawn(move || {
        if inbox.read(BufReader::new(input)) == inbox::Closing::Hurried {
            events.send(Event::EndRead).ok();
        }
    })?;
    if finishes(&watched) {
        session.join().map_err(|_| io::Error::other("the engine failed"))?;
    }
    Ok(())
}

/// Waits for the session, and returns false if it was stuck after `END`.
fn finishes(events: &Receiver<Event>) -> bool {
    let mut patience = Duration::MAX;
    loop {
        match events.recv_timeout(patience) {
            Ok(Event::EndRead) => patience = PATIENCE,
            Ok(Event::Obeyed) => {}
            Ok(Event::Finished) => return true,
            Err(_) => return false,
        }
    }
}
