//! Least squares: the weighted sum of the columns that comes nearest to the targets.
//!
//! f(x) = b + w·φ(x)
//!
//! φ is the row itself, or every product of its columns up to a degree. The coefficients minimise
//!
//! - Σ (y − f(x))², with no penalty;
//! - Σ (y − f(x))² + α·Σ wⱼ², for ridge, which shrinks them all;
//! - Σ (y − f(x))² / 2n + α·Σ |wⱼ|, for the lasso, which sets some to exactly 0.
//!
//! The intercept is free, so it is whatever makes f pass through the means, and the rest is a problem in centred terms.
//! The normal equations ΦᵀΦw = Φᵀy would lose twice the digits that there is need to. So `triangle` factors Φ = QR, which
//! leaves the small problem Rw = Qᵀy. Classes are fitted as y = +1 and −1, each against the rest.

mod lasso;
mod problem;
mod show;
mod show_working;
#[cfg(test)]
mod tests;
mod triangle;

use std::cell::OnceCell;
use std::rc::Rc;

use lasso::Lasso;
use problem::Problem;
use triangle::Triangle;

use super::sums::{Responses, Terms};
use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Loss, Risk, Shape, View, Working};
use crate::core::{
    Algorithm, Estimator, Literal, Model, Param, Plane, Progress, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, Task};
use crate::numeric::extent;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message};

/// At α = 1 the lasso leaves nothing of most drawings.
const OPENING: Literal = Literal::Record(&[("alpha", Literal::Number(0.01))]);

