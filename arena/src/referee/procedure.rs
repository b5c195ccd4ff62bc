//! Asking an engine for the steps of an opening procedure.

use std::time::Duration;

use kagetsu_protocol::wire::{Command, Key, Reply, WireError, rule_code};
use kagetsu_rules::{
    Color, Move, Point,
    opening::{Action, OpeningRule, Procedure, Step},
};

use super::seat::{Answer, Failure, Seat};
use crate::{Plan, Reason};

/// The time for the trial `SWAP2BOARD`, whose answer is thrown away.
const TRIAL_MS: i64 = 100;

/// The command that an engine is asked for its steps with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Kagetsu's `OPENING`.
    Opening,
    /// Gomocup's `SWAP2BOARD`.
    Swap2Board,
}

impl Seat<'_> {
    /// Finds out how the engine plays `rule`, if it does. The process is fit for nothing afterwards.
    pub fn dialect(&mut self, plan: &Plan, rule: OpeningRule) -> Option<Dialect> {
        let allowance = Duration::from_millis(self.player.startup_ms);
        // An engine that ignores ABOUT still answers START, which ends the wait.
        let questions = [Command::About, Command::Start(plan.size)];
        let listed = self.ask(&questions, allowance, Reason::Hang, "OK", |reply| match reply {
            Ok(Reply::About(about)) if about.plays(rule) => Some(true),
            Ok(Reply::Ok) => Some(false),
            _ => None,
        });
        if listed.ok()?.value {
            Some(Dialect::Opening)
        } else {
            (rule == OpeningRule::Swap2).then(|| self.try_swap2(plan, allowance))?
        }
    }

    /// Nothing announces `SWAP2BOARD`, so it has to be tried. The trial has stones, because some
    /// engines know the command but cannot read its body.
    fn try_swap2(&mut self, plan: &Plan, allowance: Duration) -> Option<Dialect> {
        let centre = plan.size.centre().col() as i64;
        let stones = [(0, 0), (1, 1), (2, -1)].map(|(x, y)| plan.size.point(centre + x, centre + y));
        let stones: Vec<Point> = stones.into_iter().flatten().collect();
        let mut procedure = Procedure::new(OpeningRule::Swap2, plan.rule, plan.size).ok()?;
        procedure.apply(Action::Place(stones.clone())).ok()?;
        let step = procedure.step()?;
        let trial = [
            Command::Info(Key::Rule, rule_code(plan.rule)),
            Command::Info(Key::TimeoutTurn, TRIAL_MS),
            Command::Info(Key::TimeoutMatch, 100 * TRIAL_MS),
            Command::Info(Key::TimeLeft, 100 * TRIAL_MS),
            Command::Swap2Board(stones),
        ];
        let answer = self.ask(&trial, allowance, Reason::Hang, "opening step", |reply| match reply {
            Ok(Reply::Unknown(text) | Reply::Error(text)) => Some(Err(text.clone())),
            _ => read_step(reply, step, Dialect::Swap2Board),
        });
        let (action, _) = answer.ok()?.value.ok()?;
        procedure.apply(action).is_ok().then_some(Dialect::Swap2Board)
    }

    /// Asks for `step`, the next of `procedure`, and takes it.
    pub(super) fn step(
        &mut self,
        procedure: &mut Procedure,
        step: Step,
        dialect: Dialect,
    ) -> Result<Duration, Failure> {
        let request = match dialect {
            Dialect::Opening => Command::opening(procedure),
            Dialect::Swap2Board => Command::Swap2Board(
                procedure.game().moves().iter().filter_map(|played| played.point()).collect(),
            ),
        };
        let answer =
            self.ask_on_the_clock(request, "opening step", |reply| read_step(reply, step, dialect))?;
        let illegal = |fault| Failure::Forfeit(Reason::IllegalStep, format!("took an illegal step: {fault}"));
        let (action, promised) = answer.value.map_err(illegal)?;
        procedure.apply(action).map_err(|fault| illegal(fault.to_string()))?;
        self.promised = promised.map(|value| Answer { value, time: Duration::ZERO, score: answer.score });
        Ok(answer.time)
    }
}

/// The action that a reply stands for, and the move that came with it. To `SWAP2BOARD`, `SWAP`
/// takes Black whoever says it, and a single point takes White and is White's next move.
fn read_step(
    reply: &Result<Reply, WireError>,
    step: Step,
    dialect: Dialect,
) -> Option<Result<(Action, Option<Move>), String>> {
    Some(Ok(match (dialect, reply) {
        (Dialect::Opening, Ok(Reply::Step(action))) => (action.clone(), None),
        (Dialect::Swap2Board, Ok(Reply::Step(Action::Swap))) => (step.take(Color::Black), None),
        (Dialect::Swap2Board, Ok(Reply::Move(played))) => (step.take(Color::White), Some(*played)),
        (Dialect::Swap2Board, Ok(Reply::Stones(stones))) => (Action::Place(stones.clone()), None),
        (_, Err(fault @ WireError::OffBoard(..))) => return Some(Err(fault.to_string())),
        _ => return None,
    }))
}
