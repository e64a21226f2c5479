//! What a model shows, as data in a few shapes. The page draws these and knows no algorithm.
//!
//! Rows and classes are indices into the user's data. A `part` is a node, weak learner, tree or
//! neuron, numbered as its model likes; pointing at one on the page puts it in the [`Focus`].

mod chances;
mod explanation;
mod expr;
mod formula;
mod loss;
mod shape;
mod trace;
mod view;

pub(crate) use chances::{logistic_of, many_chances, two_chances};
pub(crate) use explanation::{Explanation, Link, Term};
pub(crate) use expr::{Expr, Meaning, Operation, num};
#[cfg(test)]
pub(crate) use formula::Name;
pub(crate) use formula::{Equation, Tex, Working, leading, tex};
pub(crate) use loss::{Loss, Measure, Risk};
pub(crate) use shape::{Mark, Shape, Stroke};
pub(crate) use trace::Trace;
pub(crate) use view::{Series, TableRow, Thumbnail, TreeNode, View};

/// What the visitor is pointing at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Focus<'a> {
    /// A prepared row.
    pub probe: Option<&'a [f64]>,
    pub part: Option<usize>,
    /// The parts whose insides are wanted, where a view has too many to show them all.
    pub opened: &'a [u32],
    /// Rows that were held out of training, for a view that scores each step on them.
    pub test: &'a [TestRow],
}

pub(crate) struct TestRow {
    /// Prepared, as the probe is.
    pub cells: Vec<f64>,
    pub target: f64,
}
