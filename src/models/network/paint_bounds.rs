//! Worst cases for a network's outputs over the window, carried from layer to layer.

use super::activation::QUICK_ERROR;
use super::simd_forward::NEGLIGIBLE_WEIGHT;
use super::{Activation, Network};

/// Upper bounds on magnitudes, for one unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub size: f64,
    /// The rounding error.
    pub error: f64,
    /// The first four derivatives, along x and along y.
    pub derivatives: [[f64; 4]; 2],
}

impl Bounds {
    fn of_sum(unit: &[f64], inputs: &[Self], epsilon: f64) -> Self {
        let mut sum = Self { size: unit[inputs.len()].abs(), ..Self::default() };
        for (weight, input) in unit.iter().map(|weight| weight.abs()).zip(inputs) {
            sum.size += weight * input.size;
            sum.error += weight * input.error + NEGLIGIBLE_WEIGHT * input.size;
            let pairs = sum.derivatives.as_flattened_mut().iter_mut().zip(input.derivatives.as_flattened());
            pairs.for_each(|(sum, derivative)| *sum += weight * derivative);
        }
        sum.error += (unit.len() + 2) as f64 * epsilon / 2.0 * sum.size + NEGLIGIBLE_WEIGHT;
        sum
    }

    /// The chain rule to the fourth order (Faà di Bruno's formula).
    fn activate(&mut self, activation: Activation, own_error: f64) {
        let [f1, f2, f3, f4] = activation.derivative_bounds();
        for derivatives in &mut self.derivatives {
            let [z1, z2, z3, z4] = *derivatives;
            let square = z1 * z1;
            *derivatives = [
                f1 * z1,
                f2 * square + f1 * z2,
                f3 * square * z1 + 3.0 * f2 * z1 * z2 + f1 * z3,
                f4 * square * square + 6.0 * f3 * square * z2 + f2 * (3.0 * z2 * z2 + 4.0 * z1 * z3) + f1 * z4,
            ];
        }
        if activation != Activation::Relu {
            (self.size, self.error) = (1.0, f1 * self.error + own_error);
        }
    }

    /// For any output of a network of x and y that stay within `reach` of 0. `quick` means in f32.
    /// `first_error` is what the first layer's sums are already out by. `None` if f32 could overflow.
    pub(super) fn of(network: &Network, reach: f64, first_error: f64, quick: bool) -> Option<Self> {
        let (epsilon, own_error) = if quick { (f32::EPSILON.into(), QUICK_ERROR) } else { (4.0 * f64::EPSILON, 1e-15) };
        let mut inputs = vec![Self { size: reach, ..Self::default() }; 2];
        (0..2).for_each(|axis| inputs[axis].derivatives[axis][0] = 1.0);
        for (l, layer) in network.layers.iter().enumerate() {
            let mut units = Vec::new();
            for unit in layer.units() {
                let mut bounds = Self::of_sum(unit, &inputs, epsilon);
                if bounds.size.is_nan() || bounds.size > 1e30 {
                    return None;
                }
                bounds.error += if l == 0 { first_error } else { 0.0 };
                if l + 1 < network.layers.len() {
                    bounds.activate(network.activation, own_error);
                }
                units.push(bounds);
            }
            inputs = units;
        }
        let mut worst = Self::default();
        for output in &inputs {
            (worst.size, worst.error) = (worst.size.max(output.size), worst.error.max(output.error));
            let pairs = worst.derivatives.as_flattened_mut().iter_mut().zip(output.derivatives.as_flattened());
            pairs.for_each(|(worst, derivative)| *worst = worst.max(*derivative));
        }
        Some(worst)
    }
}
