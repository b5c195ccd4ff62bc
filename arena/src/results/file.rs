//! The results file of a match that is being played.

use std::path::Path;

use super::{Change, ChangeKind, Header, Results, lines::FRAMING};
use crate::{Error, GameRecord, Journal, Tally, plan::difference};

/// How a match may differ from the one that its results file holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Permits {
    /// Entrants may be added, withdrawn or mended.
    pub amend: bool,
    /// An entrant whose program has changed may keep its games.
    pub mixed_builds: bool,
}

/// A results file that is open for more games. No other process can add to it meanwhile.
pub struct ResultsFile {
    journal: Journal,
    /// A header that must come before the next game. A run that changes no entrant and plays no
    /// game leaves the file as it was.
    pending: Option<Header>,
    results: Results,
}

impl ResultsFile {
    /// Creates the file, or reads the games that it holds. Returns how the entrants have changed
    /// since, which is now recorded in the file.
    pub fn open(path: &Path, header: &Header, permits: Permits) -> Result<(ResultsFile, Vec<Change>), Error> {
        let mut results = Results::new(header.clone());
        let (journal, (last, changes)) = Journal::open(path, FRAMING, |lines| {
            let mut stored = results.absorb(lines)?;
            let changes = changes(path, &stored, header, permits)?;
            Ok::<_, Error>((stored.pop().map(|last| Header { changes: Vec::new(), ..last }), changes))
        })?;
        results.header.sprt = header.sprt;
        results.header.event = header.event.clone().or(results.header.event.take());
        results.changes.extend(changes.clone());
        let next = Header { changes: changes.clone(), ..results.header.clone() };
        let is_due = !changes.is_empty() || last.as_ref().is_none_or(|last| last.event != next.event);
        let mut file =
            ResultsFile { journal, pending: (last.as_ref() != Some(&next)).then_some(next), results };
        if is_due {
            file.write_header()?;
        }
        Ok((file, changes))
    }

    fn write_header(&mut self) -> Result<(), Error> {
        self.pending.take().map_or(Ok(()), |header| self.journal.append(header.to_line()))
    }

    /// Adds a game. From here on it survives the end of this process.
    pub(crate) fn append(&mut self, record: &GameRecord) -> Result<(), Error> {
        self.write_header()?;
        self.journal.append(serde_json::to_string(record).expect("a record is plain data"))?;
        self.results.tally.add(record).map_err(|fault| Error::file(self.journal.path(), fault))
    }

    /// Makes the games so far survive a power cut too.
    pub(crate) fn sync(&self) -> Result<(), Error> {
        self.journal.sync()
    }

    /// The games so far.
    pub fn tally(&self) -> &Tally {
        &self.results.tally
    }

    /// Closes the file.
    pub fn into_results(self) -> Results {
        self.results
    }
}

/// How the entrants of `wanted` differ from those of the `stored` headers, if that is permitted.
fn changes(path: &Path, stored: &[Header], wanted: &Header, permits: Permits) -> Result<Vec<Change>, Error> {
    let Some(last) = stored.last() else { return Ok(Vec::new()) };
    let players = &wanted.plan.players;
    let latest_with = |player| stored.iter().rfind(|header| header.program_of(player).is_some());
    if let Some(difference) = difference(&wanted.plan, &last.plan) {
        if players.iter().all(|player| latest_with(player).is_none()) {
            return Err(Error::DifferentMatch { path: path.into(), difference });
        } else if !permits.amend {
            return Err(Error::DifferentEntrants { path: path.into(), difference });
        }
    }
    let mut changes = Change::between(&last.plan, &wanted.plan);
    for player in players {
        let Some(then) = latest_with(player) else { continue };
        if then.program_of(player) != wanted.program_of(player) {
            // The Kagetsu that wrote an older format cannot be this one, and must still be followed.
            let is_upgrade = player.cmd.is_none() && then.version < wanted.version;
            if !is_upgrade && !permits.mixed_builds {
                return Err(Error::ChangedProgram { path: path.into(), name: player.name.clone() });
            }
            changes.push(Change::new(ChangeKind::Rebuilt, player, None));
        }
    }
    Ok(changes)
}
