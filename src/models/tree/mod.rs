//! Decision trees: ask about one column, split the rows by the answer, and repeat in each part.
//!
//! | | split by | numbers | categories | a missing cell | pruning |
//! | --- | --- | --- | --- | --- | --- |
//! | ID3 | information gain | bins | a branch each | goes down every branch | none |
//! | C4.5 | gain ratio | a threshold | a branch each | goes down every branch | pessimistic |
//! | CART | Gini, entropy or variance | a threshold | two subsets | takes the better side | cost-complexity |
//!
//! All three grow by greedy recursive partitioning, here breadth first. [`Grower::advance`] takes the oldest open node:
//!
//! 1. Find each column's best split, by how much it lowers the impurity (`search`, `criterion`).
//! 2. Choose the best of these. With none, the node stays a leaf.
//! 3. Partition the node's rows among its children. Their order in each column is kept, so nothing is sorted again.
//! 4. Open each child whose targets still differ, unless a stopping rule forbids it.
//!
//! The grown tree may then be pruned (`prune`, `pessimistic`). To predict, a row follows the tests from the root to a
//! leaf (`node`). `algorithms` has each kind's settings.

mod algorithms;
mod criterion;
mod lists;
mod model;
mod node;
mod paint;
mod paint_ensemble;
mod partition;
mod pessimistic;
mod prune;
mod rules;
mod search;
mod setting;
mod show;
mod show_boxes;
mod show_candidates;
mod show_diagram;
mod show_impurity;
mod show_pruning;
mod show_splitting;
mod show_words;
mod show_working;
mod split_groups;
mod split_numbers;
mod step;
mod sums;
#[cfg(test)]
pub(crate) mod tests;
mod threshold;
mod train;

use std::collections::VecDeque;
use std::rc::Rc;

pub(crate) use algorithms::{C45, C45Settings, CART, CLASS_WEIGHT, ID3, MAX_DEPTH, MIN_LEAF};
use criterion::Instance;
pub(crate) use criterion::error;
use lists::{Lists, Open, keep_weighted};
pub(crate) use model::DecisionTree;
pub(crate) use node::Tree;
pub(crate) use paint_ensemble::{Ballot, paint_additive, paint_ensemble};
use partition::Partition;
pub(crate) use rules::{ClassWeight, Leaf, Method, Rules, class_weighted};
use search::{Candidate, Search, SortedRows};
pub(crate) use show_words::{error_name, question, rules_of_leaves};

use crate::data::{Random, Sorted};

/// About this many cells are read in a millisecond or two.
const SLICE: usize = 100_000;

/// The most memory that a tree may take. Two branches to a node never need so much.
const MAX_BYTES: usize = 64 << 20;

enum Growth {
    Working,
    Split(usize, Candidate),
    Done,
}

/// Grows the trees of every kind, and those of a forest or of gradient boosting.
pub(crate) struct Grower {
    pub tree: Tree,
    /// How many cells have been read. The caller may reset it.
    effort: usize,
    search: Search,
    sorted: Rc<Sorted>,
    rules: Rules,
    random: Random,
    /// The rows, by index, and then any fractions of them.
    instances: Vec<Instance>,
    open: VecDeque<Open>,
    lists: Lists,
    /// The order in which columns are tried, and how many have been at the oldest open node.
    columns: Vec<usize>,
    tried: usize,
    partition: Partition,
}

impl Grower {
    /// Rows of weight 0 are left out.
    pub(crate) fn new(sorted: Rc<Sorted>, rules: Rules, weights: &[f64]) -> Self {
        let mut grower = Self {
            tree: Tree::default(),
            effort: 0,
            search: Search::default(),
            sorted,
            rules,
            random: Random::new(0, 0),
            instances: Vec::new(),
            open: VecDeque::new(),
            lists: Lists::default(),
            columns: Vec::new(),
            tried: 0,
            partition: Partition::default(),
        };
        grower.restart(weights, Random::new(0, 0));
        grower
    }

    /// Begins another tree in the same buffers. `random` draws the columns, if the rules ask for that.
    pub(crate) fn restart(&mut self, weights: &[f64], random: Random) {
        let data = &self.sorted.data;
        self.instances.clear();
        self.instances.extend(weights.iter().enumerate().map(|(row, &weight)| Instance::new(data, row, weight)));
        self.open_root(random);
    }

    /// Begins a regression tree on other targets than the table's.
    pub(crate) fn restart_on(&mut self, targets: &[f64], weights: &[f64]) {
        let instance = |row| Instance { target: targets[row], ..Instance::new(&self.sorted.data, row, weights[row]) };
        self.instances.clear();
        self.instances.extend((0..weights.len()).map(instance));
        self.open_root(Random::new(0, 0));
    }

