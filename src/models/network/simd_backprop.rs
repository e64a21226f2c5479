//! Back-propagation in f32, for a block of rows at once. `backprop` has the same as a plain loop, and is the one to
//! read first.

use wide::f32x4;

use super::simd_forward::{Block, SimdNetwork, cells, weigh};
use super::{Head, Network};
use crate::data::Dataset;

/// A logit further behind than this counts as this far, which keeps errors from becoming denormal.
const FURTHEST_BEHIND: f32 = -25.0;

pub(super) struct SimdBackprop {
    simd: SimdNetwork,
    /// Each layer with its inputs and units swapped, and no biases, to carry errors back.
    reversed: Vec<Vec<f32>>,
    head: Head,
    /// δ for each unit of each layer.
    errors: Vec<Vec<Block>>,
    /// For each weight of each layer, four partial sums over the rows added so far.
    gradients: Vec<Vec<f32x4>>,
}

/// Adds a block's vectors in pairs, so that no addition waits long for another.
#[inline(always)]
fn sum_of(vector: impl Fn(usize) -> f32x4) -> f32x4 {
    ((vector(0) + vector(1)) + (vector(2) + vector(3))) + ((vector(4) + vector(5)) + (vector(6) + vector(7)))
}

/// Adds δ · a for each weight of two units, over half 0 or 1 of a block.
#[inline(always)]
fn add_two(errors: &[Block; 2], inputs: &[Block], which: usize, [first, second]: [&mut [f32x4]; 2]) {
    let half = |block: &Block| block.as_chunks::<4>().0[which];
    let [a, b] = [half(&errors[0]), half(&errors[1])];
    let dot = |e: [f32x4; 4], x: [f32x4; 4]| (e[0] * x[0] + e[1] * x[1]) + (e[2] * x[2] + e[3] * x[3]);
    for ((first, second), input) in first.iter_mut().zip(second).zip(inputs) {
        let x = half(input);
        *first += dot(a, x);
        *second += dot(b, x);
    }
}

#[inline(never)]
fn add_gradients(errors: &[Block], inputs: &[Block], gradients: &mut [f32x4]) {
    let stride = inputs.len() + 1;
    let (pairs, odd) = errors.as_chunks::<2>();
    for (errors, gradients) in pairs.iter().zip(gradients.chunks_exact_mut(2 * stride)) {
        let (a, b) = gradients.split_at_mut(stride);
        add_two(errors, inputs, 0, [a, b]);
        add_two(errors, inputs, 1, [a, b]);
    }
    if let &[error] = odd {
        for (gradient, input) in gradients[(errors.len() - 1) * stride..].iter_mut().zip(inputs) {
            *gradient += sum_of(|vector| error[vector] * input[vector]);
        }
    }
    for (error, gradients) in errors.iter().zip(gradients.chunks_exact_mut(stride)) {
        gradients[inputs.len()] += sum_of(|vector| error[vector]);
    }
}

/// Appends up to a block of rows: their targets, their weights, then each column.
#[inline(never)]
pub(super) fn pack(data: &Dataset, targets: &[f64], rows: &[u32], out: &mut Vec<Block>) {
    let start = out.len();
    // A short block is filled with rows that weigh nothing.
    out.resize(start + 2 + data.width(), Block::default());
    for (i, row) in rows.iter().map(|&row| row as usize).enumerate() {
        cells(&mut out[start])[i] = targets[row] as f32;
        cells(&mut out[start + 1])[i] = data.weights[row] as f32;
        out[start + 2..].iter_mut().zip(data.row(row)).for_each(|(input, &cell)| cells(input)[i] = cell as f32);
    }
}

impl SimdBackprop {
    pub(super) fn new(network: &Network) -> Self {
        let (mut errors, mut gradients, mut reversed) = (Vec::new(), Vec::new(), Vec::new());
        for layer in &network.layers {
            errors.push(vec![Block::default(); layer.size()]);
            gradients.push(vec![f32x4::ZERO; layer.weights.len()]);
            reversed.push(vec![0.0; layer.inputs * (layer.size() + 1)]);
        }
        let mut backprop =
            Self { simd: SimdNetwork::new(network), head: network.head.clone(), reversed, errors, gradients };
        backprop.load(network);
        backprop
    }

    /// Takes the weights of a network of the same shape.
    pub(super) fn load(&mut self, network: &Network) {
        self.simd.load(network);
        for (reversed, layer) in self.reversed.iter_mut().zip(&self.simd.layers).skip(1) {
            let stride = reversed.len() / layer.inputs;
            for (j, unit) in layer.weights.chunks_exact(layer.inputs + 1).enumerate() {
                reversed.chunks_exact_mut(stride).zip(unit).for_each(|(input, &weight)| input[j] = weight);
            }
        }
    }

