//! The picture. The means are sums of bells, so they are sampled sparsely and interpolated almost to rounding. The
//! variances are interpolated more coarsely, within a known error, and a pixel that this leaves in doubt is asked.

use std::f32::consts::FRAC_PI_8;

use wide::bytemuck::cast;
use wide::{f32x4, f64x2};

use super::kernel::bells;
use super::paint_variance::Variances;
use super::{Process, Target};
use crate::numeric::add_scaled;
use crate::regions::{Canvas, Chunk, Grid, Predictor, Surfaces};

const NODES: usize = 11;
/// On a piece of so many length scales, with so many nodes, a bell is interpolated to within `PRECISION` of its top.
/// Its nth derivative is below √n!.
const PIECE: f64 = 0.54;
const PRECISION: f64 = 1e-13;
/// From this squared distance, in length scales, a bell is below the precision.
const REACH: f64 = 60.0;
/// How far a variance may be off: to shade two classes, and to tell more apart at all but a few pixels.
const VARIANCE_ERRORS: [f64; 2] = [0.03, 0.002];
/// A lead in log odds that is off by more might be shaded wrongly.
const HARMLESS_ERROR: f32 = 0.008;
/// A lead that shades as no confidence at all, and yet is not in doubt.
const NO_CONFIDENCE: f32 = 0.002;

/// The training rows as seen from the plane of a grid.
pub(super) struct Section<'a> {
    pub model: &'a Process,
    /// Each row's place on the plane, and its squared distance from it in length scales.
    pub places: Vec<([f64; 2], f64)>,
}

impl<'a> Section<'a> {
    pub(super) fn new(model: &'a Process, Grid { axes, at, .. }: &Grid) -> Self {
        let place = |row: usize| {
            let (cells, others) = (model.data.row(row), (0..at.len()).filter(|j| !axes.contains(j)));
            let rest = others.map(|j| ((cells[j] - at[j]) * model.kernel.per_length()).powi(2)).sum();
            (axes.map(|axis| cells[axis]), rest)
        };
        Self { model, places: (0..model.seen()).map(place).collect() }
    }

    /// Adds each mean at `xs` × `ys`. A bell is a factor in x times a factor in y, so few exponentials are needed.
    fn sample(&self, xs: &[f64], ys: &[f64], out: &mut [f64]) {
        let (kernel, mut factors) = (self.model.kernel, [Vec::new(), Vec::new()]);
        let per_length = kernel.per_length();
        for (row, &([own_x, own_y], rest)) in self.places.iter().enumerate().filter(|(_, place)| place.1 < REACH) {
            let reach = (REACH - rest).sqrt();
            // The factors within reach along an axis, and where they start. `sign` makes the places rise.
            let near = |places: &[f64], own: f64, sign: f64, rest: f64, factors: &mut Vec<f64>| {
                let offset = |place: &f64| sign * (place - own) * per_length;
                let first = places.partition_point(|place| offset(place) < -reach);
                factors.clear();
                factors
                    .extend(places[first..].iter().map(offset).take_while(|&by| by <= reach).map(|by| by * by + rest));
                bells(factors, kernel.amplitude);
                first
            };
            let [across, down] = &mut factors;
            let top = near(ys, own_y, -1.0, rest, down);
            let left = if down.is_empty() { continue } else { near(xs, own_x, 1.0, 0.0, across) };
            for (latent, out) in self.model.latents.iter().zip(out.chunks_mut(xs.len() * ys.len())) {
                for (line, factor) in out.chunks_mut(xs.len()).skip(top).zip(&*down) {
                    add_scaled(&mut line[left..], latent.alphas[row] * factor, across);
                }
            }
        }
    }
}

pub(super) fn paint(model: &Process, canvas: &mut Canvas) {
    let grid = canvas.grid;
    if model.bulk == 0.0 {
        let (point, mut scores) = (grid.point(0, 0), vec![0.0; model.task().outputs()]);
        model.scores(&point, &mut scores);
        return canvas.fill(0..grid.width(), 0..grid.height(), &scores, model.confidence(&point, &scores));
    }
    let section = Section::new(model, grid);
    let rounding = f64::EPSILON * (model.seen() / 4 + grid.at.len() + 40) as f64;
    let error = Surfaces::GAIN * (2.0 * PRECISION + rounding) * model.bulk;
    let sample = |xs: &[f64], ys: &[f64], out: &mut [f64]| section.sample(xs, ys, out);
    let piece = [PIECE * model.kernel.length_scale; 2];
    let surfaces = Surfaces { count: model.latents.len(), nodes: NODES, piece, sample: &sample };
    match &model.target {
        // With next to no noise the αs may be so large that rounding shows, and the mean is not smooth.
        Target::Values { .. } if error > 1e-3 => canvas.ask_all(),
        Target::Values { mean, deviation } => {
            surfaces.paint_values(canvas, &|values| *values = values.map(|value| mean + deviation * value));
        }
        Target::Classes(classes) => paint_classes(&section, &surfaces, classes, error, canvas),
    }
}

