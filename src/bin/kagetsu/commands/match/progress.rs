//! What is shown while the games are played.

use std::time::{Duration, Instant};

use anyhow::Result;
use kagetsu_arena::{GameRecord, Header, ProgressBar, Tally, progress_bar};

use crate::output::{self, Format};

/// How often the score is worked out for the bar, and for a line where there is no terminal.
const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub struct Progress<'a> {
    header: &'a Header,
    format: Format,
    bar: ProgressBar,
    scored: Instant,
}

impl<'a> Progress<'a> {
    pub fn new(header: &'a Header, played: u64, remaining: u64, format: Format) -> Progress<'a> {
        let bar = progress_bar(played + remaining, "games").with_position(played);
        bar.reset_eta();
        bar.tick();
        Progress { header, format, bar, scored: Instant::now() }
    }

    pub fn show(&mut self, record: &GameRecord, tally: &Tally) -> Result<()> {
        if record.reason.is_forfeit() {
            self.bar.suspend(|| output::warn(record));
        }
        if self.format.json {
            self.bar.suspend(|| output::json(record))?;
        }
        self.bar.inc(1);
        if self.scored.elapsed() >= if self.bar.is_hidden() { LINE_INTERVAL } else { BAR_INTERVAL } {
            self.scored = Instant::now();
            let score = self.score(tally);
            if self.bar.is_hidden() {
                output::note(format_args!("{} games: {score}", tally.games()));
            }
            self.bar.set_message(score);
        }
        Ok(())
    }

    /// The first player's.
    fn score(&self, tally: &Tally) -> String {
        let first = tally.standings()[0];
        let elo = first.elo.map(|elo| format!(", Elo {elo}"));
        let llr = self.header.sprt.map(|test| format!(", LLR {:.2}", test.llr(&tally.encounters()[0].pairs)));
        format!("{} {}{}{}", tally.names()[0], first.total, elo.unwrap_or_default(), llr.unwrap_or_default())
    }
}
