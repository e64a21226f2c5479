//! Working set selection, by second-order information (Fan, Chen and Lin, as in LIBSVM).
//!
//! The row to raise has the steepest slope up. The row to lower is the one with which it gains most.

use super::{Active, Solver};

impl Solver {
    /// The places in `active` of the row to raise and the row to lower. Their kernel rows are then cached.
    pub(super) fn select_pair(&mut self) -> [usize; 2] {
        let up = self.active[self.steepest];
        self.gram.fetch(up.row);
        let partner = self.partner(&up);
        self.gram.fetch(self.active[partner].row);
        [self.steepest, partner]
    }

    /// The row to lower: the one with the largest gain, slope² / curvature.
    fn partner(&self, up: &Active) -> usize {
        let (kernel_row, top) = (self.gram.kernel_row(up.row), up.slope_up());
        let (mut partner, mut most) = (0, 0.0);
        for (place, down) in self.active.iter().enumerate() {
            let slope = top - down.slope_down();
            let curvature = self.curvature(up, down, kernel_row);
            if slope * slope.abs() > most * curvature {
                (partner, most) = (place, slope * slope / curvature);
            }
        }
        partner
    }

    /// Finds the maximal violating pair, and returns its slopes: the steepest up, and the gentlest down.
    pub(super) fn find_steepest(&mut self) -> [f64; 2] {
        let (mut top, mut bottom) = (f64::NEG_INFINITY, f64::INFINITY);
        for (place, row) in self.active.iter().enumerate() {
            if row.slope_up() > top {
                (self.steepest, top) = (place, row.slope_up());
            }
            if row.slope_down() < bottom {
                bottom = row.slope_down();
            }
        }
        self.gap = top - bottom;
        [top, bottom]
    }

    /// Shrinking: keeps only the rows that could be in a violating pair, given the maximal one's slopes.
    pub(super) fn shrink(&mut self, [top, bottom]: [f64; 2]) {
        self.active.retain(|row| row.slope_up() >= bottom || row.slope_down() <= top);
        self.find_steepest();
    }
}
