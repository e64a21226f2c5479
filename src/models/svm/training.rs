//! Trains the machines one after another. Each step is one SMO pair.

use std::rc::Rc;

use super::kernel::Kernel;
use super::smo::{Solver, Status};
use super::{Machine, Multiclass, Settings, Sides, Strategy, Support, Svm};
use crate::core::{Model, Progress, Training};
use crate::data::Dataset;
use crate::{Message, Result, message};

struct Smo {
    /// Its machines are the finished ones, and blank ones for those to come.
    plan: Svm,
    current: usize,
    solver: Solver,
    /// The smallest gap that the current machine has had.
    closest: f64,
}

pub(super) fn start(settings: &Settings, data: Rc<Dataset>) -> Box<dyn Training> {
    let present = data.present_classes();
    let strategy = match (data.task.classes(), present.len(), settings.multiclass) {
        _ if data.task.regresses() => Strategy::Regression,
        (2, 2, _) => Strategy::TwoClasses,
        (_, 1, _) | (.., Multiclass::OneVsRest) => Strategy::OneVsRest,
        (.., Multiclass::Dag) => Strategy::Dag,
        (.., Multiclass::OneVsOne) => Strategy::OneVsOne,
    };
    let mut sides = Vec::new();
    for (place, &class) in present.iter().enumerate() {
        match strategy {
            Strategy::OneVsRest => sides.push(Sides::Rest(class.into())),
            _ => sides.extend(present[..place].iter().map(|&first| Sides::Pair(first.into(), class.into()))),
        }
    }
    if strategy == Strategy::Regression {
        sides.push(Sides::Values);
    }
    let blank =
        |sides| Machine { sides, supports: Vec::new(), bias: 0.0, residuals: Vec::new(), status: Status::Running };
    let plan = Svm {
        kernel: Kernel::new(settings, &data),
        c: settings.c.unwrap_or(f64::INFINITY),
        epsilon: if strategy == Strategy::Regression { settings.epsilon } else { 0.0 },
        tolerance: settings.tolerance,
        machines: sides.into_iter().map(blank).collect(),
        supporting: Vec::new(),
        places: Vec::new(),
        last_pair: None,
        last_move: Default::default(),
        strategy,
        present,
        data,
    };
    Box::new(Smo { solver: plan.dual_problem(0), plan, current: 0, closest: 2.0 })
}

impl Smo {
    #[inline(never)]
    fn machine(&self) -> Machine {
        let (solver, residuals) = (&self.solver, self.solver.residuals());
        let (bias, mut supports) = (solver.bias(&residuals), Vec::new());
        for (i, &beta) in solver.betas.iter().enumerate().filter(|(_, beta)| **beta != 0.0) {
            let slack = beta.signum() * (residuals[i] - bias) - self.plan.epsilon;
            supports.push(Support { row: solver.gram.rows[i] as usize, beta, slack });
        }
        Machine { sides: self.plan.machines[self.current].sides, supports, bias, residuals, status: solver.status }
    }
}

impl Training for Smo {
    fn advance(&mut self) -> Result<Progress> {
        if self.solver.status == Status::Running {
            let Some(pair) = self.solver.step() else { return Ok(Progress::Working) };
            self.plan.last_pair = Some(pair.map(|i| self.solver.gram.rows[i] as usize));
            self.plan.last_move = (self.current, self.solver.last_move);
            self.closest = self.closest.min(self.solver.gap);
            return Ok(Progress::Stepped);
        }
        if self.current + 1 == self.plan.machines.len() {
            return Ok(Progress::Finished);
        }
        self.plan.machines[self.current] = self.machine();
        self.current += 1;
        (self.solver, self.closest) = (self.plan.dual_problem(self.current), 2.0);
        Ok(Progress::Working)
    }

    fn progress(&self) -> f64 {
        let closed = (self.closest / 2.0).max(f64::MIN_POSITIVE).ln() / (self.plan.tolerance / 2.0).ln();
        (self.current as f64 + closed.min(1.0)) / self.plan.machines.len() as f64
    }

    fn caption(&self) -> Message {
        let Some(pair) = self.plan.last_pair else { return message!("svm.step.start") };
        let [first, second] = pair.map(|row| self.plan.data.origin[row] + 1);
        let count = self.solver.betas.iter().filter(|&&beta| beta != 0.0).count();
        let mut step = if self.solver.status == Status::Converged {
            message!("svm.step.last", first: first, second: second, count: count)
        } else {
            message!("svm.step.pair", first: first, second: second, count: count, gap: self.solver.gap)
        };
        if self.solver.used_newton {
            step = message!("svm.step.newton", step: step);
        }
        match self.plan.machines.len() {
            1 => step,
            _ => message!("svm.step.of", machine: self.plan.machines[self.current].sides.name(), step: step),
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        let mut model = self.plan.clone();
        model.machines[self.current] = self.machine();
        Rc::new(model.with_supports_listed())
    }
}
