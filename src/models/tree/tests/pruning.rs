//! Each pruner, and the timeline that shows it.

use crate::data::{Random, sample};
use crate::{Dataset, Fitted};
use serde_json::json;

use super::tables::{counted, errors, numbers, param, timeline};
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary};

fn leaves(model: &Fitted) -> f64 {
    summary(model)["leaves"].as_f64().unwrap()
}

/// The rows that a tree grew on, and those that it held out.
fn parts(model: &Fitted, data: &Dataset) -> [Dataset; 2] {
    let held = numbers(&summary(model)["heldOut"]);
    [false, true].map(|out| data.filter(&|row| held.contains(&(row as f64)) == out))
}

#[test]
fn the_weakest_link_goes_first() {
    // Of 10 rows, cutting the 5:1 node adds a Gini of 5/3, and then the root 5 − 5/3.
    let data = counted(0, &[(0.0, 0.0, 4), (1.0, 1.0, 5), (2.0, 0.0, 1)], 2);
    let at = |alpha: f64| fitted(json!({ "algorithm": "cart", "ccpAlpha": alpha }), &data);
    assert_close(&numbers(&summary(&at(0.2))["ccpAlphas"]), &[0.0, 1.0 / 6.0, 1.0 / 3.0], 1e-12);
    assert_eq!([0.0, 0.16, 0.17, 0.33, 0.34].map(|alpha| leaves(&at(alpha))), [3.0, 3.0, 2.0, 2.0, 1.0]);
    assert!(has_note(&at(1.0), "tree.prunedAway"));
}

#[test]
fn pessimistic_pruning_collapses_quinlans_example() {
    // Pure leaves of 6, 9 and 1 are charged 1.238 + 1.285 + 0.75; one error in 16 is charged less.
    let data = counted(3, &[(0.0, 0.0, 6), (1.0, 0.0, 9), (2.0, 1.0, 1)], 2);
    let steps = timeline(json!({ "algorithm": "c45" }), &data);
    assert_eq!(steps.iter().map(|step| step.0.code).collect::<Vec<_>>(), ["tree.step.ratio", "tree.step.estimated"]);
    assert_close(&["before", "after"].map(|name| param(&steps[1].0, name)), &[3.273, 2.476], 5e-4);
    assert_eq!(leaves(&fitted(json!({ "algorithm": "c45", "prune": false }), &data)), 3.0);
}

#[test]
fn reduced_error_pruning_never_raises_the_hold_out_error() {
    for (algorithm, task) in [("cart", "classify"), ("cart", "regress"), ("id3", "classify"), ("c45", "classify")] {
        let data = clouds(300, 3, if task == "classify" { 4 } else { 0 }, 1);
        let steps = timeline(json!({ "algorithm": algorithm, "task": task, "pruning": "reducedError" }), &data);
        let [_, held] = parts(&steps[0].1, &data);
        assert_eq!(held.rows(), 90);
        let first_cut = steps.iter().position(|step| step.0.code == "tree.step.reduced").unwrap();
        for pair in steps[first_cut - 1..].windows(2) {
            let saved = errors(&pair[0].1, &held) - errors(&pair[1].1, &held);
            assert!(saved >= -1e-12 && leaves(&pair[1].1) < leaves(&pair[0].1));
            assert_close(&[saved], &[param(&pair[1].0, "before") - param(&pair[1].0, "after")], 1e-9);
        }
    }
}

#[test]
fn early_stopping_refuses_the_splits_that_would_raise_it() {
    for algorithm in ["cart", "id3", "c45"] {
        let data = clouds(400, 3, 4, 2);
        let steps = timeline(json!({ "algorithm": algorithm, "pruning": "earlyStop" }), &data);
        let [_, held] = parts(&steps[0].1, &data);
        assert!(steps.windows(2).all(|pair| errors(&pair[1].1, &held) <= errors(&pair[0].1, &held)));
        let refusal = steps.iter().position(|step| step.0.code == "tree.step.refused").unwrap();
        assert!(param(&steps[refusal].0, "after") > param(&steps[refusal].0, "before"));
        assert_eq!(leaves(&steps[refusal].1), leaves(&steps[refusal - 1].1));
    }
}

/// The error on `test` of the tree grown on `train` and pruned by hand, inside each span of α.
fn errors_along(alphas: &[f64], train: &Dataset, test: &Dataset) -> Vec<f64> {
    let middle = |i: usize| alphas.get(i + 1).map_or(1e9, |next| (alphas[i] * next).sqrt().max(1e-300));
    (0..alphas.len())
        .map(|i| errors(&fitted(json!({ "algorithm": "cart", "ccpAlpha": middle(i) }), train), test))
        .collect()
}

#[test]
fn validation_picks_the_smallest_tree_with_the_least_error() {
    let data = clouds(200, 2, 3, 3);
    for pruning in ["holdOut", "crossValidation"] {
        let model = fitted(json!({ "algorithm": "cart", "pruning": pruning, "folds": 4 }), &data);
        let alphas = numbers(&summary(&model)["ccpAlphas"]);
        let splits: Vec<[Dataset; 2]> = if pruning == "holdOut" {
            vec![parts(&model, &data)]
        } else {
            let folds = sample::folds(&data, 4, &mut Random::new(0, 0));
            (0..4).map(|fold| [false, true].map(|out| data.filter(&|row| (folds[row] == fold) == out))).collect()
        };
        let tested: usize = splits.iter().map(|[_, test]| test.rows()).sum();
        let each: Vec<_> = splits.iter().map(|[train, test]| errors_along(&alphas, train, test)).collect();
        let rates: Vec<f64> =
            (0..alphas.len()).map(|i| each.iter().map(|fold| fold[i]).sum::<f64>() / tested as f64).collect();
        assert_close(&numbers(&summary(&model)["validationErrors"]), &rates, 1e-12);

        let best = rates.iter().rposition(|rate| rates.iter().all(|other| rate <= other)).unwrap();
        assert!(best > 0 && summary(&model)["ccpAlpha"] == alphas[best]);
        let grown_on = if pruning == "holdOut" { &splits[0][0] } else { &data };
        let by_hand = fitted(json!({ "algorithm": "cart", "ccpAlpha": alphas[best] }), grown_on);
        assert_eq!(model.scores(&data.cells), by_hand.scores(&data.cells));
    }
}

#[test]
fn with_too_few_rows_to_hold_out_the_tree_says_so() {
    let data = points(&[(0.0, 0.0, 0.0), (1.0, 0.0, 1.0)], 2);
    let model = fitted(json!({ "algorithm": "cart", "pruning": "reducedError" }), &data);
    assert!(has_note(&model, "tree.tooFew") && errors(&model, &data) == 0.0);
}
