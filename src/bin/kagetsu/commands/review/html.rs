//! A review as one page. Its script draws what is worked out here, and knows no rules.

use kagetsu_engine::review::Fault;
use kagetsu_records::NodeId;
use kagetsu_rules::{Color, Move, Position};
use serde_json::{Value, json};

use super::{
    report::{Report, Turn},
    words::{self, Branch},
};
use crate::output::{names, rounded};

pub fn page(reports: &[Report]) -> String {
    // Without a `<`, no name or comment can end the script element that holds the data.
    let data = reports.iter().map(game).collect::<Value>().to_string().replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a slot.
    include_str!("page/page.html")
        .replacen("{style}", include_str!("page/page.css"), 1)
        .replacen("{script}", include_str!("page/page.js"), 1)
        .replacen("{data}", &data, 1)
}

/// The `Game` of page.js.
fn game(report: &Report) -> Value {
    let (entry, tree) = (report.entry, &report.entry.record.tree);
    let mut position = entry.game.position().clone();
    while position.undo().is_some() {}
    let stones = |color: Color| {
        position
            .stones(color)
            .iter()
            .map(move |point| json!({ "point": point.to_string(), "color": color.name() }))
    };
    let setup: Value = Color::ALL.into_iter().flat_map(stones).collect();
    let mut plies = vec![json!({
        "point": null,
        "forbidden": forbidden(&position),
        "name": "Start",
        "rate": rounded(report.review.start.win_rate()),
        "verdict": words::standing(report.review.start),
        "level": null,
        "remark": "",
        "comment": tree.comment(NodeId::ROOT).unwrap_or_default(),
        "lines": [],
    })];
    for (turn, node) in report.turns().zip(tree.main_line()) {
        plies.push(ply(&mut position, &turn, &tree.comment(node).unwrap_or_default()));
    }
    json!({
        "black": entry.player(Color::Black),
        "white": entry.player(Color::White),
        "result": entry.result(),
        "about": entry.about(),
        "summary": report.totals(),
        "size": entry.game.size().get(),
        "setup": setup,
        "plies": plies,
    })
}

/// Plays the turn's move, and returns its `Ply`.
fn ply(position: &mut Position, turn: &Turn, comment: &str) -> Value {
    let (reviewed, black) = (turn.reviewed, turn.reviewed.black_score());
    let mut ply = step(position, reviewed.played);
    let fault = turn.steps.iter().map(|step| step.fault()).fold(reviewed.fault(), Option::max);
    ply["name"] = turn.name().into();
    ply["rate"] = rounded(black.win_rate()).into();
    ply["verdict"] = words::standing(black).into();
    ply["level"] = fault.map(Fault::name).or(turn.is_marked().then_some("notable")).into();
    ply["remark"] = turn.remark().into();
    ply["comment"] = comment.into();
    // The page has room for a line at every move, which the summary and the SGF have not.
    let branches =
        if turn.is_marked() || !reviewed.judged { turn.branches() } else { vec![turn.best_branch()] };
    ply["lines"] = branches.iter().map(|branch| line(position.clone(), branch)).collect();
    ply
}

fn line(mut position: Position, branch: &Branch) -> Value {
    while position.moves().len() > branch.from {
        position.undo();
    }
    let steps: Value = branch.moves.iter().map(|&played| step(&mut position, played)).collect();
    json!({ "title": branch.text(), "from": branch.from, "steps": steps })
}

/// Plays a move, and returns its `Step`.
fn step(position: &mut Position, played: Move) -> Value {
    let color = position.side();
    position.play(played);
    json!({
        "point": played.point().map(|point| point.to_string()),
        "color": color.name(),
        "forbidden": forbidden(position),
    })
}

fn forbidden(position: &Position) -> Vec<String> {
    names(position.forbidden_points().map(|(point, _)| point))
}
