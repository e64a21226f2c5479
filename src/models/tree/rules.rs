//! What sets one kind of tree apart from another.

use super::criterion::Criterion;
use crate::choice::choice;
use crate::data::Dataset;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    Id3,
    C45,
    Cart,
}

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub method: Method,
    pub criterion: Criterion,
    pub max_depth: usize,
    /// The fewest rows in a node that may be split.
    pub min_split: usize,
    /// Rows for CART, weight for C4.5.
    pub min_leaf: f64,
    pub bins: usize,
    /// How many columns compete for each split. If not all, they are drawn at random.
    pub columns: usize,
}

impl Rules {
    /// The method's own criterion, with every column competing and no limit but the depth.
    pub(crate) fn new(method: Method, max_depth: Option<usize>) -> Self {
        Self {
            method,
            criterion: if method == Method::Cart { Criterion::Gini } else { Criterion::Entropy },
            max_depth: max_depth.unwrap_or(usize::MAX),
            min_split: 2,
            min_leaf: 0.0,
            bins: usize::MAX,
            columns: usize::MAX,
        }
    }

    /// Values are split by their variance, whatever the criterion for classes is.
    pub(crate) fn for_table(self, data: &Dataset, leaf: Leaf) -> Self {
        let variance = Criterion::Variance { median: leaf == Leaf::Median };
        Self { criterion: if data.task.regresses() { variance } else { self.criterion }, ..self }
    }
}

choice! {
    /// What a leaf of a regression tree answers.
    pub(crate) enum Leaf { Mean = "mean", Median = "median" }
}

choice! {
    pub(crate) enum ClassWeight { None = "none", Balanced = "balanced" }
}

/// Row weights under a class weighting. Balanced, every class that has rows weighs the same.
pub(crate) fn class_weighted(class_weight: ClassWeight, data: &Dataset, weights: &[f64]) -> Vec<f64> {
    if class_weight == ClassWeight::None || data.task.regresses() {
        return weights.to_vec();
    }
    let mut totals = vec![0.0; data.task.classes()];
    weights.iter().enumerate().for_each(|(row, weight)| totals[data.label(row)] += weight);
    let each = totals.iter().sum::<f64>() / totals.iter().filter(|&&total| total > 0.0).count() as f64;
    let balanced = |(row, &weight)| if weight > 0.0 { weight / totals[data.label(row)] * each } else { 0.0 };
    weights.iter().enumerate().map(balanced).collect()
}
