//! One fitted member of an ensemble, and what is kept of it.

use std::rc::Rc;

use crate::Message;
use crate::core::{Model, Stored};
use crate::data::{Dataset, MAX_CLASSES, Task};
use crate::models::tree::{DecisionTree, Tree};
use crate::numeric::argmax;
use crate::regions::Predictor;

/// Any model will do. Of a tree only the nodes are kept, which are quick to ask and paint as rectangles.
#[derive(Clone)]
pub(crate) enum Member {
    Tree(Rc<Tree>),
    Other(Rc<dyn Model>),
}

fn decide(task: Task, scores: &[f64]) -> f64 {
    if task.regresses() { scores[0] } else { argmax(scores) as f64 }
}

impl Member {
    pub(crate) fn new(model: Rc<dyn Model>) -> Self {
        DecisionTree::of(model.as_ref()).map(|single| single.tree.clone()).map_or(Self::Other(model), Self::Tree)
    }

    pub(crate) fn tree(&self) -> Option<&Tree> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }

    pub(crate) fn predictor(&self) -> Rc<dyn Predictor> {
        match self {
            Self::Tree(tree) => tree.clone(),
            Self::Other(model) => model.clone(),
        }
    }

    /// A class index, or the value.
    #[inline(never)]
    pub(crate) fn predict(&self, row: &[f64]) -> f64 {
        let (predictor, mut scores) = (self.predictor(), [0.0; MAX_CLASSES]);
        let scores = &mut scores[..predictor.task().outputs()];
        predictor.ranks(row, scores);
        decide(predictor.task(), scores)
    }

    /// Adds its ballot to `sums`: its value, a tree's class shares, or any other model's one vote.
    #[inline]
    pub(crate) fn cast(&self, row: &[f64], sums: &mut [f64]) {
        match self {
            Self::Tree(tree) => tree.add_scores(tree.leaf(row), row, sums),
            Self::Other(model) if model.task().regresses() => sums[0] += self.predict(row),
            Self::Other(_) => sums[self.predict(row) as usize] += 1.0,
        }
    }

    /// How many rows it can be asked about in one slice of work.
    pub(crate) fn rows_in_a_slice(&self) -> usize {
        if self.tree().is_some() { 20_000 } else { 32 }
    }

    /// Adds its answers for the next rows of the table, as many as make a slice of work.
    #[inline(never)]
    pub(crate) fn answer_more(&self, data: &Dataset, answers: &mut Vec<f64>) {
        let rows = data.cells.chunks_exact(data.width()).skip(answers.len()).take(self.rows_in_a_slice());
        let Self::Tree(tree) = self else { return answers.extend(rows.map(|row| self.predict(row))) };
        // A row that lacks a cell may stop short of a leaf.
        let at_leaf = |node: usize| tree.split(node).is_none().then(|| decide(data.task, tree.answer(node)));
        let leaves: Vec<Option<f64>> = (0..tree.size()).map(at_leaf).collect();
        answers.extend(rows.map(|row| leaves[tree.leaf(row)].unwrap_or_else(|| self.predict(row))));
    }

    /// About how many bytes it holds. A model other than a tree may keep its rows, and as much again.
    pub(crate) fn bytes(&self, data: &Dataset) -> usize {
        match self {
            Self::Tree(tree) => tree.bytes(),
            Self::Other(model) => model.bytes() + data.rows() * 16 * (data.width() + 3),
        }
    }

    pub(crate) fn stored(&self) -> Option<Stored> {
        match self {
            Self::Tree(tree) => Some(Stored::Nodes(tree.outline(0).len())),
            Self::Other(model) => model.stored(),
        }
    }

    /// The first thing that it has to say about its own fit.
    pub(crate) fn note(&self) -> Option<Message> {
        match self {
            Self::Tree(tree) => tree.memory_note(),
            Self::Other(model) => model.notes().into_iter().next(),
        }
    }
}
