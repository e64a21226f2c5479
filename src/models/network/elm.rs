//! The extreme learning machine: draw a hidden layer at random, keep it, and solve for the rest.
//!
//! With H the hidden units' values in each row and T the targets less their mean,
//!
//! β = (HᵀH + ridge · I)⁻¹ HᵀT
//!
//! A class's target is 1 in its own rows and 0 in the others. The Cholesky factor for the first k
//! units is a corner of the factor for all, so the timeline brings the units in one at a time.

use std::rc::Rc;

use wide::f64x2;

use super::{Activation, Head, Layer, Method, Network, Trained, weighted_sum};
use crate::core::{Algorithm, Estimator, Literal, Model, Param, Progress, ScoreKind, Training, settings};
use crate::data::{Accepts, Dataset, Random};
use crate::numeric::{cholesky, cholesky_solve, dot};
use crate::{Message, Result, message, record};

const OPENING: Literal =
    Literal::Record(&[("scale", Literal::Word("standard")), ("activation", Literal::Word("tanh"))]);

pub(crate) const ELM: Algorithm = Algorithm {
    name: "elm",
    family: "network",
    starter: "network",
    regresses: true,
    target_range: None,
    ignores_units: false,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [OPENING; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

settings! {
    struct Settings {
        hidden: usize = Param::integer("hidden", 50, 1, 500).slider(1.0, 200.0).log(),
        activation: Activation = Param::choice("activation", &["sigmoid", "tanh", "relu"]),
        ridge: f64 = Param::positive("ridge", 1e-3, 1e-6, 100.0),
        /// The hidden weights are drawn from ± this.
        spread: f64 = Param::real("spread", 2.0, 1e-6, 1e6).slider(0.1, 10.0).log().rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        let (units, head, ridge) = (self.hidden, Head::of(&data), self.ridge);
        let mean = |output: usize| {
            let targets: Vec<f64> = data.targets.iter().map(|&value| target(&head, output, value)).collect();
            dot(&targets, &data.weights) / data.rows() as f64
        };
        Ok(Box::new(Solver {
            hidden: Layer::random(data.width(), units, self.spread, &mut Random::new(seed, 0)),
            activation: self.activation,
            asked_ridge: ridge,
            ridge,
            means: (0..head.outputs()).map(mean).collect(),
            gram: vec![0.0; units * units],
            moments: vec![0.0; head.outputs() * units],
            summed: 0,
            factor: None,
            used: 0,
            head,
            data,
        }))
    }
}

/// Least squares gives no probabilities. Outputs times this are the logits, so that a perfect fit
/// reads as 98% against one other class.
const SHARPNESS: f64 = 4.0;
/// Rows in one slice of work.
const CHUNK: usize = 32;
/// A ridge below this share of HᵀH's diagonal is lost in rounding.
const LEAST_RIDGE: f64 = 1e-13;

/// One unit's or one target's value in each row of a chunk.
type Chunk = [f64; CHUNK];

struct Solver {
    data: Rc<Dataset>,
    hidden: Layer,
    activation: Activation,
    head: Head,
    asked_ridge: f64,
    ridge: f64,
    /// Of each output's target.
    means: Vec<f64>,
    /// The lower triangle of HᵀH, and a row of TᵀH for each output, over the first `summed` rows.
    gram: Vec<f64>,
    moments: Vec<f64>,
    summed: usize,
    factor: Option<Vec<f64>>,
    /// The units brought in so far.
    used: usize,
}

fn target(head: &Head, output: usize, value: f64) -> f64 {
    let Some(&class) = head.output_classes().get(output) else { return value };
    match (value == f64::from(class), head.is_binary()) {
        (true, _) => SHARPNESS,
        // One output stands for the difference of two.
        (false, true) => -SHARPNESS,
        (false, false) => 0.0,
    }
}

/// Adds the product of `chunk` with each of `others` to `sums`.
#[inline(never)]
fn add_products(sums: &mut [f64], chunk: &Chunk, others: &[Chunk]) {
    for (sum, other) in sums.iter_mut().zip(others) {
        let product =
            |i: usize| f64x2::from_array([chunk[i], chunk[i + 1]]) * f64x2::from_array([other[i], other[i + 1]]);
        let add_four = |total, i: usize| total + (product(4 * i) + product(4 * i + 2));
        *sum += (0..CHUNK / 4).fold(f64x2::ZERO, add_four).reduce_add();
    }
}

impl Solver {
    /// Adds the next rows to HᵀH and TᵀH, each scaled by the root of its weight.
    fn sum_chunk(&mut self) {
        let (data, units) = (&self.data, self.hidden.size());
        let (mut values, mut targets) = (vec![[0.0; CHUNK]; units], vec![[0.0; CHUNK]; self.means.len()]);
        let rows = self.summed..data.rows().min(self.summed + CHUNK);
        self.summed = rows.end;
        for (i, row) in rows.enumerate() {
            let scale = data.weights[row].sqrt();
            for (chunk, unit) in values.iter_mut().zip(self.hidden.units()) {
                chunk[i] = scale * self.activation.apply(weighted_sum(unit, data.row(row)));
            }
            for (output, chunk) in targets.iter_mut().enumerate() {
                chunk[i] = scale * (target(&self.head, output, data.targets[row]) - self.means[output]);
            }
        }
        for (j, chunk) in values.iter().enumerate() {
            add_products(&mut self.gram[j * units..][..=j], chunk, &values);
        }
        for (output, chunk) in targets.iter().enumerate() {
            add_products(&mut self.moments[output * units..], chunk, &values);
        }
    }

    /// Factors HᵀH + ridge · I, or raises a ridge that is too small for that.
    fn try_factoring(&mut self) {
        let units = self.hidden.size();
        let (mut matrix, mut largest) = (self.gram.clone(), 0.0_f64);
        for j in 0..units {
            largest = largest.max(self.gram[j * units + j]);
            matrix[j * units + j] += self.ridge;
        }
        if self.ridge >= LEAST_RIDGE * largest && cholesky(&mut matrix, units) {
            self.factor = Some(matrix);
        } else {
            self.ridge = (10.0 * self.ridge).max(LEAST_RIDGE * largest);
        }
    }

    /// Units not yet brought in get no weight.
    fn output_layer(&self) -> Layer {
        let (units, used) = (self.hidden.size(), self.used);
        let mut corner = Vec::with_capacity(used * used);
        if let Some(factor) = &self.factor {
            (0..used).for_each(|j| corner.extend_from_slice(&factor[j * units..][..used]));
        }
        let mut weights = vec![0.0; self.means.len() * (units + 1)];
        for (output, unit) in weights.chunks_exact_mut(units + 1).enumerate() {
            unit[..used].copy_from_slice(&self.moments[output * units..][..used]);
            cholesky_solve(&corner, &mut unit[..used]);
            unit[units] = self.means[output];
        }
        Layer { inputs: units, weights }
    }
}

impl Training for Solver {
    fn advance(&mut self) -> Result<Progress> {
        if self.summed < self.data.rows() {
            self.sum_chunk();
        } else if self.factor.is_none() {
            self.try_factoring();
        } else if self.used < self.hidden.size() {
            self.used += 1;
            return Ok(Progress::Stepped);
        } else {
            return Ok(Progress::Finished);
        }
        Ok(Progress::Working)
    }

    fn progress(&self) -> f64 {
        self.summed as f64 / self.data.rows() as f64
    }

    fn caption(&self) -> Message {
        match self.used {
            0 => message!("elm.step.start", units: self.hidden.size()),
            used => message!("elm.step.unit", unit: used, units: self.hidden.size()),
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        let layers = vec![self.hidden.clone(), self.output_layer()];
        Rc::new(Trained {
            network: Network { layers, activation: self.activation, head: self.head.clone() },
            data: self.data.clone(),
            method: Method::LeastSquares,
            nudge: None,
            note: (self.ridge > self.asked_ridge).then(|| message!("elm.ridgeRaised", ridge: self.ridge)),
            summary: record! { units: self.used, ridge: self.ridge },
        })
    }
}
