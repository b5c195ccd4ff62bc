//! The requests that need a book, beyond those that one of its methods answers.

use kagetsu_book::Stones;
use serde::{Deserialize, Serialize};

use super::{
    Answer,
    game::Game,
    request::{At, Size},
    result,
};
use crate::{
    Error, Position, Rule,
    book::{Book, GamesOptions, PlayedGame},
};

const MAX_GAMES: usize = 200;

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    played: PlayedGame,
    game: Game,
}

pub fn games(book: &Book, at: &At<GamesOptions>) -> Answer {
    let limit = Some(at.options.limit.unwrap_or(MAX_GAMES).min(MAX_GAMES));
    let mut games = Vec::new();
    book.games::<Error>(Some(&at.position()?), &GamesOptions { limit, ..at.options.clone() }, |played| {
        games.push(Listed { game: Game::of(&played.record.inner), played });
        Ok(())
    })?;
    result(games)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    #[serde(default)]
    position: String,
    #[serde(default)]
    rule: Rule,
    #[serde(default)]
    size: Size,
    comment: String,
}

impl Comment {
    /// Enters the moves too, so that the comment can be reached by browsing and is exported.
    pub fn answer(&self, book: &Book) -> Answer {
        let position = Position::parse(&self.position, self.rule, self.size.0)?;
        let game = &position.0;
        let start = Stones::from_setup(game.rule(), game.size(), game.setup()).expect("the game began there");
        let written = book.second()?.write(|batch| {
            let key = batch.add_line(&start, game.moves())?.frame().key;
            batch.edit(&key, |entry| entry.comment = self.comment.trim().into())
        });
        written.map_err(|fault| book.error(fault))?;
        result(book.show(&position)?)
    }
}
