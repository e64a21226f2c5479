//! The lasso by coordinate descent: each coefficient in turn takes its best value with the others held still.
//!
//! That value is the least-squares one, moved towards 0 by the penalty and stopped there: the soft threshold.
//! Where terms are much alike, as powers are, that alone would zigzag for thousands of sweeps. So each sweep ends with
//! a Newton step on the coefficients that are not 0, for which the loss is a plain bowl while their signs hold.

use super::problem::Problem;
use super::triangle::Triangle;
use crate::numeric::{add_scaled, dot, extent};

/// With more coefficients in use, a Newton step would take too long.
const MAX_NEWTON_TERMS: usize = 150;
/// It has converged when a sweep gains less than this share of the loss at w = 0.
const TOLERANCE: f64 = 1e-13;

pub(super) struct Lasso {
    /// Of R, and then of Qᵀy.
    columns: Vec<Vec<f64>>,
    /// The penalty on each unknown at α = 1, on the scale of half the summed squares.
    prices: Vec<f64>,
    pub alpha: f64,
    /// The unknowns of each sum.
    pub solution: Vec<Vec<f64>>,
}

fn soft_threshold(value: f64, threshold: f64) -> f64 {
    (value.abs() - threshold).max(0.0).copysign(value)
}

impl Lasso {
    pub(super) const MAX_SWEEPS: usize = 1_000;

    pub(super) fn new(problem: &Problem, alpha: f64) -> Self {
        let prices = problem.gains.iter().map(|gain| gain * problem.rows()).collect();
        let solution = vec![vec![0.0; problem.size()]; problem.outputs()];
        Self { columns: problem.triangle.columns(), prices, alpha, solution }
    }

    /// The least and the most α, above 0, that it takes to hold a term at 0 while the others are there.
    /// At the most, every coefficient is 0.
    pub(super) fn holding_range(&self) -> [f64; 2] {
        let (terms, sides) = self.columns.split_at(self.prices.len());
        let pulls = sides
            .iter()
            .flat_map(|side| terms.iter().zip(&self.prices).map(|(term, price)| dot(term, side).abs() / price));
        extent(&pulls.filter(|&pull| pull > 0.0).collect::<Vec<_>>())
    }

    /// False, with nothing changed, once there is no more to gain.
    pub(super) fn sweep(&mut self) -> bool {
        let mut has_gained = false;
        for sum in 0..self.solution.len() {
            let (side, mut unknowns) = (&self.columns[self.prices.len() + sum], self.solution[sum].clone());
            let mut residuals = side.clone();
            (self.columns.iter().zip(&unknowns))
                .for_each(|(column, unknown)| add_scaled(&mut residuals, -unknown, column));
            let before = self.loss(&unknowns, &residuals);
            self.descend(&mut unknowns, &mut residuals);
            while self.newton_step(&mut unknowns, &mut residuals) {}
            if before - self.loss(&unknowns, &residuals) > TOLERANCE * dot(side, side) {
                (self.solution[sum], has_gained) = (unknowns, true);
            }
        }
        has_gained
    }

    fn loss(&self, unknowns: &[f64], residuals: &[f64]) -> f64 {
        let penalties = unknowns.iter().zip(&self.prices).map(|(unknown, price)| unknown.abs() * price * self.alpha);
        dot(residuals, residuals) / 2.0 + penalties.sum::<f64>()
    }

    fn descend(&self, unknowns: &mut [f64], residuals: &mut [f64]) {
        for ((unknown, column), price) in unknowns.iter_mut().zip(&self.columns).zip(&self.prices) {
            let square = dot(column, column);
            if square > 0.0 {
                let best = soft_threshold(dot(column, residuals) + square * *unknown, self.alpha * price) / square;
                add_scaled(residuals, *unknown - best, column);
                *unknown = best;
            }
        }
    }

    /// Heads for the bottom of the bowl. True if a coefficient reached 0 on the way, where the step stops.
    fn newton_step(&self, unknowns: &mut [f64], residuals: &mut [f64]) -> bool {
        let active: Vec<usize> = (0..unknowns.len()).filter(|&j| unknowns[j] != 0.0).collect();
        if active.len() > MAX_NEWTON_TERMS {
            return false;
        }
        let mut columns: Vec<Vec<f64>> = active.iter().map(|&j| self.columns[j].clone()).collect();
        let downhill =
            |&j: &usize| dot(&self.columns[j], residuals) - (self.alpha * self.prices[j]).copysign(unknowns[j]);
        let mut step: Vec<f64> = active.iter().map(downhill).collect();
        // A little damping gives the bowl a bottom even where terms are collinear.
        let damping: Vec<f64> = columns.iter().map(|column| 1e-8 * dot(column, column).sqrt()).collect();
        let mut curvature = Triangle::diagonal(&damping, 0);
        curvature.absorb(&mut columns);
        curvature.solve_normal(&mut step);

        let (mut share, mut stopper) = (1.0, None);
        for (&j, change) in active.iter().zip(&step) {
            if (0.0..share).contains(&(-unknowns[j] / change)) {
                (share, stopper) = (-unknowns[j] / change, Some(j));
            }
        }
        for (&j, change) in active.iter().zip(&step) {
            let change = if stopper == Some(j) { -unknowns[j] } else { share * change };
            unknowns[j] += change;
            add_scaled(residuals, -change, &self.columns[j]);
        }
        stopper.is_some()
    }
}
