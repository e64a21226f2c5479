//! On the plane of a picture, each weighted sum is a polynomial in x and y.

use super::{CEILING, Terms};
use crate::numeric::dot;
use crate::regions::{Canvas, Grid, Surfaces};

/// A polynomial of a higher degree is worked out at every pixel, and not interpolated.
const MAX_INTERPOLATED_DEGREE: usize = 10;

/// For each sum, the coefficient of xⁱyʲ at `i × (degree + 1) + j`.
pub(crate) struct Polynomials {
    side: usize,
    coefficients: Vec<f64>,
    /// What x and y are measured from.
    origin: [f64; 2],
}

impl Polynomials {
    /// `equations` has a coefficient for each term, sum after sum.
    pub(crate) fn new(terms: &Terms, equations: &[f64], grid: &Grid) -> Self {
        let (side, mut off_plot) = (terms.degree + 1, grid.at.clone());
        grid.axes.iter().for_each(|&axis| off_plot[axis] = 1.0);
        let (factors, mut places) = (terms.of(&off_plot), vec![0]);
        for &(parent, column) in &terms.recipes[1..] {
            places.push(
                places[parent] + side * usize::from(column == grid.axes[0]) + usize::from(column == grid.axes[1]),
            );
        }
        let mut coefficients = vec![0.0; equations.len() / terms.count() * side * side];
        for (own, equation) in coefficients.chunks_mut(side * side).zip(equations.chunks(terms.count())) {
            (0..terms.count()).for_each(|term| own[places[term]] += equation[term] * factors[term]);
        }
        Self { side, coefficients, origin: [0.0; 2] }
    }

    pub(super) fn measured_from(self, origin: [f64; 2]) -> Self {
        Self { origin, ..self }
    }

    fn count(&self) -> usize {
        self.coefficients.len() / (self.side * self.side)
    }

    /// Writes the sums from the `first` on at `xs` × `ys`, by sum, then y, then x. Horner's rule, twice.
    pub(crate) fn sample(&self, first: usize, xs: &[f64], ys: &[f64], out: &mut [f64]) {
        let (polynomials, [left, bottom]) = (self.coefficients.chunks(self.side * self.side).skip(first), self.origin);
        for (own, plane) in polynomials.zip(out.chunks_mut(xs.len() * ys.len())) {
            for (line, y) in plane.chunks_mut(xs.len()).zip(ys) {
                for in_y in own.chunks(self.side).rev() {
                    let coefficient = in_y.iter().rev().fold(0.0, |sum, coefficient| sum * (y - bottom) + coefficient);
                    line.iter_mut().zip(xs).for_each(|(value, x)| *value = *value * (x - left) + coefficient);
                }
            }
        }
    }

    /// Calls `paint` with the last `count` sums.
    fn with_surfaces(&self, count: usize, interpolates: bool, paint: &mut dyn FnMut(&Surfaces)) {
        let sample = |xs: &[f64], ys: &[f64], out: &mut [f64]| self.sample(self.count() - count, xs, ys, out);
        let piece = if interpolates && self.side <= MAX_INTERPOLATED_DEGREE + 1 { f64::INFINITY } else { 0.0 };
        paint(&Surfaces { count, nodes: self.side, piece: [piece; 2], sample: &sample });
    }

    /// The sums are the logits of `classes`. Only the last `count` of them are not 0.
    pub(crate) fn paint_logits(&self, canvas: &mut Canvas, classes: &[u8], count: usize, rounding: f64) {
        if self.side == 2 || classes.len() == 1 {
            // An amount added to every logit changes no lead, but it is how `shade_separable` learns the size of our rounding.
            let common = 1e14 * rounding;
            return canvas.shade_separable(classes, &|class, axis, at| {
                let own = &self.coefficients[4 * classes.partition_point(|&other| usize::from(other) < class)..];
                let at = at - self.origin[axis];
                common + if axis == 0 { own[2] * at } else { own[0] + own[1] * at }
            });
        }
        // Logits this close have the same probability once rounded.
        let error = 2.0 * Surfaces::GAIN * rounding + 1e-14;
        self.with_surfaces(count, true, &mut |surfaces| surfaces.paint_logits(canvas, classes, error));
    }

    /// Paints the one sum, as changed by `link`. Interpolation spreads the rounding at the corners over the whole picture.
    pub(crate) fn paint_values(&self, canvas: &mut Canvas, interpolates: bool, link: &dyn Fn(&mut [f64; 16])) {
        self.with_surfaces(1, interpolates, &mut |surfaces| surfaces.paint_values(canvas, link));
    }
}

/// A bound on the rounding error of any of the sums on the grid. `None` if a term is cut off at its ceiling.
pub(crate) fn rounding(terms: &Terms, equations: &[f64], grid: &Grid) -> Option<f64> {
    let largest = terms.of(&grid.farthest());
    let sizes: Vec<f64> = equations.iter().map(|coefficient| coefficient.abs()).collect();
    let bulk = sizes.chunks(largest.len()).fold(0.0, |top, sizes| dot(sizes, &largest).max(top));
    largest
        .iter()
        .all(|&term| term < CEILING)
        .then_some(f64::EPSILON * (terms.count() + 5 * terms.degree) as f64 * bulk)
}
