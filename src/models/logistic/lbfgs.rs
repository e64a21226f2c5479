//! Newton's step without the Hessian, for a model with so many coefficients that one is costly (L-BFGS).
//!
//! A step s changed the gradient by y ≈ H·s. The latest such pairs, and each term's own curvature,
//! stand in for H⁻¹.

use super::loss::Objective;
use crate::numeric::{add_scaled, dot};

/// How many pairs are remembered.
const PAIRS: usize = 30;

struct Pair {
    step: Vec<f64>,
    change: Vec<f64>,
    /// s·y
    curvature: f64,
}

#[derive(Default)]
pub(super) struct Lbfgs {
    /// The oldest first.
    pairs: Vec<Pair>,
    /// Where the last step began, and the gradient there.
    weights: Vec<f64>,
    gradient: Vec<f64>,
}

/// Puts `now` in the place of `before`, and returns how far it is from that.
#[inline(never)]
fn advance(before: &mut Vec<f64>, now: &[f64]) -> Vec<f64> {
    let mut difference = now.to_vec();
    add_scaled(&mut difference, -1.0, &std::mem::replace(before, now.to_vec()));
    difference
}

impl Lbfgs {
    /// Learns from the step that led to `weights`, and estimates H⁻¹g there.
    #[inline(never)]
    pub(super) fn newton_step(&mut self, objective: &Objective, weights: &[f64], gradient: &[f64]) -> Vec<f64> {
        let (step, change) = (advance(&mut self.weights, weights), advance(&mut self.gradient, gradient));
        let curvature = dot(&step, &change);
        if curvature > 0.0 {
            if self.pairs.len() == PAIRS {
                self.pairs.remove(0);
            }
            self.pairs.push(Pair { step, change, curvature });
        }
        let (mut direction, mut shares) = (gradient.to_vec(), [0.0; PAIRS]);
        for (pair, share) in self.pairs.iter().zip(&mut shares).rev() {
            *share = dot(&pair.step, &direction) / pair.curvature;
            add_scaled(&mut direction, -*share, &pair.change);
        }
        // What the pairs do not cover is divided by its term's curvature, sized to match the latest pair.
        let own = |i: usize| objective.own_curvature(i).max(f64::MIN_POSITIVE);
        let size = self.pairs.last().map_or(1.0, |Pair { change, curvature, .. }| {
            curvature / change.iter().enumerate().map(|(i, change)| change * change / own(i)).sum::<f64>()
        });
        direction.iter_mut().enumerate().for_each(|(i, entry)| *entry = *entry * size / own(i));
        for (pair, share) in self.pairs.iter().zip(shares) {
            let excess = dot(&pair.change, &direction) / pair.curvature;
            add_scaled(&mut direction, share - excess, &pair.step);
        }
        direction
    }
}
