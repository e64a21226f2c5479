//! Gallant's pocket: the best weights seen so far.

use super::is_mistake;
use crate::models::sums::Responses;

/// For each line, the weights that got the fewest rows wrong, and the summed weight of those rows.
#[derive(Clone)]
pub(super) struct Pocket {
    pub lines: Responses,
    pub errors: Vec<f64>,
}

impl Pocket {
    pub(super) fn keep_if_better(&mut self, line: usize, weights: &[f64]) {
        let (data, mut errors) = (&self.lines.data, 0.0);
        for row in (0..data.rows()).filter(|&row| is_mistake(weights, data.row(row), self.lines.target(line, row))) {
            errors += data.weights[row];
            if errors >= self.errors[line] {
                return;
            }
        }
        self.errors[line] = errors;
        self.lines.coefficients[line * weights.len()..][..weights.len()].copy_from_slice(weights);
    }
}
