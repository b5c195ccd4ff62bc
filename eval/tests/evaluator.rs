//! Incremental against from-scratch, vector against scalar, symmetry, and the weights' file format.

use std::sync::Arc;

use kagetsu_eval::{
    Estimate, Evaluator, Weights, WeightsError,
    network::{Kernel, MAX_WEIGHT, Network, Row, layout},
    tables::Tables,
};
use kagetsu_rules::{Point, Position, Rule, Size, Symmetry};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

fn random_network(largest: i16) -> Arc<Network> {
    let mut rng = StdRng::seed_from_u64(1);
    let rows = (0..layout::LEN).map(|_| Row(std::array::from_fn(|_| rng.random_range(-largest..=largest))));
    Arc::new(Network::new(rows.collect(), Tables::handmade(Rule::Renju).policy).unwrap())
}

fn answers(
    evaluator: &mut Evaluator,
    position: &Position,
    points: &[Point],
) -> (Estimate, Option<f64>, Vec<i32>) {
    let mut scores = vec![0; points.len()];
    evaluator.policy(position, points, &mut scores);
    (evaluator.estimate(position), evaluator.draw_rate(position, 0), scores)
}

/// Walks through moves, passes and undos, and now and then holds the evaluator that has followed
/// them against one that `fresh` makes.
fn walk(rule: Rule, size: Size, weights: &Weights, fresh: impl Fn(&Position) -> Evaluator) {
    let mut rng = StdRng::seed_from_u64(2);
    let mut position = Position::new(rule, size);
    let mut evaluator = Evaluator::with_weights(&position, weights);
    let mut values = std::collections::HashSet::new();
    for step in 0..4000 {
        match position.empty_points().iter().choose(&mut rng) {
            Some(_) if rng.random_bool(0.1) => evaluator.push(position.pass()),
            Some(point) if rng.random_bool(if step / 500 % 2 == 0 { 0.7 } else { 0.25 }) => {
                evaluator.push(position.make(point));
            }
            _ if position.undo().is_some() => evaluator.pop(),
            _ => {}
        }
        if rng.random_bool(0.4) {
            let points: Vec<Point> = position.empty_points().iter().collect();
            let followed = answers(&mut evaluator, &position, &points);
            assert_eq!(followed, answers(&mut fresh(&position), &position, &points), "{position:?}");
            values.insert(followed.0.value);
        }
    }
    assert!(values.len() > 50, "only {} values", values.len());
}

#[test]
fn followed_weights_equal_fresh_ones() {
    for (rule, size) in [(Rule::Renju, 15), (Rule::Renju, 9), (Rule::Freestyle, 20), (Rule::Standard, 15)] {
        let size = Size::new(size).unwrap();
        walk(rule, size, &Weights::embedded(rule, size), Evaluator::new);
    }
}

#[test]
fn a_followed_vector_network_equals_a_fresh_scalar_one() {
    for network in [random_network(300), random_network(MAX_WEIGHT)] {
        let plain = Weights::Network(Arc::new(network.on(Kernel::SCALAR)));
        let scalar = |position: &Position| Evaluator::with_weights(position, &plain);
        for kernel in Kernel::all() {
            walk(Rule::Renju, Size::RENJU, &Weights::Network(network.on(kernel).into()), scalar);
        }
    }
}

#[test]
fn a_network_answers_alike_in_every_orientation() {
    let (weights, size) = (Weights::Network(random_network(300)), Size::RENJU);
    let points = size.points().sample(&mut StdRng::seed_from_u64(3), 120);
    let turned = Symmetry::ALL.map(|symmetry| {
        let points: Vec<Point> = points.iter().map(|&point| symmetry.apply(point, size)).collect();
        let mut position = Position::new(Rule::Renju, size);
        points[..60].iter().for_each(|&point| _ = position.make(point));
        answers(&mut Evaluator::with_weights(&position, &weights), &position, &points[60..])
    });
    assert!(turned.iter().all(|answer| *answer == turned[0]));
}

#[test]
fn longer_searches_draw_more_up_to_a_limit() {
    let mut position = Position::new(Rule::Renju, Size::RENJU);
    position.make("h8".parse().unwrap());
    position.make("a1".parse().unwrap());
    let [none, short, middling, long, endless] = [0, 600, 3_000, 1_000_000, u64::MAX]
        .map(|nodes| Evaluator::new(&position).draw_rate(&position, nodes).unwrap());
    assert!(0.0 < short && short < middling && middling < long && long < 1.0);
    assert_eq!((none, endless), (short, long));
}

#[test]
fn weights_read_back_and_bad_files_name_their_fault() {
    for weights in
        [Weights::Tables(Arc::new(Tables::handmade(Rule::Renju))), Weights::Network(random_network(9))]
    {
        let bytes = weights.to_bytes(Rule::Renju);
        let read = |bytes: &[u8]| Weights::from_bytes(bytes, Rule::Renju);
        assert!(read(&bytes) == Ok(weights));
        assert_eq!(read(&bytes[..bytes.len() - 2]), Err(WeightsError::Damaged));
        assert_eq!(read(&[&bytes[..], &[0, 0]].concat()), Err(WeightsError::Damaged));
        assert_eq!(read(&bytes[1..]), Err(WeightsError::NotWeights));
        let other = WeightsError::OtherRule { found: Rule::Renju, expected: Rule::Standard };
        assert_eq!(Weights::from_bytes(&bytes, Rule::Standard), Err(other));
    }
    let read = |text: &str| Weights::from_bytes(text.as_bytes(), Rule::Renju);
    assert_eq!(read("kagetsu-weights 2 tables renju\n"), Err(WeightsError::Version("2".into())));
    assert_eq!(read("kagetsu-weights 1 deep renju\n"), Err(WeightsError::Unknown("deep".into())));
}
