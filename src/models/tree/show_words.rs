//! A tree's tests in words, and the probe's path as a rule.

use super::criterion::Criterion;
use super::node::{Missing, Split, Test, Tree};
use super::setting::Setting;
use super::threshold::{decade, round_up, written};
use crate::core::show::{Explanation, Link, Term};
use crate::data::{Sorted, Task};
use crate::numeric::{add_scaled, argmax};
use crate::regions::Predictor;
use crate::{Message, Value, message};

/// The most tests that the probe's sentence spells out.
const SHORT_RULE: usize = 4;
/// The most nodes that an explanation lists. A row with missing cells may pass through all of a tree.
const LISTED_NODES: usize = 500;
/// The most categories that a label names.
pub(super) const LISTED_CATEGORIES: usize = 40;

pub(super) fn impurity_name(criterion: Criterion) -> Message {
    match criterion {
        Criterion::Gini => message!("tree.gini"),
        Criterion::Entropy => message!("tree.entropy"),
        Criterion::Variance { .. } => message!("tree.variance"),
    }
}

pub(crate) fn error_name(task: Task) -> Message {
    if task.classifies() { message!("tree.errorRate") } else { message!("tree.squaredError") }
}

/// The threshold that a key stands for. One of more digits than are usually written asks for all of them.
#[inline(never)]
fn threshold(sorted: &Sorted, column: usize, key: f64) -> Value {
    // Between cells that differ only by rounding, the threshold is the lower cell.
    let rank = sorted.rank(column, &|cell| cell <= key);
    let (below, above) = (sorted.nth(column, rank.max(1) - 1), sorted.nth(column, rank.min(sorted.data.rows() - 1)));
    let value = if written(written(above)) <= key { below } else { written(key) };
    if round_up(value, decade(value) - 11) == value { value.into() } else { message!("tree.long", value: value).into() }
}

/// The answer that leads down a branch, such as "≤ 1.5". Missing cells are mentioned only if the
/// column has any.
fn branch(sorted: &Sorted, split: Split, branch: usize) -> Message {
    branch_listing(sorted, split, branch, LISTED_CATEGORIES)
}

/// The same, naming so many categories at `most`.
#[inline(never)]
pub(super) fn branch_listing(sorted: &Sorted, split: Split, branch: usize, most: usize) -> Message {
    let (column, keys) = (&sorted.data.columns[split.column], split.keys);
    let takes_missing = split.missing != Missing::Spread && split.missing as usize == branch;
    let limit = |key: usize| threshold(sorted, split.column, keys[key]);
    let listed = |keys: &[f64]| {
        let mut names: Vec<Value> = keys.iter().take(most).map(|&key| column.show(key)).collect();
        if keys.len() > most {
            names.push(message!("tree.moreCategories", count: keys.len() - most).into());
        }
        Value::List(names)
    };
    let answer = match split.test {
        _ if keys.is_empty() || keys[0] == f64::INFINITY => {
            return if takes_missing { message!("tree.isMissing") } else { message!("tree.isKnown") };
        }
        Test::Cuts if branch == 0 => message!("tree.atMost", value: limit(0)),
        Test::Cuts if branch == keys.len() => message!("tree.above", value: limit(branch - 1)),
        Test::Cuts => message!("tree.between", low: limit(branch - 1), high: limit(branch)),
        Test::Subset if branch == 0 => message!("tree.is", values: listed(keys)),
        Test::Each | Test::EachListed if branch < keys.len() => {
            message!("tree.is", values: listed(&keys[branch..=branch]))
        }
        _ => message!("tree.isNot", values: listed(keys)),
    };
    let has_gaps = sorted.rank(split.column, &|cell| !cell.is_nan()) < sorted.data.rows();
    if takes_missing && has_gaps { message!("tree.orMissing", branch: answer) } else { answer }
}

fn condition(sorted: &Sorted, split: Split, taken: usize) -> Message {
    message!("tree.condition", column: sorted.data.columns[split.column].title(), branch: branch(sorted, split, taken))
}

/// What a split asks: its first branch if it has two, or else just its column.
pub(crate) fn question(sorted: &Sorted, split: Split) -> Message {
    match split.branches() {
        2 => condition(sorted, split, 0),
        count => message!("tree.fan", column: sorted.data.columns[split.column].title(), count: count),
    }
}

/// Adds a test to a rule. A bound on a column is tighter than any before it on the same side, and replaces that one.
fn tighten(rule: &mut Vec<(usize, Message)>, column: usize, answer: Message) {
    if matches!(answer.code, "tree.atMost" | "tree.above") {
        rule.retain(|(earlier, bound)| *earlier != column || bound.code != answer.code);
    }
    rule.push((column, answer));
}

