//! Which rows of weights learn together.

use kagetsu_eval::{
    network::windows::{self, POINTS, REACH, WALL},
    tables::layout,
};
use kagetsu_rules::{Color, Direction, Pattern, Rule, Shape};

/// The name of a learned part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A row's own remainder.
    Own(usize),
    /// What every row has, in the list that starts at this row.
    All(usize),
    /// One colour's pattern or threat, in the list of both colours' that starts at this row.
    Half(usize, Color, usize),
    /// Two of a shape's four patterns, in the list of shapes that starts at this row.
    Crossing(usize, Pattern, Pattern),
    /// What is on a window's middle, and what each colour would make there; and whether on a diagonal.
    Patterns(u64, [Pattern; 2], bool),
    /// Five neighbouring points of a window, by how far their middle is from the window's.
    Five(usize, [u64; 5]),
}

/// For each shape row of a list of table weights: its index, its patterns and its six crossings.
pub(super) fn shapes(list: usize) -> impl Iterator<Item = (usize, [Pattern; 4], [Key; 6])> {
    layout::SHAPES.into_iter().flat_map(move |start| {
        Shape::patterns().enumerate().map(move |(code, lines)| {
            let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
            (list + start + code, lines, pairs.map(|(a, b)| Key::Crossing(list + start, lines[a], lines[b])))
        })
    })
}

/// For each row of a list by Black's four bits and White's above them: its index and its two halves.
pub(super) fn pair_rows(list: usize) -> impl Iterator<Item = (usize, [Key; 2])> {
    let halves =
        move |pair: usize| Color::ALL.map(|color| Key::Half(list, color, pair >> (4 * color.index()) & 15));
    (0..1 << 8).map(move |pair| (list + pair, halves(pair)))
}

/// For each window row of the network: its index, its patterns' key and its five runs of five points.
pub(super) fn window_rows() -> impl Iterator<Item = (usize, Key, [Key; 5])> {
    let mut seen = vec![false; 2 * windows::COUNT];
    let all = (0..1u64 << (2 * POINTS))
        .flat_map(|window| [Direction::Row, Direction::Diagonal].map(|line| (window, line)));
    all.filter_map(move |(window, direction)| {
        let cells: [u64; POINTS] = std::array::from_fn(|at| window >> (2 * at) & 3);
        let walled = |outer: usize, inner: usize| cells[inner] != WALL || cells[outer] == WALL;
        let possible = cells[REACH] != WALL
            && (0..REACH).all(|at| walled(at, at + 1) && walled(POINTS - 1 - at, POINTS - 2 - at));
        let row = possible.then(|| windows::row(window, direction))?;
        if std::mem::replace(&mut seen[row], true) {
            return None;
        }
        // Patterns look one point further each way, and only at an empty middle.
        let open = (window & !(3 << (2 * REACH))) << 2;
        let patterns = Key::Patterns(
            cells[REACH],
            Pattern::of_window(Rule::Renju, open),
            direction == Direction::Diagonal,
        );
        let fives = std::array::from_fn(|start| {
            let forwards: [u64; 5] = std::array::from_fn(|at| cells[start + at]);
            let backwards = std::array::from_fn(|at| forwards[4 - at]);
            Key::Five(
                start.abs_diff(2),
                [forwards, forwards.min(backwards), backwards][(start.cmp(&2) as isize + 1) as usize],
            )
        });
        Some((row, patterns, fives))
    })
}
