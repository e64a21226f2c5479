//! Finding each column's best split of a node, and choosing among them.
//!
//! gain = impurity of the node − weighted mean impurity of its branches
//! gain ratio = gain / entropy of the branches' sizes
//!
//! ID3 and C4.5 take the gain on the rows whose cell is known, times their share of the node.

use std::ops::Range;

use super::criterion::Instance;
use super::node::{Missing, Split, Test, Tree};
use super::rules::{Method, Rules};
use crate::data::Sorted;

/// In bits. Less is rounding.
pub(super) const LEAST_GAIN: f64 = 1e-9;
/// Sums of fractional rows may fall this far short of a whole number.
pub(super) const WEIGHT_SLACK: f64 = 1e-6;
/// How far below the average C4.5 lets a gain be.
const AVERAGE_SLACK: f64 = 1e-3;

#[derive(Clone)]
pub(crate) struct Candidate {
    pub column: usize,
    pub gain: f64,
    /// What C4.5 has taken off the gain for the freedom to place a threshold.
    pub(super) charge: f64,
    /// 0 for CART.
    pub ratio: f64,
    pub(super) test: Test,
    pub(super) missing: Missing,
    pub(super) keys: Range<usize>,
}

/// A node's rows, in the order of one column.
#[derive(Clone, Copy)]
pub(super) struct SortedRows<'a> {
    pub sorted: &'a Sorted,
    pub rules: &'a Rules,
    pub column: usize,
    /// The table's cells from this column's first, and the distance between its rows.
    cells: &'a [f64],
    width: usize,
    pub instances: &'a [Instance],
    pub ids: &'a [u32],
}

impl<'a> SortedRows<'a> {
    pub(super) fn new(
        sorted: &'a Sorted,
        rules: &'a Rules,
        column: usize,
        instances: &'a [Instance],
        ids: &'a [u32],
    ) -> Self {
        Self { sorted, rules, column, cells: &sorted.data.cells[column..], width: sorted.data.width(), instances, ids }
    }

    #[inline(always)]
    pub(super) fn instance(&self, place: usize) -> &Instance {
        &self.instances[self.ids[place] as usize]
    }

    #[inline(always)]
    pub(super) fn cell(&self, place: usize) -> f64 {
        self.cells[self.instance(place).row as usize * self.width]
    }
}

/// The search at one node. Its buffers serve every node in turn.
#[derive(Default)]
pub(super) struct Search {
    pub candidates: Vec<Candidate>,
    pub(super) keys: Vec<f64>,
    pub(super) centre: f64,
    /// Purities closer than this are tied, and the earlier split wins.
    pub(super) tie: f64,
    /// Whether every column's best split is wanted, and not only the best of all.
    pub(super) lists_all: bool,
    /// A threshold of less purity cannot be the best of all, since an earlier column has a better one.
    pub(super) floor: f64,
    /// Tallies: of the node, of its rows with and without the column's cell, and of a trial branch.
    pub(super) whole: Vec<f64>,
    pub(super) known: Vec<f64>,
    pub(super) unknown: Vec<f64>,
    pub(super) part: Vec<f64>,
    /// For categories and bins: where each group of rows starts, its tally, and the side it takes.
    pub(super) starts: Vec<usize>,
    pub(super) groups: Vec<f64>,
    pub(super) listed: Vec<bool>,
    /// By column, the keys between its bins, once they have been needed.
    pub(super) edges: Vec<Vec<f64>>,
}

