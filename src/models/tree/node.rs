//! The tree itself: a flat list of nodes, and how a row finds its way to a leaf.
//!
//! A node's children lie side by side, later in the list. Nothing recurses, so any depth is safe.

mod pack;

use std::ops::Range;

use super::criterion::{self, Criterion, Instance};
use crate::data::Task;
use crate::numeric::add_scaled;
use crate::regions::{Canvas, Predictor};
use crate::{Message, message};

const _: () = assert!(crate::data::MAX_COLUMNS <= u8::MAX as usize);

/// What a split does with its keys.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Test {
    /// A branch for each interval between the keys. A number on a key goes to the lower one.
    Cuts,
    /// The listed categories, then all the others.
    Subset,
    /// A branch for each category.
    Each,
    /// A branch for each listed category, and one for all the others.
    EachListed,
}

/// Where a row goes when it lacks the tested cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Missing {
    First,
    Second,
    /// Down every branch, with that branch's share of the training weight.
    Spread,
}

/// Sixteen bytes, because a forest has millions.
#[derive(Clone, Copy)]
enum Node {
    Leaf,
    /// A leaf of a stripped regression tree.
    Value(f64),
    /// A leaf of a stripped classification tree: where its answer starts.
    Shares(u32),
    Threshold {
        column: u8,
        missing: Missing,
        first: u32,
        at: f64,
    },
    Keyed {
        column: u8,
        missing: Missing,
        test: Test,
        first: u32,
        keys: [u32; 2],
    },
}

/// The question that a node asks.
#[derive(Clone, Copy)]
pub(crate) struct Split<'a> {
    pub column: usize,
    pub test: Test,
    /// Thresholds or categories, ascending.
    pub keys: &'a [f64],
    pub missing: Missing,
}

impl Split<'_> {
    pub(crate) fn branches(&self) -> usize {
        match self.test {
            Test::Subset => 2,
            Test::Each => self.keys.len(),
            Test::Cuts | Test::EachListed => self.keys.len() + 1,
        }
    }

    /// `None` if the row goes down every branch.
    #[inline]
    pub(crate) fn branch(&self, cell: f64) -> Option<usize> {
        if cell.is_nan() {
            return (self.missing != Missing::Spread).then_some(self.missing as usize);
        }
        let below = self.keys.partition_point(|&key| key < cell);
        let listed = || self.keys.get(below) == Some(&cell);
        Some(match self.test {
            Test::Cuts => below,
            Test::Subset => usize::from(!listed()),
            _ if listed() => below,
            _ => self.branches() - 1,
        })
    }
}

/// A node that the root leads to.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub node: usize,
    /// The parent's place in the same list.
    pub parent: Option<usize>,
    pub depth: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Tree {
    task: Task,
    nodes: Vec<Node>,
    keys: Vec<f64>,
    /// Each node's class shares, or its one value.
    answers: Vec<f64>,
    /// The summed weight of each node's training rows.
    pub(super) weights: Vec<f64>,
    /// How many rows reach each node, whole or in part.
    pub(super) counts: Vec<u32>,
    /// Each node's weight × impurity.
    pub(super) losses: Vec<f64>,
    /// No answer is further from zero.
    pub(super) bound: f64,
    /// Whether it stopped growing for lack of memory.
    pub(super) is_full: bool,
}

impl Tree {
    /// Back to a lone root, keeping the memory.
    pub(super) fn reset(&mut self, task: Task) {
        self.task = task;
        self.bound = f64::from(task.classifies());
        self.is_full = false;
        self.keys.clear();
        self.resize(0);
        self.resize(1);
    }

    #[inline(never)]
    fn resize(&mut self, nodes: usize) {
        self.nodes.resize(nodes, Node::Leaf);
        self.answers.resize(nodes * self.task.outputs(), 0.0);
        self.weights.resize(nodes, 0.0);
        self.counts.resize(nodes, 0);
        self.losses.resize(nodes, 0.0);
    }

    /// One more than the highest node number. Pruned nodes keep theirs.
    pub(crate) fn size(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        let numbers = self.keys.len() + self.answers.len() + self.weights.len() + self.losses.len();
        size_of_val(&self.nodes[..]) + size_of_val(&self.counts[..]) + numbers * size_of::<f64>()
    }

