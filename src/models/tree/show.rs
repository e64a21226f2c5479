//! A tree's views: its diagram, one node's candidate splits, and the pruning path.

use super::DecisionTree;
use super::setting::Pruning;
use super::show_candidates::candidates;
use super::show_diagram::diagram;
use super::show_words::error_name;
use super::step::Action;
use crate::core::show::{Focus, Series, View};
use crate::regions::Predictor;
use crate::{Message, message};

/// The most trees of a pruning path that its curves have a point for.
const PATH_POINTS: usize = 400;

impl DecisionTree {
    /// The node that the latest step split or cut, while training is under way.
    pub(super) fn latest(&self) -> Option<usize> {
        (!self.finished && !matches!(self.last.action, Action::Started | Action::Chosen)).then_some(self.last.node)
    }

    /// The node pointed at, unless it has been pruned away.
    #[inline(never)]
    pub(super) fn pointed(&self, focus: Focus) -> Option<usize> {
        focus.part.filter(|&node| self.tree.outline(0).iter().any(|visit| visit.node == node))
    }

    /// Which nodes the probe passes.
    #[inline(never)]
    pub(super) fn passed(&self, focus: Focus) -> Vec<bool> {
        let mut passed = vec![false; self.tree.size()];
        if let Some(row) = focus.probe {
            self.tree.walk(row, &mut |node, _| passed[node] = true);
        }
        passed
    }
}

pub(super) fn views(model: &DecisionTree, focus: Focus) -> Vec<View> {
    let node = model.pointed(focus).or(model.latest()).unwrap_or(0);
    let mut views = vec![diagram(model, focus)];
    views.extend(candidates(model, node));
    if let Some(alpha) = model.alpha().filter(|_| model.path().alphas.len() > 1) {
        views.extend(pruning_path(model, alpha));
    }
    views
}

/// The errors and the number of leaves, as α rises.
fn pruning_path(model: &DecisionTree, alpha: f64) -> [View; 2] {
    let path = model.path();
    let (last, stride) = (path.alphas.len() - 1, path.alphas.len().div_ceil(PATH_POINTS));
    let series = |name: Message, values: &[f64], unit: f64| {
        let shown = (0..last).filter(|&i| i % stride == 0 || path.alphas[i] == alpha || last - i < PATH_POINTS / 10);
        // The root alone is given a span too, so that it can be seen and picked.
        let points = shown.map(|i| (path.alphas[i], i)).chain([1.0, 1.2].map(|past| (path.alphas[last] * past, last)));
        let (x, y) = points.map(|(x, i)| (x, values[i] / unit)).unzip();
        Series { name, x, y }
    };
    let mut errors = vec![series(message!("tree.training"), &path.errors, model.unpruned.weights[0])];
    if let Some(validated) = &model.validated {
        let is_held = model.setting.pruning == Pruning::HoldOut;
        let name = if is_held { message!("tree.heldOut") } else { message!("tree.crossValidated") };
        errors.push(series(name, &validated.errors, 1.0));
    }
    let curve = |title: Message, y_label: Message, series: Vec<Series>| View::Curve {
        title,
        x_label: message!("tree.ccpAlpha"),
        y_label,
        series,
        log_y: false,
        stepped: true,
        marker: Some(alpha),
        param: model.validated.is_none().then_some("ccpAlpha"),
    };
    [
        curve(message!("tree.path"), error_name(model.task()), errors),
        curve(
            message!("tree.pathSize"),
            message!("tree.leaves"),
            vec![series(message!("tree.leaves"), &path.leaves, 1.0)],
        ),
    ]
}
