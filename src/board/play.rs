//! A game against the engine, which the page keeps as its list of turns.

use std::collections::HashSet;

use kagetsu_rules::opening::{OfferShape, Task};
use serde::{Deserialize, Serialize};

use super::{game, position::View, request::Size};
use crate::{
    Color, Error, Point, Position, Rule,
    files::Record,
    opening::{Procedure, Step},
    play::{Game, PlayOptions, Turn},
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    position: String,
    rule: Rule,
    size: Size,
    turns: Vec<Turn>,
    /// The fifth moves that the user has picked so far for an offer.
    offered: Vec<Point>,
    pub options: PlayOptions,
}

#[derive(Serialize)]
pub struct State {
    #[serde(flatten)]
    view: View,
    color: Color,
    engines_turn: bool,
    offers: Vec<Point>,
    step: Option<DueStep>,
    game: game::Game,
}

#[derive(Serialize)]
struct DueStep {
    #[serde(flatten)]
    step: Step,
    count: usize,
    allows_swap: bool,
    points: Vec<Point>,
}

impl Play {
    pub fn game(&self) -> Result<Game, Error> {
        let start = Position::parse(&self.position, self.rule, self.size.0)?;
        let mut game = Game::new(&Record::from(&start), &self.options)?;
        self.turns.iter().try_for_each(|turn| game.restore(turn.clone()))?;
        Ok(game)
    }

    pub fn state(&self) -> Result<State, Error> {
        let game = self.game()?;
        let procedure = game.procedure();
        let due = |step: Step| DueStep {
            step,
            count: step.count(),
            allows_swap: step.allows_swap(),
            points: open_points(procedure, &self.offered),
        };
        Ok(State {
            view: View::of(game.position()),
            color: game.color(),
            engines_turn: game.is_engines_turn(),
            offers: procedure.offers(),
            step: procedure.step().map(due),
            game: game::Game::of(&game.record().inner),
        })
    }
}

/// Where the next stone of the present step may be placed, offered or kept.
fn open_points(procedure: &Procedure, offered: &[Point]) -> Vec<Point> {
    let game = procedure.0.game();
    let empty = game.position().empty_points().iter().map(Point);
    let shape = |point: &Point| OfferShape::new(game.position(), point.0);
    match procedure.0.step().map(|step| step.task) {
        Some(Task::Place([zone, ..])) => empty.filter(|point| zone.contains(point.0, game.size())).collect(),
        Some(Task::SwapOrPlace) => empty.collect(),
        Some(Task::Offer(count) | Task::SwapOrOffer(count)) if offered.len() < count => {
            let taken: HashSet<_> = offered.iter().map(shape).collect();
            empty.filter(|point| !taken.contains(&shape(point))).collect()
        }
        Some(Task::Keep) => procedure.offers(),
        _ => Vec::new(),
    }
}
