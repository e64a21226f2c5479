//! The QR factorisation of a least-squares problem, by Householder reflections, a block of rows at a time.

use crate::numeric::{add_scaled, dot};

/// R and Qᵀy, side by side. For any w, ‖y − Φw‖² = ‖Qᵀy − Rw‖² + `leftover`.
#[derive(Clone)]
pub(super) struct Triangle {
    /// Each has a cell for each unknown, and then one for each right-hand side.
    rows: Vec<Vec<f64>>,
    outputs: usize,
    pub leftover: f64,
}

impl Triangle {
    /// The problem whose only rows say that each unknown, times its entry here, should be 0.
    pub(super) fn diagonal(entries: &[f64], outputs: usize) -> Self {
        let mut rows = vec![vec![0.0; entries.len() + outputs]; entries.len()];
        entries.iter().enumerate().for_each(|(j, &entry)| rows[j][j] = entry);
        Self { rows, outputs, leftover: 0.0 }
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len()
    }

    /// An unknown's column of R or, after those, a right-hand side.
    pub(super) fn column(&self, j: usize) -> Vec<f64> {
        self.rows.iter().map(|row| row[j]).collect()
    }

    pub(super) fn columns(&self) -> Vec<Vec<f64>> {
        (0..self.size() + self.outputs).map(|j| self.column(j)).collect()
    }

    /// How much of a column lies outside the span of those before it.
    pub(super) fn pivot(&self, j: usize) -> f64 {
        self.rows[j][j]
    }

    /// Adds a block of rows to the problem, given by column. Each reflection folds one column into the diagonal.
    pub(super) fn absorb(&mut self, block: &mut [Vec<f64>]) {
        for (j, row) in self.rows.iter_mut().enumerate() {
            let [below, later @ ..] = &mut block[j..] else { break };
            let square = dot(below, below);
            if square < 1e-290 {
                continue;
            }
            let length = (row[j] * row[j] + square).sqrt();
            let head = row[j] + length;
            for (cell, column) in row[j + 1..].iter_mut().zip(later) {
                let amount = (*cell + dot(below, column) / head) / length;
                *cell = amount * head - *cell;
                add_scaled(column, -amount, below);
            }
            row[j] = length;
        }
        self.leftover += block[self.size()..].iter().map(|column| dot(column, column)).sum::<f64>();
    }

    /// Takes a pivot that is only rounding for 0, and hands the rest of its row down to the later ones.
    pub(super) fn drop_pivot(&mut self, j: usize) {
        self.rows[j][j] = 0.0;
        let mut block: Vec<Vec<f64>> = self.rows[j].iter_mut().map(|cell| vec![std::mem::take(cell)]).collect();
        self.absorb(&mut block);
    }

    /// Solves Rx = b in place, for as many unknowns as b has. One without a pivot is 0.
    fn substitute_back(&self, b: &mut [f64]) {
        for (j, row) in self.rows[..b.len()].iter().enumerate().rev() {
            b[j] = if row[j] > 0.0 { (b[j] - dot(&row[j + 1..], &b[j + 1..])) / row[j] } else { 0.0 };
        }
    }

    /// Solves RᵀRx = b in place.
    pub(super) fn solve_normal(&self, b: &mut [f64]) {
        for (j, row) in self.rows.iter().enumerate() {
            let solved = if row[j] > 0.0 { b[j] / row[j] } else { 0.0 };
            add_scaled(&mut b[j + 1..], -solved, &row[j + 1..]);
            b[j] = solved;
        }
        self.substitute_back(b);
    }

    /// For each right-hand side, the best values of the first `count` unknowns with the rest at 0.
    /// Where many are equally good it is the shortest, x = Rᵀ(RRᵀ)⁻¹b.
    pub(super) fn solve(&self, count: usize) -> Vec<Vec<f64>> {
        let kept: Vec<&Vec<f64>> = (0..count).filter(|&j| self.pivot(j) > 0.0).map(|j| &self.rows[j]).collect();
        let transposed = (kept.len() < count).then(|| {
            let mut transposed = Self::diagonal(&vec![0.0; kept.len()], 0);
            transposed.absorb(&mut kept.iter().map(|row| row[..count].to_vec()).collect::<Vec<_>>());
            transposed
        });
        let solve_for = |side: usize| {
            let (mut b, mut x): (Vec<f64>, _) = (kept.iter().map(|row| row[side]).collect(), vec![0.0; self.size()]);
            if let Some(transposed) = &transposed {
                transposed.solve_normal(&mut b);
                kept.iter().zip(b).for_each(|(row, amount)| add_scaled(&mut x[..count], amount, row));
            } else {
                x[..count].copy_from_slice(&b);
                self.substitute_back(&mut x[..count]);
            }
            x
        };
        (self.size()..self.size() + self.outputs).map(solve_for).collect()
    }
}
