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

/// The percentage of a crossing's worth that counts for the side to move.
const OWN_CROSSING: i32 = 130;
/// The percentage of any worth that counts for the side that waits.
const WAITING: i32 = 80;
/// The points that having the move is worth.
const TEMPO: i32 = 20;
/// The policy points for each unit of the square root of a point's worth: to the mover, and to the opponent.
const URGENCY: [i32; 2] = [20, 15];
/// The policy points lost by a four that builds nothing.
const WASTED_FOUR: i32 = 70;
/// The policy points for each step nearer to one of the last two moves.
const NEARNESS: i32 = 5;

impl Tables {
    /// Lines are worth more where they cross, and most to the side that can use them first.
    pub fn handmade(rule: Rule) -> Tables {
        let mut tables = Tables::default();
        for (code, patterns) in Shape::patterns().enumerate() {
            Color::ALL.into_iter().for_each(|color| tables.add_shape(rule, color, code, patterns));
        }
        if rule == Rule::Renju {
            tables.add_traps();
        }
        tables.value[layout::FLAGS..].fill(BySide::new([(TEMPO * VALUE_FRACTION) as i16; 2]));
        for policy in tables.policy.0.iter_mut() {
            for (from, offset) in
                layout::RECENT.into_iter().flat_map(|from| (8..48).map(move |offset| (from, offset)))
            {
                policy[from + offset] = (NEARNESS * (6 - offset as i32 / 8)) as i16;
            }
        }
        tables
    }

    fn add_shape(&mut self, rule: Rule, color: Color, code: usize, patterns: [Pattern; 4]) {
        let threat = Threat::of(patterns, rule.restricts(color));
        if rule.restricts(color) && matches!(threat, Threat::Foul | Threat::DoubleThree) {
            return;
        }
        let (alone, crossed) = worth(patterns);
        let (at, own, other) = (layout::SHAPES[color.index()] + code, color.index(), (!color).index());
        let mut value = [0; 2];
        value[own] = (alone + OWN_CROSSING * crossed / 100) as i16;
        value[other] = -(WAITING * (alone + crossed) / 100) as i16;
        self.value[at] = BySide::new(value);

        let urgency = (alone + crossed).isqrt();
        self.policy.0[own][at] =
            (URGENCY[0] * urgency - i32::from(threat == Threat::Four) * WASTED_FOUR) as i16;
        self.policy.0[other][at] = (URGENCY[1] * urgency) as i16;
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
