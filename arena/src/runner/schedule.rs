//! The games that a run has still to play, in order.

use std::sync::{Arc, OnceLock};

use kagetsu_rules::Game;

use crate::{
    Header, OpeningSource, Tally,
    openings::{Balancer, Sketch, Sketches},
};

/// An opening that is worked out by the first game to need it, and shared with the others.
pub(super) struct Opening {
    recipe: Recipe,
    game: OnceLock<Game>,
}

enum Recipe {
    Sketch(Sketch),
    Ready(Box<Game>),
}

impl Opening {
    pub fn game(&self, balancer: &mut Balancer) -> &Game {
        match &self.recipe {
            Recipe::Sketch(sketch) => self.game.get_or_init(|| balancer.balance(sketch)),
            Recipe::Ready(game) => game,
        }
    }
}

/// One game to play.
pub(super) struct Job {
    pub number: u64,
    /// Who starts with Black, and who with White.
    pub players: [usize; 2],
    pub opening: Arc<Opening>,
}

/// The numbers of the games in `header`'s shard that `played` lacks.
pub(super) fn missing<'a>(header: &Header, played: &'a Tally) -> impl Iterator<Item = u64> + use<'a> {
    let shard = header.shard;
    (1..=header.total_games())
        .filter(move |&number| shard.contains((number - 1) / 2) && !played.contains(number))
}

/// The games that `played` lacks. `list` holds the openings if the plan takes them from one.
pub(super) fn jobs<'a>(
    header: &'a Header,
    list: &'a [String],
    played: &'a Tally,
) -> impl Iterator<Item = Job> {
    let plan = &header.plan;
    let encounters = plan.encounters();
    let parse = |moves: &str| Some(Recipe::Ready(Game::parse(moves, plan.rule, plan.size).ok()?.into()));
    let share = |recipe| Arc::new(Opening { recipe, game: OnceLock::new() });
    let mut sketches = (0..).zip(Sketches::new(plan.rule, plan.size, plan.seed));
    let mut current: Option<(u64, Arc<Opening>)> = None;

    missing(header, played).map(move |number| {
        let pair = (number - 1) / 2;
        let (round, encounter) = (pair / encounters.len() as u64, pair % encounters.len() as u64);
        let (_, of_round) =
            current.insert(current.clone().filter(|(known, _)| *known == round).unwrap_or_else(|| {
                let recipe = match plan.openings {
                    OpeningSource::Generated => {
                        sketches.find(|(index, _)| *index == round).map(|(_, sketch)| Recipe::Sketch(sketch))
                    }
                    OpeningSource::Rule(_) => parse(""),
                    OpeningSource::List { .. } => parse(&list[(round % list.len() as u64) as usize]),
                };
                (round, share(recipe.expect("sketches never run out, and a list has been checked")))
            }));
        // A newer Kagetsu may generate other openings, and a pair must keep the one it began with.
        let begun = played.opening_of(pair).filter(|_| plan.openings == OpeningSource::Generated);
        let opening = begun.and_then(parse).map_or_else(|| of_round.clone(), share);
        let [a, b] = encounters[encounter as usize];
        Job { number, players: if number % 2 == 1 { [a, b] } else { [b, a] }, opening }
    })
}
