//! Nearest neighbours: hand-worked values, and the k-d tree and the painter against plain search.

use crate::core::show::{Mark, Shape};
use crate::data::Column;
use crate::numeric::argmax;
use crate::regions::{confidence_byte, share_lead};
use crate::tests::{assert_close, clouds, fitted, has_note, mixed, points, summary, value};
use crate::{Dataset, Fitted, Spec, Viewport, fit};
use serde_json::json;

const METRICS: [&str; 6] = ["euclidean", "manhattan", "chebyshev", "cosine", "mahalanobis", "gower"];

/// The neighbours' rows and distances, nearest first.
fn neighbours(model: &Fitted, row: &[f64]) -> (Vec<u32>, Vec<f64>) {
    let terms = model.explain(row).terms;
    terms.iter().map(|term| (term.row.unwrap(), term.label.params.get("distance").unwrap().number().unwrap())).unzip()
}

fn kept(model: &Fitted) -> Vec<usize> {
    summary(model)["kept"].as_array().unwrap().iter().map(|row| row.as_f64().unwrap() as usize).collect()
}

/// Cells on a coarse lattice, so that copies and ties are everywhere.
fn rounded(mut data: Dataset) -> Dataset {
    data.cells.iter_mut().for_each(|cell| *cell = (*cell * 2.0).round() / 2.0);
    data
}

#[test]
fn each_metric_by_hand() {
    // Both variances are 16/3 and 12, with no covariance; the ranges are 4 and 6.
    let data = points(&[(0.0, 0.0, 0.0), (4.0, 0.0, 0.0), (0.0, 6.0, 1.0), (4.0, 6.0, 1.0)], 2);
    let to_last = [5.0, 7.0, 4.0, 1.0 - 16.0 / 260f64.sqrt(), (27.0 / 16.0 + 16.0 / 12.0f64).sqrt(), 17.0 / 24.0];
    for (metric, want) in METRICS.into_iter().zip(to_last) {
        let (rows, distances) = neighbours(&fitted(json!({"algorithm": "knn", "metric": metric}), &data), &[1.0, 2.0]);
        assert_close(&[distances[rows.iter().position(|&row| row == 3).unwrap()]], &[want], 1e-11);
    }
}

#[test]
fn gower_averages_over_the_columns_that_both_rows_have() {
    let colours = Some(["blue", "green", "red"].map(String::from).to_vec());
    let columns = vec![Column::new("size".into(), None, 0), Column::new("colour".into(), colours, 1)];
    let cells = vec![0.0, 0.0, 10.0, 2.0, 5.0, f64::NAN, f64::NAN, 1.0];
    let data = Dataset::new(columns, cells, vec![0.0, 1.0, 0.0, 1.0], 2, None).unwrap();
    let (rows, distances) = neighbours(&fitted(json!({"algorithm": "knn", "metric": "gower"}), &data), &[2.0, 0.0]);
    assert_eq!(rows, [0, 2, 1, 3]);
    assert_close(&distances, &[0.1, 0.3, 0.9, 1.0], 1e-11);
}

#[test]
fn votes_and_means_by_hand() {
    let by_distance = json!({"algorithm": "knn", "k": 3, "weights": "distance"});
    let rows = [(1.0, 0.0, 0.0), (0.0, 2.0, 1.0), (-4.0, 0.0, 1.0), (9.0, 9.0, 0.0)];
    assert_close(&fitted(by_distance.clone(), &points(&rows, 2)).scores(&[0.0, 0.0]), &[4.0 / 7.0, 3.0 / 7.0], 1e-12);
    let mean = fitted(json!({"algorithm": "knn", "k": 3, "task": "regress"}), &points(&rows, 0));
    assert_close(&mean.scores(&[0.0, 0.0]), &[2.0 / 3.0], 1e-12);
    let weighted = Dataset { weights: vec![6.0, 1.0, 1.0, 1.0], ..points(&rows, 2) };
    assert_close(&fitted(json!({"algorithm": "knn", "k": 3}), &weighted).scores(&[0.0, 0.0]), &[0.75, 0.25], 1e-12);

    let coincident = points(&[(1.0, 1.0, 0.0), (1.0, 1.0, 1.0), (1.0, 1.1, 1.0)], 2);
    assert_eq!(fitted(by_distance, &coincident).scores(&[1.0, 1.0]), [0.5, 0.5]);
}