/// `error` is that of a mean.
fn paint_classes(section: &Section, surfaces: &Surfaces, classes: &[u8], error: f64, canvas: &mut Canvas) {
    let (model, grid, count) = (section.model, canvas.grid, surfaces.count);
    let cache = &mut model.variances[0].borrow_mut();
    let mut variances = Variances::new(section, grid, VARIANCE_ERRORS[usize::from(count > 1)], cache);
    let errors = Errors { mean: error as f32, moderation: 1.1 * FRAC_PI_8 / 2.0 * variances.error as f32 };
    let (mut chunks, mut means) = (vec![[f64x2::ZERO; 8]; count], vec![f32x4::ZERO; count * grid.vectors()]);
    surfaces.each_row(grid, &mut |row, line| {
        for chunk in 0..line.chunks {
            chunks.iter_mut().enumerate().for_each(|(latent, means)| *means = line.chunk(latent, chunk));
            settle_faint(model, &mut chunks, error, &|pixel| {
                grid.point((16 * chunk + pixel).min(grid.width() - 1), row)
            });
            for (latent, &sixteen) in chunks.iter().enumerate() {
                let narrow = cast::<_, [f64; 16]>(sixteen).map(|mean| mean as f32);
                means[latent * grid.vectors() + 4 * chunk..][..4].copy_from_slice(&cast::<_, [f32x4; 4]>(narrow));
            }
        }
        let variances = variances.row(row);
        if let [first, second] = *classes {
            let [first, second] = [first, second].map(|class| f32x4::splat(class.into()));
            return canvas.shade(row, 0.0, |vector| {
                let lead = means[vector].abs() * moderation(variances[vector]);
                (means[vector].simd_gt(f32x4::ZERO).select(second, first), lead.fast_max(NO_CONFIDENCE.into()))
            });
        }
        canvas.shade(row, 0.0, |vector| {
            let each = (vector..means.len()).step_by(grid.vectors()).map(|at| (means[at], moderation(variances[at])));
            winner(classes.iter().copied().zip(each), errors)
        });
    });
}

/// Makes sixteen pixels' means 0 where the model's are. A pixel too near that to tell gets the model's own means.
#[inline(always)]
fn settle_faint(model: &Process, chunks: &mut [Chunk], error: f64, point: &dyn Fn(usize) -> Vec<f64>) {
    let faintest = model.faintest();
    for pair in 0..8 {
        let sizes = chunks.iter().fold(f64x2::ZERO, |size, means| size.fast_max(means[pair].abs()));
        if sizes.simd_gt(f64x2::splat(faintest + error)).all() {
            continue;
        }
        for (side, size) in sizes.to_array().into_iter().enumerate().filter(|&(_, size)| size <= faintest + error) {
            let exact = (size >= faintest - error).then(|| model.means(&model.covariances(&point(2 * pair + side))));
            for (latent, means) in chunks.iter_mut().enumerate() {
                means[pair].as_mut_array()[side] = exact.as_ref().map_or(0.0, |exact| exact[latent]);
            }
        }
    }
}

#[inline(always)]
fn moderation(variances: f32x4) -> f32x4 {
    f32x4::ONE / (f32x4::ONE + variances.fast_max(f32x4::ZERO) * FRAC_PI_8).sqrt()
}

/// How far a mean may be off, and the share by which a moderation of 1 may be.
#[derive(Clone, Copy)]
struct Errors {
    mean: f32,
    moderation: f32,
}

/// From each class's mean and moderation at four pixels: the winner, and the logarithm of its probability over the
/// runner-up's. That lead is 0 where it is in doubt.
#[inline(always)]
fn winner(classes: impl Iterator<Item = (u8, (f32x4, f32x4))>, errors: Errors) -> (f32x4, f32x4) {
    let splat = f32x4::splat;
    let (mut label, mut top, mut next, mut doubt) = (f32x4::ZERO, splat(f32::MIN), splat(f32::MIN), f32x4::ZERO);
    for (class, (mean, factor)) in classes {
        let log_odds = mean * factor;
        label = log_odds.simd_gt(top).select(splat(class.into()), label);
        next = next.fast_max(log_odds.fast_min(top));
        top = top.fast_max(log_odds);
        doubt = doubt.fast_max(log_odds.abs() * (factor * factor * errors.moderation + 8.0 * f32::EPSILON));
    }
    let is_tie = doubt.simd_eq(f32x4::ZERO);
    // Probabilities that are both near 1, or both near 0, are lost in rounding.
    let is_tame = next.simd_lt(splat(2.0)) & top.simd_gt(splat(-60.0));
    let is_clear = (top - next).simd_gt((doubt + errors.mean) * 2.0 + 1e-14);
    let against = |log_odds: f32x4| f32x4::ONE + (-log_odds).fast_min(splat(80.0)).fast_max(splat(-30.0)).exp();
    let lead = (against(next) / against(top)).ln();
    let is_shaded = (doubt * 2.0).simd_lt(splat(HARMLESS_ERROR)) | lead.simd_gt(doubt * 2.0 + 8.0);
    (label, lead.fast_max(splat(NO_CONFIDENCE)) & (is_tie | (is_tame & is_clear & is_shaded)))
}
