//! Random positions that are rich in threats and fouls.

use kagetsu_rules::{Color, Move, Position, Rule, Size, Threat};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Stones crowded into a part of the board, under every rule but mostly Renju. Black gets the larger
/// share, so that fouls are common, and few positions have a four.
pub fn crowds(seed: u64, sizes: &[usize]) -> impl Iterator<Item = Position> {
    let mut random = StdRng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let rule = Rule::ALL[random.random_range(0..6usize).saturating_sub(3)];
        let size = Size::new(sizes[random.random_range(0..sizes.len())]).unwrap();
        let side = size.get() as i64;
        let width = random.random_range(5..=side.min(11));
        let [left, bottom] = [(); 2].map(|()| random.random_range(0..=side - width));
        let mut position = Position::new(rule, size);
        let strongest = if random.random_bool(0.1) { Threat::Four } else { Threat::DoubleTwo };
        for _ in 0..random.random_range(width * width / 3..width * width * 3 / 2) {
            let [col, row] = [left, bottom].map(|start| start + random.random_range(0..width));
            let (point, color) = (size.point(col, row).unwrap(), position.side());
            let skips = color == Color::White && random.random_bool(0.15);
            let allowed = position.is_empty(point) && position.threat(point, color) <= strongest;
            position.play(if allowed && !skips { point.into() } else { Move::Pass });
        }
        let stones = Color::ALL.map(|color| position.stones(color));
        Position::with_stones(rule, size, stones, Color::ALL[random.random_range(0..2)])
    })
}
