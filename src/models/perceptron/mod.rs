//! The perceptron: a line that is turned by each mistake.
//!
//! f(x) = w·x + b, and the classes are y = +1 and −1
//!
//! Start from w = 0 and b = 0, and visit the rows in order. A row with y·f(x) ≤ 0 is a mistake, and moves the line:
//!
//! w ← w + η·y·x and b ← b + η·y
//!
//! Stop after a pass with no mistake, which comes if any line separates the classes (Novikoff's theorem). If none does,
//! the line never settles, and the pocket keeps the best one seen. With more classes, each has a line against the rest.

mod pocket;
mod show;
mod show_working;
#[cfg(test)]
mod tests;
mod train;

use std::rc::Rc;

use pocket::Pocket;

use super::sums::{Responses, Terms};
use crate::core::show::{Explanation, Focus, Loss, Risk, Shape, View, Working};
use crate::core::{Algorithm, Estimator, Literal, Model, Param, Plane, ScoreKind, Stored, Training, settings};
use crate::data::{Accepts, Dataset, MAX_ROWS, Task};
use crate::numeric::dot;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message};

/// The pocket tests every row after every mistake, so its time grows with the square of the rows.
const MAX_POCKET_ROWS: usize = 5_000;
/// The first updates are kept, to be listed.
const LISTED_UPDATES: usize = 20;

pub(crate) const PERCEPTRON: Algorithm = Algorithm {
    name: "perceptron",
    family: "linear",
    starter: "sums",
    regresses: false,
    target_range: None,
    ignores_units: false,
    is_formula: true,
    has_rules: false,
    scores: ScoreKind::DecisionValues,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

settings! {
    struct Settings {
        /// The most passes over the rows.
        epochs: usize = Param::integer("epochs", 100, 1, 10_000).slider(1.0, 1_000.0).log(),
        pocket: bool = Param::flag("pocket", false),
        /// η
        rate: f64 = Param::real("learningRate", 1.0, 1e-9, 1e9).slider(0.01, 10.0).log(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn row_limit(&self) -> usize {
        if self.pocket { MAX_POCKET_ROWS } else { MAX_ROWS }
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        let terms = Terms::linear(data.width());
        // From w = 0 the rate only scales the weights, so it does not change how sure they look.
        let lines = Responses { unit: self.rate, ..Responses::new(data, terms) };
        let count = lines.positives().len();
        Ok(Box::new(Perceptron {
            pocket: self.pocket.then(|| Pocket { lines: lines.clone(), errors: vec![f64::INFINITY; count] }),
            lines,
            settings: self.clone(),
            next_row: 0,
            mistakes: vec![vec![0; count]],
            turned: Vec::new(),
            updates: Vec::new(),
            status: Status::Running,
        }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Running,
    Converged,
    OutOfPasses,
    /// Out of passes with w = 0 and b = 0, which was then settled for the larger class.
    Cancelled,
}

#[derive(Clone)]
struct Update {
    row: usize,
    line: usize,
    /// b and then w, afterwards.
    weights: Vec<f64>,
}

#[derive(Clone)]
struct Perceptron {
    settings: Settings,
    lines: Responses,
    pocket: Option<Pocket>,
    next_row: usize,
    /// By pass, and then by line.
    mistakes: Vec<Vec<u32>>,
    /// The lines that the latest row was a mistake for.
    turned: Vec<usize>,
    updates: Vec<Update>,
    status: Status,
}

/// y·(w·x + b) ≤ 0
#[inline(always)]
fn is_mistake(weights: &[f64], x: &[f64], y: f64) -> bool {
    y * (dot(&weights[1..], x) + weights[0]) <= 0.0
}

/// w ← w + step·x and b ← b + step
#[inline(always)]
fn turn(weights: &mut [f64], x: &[f64], step: f64) {
    weights[0] += step;
    weights[1..].iter_mut().zip(x).for_each(|(weight, cell)| *weight += step * cell);
}

impl Perceptron {
    /// η·y, times the row's weight.
    fn step(&self, line: usize, row: usize) -> f64 {
        self.settings.rate * self.lines.target(line, row) * self.lines.data.weights[row]
    }

    /// Turns each line that has this row on its wrong side.
    #[inline]
    fn visit(&mut self, row: usize) {
        let size = self.lines.terms.count();
        for line in 0..self.lines.positives().len() {
            let (x, own) = (self.lines.data.row(row), line * size..(line + 1) * size);
            if is_mistake(&self.lines.coefficients[own.clone()], x, self.lines.target(line, row)) {
                let step = self.step(line, row);
                turn(&mut self.lines.coefficients[own], x, step);
                self.record(line, row);
            }
        }
    }

    fn record(&mut self, line: usize, row: usize) {
        let (size, pass) = (self.lines.terms.count(), self.mistakes.len() - 1);
        let weights = &self.lines.coefficients[line * size..][..size];
        self.mistakes[pass][line] += 1;
        self.turned.push(line);
        if self.updates.len() < LISTED_UPDATES {
            self.updates.push(Update { row, line, weights: weights.to_vec() });
        }
        if let Some(pocket) = &mut self.pocket {
            pocket.keep_if_better(line, weights);
        }
    }

    /// The lines that it predicts with.
    fn answer(&self) -> &Responses {
        self.pocket.as_ref().map_or(&self.lines, |pocket| &pocket.lines)
    }
}

impl Predictor for Perceptron {
    fn task(&self) -> Task {
        self.lines.task()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.answer().scores(row, out);
    }

    fn confidence(&self, row: &[f64], scores: &[f64]) -> f64 {
        self.answer().confidence(row, scores)
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.answer().paint(canvas);
    }
}

impl Model for Perceptron {
    fn summary(&self) -> Value {
        show::summary(self)
    }

    fn notes(&self) -> Vec<Message> {
        match self.status {
            Status::Running | Status::Converged => Vec::new(),
            _ if self.pocket.is_some() => vec![message!("perceptron.pocketed", passes: self.mistakes.len())],
            _ => vec![message!("perceptron.notConverged", passes: self.mistakes.len())],
        }
    }

    fn risk(&self) -> Risk<'_> {
        Risk { minimises: Some(Loss::Perceptron), remark: Some(message!("losses.remark.mistakes")), ..Risk::default() }
    }

    fn bytes(&self) -> usize {
        let lines = self.lines.positives().len();
        8 * (self.lines.terms.count() * (2 * lines + LISTED_UPDATES) + self.mistakes.len() * (3 + lines))
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Parameters(self.lines.coefficients.len()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        self.answer().explain(row)
    }

    fn overlay(&self, plane: &Plane, _focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane)
    }

    fn views(&self, _focus: Focus) -> Vec<View> {
        show::views(self)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }
}
