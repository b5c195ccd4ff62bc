//! Plays one game between two engines and judges it.

mod adjudicate;
mod checkup;
mod clock;
mod procedure;
mod seat;

pub use checkup::Checkup;
use kagetsu_rules::{
    Color, Game, Move, format_moves,
    opening::{Canonical, OpeningRule, Player, Procedure},
};
pub(crate) use procedure::Dialect;
pub(crate) use seat::{Failure, Seat};

use crate::{Error, GameRecord, Plan, ProcedureRecord, Reason, results::now};

/// One side of a game.
pub(crate) struct Party<'a> {
    pub seat: Seat<'a>,
    /// The Kagetsu that takes this side's opening steps, if the engine cannot.
    pub deputy: Option<Seat<'a>>,
    pub dialect: Dialect,
}

/// A game under way.
pub(crate) struct Referee<'a> {
    plan: &'a Plan,
    game: Game,
    record: GameRecord,
}

impl<'a> Referee<'a> {
    /// Game `number`, from `opening`, between the players of Black and White.
    pub fn new(plan: &'a Plan, number: u64, opening: &Game, players: [usize; 2]) -> Referee<'a> {
        let [black, white] = players.map(|player| plan.players[player].name.clone());
        let mut game = opening.clone();
        game.set_stone_limit(plan.draw_after);
        let record = GameRecord {
            game: number,
            black,
            white,
            winner: None,
            reason: Reason::MoveLimit,
            forfeit: None,
            procedure: None,
            opening: format_moves(opening.moves()),
            moves: String::new(),
            times_ms: Vec::new(),
            scores: Vec::new(),
            ended: None,
        };
        Referee { plan, game, record }
    }

    /// Plays the game between the parties that start with Black and with White. A game that is
    /// interrupted has no record.
    pub fn play(mut self, mut parties: [Party<'_>; 2]) -> Result<Option<GameRecord>, Error> {
        if let Some(rule) = self.plan.opening_rule()
            && let Some((side, failure)) = self.open(rule, &mut parties)?
        {
            return match &parties[side.index()].deputy {
                Some(deputy) => failure.of_deputy(deputy.player),
                None => Ok(self.fail(side, failure)),
            };
        }
        Ok(self.play_out(parties.map(|party| party.seat)))
    }

    /// Runs the procedure to its end or to a side's failure, and leaves the parties in the order of
    /// the colours that they then hold.
    fn open(
        &mut self,
        rule: OpeningRule,
        parties: &mut [Party<'_>; 2],
    ) -> Result<Option<(Color, Failure)>, Error> {
        let mut procedure = Procedure::new(rule, self.plan.rule, self.plan.size)
            .map_err(|fault| Error::Setting(fault.to_string()))?;
        let (mut times_ms, mut failed) = (Vec::new(), None);
        while let (Some(step), None) = (procedure.step(), &failed) {
            let Party { seat, deputy, dialect } = &mut parties[step.player.index()];
            match deputy.as_mut().unwrap_or(seat).step(&mut procedure, step, *dialect) {
                Ok(time) => times_ms.push(time.as_millis() as u64),
                Err(failure) => failed = Some((step.color, failure)),
            }
        }
        let assisted = parties.iter().filter(|party| party.deputy.is_some());
        self.record.procedure = Some(ProcedureRecord {
            starter: self.record.black.clone(),
            steps: procedure.to_string(),
            times_ms,
            canonical: Canonical::of(procedure.game()).map(Canonical::code),
            assisted: assisted.map(|party| party.seat.player.name.clone()).collect(),
        });
        if procedure.holder(Color::Black) == Player::Second {
            parties.reverse();
            std::mem::swap(&mut self.record.black, &mut self.record.white);
        }
        self.game = procedure.game().clone();
        self.game.set_stone_limit(self.plan.draw_after);
        self.record.opening = format_moves(self.game.moves());
        Ok(failed)
    }

    fn play_out(mut self, mut seats: [Seat<'_>; 2]) -> Option<GameRecord> {
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Some(self.finish(outcome.winner, outcome.ending.into()));
            }
            if let Some(winner) =
                adjudicate::adjudicate(&self.plan.adjudication, &self.game, &self.record.scores)
            {
                return Some(self.finish(winner, Reason::Adjudication));
            }
            let side = self.game.side();
            if let Err(failure) = self.turn(&mut seats[side.index()]) {
                return self.fail(side, failure);
            }
        }
    }

    fn turn(&mut self, seat: &mut Seat<'_>) -> Result<(), Failure> {
        let answer = seat.play(&self.game)?;
        let illegal = |detail| Failure::Forfeit(Reason::IllegalMove, detail);
        if answer.value == Move::Pass && !self.plan.allow_pass {
            return Err(illegal("passed, which this match does not allow".into()));
        }
        self.game
            .play(answer.value)
            .map_err(|fault| illegal(format!("played {}, but {fault}", answer.value)))?;
        self.record.times_ms.push(answer.time.as_millis() as u64);
        self.record.scores.push(answer.score);
        Ok(())
    }

    /// Ends the game because of `side`'s failure.
    pub fn fail(mut self, side: Color, failure: Failure) -> Option<GameRecord> {
        let Failure::Forfeit(reason, detail) = failure else { return None };
        self.record.forfeit = Some(detail);
        Some(self.finish(Some(!side), reason))
    }

    fn finish(self, winner: Option<Color>, reason: Reason) -> GameRecord {
        let (moves, ended) = (format_moves(self.game.moves()), Some(now()));
        GameRecord { winner, reason, moves, ended, ..self.record }
    }
}