    fn open_root(&mut self, random: Random) {
        let data = &self.sorted.data;
        let rows = &mut self.partition.ids;
        rows.clear();
        keep_weighted(&(0..data.rows() as u32).collect::<Vec<_>>(), &self.instances, rows);
        self.columns = (0..data.width()).collect();
        self.lists.length = 0;
        self.open.clear();
        (self.random, self.tried) = (random, 0);
        self.tree.reset(data.task);
        let root = Open { node: 0, depth: 0, start: 0, rows: rows.len() };
        if self.tree.record([0, 0], &self.instances, rows, self.rules.criterion) && self.may_split(root) {
            self.open.push_back(root);
        }
    }

    /// The early-stopping rules that need no search.
    fn may_split(&self, open: Open) -> bool {
        let Rules { method, max_depth, min_split, min_leaf, .. } = self.rules;
        open.depth < max_depth
            && open.rows >= min_split
            && (method != Method::Cart || open.rows as f64 >= 2.0 * min_leaf)
    }

    /// The share of the rows that have reached their leaves.
    pub(crate) fn progress(&self) -> f64 {
        let waiting: usize = self.open.iter().map(|open| open.rows).sum();
        1.0 - waiting as f64 / self.instances.len().max(1) as f64
    }

    /// Works on the oldest open node, for a slice at most.
    fn advance(&mut self) -> Growth {
        let Some(&open) = self.open.front() else { return Growth::Done };
        if !self.search_columns(open) {
            return Growth::Working;
        }
        self.open.pop_front();
        let Some(best) = self.search.choose(self.rules.method).cloned() else { return Growth::Working };
        let split = self.search.split(&best);
        if self.tree.bytes() + split.branches() * 8 * (6 + self.sorted.data.task.classes()) > MAX_BYTES {
            self.tree.is_full = true;
            self.open.clear();
            return Growth::Done;
        }
        self.tree.add_children(open.node, split);
        self.partition(open, &best);
        Growth::Split(open.node, best)
    }

    /// Grows for a slice of work, and returns whether the tree is done.
    pub(crate) fn grow_for_a_slice(&mut self) -> bool {
        self.effort = 0;
        while !matches!(self.advance(), Growth::Done) {
            if self.effort > SLICE {
                return false;
            }
        }
        true
    }

    /// Gives up the buffers of a tree that is grown.
    fn release(&mut self) {
        (self.lists, self.instances, self.partition) = Default::default();
    }

    /// Takes back the split that was just made.
    fn undo(&mut self, node: usize) {
        let children = self.tree.children(node);
        while self.open.back().is_some_and(|open| children.contains(&open.node)) {
            self.open.pop_back();
        }
        self.tree.cut(node);
    }

    /// Finds the root's candidates, and splits nothing.
    fn survey(mut self) -> Search {
        self.search.lists_all = true;
        while self.open.front().copied().is_some_and(|root| !self.search_columns(root)) {}
        self.search
    }

    /// Returns whether the search is complete.
    fn search_columns(&mut self, open: Open) -> bool {
        let (width, pause) = (self.columns.len(), self.effort + SLICE);
        if self.lists.length == 0 {
            if self.sorted.sort_one() {
                self.effort += 8 * open.rows;
                return false;
            }
            self.lists.fill(&self.sorted, &self.instances, open.rows);
        }
        let rows_by =
            |column| SortedRows::new(&self.sorted, &self.rules, column, &self.instances, self.lists.of(open, column));
        if self.tried == 0 {
            self.search.begin(rows_by(0), &self.tree, open.node);
        }
        // A forest looks past its share of the columns until one of them can split.
        while self.tried < width && (self.tried < self.rules.columns || self.search.candidates.is_empty()) {
            if self.effort >= pause {
                return false;
            }
            if self.rules.columns <= width {
                self.columns.swap(self.tried, self.tried + self.random.below(width - self.tried));
            }
            self.search.try_column(rows_by(self.columns[self.tried]));
            self.tried += 1;
            self.effort += open.rows + 16;
        }
        self.tried = 0;
        true
    }

    /// Gives each child its answer, and those that may be split their lists.
    fn partition(&mut self, parent: Open, best: &Candidate) {
        let ids = self.lists.of(parent, best.column);
        self.partition.assign(self.search.split(best), &self.sorted.data, &mut self.instances, ids);
        let (start, waiting) = (self.lists.start_for(parent, self.partition.ids.len()), self.open.len());
        let mut done = 0;
        for (branch, node) in self.tree.children(parent.node).enumerate() {
            let rows = self.partition.branches[branch].rows;
            let child = Open { node, depth: parent.depth + 1, start: start + done, rows };
            let ids = &self.partition.ids[done..done + rows];
            let mixed = self.tree.record([node, parent.node], &self.instances, ids, self.rules.criterion);
            if mixed && self.may_split(child) {
                self.open.push_back(child);
            }
            done += rows;
        }
        if self.open.len() > waiting {
            self.lists.partition(parent, best.column, &mut self.partition, &mut self.open);
        }
        self.effort += done * (4 + self.columns.len()) / 4;
    }
}
