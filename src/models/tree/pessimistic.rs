//! C4.5's pruning, which needs no hold-out rows.
//!
//! A leaf with e errors in n rows is charged the upper confidence limit of its error rate, times n.
//! From the leaves up, a node becomes a leaf, or else its largest branch, if that costs no more.

use super::criterion::{Criterion, Instance};
use super::node::Tree;
use super::partition::Pending;
use super::prune::training_error;
use super::step::{Action, Step};
use crate::data::Dataset;
use crate::numeric::{argmax, top_two};

/// The simpler tree may be this many errors worse.
pub(super) const TOLERANCE: f64 = 0.1 + 1e-6;
/// Subtree raising sends a node's rows through a whole subtree, so it is not tried above taller ones.
const MAX_RAISED_HEIGHT: usize = 32;

/// The z that a standard normal variable exceeds with this chance: Newton's method on the series for Φ.
#[inline(never)]
fn upper_quantile(chance: f64) -> f64 {
    (0..24).fold(0.0, |z: f64, _| {
        let (mut term, mut series) = (z, 0.0);
        for i in 1..100 {
            series += term;
            term *= z * z / f64::from(2 * i + 1);
        }
        z - series + (0.5 - chance) * std::f64::consts::TAU.sqrt() * (z * z / 2.0).exp()
    })
}

/// The errors that a leaf is charged.
pub(super) struct Estimate {
    confidence: f64,
    pub z: f64,
}

impl Estimate {
    pub(super) fn new(confidence: f64) -> Self {
        Self { confidence, z: upper_quantile(confidence) }
    }

    /// Exact for no errors, Wilson's limit from one error up, and a straight line between.
    #[inline(never)]
    pub(super) fn errors(&self, rows: f64, errors: f64) -> f64 {
        let wilson = |errors: f64| {
            let (rate, z) = ((errors + 0.5) / rows, self.z);
            let margin = z * (rate * (1.0 - rate) / rows + (z / rows).powi(2) / 4.0).sqrt();
            if rate >= 1.0 {
                rows.max(errors)
            } else {
                rows * (rate + z * z / (2.0 * rows) + margin) / (1.0 + z * z / rows)
            }
        };
        if rows <= 0.0 {
            0.0
        } else if errors < 1.0 {
            let flawless = rows * (1.0 - (self.confidence.ln() / rows).exp());
            flawless + errors * (wilson(1.0) - flawless)
        } else {
            wilson(errors)
        }
    }
}

pub(super) struct PessimisticPruning {
    estimate: Estimate,
    heights: Vec<usize>,
    /// The estimated errors of each subtree that has been pruned.
    estimates: Vec<f64>,
    waiting: Pending,
    /// Which of the waiting nodes have passed their rows to their children.
    descended: Vec<bool>,
}

impl PessimisticPruning {
    pub(super) fn new(tree: &Tree, data: &Dataset, weights: &[f64], confidence: f64) -> Self {
        let mut heights = vec![0; tree.size()];
        for node in (0..tree.size()).rev() {
            heights[node] = tree.children(node).map(|child| heights[child] + 1).max().unwrap_or(0);
        }
        let (waiting, descended) = (Pending::of(0, Instance::all(data, weights)), vec![false; tree.size()]);
        Self { estimate: Estimate::new(confidence), heights, estimates: vec![0.0; tree.size()], waiting, descended }
    }

    pub(super) fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The estimated errors of a subtree if it had these rows instead of its own.
    fn estimate_with(&self, tree: &Tree, data: &Dataset, top: usize, rows: &[Instance]) -> f64 {
        let (mut total, mut waiting) = (0.0, Pending::of(top, rows.to_vec()));
        while let Some((node, rows)) = waiting.pop() {
            if tree.split(node).is_some() {
                for (child, rows) in tree.children(node).zip(waiting.partition(tree.split(node), data, &rows)) {
                    waiting.push(child, rows);
                }
            } else {
                let mut tally = vec![0.0; 1 + data.task.classes()];
                rows.iter().for_each(|row| row.add_to(&mut tally, 0.0));
                total += self.estimate.errors(tally[0], tally[0] - top_two(&tally[1..]).0);
            }
        }
        total
    }

    /// Visits one node, on the way down or up. Returns the change made, if any.
    pub(super) fn advance(&mut self, tree: &mut Tree, data: &Dataset) -> Option<Step> {
        let (node, mut rows) = self.waiting.pop()?;
        let children_done = std::mem::take(&mut self.descended[node]);
        let as_leaf = self.estimate.errors(tree.weights[node], training_error(tree, node));
        self.estimates[node] = as_leaf;
        let children = tree.split(node).map(|_| tree.children(node))?;
        if !children_done {
            let parts = self.waiting.partition(tree.split(node), data, &rows);
            if self.heights[node] > MAX_RAISED_HEIGHT {
                rows = Vec::new();
            }
            self.descended[node] = true;
            self.waiting.push(node, rows);
            for (child, rows) in children.zip(parts).rev() {
                self.waiting.push(child, rows);
            }
            return None;
        }

        let as_tree: f64 = self.estimates[children.clone()].iter().sum();
        let largest = children.start + argmax(&tree.weights[children]);
        let as_branch = if rows.is_empty() { f64::INFINITY } else { self.estimate_with(tree, data, largest, &rows) };
        if as_leaf <= as_tree.min(as_branch) + TOLERANCE {
            let step = Step::at(tree, Action::Estimated, node, [as_tree, as_leaf]);
            tree.cut(node);
            Some(step)
        } else if as_branch <= as_tree + TOLERANCE {
            let step = Step::at(tree, Action::Raised, node, [as_tree, as_branch]);
            tree.raise(node, largest);
            relearn(tree, data, node, &rows);
            self.waiting.push(node, rows);
            Some(step)
        } else {
            self.estimates[node] = as_tree;
            None
        }
    }
}

/// Gives every node below `top` the answer that its share of these rows has.
fn relearn(tree: &mut Tree, data: &Dataset, top: usize, rows: &[Instance]) {
    let mut waiting = Pending::of(top, rows.to_vec());
    while let Some((node, rows)) = waiting.pop() {
        for (child, rows) in tree.children(node).zip(waiting.partition(tree.split(node), data, &rows)) {
            tree.record([child, node], &rows, &(0..rows.len() as u32).collect::<Vec<_>>(), Criterion::Entropy);
            waiting.push(child, rows);
        }
    }
}
