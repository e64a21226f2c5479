//! The squared exponential kernel.

use crate::data::Dataset;
use crate::numeric::{exponentiate, mean_and_variance};

/// Ten length scales away a bell is taken to be 0, as products of such heights would underflow, which is slow.
const LEAST_HEIGHT: f64 = 2e-22;

#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub length_scale: f64,
    pub amplitude: f64,
    /// The standard deviation of a value's error.
    pub noise: f64,
}

impl Kernel {
    /// Of f at any point, before any row is seen.
    pub(super) fn variance(self) -> f64 {
        self.amplitude * self.amplitude
    }

    /// Turns a difference into length scales.
    pub(super) fn per_length(self) -> f64 {
        self.length_scale.recip().min(1e300)
    }

    /// The kernel between a point and each of the first `count` rows.
    pub(super) fn between(self, point: &[f64], data: &Dataset, count: usize) -> Vec<f64> {
        let per_length = self.per_length();
        let square = |row: &[f64]| row.iter().zip(point).map(|(a, b)| ((a - b) * per_length).powi(2)).sum();
        let mut heights: Vec<f64> = data.cells.chunks_exact(data.width()).take(count).map(square).collect();
        bells(&mut heights, self.variance());
        heights
    }
}

/// Replaces each squared distance d², in length scales, with `top` · exp(−d² / 2).
#[inline(never)]
pub(super) fn bells(squares: &mut [f64], top: f64) {
    squares.iter_mut().for_each(|square| *square *= -0.5);
    exponentiate(squares);
    squares.iter_mut().for_each(|height| *height = if *height > LEAST_HEIGHT { top * *height } else { 0.0 });
}

/// The root mean square distance of the rows from their centre; 1 if they coincide.
pub(super) fn spread(data: &Dataset) -> f64 {
    let variance: f64 = (0..data.width()).map(|column| mean_and_variance(&data.column(column)).1).sum();
    if variance > 0.0 { variance.sqrt() } else { 1.0 }
}
