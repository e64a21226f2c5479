//! The machines' values on a lattice of points, and how smooth they are between.

use super::Svm;
use super::kernel::{CEILING, Form};
use crate::numeric::{add_scaled, exponentiate, extent};
use crate::regions::{Grid, Surfaces};

/// Nodes on a piece, for the kernels that are not polynomials.
const NODES: usize = 8;
/// 2·max|g⁽⁸⁾| / 8! for g = exp(−t²), whose eighth derivative peaks at 1680, and for g = tanh, below 1386.
const ROUGHNESS: f64 = 2.0 * 1680.0 / 40_320.0;
/// exp(2a)·exp(2b) cannot overflow while a and b are below this.
const SAFE_EXPONENT: f64 = 170.0;
/// Gaussians are followed down to a height of exp(−this), where a share of one is still far from underflow.
const FAINTEST: f64 = 170.0;

/// A model cut along the plane of a grid.
pub(super) struct Section<'a> {
    model: &'a Svm,
    grid: &'a Grid,
    /// For each training row, the machines that it supports, with its β in each.
    uses: Vec<Vec<(usize, f64)>>,
    /// For each support vector, by row: its place on the plane, and what its other columns add to the distance or
    /// dot product.
    pub places: Vec<([f64; 2], f64)>,
    pub biases: Vec<f64>,
    /// The share of its |β| by which a support vector's part may be off, in each approximation.
    precision: f64,
    /// For RBF, the least squared distance of a support vector from the plane, or of a Gaussian of height
    /// exp(−`FAINTEST`) if that is less. The precision is of that Gaussian's height.
    gap: f64,
}

impl<'a> Section<'a> {
    pub(super) fn new(model: &'a Svm, grid: &'a Grid) -> Self {
        let (mut uses, mut heaviest) = (vec![Vec::new(); model.data.rows()], 0.0_f64);
        for (index, machine) in model.machines.iter().enumerate() {
            machine.supports.iter().for_each(|support| uses[support.row].push((index, support.beta)));
            heaviest = heaviest.max(machine.supports.iter().map(|support| support.beta.abs()).sum());
        }
        let [low, high] = extent(&model.data.targets);
        let allowed = if model.data.task.regresses() { 1e-6 * (high - low) } else { 1e-5 };
        let biases = model.machines.iter().map(|machine| machine.bias).collect();
        let precision = (allowed / heaviest).clamp(1e-14, 1e-7);
        let (Grid { axes, at, .. }, is_rbf) = (grid, model.kernel.form == Form::Rbf);
        let mut places = vec![([0.0; 2], 0.0); uses.len()];
        let mut gap = if is_rbf { FAINTEST / model.kernel.gamma } else { 0.0 };
        for row in (0..uses.len()).filter(|&row| !uses[row].is_empty()) {
            let cells = model.data.row(row);
            let term = |j: usize| if is_rbf { (cells[j] - at[j]).powi(2) } else { cells[j] * at[j] };
            let rest = (0..at.len()).filter(|j| !axes.contains(j)).map(term).sum();
            places[row] = (axes.map(|axis| cells[axis]), rest);
            if is_rbf {
                gap = gap.min(rest);
            }
        }
        Self { model, grid, uses, places, biases, precision, gap }
    }

    /// Nodes on a piece, and the longest pieces that keep to the precision.
    pub(super) fn pieces(&self) -> (usize, [f64; 2]) {
        let (kernel, unit) = (self.model.kernel, 4.0 * (self.precision / ROUGHNESS).sqrt().sqrt().sqrt());
        match kernel.form {
            Form::Power(degree) => (degree as usize + 1, [f64::INFINITY; 2]),
            Form::Rbf => (NODES, [unit / kernel.gamma.sqrt(); 2]),
            Form::Sigmoid => {
                let widest =
                    |axis| extent(&self.model.data.column(axis)).iter().fold(0.0, |top, end| end.abs().max(top));
                (NODES, self.grid.axes.map(|axis| unit / (kernel.gamma * widest(axis))))
            }
        }
    }

