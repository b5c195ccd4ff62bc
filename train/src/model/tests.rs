//! Gradients against finite differences, and integers against floating point.

use std::{ops::Range, sync::Arc};

use kagetsu_engine::candidates;
use kagetsu_eval::{
    Estimate, Evaluator, POLICY_PER_LOGIT, VALUE_PER_LOGIT, Weights,
    network::{layout, outputs},
    tables::{self, Tables},
};
use kagetsu_rules::{Game, Point, Position, Rule, Size};
use rand::{SeedableRng, rngs::StdRng};

use super::{Losses, Model, NetworkModel, TableModel};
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
    for _ in 0..3 {
        loss(&mut model, true);
        model.step(0.003);
    }
    model
}

fn network() -> NetworkModel {
    warmed(NetworkModel::new(&formula(), true, &mut StdRng::seed_from_u64(1)))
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
    use layout::*;
    let model = network();
    let starts = [
        REGION,
        REGION_BIAS,
        HIDDEN,
        FLAGS[0],
        OUTPUT,
        OUTPUT_BIAS,
        POLICY,
        RINGS,
        STAR_BIAS,
        GATES,
        HEAD_LEN,
    ];
    let heads = starts.windows(2).map(|pair| HEADS[1] + pair[0]..HEADS[1] + pair[1]);
    for rows in heads.chain::<[Range<usize>; 3]>([WINDOWS..THREATS, THREATS..HEADS[0], HEADS[0]..HEADS[1]]) {
        check(&format!("rows {rows:?}"), &model, 1e-3, |model, distance| {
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
    check_export(network(), true);
}

#[test]
fn a_network_goes_on_from_its_export_unchanged() {
    let exported = network().export();
    assert!(NetworkModel::new(&exported, false, &mut StdRng::seed_from_u64(2)).export() == exported);
}
