//! The forward pass in f32, for a block of rows or pixels at once.

use wide::f32x4;

use super::{Activation, Layer, Network};

/// Rows in a block.
pub const BLOCK: usize = 32;

/// One unit's value in each row of a block.
pub type Block = [f32x4; BLOCK / 4];

/// A weight below this is dropped, because products of such numbers are denormal, and slow.
pub const NEGLIGIBLE_WEIGHT: f64 = 1e-18;

pub fn cells(block: &mut Block) -> &mut [f32; BLOCK] {
    wide::bytemuck::cast_mut(block)
}

/// `start` + Σᵢ weights[i · stride] · blocksᵢ.
#[inline(always)]
pub fn combine(start: f32, weights: &[f32], stride: usize, blocks: &[Block]) -> Block {
    let mut sum = [f32x4::splat(start); BLOCK / 4];
    for (i, block) in blocks.iter().enumerate() {
        let weight = f32x4::splat(weights[i * stride]);
        (0..BLOCK / 4).for_each(|lane| sum[lane] += weight * block[lane]);
    }
    sum
}

pub struct Lanes {
    pub layers: Vec<Layer<f32>>,
    pub activation: Activation,
    /// The inputs, then each layer's activations.
    pub values: Vec<Vec<Block>>,
}

impl Lanes {
    pub fn new(network: &Network) -> Self {
        let blank = |count: usize| vec![Block::default(); count];
        let mut lanes =
            Self { layers: Vec::new(), activation: network.activation, values: vec![blank(network.layers[0].inputs)] };
        for layer in &network.layers {
            lanes.layers.push(Layer { inputs: layer.inputs, weights: vec![0.0; layer.weights.len()] });
            lanes.values.push(blank(layer.size()));
        }
        lanes.load(network);
        lanes
    }

    /// Takes the weights of a network of the same shape.
    pub fn load(&mut self, network: &Network) {
        for (ours, theirs) in self.layers.iter_mut().zip(&network.layers) {
            for (quick, &weight) in ours.weights.iter_mut().zip(&theirs.weights) {
                *quick = if weight.abs() < NEGLIGIBLE_WEIGHT { 0.0 } else { weight as f32 };
            }
        }
    }

    /// From the inputs in `values[0]` to the outputs, which it returns.
    pub fn forward(&mut self) -> &[Block] {
        self.forward_from(0)
    }

    /// The same from the activations in `values[first]`.
    #[inline(never)]
    pub fn forward_from(&mut self, first: usize) -> &[Block] {
        let depth = self.layers.len();
        for (l, layer) in self.layers.iter().enumerate().skip(first) {
            let (before, after) = self.values.split_at_mut(l + 1);
            let (inputs, sums) = (&before[l][..], &mut after[0]);
            for (j, sum) in sums.iter_mut().enumerate() {
                let unit = &layer.weights[j * (inputs.len() + 1)..][..inputs.len() + 1];
                *sum = combine(unit[inputs.len()], unit, 1, inputs);
            }
            if l + 1 < depth {
                self.activation.apply_quickly(sums.as_flattened_mut());
            }
        }
        &self.values[depth]
    }
}
