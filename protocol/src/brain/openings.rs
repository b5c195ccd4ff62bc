//! Opening decisions in their three dialects, and the balancing search.
//!
//! Each request is turned into a [`Procedure`], so the rules are checked in one place and nothing
//! is remembered from one step to the next.

use std::{collections::HashSet, time::Instant};

use kagetsu_engine::{
    Request, Score,
    opening::{Alternative, BalanceStones},
};
use kagetsu_rules::{
    Color, Move, Point,
    opening::{Action, OfferShape, OpeningRule, Procedure},
};

use super::{
    inbox::SearchControl,
    progress::Progress,
    refusal::Refusal,
    session::Session,
    settings::{Purpose, is_endless},
    stones::StoneList,
};
use crate::wire::{Reply, Soosorv};

/// The most fifth moves that Yixin-Board lets a player declare.
const SOOSORV_OFFERS: usize = 8;

impl Session {
    /// Answers `OPENING`.
    pub(super) fn opening(
        &mut self,
        rule: OpeningRule,
        steps: Vec<Action>,
        control: &SearchControl,
    ) -> Result<(), Refusal> {
        let mut procedure = self.procedure(rule)?;
        steps.into_iter().try_for_each(|action| procedure.apply(action))?;
        let action = self.take_step(procedure, control)?.action;
        self.output.send(&Reply::Step(action));
        Ok(())
    }

