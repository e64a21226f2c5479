//! The two ways to estimate a variance from rows.

use crate::choice::choice;

choice! {
    /// Squared offsets from the mean are divided by n, as maximum likelihood has it, or by n − 1.
    pub(crate) enum Variance { Biased = "biased", Unbiased = "unbiased" }
}

impl Variance {
    /// For rows whose weights have this sum and this sum of squares. One row, which has no spread, divides by a little above 0.
    pub(crate) fn divisor(self, total: f64, squares: f64) -> f64 {
        match self {
            Self::Biased => total,
            Self::Unbiased => (total - squares / total).max(1e-9 * total),
        }
    }
}