#[test]
fn more_neighbours_than_rows_all_vote_with_a_note() {
    let data = points(&[(0.0, 0.0, 0.0), (1.0, 0.0, 1.0), (2.0, 0.0, 1.0)], 2);
    let model = fitted(json!({"algorithm": "knn", "k": 7}), &data);
    assert_close(&model.scores(&[0.0, 0.0]), &[1.0 / 3.0, 2.0 / 3.0], 1e-12);
    assert!(has_note(&model, "knn.fewRows"));
}

#[test]
fn the_earlier_row_wins_a_tie_even_one_that_rounding_hides() {
    for rows in [[(0.1, 0.0, 0.0), (0.3, 0.0, 1.0)], [(0.3, 0.0, 0.0), (0.1, 0.0, 1.0)]] {
        assert_eq!(fitted(json!({"algorithm": "knn", "k": 1}), &points(&rows, 2)).predict(&[0.2, 0.0]), 0.0);
    }
}

#[test]
fn collinear_points_under_mahalanobis_are_ranked_along_their_line() {
    let data = points(&[(0.0, 0.0, 0.0), (1.0, 2.0, 0.0), (2.0, 4.0, 1.0), (3.0, 6.0, 1.0)], 2);
    let model = fitted(json!({"algorithm": "knn", "k": 4, "metric": "mahalanobis"}), &data);
    assert_eq!(neighbours(&model, &[2.2, 4.4]).0, [2, 3, 1, 0]);
    assert!(has_note(&model, "knn.collinear"));
}

#[test]
fn the_tree_finds_what_ranking_every_row_finds() {
    for metric in METRICS {
        for data in [clouds(300, 3, 2, 1), rounded(clouds(300, 2, 2, 2)), mixed(300, 2, 3)] {
            let [few, all] = [7, 300].map(|k| fitted(json!({"algorithm": "knn", "k": k, "metric": metric}), &data));
            for row in (0..300).step_by(13).map(|row| data.row(row)) {
                assert_eq!(neighbours(&few, row).0, neighbours(&all, row).0[..7], "{metric} at {row:?}");
            }
        }
    }
}

#[test]
fn editing_drops_the_outvoted_and_condensing_keeps_enough_for_the_rest() {
    let labels = [0, 0, 1, 0, 0, 0, 1, 1, 1, 1];
    let line: Vec<_> = (0..10).map(|i| (f64::from(i), 0.0, f64::from(labels[i as usize]))).collect();
    let edited = fitted(json!({"algorithm": "knn", "k": 3, "reduce": "edit"}), &points(&line, 2));
    // Row 6 has rows 5 and 7, then row 4 before row 8.
    assert_eq!(kept(&edited), [0, 1, 3, 4, 5, 7, 8, 9]);
    let condensed = fitted(json!({"algorithm": "knn", "k": 1, "reduce": "condense"}), &points(&line, 2));
    assert_eq!(kept(&condensed), [0, 2, 3, 5, 6]);

    let data = clouds(400, 2, 2, 4);
    for k in [1, 5] {
        let model = fitted(json!({"algorithm": "knn", "k": k, "reduce": "condense"}), &data);
        let kept = kept(&model);
        assert!(kept.len() < 200);
        assert!((0..400).all(|row| kept.contains(&row) || model.predict(data.row(row)) == data.targets[row]));
    }
}

#[test]
fn units_change_nothing() {
    let data = clouds(80, 2, 3, 5);
    for metric in METRICS {
        let labels = |factor: f64, shift: f64| {
            let moved =
                Dataset { cells: data.cells.iter().map(|cell| cell * factor + shift).collect(), ..data.clone() };
            let range = [shift - 3.0 * factor, shift + 3.1 * factor];
            let model = fitted(json!({"algorithm": "knn", "metric": metric}), &moved);
            model.regions(&Viewport::new(range, range, 30, 30), None).unwrap().labels
        };
        assert_eq!(labels(1e-8, 0.0), labels(1.0, 0.0), "{metric}");
        assert_eq!(labels(1e8, 0.0), labels(1.0, 0.0), "{metric}");
        assert!(metric == "cosine" || labels(1.0, 1e9) == labels(1.0, 0.0), "{metric}");
    }
}

