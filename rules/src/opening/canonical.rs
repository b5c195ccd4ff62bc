//! The 26 canonical openings.

use std::fmt;

use super::offers::images;
use crate::{Game, Move, Setup, Size};

/// Each opening's name, and its third stone as an offset from the centre. The second stone is above
/// the centre in the first 13 and above to the right in the rest.
const OPENINGS: [(&str, (i32, i32)); 2 * PER_KIND] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];
/// The names in the same order as they are written in Japan, then in China where that differs.
const CHARACTERS: &str = "寒星 渓月,溪月 疎星,疏星 花月 残月 雨月 金星 松月 丘月 新月 瑞星 山月 遊星,游星 \
    長星,长星 峡月 恒星 水月 流星 雲月,云月 浦月 嵐月,岚月 銀月,银月 明星 斜月 名月 彗星";
/// The number of direct openings, and of indirect ones.
const PER_KIND: usize = 13;

/// A black stone on the centre, a white one beside it and a black one within two points of the
/// centre, in any orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Canonical(usize);

impl Canonical {
    /// D1 to D13, then I1 to I13.
    pub fn all() -> impl Iterator<Item = Canonical> + Clone {
        (0..OPENINGS.len()).map(Canonical)
    }

    /// The opening that the first three of `moves` make, if they make one.
    pub fn of_moves(moves: &[Move], size: Size) -> Option<Canonical> {
        let centre = size.centre();
        let offset = |number: usize| {
            let point = moves.get(number)?.point()?;
            Some(images((point.col() as i32 - centre.col() as i32, point.row() as i32 - centre.row() as i32)))
        };
        let stones = [offset(0)?, offset(1)?, offset(2)?];
        Canonical::all()
            .find(|opening| (0..8).any(|turn| stones.map(|images| images[turn]) == opening.offsets()))
    }

    /// The opening of a game that began on an empty board.
    pub fn of(game: &Game) -> Option<Canonical> {
        Canonical::of_moves(game.moves(), game.size()).filter(|_| *game.setup() == Setup::default())
    }

    /// The opening of this name, in Latin letters of either case or in Chinese characters.
    pub fn named(name: &str) -> Option<Canonical> {
        let name = name.to_lowercase().replace('ō', "o").replace('ū', "u");
        let is_named = |(opening, characters): &(Canonical, &str)| {
            opening.name().eq_ignore_ascii_case(&name) || characters.split(',').any(|written| written == name)
        };
        Canonical::all().zip(CHARACTERS.split(' ')).find(is_named).map(|(opening, _)| opening)
    }

    /// Its three moves in the usual orientation.
    pub fn moves(self, size: Size) -> [Move; 3] {
        let centre = size.centre();
        self.offsets().map(|(right, up)| {
            let point =
                size.point(centre.col() as i64 + i64::from(right), centre.row() as i64 + i64::from(up));
            point.expect("every board has two points on each side of its centre").into()
        })
    }

    /// `D1` to `D13` for the direct openings and `I1` to `I13` for the indirect ones.
    pub fn code(self) -> String {
        format!("{}{}", ['D', 'I'][self.0 / PER_KIND], self.0 % PER_KIND + 1)
    }

    /// The Japanese name in Latin letters, such as `Kagetsu`.
    pub fn name(self) -> &'static str {
        OPENINGS[self.0].0
    }

    fn offsets(self) -> [(i32, i32); 3] {
        [(0, 0), (i32::from(self.0 >= PER_KIND), 1), OPENINGS[self.0].1]
    }
}

/// The code and the name: `D4 Kagetsu`.
impl fmt::Display for Canonical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.code(), self.name()))
    }
}
