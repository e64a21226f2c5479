//! A covariance matrix Σ, and the change of units that turns it into I.

use crate::numeric::{add_scaled, cholesky, dot};

/// A column with less than this share of its variance left, once the earlier columns are known, is a combination of them.
const DEPENDENT: f64 = 1e-12;
/// A singular matrix gets this much more variance in each column, whose own over all classes is about 1.
const FLOOR: f64 = 1e-9;

pub(super) struct Covariance {
    size: usize,
    /// The lower triangle of Σ, row by row.
    matrix: Vec<f64>,
    /// L⁻¹, where Σ = LLᵀ.
    whitener: Vec<f64>,
    pub ln_determinant: f64,
    /// Whether it had no inverse as it was given.
    pub is_singular: bool,
}

impl Covariance {
    pub(super) fn identity(size: usize) -> Self {
        let mut matrix = vec![0.0; size * size];
        matrix.iter_mut().step_by(size + 1).for_each(|variance| *variance = 1.0);
        Self { size, whitener: matrix.clone(), matrix, ln_determinant: 0.0, is_singular: false }
    }

    /// (1 − s)·Σ + s·(mean variance)·I, with s the `shrinkage`.
    pub(super) fn new(mut matrix: Vec<f64>, size: usize, shrinkage: f64) -> Self {
        let mean_variance = matrix.iter().step_by(size + 1).sum::<f64>() / size as f64;
        matrix.iter_mut().for_each(|entry| *entry *= 1.0 - shrinkage);
        let (mut added, mut floor) = (shrinkage * mean_variance, FLOOR);
        let factor = loop {
            matrix.iter_mut().step_by(size + 1).for_each(|variance| *variance += added);
            let mut factor = matrix.clone();
            let is_clear = |factor: &[f64], at: usize| factor[at].powi(2) > DEPENDENT * matrix[at].max(DEPENDENT);
            if cholesky(&mut factor, size) && (0..size).all(|j| is_clear(&factor, j * (size + 1))) {
                break factor;
            }
            (added, floor) = (floor, floor * 1e3);
        };

        let (mut whitener, mut ln_determinant) = (vec![0.0; size * size], 0.0);
        for (i, row) in factor.chunks(size).enumerate() {
            let (earlier, own) = whitener.split_at_mut(i * size);
            own[i] = 1.0 / row[i];
            earlier.chunks(size).zip(row).for_each(|(other, entry)| add_scaled(&mut own[..i], -entry / row[i], other));
            ln_determinant += 2.0 * row[i].ln();
        }
        Self { size, matrix, whitener, ln_determinant, is_singular: floor > FLOOR }
    }

    pub(super) fn entry(&self, i: usize, j: usize) -> f64 {
        self.matrix[i.max(j) * self.size + i.min(j)]
    }

    /// The covariance of two of the columns alone.
    pub(super) fn marginal(&self, [i, j]: [usize; 2]) -> Self {
        Self::new(vec![self.entry(i, i), 0.0, self.entry(i, j), self.entry(j, j)], 2, 0.0)
    }

    /// The rows of L⁻¹, up to the diagonal.
    pub(super) fn whitener(&self) -> impl Iterator<Item = &[f64]> {
        self.whitener.chunks(self.size).enumerate().map(|(i, row)| &row[..=i])
    }

    /// L⁻¹x, whose squared length is xᵀΣ⁻¹x.
    pub(super) fn whiten(&self, x: &[f64]) -> Vec<f64> {
        self.whitener().map(|row| dot(row, x)).collect()
    }
}
