//! The picture. The means are sums of bells, so they are sampled sparsely and interpolated almost to rounding. The
//! variances are interpolated more coarsely, within a known error, and a pixel that this leaves in doubt is asked.

use std::f64::consts::FRAC_PI_8;

use wide::bytemuck::cast_slice;

use super::kernel::bells;
use super::paint_variance::Variances;
use super::{Process, Target, moderation};
use crate::numeric::{add_scaled, exponentiate};
use crate::regions::{Canvas, Grid, Predictor, Surfaces, confidence_byte};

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
const HARMLESS_ERROR: f64 = 0.012;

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
    let (width, faintest) = (grid.width(), model.faintest());
    let cache = &mut model.variances[0].borrow_mut();
    let mut variances = Variances::new(section, grid, VARIANCE_ERRORS[usize::from(count > 1)], cache);
    // The share by which the moderation may be off, where it is 1.
    let slack = FRAC_PI_8 / 2.0 * variances.error * 1.1;
    let (mut chunks, mut means, mut doubtful) = (Vec::new(), vec![0.0; count], Vec::new());
    // For each pixel, the odds against the winner and against the runner-up.
    let mut odds = vec![[0.0; 2]; width];
    surfaces.each_row(grid, &mut |row, line| {
        chunks.clear();
        (0..count).for_each(|latent| chunks.extend((0..line.chunks).map(|chunk| line.chunk(latent, chunk))));
        let (sampled, spreads): (&[f64], _) = (cast_slice(&chunks), variances.row(row));
        for (col, (odds, label)) in odds.iter_mut().zip(&mut canvas.picture.labels[row * width..]).enumerate() {
            let mut size = 0.0;
            for (latent, mean) in means.iter_mut().enumerate() {
                *mean = sampled[latent * 16 * line.chunks + col];
                size = if mean.abs() > size { mean.abs() } else { size };
            }
            if (size - faintest).abs() <= error {
                means = model.means(&model.covariances(&grid.point(col, row)));
            } else if size < faintest {
                means.fill(0.0);
            }
            if let [mean] = means[..] {
                let lead = mean.abs() * moderation(spreads[col]);
                (*label, *odds) = (classes[usize::from(mean > 0.0)], [-lead, lead]);
                continue;
            }
            let (mut top, mut next, mut doubt) = (f64::NEG_INFINITY, f64::NEG_INFINITY, 0.0);
            for (latent, mean) in means.iter().enumerate() {
                let factor = moderation(spreads[latent * width + col]);
                let (log_odds, off) = (mean * factor, mean.abs() * factor.powi(3) * slack);
                if log_odds > top {
                    (*label, top, next) = (classes[latent], log_odds, top);
                } else if log_odds > next {
                    next = log_odds;
                }
                doubt = if off > doubt { off } else { doubt };
            }
            *odds = [-top, -next];
            // Probabilities that are both near 1, or all near 0, are lost in rounding.
            let is_clear = top - next > 2.0 * (doubt + error) + 1e-14 && next < 2.0 && next > -150.0;
            let is_shaded = 2.0 * doubt < HARMLESS_ERROR || top.min(0.0) - next > 8.0 + 2.0 * doubt;
            if !(is_clear && is_shaded) && means.iter().any(|&mean| mean != 0.0) {
                doubtful.push(col);
            }
        }
        exponentiate(odds.as_flattened_mut());
        for (shade, [winner, rival]) in canvas.picture.confidence[row * width..].iter_mut().zip(&odds) {
            *shade = confidence_byte((rival - winner) / (2.0 + rival + winner));
        }
        doubtful.drain(..).for_each(|col| canvas.ask(col, row));
    });
}
