//! Sequential minimal optimisation: solve the dual problem two rows at a time.
//!
//! Write βᵢ = yᵢαᵢ, so that f(x) = Σ βᵢ K(xᵢ, x) + b. Classification and regression are then one problem:
//!
//! maximise Σ tᵢβᵢ − ε Σ |βᵢ| − ½ Σ Σ βᵢβⱼ Kᵢⱼ, with Σ βᵢ = 0 and each βᵢ within its bounds.
//!
//! A class has t = ±1, ε = 0 and β between 0 and ±C; a value to regress on has β between −C and C.
//!
//! Each step selects a pair that violates the optimality (KKT) conditions, and updates its two
//! βs to the best values that keep their sum. The optimum is reached when no pair's slopes differ by `tol`.
//!
//! Steps come in rounds. Between rounds the solver decides whether to stop, and rows that press firmly against a
//! bound are set aside until the next (*shrinking*). The budget ends a fit that would take too long.

mod budget;
mod newton;
mod select;
mod update;

use budget::Budget;
pub(super) use update::Move;

use super::kernel::Gram;
use crate::numeric::add_scaled;

/// A round ends when this many rows have moved, so that their kernel rows are all still cached.
const ROUND_ROWS: usize = 128;
/// Stands in for a curvature that is zero or negative, as a share of the largest K.
const FLATTEST: f64 = 1e-14;
/// A hard margin is given up once it is proved narrower than this share of the data's spread.
const NARROWEST_MARGIN: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Running,
    Converged,
    /// No hard margin exists, or only a hair's breadth.
    Inseparable,
    /// The budget of work ran out, or the precision did.
    GaveUp,
}

pub(super) struct Problem {
    pub targets: Vec<f64>,
    pub bounds: Vec<[f64; 2]>,
    pub epsilon: f64,
    pub tolerance: f64,
}

/// A row that takes part in this round.
#[derive(Clone, Copy)]
struct Active {
    row: usize,
    diagonal: f64,
    residual: f64,
    /// Added to the residual, these give the objective's slope as β rises and as it falls. A
    /// bound in the way makes them −∞ and +∞.
    rise: f64,
    fall: f64,
}

impl Active {
    fn slope_up(&self) -> f64 {
        self.residual + self.rise
    }

    fn slope_down(&self) -> f64 {
        self.residual + self.fall
    }

    /// Whether β is away from its bounds and from the corner of |β|, so that the two slopes are one.
    fn is_free(&self) -> bool {
        self.rise == self.fall
    }
}

pub(super) struct Solver {
    pub problem: Problem,
    pub gram: Gram,
    pub betas: Vec<f64>,
    pub status: Status,
    /// By how much the worst pair's slopes differ.
    pub gap: f64,
    /// Whether the latest step ended with a Newton step.
    pub used_newton: bool,
    pub last_move: Move,
    /// tᵢ − Σ βⱼ Kᵢⱼ when the round began.
    settled: Vec<f64>,
    /// The rows that have moved since, each with its β then.
    moved: Vec<(usize, f64)>,
    active: Vec<Active>,
    /// The place in `active` of the row with the steepest slope up.
    steepest: usize,
    /// The largest K(x, x), against which curvatures are small or not.
    largest: f64,
    budget: Budget,
}

impl Solver {
    pub(super) fn new(problem: Problem, gram: Gram) -> Self {
        let largest = gram.diagonal.iter().fold(1e-280, |top: f64, value| top.max(value.abs()));
        let mut solver = Self {
            betas: vec![0.0; problem.targets.len()],
            settled: problem.targets.clone(),
            status: Status::Running,
            gap: 0.0,
            used_newton: false,
            last_move: Move::default(),
            moved: Vec::new(),
            active: Vec::new(),
            steepest: 0,
            largest,
            budget: Budget::new(&problem, largest),
            problem,
            gram,
        };
        solver.begin_round();
        solver
    }

    /// Optimises one pair and returns its rows, unless the objective proves to have no maximum.
    pub(super) fn step(&mut self) -> Option<[usize; 2]> {
        let pair = self.select_pair();
        let Some(rows) = self.update_pair(pair) else {
            self.status = Status::Inseparable;
            return None;
        };
        self.find_steepest();
        self.budget.spend_on_step(self.active.len());

        self.used_newton = false;
        if self.gap < self.problem.tolerance || self.moved.len() >= ROUND_ROWS {
            self.begin_round();
        } else if self.budget.round_is_over() {
            if self.budget.newton_is_due() {
                self.update_free_rows();
            }
            self.begin_round();
        }
        Some(rows)
    }

