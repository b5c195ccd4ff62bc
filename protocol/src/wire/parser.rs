//! Lines into commands.

use std::mem;

use kagetsu_rules::{Point, Size};

use super::{
    Command, DatabaseCommand, FileTask, Key, Soosorv, Stone, Unsupported, WireError, Yixin,
    database::EDIT_COMMENT, entries, integer, opening::parse_step, parse_move, parse_point, quote,
    split_word, yixin::Tail,
};

/// Enough for the largest board filled by one side while the other passes.
const MAX_BODY_LINES: usize = 2 * Size::MAX.area() + 2;
/// Several times the longest line that a body needs, so that a body's memory is bounded.
const MAX_BODY_LINE: usize = 8 * 1024;
/// The bytes of a comment. Yixin-Board sends no more.
const MAX_COMMENT: usize = 64 * 1024;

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
    /// In the quoted text that is a body's argument.
    Comment(Body),
    /// Before the name of a file for the database.
    FileName(FileTask),
    /// In the path of a command that is skipped.
    Path(&'static Unsupported),
    /// Before the file name of such a command.
    File(&'static Unsupported),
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
            State::Between => self.start(line),
            State::File(command) => Some(Ok(skipped(command))),
            State::FileName(task) => Some(task.on(line).map(database)),
            State::Comment(body) => self.extend_comment(body, line),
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

    fn start(&mut self, line: &str) -> Option<Parsed> {
        let (word, rest) = split_word(line);
        let name = word.to_ascii_uppercase();
        if let Some(command) = Unsupported::named(&name) {
            return match command.tail {
                Tail::File if rest.is_empty() => self.wait(State::File(command)),
                Tail::Nothing | Tail::File => Some(Ok(skipped(command))),
                Tail::Path => self.wait(State::Path(command)),
            };
        }
        if let Some(task) = FileTask::named(&name) {
            return if rest.is_empty() {
                self.wait(State::FileName(task))
            } else {
                Some(task.on(rest).map(database))
            };
        }
        if name == EDIT_COMMENT && rest.starts_with('"') {
            // Blanks at the line's end belong to the comment.
            return self.extend_comment(Body::new(name, ""), line.split_once('"')?.1);
        }
        let (argument, rest) = match name.as_str() {
            "BOARD" | "YXBOARD" | "SWAP2BOARD" | "YXBLOCK" | "YXBLOCKUNDO" => ("", rest),
            "YXSOOSORVSTEP2" | "YXSOOSORVSTEP3" | "YXSOOSORVSTEP6" => ("", rest),
            "OPENING" | "YXSOOSORVSTEP4" | "YXSOOSORVSTEP5" => split_word(rest),
            _ => match DatabaseCommand::takes_path(&name) {
                // A comment without its quotes is no point of the path, and is refused as that.
                Some(true) if name == EDIT_COMMENT => ("", line),
                Some(true) => (rest, ""),
                Some(false) => ("", rest),
                None => return Some(one_line(&name, rest).map_err(|error| error.within(&name))),
            },
        };
        self.extend(Body::new(name, argument), rest)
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
    fn extend_comment(&mut self, mut body: Body, line: &str) -> Option<Parsed> {
        let mut characters = line.chars();
        let mut keep = |character: char| {
            if body.argument.len() <= MAX_COMMENT {
                body.argument.push(character);
            }
        };
        while let Some(character) = characters.next() {
            match character {
                '"' => {
                    self.0 = State::Body(body);
                    return self.push(characters.as_str());
                }
                '\\' => keep(characters.next().unwrap_or('\\')),
                _ => keep(character),
            }
        }
        keep('\n');
        self.wait(State::Comment(body))
    }
}

fn database(command: DatabaseCommand) -> Command {
    Command::Yixin(Yixin::Database(command))
}

fn skipped(command: &'static Unsupported) -> Command {
    Command::Yixin(Yixin::Unsupported(command))
}

impl Body {
    fn new(name: String, argument: &str) -> Body {
        Body { name, argument: argument.into(), lines: Vec::new(), too_long: false }
    }

    fn finish(&self) -> Parsed {
        if self.too_long {
            return Err(WireError::Malformed("the list is longer than any game".into()));
        }
        if self.argument.len() > MAX_COMMENT {
            return Err(WireError::Malformed("the text is longer than the limit of 64 KiB".into()));
        }
        Ok(match self.name.as_str() {
            "BOARD" => Command::Board(self.parse(Stone::parse)?),
            "YXBOARD" => Command::Yixin(Yixin::Board(self.parse(Stone::parse)?)),
            "SWAP2BOARD" => Command::Swap2Board(self.points()?),
            "OPENING" => self.opening()?,
            "YXBLOCK" => Command::Yixin(Yixin::Block(self.points()?)),
            "YXBLOCKUNDO" => Command::Yixin(Yixin::BlockUndo(self.points()?)),
            name if DatabaseCommand::takes_path(name).is_some() => {
                database(DatabaseCommand::with_path(name, &self.argument, self.parse(parse_move)?)?)
            }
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
        "YXSAVEDATABASE" => Yixin::Database(DatabaseCommand::Save),
        "YXDBCHECK" => Yixin::Database(DatabaseCommand::Check),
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
