//! A thread's share of a match: it plays one game after another, and keeps the engines' processes between games.

use kagetsu_engine::Stop;
use kagetsu_protocol::wire::Command;
use kagetsu_rules::Color;

use super::{Roster, schedule::Job};
use crate::{
    Error, GameRecord, Plan,
    openings::Balancer,
    process::Process,
    referee::{Failure, Party, Referee, Seat},
};

/// A place in the roster, and a process of that entrant.
type Running = (usize, Process);

pub(super) struct GameWorker<'a> {
    plan: &'a Plan,
    roster: &'a Roster,
    halt: &'a Stop,
    balancer: Balancer,
    /// The engines of the last game that behaved.
    idle: Vec<Running>,
}

impl<'a> GameWorker<'a> {
    pub fn new(plan: &'a Plan, roster: &'a Roster, halt: &'a Stop) -> GameWorker<'a> {
        GameWorker { plan, roster, halt, balancer: Balancer::new(), idle: Vec::new() }
    }

    /// Plays a game, again and again if it is void, until it has a record or the match is halted.
    pub fn play(&mut self, job: &Job) -> Result<Option<GameRecord>, Error> {
        while !self.halt.is_stopped() {
            if let Some(record) = self.attempt(job)? {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, job: &Job) -> Result<Option<GameRecord>, Error> {
        let entrants = &self.roster.entrants;
        // Each side is a player, and perhaps its deputy.
        let sides =
            job.players.map(|player| Vec::from_iter([player].into_iter().chain(entrants[player].deputy)));
        self.dismiss(|entrant| !sides.concat().contains(&entrant) || entrants[entrant].player.fresh);
        let referee = Referee::new(self.plan, job.number, job.opening.game(&mut self.balancer), job.players);

        let mut running: [Vec<Running>; 2] = Default::default();
        for side in Color::ALL {
            for &entrant in &sides[side.index()] {
                match self.start(entrant, job.number, side)? {
                    Ok(process) => running[side.index()].push((entrant, process)),
                    Err(failure) if job.players.contains(&entrant) => {
                        self.idle.extend(running.into_iter().flatten());
                        return Ok(referee.fail(side, failure));
                    }
                    Err(failure) => return failure.of_deputy(&entrants[entrant].player),
                }
            }
        }
        let record = referee.play(running.each_mut().map(|side| self.seat(side)))?;
        let offender = record.as_ref().and_then(GameRecord::offender);
        let behaved = |(entrant, _): &Running| Some(entrants[*entrant].player.name.as_str()) != offender;
        if record.is_some() {
            self.idle.extend(running.into_iter().flatten().filter(behaved));
        }
        Ok(record)
    }

    fn seat<'b>(&'b self, side: &'b mut [Running]) -> Party<'b> {
        let entrants = &self.roster.entrants;
        let dialect = entrants[side[0].0].dialect;
        let mut seats =
            side.iter_mut().map(|(at, process)| Seat::new(&entrants[*at].player, process, self.halt));
        Party { seat: seats.next().expect("a side has its player"), deputy: seats.next(), dialect }
    }

    /// A process of `entrant` that is ready for a game. One that has played already and will not
    /// start again is replaced without penalty: some engines are written for one game a process.
    fn start(&mut self, entrant: usize, game: u64, side: Color) -> Result<Result<Process, Failure>, Error> {
        let player = &self.roster.entrants[entrant].player;
        let seed = self.plan.opening_rule().map(|_| self.plan.seed_of(game, side));
        let greet = |mut process: Process| {
            process.set_game(game);
            Seat::new(player, &mut process, self.halt).start(self.plan, seed).map(|()| process)
        };
        let used =
            self.idle.iter().position(|(idle, _)| *idle == entrant).map(|at| self.idle.swap_remove(at));
        match used.map(|(_, process)| greet(process)) {
            None | Some(Err(Failure::Forfeit(..))) => Ok(greet(self.roster.spawn(entrant, game)?)),
            Some(started) => Ok(started),
        }
    }

    fn dismiss(&mut self, leaves: impl Fn(usize) -> bool) {
        for (_, process) in self.idle.extract_if(.., |(entrant, _)| leaves(*entrant)) {
            process.quit(Command::End.to_string());
        }
    }
}

impl Drop for GameWorker<'_> {
    fn drop(&mut self) {
        self.dismiss(|_| true);
    }
}
