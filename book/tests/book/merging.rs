use kagetsu_book::{Book, Bound, Entry, Error, Outcome, Value};
use kagetsu_rules::Move;

use crate::{game, key, point, searched, stones};

/// What the book holds after both values, and whether it reported a contradiction.
fn merged(first: Value, second: Value) -> (Value, bool) {
    let (book, key) = (Book::in_memory().unwrap(), key("h8"));
    assert_eq!(book.write(|batch| batch.merge(&key, &Entry::of(first))).unwrap(), None);
    let contradiction = book.write(|batch| batch.merge(&key, &Entry::of(second))).unwrap();
    (book.get(&key).unwrap().unwrap().value, contradiction.is_some())
}

#[test]
fn the_better_finding_is_kept_in_either_order() {
    let ascending = [
        Value::default(),
        Value { bound: Bound::Lower, ..searched(50, 10) },
        searched(40, 8),
        searched(-10, 20),
        Value { nodes: 2000, ..searched(-20, 20) },
        Value { outcome: Some(Outcome::Win), ..Value::default() },
        searched(29_979, 30),
        searched(29_991, 2),
        Value::proved(Outcome::Win, None, 5),
        Value::proved(Outcome::Win, Some(21), 5),
        Value::proved(Outcome::Win, Some(11), 1),
    ];
    for (rank, &worse) in ascending.iter().enumerate() {
        for &better in &ascending[rank + 1..] {
            assert_eq!([merged(worse, better), merged(better, worse)], [(better, false); 2], "{worse:?}");
        }
    }
}

#[test]
fn a_contradiction_is_reported_and_never_costs_a_proof() {
    let (win, loss) = (Value::proved(Outcome::Win, Some(9), 1), Value::proved(Outcome::Loss, Some(2), 9));
    let (shallow_win, deep_loss) = (searched(29_997, 3), searched(-29_980, 30));
    assert_eq!([merged(win, deep_loss), merged(deep_loss, win), merged(win, loss)], [(win, true); 3]);
    assert_eq!([merged(shallow_win, deep_loss), merged(deep_loss, shallow_win)], [(deep_loss, true); 2]);
}

#[test]
fn a_proof_comes_back_with_its_value_and_survives_edits() {
    let (book, key) = (Book::in_memory().unwrap(), key("h8h9i9"));
    let proved = |plies| Value::proved(Outcome::Loss, Some(plies), 7);
    assert_eq!(book.proof(&key).unwrap(), None);
    for (plies, proof) in [(20, &b"long"[..]), (10, b"short"), (30, b"longer")] {
        book.write(|batch| batch.add_proof(&key, proved(plies), proof)).unwrap();
    }
    book.write(|batch| batch.edit(&key, |entry| entry.value = searched(0, 99))).unwrap();
    assert_eq!(book.proof(&key).unwrap(), Some((proved(10), b"short".to_vec())));
    assert_eq!((proved(10).mate(), proved(10).for_mover().mate()), (Some(-10), Some(11)));
}

#[test]
fn texts_are_joined_once_however_often_they_meet() {
    let entry = |comment: &str, label: &str| Entry {
        comment: comment.into(),
        labels: vec![(point("h7"), label.into())],
        ..Entry::default()
    };
    let mut own = entry("sure win", "A");
    for other in [entry("win", "B"), entry("win", "A"), entry("", "B"), entry("sure win\nwin", "A/B")] {
        own.absorb(&other);
        assert_eq!(own, entry("sure win\nwin", "A/B"));
    }
}

#[test]
fn every_field_is_stored() {
    let (book, key) = (Book::in_memory().unwrap(), key("h8h9"));
    let value = Value { best: Some(point("o15")), nodes: 1 << 50, depth: -3, ..searched(-29_990, 0) };
    let entry = Entry {
        value,
        mark: Some(0xfe),
        comment: "花月'); DROP TABLE positions; \0\n".into(),
        labels: vec![(point("a1"), "黑胜".into()), (point("o1"), "a\nb".into())],
        moves: vec![point("c3").into(), Move::Pass],
        rest: Some(Value { bound: Bound::Upper, ..value }),
    };
    book.write(|batch| batch.merge(&key, &entry)).unwrap();
    assert_eq!(book.get(&key).unwrap(), Some(entry));
    let too_long = book.write(|batch| batch.edit(&key, |entry| entry.comment = "x".repeat(2 << 20)));
    assert!(matches!(too_long, Err(Error::TooLong("comment", _))));
}

#[test]
fn a_removed_position_leaves_no_move_or_label_that_leads_to_it() {
    let (book, frame) = (Book::in_memory().unwrap(), stones("h8").frame());
    let [direct, indirect] = ["h9", "i9"].map(|name| frame.representative(point(name)));
    book.write(|batch| {
        batch.add_line(&stones(""), game("h8h9").moves())?;
        batch.add_line(&stones(""), game("h8g7").moves())?;
        batch.edit(&frame.key, |entry| entry.labels = vec![(direct, "D".into()), (indirect, "I".into())])
    })
    .unwrap();
    assert_eq!(book.children(&stones("h8")).unwrap().len(), 8);
    assert!(book.write(|batch| batch.remove(&key("h8g8"))).unwrap());
    let parent = book.get(&frame.key).unwrap().unwrap();
    assert_eq!((parent.moves, parent.labels), (vec![indirect.into()], vec![(indirect, "I".into())]));
    assert_eq!((book.children(&stones("h8")).unwrap().len(), book.count().unwrap()), (4, 3));
}
