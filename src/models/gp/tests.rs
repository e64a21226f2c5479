//! The posterior against closed forms and its defining equations, and the painter where it must work hardest.

use std::any::Any;
use std::f64::consts::TAU;

use serde_json::json;

use super::{Process, show_curve};
use crate::numeric::{cholesky, cholesky_solve, dot, mean_and_variance, sigmoid};
use crate::tests::battery::checks::{picture_is_the_model, window};
use crate::tests::{assert_close, clouds, fitted, points, summary, value};
use crate::{Dataset, Fitted, Spec, Trainer, Viewport};

fn process(model: &Fitted) -> &Process {
    (model.model.as_ref() as &dyn Any).downcast_ref().unwrap()
}

fn evidence(model: &Fitted) -> f64 {
    summary(model)["logMarginalLikelihood"].as_f64().unwrap()
}

#[test]
fn regression_is_the_closed_form() {
    let (data, rows) = (clouds(37, 2, 0, 1), 37);
    let spec = json!({ "algorithm": "gp", "task": "regress", "lengthScale": 0.7, "amplitude": 2, "noise": 0.1 });
    let kernel = |a: &[f64], b: &[f64]| 4.0 * (-((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)) / 0.98).exp();
    let entry =
        |i: usize| kernel(data.row(i / rows), data.row(i % rows)) + if i / rows == i % rows { 0.01 } else { 0.0 };
    let mut factor: Vec<f64> = (0..rows * rows).map(entry).collect();
    assert!(cholesky(&mut factor, rows));
    let solved = |mut b: Vec<f64>| {
        cholesky_solve(&factor, &mut b);
        b
    };
    let (mean, variance) = mean_and_variance(&data.targets);
    let y: Vec<f64> = data.targets.iter().map(|target| (target - mean) / variance.sqrt()).collect();
    let (model, alphas) = (fitted(spec, &data), solved(y.clone()));
    for point in [[0.3, 0.2], [2.5, -1.0], [40.0, 0.0]] {
        let k: Vec<f64> = (0..rows).map(|row| kernel(&point, data.row(row))).collect();
        assert_close(&model.scores(&point), &[mean + variance.sqrt() * dot(&k, &alphas)], 1e-9);
        assert_close(&[process(&model).variance(0, &k)], &[4.0 - dot(&k, &solved(k.clone()))], 1e-9);
    }
    let log_root_determinant: f64 = (0..rows).map(|i| factor[i * rows + i].ln()).sum();
    assert_close(&[evidence(&model)], &[-dot(&y, &alphas) / 2.0 - log_root_determinant - 18.5 * TAU.ln()], 1e-9);
}

#[test]
fn at_the_mode_each_alpha_is_its_rows_residual() {
    for amplitude in [0.5, 3.0, 100.0] {
        let mut data = clouds(50, 2, 3, 2);
        data.weights = (0..50).map(|row| [0.5, 1.5][row % 2]).collect();
        let model = fitted(json!({ "algorithm": "gp", "amplitude": amplitude }), &data);
        let process = process(&model);
        for (class, latent) in process.latents.iter().enumerate() {
            let p = |row: usize| sigmoid(latent.mean(&process.covariances(data.row(row))));
            let residuals: Vec<f64> =
                (0..50).map(|row| data.weights[row] * (f64::from(data.label(row) == class) - p(row))).collect();
            assert_close(&latent.alphas, &residuals, 1e-6);
        }
    }
}

#[test]
fn without_noise_it_passes_through_the_points_even_if_two_coincide() {
    let data = points(&[(0.0, 0.0, 1.0), (1.0, 0.0, 3.0), (1.0, 0.0, 3.0), (2.5, 0.0, -2.0)], 0);
    let model = fitted(json!({ "algorithm": "gp", "task": "regress", "noise": 0 }), &data);
    assert_close(&model.scores(&data.cells), &data.targets, 1e-5);
}

#[test]
fn drawn_functions_have_the_posteriors_variance() {
    for (task, classes) in [("regress", 0), ("classify", 2)] {
        let model = fitted(json!({ "algorithm": "gp", "task": task, "amplitude": 2 }), &clouds(12, 2, classes, 3));
        let (process, rows) = (process(&model), [vec![0.5, 0.2], vec![2.0, 1.5], vec![30.0, 0.0]]);
        let ks = rows.clone().map(|row| process.covariances(&row));
        let draws: Vec<Vec<f64>> = (0..1_500).map(|draw| show_curve::deviations(process, &rows, &ks, draw)).collect();
        let ratio =
            |i: usize| draws.iter().map(|draw| draw[i].powi(2)).sum::<f64>() / 1_500.0 / process.variance(0, &ks[i]);
        assert_close(&[0, 1, 2].map(ratio), &[1.0; 3], 0.12);
    }
}

#[test]
fn the_chosen_kernel_is_likelier_than_its_neighbours_in_any_units() {
    for (task, classes) in [("regress", 0), ("classify", 2)] {
        let mut data = clouds(60, 2, classes, 4);
        if classes == 0 {
            data.targets.iter_mut().enumerate().for_each(|(row, target)| *target += 0.1 * (row as f64).powi(2).sin());
        }
        let spec = json!({ "algorithm": "gp", "task": task, "optimize": true });
        let (model, names) = (fitted(spec.clone(), &data), ["lengthScale", "amplitude", "noise"]);
        let chosen = summary(&model);
        for name in &names[..2 + usize::from(classes == 0)] {
            for factor in [0.7, 1.4] {
                let mut other = json!({ "algorithm": "gp", "task": task });
                names.iter().for_each(|&name| other[name] = chosen[name].as_f64().unwrap_or(0.3).into());
                other[name] = (factor * chosen[name].as_f64().unwrap()).into();
                assert!(evidence(&fitted(other.clone(), &data)) < evidence(&model), "{other}");
            }
        }
        let larger = Dataset { cells: data.cells.iter().map(|cell| cell * 1e6).collect(), ..data.clone() };
        assert_close(&fitted(spec, &larger).scores(&larger.cells), &model.scores(&data.cells), 1e-6);
    }
}

#[test]
fn too_many_rows_are_refused_before_any_work() {
    let spec = Spec::check(&value(&json!({ "algorithm": "gp" }))).unwrap();
    for (classes, limit) in [(2, 2_000), (8, 2_000), (32, 1_000)] {
        assert!(Trainer::new(&spec, &clouds(limit, 2, classes, 5)).is_ok());
        let error = Trainer::new(&spec, &clouds(limit + 1, 2, classes, 5)).err().unwrap().0;
        assert_eq!((error.code, error.params.get("limit")), ("limit.modelRows", Some(&limit.into())));
    }
}

#[test]
fn an_interpolated_picture_is_the_model() {
    for (length, amplitude) in [(0.15, 3.0), (0.6, 30.0), (1.0, 0.05), (6.0, 100.0)] {
        for (task, classes) in [("classify", 2), ("classify", 3), ("regress", 0)] {
            let spec = json!({ "algorithm": "gp", "task": task, "lengthScale": length, "amplitude": amplitude });
            let data = clouds(30, 2, classes, 6);
            let (model, view) = (fitted(spec.clone(), &data), window(&data, 190, 150));
            // The second strip finds lines of variances that the first has left.
            for rows in [0..40, 40..110] {
                picture_is_the_model(&model, &Viewport { rows, ..view.clone() }, &spec);
            }
        }
    }
}
