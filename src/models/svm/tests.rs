//! The support vector machine: hand-worked values, hard cases, and pictures where shortcuts could fail.

#[allow(dead_code)] // Only the check of pictures is used here.
use crate::core::show::{Mark, Shape};
use crate::tests::battery::checks::{picture_is_the_model, window};
use crate::tests::{assert_close, clouds, fitted, has_note, points, summary, value};
use crate::{Dataset, Fitted, Spec, Trainer, Viewport};
use serde_json::json;

fn marked(model: &Fitted, wanted: Mark) -> Vec<u32> {
    let shapes = model.overlay(&Viewport::new([-9.0, 9.0], [-9.0, 9.0], 9, 9), None, None).unwrap();
    let rows = |shape| match shape {
        Shape::Marks { mark, rows, .. } if mark == wanted => rows,
        _ => Vec::new(),
    };
    shapes.into_iter().flat_map(rows).collect()
}

/// The textbook example: w = (½, ½), b = −2, and α = ¼ on the first and last rows.
#[test]
fn three_points_have_the_widest_margin() {
    let data = points(&[(3.0, 3.0, 1.0), (4.0, 3.0, 1.0), (1.0, 1.0, 0.0)], 2);
    let model = fitted(json!({ "algorithm": "svm", "kernel": "linear", "c": null }), &data);
    assert_close(&model.scores(&[0.0, 0.0, 4.0, 3.0]), &[2.0, -2.0, -1.5, 1.5], 1e-12);
    assert_eq!(summary(&model)["supportVectors"], json!([0.0, 2.0]));
    assert_close(&[summary(&model)["marginWidth"].as_f64().unwrap()], &[8.0_f64.sqrt()], 1e-12);
    assert_close(&model.leanings(&[3.0, 3.0]), &[0.5 + 1.0_f64.tanh() / 2.0], 1e-12);

    let shapes = model.overlay(&Viewport::new([-1.1, 5.0], [-1.0, 5.0], 9, 9), None, None).unwrap();
    for (shape, sum) in shapes.iter().zip([2.0, 6.0]) {
        let Shape::Lines { segments, .. } = shape else { panic!("the margins come first") };
        assert!(!segments.is_empty() && segments.chunks(2).all(|end| (end[0] + end[1] - sum).abs() < 1e-9));
    }
}

#[test]
fn support_vectors_are_told_apart() {
    let mut rows = [[(-2.0, 0.0, 0.0); 4], [(2.0, 0.0, 1.0); 4]].concat();
    rows.extend([(0.5, 0.0, 1.0), (1.0, 0.0, 0.0), (7.0, 0.0, 1.0)]);
    let model = fitted(json!({ "algorithm": "svm", "kernel": "linear" }), &points(&rows, 2));
    assert_close(&model.scores(&[2.0, 0.0]), &[-1.0, 1.0], 1e-3);
    assert_eq!((marked(&model, Mark::DashedRing), marked(&model, Mark::Square)), (vec![8], vec![9]));
    assert!(marked(&model, Mark::Ring).len() >= 2 && marked(&model, Mark::Ring).iter().all(|&row| row < 8));
}

#[test]
fn regression_finds_the_flattest_line_in_the_tube() {
    let data = points(&[(0.0, 0.0, 0.0), (1.0, 0.0, 0.5), (2.0, 0.0, 1.0)], 0);
    let model = fitted(json!({ "algorithm": "svm", "task": "regress", "kernel": "linear", "c": null }), &data);
    assert_close(&model.scores(&data.cells), &[0.1, 0.5, 0.9], 1e-12);
}

#[test]
fn a_weight_of_two_is_the_row_twice() {
    let data = clouds(30, 2, 2, 1);
    let weighted = Dataset { weights: (0..30).map(|row| if row < 10 { 2.0 } else { 1.0 }).collect(), ..data.clone() };
    let repeated = data.subset(&(0..30).chain(0..10).collect::<Vec<_>>());
    // Weights are scaled to mean 1, which C makes up for.
    let spec = |c: f64| json!({ "algorithm": "svm", "gamma": 1, "tol": 1e-9, "c": c });
    let scores = |c, data: &Dataset| fitted(spec(c), data).scores(&weighted.cells);
    assert_close(&scores(40.0 / 30.0, &weighted), &scores(1.0, &repeated), 1e-6);
}

