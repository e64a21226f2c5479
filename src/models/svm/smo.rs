//! Sequential minimal optimisation: solve the dual problem two rows at a time.
//!
//! Write βᵢ = yᵢαᵢ, so that f(x) = Σ βᵢ K(xᵢ, x) + b. Classification and regression are then one problem:
//!
//! maximise Σ tᵢβᵢ − ε Σ |βᵢ| − ½ Σ Σ βᵢβⱼ Kᵢⱼ, with Σ βᵢ = 0 and each βᵢ within its bounds.
//!
//! A class has t = ±1, ε = 0 and β between 0 and ±C; a value to regress on has β between −C and C.
//! A step raises the β with the steepest slope, and lowers by as much the partner that gains most
//! (second-order selection). The optimum is reached when no pair's slopes differ by `tol`.
//!
//! Steps come in rounds. Rows that press firmly against a bound sit a round out ("shrinking").

use super::kernel::Gram;
use super::newton::{Free, newton_step};
use crate::numeric::add_scaled;

/// Past this C × K, rounding swamps the curvature that a Newton step relies on.
const STIFFEST: f64 = 1e8;
/// A round ends when this many rows have moved, so that their kernel rows are all still cached.
const ROUND_ROWS: usize = 128;
/// Stands in for a curvature that is zero or negative, as a share of the largest K.
const FLATTEST: f64 = 1e-14;
/// A hard margin is given up once it is proved narrower than this share of the data's spread.
const NARROWEST_MARGIN: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Running,
    Converged,
    /// No hard margin exists, or only a hair's breadth.
    Inseparable,
    /// The budget of work ran out, or the precision did.
    GaveUp,
}

pub struct Problem {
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

pub struct Solver {
    pub problem: Problem,
    pub gram: Gram,
    pub betas: Vec<f64>,
    pub status: Status,
    /// By how much the worst pair's slopes differ.
    pub gap: f64,
    /// tᵢ − Σ βⱼ Kᵢⱼ when the round began.
    settled: Vec<f64>,
    /// The rows that have moved since, each with its β then.
    moved: Vec<(usize, f64)>,
    active: Vec<Active>,
    steepest: usize,
    steps: usize,
    round_steps: usize,
    may_use_newton: bool,
    /// Whether the latest step ended with a Newton step.
    pub used_newton: bool,
    /// The largest K(x, x), against which curvatures are small or not.
    largest: f64,
    /// How many more visits to a row may be made. Counting work, not time, keeps fits repeatable.
    budget: f64,
}

impl Solver {
    pub fn new(problem: Problem, gram: Gram) -> Self {
        let count = problem.targets.len() as f64;
        let largest = gram.diagonal.iter().fold(1e-280, |top: f64, value| top.max(value.abs()));
        let stiffness = problem.bounds.iter().map(|[low, high]| (high - low) * largest).sum::<f64>() / count;
        // A fit that may take Newton steps gets there in the end, and one too stiff for them seldom does.
        let patience = if stiffness < STIFFEST {
            4.0
        } else if stiffness.is_finite() {
            0.25
        } else {
            1.0
        };
        let mut solver = Self {
            may_use_newton: stiffness < STIFFEST,
            betas: vec![0.0; problem.targets.len()],
            settled: problem.targets.clone(),
            status: Status::Running,
            gap: 0.0,
            moved: Vec::new(),
            active: Vec::new(),
            steepest: 0,
            steps: 0,
            round_steps: 0,
            used_newton: false,
            largest,
            budget: patience * ((2e5 * count).min(1e8) + 8.0 * count * count),
            problem,
            gram,
        };
        solver.begin_round();
        solver
    }

    /// Optimises one pair and returns it, unless the objective proves to have no maximum.
    pub fn step(&mut self) -> Option<[usize; 2]> {
        let up = self.active[self.steepest];
        self.gram.fetch(up.row);
        let partner = self.partner(&up);
        let down = self.active[partner];
        let (i, j) = (up.row, down.row);
        self.gram.fetch(j);

        let (ceiling, floor) = (self.limits(i)[1], self.limits(j)[0]);
        let (room_up, room_down) = (ceiling - self.betas[i], self.betas[j] - floor);
        let curvature = self.curvature(&up, &down, self.gram.kernel_row(i));
        let slope = (up.residual + up.rise) - (down.residual + down.fall);
        let amount = (slope / curvature).min(room_up).min(room_down);
        let unbounded = room_up.min(room_down).is_infinite() && curvature == FLATTEST * self.largest;
        if unbounded || amount > 1e100 {
            self.status = Status::Inseparable;
            return None;
        }
        self.set(self.steepest, if amount == room_up { ceiling } else { self.betas[i] + amount });
        self.set(partner, if amount == room_down { floor } else { self.betas[j] - amount });

        let (k_i, k_j) = (self.gram.kernel_row(i), self.gram.kernel_row(j));
        self.active.iter_mut().for_each(|row| row.residual -= amount * (k_i[row.row] - k_j[row.row]));
        self.find_steepest();

        self.budget -= self.active.len() as f64 + 30.0;
        (self.steps, self.round_steps, self.used_newton) = (self.steps + 1, self.round_steps + 1, false);
        let round_length = (self.betas.len() / 8).clamp(30, 500);
        if self.gap < self.problem.tolerance || self.moved.len() >= ROUND_ROWS {
            self.begin_round();
        } else if self.round_steps >= round_length {
            // An ordinary fit takes about one step for each row.
            if self.may_use_newton && self.steps > (4 * self.betas.len()).min(self.betas.len() + 1_000) {
                self.settle_free_rows();
            }
            self.begin_round();
        }
        Some([i, j])
    }

