//! Played games, by position and player.

use kagetsu_book::{self as inner, Frame, Played, Stones};
use kagetsu_records::Tree;
use serde::{Deserialize, Serialize};

use super::Book;
use crate::{
    Error, Move, Position, Rule,
    files::{GameResult, Record},
};

/// What [`Book::games`] is asked for. The default is every game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GamesOptions {
    /// Only the games of a player whose name contains this, in either case.
    pub player: Option<String>,
    /// No more than this many.
    pub limit: Option<usize>,
}

/// A game in a book. It serialises to a line of the JSON of `kagetsu book games`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Who held Black once all swaps were over.
    pub black: Option<String>,
    /// Who held White.
    pub white: Option<String>,
    /// The game's title.
    pub title: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The round.
    pub round: Option<String>,
    /// The date, as it was written.
    pub date: Option<String>,
    /// The result that was stated, or else that on the board.
    pub result: Option<GameResult>,
    /// The rule.
    pub rule: Rule,
    /// The number of points on a side of the board.
    pub size: usize,
    /// The whole game as text, in the orientation in which it was played.
    pub position: String,
    /// The moves after which it reached the position asked about.
    pub ply: Option<usize>,
    /// Its next move there, in the orientation asked about.
    pub next: Option<Move>,
    /// The game, to replay or to write to a file.
    #[serde(skip)]
    pub record: Record,
}

impl PlayedGame {
    fn wrap(Played { start, moves, info }: Played, asked: Option<&Frame>) -> Result<PlayedGame, Error> {
        let met = asked.and_then(|asked| {
            let is_near = |(_, stones): &(usize, Stones)| stones.count() == asked.key.count();
            let frames =
                start.along(&moves).enumerate().filter(is_near).map(|(ply, stones)| (ply, stones.frame()));
            frames
                .into_iter()
                .find(|(_, frame)| frame.key == asked.key)
                .map(|(ply, frame)| (ply, frame, asked))
        });
        let next = met
            .as_ref()
            .and_then(|(ply, own, asked)| Some(asked.shown_move(own.stored_move(*moves.get(*ply)?))));
        let empty = kagetsu_records::Record::new(start.rule, start.size);
        let record = Record::wrap(kagetsu_records::Record {
            setup: start.setup(),
            tree: Tree::from_moves(&moves),
            info,
            ..empty
        });
        let [black, white] = crate::Color::ALL.map(|color| record.player(color).map(String::from));
        let [title, event, round, date] = [record.title(), record.event(), record.round(), record.date()]
            .map(|text| text.map(String::from));
        Ok(PlayedGame {
            black,
            white,
            title,
            event,
            round,
            date,
            result: record.result(),
            rule: record.rule(),
            size: record.size(),
            position: record.replay(None)?.position.to_string(),
            ply: met.map(|(ply, ..)| ply),
            next: next.map(Move::wrap),
            record,
        })
    }
}

/// Why a pass over the games ended early.
enum Halt<E> {
    Book(inner::Error),
    Visitor(E),
    Limit,
}

impl<E> From<inner::Error> for Halt<E> {
    fn from(fault: inner::Error) -> Halt<E> {
        Halt::Book(fault)
    }
}

impl Book {
    /// Calls `visit` with each game that reached `position` or a mirror image of it, or else with every
    /// game, in the order in which they were imported. An error from `visit` ends the pass.
    pub fn games<E: From<Error>>(
        &self,
        position: Option<&Position>,
        options: &GamesOptions,
        mut visit: impl FnMut(PlayedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let frame = position.map(|position| Stones::of(position.0.position()).frame());
        let (player, mut left) = (options.player.as_deref().map(str::to_lowercase), options.limit);
        let is_wanted =
            |name: &String| player.as_ref().is_none_or(|player| name.to_lowercase().contains(player));
        let visited = self.second()?.for_each_game(frame.as_ref().map(|frame| &frame.key), |game| {
            if left == Some(0) {
                return Err(Halt::Limit);
            }
            if !is_wanted(&game.info.black) && !is_wanted(&game.info.white) {
                return Ok(());
            }
            left = left.map(|left| left - 1);
            PlayedGame::wrap(game, frame.as_ref())
                .map_err(E::from)
                .and_then(&mut visit)
                .map_err(Halt::Visitor)
        });
        match visited {
            Ok(()) | Err(Halt::Limit) => Ok(()),
            Err(Halt::Book(fault)) => Err(self.error(fault).into()),
            Err(Halt::Visitor(error)) => Err(error),
        }
    }
}
