//! The sums that a tree shows come to the numbers that it was grown and pruned by.

use serde_json::json;

use super::tables::{param, table, timeline, weather};
use crate::core::show::{Equation, Expr, View};
use crate::tests::{assert_close, equations, fitted, mixed, weighted};
use crate::{Dataset, Fitted, Value};

fn valued(lines: &[Equation], left: &str) -> Vec<f64> {
    lines.iter().filter(|line| line.left.source.contains(left)).map(Equation::value).collect()
}

fn nodes(model: &Fitted) -> Vec<usize> {
    let View::Tree { nodes, .. } = model.views(None, None, &[]).swap_remove(0) else { panic!("no diagram") };
    nodes.iter().map(|node| node.part).collect()
}

/// With categories, missing cells and weights.
fn tables(classes: usize) -> [Dataset; 2] {
    [mixed(120, classes, 3), weighted(mixed(120, classes, 4))]
}

fn descending(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(|a, b| b.total_cmp(a));
    values
}

#[test]
fn the_weather_root_is_worked_as_quinlan_has_it() {
    let lines: Vec<_> =
        equations(&fitted(json!({ "algorithm": "c45" }), &weather(false)).working(None, None, &[]).training)
            .cloned()
            .collect();
    assert_close(&[lines[0].value()], &[0.940], 5e-4);
    assert_close(&valued(&lines, "{Gain}"), &[0.247, 0.152, 0.048, 0.029], 5e-4);
    assert_close(&valued(&lines, "SplitInfo"), &[1.577, 1.0, 0.985, 1.557], 5e-4);
    assert_close(&valued(&lines, "GainRatio"), &[0.156, 0.152, 0.049, 0.019], 5e-4);
}

#[test]
fn at_every_node_each_columns_sum_gives_what_the_search_found() {
    let cases = [
        (json!({ "algorithm": "id3" }), 3, vec![("{Gain}", 1), ("GainRatio", 2)]),
        (json!({ "algorithm": "c45" }), 3, vec![("{Gain}", 1), ("GainRatio", 3)]),
        (json!({ "algorithm": "cart", "criterion": "entropy", "classWeight": "balanced" }), 3, vec![("{Gain}", 2)]),
        (json!({ "algorithm": "cart" }), 2, vec![("#1(D, #2)", 1), ("Delta", 2)]),
        (json!({ "algorithm": "cart", "task": "regress", "maxDepth": 4 }), 0, vec![("#1(D, #2)", 1), ("Delta", 2)]),
    ];
    for (spec, classes, figures) in cases {
        for model in tables(classes).map(|data| fitted(spec.clone(), &data)) {
            let mut compared = 0;
            for node in nodes(&model) {
                let views = model.working(None, Some(node), &[]).training;
                let Some(View::Table { rows, .. }) = views.get(2) else { continue };
                for (left, place) in &figures {
                    let found: Vec<f64> = rows.iter().filter_map(|row| Value::number(&row.cells[*place])).collect();
                    compared += found.len();
                    assert_close(
                        &descending(valued(&equations(&views).cloned().collect::<Vec<_>>(), left)),
                        &descending(found),
                        1e-9,
                    );
                }
            }
            assert!(compared > 20, "{spec}");
        }
    }
}

#[test]
fn the_leaves_give_the_scores_of_rows_with_missing_cells() {
    for (algorithm, task, classes) in [("id3", "classify", 3), ("c45", "classify", 3), ("cart", "regress", 0)] {
        for data in tables(classes) {
            let model = fitted(json!({ "algorithm": algorithm, "task": task, "maxDepth": 3 }), &data);
            for row in (0..data.rows()).map(|row| data.row(row)).chain([&[f64::NAN; 4][..], &[9.0, -9.0, 1.0, 9.0]]) {
                let lines: Vec<_> = equations(&model.working(Some(row), None, &[]).prediction).cloned().collect();
                assert_close(&lines.iter().map(Equation::value).collect::<Vec<_>>(), &model.scores(row), 1e-12);
            }
        }
    }
}

#[test]
fn a_row_that_is_shared_out_may_reach_an_empty_leaf() {
    let rows = [[0, 0, 0], [0, 1, 1], [0, 1, 1], [1, 0, 0], [1, 1, 0], [1, 1, 0], [1, 1, 0], [1, 2, 0]];
    let model = fitted(json!({ "algorithm": "id3" }), &table(&[2, 3], &rows.map(|row| row.map(f64::from).to_vec()), 2));
    let lines = model.working(Some(&[f64::NAN, 2.0]), None, &[]).prediction;
    assert_close(&equations(&lines).map(Equation::value).collect::<Vec<_>>(), &[0.75, 0.25], 1e-12);
}

#[test]
fn every_kind_of_step_is_worked_out_to_its_captions_numbers() {
    let specs = [
        json!({ "algorithm": "id3", "pruning": "earlyStop" }),
        json!({ "algorithm": "id3", "pruning": "reducedError" }),
        json!({ "algorithm": "c45", "minLeaf": 1, "confidence": 0.05 }),
        json!({ "algorithm": "c45" }),
        json!({ "algorithm": "cart", "pruning": "crossValidation" }),
    ];
    let mut seen = std::collections::BTreeSet::new();
    for (spec, seed) in specs.iter().flat_map(|spec| (0..12).map(move |seed| (spec, seed))) {
        let data = mixed(200, 3 + seed as usize % 4, seed);
        let data = if seed % 3 == 0 { weighted(data) } else { data };
        for (caption, model) in timeline(spec.clone(), &data) {
            let lines: Vec<_> = equations(&model.working(None, None, &[]).update).cloned().collect();
            let is = |left: &str, name: &str| assert_close(&valued(&lines, left), &[param(&caption, name)], 1e-8);
            match caption.code {
                "tree.step.gain" => is("{Gain}", "gain"),
                "tree.step.ratio" | "tree.step.charged" => is("GainRatio", "ratio"),
                "tree.step.split" => is("#1(D, #2)", "after"),
                "tree.step.weakest" => is("alpha", "before"),
                "tree.step.chosen" => is("E", "error"),
                "tree.step.raised" => is("{after}", "after"),
                "tree.step.estimated" => {
                    is("{before}", "before");
                    is("{after}", "after");
                    let Some(Expr::Apply { to, .. }) = &lines[lines.len() - 2].numbers else { panic!("no N × U") };
                    valued(&lines, "`U`").iter().for_each(|&limit| assert_close(&[limit], &[to[1].value()], 1e-9));
                }
                _ => assert_close(&[lines[0].value()], &[param(&caption, "after") - param(&caption, "before")], 1e-9),
            }
            seen.insert(caption.code);
        }
    }
    assert_eq!(seen.len(), 11, "{seen:?}");
}

#[test]
fn a_node_lies_on_all_three_curves() {
    for classes in [2, 4] {
        let model = fitted(json!({ "algorithm": "cart", "maxDepth": 3 }), &weighted(mixed(120, classes, 5)));
        for node in nodes(&model) {
            let views = model.working(None, Some(node), &[]).training;
            let View::Curve { series, marker, .. } = &views[views.len() - 2] else { panic!("no curves") };
            let at = series[0].x.iter().position(|&x| Some(x) == *marker).unwrap();
            let lines: Vec<_> = equations(&views).cloned().collect();
            let worked = [0, lines.len() - 2, lines.len() - 1].map(|place| lines[place].value());
            assert_close(&series.iter().map(|curve| curve.y[at]).collect::<Vec<_>>(), &worked, 1e-12);
        }
    }
}
