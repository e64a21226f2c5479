//! Hand-worked evaluation. `tests/evaluation` checks the same figures against scikit-learn.

use boundary_lab::evaluate::{Metrics, Ranking, ScoreKind, cross_validate, evidence};
use boundary_lab::{Dataset, Spec, record};

#[test]
fn an_exact_fit_has_no_error_but_a_small_one_stays() {
    let rmse = |truth: &[f64], miss: f64| {
        Metrics::new(truth, &truth.iter().map(|value| value + miss).collect::<Vec<_>>(), 0).rmse.unwrap()
    };
    assert_eq!(rmse(&[0.1, 0.7], 2e-13), 0.0);
    assert!(rmse(&[1e-13, 7e-13], 2e-13) > 1.9e-13);
    assert_eq!(rmse(&[1.7e12, 1.7e12 + 8.0], 1.0), 1.0);
}

#[test]
fn a_tie_is_one_point_and_counts_half() {
    let ranking = Ranking::new(&[0.1, 0.4, 0.4, 0.8], &[0.0, 0.0, 1.0, 1.0], 1);
    assert_eq!((ranking.true_positives, ranking.false_positives), (vec![1, 2, 2], vec![0, 1, 2]));
    assert_eq!(ranking.auc, Some(3.5 / 4.0));
    assert!((ranking.average_precision.unwrap() - 5.0 / 6.0).abs() < 1e-12);
}

#[test]
fn shares_that_round_to_one_keep_their_order() {
    let ranked = evidence(&[0.5, 0.5, 1e-20, 1.0, 1e-30, 1.0, 0.0, 1.0], ScoreKind::Shares, 2, 1);
    assert!(ranked.is_sorted_by(|a, b| a < b), "{ranked:?}");
}

#[test]
fn decision_values_are_ranked_as_they_are() {
    assert_eq!(evidence(&[-3.0, 3.0, 0.5, -0.5], ScoreKind::DecisionValues, 2, 1), [3.0, -0.5]);
    // Even where they happen to add up to 1.
    assert_eq!(evidence(&[0.0, 1.0, 1.0, 0.0], ScoreKind::DecisionValues, 2, 1), [1.0, 0.0]);
}

#[test]
fn each_fold_is_scored_by_the_others() {
    // The halves disagree, so a model that has seen only one gets all of the other wrong.
    let data = Dataset::numeric(&[[0.0, 0.0], [5.0, 5.0], [0.0, 0.0], [5.0, 5.0]], &[0.0, 1.0, 1.0, 0.0], 2).unwrap();
    let spec = Spec::check(&record! { algorithm: "bayes" }).unwrap();
    let folds = cross_validate(&spec, &data, &[0, 0, 7, 7]).unwrap();
    assert_eq!(folds.iter().map(|fold| fold.error()).collect::<Vec<_>>(), [Some(1.0); 2]);
    assert_eq!(cross_validate(&spec, &data, &[1; 4]).unwrap_err().0.code, "evaluate.folds");
}