    /// Answers `SWAP2BOARD`, where a player takes White by making White's move.
    pub(super) fn swap2_board(&mut self, stones: &[Point], control: &SearchControl) -> Result<(), Refusal> {
        if ![0, 3, 5].contains(&stones.len()) {
            return Err(Refusal(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", stones.len())));
        }
        let procedure = self.swap2(stones)?;
        let step = procedure.step();
        let mut request = self.prepare(procedure.game(), Purpose::Step, control);
        if let Some(clock) = request.limits.clock.as_mut().filter(|_| !stones.is_empty()) {
            // That move has to fit in the same turn.
            clock.turn = clock.turn.map(|turn| turn / 2);
        }
        let reply = match self.decide(procedure, &request, control)?.action {
            Action::Place(stones) => Reply::Stones(stones),
            action if step.is_some_and(|step| step.color_after(&action) == Color::Black) => {
                Reply::Step(Action::Swap)
            }
            _ => {
                let game = self.game()?;
                let request = what_is_left(self.prepare(&game, Purpose::Step, control), control);
                return self.play_within(&game, &request, control);
            }
        };
        self.settings.time.charge(control.arrived.elapsed());
        self.output.send(&reply);
        Ok(())
    }

    /// Answers `YXSWAP2STEP1` to `YXSWAP2STEP3`.
    pub(super) fn yixin_swap2(&mut self, step: u8, control: &SearchControl) -> Result<(), Refusal> {
        let stones: Vec<Point> = if step == 1 { Vec::new() } else { self.board()?.points().collect() };
        expect_stones(&format!("YXSWAP2STEP{step}"), [0, 3, 5][usize::from(step) - 1], stones.len())?;
        match (step, self.take_step(self.swap2(&stones)?, control)?.action) {
            (_, Action::Place(placed)) => self.announce("SWAP2", stones.len() + 1, &placed),
            // Both ask whether the engine takes Black, which it holds only in the last step.
            (2, action) => self.output.message(format!("SWAP2 SWAP1 {}", yes_no(action == Action::Swap))),
            (_, action) => self.output.message(format!("SWAP2 SWAP2 {}", yes_no(action == Action::Stay))),
        }
        Ok(())
    }

    /// Answers `YXSOOSORVSTEP1` to `YXSOOSORVSTEP6`.
    pub(super) fn yixin_soosorv(
        &mut self,
        request: &Soosorv,
        control: &SearchControl,
    ) -> Result<(), Refusal> {
        let Alternative { action, declare, .. } = self.take_step(self.soosorv(request)?, control)?;
        let lines = match (&action, declare) {
            (Action::Place(fourth), Some(count)) => vec![format!("MOVE4 {} {count}", spaced(fourth[0]))],
            (Action::Place(stones), None) => {
                self.announce("SOOSORV", 1, stones);
                Vec::new()
            }
            (Action::Offer(offers), _) => {
                let offers = offers.iter().map(|&offer| format!("MOVE5 {}", spaced(offer)));
                ["MOVE5 REFRESH".into()].into_iter().chain(offers).chain(["MOVE5 DONE".into()]).collect()
            }
            (&Action::Keep(kept), _) => vec![format!("MOVE5C {}", spaced(kept))],
            _ => vec![format!("SWAP{} {}", request.step / 2, yes_no(action == Action::Swap))],
        };
        lines.into_iter().for_each(|line| self.output.message(format!("SOOSORV {line}")));
        Ok(())
    }

    /// Answers `YXBALANCEONE` and `YXBALANCETWO`. `bias` is a score for the side now to move.
    pub(super) fn balance(
        &mut self,
        stones: BalanceStones,
        bias: i64,
        control: &SearchControl,
    ) -> Result<(), Refusal> {
        let game = self.game()?;
        let mut request = self.prepare(&game, Purpose::Analysis, control);
        request.allow_pass = false;
        let bias = Score::from_points(bias.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let mut progress = Progress::new(&mut self.output, control, &self.settings, game.size(), &request);
        let stop = control.stop(is_endless(&request.limits));
        let analysis = kagetsu_engine::opening::balance(
            &mut self.engine,
            game.position(),
            stones,
            bias,
            &request,
            stop,
            &mut |analysis| {
                progress.depth(analysis);
            },
        );
        progress.finish(&analysis);
        let moves: Vec<Move> = match analysis.lines.first() {
            Some(line) => line.pv.iter().copied().take(stones as usize).collect(),
            None => analysis.best.into_iter().collect(),
        };
        self.answer(&moves, control)
    }

    fn procedure(&self, rule: OpeningRule) -> Result<Procedure, Refusal> {
        Ok(Procedure::new(rule, self.settings.rule, self.size()?)?)
    }

    fn swap2(&self, stones: &[Point]) -> Result<Procedure, Refusal> {
        let mut procedure = self.procedure(OpeningRule::Swap2)?;
        procedure.place_all(stones, None)?;
        Ok(procedure)
    }

    /// The procedure at one of Yixin-Board's steps. It does not say who swapped, which changes who
    /// holds a colour but not what that colour should do.
    fn soosorv(&self, &Soosorv { step, declared, ref path }: &Soosorv) -> Result<Procedure, Refusal> {
        let due = [0, 3, 3, 4, 4, path.len().max(5)][usize::from(step) - 1];
        expect_stones(&format!("YXSOOSORVSTEP{step}"), due, path.len())?;
        let (stones, offers) = path.split_at(path.len().min(4));
        // The GUI lets a person offer one move twice over, and would wait for ever after an error.
        let game = StoneList::from_points(self.size()?, stones)?.game(self.settings.rule);
        StoneList::from_points(self.size()?, path)?;
        let (mut offers, mut shapes) = (offers.to_vec(), HashSet::new());
        offers.retain(|&offer| shapes.insert(OfferShape::new(game.position(), offer)));

        let declared = declared.or((step == 6).then_some(offers.len()));
        let most = declared.unwrap_or_default().clamp(SOOSORV_OFFERS, u8::MAX.into());
        let mut procedure = self.procedure(OpeningRule::Soosyrv(most as u8))?;
        procedure.place_all(stones, declared)?;
        if matches!(step, 3 | 5 | 6) {
            procedure.apply(Action::Stay)?;
        }
        if step == 6 {
            procedure.apply(Action::Offer(offers))?;
        }
        Ok(procedure)
    }

    /// Decides a step that takes a whole turn.
    fn take_step(&mut self, procedure: Procedure, control: &SearchControl) -> Result<Alternative, Refusal> {
        let request = self.prepare(procedure.game(), Purpose::Step, control);
        let chosen = self.decide(procedure, &request, control)?;
        self.settings.time.charge(control.arrived.elapsed());
        Ok(chosen)
    }

    /// Decides the procedure's next step, and leaves the board as it stands after that.
    fn decide(
        &mut self,
        mut procedure: Procedure,
        request: &Request,
        control: &SearchControl,
    ) -> Result<Alternative, Refusal> {
        let size = procedure.game().size();
        let stop = control.stop(is_endless(&request.limits));
        let decision =
            kagetsu_engine::opening::decide(&mut self.engine, &procedure, request, stop, &mut |_| {});
        let decision = decision.ok_or_else(|| Refusal("the opening is over: go on with BOARD".into()))?;
        self.close_if_abandoned(control);
        Progress::new(&mut self.output, control, &self.settings, size, request).decision(&decision);
        procedure.apply(decision.action().clone())?;
        let stones: Vec<Point> =
            procedure.game().moves().iter().filter_map(|played| played.point()).collect();
        self.set_board(StoneList::from_points(size, &stones)?);
        Ok(decision.best().clone())
    }

    /// Prints `stones` as Yixin-Board's numbered moves.
    fn announce(&mut self, rule: &str, first: usize, stones: &[Point]) {
        for (number, &stone) in (first..).zip(stones) {
            self.output.message(format!("{rule} MOVE{number} {}", spaced(stone)));
        }
    }
}

/// A request that starts now, with the time that the same turn has not yet used.
fn what_is_left(mut request: Request, control: &SearchControl) -> Request {
    request.started = Some(Instant::now());
    if let Some(clock) = &mut request.limits.clock {
        let used = control.arrived.elapsed();
        clock.turn = clock.turn.map(|turn| turn.saturating_sub(used));
        clock.remaining = clock.remaining.map(|left| left.saturating_sub(used));
    }
    request
}

fn expect_stones(command: &str, due: usize, found: usize) -> Result<(), Refusal> {
    if found == due { Ok(()) } else { Err(Refusal(format!("{command} needs {due} stones, not {found}"))) }
}

/// In the opening messages a pair has a space in place of its comma.
fn spaced(point: Point) -> String {
    format!("{} {}", point.col(), point.row())
}

fn yes_no(yes: bool) -> &'static str {
    if yes { "YES" } else { "NO" }
}
