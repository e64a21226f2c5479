//! Three ways down the loss. A step is one iteration, or one pass over the rows for SGD.
//!
//! - Newton-Raphson: w ← w − H⁻¹g, with the step halved until the loss falls. Where H is costly, L-BFGS
//!   estimates the step: always if H is too large to store, and otherwise for as long as that is the cheaper way.
//! - Gradient descent: w ← w − ηg.
//! - Stochastic gradient descent: the same with one row's g at a time, and an η that decays.

use std::rc::Rc;

use super::blocks::BLOCK;
use super::lbfgs::Lbfgs;
use super::loss::{Objective, Sums};
use crate::core::Progress;
use crate::data::Random;
use crate::models::sums::CEILING;
use crate::numeric::{add_scaled, cholesky, cholesky_solve, dot, softmax};

/// Multiplications in one slice of work.
const SLICE: usize = 2_000_000;
/// Newton stops when the fall that it foresees is this share of the first loss.
const NEWTON_TOLERANCE: f64 = 1e-11;
/// An estimated step foresees too little, so it is held to more.
const QUASI_NEWTON_TOLERANCE: f64 = 1e-13;
/// The others stop when no slope is steeper than this, per standard deviation of its term.
const DESCENT_TOLERANCE: f64 = 1e-4;
const STOCHASTIC_TOLERANCE: f64 = 1e-3;
const SHORTEST_STEP: f64 = 1e-9;
/// The Hessian has a number for each pair of coefficients. With more than this, it is not stored.
const MAX_NEWTON_UNKNOWNS: usize = 1_000;
/// With more rows × coefficients² than this, it is not the first resort.
const COSTLY_HESSIAN: f64 = 2e8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    Newton,
    QuasiNewton,
    Descent,
    Stochastic,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Running,
    Converged,
    OutOfSteps,
    Diverged,
    /// With no penalty and separable classes, the loss has no minimum.
    Separable,
}

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub method: Method,
    /// `None` for the largest that is sure to be stable.
    pub rate: Option<f64>,
    pub max_steps: usize,
    pub seed: u32,
}

pub(super) struct Solver {
    pub objective: Rc<Objective>,
    pub schedule: Schedule,
    pub weights: Vec<f64>,
    /// Before the first step, and after each.
    pub losses: Vec<f64>,
    pub status: Status,
    pub rate: f64,
    /// The weights before the latest step, and the share of Newton's full step that it took.
    pub before: (Vec<f64>, f64),
    /// The weights that are being tried, and their sums so far.
    trial: Vec<f64>,
    sums: Sums,
    /// Newton's full step, the share of it being tried, and the fall foreseen at the step before.
    direction: Vec<f64>,
    length: f64,
    foreseen: f64,
    lbfgs: Lbfgs,
    /// The rows that SGD has yet to visit in this pass.
    queue: Vec<u32>,
}

/// How many of Newton's steps are estimated before the Hessian is built: about as many as three Hessians cost.
/// With no penalty there may be no minimum, which only the Hessian shows.
pub(super) fn estimated_steps(objective: &Objective, max_steps: usize) -> usize {
    let unknowns = objective.unknowns();
    let is_costly = objective.data.rows() as f64 * (unknowns as f64).powi(2) > COSTLY_HESSIAN;
    match () {
        () if unknowns > MAX_NEWTON_UNKNOWNS => usize::MAX,
        () if is_costly && objective.lambda > 0.0 => (unknowns / 4).min(max_steps / 2),
        () => 0,
    }
}

impl Schedule {
    /// How a step is made, counting from 1.
    pub(super) fn method_of(&self, step: usize, objective: &Objective) -> Method {
        match self.method {
            Method::QuasiNewton if step > estimated_steps(objective, self.max_steps) => Method::Newton,
            method => method,
        }
    }
}

impl Solver {
    pub(super) fn new(objective: Rc<Objective>, schedule: Schedule) -> Self {
        // No direction curves more than the Hessian's trace, and descent is stable below 2 / curvature.
        let slope = [1.0, 0.25, 0.5][objective.logits.min(3) - 1];
        let (share, norm) = match schedule.method {
            Method::Stochastic => (1.0, objective.heaviest),
            _ => (1.8, objective.squares.iter().sum()),
        };
        let weights = vec![0.0; objective.unknowns()];
        Self {
            rate: schedule.rate.unwrap_or(share / (slope * norm + objective.lambda)),
            sums: objective.begin(&weights, schedule.method == Method::Newton),
            trial: weights.clone(),
            before: (Vec::new(), 1.0),
            losses: Vec::new(),
            status: Status::Running,
            direction: Vec::new(),
            length: 1.0,
            foreseen: f64::INFINITY,
            lbfgs: Lbfgs::default(),
            queue: Vec::new(),
            weights,
            objective,
            schedule,
        }
    }

    pub(super) fn advance(&mut self) -> Progress {
        if self.status != Status::Running {
            return Progress::Finished;
        }
        let (objective, method) = (&self.objective, self.schedule.method);
        let is_newton = matches!(method, Method::Newton | Method::QuasiNewton);
        let row_cost = 100 + 2 * objective.unknowns() + self.sums.hessian.len() / 4;
        if !self.queue.is_empty() {
            self.visit_rows(SLICE / row_cost);
            return Progress::Working;
        }
        objective.add_rows(&self.trial, 1 + SLICE / row_cost / BLOCK, &mut self.sums);
        if self.sums.rows < objective.data.rows() {
            return Progress::Working;
        }

        let (loss, before) = (self.sums.loss, self.losses.last().copied().unwrap_or(f64::INFINITY));
        let is_finite = loss.is_finite() && self.trial.iter().all(|weight| weight.abs() < CEILING);
        if !is_finite || (is_newton && loss > before) {
            self.length /= 2.0;
            if !is_newton {
                self.status = Status::Diverged;
            } else if self.length < SHORTEST_STEP {
                self.status = Status::OutOfSteps;
            } else {
                self.try_newton();
            }
            return Progress::Working;
        }
        if self.schedule.method_of(self.losses.len() + 1, &self.objective) == Method::Newton
            && self.sums.hessian.len() < self.trial.len()
        {
            self.sums = self.objective.begin(&self.trial, true);
            return Progress::Working;
        }
        self.before = (std::mem::replace(&mut self.weights, self.trial.clone()), self.length);
        self.losses.push(loss);
        self.plan_next_step();
        if self.losses.len() == 1 { Progress::Working } else { Progress::Stepped }
    }

