//! The multilayer perceptron and the extreme learning machine.

use crate::core::show::{Shape, Stroke, View};
use crate::numeric::{argmax, extent};
use crate::regions::confidence_byte;
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary, value};
use crate::{Dataset, Fitted, Spec, Task, Trainer, Viewport};
use serde_json::json;

fn losses(model: &Fitted) -> Vec<f64> {
    serde_json::from_value(summary(model)["loss"].clone()).unwrap()
}

fn xor() -> Dataset {
    points(&[(-1.0, -1.0, 0.0), (1.0, 1.0, 0.0), (-1.0, 1.0, 1.0), (1.0, -1.0, 1.0)], 2)
}

#[test]
fn xor_needs_a_hidden_layer() {
    let data = xor();
    for spec in [
        json!({"algorithm": "mlp"}),
        json!({"algorithm": "mlp", "optimizer": "sgd", "learningRate": 0.1, "batchSize": 3}),
        json!({"algorithm": "elm"}),
    ] {
        assert_eq!(fitted(spec, &data).predict_all(&data.cells, None), data.targets);
    }
    let flat = fitted(json!({"algorithm": "mlp", "hidden": [], "learningRate": 0.1}), &data);
    assert_close(&losses(&flat)[199..], &[2f64.ln()], 1e-4);
}

#[test]
fn l2_reaches_the_ridge_solution() {
    // y = x at ±1: the least of ((w − 1)² + l2 · w² / 2) / 2 is at w = 2 / (2 + l2).
    let data = points(&[(-1.0, 0.0, -1.0), (1.0, 0.0, 1.0)], 0);
    let spec =
        json!({"algorithm": "mlp", "task": "regress", "hidden": [], "optimizer": "sgd", "learningRate": 0.2, "l2": 2});
    let model = fitted(spec, &data);
    assert_close(&model.scores(&[1.0, 5.0]), &[0.5], 1e-6);
    assert_close(&losses(&model)[199..], &[0.25], 1e-6);
}

#[test]
fn row_weights_set_the_shares() {
    let data = Dataset { weights: vec![3.0, 1.0], ..points(&[(1.0, 1.0, 0.0), (1.0, 1.0, 1.0)], 2) };
    assert_close(&fitted(json!({"algorithm": "mlp"}), &data).scores(&[1.0, 1.0]), &[0.75, 0.25], 1e-3);
    let values = Dataset { task: Task::Regress, ..data };
    assert_close(&fitted(json!({"algorithm": "elm", "task": "regress"}), &values).scores(&[1.0, 1.0]), &[0.25], 1e-9);
}

#[test]
fn regression_ignores_the_unit_of_the_target() {
    let data = clouds(60, 2, 0, 1);
    let prices = Dataset { targets: data.targets.iter().map(|y| 1e6 + 1e5 * y).collect(), ..data.clone() };
    for algorithm in ["mlp", "elm"] {
        let scores = |data| fitted(json!({"algorithm": algorithm, "task": "regress"}), data).scores(&prices.cells);
        assert_close(&scores(&prices).iter().map(|y| (y - 1e6) / 1e5).collect::<Vec<_>>(), &scores(&data), 1e-4);
    }
}

#[test]
fn divergence_is_reported_and_leaves_finite_weights() {
    let data = clouds(60, 2, 0, 2);
    let wild =
        json!({"algorithm": "mlp", "task": "regress", "activation": "relu", "optimizer": "sgd", "learningRate": 1e3});
    let model = fitted(wild, &data);
    assert!(has_note(&model, "mlp.overflowed") && losses(&model).len() < 200);
    assert!(model.scores(&data.cells).iter().chain(&losses(&model)).all(|number| number.is_finite()));

    let data = clouds(60, 2, 2, 2);
    assert!(has_note(&fitted(json!({"algorithm": "mlp", "learningRate": 1e3}), &data), "mlp.diverged"));
    assert!(fitted(json!({"algorithm": "mlp", "batchSize": 1, "epochs": 5}), &data).notes().is_empty());
}

#[test]
fn one_elm_unit_has_the_ridge_weight() {
    let data = points(&[(-1.0, 0.5, 1.0), (1.0, 0.5, 3.0)], 0);
    let model = fitted(json!({"algorithm": "elm", "task": "regress", "hidden": 1, "ridge": 0.5}), &data);
    let unit = model.model.part(0).unwrap();
    let [a, b] = [0, 1].map(|row| {
        let mut value = [0.0];
        unit.scores(data.row(row), &mut value);
        value[0]
    });
    let weight = (b - a) / (a * a + b * b + 0.5);
    assert_close(&model.scores(&data.cells), &[2.0 + weight * a, 2.0 + weight * b], 1e-12);
}

