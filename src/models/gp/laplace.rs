//! The Laplace approximation for classes: a Gaussian about the posterior's mode, which Newton's method finds.
//!
//! With p = σ(f) at the training rows and y = 0 or 1, the mode maximises Ψ = Σ ln p(y | f) − fᵀ K⁻¹ f / 2. One step is
//!
//! 1. W = p (1 − p), the curvature of the log likelihood.
//! 2. b = W f + (y − p).
//! 3. α = b − (K + W⁻¹)⁻¹ K b, and f = K α. If Ψ would fall, go half as far.
//!
//! One step of the timeline is such a step for every class.

use std::mem::take;
use std::rc::Rc;

use super::train::Inference;
use super::{Cholesky, Kernel, Latent, Target};
use crate::core::Progress;
use crate::data::Dataset;
use crate::numeric::{add_scaled, dot, long_dot, sigmoid};

/// A function has converged once a step raises Ψ by no more than this.
const TOLERANCE: f64 = 1e-8;
const MOST_STEPS: usize = 100;
const MOST_HALVINGS: usize = 30;

/// The search for one class's mode.
#[derive(Clone)]
struct Mode {
    class: usize,
    f: Vec<f64>,
    latent: Rc<Latent>,
    evidence: f64,
    converged: bool,
}

pub(super) struct Laplace {
    data: Rc<Dataset>,
    kernel: Kernel,
    /// The lower triangle of K, as far as it has been needed.
    matrix: Vec<Vec<f64>>,
    modes: Vec<Mode>,
    /// The modes that have made the step in hand, and the factor for the next to make it.
    stepped: Vec<Mode>,
    factor: Cholesky,
    roots: Vec<f64>,
    evidence: Vec<f64>,
}

impl Laplace {
    pub(super) fn new(data: Rc<Dataset>, kernel: Kernel) -> Self {
        let (classes, f) = (data.present_classes(), vec![0.0; data.rows()]);
        let mode = |&class: &u8| Mode {
            class: class.into(),
            f: f.clone(),
            latent: Rc::default(),
            evidence: 0.0,
            converged: false,
        };
        let modes = classes.iter().skip(usize::from(classes.len() <= 2)).map(mode).collect();
        let (matrix, stepped, roots, evidence) = Default::default();
        Self { data, kernel, matrix, modes, stepped, factor: Cholesky::default(), roots, evidence }
    }

    /// K v
    fn times_kernel(&self, v: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; v.len()];
        for (i, row) in self.matrix.iter().enumerate() {
            product[i] = long_dot(row, &v[..=i]);
            add_scaled(&mut product[..i], v[i], row);
        }
        product
    }

    /// Ψ, in which K⁻¹ f is α.
    fn objective(&self, class: usize, alphas: &[f64], f: &[f64]) -> f64 {
        let log_likelihood = |(row, &f): (usize, &f64)| {
            let margin = if self.data.label(row) == class { f } else { -f };
            self.data.weights[row] * (margin.min(0.0) - (1.0 + (-margin.abs()).exp()).ln())
        };
        f.iter().enumerate().map(log_likelihood).sum::<f64>() - dot(alphas, f) / 2.0
    }

    /// `factor` is that of I + √W K √W at the mode so far.
    fn newton_step(&self, mode: &Mode, roots: Vec<f64>, factor: Cholesky) -> Mode {
        let (Mode { class, f: old_f, .. }, data) = (mode, &self.data);
        let gradient = |row: usize| data.weights[row] * (f64::from(data.label(row) == *class) - sigmoid(old_f[row]));
        let mut alphas: Vec<f64> =
            (0..data.rows()).map(|row| roots[row].powi(2) * old_f[row] + gradient(row)).collect();
        let mut shrinkage: Vec<f64> =
            self.times_kernel(&alphas).iter().zip(&roots).map(|(kb, root)| root * kb).collect();
        factor.solve_weighted(&roots, &mut shrinkage);
        add_scaled(&mut alphas, -1.0, &shrinkage);
        let mut f = self.times_kernel(&alphas);

        let before = self.objective(*class, &mode.latent.alphas, old_f);
        let mut after = self.objective(*class, &alphas, &f);
        for _ in 0..MOST_HALVINGS {
            if after >= before - TOLERANCE {
                break;
            }
            for (new, old) in [(&mut alphas, &mode.latent.alphas), (&mut f, old_f)] {
                new.iter_mut().for_each(|value| *value /= 2.0);
                add_scaled(new, 0.5, old);
            }
            after = self.objective(*class, &alphas, &f);
        }
        // The Gaussian's volume is 1 / √|B|, as a share of the prior's.
        let evidence = after - (0..data.rows()).map(|row| factor.diagonal(row).ln()).sum::<f64>();
        let latent = Rc::new(Latent { alphas, roots, factor });
        Mode { class: *class, f, latent, evidence, converged: after - before <= TOLERANCE }
    }
}

impl Inference for Laplace {
    fn advance(&mut self) -> Progress {
        if self.modes.iter().all(|mode| mode.converged) || self.evidence.len() == MOST_STEPS {
            return Progress::Finished;
        }
        let (mode, data) = (&self.modes[self.stepped.len()], &self.data);
        if mode.converged {
            self.stepped.push(mode.clone());
        } else if self.factor.size() < data.rows() {
            if self.roots.is_empty() {
                let root = |(&f, weight): (&f64, &f64)| (weight * sigmoid(f) * sigmoid(-f)).sqrt();
                self.roots = mode.f.iter().zip(&data.weights).map(root).collect();
            }
            self.factor.grow(&self.roots, &mut |i| {
                if i == self.matrix.len() {
                    self.matrix.push(self.kernel.between(data.row(i), data, i + 1));
                }
                self.matrix[i].clone()
            });
        } else {
            let (roots, factor) = (take(&mut self.roots), take(&mut self.factor));
            self.stepped.push(self.newton_step(mode, roots, factor));
        }
        if self.stepped.len() < self.modes.len() {
            return Progress::Working;
        }
        self.modes = take(&mut self.stepped);
        self.evidence.push(self.modes.iter().map(|mode| mode.evidence).sum::<f64>() / self.modes.len() as f64);
        Progress::Stepped
    }

    /// About seven steps are usual.
    fn progress(&self) -> f64 {
        let factored = (self.factor.size() as f64 / self.data.rows() as f64).powi(3);
        let steps =
            self.evidence.len() as f64 + (self.stepped.len() as f64 + factored) / self.modes.len().max(1) as f64;
        steps / (steps + 1.0).max(8.0)
    }

    fn target(&self) -> Target {
        Target::Classes(self.data.present_classes())
    }

    fn latents(&self) -> Vec<Rc<Latent>> {
        self.modes.iter().map(|mode| mode.latent.clone()).collect()
    }

    fn evidence(&self) -> &[f64] {
        &self.evidence
    }
}
