//! The opening rules: their names and their stages.

use std::{fmt, str::FromStr};

use super::{TextError, Zone};
use crate::Color::{self, Black, White};

/// A way to start a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// No procedure: the first player is Black and moves anywhere.
    #[default]
    None,
    /// A canonical opening, a swap, move 4, and two offers.
    Rif,
    /// As RIF, but the first player declares the number of offers with the opening.
    Yamaguchi,
    /// As RIF, but White declares up to this many offers with move 4, and a second swap follows.
    Soosyrv(u8),
    /// As Tarannikov, but Black may make this many offers in place of move 5 and its swaps.
    Taraguchi(u8),
    /// Five moves in growing squares, with a swap after each.
    Tarannikov,
    /// A canonical opening, moves 4 and 5 by the second player, and a swap.
    Sakata,
    /// Three stones anywhere; the second player picks a colour, or adds two and lets the first pick.
    Swap2,
    /// One stone anywhere, and a swap.
    Swap1,
}

/// A line of a rule's script. It is taken by whoever holds the colour that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Place(Color, &'static [Zone]),
    Declare(Color),
    Swap(Color),
    /// White's choice. Picking a colour ends the procedure; two more stones go on with it.
    SwapOrPlace,
    /// Black's choice. Offers lead to the keep that ends the procedure; a colour goes on with it.
    SwapOrOffer,
    Offer,
    Keep,
}

const fn square(by: Color, width: usize) -> Stage {
    const SQUARES: &[Zone] =
        &[Zone::Square(1), Zone::Square(3), Zone::Square(5), Zone::Square(7), Zone::Square(9)];
    Stage::Place(by, std::slice::from_ref(&SQUARES[width / 2]))
}

const CANONICAL: Stage = Stage::Place(Black, &[Zone::Square(1), Zone::Square(3), Zone::Square(5)]);
const FREE_FOURTH: Stage = Stage::Place(White, &[Zone::Anywhere]);

const RIF: &[Stage] = &[CANONICAL, Stage::Swap(White), FREE_FOURTH, Stage::Offer, Stage::Keep];
const YAMAGUCHI: &[Stage] =
    &[CANONICAL, Stage::Declare(Black), Stage::Swap(White), FREE_FOURTH, Stage::Offer, Stage::Keep];
const SOOSYRV: &[Stage] = &[
    CANONICAL,
    Stage::Swap(White),
    FREE_FOURTH,
    Stage::Declare(White),
    Stage::Swap(Black),
    Stage::Offer,
    Stage::Keep,
];
const TARANNIKOV: &[Stage] = &five_swaps(Stage::Swap(Black));
const TARAGUCHI: &[Stage] = &five_swaps(Stage::SwapOrOffer);
const SAKATA: &[Stage] =
    &[CANONICAL, Stage::Place(White, &[Zone::Square(7), Zone::Square(9)]), Stage::Swap(Black)];
const SWAP2: &[Stage] = &[Stage::Place(Black, &[Zone::Anywhere; 3]), Stage::SwapOrPlace, Stage::Swap(Black)];
const SWAP1: &[Stage] = &[Stage::Place(Black, &[Zone::Anywhere]), Stage::Swap(White)];

const fn five_swaps(after_fourth: Stage) -> [Stage; 10] {
    [
        square(Black, 1),
        Stage::Swap(White),
        square(White, 3),
        Stage::Swap(Black),
        square(Black, 5),
        Stage::Swap(White),
        square(White, 7),
        after_fourth,
        square(Black, 9),
        Stage::Swap(White),
    ]
}

impl OpeningRule {
    /// Every rule, with the numbers in use today.
    pub const ALL: [OpeningRule; 9] = [
        OpeningRule::None,
        OpeningRule::Rif,
        OpeningRule::Yamaguchi,
        OpeningRule::Soosyrv(8),
        OpeningRule::Taraguchi(10),
        OpeningRule::Tarannikov,
        OpeningRule::Sakata,
        OpeningRule::Swap2,
        OpeningRule::Swap1,
    ];

    pub(super) const fn script(self) -> &'static [Stage] {
        match self {
            OpeningRule::None => &[],
            OpeningRule::Rif => RIF,
            OpeningRule::Yamaguchi => YAMAGUCHI,
            OpeningRule::Soosyrv(_) => SOOSYRV,
            OpeningRule::Taraguchi(_) => TARAGUCHI,
            OpeningRule::Tarannikov => TARANNIKOV,
            OpeningRule::Sakata => SAKATA,
            OpeningRule::Swap2 => SWAP2,
            OpeningRule::Swap1 => SWAP1,
        }
    }

    /// The number of offers that the rule fixes, or the most that it lets a player declare.
    pub(super) const fn offers(self) -> Option<usize> {
        match self {
            OpeningRule::Rif => Some(2),
            OpeningRule::Soosyrv(count) | OpeningRule::Taraguchi(count) => Some(count as usize),
            _ => None,
        }
    }

    /// The rule's name without its number.
    const fn family(self) -> &'static str {
        match self {
            OpeningRule::None => "none",
            OpeningRule::Rif => "rif",
            OpeningRule::Yamaguchi => "yamaguchi",
            OpeningRule::Soosyrv(_) => "soosyrv",
            OpeningRule::Taraguchi(_) => "taraguchi",
            OpeningRule::Tarannikov => "tarannikov",
            OpeningRule::Sakata => "sakata",
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Swap1 => "swap1",
        }
    }
}

/// The name that [`FromStr`] reads, such as `rif` or `taraguchi-10`.
impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OpeningRule::Soosyrv(count) | OpeningRule::Taraguchi(count) => {
                f.pad(&format!("{}-{count}", self.family()))
            }
            _ => f.pad(self.family()),
        }
    }
}

/// Reads a name in either case. Plain `soosyrv` is `soosyrv-8` and plain `taraguchi` is `taraguchi-10`.
impl FromStr for OpeningRule {
    type Err = TextError;

    fn from_str(text: &str) -> Result<OpeningRule, TextError> {
        // Yixin-Board spells it Soosorv.
        let name = text.trim().to_ascii_lowercase().replace("soosorv", "soosyrv");
        let read = |rule: OpeningRule| {
            let rest = name.strip_prefix(rule.family())?;
            let number = rest.strip_prefix('-').unwrap_or(rest).parse().ok().filter(|&count| count > 0);
            match rule {
                _ if rest.is_empty() => Some(rule),
                OpeningRule::Soosyrv(_) => number.map(OpeningRule::Soosyrv),
                OpeningRule::Taraguchi(_) => number.map(OpeningRule::Taraguchi),
                _ => None,
            }
        };
        OpeningRule::ALL.into_iter().find_map(read).ok_or_else(|| TextError::NotARule(text.into()))
    }
}
