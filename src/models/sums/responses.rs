//! Weighted sums that are the scores as they stand: a value, or each class against the rest.

use std::rc::Rc;

use super::{Polynomials, Terms, rounding};
use crate::data::{Dataset, Task};
use crate::numeric::{dot, top_two};
use crate::regions::{Canvas, Grid, Predictor, Surfaces};

#[derive(Clone)]
pub(crate) struct Responses {
    pub data: Rc<Dataset>,
    pub terms: Rc<Terms>,
    /// What each column is measured from before it is raised to a power.
    pub centres: Vec<f64>,
    /// The classes that have rows.
    pub present: Vec<u8>,
    /// For each sum, its intercept and then its coefficients.
    pub coefficients: Vec<f64>,
    /// The size of a response that counts as fairly sure.
    pub unit: f64,
}

impl Responses {
    /// With every coefficient at 0.
    pub(crate) fn new(data: Rc<Dataset>, terms: Terms) -> Self {
        let (centres, present) = (vec![0.0; data.width()], data.present_classes());
        let mut zero = Self { data, terms: Rc::new(terms), centres, present, coefficients: Vec::new(), unit: 1.0 };
        let sums = if zero.task().regresses() { 1 } else { zero.positives().len() };
        zero.coefficients = vec![0.0; sums * zero.terms.count()];
        zero
    }

    /// The class that each sum is positive for. Two classes need only one sum, and one class none.
    pub(crate) fn positives(&self) -> &[u8] {
        &self.present[usize::from(matches!(self.present.len(), 1 | 2))..]
    }

    pub(crate) fn equations(&self) -> std::slice::Chunks<'_, f64> {
        self.coefficients.chunks(self.terms.count())
    }

    /// What a sum should be at a training row: its value, or +1 for the sum's class and −1 for the rest.
    #[inline]
    pub(crate) fn target(&self, sum: usize, row: usize) -> f64 {
        match self.positives().get(sum) {
            Some(&class) if self.data.label(row) == usize::from(class) => 1.0,
            Some(_) => -1.0,
            None => self.data.targets[row],
        }
    }

    pub(crate) fn terms_of(&self, row: &[f64]) -> Vec<f64> {
        self.terms.of(&row.iter().zip(&self.centres).map(|(cell, centre)| cell - centre).collect::<Vec<_>>())
    }

    /// `value(equation)` for each score: −f and f for two classes, and 0 for a class that has no sum.
    pub(super) fn by_class(&self, value: &dyn Fn(&[f64]) -> f64, out: &mut [f64]) {
        out.fill(0.0);
        for (sum, equation) in self.equations().enumerate() {
            out[self.positives().get(sum).map_or(0, |&class| class.into())] = value(equation);
        }
        if let [first, second] = *self.present {
            out[usize::from(first)] = 0.0 - out[usize::from(second)];
        }
    }

    /// The classes without rows.
    pub(super) fn absent(&self) -> impl Iterator<Item = usize> {
        (0..self.task().classes()).filter(|&class| !self.present.contains(&(class as u8)))
    }

    /// The grid in the columns' distances from their centres.
    fn centred(&self, grid: &Grid) -> Grid {
        let along = |axis: usize, cells: &[f64]| cells.iter().map(|at| at - self.centres[grid.axes[axis]]).collect();
        let at = grid.at.iter().zip(&self.centres).map(|(cell, centre)| cell - centre).collect();
        Grid { xs: along(0, &grid.xs), ys: along(1, &grid.ys), axes: grid.axes, at }
    }

    fn paint_values(&self, canvas: &mut Canvas, polynomials: &Polynomials, rounding: f64) {
        let mut sizes = [[0.0]; 4];
        let (right, bottom) = (canvas.grid.width() - 1, canvas.grid.height() - 1);
        for (size, (col, row)) in sizes.iter_mut().zip([(0, 0), (right, 0), (0, bottom), (right, bottom)]) {
            self.scores(&canvas.grid.point(col, row), size);
        }
        let sizes = sizes.map(|[value]| value.abs());
        let (largest, _) = top_two(&sizes);
        if Surfaces::GAIN * rounding > 1e-6 * largest || largest > 1e30 {
            return canvas.ask_all();
        }
        // A high power is far larger at the corners than among the points.
        polynomials.paint_values(canvas, self.terms.degree <= 3, &|_| {});
    }
}

impl Predictor for Responses {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        let terms = self.terms_of(row);
        self.by_class(&|equation| dot(equation, &terms), out);
        // A class without rows stays below all the others.
        let below = 2.0 * out.iter().fold(0.0, |lowest: f64, &score| lowest.min(score)) - 1.0;
        self.absent().for_each(|class| out[class] = below);
    }

    /// tanh |f| for two classes.
    fn confidence(&self, _row: &[f64], scores: &[f64]) -> f64 {
        let (top, next) = top_two(scores);
        if self.present.len() == 1 { 1.0 } else { ((top - next) / (2.0 * self.unit)).tanh() }
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (grid, count) = (self.centred(canvas.grid), self.terms.count());
        if self.equations().all(|equation| equation[1..].iter().all(|&coefficient| coefficient == 0.0)) {
            return canvas.fill_from_corner();
        }
        // As logits: the leads in our unit. The lead of f over −f is that of 2f over 0.
        let sums = self.equations().len();
        let is_pair = self.present.len() == 2;
        let mut logits = vec![0.0; if is_pair { count } else { 0 }];
        logits.extend(self.coefficients.iter().map(|own| own * if is_pair { 2.0 } else { 1.0 } / self.unit));
        let Some(rounding) = rounding(&self.terms, &logits, &grid) else { return canvas.ask_all() };
        let origin = grid.axes.map(|axis| self.centres[axis]);
        let polynomials = Polynomials::new(&self.terms, &logits, &grid).measured_from(origin);
        if self.task().regresses() {
            self.paint_values(canvas, &polynomials, rounding);
        } else {
            polynomials.paint_logits(canvas, &self.present, sums, rounding);
        }
    }
}
