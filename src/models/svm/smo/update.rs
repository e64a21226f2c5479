//! The update of a pair. Raising βᵢ and lowering βⱼ by the same amount keeps Σ β = 0. Along that line the
//! objective is a parabola, whose top is at
//!
//! amount = (slopeᵢ − slopeⱼ) / (Kᵢᵢ + Kⱼⱼ − 2 Kᵢⱼ)
//!
//! The amount is then clipped, so that both βs stay within their bounds.

use super::newton::{Free, newton_step};
use super::{Active, FLATTEST, Solver};

/// The numbers of one update, kept to be shown. Each pair is for the row that was raised, and the one that was lowered.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Move {
    pub before: [f64; 2],
    pub slopes: [f64; 2],
    pub room: f64,
    pub amount: f64,
}

impl Solver {
    /// Moves the βs at these places in `active`, and returns their rows. `None` if the objective rises without end.
    pub(super) fn update_pair(&mut self, [raised, lowered]: [usize; 2]) -> Option<[usize; 2]> {
        let (up, down) = (self.active[raised], self.active[lowered]);
        let (i, j) = (up.row, down.row);
        let (ceiling, floor) = (self.limits(i)[1], self.limits(j)[0]);
        let (room_up, room_down) = (ceiling - self.betas[i], self.betas[j] - floor);
        let curvature = self.curvature(&up, &down, self.gram.kernel_row(i));
        let amount = ((up.slope_up() - down.slope_down()) / curvature).min(room_up).min(room_down);
        let unbounded = room_up.min(room_down).is_infinite() && curvature == FLATTEST * self.largest;
        if unbounded || amount > 1e100 {
            return None;
        }
        let (before, slopes) = ([self.betas[i], self.betas[j]], [up.slope_up(), down.slope_down()]);
        self.last_move = Move { before, slopes, room: room_up.min(room_down), amount };
        self.set(raised, if amount == room_up { ceiling } else { self.betas[i] + amount });
        self.set(lowered, if amount == room_down { floor } else { self.betas[j] - amount });

        let (k_i, k_j) = (self.gram.kernel_row(i), self.gram.kernel_row(j));
        self.active.iter_mut().for_each(|row| row.residual -= amount * (k_i[row.row] - k_j[row.row]));
        Some([i, j])
    }

    /// Moves together, by Newton's method, the free rows that have moved in this round. A new round must follow.
    #[inline(never)]
    pub(super) fn update_free_rows(&mut self) {
        let mut free = Vec::new();
        for active @ &Active { row, .. } in &self.active {
            if active.is_free() && self.moved.iter().any(|&(moved, _)| moved == row) {
                free.push(Free { row, beta: self.betas[row], limits: self.limits(row), slope: active.slope_up() });
            }
        }
        self.budget.spend_on_newton(newton_step(&mut free, &self.gram, 100.0 * FLATTEST * self.largest));
        for Free { row, beta, .. } in free {
            self.used_newton |= beta != self.betas[row];
            self.betas[row] = beta;
        }
    }

    /// How far a β can go in one move. |β| has a corner at zero, which stops it as a bound does.
    fn limits(&self, row: usize) -> [f64; 2] {
        let (beta, [low, high]) = (self.betas[row], self.problem.bounds[row]);
        [if beta > 0.0 { 0.0 } else { low }, if beta < 0.0 { 0.0 } else { high }]
    }

    fn set(&mut self, place: usize, beta: f64) {
        let Active { row, residual, .. } = self.active[place];
        if self.moved.iter().all(|&(moved, _)| moved != row) {
            self.moved.push((row, self.betas[row]));
        }
        self.betas[row] = beta;
        self.active[place] = self.activate(row, residual);
    }
}