#[test]
fn contests_are_counted() {
    let data = points(&[(0.0, 0.0, 0.0), (2.0, 0.0, 1.0), (4.0, 0.0, 2.0), (6.0, 0.0, 3.0)], 4);
    let scores =
        |way, x| fitted(json!({ "algorithm": "svm", "kernel": "linear", "multiclass": way }), &data).scores(&[x, 0.0]);
    assert_eq!(scores("ovo", 3.9), [0.0, 2.0, 3.0, 1.0]);
    // 0 goes out to 3, then 1 to 3, then 2 to 3.
    assert_eq!(scores("dag", 5.5), [0.0, 1.0, 2.0, 3.0]);
    // 3 goes out to 0, then 0 to 2, then 2 to 1.
    assert_eq!(scores("dag", 2.5), [1.0, 3.0, 2.0, 0.0]);
}

#[test]
fn gamma_is_one_without_variance() {
    let data = points(&[(2.0, 2.0, 0.0), (2.0, 2.0, 0.0), (2.0, 2.0, 1.0)], 2);
    assert_eq!(summary(&fitted(json!({ "algorithm": "svm" }), &data))["gamma"], 1.0);
}

#[test]
fn hopeless_fits_stop_with_a_hint() {
    let data = clouds(100, 2, 2, 2);
    let huge = Dataset { cells: data.cells.iter().map(|cell| 3e6 + 1e5 * cell).collect(), ..data.clone() };
    for (spec, data, note) in [
        (json!({ "algorithm": "svm", "kernel": "linear", "c": null }), &data, "svm.inseparable"),
        (json!({ "algorithm": "svm", "kernel": "sigmoid", "c": null }), &data, "svm.inseparable"),
        (json!({ "algorithm": "svm", "kernel": "poly" }), &huge, "svm.notConverged"),
        (json!({ "algorithm": "svm", "kernel": "poly", "gamma": 1 }), &huge, "svm.notConverged"),
        (
            json!({ "algorithm": "svm", "task": "regress", "kernel": "linear", "c": null, "epsilon": 0.01 }),
            &clouds(30, 2, 0, 2),
            "svm.noTube",
        ),
    ] {
        let model = fitted(spec.clone(), data);
        assert!(summary(&model)["converged"] == false && has_note(&model, note), "{spec}");
    }
}

/// At the optimum, rows without α are clear of the margin, and no support vector is.
#[test]
fn stiff_fits_reach_the_optimum() {
    let data = clouds(600, 2, 2, 3);
    for kernel in ["linear", "rbf", "poly"] {
        let model = fitted(json!({ "algorithm": "svm", "kernel": kernel, "c": 5000, "coef0": 1 }), &data);
        let summary = summary(&model);
        assert_eq!(summary["converged"], true, "{kernel}");
        for row in 0..data.rows() {
            let margin = model.scores(data.row(row))[data.label(row)];
            let supports = summary["supportVectors"].as_array().unwrap().contains(&json!(row as f64));
            assert!(if supports { margin < 1.002 } else { margin > 0.998 }, "{kernel}: row {row} at {margin}");
        }
    }
}

#[test]
fn values_lost_in_rounding_are_flagged_and_painted_as_they_are() {
    let data = clouds(20, 2, 0, 6);
    let timestamps = Dataset { cells: data.cells.iter().map(|cell| cell + 1e9).collect(), ..data };
    let spec = json!({ "algorithm": "svm", "task": "regress", "kernel": "linear" });
    let model = fitted(spec.clone(), &timestamps);
    assert!(has_note(&model, "svm.notConverged"));
    picture_is_the_model(&model, &window(&timestamps, 40, 30), &spec);
}

/// Balanced classes whose Gaussians barely touch have no bias, so only their tails tell them apart.
#[test]
fn pictures_of_faint_bells_are_exact() {
    for (width, spread) in [(2, 40.0), (3, 6.0), (12, 1.0), (60, 1.0)] {
        for (classes, way) in [(2, "ovo"), (3, "ovo"), (3, "ovr"), (4, "dag")] {
            let data = clouds(24, width, classes, 5);
            let data = Dataset { cells: data.cells.iter().map(|cell| cell * spread).collect(), ..data };
            let on_a_row = window(&data, 70, 23);
            let between_rows = Viewport { at: vec![0.0; width], ..on_a_row.clone() };
            for gamma in [0.3, 1.0, 3.0, 10.0, 17.0, 40.0, 100.0] {
                let spec = json!({ "algorithm": "svm", "gamma": gamma, "multiclass": way });
                let model = fitted(spec.clone(), &data);
                for view in [&on_a_row, &between_rows] {
                    picture_is_the_model(&model, view, &format!("{spec} on {width} columns"));
                }
            }
        }
    }
}

