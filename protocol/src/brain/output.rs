//! The one place that prints.

use std::io::Write;

use crate::wire::{Reply, quoted};

/// The manager's end of standard output.
pub struct Output {
    sink: Box<dyn Write + Send>,
    closed: bool,
}

impl Output {
    pub fn new(sink: impl Write + Send + 'static) -> Output {
        Output { sink: Box::new(sink), closed: false }
    }

    /// Prints a line. A reply may quote a file, whose line breaks must not begin another reply.
    pub fn send(&mut self, reply: &Reply) {
        self.write(&reply.to_string().replace(char::is_control, " "));
    }

    /// Prints a position's comment, the one reply that may have several lines.
    pub fn comment(&mut self, text: &str) {
        // Yixin-Board takes a NUL for the end of a line, and would wait for one line more.
        self.write(&format!("MESSAGE DATABASE TEXT {}", quoted(&text.replace('\0', ""))));
    }

    /// It is one write, because qpiskvork loses a line that arrives in pieces.
    fn write(&mut self, text: &str) {
        if !self.closed {
            log::debug!("< {text}");
            let line = format!("{text}\n");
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