    /// Brings every row up to date, and decides whether to go on.
    #[inline(never)]
    fn begin_round(&mut self) {
        self.settled = self.residuals();
        self.budget.spend_on_round(self.moved.len());
        self.moved.clear();
        self.active = (0..self.betas.len()).map(|row| self.activate(row, self.settled[row])).collect();
        let slopes = self.find_steepest();
        if self.gap < self.problem.tolerance {
            self.status = if self.is_lost_in_rounding() { Status::GaveUp } else { Status::Converged };
        } else if self.margin_is_hopeless() {
            self.status = Status::Inseparable;
        } else if self.budget.is_spent() || !self.gap.is_finite() {
            self.status = Status::GaveUp;
        } else {
            self.shrink(slopes);
        }
    }

    fn activate(&self, row: usize, residual: f64) -> Active {
        let (beta, [low, high], epsilon) = (self.betas[row], self.problem.bounds[row], self.problem.epsilon);
        let toward_zero = |shrinks: bool| if shrinks { epsilon } else { -epsilon };
        let rise = if beta < high { toward_zero(beta < 0.0) } else { f64::NEG_INFINITY };
        let fall = if beta > low { -toward_zero(beta > 0.0) } else { f64::INFINITY };
        Active { row, diagonal: self.gram.diagonal[row], residual, rise, fall }
    }

    /// The squared distance between two rows in the kernel's space.
    #[inline]
    fn curvature(&self, a: &Active, b: &Active, kernel_row_of_a: &[f64]) -> f64 {
        let curvature = a.diagonal + b.diagonal - 2.0 * kernel_row_of_a[b.row];
        if curvature > FLATTEST * self.largest { curvature } else { FLATTEST * self.largest }
    }

    /// Whether f is the difference of terms so large that its digits mean nothing.
    fn is_lost_in_rounding(&self) -> bool {
        let total = |values: &[f64]| values.iter().map(|value| value.abs()).sum::<f64>();
        f64::EPSILON * total(&self.betas) * self.largest > 0.1 * total(&self.problem.targets) / self.betas.len() as f64
    }

    /// Any α names a point in each class's convex hull. They are 2‖w‖ / Σα apart, and no margin is wider.
    fn margin_is_hopeless(&self) -> bool {
        let is_hard_margin = matches!(self.problem.bounds[0], [0.0, f64::INFINITY] | [f64::NEG_INFINITY, 0.0]);
        let (mut total, mut norm) = (0.0, 0.0);
        for (row, beta) in self.betas.iter().enumerate() {
            total += beta.abs();
            norm += beta * (self.problem.targets[row] - self.settled[row]);
        }
        is_hard_margin && 4.0 * norm / total / total < NARROWEST_MARGIN * NARROWEST_MARGIN * self.gram.spread
    }

    /// tᵢ − Σ βⱼ Kᵢⱼ for every row.
    pub(super) fn residuals(&self) -> Vec<f64> {
        let mut residuals = self.settled.clone();
        for &(row, before) in &self.moved {
            add_scaled(&mut residuals, before - self.betas[row], self.gram.kernel_row(row));
        }
        residuals
    }

    /// The b that puts the rows between their bounds on the margin; with none, the middle of its range.
    pub(super) fn bias(&self, residuals: &[f64]) -> f64 {
        let (mut sum, mut free, mut top, mut bottom) = (0.0, 0.0, f64::NEG_INFINITY, f64::INFINITY);
        for (row, &residual) in residuals.iter().enumerate() {
            let Active { rise, fall, .. } = self.activate(row, residual);
            (top, bottom) = (top.max(residual + rise), bottom.min(residual + fall));
            if rise == fall && self.betas[row] != 0.0 {
                (sum, free) = (sum + residual + rise, free + 1.0);
            }
        }
        let middle = if bottom.is_finite() { f64::midpoint(top, bottom) } else { top };
        let bias = if free > 0.0 { sum / free } else { middle };
        // Far from the data b alone decides, so a b that is only rounding must not.
        if bias.abs() < 1e-13 * self.problem.targets[0].abs() { 0.0 } else { bias }
    }
}
