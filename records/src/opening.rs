//! What a record says of the opening procedure, beyond the stones.

use kagetsu_rules::{
    Point,
    opening::{Action, OpeningRule, Procedure},
};

/// The swap of most rules comes after the canonical opening's three stones.
pub(crate) const USUAL_SWAP: usize = 3;

/// The opening rule and the choices made under it. Files often give only a part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    /// The opening rule.
    pub rule: Option<OpeningRule>,
    /// Each chance to swap whose outcome is known, in order.
    pub swaps: Vec<Swap>,
    /// The fifth moves offered, the one kept included. Their count is the number declared.
    pub offers: Vec<Point>,
    /// The file's own name for the opening. If it is empty, the canonical name is written.
    pub name: String,
}

/// A chance to swap colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    /// The number of stones on the board.
    pub after: usize,
    /// Whether the players swapped.
    pub taken: bool,
}

impl From<&Procedure> for Opening {
    fn from(procedure: &Procedure) -> Opening {
        let (mut swaps, mut stones) = (Vec::new(), 0);
        for (_, action) in procedure.history() {
            match action {
                Action::Swap | Action::Stay => {
                    swaps.push(Swap { after: stones, taken: *action == Action::Swap })
                }
                Action::Place(points) => stones += points.len(),
                _ => {}
            }
        }
        let rule = Some(procedure.rule()).filter(|&rule| rule != OpeningRule::None);
        Opening { rule, swaps, offers: procedure.offers().to_vec(), name: String::new() }
    }
}
