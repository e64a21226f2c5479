//! With a large C, SMO can zigzag for millions of steps among a few rows on the margin. Newton's
//! method settles those rows together, and SMO goes on from there.

use crate::models::svm::kernel::Gram;
use crate::numeric::{cholesky, cholesky_solve};

/// Multiplications that one Newton step may spend.
const EFFORT: usize = 1_000_000;

/// A row whose β is strictly between its limits, and whose kernel row is cached.
pub(super) struct Free {
    pub row: usize,
    pub beta: f64,
    pub limits: [f64; 2],
    /// Of the objective.
    pub slope: f64,
}

/// Heads for the best βs with the same sum. A row that meets a limit on the way stays there, and
/// the others set off again. Returns the multiplications spent.
#[inline(never)]
pub(super) fn newton_step(mut free: &mut [Free], gram: &Gram, ridge: f64) -> usize {
    let mut effort = 0;
    while free.len() > 1 && effort < EFFORT {
        // The last row takes up what the others gain, so the sum needs no constraint.
        let size = free.len() - 1;
        let (last, mut curvatures, mut moves) = (&free[size], Vec::new(), Vec::new());
        for (place, a) in free[..size].iter().enumerate() {
            let (own, shared) = (gram.kernel_row(a.row), gram.kernel_row(last.row));
            curvatures
                .extend(free[..size].iter().map(|b| own[b.row] - own[last.row] - shared[b.row] + shared[last.row]));
            curvatures[place * (size + 1)] += ridge;
            moves.push(a.slope - last.slope);
        }
        effort += size * size * (size / 6 + 4);
        if !cholesky(&mut curvatures, size) {
            break;
        }
        cholesky_solve(&curvatures, &mut moves);
        moves.push(-moves.iter().sum::<f64>());

        let (mut share, mut blocked) = (1.0, None);
        for (place, (a, &by)) in free.iter().zip(&moves).enumerate() {
            let limit = a.limits[usize::from(by > 0.0)];
            if (limit - a.beta).abs() < share * by.abs() {
                (share, blocked) = ((limit - a.beta) / by, Some((place, limit)));
            }
        }
        for (place, by) in moves.iter().enumerate() {
            let Free { row, beta, limits: [low, high], .. } = &mut free[place];
            *beta = (*beta + share * by).max(*low).min(*high);
            let kernel_row = gram.kernel_row(*row);
            free.iter_mut().for_each(|other| other.slope -= share * by * kernel_row[other.row]);
        }
        let Some((place, limit)) = blocked else { break };
        free[place].beta = limit;
        free.swap(place, size);
        free = &mut free[..size];
    }
    effort
}