#[test]
fn an_elm_step_is_the_smaller_machine() {
    let data = clouds(70, 2, 3, 3);
    let mut trainer = Trainer::new(&Spec::check(&value(&json!({"algorithm": "elm"}))).unwrap(), &data).unwrap();
    trainer.run_to(7, &mut || true).unwrap();
    let small = fitted(json!({"algorithm": "elm", "hidden": 7}), &data);
    assert_close(&trainer.model().scores(&data.cells), &small.scores(&data.cells), 1e-9);
}

#[test]
fn a_ridge_lost_in_rounding_is_raised() {
    let model = fitted(json!({"algorithm": "elm", "ridge": 1e-300}), &xor());
    assert!(has_note(&model, "elm.ridgeRaised"));
    assert_eq!(model.predict_all(&xor().cells, None), xor().targets);
}

#[test]
fn every_drawn_neuron_has_a_picture_and_a_line_is_where_it_turns() {
    let (data, view) = (clouds(40, 2, 3, 4), Viewport::new([-3.0, 3.0], [-3.0, 3.0], 24, 24));
    let model = fitted(json!({"algorithm": "mlp", "hidden": [4, 2], "scale": "standard"}), &data);
    let View::Gallery { layers, weights, .. } = &model.views(None, None, &[])[0] else { panic!() };
    assert_eq!(layers.iter().map(Vec::len).collect::<Vec<_>>(), [2, 4, 2, 3]);
    assert_eq!(weights.iter().map(Vec::len).collect::<Vec<_>>(), [8, 8, 6]);
    for part in layers.iter().flatten().filter_map(|thumbnail| thumbnail.part) {
        let values: Vec<f64> = model.part_regions(&view, part).unwrap().values.into_iter().map(f64::from).collect();
        let [low, high] = extent(&values);
        assert!(low < high && (part >= 6 || high.max(-low) < 1.000_01));
    }
    let shapes = model.overlay(&view, None, Some(1)).unwrap();
    let [Shape::Part { part: 1, .. }, Shape::Lines { stroke: Stroke::Bold, segments, .. }] = &shapes[..] else {
        panic!()
    };
    let mut activation = [1.0];
    model.model.part(1).unwrap().scores(&model.preparation.row(&segments[..2]), &mut activation);
    assert_close(&activation, &[0.0], 1e-9);
}

/// The battery's pictures are too small for most of the interpolation.
#[test]
fn large_pictures_are_exact() {
    let view = Viewport { rows: 300..350, ..Viewport::new([-3.0, 3.0], [-3.0, 3.0], 701, 700) };
    let rows: Vec<f64> = view.ys().into_iter().flat_map(|y| view.xs().into_iter().flat_map(move |x| [x, y])).collect();
    for mut spec in [
        json!({"algorithm": "mlp", "hidden": [8, 8]}),
        json!({"algorithm": "mlp", "hidden": [8], "activation": "sigmoid", "learningRate": 0.3}),
        json!({"algorithm": "elm", "hidden": 20, "activation": "tanh"}),
        json!({"algorithm": "elm", "hidden": 30, "ridge": 1e-10, "spread": 0.5}),
    ] {
        for classes in [0, 2, 5] {
            spec["task"] = json!(if classes == 0 { "regress" } else { "classify" });
            let model = fitted(spec.clone(), &clouds(80, 2, classes, 5));
            let picture = model.regions(&view, None).unwrap();
            let scores = model.scores(&rows);
            let size = scores.iter().fold(0.0, |size: f64, score| size.max(score.abs()));
            for (pixel, scores) in scores.chunks(classes.max(1)).enumerate() {
                if classes == 0 {
                    assert!((f64::from(picture.values[pixel]) - scores[0]).abs() < 2e-5 * size, "{spec}");
                } else {
                    assert_eq!(usize::from(picture.labels[pixel]), argmax(scores), "{spec}");
                    let confidence = confidence_byte(model.model.confidence(&[], scores));
                    assert!(picture.confidence[pixel].abs_diff(confidence) <= 2, "{spec}");
                }
            }
        }
    }
}

#[test]
fn the_widest_spread_on_the_largest_values_ends() {
    let spec = |spread: f64| json!({"algorithm": "elm", "activation": "relu", "spread": spread});
    let model = fitted(spec(1e6), &points(&[(1e100, 0.0, 0.0), (-1e100, 1e100, 1.0)], 2));
    assert_eq!(model.predict(&[-1e100, 1e100]), 1.0);
    assert!(Spec::check(&value(&spec(1e79))).is_err());
}

#[test]
fn values_stay_precise_where_a_unit_turns_far_from_the_data() {
    let model = fitted(json!({"algorithm": "elm", "task": "regress"}), &clouds(40, 2, 0, 1));
    let view = Viewport::new([-2e4, 3e4], [-3e4, 1e4], 200, 200);
    let rows: Vec<f64> = view.ys().into_iter().flat_map(|y| view.xs().into_iter().flat_map(move |x| [x, y])).collect();
    let painted: Vec<f64> = model.regions(&view, None).unwrap().values.into_iter().map(f64::from).collect();
    assert_close(&painted, &model.scores(&rows), 2e-5);
}
