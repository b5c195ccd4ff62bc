//! Measures how far a long search's score moves from one depth to the next.
//!
//! `steadiness FILE NODES` searches each move list in FILE for NODES. From depth 14 on, it averages the
//! change of score, leaving out forced results, and counts the changes of best move.

use std::{env, error::Error, fs};

use kagetsu_engine::{Engine, Limits, Request, Stop};
use kagetsu_rules::{Game, Rule, Size};

const FROM_DEPTH: u32 = 14;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, nodes] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: steadiness FILE NODES".into());
    };
    let (request, mut engine) = (Request::new(Limits::nodes(nodes.parse()?)), Engine::new());
    let (mut swings, mut changes, mut depths) = (Vec::new(), 0, Vec::new());
    for moves in fs::read_to_string(path)?.lines() {
        let (game, mut leaders) = (Game::parse(moves, Rule::Renju, Size::RENJU)?, Vec::new());
        engine.clear();
        let analysis = engine.search(game.position(), &request, &Stop::new(), &mut |so_far| {
            leaders.extend(so_far.lines.first().filter(|_| so_far.depth >= FROM_DEPTH).cloned());
        });
        for pair in leaders.windows(2).filter(|pair| pair.iter().all(|line| line.score.mate().is_none())) {
            swings.push(pair[0].score.points().abs_diff(pair[1].score.points()));
            changes += u32::from(pair[0].first() != pair[1].first());
        }
        depths.push(analysis.depth);
    }
    let mean = |numbers: &[u32]| f64::from(numbers.iter().sum::<u32>()) / numbers.len() as f64;
    println!("{:.1} points a depth, and {changes} new best moves in {} depths", mean(&swings), swings.len());
    println!("{:.1} depths a search", mean(&depths));
    Ok(())
}
