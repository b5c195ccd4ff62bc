//! A position, with all that the page draws on it.

use kagetsu_rules::Size;
use serde::Serialize;

use crate::{Color, Ending, Point, Position, Rule, Summary};

#[derive(Serialize)]
pub struct View {
    #[serde(flatten)]
    summary: Summary,
    /// The stones of the row that won.
    five: Vec<Point>,
}

impl View {
    pub fn of(position: &Position) -> View {
        let winner = position.outcome().filter(|end| end.reason == Ending::Five).and_then(|end| end.winner);
        let five = winner.and_then(|color| winning_row(position, color)).unwrap_or_default();
        View { summary: position.summary(), five }
    }
}

fn winning_row(position: &Position, color: Color) -> Option<Vec<Point>> {
    let size: Size = position.0.size();
    let stone = |start: Point, (across, up): (i64, i64), steps: i64| {
        let point = size.point(start.column() as i64 + across * steps, start.row() as i64 + up * steps);
        point.map(Point).filter(|&point| position.stone(point) == Some(color))
    };
    let overline_wins =
        matches!((position.rule(), color), (Rule::Freestyle, _) | (Rule::Renju, Color::White));
    let stones = position.stones(color).into_iter();
    stones
        .flat_map(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|direction| (start, direction)))
        .filter(|&(start, direction)| stone(start, direction, -1).is_none())
        .map(|(start, direction)| (0..).map_while(|steps| stone(start, direction, steps)).collect())
        .find(|row: &Vec<Point>| row.len() == 5 || (row.len() > 5 && overline_wins))
}
