//! An engine that plays a random empty point at once, for measuring what the runner itself costs.

use std::io::{self, BufRead};

use kagetsu_protocol::wire::{Command, CommandParser, Reply};
use kagetsu_rules::{Move, Point};
use rand::{RngExt, SeedableRng, rngs::StdRng};

fn main() -> io::Result<()> {
    let (mut parser, mut rng) = (CommandParser::default(), StdRng::seed_from_u64(std::process::id().into()));
    let mut empty: Vec<Point> = Vec::new();
    for line in io::stdin().lock().lines() {
        let played = match parser.push(&line?) {
            Some(Ok(Command::Start(size))) => {
                empty = size.points().collect();
                println!("{}", Reply::Ok);
                continue;
            }
            Some(Ok(Command::Begin)) => Vec::new(),
            Some(Ok(Command::Turn(played))) => vec![played],
            Some(Ok(Command::Board(stones))) => stones.iter().map(|stone| stone.played).collect(),
            _ => continue,
        };
        empty.retain(|&point| !played.contains(&Move::Place(point)));
        let choice = empty.swap_remove(rng.random_range(0..empty.len()));
        println!("MESSAGE depth 1 ev 0\n{}", Reply::Move(choice.into()));
    }
    Ok(())
}