    #[inline(never)]
    fn plan_next_step(&mut self) {
        let (objective, first_loss) = (self.objective.clone(), self.losses[0]);
        let method = self.schedule.method_of(self.losses.len(), &objective);
        let mut separable = self.sums.all_right;
        let converged = if method == Method::Newton {
            self.direction = newton_step(&self.sums, &objective);
            let foreseen = dot(&self.direction, &self.sums.gradient);
            // Near a minimum the fall shrinks quadratically. A steady ratio is the sign that only
            // some classes are separable, and that their coefficients are running away.
            separable |= foreseen > 0.1 * self.foreseen && self.sums.any_certain;
            self.foreseen = foreseen;
            foreseen <= NEWTON_TOLERANCE * first_loss
        } else if method == Method::QuasiNewton {
            self.direction = self.lbfgs.newton_step(&objective, &self.weights, &self.sums.gradient);
            dot(&self.direction, &self.sums.gradient) <= QUASI_NEWTON_TOLERANCE * first_loss
        } else {
            let tolerance = if method == Method::Descent { DESCENT_TOLERANCE } else { STOCHASTIC_TOLERANCE };
            let spread = |i: usize| objective.own_curvature(i).sqrt();
            self.sums.gradient.iter().enumerate().all(|(i, slope)| slope.abs() <= tolerance * spread(i))
        };
        if converged || self.losses.len() > self.schedule.max_steps {
            self.status = match () {
                () if self.sums.loss > 2.0 * first_loss => Status::Diverged,
                () if separable && objective.lambda == 0.0 && objective.logits > 1 => Status::Separable,
                () if converged => Status::Converged,
                () => Status::OutOfSteps,
            };
            return;
        }
        match method {
            Method::Newton | Method::QuasiNewton => {
                self.length = 1.0;
                self.try_newton();
            }
            Method::Descent => {
                add_scaled(&mut self.trial, -self.rate, &self.sums.gradient);
                self.sums = objective.begin(&self.trial, false);
            }
            Method::Stochastic => {
                self.queue = (0..objective.data.rows() as u32).collect();
                Random::new(self.schedule.seed, self.losses.len() as u32).shuffle(&mut self.queue);
            }
        }
    }

    fn try_newton(&mut self) {
        self.trial.clone_from(&self.weights);
        add_scaled(&mut self.trial, -self.length, &self.direction);
        // A costly Hessian waits until the step is accepted.
        self.sums = self.objective.begin(&self.trial, self.trial.len() < 20);
    }

    /// SGD's updates for some more rows.
    #[inline(never)]
    fn visit_rows(&mut self, rows: usize) {
        let objective = &self.objective;
        let (data, count, fixed) = (&objective.data, objective.terms.count(), objective.logits - objective.outputs);
        let rate = self.rate / self.losses.len() as f64;
        let (mut terms, mut errors) = (vec![0.0; count], vec![0.0; objective.logits]);
        for row in self.queue.split_off(self.queue.len().saturating_sub(rows)).into_iter().map(|row| row as usize) {
            objective.terms.write(data.row(row), &mut terms);
            add_scaled(&mut terms, -1.0, &objective.means);
            errors[0] = 0.0;
            errors[fixed..].iter_mut().zip(self.trial.chunks(count)).for_each(|(logit, own)| *logit = dot(own, &terms));
            if data.task.regresses() {
                errors[0] -= objective.targets[row];
            } else {
                softmax(&mut errors);
                errors[objective.targets[row] as usize] -= 1.0;
            }
            for (error, own) in errors[fixed..].iter().zip(self.trial.chunks_mut(count)) {
                own[1..].iter_mut().for_each(|weight| *weight *= 1.0 - rate * objective.lambda);
                add_scaled(own, -rate * data.weights[row] * error, &terms);
            }
        }
        self.sums = objective.begin(&self.trial, false);
    }
}

/// H⁻¹g. Collinear terms make H singular, so its diagonal is raised by the least share that helps.
#[inline(never)]
fn newton_step(sums: &Sums, objective: &Objective) -> Vec<f64> {
    let (size, count, mut step) = (sums.gradient.len(), objective.terms.count(), sums.gradient.clone());
    for ridge in [1e-12, 1e-9, 1e-6, 1e-3, 1.0] {
        let mut factor = sums.hessian.clone();
        for entry in factor.iter_mut().step_by(size + 1) {
            *entry = if entry.is_normal() { *entry * (1.0 + ridge) } else { 1.0 };
        }
        if cholesky(&mut factor, size) {
            cholesky_solve(&factor, &mut step);
            break;
        }
    }
    // Adding the same to every class's coefficient changes no probability, so they are kept summing to 0.
    for term in (0..count).filter(|_| objective.outputs > 1) {
        let mean = step[term..].iter().step_by(count).sum::<f64>() / objective.outputs as f64;
        step[term..].iter_mut().step_by(count).for_each(|entry| *entry -= mean);
    }
    step
}
