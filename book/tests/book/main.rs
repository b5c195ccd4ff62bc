//! The book, through its crate's interface.

mod file;
mod keys;
mod merging;

use kagetsu_book::{Key, Stones, Value};
use kagetsu_engine::Score;
use kagetsu_rules::{Game, Point, Rule, Size};

fn game(text: &str) -> Game {
    Game::parse(text, Rule::Renju, Size::RENJU).unwrap()
}

fn stones(text: &str) -> Stones {
    Stones::of(game(text).position())
}

fn key(text: &str) -> Key {
    stones(text).key()
}

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn searched(points: i32, depth: u32) -> Value {
    Value::searched(Score::from_points(points), depth, 1000)
}
