//! Degenerate data and bad settings.

use crate::{Dataset, Spec, Value, Viewport, fit, record};

use super::checks::{is_sound, window};
use super::settings;
use crate::tests::{assert_close, clouds, mixed, points};

#[test]
fn no_rows_is_an_error() {
    for setting in settings::defaults() {
        assert_eq!(fit(&setting.spec, &points(&[], setting.classes(2))).err().unwrap().0.code, "data.noRows");
    }
}

#[test]
fn one_point_or_one_class_is_that_class_everywhere() {
    for setting in settings::all().iter().filter(|setting| !setting.spec.regresses()) {
        let several = [(0.0, 0.0, 1.0), (1.0, 2.0, 1.0), (2.0, -1.0, 1.0)];
        for (data, class) in
            [(points(&[(1.0, 2.0, 0.0)], 1), 0), (points(&several[..1], 2), 1), (points(&several, 3), 1)]
        {
            let model = fit(&setting.spec, &data).unwrap();
            is_sound(&model, &data, setting);
            let labels = model.regions(&Viewport::new([-50.0, 50.0], [-50.0, 50.0], 9, 9), None).unwrap().labels;
            assert_eq!(labels, [class; 81], "{setting}");
        }
    }
}

#[test]
fn coincident_points_give_their_majority() {
    for setting in settings::defaults().iter().filter(|setting| !setting.spec.regresses()) {
        for majority in [0.0, 1.0] {
            let data = points(&[(2.0, 2.0, majority), (2.0, 2.0, majority), (2.0, 2.0, 1.0 - majority)], 2);
            assert_eq!(fit(&setting.spec, &data).unwrap().predict(&[2.0, 2.0]), majority, "{setting}");
        }
    }
}

#[test]
fn degenerate_data_gives_finite_scores() {
    let cases: [&[(f64, f64, f64)]; 7] = [
        &[(2.0, 2.0, 0.0), (2.0, 2.0, 0.0), (2.0, 2.0, 1.0)],
        &[(0.0, 0.0, 0.0), (1.0, 1.0, 0.0), (0.0, 1.0, 1.0), (1.0, 0.0, 1.0)],
        &[(0.0, 0.0, 0.0), (1.0, 0.3, 0.0), (0.4, 1.0, 0.0), (5.0, 5.0, 1.0)],
        &[(0.0, 7.0, 0.0), (1.0, 7.0, 0.0), (2.0, 7.0, 1.0), (3.0, 7.0, 1.0)],
        &[(0.0, 0.0, 0.0), (1.0, 2.0, 0.0), (2.0, 4.0, 1.0), (3.0, 6.0, 1.0)],
        &[(1e-9, 0.0, 0.0), (3e-9, 0.0, 1.0)],
        &[(3.0e6, 3.1e6, 0.0), (3.2e6, 2.9e6, 1.0), (2.8e6, 3.0e6, 1.0), (3.1e6, 3.3e6, 0.0), (3.0e6, 2.7e6, 0.0)],
    ];
    for setting in settings::all() {
        for (i, rows) in cases.iter().enumerate() {
            let data = points(rows, setting.classes(2));
            is_sound(&fit(&setting.spec, &data).unwrap(), &data, &format!("{setting} on case {i}"));
        }
    }
}

fn transformed(data: &Dataset, factor: f64, shift: f64) -> Dataset {
    Dataset { cells: data.cells.iter().map(|cell| cell * factor + shift).collect(), ..data.clone() }
}

#[test]
fn standardised_models_ignore_units() {
    for setting in settings::defaults().iter().filter(|setting| !setting.spec.regresses()) {
        let (data, spec) = (clouds(60, 2, 3, 7), setting.with("scale", "standard").spec);
        let labels = |data: &Dataset| fit(&spec, data).unwrap().regions(&window(data, 30, 30), None).unwrap().labels;
        let plain = labels(&data);
        for (factor, shift) in [(1e-8, 0.0), (1e8, 0.0), (1.0, 1e9)] {
            let differing =
                labels(&transformed(&data, factor, shift)).iter().zip(&plain).filter(|(a, b)| a != b).count();
            assert!(differing <= 2, "{setting}: {differing} pixels differ at × {factor} + {shift}");
        }
    }
}

#[test]
fn extreme_units_keep_the_picture_exact() {
    for setting in settings::defaults() {
        for (factor, shift) in [(1e-8, 0.0), (1e8, 0.0), (1.0, 1e9), (1e90, 0.0), (1e-90, 0.0)] {
            let data = transformed(&clouds(30, 2, setting.classes(2), 8), factor, shift);
            is_sound(&fit(&setting.spec, &data).unwrap(), &data, &format!("{setting} at × {factor} + {shift}"));
        }
    }
}

#[test]
fn only_the_ratios_of_weights_matter() {
    for setting in settings::defaults() {
        let data = clouds(40, 2, setting.classes(2), 9);
        let light = Dataset { weights: vec![0.03; 40], ..data.clone() };
        assert_close(
            &fit(&setting.spec, &light).unwrap().scores(&data.cells),
            &fit(&setting.spec, &data).unwrap().scores(&data.cells),
            0.0,
        );
    }
}

#[test]
fn a_class_without_rows_keeps_its_place_and_never_wins() {
    for setting in settings::all().iter().filter(|setting| !setting.spec.regresses()) {
        let all = clouds(40, 2, 4, 10);
        for present in [&[1, 3][..], &[1, 2, 3]] {
            let data = all.filter(&|row| present.contains(&all.label(row)));
            let model = fit(&setting.spec, &data).unwrap();
            assert_eq!(model.task().classes(), 4);
            is_sound(&model, &data, setting);
            let labels = model.regions(&Viewport::new([-9.0, 9.0], [-9.0, 9.0], 20, 20), None).unwrap().labels;
            assert!(labels.iter().all(|&label| present.contains(&label.into())), "{setting}");
        }
    }
}

#[test]
fn a_category_unseen_in_training_is_missing() {
    for setting in settings::defaults() {
        let all = mixed(60, setting.classes(2), 11);
        let model = fit(&setting.spec, &all.filter(&|row| all.cell(row, 2) != 1.0)).unwrap();
        assert_eq!(model.scores(&[0.3, 0.1, 1.0, 0.2]), model.scores(&[0.3, 0.1, f64::NAN, 0.2]), "{setting}");
    }
}

#[test]
fn a_bad_parameter_is_named() {
    for algorithm in settings::algorithms() {
        let refused = |name: &'static str, value: Value| {
            let mut spec = record! { algorithm: algorithm.name };
            spec.set(name, value);
            assert_eq!(Spec::check(&spec).err().unwrap().0.params.get("name"), Some(&name.into()));
        };
        refused("misspelt", 1.into());
        for param in algorithm.params {
            for value in [f64::NAN.into(), (-1e200).into(), f64::INFINITY.into(), "nonsense".into()] {
                refused(param.name, value);
            }
        }
    }
}

#[test]
fn a_weight_too_small_to_divide_still_counts_for_something() {
    for setting in settings::defaults() {
        let mut data = clouds(30, 2, setting.classes(2), 12);
        data.weights = (0..30).map(|row| if row == 0 { 1e100 } else { 1e-320 }).collect();
        is_sound(&fit(&setting.spec, &data).unwrap(), &data, &setting);
    }
}