#[test]
fn the_painter_is_exact_with_many_neighbours_ties_weights_and_slices() {
    let weighted =
        Dataset { weights: (0..150).map(|row| 0.1 * f64::from(1 + row % 3)).collect(), ..clouds(150, 2, 2, 6) };
    let collinear =
        points(&(0..30).map(|i| (0.1 * f64::from(i), 0.2 * f64::from(i), f64::from(i % 2))).collect::<Vec<_>>(), 2);
    let sets = [
        clouds(300, 2, 5, 7),
        rounded(clouds(200, 2, 2, 8)),
        clouds(150, 6, 0, 9),
        mixed(150, 3, 1),
        weighted,
        collinear,
    ];
    for (set, data) in sets.iter().enumerate() {
        // An odd size puts a pixel on the origin.
        let view = Viewport { at: data.row(0).to_vec(), ..Viewport::new([-3.0, 3.0], [-2.5, 2.5], 37, 25) };
        let task = if data.task.regresses() { "regress" } else { "classify" };
        for metric in METRICS {
            for (k, weights) in [(1, "uniform"), (6, "distance"), (14, "uniform"), (70, "uniform")] {
                let spec = json!({"algorithm": "knn", "task": task, "metric": metric, "k": k, "weights": weights});
                let model = fitted(spec.clone(), data);
                let (picture, xs, ys) = (model.regions(&view, None).unwrap(), view.xs(), view.ys());
                for pixel in 0..37 * 25 {
                    let scores = model.scores(&[&[xs[pixel % 37], ys[pixel / 37]], &view.at[2..]].concat());
                    if data.task.regresses() {
                        assert_close(&[picture.values[pixel].into()], &scores, 1e-5);
                    } else {
                        assert_eq!(usize::from(picture.labels[pixel]), argmax(&scores), "{spec}, set {set}");
                        let shade = confidence_byte(share_lead(&scores));
                        assert!(picture.confidence[pixel].abs_diff(shade) <= 1, "{spec}, set {set}");
                    }
                }
            }
        }
    }
}

#[test]
fn the_ball_passes_through_the_last_neighbour() {
    let (data, probe) = (clouds(60, 2, 2, 10), [0.4, -0.3]);
    for metric in METRICS {
        let model = fitted(json!({"algorithm": "knn", "metric": metric, "scale": "standard"}), &data);
        let shapes = model.overlay(&Viewport::new([-3.0, 3.0], [-3.0, 3.0], 1, 1), Some(&probe), None).unwrap();
        let [Shape::Marks { mark: Mark::Spoke, rows, .. }, Shape::Lines { segments, .. }] = &shapes[..] else {
            panic!("{shapes:?}")
        };
        let last = data.row(rows[4] as usize);
        let gap = |ends: &[f64]| {
            let (along, to) = ([ends[2] - ends[0], ends[3] - ends[1]], [last[0] - ends[0], last[1] - ends[1]]);
            let share = ((along[0] * to[0] + along[1] * to[1]) / along[0].hypot(along[1]).powi(2)).clamp(0.0, 1.0);
            (to[0] - share * along[0]).hypot(to[1] - share * along[1])
        };
        assert!(segments.chunks(4).any(|ends| gap(ends) < 1e-3), "{metric}");
    }
}

#[test]
fn a_huge_k_on_a_huge_table_is_refused() {
    let spec = Spec::check(&value(&json!({"algorithm": "knn", "k": 6000}))).unwrap();
    assert_eq!(fit(&spec, &clouds(6000, 2, 2, 11)).err().unwrap().0.code, "limit.modelRows");
}

#[test]
fn an_answer_is_the_same_before_and_after_the_tree_is_given_up() {
    let data = clouds(900, 16, 3, 12);
    let model = fitted(json!({"algorithm": "knn", "k": 9, "weights": "distance"}), &data);
    let asked = clouds(120, 16, 3, 13).cells;
    assert_eq!(model.scores(&asked), model.scores(&asked));
    let knn: &super::Knn = (model.model.as_ref() as &dyn std::any::Any).downcast_ref().unwrap();
    assert!(knn.index.is_scanned());
}
