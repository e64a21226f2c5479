//! Each model along one column.

use serde_json::json;

use crate::core::Stored;
use crate::core::show::Trace;
use crate::numeric::argmax;
use crate::tests::{assert_close, clouds, fitted, mixed};
use crate::{Dataset, Fitted, Trainer, Viewport, fit};

use super::checks::{has_no_nan, scores_are_explained};
use super::settings::{self, Setting};
use super::words::fills_its_blanks;

fn one_cloud_column(classes: usize, seed: u32) -> Dataset {
    let wide = clouds(40, 2, classes, seed);
    let rows: Vec<[f64; 1]> = (0..wide.rows()).map(|row| [wide.row(row)[0]]).collect();
    Dataset::numeric(&rows, &wide.targets, classes).unwrap()
}

/// Nine places, a whole number apart.
fn along(data: &Dataset, column: usize) -> Viewport {
    Viewport { axes: [column; 2], at: data.row(0).to_vec(), ..Viewport::new([-4.0, 4.0], [0.0, 1.0], 9, 1) }
}

fn curve_is_the_model(model: &Fitted, data: &Dataset, column: usize, setting: &Setting) {
    let view = along(data, column);
    let (curve, mut row) = (model.curve(&view, None, None).unwrap(), view.at.clone());
    for place in 0..view.width {
        let (x, levels) = (place as f64 - 4.0, data.columns[column].levels());
        row[column] = levels.map_or(x, |levels| x.clamp(0.0, levels as f64 - 1.0));
        let scores: Vec<f64> = curve.scores.iter().map(|list| list[place]).collect();
        assert_eq!(scores, model.scores(&row), "{setting} at {x}");
        assert_eq!(curve.labels.get(place).copied(), model.task().classifies().then(|| argmax(&scores)), "{setting}");
    }
    scores_are_explained(model, &row, setting);
    for Trace::Band { legend, .. } | Trace::Correction { legend, .. } | Trace::Functions { legend, .. } in &curve.traces
    {
        fills_its_blanks(legend, setting);
    }
    for (probe, part) in [(None, None), (Some(row.as_slice()), Some(0))] {
        let shapes = model.overlay(&view, probe, part).unwrap();
        assert!(!shapes.iter().any(|shape| shape.needs_two_columns()), "{setting}");
        has_no_nan(&(&curve, shapes, model.views(probe, part, &[])), setting);
    }
    assert_eq!(model.curve(&view, None, Some(0)).is_ok(), model.model.part(0).is_some(), "{setting}");
}

#[test]
fn one_column() {
    for setting in settings::all() {
        let data = one_cloud_column(setting.classes(2), 1);
        curve_is_the_model(&fit(&setting.spec, &data).unwrap(), &data, 0, &setting);
    }
}

#[test]
fn slices_through_mixed_data() {
    for setting in settings::defaults() {
        let data = mixed(50, setting.classes(3), 3);
        let model = fit(&setting.spec, &data).unwrap();
        (0..data.width()).for_each(|column| curve_is_the_model(&model, &data, column, &setting));
    }
}

#[test]
fn a_threshold_moves_the_labels() {
    let data = one_cloud_column(2, 1);
    let model = fitted(json!({ "algorithm": "logistic", "c": 0.1 }), &data);
    let curve = model.curve(&along(&data, 0), Some(0.8), None).unwrap();
    assert!(curve.are_shares && curve.scores[1].iter().any(|share| (0.5..0.8).contains(share)));
    assert_eq!(curve.labels, curve.scores[1].iter().map(|&share| usize::from(share > 0.8)).collect::<Vec<_>>());
}

#[test]
fn the_tube_is_epsilon_either_side() {
    let data = one_cloud_column(0, 1);
    let model = fitted(json!({ "algorithm": "svm", "task": "regress", "epsilon": 0.2 }), &data);
    let curve = model.curve(&along(&data, 0), None, None).unwrap();
    let [Trace::Band { low, high, .. }] = &curve.traces[..] else { panic!("no tube") };
    for (edge, by) in [(low, -0.2), (high, 0.2)] {
        assert_close(edge, &curve.scores[0].iter().map(|value| value + by).collect::<Vec<_>>(), 1e-12);
    }
}

#[test]
fn a_correction_starts_from_the_step_before() {
    let mut checked = 0;
    for setting in settings::defaults() {
        let data = one_cloud_column(setting.classes(2), 2);
        let mut trainer = Trainer::new(&setting.spec, &data).unwrap();
        let [earlier, latest] = [1, 2].map(|step| {
            trainer.run_to(step, &mut || true).unwrap();
            trainer.model().curve(&along(&data, 0), None, None).unwrap()
        });
        for trace in &latest.traces {
            let Trace::Correction { before, .. } = trace else { continue };
            assert_close(before, earlier.scores.last().unwrap(), 1e-12);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn sizes_are_counted_as_the_books_count_them() {
    let data = clouds(40, 2, 2, 1);
    for (spec, size) in [
        (json!({ "algorithm": "knn" }), Stored::Rows(40)),
        (json!({ "algorithm": "cart", "maxDepth": 1 }), Stored::Nodes(3)),
        (json!({ "algorithm": "forest", "trees": 5, "maxDepth": 1 }), Stored::Nodes(15)),
        (json!({ "algorithm": "logistic" }), Stored::Parameters(3)),
        (json!({ "algorithm": "bayes" }), Stored::Parameters(10)),
    ] {
        assert_eq!(fitted(spec, &data).model.stored(), Some(size));
    }
}