    /// Says that it stopped growing for lack of memory, if it did.
    #[inline(never)]
    pub(crate) fn memory_note(&self) -> Option<Message> {
        self.is_full.then(|| message!("tree.memory"))
    }

    /// Class shares, or the one value.
    #[inline]
    pub(crate) fn answer(&self, node: usize) -> &[f64] {
        let width = self.task.outputs();
        match &self.nodes[node] {
            Node::Value(value) => std::slice::from_ref(value),
            &Node::Shares(start) => &self.answers[start as usize..][..width],
            _ => &self.answers[node * width..][..width],
        }
    }

    /// `None` for a leaf.
    #[inline]
    pub(crate) fn split(&self, node: usize) -> Option<Split<'_>> {
        match self.nodes[node] {
            Node::Threshold { column, missing, ref at, .. } => {
                Some(Split { column: column.into(), test: Test::Cuts, keys: std::slice::from_ref(at), missing })
            }
            Node::Keyed { column, missing, test, keys: [from, to], .. } => {
                Some(Split { column: column.into(), test, keys: &self.keys[from as usize..to as usize], missing })
            }
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn children(&self, node: usize) -> Range<usize> {
        match (self.nodes[node], self.split(node)) {
            (Node::Threshold { first, .. } | Node::Keyed { first, .. }, Some(split)) => {
                first as usize..first as usize + split.branches()
            }
            _ => 0..0,
        }
    }

    /// Gives a leaf a test and blank children.
    pub(super) fn add_children(&mut self, node: usize, split: Split) {
        let (column, missing, first) = (split.column as u8, split.missing, self.size() as u32);
        self.nodes[node] = match (split.test, split.keys) {
            (Test::Cuts, &[at]) => Node::Threshold { column, missing, first, at },
            (test, keys) => {
                let from = self.keys.len() as u32;
                self.keys.extend_from_slice(keys);
                Node::Keyed { column, missing, test, first, keys: [from, self.keys.len() as u32] }
            }
        };
        self.resize(self.size() + split.branches());
    }

    pub(super) fn cut(&mut self, node: usize) {
        self.nodes[node] = Node::Leaf;
    }

    /// Puts a child's test and children in its parent's place.
    pub(super) fn raise(&mut self, node: usize, child: usize) {
        self.nodes[node] = self.nodes[child];
    }

    /// Learns a node's answer from its rows, and returns whether they differ in target. A node
    /// without rows answers as its parent does.
    pub(super) fn record(
        &mut self,
        [node, parent]: [usize; 2],
        instances: &[Instance],
        ids: &[u32],
        by: Criterion,
    ) -> bool {
        let width = self.task.outputs();
        self.counts[node] = ids.len() as u32;
        if ids.is_empty() {
            self.answers.copy_within(parent * width..(parent + 1) * width, node * width);
            (self.weights[node], self.losses[node]) = (0.0, 0.0);
            return false;
        }
        let answer = &mut self.answers[node * width..][..width];
        let summary = criterion::summarise(by, instances, ids, answer);
        (self.weights[node], self.losses[node]) = (summary.weight, summary.loss);
        self.bound = self.bound.max(answer[0].abs());
        summary.mixed
    }

    /// A copy with only what prediction needs, for a tree that spreads no rows.
    pub(crate) fn stripped(&self) -> Self {
        // Every pure leaf points into one row of zeros with a 1 in the middle.
        let mut answers = vec![0.0; 2 * self.task.classes() + 1];
        answers[self.task.classes()] = 1.0;
        let mut nodes = self.nodes.clone();
        for (index, node) in nodes.iter_mut().enumerate().filter(|(_, node)| matches!(node, Node::Leaf)) {
            let answer = self.answer(index);
            *node = match answer.iter().position(|&share| share == 1.0) {
                _ if self.task.regresses() => Node::Value(answer[0]),
                Some(class) => Node::Shares((self.task.classes() - class) as u32),
                None => {
                    answers.extend_from_slice(answer);
                    Node::Shares((answers.len() - self.task.classes()) as u32)
                }
            };
        }
        answers.shrink_to_fit();
        Self { task: self.task, nodes, keys: self.keys.clone(), answers, bound: self.bound, ..Self::default() }
    }

    /// A stripped copy of a regression tree, whose leaves answer `value(node)`.
    pub(crate) fn with_values(&self, value: &dyn Fn(usize) -> f64) -> Self {
        let mut tree = Self { bound: 0.0, ..self.stripped() };
        for (index, node) in tree.nodes.iter_mut().enumerate() {
            if let Node::Value(answer) = node {
                *answer = value(index);
                tree.bound = tree.bound.max(answer.abs());
            }
        }
        tree
    }

    /// Adds a row's scores to `sums`, given the node at which it ends.
    #[inline]
    pub(crate) fn add_scores(&self, end: usize, row: &[f64], sums: &mut [f64]) {
        if self.split(end).is_none() {
            return sums.iter_mut().zip(self.answer(end)).for_each(|(sum, score)| *sum += score);
        }
        self.walk(row, &mut |node, share| {
            if self.split(node).is_none() {
                add_scaled(sums, share, self.answer(node));
            }
        });
    }

    /// The leaf that a row lands in, or the node at which it spreads.
    #[inline]
    pub(crate) fn leaf(&self, row: &[f64]) -> usize {
        self.leaf_below(0, row)
    }

    /// The same in several trees. Their paths are followed in turns, so that each waits less for memory.
    #[inline]
    pub(crate) fn leaves<const COUNT: usize>(trees: [&Self; COUNT], row: &[f64]) -> [usize; COUNT] {
        let (mut nodes, mut moved) = ([0; COUNT], true);
        while std::mem::take(&mut moved) {
            for (node, tree) in nodes.iter_mut().zip(trees) {
                if let Node::Threshold { column, first, at, .. } = tree.nodes[*node]
                    && !row[usize::from(column)].is_nan()
                {
                    (*node, moved) = (first as usize + usize::from(row[usize::from(column)] > at), true);
                }
            }
        }
        std::array::from_fn(|i| trees[i].leaf_below(nodes[i], row))
    }

    #[inline]
    fn leaf_below(&self, mut node: usize, row: &[f64]) -> usize {
        loop {
            if let Node::Threshold { column, missing, first, at } = self.nodes[node] {
                let cell = row[usize::from(column)];
                node = match missing {
                    _ if !cell.is_nan() => first as usize + usize::from(cell > at),
                    Missing::Spread => return node,
                    side => first as usize + side as usize,
                };
            } else {
                let Some(branch) = self.split(node).and_then(|split| split.branch(row[split.column])) else {
                    return node;
                };
                node = self.children(node).start + branch;
            }
        }
    }

    /// Calls `visit(node, share of the row)` for each node that a row passes, parents first.
    #[inline(never)]
    pub(crate) fn walk(&self, row: &[f64], visit: &mut dyn FnMut(usize, f64)) {
        let (mut next, mut waiting) = (Some((0, 1.0)), Vec::new());
        while let Some((node, share)) = next.take().or_else(|| waiting.pop()) {
            visit(node, share);
            let Some(split) = self.split(node) else { continue };
            match split.branch(row[split.column]) {
                Some(branch) => next = Some((self.children(node).start + branch, share)),
                None => {
                    let taken = self.children(node).rev().filter(|&child| self.weights[child] > 0.0);
                    waiting.extend(taken.map(|child| (child, share * self.weights[child] / self.weights[node])));
                }
            }
        }
    }

    /// A node and all below it, each followed by its own subtree.
    #[inline(never)]
    pub(crate) fn outline(&self, top: usize) -> Vec<Visit> {
        let (mut visits, mut waiting) = (Vec::new(), vec![Visit { node: top, parent: None, depth: 0 }]);
        while let Some(visit) = waiting.pop() {
            let (parent, depth) = (Some(visits.len()), visit.depth + 1);
            waiting.extend(self.children(visit.node).rev().map(|node| Visit { node, parent, depth }));
            visits.push(visit);
        }
        visits
    }

    /// How many leaves there are, and the depth of the deepest.
    pub(crate) fn leaves_and_depth(&self) -> (usize, usize) {
        let leaves = self.outline(0).into_iter().filter(|visit| self.split(visit.node).is_none());
        leaves.fold((0, 0), |(count, depth), leaf| (count + 1, depth.max(leaf.depth)))
    }
}

impl Predictor for Tree {
    fn task(&self) -> Task {
        self.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        out.fill(0.0);
        self.add_scores(self.leaf(row), row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        super::paint::paint(self, canvas);
    }
}
