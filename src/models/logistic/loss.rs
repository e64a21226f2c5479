//! What is minimised, with its gradient and Hessian.
//!
//! L = mean of −ln p(own class) + λ‖w‖² / 2, where λ = 1 / (C·rows)
//! ∂L/∂wₐ = mean of (pₐ − yₐ)·φ + λwₐ
//! ∂²L/∂wₐ∂w_b = mean of pₐ(δₐ_b − p_b)·φφᵀ + λδₐ_b
//!
//! For a proportion the loss is ½(z − logit)², so the error is z − logit and its slope is 1.
//! The terms φ are centred here, which moves only the intercept, and that is not penalised.

use std::array::from_fn;
use std::rc::Rc;

use wide::bytemuck::cast_slice_mut;
use wide::f64x2;

use super::blocks::{BLOCK, Block, add_sums_of_products, gather, multiply, sum_of_products, weigh};
use crate::data::Dataset;
use crate::models::sums::Terms;
use crate::numeric::{add_scaled, dot, exponentiate};

/// Loading a block costs about as much as using it, so blocks are kept if they hold no more values than this: 8 MB.
const KEPT_VALUES: usize = 1 << 20;

pub(super) struct Objective {
    pub data: Rc<Dataset>,
    pub terms: Rc<Terms>,
    /// A place in the list of classes that have rows, or a logit to regress on.
    pub targets: Vec<f64>,
    /// How many logits a row has. Of two, the first is fixed at 0.
    pub logits: usize,
    /// How many logits are learnt, each with a coefficient for every term.
    pub outputs: usize,
    pub lambda: f64,
    pub means: Vec<f64>,
    /// Each centred term's mean square.
    pub squares: Vec<f64>,
    /// The largest weight × ‖φ‖² of any row.
    pub heaviest: f64,
    /// Every block as it is loaded; empty for a large table, which is loaded again in each pass.
    kept: Vec<Block>,
}

/// Sums over the rows seen so far.
pub(super) struct Sums {
    pub rows: usize,
    pub loss: f64,
    pub gradient: Vec<f64>,
    /// Its lower triangle, in a square. Empty unless asked for.
    pub hessian: Vec<f64>,
    /// Whether every row's own class has a probability above ½.
    pub all_right: bool,
    /// Whether any row's is all but 1.
    pub any_certain: bool,
}

/// Writes a block of rows: their targets, their shares of the total weight (0 past the end), and
/// then each term less its centre.
#[inline(never)]
fn load(data: &Dataset, terms: &Terms, targets: &[f64], centres: &[f64], first: usize, block: &mut [Block]) {
    let [own_targets, shares, values @ ..] = block else { return };
    gather(&targets[first..], 1, own_targets);
    *shares = [f64x2::ZERO; BLOCK / 2];
    add_scaled(cast_slice_mut(shares), 1.0 / data.rows() as f64, &data.weights[first..]);
    for (term, &(parent, column)) in terms.recipes.iter().enumerate().skip(1) {
        if parent == 0 {
            gather(&data.cells[first * data.width() + column..], data.width(), &mut values[term]);
        } else {
            values[term] = from_fn(|vector| values[parent][vector] * values[1 + column][vector]);
        }
    }
    for (values, &centre) in values.iter_mut().zip(centres).skip(1) {
        values.iter_mut().for_each(|value| *value -= f64x2::splat(centre));
    }
}