pub(crate) const LINEAR: Algorithm = Algorithm {
    name: "linear",
    family: "linear",
    starter: "sums",
    regresses: true,
    target_range: None,
    ignores_units: false,
    is_formula: true,
    has_rules: false,
    scores: ScoreKind::DecisionValues,
    params: Settings::PARAMS,
    opens_with: [OPENING; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

choice! {
    enum Penalty { None = "none", Ridge = "ridge", Lasso = "lasso" }
}

settings! {
    struct Settings {
        degree: usize = Param::integer("degree", 1, 0, 20).slider(0.0, 15.0),
        penalty: Penalty = Param::choice("penalty", Penalty::WORDS),
        alpha: f64 = Param::real("alpha", 1.0, 0.0, 1e100)
            .slider(1e-8, 1000.0)
            .log()
            .when(&[("penalty", &["ridge", "lasso"])]),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        let (terms, alpha) = (Terms::new(&data, self.degree)?, self.alpha);
        let (mut sums, penalty) = (Responses::new(data, terms), if alpha > 0.0 { self.penalty } else { Penalty::None });
        if penalty == Penalty::None {
            sums.centres = (0..sums.data.width()).map(|j| centre(&sums.data.column(j), self.degree)).collect();
        }
        let (problem, method) = (Rc::new(Problem::new(sums)), None);
        Ok(Box::new(Fitting { problem, penalty, alpha, method, steps: 0, solution: OnceCell::new() }))
    }
}

/// High powers of numbers that lie far from 0, such as years, are too alike to tell apart. Powers of their distance from
/// a round number among them are not, and make the same polynomials. A penalty would tell the two apart.
fn centre(cells: &[f64], degree: usize) -> f64 {
    let [low, high] = extent(cells);
    let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
    let digits_lost = degree as f64 * (2.0 + 4.0 * middle.abs() / half).log10();
    if degree < 2 || half < 1e-290 || digits_lost < 8.0 {
        return 0.0;
    }
    let round = 10.0_f64.powf(half.log10().floor() - 1.0);
    (middle / round).round() * round
}

enum Method {
    /// Back-substitution in a triangle, whose first k rows are the fit with the first k terms. A step adds a term.
    Direct(Triangle),
    /// A step is a sweep over the coefficients.
    Lasso(Lasso),
}

struct Fitting {
    problem: Rc<Problem>,
    penalty: Penalty,
    alpha: f64,
    /// `None` until the rows are factored.
    method: Option<Method>,
    steps: usize,
    /// The problem's solution as of this step, once it has been asked for.
    solution: OnceCell<Vec<Vec<f64>>>,
}

impl Fitting {
    fn solution(&self) -> &[Vec<f64>] {
        self.solution.get_or_init(|| match &self.method {
            None => vec![vec![0.0; self.problem.size()]; self.problem.outputs()],
            Some(Method::Direct(triangle)) => triangle.solve(self.steps),
            Some(Method::Lasso(lasso)) => lasso.solution.clone(),
        })
    }

    fn is_out_of_sweeps(&self) -> bool {
        self.penalty == Penalty::Lasso && self.steps == Lasso::MAX_SWEEPS
    }
}

impl Training for Fitting {
    fn advance(&mut self) -> Result<Progress> {
        let has_stepped = match &mut self.method {
            None if !self.problem.is_factored() => {
                Rc::make_mut(&mut self.problem).factor_more();
                return Ok(Progress::Working);
            }
            None => {
                self.method = Some(match self.penalty {
                    Penalty::None => Method::Direct(self.problem.triangle.clone()),
                    Penalty::Ridge => Method::Direct(self.problem.ridge(self.alpha)),
                    Penalty::Lasso => Method::Lasso(Lasso::new(&self.problem, self.alpha)),
                });
                return Ok(Progress::Working);
            }
            Some(Method::Direct(_)) => self.steps < self.problem.size(),
            Some(Method::Lasso(lasso)) => self.steps < Lasso::MAX_SWEEPS && lasso.sweep(),
        };
        if !has_stepped {
            return Ok(Progress::Finished);
        }
        (self.steps, self.solution) = (self.steps + 1, OnceCell::new());
        Ok(Progress::Stepped)
    }

    fn progress(&self) -> f64 {
        0.9 * self.problem.progress() + 0.1 * self.steps as f64 / (self.steps + 10) as f64
    }

    fn caption(&self) -> Message {
        show::caption(self)
    }

    fn model(&self) -> Rc<dyn Model> {
        let Self { problem, penalty, alpha, steps, .. } = self;
        let (sums, mut notes) = (problem.sums(self.solution()), Vec::new());
        if *penalty == Penalty::None && *steps > 0 {
            notes.extend(show::redundancy(problem, *steps));
        }
        let is_flat = problem.size() > 0 && self.solution().iter().flatten().all(|&weight| weight == 0.0);
        if matches!(&self.method, Some(Method::Lasso(lasso)) if is_flat && lasso.holding_range()[1] > 0.0) {
            notes.push(message!("linear.flat"));
        }
        notes.extend(self.is_out_of_sweeps().then(|| message!("linear.notConverged", sweeps: *steps, remedy: "scale")));
        let converged = !self.is_out_of_sweeps();
        Rc::new(Linear {
            sums,
            problem: problem.clone(),
            penalty: *penalty,
            alpha: *alpha,
            steps: *steps,
            converged,
            notes,
        })
    }
}

struct Linear {
    sums: Responses,
    problem: Rc<Problem>,
    penalty: Penalty,
    alpha: f64,
    steps: usize,
    converged: bool,
    notes: Vec<Message>,
}

impl Predictor for Linear {
    fn task(&self) -> Task {
        self.sums.task()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.sums.scores(row, out);
    }

    fn confidence(&self, row: &[f64], scores: &[f64]) -> f64 {
        self.sums.confidence(row, scores)
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.sums.paint(canvas);
    }
}

impl Model for Linear {
    fn summary(&self) -> Value {
        let mut summary = self.sums.summary();
        summary.set("centres", self.sums.centres.clone().into());
        summary.set("converged", self.converged.into());
        summary
    }

    fn notes(&self) -> Vec<Message> {
        self.notes.clone()
    }

    fn risk(&self) -> Risk<'_> {
        let minimises = Some(if self.task().regresses() { Loss::SquaredResidual } else { Loss::Squared });
        let remark = (self.penalty != Penalty::None).then(|| message!("losses.remark.penalty"));
        Risk { minimises, remark, ..Risk::default() }
    }

    fn bytes(&self) -> usize {
        8 * self.sums.terms.count() * (self.sums.terms.count() + 3 * self.problem.outputs() + 5)
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Parameters(self.sums.coefficients.len()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        self.sums.explain(row)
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
