//! What sets one kind of tree apart from another, and the rows that all of them grow from.

use std::cell::OnceCell;
use std::rc::Rc;

use super::criterion::Criterion;
use crate::core::Spec;
use crate::data::Dataset;
use crate::numeric::argsort;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Id3,
    C45,
    Cart,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub method: Method,
    pub criterion: Criterion,
    pub max_depth: usize,
    /// The fewest rows in a node that may be split.
    pub min_split: usize,
    /// Rows for CART, weight for C4.5.
    pub min_leaf: f64,
    pub bins: usize,
    /// How many columns compete for each split. If not all, they are drawn at random.
    pub columns: usize,
}

impl Rules {
    /// Reads the spec of a tree or of a forest.
    pub fn of(spec: &Spec) -> Self {
        let method = match spec.algorithm.name {
            "id3" => Method::Id3,
            "c45" => Method::C45,
            _ => Method::Cart,
        };
        let criterion = match spec.word("criterion") {
            _ if spec.regresses() => Criterion::Variance { median: spec.word("leaf") == "median" },
            word if word == "entropy" || method != Method::Cart => Criterion::Entropy,
            _ => Criterion::Gini,
        };
        Self {
            method,
            criterion,
            max_depth: spec.count("maxDepth"),
            min_split: spec.optional("minSplit").map_or(2, |rows| rows as usize),
            min_leaf: spec.optional("minLeaf").unwrap_or(0.0),
            bins: spec.count("bins"),
            columns: usize::MAX,
        }
    }
}

/// Row weights under the spec's `classWeight`. Balanced, every class that has rows weighs the same.
pub fn class_weighted(spec: &Spec, data: &Dataset, weights: &[f64]) -> Vec<f64> {
    if spec.word("classWeight") != "balanced" || data.classes == 0 {
        return weights.to_vec();
    }
    let mut totals = vec![0.0; data.classes];
    weights.iter().enumerate().for_each(|(row, weight)| totals[data.label(row)] += weight);
    let each = totals.iter().sum::<f64>() / totals.iter().filter(|&&total| total > 0.0).count() as f64;
    let balanced = |(row, &weight)| if weight > 0.0 { weight / totals[data.label(row)] * each } else { 0.0 };
    weights.iter().enumerate().map(balanced).collect()
}

/// A table whose columns are each sorted once, however many trees are grown from it.
pub struct Sorted {
    pub data: Rc<Dataset>,
    orders: Vec<OnceCell<Vec<u32>>>,
}

impl Sorted {
    pub fn new(data: Rc<Dataset>) -> Rc<Self> {
        Rc::new(Self { orders: vec![OnceCell::new(); data.width()], data })
    }

    /// Sorts one more column, if any is left.
    pub(super) fn sort_one(&self) -> bool {
        self.orders.iter().position(|order| order.get().is_none()).map(|column| self.order(column)).is_some()
    }

    /// The rows by rising value, missing cells last.
    #[inline(never)]
    pub(super) fn order(&self, column: usize) -> &[u32] {
        self.orders[column].get_or_init(|| argsort(&self.data.column(column)))
    }

    /// How many of a column's cells `below` accepts, given that it accepts the lowest ones.
    #[inline(never)]
    pub(super) fn rank(&self, column: usize, below: &dyn Fn(f64) -> bool) -> usize {
        self.order(column).partition_point(|&row| below(self.data.cell(row as usize, column)))
    }

    /// The largest cell up to `limit`, or failing that the smallest.
    #[inline(never)]
    pub(super) fn floor(&self, column: usize, limit: f64) -> f64 {
        self.nth(column, self.rank(column, &|cell| cell <= limit).saturating_sub(1))
    }

    /// The cell that has so many before it.
    #[inline(never)]
    pub(super) fn nth(&self, column: usize, rank: usize) -> f64 {
        self.data.cell(self.order(column)[rank] as usize, column)
    }

    pub(super) fn extent(&self, column: usize) -> [f64; 2] {
        [f64::NEG_INFINITY, f64::INFINITY].map(|limit| self.floor(column, limit))
    }
}
