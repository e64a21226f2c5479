//! The support vector machine: the boundary with the widest margin, in a kernel's space.
//!
//! minimise ½‖w‖² + C Σ ξᵢ, with yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0
//!
//! It is solved in its dual form, by sequential minimal optimisation (`smo`):
//!
//! maximise Σ αᵢ − ½ Σ Σ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ), with 0 ≤ αᵢ ≤ C and Σ αᵢ yᵢ = 0
//!
//! Only the rows on or inside the margin, the support vectors, have αᵢ > 0, and the answer rests on them alone:
//! f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b. One such machine parts two classes, and `multiclass` combines several for more.
//! Regression (ε-SVR) asks instead that f be within ε + ξᵢ of each value.

mod kernel;
mod multiclass;
mod paint;
mod paint_kernel;
mod paint_tails;
mod show;
mod show_dual;
mod show_loss;
mod show_plot;
mod show_working;
mod smo;
#[cfg(test)]
mod tests;
mod training;

use std::rc::Rc;

use kernel::{Gram, Kernel};
use multiclass::{Strategy, machine_between};
use smo::{Problem, Solver, Status};

use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Risk, Shape, Trace, View, Working};
use crate::core::{
    Algorithm, Axis, Estimator, Literal, Model, NumberOr, Param, Plane, ScoreKind, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, Task};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message};

