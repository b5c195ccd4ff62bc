//! Checking a proof.

mod file;

use std::sync::Mutex;

pub(crate) use file::record_of;
use kagetsu_records::NodeId;
use kagetsu_rules::{
    literal::Board,
    proof::{Fault, Referee},
};
use serde::Serialize;

use crate::{Color, Engine, Error, Move, Progress, Stop, files::Record};

/// The stack of each thread. One that waits for others takes on more work meanwhile.
const STACK_BYTES: usize = 64 << 20;

/// What [`verify`] is asked for. The default checks the whole tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The proof begins after this many moves of the main line.
    pub after: usize,
    /// The side that is to win. By default it is the one that the file names, or else the side to move.
    pub attacker: Option<Color>,
}

/// What [`verify`] found. It serialises to the JSON of `kagetsu verify`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the tree wins against every defence.
    pub valid: bool,
    /// The first place where it does not.
    pub gap: Option<Gap>,
    /// The side that the tree claims a win for.
    pub attacker: Color,
    /// The number of moves in the tree.
    pub moves: usize,
}

/// A place where a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The moves that lead there.
    pub line: Vec<Move>,
    /// The place and the fault, in words.
    pub reason: String,
}

/// Checks that the variations of `record` win against every legal defence. It uses a plain statement
/// of the rules, and shares no code with the search.
///
/// It is an error if the proof is of a later version, or if the record has no such position.
pub fn verify(record: &Record, options: &VerifyOptions) -> Result<Verification, Error> {
    check(record, options, false, &|_| true)
}

impl Engine {
    /// As [`verify`], on the engine's threads. `progress` is told the moves replayed so far. It is an
    /// error to be stopped.
    pub fn verify(
        &self,
        record: &Record,
        options: &VerifyOptions,
        stop: &Stop,
        progress: impl FnMut(&Progress) + Send,
    ) -> Result<Verification, Error> {
        let so_far = Mutex::new((Progress::default(), progress));
        let go_on = |moves: u64| {
            if let Ok((so_far, progress)) = so_far.lock().as_deref_mut() {
                so_far.done = so_far.done.saturating_add(moves as usize);
                progress(so_far);
            }
            !stop.is_stopped()
        };
        match self.threads_for(&Default::default()) {
            1 => check(record, options, false, &go_on),
            threads => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
                pool.build().map_err(Error::new)?.install(|| check(record, options, true, &go_on))
            }
        }
    }
}

fn check(
    record: &Record,
    options: &VerifyOptions,
    parallel: bool,
    go_on: &(dyn Fn(u64) -> bool + Sync),
) -> Result<Verification, Error> {
    let (tree, after) = (&record.inner.tree, options.after);
    let mut proof = file::read(tree, tree.main_line().take(after).last().unwrap_or(NodeId::ROOT))?;
    let game = record.replay(Some(after))?.position.0;
    if after > 0 && game.outcome().is_some() {
        return Err(Error::new(format_args!("the game is over by move {after}")));
    }
    let attacker = options.attacker.map(Color::inner).or(file::attacker(tree)?).unwrap_or(game.side());
    proof.defender_first = attacker != game.side();
    let mut referee = Referee::new(Board::of(game.position()), attacker);
    (referee.parallel, referee.go_on) = (parallel, go_on);
    let gap = referee.check(&proof).err();
    if gap.as_ref().is_some_and(|gap| gap.fault == Fault::Stopped) {
        return Err(Error::stopped());
    }
    Ok(Verification {
        valid: gap.is_none(),
        gap: gap.map(|gap| Gap { line: Move::wrap_all(&gap.line), reason: gap.to_string() }),
        attacker: Color::wrap(attacker),
        moves: proof.move_count(),
    })
}
