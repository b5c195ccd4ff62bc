//! Lines into commands.

use std::mem;

use kagetsu_rules::{Point, Size};

use super::{
    Command, Key, Soosorv, Stone, Unsupported, WireError, Yixin, entries, integer, opening::parse_step,
    parse_move, parse_point, quote, split_word, yixin::Tail,
};

/// Enough for the largest board filled by one side while the other passes.
const MAX_BODY_LINES: usize = 2 * Size::MAX.area() + 2;
/// Several times the longest line that a body needs, so that a body's memory is bounded.
const MAX_BODY_LINE: usize = 8 * 1024;

type Parsed = Result<Command, WireError>;

/// Collects a manager's lines until they make a command.
///
/// A body is always read to its `DONE`, however wrong it is, so its lines are never taken for
/// commands and it causes one error. Only `END` breaks into it.
#[derive(Debug, Default)]
pub struct CommandParser(State);

#[derive(Debug, Default)]
enum State {
    #[default]
    Between,
    Body(Body),
    /// In the path of a command that is skipped.
    Path(&'static Unsupported),
    /// Before the file name of such a command.
    File(&'static Unsupported),
    /// In its quoted text.
    Text(&'static Unsupported),
}

#[derive(Debug)]
struct Body {
    name: String,
    argument: String,
    lines: Vec<String>,
    too_long: bool,
}

impl CommandParser {
    /// Takes the next line, and returns the command or the error that it completes, if any.
    pub fn push(&mut self, line: &str) -> Option<Parsed> {
        let (word, rest) = split_word(line);
        let alone = |name: &str| rest.is_empty() && word.eq_ignore_ascii_case(name);
        match mem::take(&mut self.0) {
            State::Between if word.is_empty() => None,
            State::Between => self.start(word, rest),
            State::File(command) => Some(Ok(skipped(command))),
            State::Text(command) => self.skip_text(command, line),
            State::Body(_) | State::Path(_) if alone("END") => Some(Ok(Command::End)),
            State::Path(command) if alone("DONE") => Some(Ok(skipped(command))),
            State::Path(command) => self.wait(State::Path(command)),
            State::Body(body) => self.extend(body, format!("{word} {rest}").trim_end()),
        }
    }

    fn wait(&mut self, state: State) -> Option<Parsed> {
        self.0 = state;
        None
    }

    fn start(&mut self, word: &str, rest: &str) -> Option<Parsed> {
        let name = word.to_ascii_uppercase();
        if let Some(command) = Unsupported::named(&name) {
            return match (command.tail, rest.strip_prefix('"')) {
                (Tail::Nothing, _) => Some(Ok(skipped(command))),
                (Tail::File, _) if !rest.is_empty() => Some(Ok(skipped(command))),
                (Tail::File, _) => self.wait(State::File(command)),
                (Tail::TextAndPath, Some(text)) => self.skip_text(command, text),
                (Tail::Path | Tail::TextAndPath, _) => self.wait(State::Path(command)),
            };
        }
        let (argument, rest) = match name.as_str() {
            "BOARD" | "YXBOARD" | "SWAP2BOARD" | "YXBLOCK" | "YXBLOCKUNDO" => ("", rest),
            "YXSOOSORVSTEP2" | "YXSOOSORVSTEP3" | "YXSOOSORVSTEP6" => ("", rest),
            "OPENING" | "YXSOOSORVSTEP4" | "YXSOOSORVSTEP5" => split_word(rest),
            _ => return Some(one_line(&name, rest).map_err(|error| error.within(&name))),
        };
        self.extend(Body { name, argument: argument.into(), lines: Vec::new(), too_long: false }, rest)
    }

    /// People who type a body often put it on one line, so `DONE` may follow entries.
    fn extend(&mut self, mut body: Body, line: &str) -> Option<Parsed> {
        let (before, last) = line.rsplit_once(char::is_whitespace).unwrap_or(("", line));
        let done = last.eq_ignore_ascii_case("DONE");
        let line = if done { before } else { line };
        if !line.is_empty() {
            body.too_long |= body.lines.len() == MAX_BODY_LINES || line.len() > MAX_BODY_LINE;
            if !body.too_long {
                body.lines.push(line.into());
            }
        }
        if done {
            Some(body.finish().map_err(|e| e.within(&body.name)))
        } else {
            self.wait(State::Body(body))
        }
    }

    /// No line end follows the closing quote: the path begins on the same line.
    fn skip_text(&mut self, command: &'static Unsupported, text: &str) -> Option<Parsed> {
        let mut escaped = false;
        let closing = text.find(|c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        let Some(closing) = closing else { return self.wait(State::Text(command)) };
        self.0 = State::Path(command);
        self.push(&text[closing + 1..])
    }
}

impl WireError {
    /// Names the command that the fault is in.
    fn within(self, command: &str) -> WireError {
        match self {
            WireError::Unknown(_) | WireError::InfoValue { .. } => self,
            _ => WireError::Malformed(format!("{command}: {self}")),
        }
    }
}

fn skipped(command: &'static Unsupported) -> Command {
    Command::Yixin(Yixin::Unsupported(command))
}

impl Body {
    fn finish(&self) -> Parsed {
        if self.too_long {
            return Err(WireError::Malformed("the list is longer than any game".into()));
        }
        Ok(match self.name.as_str() {
            "BOARD" => Command::Board(self.parse(Stone::parse)?),
            "YXBOARD" => Command::Yixin(Yixin::Board(self.parse(Stone::parse)?)),
            "SWAP2BOARD" => Command::Swap2Board(self.points()?),
            "OPENING" => self.opening()?,
            "YXBLOCK" => Command::Yixin(Yixin::Block(self.points()?)),
            "YXBLOCKUNDO" => Command::Yixin(Yixin::BlockUndo(self.points()?)),
            soosorv => {
                let step = last_digit(soosorv);
                let declared = matches!(step, 4 | 5).then(|| count(&self.argument)).transpose()?;
                Command::Yixin(Yixin::Soosorv(Soosorv { step, declared, path: self.points()? }))
            }
        })
    }

    fn opening(&self) -> Parsed {
        let rule =
            self.argument.parse().map_err(|_| WireError::expected("an opening rule", &self.argument))?;
        let step = |line: &String| match parse_step(line) {
            Err(WireError::Unknown(_)) => Err(WireError::expected("a step such as PLACE 7,7 or SWAP", line)),
            step => step,
        };
        Ok(Command::Opening(rule, self.lines.iter().map(step).collect::<Result<_, _>>()?))
    }

    fn parse<T>(&self, entry: fn(&str) -> Result<T, WireError>) -> Result<Vec<T>, WireError> {
        self.lines.iter().flat_map(|line| entries(line)).map(|text| entry(&text)).collect()
    }

    fn points(&self) -> Result<Vec<Point>, WireError> {
        self.parse(parse_point)
    }
}

fn one_line(name: &str, rest: &str) -> Parsed {
    Ok(match name {
        "START" | "RECTSTART" => Command::Start(size(rest)?),
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "TURN" => Command::Turn(parse_move(rest)?),
        "TAKEBACK" => Command::Takeback(parse_move(rest)?),
        "PLAY" => Command::Play(parse_move(rest)?),
        "INFO" => {
            let (name, value) = split_word(rest);
            match Key::named(name) {
                Some(key) => Command::Info(key, key.parse_value(value)?),
                None => Command::OtherInfo(name.into(), value.into()),
            }
        }
        "ABOUT" => Command::About,
        "STOP" | "YXSTOP" => Command::Stop,
        "END" => Command::End,
        _ => Command::Yixin(one_yixin_line(name, rest)?),
    })
}

fn one_yixin_line(name: &str, rest: &str) -> Result<Yixin, WireError> {
    let bias = || match rest {
        "" => Ok(0),
        _ => integer(rest).ok_or_else(|| WireError::expected("a score", rest)),
    };
    Ok(match name {
        "YXSHOWINFO" => Yixin::ShowInfo,
        "YXSHOWFORBID" => Yixin::ShowForbid,
        "YXNBEST" => Yixin::Nbest(count(rest)?),
        "YXSEARCHDEFEND" => Yixin::SearchDefend,
        "YXBALANCEONE" => Yixin::BalanceOne(bias()?),
        "YXBALANCETWO" => Yixin::BalanceTwo(bias()?),
        "YXBLOCKRESET" => Yixin::BlockReset,
        "YXHASHCLEAR" => Yixin::HashClear,
        "YXSHOWHASHUSAGE" => Yixin::ShowHashUsage,
        "YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3" => Yixin::Swap2Step(last_digit(name)),
        "YXSOOSORVSTEP1" => Yixin::Soosorv(Soosorv { step: 1, declared: None, path: Vec::new() }),
        _ => return Err(WireError::Unknown(quote(name))),
    })
}

fn last_digit(name: &str) -> u8 {
    name.as_bytes()[name.len() - 1] - b'0'
}

fn count(text: &str) -> Result<usize, WireError> {
    let count = integer(text).filter(|&count| count > 0).map(|count| count.try_into().unwrap_or(usize::MAX));
    count.ok_or_else(|| WireError::expected("a number from 1 up", text))
}

/// `15`, or the width and height as `15,15` or `15 15`.
fn size(text: &str) -> Result<Size, WireError> {
    let side = |text: &str| text.parse::<Size>().ok();
    let sides: Vec<_> = text.split([',', ' ', '\t']).filter(|side| !side.is_empty()).map(side).collect();
    match sides[..] {
        [Some(size)] => Ok(size),
        [Some(width), Some(height)] if width == height => Ok(width),
        [Some(_), Some(_)] => Err(WireError::Malformed("only square boards are supported".into())),
        _ => Err(WireError::expected("a board size from 5 to 22", text)),
    }
}
