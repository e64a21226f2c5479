//! How mixed a set of rows is, and what a node of them answers.
//!
//! Gini = 1 − Σ pₖ²      entropy = −Σ pₖ log₂ pₖ      variance = mean (y − ȳ)²
//!
//! Splitters keep a *tally* of rows: their total weight, then the weight of each class, or for
//! regression the one weighted sum of y. Gini and variance are then the same formula.

use crate::data::{Dataset, Task};
use crate::numeric::{argsort, entropy};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Criterion {
    Gini,
    Entropy,
    /// Regression, with leaves that answer their mean or their median.
    Variance {
        median: bool,
    },
}

/// A training row, or the fraction of one that went down a branch for want of a cell: a *fractional instance*.
#[derive(Clone, Copy, Default)]
pub(super) struct Instance {
    pub row: u32,
    /// Its place in a tally.
    pub slot: u32,
    pub weight: f64,
    /// The value to regress on; 1 in classification.
    pub target: f64,
}

impl Instance {
    #[inline]
    pub(super) fn new(data: &Dataset, row: usize, weight: f64) -> Self {
        let (slot, target) =
            if data.task.classifies() { (1 + data.label(row) as u32, 1.0) } else { (1, data.targets[row]) };
        Self { row: row as u32, slot, weight, target }
    }

    /// The rows that have weight.
    #[inline(never)]
    pub(super) fn all(data: &Dataset, weights: &[f64]) -> Vec<Self> {
        (0..weights.len()).filter(|&row| weights[row] > 0.0).map(|row| Self::new(data, row, weights[row])).collect()
    }

    pub(super) fn times(self, share: f64) -> Self {
        Self { weight: (self.weight * share).max(f64::MIN_POSITIVE), ..self }
    }

    /// Targets are taken from the node's `centre`, so that their sums stay precise.
    #[inline(always)]
    pub(super) fn add_to(&self, tally: &mut [f64], centre: f64) {
        tally[0] += self.weight;
        tally[self.slot as usize] += self.weight * (self.target - centre);
    }
}

impl Criterion {
    /// −weight × impurity of a tally, give or take a term that no split changes.
    #[inline(always)]
    fn purity_of(self, mut tally: impl Iterator<Item = f64>) -> f64 {
        match tally.next() {
            Some(weight) if weight > 0.0 && self == Self::Entropy => {
                tally.filter(|&sum| sum > 0.0).map(|sum| sum * (sum / weight).max(f64::MIN_POSITIVE).log2()).sum()
            }
            Some(weight) if weight > 0.0 => tally.map(|sum| sum * sum).sum::<f64>() / weight,
            _ => 0.0,
        }
    }

    #[inline(never)]
    pub(crate) fn purity(self, tally: &[f64]) -> f64 {
        self.purity_of(tally.iter().copied())
    }

    /// The purity of `part`, plus that of the rest of `whole`.
    #[inline(always)]
    pub(crate) fn purity_apart(self, part: &[f64], whole: &[f64]) -> f64 {
        self.purity_of(part.iter().copied()) + self.purity_of(whole.iter().zip(part).map(|(all, part)| all - part))
    }
}

/// What a node knows of its rows, besides its answer.
pub(super) struct Summary {
    pub weight: f64,
    /// Weight × impurity.
    pub loss: f64,
    /// Whether their targets differ.
    pub mixed: bool,
}

/// Writes the answer for the instances with these indices, of which there is at least one.
pub(super) fn summarise(criterion: Criterion, instances: &[Instance], ids: &[u32], answer: &mut [f64]) -> Summary {
    let (rows, first) = (ids.iter().map(|&id| &instances[id as usize]), instances[ids[0] as usize]);
    let mut mixed = false;
    if let Criterion::Variance { median } = criterion {
        let (mut weight, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for row in rows {
            let offset = row.target - first.target;
            mixed |= offset != 0.0;
            weight += row.weight;
            sum += row.weight * offset;
            squares += row.weight * offset * offset;
        }
        answer[0] = if median { weighted_median(instances, ids, weight) } else { first.target + sum / weight };
        return Summary { weight, loss: (squares - sum * sum / weight).max(0.0), mixed };
    }
    answer.fill(0.0);
    // Neighbours mostly share a class, and a run of them is summed faster on its own.
    let (mut slot, mut run) = (first.slot, 0.0);
    for row in rows {
        if row.slot != slot {
            answer[slot as usize - 1] += run;
            (slot, run, mixed) = (row.slot, 0.0, true);
        }
        run += row.weight;
    }
    answer[slot as usize - 1] += run;
    let weight: f64 = answer.iter().sum();
    answer.iter_mut().for_each(|share| *share /= weight);
    let impurity = match criterion {
        Criterion::Entropy => entropy(answer),
        _ => answer.iter().map(|share| share * (1.0 - share)).sum(),
    };
    Summary { weight, loss: weight * impurity, mixed }
}

/// Midway between the values at which half the weight is reached and passed.
#[inline(never)]
fn weighted_median(instances: &[Instance], ids: &[u32], weight: f64) -> f64 {
    let order = argsort(&ids.iter().map(|&id| instances[id as usize].target).collect::<Vec<_>>());
    let (mut below, mut middle) = (0.0, [0.0; 2]);
    for row in order.iter().map(|&place| &instances[ids[place as usize] as usize]) {
        for (value, half) in middle.iter_mut().zip([0.5 - 1e-12, 0.5 + 1e-12]) {
            if below <= half * weight {
                *value = row.target;
            }
        }
        below += row.weight;
    }
    f64::midpoint(middle[0], middle[1])
}

/// What an answer costs on a row: 1 for the wrong class, or the squared error.
#[inline]
pub(crate) fn error(data: &Dataset, row: usize, answer: &[f64]) -> f64 {
    match data.task {
        Task::Regress => (answer[0] - data.targets[row]).powi(2),
        Task::Classify(_) => f64::from(crate::numeric::argmax(answer) != data.label(row)),
    }
}
