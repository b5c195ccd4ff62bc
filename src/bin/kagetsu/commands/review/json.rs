//! A review for scripts.

use kagetsu_engine::review::{Fault, Win};
use serde_json::{Value, json};

use super::report::{JudgedStep, Report};
use crate::output::{names, rounded};

/// One object a move. Rates are for the player who made it.
pub fn moves<'a>(report: &'a Report) -> impl Iterator<Item = Value> + 'a {
    report.turns().map(|turn| {
        let reviewed = turn.reviewed;
        json!({
            "game": report.entry.number,
            "number": turn.number,
            "color": reviewed.color.name(),
            "move": reviewed.played.to_string(),
            "win_rate": rounded(reviewed.score.win_rate()),
            "best": reviewed.best_line[0].to_string(),
            "best_win_rate": rounded(reviewed.best_score.win_rate()),
            "pv": names(&reviewed.best_line),
            "judged": reviewed.judged,
            "loss": rounded(reviewed.loss()),
            "fault": reviewed.fault().map(Fault::name),
            "missed_win": reviewed.missed.as_ref().map(win),
            "allowed_win": reviewed.allowed.as_ref().map(win),
            "deciding": turn.deciding,
            "steps": turn.steps.into_iter().map(step).collect::<Vec<_>>(),
        })
    })
}

fn win(win: &Win) -> Value {
    json!({ "kind": win.kind.name(), "line": names(&win.line) })
}

fn step(judged: &JudgedStep) -> Value {
    let (taken, best) = (&judged.judgement.taken, judged.judgement.decision.best());
    json!({
        "player": judged.step.player.name(),
        "action": taken.action.to_string(),
        "win_rate": rounded(taken.score.win_rate()),
        "best": best.action.to_string(),
        "best_win_rate": rounded(best.score.win_rate()),
        "loss": rounded(judged.judgement.loss()),
        "fault": judged.fault().map(Fault::name),
    })
}
