//! The splits that competed at a node, and why a tree has none.

use super::criterion::{Criterion, Instance};
use super::partition::partition;
use super::rules::{Method, Rules};
use super::search::{Candidate, Search};
use super::setting::Pruning;
use super::show_words::{impurity_name, question};
use super::{DecisionTree, Grower};
use crate::core::show::{TableRow, View};
use crate::numeric::without_noise;
use crate::{Message, Value, message};

impl DecisionTree {
    /// The nodes from the root down to this one.
    pub(super) fn path_to(&self, node: usize) -> Vec<usize> {
        let outline = self.tree.outline(0);
        let upwards = std::iter::successors(outline.iter().find(|visit| visit.node == node), |visit| {
            visit.parent.map(|place| &outline[place])
        });
        let mut path: Vec<usize> = upwards.map(|visit| visit.node).collect();
        path.reverse();
        path
    }

    /// The training rows that reach a node.
    pub(super) fn rows_at(&self, node: usize) -> Vec<Instance> {
        let (data, tree) = (&self.setting.sorted.data, &self.tree);
        let mut rows = Instance::all(data, &self.setting.weights);
        for pair in self.path_to(node).windows(2) {
            let (parent, child) = (pair[0], pair[1]);
            rows = partition(tree.split(parent), data, &rows, 0).swap_remove(child - tree.children(parent).start);
        }
        rows
    }

    /// Searches a node's rows again.
    pub(super) fn survey(&self, rows: &[Instance]) -> Search {
        let setting = &self.setting;
        let mut weights = vec![0.0; setting.weights.len()];
        rows.iter().for_each(|row| weights[row.row as usize] = row.weight);
        Grower::new(setting.sorted.clone(), Rules { min_split: 2, ..setting.rules }, &weights).survey()
    }

    /// Why the root was never split. Advice is given only where following it would split the root.
    pub(super) fn why_unsplit(&self) -> Message {
        let (setting, method) = (&self.setting, self.setting.rules.method);
        let splits_freely = |method: Method| {
            let rules = Rules { method, min_split: 2, min_leaf: 1.0, ..setting.rules };
            Grower::new(setting.sorted.clone(), rules, &setting.weights).survey().choose(method).is_some()
        };
        if splits_freely(method) {
            let is_small = (self.tree.counts[0] as usize) < setting.rules.min_split;
            if is_small { message!("tree.smallRoot") } else { message!("tree.smallLeaves") }
        } else if splits_freely(Method::Cart) {
            message!("tree.noGain")
        } else {
            message!("tree.noSplit")
        }
    }
}

/// A node's impurity, and a title that gives it.
fn heading(model: &DecisionTree, node: usize) -> (f64, Message) {
    let (tree, name) = (&model.tree, impurity_name(model.setting.rules.criterion));
    let impurity = if tree.weights[node] > 0.0 { tree.losses[node] / tree.weights[node] } else { 0.0 };
    let place = if node == 0 { message!("tree.atRoot") } else { message!("tree.atNode") };
    let points = model.setting.points(tree, node);
    (impurity, message!("tree.candidates", place: place, rows: points, name: name, value: impurity))
}

pub(super) fn candidates(model: &DecisionTree, node: usize) -> Vec<View> {
    match heading(model, node) {
        (0.0, title) => vec![View::Text { title, lines: vec![message!("tree.pure")] }],
        _ => table(model, node, &model.survey(&model.rows_at(node))),
    }
}

/// Each column's best split of a node, with the one that the tree uses in bold.
pub(super) fn table(model: &DecisionTree, node: usize, search: &Search) -> Vec<View> {
    let (tree, sorted, rules) = (&model.tree, &model.setting.sorted, &model.setting.rules);
    let ((impurity, title), name) = (heading(model, node), impurity_name(rules.criterion));
    let is_charged = |column: usize| rules.method == Method::C45 && sorted.data.columns[column].levels().is_none();
    let has_charges = (0..sorted.data.width()).any(is_charged);
    let gain = if rules.criterion == Criterion::Entropy { message!("tree.gain") } else { message!("tree.decrease") };
    let figures = match rules.method {
        Method::Cart => vec![message!("tree.after", name: name), gain],
        _ if has_charges => vec![gain, message!("tree.charge"), message!("tree.ratio")],
        _ => vec![gain, message!("tree.ratio")],
    };
    let line = |label: Message, cells: Vec<Value>, strong: bool| {
        let mut cells = [vec![label.into()], cells].concat();
        cells.resize(1 + figures.len(), Value::Null);
        TableRow { strong, ..TableRow::new(cells) }
    };

    let used = tree.split(node);
    // Pessimistic pruning may lift a test into a node where another won, perhaps on the same column.
    let may_be_lifted = matches!(model.setting.pruning, Pruning::Pessimistic(_));
    let is_used = |candidate: &Candidate| {
        used.is_some_and(|used| {
            used.column == candidate.column && (!may_be_lifted || used.keys == search.split(candidate).keys)
        })
    };
    let row = |column: usize| {
        let Some(candidate) = search.candidates.iter().find(|candidate| candidate.column == column) else {
            let name = sorted.data.columns[column].title();
            let label = match is_charged(column) {
                true => message!("tree.notWorth", column: name),
                false => message!("tree.cannot", column: name),
            };
            return line(label, Vec::new(), false);
        };
        let gain = without_noise(candidate.gain, impurity);
        let (test, ratio) = (question(sorted, search.split(candidate)), candidate.ratio.into());
        let label = if gain < search.bar(rules.method) { message!("tree.low", test: test) } else { test };
        let cells = match rules.method {
            Method::Cart => vec![without_noise(impurity - gain, impurity).into(), gain.into()],
            _ if has_charges => vec![(gain + candidate.charge).into(), candidate.charge.into(), ratio],
            _ => vec![gain.into(), ratio],
        };
        line(label, cells, is_used(candidate))
    };
    let mut rows: Vec<TableRow> = (0..sorted.data.width()).map(row).collect();
    if let Some(used) = used.filter(|_| may_be_lifted && !search.candidates.iter().any(is_used)) {
        rows.push(line(message!("tree.lifted", test: question(sorted, used)), Vec::new(), true));
    }

    let header = [message!("tree.bestSplit")].into_iter().chain(figures).map(Value::from).collect();
    let mut views = vec![View::Table { title, header, rows }];
    if rules.method == Method::C45 {
        let lines = has_charges.then(|| message!("tree.choice.charge")).into_iter();
        let lines = lines.chain([message!("tree.choice.ratio")]).collect();
        views.push(View::Text { title: message!("tree.choice"), lines });
    }
    views
}