    /// How far each machine's interpolated value may be from the model's own, anywhere on the grid.
    pub(super) fn errors(&self) -> Vec<f64> {
        let (model, kernel, farthest) = (self.model, self.model.kernel, self.grid.farthest());
        let tallest = (-kernel.gamma * self.gap).exp();
        let error = |machine: &super::Machine| {
            let rounding = f64::EPSILON * (machine.supports.len() + 10 * farthest.len() + 40) as f64;
            let mut error = rounding * machine.bias.abs();
            for support in &machine.supports {
                let product: f64 = model.data.row(support.row).iter().zip(&farthest).map(|(a, b)| (a * b).abs()).sum();
                let inner = kernel.gamma * product + kernel.coef0.abs();
                // Products that underflow are off by more than their share.
                error += f64::MIN_POSITIVE;
                error += support.beta.abs()
                    * match kernel.form {
                        Form::Power(degree) if inner.powi(degree) >= CEILING => f64::INFINITY,
                        Form::Power(degree) => rounding * inner.powi(degree),
                        Form::Rbf => tallest * (2.0 * self.precision + rounding * (1.0 + kernel.gamma * self.gap)),
                        Form::Sigmoid => self.precision + rounding * (1.0 + inner),
                    };
            }
            Surfaces::GAIN * error
        };
        model.machines.iter().map(error).collect()
    }

    /// Writes each machine's values at `xs` × `ys`, by machine, then y, then x. `xs` must not fall.
    pub(super) fn sample(&self, xs: &[f64], ys: &[f64], out: &mut [f64]) {
        let (kernel, width) = (self.model.kernel, xs.len());
        out.chunks_mut(width * ys.len()).zip(&self.biases).for_each(|(values, &bias)| values.fill(bias));
        let (mut factors, mut line) = (vec![0.0; width], vec![0.0; width]);
        // Past this squared distance a Gaussian is negligible, and past this argument tanh is ±1.
        let (negligible, saturated) =
            (self.gap - self.precision.ln() / kernel.gamma, (4.0 / self.precision).ln() / 2.0);
        for (row, uses) in self.uses.iter().enumerate().filter(|(_, uses)| !uses.is_empty()) {
            let ([own_x, own_y], rest) = self.places[row];
            let mut add = |k: usize, from: usize, factor: f64, values: &[f64]| {
                for &(machine, beta) in uses {
                    add_scaled(&mut out[(machine * ys.len() + k) * width + from..], beta * factor, values);
                }
            };
            if kernel.form == Form::Rbf {
                // A Gaussian is a factor in x times a factor in y, so the sum of Gaussians is a matrix product.
                let reach = (negligible - rest).max(0.0).sqrt();
                let from = xs.partition_point(|&x| own_x - x > reach);
                factors.clear();
                for (k, y) in ys.iter().enumerate().filter(|(_, y)| (**y - own_y).abs() <= reach) {
                    if factors.is_empty() {
                        let near = xs[from..].iter().take_while(|&x| x - own_x <= reach);
                        factors.extend(near.map(|x| -kernel.gamma * (x - own_x).powi(2)));
                        exponentiate(&mut factors);
                    }
                    add(k, from, kernel.of((y - own_y).powi(2) + rest), &factors);
                }
                continue;
            }
            // So is exp(2z) in tanh z = 1 − 2 / (exp(2z) + 1).
            let slope = kernel.gamma * own_x;
            let separable =
                kernel.form == Form::Sigmoid && slope.abs() * xs[0].abs().max(xs[width - 1].abs()) < SAFE_EXPONENT;
            for (factor, x) in factors.iter_mut().zip(xs) {
                *factor = if separable { (2.0 * slope * x).exp() } else { slope * x };
            }
            for (k, y) in ys.iter().enumerate() {
                let shift = kernel.gamma * (own_y * y + rest) + kernel.coef0;
                if separable {
                    let down = (2.0 * shift).clamp(-380.0, 380.0).exp();
                    line.iter_mut()
                        .zip(&factors)
                        .for_each(|(value, across)| *value = 1.0 - 2.0 / (across * down + 1.0));
                } else if let Form::Power(degree) = kernel.form {
                    line.fill(1.0);
                    for _ in 0..degree {
                        line.iter_mut().zip(&factors).for_each(|(value, across)| *value *= across + shift);
                    }
                } else {
                    let tanh = |z: f64| if z.abs() > saturated { 1.0_f64.copysign(z) } else { z.tanh() };
                    line.iter_mut().zip(&factors).for_each(|(value, across)| *value = tanh(across + shift));
                }
                add(k, 0, 1.0, &line);
            }
        }
    }
}