impl Objective {
    pub(super) fn new(data: Rc<Dataset>, terms: Rc<Terms>, targets: Vec<f64>, logits: usize, lambda: f64) -> Self {
        let count = terms.count();
        // Sums start from the first row's terms, so that a constant term centres to exactly 0.
        let (first, mut block) = (terms.of(data.row(0)), vec![[f64x2::ONE; BLOCK / 2]; 2 + count]);
        let (mut means, mut squares, mut heaviest) = (first.clone(), vec![0.0; count], f64x2::ZERO);
        for start in (0..data.rows()).step_by(BLOCK) {
            load(&data, &terms, &targets, &first, start, &mut block);
            means.iter_mut().zip(&block[2..]).for_each(|(mean, offsets)| *mean += sum_of_products(&block[1], offsets));
        }
        means[0] = 0.0;
        let (keeps, mut weighted) = ((2 + count) * data.rows() <= KEPT_VALUES, [f64x2::ZERO; BLOCK / 2]);
        let mut kept = Vec::with_capacity(if keeps { data.rows().div_ceil(BLOCK) * block.len() } else { 0 });
        for start in (0..data.rows()).step_by(BLOCK) {
            load(&data, &terms, &targets, &means, start, &mut block);
            let mut norms = [f64x2::ZERO; BLOCK / 2];
            for (square, values) in squares.iter_mut().zip(&block[2..]) {
                multiply(&mut weighted, &block[1], values);
                *square += sum_of_products(&weighted, values);
                (0..BLOCK / 2).for_each(|vector| norms[vector] += weighted[vector] * values[vector]);
            }
            heaviest = norms.iter().fold(heaviest, |top, &norm| top.fast_max(norm));
            if keeps {
                kept.extend_from_slice(&block);
            }
        }
        let heaviest = crate::numeric::top_two(heaviest.as_array()).0 * data.rows() as f64;
        let outputs = if data.task.classifies() && logits <= 2 { logits - 1 } else { logits };
        Self { data, terms, targets, logits, outputs, lambda, means, squares, heaviest, kept }
    }

    pub(super) fn unknowns(&self) -> usize {
        self.outputs * self.terms.count()
    }

    /// λ, or 0 for an intercept.
    pub(super) fn penalty(&self, unknown: usize) -> f64 {
        if unknown.is_multiple_of(self.terms.count()) { 0.0 } else { self.lambda }
    }

    /// How much the loss curves along one coefficient, but for the factor p·(1 − p).
    #[inline(never)]
    pub(super) fn own_curvature(&self, unknown: usize) -> f64 {
        self.squares[unknown % self.terms.count()] + self.penalty(unknown)
    }

    /// The penalty's part of the sums, before any row is added.
    pub(super) fn begin(&self, weights: &[f64], with_hessian: bool) -> Sums {
        let size = weights.len();
        let gradient: Vec<f64> = (0..size).map(|i| self.penalty(i) * weights[i]).collect();
        let mut hessian = vec![0.0; if with_hessian { size * size } else { 0 }];
        hessian.iter_mut().step_by(size + 1).enumerate().for_each(|(i, entry)| *entry = self.penalty(i));
        let loss = dot(&gradient, weights) / 2.0;
        Sums { rows: 0, loss, gradient, hessian, all_right: true, any_certain: false }
    }

    /// Adds up to `blocks` more blocks of rows.
    pub(super) fn add_rows(&self, weights: &[f64], blocks: usize, sums: &mut Sums) {
        let (data, count, fixed) = (&self.data, self.terms.count(), self.logits - self.outputs);
        let mut loaded = vec![[f64x2::ONE; BLOCK / 2]; 2 + count];
        let mut logits = vec![[f64x2::ZERO; BLOCK / 2]; self.logits];
        let (mut errors, mut weighted) = (logits.clone(), logits[fixed..].to_vec());
        for first in (sums.rows..data.rows()).step_by(BLOCK).take(blocks) {
            sums.rows = data.rows().min(first + BLOCK);
            let block = self.kept.chunks(2 + count).nth(first / BLOCK).unwrap_or_else(|| {
                load(data, &self.terms, &self.targets, &self.means, first, &mut loaded);
                &loaded
            });
            let (targets, shares, terms) = (&block[0], &block[1], &block[2..]);
            weigh(terms, weights, &mut logits[fixed..]);
            self.compare(&mut logits, targets, shares, &mut errors, sums);
            weighted.iter_mut().zip(&errors[fixed..]).for_each(|(weighted, errors)| multiply(weighted, errors, shares));
            add_sums_of_products(&weighted, terms, &mut sums.gradient);
            if !sums.hessian.is_empty() {
                self.add_curvature(terms, &logits, shares, &mut sums.hessian);
            }
        }
    }

