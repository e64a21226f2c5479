//! The multilayer perceptron: start from random weights, and walk downhill on the loss.
//!
//! loss = (Σ rows' cross-entropy or half squared error + l2 · Σ w² / 2) / rows in the batch
//!
//! Each batch gives a gradient g. SGD moves by −rate · g. Adam moves by −rate · m / √v, where m and
//! v are running means of g and g². One step of the timeline is an epoch: every row once.

use std::rc::Rc;

use super::simd_backprop::{SimdBackprop, pack};
use super::simd_forward::{BLOCK, Block};
use super::{Activation, Head, Layer, Method, Network, Trained};
use crate::choice::{Choice, choice};
use crate::core::{Algorithm, Estimator, Literal, Model, Param, Progress, ScoreKind, Training, settings};
use crate::data::{Accepts, Dataset, MAX_ROWS, Random};
use crate::numeric::mean_and_variance;
use crate::{Message, Result, message, record};

const OPENING: Literal =
    Literal::Record(&[("scale", Literal::Word("standard")), ("learningRate", Literal::Number(0.03))]);

pub(crate) const MLP: Algorithm = Algorithm {
    name: "mlp",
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

choice! {
    enum Optimiser { Adam = "adam", Sgd = "sgd" }
}

settings! {
    struct Settings {
        hidden: Vec<usize> = Param::layers("hidden", &[16, 16], 128),
        activation: Activation = Param::choice("activation", &["tanh", "relu", "sigmoid"]),
        learning_rate: f64 = Param::positive("learningRate", 0.01, 1e-4, 10.0),
        epochs: usize = Param::integer("epochs", 200, 1, 20_000).slider(1.0, 2_000.0).log(),
        optimiser: Optimiser = Param::choice("optimizer", Optimiser::WORDS).rare(),
        /// `None` for all the rows.
        batch_size: Option<usize> = Param::integer("batchSize", 0, 1, MAX_ROWS as u32)
            .default(Literal::Null)
            .or_null()
            .slider(1.0, 256.0)
            .log()
            .rare(),
        l2: f64 = Param::real("l2", 1e-4, 0.0, 1e6).slider(1e-5, 10.0).log().rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::NUMBERS
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        let mut random = Random::new(seed, 0);
        let network = random_network(self, &data, &mut random);
        let (mean, variance) = if data.task.regresses() { mean_and_variance(&data.targets) } else { (0.0, 1.0) };
        let deviation = variance.sqrt();
        let standardised = |target: &f64| if deviation > 0.0 { (target - mean) / deviation } else { 0.0 };
        Ok(Box::new(Descent {
            targets: data.targets.iter().map(standardised).collect(),
            target_mean: mean,
            target_deviation: deviation,
            settled: network.clone(),
            settled_nudge: None,
            backprop: SimdBackprop::new(&network),
            adam: (self.optimiser == Optimiser::Adam)
                .then(|| Adam { means: vec![[0.0; 2]; weight_count(&network)], unfilled: [1.0; 2] }),
            rate: self.learning_rate,
            l2: self.l2,
            batch_size: self.batch_size.unwrap_or(usize::MAX).min(data.rows()),
            epochs: self.epochs,
            order: (0..data.rows() as u32).collect(),
            packed: Vec::new(),
            seen: 0,
            loss: 0.0,
            first_loss: None,
            losses: Rc::default(),
            overflowed: false,
            random,
            network,
            data,
        }))
    }
}

/// Weights × blocks in one slice of work.
const SLICE: usize = 100_000;
/// A larger table is packed again in each epoch, to save the memory.
const KEPT_CELLS: usize = 1 << 20;
/// Larger weights count as overflow, so that those kept always give finite scores.
const LARGEST_WEIGHT: f64 = 1e15;
/// A run that ends with this many times its first loss has diverged.
const FAR_ABOVE: f64 = 3.0;

/// How much of its running means of g and g² Adam keeps at each update.
pub(super) const ADAM_MEMORY: [f64; 2] = [0.9, 0.999];
pub(super) const ADAM_EPSILON: f64 = 1e-8;

struct Adam {
    /// m and v for each weight.
    means: Vec<[f64; 2]>,
    /// The share of each mean that is still its starting zero.
    unfilled: [f64; 2],
}

impl Adam {
    /// Returns the factor that makes up for the means having started at zero.
    fn begin_update(&mut self) -> f64 {
        self.unfilled = [0, 1].map(|i| self.unfilled[i] * ADAM_MEMORY[i]);
        (1.0 - self.unfilled[1]).sqrt() / (1.0 - self.unfilled[0])
    }

    fn direction(&mut self, weight: usize, gradient: f64) -> f64 {
        let [m, v] = &mut self.means[weight];
        *m = ADAM_MEMORY[0] * *m + (1.0 - ADAM_MEMORY[0]) * gradient;
        *v = ADAM_MEMORY[1] * *v + (1.0 - ADAM_MEMORY[1]) * gradient * gradient;
        *m / (v.sqrt() + ADAM_EPSILON)
    }
}

/// What the latest update of the network's first weight began from.
#[derive(Clone, Copy)]
pub(super) struct Nudge {
    pub weight: f64,
    pub gradient: f64,
    pub rate: f64,
    /// Its m and v, and the factor that made up for their having started at zero.
    pub adam: Option<([f64; 2], f64)>,
}

struct Descent {
    data: Rc<Dataset>,
    /// Class indices, or values standardised so that one learning rate suits any unit.
    targets: Vec<f64>,
    target_mean: f64,
    target_deviation: f64,
    network: Network,
    /// The network as the last whole epoch left it.
    settled: Network,
    settled_nudge: Option<Nudge>,
    backprop: SimdBackprop,
    adam: Option<Adam>,
    rate: f64,
    l2: f64,
    batch_size: usize,
    epochs: usize,
    random: Random,
    order: Vec<u32>,
    /// The latest rows, ready for back-propagation. A full batch never changes, so all of it is kept.
    packed: Vec<Block>,
    /// Rows seen in this epoch, and their summed loss.
    seen: usize,
    loss: f64,
    /// The loss of the first batch, before any update.
    first_loss: Option<f64>,
    losses: Rc<Vec<f64>>,
    overflowed: bool,
}

/// Glorot's range keeps the signal about the same size from layer to layer.
fn random_network(settings: &Settings, data: &Dataset, random: &mut Random) -> Network {
    let (activation, head) = (settings.activation, Head::of(data));
    let sizes = [vec![data.width()], settings.hidden.clone(), vec![head.outputs()]].concat();
    let gain = if activation == Activation::Sigmoid { 2.0 } else { 6.0 };
    let layer = |pair: &[usize]| Layer::random(pair[0], pair[1], (gain / (pair[0] + pair[1]) as f64).sqrt(), random);
    Network { layers: sizes.windows(2).map(layer).collect(), activation, head }
}

fn weight_count(network: &Network) -> usize {
    network.layers.iter().map(|layer| layer.weights.len()).sum()
}

impl Descent {
    /// Moves the weights against the gradient that a batch of `rows` rows has summed.
    fn update(&mut self, rows: usize) -> Nudge {
        let correction = self.adam.as_mut().map_or(1.0, Adam::begin_update);
        let (rate, adam) = (self.rate * correction, self.adam.as_ref().map(|adam| (adam.means[0], correction)));
        let mut nudge = Nudge { weight: self.network.layers[0].weights[0], gradient: 0.0, rate: self.rate, adam };
        let (mut index, share) = (0, 1.0 / rows as f64);
        for (l, layer) in self.network.layers.iter_mut().enumerate() {
            let stride = layer.inputs + 1;
            for (j, unit) in layer.weights.chunks_exact_mut(stride).enumerate() {
                for (i, weight) in unit.iter_mut().enumerate() {
                    let is_bias = i == layer.inputs;
                    let pull = if is_bias { 0.0 } else { self.l2 * *weight };
                    self.loss += pull * *weight / 2.0;
                    let gradient = (self.backprop.take_gradient(l, j * stride + i) + pull) * share;
                    if index == 0 {
                        nudge.gradient = gradient;
                    }
                    *weight -= rate * self.adam.as_mut().map_or(gradient, |adam| adam.direction(index, gradient));
                    self.overflowed |= weight.is_nan() || weight.abs() > LARGEST_WEIGHT;
                    index += 1;
                }
            }
        }
        self.overflowed |= !self.loss.is_finite();
        self.first_loss.get_or_insert(self.loss * share);
        self.backprop.load(&self.network);
        nudge
    }

    fn divergence(&self) -> Option<Message> {
        if self.overflowed {
            return Some(message!("mlp.overflowed", epoch: self.losses.len() + 1));
        }
        let (first, last) = (self.first_loss?, *self.losses.last()?);
        // A small first batch may have been lucky, so the loss of guessing is the least to compare with.
        let guessing = (self.network.head.present.len().max(2) as f64).ln();
        (last > FAR_ABOVE * first.max(guessing)).then(|| message!("mlp.diverged", first: first, last: last))
    }
}

impl Training for Descent {
    fn advance(&mut self) -> Result<Progress> {
        if self.losses.len() == self.epochs {
            return Ok(Progress::Finished);
        }
        let rows = self.data.rows();
        if self.seen == 0 && self.batch_size < rows {
            self.random.shuffle(&mut self.order);
        }
        for _ in 0..SLICE.div_ceil(weight_count(&self.network)) {
            let batch_start = self.seen - self.seen % self.batch_size;
            let batch_end = rows.min(batch_start + self.batch_size);
            let block = &self.order[self.seen..batch_end.min(self.seen + BLOCK)];
            let (size, is_kept) =
                (2 + self.data.width(), self.batch_size == rows && self.data.cells.len() <= KEPT_CELLS);
            let start = if is_kept { self.seen / BLOCK * size } else { 0 };
            if !is_kept {
                self.packed.clear();
            }
            if self.packed.len() == start {
                pack(&self.data, &self.targets, block, &mut self.packed);
            }
            self.loss += self.backprop.add(&self.packed[start..][..size]);
            self.seen += block.len();
            let nudge = (self.seen == batch_end).then(|| self.update(batch_end - batch_start));
            if self.overflowed {
                return Ok(Progress::Finished);
            }
            if self.seen == rows {
                Rc::make_mut(&mut self.losses).push(self.loss / rows as f64);
                (self.seen, self.loss) = (0, 0.0);
                (self.settled, self.settled_nudge) = (self.network.clone(), nudge);
                return Ok(Progress::Stepped);
            }
        }
        Ok(Progress::Working)
    }

    fn progress(&self) -> f64 {
        (self.losses.len() as f64 + self.seen as f64 / self.data.rows() as f64) / self.epochs as f64
    }

    fn caption(&self) -> Message {
        let (epoch, updates) = (self.losses.len(), self.data.rows().div_ceil(self.batch_size));
        match self.losses.last() {
            None => message!("mlp.step.start", weights: weight_count(&self.network)),
            Some(&loss) => message!("mlp.step.epoch", epoch: epoch, loss: loss, updates: updates),
        }
    }

    fn model(&self) -> Rc<dyn Model> {
        let mut network = self.settled.clone();
        if let Some(Layer { inputs, weights }) = network.layers.last_mut() {
            weights.iter_mut().for_each(|weight| *weight *= self.target_deviation);
            weights[*inputs] += self.target_mean;
        }
        let note = self.divergence();
        let (summary, method) = (record! { diverged: note.is_some() }, Method::Backpropagation(self.losses.clone()));
        Rc::new(Trained { network, data: self.data.clone(), method, nudge: self.settled_nudge, note, summary })
    }
}
