//! The passes over the rows as a timeline: go on to the next mistake, and turn the line there.

use std::ops::Range;
use std::rc::Rc;

use super::{LISTED_UPDATES, Perceptron, Status, is_mistake, show, turn};
use crate::core::{Model, Progress, Training};
use crate::{Dataset, Message, Result};

/// The multiplications in one slice of work.
const SLICE: usize = 1 << 18;

/// A step is a row that was a mistake.
impl Training for Perceptron {
    fn advance(&mut self) -> Result<Progress> {
        if self.status != Status::Running {
            return Ok(Progress::Finished);
        }
        self.turned.clear();
        for _ in 0..self.slice() {
            if self.next_row == self.lines.data.rows()
                && let Some(progress) = self.end_pass()
            {
                return Ok(progress);
            }
            self.next_row += 1;
            self.visit(self.next_row - 1);
            if !self.turned.is_empty() {
                return Ok(Progress::Stepped);
            }
        }
        Ok(Progress::Working)
    }

    /// The rest of the pass, with no record kept of each update.
    fn hurry(&mut self, most: usize) -> usize {
        if self.status != Status::Running || self.pocket.is_some() || self.updates.len() < LISTED_UPDATES {
            return 0;
        }
        let (data, classes, pass) = (self.lines.data.clone(), self.lines.positives().to_vec(), self.mistakes.len() - 1);
        let rows = self.next_row..data.rows().min(self.next_row + self.slice());
        let (run, mistakes) = (Run { data: &data, rows, rate: self.settings.rate, most }, &mut self.mistakes[pass]);
        let steps;
        // One line on two columns, as on the plot, is kept in registers.
        if let ([class], &[b, x, y]) = (&classes[..], &self.lines.coefficients[..]) {
            let (mut weights, mut count) = ([b, x, y], [mistakes[0]]);
            (self.next_row, steps) = run.turn_lines(2, &[*class], &mut weights, &mut count);
            self.lines.coefficients.copy_from_slice(&weights);
            mistakes[0] = count[0];
        } else {
            (self.next_row, steps) = run.turn_lines(data.width(), &classes, &mut self.lines.coefficients, mistakes);
        }
        steps
    }

    fn progress(&self) -> f64 {
        let passes = (self.mistakes.len() - 1) as f64 + self.next_row as f64 / self.lines.data.rows() as f64;
        passes / self.settings.epochs as f64
    }

    fn caption(&self) -> Message {
        show::caption(self)
    }

    fn model(&self) -> Rc<dyn Model> {
        Rc::new(self.clone())
    }
}

impl Perceptron {
    /// The most rows to visit in one slice of work.
    fn slice(&self) -> usize {
        1 + SLICE / (1 + self.lines.coefficients.len())
    }

    /// Ends training, or begins the next pass.
    fn end_pass(&mut self) -> Option<Progress> {
        if self.mistakes[self.mistakes.len() - 1].iter().all(|&count| count == 0) {
            self.status = Status::Converged;
        } else if self.mistakes.len() < self.settings.epochs {
            self.mistakes.push(vec![0; self.lines.positives().len()]);
            self.next_row = 0;
            return None;
        } else if self.has_cancelled_against_majority() {
            (self.lines.coefficients[0], self.status) = (self.settings.rate, Status::Cancelled);
            return Some(Progress::Stepped);
        } else {
            self.status = Status::OutOfPasses;
        }
        Some(Progress::Finished)
    }

    /// With w = 0 and b = 0 every row is a tie, which the first class wins even if it is the smaller.
    fn has_cancelled_against_majority(&self) -> bool {
        let (totals, answer) = (self.lines.data.class_weights(), self.answer());
        matches!(*answer.present, [first, second] if totals[usize::from(second)] > totals[usize::from(first)])
            && answer.coefficients.iter().all(|&weight| weight == 0.0)
    }
}

/// Some rows to visit, until `most` of them have been mistakes.
struct Run<'a> {
    data: &'a Dataset,
    rows: Range<usize>,
    rate: f64,
    most: usize,
}

impl Run<'_> {
    /// Returns the next row to visit, and how many rows were mistakes.
    #[inline(always)]
    fn turn_lines(self, width: usize, classes: &[u8], weights: &mut [f64], mistakes: &mut [u32]) -> (usize, usize) {
        let (Self { data, rows, rate, most }, mut steps) = (self, 0);
        for row in rows.clone() {
            if steps == most {
                return (row, steps);
            }
            let (x, mut has_turned) = (&data.cells[row * width..][..width], false);
            for (line, &class) in classes.iter().enumerate() {
                let own = &mut weights[line * (width + 1)..][..=width];
                let y = [-1.0, 1.0][usize::from(data.targets[row] == f64::from(class))];
                if is_mistake(own, x, y) {
                    turn(own, x, rate * y * data.weights[row]);
                    (mistakes[line], has_turned) = (mistakes[line] + 1, true);
                }
            }
            steps += usize::from(has_turned);
        }
        (rows.end, steps)
    }
}
