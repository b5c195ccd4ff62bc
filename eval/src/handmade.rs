//! Tables from a formula. Training starts from these when it has no weights.

use kagetsu_rules::{Color, Pattern, Rule, Shape, Threat};

use crate::tables::{BySide, Tables, VALUE_FRACTION, layout};

/// A line's worth by itself, in sixteenths of a point, and how well it combines with another.
fn line(pattern: Pattern) -> (i32, i32) {
    match pattern {
        Pattern::Dead | Pattern::DoubleFour | Pattern::Overline => (0, 0),
        Pattern::ClosedOne => (1, 0),
        Pattern::OpenOne => (3, 1),
        Pattern::ClosedTwo => (6, 3),
        Pattern::OpenTwo => (16, 7),
        Pattern::WideTwo => (20, 8),
        Pattern::WidestTwo => (22, 9),
        Pattern::ClosedThree => (28, 10),
        Pattern::WideClosedThree => (32, 11),
        Pattern::OpenThree => (90, 20),
        Pattern::WideThree => (110, 22),
        Pattern::Four => (120, 24),
        Pattern::OpenFour | Pattern::Five => (200, 24),
    }
}

/// The worth of a point's lines alone, and of their crossings.
fn worth(patterns: [Pattern; 4]) -> (i32, i32) {
    let lines = patterns.map(line);
    let crossings = (0..4).flat_map(|a| (0..a).map(move |b| lines[a].1 * lines[b].1));
    (lines.iter().map(|line| line.0).sum(), crossings.sum())
}

impl Tables {
    /// Lines are worth more where they cross, and most to the side that can use them first.
    pub fn handmade(rule: Rule) -> Tables {
        let mut tables = Tables::default();
        for (code, patterns) in Shape::patterns().enumerate() {
            let (alone, crossed) = worth(patterns);
            for color in Color::ALL {
                let threat = Threat::of(patterns, rule.restricts(color));
                let foul = rule.restricts(color) && matches!(threat, Threat::Foul | Threat::DoubleThree);
                let (alone, crossed) = if foul { (0, 0) } else { (alone, crossed) };
                let (at, own, other) =
                    (layout::SHAPES[color.index()] + code, color.index(), (!color).index());
                let mut value = [0; 2];
                value[own] = ((100 * alone + 130 * crossed) / 100) as i16;
                value[other] = -((80 * alone + 80 * crossed) / 100) as i16;
                tables.value[at] = BySide::new(value);

                let urgency = (alone + crossed).isqrt();
                let wasted = if threat == Threat::Four { 70 } else { 0 };
                tables.policy[own][at] = (20 * urgency - wasted) as i16;
                tables.policy[other][at] = (15 * urgency) as i16;
            }
        }
        if rule == Rule::Renju {
            tables.add_traps();
        }
        let tempo = 20;
        for flags in &mut tables.value[layout::FLAGS..] {
            *flags = BySide::new([(tempo * VALUE_FRACTION) as i16; 2]);
        }
        let near = 10;
        for policy in tables.policy.iter_mut() {
            for offset in 8..48 {
                layout::RECENT
                    .into_iter()
                    .for_each(|from| policy[from + offset] = (near * (6 - offset as i32 / 8)) as i16 / 2);
            }
        }
        tables
    }

    /// A forbidden point is White's the more surely, the more White's own lines need it.
    fn add_traps(&mut self) {
        for black in [Threat::Foul, Threat::DoubleThree] {
            for white in 0..Threat::COUNT {
                let gain = (VALUE_FRACTION * [5, 20, 25, 35, 70, 80].get(white).unwrap_or(&100)) as i16;
                self.value[layout::PAIRS + (black as usize | white << 4)] = BySide::new([-gain, gain]);
            }
        }
    }
}
