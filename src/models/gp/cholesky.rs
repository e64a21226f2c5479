//! The Cholesky factor L of B = I + √W K √W, built a few rows at a time.
//!
//! The first rows of L are the factor for the first rows of the table, so the work can stop and go on anywhere.

use std::rc::Rc;

use wide::f64x8;

use crate::numeric::{add_scaled, long_dot};

/// How many systems are solved side by side.
pub(super) const BATCH: usize = 8;

/// The lower triangle, row by row.
#[derive(Clone, Default)]
pub(super) struct Cholesky(Vec<Rc<[f64]>>);

impl Cholesky {
    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    pub(super) fn first(&self, rows: usize) -> Self {
        Self(self.0[..rows].to_vec())
    }

    pub(super) fn diagonal(&self, row: usize) -> f64 {
        self.0[row][row]
    }

    /// Adds the next batch of rows. `roots` is all of √W, and `kernel_row(i)` is row i of K up to its diagonal.
    pub(super) fn grow(&mut self, roots: &[f64], kernel_row: &mut dyn FnMut(usize) -> Vec<f64>) {
        let done = self.size();
        let mut rows: Vec<Vec<f64>> = (done..roots.len().min(done + BATCH)).map(kernel_row).collect();
        let mut batch = vec![[0.0; BATCH]; done];
        for (place, row) in rows.iter_mut().enumerate() {
            row.iter_mut().zip(roots).for_each(|(entry, root)| *entry *= root * roots[done + place]);
            batch.iter_mut().zip(&*row).for_each(|(column, &entry)| column[place] = entry);
        }
        self.solve_batch(&mut batch, 1e-30);
        for (place, mut row) in rows.into_iter().enumerate() {
            let last = done + place;
            row.iter_mut().zip(&batch).for_each(|(entry, column)| *entry = column[place]);
            self.solve_from(done, &mut row[..last]);
            // What is left of the diagonal is a variance, which only rounding could take below 0.
            row[last] = (1.0 + (row[last] - long_dot(&row[..last], &row[..last])).max(0.0)).sqrt();
            self.0.push(row.into());
        }
    }

    /// Forward substitution: replaces b with L⁻¹ b.
    pub(super) fn solve_lower(&self, b: &mut [f64]) {
        self.solve_from(0, b);
    }

    /// The same, with so many entries already solved.
    #[inline(never)]
    pub(super) fn solve_from(&self, solved: usize, b: &mut [f64]) {
        for (i, row) in self.0[..b.len()].iter().enumerate().skip(solved) {
            b[i] = (b[i] - long_dot(&row[..i], &b[..i])) / row[i];
        }
    }

    /// Back substitution: replaces b with L⁻ᵀ b.
    pub(super) fn solve_upper(&self, b: &mut [f64]) {
        for (i, row) in self.0[..b.len()].iter().enumerate().rev() {
            let value = b[i] / row[i];
            b[i] = value;
            add_scaled(&mut b[..i], -value, row);
        }
    }

    /// Replaces b with (K + W⁻¹)⁻¹ W⁻½ b, which is √W B⁻¹ b.
    pub(super) fn solve_weighted(&self, roots: &[f64], b: &mut [f64]) {
        self.solve_lower(b);
        self.solve_upper(b);
        b.iter_mut().zip(roots).for_each(|(entry, root)| *entry *= root);
    }

    /// Forward substitution for a batch of right-hand sides, each of whose entries may be moved by `negligible`.
    /// Under a short length scale most of a solution is then 0, and costs nothing.
    #[inline(never)]
    pub(super) fn solve_batch(&self, b: &mut [[f64; BATCH]], negligible: f64) {
        let (mut places, mut solved): (Vec<usize>, Vec<f64x8>) =
            (Vec::with_capacity(b.len()), Vec::with_capacity(b.len()));
        // Two rows at a time, so that each solved entry is fetched half as often.
        for (pair, (rows, entries)) in self.0[..b.len()].chunks(2).zip(b.chunks_mut(2)).enumerate() {
            let (upper, lower) = (&rows[0][..], &rows[rows.len() - 1][..rows[0].len()]);
            let mut rests = [entries[0], entries[entries.len() - 1]].map(f64x8::from);
            for (&k, &values) in places.iter().zip(&solved) {
                rests[0] -= values * f64x8::splat(upper[k]);
                rests[1] -= values * f64x8::splat(lower[k]);
            }
            for (place, entries) in entries.iter_mut().enumerate() {
                let i = 2 * pair + place;
                *entries = [0.0; BATCH];
                if rests[place].abs().simd_gt(f64x8::splat(negligible)).any() {
                    let values = rests[place] * f64x8::splat(rows[place][i].recip());
                    rests[1] -= values * f64x8::splat(lower[2 * pair]);
                    *entries = values.to_array();
                    places.push(i);
                    solved.push(values);
                }
            }
        }
    }
}