pub(crate) const SVM: Algorithm = Algorithm {
    name: "svm",
    family: "linear",
    starter: "svm",
    regresses: true,
    target_range: None,
    ignores_units: false,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::DecisionValues,
    params: Settings::PARAMS,
    // Without `coef0`, a polynomial kernel has no terms of lower degree, and cannot even draw a circle.
    opens_with: [
        Literal::Record(&[("coef0", Literal::Number(1.0)), ("gamma", Literal::Number(1.0))]),
        Literal::Record(&[("coef0", Literal::Number(1.0)), ("epsilon", Literal::Number(0.05))]),
    ],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

choice! {
    enum KernelName { Rbf = "rbf", Linear = "linear", Poly = "poly", Sigmoid = "sigmoid" }
}

choice! {
    /// 1 / (columns × the variance of all cells).
    enum Gamma { Scale = "scale" }
}

choice! {
    enum Multiclass { OneVsOne = "ovo", OneVsRest = "ovr", Dag = "dag" }
}

settings! {
    struct Settings {
        kernel: KernelName = Param::choice("kernel", KernelName::WORDS),
        /// `None` for a hard margin.
        c: Option<f64> = Param::positive("c", 1.0, 0.01, 1000.0).or_null().per_target_spread(1.0),
        gamma: NumberOr<Gamma> = Param::positive("gamma", 1.0, 0.01, 100.0)
            .or_words(Gamma::WORDS)
            .default(Literal::Word("scale"))
            .when(&[("kernel", &["rbf", "poly", "sigmoid"])]),
        degree: u32 = Param::integer("degree", 3, 1, 10).slider(1.0, 6.0).when(&[("kernel", &["poly"])]),
        epsilon: f64 = Param::real("epsilon", 0.1, 0.0, 1e100)
            .slider(0.0, 0.5)
            .per_target_spread(0.1)
            .when(&[("task", &["regress"])]),
        coef0: f64 = Param::real("coef0", 0.0, -1e6, 1e6)
            .slider(-3.0, 3.0)
            .when(&[("kernel", &["poly", "sigmoid"])])
            .rare(),
        multiclass: Multiclass = Param::choice("multiclass", Multiclass::WORDS)
            .when(&[("task", &["classify"])])
            .rare(),
        tolerance: f64 = Param::real("tol", 1e-3, 1e-12, 1.0).slider(1e-6, 0.1).log().per_target_spread(1e-3).rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn row_limit(&self) -> usize {
        20_000
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        Ok(training::start(self, data))
    }
}

/// What one machine learns.
#[derive(Clone, Copy)]
enum Sides {
    Values,
    /// f is positive for the second class.
    Pair(usize, usize),
    Rest(usize),
}

#[derive(Clone, Copy)]
struct Support {
    row: usize,
    /// y·α.
    beta: f64,
    /// How far the row is past its margin, or outside the tube: ξ.
    slack: f64,
}

#[derive(Clone)]
struct Machine {
    sides: Sides,
    supports: Vec<Support>,
    bias: f64,
    /// For each row that it learns from, the target less f without b.
    residuals: Vec<f64>,
    status: Status,
}

#[derive(Clone)]
struct Svm {
    data: Rc<Dataset>,
    kernel: Kernel,
    c: f64,
    epsilon: f64,
    tolerance: f64,
    strategy: Strategy,
    /// The classes that have rows.
    present: Vec<u8>,
    machines: Vec<Machine>,
    /// The rows that are a support vector of any machine.
    supporting: Vec<usize>,
    /// Where each of those is in that list, by row.
    places: Vec<u32>,
    /// The rows that the latest step moved.
    last_pair: Option<[usize; 2]>,
    /// The machine that they were moved in, and how.
    last_move: (usize, smo::Move),
}

impl Machine {
    /// f, given the kernel's value for each support vector's row.
    #[inline]
    fn value(&self, likeness: impl Fn(usize) -> f64) -> f64 {
        self.supports.iter().map(|support| support.beta * likeness(support.row)).sum::<f64>() + self.bias
    }
}

impl Sides {
    fn name(self) -> Message {
        match self {
            Self::Values => message!("svm.machine.values"),
            Self::Pair(first, second) => message!("svm.machine.pair", first: first, second: second),
            Self::Rest(class) => message!("svm.machine.rest", class: class),
        }
    }
}

impl Svm {
    /// Poses one machine's dual problem to SMO: each row has a target y, and bounds that keep its α from 0 to C.
    #[inline(never)]
    fn dual_problem(&self, machine: usize) -> Solver {
        let (data, mut rows) = (&self.data, Vec::new());
        let mut problem =
            Problem { targets: Vec::new(), bounds: Vec::new(), epsilon: self.epsilon, tolerance: self.tolerance };
        for row in 0..data.rows() {
            let limit = (self.c * data.weights[row]).max(f64::MIN_POSITIVE);
            let (target, bounds) = match self.machines[machine].sides {
                Sides::Values => (data.targets[row], [-limit, limit]),
                Sides::Pair(_, class) | Sides::Rest(class) if data.label(row) == class => (1.0, [0.0, limit]),
                Sides::Pair(first, _) if data.label(row) != first => continue,
                _ => (-1.0, [-limit, 0.0]),
            };
            rows.push(row as u32);
            problem.targets.push(target);
            problem.bounds.push(bounds);
        }
        Solver::new(problem, Gram::new(self.kernel, data, rows))
    }

    /// Call this whenever `machines` has changed.
    fn with_supports_listed(mut self) -> Self {
        self.supporting = self.supports().iter().map(|support| support.row).collect();
        self.places = vec![0; self.data.rows()];
        self.supporting.iter().zip(0..).for_each(|(&row, place)| self.places[row] = place);
        self
    }

    /// f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b, over the support vectors.
    #[inline(never)]
    fn decision_value(&self, machine: usize, row: &[f64]) -> f64 {
        self.machines[machine].value(|support| self.kernel.between(self.data.row(support), row))
    }

    /// The same for any machine. They share their support vectors, so each K(xᵢ, x) is found only once.
    fn decision_values(&self, row: &[f64]) -> impl Fn(usize) -> f64 {
        let likeness = self.kernel.between_each(&self.data, &self.supporting, row);
        move |machine| self.machines[machine].value(|support| likeness[self.places[support] as usize])
    }
}

impl Predictor for Svm {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.scores_from(&self.decision_values(row), out);
    }

    fn confidence(&self, row: &[f64], scores: &[f64]) -> f64 {
        self.confidence_from(&|machine| self.decision_value(machine, row), scores)
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Svm {
    fn summary(&self) -> Value {
        show::summary(self)
    }

    fn chosen(&self) -> Value {
        crate::record! { gamma: self.kernel.gamma }
    }

    fn notes(&self) -> Vec<Message> {
        show::notes(self)
    }

    fn risk(&self) -> Risk<'_> {
        show_loss::risk(self)
    }

    fn bytes(&self) -> usize {
        let own = |machine: &Machine| size_of_val(&machine.supports[..]) + 8 * machine.residuals.len();
        self.machines.iter().map(own).sum::<usize>() + size_of_val(&self.supporting[..]) + size_of_val(&self.places[..])
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Rows(self.supports().len()))
    }

    /// The tube of ± ε.
    fn traces(&self, axis: &Axis) -> Vec<Trace> {
        if self.strategy != Strategy::Regression {
            return Vec::new();
        }
        let values = axis.heights(&|row| self.decision_value(0, row));
        let [low, high] = [-self.epsilon, self.epsilon].map(|by| values.iter().map(|f| f + by).collect());
        vec![Trace::Band { low, high, legend: message!("svm.trace.tube", epsilon: self.epsilon) }]
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show_plot::overlay(self, plane, focus)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(Rc::new(self.alone(part).filter(Self::holds_contests)?))
    }
}
