//! How much work a fit may do, and when its rounds end. Counting work, not time, keeps fits repeatable.

use super::Problem;

/// Past this C × K, rounding swamps the curvature that a Newton step relies on.
const STIFFEST: f64 = 1e8;

pub(super) struct Budget {
    rows: usize,
    /// How many more visits to a row may be made.
    visits: f64,
    steps: usize,
    round_steps: usize,
    may_use_newton: bool,
}

impl Budget {
    /// `largest` is the largest K(x, x).
    pub(super) fn new(problem: &Problem, largest: f64) -> Self {
        let count = problem.targets.len() as f64;
        let stiffness = problem.bounds.iter().map(|[low, high]| (high - low) * largest).sum::<f64>() / count;
        // A fit that may take Newton steps gets there in the end, and one too stiff for them seldom does.
        let patience = if stiffness < STIFFEST {
            4.0
        } else if stiffness.is_finite() {
            0.25
        } else {
            1.0
        };
        let visits = patience * ((2e5 * count).min(1e8) + 8.0 * count * count);
        Self { rows: problem.targets.len(), visits, steps: 0, round_steps: 0, may_use_newton: stiffness < STIFFEST }
    }

    pub(super) fn spend_on_step(&mut self, active_rows: usize) {
        self.visits -= active_rows as f64 + 30.0;
        self.steps += 1;
        self.round_steps += 1;
    }

    pub(super) fn spend_on_newton(&mut self, multiplications: usize) {
        self.visits -= multiplications as f64 / 4.0;
    }

    /// Pays for bringing every row up to date with those that have moved, and begins a round.
    pub(super) fn spend_on_round(&mut self, moved_rows: usize) {
        self.visits -= (self.rows * (4 + moved_rows / 4)) as f64;
        self.round_steps = 0;
    }

    pub(super) fn round_is_over(&self) -> bool {
        self.round_steps >= (self.rows / 8).clamp(30, 500)
    }

    /// An ordinary fit takes about one step for each row. One that has taken many more is zigzagging.
    pub(super) fn newton_is_due(&self) -> bool {
        self.may_use_newton && self.steps > (4 * self.rows).min(self.rows + 1_000)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.visits < 0.0
    }
}
