//! A review as one page. Its script draws what is worked out here, and knows no rules.
//!
//! The types here are those that page.js declares.

use kagetsu_records::NodeId;
use kagetsu_rules as rules;
use serde::Serialize;

use super::{Fault, Review, ReviewedMove, Variation, words};
use crate::{Color, Move, Point, json};

#[derive(Serialize)]
struct Game {
    black: String,
    white: String,
    result: &'static str,
    about: String,
    summary: String,
    size: usize,
    setup: Vec<Step>,
    plies: Vec<Ply>,
}

#[derive(Serialize)]
struct Step {
    point: Option<Point>,
    color: Color,
    forbidden: Vec<Point>,
}

#[derive(Serialize)]
struct Ply {
    #[serde(flatten)]
    step: Step,
    name: String,
    #[serde(serialize_with = "json::rate")]
    rate: f64,
    verdict: String,
    level: Option<&'static str>,
    remark: String,
    comment: String,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    title: String,
    from: usize,
    steps: Vec<Step>,
}

/// One HTML page that loads nothing else, with a board to step through each review. `reviews` must
/// not be empty, or the page has nothing to show.
pub fn html_page(reviews: &[Review]) -> String {
    let games: Vec<Game> = reviews.iter().map(game).collect();
    // Without a `<`, no name or comment can end the script element that holds the data.
    let data = serde_json::to_string(&games).expect("the data has no map").replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a slot.
    include_str!("page/page.html")
        .replacen("{style}", include_str!("page/page.css"), 1)
        .replacen("{script}", include_str!("page/page.js"), 1)
        .replacen("{data}", &data, 1)
}

fn game(review: &Review) -> Game {
    let tree = &review.record.inner.tree;
    let comment = |node| tree.comment(node).unwrap_or_default().into_owned();
    let mut position = review.end.0.position().clone();
    while position.undo().is_some() {}
    let stones = |color: Color| {
        let stone = move |point| Step { point: Some(Point(point)), color, forbidden: Vec::new() };
        position.stones(color.inner()).iter().map(stone)
    };
    let setup = Color::ALL.into_iter().flat_map(stones).collect();
    let mut plies = vec![Ply {
        step: Step { point: None, color: Color::wrap(!position.side()), forbidden: forbidden(&position) },
        name: "Start".into(),
        rate: review.start.win_rate(),
        verdict: words::standing(review.start),
        level: None,
        remark: String::new(),
        comment: comment(NodeId::ROOT),
        lines: Vec::new(),
    }];
    for (reviewed, node) in review.moves.iter().zip(tree.main_line()) {
        plies.push(ply(&mut position, reviewed, comment(node)));
    }
    Game {
        black: review.player(Color::Black),
        white: review.player(Color::White),
        result: review.result(),
        about: review.about(),
        summary: review.totals(),
        size: review.end.size(),
        setup,
        plies,
    }
}

/// Plays the move on `position`.
fn ply(position: &mut rules::Position, reviewed: &ReviewedMove, comment: String) -> Ply {
    // The page has room for a line at every move, which the summary and the SGF have not.
    let is_plain = reviewed.judged && !reviewed.is_marked();
    let variations = if is_plain { vec![reviewed.best_variation()] } else { reviewed.variations() };
    let is_notable = reviewed.is_marked() || reviewed.steps.iter().any(|step| step.deciding);
    Ply {
        step: step(position, reviewed.played),
        name: reviewed.label(),
        rate: reviewed.black_score().win_rate(),
        verdict: words::standing(reviewed.black_score()),
        level: reviewed.worst_fault().map(Fault::name).or(is_notable.then_some("notable")),
        remark: reviewed.remark(),
        comment,
        lines: variations.iter().map(|variation| line(position.clone(), variation)).collect(),
    }
}

fn line(mut position: rules::Position, variation: &Variation) -> Line {
    while position.moves().len() > variation.from {
        position.undo();
    }
    let steps = variation.moves.iter().map(|&played| step(&mut position, played)).collect();
    Line { title: variation.to_string(), from: variation.from, steps }
}

/// Plays the move on `position`.
fn step(position: &mut rules::Position, played: Move) -> Step {
    let color = Color::wrap(position.side());
    position.play(played.inner());
    Step { point: played.point(), color, forbidden: forbidden(position) }
}

fn forbidden(position: &rules::Position) -> Vec<Point> {
    position.forbidden_points().map(|(point, _)| Point(point)).collect()
}
