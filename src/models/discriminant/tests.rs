use serde_json::json;

use crate::core::show::{Shape, View};
use crate::numeric::sigmoid;
use crate::tests::{assert_close, clouds, fitted, has_note, points};
use crate::{Dataset, Viewport};

#[test]
fn variances_divide_by_n_or_by_its_degrees_of_freedom() {
    // The means are 1 and 6, and the summed squares 2 and 8.
    let data = Dataset::numeric(&[[0.0], [2.0], [4.0], [6.0], [8.0]], &[0.0, 0.0, 1.0, 1.0, 1.0], 2).unwrap();
    for (algorithm, variance, [first, second]) in [
        ("lda", "biased", [2.0_f64; 2]),
        ("lda", "unbiased", [10.0 / 3.0; 2]),
        ("qda", "biased", [1.0, 8.0 / 3.0]),
        ("qda", "unbiased", [2.0, 4.0]),
    ] {
        let odds = 1.5_f64.ln() + ((first / second).ln() + 4.0 / first - 9.0 / second) / 2.0;
        let model = fitted(json!({ "algorithm": algorithm, "variance": variance }), &data);
        assert_close(&model.scores(&[3.0])[1..], &[sigmoid(odds)], 1e-12);
    }
}

#[test]
fn a_singular_covariance_is_noted_until_it_is_shrunk() {
    let in_line = points(&[(0.0, 0.0, 0.0), (1.0, 2.0, 0.0), (2.0, 4.0, 1.0), (3.0, 6.0, 1.0)], 2);
    for (algorithm, note) in [("lda", "discriminant.singular"), ("qda", "discriminant.singularIn")] {
        let model = fitted(json!({ "algorithm": algorithm }), &in_line);
        assert!(has_note(&model, note));
        assert_close(&model.scores(&[2.0, 4.0])[1..], &[sigmoid(4.0)], 1e-6);
        assert_eq!(fitted(json!({ "algorithm": algorithm, "shrinkage": 0.1 }), &in_line).notes(), []);
    }
}

#[test]
fn units_change_nothing_without_shrinkage() {
    let data = clouds(60, 2, 3, 1);
    let cells = data.cells.chunks(2).flat_map(|row| [row[0] * 1e-8, row[1] * 1e8 + 1e9]).collect();
    let stretched = Dataset { cells, ..data.clone() };
    for algorithm in ["lda", "qda"] {
        let scores = |data: &Dataset| fitted(json!({ "algorithm": algorithm }), data).scores(&data.cells);
        assert_close(&scores(&stretched), &scores(&data), 1e-9);
    }
}

#[test]
fn fishers_direction_is_square_to_the_boundary() {
    let model = fitted(json!({ "algorithm": "lda" }), &clouds(60, 2, 2, 1));
    let shapes = model.overlay(&Viewport::new([-4.0, 4.0], [-4.0, 4.0], 9, 9), None, None).unwrap();
    let Some(Shape::Lines { segments: axis, .. }) =
        shapes.iter().find(|shape| matches!(shape, Shape::Lines { class: None, .. }))
    else {
        panic!("no direction")
    };
    let square = [(axis[3] - axis[1]) / 10.0, (axis[0] - axis[2]) / 10.0];
    assert_close(&model.scores(&square), &model.scores(&[0.0, 0.0]), 1e-9);
}

#[test]
fn among_three_classes_it_is_the_way_that_their_means_spread_most() {
    let round = |x: f64, y: f64, class: f64| {
        [(x - 1.0, y, class), (x + 1.0, y, class), (x, y - 1.0, class), (x, y + 1.0, class)]
    };
    let data = points(&[round(-5.0, 0.0, 0.0), round(0.0, 3.0, 1.0), round(5.0, 0.0, 2.0)].concat(), 3);
    let views = fitted(json!({ "algorithm": "lda" }), &data).views(None, None, &[]);
    let Some(View::Bars { values, .. }) = views.last() else { panic!("no direction") };
    assert_close(values, &[1.0, 0.0], 1e-9);
}
