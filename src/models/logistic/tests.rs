//! Logistic regression: hand-worked values, its three solvers, and what it says when it cannot finish.

#[allow(dead_code)] // Only the check of pictures is used here.
use crate::core::show::{Shape, View};
use crate::numeric::add_scaled;
use crate::tests::battery::checks::picture_is_the_model;
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary, value};
use crate::{Dataset, Fitted, Spec, Trainer, Viewport, fit};
use serde_json::json;

/// The first equation's intercept, then its coefficients.
fn equation(model: &Fitted) -> Vec<f64> {
    let summary = summary(model);
    let coefficients = summary["coef"][0].as_array().unwrap();
    [&summary["intercept"][0]].into_iter().chain(coefficients).map(|number| number.as_f64().unwrap()).collect()
}

fn refusal(spec: serde_json::Value, data: &Dataset) -> &'static str {
    fit(&Spec::check(&value(&spec)).unwrap(), data).err().unwrap().0.code
}

/// The odds are 1 to 3 at x = 0, and 3 to 1 at x = 1.
fn two_groups() -> Dataset {
    let data = points(&[(0.0, 5.0, 0.0), (0.0, 5.0, 1.0), (1.0, 5.0, 0.0), (1.0, 5.0, 1.0)], 2);
    Dataset { weights: vec![3.0, 1.0, 1.0, 3.0], ..data }
}

#[test]
fn coefficients_are_log_odds() {
    for (solver, tolerance) in [("newton", 1e-5), ("gd", 2e-3), ("sgd", 0.05)] {
        let model = fitted(json!({ "algorithm": "logistic", "c": null, "solver": solver }), &two_groups());
        assert_close(&equation(&model), &[-3.0_f64.ln(), 9.0_f64.ln(), 0.0], tolerance);
    }
}

#[test]
fn contours_lie_at_their_probabilities() {
    let model = fitted(json!({ "algorithm": "logistic", "c": null }), &two_groups());
    let mut places = Vec::new();
    for shape in model.overlay(&Viewport::new([-2.03, 3.0], [0.0, 9.0], 9, 9), None, None).unwrap() {
        if let Shape::Lines { segments, .. } = shape {
            places.push(segments[0]);
        }
    }
    assert_close(&places, &[0.0, -0.5, 1.0, 1.5], 1e-4);
}

#[test]
fn the_solvers_race_from_one_start_and_newton_wins() {
    let views = fitted(json!({ "algorithm": "logistic", "degree": 2 }), &clouds(80, 2, 3, 1)).views(None, None, &[]);
    let View::Curve { series, .. } = &views[1] else { panic!("the race follows the equation") };
    assert_close(&series.iter().map(|curve| curve.y[0]).collect::<Vec<_>>(), &[3.0_f64.ln(); 3], 1e-12);
    let newton = &series[0].y;
    assert!(newton.len() < 12 && series[1..].iter().all(|other| other.y.len() > 12 && other.y.last() >= newton.last()));
}

#[test]
fn proportions_are_fitted_on_their_logits() {
    let exact = |x: f64, y: f64| (x, y, 1.0 / (1.0 + (0.5 - 2.0 * x + y).exp()));
    let data = points(&[exact(0.0, 0.0), exact(1.0, 0.0), exact(0.0, 1.0), exact(2.0, 3.0)], 0);
    let spec = json!({ "algorithm": "logistic", "task": "regress" });
    assert_close(&equation(&fitted(spec.clone(), &data)), &[-0.5, 2.0, -1.0], 1e-9);

    let ends = points(&[(0.0, 0.0, 0.0), (1.0, 0.0, 1.0)], 0);
    let model = fitted(spec.clone(), &ends);
    assert_close(&model.scores(&ends.cells), &[0.01, 0.99], 1e-9);
    assert!(has_note(&model, "logistic.clipped"));
    assert_eq!(refusal(spec, &points(&[(0.0, 0.0, 0.5), (1.0, 0.0, 1.2)], 0)), "logistic.notProportion");
}

