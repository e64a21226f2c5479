//! Pruning by measured error: reduced-error pruning, and CART's cost-complexity sequence.
//!
//! The cost of a tree is its impurity + α × its leaves. As α rises, the *weakest link* goes first:
//! the node with the least  α = (its impurity − its subtree's) / (its subtree's leaves − 1).

use std::collections::BinaryHeap;

use super::criterion::error;
use super::node::Tree;
use crate::data::Dataset;
use crate::numeric::{extent, top_two};
use crate::regions::Predictor;

/// The weighted error that each node would make, as a leaf, on the rows that reach it.
#[inline(never)]
pub(super) fn node_errors(tree: &Tree, data: &Dataset, weights: &[f64]) -> Vec<f64> {
    let mut errors = vec![0.0; tree.size()];
    for (row, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
        tree.walk(data.row(row), &mut |node, share| {
            errors[node] += weight * share * error(data, row, tree.answer(node))
        });
    }
    errors
}

/// The weight of a node's training rows that are not of its class, or their squared error about the mean.
#[inline(never)]
pub(super) fn training_error(tree: &Tree, node: usize) -> f64 {
    if tree.task().classifies() { tree.weights[node] * (1.0 - top_two(tree.answer(node)).0) } else { tree.losses[node] }
}

pub(super) fn training_errors(tree: &Tree) -> Vec<f64> {
    (0..tree.size()).map(|node| training_error(tree, node)).collect()
}

/// From the leaves up, the nodes whose error is within `slack` of their subtree's, each with the
/// subtree's error and its own.
#[inline(never)]
pub(super) fn needless(tree: &Tree, errors: &[f64], slack: f64) -> Vec<(usize, [f64; 2])> {
    let (mut least, mut cuts) = (errors.to_vec(), Vec::new());
    for node in tree.outline(0).iter().rev().map(|visit| visit.node).filter(|&node| tree.split(node).is_some()) {
        let below: f64 = least[tree.children(node)].iter().sum();
        if errors[node] <= below * (1.0 + 1e-12) + slack {
            cuts.push((node, [below, errors[node]]));
        } else {
            least[node] = below;
        }
    }
    cuts
}

/// The nested trees that are cheapest as α rises from 0.
#[derive(Default)]
pub(super) struct Path {
    /// The nodes in the order of cutting, each with its α.
    pub cuts: Vec<(usize, f64)>,
    /// For each tree: the α from which it is cheapest, its leaves, and its summed error.
    pub alphas: Vec<f64>,
    pub leaves: Vec<f64>,
    pub errors: Vec<f64>,
}

/// What cutting a node changes, once the weaker links below it are gone.
#[derive(Clone, Copy, Default)]
struct Link {
    loss: f64,
    leaves: f64,
    error: f64,
}

impl Path {
    /// Works from the leaves up. A link that is stronger than a node above it never has a turn of
    /// its own, so it is merged into that node.
    #[inline(never)]
    pub(super) fn of(tree: &Tree, errors: &[f64]) -> Self {
        let mut links = vec![Link::default(); tree.size()];
        // Strongest first. The bits of floats that are not negative sort as the floats do.
        let mut below: Vec<BinaryHeap<(u64, usize)>> = vec![BinaryHeap::new(); tree.size()];
        let (mut leaves, mut error) = (0.0, 0.0);
        for node in tree.outline(0).iter().rev().map(|visit| visit.node) {
            let children = tree.children(node);
            if children.is_empty() {
                (leaves, error) = (leaves + 1.0, error + errors[node]);
                continue;
            }
            let rise = |values: &[f64]| values[node] - values[children.clone()].iter().sum::<f64>();
            let loss = Some(rise(&tree.losses)).filter(|&loss| loss > 1e-12 * tree.losses[node]).unwrap_or(0.0);
            let mut link = Link { loss, leaves: children.len() as f64 - 1.0, error: rise(errors) };
            let mut heap = BinaryHeap::new();
            for child in children {
                let mut other = std::mem::take(&mut below[child]);
                if other.len() > heap.len() {
                    std::mem::swap(&mut heap, &mut other);
                }
                other.into_iter().for_each(|entry| heap.push(entry));
            }
            while let Some(&(strength, inner)) = heap.peek()
                && f64::from_bits(strength) >= link.loss / link.leaves
            {
                heap.pop();
                link.loss += links[inner].loss;
                link.leaves += links[inner].leaves;
                link.error += links[inner].error;
            }
            heap.push(((link.loss / link.leaves).to_bits(), node));
            (links[node], below[node]) = (link, heap);
        }

        let mut path = Self { cuts: Vec::new(), alphas: vec![0.0], leaves: vec![leaves], errors: vec![error] };
        let strongest_first: Vec<_> = std::iter::from_fn(|| below[0].pop()).collect();
        for &(strength, node) in strongest_first.iter().rev() {
            let alpha = f64::from_bits(strength) / tree.weights[0];
            if alpha > path.alphas[path.alphas.len() - 1] * (1.0 + 1e-9) {
                path.alphas.push(alpha);
                path.leaves.push(0.0);
                path.errors.push(0.0);
            }
            (leaves, error) = (leaves - links[node].leaves, error + links[node].error);
            let last = path.alphas.len() - 1;
            (path.leaves[last], path.errors[last]) = (leaves, error.max(0.0));
            path.cuts.push((node, path.alphas[last]));
        }
        path
    }

    /// Adds another tree's errors, taken at the geometric middle of each of this path's spans of α.
    pub(super) fn add_errors(&mut self, other: &Self) {
        for (i, error) in self.errors.iter_mut().enumerate() {
            let middle = self.alphas.get(i + 1).map_or(f64::INFINITY, |next| next.sqrt() * self.alphas[i].sqrt());
            *error += other.errors[other.alphas.partition_point(|&alpha| alpha <= middle) - 1];
        }
    }

    /// The tree with the least error, and of those the smallest.
    pub(super) fn best(&self) -> usize {
        let [least, most] = extent(&self.errors);
        self.errors.iter().rposition(|&error| error <= least + 1e-12 * most).unwrap_or(0)
    }
}
