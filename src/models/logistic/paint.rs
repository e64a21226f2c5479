//! On the plane of a picture, each logit is a polynomial in x and y.

use super::Logistic;
use super::terms::CEILING;
use crate::numeric::{dot, exponentiate};
use crate::regions::{Canvas, Grid, Predictor, Surfaces};

/// For each logit, the coefficient of xⁱyʲ at `i × (degree + 1) + j`.
pub(super) struct Polynomials {
    side: usize,
    coefficients: Vec<f64>,
}

impl Polynomials {
    pub(super) fn new(model: &Logistic, grid: &Grid) -> Self {
        let (terms, side, mut off_plot) = (model.terms(), model.terms().degree + 1, grid.at.clone());
        grid.axes.iter().for_each(|&axis| off_plot[axis] = 1.0);
        let (factors, mut places) = (terms.of(&off_plot), vec![0]);
        for &(parent, column) in &terms.recipes[1..] {
            places.push(
                places[parent] + side * usize::from(column == grid.axes[0]) + usize::from(column == grid.axes[1]),
            );
        }
        let mut coefficients = vec![0.0; model.equations().len() * side * side];
        for (own, equation) in coefficients.chunks_mut(side * side).zip(model.equations()) {
            (0..terms.count()).for_each(|term| own[places[term]] += equation[term] * factors[term]);
        }
        Self { side, coefficients }
    }

    /// Writes the logits from the `first` on at `xs` × `ys`, by logit, then y, then x. Horner's rule, twice.
    pub(super) fn sample(&self, first: usize, xs: &[f64], ys: &[f64], out: &mut [f64]) {
        let polynomials = self.coefficients.chunks(self.side * self.side).skip(first);
        for (own, plane) in polynomials.zip(out.chunks_mut(xs.len() * ys.len())) {
            for (line, y) in plane.chunks_mut(xs.len()).zip(ys) {
                for in_y in own.chunks(self.side).rev() {
                    let coefficient = in_y.iter().rev().fold(0.0, |sum, coefficient| sum * y + coefficient);
                    line.iter_mut().zip(xs).for_each(|(value, x)| *value = *value * x + coefficient);
                }
            }
        }
    }
}

/// A bound on the sum of any logit's terms, signs aside. `None` if a term is cut off at its ceiling.
fn bulk(model: &Logistic, grid: &Grid) -> Option<f64> {
    let terms = model.terms().of(&grid.farthest());
    let sizes: Vec<f64> = model.coefficients.iter().map(|coefficient| coefficient.abs()).collect();
    let bulk = sizes.chunks(terms.len()).fold(0.0, |top, sizes| dot(sizes, &terms).max(top));
    terms.iter().all(|&term| term < CEILING).then_some(bulk)
}

pub(super) fn paint(model: &Logistic, canvas: &mut Canvas) {
    let (grid, present, terms) = (canvas.grid, &model.setup.present, model.terms());
    let Some(bulk) = bulk(model, grid) else { return canvas.ask_all() };
    let rounding = f64::EPSILON * (terms.count() + 5 * terms.degree) as f64 * bulk;
    let polynomials = Polynomials::new(model, grid);

    if model.task().classifies() && (terms.degree == 1 || present.len() == 1) {
        // An amount added to every logit changes no lead, but it is how `shade_separable` learns the size of our rounding.
        let common = 1e14 * rounding;
        return canvas.shade_separable(present, &|class, axis, at| {
            let own = &polynomials.coefficients[4 * present.partition_point(|&other| usize::from(other) < class)..];
            common + if axis == 0 { own[2] * at } else { own[0] + own[1] * at }
        });
    }
    let count = model.setup.objective.outputs;
    let sample =
        |xs: &[f64], ys: &[f64], out: &mut [f64]| polynomials.sample(model.equations().len() - count, xs, ys, out);
    let surfaces = Surfaces { count, nodes: terms.degree + 1, piece: [f64::INFINITY; 2], sample: &sample };
    if model.task().classifies() {
        // Logits this close have the same probability once rounded.
        surfaces.paint_logits(canvas, present, 2.0 * Surfaces::GAIN * rounding + 1e-14);
    } else if rounding < 1e-4 {
        surfaces.paint_values(canvas, &|values| {
            exponentiate(values);
            values.iter_mut().for_each(|odds| *odds /= 1.0 + *odds);
        });
    } else {
        canvas.ask_all();
    }
}