    /// Adds the gradient of a block of rows, and returns their summed loss.
    pub(super) fn add(&mut self, packed: &[Block]) -> f64 {
        let [targets, weights, inputs @ ..] = packed else { return 0.0 };
        self.simd.values[0].copy_from_slice(inputs);
        let loss = self.output_errors(targets, weights);
        self.backward();
        loss
    }

    /// The gradient of one weight, summed since it was last taken.
    #[inline]
    pub(super) fn take_gradient(&mut self, layer: usize, weight: usize) -> f64 {
        std::mem::take(&mut self.gradients[layer][weight]).reduce_add().into()
    }

    #[inline(never)]
    fn output_errors(&mut self, targets: &Block, weights: &Block) -> f64 {
        let last = self.errors.len() - 1;
        let (outputs, errors) = (self.simd.forward(), &mut self.errors[last]);
        let (mut loss, odds) = (f32x4::ZERO, |behind: f32x4| behind.fast_max(f32x4::splat(FURTHEST_BEHIND)).exp());
        let is = |vector: usize, class: u8| targets[vector].simd_eq(f32x4::splat(class.into())) & f32x4::ONE;
        // Rows that weigh the same share one logarithm, of the product of their totals.
        let (alike, mut product) = (weights.iter().all(|weight| weight.simd_eq(weights[0]).all()), f32x4::ONE);
        for (vector, &weight) in weights.iter().enumerate() {
            let first = outputs[0][vector];
            let (total, behind) = match self.head.present[..] {
                [] => {
                    let miss = first - targets[vector];
                    errors[0][vector] = weight * miss;
                    loss += weight * f32x4::HALF * miss * miss;
                    continue;
                }
                [_, second] => {
                    let lesser = odds(-first.abs());
                    let (total, is_second) = (f32x4::ONE + lesser, is(vector, second));
                    errors[0][vector] =
                        weight * (first.simd_gt(f32x4::ZERO).select(f32x4::ONE, lesser) / total - is_second);
                    (total, first.fast_max(f32x4::ZERO) - is_second * first)
                }
                _ => {
                    let top = outputs.iter().fold(first, |top, logits| top.fast_max(logits[vector]));
                    let (mut total, mut behind) = (f32x4::ZERO, top);
                    for (error, logits) in errors.iter_mut().zip(outputs) {
                        error[vector] = odds(logits[vector] - top);
                        total += error[vector];
                    }
                    for ((error, logits), &class) in errors.iter_mut().zip(outputs).zip(&self.head.present) {
                        error[vector] = weight * (error[vector] / total - is(vector, class));
                        behind -= is(vector, class) * logits[vector];
                    }
                    (total, behind)
                }
            };
            loss += weight * if alike { behind } else { behind + total.ln() };
            product *= total;
        }
        if alike {
            loss += weights[0] * product.ln();
        }
        loss.reduce_add().into()
    }

    #[inline(never)]
    fn backward(&mut self) {
        for l in (0..self.errors.len()).rev() {
            let (earlier, later) = self.errors.split_at_mut(l);
            let (inputs, errors) = (&self.simd.values[l][..], &later[0][..]);
            add_gradients(errors, inputs, &mut self.gradients[l]);
            if let Some(earlier) = earlier.last_mut() {
                weigh(&self.reversed[l], errors, earlier);
                self.simd.activation.times_slope(earlier.as_flattened_mut(), inputs.as_flattened());
            }
        }
    }
}

#[test]
fn gradients_and_loss_are_the_plain_loops() {
    use super::backprop::{gradient, tests};
    use super::simd_forward::BLOCK;

    for (network, data) in tests::examples() {
        let (mut fast, mut packed) = (SimdBackprop::new(&network), Vec::new());
        data.origin.chunks(BLOCK).for_each(|rows| pack(&data, &data.targets, rows, &mut packed));
        let loss: f64 = packed.chunks(2 + data.width()).map(|block| fast.add(block)).sum();
        assert!((loss / tests::loss(&network, &data) - 1.0).abs() < 1e-5);
        for (l, layer) in gradient(&network, &data).iter().enumerate() {
            for (i, &want) in layer.concat().iter().enumerate() {
                let got = fast.take_gradient(l, i);
                assert!((got - want).abs() < 2e-5 * want.abs().max(1.0), "{got} for {want} at {l}, {i}");
            }
        }
    }
}
