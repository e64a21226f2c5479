//! Fisher's direction: the w along which the class means are farthest apart, for the spread within the classes.
//!
//! In the units in which Σ is I, it is the first principal axis of the means. For two classes, w ∝ Σ⁻¹(μ₂ − μ₁).

use super::Gaussian;
use super::covariance::Covariance;
use crate::numeric::{add_scaled, dot};

const ITERATIONS: usize = 300;

/// For these of the columns, whose covariance this is. A class's w·x has variance 1, and is lower for the first class than
/// for the last. `None` if the means coincide.
pub(super) fn direction(gaussians: &[Gaussian], columns: &[usize], covariance: &Covariance) -> Option<Vec<f64>> {
    let whitened =
        |gaussian: &Gaussian| covariance.whiten(&columns.iter().map(|&j| gaussian.mean[j]).collect::<Vec<_>>());
    let (mut means, mut centre): (Vec<_>, _) = (gaussians.iter().map(whitened).collect(), vec![0.0; columns.len()]);
    gaussians.iter().zip(&means).for_each(|(gaussian, mean)| add_scaled(&mut centre, gaussian.prior, mean));
    means.iter_mut().for_each(|mean| add_scaled(mean, -1.0, &centre));

    // Power iteration, from a mixture of the means that no symmetry of theirs can cancel.
    let mut amounts: Vec<f64> = (0..means.len()).map(|place| (place as f64).sin()).collect();
    let mut axis = Vec::new();
    for _ in 0..if means.len() > 2 { ITERATIONS } else { 1 } {
        axis = vec![0.0; columns.len()];
        means.iter().zip(&amounts).for_each(|(mean, &amount)| add_scaled(&mut axis, amount, mean));
        let length = Some(dot(&axis, &axis).sqrt()).filter(|length| *length > 1e-12 && length.is_finite())?;
        axis.iter_mut().for_each(|part| *part /= length);
        amounts = gaussians.iter().zip(&means).map(|(gaussian, mean)| gaussian.prior * dot(mean, &axis)).collect();
    }
    let sign = (dot(&means[means.len() - 1], &axis) - dot(&means[0], &axis)).signum();
    let mut direction = vec![0.0; columns.len()];
    covariance.whitener().zip(axis).for_each(|(row, part)| add_scaled(&mut direction, sign * part, row));
    Some(direction)
}