    /// Adds the rows' loss and writes their errors. Logits of classes become probabilities.
    #[inline(never)]
    fn compare(&self, logits: &mut [Block], targets: &Block, shares: &Block, errors: &mut [Block], sums: &mut Sums) {
        if self.data.task.regresses() {
            errors[0] = from_fn(|vector| logits[0][vector] - targets[vector]);
            sums.loss += sum_of_products(&from_fn(|vector| errors[0][vector] * errors[0][vector]), shares) / 2.0;
            return;
        }
        let is_own = |class: usize, vector: usize| targets[vector].simd_eq(f64x2::splat(class as f64));
        let mut losses = [f64x2::ZERO; BLOCK / 2];
        let [mut totals, mut owns] = [[f64x2::ZERO; BLOCK / 2]; 2];
        if let [first, second] = logits {
            // The first logit is 0, so one exponential gives both probabilities.
            (0..BLOCK / 2).for_each(|vector| first[vector] = -second[vector].abs());
            exponentiate(cast_slice_mut(first));
            for vector in 0..BLOCK / 2 {
                let (lesser, logit, is_second) = (first[vector], second[vector], is_own(1, vector));
                losses[vector] = logit.fast_max(f64x2::ZERO) - (is_second & logit);
                totals[vector] = lesser + 1.0;
                let (likelier, leads) = (1.0 / totals[vector], logit.simd_gt(f64x2::ZERO));
                let other = lesser * likelier;
                (first[vector], second[vector]) = (leads.select(other, likelier), leads.select(likelier, other));
                errors[1][vector] = second[vector] - (is_second & f64x2::ONE);
                owns[vector] = is_second.select(second[vector], first[vector]);
            }
        } else {
            for (vector, loss) in losses.iter_mut().enumerate() {
                let top = logits.iter().fold(logits[0][vector], |top, logit| top.fast_max(logit[vector]));
                for (class, logit) in logits.iter_mut().enumerate() {
                    logit[vector] -= top;
                    *loss -= is_own(class, vector) & logit[vector];
                }
            }
            exponentiate(cast_slice_mut(logits));
            for vector in 0..BLOCK / 2 {
                totals[vector] = logits.iter().fold(f64x2::ZERO, |total, odds| total + odds[vector]);
                for (class, odds) in logits.iter_mut().enumerate() {
                    odds[vector] /= totals[vector];
                    errors[class][vector] = odds[vector] - (is_own(class, vector) & f64x2::ONE);
                    owns[vector] += is_own(class, vector) & odds[vector];
                }
            }
        }
        // Rows that count alike can share one logarithm, of the product of their totals.
        let alike = shares.iter().all(|share| share.simd_eq(shares[0]).all());
        let (mut product, mut least, mut most) = (f64x2::ONE, f64x2::ONE, f64x2::ZERO);
        for vector in 0..BLOCK / 2 {
            if alike {
                product *= totals[vector];
            } else {
                losses[vector] += totals[vector].ln();
            }
            (least, most) = (least.fast_min(owns[vector]), most.fast_max(owns[vector]));
        }
        losses[0] += f64x2::from(product.to_array().map(f64::ln));
        sums.all_right &= least.simd_gt(f64x2::HALF).all();
        sums.any_certain |= most.simd_gt(f64x2::splat(1.0 - 1e-9)).any();
        sums.loss += sum_of_products(&losses, shares);
    }

    /// Since 1 − pₐ is the sum of the other p, each pair of classes adds pₐ·p_b·φφᵀ to the blocks of
    /// both and takes it from the block between them.
    #[inline(never)]
    fn add_curvature(&self, terms: &[Block], chances: &[Block], shares: &Block, hessian: &mut [f64]) {
        let (count, size) = (terms.len(), self.unknowns());
        let place = |a: usize, i: usize, b: usize, j: usize| (a * count + i) * size + b * count + j;
        let (mut slopes, mut weighted) = (*shares, [f64x2::ZERO; BLOCK / 2]);
        // Regression is treated as one pair.
        for a in 1..self.logits + usize::from(self.data.task.regresses()) {
            for b in 0..a {
                if self.data.task.classifies() {
                    let (of_a, of_b) = (&chances[a], &chances[b]);
                    (0..BLOCK / 2).for_each(|vector| slopes[vector] = shares[vector] * of_a[vector] * of_b[vector]);
                }
                for i in 0..count {
                    multiply(&mut weighted, &slopes, &terms[i]);
                    for j in 0..=i {
                        let sum = sum_of_products(&weighted, &terms[j]);
                        hessian[place(b, i, b, j)] += sum;
                        if self.outputs > 1 {
                            hessian[place(a, i, a, j)] += sum;
                            hessian[place(a, i, b, j)] -= sum;
                            hessian[place(a, j, b, i)] = hessian[place(a, i, b, j)];
                        }
                    }
                }
            }
        }
    }
}
