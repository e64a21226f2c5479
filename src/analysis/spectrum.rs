//! Leading eigenvectors, and the map that two of them make.
//!
//! Classical scaling places the rows so that squared distances follow 1 − P. The coordinates are
//! the leading eigenvectors of P / 2, centred by row and by column, times the roots of their values.

use super::job::Job;
use super::proximity::Proximity;
use crate::Value;
use crate::numeric::{add_scaled, dot, extent, mean_and_variance};

const MAX_ROUNDS: usize = 100;
/// The iteration ends once no eigenvalue moves by more than this share of the largest.
const SETTLED: f64 = 1e-5;

/// Scales to length 1 and returns the length. One below `least` is only rounding, and becomes 0.
pub(super) fn make_unit(vector: &mut [f64], least: f64) -> f64 {
    let length = Some(dot(vector, vector).sqrt()).filter(|&length| length > least);
    vector.iter_mut().for_each(|part| *part = length.map_or(0.0, |length| *part / length));
    length.unwrap_or(0.0)
}

/// The `count` largest eigenvalues, with their vectors, of a symmetric matrix that has no negative
/// ones. Orthogonal iteration: multiply some vectors by it again and again, keeping them at right angles.
/// It starts from the eigenvectors that are `known`, and then from random vectors.
pub(super) async fn leading(
    job: &Job,
    times: &dyn Fn(&[f64]) -> Vec<f64>,
    known: Vec<Vec<f64>>,
    count: usize,
    share: f64,
) -> (Vec<f64>, Vec<Vec<f64>>) {
    job.stage(share);
    let mut random = job.random();
    let (mut values, mut vectors) = (vec![0.0; count], known);
    vectors.resize_with(count, || (0..job.data.rows()).map(|_| random.between(-1.0, 1.0)).collect());
    for round in 0..MAX_ROUNDS {
        let mut moved = 0.0_f64;
        for i in 0..count {
            let mut vector = times(&vectors[i]);
            for earlier in &vectors[..i] {
                let along = dot(&vector, earlier);
                add_scaled(&mut vector, -along, earlier);
            }
            let value = make_unit(&mut vector, 1e-9);
            moved = moved.max((value - values[i]).abs());
            (values[i], vectors[i]) = (value, vector);
            job.pause(round as f64 / MAX_ROUNDS as f64).await;
        }
        if moved <= SETTLED * values[0] {
            break;
        }
    }
    (values, vectors)
}

/// `[x, y]` for each row.
pub(super) async fn map(job: &Job, proximity: &Proximity, share: f64) -> Value {
    let centred = |vector: &[f64]| {
        let (mean, _) = mean_and_variance(vector);
        vector.iter().map(|part| part - mean).collect::<Vec<_>>()
    };
    let (values, vectors) =
        leading(job, &|vector| centred(&proximity.times(&centred(vector))), Vec::new(), 2, share).await;
    // An eigenvector's sign is arbitrary, so the longer tail is made the positive one.
    let scales = [0, 1].map(|axis| (values[axis] / 2.0).sqrt().copysign(extent(&vectors[axis]).iter().sum()));
    let place = |row: usize| Value::from(vec![vectors[0][row] * scales[0], vectors[1][row] * scales[1]]);
    Value::List((0..proximity.rows()).map(place).collect())
}
