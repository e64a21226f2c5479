//! A tree's working: the leaf's answer at the probe, the sums at one node, and the latest step.

use super::DecisionTree;
use super::criterion::Criterion;
use super::search::Candidate;
use super::show_candidates::table;
use super::show_diagram::diagram;
use super::show_impurity::{curves, impurity, whole_if_near};
use super::show_pruning::pruning;
use super::show_splitting::Splitting;
use super::show_words::{explain, question, rule_of};
use super::step::Action;
use crate::core::show::{Equation, Expr, Focus, Meaning, View, Working, leading, num, tex};
use crate::message;
use crate::numeric::argsort;
use crate::regions::Predictor;

/// Of a wider table, only the columns with the largest gains have their sums written out.
const WRITTEN_COLUMNS: usize = 40;

pub(super) fn working(model: &DecisionTree, focus: Focus) -> Working {
    let node = model.pointed(focus).or(model.latest()).unwrap_or(0);
    Working {
        prediction: focus.probe.iter().map(|row| prediction(model, row)).collect(),
        update: vec![View::formulas(update(model))],
        training: [vec![diagram(model, focus)], at_node(model, node)].concat(),
    }
}

fn prediction(model: &DecisionTree, row: &[f64]) -> View {
    let tree = &model.tree;
    let (mut scores, mut leaves, mut answering) = (vec![0.0; tree.task().outputs()], Vec::new(), 0);
    tree.scores(row, &mut scores);
    tree.walk(row, &mut |node, share| {
        // A leaf that no training row reached answers as the node above it does.
        answering = if tree.weights[node] > 0.0 { node } else { answering };
        leaves.extend(tree.split(node).is_none().then_some((answering, share)));
    });
    let chance = |class: usize| {
        let left = tex(r"P(#1 \mid x)").class(class);
        let share_in = |node: usize| {
            let count = num(whole_if_near(tree.answer(node)[class] * tree.weights[node]));
            count.is("|C_k|", Meaning::Class(class)) / num(tree.weights[node]).is("|D|", Meaning::Plain)
        };
        if leaves.len() == 1 {
            return Equation::new(left, r"\frac{`|C_k|`}{`|D|`}", share_in(answering)).gives(class);
        }
        let terms = leaves.iter().map(|&(leaf, share)| num(share).is("s", Meaning::Probe) * share_in(leaf));
        Equation::new(left, r"\sum_D `s` \frac{`|C_k|`}{`|D|`}", Expr::sum(terms)).gives(class)
    };
    let (mut lines, about) = match model.setting.rules.criterion {
        Criterion::Variance { median: true } => {
            let median = Equation::new(r"\hat y", r"\operatorname{median}_{i \in D} y_i", num(scores[0]));
            (vec![median.gives(0)], message!("tree.working.leaf"))
        }
        Criterion::Variance { .. } => (vec![mean(model, answering).gives(0)], message!("tree.working.leaf")),
        _ if leaves.len() == 1 => (leading(&scores).into_iter().map(chance).collect(), message!("tree.working.counts")),
        _ => (leading(&scores).into_iter().map(chance).collect(), message!("tree.working.spread")),
    };
    lines.iter_mut().skip(1).for_each(|line| line.symbols = "".into());
    let rule = explain(tree, &model.setting, row).sentence;
    lines[0].about = Some(message!("tree.working.path", rule: rule, about: about));
    View::formulas(lines)
}

fn mean(model: &DecisionTree, leaf: usize) -> Equation {
    let (rows, origin) = (model.rows_at(leaf), &model.setting.sorted.data.origin);
    let terms =
        rows.iter().map(|row| num(row.target).is("y_i", Meaning::Row(origin[row.row as usize])).weighted(row.weight));
    let sum = Expr::opening(terms, rows.iter().map(|row| row.weight * row.target).sum());
    let size = num(model.tree.weights[leaf]).is("|D|", Meaning::Plain);
    Equation::new(r"\hat y", r"\frac{1}{`|D|`} \sum_{i \in D} `y_i`", sum / size)
}

/// The node's impurity, each column's best split of it, and its place on the curves.
fn at_node(model: &DecisionTree, node: usize) -> Vec<View> {
    let (tree, setting) = (&model.tree, &model.setting);
    let (rows, criterion, data) = (model.rows_at(node), setting.rules.criterion, &setting.sorted.data);
    let title = match node {
        0 => message!("tree.working.root"),
        _ => message!("tree.working.node", rule: rule_of(tree, &setting.sorted, &model.path_to(node))),
    };
    if rows.is_empty() {
        return vec![View::Text { title, lines: vec![message!("tree.emptyLeaf")] }];
    }
    let about = match rows.iter().all(|row| row.weight == 1.0) {
        true => message!("tree.working.points", rows: rows.len()),
        false => message!("tree.working.weights", rows: rows.len()),
    };
    let mut views = vec![View::titled_formulas(title, vec![impurity(criterion, data, &rows).about(about)])];
    if tree.losses[node] > 0.0 {
        let search = model.survey(&rows);
        views.extend(table(model, node, &search));
        let (used, all) = (tree.split(node).map(|split| split.column), &search.candidates);
        let rank = |candidate: &Candidate| if used == Some(candidate.column) { f64::MIN } else { -candidate.gain };
        let order = argsort(&all.iter().map(rank).collect::<Vec<_>>());
        for (place, candidate) in order.iter().take(WRITTEN_COLUMNS).map(|&i| &all[i as usize]).enumerate() {
            let split = search.split(candidate);
            let title = message!("tree.working.candidate", test: question(&setting.sorted, split));
            let sums = Splitting::of(setting, &rows, split).in_full(candidate.gain);
            views.push(View::foldable_formulas(title, sums, place == 0));
        }
        if all.len() > WRITTEN_COLUMNS {
            let lines = vec![message!("tree.working.unwritten.why", count: WRITTEN_COLUMNS)];
            views.push(View::Text { title: message!("tree.working.unwritten"), lines });
        }
    }
    views.extend(data.task.classifies().then(|| curves(criterion, data, &rows)).into_iter().flatten());
    views
}

fn update(model: &DecisionTree) -> Vec<Equation> {
    let (step, setting) = (&model.last, &model.setting);
    let mut lines = match (step.action, model.tree.split(step.node)) {
        (Action::Split, Some(split)) => Splitting::of(setting, &model.rows_at(step.node), split).merit(step.numbers[0]),
        (Action::Started | Action::Split, _) => {
            vec![impurity(setting.rules.criterion, &setting.sorted.data, &model.rows_at(0))]
        }
        _ => return pruning(model),
    };
    lines[0].about = Some(step.caption(&model.tree, setting));
    lines
}
