//! The solver's iterations as the steps of a timeline.

use std::rc::Rc;

use super::solver::{Method, Solver};
use super::{Logistic, Setup, Stride};
use crate::core::{Model, Progress, Training};
use crate::numeric::dot;
use crate::{Message, Result, message};

pub(super) struct Fitting {
    pub setup: Rc<Setup>,
    pub solver: Solver,
}

impl Training for Fitting {
    fn advance(&mut self) -> Result<Progress> {
        Ok(self.solver.advance())
    }

    fn progress(&self) -> f64 {
        let steps = self.solver.losses.len() as f64;
        let usual = if self.setup.schedule.method == Method::Newton { 5.0 } else { 100.0 };
        (steps / (steps + usual)).max(steps / self.setup.schedule.max_steps as f64).min(1.0)
    }

    fn caption(&self) -> Message {
        let &[.., before, after] = self.solver.losses.as_slice() else { return message!("logistic.step.start") };
        let step = match self.setup.schedule.method_of(self.solver.losses.len() - 1, &self.setup.objective) {
            Method::Newton => message!("logistic.step.newton"),
            Method::QuasiNewton => message!("logistic.step.quasiNewton"),
            Method::Descent => message!("logistic.step.gd", rate: self.solver.rate),
            Method::Stochastic => {
                message!("logistic.step.sgd", rate: self.solver.rate / (self.solver.losses.len() - 1) as f64)
            }
        };
        if after <= before {
            message!("logistic.step.fell", step: step, change: before - after, loss: after)
        } else {
            message!("logistic.step.rose", step: step, change: after - before, loss: after)
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        let Solver { objective, weights, losses, status, rate, before, .. } = &self.solver;
        let count = objective.terms.count();
        let mut coefficients = vec![0.0; (objective.logits - objective.outputs) * count];
        coefficients.extend_from_slice(weights);
        // The solver's terms were centred.
        coefficients.chunks_mut(count).for_each(|own| own[0] -= dot(own, &objective.means));
        Rc::new(Logistic {
            setup: self.setup.clone(),
            coefficients,
            losses: losses.clone(),
            status: *status,
            rate: *rate,
            stride: Stride { from: before.0.clone(), to: weights.clone(), length: before.1 },
        })
    }
}
