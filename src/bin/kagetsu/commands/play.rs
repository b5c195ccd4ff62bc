//! `kagetsu play`.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use kagetsu::{
    Color, Engine, Move,
    files::{self, Format},
    opening::{OpeningRule, Step, Task},
    play::{Choice, Game, PlayOptions, Turn},
};
use kagetsu_records::OutputFile;

use crate::{
    batch::{self, Lines},
    diagram::{self, Diagram},
    input::PositionArgs,
    interrupt,
    output::{self, BOLD, ClosedPipe, DOUBTFUL},
    search_args::{BookArgs, EngineArgs, LimitArgs, OpenBook},
};

const HELP: &str = "\
h8         place a stone
pass       place none
hint       ask the engine, at full strength
undo       take back your last move and the reply
resign     give up
save FILE  write the game; the extension chooses the format (.sgf, .psq, .txt, ...)
board      draw the board again
quit       leave";

/// Play a game against the engine in the terminal (2 seconds a move unless limited)
///
/// It starts from POSITION, or from the empty board. Type help during the game for its commands.
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false).help("A move list, a set-up, an opening's name, a procedure in words, a share link or a game file to go on from")))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your colour at the start, black or white; a swap may change it [default: that of whoever is
    /// to act]
    #[arg(long, alias = "colour")]
    color: Option<Color>,
    /// The engine's strength: from 0, a beginner's match, to 100
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u8).range(..=100))]
    strength: u8,
    /// rif, yamaguchi, soosyrv-8, taraguchi-10, tarannikov, sakata, swap2, swap1 or none [default:
    /// POSITION's own]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    /// Fix the engine's random choices [default: new ones each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    book: BookArgs,
}

struct Session<'a> {
    args: &'a Args,
    engine: Engine,
    book: OpenBook,
    game: Game,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let game = Game::new(&args.position.given()?.record, &args.options())?;
    let mut engine = args.engine.engine();
    let book = args.book.open(&mut engine)?;
    output::text(format_args!("You are {}. Type a point such as h8, or help.", game.color()))?;
    let mut session = Session { args: &args, engine, book, game };
    session.advance()?;
    let mut lines = Lines::default();
    while let Some(line) = prompt().and_then(|()| lines.next())? {
        match line.and_then(|line| session.obey(&batch::text_of(&line))) {
            Ok(true) => {}
            Ok(false) => break,
            Err(error) if error.is::<ClosedPipe>() => return Err(error),
            Err(error) => output::error(&error),
        }
    }
    Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { ExitCode::SUCCESS })
}

fn prompt() -> Result<()> {
    if io::stdin().is_terminal() {
        output::stream(|out| Ok(out.write_all(b"> ")?))?;
    }
    Ok(())
}

impl Args {
    fn options(&self) -> PlayOptions {
        let mut options = PlayOptions::default();
        (options.limits, options.strength) = (self.limits.limits(), self.strength);
        (options.color, options.opening_rule, options.after) =
            (self.color, self.opening_rule, self.position.after);
        options.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        options
    }
}