#[test]
fn separable_classes_keep_finite_coefficients() {
    let apart = points(&[(0.0, 0.0, 0.0), (1.0, 0.5, 0.0), (3.0, 0.0, 1.0), (4.0, 1.0, 1.0)], 2);
    let mut one_apart = clouds(60, 2, 3, 2);
    (2..60).step_by(3).for_each(|row| one_apart.cells[2 * row] += 20.0);
    for (solver, data) in [("newton", &apart), ("gd", &apart), ("sgd", &apart), ("newton", &one_apart)] {
        let model = fitted(json!({ "algorithm": "logistic", "c": null, "solver": solver }), data);
        assert!(has_note(&model, "logistic.separable") && equation(&model).iter().all(|number| number.is_finite()));
    }
    assert!(fitted(json!({ "algorithm": "logistic", "c": null }), &clouds(60, 2, 3, 2)).notes().is_empty());
}

#[test]
fn too_high_a_rate_is_named() {
    let data = clouds(60, 2, 2, 3);
    for (solver, rate) in [("gd", 1e3), ("gd", 1e90), ("sgd", 1e90)] {
        let model = fitted(json!({ "algorithm": "logistic", "solver": solver, "learningRate": rate }), &data);
        assert!(
            has_note(&model, "logistic.diverged") && model.scores(&data.cells).iter().all(|score| score.is_finite())
        );
    }
    let uneven = Dataset { weights: vec![3.0, 1.0, 1.0, 2.0], ..two_groups() };
    let bouncing = fitted(json!({ "algorithm": "logistic", "c": null, "solver": "gd", "learningRate": 10.5 }), &uneven);
    assert!(has_note(&bouncing, "logistic.overshoots"), "{:?}", bouncing.notes());
    assert!(has_note(&fitted(json!({ "algorithm": "logistic", "maxIter": 1 }), &data), "logistic.notConverged"));
}

#[test]
fn timestamps_need_no_scaling() {
    let data = clouds(60, 2, 3, 4);
    let shifted = Dataset { cells: data.cells.iter().map(|cell| cell + 1e9).collect(), ..data.clone() };
    let scores = |data: &Dataset| fitted(json!({ "algorithm": "logistic" }), data).scores(&data.cells);
    assert_close(&scores(&shifted), &scores(&data), 1e-5);
}

#[test]
fn limits_are_stated() {
    let spec = |degree: u32| json!({ "algorithm": "logistic", "degree": degree });
    assert_eq!(refusal(spec(5), &clouds(9, 10, 2, 5)), "logistic.tooManyTerms");
    assert_eq!(refusal(spec(2), &points(&[(1e90, 0.0, 0.0), (0.0, 0.0, 1.0)], 2)), "logistic.tooLarge");
}

#[test]
fn high_degrees_are_painted_exactly() {
    for (classes, task) in [(0, "regress"), (2, "classify"), (3, "classify")] {
        let spec = json!({ "algorithm": "logistic", "task": task, "degree": 8, "c": 100 });
        let model = fitted(spec.clone(), &clouds(50, 2, classes, 6));
        for reach in [3.0, 40.0] {
            picture_is_the_model(&model, &Viewport::new([-reach, reach], [-reach, reach], 131, 77), &spec);
        }
    }
}

#[test]
fn a_costly_hessian_is_built_only_if_estimated_steps_are_slow() {
    let easy = clouds(1_100, 21, 20, 7);
    let mut collinear = easy.clone();
    collinear.cells.chunks_mut(21).for_each(|row| (1..21).for_each(|j| row[j] += 30.0 * row[0]));
    for (data, most, last) in [(&easy, 1_000, "logistic.step.quasiNewton"), (&collinear, 40, "logistic.step.newton")] {
        let spec = value(&json!({ "algorithm": "logistic", "c": 0.1, "maxIter": most }));
        let mut trainer = Trainer::new(&Spec::check(&spec).unwrap(), data).unwrap();
        for (step, method) in [(1, "logistic.step.quasiNewton"), (usize::MAX, last)] {
            trainer.run_to(step, &mut || true).unwrap();
            assert_eq!(serde_json::to_value(trainer.caption()).unwrap()["params"]["step"]["code"], method);
        }
        // At the optimum, C · Σ (y − p)·x is w.
        let (model, mut pulls) = (trainer.model(), [0.0; 21]);
        for row in 0..data.rows() {
            add_scaled(
                &mut pulls,
                0.1 * (f64::from(data.label(row) == 0) - model.scores(data.row(row))[0]),
                data.row(row),
            );
        }
        assert!(model.notes().is_empty());
        assert_close(&equation(&model)[1..], &pulls, 2e-3);
    }
}
