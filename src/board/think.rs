//! The requests that need the engine.

use std::{slice, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Answer, Message, game::Game, play::Play, request::At, result};
use crate::{
    AnalysisOptions, Engine, Error, Move, Outcome, SolveOptions, Stop, Verdict, json,
    limits::FULL_STRENGTH,
    opening::AdviceOptions,
    review::{Review, ReviewOptions, html_page},
};

const JUDGING_TIME: Duration = Duration::from_secs(3);

/// The engine, lent to one request.
pub struct Thinker<'a> {
    pub engine: &'a mut Engine,
    pub stop: &'a Stop,
    pub send: &'a (dyn Fn(String) + Sync),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    game: Game,
    #[serde(default)]
    options: ReviewOptions,
}

#[derive(Serialize)]
struct Reviewed<'a> {
    #[serde(flatten)]
    review: &'a Review,
    #[serde(serialize_with = "json::rate")]
    start_win_rate: f64,
    sgf: String,
    html: String,
}

/// Whether the attacker still wins, and how play goes on.
#[derive(Serialize)]
struct Judgement {
    verdict: Verdict,
    reply: Option<Move>,
    line: Vec<Move>,
    plies: Option<u32>,
    result: Option<Outcome>,
}

fn progress<T: Serialize>(send: &(dyn Fn(String) + Sync)) -> impl Fn(&T) + Send {
    move |so_far| send(Message::Progress(so_far).line())
}

impl Thinker<'_> {
    pub fn analyse(self, at: &At<AnalysisOptions>) -> Answer {
        result(self.engine.analyse(&at.position()?, &at.options, self.stop, progress(self.send))?)
    }

    pub fn solve(self, at: &At<SolveOptions>) -> Answer {
        result(self.engine.solve_with_progress(&at.position()?, &at.options, self.stop, progress(self.send)))
    }

    /// The main line of the shortest win has the attacker's quickest moves and the longest defences.
    pub fn judge(self, at: &At<SolveOptions>) -> Answer {
        let (position, mut options) = (at.position()?, at.options.clone());
        let attacker = options.attacker.ok_or_else(|| Error::in_option("for", "must name the attacker"))?;
        options.shortest = true;
        options.time = options.time.or(options.nodes.is_none().then_some(JUDGING_TIME));
        let found = self.engine.solve_with_progress(&position, &options, self.stop, progress(self.send));
        let has_won = position.outcome().is_some_and(|end| end.winner == Some(attacker));
        result(Judgement {
            verdict: if has_won { Verdict::Win } else { found.verdict },
            reply: found.line.first().copied(),
            line: found.line,
            plies: found.plies,
            result: position.outcome(),
        })
    }

    /// The engine's turn, or on the user's a hint.
    pub fn reply(self, play: &Play) -> Answer {
        let mut game = play.game()?;
        if !game.is_engines_turn() {
            return result(game.hint(self.engine, self.stop, progress(self.send))?);
        }
        if play.options.strength < FULL_STRENGTH {
            // What an analysis found would make a weakened engine stronger.
            self.engine.clear();
        }
        result(game.reply(self.engine, self.stop, progress(self.send)))
    }

    pub fn advise(self, play: &Play) -> Answer {
        let options = AdviceOptions { limits: play.options.limits, ..AdviceOptions::default() };
        result(self.engine.advise(play.game()?.procedure(), &options, self.stop, progress(self.send))?)
    }

    pub fn review(self, ReviewRequest { game, options }: &ReviewRequest) -> Answer {
        let review = &self.engine.review(&game.record()?, options, self.stop, progress(self.send))?;
        let (sgf, html) = (review.to_sgf(), html_page(slice::from_ref(review)));
        result(Reviewed { review, start_win_rate: review.start.win_rate(), sgf, html })
    }
}