impl Session<'_> {
    /// Carries out a line of input, and returns whether to read another.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(false),
            ("help" | "?", "") => output::text(HELP)?,
            ("board", "") => self.draw()?,
            ("save", name) => self.save(name)?,
            ("undo", "") => {
                ensure!(self.game.undo(), "there is nothing of yours to take back");
                self.draw()?;
            }
            (word, rest) => {
                ensure!(!self.game.is_over(), "the game is over: undo, save FILE or quit");
                match (word, rest) {
                    ("hint", "") => return self.hint().map(|()| true),
                    ("resign", "") => self.game.resign()?,
                    _ => self.game.play(parse_turn(self.game.procedure().step(), line)?)?,
                }
                self.advance()?;
            }
        }
        Ok(true)
    }

    /// Lets the engine act until it is the user's turn, and draws the board.
    fn advance(&mut self) -> Result<()> {
        while let Some(choice) = self.game.reply(&mut self.engine, interrupt::stop(), |_| {}) {
            output::text(match choice.turn {
                Turn::Move(Move::Pass) => "Kagetsu passes.".into(),
                Turn::Move(played) => format!("Kagetsu plays {played}."),
                _ => format!("Kagetsu chooses to {}.", words(&choice)),
            })?;
        }
        self.book.store_then(|| self.draw())
    }

    fn draw(&self) -> Result<()> {
        let (position, procedure) = (self.game.position(), self.game.procedure());
        let mut diagram = Diagram::new(position);
        if procedure.step().is_some_and(|step| step.task == Task::Keep) {
            procedure.offers().into_iter().for_each(|offer| diagram.label(offer, "?", DOUBTFUL));
        }
        // With the moves on the screen, a game survives Ctrl-C.
        let text = position.to_string();
        let moves = if text.is_empty() { text } else { format!("Position: {text}\n") };
        let board = diagram::captioned(position, &diagram);
        output::text(format_args!("\n{board}\n{moves}{BOLD}{}{BOLD:#}", self.status()))
    }

    fn status(&self) -> String {
        let (game, color) = (&self.game, self.game.color());
        let result = match (game.position().outcome().map(|outcome| outcome.winner), game.procedure().step())
        {
            _ if game.is_resigned() => "You resigned",
            (Some(None), _) => "A draw",
            (Some(winner), _) if winner == Some(color) => "You won",
            (Some(_), _) => "Kagetsu won",
            (None, None) => return format!("Your move, as {color}."),
            (None, Some(step)) => {
                return format!("You hold {color}. Now {}: type {}.", step.instruction(), examples(step));
            }
        };
        format!("{result}. Type undo, save FILE or quit.")
    }

    fn hint(&mut self) -> Result<()> {
        let choice = self.game.hint(&mut self.engine, interrupt::stop(), |_| {})?;
        let rate = output::percent(choice.score.win_rate());
        self.book.store_then(|| {
            output::text(format_args!("Hint: {} (your win rate is then {rate}).", words(&choice)))
        })
    }

    fn save(&self, name: &str) -> Result<()> {
        let path = Path::new(name.trim_matches(['"', '\'']));
        ensure!(!path.as_os_str().is_empty(), "name the file, as in: save game.sgf");
        let format = if path.extension().is_some() { Format::of_path(path) } else { Some(Format::SGF) };
        let format = format.context("the name must end in .sgf, .psq, .lib, .pos, .sav or .txt")?;
        let file = OutputFile::new(
            path,
            self.args.position.file().into_iter().chain(self.args.book.book.as_deref()),
        )?;
        let dropped = file.write(|out| Ok(files::write(&[self.game.record()], format, out)?))?;
        if !dropped.is_empty() {
            output::note(format_args!("dropped in {format}: {dropped}"));
        }
        output::text(format_args!("Saved {}.", path.display()))
    }
}

/// The move, or the answer to `step`, that the user typed.
fn parse_turn(step: Option<Step>, text: &str) -> Result<Turn> {
    match step {
        Some(step) => {
            step.parse_action(text).map(Turn::Action).with_context(|| format!("type {}", examples(step)))
        }
        None => text
            .parse()
            .ok()
            .map(Turn::Move)
            .with_context(|| format!("{text:?} is no point or command; try help")),
    }
}

fn words(choice: &Choice) -> String {
    match (&choice.turn, choice.step) {
        (Turn::Action(action), Some(step)) => step.describe(action),
        (turn, _) => turn.to_string(),
    }
}

/// What to type for `step`.
fn examples(step: Step) -> &'static str {
    match step.task {
        Task::Place if step.count() == 1 => "its point",
        Task::Place => "the points, such as h8 h9 i9, together or one at a time",
        Task::Keep => "one of the points marked ?",
        Task::Declare => "a number",
        Task::Swap => "swap or stay, or the colour that you want",
        Task::SwapOrPlace => "swap, stay, or two points",
        Task::SwapOrOffer => "swap, stay, or the points to offer",
        _ => "all the points on one line, such as g7 g9",
    }
}
