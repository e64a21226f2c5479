//! Feed-forward networks. Each unit takes a weighted sum of the layer before and applies
//! an activation function f:
//!
//! aⱼ = f(bⱼ + Σᵢ wⱼᵢ · aᵢ)
//!
//! The output layer has no activation. It gives the value to predict, or logits for a softmax. The
//! multilayer perceptron and the extreme learning machine differ only in how they find the weights.
//!
//! - `mlp` starts from random weights and repeats w ← w − rate · ∂loss/∂w. `backprop` finds that gradient.
//! - `elm` keeps its random hidden layer, and solves for the output layer by least squares.

mod activation;
#[cfg(test)]
mod backprop;
mod elm;
mod mlp;
mod paint;
mod paint_bounds;
mod show;
mod show_working;
mod simd_backprop;
mod simd_forward;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use activation::Activation;
pub(crate) use elm::ELM;
pub(crate) use mlp::MLP;

use crate::core::show::{Explanation, Focus, Risk, Shape, View, Working};
use crate::core::{Model, Plane, Stored};
use crate::data::{Dataset, Random, Task};
use crate::numeric::{dot, softmax};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Value};

/// For each unit in turn, its weight on every input and then its bias.
#[derive(Clone)]
struct Layer<Number = f64> {
    inputs: usize,
    weights: Vec<Number>,
}

impl<Number> Layer<Number> {
    fn size(&self) -> usize {
        self.weights.len() / (self.inputs + 1)
    }

    fn unit(&self, unit: usize) -> &[Number] {
        &self.weights[unit * (self.inputs + 1)..][..=self.inputs]
    }

    fn units(&self) -> std::slice::ChunksExact<'_, Number> {
        self.weights.chunks_exact(self.inputs + 1)
    }
}

impl Layer {
    /// Weights and biases drawn uniformly from ±`reach`.
    fn random(inputs: usize, units: usize, reach: f64, random: &mut Random) -> Self {
        Self { inputs, weights: (0..units * (inputs + 1)).map(|_| random.between(-reach, reach)).collect() }
    }
}

fn weighted_sum(unit: &[f64], inputs: &[f64]) -> f64 {
    dot(unit, inputs) + unit[inputs.len()]
}

/// What the output units stand for.
#[derive(Clone, Default)]
struct Head {
    task: Task,
    /// The classes that have training rows. No other can win.
    present: Vec<u8>,
}

impl Head {
    fn of(data: &Dataset) -> Self {
        Self { task: data.task, present: data.present_classes() }
    }

    /// Two classes need one output, the second's logit. The first's is 0.
    fn is_binary(&self) -> bool {
        self.present.len() == 2
    }

    /// The class of each output unit.
    fn output_classes(&self) -> &[u8] {
        &self.present[usize::from(self.is_binary())..]
    }

    fn outputs(&self) -> usize {
        self.output_classes().len().max(1)
    }

    /// Puts each output in the place of its class, and `absent` where a class has no rows.
    fn spread(&self, outputs: &[f64], absent: f64, scores: &mut [f64]) {
        scores.fill(if self.task.regresses() { outputs[0] } else { absent });
        self.present.iter().for_each(|&class| scores[usize::from(class)] = 0.0);
        self.output_classes().iter().zip(outputs).for_each(|(&class, &output)| scores[usize::from(class)] = output);
    }
}

#[derive(Clone)]
struct Network {
    /// The hidden layers, then the output layer.
    layers: Vec<Layer>,
    activation: Activation,
    head: Head,
}

impl Network {
    fn hidden(&self) -> &[Layer] {
        &self.layers[..self.layers.len() - 1]
    }

    fn output_layer(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// What the output layer is given for this row.
    fn last_activations(&self, row: &[f64]) -> Vec<f64> {
        self.hidden().iter().fold(row.to_vec(), |inputs, layer| {
            layer.units().map(|unit| self.activation.apply(weighted_sum(unit, &inputs))).collect()
        })
    }

    /// The forward pass.
    fn outputs(&self, row: &[f64]) -> Vec<f64> {
        let inputs = self.last_activations(row);
        self.output_layer().units().map(|unit| weighted_sum(unit, &inputs)).collect()
    }
}

impl Predictor for Network {
    fn task(&self) -> Task {
        self.head.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.head.spread(&self.outputs(row), f64::NEG_INFINITY, out);
        if self.head.task.classifies() {
            softmax(out);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint::paint(self, canvas);
    }
}

/// How a network came by its weights.
enum Method {
    /// With the loss in each epoch.
    Backpropagation(Rc<Vec<f64>>),
    LeastSquares,
}

struct Trained {
    network: Network,
    data: Rc<Dataset>,
    method: Method,
    nudge: Option<mlp::Nudge>,
    note: Option<Message>,
    summary: Value,
}

impl Predictor for Trained {
    fn task(&self) -> Task {
        self.network.task()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.network.scores(row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.network.paint(canvas);
    }
}

impl Model for Trained {
    fn summary(&self) -> Value {
        let mut summary = self.summary.clone();
        if let Method::Backpropagation(losses) = &self.method {
            summary.set("loss", losses.as_slice().into());
        }
        summary
    }

    fn notes(&self) -> Vec<Message> {
        self.note.iter().cloned().collect()
    }

    fn risk(&self) -> Risk<'_> {
        match self.method {
            Method::LeastSquares if self.task().classifies() => Risk::of_bent_squares(),
            _ => Risk::of_likelihood(self.task(), Some(crate::message!("losses.remark.anyPenalty"))),
        }
    }

    fn bytes(&self) -> usize {
        let losses = if let Method::Backpropagation(losses) = &self.method { losses.len() } else { 0 };
        8 * (losses + self.network.layers.iter().map(|layer| layer.weights.len()).sum::<usize>())
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Parameters(self.network.layers.iter().map(|layer| layer.weights.len()).sum()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane, focus)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(Rc::new(show::neuron(&self.network, part)?))
    }
}
