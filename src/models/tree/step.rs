//! One step of a tree's timeline, and its caption.

use std::ops::Range;

use super::criterion::Criterion;
use super::node::{Test, Tree};
use super::rules::Method;
use super::setting::Setting;
use super::show_words::{impurity_name, question};
use crate::numeric::without_noise;
use crate::{Message, message};

/// What was done, and what a step's two numbers are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Started,
    /// The gain, and the gain ratio.
    Split,
    /// A split taken back. Like the four cuts after it, it has the error before and after.
    Refused,
    Collapsed,
    Estimated,
    Raised,
    Reduced,
    /// The α at which the link gave way.
    WeakestLink,
    /// The α picked by validation, and its error.
    Chosen,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub action: Action,
    pub node: usize,
    /// The column that the node tests, or did.
    pub column: usize,
    pub numbers: [f64; 2],
    /// The first of the children that it has or had, and one past the last. Pruned nodes stay in the tree's lists.
    children: [usize; 2],
}

impl Step {
    #[inline(never)]
    pub(super) fn at(tree: &Tree, action: Action, node: usize, numbers: [f64; 2]) -> Self {
        let (column, Range { start, end }) = (tree.split(node).map_or(0, |split| split.column), tree.children(node));
        Self { action, node, column, numbers, children: [start, end] }
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children[0]..self.children[1]
    }

    pub(super) fn caption(&self, tree: &Tree, setting: &Setting) -> Message {
        let Setting { sorted, rules, .. } = setting;
        let (rows, [first, second]) = (setting.points(tree, self.node), self.numbers);
        let impurity = tree.losses[self.node] / tree.weights[self.node];
        let code = match (self.action, tree.split(self.node)) {
            (Action::Split, Some(split)) => {
                let test = question(sorted, split);
                return match (rules.method, rules.criterion) {
                    (Method::C45, _) if split.test == Test::Cuts => {
                        message!("tree.step.charged", rows: rows, test: test, gain: first, ratio: second)
                    }
                    (Method::C45, _) => message!("tree.step.ratio", rows: rows, test: test, gain: first, ratio: second),
                    (_, Criterion::Entropy) => message!("tree.step.gain", rows: rows, test: test, gain: first),
                    (_, criterion) => {
                        let (name, after) = (impurity_name(criterion), without_noise(impurity - first, impurity));
                        message!("tree.step.split", rows: rows, test: test, name: name, before: impurity, after: after)
                    }
                };
            }
            (Action::Started | Action::Split, _) => {
                return message!("tree.step.root", rows: rows, name: impurity_name(rules.criterion), value: impurity);
            }
            (Action::Chosen, _) => return message!("tree.step.chosen", alpha: first, error: second),
            (Action::Refused, _) => message!("tree.step.refused"),
            (Action::Collapsed, _) => message!("tree.step.collapsed"),
            (Action::Estimated, _) => message!("tree.step.estimated"),
            (Action::Raised, _) => message!("tree.step.raised"),
            (Action::Reduced, _) => message!("tree.step.reduced"),
            (Action::WeakestLink, _) => message!("tree.step.weakest"),
        };
        let column = sorted.data.columns[self.column].title();
        Message { params: crate::record! { rows: rows, column: column, before: first, after: second }, ..code }
    }
}
