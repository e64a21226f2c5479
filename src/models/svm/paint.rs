//! Every machine's value is smooth, so it is sampled sparsely and interpolated within a known error.

use wide::bytemuck::cast;
use wide::f64x2;

use super::kernel::Form;
use super::paint_kernel::Section;
use super::paint_tails::NearGaussians;
use super::{Strategy, Svm, machine_between};
use crate::data::MAX_CLASSES;
use crate::numeric::{argmax, extent};
use crate::regions::{Canvas, Chunk, Predictor, SurfaceRow, Surfaces, Winners};

/// A lead that shades as no confidence at all, and yet is not in doubt.
const NO_CONFIDENCE: f64 = 0.002;

pub(super) fn paint(model: &Svm, canvas: &mut Canvas) {
    let grid = canvas.grid;
    if model.machines.iter().all(|machine| machine.supports.is_empty()) {
        let (point, mut scores) = (grid.point(0, 0), vec![0.0; model.task().outputs()]);
        model.scores(&point, &mut scores);
        return canvas.fill(0..grid.width(), 0..grid.height(), &scores, model.confidence(&point, &scores));
    }
    let mut section = Section::new(model, grid);
    if model.kernel.form == Form::Rbf && model.strategy != Strategy::Regression {
        canvas
            .asking(&NearGaussians::new(model, grid, &section), &mut |canvas| interpolate(model, &mut section, canvas));
    } else {
        interpolate(model, &mut section, canvas);
    }
}

#[inline(never)]
fn interpolate(model: &Svm, section: &mut Section, canvas: &mut Canvas) {
    let grid = canvas.grid;
    let errors = section.errors();
    let error = 2.0 * errors.iter().fold(0.0, |top, error| error.max(top));
    // Where rounding rules the values, as with unscaled timestamps, they are not smooth.
    let [low, high] = extent(&model.data.targets);
    let tolerable = if model.strategy == Strategy::Regression { 0.02 * (high - low) } else { f64::MAX };
    if !errors.iter().all(|&error| error <= tolerable) {
        return canvas.ask_all();
    }
    if model.strategy == Strategy::OneVsRest && error < NO_CONFIDENCE / 2.0 {
        // Machines still to be trained tie at 0, and the first wins. This settles it without asking.
        let blank = section.biases.iter_mut().zip(&model.machines).filter(|(_, machine)| machine.supports.is_empty());
        blank.skip(1).for_each(|(bias, _)| *bias -= NO_CONFIDENCE);
    }
    // The lead of f over −f is 2f.
    let sample = |xs: &[f64], ys: &[f64], out: &mut [f64]| {
        section.sample(xs, ys, out);
        if !matches!(model.strategy, Strategy::Regression | Strategy::OneVsRest) {
            out.iter_mut().for_each(|value| *value *= 2.0);
        }
    };
    let (nodes, piece) = section.pieces();
    let surfaces = Surfaces { count: model.machines.len(), nodes, piece, sample: &sample };
    if model.strategy == Strategy::Regression {
        surfaces.paint_values(canvas, &|_| {});
    } else if model.holds_contests() && model.machines.len() > 1 {
        let mut referee = Referee { model, errors, error, values: vec![[0.0; 16]; surfaces.count] };
        let (mut winners, mut favourites) = (Winners::new(grid), vec![0; grid.vectors() / 4]);
        surfaces.each_row(grid, &mut |row, leads| {
            for (chunk, favourite) in favourites.iter_mut().enumerate() {
                (winners.labels[chunk], winners.leads[chunk]) = referee.judge(leads, chunk, favourite);
            }
            winners.shade(canvas, row, error);
        });
    } else {
        surfaces.paint_logits(canvas, &model.present, error);
    }
}

/// Decides the contests for sixteen pixels at a time.
struct Referee<'a> {
    model: &'a Svm,
    /// Of each machine's value.
    errors: Vec<f64>,
    /// Of any lead.
    error: f64,
    values: Vec<[f64; 16]>,
}

impl Referee<'_> {
    /// Labels and leads. A class that wins all its contests wins under either rule, so the contests
    /// of the `favourite`, who won just above, are mostly all that need be looked at.
    #[inline(always)]
    fn judge(&mut self, leads: &SurfaceRow, chunk: usize, favourite: &mut usize) -> (Chunk, Chunk) {
        let (present, mut narrowest) = (&self.model.present, [f64x2::splat(f64::MAX); 8]);
        for other in (0..present.len()).filter(|other| other != favourite) {
            let side = f64x2::splat(if *favourite > other { 1.0 } else { -1.0 });
            let lead = leads.chunk(machine_between(*favourite, other), chunk);
            (0..8).for_each(|vector| narrowest[vector] = narrowest[vector].fast_min(lead[vector] * side));
        }
        if narrowest
            .iter()
            .fold(narrowest[0], |least, &lead| least.fast_min(lead))
            .simd_gt(f64x2::splat(self.error))
            .all()
        {
            return ([f64x2::splat(present[*favourite].into()); 8], narrowest);
        }
        for (machine, values) in self.values.iter_mut().enumerate() {
            *values = cast(leads.chunk(machine, chunk));
        }
        let (mut labels, mut margins) = ([f64::from(present[*favourite]); 16], cast::<_, [f64; 16]>(narrowest));
        for pixel in 0..16 {
            if margins[pixel] <= self.error {
                (labels[pixel], margins[pixel]) = self.judge_pixel(pixel);
            }
        }
        *favourite = present.partition_point(|&class| f64::from(class) < labels[0]);
        (cast(labels), cast(margins))
    }

    #[inline(never)]
    fn judge_pixel(&self, pixel: usize) -> (f64, f64) {
        let (mut points, mut sure) = ([0.0; MAX_CLASSES], true);
        let points = &mut points[..self.model.task().classes()];
        let value = |machine: usize| {
            sure &= self.values[machine][pixel].abs() >= 2.0 * self.errors[machine];
            self.values[machine][pixel]
        };
        self.model.tally(value, points);
        let winner = argmax(points);
        let (_, lead) = self.model.closest_contest(winner, &|machine| self.values[machine][pixel]);
        (winner as f64, if sure { lead.max(NO_CONFIDENCE) } else { lead })
    }
}
