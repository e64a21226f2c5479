//! Back-propagation: the gradient of the loss, by the chain rule from the outputs inwards.
//!
//! A unit's error δ is the derivative of the loss by its weighted sum.
//! - At an output, δ = prediction − target, for cross-entropy and for half the squared error alike.
//! - At a hidden unit, δᵢ = f′(zᵢ) · Σⱼ wⱼᵢ δⱼ over the layer after it.
//! - Then ∂loss/∂wⱼᵢ = δⱼ · aᵢ.
//!
//! This is the plain loop, one row at a time. Training runs `simd_backprop`, which is tested against it.

use super::{Activation, Head, Network, weighted_sum};
use crate::data::Dataset;
use crate::numeric::{sigmoid, softmax};

/// ∂loss/∂w summed over the rows, as `[layer][unit][input]`. A unit's bias comes after its last input.
pub(super) fn gradient(network: &Network, data: &Dataset) -> Vec<Vec<Vec<f64>>> {
    let Network { layers, activation, head } = network;
    let mut gradient: Vec<_> = layers.iter().map(|layer| vec![vec![0.0; layer.inputs + 1]; layer.size()]).collect();
    for row in 0..data.rows() {
        // The forward pass. `a[l]` is what layer l is given.
        let mut a = vec![data.row(row).to_vec()];
        for (l, layer) in network.hidden().iter().enumerate() {
            a.push(layer.units().map(|unit| activation.apply(weighted_sum(unit, &a[l]))).collect());
        }
        let outputs = network.output_layer().units().map(|unit| weighted_sum(unit, &a[a.len() - 1])).collect();

        // The backward pass.
        let mut delta = output_errors(head, outputs, data.targets[row]);
        for (l, layer) in layers.iter().enumerate().rev() {
            for j in 0..layer.size() {
                for i in 0..layer.inputs {
                    gradient[l][j][i] += data.weights[row] * delta[j] * a[l][i];
                }
                gradient[l][j][layer.inputs] += data.weights[row] * delta[j];
            }
            if l > 0 {
                let passed_back = |i: usize| (0..layer.size()).map(|j| layer.unit(j)[i] * delta[j]).sum::<f64>();
                delta = (0..layer.inputs).map(|i| derivative(*activation, a[l][i]) * passed_back(i)).collect();
            }
        }
    }
    gradient
}

/// δ = prediction − target at each output. A class's target is 1 in its own rows, and 0 in the others.
fn output_errors(head: &Head, mut outputs: Vec<f64>, target: f64) -> Vec<f64> {
    if head.task.regresses() {
        return vec![outputs[0] - target];
    }
    if head.is_binary() {
        outputs[0] = sigmoid(outputs[0]);
    } else {
        softmax(&mut outputs);
    }
    let is_target = |class: u8| if f64::from(class) == target { 1.0 } else { 0.0 };
    outputs.iter().zip(head.output_classes()).map(|(probability, &class)| probability - is_target(class)).collect()
}

/// f′(z), from the activation a = f(z).
fn derivative(activation: Activation, a: f64) -> f64 {
    match activation {
        Activation::Tanh => 1.0 - a * a,
        Activation::Relu => f64::from(a > 0.0),
        Activation::Sigmoid => a * (1.0 - a),
    }
}

pub(super) mod tests {
    use super::super::Layer;
    use super::*;
    use crate::data::Random;
    use crate::regions::Predictor;

    /// Random networks of each activation, on weighted rows: values, two classes, four, and some with no rows.
    pub(crate) fn examples() -> Vec<(Network, Dataset)> {
        let (mut random, mut examples) = (Random::new(1, 0), Vec::new());
        for activation in [Activation::Tanh, Activation::Relu, Activation::Sigmoid] {
            for (classes, present) in
                [(0, &[0_u8; 0][..]), (2, &[0, 1]), (4, &[0, 1, 2, 3]), (4, &[1, 3]), (5, &[0, 2, 4])]
            {
                let rows: Vec<[f64; 3]> = (0..45).map(|_| [(); 3].map(|()| random.between(-2.0, 2.0))).collect();
                let target = |i: usize| if classes == 0 { rows[i][0].sin() } else { present[i % present.len()].into() };
                let mut data = Dataset::numeric(&rows, &(0..45).map(target).collect::<Vec<_>>(), classes).unwrap();
                // The first rows weigh the same, which the fast form treats apart.
                data.weights[32..].iter_mut().for_each(|weight| *weight = random.between(0.2, 1.8));
                let head = Head::of(&data);
                let layers = [(3, 5), (5, 4), (4, head.outputs())].map(|(i, o)| Layer::random(i, o, 1.0, &mut random));
                examples.push((Network { layers: layers.to_vec(), activation, head }, data));
            }
        }
        examples
    }

    pub(crate) fn loss(network: &Network, data: &Dataset) -> f64 {
        let mut scores = vec![0.0; data.task.outputs()];
        let mut loss = |row: usize| {
            network.scores(data.row(row), &mut scores);
            if data.task.regresses() {
                (scores[0] - data.targets[row]).powi(2) / 2.0
            } else {
                -scores[data.label(row)].ln()
            }
        };
        (0..data.rows()).map(|row| data.weights[row] * loss(row)).sum()
    }

    #[test]
    fn gradients_match_finite_differences() {
        for (network, data) in examples() {
            for (l, layer) in gradient(&network, &data).iter().enumerate() {
                for (i, &got) in layer.concat().iter().enumerate() {
                    let nudged = |by: f64| {
                        let mut network = network.clone();
                        network.layers[l].weights[i] += by;
                        loss(&network, &data)
                    };
                    let want = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
                    assert!((got - want).abs() < 1e-6 * want.abs().max(1.0), "{got} for {want} at {l}, {i}");
                }
            }
        }
    }
}
