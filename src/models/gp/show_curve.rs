//! Along one column: the band of ± 2σ, and functions drawn from the posterior.

use std::f64::consts::TAU;

use super::{Process, Target};
use crate::core::Axis;
use crate::core::show::Trace;
use crate::data::Random;
use crate::message;
use crate::numeric::{dot, sigmoid};

const FUNCTIONS: u32 = 4;
const WAVES: usize = 128;
/// A variance is slow to find, so with more rows than this the band is drawn through few places.
const MANY_ROWS: usize = 300;
const FEW_PLACES: usize = 160;

/// By the Box–Muller transform.
fn normal(random: &mut Random) -> f64 {
    (-2.0 * (1.0 - random.uniform()).ln()).sqrt() * (TAU * random.uniform()).cos()
}

/// A function from the prior: a sum of waves whose frequencies are drawn from the kernel's spectrum.
fn prior_function(model: &Process, random: &mut Random) -> impl Fn(&[f64]) -> f64 + use<> {
    let (origin, kernel) = (model.data.row(0).to_vec(), model.kernel);
    let mut wave = |_| (TAU * random.uniform(), origin.iter().map(|_| normal(random)).collect());
    let waves: Vec<(f64, Vec<f64>)> = (0..WAVES).map(&mut wave).collect();
    move |row| {
        let scaled = |(cell, from): (&f64, &f64)| ((cell - from) * kernel.per_length()).clamp(-1e12, 1e12);
        let place: Vec<f64> = row.iter().zip(&origin).map(scaled).collect();
        let sum: f64 = waves.iter().map(|(phase, frequency)| (phase + dot(frequency, &place)).cos()).sum();
        kernel.amplitude * (2.0 / WAVES as f64).sqrt() * sum
    }
}

/// How far a function from the posterior is from the mean at each of `rows`, whose kernels are `ks`. By Matheron's
/// rule, that is a function from the prior less what the model would have made of noisy readings of it. So it stays
/// the same function as the window moves, and bends as rows are seen.
pub(super) fn deviations(model: &Process, rows: &[Vec<f64>], ks: &[Vec<f64>], draw: u32) -> Vec<f64> {
    let (latent, random) = (&model.latents[0], &mut Random::new(0, draw));
    let function = prior_function(model, random);
    let reading = |(row, root): (usize, &f64)| root * function(model.data.row(row)) + normal(random);
    let mut alphas: Vec<f64> = latent.roots.iter().enumerate().map(reading).collect();
    latent.factor.solve_weighted(&latent.roots, &mut alphas);
    rows.iter().zip(ks).map(|(row, k)| function(row) - dot(k, &alphas)).collect()
}

pub(super) fn traces(model: &Process, axis: &Axis) -> Vec<Trace> {
    if model.latents.len() != 1 || model.data.task.classes() > 2 {
        return Vec::new();
    }
    let rows = axis.rows(if model.seen() > MANY_ROWS { FEW_PLACES } else { axis.places() });
    let ks: Vec<Vec<f64>> = rows.iter().map(|row| model.covariances(row)).collect();
    let means: Vec<f64> = ks.iter().map(|k| model.latents[0].mean(k)).collect();
    let heights = |offsets: &[f64], times: f64| {
        let shown = |f: f64| match model.target {
            Target::Values { mean, deviation } => mean + deviation * f,
            Target::Classes(_) => sigmoid(f),
        };
        means.iter().zip(offsets).map(|(mean, offset)| shown(mean + times * offset)).collect()
    };
    let sds: Vec<f64> = ks.iter().map(|k| model.variance(0, k).sqrt()).collect();
    let functions = (0..FUNCTIONS).map(|draw| heights(&deviations(model, &rows, &ks, draw), 1.0)).collect();
    let legend = if model.seen() == 0 { message!("gp.trace.prior") } else { message!("gp.trace.posterior") };
    vec![
        Trace::Band { low: heights(&sds, -2.0), high: heights(&sds, 2.0), legend: message!("gp.trace.band") },
        Trace::Functions { functions, legend },
    ]
}
