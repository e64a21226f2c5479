//! Polynomial features: every product of up to `degree` columns, in scikit-learn's order.

use crate::data::Dataset;
use crate::{Result, refuse};

/// The most terms, the constant aside.
const MAX_TERMS: usize = 1_000;
/// Terms and coefficients stay below this, so that their products can be added up.
pub(crate) const CEILING: f64 = 1e150;

/// Term 0 is the constant 1. Each later one is an earlier term times a column.
pub(crate) struct Terms {
    pub recipes: Vec<(usize, usize)>,
    pub degree: usize,
}

impl Terms {
    pub(crate) fn new(data: &Dataset, degree: usize) -> Result<Self> {
        let width = data.width();
        let count = (1..=degree).fold(1.0, |count, k| count * (width + k) as f64 / k as f64).round() - 1.0;
        if count > MAX_TERMS as f64 {
            refuse!("logistic.tooManyTerms", degree: degree, columns: width, count: count, limit: MAX_TERMS);
        }
        let largest = data.cells.iter().fold(0.0, |top, cell| if cell.abs() > top { cell.abs() } else { top });
        if largest.powi(degree as i32) > CEILING / 1e10 {
            refuse!("logistic.tooLarge", value: largest, degree: degree);
        }
        Ok(Self::first(count as usize, width, degree))
    }

    /// The columns themselves.
    pub(crate) fn linear(width: usize) -> Self {
        Self::first(width, width, 1)
    }

    fn first(count: usize, width: usize, degree: usize) -> Self {
        let (mut recipes, mut parent) = (vec![(0, 0)], 0);
        while recipes.len() <= count {
            for column in recipes[parent].1..width {
                recipes.push((parent, column));
            }
            parent += 1;
        }
        Self { recipes, degree }
    }

    pub(crate) fn count(&self) -> usize {
        self.recipes.len()
    }

    #[inline]
    pub(crate) fn write(&self, row: &[f64], out: &mut [f64]) {
        out[0] = 1.0;
        for (term, &(parent, column)) in self.recipes.iter().enumerate().skip(1) {
            out[term] = (out[parent] * row[column]).clamp(-CEILING, CEILING);
        }
    }

    #[inline(never)]
    pub(crate) fn of(&self, row: &[f64]) -> Vec<f64> {
        let mut values = vec![0.0; self.count()];
        self.write(row, &mut values);
        values
    }

    /// The columns that a term multiplies, in order and with repeats.
    pub(crate) fn factors(&self, mut term: usize) -> Vec<usize> {
        let mut columns = Vec::new();
        while term > 0 {
            columns.insert(0, self.recipes[term].1);
            term = self.recipes[term].0;
        }
        columns
    }
}
