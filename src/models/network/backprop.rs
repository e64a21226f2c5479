//! Back-propagation: the gradient of the loss, by the chain rule from the outputs inwards.
//!
//! A unit's error δ is the derivative of the loss by its weighted sum.
//! - At an output, δ = prediction − target, for cross-entropy and for half the squared error alike.
//! - At a hidden unit, δᵢ = f′(zᵢ) · Σⱼ wⱼᵢ δⱼ over the layer after it.
//! - Then ∂loss/∂wⱼᵢ = δⱼ · aᵢ.

use wide::f32x4;

use super::lanes::{BLOCK, Block, Lanes, cells, combine};
use super::{Head, Network};
use crate::data::Dataset;

/// A logit further behind than this counts as this far, which keeps errors from becoming denormal.
const FURTHEST_BEHIND: f32 = -25.0;

pub struct Backprop {
    pub lanes: Lanes,
    head: Head,
    /// δ for each unit of each layer.
    errors: Vec<Vec<Block>>,
    /// For each weight of each layer, four partial sums over the rows added so far.
    gradients: Vec<Vec<f32x4>>,
}

impl Backprop {
    pub fn new(network: &Network) -> Self {
        let (mut errors, mut gradients) = (Vec::new(), Vec::new());
        for layer in &network.layers {
            errors.push(vec![Block::default(); layer.size()]);
            gradients.push(vec![f32x4::ZERO; layer.weights.len()]);
        }
        Self { lanes: Lanes::new(network), head: network.head.clone(), errors, gradients }
    }

    /// Adds the gradient of up to [`BLOCK`] rows, and returns their summed loss.
    pub fn add(&mut self, data: &Dataset, targets: &[f64], rows: &[u32]) -> f64 {
        // A short block is filled with copies of its last row, which weigh nothing.
        let (mut wanted, mut weights) = (Block::default(), Block::default());
        for i in 0..BLOCK {
            let row = rows[i.min(rows.len() - 1)] as usize;
            for (input, &cell) in self.lanes.values[0].iter_mut().zip(data.row(row)) {
                cells(input)[i] = cell as f32;
            }
            cells(&mut wanted)[i] = targets[row] as f32;
            cells(&mut weights)[i] = if i < rows.len() { data.weights[row] as f32 } else { 0.0 };
        }
        let loss = self.output_errors(&wanted, &weights);
        self.backward();
        loss
    }

    /// The gradient of one weight, summed since it was last taken.
    #[inline]
    pub fn take_gradient(&mut self, layer: usize, weight: usize) -> f64 {
        std::mem::take(&mut self.gradients[layer][weight]).reduce_add().into()
    }

    #[inline(never)]
    fn output_errors(&mut self, targets: &Block, weights: &Block) -> f64 {
        let last = self.errors.len() - 1;
        let (outputs, errors) = (self.lanes.forward(), &mut self.errors[last]);
        let mut loss = f32x4::ZERO;
        for (lane, (&target, &weight)) in targets.iter().zip(weights).enumerate() {
            if self.head.classes == 0 {
                let miss = outputs[0][lane] - target;
                errors[0][lane] = weight * miss;
                loss += weight * f32x4::HALF * miss * miss;
                continue;
            }
            let first = if self.head.is_binary() { f32x4::ZERO } else { outputs[0][lane] };
            let top = outputs.iter().fold(first, |top, logits| top.fast_max(logits[lane]));
            let odds = |logit: f32x4| (logit - top).fast_max(f32x4::splat(FURTHEST_BEHIND)).exp();
            let mut total = if self.head.is_binary() { odds(first) } else { f32x4::ZERO };
            for (error, logits) in errors.iter_mut().zip(outputs) {
                error[lane] = odds(logits[lane]);
                total += error[lane];
            }
            let mut right_logit = f32x4::ZERO;
            for ((error, logits), &class) in errors.iter_mut().zip(outputs).zip(self.head.output_classes()) {
                let is_right = target.simd_eq(f32x4::splat(class.into())) & f32x4::ONE;
                error[lane] = weight * (error[lane] / total - is_right);
                right_logit += is_right * logits[lane];
            }
            loss += weight * (top - right_logit + total.ln());
        }
        loss.reduce_add().into()
    }

    #[inline(never)]
    fn backward(&mut self) {
        for (l, layer) in self.lanes.layers.iter().enumerate().rev() {
            let (earlier, later) = self.errors.split_at_mut(l);
            let (inputs, errors) = (&self.lanes.values[l], &later[0]);
            for (gradients, &error) in self.gradients[l].chunks_exact_mut(inputs.len()).zip(errors) {
                for (gradient, input) in gradients.iter_mut().zip(inputs) {
                    let pair = |lane: usize| error[lane] * input[lane] + error[lane + 1] * input[lane + 1];
                    *gradient += (pair(0) + pair(2)) + (pair(4) + pair(6));
                }
            }
            if let Some(earlier) = earlier.last_mut() {
                for (i, error) in earlier.iter_mut().enumerate() {
                    *error = combine(layer.units().map(|unit| &unit[i]), errors);
                }
                self.lanes.activation.times_slope(earlier.as_flattened_mut(), inputs.as_flattened());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Activation, Layer};
    use super::*;
    use crate::data::Random;
    use crate::regions::Predictor;

    fn exact_loss(network: &Network, data: &Dataset) -> f64 {
        let mut scores = vec![0.0; data.classes.max(1)];
        let mut loss = |row: usize| {
            network.scores(data.row(row), &mut scores);
            if data.classes == 0 {
                (scores[0] - data.targets[row]).powi(2) / 2.0
            } else {
                -scores[data.label(row)].ln()
            }
        };
        (0..data.rows()).map(|row| data.weights[row] * loss(row)).sum()
    }

    #[test]
    fn gradients_match_finite_differences() {
        let mut random = Random::new(1, 0);
        for activation in [Activation::Tanh, Activation::Relu, Activation::Sigmoid] {
            for classes in [0, 2, 4] {
                let rows: Vec<[f64; 3]> = (0..45).map(|_| [(); 3].map(|()| random.between(-2.0, 2.0))).collect();
                let target = |i: usize| if classes == 0 { rows[i][0].sin() } else { (i % classes) as f64 };
                let mut data = Dataset::numeric(&rows, &(0..45).map(target).collect::<Vec<_>>(), classes).unwrap();
                data.weights.iter_mut().for_each(|weight| *weight = random.between(0.2, 1.8));
                let head = Head::of(&data);
                let layers = [(3, 5), (5, 4), (4, head.outputs())].map(|(i, o)| Layer::random(i, o, 1.0, &mut random));
                let network = Network { layers: layers.to_vec(), activation, head };

                let mut backprop = Backprop::new(&network);
                let loss: f64 = data.origin.chunks(BLOCK).map(|rows| backprop.add(&data, &data.targets, rows)).sum();
                assert!((loss / exact_loss(&network, &data) - 1.0).abs() < 1e-5);
                for (l, layer) in layers.iter().enumerate() {
                    for i in 0..layer.weights.len() {
                        let nudged = |by: f64| {
                            let mut network = network.clone();
                            network.layers[l].weights[i] += by;
                            exact_loss(&network, &data)
                        };
                        let (got, want) = (backprop.take_gradient(l, i), (nudged(1e-6) - nudged(-1e-6)) / 2e-6);
                        assert!((got - want).abs() < 2e-5 * want.abs().max(1.0), "{got} for {want} at {l}, {i}");
                    }
                }
            }
        }
    }
}
