//! Incremental against from-scratch, vector against scalar, symmetry, and the weights' file format.

use std::sync::Arc;

use kagetsu_eval::{
    Estimate, Evaluator, Weights, WeightsError,
    network::{Architecture, Kernel, MAX_WEIGHT, Network, Row},
    tables::Tables,
};
use kagetsu_rules::{Point, Position, Rule, Size, Symmetry};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

fn random_network(architecture: Architecture, largest: i16) -> Arc<Network> {
    let mut rng = StdRng::seed_from_u64(1);
    let rows =
        (0..architecture.rows()).map(|_| Row(std::array::from_fn(|_| rng.random_range(-largest..=largest))));
    Arc::new(Network::new(architecture, rows.collect(), Tables::handmade(Rule::Renju).policy).unwrap())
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
/// them against one that `fresh` makes. It returns how many different values there were.
fn walk(rule: Rule, size: Size, weights: &Weights, fresh: impl Fn(&Position) -> Evaluator) -> usize {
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
            // Either question may come first, and the second may use what the first has left.
            if rng.random() {
                evaluator.estimate(&position);
            }
            let followed = answers(&mut evaluator, &position, &points);
            assert_eq!(followed, answers(&mut fresh(&position), &position, &points), "{position:?}");
            values.insert(followed.0.value);
        }
    }
    values.len()
}

#[test]
fn followed_weights_equal_fresh_ones() {
    for (rule, size) in [(Rule::Renju, 15), (Rule::Renju, 9), (Rule::Freestyle, 20), (Rule::Standard, 15)] {
        let size = Size::new(size).unwrap();
        assert!(walk(rule, size, &Weights::embedded(rule, size), Evaluator::new) > 50);
    }
}

#[test]
fn a_followed_vector_network_equals_a_fresh_scalar_one() {
    use Architecture::*;
    // The largest weights drive the deeper network's value to its limits nearly everywhere.
    for (architecture, largest, least_values) in
        [(Star32, 300, 50), (Star32, MAX_WEIGHT, 50), (Star32x2, 300, 50), (Star32x2, MAX_WEIGHT, 2)]
    {
        let network = random_network(architecture, largest);
        let plain = Weights::Network(Arc::new(network.on(Kernel::SCALAR)));
        let scalar = |position: &Position| Evaluator::with_weights(position, &plain);
        for kernel in Kernel::all() {
            let weights = Weights::Network(network.on(kernel).into());
            assert!(walk(Rule::Renju, Size::RENJU, &weights, scalar) > least_values);
        }
    }
}

#[test]
fn a_network_answers_alike_in_every_orientation() {
    Architecture::ALL.into_iter().for_each(answers_alike_in_every_orientation);
}

fn answers_alike_in_every_orientation(architecture: Architecture) {
    let (weights, size) = (Weights::Network(random_network(architecture, 300)), Size::RENJU);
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
    let networks = Architecture::ALL.map(|architecture| Weights::Network(random_network(architecture, 9)));
    for weights in networks.into_iter().chain([Weights::Tables(Arc::new(Tables::handmade(Rule::Renju)))]) {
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
