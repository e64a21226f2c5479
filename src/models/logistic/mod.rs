//! Logistic regression: a weighted sum of the columns, read as log-odds.
//!
//! P(second class | row) = 1 / (1 + exp(−z)), with z = b + w·φ(row)
//!
//! φ is the row itself, or every product of its columns up to a degree. With more classes each has
//! its own z, and the softmax makes them probabilities. The coefficients maximise the likelihood,
//! less an L2 penalty. That is, they minimise the cross-entropy
//!
//! L = mean of −ln P(own class) + λ‖w‖² / 2, whose gradient is g = mean of (p − y)·φ + λw
//!
//! `loss` sums these over the rows. `solver` starts from w = 0 and repeats Newton's step, w ← w − H⁻¹g, or that of
//! gradient descent, w ← w − ηg. A proportion is fitted by least squares on its logit, and mapped back.

mod blocks;
mod descent;
#[cfg(test)]
mod descent_tests;
mod lbfgs;
mod loss;
mod paint;
mod show;
mod show_working;
mod solver;
#[cfg(test)]
mod tests;
mod train;

use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) use descent::Descent;
#[cfg(test)]
pub(crate) use descent::{Level, Path};
use loss::Objective;
use solver::{Method, Schedule, Solver, Status};
use train::Fitting;

use super::sums::Terms;
use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Risk, Series, Shape, View, Working};
use crate::core::{
    Algorithm, Estimator, Literal, Model, NumberOr, Param, Plane, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, MAX_CLASSES, Task};
use crate::numeric::{dot, sigmoid, softmax};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, refuse};

/// A proportion of 0 has no logit. It counts as this, or as the nearest one to 0 or 1 in the data.
const CLIP: f64 = 0.01;

pub(crate) const LOGISTIC: Algorithm = Algorithm {
    name: "logistic",
    family: "linear",
    starter: "logistic",
    regresses: true,
    target_range: Some([0.0, 1.0]),
    ignores_units: false,
    is_formula: true,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

choice! {
    enum Optimiser { Newton = "newton", Descent = "gd", Stochastic = "sgd" }
}

choice! {
    enum Rate { Auto = "auto" }
}

settings! {
    struct Settings {
        degree: usize = Param::integer("degree", 1, 1, 10).slider(1.0, 7.0),
        /// The inverse of the penalty; `None` for no penalty.
        c: Option<f64> = Param::real("c", 1.0, 1e-100, 1e100)
            .slider(0.001, 1000.0)
            .log()
            .or_null()
            .regression_default(Literal::Null),
        solver: Optimiser = Param::choice("solver", Optimiser::WORDS),
        learning_rate: NumberOr<Rate> = Param::positive("learningRate", 1.0, 0.001, 100.0)
            .or_words(Rate::WORDS)
            .default(Literal::Word("auto"))
            .when(&[("solver", &["gd", "sgd"])]),
        max_iter: usize = Param::integer("maxIter", 1_000, 1, 100_000).slider(1.0, 10_000.0).log().rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        let present = data.present_classes();
        let (targets, clipped) = if data.task.regresses() {
            logits_of(&data)?
        } else {
            let mut places = [0.0; MAX_CLASSES];
            present.iter().zip(0..).for_each(|(&class, place)| places[usize::from(class)] = f64::from(place));
            ((0..data.rows()).map(|row| places[data.label(row)]).collect(), None)
        };
        let terms = Rc::new(Terms::new(&data, self.degree)?);
        let lambda = 1.0 / (self.c.unwrap_or(f64::INFINITY) * data.rows() as f64);
        let objective = Rc::new(Objective::new(data, terms, targets, present.len().max(1), lambda));
        let method = match self.solver {
            Optimiser::Descent => Method::Descent,
            Optimiser::Stochastic => Method::Stochastic,
            Optimiser::Newton if solver::estimated_steps(&objective, self.max_iter) > 0 => Method::QuasiNewton,
            Optimiser::Newton => Method::Newton,
        };
        let rate = match self.learning_rate {
            NumberOr::Number(rate) => Some(rate),
            NumberOr::Word(Rate::Auto) => None,
        };
        let schedule = Schedule { method, rate, max_steps: self.max_iter, seed };
        let solver = Solver::new(objective.clone(), schedule);
        Ok(Box::new(Fitting {
            solver,
            setup: Rc::new(Setup { objective, schedule, present, clipped, race: OnceCell::new() }),
        }))
    }
}

/// What every step's model has in common.
struct Setup {
    objective: Rc<Objective>,
    schedule: Schedule,
    /// The classes that have rows.
    present: Vec<u8>,
    clipped: Option<Message>,
    /// The three solvers' loss curves, once they have been asked for.
    race: OnceCell<Vec<Series>>,
}

struct Logistic {
    setup: Rc<Setup>,
    /// For each logit, its intercept and then its coefficients.
    coefficients: Vec<f64>,
    losses: Vec<f64>,
    status: Status,
    rate: f64,
    stride: Stride,
}

/// The latest step, in centred terms, and the share of Newton's full step that it took.
struct Stride {
    from: Vec<f64>,
    to: Vec<f64>,
    length: f64,
}

/// ln(p / (1 − p)) of each target, and a note if any was clipped.
fn logits_of(data: &Dataset) -> Result<(Vec<f64>, Option<Message>)> {
    let (mut edge, mut clipped) = (CLIP, 0_usize);
    for (&target, origin) in data.targets.iter().zip(&data.origin) {
        match target.min(1.0 - target) {
            0.0 => clipped += 1,
            gap if gap < 0.0 => refuse!("logistic.notProportion", row: origin + 1, value: target),
            gap => edge = edge.min(gap),
        }
    }
    let logits = data.targets.iter().map(|target| (target.max(edge) / (1.0 - target).max(edge)).ln());
    let limit = ((1.0 - edge) / edge).ln().min(f64::MAX.ln());
    let note = (clipped > 0).then(|| message!("logistic.clipped", count: clipped, edge: edge));
    Ok((logits.map(|logit| logit.max(-limit).min(limit)).collect(), note))
}

impl Logistic {
    fn terms(&self) -> &Terms {
        &self.setup.objective.terms
    }

    fn data(&self) -> &Dataset {
        &self.setup.objective.data
    }

    /// The intercept and coefficients of each class that has rows, or of the one logit.
    fn equations(&self) -> std::slice::Chunks<'_, f64> {
        self.coefficients.chunks(self.terms().count())
    }

    /// `value(equation)` for each score. A class without rows has `absent`.
    fn by_class(&self, absent: f64, value: &dyn Fn(&[f64]) -> f64, out: &mut [f64]) {
        out.fill(absent);
        for (place, equation) in self.equations().enumerate() {
            out[self.setup.present.get(place).map_or(0, |&class| class.into())] = value(equation);
        }
    }
}

