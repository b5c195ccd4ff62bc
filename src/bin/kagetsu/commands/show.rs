//! `kagetsu show`.

use std::process::ExitCode;

use anyhow::Result;
use kagetsu_rules::{Game, opening::Canonical};
use serde_json::{Map, Value, json};

use crate::{
    diagram::{self, Diagram},
    input::PositionArgs,
    output::{self, Format},
};

/// Draw a position, with Black's forbidden points and the result
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Number the stones in the order they were played
    #[arg(long)]
    numbers: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.position.answer_each(args.format, |game, format| {
        if format.json {
            return output::json(&describe(game));
        }
        let diagram = Diagram::new(game.position());
        output::text(diagram::captioned(game, &if args.numbers { diagram.numbered() } else { diagram }))
    })
}

fn describe(game: &Game) -> Value {
    let forbidden: Map<_, _> = game
        .position()
        .forbidden_points()
        .map(|(point, foul)| (point.to_string(), foul.name().into()))
        .collect();
    json!({
        "position": game.to_string(),
        "rule": game.rule().name(),
        "size": game.size().get(),
        "to_move": game.side().name(),
        "forbidden": forbidden,
        "result": output::result(game),
        "opening": Canonical::of(game).map(|opening| opening.to_string()),
    })
}
