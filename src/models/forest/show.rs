//! What a forest shows: its trees, their bags, and the out-of-bag error.

use super::Forest;
use crate::core::show::{Explanation, Focus, Link, Mark, Series, Shape, Term, Thumbnail, View};
use crate::data::Task;
use crate::numeric::{argmax, argsort, extent, squared_error_without_noise};
use crate::regions::Predictor;
use crate::{Message, Value, message};

/// How many of the newest trees the gallery holds.
const GALLERY: usize = 12;

pub(super) fn caption(forest: &Forest) -> Message {
    let Some(newest) = forest.size().checked_sub(1) else { return message!("forest.step.none") };
    let error = match forest.oob_error() {
        None => message!("forest.untested"),
        Some(error) if forest.task().regresses() => {
            message!("forest.squaredError", error: squared_error_without_noise(error, &forest.data.targets))
        }
        Some(error) => message!("forest.errorRate", error: error),
    };
    let (seen, rows) = (forest.bag(newest).iter().filter(|&&count| count > 0).count(), forest.data.rows());
    let (leaves, _) = forest.tree(newest).leaves_and_depth();
    message!("forest.step.tree", tree: newest + 1, seen: seen, rows: rows, leaves: leaves, error: error)
}

/// One tree's answer in words.
fn ballot(forest: &Forest, index: usize, answer: &[f64]) -> Message {
    match forest.task() {
        Task::Regress => message!("forest.treeValue", tree: index + 1, value: answer[0]),
        Task::Classify(_) => message!("forest.treeClass", tree: index + 1, class: argmax(answer)),
    }
}

/// A term for each tree: its answer over the number of trees.
pub(super) fn explain(forest: &Forest, row: &[f64]) -> Explanation {
    let (trees, mut scores) = (forest.size(), vec![0.0; forest.task().outputs()]);
    forest.scores(row, &mut scores);
    if trees == 0 {
        let terms = vec![Term::new(message!("forest.allRows"), scores)];
        return Explanation { sentence: message!("forest.step.none"), terms, link: Link::Sum };
    }
    let answers: Vec<&[f64]> = forest.voters().map(|tree| tree.answer(tree.leaf(row))).collect();
    let term = |(index, answer): (usize, &&[f64])| {
        let values = answer.iter().map(|score| score / trees as f64).collect();
        Term::new(ballot(forest, index, answer), values).of_part(index)
    };
    let sentence = if forest.task().regresses() {
        let [low, high] = extent(&answers.concat());
        message!("forest.sentence.value", trees: trees, low: low, high: high, value: scores[0])
    } else {
        let class = argmax(&scores);
        let votes = answers.iter().filter(|answer| argmax(answer) == class).count();
        message!("forest.sentence.class", votes: votes, trees: trees, class: class, share: scores[class])
    };
    Explanation { sentence, terms: answers.iter().enumerate().map(term).collect(), link: Link::Sum }
}

/// One tree's picture, with the rows sized by how often it drew them.
pub(super) fn bag(forest: &Forest, tree: usize) -> Vec<Shape> {
    let drawn = forest.data.origin.iter().zip(forest.bag(tree)).filter(|(_, count)| *count > 0);
    let (rows, sizes): (Vec<u32>, Vec<f64>) = drawn.map(|(&row, count)| (row, f64::from(count))).unzip();
    vec![
        Shape::Part { part: tree, own_scale: false, legend: message!("forest.alone", tree: tree + 1) },
        Shape::marks(Mark::Kept, rows.clone(), message!("forest.outOfBag")),
        Shape::Marks { mark: Mark::Sized, rows, sizes, legend: Some(message!("forest.drawn")) },
    ]
}

pub(super) fn views(forest: &Forest, focus: Focus) -> Vec<View> {
    let trees = forest.size();
    if trees == 0 {
        return Vec::new();
    }
    let thumbnail = |index: usize| {
        let tree = forest.tree(index);
        let caption = match focus.probe {
            Some(row) => ballot(forest, index, tree.answer(tree.leaf(row))),
            None => message!("forest.tree", tree: index + 1),
        };
        Thumbnail { part: Some(index), caption: caption.into() }
    };
    let mut views = vec![View::Gallery {
        title: message!("forest.gallery", shown: trees.min(GALLERY), trees: trees),
        layers: vec![(trees.saturating_sub(GALLERY)..trees).map(thumbnail).collect()],
        weights: Vec::new(),
    }];

    let Some(first) = forest.errors.iter().position(|error| !error.is_nan()) else { return views };
    let series = vec![Series::by_step(message!("forest.oobError"), first + 1, &forest.errors[first..])];
    let y_label = crate::models::tree::error_name(forest.task());
    views.push(View::curve(message!("forest.oobCurve"), message!("forest.trees"), y_label, series));

    let importances = forest.importances();
    let (labels, values): (Vec<Value>, Vec<f64>) = argsort(&importances.iter().map(|rise| -rise).collect::<Vec<_>>())
        .iter()
        .map(|&column| (forest.data.columns[column as usize].title(), importances[column as usize]))
        .unzip();
    views.push(View::Bars { title: message!("forest.importances"), labels, values });
    views
}
