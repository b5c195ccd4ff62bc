//! One damaged character in a move list never changes the rest of the game in silence.

use kagetsu_records::{ReadOptions, read};
use kagetsu_rules::{Move, Size, format_moves};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::games;

/// What stands before the move of an index, in each way of writing a list.
const STYLES: [fn(usize) -> String; 11] = [
    |_| String::new(),
    |_| " ".into(),
    |at| if at == 0 { "" } else { ", " }.into(),
    |at| if at == 0 { "" } else { "," }.into(),
    |_| "\n".into(),
    |at| if at % 2 == 0 { "\n" } else { " " }.into(),
    |at| format!(" {}. ", at + 1),
    |at| format!(" {} ", at + 1),
    |at| format!("\n{}) ", at + 1),
    |at| if at % 2 == 0 { format!(" {}.", at / 2 + 1) } else { " ".into() },
    |at| if at % 2 == 0 { format!("\n{}. ", at / 2 + 1) } else { " ".into() },
];

/// Six to twenty different points, now and then with a pass.
fn game(rng: &mut StdRng) -> Vec<Move> {
    let mut moves: Vec<Move> = Size::RENJU.points().map(Move::Place).collect();
    moves.shuffle(rng);
    moves.truncate(rng.random_range(6..=20));
    if rng.random_bool(0.2) {
        moves[rng.random_range(1..6)] = Move::Pass;
    }
    moves
}

#[test]
fn a_slip_is_refused_or_reported_or_changes_only_its_own_move() {
    let rng = &mut StdRng::seed_from_u64(20);
    let keys: Vec<char> = (' '..='~').chain("0123456789abcdefghijklmno\n\n\t é五".chars()).collect();
    let (mut refused, mut warned, mut same, mut changed) = (0, 0, 0, 0);
    for style in STYLES.iter().cycle().take(20 * STYLES.len()) {
        let moves = game(rng);
        // Each character, with the index of the move that it belongs to or stands before.
        let spell = |(at, played): (usize, &Move)| {
            (style(at) + &format_moves(&[*played])).chars().map(|c| (c, at)).collect::<Vec<_>>()
        };
        let text: Vec<(char, usize)> = moves.iter().enumerate().flat_map(spell).collect();
        let whole =
            read(String::from_iter(text.iter().map(|it| it.0)).as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!((whole.records[0].tree.main_moves(), whole.warnings), (moves.clone(), vec![]));
        for _ in 0..100 {
            let (mut damaged, at): (Vec<char>, _) =
                (text.iter().map(|it| it.0).collect(), rng.random_range(0..text.len()));
            match (rng.random_range(0..4), *keys.choose(rng).unwrap()) {
                (0, _) => drop(damaged.remove(at)),
                (1, key) => damaged.insert(at, key),
                (_, key) => damaged[at] = key,
            }
            let damaged = String::from_iter(damaged);
            let Ok(file) = read(damaged.as_bytes(), &ReadOptions::default()) else {
                refused += 1;
                continue;
            };
            if !file.warnings.is_empty() {
                warned += 1;
                continue;
            }
            let found = file.records[0].tree.main_moves();
            // A character at the start of a move also touches the move before it.
            let touched = [text[at].1, text[at.saturating_sub(1)].1];
            let is_local =
                |&index: &usize| found.starts_with(&moves[..index]) && found.ends_with(&moves[index + 1..]);
            // Without separators, `a1b2` less its `b` is the faultless list `a12`: no reader can tell.
            let is_faultless = games(&file).join("\n").eq_ignore_ascii_case(&damaged);
            // Only at the very end may a move come or go, since that changes no other move's colour.
            let keeps_colours = found.len() == moves.len() || found.starts_with(&moves[..moves.len() - 1]);
            let is_fine =
                is_faultless || (file.records.len() == 1 && keeps_colours && touched.iter().any(is_local));
            assert!(is_fine, "{damaged:?} is read as {} from {}", format_moves(&found), format_moves(&moves));
            *(if found == moves { &mut same } else { &mut changed }) += 1;
        }
    }
    println!("{refused} refused, {warned} warned of, {same} the same, {changed} changed in one move");
    assert!(
        [refused, warned, same, changed].iter().all(|&count| count > 500),
        "{refused} {warned} {same} {changed}"
    );
}
