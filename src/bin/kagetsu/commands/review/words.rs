//! A review in words. The summary, the SGF and the page all say the same.

use kagetsu_engine::{
    Score,
    review::{Fault, Win, WinKind},
};
use kagetsu_rules::{Color, Move, opening::Canonical};

use super::report::{Entry, JudgedStep, Report, Turn};
use crate::output::{action, percent, spaced};

/// The most moves of a line that are shown, unless it is a forced win.
const LINE_MOVES: usize = 10;

/// A line worth showing beside the game.
pub struct Branch<'a> {
    pub title: String,
    /// The number of the game's moves that come before it.
    pub from: usize,
    pub moves: &'a [Move],
}

impl Branch<'_> {
    pub fn text(&self) -> String {
        format!("{}: {}", self.title, spaced(self.moves))
    }
}

impl Entry {
    /// A player's name, or the colour if the file has none.
    pub fn player(&self, color: Color) -> String {
        let name = [&self.record.info.black, &self.record.info.white][color.index()];
        if name.trim().is_empty() { color.to_string() } else { name.clone() }
    }

    /// `1-0`, `0-1`, `draw`, or `-` if no result is known.
    pub fn result(&self) -> &'static str {
        let stated = self.record.info.result.as_ref().map(|result| result.winner);
        match stated.or(self.game.outcome().map(|outcome| outcome.winner)) {
            Some(Some(winner)) => ["1-0", "0-1"][winner.index()],
            Some(None) => "draw",
            None => "-",
        }
    }

    /// The event, the rules and the opening.
    pub fn about(&self) -> String {
        let (info, game) = (&self.record.info, &self.game);
        let parts = [
            info.title.clone(),
            info.event.clone(),
            info.date.clone(),
            format!("{} {size}x{size}", game.rule(), size = game.size()),
            self.record.opening.rule.map(|rule| format!("opening rule {rule}")).unwrap_or_default(),
            Canonical::of(game).map(|opening| opening.to_string()).unwrap_or_default(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

impl Report<'_> {
    /// Each side's marks, and the deciding move.
    pub fn totals(&self) -> String {
        let side = |color: Color| {
            let moves = || self.review.moves.iter().filter(move |each| each.color == color);
            let count = |fault| moves().filter(|each| each.fault() == Some(fault)).count();
            let [inaccuracies, mistakes, blunders] = Fault::ALL.map(count);
            let missed = moves().filter(|each| each.missed.is_some()).count();
            let counts = [
                counted(blunders, "blunder", "blunders"),
                counted(mistakes, "mistake", "mistakes"),
                counted(inaccuracies, "inaccuracy", "inaccuracies"),
                counted(missed, "missed win", "missed wins"),
            ];
            format!("{color}: {}.", counts.join(", "))
        };
        let deciding = match self.turns().find(|turn| turn.deciding) {
            Some(turn) => format!("Deciding move: {}, by {}.", turn.name(), turn.reviewed.color),
            None => "No move is seen to decide the game.".into(),
        };
        format!("{}\n{}\n{deciding}", side(Color::Black), side(Color::White))
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `Black 62%`, or `White wins` if that is forced.
pub fn standing(black: Score) -> String {
    match black.mate() {
        Some(_) => format!("{} wins", if black.points() > 0 { Color::Black } else { Color::White }),
        None => format!("Black {}", percent(black.win_rate())),
    }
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

impl Turn<'_> {
    /// `12. h8??`.
    pub fn name(&self) -> String {
        let mark = self.reviewed.fault().map_or("", |fault| ["?!", "?", "??"][fault as usize]);
        format!("{}. {}{mark}", self.number, self.reviewed.played)
    }

    /// What is wrong with the move, then a line for each opening step. It may be empty.
    pub fn remark(&self) -> String {
        let (reviewed, color) = (self.reviewed, self.reviewed.color);
        let (from, to) = (percent(reviewed.best_score.win_rate()), percent(reviewed.score.win_rate()));
        let but = if reviewed.score.mate() > Some(0) { ", but still wins" } else { "" };
        let sentences = [
            reviewed
                .fault()
                .map(|fault| format!("{}: {color} falls from {from} to {to}.", capitalised(fault))),
            reviewed.missed.as_ref().map(|win| format!("{color} misses a {}{but}.", win_name(win))),
            reviewed.allowed.as_ref().map(|win| format!("It allows a {}.", win_name(win))),
            self.deciding.then(|| "This is the deciding move.".into()),
        ];
        let own = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let steps = self.steps.iter().map(|step| step.remark());
        [own].into_iter().chain(steps).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// The engine's line from the position before the move.
    pub fn best_branch(&self) -> Branch<'_> {
        let reviewed = self.reviewed;
        let (line, rate) = (&reviewed.best_line, percent(reviewed.best_score.win_rate()));
        let title = match &reviewed.missed {
            Some(win) => return Branch { title: "The win".into(), from: self.number - 1, moves: &win.line },
            None if line[0] == reviewed.played => "Expected play".into(),
            None if self.is_marked() => format!("Better ({rate})"),
            None => format!("Kagetsu's choice ({rate})"),
        };
        Branch { title, from: self.number - 1, moves: &line[..line.len().min(LINE_MOVES)] }
    }

    /// The better line and the win allowed, where the move has them.
    pub fn branches(&self) -> Vec<Branch<'_>> {
        let reviewed = self.reviewed;
        let instead =
            (self.is_marked() && reviewed.best_line[0] != reviewed.played).then(|| self.best_branch());
        let after = reviewed.allowed.as_ref().map(|win| Branch {
            title: format!("{}'s win", !reviewed.color),
            from: self.number,
            moves: &win.line,
        });
        instead.into_iter().chain(after).collect()
    }
}

impl JudgedStep {
    fn remark(&self) -> String {
        let (taken, best) = (&self.judgement.taken, self.judgement.decision.best());
        let verdict = match self.fault() {
            Some(fault) => format!(
                " {}: better is to {} ({}).",
                capitalised(fault),
                action(self.step, &best.action),
                percent(best.score.win_rate())
            ),
            None => String::new(),
        };
        let (player, rate) = (self.step.player.name(), percent(taken.score.win_rate()));
        format!("The {player} player chooses to {} ({rate}).{verdict}", action(self.step, &taken.action))
    }
}
