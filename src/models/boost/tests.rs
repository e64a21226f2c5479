//! AdaBoost and C5.0.

use crate::core::show::{Mark, Shape, View};
use crate::models::ALGORITHMS;
use crate::tests::battery::checks::{is_sound, picture_is_the_model, window};
use crate::tests::{assert_close, clouds, fitted, has_note, mixed, points, summary, value};
use crate::{Dataset, Fitted, Spec, Trainer, Viewport, fit};
use serde_json::json;

fn numbers(model: &Fitted, name: &str) -> Vec<f64> {
    serde_json::from_value(summary(model)[name].clone()).unwrap()
}

fn on_a_line(targets: &[f64], classes: usize) -> Dataset {
    points(&targets.iter().zip(0..).map(|(&y, x)| (f64::from(x), 0.0, y)).collect::<Vec<_>>(), classes)
}

/// Ten points that three stumps fit: x ≤ 2.5, x ≤ 8.5 and x ≤ 5.5.
fn ten_points() -> Dataset {
    on_a_line(&[1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0], 2)
}

fn overlay(model: &Fitted, part: Option<usize>) -> Vec<Shape> {
    model.overlay(&Viewport::new([-1.0, 10.0], [-2.0, 2.0], 8, 8), None, part).unwrap()
}

fn sizes(model: &Fitted, part: Option<usize>) -> Vec<f64> {
    let sized = |shape| if let Shape::Marks { mark: Mark::Sized, sizes, .. } = shape { Some(sizes) } else { None };
    overlay(model, part).into_iter().find_map(sized).unwrap()
}

#[test]
fn three_rounds_worked_by_hand() {
    let model = fitted(json!({"algorithm": "adaboost", "rounds": 3}), &ten_points());
    assert_close(&numbers(&model, "errors"), &[3.0 / 10.0, 3.0 / 14.0, 2.0 / 11.0], 1e-8);
    assert_close(&numbers(&model, "weights"), &[7.0 / 3.0, 11.0 / 3.0, 4.5].map(f64::ln), 1e-8);
    assert_eq!(numbers(&model, "trainingErrors"), [0.3, 0.3, 0.0]);
    let (right, wrong) = (10.0 / 14.0, 10.0 / 6.0);
    assert_close(&sizes(&model, Some(1))[5..], &[right, wrong, wrong, wrong, right], 1e-8);
    let View::Gallery { layers, .. } = &model.views(None, None, &[])[0] else { panic!() };
    assert_eq!(layers[0].iter().map(|thumbnail| thumbnail.part).collect::<Vec<_>>(), [Some(0), Some(1), Some(2)]);
}

#[test]
fn a_round_shows_its_stump_and_says_what_it_did() {
    let spec = Spec::check(&value(&json!({"algorithm": "adaboost", "scale": "standard"}))).unwrap();
    let mut trainer = Trainer::new(&spec, &ten_points()).unwrap();
    trainer.run_to(1, &mut || true).unwrap();
    let Some(Shape::Lines { segments, .. }) = overlay(&trainer.model(), None).pop() else { panic!() };
    assert_close(&segments, &[2.5, -2.0, 2.5, 2.0], 1e-12);
    let said =
        ["mistakes", "error", "growth"].map(|name| trainer.caption().params.get(name).unwrap().number().unwrap());
    assert_close(&said, &[3.0, 0.3, 7.0 / 3.0], 1e-8);
}

#[test]
fn samme_counts_only_the_classes_that_have_rows() {
    let data = on_a_line(&[0.0, 0.0, 1.0, 1.0, 3.0, 3.0], 5);
    let model = fitted(json!({"algorithm": "adaboost", "rounds": 1, "learningRate": 0.5}), &data);
    assert_close(&numbers(&model, "weights"), &[0.5 * (2f64.ln() + 2f64.ln())], 1e-8);
}

#[test]
fn a_round_of_r2_worked_by_hand() {
    // On any fair sample the stump's medians are 0 and 10, so two rows have losses of ½ and 1.
    let targets = [[0.0; 19].as_slice(), &[1.0], &[10.0; 19], &[12.0]].concat();
    let data = points(&targets.iter().map(|&y| (f64::from(y > 5.0), 0.0, y)).collect::<Vec<_>>(), 0);
    let base = json!({"algorithm": "cart", "maxDepth": 1, "leaf": "median"});
    let model = fitted(json!({"algorithm": "adaboost", "task": "regress", "rounds": 1, "base": base}), &data);
    let odds: f64 = 38.5 / 1.5;
    assert_close(&numbers(&model, "errors"), &[1.5 / 40.0], 1e-12);
    assert_close(&numbers(&model, "weights"), &[odds.ln()], 1e-8);
    assert_close(&numbers(&model, "trainingErrors"), &[(5.0f64 / 40.0).sqrt()], 1e-12);
    let sizes = sizes(&model, None);
    assert_close(&[sizes[19] / sizes[0], sizes[39] / sizes[0]], &[odds.sqrt(), odds], 1e-8);
}

#[test]
fn no_stump_beats_chance_on_xor() {
    let data = points(&[(0.0, 0.0, 0.0), (1.0, 1.0, 0.0), (0.0, 1.0, 1.0), (1.0, 0.0, 1.0)], 2);
    let model = fitted(json!({"algorithm": "adaboost"}), &data);
    assert!(has_note(&model, "boost.noneBeatsChance") && numbers(&model, "weights").is_empty());
    assert_eq!(model.scores(&[0.0, 0.0]), [0.5, 0.5]);
}

