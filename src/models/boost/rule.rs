//! How a learner earns its vote, and how the rows are then reweighed.
//!
//! Each row has a loss L from 0 to 1: for classes (SAMME) whether it was wrong, and for values
//! (AdaBoost.R2) its miss over the largest miss. With ε the weighted mean of L and K classes,
//!
//! vote = rate · (ln((1 − ε) / ε) + ln(K − 1))        weight ← weight · exp(vote · L)
//!
//! Regression counts as K = 2. A learner is of use only if its vote is above 0.

use crate::data::Dataset;
use crate::numeric::dot;

/// An error this near to chance is chance: after reweighing, the last learner's is, up to rounding.
const CHANCE_SLACK: f64 = 1e-10;
/// A smaller error earns no larger vote, which keeps the sum of all votes below 2⁵³ steps.
const LEAST_ERROR: f64 = 1e-30;
/// Votes are whole multiples of this, so that their sums are exact in any order and ties stay ties.
pub const VOTE_STEP: f64 = 1.0 / (1 << 30) as f64;

pub fn losses(data: &Dataset, answers: &[f64]) -> Vec<f64> {
    let pairs = answers.iter().zip(&data.targets);
    if data.task.classifies() {
        return pairs.map(|(answer, target)| f64::from(answer != target)).collect();
    }
    // A miss within the rounding of the target is no miss.
    let miss = |(answer, target): (&f64, &f64)| ((answer - target).abs() - 4.0 * f64::EPSILON * target.abs()).max(0.0);
    let mut misses: Vec<f64> = pairs.map(miss).collect();
    let largest = misses.iter().fold(f64::MIN_POSITIVE, |largest, &miss| largest.max(miss));
    misses.iter_mut().for_each(|miss| *miss /= largest);
    misses
}

/// The weights have mean 1.
pub fn error(weights: &[f64], losses: &[f64]) -> f64 {
    dot(weights, losses) / weights.len() as f64
}

/// `None` for a learner no better than chance.
pub fn vote(error: f64, classes: usize, rate: f64) -> Option<f64> {
    let others = (classes.max(2) - 1) as f64;
    let vote = rate * (others * (1.0 - error) / error.max(LEAST_ERROR)).ln();
    (error < others / (others + 1.0) - CHANCE_SLACK).then(|| (vote / VOTE_STEP).round().max(1.0) * VOTE_STEP)
}

/// The next round's weights, with mean 1. None reaches 0, so no row is lost for good.
pub fn reweigh(weights: &[f64], losses: &[f64], vote: f64) -> Vec<f64> {
    // Shrinking the right rows comes to the same as growing the wrong ones, and cannot overflow.
    let ends = [(-vote).exp(), 1.0];
    let is_end = |loss: f64| loss == loss * loss;
    let factor = |loss: f64| if is_end(loss) { ends[usize::from(loss > 0.0)] } else { (vote * (loss - 1.0)).exp() };
    let (mut weights, mut total) = (weights.to_vec(), f64::MIN_POSITIVE);
    for (weight, &loss) in weights.iter_mut().zip(losses) {
        *weight *= factor(loss);
        total += *weight;
    }
    let mean = total / weights.len() as f64;
    for weight in &mut weights {
        let scaled = *weight / mean;
        *weight = if scaled < f64::EPSILON { f64::EPSILON } else { scaled };
    }
    weights
}
