//! How much each column A should count, given the class C. H is entropy in bits, and the mutual
//! information is I(A; B) = H(A) + H(B) − H(A, B).
//!
//! - Gain ratio: I(A; C) / H(A), over the mean of that for all columns.
//! - Correlation: sigmoid(I(A; C) − the mean of I(A; B) over the other columns B), where each of
//!   the two is first divided by its mean over all columns (Jiang and others, CFW).
//! - Rough sets: the positive region is the rows that share all their cells with no row of another
//!   class. A column counts by how much the region shrinks without it, over the mean of that.
//!
//! All three see a column only as a partition: which rows have the same value, or the same bin.

use crate::choice::choice;
use crate::data::Dataset;
use crate::numeric::{argsort, entropy, sigmoid};
use crate::{Message, Value, message};

const NONE: u32 = u32::MAX;
/// Less than this, in bits or as a share of the rows, is rounding.
const NEGLIGIBLE: f64 = 1e-12;

/// Each row's group. There are never more groups than rows.
struct Partition(Vec<u32>);

impl Partition {
    /// Equal values, or with `bins` that many runs of about equal size. Missing cells are one more group.
    fn of(values: &[f64], bins: Option<usize>) -> Self {
        let known = values.iter().filter(|value| !value.is_nan()).count();
        let (order, mut groups) = (argsort(values), vec![0; values.len()]);
        let (mut group, mut bin) = (0, 0);
        for rank in 1..order.len() {
            let reached = bins.map_or(rank, |bins| rank * bins / known.max(1));
            if rank == known || (reached > bin && values[order[rank] as usize] > values[order[rank - 1] as usize]) {
                (group, bin) = (group + 1, reached);
            }
            groups[order[rank] as usize] = group;
        }
        Self(groups)
    }

    /// Rows stay together only if they are together in both.
    #[inline(never)]
    fn meet(&self, other: &Self) -> Self {
        let rows = self.0.len();
        let (mut first, mut next) = (vec![NONE; rows], vec![NONE; rows]);
        for (row, &group) in self.0.iter().enumerate() {
            next[row] = std::mem::replace(&mut first[group as usize], row as u32);
        }
        // Within one of our groups, the first row met in each of the other's names the new group.
        let (mut leaders, mut groups) = (vec![NONE; rows], vec![0; rows]);
        for (group, mut row) in first.into_iter().enumerate() {
            while row != NONE {
                let leader = &mut leaders[other.0[row as usize] as usize];
                if *leader == NONE || self.0[*leader as usize] != group as u32 {
                    *leader = row;
                }
                groups[row as usize] = *leader;
                row = next[row as usize];
            }
        }
        Self(groups)
    }

    #[inline(never)]
    fn entropy(&self, data: &Dataset) -> f64 {
        let mut sizes = vec![0.0; data.rows()];
        self.0.iter().zip(&data.weights).for_each(|(&group, weight)| sizes[group as usize] += weight);
        entropy(&sizes)
    }

    fn information(&self, other: &Self, data: &Dataset) -> f64 {
        let shared = self.entropy(data) + other.entropy(data) - self.meet(other).entropy(data);
        if shared > NEGLIGIBLE { shared } else { 0.0 }
    }

    /// The share of rows whose group holds one class only.
    fn positive_region(&self, data: &Dataset) -> f64 {
        let mut classes = vec![0u32; data.rows()];
        self.0.iter().enumerate().for_each(|(row, &group)| classes[group as usize] |= 1 << data.label(row));
        let certain = self.0.iter().zip(&data.weights).filter(|(group, _)| classes[**group as usize].is_power_of_two());
        certain.map(|(_, weight)| weight).sum::<f64>() / data.rows() as f64
    }
}

choice! {
    pub(super) enum Weighting { None = "none", GainRatio = "gainRatio", Correlation = "correlation", RoughSet = "roughSet" }
}

/// What each column's weight is made from.
#[derive(Clone)]
pub(super) struct Merits {
    pub form: Weighting,
    pub bins: usize,
    /// Its gain ratio, its information about the class, or how much the positive region shrinks without it.
    pub own: Vec<f64>,
    /// For gain ratio, the entropy of a column that has any gain.
    pub entropies: Vec<f64>,
    /// For correlation, the information that each column shares with the others, summed.
    pub redundancies: Vec<f64>,
}