impl Predictor for Logistic {
    fn task(&self) -> Task {
        self.data().task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        let terms = self.terms().of(row);
        self.by_class(f64::NEG_INFINITY, &|equation| dot(equation, &terms), out);
        if self.task().regresses() { out[0] = sigmoid(out[0]) } else { softmax(out) }
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Logistic {
    fn summary(&self) -> Value {
        show::summary(self)
    }

    fn chosen(&self) -> Value {
        crate::record! { learningRate: self.rate }
    }

    fn notes(&self) -> Vec<Message> {
        let rose = |pair: &[f64]| pair[1] > 1.001 * pair[0];
        let overshot =
            || self.setup.schedule.method == Method::Descent && self.losses.windows(2).rev().take(10).any(rose);
        let trouble = match self.status {
            Status::Running | Status::Converged => None,
            Status::Separable => Some(message!("logistic.separable")),
            Status::Diverged => Some(message!("logistic.diverged", rate: self.rate)),
            Status::OutOfSteps if overshot() => Some(message!("logistic.overshoots", rate: self.rate)),
            Status::OutOfSteps => Some(message!("logistic.notConverged", steps: self.losses.len().saturating_sub(1))),
        };
        [trouble, self.setup.clipped.clone()].into_iter().flatten().collect()
    }

    fn risk(&self) -> Risk<'_> {
        if self.task().regresses() {
            return Risk::of_bent_squares();
        }
        let remark = (self.setup.objective.lambda > 0.0).then(|| message!("losses.remark.penalty"));
        Risk::of_likelihood(self.task(), remark)
    }

    fn bytes(&self) -> usize {
        8 * (self.coefficients.len() + self.losses.len() + 3 * self.terms().count())
    }

    fn stored(&self) -> Option<Stored> {
        // Of two classes' equations, one is enough.
        Some(Stored::Parameters(self.coefficients.len() / if self.equations().len() == 2 { 2 } else { 1 }))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, _: Focus) -> Vec<Shape> {
        show::contours(self, plane)
    }

    fn views(&self, _: Focus) -> Vec<View> {
        show::views(self)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }
}
