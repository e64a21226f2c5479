//! Bags, votes and the out-of-bag error, recomputed from single models.

use std::any::Any;

use serde_json::json;

use super::Bagging;
use crate::core::show::{Mark, Shape};
use crate::data::Sample;
use crate::models::ALGORITHMS;
use crate::models::ensemble::Bagged;
use crate::numeric::argmax;
use crate::tests::battery::checks::{is_sound, picture_is_the_model, window};
use crate::tests::{assert_close, clouds, fitted, mixed, summary};
use crate::{Fitted, Viewport};

fn bagged(model: &Fitted) -> &Bagged {
    &(model.model.as_ref() as &dyn Any).downcast_ref::<Bagging>().unwrap().0
}

#[test]
fn it_averages_the_base_fitted_to_each_bag() {
    for (base, task, classes) in [("bayes", "classify", 3), ("cart", "classify", 3), ("knn", "regress", 0)] {
        let mut data = clouds(50, 2, classes, 1);
        data.weights = (0..50).map(|row| [0.5, 1.5][row % 2]).collect();
        let mut base = json!({ "algorithm": base, "task": task });
        if base["algorithm"] == "cart" {
            base["maxDepth"] = 2.into();
        }
        let model = fitted(json!({ "algorithm": "bagging", "task": task, "models": 4, "base": base }), &data);
        let bags: Vec<Vec<u32>> = (0..4).map(|index| bagged(&model).bootstrap(index).0).collect();
        let singles: Vec<Fitted> =
            bags.iter().map(|bag| fitted(base.clone(), &Sample::Bag(bag).rows_of(&data))).collect();
        let (mut error, mut weight) = (0.0, 0.0);
        for (row, cells) in data.cells.chunks(2).enumerate() {
            let ballot = |index: usize| match singles[index].predict(cells) {
                class if base["algorithm"] == "bayes" => {
                    (0..3).map(|other| f64::from(class == f64::from(other))).collect()
                }
                _ => singles[index].scores(cells),
            };
            let mean = |voters: &[usize]| -> Vec<f64> {
                let sum = |output: usize| voters.iter().map(|&index| ballot(index)[output]).sum::<f64>();
                (0..classes.max(1)).map(|output| sum(output) / voters.len() as f64).collect()
            };
            assert_close(&model.scores(cells), &mean(&[0, 1, 2, 3]), 1e-12);
            let strangers: Vec<usize> = (0..4).filter(|&index| bags[index][row] == 0).collect();
            if !strangers.is_empty() {
                let (answer, target) = (mean(&strangers), data.targets[row]);
                let miss = if classes == 0 {
                    (answer[0] - target).powi(2)
                } else {
                    f64::from(argmax(&answer) as f64 != target)
                };
                (error, weight) = (error + data.weights[row] * miss, weight + data.weights[row]);
            }
        }
        assert_close(&[summary(&model)["oobError"].as_f64().unwrap()], &[error / weight], 1e-12);
    }
}

#[test]
fn any_base_is_painted_and_explained() {
    for base in ALGORITHMS.iter().filter(|base| !base.has_base()) {
        for (task, classes) in [("classify", 3), ("regress", 0)].into_iter().take(1 + usize::from(base.regresses)) {
            let spec = json!({ "algorithm": "bagging", "task": task, "models": 4, "base": { "algorithm": base.name } });
            let data = mixed(40, classes, 2);
            let model = fitted(spec.clone(), &data);
            is_sound(&model, &data, &spec);
            picture_is_the_model(&model, &Viewport { at: vec![f64::NAN; 4], ..window(&data, 37, 23) }, &spec);
        }
    }
}

#[test]
fn a_member_is_shown_with_its_bag() {
    let model = fitted(json!({ "algorithm": "bagging" }), &clouds(40, 2, 2, 3));
    let shapes = model.overlay(&Viewport::new([0.0, 1.0], [0.0, 1.0], 2, 2), None, Some(7)).unwrap();
    let Shape::Marks { mark: Mark::Sized, rows, sizes, .. } = &shapes[2] else { panic!("no bag") };
    let (bag, _) = bagged(&model).bootstrap(7);
    assert_eq!(sizes.iter().sum::<f64>(), 40.0);
    assert!(rows.iter().zip(sizes).all(|(&row, &size)| f64::from(bag[row as usize]) == size));
}

#[test]
fn members_too_large_for_memory_stop_with_a_note() {
    let base = json!({ "algorithm": "mlp", "hidden": [128, 128, 128, 128, 128, 128], "epochs": 1 });
    let model = fitted(json!({ "algorithm": "bagging", "models": 1_000, "base": base }), &clouds(4, 2, 2, 4));
    assert_eq!(model.notes()[0].code, "bagging.memory");
    assert!(bagged(&model).size() < 1_000 && model.model.bytes() <= 128 << 20);
}
