//! The conversation with one engine during one game.

use std::{
    thread,
    time::{Duration, Instant},
};

use kagetsu_engine::Stop;
use kagetsu_protocol::wire::{Command, Key, Reply, WireError, rule_code};
use kagetsu_rules::{Game, Move};

use super::clock::Clock;
use crate::{
    Error, Plan, Player, Reason,
    process::{MAX_LINE, Process, Silence, Wait},
};

/// A stray line is skipped, as Gomocup's judge does. This many in place of one answer lose at once.
const MAX_STRAY_LINES: usize = 100;

/// Why an engine gave no usable answer.
#[derive(Debug)]
pub(crate) enum Failure {
    /// It loses. The text says what it did, and follows its name in a sentence.
    Forfeit(Reason, String),
    /// The runner is stopping or was suspended, so the game is void.
    Interrupted,
}

impl Failure {
    /// What becomes of a game in which `deputy` failed: its player is not to blame, so the match ends.
    pub fn of_deputy<T>(self, deputy: &Player) -> Result<Option<T>, Error> {
        match self {
            Failure::Forfeit(_, detail) => Err(Error::Deputy(format!("{} {detail}", deputy.name))),
            Failure::Interrupted => Ok(None),
        }
    }
}

/// An answer and what came with it.
pub(super) struct Answer<T> {
    pub value: T,
    pub time: Duration,
    pub score: Option<i32>,
}

pub(crate) struct Seat<'a> {
    pub(super) player: &'a Player,
    process: &'a mut Process,
    stop: &'a Stop,
    clock: Clock<'a>,
    /// The number of moves on the engine's own board, once it has moved.
    known: Option<usize>,
    /// A move that came early, with an opening step.
    pub(super) promised: Option<Answer<Move>>,
    /// The first line that was skipped as no part of the protocol, quoted.
    pub(super) first_stray: Option<String>,
}