#[test]
fn interpolated_pictures_are_exact() {
    let view = Viewport::new([-3.0, 3.0], [-2.0, 2.0], 211, 97);
    for classes in [0, 2, 5] {
        let (data, task) = (clouds(40, 2, classes, 4), if classes == 0 { "regress" } else { "classify" });
        for (kernel, gamma, way) in [
            ("rbf", 0.3, "ovr"),
            ("rbf", 3.0, "ovo"),
            ("rbf", 80.0, "dag"),
            ("sigmoid", 0.3, "dag"),
            ("sigmoid", 60.0, "ovr"),
            ("poly", 1.0, "ovo"),
        ] {
            let spec = json!({
                "algorithm": "svm", "task": task, "kernel": kernel, "gamma": gamma, "multiclass": way,
                "c": 30, "degree": 6, "coef0": 1,
            });
            picture_is_the_model(&fitted(spec.clone(), &data), &view, &spec);
        }
    }
}

/// By symmetry b is 0, so far away the vanishing Gaussians alone decide.
#[test]
fn the_nearer_bell_wins_far_from_the_data() {
    let model = fitted(json!({ "algorithm": "svm", "gamma": 1 }), &points(&[(-1.0, 0.0, 0.0), (1.0, 0.0, 1.0)], 2));
    let labels = model.regions(&Viewport::new([-15.0, 15.0], [-15.0, 15.0], 40, 40), None).unwrap().labels;
    assert_eq!(labels, [[0; 20], [1; 20]].concat().repeat(40));
}

#[test]
fn half_trained_machines_are_painted_exactly() {
    for way in ["ovo", "ovr", "dag"] {
        let spec = json!({ "algorithm": "svm", "multiclass": way });
        let mut trainer = Trainer::new(&Spec::check(&value(&spec)).unwrap(), &clouds(40, 2, 4, 5)).unwrap();
        trainer.run_to(30, &mut || true).unwrap();
        picture_is_the_model(&trainer.model(), &Viewport::new([-3.0, 3.0], [-3.0, 3.0], 90, 70), &spec);
    }
}

#[test]
fn a_c_so_small_that_values_underflow_is_painted_exactly() {
    let spec = json!({ "algorithm": "svm", "kernel": "poly", "c": 5e-324 });
    picture_is_the_model(
        &fitted(spec.clone(), &clouds(30, 2, 5, 1)),
        &Viewport::new([-3.0, 3.0], [-3.0, 3.0], 40, 30),
        &spec,
    );
}

#[test]
fn a_bound_that_underflows_leaves_finite_scores() {
    let data = Dataset { weights: vec![1.0, 0.01, 0.01], ..clouds(3, 2, 3, 1) };
    let model = fitted(json!({ "algorithm": "svm", "c": 5e-324, "multiclass": "ovr" }), &data);
    assert!(model.scores(&data.cells).iter().all(|score| score.is_finite()));
}

#[test]
fn shared_kernel_values_give_each_machine_its_own_sum() {
    let data = clouds(90, 7, 4, 1);
    for kernel in ["rbf", "linear", "poly", "sigmoid"] {
        let model = fitted(json!({ "algorithm": "svm", "kernel": kernel }), &data);
        let svm: &super::Svm = (model.model.as_ref() as &dyn std::any::Any).downcast_ref().unwrap();
        for reach in [0.5, 2.0, 25.0, 1e3] {
            let row: Vec<f64> = data.row(3).iter().map(|cell| cell * reach).collect();
            let values = svm.decision_values(&row);
            (0..6).for_each(|machine| assert_eq!(values(machine), svm.decision_value(machine, &row), "{kernel}"));
        }
    }
    let rbf = super::Kernel { form: super::kernel::Form::Rbf, gamma: 2.0, coef0: 0.0 };
    for power in [0.0, 0.3, 199.0, 201.0, 700.0] {
        assert_close(&[rbf.of(power / 2.0) / (-power).exp()], &[1.0], 1e-15);
    }
}