#[test]
fn weights_stay_finite() {
    let perfect = fitted(json!({"algorithm": "adaboost"}), &on_a_line(&[0.0, 0.0, 1.0], 2));
    assert!(has_note(&perfect, "boost.perfect"));
    assert_eq!(numbers(&perfect, "weights"), [1.0]);
    for (task, classes) in [("classify", 2), ("classify", 4), ("regress", 0)] {
        for rate in [5, 100] {
            let data = clouds(60, 2, classes, 1);
            let model =
                fitted(json!({"algorithm": "adaboost", "task": task, "rounds": 300, "learningRate": rate}), &data);
            let (votes, sizes) = (numbers(&model, "weights"), sizes(&model, None));
            assert!(!votes.is_empty() && votes.iter().chain(&sizes).all(|weight| weight.is_finite() && *weight > 0.0));
            is_sound(&model, &data, &rate);
        }
    }
}

#[test]
fn a_later_perfect_learner_decides_alone() {
    // Greedy growth misses the perfect tree at first on some of these tables.
    let stops_late = |seed: u32| {
        let data = clouds(10, 2, 3, seed);
        let model = fitted(json!({"algorithm": "adaboost", "base": {"algorithm": "cart", "maxDepth": 2}}), &data);
        let votes = numbers(&model, "weights");
        (has_note(&model, "boost.perfect") && votes.len() > 1).then_some((data, model, votes))
    };
    let (data, model, votes) = (0..100).find_map(stops_late).unwrap();
    assert!(votes[votes.len() - 1] > votes[..votes.len() - 1].iter().sum());
    assert_eq!(model.predict_all(&data.cells, None), data.targets);
}

#[test]
fn c50_is_adaboost_on_c45() {
    let data = mixed(120, 3, 2);
    let c50 = fitted(json!({"algorithm": "c50", "confidence": 0.1, "minLeaf": 5}), &data);
    let base = json!({"algorithm": "c45", "confidence": 0.1, "minLeaf": 5});
    let boosted = fitted(json!({"algorithm": "adaboost", "rounds": 10, "base": base}), &data);
    assert_eq!(c50.scores(&data.cells), boosted.scores(&data.cells));
    let errors = numbers(&c50, "trainingErrors");
    assert!(errors.len() == 10 && errors[9] < errors[0]);
}

#[test]
fn every_other_model_can_be_boosted() {
    for algorithm in ALGORITHMS.iter().filter(|algorithm| !algorithm.has_base()) {
        for (task, classes) in [("classify", 2), ("classify", 3), ("regress", 0)] {
            if classes == 0 && !algorithm.regresses {
                continue;
            }
            let spec =
                json!({"algorithm": "adaboost", "task": task, "rounds": 3, "base": {"algorithm": algorithm.name}});
            for data in [clouds(60, 2, classes, 3), mixed(50, classes, 4)] {
                let model = fitted(spec.clone(), &data);
                is_sound(&model, &data, &spec);
                picture_is_the_model(&model, &window(&data, 41, 23), &spec);
                let predicted = model.predict_all(&data.cells, None);
                let miss = |(a, b): (&f64, &f64)| if classes == 0 { (a - b).powi(2) } else { f64::from(a != b) };
                let mean = predicted.iter().zip(&data.targets).map(miss).sum::<f64>() / data.rows() as f64;
                let error = if classes == 0 { mean.sqrt() } else { mean };
                assert_close(&[*numbers(&model, "trainingErrors").last().unwrap()], &[error], 1e-9);
                assert!(error < 0.4, "{spec}: {error}");
            }
        }
    }
}

#[test]
fn a_picture_made_in_bands_is_the_same() {
    for (task, classes, base) in [("classify", 8, "bayes"), ("regress", 0, "cart")] {
        let base = if classes == 0 { json!({"algorithm": base, "maxDepth": 7}) } else { json!({"algorithm": base}) };
        let data = clouds(400, 2, classes, 5);
        let model = fitted(json!({"algorithm": "adaboost", "task": task, "rounds": 30, "base": base}), &data);
        let view = window(&data, 600, 600);
        let whole = model.regions(&view, None).unwrap();
        let strip = model.regions(&Viewport { rows: 400..480, ..view }, None).unwrap();
        if classes == 0 {
            assert_eq!(whole.values[400 * 600..480 * 600], strip.values);
        } else {
            assert_eq!(whole.labels[400 * 600..480 * 600], strip.labels);
        }
    }
}

#[test]
fn resampling_follows_the_weights() {
    let data = Dataset { weights: [1.0, 1e-9].repeat(20), ..points(&[(0.0, 0.0, 1.0), (0.0, 0.0, 0.0)].repeat(20), 2) };
    let model = fitted(json!({"algorithm": "adaboost", "rounds": 1, "base": {"algorithm": "knn"}}), &data);
    assert_close(&numbers(&model, "errors"), &[1e-9], 1e-12);
}

#[test]
fn the_row_limit_is_the_bases() {
    let spec = Spec::check(&value(&json!({"algorithm": "adaboost", "base": {"algorithm": "svm"}}))).unwrap();
    let data = clouds(20_001, 2, 2, 6);
    assert_eq!(fit(&spec, &data).err().unwrap().0.code, "limit.modelRows");
}

#[test]
fn boosting_stops_before_memory_runs_out() {
    let model = fitted(
        json!({"algorithm": "adaboost", "learningRate": 0.01, "base": {"algorithm": "bayes", "varSmoothing": 1e3}}),
        &Dataset { targets: (0..8_000).map(|row| f64::from(row % 5 == 0)).collect(), ..clouds(8_000, 200, 2, 7) },
    );
    assert!(has_note(&model, "boost.memory"));
}
