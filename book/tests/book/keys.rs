use kagetsu_book::Stones;
use kagetsu_rules::{Move, Point, Rule, Size, Symmetry, opening::Canonical};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{key, point, stones};

fn turned(stones: &Stones, turn: impl Fn(Point) -> Point) -> Stones {
    Stones { colors: stones.colors.map(|points| points.iter().map(&turn).collect()), ..*stones }
}

#[test]
fn every_image_has_the_key_of_the_least_and_maps_onto_it() {
    let mut rng = StdRng::seed_from_u64(1);
    for round in 0..600 {
        let size = Size::new([5, 15, 16, 17, 22][round % 5]).unwrap();
        let mut points: Vec<_> = size.points().collect();
        points.shuffle(&mut rng);
        points.truncate(if round < 5 { size.area() } else { rng.random_range(0..9) });
        let start = Stones::new(Rule::ALL[round % 3], size);
        let position = points.iter().fold(start, |stones, &point| stones.after(point).unwrap());
        let images = Symmetry::ALL.map(|symmetry| turned(&position, |point| symmetry.apply(point, size)));
        let sorted = |stones: &&Stones| {
            stones.colors.map(|points| {
                let mut pairs: Vec<_> = points.iter().map(|point| (point.col(), point.row())).collect();
                pairs.sort_unstable();
                pairs
            })
        };
        let least = *images.iter().min_by_key(sorted).unwrap();
        for image in images {
            let frame = image.frame();
            assert_eq!(frame.key.stones(), least);
            assert_eq!(turned(&image, |point| frame.to_key(point)), least);
            assert_eq!(turned(&least, |point| frame.to_position(point)), image);
        }
    }
}

#[test]
fn a_key_tells_apart_all_but_orientation_and_order() {
    assert_eq!(key("h8h9i9g7"), key("i9g7h8h9"));
    let base = stones("h8h9i9");
    let others = [
        stones("h8h9i10"),
        stones("h8/h9i9/w"),
        base.after(Move::Pass).unwrap(),
        Stones { rule: Rule::Standard, ..base },
        Stones { size: Size::new(16).unwrap(), ..base },
    ];
    assert!(others.iter().all(|other| other.key() != base.key()));
}

#[test]
fn mirror_moves_share_a_stored_point_and_come_back_as_diagrams_show_them() {
    let frame = stones("h8").frame();
    assert_eq!(frame.representative(point("g8")), frame.representative(point("h9")));
    assert_eq!(frame.images(frame.representative(point("g8"))).len(), 4);
    for opening in Canonical::all() {
        opening.moves(Size::RENJU).into_iter().fold(stones(""), |stones, played| {
            let frame = stones.frame();
            assert_eq!(frame.shown_move(frame.stored_move(played)), played, "{opening}");
            stones.after(played).unwrap()
        });
    }
}
