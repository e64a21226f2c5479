//! How one column is distributed within each class.

use std::f64::consts::TAU;

use super::moments::Moments;
use crate::data::Dataset;
use crate::models::variance::Variance;

/// With no smoothing a class of one point would have no variance. It gets this share of the column's.
const LEAST_VARIANCE: f64 = 1e-18;
/// Stands for a count of zero when `alpha` is 0, so that logarithms stay finite.
pub(super) const LEAST_COUNT: f64 = 1e-100;

#[derive(Clone, Copy)]
pub(super) struct Gaussian {
    pub mean: f64,
    pub deviation: f64,
    /// 1 / deviation, since multiplying is quicker than dividing.
    sharpness: f64,
    ln_peak: f64,
}

impl Gaussian {
    #[inline]
    fn ln(&self, cell: f64) -> f64 {
        let square = ((cell - self.mean) * self.sharpness).powi(2);
        self.ln_peak - 0.5 * if square < 1e300 { square } else { 1e300 }
    }
}

#[derive(Clone)]
pub(super) enum Likelihood {
    /// A column that never varies says nothing about the class.
    Constant,
    /// A column of more categories than there was memory for.
    LeftOut,
    Gaussian(Vec<Gaussian>),
    /// ln P(category | class), by class.
    Table(Vec<Vec<f64>>),
}

impl Likelihood {
    /// A mean and a variance for each class, or a chance for each class and category.
    pub(super) fn parameters(&self) -> usize {
        match self {
            Self::Constant | Self::LeftOut => 0,
            Self::Gaussian(classes) => 2 * classes.len(),
            Self::Table(classes) => classes.iter().map(Vec::len).sum(),
        }
    }

    /// `centre` and `spread` are the whole column's mean and variance.
    pub(super) fn gaussian(
        classes: &[Moments],
        (centre, spread): (f64, f64),
        estimate: Variance,
        added_variance: f64,
    ) -> Self {
        if spread == 0.0 {
            return Self::Constant;
        }
        let gaussian = |own: &Moments| {
            // A class that never has this cell is given the whole column's Gaussian.
            let divisor = estimate.divisor(own.weight, own.squared_weights);
            let (mean, variance) =
                if own.weight > 0.0 { (own.mean(), own.squares / divisor) } else { (centre, spread) };
            let deviation = (variance + added_variance).max(LEAST_VARIANCE * spread).max(f64::MIN_POSITIVE).sqrt();
            Gaussian { mean, deviation, sharpness: 1.0 / deviation, ln_peak: -(deviation * TAU.sqrt()).ln() }
        };
        Self::Gaussian(classes.iter().map(gaussian).collect())
    }

    pub(super) fn table(data: &Dataset, column: usize, levels: usize, alpha: f64) -> Self {
        let mut counts = vec![vec![alpha.max(LEAST_COUNT); levels]; data.task.classes()];
        for row in (0..data.rows()).filter(|&row| !data.cell(row, column).is_nan()) {
            counts[data.label(row)][data.cell(row, column) as usize] += data.weights[row];
        }
        for class in &mut counts {
            let total: f64 = class.iter().sum();
            class.iter_mut().for_each(|count| *count = (*count / total).ln());
        }
        Self::Table(counts)
    }

    /// Whether no row of the class has this category, and no smoothing makes up for that.
    pub(super) fn rules_out(&self, class: usize, cell: f64) -> bool {
        matches!(self, Self::Table(table) if table[class][cell as usize] < LEAST_COUNT.ln() / 2.0)
    }

    /// Adds `weight` × ln P(cell | class) to each class's sum.
    pub(super) fn add_to(&self, sums: &mut [f64], weight: f64, cell: f64) {
        match self {
            Self::Gaussian(all) => sums.iter_mut().zip(all).for_each(|(sum, own)| *sum += weight * own.ln(cell)),
            _ => sums.iter_mut().enumerate().for_each(|(class, sum)| *sum += weight * self.ln(class, cell)),
        }
    }

    /// ln P(cell | class)
    pub(super) fn ln(&self, class: usize, cell: f64) -> f64 {
        match self {
            Self::Constant | Self::LeftOut => 0.0,
            Self::Gaussian(gaussians) => gaussians[class].ln(cell),
            Self::Table(table) => table[class][cell as usize],
        }
    }
}
