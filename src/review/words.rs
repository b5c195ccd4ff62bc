//! A review in words. The terminal, the SGF and the page all say the same.

use std::fmt;

use super::{Fault, Review, ReviewedMove, ReviewedStep, Win, WinKind};
use crate::{Color, Foul, Move, Score, notation::spaced};

/// The most moves of a line that are shown, unless it is a forced win.
const LINE_MOVES: usize = 10;

/// A line worth showing beside the game. It prints as its title and its moves.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Variation {
    /// What it shows, such as `Better (62%)`.
    pub title: String,
    /// The number of the game's moves that come before it.
    pub from: usize,
    /// Its moves.
    pub moves: Vec<Move>,
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, spaced(&self.moves))
    }
}

impl Review {
    /// The players and the result, such as `Black 1-0 White`. It holds text from the record.
    pub fn title(&self) -> String {
        format!("{} {} {}", self.player(Color::Black), self.result(), self.player(Color::White))
    }

    /// The event, the rules and the opening. It holds text from the record.
    pub fn about(&self) -> String {
        let (record, end) = (&self.record.inner, &self.end);
        let parts = [
            record.info.title.clone(),
            record.info.event.clone(),
            record.info.date.clone(),
            format!("{} {size}x{size}", end.rule(), size = end.size()),
            record.opening.rule.map(|rule| format!("opening rule {rule}")).unwrap_or_default(),
            end.opening().unwrap_or_default(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// Three lines: each side's marks, and what decided the game.
    pub fn totals(&self) -> String {
        let steps = || self.moves.iter().flat_map(|each| &each.steps);
        let side = |color: Color| {
            let moves = || self.moves.iter().filter(move |each| each.color == color);
            let of_steps = || steps().filter(move |step| step.final_color == color).map(|step| step.fault);
            let faults = || moves().map(|each| each.fault).chain(of_steps());
            let count = |fault| faults().filter(|&each| each == Some(fault)).count();
            let missed = moves().filter(|each| each.missed_win.is_some()).count();
            let counts = [
                counted(count(Fault::Blunder), "blunder", "blunders"),
                counted(count(Fault::Mistake), "mistake", "mistakes"),
                counted(count(Fault::Inaccuracy), "inaccuracy", "inaccuracies"),
                counted(missed, "missed win", "missed wins"),
            ];
            format!("{color}: {}.", counts.join(", "))
        };
        let deciding =
            match (self.moves.iter().find(|each| each.deciding), steps().find(|step| step.deciding)) {
                (Some(each), _) => format!("Deciding move: {}, by {}.", each.label(), each.color),
                (_, Some(ReviewedStep { step, action, final_color, .. })) => {
                    format!("Deciding step: {}, by {} ({final_color}).", step.describe(action), step.player)
                }
                _ if self.stopped => self.unjudged(),
                _ => "No move is seen to decide the game.".into(),
            };
        format!("{}\n{}\n{deciding}", side(Color::Black), side(Color::White))
    }

    /// What a stop left out. A game is reviewed from its end, and its opening steps come last.
    pub(super) fn unjudged(&self) -> String {
        let left_out = match self.moves.iter().take_while(|each| !each.judged).count() {
            0 => "Stopped early".into(),
            1 => "Stopped early: move 1 is not judged".into(),
            count => format!("Stopped early: moves 1 to {count} are not judged"),
        };
        format!("{left_out}, so no move is named as deciding.")
    }

    /// A player's name, or the colour if the record has none.
    pub(super) fn player(&self, color: Color) -> String {
        self.record.player(color).map_or_else(|| color.to_string(), String::from)
    }

    /// `1-0`, `0-1`, `draw`, or `-` if no result is known.
    pub(super) fn result(&self) -> &'static str {
        let stated = self.record.result().map(|result| result.winner);
        match stated.or(self.end.outcome().map(|outcome| outcome.winner)) {
            Some(Some(Color::Black)) => "1-0",
            Some(Some(Color::White)) => "0-1",
            Some(None) => "draw",
            None => "-",
        }
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn percent(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}

/// `Black 62%`, or `White wins` if that is forced.
pub(super) fn standing(black: Score) -> String {
    match black.mate() {
        Some(_) => format!("{} wins", if black.points() > 0 { Color::Black } else { Color::White }),
        None => format!("Black {}", percent(black.win_rate())),
    }
}

pub(super) fn forbidden(played: Move, foul: Foul) -> String {
    let article = if foul == Foul::Overline { "an" } else { "a" };
    format!("{played} is {article} {foul}, which is forbidden to Black.")
}

fn win_name(win: &Win) -> &'static str {
    match win.kind {
        WinKind::Vcf => "win by fours (VCF)",
        WinKind::Vct => "win by threats (VCT)",
        WinKind::Search => "forced win (not proved)",
    }
}

fn capitalised(fault: Fault) -> &'static str {
    ["Inaccuracy", "Mistake", "Blunder"][fault as usize]
}

impl ReviewedMove {
    /// The number, the move and its mark: `12. h8??`.
    pub fn label(&self) -> String {
        let mark = self.fault.map_or("", |fault| ["?!", "?", "??"][fault as usize]);
        format!("{}. {}{mark}", self.number, self.played)
    }

    /// What is wrong with the move, then a line for each opening step. It may be empty.
    pub fn remark(&self) -> String {
        let (color, from, to) = (self.color, percent(self.best_win_rate), percent(self.win_rate));
        let but = if self.score.mate() > Some(0) { ", but still wins" } else { "" };
        let sentences = [
            self.fault.map(|fault| format!("{}: {color} falls from {from} to {to}.", capitalised(fault))),
            self.foul.map(|foul| forbidden(self.played, foul)),
            self.missed_win.as_ref().map(|win| format!("{color} misses a {}{but}.", win_name(win))),
            self.allowed_win.as_ref().map(|win| format!("It allows a {}.", win_name(win))),
            self.deciding.then(|| "This is the deciding move.".into()),
        ];
        let own = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let steps = self.steps.iter().map(ReviewedStep::remark);
        [own].into_iter().chain(steps).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// The better line and the win allowed, where the move has them.
    pub fn variations(&self) -> Vec<Variation> {
        let instead = (self.is_marked() && self.best != self.played).then(|| self.best_variation());
        let after = self.allowed_win.as_ref().map(|win| Variation {
            title: format!("{}'s win", !self.color),
            from: self.number,
            moves: win.line.clone(),
        });
        instead.into_iter().chain(after).collect()
    }

    /// The engine's line from the position before the move.
    pub(super) fn best_variation(&self) -> Variation {
        let (from, rate) = (self.number - 1, percent(self.best_win_rate));
        let title = match &self.missed_win {
            Some(win) => return Variation { title: "The win".into(), from, moves: win.line.clone() },
            None if self.best == self.played => "Expected play".into(),
            None if self.is_marked() => format!("Better ({rate})"),
            None => format!("Kagetsu's choice ({rate})"),
        };
        Variation { title, from, moves: self.pv.iter().copied().take(LINE_MOVES).collect() }
    }
}

impl ReviewedStep {
    fn remark(&self) -> String {
        let (step, best_rate) = (self.step, percent(self.best_win_rate));
        let verdict = self.fault.map(|fault| {
            format!(" {}: better is to {} ({best_rate}).", capitalised(fault), step.describe(&self.best))
        });
        let (player, action, rate) =
            (step.player.name(), step.describe(&self.action), percent(self.win_rate));
        let deciding = if self.deciding { " This is the deciding step." } else { "" };
        format!("The {player} player chooses to {action} ({rate}).{}{deciding}", verdict.unwrap_or_default())
    }
}
