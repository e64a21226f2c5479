//! Decision trees: ask about one column, split the rows by the answer, and repeat in each part.
//!
//! | | split by | numbers | categories | a missing cell | pruning |
//! | --- | --- | --- | --- | --- | --- |
//! | ID3 | information gain | bins | a branch each | goes down every branch | none |
//! | C4.5 | gain ratio | a threshold | a branch each | goes down every branch | pessimistic |
//! | CART | Gini, entropy or variance | a threshold | two subsets | takes the better side | cost-complexity |
//!
//! Read `criterion`, `search` and `grow` for growing, then `prune` and `pessimistic`.

mod criterion;
mod grow;
mod lists;
mod node;
mod paint;
mod paint_ensemble;
mod partition;
mod pessimistic;
mod prune;
mod rules;
mod search;
mod setting;
mod show;
mod show_boxes;
mod show_diagram;
mod show_words;
mod split_groups;
mod split_numbers;
mod step;
mod threshold;
mod train;

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use criterion::Criterion;
pub use criterion::error;
pub use grow::{Grower, Growth, SLICE};
pub use node::Tree;
pub use paint_ensemble::{Ballot, paint_ensemble};
use prune::{Path, training_errors};
use rules::Method;
pub use rules::{Rules, Sorted, class_weighted};
use setting::{Pruning, Setting};
pub use show_words::{error_name, question};
use step::Step;
pub use train::start_weighted;

use crate::core::show::{Explanation, Focus, Shape, View};
use crate::core::{Algorithm, Literal, Model, Param, Plane};
use crate::data::{Accepts, MAX_ROWS};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Value, message, record};

const ROWS: u32 = MAX_ROWS as u32;
const CLASSIFYING: (&str, &[&str]) = ("task", &["classify"]);
const PRUNED: (&str, &[&str]) = ("prune", &["true"]);
const HELD_OUT: (&str, &[&str]) = ("pruning", &["reducedError", "earlyStop", "holdOut"]);

pub const MAX_DEPTH: Param = Param::integer("maxDepth", 1, 1, ROWS).default(Literal::Null).or_null().slider(1.0, 16.0);
pub const MIN_LEAF: Param = Param::integer("minLeaf", 1, 1, ROWS).slider(1.0, 50.0);
pub const CLASS_WEIGHT: Param = Param::choice("classWeight", &["none", "balanced"]).when(&[CLASSIFYING]).rare();
const MIN_SPLIT: Param = Param::integer("minSplit", 2, 2, ROWS).slider(2.0, 100.0).rare();
const HOLD_OUT: Param = Param::real("holdOut", 0.3, 0.05, 0.5).when(&[HELD_OUT]).rare();

pub const CART: Algorithm = Algorithm {
    name: "cart",
    family: "tree",
    regresses: true,
    ignores_units: true,
    params: &[
        MAX_DEPTH,
        MIN_LEAF,
        Param::choice("criterion", &["gini", "entropy"]).when(&[CLASSIFYING]).rare(),
        Param::choice("leaf", &["mean", "median"]).when(&[("task", &["regress"])]).rare(),
        Param::choice("pruning", &["manual", "holdOut", "crossValidation", "reducedError", "earlyStop"]),
        Param::real("ccpAlpha", 0.0, 0.0, 1e100).slider(1e-5, 0.2).log().when(&[("pruning", &["manual"])]),
        HOLD_OUT,
        Param::integer("folds", 5, 2, 20).when(&[("pruning", &["crossValidation"])]).rare(),
        MIN_SPLIT,
        CLASS_WEIGHT,
    ],
    opens_with: [Literal::Record(&[("maxDepth", Literal::Number(6.0))]); 2],
    accepts: |_| Accepts::ANYTHING,
    row_limit: |_| MAX_ROWS,
    start: |spec, data| Ok(start_weighted(spec, &Sorted::new(data.clone()), &data.weights)),
};

