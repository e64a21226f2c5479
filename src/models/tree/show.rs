//! A tree's views: its diagram, one node's candidate splits, and the pruning path.

use super::DecisionTree;
use super::Grower;
use super::criterion::{Criterion, Instance};
use super::partition::partition;
use super::rules::{Method, Rules};
use super::search::Search;
use super::setting::Pruning;
use super::show_diagram::diagram;
use super::show_words::{error_name, impurity_name, question};
use super::step::Action;
use crate::core::show::{Focus, Series, TableRow, View};
use crate::regions::Predictor;
use crate::{Message, Value, message};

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

    /// Searches one node again, with the training rows that reach it.
    fn survey(&self, node: usize) -> Search {
        let (setting, tree, outline) = (&self.setting, &self.tree, self.tree.outline(0));
        let upwards = std::iter::successors(outline.iter().find(|visit| visit.node == node), |visit| {
            visit.parent.map(|place| &outline[place])
        });
        let mut rows = Instance::all(&setting.sorted.data, &setting.weights);
        for pair in upwards.collect::<Vec<_>>().windows(2).rev() {
            let (child, parent) = (pair[0].node, pair[1].node);
            rows = partition(tree.split(parent), &setting.sorted.data, &rows, 0)
                .swap_remove(child - tree.children(parent).start);
        }
        let mut weights = vec![0.0; setting.weights.len()];
        rows.iter().for_each(|row| weights[row.row as usize] = row.weight);
        Grower::new(setting.sorted.clone(), Rules { min_split: 2, ..setting.rules }, &weights).survey()
    }
}

pub(super) fn views(model: &DecisionTree, focus: Focus) -> Vec<View> {
    let node = model.pointed(focus).or(model.latest()).unwrap_or(0);
    let mut views = vec![diagram(model, focus), candidates(model, node)];
    if let Some(alpha) = model.alpha().filter(|_| model.path().alphas.len() > 1) {
        views.extend(pruning_path(model, alpha));
    }
    views
}

/// Each column's best split of a node, with the one that the tree uses in bold.
fn candidates(model: &DecisionTree, node: usize) -> View {
    let (tree, sorted, rules) = (&model.tree, &model.setting.sorted, &model.setting.rules);
    let (weight, name) = (tree.weights[node], impurity_name(rules.criterion));
    let impurity = if weight > 0.0 { tree.losses[node] / weight } else { 0.0 };
    let place = if node == 0 { message!("tree.atRoot") } else { message!("tree.atNode") };
    let title = message!("tree.candidates", place: place, rows: weight, name: name.clone(), value: impurity);
    if impurity == 0.0 {
        return View::Text { title, lines: vec![message!("tree.pure")] };
    }

    let gain = if rules.criterion == Criterion::Entropy { message!("tree.gain") } else { message!("tree.decrease") };
    let mut header: Vec<Value> =
        vec![message!("tree.bestSplit").into(), message!("tree.after", name: name).into(), gain.into()];
    if rules.method != Method::Cart {
        // Their gain is not a plain difference: missing cells and C4.5's thresholds are paid for.
        header.remove(1);
        header.push(message!("tree.ratio").into());
    }
    let search = model.survey(node);
    let row = |column: usize| {
        let Some(candidate) = search.candidates.iter().find(|candidate| candidate.column == column) else {
            let label = message!("tree.cannot", column: sorted.data.columns[column].title());
            return TableRow::new(vec![label.into(), Value::Null, Value::Null]);
        };
        let (test, gain) = (question(sorted, search.split(candidate)), without_noise(candidate.gain, impurity));
        let [first, second]: [Value; 2] = match rules.method {
            Method::Cart => [without_noise(impurity - gain, impurity).into(), gain.into()],
            _ if gain < search.bar(rules.method) => [message!("tree.low", gain: gain).into(), candidate.ratio.into()],
            _ => [gain.into(), candidate.ratio.into()],
        };
        let strong = tree.split(node).is_some_and(|split| split.column == column);
        TableRow { strong, ..TableRow::new(vec![test.into(), first, second]) }
    };
    View::Table { title, header, rows: (0..sorted.data.width()).map(row).collect() }
}

/// 0 for what is only the rounding of numbers of this size.
pub(super) fn without_noise(value: f64, size: f64) -> f64 {
    if value > 1e-12 * size { value } else { 0.0 }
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
