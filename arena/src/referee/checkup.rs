//! Trying an engine's protocol before any game counts.

use kagetsu_engine::Stop;
use kagetsu_protocol::wire::Command;
use kagetsu_rules::{Ending, Game, Move, Rule};
use serde::Serialize;

use super::{Failure, Seat};
use crate::{
    Plan, Player, Reason,
    process::{Launcher, Process},
};

/// The time that a trial move is asked to take, so that a long clock makes no long check.
const TRIAL_MS: u64 = 1000;
/// White is to move, and wins at e2. An engine that mirrors the board or mistakes its colour misses it.
const WHITE_HAS_A_FOUR: &str = "a5a2c5b2e5c2b4d2d1";
/// Black is to move. The double-four at e5 wins in gomoku and loses in Renju.
const TEMPTING_FOUL: &str = "b5a5c5e1d5k1e2k11e3a11e4h11";

/// What a trial of one engine has shown.
#[derive(Clone, Debug, Serialize)]
pub struct Checkup {
    /// The player.
    pub name: String,
    /// Whether it is fit to play.
    pub ok: bool,
    /// What it did that would lose a game.
    pub fault: Option<String>,
    /// What is odd, but loses no game here.
    pub notes: Vec<String>,
}

impl Checkup {
    /// Asks `player` for a few moves in each way that a game of `plan` can, up to its first fault.
    pub(crate) fn of(player: &Player, plan: &Plan, launcher: &Launcher) -> Checkup {
        let mut trial =
            Trial { player: &hurried(player), plan, launcher, stop: Stop::new(), notes: Vec::new() };
        let fault = trial.run().err();
        Checkup { name: player.name.clone(), ok: fault.is_none(), fault, notes: trial.notes }
    }
}

/// The player with a short time for each move. It is late only when it would be in a game.
fn hurried(player: &Player) -> Player {
    let mut player = player.clone();
    let limits = [player.clock.turn_ms, player.clock.match_ms];
    if let Some(limit) = limits.into_iter().filter(|&limit| limit > 0).min() {
        player.clock.turn_ms = limit.min(TRIAL_MS);
        player.tolerance_ms += limit - player.clock.turn_ms;
    }
    player
}

/// Each step fails with a sentence about the engine.
struct Trial<'a> {
    player: &'a Player,
    plan: &'a Plan,
    launcher: &'a Launcher,
    stop: Stop,
    notes: Vec<String>,
}

impl Trial<'_> {
    fn run(&mut self) -> Result<(), String> {
        let mut process = self.spawn()?;
        self.first_game(&mut process)?;
        let (process, game) = self.set_position(process, WHITE_HAS_A_FOUR)?;
        if game.outcome().is_none() {
            self.note("it missed a five after BOARD, so it may misread the stones or its colour".into());
        }
        let process = self.try_foul(process)?;
        if !process.quit(Command::End.to_string()) {
            self.note("it does not exit within a second of END, so it is killed".into());
        }
        self.try_opening_rule()
    }

    fn spawn(&self) -> Result<Process, String> {
        let program = self.launcher.find(self.player);
        let process = program.and_then(|program| Process::spawn(self.player, &program, self.launcher, 0));
        process.map_err(|fault| fault.to_string())
    }

    /// The engine opens, and answers one move.
    fn first_game(&mut self, process: &mut Process) -> Result<(), String> {
        let (mut game, stop) = (Game::new(self.plan.rule, self.plan.size), self.stop.clone());
        let mut seat = Seat::new(self.player, process, &stop);
        seat.start(self.plan, None).map_err(|failure| sentence("START", failure))?;
        self.ask(&mut seat, &mut game, "BEGIN")?;
        let centre = self.plan.size.centre();
        let reply = game.position().empty_points().iter().min_by_key(|point| point.distance(centre));
        game.play(reply.expect("the board has one stone").into()).expect("the point is empty");
        self.ask(&mut seat, &mut game, "TURN")
    }

    /// Begins another game as a match would, and returns it after the engine's move from `moves`.
    fn set_position(&mut self, mut process: Process, moves: &str) -> Result<(Process, Game), String> {
        let mut game =
            Game::parse(moves, self.plan.rule, self.plan.size).expect("the position fits the board");
        let (player, stop) = (self.player, self.stop.clone());
        let mut is_new = player.fresh;
        loop {
            if is_new {
                process.quit(Command::End.to_string());
                process = self.spawn()?;
            }
            let mut seat = Seat::new(player, &mut process, &stop);
            match seat.start(self.plan, None) {
                Ok(()) => break self.ask(&mut seat, &mut game, "BOARD")?,
                Err(failure) if is_new => return Err(sentence("START", failure)),
                Err(_) => {
                    self.note("it takes no second START, so it gets a new process for each game".into())
                }
            }
            is_new = true;
        }
        Ok((process, game))
    }

    fn try_foul(&mut self, process: Process) -> Result<Process, String> {
        if self.plan.rule != Rule::Renju || Game::parse(TEMPTING_FOUL, Rule::Renju, self.plan.size).is_err() {
            return Ok(process);
        }
        let (process, game) = self.set_position(process, TEMPTING_FOUL)?;
        match game.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Foul(_)) => {
                Err("it played a forbidden move as Black, so it seems not to know Renju".into())
            }
            _ => Ok(process),
        }
    }

    fn try_opening_rule(&mut self) -> Result<(), String> {
        let Some(rule) = self.plan.opening_rule() else { return Ok(()) };
        if Seat::new(self.player, &mut self.spawn()?, &self.stop).dialect(self.plan, rule).is_none() {
            self.note(format!("it does not play {rule}, so Kagetsu makes its opening decisions"));
        }
        Ok(())
    }

    /// Asks for a move, for which the seat sends `request`, and plays it.
    fn ask(&mut self, seat: &mut Seat<'_>, game: &mut Game, request: &str) -> Result<(), String> {
        let played = seat.play(game).map_err(|failure| sentence(request, failure))?.value;
        if let Some(line) =
            seat.first_stray.take().filter(|_| !self.notes.iter().any(|note| note.contains("stray")))
        {
            self.note(format!("it prints stray lines such as {line}, which lose the game in Piskvork"));
        }
        if played == Move::Pass && !self.plan.allow_pass {
            return Err(format!("after {request} it passed, which this match does not allow"));
        }
        game.play(played).map_err(|fault| format!("after {request} it played {played}, but {fault}"))
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn sentence(request: &str, failure: Failure) -> String {
    match failure {
        Failure::Forfeit(Reason::Refusal, detail) => format!("it {detail}"),
        Failure::Forfeit(_, detail) => format!("after {request} it {detail}"),
        Failure::Interrupted => "the check was suspended, and has to be run again".into(),
    }
}
