//! How a single tree is to be pruned, and which rows are set aside to judge that.

use std::rc::Rc;

use super::node::Tree;
use super::prune::{Path, node_errors};
use super::rules::{ClassWeight, Leaf, Rules, class_weighted};
use crate::data::{Random, Sorted, sample};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pruning {
    None,
    /// Cost-complexity pruning at this α.
    Manual(f64),
    /// Cost-complexity pruning at the α that does best on the hold-out rows, or in so many folds.
    HoldOut,
    CrossValidation(usize),
    EarlyStop,
    ReducedError,
    Pessimistic(f64),
}

/// What the settings of ID3, C4.5 and CART all come to.
pub(crate) struct Recipe {
    pub rules: Rules,
    pub leaf: Leaf,
    pub class_weight: ClassWeight,
    pub pruning: Pruning,
    /// The share of the rows that is held out, if the pruning needs any.
    pub hold_out: f64,
}

/// All that stays the same while a tree is trained.
pub(super) struct Setting {
    pub sorted: Rc<Sorted>,
    pub rules: Rules,
    pub pruning: Pruning,
    /// Each row's weight in growing the tree, and in the hold-out set. One of the two is 0.
    pub weights: Vec<f64>,
    pub held: Vec<f64>,
    /// Whether some row counts for more or less than one.
    is_weighted: bool,
    /// Each row's place once they are shuffled within each class; empty if there is no validation.
    places: Vec<u32>,
    /// Whether validation was asked for and there were too few rows.
    pub too_few: bool,
}

impl Setting {
    pub(super) fn new(recipe: &Recipe, sorted: &Rc<Sorted>, weights: &[f64], seed: u32) -> Self {
        let (data, mut pruning) = (&sorted.data, recipe.pruning);
        let rules = recipe.rules.for_table(data, recipe.leaf);
        if let Pruning::CrossValidation(folds) = &mut pruning {
            *folds = data.rows().min(*folds);
        }
        let (mut weights, mut held, mut places) =
            (class_weighted(recipe.class_weight, data, weights), Vec::new(), Vec::new());
        let holds_out = matches!(pruning, Pruning::HoldOut | Pruning::EarlyStop | Pruning::ReducedError);
        if holds_out || matches!(pruning, Pruning::CrossValidation(_)) {
            places = sample::folds(data, data.rows(), &mut Random::new(seed, 0));
        }
        let mut too_few = pruning == Pruning::CrossValidation(1);
        if holds_out {
            let due = |places: u32| (f64::from(places) * recipe.hold_out + 1e-9).floor();
            let [kept, out] = part(&weights, &|row| due(places[row] + 1) > due(places[row]));
            too_few = [&kept, &out].iter().any(|weights| weights.iter().all(|&weight| weight == 0.0));
            if !too_few {
                (weights, held) = (kept, out);
            }
        }
        if too_few {
            pruning = Pruning::None;
        }
        let is_weighted = weights.iter().any(|&weight| weight != 0.0 && weight != 1.0);
        Self { sorted: sorted.clone(), rules, pruning, weights, held, is_weighted, places, too_few }
    }

    /// How many training points are in a node. Unweighted, one that a missing cell has spread counts in part.
    pub(super) fn points(&self, tree: &Tree, node: usize) -> f64 {
        if self.is_weighted { tree.counts[node].into() } else { tree.weights[node] }
    }

    /// The weights of the rows outside a fold, and of those in it.
    pub(super) fn fold(&self, fold: usize, folds: usize) -> [Vec<f64>; 2] {
        part(&self.weights, &|row| self.places[row] as usize % folds == fold)
    }

    /// The hold-out set, as the user's rows.
    #[inline(never)]
    pub(super) fn held_rows(&self) -> Vec<u32> {
        let rows = self.sorted.data.origin.iter().zip(&self.held);
        rows.filter(|(_, weight)| **weight > 0.0).map(|(&row, _)| row).collect()
    }

    #[inline(never)]
    pub(super) fn path(&self, tree: &Tree, weights: &[f64]) -> Path {
        Path::of(tree, &node_errors(tree, &self.sorted.data, weights))
    }
}

/// Weights with 0 where `is_out`, and weights with 0 elsewhere.
#[inline(never)]
fn part(weights: &[f64], is_out: &dyn Fn(usize) -> bool) -> [Vec<f64>; 2] {
    [false, true].map(|out| (0..weights.len()).map(|row| if is_out(row) == out { weights[row] } else { 0.0 }).collect())
}
