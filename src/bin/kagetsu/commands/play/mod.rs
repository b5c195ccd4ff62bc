//! `kagetsu play`.

mod state;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use kagetsu_engine::{Clock, Engine, Limits, Request};
use kagetsu_records::{Format, OutputFile};
use kagetsu_rules::{
    Color, Move,
    opening::{OpeningRule, Procedure, Task, Zone},
};

use self::state::State;
use crate::{
    diagram::{self, Diagram},
    input::{self, PositionArgs},
    interrupt,
    output::{self, BOLD, ClosedPipe, DOUBTFUL},
    search_args::{EngineArgs, LimitArgs},
};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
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
#[command(mut_arg("position", |arg| arg.required(false).help("A move list, a set-up or a game file to go on from")))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your colour, black or white; under an opening rule, the one that you hold before any swap
    #[arg(long, alias = "colour", default_value = "black")]
    color: Color,
    /// The engine's strength: from 0, a beginner's match, to 100
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u8).range(..=100))]
    strength: u8,
    /// rif, yamaguchi, soosyrv-8, taraguchi-10, tarannikov, sakata, swap2 or swap1
    #[arg(long, value_name = "NAME", conflicts_with = "position")]
    opening_rule: Option<OpeningRule>,
    /// Fix the engine's random choices [default: new ones each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

struct Table<'a> {
    args: &'a Args,
    engine: Engine,
    request: Request,
    state: State,
    /// The state before each of the user's actions.
    earlier: Vec<State>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let game = args.position.game()?;
    let procedure = Procedure::new(args.opening_rule.unwrap_or_default(), game.rule(), game.size())?;
    let state = State { user: procedure.holder(args.color), procedure, game, resigned: false };
    let request = args.request();
    let engine = args.engine.engine(&request.limits);
    let mut table = Table { args: &args, engine, request, state, earlier: Vec::new() };
    output::text(format_args!("You are {}. Type a point such as h8, or help.", args.color))?;
    table.advance()?;
    while let Some(line) = prompt()? {
        match table.obey(&line) {
            Ok(true) => {}
            Ok(false) => break,
            Err(error) if error.is::<ClosedPipe>() => return Err(error),
            Err(error) => output::error(&error),
        }
    }
    Ok(if interrupt::was_pressed() { interrupt::EXIT_CODE.into() } else { ExitCode::SUCCESS })
}

fn prompt() -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        output::stream(|out| Ok(out.write_all(b"> ")?))?;
    }
    input::read_line()
}

impl Args {
    fn request(&self) -> Request {
        let mut limits = self.limits.or(Limits::time(DEFAULT_TIME));
        // Under a clock the engine makes a forced move at once.
        limits.clock = limits.time.take().map(|time| {
            let mut clock = Clock::default();
            clock.turn = Some(time);
            clock
        });
        let mut request = Request::new(limits);
        (request.strength, request.allow_pass) = (self.strength, true);
        request.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        request
    }
}

