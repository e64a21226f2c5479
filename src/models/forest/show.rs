//! What a forest shows: its trees, their bags, and the out-of-bag error.

use super::Forest;
use crate::core::show::{Explanation, Focus, View};
use crate::models::ensemble::{Bagged, Poll};
use crate::models::tree::Tree;
use crate::numeric::argsort;
use crate::{Message, Value, message};

pub(super) fn name(number: usize) -> Message {
    message!("forest.tree", tree: number)
}

pub(super) fn caption(trees: &Bagged) -> Message {
    let Some((leaves, _)) = trees.members.last().and_then(|newest| newest.tree()).map(Tree::leaves_and_depth) else {
        return message!("forest.step.none");
    };
    let (seen, rows, error) = (trees.rows_seen(), trees.data.rows(), trees.error_in_words());
    message!("forest.step.tree", tree: trees.size(), seen: seen, rows: rows, leaves: leaves, error: error)
}

pub(super) fn explain(forest: &Bagged, row: &[f64]) -> Explanation {
    let trees = forest.size();
    forest.explain(row, name, &|poll| match poll {
        None => message!("forest.step.none"),
        Some(Poll::Values { low, high, mean }) => {
            message!("forest.sentence.value", trees: trees, low: low, high: high, value: mean)
        }
        Some(Poll::Classes { class, votes, share }) => {
            message!("forest.sentence.class", votes: votes, trees: trees, class: class, share: share)
        }
    })
}

pub(super) fn views(forest: &Forest, focus: Focus) -> Vec<View> {
    let trees = &forest.trees;
    if trees.members.is_empty() {
        return Vec::new();
    }
    let title = message!("forest.gallery", shown: trees.pictured().len(), trees: trees.size());
    let mut views = vec![trees.gallery(title, focus, name)];
    let Some(curve) = trees.error_curve(message!("forest.oobCurve"), message!("forest.trees")) else { return views };
    views.push(curve);

    let importances = forest.importances();
    let (labels, values): (Vec<Value>, Vec<f64>) = argsort(&importances.iter().map(|rise| -rise).collect::<Vec<_>>())
        .iter()
        .map(|&column| (trees.data.columns[column as usize].title(), importances[column as usize]))
        .unzip();
    views.push(View::Bars { title: message!("forest.importances"), labels, values });
    views
}
