//! Gradient boosting: start from one constant, and add small trees, each fitted to what the sum so far gets wrong.
//!
//! The sum F is the value itself, or for classes the log odds, with probabilities p = softmax(F). One round is:
//!
//! 1. Find each row's residual r = y − F, or r = y − p. It is the loss's slope downhill: the negative gradient.
//! 2. Grow a regression tree on the residuals, by squared error.
//! 3. Give each leaf one Newton step: Σ r over the sum of the loss's curvature, which is 1 for values and p (1 − p) for classes.
//! 4. Add the tree to F, shrunk by the learning rate.
//!
//! Two classes need one tree a round. With K classes each gets a tree, whose steps are (K − 1) / K as long (Friedman, 2001).
//! The formulas are below, and `train` runs them round by round.

mod show;
mod show_views;
mod show_working;
#[cfg(test)]
mod tests;
mod train;

use std::rc::Rc;

use super::ensemble::prior;
use super::tree::{MAX_DEPTH, MIN_LEAF, Tree, paint_additive};
use crate::core::show::{Explanation, Focus, Risk, Shape, Trace, View, Working};
use crate::core::{Algorithm, Axis, Estimator, Literal, Model, Param, Plane, ScoreKind, Stored, Training, settings};
use crate::data::{Accepts, Dataset, Sorted, Task};
use crate::numeric::{small_index, softmax, top_two};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, record};

/// Probabilities have reached 0 or 1 where a leaf's curvature is less, and it takes no step.
const LEAST_CURVATURE: f64 = 1e-150;

pub(crate) const GBDT: Algorithm = Algorithm {
    name: "gbdt",
    family: "ensemble",
    starter: "gbdt",
    regresses: true,
    target_range: None,
    ignores_units: true,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

settings! {
    struct Settings {
        rounds: usize = Param::integer("rounds", 100, 1, 2_000).slider(1.0, 500.0).log(),
        rate: f64 = Param::real("learningRate", 0.1, 1e-4, 100.0).slider(0.01, 2.0).log(),
        max_depth: Option<usize> = MAX_DEPTH.default(Literal::Number(3.0)).slider(1.0, 10.0),
        min_leaf: f64 = MIN_LEAF.rare(),
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::ANYTHING
    }

    fn start(&self, data: Rc<Dataset>, _seed: u32) -> Result<Box<dyn Training>> {
        Ok(train::start(self.clone(), data))
    }
}

/// The best constant F, and which of its outputs get trees. A class without rows stays at −∞, and the first of two at 0.
fn best_constant(data: &Dataset) -> (Vec<f64>, Vec<usize>) {
    let prior = prior(data);
    if data.task.regresses() {
        return (prior, vec![0]);
    }
    let mut boosted: Vec<usize> = data.present_classes().into_iter().map(usize::from).collect();
    let base = if boosted.len() <= 2 { prior[boosted.remove(0)] } else { 1.0 };
    (prior.iter().map(|share| (share / base).ln()).collect(), boosted)
}

/// Turns a row's F into its prediction, and returns its loss: the squared error, or −ln p of its class.
#[inline]
fn predict_with_loss(task: Task, f: &mut [f64], target: f64) -> f64 {
    if task.regresses() {
        return (target - f[0]).powi(2);
    }
    // By way of the likeliest class, as the row's own p may be too small to hold.
    let shortfall = top_two(f).0 - f[small_index(target)];
    softmax(f);
    shortfall - top_two(f).0.ln()
}

/// A row's residual in one output, and the curvature of its loss there.
#[inline]
fn residual_and_curvature(task: Task, output: usize, predicted: f64, target: f64) -> [f64; 2] {
    match task {
        Task::Regress => [target - predicted, 1.0],
        Task::Classify(_) => [f64::from(small_index(target) == output) - predicted, predicted * (1.0 - predicted)],
    }
}

/// What a leaf's rows add up to, each times its weight.
#[derive(Clone, Copy, Default)]
struct LeafSums {
    residual: f64,
    curvature: f64,
}

impl LeafSums {
    /// The Newton step, in a round of so many trees.
    fn step(self, trees: usize) -> f64 {
        let share = if trees > 1 { (trees - 1) as f64 / trees as f64 } else { 1.0 };
        if self.curvature < LEAST_CURVATURE { 0.0 } else { share * self.residual / self.curvature }
    }
}

/// One tree. Its leaves hold what it adds to an output of F.
struct Correction {
    tree: Rc<Tree>,
    output: usize,
    /// By node.
    sums: Vec<LeafSums>,
}

/// Why boosting ended early.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Diverged,
    Memory,
}

#[derive(Clone)]
struct Boosted {
    task: Task,
    /// The training rows as the trees see them: a table for regression, whose targets may be classes' numbers.
    table: Rc<Sorted>,
    rate: f64,
    /// How many rounds were asked for.
    wanted: usize,
    start: Vec<f64>,
    /// The outputs that get a tree in each round.
    boosted: Vec<usize>,
    /// Round by round. They are its parts.
    corrections: Vec<Rc<Correction>>,
    /// The mean training loss at the start, and after each round.
    losses: Vec<f64>,
    /// Each training row's prediction, as it stands.
    predicted: Rc<[f64]>,
    stop: Option<Stop>,
    bytes: usize,
}

impl Boosted {
    fn rounds(&self) -> usize {
        self.losses.len() - 1
    }

    /// The trees of the rounds in a range.
    fn trees(&self, rounds: std::ops::Range<usize>) -> &[Rc<Correction>] {
        &self.corrections[rounds.start * self.boosted.len()..rounds.end * self.boosted.len()]
    }

    /// Adds these trees' values for a row to F.
    fn add(trees: &[Rc<Correction>], row: &[f64], f: &mut [f64]) {
        for Correction { tree, output, .. } in trees.iter().map(Rc::as_ref) {
            f[*output] += tree.answer(tree.leaf(row))[0];
        }
    }

    /// The scores after so many rounds.
    fn scores_after(&self, rounds: usize, row: &[f64], out: &mut [f64]) {
        out.copy_from_slice(&self.start);
        Self::add(self.trees(0..rounds), row, out);
        if self.task.classifies() {
            softmax(out);
        }
    }
}

impl Predictor for Boosted {
    fn task(&self) -> Task {
        self.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.scores_after(self.rounds(), row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        let trees: Vec<_> = self.corrections.iter().map(|each| (&*each.tree, each.output)).collect();
        paint_additive(canvas, self.task, &self.start, &trees);
    }
}

impl Model for Boosted {
    fn summary(&self) -> Value {
        record! { loss: &self.losses[1..], startingLoss: self.losses[0] }
    }

    fn notes(&self) -> Vec<Message> {
        show::notes(self)
    }

    fn risk(&self) -> Risk<'_> {
        Risk::of_likelihood(self.task, Some(crate::message!("losses.remark.rounds")))
    }

    fn bytes(&self) -> usize {
        self.bytes + size_of_val(&self.predicted[..])
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Nodes(self.corrections.iter().map(|each| each.tree.size()).sum()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show::overlay(self, plane, focus)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show_views::views(self, focus)
    }

    fn traces(&self, axis: &Axis) -> Vec<Trace> {
        show::traces(self, axis)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(self.corrections.get(part)?.tree.clone())
    }
}