pub const ID3: Algorithm = Algorithm {
    name: "id3",
    regresses: false,
    params: &[
        Param::integer("bins", 4, 2, 64).slider(2.0, 20.0),
        MAX_DEPTH,
        Param::choice("pruning", &["none", "reducedError", "earlyStop"]),
        HOLD_OUT,
        MIN_SPLIT,
    ],
    opens_with: [Literal::Record(&[("bins", Literal::Number(8.0))]), Literal::Null],
    ..CART
};

pub const C45: Algorithm = Algorithm {
    name: "c45",
    regresses: false,
    params: &[
        Param::flag("prune", true),
        Param::real("confidence", 0.25, 0.001, 0.5).log().when(&[PRUNED, ("pruning", &["pessimistic"])]),
        MIN_LEAF.default(Literal::Number(2.0)),
        MAX_DEPTH,
        Param::choice("pruning", &["pessimistic", "reducedError", "earlyStop"]).when(&[PRUNED]).rare(),
        HOLD_OUT.when(&[PRUNED, HELD_OUT]),
        MIN_SPLIT,
    ],
    opens_with: [Literal::Null; 2],
    ..CART
};

/// A single tree, with what it takes to show how it came about.
pub struct DecisionTree {
    /// All that prediction needs. An ensemble should keep this alone: the rest holds a weight per row.
    pub tree: Rc<Tree>,
    setting: Rc<Setting>,
    last: Step,
    finished: bool,
    /// The tree before cost-complexity pruning, and its path with training and validation errors.
    unpruned: Rc<Tree>,
    path: OnceCell<Path>,
    validated: Option<Rc<Path>>,
}

impl DecisionTree {
    /// The model as a single tree, if it is one.
    pub fn of(model: &dyn Model) -> Option<&Self> {
        (model as &dyn Any).downcast_ref()
    }

    fn path(&self) -> &Path {
        self.path.get_or_init(|| match self.setting.rules.criterion {
            // A node knows its error about its mean, but not about its median.
            Criterion::Variance { median: true } => self.setting.path(&self.unpruned, &self.setting.weights),
            _ => Path::of(&self.unpruned, &training_errors(&self.unpruned)),
        })
    }

    /// The α of cost-complexity pruning, given or chosen.
    fn alpha(&self) -> Option<f64> {
        match self.setting.pruning {
            Pruning::Manual(alpha) => Some(alpha),
            _ => self.validated.as_ref().map(|path| path.alphas[path.best()]),
        }
    }
}

impl Predictor for DecisionTree {
    fn classes(&self) -> usize {
        self.tree.classes()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.tree.scores(row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.tree.paint(canvas);
    }
}

impl Model for DecisionTree {
    fn summary(&self) -> Value {
        let (leaves, depth) = self.tree.leaves_and_depth();
        let root = self.tree.split(0).map(|split| self.setting.sorted.data.columns[split.column].source);
        let mut summary = record! { leaves: leaves, depth: depth, rootFeature: root };
        if self.setting.rules.method == Method::Cart {
            summary.set("ccpAlphas", self.path().alphas.clone().into());
            summary.set("ccpAlpha", self.alpha().into());
        }
        if let Some(path) = &self.validated {
            summary.set("validationErrors", path.errors.clone().into());
        }
        if !self.setting.held.is_empty() {
            summary.set("heldOut", self.setting.held_rows().into());
        }
        summary
    }

    fn notes(&self) -> Vec<Message> {
        let mut notes = Vec::new();
        if self.setting.too_few {
            notes.push(message!("tree.tooFew"));
        }
        notes.extend(self.tree.memory_note());
        if self.finished && self.tree.split(0).is_none() && self.tree.losses[0] > 0.0 {
            notes.push(if self.tree.size() > 1 { message!("tree.prunedAway") } else { message!("tree.noSplit") });
        }
        notes
    }

    fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show_words::explain(&self.tree, &self.setting.sorted, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show_boxes::overlay(self, plane, focus)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }
}
