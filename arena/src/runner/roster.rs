//! The programs of a match, and how each takes part in an opening procedure.

use kagetsu_engine::Stop;

use crate::{
    Error, Plan, Player, Program,
    process::{Launcher, Process},
    referee::{Dialect, Seat},
};

/// An engine that can be started.
pub(super) struct Entrant {
    pub player: Player,
    pub program: Program,
    pub dialect: Dialect,
    /// The place in the roster of the Kagetsu that decides this engine's openings.
    pub deputy: Option<usize>,
}

/// The plan's players, in its order, and then their deputies.
pub struct Roster {
    pub(super) entrants: Vec<Entrant>,
    players: usize,
    pub(super) launcher: Launcher,
}

impl Roster {
    /// Finds every program and, under an opening rule, asks each whether it plays that rule.
    pub(crate) fn new(plan: &Plan, launcher: Launcher) -> Result<Roster, Error> {
        let enter = |launcher: &Launcher, player: Player| {
            let program = launcher.find(&player)?;
            Ok(Entrant { player, program, dialect: Dialect::Opening, deputy: None })
        };
        let entrants = plan
            .players
            .iter()
            .map(|player| enter(&launcher, player.clone()))
            .collect::<Result<_, Error>>()?;
        let mut roster = Roster { entrants, players: plan.players.len(), launcher };
        let Some(rule) = plan.opening_rule() else { return Ok(roster) };
        for (index, player) in plan.players.iter().enumerate().filter(|(_, player)| player.cmd.is_some()) {
            let mut process = roster.spawn(index, 0)?;
            match Seat::new(player, &mut process, &Stop::new()).dialect(plan, rule) {
                Some(dialect) => roster.entrants[index].dialect = dialect,
                None => {
                    roster.entrants[index].deputy = Some(roster.entrants.len());
                    roster.entrants.push(enter(&roster.launcher, player.deputy())?);
                }
            }
        }
        Ok(roster)
    }

    /// Each player's program.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.entrants[..self.players].iter().map(|entrant| &entrant.program)
    }

    /// The players whose opening decisions Kagetsu makes.
    pub fn assisted(&self) -> impl Iterator<Item = &Player> {
        self.entrants.iter().filter(|entrant| entrant.deputy.is_some()).map(|entrant| &entrant.player)
    }

    pub(super) fn spawn(&self, entrant: usize, game: u64) -> Result<Process, Error> {
        let Entrant { player, program, .. } = &self.entrants[entrant];
        Process::spawn(player, program, &self.launcher, game)
    }
}