impl Table<'_> {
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
                self.state = self.earlier.pop().context("there is nothing of yours to take back")?;
                self.draw()?;
            }
            (word, rest) => {
                ensure!(!self.state.is_over(), "the game is over: undo, save FILE or quit");
                let before = self.state.clone();
                match (word, rest) {
                    ("hint", "") => return self.hint().map(|()| true),
                    ("resign", "") => self.state.resigned = true,
                    _ => self.state.enter(line)?,
                }
                self.earlier.push(before);
                self.advance()?;
            }
        }
        Ok(true)
    }

    /// Lets the engine act until it is the user's turn, and draws the board.
    fn advance(&mut self) -> Result<()> {
        let (state, stop) = (&mut self.state, interrupt::stop());
        while state.is_engines_turn() {
            let words = if let Some(step) = state.procedure.step() {
                let decision = kagetsu_engine::opening::decide(
                    &mut self.engine,
                    &state.procedure,
                    &self.request,
                    stop,
                    &mut |_| {},
                );
                let action = decision.expect("a step is due").action().clone();
                state.apply(action.clone())?;
                format!("chooses to {}", output::action(step, &action))
            } else {
                let analysis = self.engine.search(state.game.position(), &self.request, stop, &mut |_| {});
                let played = analysis.best.expect("a game that goes on has a move");
                state.game.play(played)?;
                if played == Move::Pass { "passes".into() } else { format!("plays {played}") }
            };
            output::text(format_args!("Kagetsu {words}."))?;
        }
        self.draw()
    }

    fn draw(&self) -> Result<()> {
        let (state, game) = (&self.state, &self.state.game);
        let mut diagram = Diagram::new(game.position());
        if state.procedure.step().is_some_and(|step| step.task == Task::Keep) {
            state.procedure.offers().iter().for_each(|&offer| diagram.label(offer, "?", DOUBTFUL));
        }
        // With the moves on the screen, a game survives Ctrl-C.
        let text = game.to_string();
        let moves = if text.is_empty() { text } else { format!("Position: {text}\n") };
        output::text(format_args!(
            "\n{}\n{moves}{BOLD}{}{BOLD:#}",
            diagram::captioned(game, &diagram),
            self.status()
        ))
    }

    fn status(&self) -> String {
        let (state, color) = (&self.state, self.state.color());
        let result = match (state.game.outcome().map(|outcome| outcome.winner), state.procedure.step()) {
            _ if state.resigned => "You resigned",
            (Some(None), _) => "A draw",
            (Some(winner), _) if winner == Some(color) => "You won",
            (Some(_), _) => "Kagetsu won",
            (None, None) => return format!("Your move, as {color}."),
            (None, Some(step)) => {
                let zones = match step.task {
                    Task::Place(zones @ [_, _, ..]) if zones[0] != Zone::Anywhere => {
                        format!(" ({})", output::names(zones).join(", then "))
                    }
                    _ => String::new(),
                };
                return format!(
                    "You hold {color}. Now {}{zones}: type {}.",
                    step.task,
                    state::examples(step.task)
                );
            }
        };
        format!("{result}. Type undo, save FILE or quit.")
    }

    fn hint(&mut self) -> Result<()> {
        let (state, stop, mut request) = (&self.state, interrupt::stop(), self.request.clone());
        request.strength = 100;
        let (words, score) = if let Some(step) = state.procedure.step() {
            let decision = kagetsu_engine::opening::decide(
                &mut self.engine,
                &state.procedure,
                &request,
                stop,
                &mut |_| {},
            );
            let decision = decision.expect("a step is due");
            (output::action(step, decision.action()), decision.best().score)
        } else {
            let analysis = self.engine.search(state.game.position(), &request, stop, &mut |_| {});
            (analysis.lines[0].first().to_string(), analysis.lines[0].score)
        };
        // What a hint found would make a weakened engine stronger.
        self.engine.clear();
        output::text(format_args!(
            "Hint: {words} (your win rate is then {}).",
            output::percent(score.win_rate())
        ))
    }

    fn save(&self, name: &str) -> Result<()> {
        let path = Path::new(name.trim_matches(['"', '\'']));
        ensure!(!path.as_os_str().is_empty(), "name the file, as in: save game.sgf");
        let format = if path.extension().is_some() { Format::of_path(path) } else { Some(Format::Sgf) };
        let format = format.context("the name must end in .sgf, .psq, .lib, .pos, .sav or .txt")?;
        let record = self.state.record(&format!("Kagetsu (strength {})", self.args.strength));
        let file = OutputFile::new(path, self.args.position.file())?;
        let dropped = file.write(|out| Ok(kagetsu_records::write(&[record], format, out)?))?;
        if !dropped.is_empty() {
            output::note(format_args!("dropped in {format}: {dropped}"));
        }
        output::text(format_args!("Saved {}.", path.display()))
    }
}