impl<'a> Seat<'a> {
    pub fn new(player: &'a Player, process: &'a mut Process, stop: &'a Stop) -> Seat<'a> {
        Seat {
            player,
            process,
            stop,
            clock: Clock::new(player),
            known: None,
            promised: None,
            first_stray: None,
        }
    }

    /// Starts a game and sends the settings.
    pub fn start(&mut self, plan: &Plan, seed: Option<u64>) -> Result<(), Failure> {
        let allowance = Duration::from_millis(self.player.startup_ms);
        let answer =
            self.ask(&[Command::Start(plan.size)], allowance, Reason::Hang, "OK", |reply| match reply {
                Ok(Reply::Ok) => Some(Ok(())),
                Ok(Reply::Error(text)) => Some(Err(format!("answered START with ERROR {}", excerpt(text)))),
                _ => None,
            })?;
        answer.value.map_err(|detail| Failure::Forfeit(Reason::Refusal, detail))?;
        self.send(&self.settings(plan, seed));
        Ok(())
    }

    /// The `INFO` lines. The player's own options come last, so that they can override the rest.
    fn settings(&self, plan: &Plan, seed: Option<u64>) -> Vec<Command> {
        let (player, clock) = (self.player, self.player.clock);
        let unless_zero = |value: u64| (value > 0).then_some(value);
        let values = [
            (Key::Rule, Some(rule_code(plan.rule).cast_unsigned())),
            (Key::TimeoutTurn, unless_zero(clock.turn_ms).or(unless_zero(clock.match_ms))),
            (Key::TimeoutMatch, Some(self.clock.announced_ms())),
            (Key::TimeIncrement, unless_zero(clock.increment_ms)),
            (Key::MaxDepth, unless_zero(player.depth.into())),
            (Key::MaxNode, unless_zero(player.nodes)),
            (Key::MaxMemory, Some(u64::from(player.memory_mb) << 20)),
            (Key::ThreadNum, Some(player.threads.into())),
            (Key::DrawAfter, plan.draw_after.map(|stones| stones as u64)),
            (Key::AllowPass, unless_zero(plan.allow_pass.into())),
            (Key::Seed, seed),
        ];
        let known = values.into_iter().filter_map(|(key, value)| Some(info(key, value?)));
        let own = player.options.iter().map(|(key, value)| Command::OtherInfo(key.clone(), value.clone()));
        known.chain(own).collect()
    }

    /// Asks for the next move of `game`. The caller judges it.
    pub(super) fn play(&mut self, game: &Game) -> Result<Answer<Move>, Failure> {
        if let Some(answer) = self.promised.take() {
            return Ok(answer);
        }
        let request = match game.moves() {
            [] => Command::Begin,
            [earlier @ .., last] if self.known == Some(earlier.len()) => Command::Turn(*last),
            moves => Command::board(moves),
        };
        let answer = self.ask_on_the_clock(request, "move", |reply| match reply {
            Ok(Reply::Move(played)) => Some(Ok((*played, false))),
            Ok(Reply::Suggest(played)) => Some(Ok((*played, true))),
            Err(fault @ WireError::OffBoard(..)) => Some(Err(format!("made a move, but {fault}"))),
            _ => None,
        })?;
        let (played, suggested) =
            answer.value.map_err(|detail| Failure::Forfeit(Reason::IllegalMove, detail))?;
        if suggested {
            self.send(&[Command::Play(played)]);
        }
        self.known = Some(game.moves().len() + 1);
        Ok(Answer { value: played, time: answer.time, score: answer.score })
    }

    pub(super) fn ask_on_the_clock<T>(
        &mut self,
        request: Command,
        wanted: &str,
        accept: impl Fn(&Result<Reply, WireError>) -> Option<T>,
    ) -> Result<Answer<T>, Failure> {
        let late = if self.player.has_clock() { Reason::Time } else { Reason::Hang };
        let commands = [info(Key::TimeLeft, self.clock.left_ms()), request];
        let answer = self.ask(&commands, self.clock.allowance(), late, wanted, accept)?;
        self.clock.charge(answer.time);
        Ok(answer)
    }

    fn send(&self, commands: &[Command]) {
        self.process.send(commands.iter().map(Command::to_string).collect::<Vec<_>>().join("\n"));
    }

    /// Sends `commands` and reads until `accept` takes a reply. Silence loses for the reason `late`.
    pub(super) fn ask<T>(
        &mut self,
        commands: &[Command],
        allowance: Duration,
        late: Reason,
        wanted: &str,
        accept: impl Fn(&Result<Reply, WireError>) -> Option<T>,
    ) -> Result<Answer<T>, Failure> {
        thread::sleep(Duration::from_millis(self.player.delay_ms));
        let asked = Instant::now();
        let mut wait = Wait::new(asked, allowance, late == Reason::Time);
        self.send(commands);
        let (mut score, mut strays, mut remark) = (None, 0, String::new());
        let silence = loop {
            let (at, line) = match self.process.receive(&mut wait, self.stop) {
                Ok(arrival) => arrival,
                Err(silence) => break silence,
            };
            let reply = line.parse();
            if let Some(value) = accept(&reply) {
                return Ok(Answer { value, time: at.saturating_duration_since(asked), score });
            }
            match reply {
                Ok(Reply::Search(search)) if search.rank <= 1 => score = Some(search.score.points()),
                Ok(Reply::Search(_) | Reply::Message(_) | Reply::Debug(_) | Reply::Detail(_) | Reply::Ok) => {
                }
                Ok(Reply::Error(_) | Reply::Unknown(_)) => remark = line,
                _ if line.trim().is_empty() => {}
                _ => {
                    self.first_stray.get_or_insert_with(|| excerpt(&line));
                    (strays, remark) = (strays + 1, line);
                }
            }
            if strays == MAX_STRAY_LINES {
                return Err(forfeit(
                    Reason::Junk,
                    format!("sent {strays} stray lines and no {wanted}"),
                    &remark,
                ));
            }
        };
        Err(match silence {
            Silence::Interrupted => Failure::Interrupted,
            Silence::EndlessLine => {
                forfeit(Reason::Junk, format!("sent a line of over {MAX_LINE} bytes"), "")
            }
            Silence::Closed => {
                let (fate, last_error) = self.process.post_mortem();
                forfeit(Reason::Crash, fate, if last_error.is_empty() { &remark } else { &last_error })
            }
            Silence::Deadline => {
                let reason = if strays > 0 { Reason::Junk } else { late };
                forfeit(reason, format!("sent no {wanted} within {} ms", allowance.as_millis()), &remark)
            }
        })
    }
}

fn info(key: Key, value: u64) -> Command {
    Command::Info(key, value.try_into().unwrap_or(i64::MAX))
}

fn forfeit(reason: Reason, detail: String, remark: &str) -> Failure {
    let remark = if remark.is_empty() { String::new() } else { format!("; it said {}", excerpt(remark)) };
    Failure::Forfeit(reason, detail + &remark)
}

/// The start of an engine's text, quoted so that it is safe on a terminal.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(120).collect::<String>())
}
