//! The forward pass in f32, for a block of rows or pixels at once.

use wide::f32x4;

use super::{Activation, Layer, Network};

/// Rows in a block.
pub(super) const BLOCK: usize = 32;

/// One unit's value in each row of a block.
pub(super) type Block = [f32x4; BLOCK / 4];

/// A weight below this is dropped, because products of such numbers are denormal, and slow.
pub(super) const NEGLIGIBLE_WEIGHT: f64 = 1e-18;

pub(super) fn cells(block: &mut Block) -> &mut [f32; BLOCK] {
    wide::bytemuck::cast_mut(block)
}

/// `start` + Σᵢ weightsᵢ · blocksᵢ.
#[inline(always)]
fn combine(start: f32, weights: &[f32], blocks: &[Block]) -> Block {
    let mut sum = [f32x4::splat(start); BLOCK / 4];
    for (&weight, block) in weights.iter().zip(blocks) {
        (0..BLOCK / 4).for_each(|vector| sum[vector] += f32x4::splat(weight) * block[vector]);
    }
    sum
}

/// The same for two units, half a block at a time, which loads each value once for both and still fits the registers.
#[inline(always)]
fn combine_two(starts: [f32; 2], weights: [&[f32]; 2], blocks: &[Block], sums: &mut [Block; 2]) {
    const HALF: usize = BLOCK / 8;
    for half in [0, HALF] {
        let [mut first, mut second] = starts.map(|start| [f32x4::splat(start); HALF]);
        for ((&a, &b), block) in weights[0].iter().zip(weights[1]).zip(blocks) {
            for vector in 0..HALF {
                first[vector] += f32x4::splat(a) * block[half + vector];
                second[vector] += f32x4::splat(b) * block[half + vector];
            }
        }
        sums[0][half..][..HALF].copy_from_slice(&first);
        sums[1][half..][..HALF].copy_from_slice(&second);
    }
}

/// Each unit's weighted sum. A unit's `weights` are one for each input, then its bias.
#[inline(never)]
pub(super) fn weigh(weights: &[f32], inputs: &[Block], sums: &mut [Block]) {
    let (count, (pairs, odd)) = (inputs.len(), sums.as_chunks_mut::<2>());
    for (sums, units) in pairs.iter_mut().zip(weights.chunks_exact(2 * (count + 1))) {
        let (a, b) = units.split_at(count + 1);
        combine_two([a[count], b[count]], [a, b], inputs, sums);
    }
    if let [sum] = odd {
        let unit = &weights[weights.len() - count - 1..];
        *sum = combine(unit[count], unit, inputs);
    }
}

pub(super) struct SimdNetwork {
    pub layers: Vec<Layer<f32>>,
    pub activation: Activation,
    /// The inputs, then each layer's activations.
    pub values: Vec<Vec<Block>>,
}

impl SimdNetwork {
    pub(super) fn new(network: &Network) -> Self {
        let blank = |count: usize| vec![Block::default(); count];
        let mut simd =
            Self { layers: Vec::new(), activation: network.activation, values: vec![blank(network.layers[0].inputs)] };
        for layer in &network.layers {
            simd.layers.push(Layer { inputs: layer.inputs, weights: vec![0.0; layer.weights.len()] });
            simd.values.push(blank(layer.size()));
        }
        simd.load(network);
        simd
    }

    /// Takes the weights of a network of the same shape.
    pub(super) fn load(&mut self, network: &Network) {
        for (ours, theirs) in self.layers.iter_mut().zip(&network.layers) {
            for (quick, &weight) in ours.weights.iter_mut().zip(&theirs.weights) {
                *quick = if weight.abs() < NEGLIGIBLE_WEIGHT { 0.0 } else { weight as f32 };
            }
        }
    }

    /// From the inputs in `values[0]` to the outputs, which it returns.
    pub(super) fn forward(&mut self) -> &[Block] {
        self.forward_from(0)
    }

    /// The same from the activations in `values[first]`.
    #[inline(never)]
    pub(super) fn forward_from(&mut self, first: usize) -> &[Block] {
        let depth = self.layers.len();
        for (l, layer) in self.layers.iter().enumerate().skip(first) {
            let (before, after) = self.values.split_at_mut(l + 1);
            let (inputs, sums) = (&before[l][..], &mut after[0]);
            weigh(&layer.weights, inputs, sums);
            if l + 1 < depth {
                self.activation.apply_quickly(sums.as_flattened_mut());
            }
        }
        &self.values[depth]
    }
}
