//! CART, ID3 and C4.5: the settings of each, and the recipe for a tree that they come to.

use std::rc::Rc;

use super::criterion::Criterion;
use super::rules::{ClassWeight, Leaf, Method, Rules};
use super::setting::{Pruning, Recipe};
use crate::choice::{Choice, choice};
use crate::core::{Algorithm, Literal, Param, ScoreKind, settings};
use crate::data::MAX_ROWS;

const ROWS: u32 = MAX_ROWS as u32;
const CLASSIFYING: (&str, &[&str]) = ("task", &["classify"]);
const PRUNED: (&str, &[&str]) = ("prune", &["true"]);
const HELD_OUT: (&str, &[&str]) = ("pruning", &["reducedError", "earlyStop", "holdOut"]);

pub(crate) const MAX_DEPTH: Param =
    Param::integer("maxDepth", 1, 1, ROWS).default(Literal::Null).or_null().slider(1.0, 16.0);
pub(crate) const MIN_LEAF: Param = Param::integer("minLeaf", 1, 1, ROWS).slider(1.0, 50.0);
pub(crate) const CLASS_WEIGHT: Param = Param::choice("classWeight", ClassWeight::WORDS).when(&[CLASSIFYING]).rare();
const MIN_SPLIT: Param = Param::integer("minSplit", 2, 2, ROWS).slider(2.0, 100.0).rare();
const HOLD_OUT: Param = Param::real("holdOut", 0.3, 0.05, 0.5).when(&[HELD_OUT]).rare();

pub(crate) const CART: Algorithm = Algorithm {
    name: "cart",
    family: "tree",
    starter: "trees",
    regresses: true,
    target_range: None,
    ignores_units: true,
    is_formula: false,
    has_rules: true,
    scores: ScoreKind::Shares,
    params: CartSettings::PARAMS,
    opens_with: [Literal::Record(&[("maxDepth", Literal::Number(6.0))]); 2],
    estimator: |checked| Rc::new(CartSettings::read(checked).recipe()),
};

choice! {
    enum Impurity { Gini = "gini", Entropy = "entropy" }
}

choice! {
    enum CartPruning {
        Manual = "manual",
        HoldOut = "holdOut",
        CrossValidation = "crossValidation",
        ReducedError = "reducedError",
        EarlyStop = "earlyStop",
    }
}

settings! {
    struct CartSettings {
        max_depth: Option<usize> = MAX_DEPTH,
        min_leaf: f64 = MIN_LEAF,
        impurity: Impurity = Param::choice("criterion", Impurity::WORDS).when(&[CLASSIFYING]).rare(),
        leaf: Leaf = Param::choice("leaf", Leaf::WORDS).when(&[("task", &["regress"])]).rare(),
        pruning: CartPruning = Param::choice("pruning", CartPruning::WORDS),
        alpha: f64 = Param::real("ccpAlpha", 0.0, 0.0, 1e100).slider(1e-5, 0.2).log().when(&[("pruning", &["manual"])]),
        hold_out: f64 = HOLD_OUT,
        folds: usize = Param::integer("folds", 5, 2, 20).when(&[("pruning", &["crossValidation"])]).rare(),
        min_split: usize = MIN_SPLIT,
        class_weight: ClassWeight = CLASS_WEIGHT,
    }
}

impl CartSettings {
    fn recipe(&self) -> Recipe {
        let Self { max_depth, min_leaf, leaf, hold_out, min_split, class_weight, .. } = *self;
        let criterion = match self.impurity {
            Impurity::Gini => Criterion::Gini,
            Impurity::Entropy => Criterion::Entropy,
        };
        let pruning = match self.pruning {
            CartPruning::Manual => Pruning::Manual(self.alpha),
            CartPruning::HoldOut => Pruning::HoldOut,
            CartPruning::CrossValidation => Pruning::CrossValidation(self.folds),
            CartPruning::ReducedError => Pruning::ReducedError,
            CartPruning::EarlyStop => Pruning::EarlyStop,
        };
        let rules = Rules { criterion, min_split, min_leaf, ..Rules::new(Method::Cart, max_depth) };
        Recipe { rules, leaf, class_weight, pruning, hold_out }
    }
}

pub(crate) const ID3: Algorithm = Algorithm {
    name: "id3",
    regresses: false,
    params: Id3Settings::PARAMS,
    opens_with: [Literal::Record(&[("bins", Literal::Number(8.0))]), Literal::Null],
    estimator: |checked| Rc::new(Id3Settings::read(checked).recipe()),
    ..CART
};

choice! {
    enum Id3Pruning { None = "none", ReducedError = "reducedError", EarlyStop = "earlyStop" }
}

settings! {
    struct Id3Settings {
        bins: usize = Param::integer("bins", 4, 2, 64).slider(2.0, 20.0),
        max_depth: Option<usize> = MAX_DEPTH,
        pruning: Id3Pruning = Param::choice("pruning", Id3Pruning::WORDS),
        hold_out: f64 = HOLD_OUT,
        min_split: usize = MIN_SPLIT,
    }
}

impl Id3Settings {
    fn recipe(&self) -> Recipe {
        let Self { bins, max_depth, hold_out, min_split, .. } = *self;
        let pruning = match self.pruning {
            Id3Pruning::None => Pruning::None,
            Id3Pruning::ReducedError => Pruning::ReducedError,
            Id3Pruning::EarlyStop => Pruning::EarlyStop,
        };
        let rules = Rules { bins, min_split, ..Rules::new(Method::Id3, max_depth) };
        Recipe { rules, leaf: Leaf::Mean, class_weight: ClassWeight::None, pruning, hold_out }
    }
}

pub(crate) const C45: Algorithm = Algorithm {
    name: "c45",
    regresses: false,
    params: C45Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(C45Settings::read(checked).recipe()),
    ..CART
};

choice! {
    pub(crate) enum C45Pruning { Pessimistic = "pessimistic", ReducedError = "reducedError", EarlyStop = "earlyStop" }
}

settings! {
    pub(crate) struct C45Settings {
        prune: bool = Param::flag("prune", true),
        confidence: f64 = Param::real("confidence", 0.25, 0.001, 0.5)
            .log()
            .when(&[PRUNED, ("pruning", &["pessimistic"])]),
        min_leaf: f64 = MIN_LEAF.default(Literal::Number(2.0)),
        max_depth: Option<usize> = MAX_DEPTH,
        pruning: C45Pruning = Param::choice("pruning", C45Pruning::WORDS).when(&[PRUNED]).rare(),
        hold_out: f64 = HOLD_OUT.when(&[PRUNED, HELD_OUT]),
        min_split: usize = MIN_SPLIT,
    }
}

impl C45Settings {
    pub(crate) fn recipe(&self) -> Recipe {
        let Self { min_leaf, max_depth, hold_out, min_split, .. } = *self;
        let pruning = match self.pruning {
            _ if !self.prune => Pruning::None,
            C45Pruning::Pessimistic => Pruning::Pessimistic(self.confidence),
            C45Pruning::ReducedError => Pruning::ReducedError,
            C45Pruning::EarlyStop => Pruning::EarlyStop,
        };
        let rules = Rules { min_split, min_leaf, ..Rules::new(Method::C45, max_depth) };
        Recipe { rules, leaf: Leaf::Mean, class_weight: ClassWeight::None, pruning, hold_out }
    }
}