/// Finds the weights a column, or a pair of columns, at a time.
pub(super) struct Weighing {
    pub merits: Merits,
    columns: Vec<Partition>,
    /// For rough sets, `up_to[j]` is the meet of columns 0 to j, and `beyond` of those done so far.
    up_to: Vec<Partition>,
    beyond: Option<Partition>,
    /// Columns are done from the last to the first. For correlation, `paired` counts the pairs of the one in hand.
    done: usize,
    paired: usize,
}

impl Weighing {
    pub(super) fn new(form: Weighting, bins: usize) -> Self {
        let (columns, up_to, own, entropies, redundancies) = Default::default();
        let merits = Merits { form, bins, own, entropies, redundancies };
        Self { merits, columns, up_to, beyond: None, done: 0, paired: 0 }
    }

    pub(super) fn progress(&self, width: usize) -> f64 {
        (self.columns.len() + self.done) as f64 / (2 * width) as f64
    }

    /// The weights, once the last piece of work is done.
    pub(super) fn advance(&mut self, data: &Dataset) -> Option<Vec<f64>> {
        let width = data.width();
        if self.columns.len() < width {
            self.add_column(data);
            return None;
        }
        let j = width - 1 - self.done;
        let column = &self.columns[j];
        if self.merits.form == Weighting::Correlation && self.paired < j {
            let redundancy = column.information(&self.columns[self.paired], data);
            self.merits.redundancies[j] += redundancy;
            self.merits.redundancies[self.paired] += redundancy;
            self.paired += 1;
            return None;
        }
        if self.merits.form == Weighting::RoughSet {
            let whole = Partition(vec![0; data.rows()]);
            let beyond = self.beyond.as_ref().unwrap_or(&whole);
            let without = if j > 0 { &self.up_to[j - 1] } else { &whole }.meet(beyond);
            let loss = self.up_to[width - 1].positive_region(data) - without.positive_region(data);
            self.merits.own[j] = if loss > NEGLIGIBLE { loss } else { 0.0 };
            self.beyond = Some(beyond.meet(column));
        } else {
            let gain = column.information(&Partition::of(&data.targets, None), data);
            self.merits.own[j] = gain;
            if self.merits.form == Weighting::GainRatio && gain > 0.0 {
                self.merits.entropies[j] = column.entropy(data);
                self.merits.own[j] /= self.merits.entropies[j];
            }
        }
        (self.done, self.paired) = (self.done + 1, 0);
        (j == 0).then(|| self.weights())
    }

    fn add_column(&mut self, data: &Dataset) {
        let j = self.columns.len();
        let column = Partition::of(&data.column(j), data.columns[j].categories.is_none().then_some(self.merits.bins));
        if self.merits.form == Weighting::RoughSet {
            self.up_to.push(self.up_to.last().unwrap_or(&column).meet(&column));
        }
        self.columns.push(column);
        self.merits.own.push(0.0);
        self.merits.entropies.push(0.0);
        self.merits.redundancies.push(0.0);
    }

    fn weights(&self) -> Vec<f64> {
        if self.merits.form != Weighting::Correlation {
            return over_their_mean(&self.merits.own, 1.0);
        }
        let (mut weights, redundancies) =
            (over_their_mean(&self.merits.own, 0.0), over_their_mean(&self.merits.redundancies, 0.0));
        weights.iter_mut().zip(redundancies).for_each(|(weight, redundancy)| *weight = sigmoid(*weight - redundancy));
        weights
    }

    /// Rough sets give no weight to a column that the others can stand in for, however useful it is.
    pub(super) fn note(&self, data: &Dataset, weights: &[f64]) -> Option<Message> {
        let left = data.columns.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        let names: Vec<Value> = left.map(|(column, _)| column.title()).collect();
        (self.merits.form == Weighting::RoughSet && names.len() < weights.len())
            .then(|| message!("bayes.columnsLeft", columns: Value::List(names)))
    }
}

/// Where all are 0, each becomes `otherwise`.
#[inline(never)]
fn over_their_mean(values: &[f64], otherwise: f64) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|value| if mean > 0.0 { value / mean } else { otherwise }).collect()
}
