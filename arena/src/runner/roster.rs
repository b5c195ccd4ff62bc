//! The programs of a match, and how each takes part in an opening procedure.

use std::{path::Path, sync::Arc};

use kagetsu_engine::Stop;

use crate::{
    Error, Log, Plan, Player, Program,
    process::Process,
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
    pub(super) log: Option<Arc<Log>>,
}

impl Roster {
    /// Finds every program and, under an opening rule, asks each whether it plays that rule.
    /// `kagetsu` is the executable of players without a command, and of deputies.
    pub fn new(plan: &Plan, kagetsu: &Path, log: Option<Log>) -> Result<Roster, Error> {
        let enter = |player: Player| {
            let program = Program::find(&player, kagetsu)?;
            Ok(Entrant { player, program, dialect: Dialect::Opening, deputy: None })
        };
        let entrants = plan.players.iter().cloned().map(enter).collect::<Result<_, Error>>()?;
        let mut roster = Roster { entrants, players: plan.players.len(), log: log.map(Arc::new) };
        let Some(rule) = plan.opening_rule() else { return Ok(roster) };
        for (index, player) in plan.players.iter().enumerate().filter(|(_, player)| player.cmd.is_some()) {
            let mut process = roster.spawn(index, 0)?;
            match Seat::new(player, &mut process, &Stop::new()).dialect(plan, rule) {
                Some(dialect) => roster.entrants[index].dialect = dialect,
                None => {
                    roster.entrants[index].deputy = Some(roster.entrants.len());
                    roster.entrants.push(enter(player.deputy())?);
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
        Process::spawn(player, program, self.log.clone(), game)
    }
}
