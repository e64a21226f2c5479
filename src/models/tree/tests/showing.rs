//! The diagram, the boxes and the rule say what the tree does.

use crate::core::show::{Shape, Stroke, TreeNode, View};
use crate::{Dataset, Fitted, Value, Viewport};
use serde_json::json;

use super::tables::{counted, errors, numbers, param, timeline, weather};
use crate::tests::{assert_close, clouds, fitted, mixed, points, summary};

fn diagram(model: &Fitted, probe: Option<&[f64]>) -> Vec<TreeNode> {
    let View::Tree { nodes, .. } = model.views(probe, None, &[]).swap_remove(0) else { panic!("no diagram") };
    nodes
}

fn boxes(model: &Fitted, view: &Viewport, probe: Option<&[f64]>, part: Option<usize>, wanted: Stroke) -> Vec<f64> {
    let of_stroke = |shape| match shape {
        Shape::Boxes { stroke, boxes, .. } if stroke == wanted => boxes,
        _ => Vec::new(),
    };
    model.overlay(view, probe, part).unwrap().into_iter().flat_map(of_stroke).collect()
}

fn steps() -> Dataset {
    points(&[(1.0, 1.0, 0.0), (1.0, 3.0, 0.0), (1.0, 3.0, 0.0), (3.0, 1.0, 1.0), (3.0, 3.0, 2.0)], 3)
}

#[test]
fn the_probes_path_is_a_rule_and_its_leaf_is_bold() {
    let (model, probe) = (fitted(json!({ "algorithm": "cart", "scale": "minmax" }), &steps()), [3.5, 0.5]);
    let view = Viewport::new([0.0, 4.0], [0.0, 5.0], 8, 8);
    assert_eq!(boxes(&model, &view, Some(&probe), None, Stroke::Bold), [2.0, 0.0, 4.0, 2.0]);
    assert_eq!(boxes(&model, &view, Some(&probe), Some(2), Stroke::Bold), [2.0, 0.0, 4.0, 5.0]);
    assert_eq!(boxes(&model, &view, None, None, Stroke::Bold), [0.0; 0]);
    assert_eq!(boxes(&model, &view, None, None, Stroke::Faint).len(), 3 * 4);

    let on_path: Vec<_> =
        diagram(&model, Some(&probe)).iter().filter(|node| node.on_path).map(|node| node.part).collect();
    let explanation = model.explain(&probe);
    assert_eq!(explanation.terms.iter().filter_map(|term| term.part).collect::<Vec<_>>(), on_path);
    let condition = |column, code| json!({ "code": "tree.condition", "params": { "column": column, "branch": { "code": code, "params": { "value": 2.0 } } } });
    let rule = serde_json::to_value(explanation.sentence.params.get("rule")).unwrap();
    assert_eq!(rule, json!([condition("x1", "tree.above"), condition("x2", "tree.atMost")]));
}

#[test]
fn each_step_marks_its_node() {
    let timeline = timeline(json!({ "algorithm": "cart", "ccpAlpha": 0.25 }), &steps());
    let changed = |model| diagram(model, None).iter().find(|node| node.changed).map(|node| node.part);
    let told: Vec<_> = timeline.iter().map(|(caption, model)| (caption.code, changed(model))).collect();
    assert_eq!(told, [("tree.step.split", Some(0)), ("tree.step.split", Some(2)), ("tree.step.weakest", Some(2))]);
    assert_close(&["before", "after"].map(|name| param(&timeline[0].0, name)), &[0.56, 0.2], 1e-12);
}

#[test]
fn boxes_tile_a_slice_with_categorical_bands() {
    for (algorithm, data) in [("cart", mixed(120, 3, 1)), ("id3", weather(false)), ("c45", weather(false))] {
        let model = fitted(json!({ "algorithm": algorithm }), &data);
        let view = Viewport { axes: [2, 0], at: vec![0.0; 4], ..Viewport::new([-0.5, 2.5], [-0.5, 2.5], 30, 30) };
        let (labels, leaves) =
            (model.regions(&view, None).unwrap().labels, boxes(&model, &view, None, None, Stroke::Faint));
        let mut seen = vec![None; leaves.len() / 4];
        for (pixel, &label) in labels.iter().enumerate() {
            let (x, y) = (view.xs()[pixel % 30], view.ys()[pixel / 30]);
            let holds = |leaf: &usize| matches!(leaves[4 * leaf..], [x0, y0, x1, y1, ..] if x0 < x && x <= x1 && y0 < y && y <= y1);
            let [leaf] = (0..seen.len()).filter(holds).collect::<Vec<_>>()[..] else {
                panic!("{algorithm} at {x}, {y}")
            };
            assert_eq!(*seen[leaf].get_or_insert(label), label);
        }
    }
}

#[test]
fn thresholds_are_short_but_true() {
    let shown = |algorithm: &str, scale: &str, low: f64, high: f64| {
        let data = counted(0, &[(low, 0.0, 4), (high, 1.0, 5)], 2);
        let model = fitted(json!({ "algorithm": algorithm, "scale": scale }), &data);
        let value = diagram(&model, None)[1].branch.clone().unwrap().params.get("value").cloned().unwrap();
        value
            .get("params")
            .and_then(|long| long.get("value"))
            .map_or((value.number(), false), |long: &Value| (long.number(), true))
    };
    assert_eq!(shown("cart", "none", 0.1, 0.2), (Some(0.15), false));
    assert_eq!(shown("cart", "standard", -1.23, 1.24), (Some(0.005), false));
    assert_eq!(shown("cart", "none", -1.0, 1.0), (Some(0.0), false));
    assert_eq!(shown("c45", "standard", 0.3, 7.7), (Some(0.3), false));
    assert_eq!(shown("cart", "none", 1.7e12, 1.7e12 + 1.0), (Some(1.7e12 + 0.5), true));
    // Rounded down, this one would put its own row on the other side.
    assert!(shown("c45", "none", 1.0 / 3.0, 1.0).0 >= Some(1.0 / 3.0));
}

#[test]
fn the_pruning_curve_has_the_errors_of_the_trees_that_it_sets() {
    for (task, classes, leaf) in [("classify", 3, "mean"), ("regress", 0, "mean"), ("regress", 0, "median")] {
        let data = clouds(100, 2, classes, 5);
        let at =
            |alpha: f64| fitted(json!({ "algorithm": "cart", "task": task, "leaf": leaf, "ccpAlpha": alpha }), &data);
        let View::Curve { series, marker, param, .. } = &at(0.002).views(None, None, &[])[2] else { panic!("no path") };
        assert_eq!((*marker, *param), (Some(0.002), Some("ccpAlpha")));
        assert!(series[0].x.starts_with(&numbers(&summary(&at(0.002))["ccpAlphas"])));
        let measured: Vec<f64> = series[0].x.iter().map(|&alpha| errors(&at(alpha), &data) / 100.0).collect();
        assert_close(&series[0].y, &measured, 1e-12);
    }
}
