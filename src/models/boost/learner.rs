//! One weak learner: how it is given the row weights, and what is kept of it.

use std::rc::Rc;

use crate::Result;
use crate::data::{Dataset, MAX_CLASSES, Random};
use crate::models::tree::{DecisionTree, Sorted, Tree, start_weighted};
use crate::models::{Model, Spec, Training};
use crate::numeric::argmax;
use crate::regions::Predictor;

/// Trees are told apart because they share one sorting of the rows, and paint as rectangles.
pub enum Learner {
    Tree(Rc<Tree>),
    Other(Rc<dyn Model>),
}

pub fn resamples(spec: &Spec) -> bool {
    !(spec.algorithm.accepts)(spec).weights
}

/// As many rows as the table has, each drawn with a chance in proportion to its weight.
fn resample(data: &Dataset, weights: &[f64], random: &mut Random) -> Dataset {
    let (mut ends, mut total) = (weights.to_vec(), 0.0);
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut draw = || {
        let at = random.between(0.0, total);
        ends[..ends.len() - 1].partition_point(|&end| end <= at) as u32
    };
    let rows: Vec<u32> = weights.iter().map(|_| draw()).collect();
    Dataset { weights: vec![1.0; rows.len()], ..data.subset(&rows) }
}

pub fn start(spec: &Spec, sorted: &Rc<Sorted>, weights: &[f64], random: &mut Random) -> Result<Box<dyn Training>> {
    let spec = spec.with_seed(random.seed());
    if matches!(spec.algorithm.name, "id3" | "c45" | "cart") {
        return Ok(start_weighted(&spec, sorted, weights));
    }
    let data = match resamples(&spec) {
        true => resample(&sorted.data, weights, random),
        false => Dataset { weights: weights.to_vec(), ..Dataset::clone(&sorted.data) },
    };
    (spec.algorithm.start)(&spec, Rc::new(data))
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
    #[inline]
    pub fn predict(&self, row: &[f64]) -> f64 {
        let decide = |classes: usize, scores: &[f64]| if classes == 0 { scores[0] } else { argmax(scores) as f64 };
        if let Self::Tree(tree) = self {
            let end = tree.leaf(row);
            if tree.split(end).is_none() {
                return decide(tree.classes(), tree.answer(end));
            }
        }
        let (predictor, mut scores) = (self.predictor(), [0.0; MAX_CLASSES]);
        let scores = &mut scores[..predictor.classes().max(1)];
        predictor.scores(row, scores);
        decide(predictor.classes(), scores)
    }

    /// About how many bytes it holds. A model other than a tree may keep its rows, and as much again.
    pub fn bytes(&self, spec: &Spec, data: &Dataset) -> usize {
        let per_node = 32 + 8 * data.classes;
        match self {
            Self::Tree(tree) => tree.size() * per_node,
            Self::Other(_) => {
                let trees = spec.optional("trees").or(spec.optional("trials")).unwrap_or(0.0) as usize;
                data.rows().saturating_mul(16 * (data.width() + 3) + 16 * trees)
            }
        }
    }
}