    /// How far a β can go in one move. |β| has a corner at zero, which stops it as a bound does.
    fn limits(&self, row: usize) -> [f64; 2] {
        let (beta, [low, high]) = (self.betas[row], self.problem.bounds[row]);
        [if beta > 0.0 { 0.0 } else { low }, if beta < 0.0 { 0.0 } else { high }]
    }

    #[inline(never)]
    fn settle_free_rows(&mut self) {
        let mut free = Vec::new();
        for &Active { row, residual, rise, fall, .. } in &self.active {
            if rise == fall && self.moved.iter().any(|&(moved, _)| moved == row) {
                free.push(Free { row, beta: self.betas[row], limits: self.limits(row), slope: residual + rise });
            }
        }
        self.budget -= newton_step(&mut free, &self.gram, 100.0 * FLATTEST * self.largest) as f64 / 4.0;
        for Free { row, beta, .. } in free {
            self.used_newton |= beta != self.betas[row];
            self.betas[row] = beta;
        }
    }

    /// The squared distance between two rows in the kernel's space.
    #[inline]
    fn curvature(&self, a: &Active, b: &Active, kernel_row_of_a: &[f64]) -> f64 {
        let curvature = a.diagonal + b.diagonal - 2.0 * kernel_row_of_a[b.row];
        if curvature > FLATTEST * self.largest { curvature } else { FLATTEST * self.largest }
    }

    /// The row to lower: the one with the largest gain, slope² / curvature.
    fn partner(&self, up: &Active) -> usize {
        let (kernel_row, top) = (self.gram.kernel_row(up.row), up.residual + up.rise);
        let (mut partner, mut most) = (0, 0.0);
        for (place, down) in self.active.iter().enumerate() {
            let slope = top - (down.residual + down.fall);
            let curvature = self.curvature(up, down, kernel_row);
            if slope * slope.abs() > most * curvature {
                (partner, most) = (place, slope * slope / curvature);
            }
        }
        partner
    }

    /// Returns the steepest slope up, and the gentlest down.
    fn find_steepest(&mut self) -> [f64; 2] {
        let (mut top, mut bottom) = (f64::NEG_INFINITY, f64::INFINITY);
        for (place, row) in self.active.iter().enumerate() {
            if row.residual + row.rise > top {
                (self.steepest, top) = (place, row.residual + row.rise);
            }
            if row.residual + row.fall < bottom {
                bottom = row.residual + row.fall;
            }
        }
        self.gap = top - bottom;
        [top, bottom]
    }

    fn set(&mut self, place: usize, beta: f64) {
        let Active { row, residual, .. } = self.active[place];
        if self.moved.iter().all(|&(moved, _)| moved != row) {
            self.moved.push((row, self.betas[row]));
        }
        self.betas[row] = beta;
        self.active[place] = self.activate(row, residual);
    }

    fn activate(&self, row: usize, residual: f64) -> Active {
        let (beta, [low, high], epsilon) = (self.betas[row], self.problem.bounds[row], self.problem.epsilon);
        let toward_zero = |shrinks: bool| if shrinks { epsilon } else { -epsilon };
        let rise = if beta < high { toward_zero(beta < 0.0) } else { f64::NEG_INFINITY };
        let fall = if beta > low { -toward_zero(beta > 0.0) } else { f64::INFINITY };
        Active { row, diagonal: self.gram.diagonal[row], residual, rise, fall }
    }

    /// Brings every row up to date, decides whether to go on, and picks the rows that could be in a pair.
    #[inline(never)]
    fn begin_round(&mut self) {
        self.settled = self.residuals();
        self.budget -= (self.betas.len() * (4 + self.moved.len() / 4)) as f64;
        self.moved.clear();
        self.round_steps = 0;
        self.active = (0..self.betas.len()).map(|row| self.activate(row, self.settled[row])).collect();
        let [top, bottom] = self.find_steepest();
        if self.gap < self.problem.tolerance {
            self.status = if self.is_lost_in_rounding() { Status::GaveUp } else { Status::Converged };
        } else if self.margin_is_hopeless() {
            self.status = Status::Inseparable;
        } else if self.budget < 0.0 || !self.gap.is_finite() {
            self.status = Status::GaveUp;
        } else {
            self.active.retain(|row| row.residual + row.rise >= bottom || row.residual + row.fall <= top);
            self.find_steepest();
        }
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
    pub fn residuals(&self) -> Vec<f64> {
        let mut residuals = self.settled.clone();
        for &(row, before) in &self.moved {
            add_scaled(&mut residuals, before - self.betas[row], self.gram.kernel_row(row));
        }
        residuals
    }

    /// The b that puts the rows between their bounds on the margin; with none, the middle of its range.
    pub fn bias(&self, residuals: &[f64]) -> f64 {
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
