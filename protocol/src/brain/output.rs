//! The one place that prints.

use std::io::Write;

use crate::wire::Reply;

/// The manager's end of standard output.
pub struct Output {
    sink: Box<dyn Write + Send>,
    closed: bool,
}

impl Output {
    pub fn new(sink: impl Write + Send + 'static) -> Output {
        Output { sink: Box::new(sink), closed: false }
    }

    /// Prints a line in one write, because qpiskvork loses a line that arrives in pieces.
    pub fn send(&mut self, reply: &Reply) {
        if !self.closed {
            log::debug!("< {reply}");
            let line = format!("{reply}\n");
            self.closed = self.sink.write_all(line.as_bytes()).and_then(|()| self.sink.flush()).is_err();
        }
    }

    /// Prints a `MESSAGE`. Yixin-Board reads one that begins with INFO, DATABASE, REALTIME, SWAP2
    /// or SOOSORV, in either case, as data, so free text must begin otherwise.
    pub fn message(&mut self, text: impl Into<String>) {
        self.send(&Reply::Message(text.into()));
    }

    /// Prints nothing from now on.
    pub fn close(&mut self) {
        self.closed = true;
    }

    /// Whether nobody listens any more.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}