/// The first so many leaves, each with the conditions that lead to it.
pub(crate) fn rules_of_leaves(tree: &Tree, sorted: &Sorted, most: usize) -> Vec<(usize, Vec<Message>)> {
    let (mut leaves, mut waiting) = (Vec::new(), vec![(0, Vec::new())]);
    while let Some((node, rule)) = waiting.pop().filter(|_| leaves.len() < most) {
        let Some(split) = tree.split(node) else {
            leaves.push((node, in_words(sorted, rule)));
            continue;
        };
        for (taken, child) in tree.children(node).enumerate().rev() {
            let mut rule = rule.clone();
            tighten(&mut rule, split.column, branch(sorted, split, taken));
            waiting.push((child, rule));
        }
    }
    leaves
}

/// The conditions along a path that begins at the root.
pub(super) fn rule_of(tree: &Tree, sorted: &Sorted, path: &[usize]) -> Vec<Message> {
    let mut rule = Vec::new();
    for pair in path.windows(2) {
        let Some(split) = tree.split(pair[0]) else { continue };
        tighten(&mut rule, split.column, branch(sorted, split, pair[1] - tree.children(pair[0]).start));
    }
    in_words(sorted, rule)
}

fn in_words(sorted: &Sorted, rule: Vec<(usize, Message)>) -> Vec<Message> {
    let title = |column: usize| sorted.data.columns[column].title();
    rule.into_iter().map(|(column, answer)| message!("tree.condition", column: title(column), branch: answer)).collect()
}

/// The tests on a row's way down, and the leaves in which it ends.
pub(super) fn explain(tree: &Tree, setting: &Setting, row: &[f64]) -> Explanation {
    let sorted = &setting.sorted;
    let (mut terms, mut rule, mut leaves, mut rows) = (Vec::new(), Vec::new(), 0, 0.0);
    let (mut nodes, mut unlisted) = (0_usize, vec![0.0; tree.task().outputs()]);
    tree.walk(row, &mut |node, share| {
        nodes += 1;
        if tree.split(node).is_none() {
            (leaves, rows) = (leaves + 1, setting.points(tree, node));
        }
        if nodes > LISTED_NODES {
            return add_scaled(&mut unlisted, if tree.split(node).is_none() { share } else { 0.0 }, tree.answer(node));
        }
        let mut values = Vec::new();
        let label = if let Some(split) = tree.split(node) {
            let (column, cell) = (&sorted.data.columns[split.column], row[split.column]);
            match split.branch(cell) {
                Some(taken) if !cell.is_nan() => {
                    tighten(&mut rule, split.column, branch(sorted, split, taken));
                    // Rounded to a few digits, a value near a threshold could seem to be on its other side.
                    let is_near = |key: &f64| (cell - key).abs() < 0.01 * cell.abs();
                    let value = match split.test == Test::Cuts && split.keys.iter().any(is_near) {
                        true => message!("tree.exact", value: cell).into(),
                        false => column.show(cell),
                    };
                    message!("tree.test", condition: condition(sorted, split, taken), value: value)
                }
                Some(taken) => {
                    rule.push((split.column, message!("tree.isMissing")));
                    message!("tree.sent", column: column.title(), branch: branch(sorted, split, taken))
                }
                None => message!("tree.spread", column: column.title()),
            }
        } else {
            values = tree.answer(node).iter().map(|score| share * score).collect();
            match share < 1.0 {
                true => message!("tree.leafShare", rows: rows, share: share),
                false if (tree.weights[node] - rows).abs() > 1e-9 * rows => {
                    message!("tree.weightedLeaf", rows: rows, weight: tree.weights[node])
                }
                false if rows > 0.0 => message!("tree.leafOf", rows: rows),
                false => message!("tree.emptyLeaf"),
            }
        };
        terms.push(Term::new(label, values).of_part(node));
    });
    if nodes > LISTED_NODES {
        terms.push(Term::new(message!("tree.moreNodes", count: nodes - LISTED_NODES), unlisted));
    }

    let mut scores = vec![0.0; tree.task().outputs()];
    tree.scores(row, &mut scores);
    let outcome = match (tree.task(), argmax(&scores)) {
        (Task::Regress, _) => message!("tree.value", value: scores[0]),
        (_, class) => message!("tree.class", class: class, share: scores[class]),
    };
    let rule = in_words(sorted, rule);
    let sentence = match rule.len() {
        _ if leaves > 1 => message!("tree.sentence.spread", leaves: leaves, outcome: outcome),
        0 => message!("tree.sentence.root", outcome: outcome),
        1..=SHORT_RULE if nodes <= LISTED_NODES => message!("tree.sentence.rule", rule: rule, outcome: outcome),
        _ => message!("tree.sentence.long", tests: nodes - 1, rows: rows, outcome: outcome),
    };
    Explanation { sentence, terms, link: Link::Sum }
}
