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

/// Σᵢ weightsᵢ · blocksᵢ.
#[inline(always)]
pub fn combine<'a>(weights: impl Iterator<Item = &'a f32>, blocks: &[Block]) -> Block {
    let mut sum = Block::default();
    for (&weight, block) in weights.zip(blocks) {
        let weight = f32x4::splat(weight);
        (0..BLOCK / 4).for_each(|lane| sum[lane] += weight * block[lane]);
    }
    sum
}

pub struct Lanes {
    pub layers: Vec<Layer<f32>>,
    pub activation: Activation,
    /// The inputs, then each layer's activations. Each list ends with ones, for the bias to weigh.
    pub values: Vec<Vec<Block>>,
}

impl Lanes {
    pub fn new(network: &Network) -> Self {
        let ones = |count: usize| vec![[f32x4::ONE; BLOCK / 4]; count + 1];
        let mut lanes =
            Self { layers: Vec::new(), activation: network.activation, values: vec![ones(network.layers[0].inputs)] };
        for layer in &network.layers {
            lanes.layers.push(Layer { inputs: layer.inputs, weights: vec![0.0; layer.weights.len()] });
            lanes.values.push(ones(layer.size()));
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
    #[inline(never)]
    pub fn forward(&mut self) -> &[Block] {
        let depth = self.layers.len();
        for (l, layer) in self.layers.iter().enumerate() {
            let (before, after) = self.values.split_at_mut(l + 1);
            let sums = &mut after[0][..layer.size()];
            for (sum, unit) in sums.iter_mut().zip(layer.units()) {
                *sum = combine(unit.iter(), &before[l]);
            }
            if l + 1 < depth {
                self.activation.apply_quickly(sums.as_flattened_mut());
            }
        }
        &self.values[depth][..self.layers[depth - 1].size()]
    }
}
