//! The rows as a least-squares problem. Each term is centred and brought to a size of 1, which changes no fit.

use super::triangle::Triangle;
use crate::models::sums::{CEILING, Responses};
use crate::numeric::{ROUNDING, add_scaled, dot};

/// The rows that are factored together.
const BLOCK: usize = 64;
/// The multiplications in one slice of work.
const SLICE: usize = 1 << 21;
/// A term with less than this share of its length outside the span of the earlier ones is a combination of them.
const DEPENDENT: f64 = 1e-11;

#[derive(Clone)]
pub(super) struct Problem {
    /// With every coefficient at 0.
    pub zero: Responses,
    /// Of each term but the constant, and then of each target.
    pub means: Vec<f64>,
    /// What each centred term is multiplied by: 0 for one that never varies. A coefficient is its unknown times this.
    pub gains: Vec<f64>,
    pub triangle: Triangle,
    factored_rows: usize,
}

/// Calls `visit` with each of these rows, and with its terms but the constant followed by its targets.
fn each_line(sums: &Responses, rows: std::ops::Range<usize>, visit: &mut dyn FnMut(usize, &[f64])) {
    let (count, mut cells) = (sums.terms.count(), sums.centres.clone());
    let mut line = vec![0.0; count + sums.equations().len()];
    for row in rows {
        (cells.iter_mut().zip(sums.data.row(row)).zip(&sums.centres))
            .for_each(|((cell, x), centre)| *cell = x - centre);
        sums.terms.write(&cells, &mut line);
        line[count..].iter_mut().enumerate().for_each(|(sum, target)| *target = sums.target(sum, row));
        visit(row, &line[1..]);
    }
}

impl Problem {
    pub(super) fn new(zero: Responses) -> Self {
        let (data, size, outputs) = (&zero.data, zero.terms.count() - 1, zero.equations().len());
        // Offsets are from the first row, so that a constant has exactly itself for its mean.
        let (mut means, [mut offsets, mut spans]) = (Vec::new(), [0; 2].map(|_| vec![0.0; size + outputs]));
        each_line(&zero, 0..1, &mut |_, line| means = line.to_vec());
        each_line(&zero, 0..data.rows(), &mut |row, line| {
            for (j, cell) in line.iter().enumerate() {
                let offset = cell - means[j];
                offsets[j] += data.weights[row] * offset;
                spans[j] = if offset.abs() > spans[j] { offset.abs() } else { spans[j] };
            }
        });
        add_scaled(&mut means, 1.0 / data.rows() as f64, &offsets);
        let gain = |j: usize| if spans[j] > (ROUNDING * means[j].abs()).max(1e-290) { 1.0 / spans[j] } else { 0.0 };
        let (gains, triangle) = ((0..size).map(gain).collect(), Triangle::diagonal(&vec![0.0; size], outputs));
        Self { zero, means, gains, triangle, factored_rows: 0 }
    }

    /// The number of terms, the constant aside.
    pub(super) fn size(&self) -> usize {
        self.gains.len()
    }

    pub(super) fn outputs(&self) -> usize {
        self.means.len() - self.size()
    }

    pub(super) fn rows(&self) -> f64 {
        self.zero.data.rows() as f64
    }

    pub(super) fn progress(&self) -> f64 {
        self.factored_rows as f64 / self.rows()
    }

    pub(super) fn is_factored(&self) -> bool {
        self.factored_rows == self.zero.data.rows()
    }

    pub(super) fn factor_more(&mut self) {
        let (data, width) = (self.zero.data.clone(), self.means.len());
        let mut block = vec![Vec::with_capacity(BLOCK); width];
        for _ in 0..=SLICE / (BLOCK * (width * width + 1)) {
            let rows = self.factored_rows..data.rows().min(self.factored_rows + BLOCK);
            self.factored_rows = rows.end;
            block.iter_mut().for_each(Vec::clear);
            each_line(&self.zero, rows, &mut |row, line| {
                let root = data.weights[row].sqrt();
                for (j, column) in block.iter_mut().enumerate() {
                    column.push(root * ((line[j] - self.means[j]) * self.gains.get(j).unwrap_or(&1.0)));
                }
            });
            self.triangle.absorb(&mut block);
            if self.is_factored() {
                return self.drop_dependent_terms();
            }
        }
    }

    /// A term's own rounding is no more its own than what the earlier terms explain. And n rows fix only n − 1 slopes.
    fn drop_dependent_terms(&mut self) {
        let mut free = self.zero.data.rows() - 1;
        for j in 0..self.size() {
            let column = self.triangle.column(j);
            let rounding = ROUNDING / 4.0 * self.means[j].abs() * self.gains[j] * self.rows().sqrt();
            if free > 0 && self.triangle.pivot(j) > rounding.max(DEPENDENT * dot(&column, &column).sqrt()) {
                free -= 1;
            } else {
                self.triangle.drop_pivot(j);
            }
        }
    }

    /// Ridge is least squares with one more row for each term, which says that √α times its coefficient should be 0.
    pub(super) fn ridge(&self, alpha: f64) -> Triangle {
        let pull = |&gain: &f64| if gain > 0.0 { (alpha.sqrt() * gain).clamp(1e-100, 1e100) } else { 1.0 };
        let mut triangle = Triangle::diagonal(&self.gains.iter().map(pull).collect::<Vec<_>>(), self.outputs());
        triangle.absorb(&mut self.triangle.columns());
        triangle
    }

    /// The mean squared residual of a solution, over all rows and sums.
    pub(super) fn error(&self, solution: &[Vec<f64>]) -> f64 {
        let (columns, mut total) = (self.triangle.columns(), self.triangle.leftover);
        for (unknowns, side) in solution.iter().zip(&columns[self.size()..]) {
            let mut residuals = side.clone();
            columns.iter().zip(unknowns).for_each(|(column, unknown)| add_scaled(&mut residuals, -unknown, column));
            total += dot(&residuals, &residuals);
        }
        total / self.rows() / solution.len() as f64
    }

    /// A solution as coefficients of the terms themselves, with the intercepts that take it through the means.
    pub(super) fn sums(&self, solution: &[Vec<f64>]) -> Responses {
        let mut coefficients = Vec::new();
        for (unknowns, mean) in solution.iter().zip(&self.means[self.size()..]) {
            let slope = |(unknown, gain): (&f64, &f64)| (unknown * gain).clamp(-CEILING, CEILING) + 0.0;
            let slopes: Vec<f64> = unknowns.iter().zip(&self.gains).map(slope).collect();
            coefficients.push(mean - dot(&slopes, &self.means));
            coefficients.extend(slopes);
        }
        Responses { coefficients, ..self.zero.clone() }
    }
}
