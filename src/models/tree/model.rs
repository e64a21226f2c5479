//! A single tree as a model: what it answers, and what it says about itself.

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use super::criterion::Criterion;
use super::node::Tree;
use super::prune::{Path, training_errors};
use super::rules::Method;
use super::setting::{Pruning, Setting};
use super::step::Step;
use super::{show, show_boxes, show_words, show_working};
use crate::core::show::{Explanation, Focus, Risk, Shape, View, Working};
use crate::core::{Model, Plane, Stored};
use crate::data::Task;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Value, message, record};

/// A single tree, with what it takes to show how it came about.
pub(crate) struct DecisionTree {
    /// All that prediction needs. An ensemble should keep this alone: the rest holds a weight per row.
    pub tree: Rc<Tree>,
    pub(super) setting: Rc<Setting>,
    pub(super) last: Step,
    pub(super) finished: bool,
    /// The tree before cost-complexity pruning, and its path with training and validation errors.
    pub(super) unpruned: Rc<Tree>,
    pub(super) path: OnceCell<Path>,
    pub(super) validated: Option<Rc<Path>>,
}

impl DecisionTree {
    /// The model as a single tree, if it is one.
    pub(crate) fn of(model: &dyn Model) -> Option<&Self> {
        (model as &dyn Any).downcast_ref()
    }

    pub(super) fn path(&self) -> &Path {
        self.path.get_or_init(|| match self.setting.rules.criterion {
            // A node knows its error about its mean, but not about its median.
            Criterion::Variance { median: true } => self.setting.path(&self.unpruned, &self.setting.weights),
            _ => Path::of(&self.unpruned, &training_errors(&self.unpruned)),
        })
    }

    /// The α of cost-complexity pruning, given or chosen.
    pub(super) fn alpha(&self) -> Option<f64> {
        match self.setting.pruning {
            Pruning::Manual(alpha) => Some(alpha),
            _ => self.validated.as_ref().map(|path| path.alphas[path.best()]),
        }
    }
}

impl Predictor for DecisionTree {
    fn task(&self) -> Task {
        self.tree.task()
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
            notes.push(if self.tree.size() > 1 { message!("tree.prunedAway") } else { self.why_unsplit() });
        }
        notes
    }

    fn risk(&self) -> Risk<'_> {
        Risk::default().or_squares(self.task(), message!("losses.remark.splits"))
    }

    fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Nodes(self.tree.outline(0).len()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show_words::explain(&self.tree, &self.setting, row)
    }

    fn overlay(&self, plane: &Plane, focus: Focus) -> Vec<Shape> {
        show_boxes::overlay(self, plane, focus)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }

    fn working(&self, focus: Focus) -> Working {
        show_working::working(self, focus)
    }
}
