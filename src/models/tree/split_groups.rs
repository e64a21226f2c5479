//! Splits that keep groups of rows together: a branch for each category or bin, or two subsets of them.

use super::node::{Missing, Test};
use super::search::{Candidate, Search, SortedRows, WEIGHT_SLACK};
use super::threshold::bin_edges;
use crate::numeric::argsort;

/// Up to this many groups, every subset is tried.
const FEW_GROUPS: usize = 8;
/// Past this many categories, those that no row of the node has share one branch.
const MANY_CATEGORIES: usize = 32;

impl Search {
    /// Tallies the first `count` rows in groups. `apart` says whether two neighbouring cells differ.
    #[inline(never)]
    fn gather(&mut self, rows: SortedRows, count: usize, apart: &dyn Fn(f64, f64) -> bool) {
        let width = self.whole.len();
        self.starts.clear();
        self.groups.clear();
        for place in 0..count {
            if place == 0 || apart(rows.cell(place - 1), rows.cell(place)) {
                self.starts.push(place);
                self.groups.resize(self.groups.len() + width, 0.0);
            }
            rows.instance(place).add_to(&mut self.groups[(self.starts.len() - 1) * width..], self.centre);
        }
    }

    /// A branch for each group, if two are large enough. So no column is used twice on a path.
    #[inline(never)]
    fn fan_out(&self, rows: SortedRows, test: Test, from: usize) -> Option<Candidate> {
        let (criterion, groups) = (rows.rules.criterion, || self.groups.chunks(self.whole.len()));
        groups().filter(|group| group[0] >= rows.rules.min_leaf - WEIGHT_SLACK).nth(1)?;
        let bits = groups().map(|group| criterion.purity(group)).sum::<f64>() - criterion.purity(&self.known);
        let sizes = groups().map(|group| group[0]).collect();
        Some(self.spreading(rows, test, from, bits.max(0.0) / self.whole[0], sizes))
    }

    pub(super) fn categories(&mut self, rows: SortedRows, known: usize, levels: usize) -> Option<Candidate> {
        self.gather(rows, known, &|a, b| a != b);
        let from = self.keys.len();
        if levels <= MANY_CATEGORIES || self.starts.len() == levels {
            self.keys.extend((0..levels).map(|level| level as f64));
            return self.fan_out(rows, Test::Each, from);
        }
        self.keys.extend(self.starts.iter().map(|&place| rows.cell(place)));
        self.fan_out(rows, Test::EachListed, from)
    }

    /// Equal-width bins over the whole column's range.
    pub(super) fn bins(&mut self, rows: SortedRows, known: usize) -> Option<Candidate> {
        self.edges.resize(rows.sorted.data.width(), Vec::new());
        let (mut cuts, from) = (std::mem::take(&mut self.edges[rows.column]), self.keys.len());
        if cuts.is_empty() {
            cuts = bin_edges(rows.sorted, rows.column, rows.rules.bins);
        }
        let bin = |cell: f64| cuts.partition_point(|&cut| cut < cell);
        self.gather(rows, known, &|a, b| bin(a) != bin(b));
        self.keys.extend_from_slice(&cuts);
        self.edges[rows.column] = cuts;
        self.fan_out(rows, Test::Cuts, from)
    }

    /// CART's two subsets, with the missing cells as one more category. The lighter side is the one
    /// listed, so a category that the node has not seen joins the heavier.
    pub(super) fn subset(&mut self, rows: SortedRows, known: usize) -> Option<Candidate> {
        self.gather(rows, rows.ids.len(), &|a, b| a != b && !a.is_nan());
        let count = self.starts.len();
        self.starts.push(rows.ids.len());
        let purity = if count <= FEW_GROUPS { self.try_every_subset(rows) } else { self.try_ordered_subsets(rows) };
        if purity == f64::NEG_INFINITY {
            return None;
        }
        let chosen = (0..count).filter(|&group| self.listed[group]);
        let lighter = 2.0 * chosen.map(|group| self.groups[group * self.whole.len()]).sum::<f64>() <= self.whole[0];
        let (from, mut missing) = (self.keys.len(), Missing::Second);
        for group in (0..count).filter(|&group| self.listed[group] == lighter) {
            match self.starts[group] {
                place if place < known => self.keys.push(rows.cell(place)),
                _ => missing = Missing::First,
            }
        }
        Some(self.binary(rows, Test::Subset, from, purity, missing))
    }

    /// Adds a group to the trial side, and returns how many rows it has.
    #[inline(never)]
    fn take(&mut self, group: usize) -> usize {
        let tally = &self.groups[group * self.part.len()..];
        self.part.iter_mut().zip(tally).for_each(|(part, more)| *part += more);
        self.starts[group + 1] - self.starts[group]
    }

    /// The purity with `taken` rows on the trial side, if that is allowed and beats `best`.
    #[inline(never)]
    fn better(&self, rows: SortedRows, taken: usize, best: f64) -> Option<f64> {
        let purity = rows.rules.criterion.purity_apart(&self.part, &self.whole);
        (taken.min(rows.ids.len() - taken) as f64 >= rows.rules.min_leaf && purity > best + self.tie).then_some(purity)
    }

    fn try_every_subset(&mut self, rows: SortedRows) -> f64 {
        let (count, mut best) = (self.starts.len() - 1, f64::NEG_INFINITY);
        for subset in 1..1_usize << (count - 1) {
            self.part.fill(0.0);
            let has = |group: usize| subset >> group & 1 == 1;
            let taken = (0..count).filter(|&group| has(group)).map(|group| self.take(group)).sum();
            if let Some(purity) = self.better(rows, taken, best) {
                best = purity;
                self.listed.clear();
                self.listed.extend((0..count).map(has));
            }
        }
        best
    }

    /// Orders the groups by their mean, or their share of each class in turn, and cuts that order.
    /// For regression and for two classes, the best of all subsets is among these.
    fn try_ordered_subsets(&mut self, rows: SortedRows) -> f64 {
        let (width, mut best) = (self.whole.len(), f64::NEG_INFINITY);
        for slot in 1..if width == 3 { 2 } else { width } {
            let order = argsort(&self.groups.chunks(width).map(|group| group[slot] / group[0]).collect::<Vec<_>>());
            let (mut taken, mut best_count) = (0, 0);
            self.part.fill(0.0);
            for (count, &group) in (1..).zip(&order) {
                taken += self.take(group as usize);
                if let Some(purity) = self.better(rows, taken, best) {
                    (best, best_count) = (purity, count);
                }
            }
            if best_count > 0 {
                self.listed.resize(order.len(), false);
                (0..order.len()).for_each(|place| self.listed[order[place] as usize] = place < best_count);
            }
        }
        best
    }
}
