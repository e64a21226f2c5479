//! One weak learner: how it is given the row weights, and what is kept of it.

use std::rc::Rc;

use crate::core::{Model, Spec, Training};
use crate::data::{Dataset, MAX_CLASSES, Random};
use crate::models::tree::{DecisionTree, Sorted, Tree, start_weighted};
use crate::numeric::argmax;
use crate::regions::Predictor;
use crate::{Message, Result};

/// Rows that a tree, and any other learner, is asked about in one slice of work.
const TREE_SLICE: usize = 20_000;
const OTHER_SLICE: usize = 32;

/// Trees are told apart because they share one sorting of the rows, and paint as rectangles.
pub enum Learner {
    Tree(Rc<Tree>),
    Other(Rc<dyn Model>),
}

/// AdaBoost.R2 always does, as in Drucker's paper: on exact weights it soon repeats itself and stops.
pub fn resamples(spec: &Spec) -> bool {
    spec.regresses() || !(spec.algorithm.accepts)(spec).weights
}

/// As many rows as the table has, each drawn with a chance in proportion to its weight.
fn resample(weights: &[f64], random: &mut Random) -> Vec<u32> {
    let (mut ends, mut total) = (weights.to_vec(), 0.0);
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut draw = || {
        let at = random.between(0.0, total);
        ends[..ends.len() - 1].partition_point(|&end| end <= at) as u32
    };
    weights.iter().map(|_| draw()).collect()
}

pub fn start(spec: &Spec, sorted: &Rc<Sorted>, weights: &[f64], random: &mut Random) -> Result<Box<dyn Training>> {
    let spec = spec.with_seed(random.seed());
    let sample = resamples(&spec).then(|| resample(weights, random));
    if matches!(spec.algorithm.name, "id3" | "c45" | "cart") {
        let Some(sample) = sample else { return Ok(start_weighted(&spec, sorted, weights)) };
        let mut counts = vec![0.0; weights.len()];
        sample.iter().for_each(|&row| counts[row as usize] += 1.0);
        return Ok(start_weighted(&spec, sorted, &counts));
    }
    let data = match sample {
        Some(rows) => Dataset { weights: vec![1.0; rows.len()], ..sorted.data.subset(&rows) },
        None => Dataset { weights: weights.to_vec(), ..Dataset::clone(&sorted.data) },
    };
    (spec.algorithm.start)(&spec, Rc::new(data))
}

fn decide(classes: usize, scores: &[f64]) -> f64 {
    if classes == 0 { scores[0] } else { argmax(scores) as f64 }
}

impl Learner {
    pub fn new(model: Rc<dyn Model>) -> Self {
        DecisionTree::of(model.as_ref()).map(|single| single.tree.clone()).map_or(Self::Other(model), Self::Tree)
    }

    pub fn tree(&self) -> Option<&Tree> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }

    pub fn predictor(&self) -> Rc<dyn Predictor> {
        match self {
            Self::Tree(tree) => tree.clone(),
            Self::Other(model) => model.clone(),
        }
    }

    /// A class index, or the value.
    #[inline(never)]
    pub fn predict(&self, row: &[f64]) -> f64 {
        let (predictor, mut scores) = (self.predictor(), [0.0; MAX_CLASSES]);
        let scores = &mut scores[..predictor.classes().max(1)];
        predictor.scores(row, scores);
        decide(predictor.classes(), scores)
    }

    /// Adds its answers for the next rows of the table, as many as make a slice of work.
    #[inline(never)]
    pub fn answer_more(&self, data: &Dataset, answers: &mut Vec<f64>) {
        let rows = data.cells.chunks_exact(data.width()).skip(answers.len());
        let Self::Tree(tree) = self else { return answers.extend(rows.take(OTHER_SLICE).map(|row| self.predict(row))) };
        // A row that lacks a cell may stop short of a leaf.
        let at_leaf = |node: usize| tree.split(node).is_none().then(|| decide(data.classes, tree.answer(node)));
        let leaves: Vec<Option<f64>> = (0..tree.size()).map(at_leaf).collect();
        answers.extend(rows.take(TREE_SLICE).map(|row| leaves[tree.leaf(row)].unwrap_or_else(|| self.predict(row))));
    }

    /// About how many bytes it holds. A model other than a tree may keep its rows, and as much again.
    pub fn bytes(&self, data: &Dataset) -> usize {
        match self {
            Self::Tree(tree) => tree.bytes(),
            Self::Other(model) => model.bytes() + data.rows() * 16 * (data.width() + 3),
        }
    }

    /// The first thing that it has to say about its own fit.
    pub fn note(&self) -> Option<Message> {
        match self {
            Self::Tree(tree) => tree.memory_note(),
            Self::Other(model) => model.notes().into_iter().next(),
        }
    }
}
