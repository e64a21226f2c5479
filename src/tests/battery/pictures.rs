//! Each fast painter against the model, pixel by pixel.

use crate::{Viewport, fit};

use super::checks::{is_sound, picture_is_the_model, pixels, window};
use super::settings;
use crate::tests::{clouds, mixed};

#[test]
fn near_far_and_close_up() {
    for setting in settings::all() {
        for classes in if setting.spec.regresses() { &[0][..] } else { &[2, 4] } {
            let data = clouds(60, 2, *classes, 1);
            let model = fit(&setting.spec, &data).unwrap();
            picture_is_the_model(&model, &window(&data, 67, 45), &setting);
            picture_is_the_model(&model, &Viewport::new([-300.0, 200.0], [-90.0, 400.0], 33, 21), &setting);
            picture_is_the_model(&model, &Viewport::new([0.1, 0.100_01], [0.2, 0.200_01], 17, 9), &setting);
            picture_is_the_model(&model, &Viewport::new([-1.0, 2.0], [-2.0, 1.0], 1, 1), &setting);
        }
    }
}

#[test]
fn slices_through_wide_and_mixed_data() {
    for setting in settings::all() {
        let wide = clouds(50, 5, setting.classes(3), 2);
        let model = fit(&setting.with("scale", "standard").spec, &wide).unwrap();
        picture_is_the_model(&model, &Viewport { axes: [3, 1], ..window(&wide, 37, 29) }, &setting);

        let data = mixed(50, setting.classes(3), 3);
        let model = fit(&setting.spec, &data).unwrap();
        is_sound(&model, &data, &setting);
        for (axes, at) in [([0, 1], vec![0.0, 0.0, f64::NAN, f64::NAN]), ([2, 0], vec![0.5; 4]), ([3, 2], vec![0.5; 4])]
        {
            let view = Viewport { axes, at, ..window(&data, 21, 17) };
            picture_is_the_model(&model, &view, &setting);
            model.overlay(&view, Some(data.row(1)), None).unwrap();
        }
    }
}

#[test]
fn strips_join_into_the_whole() {
    for setting in settings::defaults().iter().filter(|setting| !setting.spec.regresses()) {
        let data = clouds(60, 2, 3, 4);
        let (model, view) = (fit(&setting.spec, &data).unwrap(), window(&data, 40, 30));
        let strips =
            [0..7, 7..8, 8..30].map(|rows| model.regions(&Viewport { rows, ..view.clone() }, None).unwrap().labels);
        assert_eq!(strips.concat(), model.regions(&view, None).unwrap().labels, "{setting}");
    }
}

#[test]
fn a_threshold_moves_the_boundary_exactly() {
    for setting in settings::defaults().iter().filter(|setting| !setting.spec.regresses()) {
        let data = clouds(60, 2, 2, 5);
        let (model, view) = (fit(&setting.spec, &data).unwrap(), window(&data, 48, 40));
        for threshold in [0.2, 0.6, 0.93] {
            let painted: Vec<f64> =
                model.regions(&view, Some(threshold)).unwrap().labels.into_iter().map(f64::from).collect();
            assert_eq!(
                painted,
                model.predict_all(&pixels(&model, &view).concat(), Some(threshold)),
                "{setting} at {threshold}"
            );
        }
    }
}
