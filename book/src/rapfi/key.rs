//! An entry's key: the rule, the width, the height, and then a byte pair `x y` for each turn.
//!
//! The first half of the pairs, rounded up, are Black's. The board is turned so that the pairs, sorted
//! within each colour, make the least bytes. It therefore does not matter which way the axes run.

use kagetsu_rules::{Color, Point, PointSet, Rule, Size, Symmetry};

use super::{Entry, Record};

/// The rules in the order of their codes.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Ends the pairs of a side that has passed.
const PASS: [u8; 2] = [0xff; 2];
/// The bytes before the pairs.
pub(super) const HEAD: usize = 3;

/// The entry with this key and an empty record, or `None` if Kagetsu has no such board.
pub(super) fn decode(key: &[u8]) -> Result<Option<Entry>, String> {
    let Some((&[rule, width, height], pairs)) = key.split_first_chunk().filter(|_| key.len() % 2 == 1) else {
        return Err(format!("no key has {} bytes", key.len()));
    };
    let rule = *RULES.get(usize::from(rule)).ok_or_else(|| format!("no rule has the code {rule}"))?;
    let Some(size) = Size::new(width.into()).filter(|_| width == height) else { return Ok(None) };
    let (pairs, _) = pairs.as_chunks();
    let (black, white) = pairs.split_at(pairs.len().div_ceil(2));
    let mut stones = [PointSet::EMPTY; 2];
    for (color, pairs) in [black, white].into_iter().enumerate() {
        for &[x, y] in pairs.strip_suffix(&[PASS]).unwrap_or(pairs) {
            let point = size.point(x.into(), y.into());
            let point =
                point.ok_or_else(|| format!("the stone at {x},{y} is off the {size}x{size} board"))?;
            if stones.iter().any(|stones| stones.contains(point)) {
                return Err(format!("two stones stand at {x},{y}"));
            }
            stones[color].insert(point);
        }
    }
    let side = if pairs.len().is_multiple_of(2) { Color::Black } else { Color::White };
    Ok(Some(Entry { rule, size, stones, side, record: Record::default() }))
}

/// The key of a position that was reached without a pass, and the symmetries that turn it so.
pub(super) fn encode(entry: &Entry) -> (Vec<u8>, Vec<Symmetry>) {
    let code = RULES.iter().position(|&rule| rule == entry.rule).expect("every rule has a code");
    let keys = Symmetry::ALL.map(|symmetry| {
        let mut key = vec![code as u8, entry.size.get() as u8, entry.size.get() as u8];
        for stones in entry.stones {
            let start = key.len();
            key.extend(stones.iter().flat_map(|point| pair(symmetry.apply(point, entry.size))));
            key[start..].as_chunks_mut::<2>().0.sort_unstable();
        }
        key
    });
    let least = keys.iter().min().expect("there are eight");
    let symmetries = Symmetry::ALL.into_iter().zip(&keys).filter(|&(_, key)| key == least);
    (least.clone(), symmetries.map(|(symmetry, _)| symmetry).collect())
}

fn pair(point: Point) -> [u8; 2] {
    [point.col() as u8, point.row() as u8]
}
