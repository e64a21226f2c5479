//! Worked examples, the Newton step, and what happens when boosting goes wrong.

use std::any::Any;

use serde_json::json;

use super::Boosted;
use crate::core::show::{Series, View};
use crate::models::tree::tests::tables::numbers;
use crate::tests::battery::checks::{is_sound, picture_is_the_model, window};
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary};
use crate::{Dataset, Fitted};

fn boosted(model: &Fitted) -> &Boosted {
    (model.model.as_ref() as &dyn Any).downcast_ref().unwrap()
}

/// Li Hang, Statistical Learning Methods, 2nd edition, example 8.2.
#[test]
fn six_stumps_on_ten_values() {
    let ys = [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05];
    let data = Dataset::numeric(&std::array::from_fn::<_, 10, _>(|i| [i as f64 + 1.0]), &ys, 0).unwrap();
    let spec = json!({ "algorithm": "gbdt", "task": "regress", "rounds": 6, "maxDepth": 1, "learningRate": 1 });
    let model = fitted(spec, &data);
    assert_close(boosted(&model).corrections[0].tree.split(0).unwrap().keys, &[6.5], 1e-12);
    let squares: Vec<f64> = numbers(&summary(&model)["loss"]).iter().map(|mean| 10.0 * mean).collect();
    assert_close(&squares, &[1.93, 0.80, 0.48, 0.31, 0.23, 0.17], 0.005);
}

#[test]
fn a_leaf_takes_one_newton_step() {
    let spec = json!({ "algorithm": "gbdt", "rounds": 1, "maxDepth": 1, "learningRate": 1 });
    // From p = 1/4, the steps are (−3/4) / (3 · 3/16) and (3/4) / (3/16).
    let two = fitted(spec.clone(), &points(&[(0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (2.0, 0.0, 0.0), (3.0, 0.0, 1.0)], 2));
    let log_odds = |x: f64| (two.scores(&[x, 0.0])[1] / two.scores(&[x, 0.0])[0]).ln();
    assert_close(&[0.0, 3.0].map(log_odds), &[-4.0 / 3.0 - 3_f64.ln(), 4.0 - 3_f64.ln()], 1e-12);
    // From p = 1/3, a row alone in its leaf gets 2/3 · (2/3) / (2/9), and one with the other stranger 2/3 · (−2/3) / (4/9).
    let three = fitted(spec, &points(&[(0.0, 0.0, 0.0), (1.0, 1.0, 1.0), (2.0, 0.0, 2.0)], 3));
    let scores = three.scores(&[0.0, 0.0]);
    assert_close(&[(scores[0] / scores[1]).ln(), (scores[0] / scores[2]).ln()], &[3.0; 2], 1e-12);
}

#[test]
fn a_weight_of_two_is_a_row_twice() {
    for (task, classes) in [("classify", 2), ("regress", 0)] {
        let (data, spec) =
            (clouds(40, 2, classes, 1), json!({ "algorithm": "gbdt", "task": task, "rounds": 5, "maxDepth": 1 }));
        let weighted =
            Dataset { weights: (0..40).map(|row| if row < 9 { 2.0 } else { 1.0 }).collect(), ..data.clone() };
        let repeated = data.subset(&(0..40).chain(0..9).collect::<Vec<_>>());
        let [a, b] = [weighted, repeated].map(|table| fitted(spec.clone(), &table).scores(&data.cells));
        assert_close(&a, &b, 1e-9);
    }
}

#[test]
fn the_test_loss_of_a_round_is_that_of_a_model_of_so_many_rounds() {
    let (data, test) = (clouds(60, 2, 3, 2), clouds(30, 2, 3, 3));
    let model = |rounds: usize| fitted(json!({ "algorithm": "gbdt", "rounds": rounds }), &data);
    let View::Curve { series, .. } = &model(8).tested_on(&test.cells, &test.targets).views(None, None, &[])[0] else {
        panic!("no loss curve")
    };
    for (Series { y, .. }, rows) in [(&series[0], &data), (&series[1], &test)] {
        for rounds in [1, 8] {
            let scores = model(rounds).scores(&rows.cells);
            let loss: f64 = scores.chunks(3).enumerate().map(|(row, scores)| -scores[rows.label(row)].ln()).sum();
            assert_close(&[y[rounds]], &[loss / rows.rows() as f64], 1e-12);
        }
    }
}

#[test]
fn too_high_a_rate_stays_finite_and_says_so() {
    for (task, classes) in [("regress", 0), ("classify", 2), ("classify", 4)] {
        let (data, spec) =
            (clouds(60, 2, classes, 4), json!({ "algorithm": "gbdt", "task": task, "rounds": 300, "learningRate": 5 }));
        let model = fitted(spec.clone(), &data);
        is_sound(&model, &data, &spec);
        assert!(has_note(&model, "gbdt.stopped") || has_note(&model, "gbdt.diverged"), "{spec}");
        assert!(numbers(&summary(&model)["loss"]).iter().all(|loss| loss.is_finite()));
    }
}

#[test]
fn a_picture_in_several_bands_is_exact() {
    for (task, classes) in [("classify", 5), ("regress", 0)] {
        let data = clouds(100, 2, classes, 5);
        let model = fitted(json!({ "algorithm": "gbdt", "task": task, "rounds": 3 }), &data);
        picture_is_the_model(&model, &window(&data, 420, 330), &task);
    }
}

#[test]
fn trees_too_large_for_memory_stop_with_a_note() {
    let spec =
        json!({ "algorithm": "gbdt", "task": "regress", "rounds": 2_000, "maxDepth": null, "learningRate": 1e-4 });
    let model = fitted(spec, &clouds(1_200, 2, 0, 6));
    assert!(has_note(&model, "gbdt.memory") && boosted(&model).bytes <= 128 << 20);
}
