//! A review as one page. Its script draws what is worked out here, and knows no rules.
//!
//! The types here are those that page.js declares.

use kagetsu_records::NodeId;
use kagetsu_rules as rules;
use serde::Serialize;

use super::{Fault, Review, ReviewedMove, Variation, words};
use crate::{Color, Foul, Move, Point, json};

const STYLES: [&str; 3] = [
    include_str!("../../web/page/theme.css"),
    include_str!("../../web/page/goban.css"),
    include_str!("page/page.css"),
];
/// Each module comes after those that it imports.
const MODULES: [&str; 4] = [
    include_str!("../../web/page/dom.js"),
    include_str!("../../web/page/goban.js"),
    include_str!("../../web/page/graph.js"),
    include_str!("page/page.js"),
];

#[derive(Serialize)]
struct Game {
    black: String,
    white: String,
    result: &'static str,
    about: String,
    summary: String,
    warnings: Vec<String>,
    deciding: Option<usize>,
    size: usize,
    setup: Vec<Step>,
    plies: Vec<Ply>,
}

#[derive(Serialize)]
struct Step {
    point: Option<Point>,
    color: Color,
    forbidden: Vec<Point>,
    ending: Option<String>,
}

#[derive(Serialize)]
struct Ply {
    #[serde(flatten)]
    step: Step,
    name: String,
    #[serde(serialize_with = "json::optional_rate")]
    rate: Option<f64>,
    verdict: String,
    level: Option<&'static str>,
    remark: String,
    comment: String,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    title: String,
    verdict: String,
    from: usize,
    steps: Vec<Step>,
}

/// One HTML page that loads nothing else, with a board to step through each review. `reviews` must
/// not be empty, or the page has nothing to show.
pub fn html_page(reviews: &[Review]) -> String {
    let games: Vec<Game> = reviews.iter().map(game).collect();
    // Without a `<`, no name or comment can end the script element that holds the data.
    let data = serde_json::to_string(&games).expect("the data has no map").replace('<', "\\u003c");
    // Joined into one module, the files need not import each other.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // The data goes in last, so that nothing in it is taken for a slot.
    include_str!("page/page.html")
        .replacen("{style}", &STYLES.concat(), 1)
        .replacen("{script}", &script.join("\n"), 1)
        .replacen("{data}", &data, 1)
}

fn game(review: &Review) -> Game {
    let tree = &review.record.inner.tree;
    let comment = |node| tree.comment(node).unwrap_or_default().into_owned();
    let mut position = review.end.0.position().clone();
    while position.undo().is_some() {}
    let stones = |color: Color| {
        let stone =
            move |point| Step { point: Some(Point(point)), color, forbidden: Vec::new(), ending: None };
        position.stones(color.inner()).iter().map(stone)
    };
    let setup = Color::ALL.into_iter().flat_map(stones).collect();
    let mut plies = vec![Ply {
        step: Step {
            point: None,
            color: Color::wrap(!position.side()),
            forbidden: forbidden(&position),
            ending: None,
        },
        name: "Start".into(),
        rate: Some(review.start.win_rate()),
        verdict: words::standing(review.start),
        level: None,
        remark: String::new(),
        comment: comment(NodeId::ROOT),
        lines: Vec::new(),
    }];
    for (reviewed, node) in review.moves.iter().zip(tree.main_line()) {
        plies.push(ply(&mut position, reviewed, comment(node)));
    }
    // After a stop, the rates of the moves that were not reached rest on no search.
    let unreached = review.moves.iter().take_while(|each| review.stopped && !each.judged).count();
    if unreached > 0 {
        for ply in &mut plies[..=unreached] {
            (ply.rate, ply.verdict) = (None, "not judged".into());
        }
    }
    let decides = |each: &&ReviewedMove| each.deciding || each.steps.iter().any(|step| step.deciding);
    let warnings = review.warnings.iter().map(ToString::to_string);
    Game {
        black: review.player(Color::Black),
        white: review.player(Color::White),
        result: review.result(),
        about: review.about(),
        summary: review.totals(),
        warnings: review.stopped.then(|| review.unjudged()).into_iter().chain(warnings).collect(),
        deciding: review.moves.iter().find(decides).map(|each| each.number),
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
        rate: Some(reviewed.black_score().win_rate()),
        verdict: words::standing(reviewed.black_score()),
        level: reviewed.worst_fault().map(Fault::name).or(is_notable.then_some("notable")),
        remark: reviewed.remark(),
        comment,
        lines: variations.iter().map(|variation| line(position.clone(), reviewed, variation)).collect(),
    }
}

fn line(mut position: rules::Position, reviewed: &ReviewedMove, variation: &Variation) -> Line {
    while position.moves().len() > variation.from {
        position.undo();
    }
    let steps = variation.moves.iter().map(|&played| step(&mut position, played)).collect();
    let color = reviewed.color;
    let verdict = match reviewed.missed_win {
        _ if variation.from == reviewed.number => format!("{} wins", !color),
        Some(_) => format!("{color} wins"),
        None => {
            words::standing(if color == Color::Black { reviewed.best_score } else { -reviewed.best_score })
        }
    };
    Line { title: variation.title.clone(), verdict, from: variation.from, steps }
}

/// Plays the move on `position`.
fn step(position: &mut rules::Position, played: Move) -> Step {
    let color = Color::wrap(position.side());
    let foul = played.point().filter(|_| color == Color::Black).and_then(|point| position.foul(point.0));
    position.play(played.inner());
    let ending = foul.map(|foul| format!("White wins: {}", words::forbidden(played, Foul::wrap(foul))));
    Step {
        point: played.point(),
        color,
        forbidden: forbidden(position),
        ending: ending.or(unstoppable(position)),
    }
}

/// The words for a four of White's that Black, to move, may not block.
fn unstoppable(position: &rules::Position) -> Option<String> {
    let fives = |color| position.points_at_least(color, rules::Threat::Five);
    if position.side() != rules::Color::Black || !fives(rules::Color::Black).is_empty() {
        return None;
    }
    let (point, foul) =
        fives(rules::Color::White).iter().find_map(|point| Some((point, position.foul(point)?)))?;
    Some(format!(
        "Black cannot block the four: {}",
        words::forbidden(Move::Place(Point(point)), Foul::wrap(foul))
    ))
}

fn forbidden(position: &rules::Position) -> Vec<Point> {
    position.forbidden_points().map(|(point, _)| Point(point)).collect()
}
