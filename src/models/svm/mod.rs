//! The support vector machine: the boundary with the widest margin, in a kernel's space.
//!
//! minimise ½‖w‖² + C Σ ξᵢ, with yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0
//!
//! The answer rests only on the rows on or inside the margin, the support vectors:
//! f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b. One such machine parts two classes, and several combine for more.
//! Regression (ε-SVR) asks instead that f be within ε + ξᵢ of each value.

mod kernel;
mod paint;
mod paint_kernel;
mod paint_tails;
mod show;
mod show_plot;
mod smo;
#[cfg(test)]
mod tests;
mod training;

use std::rc::Rc;

use kernel::Kernel;
use smo::Status;

use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Shape, View};
use crate::core::{Algorithm, Estimator, Literal, Model, NumberOr, Param, Plane, ScoreKind, Training, settings};
use crate::data::{Accepts, Dataset, Task};
use crate::numeric::{argmax, top_two};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message};

pub const SVM: Algorithm = Algorithm {
    name: "svm",
    family: "linear",
    regresses: true,
    ignores_units: false,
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
        c: Option<f64> = Param::positive("c", 1.0, 0.01, 1000.0).or_null(),
        gamma: NumberOr<Gamma> = Param::positive("gamma", 1.0, 0.01, 100.0)
            .or_words(Gamma::WORDS)
            .default(Literal::Word("scale"))
            .when(&[("kernel", &["rbf", "poly", "sigmoid"])]),
        degree: u32 = Param::integer("degree", 3, 1, 10).slider(1.0, 6.0).when(&[("kernel", &["poly"])]),
        epsilon: f64 = Param::real("epsilon", 0.1, 0.0, 1e100).slider(0.0, 0.5).when(&[("task", &["regress"])]),
        coef0: f64 = Param::real("coef0", 0.0, -1e6, 1e6)
            .slider(-3.0, 3.0)
            .when(&[("kernel", &["poly", "sigmoid"])])
            .rare(),
        multiclass: Multiclass = Param::choice("multiclass", Multiclass::WORDS)
            .when(&[("task", &["classify"])])
            .rare(),
        tolerance: f64 = Param::real("tol", 1e-3, 1e-12, 1.0).slider(1e-6, 0.1).log().rare(),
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

/// How the machines' values become scores.
#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    Regression,
    /// One machine, and the scores −f and f.
    TwoClasses,
    /// One machine for each class against the rest.
    LargestResponse,
    /// One machine for each pair of classes, which votes for its winner.
    Voting,
    /// The same machines. The first class left meets the last, and the loser is out.
    Elimination,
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
    /// The rows that the latest step moved.
    last_pair: Option<[usize; 2]>,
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

/// The machine for two different places in the list of classes that have rows.
fn machine_between(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}

impl Svm {
    #[inline(never)]
    fn value(&self, machine: usize, row: &[f64]) -> f64 {
        let Machine { supports, bias, .. } = &self.machines[machine];
        let parts = supports.iter().map(|support| support.beta * self.kernel.between(self.data.row(support.row), row));
        parts.sum::<f64>() + bias
    }

    fn holds_contests(&self) -> bool {
        matches!(self.strategy, Strategy::Voting | Strategy::Elimination)
    }

    /// Plays the contests. `play(machine, classes)` is told who gains a point if the first side
    /// wins and who if the second does, and returns whether the second did.
    #[inline(always)]
    fn contests(&self, mut play: impl FnMut(usize, [&[u8]; 2]) -> bool) {
        let (present, mut first, mut last) = (&self.present, 0, self.present.len() - 1);
        if self.strategy == Strategy::Voting {
            for b in 1..=last {
                for a in 0..b {
                    play(machine_between(a, b), [&present[a..=a], &present[b..=b]]);
                }
            }
            return;
        }
        while first < last {
            if play(machine_between(first, last), [&present[first..last], &present[first + 1..=last]]) {
                first += 1;
            } else {
                last -= 1;
            }
        }
    }

    /// Each class's points, given each machine's value.
    #[inline(always)]
    fn tally(&self, mut value: impl FnMut(usize) -> f64, points: &mut [f64]) {
        points.fill(0.0);
        self.contests(|machine, gainers| {
            let second_wins = value(machine) > 0.0;
            gainers[usize::from(second_wins)].iter().for_each(|&class| points[usize::from(class)] += 1.0);
            second_wins
        });
    }

    /// The machine against which a class does worst, and its value from that class's side.
    fn closest_contest(&self, class: usize, value: &dyn Fn(usize) -> f64) -> (usize, f64) {
        let own = self.present.partition_point(|&other| usize::from(other) < class);
        let mut closest = (0, f64::INFINITY);
        for other in (0..self.present.len()).filter(|&other| other != own) {
            let machine = machine_between(own, other);
            let margin = if own > other { value(machine) } else { -value(machine) };
            if margin < closest.1 {
                closest = (machine, margin);
            }
        }
        closest
    }

    #[inline(never)]
    fn scores_from(&self, value: &dyn Fn(usize) -> f64, out: &mut [f64]) {
        match self.strategy {
            Strategy::Regression => out[0] = value(0),
            Strategy::TwoClasses => {
                out[1] = value(0);
                out[0] = -out[1];
            }
            Strategy::LargestResponse => {
                out.fill(f64::NAN);
                for (machine, &class) in self.present.iter().enumerate() {
                    out[usize::from(class)] = value(machine);
                }
                // A class without rows stays below all the others.
                let below = 2.0 * out.iter().fold(0.0, |lowest: f64, &score| lowest.min(score)) - 1.0;
                out.iter_mut().filter(|score| score.is_nan()).for_each(|score| *score = below);
            }
            Strategy::Voting | Strategy::Elimination => self.tally(value, out),
        }
    }

    /// tanh |f|. Among contests, f is the winner's narrowest win, and 0 if it lost any.
    #[inline(never)]
    fn confidence_from(&self, value: &dyn Fn(usize) -> f64, scores: &[f64]) -> f64 {
        if self.holds_contests() {
            return self.closest_contest(argmax(scores), value).1.max(0.0).tanh();
        }
        let (top, next) = top_two(scores);
        if self.present.len() == 1 { 1.0 } else { ((top - next) / 2.0).tanh() }
    }
}

impl Predictor for Svm {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.scores_from(&|machine| self.value(machine, row), out);
    }

    fn confidence(&self, row: &[f64], scores: &[f64]) -> f64 {
        self.confidence_from(&|machine| self.value(machine, row), scores)
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

impl Model for Svm {
    fn summary(&self) -> Value {
        show::summary(self)
    }

    fn notes(&self) -> Vec<Message> {
        show::notes(self)
    }

    fn bytes(&self) -> usize {
        self.machines.iter().map(|machine| size_of_val(&machine.supports[..])).sum()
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

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(Rc::new(self.alone(part).filter(Self::holds_contests)?))
    }
}
