//! Results as PGN, which rating programs such as BayesElo and Ordo read.

use kagetsu_rules::Color;

use crate::{GameRecord, Header};

/// A game's tags and its result. It has no moves, since PGN can hold only those of chess.
pub(super) fn game(game: &GameRecord, header: &Header) -> String {
    let result = match game.winner {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        None => "1/2-1/2",
    };
    let date = game.date().map_or("????.??.??".into(), |date| date.replace('-', "."));
    let tags = [
        ("Event", header.title()),
        ("Site", "?"),
        ("Date", &date),
        ("Round", &header.plan.round_of(game.game).to_string()),
        ("White", &game.white),
        ("Black", &game.black),
        ("Result", result),
        ("Reason", &game.reason.to_string()),
    ];
    let tags = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value)));
    format!("{}\n{result}\n\n", tags.concat())
}

fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}
