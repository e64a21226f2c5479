//! How mixed a set of rows is, and what a node of them answers.
//!
//! Gini = 1 − Σ pₖ²      entropy = −Σ pₖ log₂ pₖ      variance = mean (y − ȳ)²
//!
//! Splitters keep a *tally* of rows: their total weight, then the weight of each class, or for
//! regression the one weighted sum of y. Gini and variance are then the same formula.

use crate::data::Dataset;
use crate::numeric::{argsort, entropy};

#[derive(Clone, Copy, PartialEq)]
pub enum Criterion {
    Gini,
    Entropy,
    /// Regression, with leaves that answer their mean or their median.
    Variance {
        median: bool,
    },
}

/// A training row, or the fraction of one that went down a branch.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    pub row: u32,
    /// Its place in a tally.
    pub slot: u32,
    pub weight: f64,
    /// The value to regress on; 1 in classification.
    pub target: f64,
}

impl Piece {
    #[inline]
    pub fn new(data: &Dataset, row: usize, weight: f64) -> Self {
        let (slot, target) = if data.classes > 0 { (1 + data.label(row) as u32, 1.0) } else { (1, data.targets[row]) };
        Self { row: row as u32, slot, weight, target }
    }

    pub fn times(self, share: f64) -> Self {
        Self { weight: (self.weight * share).max(f64::MIN_POSITIVE), ..self }
    }

    /// Targets are taken from the node's `centre`, so that their sums stay precise.
    #[inline(always)]
    pub fn add_to(&self, tally: &mut [f64], centre: f64) {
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
    pub fn purity(self, tally: &[f64]) -> f64 {
        self.purity_of(tally.iter().copied())
    }

    /// The purity of `part`, plus that of the rest of `whole`.
    #[inline]
    pub fn purity_apart(self, part: &[f64], whole: &[f64]) -> f64 {
        self.purity_of(part.iter().copied()) + self.purity_of(whole.iter().zip(part).map(|(all, part)| all - part))
    }
}

/// Writes the answer for some rows, and returns their weight and weight × impurity.
pub fn summarise(criterion: Criterion, rows: &[Piece], answer: &mut [f64]) -> (f64, f64) {
    if let Criterion::Variance { median } = criterion {
        let (origin, mut weight, mut sum, mut squares) = (rows[0].target, 0.0, 0.0, 0.0);
        for row in rows {
            let offset = row.target - origin;
            weight += row.weight;
            sum += row.weight * offset;
            squares += row.weight * offset * offset;
        }
        answer[0] = if median { weighted_median(rows, weight) } else { origin + sum / weight };
        return (weight, (squares - sum * sum / weight).max(0.0));
    }
    answer.fill(0.0);
    rows.iter().for_each(|row| answer[row.slot as usize - 1] += row.weight);
    let weight: f64 = answer.iter().sum();
    answer.iter_mut().for_each(|share| *share /= weight);
    let impurity = match criterion {
        Criterion::Entropy => entropy(answer),
        _ => answer.iter().map(|share| share * (1.0 - share)).sum(),
    };
    (weight, weight * impurity)
}

/// Midway between the values at which half the weight is reached and passed.
fn weighted_median(rows: &[Piece], weight: f64) -> f64 {
    let order = argsort(&rows.iter().map(|row| row.target).collect::<Vec<_>>());
    let (mut below, mut middle) = (0.0, [0.0; 2]);
    for row in order.iter().map(|&i| &rows[i as usize]) {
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
pub fn error(data: &Dataset, row: usize, answer: &[f64]) -> f64 {
    match data.classes {
        0 => (answer[0] - data.targets[row]).powi(2),
        _ => f64::from(crate::numeric::argmax(answer) != data.label(row)),
    }
}
