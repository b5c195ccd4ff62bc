//! What a stone would make on all four lines together.

use std::sync::OnceLock;

use crate::{Color, Pattern, Rule};

/// What a stone on an empty point would threaten, weakest first.
///
/// For Black in Renju, `DoubleThree`, `FourThree` and `OpenFour` may hide a double-three: ask
/// [`Position::is_forbidden`](crate::Position::is_forbidden).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Threat {
    /// Less than an open two; also any stone or wall.
    None,
    /// One open two.
    Two,
    /// One closed three.
    ClosedThree,
    /// Open twos or closed threes on two lines or more.
    DoubleTwo,
    /// One open three.
    Three,
    /// An open three, and an open two or closed three.
    ThreePlus,
    /// An overline or a double-four, for Black in Renju.
    Foul,
    /// Open threes on two lines or more.
    DoubleThree,
    /// One four.
    Four,
    /// A four, and an open two or closed three.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four, or two fours where that is allowed.
    OpenFour,
    /// A winning row.
    Five,
}

impl Threat {
    /// The number of levels.
    pub const COUNT: usize = Threat::Five as usize + 1;

    #[inline]
    pub(crate) const fn from_nibble(bits: u8) -> Threat {
        match bits & 15 {
            0 => Threat::None,
            1 => Threat::Two,
            2 => Threat::ClosedThree,
            3 => Threat::DoubleTwo,
            4 => Threat::Three,
            5 => Threat::ThreePlus,
            6 => Threat::Foul,
            7 => Threat::DoubleThree,
            8 => Threat::Four,
            9 => Threat::FourPlus,
            10 => Threat::FourThree,
            11 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// The threat of four line patterns, for a player who has forbidden points or not.
    pub fn of(patterns: [Pattern; 4], restricted: bool) -> Threat {
        let count = |kind: fn(Pattern) -> bool| patterns.into_iter().filter(|&pattern| kind(pattern)).count();
        let (fours, threes) = (count(Pattern::is_four), count(Pattern::is_open_three));
        let (closed, twos) = (count(Pattern::is_closed_three), count(Pattern::is_open_two));
        match (fours, threes, closed + twos) {
            _ if patterns.contains(&Pattern::Five) => Threat::Five,
            _ if count(|pattern| pattern > Pattern::Five) > 0 || (restricted && fours > 1) => Threat::Foul,
            _ if fours > 1 || patterns.contains(&Pattern::OpenFour) => Threat::OpenFour,
            (1, 1.., _) => Threat::FourThree,
            (1, _, 1..) => Threat::FourPlus,
            (1, _, _) => Threat::Four,
            (_, 2.., _) => Threat::DoubleThree,
            (_, 1, 1..) => Threat::ThreePlus,
            (_, 1, _) => Threat::Three,
            (_, _, 2..) => Threat::DoubleTwo,
            _ if closed > 0 => Threat::ClosedThree,
            _ if twos > 0 => Threat::Two,
            _ => Threat::None,
        }
    }
}

/// One colour's four line patterns at a point, in any order, with the threat that they make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(u16);

impl Shape {
    /// A power of two that no code reaches; a table of this length needs no bounds check.
    pub const CODE_SPACE: usize = 1 << 12;

    /// The patterns' place among the 3,876 of [`Shape::patterns`]. It is 0 for a stone, a wall or a dead point.
    #[inline]
    pub const fn code(self) -> usize {
        self.0 as usize % Shape::CODE_SPACE
    }

    /// The threat that the patterns make.
    #[inline]
    pub const fn threat(self) -> Threat {
        Threat::from_nibble((self.0 >> 12) as u8)
    }

    /// The patterns of every code, in the order of the codes, each strongest first.
    pub fn patterns() -> impl Iterator<Item = [Pattern; 4]> {
        let up_to = |top: Pattern| Pattern::ALL[..=top as usize].iter().copied();
        up_to(Pattern::Overline).flat_map(move |a| {
            up_to(a).flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }
}

/// Both colours' shapes at a point. From the low end: Black's code, Black's threat, White's threat
/// and White's code, so that the two threats make one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u32);

impl Shapes {
    /// One colour's shape.
    #[inline]
    pub const fn of(self, color: Color) -> Shape {
        Shape(self.code(color) as u16 | (self.threat(color) as u16) << 12)
    }

    /// One colour's [`Shape::code`].
    #[inline]
    pub const fn code(self, color: Color) -> usize {
        (self.0 >> (20 * color.index())) as usize % Shape::CODE_SPACE
    }

    /// One colour's threat.
    #[inline]
    pub const fn threat(self, color: Color) -> Threat {
        Threat::from_nibble(self.threats() >> (4 * color.index()))
    }

    /// Black's threat in the low four bits, and White's above.
    #[inline]
    pub const fn threats(self) -> u8 {
        (self.0 >> 12) as u8
    }
}

/// Each colour's half of a [`Shapes`], by its four patterns packed four bits each.
#[derive(Clone, Copy)]
pub(crate) struct ShapeTable(&'static [[u16; 1 << 16]; 2]);

impl ShapeTable {
    pub(crate) fn of(rule: Rule) -> ShapeTable {
        static TABLES: [OnceLock<ShapeTable>; 2] = [const { OnceLock::new() }; 2];
        *TABLES[usize::from(rule == Rule::Renju)].get_or_init(|| ShapeTable::build(rule))
    }

    /// The shapes of Black's patterns, in the low half of `patterns`, and White's above.
    #[inline(always)]
    pub(crate) fn shapes(self, patterns: u32) -> Shapes {
        Shapes(
            u32::from(self.0[0][patterns as usize & 0xffff])
                | u32::from(self.0[1][patterns as usize >> 16]) << 16,
        )
    }

    fn build(rule: Rule) -> ShapeTable {
        let orders: Vec<[usize; 4]> = (0..256)
            .map(|bits| [0, 2, 4, 6].map(|shift| bits >> shift & 3))
            .filter(|order| (0..4).all(|line| order.contains(&line)))
            .collect();
        let mut halves = vec![[0; 1 << 16]; 2];
        for (code, patterns) in (0..).zip(Shape::patterns()) {
            let [black, white] = Color::ALL.map(|color| Threat::of(patterns, rule.restricts(color)) as u16);
            for order in &orders {
                let packed = order.iter().fold(0, |packed, &line| packed << 4 | patterns[line] as usize);
                (halves[0][packed], halves[1][packed]) = (code | black << 12, white | code << 4);
            }
        }
        ShapeTable((&*halves.leak()).try_into().expect("there are two colours"))
    }
}

impl PartialEq for ShapeTable {
    fn eq(&self, other: &ShapeTable) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}
