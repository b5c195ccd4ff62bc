//! Gradients against finite differences, and integers against floating point.

use std::sync::Arc;

use kagetsu_engine::candidates;
use kagetsu_eval::{
    Estimate, Evaluator, POLICY_PER_LOGIT, VALUE_PER_LOGIT, Weights,
    network::{outputs, trunk},
    tables::{self, Tables},
};
use kagetsu_rules::{Color, Game, Point, Position, Rule, Size};
use rand::{SeedableRng, rngs::StdRng};

use super::{
    Losses, Model, NetworkModel, Star32, Star32x2, TableModel,
    network::{Block, Head},
};
use crate::samples::Sample;

fn cases() -> Vec<(Position, Sample)> {
    let games = [("h8i9j6g9j9j8h10h7g10i10", "i7"), ("a1b2c2b1c3d4b3", "a3"), ("h8g6f6g5f7g4h7a1g2", "g8")];
    let case = |(moves, best): (&str, &str)| {
        let sample = Sample {
            game: 0,
            ply: 0,
            expected_score: 0.9,
            value_weight: 0.7,
            searched: 2000,
            drawn: Some(true),
            best: best.parse().ok(),
        };
        (Game::parse(moves, Rule::Renju, Size::RENJU).unwrap().position().clone(), sample)
    };
    games.map(case).into()
}

fn loss(model: &mut impl Model, learn: bool) -> f64 {
    cases().iter().map(|(position, sample)| model.visit(position, sample, learn).total()).sum()
}

fn formula() -> Weights {
    Weights::Tables(Arc::new(Tables::handmade(Rule::Renju)))
}

/// A few steps move the biases off 0, where the clipping has its kink.
fn warmed<M: Model>(mut model: M) -> M {
    for _ in 0..6 {
        loss(&mut model, true);
        model.step(0.003);
    }
    model
}

fn positions() -> Vec<Position> {
    cases().into_iter().map(|(position, _)| position).collect()
}

fn network<H: Head>() -> NetworkModel<H> {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut model = NetworkModel::new(&formula(), true, rng);
    model.revive(&positions(), rng);
    warmed(model)
}

/// Moves some weights a little each way along their gradient, by `nudge`.
fn check<M: Model + Clone>(name: &str, model: &M, distance: f32, nudge: impl Fn(&mut M, f32) -> f64) {
    let mut model = model.clone();
    loss(&mut model, true);
    let [(predicted, above), (_, below)] = [distance, -distance].map(|distance| {
        let mut moved = model.clone();
        (nudge(&mut moved, distance), loss(&mut moved, false))
    });
    let ratio = (above - below) / (2.0 * predicted);
    assert!((ratio - 1.0).abs() < 0.03, "{name}: the loss moved {ratio} times as much as predicted");
}

#[test]
fn the_gradients_of_the_tables_equal_finite_differences() {
    let (model, all) = (warmed(TableModel::new(&formula(), Rule::Renju)), 0..2 * tables::layout::LEN);
    check("value", &model, 1e-4, |model, distance| model.value.nudge(all.clone(), distance));
    check("policy", &model, 1e-2, |model, distance| model.policy.weights.nudge(all.clone(), distance));
}

#[test]
fn the_gradient_of_each_layer_equals_finite_differences() {
    check_layers::<Star32>();
    check_layers::<Star32x2>();
}

fn check_layers<H: Head>() {
    let (model, [black, white]) = (network::<H>(), Color::ALL.map(|side| H::ARCHITECTURE.head(side)));
    let blocks = H::blocks();
    assert!(blocks.iter().flat_map(|block| block.rows.clone()).eq(0..H::ARCHITECTURE.head_len()));
    let heads = blocks.into_iter().map(|Block { rows, .. }| white + rows.start..white + rows.end);
    for rows in heads.chain([trunk::WINDOWS..trunk::THREATS, trunk::THREATS..black, black..white]) {
        check(&format!("{:?}, rows {rows:?}", H::ARCHITECTURE), &model, 1e-3, |model, distance| {
            model.weights.nudge(rows.clone(), distance)
        });
    }
}

/// The losses of the exported integers are those of the model.
fn check_export(mut model: impl Model, is_network: bool) {
    let weights = model.export();
    for (position, sample) in cases() {
        let mut evaluator = Evaluator::with_weights(&position, &weights);
        let points: Vec<Point> = candidates(&position).iter().collect();
        let mut scores = vec![0; points.len()];
        evaluator.policy(&position, &points, &mut scores);
        let mut logits: Vec<f32> =
            scores.iter().map(|&score| score as f32 / POLICY_PER_LOGIT as f32).collect();

        let mut exported = Losses::default();
        exported.policy(&mut logits, points.iter().position(|&point| Some(point) == sample.best).unwrap());
        let Estimate { value, fall, rise } = evaluator.estimate(&position);
        let logit = |points: i32| points as f32 / VALUE_PER_LOGIT as f32;
        exported.value(logit(value), &sample);
        if is_network {
            let swing =
                |swing: i8| f32::from(swing) / Estimate::PER_LOGIT as f32 + logit(outputs::USUAL_SWING);
            exported.swings(logit(value), [swing(fall), swing(rise)], &sample);
        }
        let draw_rate = evaluator.draw_rate(&position, 0);
        assert_eq!(draw_rate.is_some(), is_network);
        draw_rate.map(|rate| exported.draw((rate / (1.0 - rate)).ln() as f32, &sample));
        let exact = model.visit(&position, &sample, false);
        assert!((exported.total() - exact.total()).abs() < 0.02, "{exported} against {exact}");
    }
}

#[test]
fn exported_integers_agree_with_floating_point() {
    check_export(warmed(TableModel::new(&formula(), Rule::Renju)), false);
    check_export(network::<Star32>(), true);
    check_export(network::<Star32x2>(), true);
}

#[test]
fn a_network_goes_on_from_its_export_unchanged() {
    let exported = network::<Star32x2>().export();
    assert!(
        NetworkModel::<Star32x2>::new(&exported, false, &mut StdRng::seed_from_u64(2)).export() == exported
    );
}

#[test]
fn growing_and_reviving_leave_the_outputs_as_they_were_and_no_unit_dead() {
    let (rng, small) = (&mut StdRng::seed_from_u64(2), network::<Star32>().export());
    let before = loss(&mut NetworkModel::<Star32>::new(&small, false, rng), false);
    let mut grown = NetworkModel::<Star32x2>::new(&small, false, rng);
    let dead = |model: &mut NetworkModel<Star32x2>| -> Vec<usize> {
        let layers = model.dead_units(Color::White, &positions());
        layers
            .iter()
            .filter(|units| ["hidden 2", "upper"].contains(&units.layer))
            .map(|units| units.dead)
            .collect()
    };
    assert_eq!(dead(&mut grown), [32, 32]);
    grown.revive(&positions(), rng);
    assert_eq!(dead(&mut grown), [0, 0]);
    assert!((loss(&mut grown, false) - before).abs() < 1e-4);
}