impl Search {
    pub(super) fn begin(&mut self, rows: SortedRows, tree: &Tree, node: usize) {
        let (answer, weight) = (tree.answer(node), tree.weights[node]);
        self.candidates.clear();
        self.keys.clear();
        self.floor = f64::NEG_INFINITY;
        self.tie = tree.losses[node] * 1e-12;
        if self.whole.is_empty() {
            [self.whole, self.known, self.unknown, self.part] = std::array::from_fn(|_| vec![0.0; 1 + answer.len()]);
        }
        if rows.sorted.data.task.classifies() {
            self.whole[0] = weight;
            self.whole[1..].iter_mut().zip(answer).for_each(|(sum, share)| *sum = share * weight);
        } else {
            self.centre = answer[0];
            let sum =
                (0..rows.ids.len()).map(|i| rows.instance(i).weight * (rows.instance(i).target - answer[0])).sum();
            self.whole.copy_from_slice(&[weight, sum]);
        }
    }

    /// Adds the column's best split to the candidates, if it has one.
    pub(super) fn try_column(&mut self, rows: SortedRows) {
        let mut known = rows.ids.len();
        self.unknown.fill(0.0);
        while known > 0 && rows.cell(known - 1).is_nan() {
            known -= 1;
            rows.instance(known).add_to(&mut self.unknown, self.centre);
        }
        if known == 0 {
            return;
        }
        (0..self.whole.len()).for_each(|slot| self.known[slot] = self.whole[slot] - self.unknown[slot]);
        let candidate = match (rows.rules.method, rows.sorted.data.columns[rows.column].levels()) {
            (Method::Cart, None) => self.cart_threshold(rows, known),
            (Method::Cart, Some(_)) => self.subset(rows, known),
            (Method::C45, None) => self.c45_threshold(rows, known),
            (_, None) => self.bins(rows, known),
            (_, Some(levels)) => self.categories(rows, known, levels),
        };
        self.candidates.extend(candidate);
    }

    /// The gain that a candidate needs in order to compete. Only C4.5 asks for one.
    pub(super) fn bar(&self, method: Method) -> f64 {
        let total: f64 = self.candidates.iter().map(|candidate| candidate.gain).sum();
        if method == Method::C45 { total / self.candidates.len() as f64 - AVERAGE_SLACK } else { f64::NEG_INFINITY }
    }

    /// CART splits even for no gain, as the next level may profit: XOR needs that.
    pub(super) fn choose(&self, method: Method) -> Option<&Candidate> {
        let (bar, tie) = (self.bar(method), self.tie / self.whole[0]);
        let (mut best, mut top) = (None, if method == Method::Cart { f64::NEG_INFINITY } else { LEAST_GAIN });
        for candidate in &self.candidates {
            let merit = if method == Method::C45 { candidate.ratio } else { candidate.gain };
            if candidate.gain >= bar && merit > top + tie {
                (best, top) = (Some(candidate), merit);
            }
        }
        best
    }

    pub(super) fn split(&self, candidate: &Candidate) -> Split<'_> {
        let &Candidate { column, test, missing, .. } = candidate;
        Split { column, test, missing, keys: &self.keys[candidate.keys.clone()] }
    }

    /// A candidate of CART's with this purity, whose keys begin at `from`.
    #[inline(never)]
    pub(super) fn binary(&self, rows: SortedRows, test: Test, from: usize, purity: f64, missing: Missing) -> Candidate {
        let gain = ((purity - rows.rules.criterion.purity(&self.whole)) / self.whole[0]).max(0.0);
        Candidate { column: rows.column, gain, charge: 0.0, ratio: 0.0, test, missing, keys: from..self.keys.len() }
    }

    /// A candidate of ID3's or C4.5's. The unknown rows count as one more branch in the ratio.
    #[inline(never)]
    pub(super) fn spreading(
        &self,
        rows: SortedRows,
        test: Test,
        from: usize,
        gain: f64,
        mut sizes: Vec<f64>,
    ) -> Candidate {
        sizes.push(self.unknown[0]);
        let information = crate::numeric::entropy(&sizes);
        let ratio = if gain > LEAST_GAIN && information > 0.0 { gain / information } else { 0.0 };
        Candidate {
            column: rows.column,
            gain,
            charge: 0.0,
            ratio,
            test,
            missing: Missing::Spread,
            keys: from..self.keys.len(),
        }
    }
}
