//! The exact posterior for values. Each step of the timeline sees one more row.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::train::Inference;
use super::{Cholesky, Kernel, Latent, Target};
use crate::core::Progress;
use crate::data::Dataset;
use crate::numeric::mean_and_variance;

/// With less noise than this share of the amplitude, rounding would decide the fit.
const LEAST_NOISE: f64 = 1e-5;

pub(super) struct Regression {
    data: Rc<Dataset>,
    kernel: Kernel,
    mean: f64,
    deviation: f64,
    /// √W: one over each row's noise. A row of twice the weight counts as two.
    roots: Vec<f64>,
    factor: Cholesky,
    /// L⁻¹ √W y for the rows seen: how many standard deviations each was from what those before it predicted.
    surprises: Vec<f64>,
    evidence: Vec<f64>,
}

impl Regression {
    pub(super) fn new(data: Rc<Dataset>, kernel: Kernel) -> Self {
        let (mean, variance) = mean_and_variance(&data.targets);
        let root = |weight: &f64| 1.0 / (kernel.noise / weight.sqrt()).max(LEAST_NOISE * kernel.amplitude);
        Self {
            roots: data.weights.iter().map(root).collect(),
            deviation: if variance > 0.0 { variance.sqrt() } else { 1.0 },
            factor: Cholesky::default(),
            surprises: Vec::new(),
            evidence: Vec::new(),
            data,
            kernel,
            mean,
        }
    }
}

impl Inference for Regression {
    fn advance(&mut self) -> Progress {
        let (data, row) = (&self.data, self.surprises.len());
        if row == data.rows() {
            return Progress::Finished;
        }
        if row == self.factor.size() {
            self.factor.grow(&self.roots, &mut |i| self.kernel.between(data.row(i), data, i + 1));
        }
        self.surprises.push(self.roots[row] * (data.targets[row] - self.mean) / self.deviation);
        self.factor.solve_from(row, &mut self.surprises);
        // The marginal likelihood is the product of each row's Gaussian density, given the rows before it.
        let width = self.factor.diagonal(row) / self.roots[row];
        let log_density = -(self.surprises[row].powi(2) + (TAU * width * width).ln()) / 2.0;
        self.evidence.push(self.evidence.last().unwrap_or(&0.0) + log_density);
        Progress::Stepped
    }

    fn progress(&self) -> f64 {
        (self.surprises.len() as f64 / self.data.rows() as f64).powi(3)
    }

    fn target(&self) -> Target {
        Target::Values { mean: self.mean, deviation: self.deviation }
    }

    /// α = √W L⁻ᵀ L⁻¹ √W y
    fn latents(&self) -> Vec<Rc<Latent>> {
        let (mut alphas, seen) = (self.surprises.clone(), self.surprises.len());
        self.factor.solve_upper(&mut alphas);
        alphas.iter_mut().zip(&self.roots).for_each(|(alpha, root)| *alpha *= root);
        vec![Rc::new(Latent { alphas, roots: self.roots[..seen].to_vec(), factor: self.factor.first(seen) })]
    }

    fn evidence(&self) -> &[f64] {
        &self.evidence
    }
}
