//! Random forest: many deep trees, each a little different, whose answers are averaged.
//!
//! For each tree:
//!
//! 1. Draw a bootstrap sample, its *bag*: n rows from the n training rows, with replacement.
//! 2. Grow an unpruned CART tree on the bag. Each split chooses among a few columns, drawn at random.
//!
//! About 1/e of the rows are out of any one bag, so the trees that never saw a row can test on it. That is the
//! out-of-bag error, which `train` keeps as it adds the trees.

mod importance;
mod show;
#[cfg(test)]
mod tests;
mod train;

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use super::tree::{Ballot, CLASS_WEIGHT, ClassWeight, Leaf, MAX_DEPTH, MIN_LEAF, Method, Rules, Tree, paint_ensemble};
use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Shape, View};
use crate::core::{
    Algorithm, Estimator, Literal, Model, NumberOr, Param, Plane, ScoreKind, Spec, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, MAX_COLUMNS, Random, Task};
use crate::numeric::top_two;
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

pub(crate) const FOREST: Algorithm = Algorithm {
    name: "forest",
    family: "ensemble",
    starter: "trees",
    regresses: true,
    target_range: None,
    ignores_units: true,
    is_formula: false,
    has_rules: false,
    scores: ScoreKind::Shares,
    params: Settings::PARAMS,
    opens_with: [Literal::Null; 2],
    estimator: |checked| Rc::new(Settings::read(checked)),
};

choice! {
    enum Features { Sqrt = "sqrt", All = "all" }
}

settings! {
    struct Settings {
        trees: usize = Param::integer("trees", 100, 1, 2_000).slider(1.0, 300.0).log(),
        max_depth: Option<usize> = MAX_DEPTH,
        min_leaf: f64 = MIN_LEAF,
        /// How many columns compete for each split.
        max_features: NumberOr<Features> = Param::integer("maxFeatures", 1, 1, MAX_COLUMNS as u32)
            .or_words(Features::WORDS)
            .default(Literal::Word("sqrt"))
            .slider(1.0, 10.0)
            .rare(),
        class_weight: ClassWeight = CLASS_WEIGHT,
    }
}

impl Estimator for Settings {
    fn accepts(&self) -> Accepts {
        Accepts::ANYTHING
    }

    fn start(&self, data: Rc<Dataset>, seed: u32) -> Result<Box<dyn Training>> {
        Ok(train::start(self, data, seed))
    }
}

impl Settings {
    /// CART, with only some columns competing for each split.
    fn tree_rules(&self, data: &Dataset) -> Rules {
        let Self { max_depth, min_leaf, max_features, .. } = *self;
        let columns = match max_features {
            NumberOr::Number(count) => data.width().min(count as usize),
            NumberOr::Word(Features::Sqrt) => data.width().isqrt(),
            NumberOr::Word(Features::All) => data.width(),
        };
        Rules { min_leaf, columns, ..Rules::new(Method::Cart, max_depth) }.for_table(data, Leaf::Mean)
    }
}

struct Member {
    tree: Rc<Tree>,
    /// The rise in its out-of-bag error when each column is shuffled; empty if no row is out of its bag.
    rises: OnceCell<Vec<f64>>,
}

#[derive(Clone)]
pub(crate) struct Forest {
    /// The prepared training rows.
    pub data: Rc<Dataset>,
    members: Vec<Rc<Member>>,
    /// One leaf of all the rows, which answers until there is a tree.
    root: Rc<Tree>,
    seed: u32,
    /// How many columns compete for each split.
    columns: usize,
    /// The out-of-bag error after each tree; NaN while every row has been in every bag.
    errors: Vec<f64>,
    /// The memory that the trees take, and whether that kept more from being grown.
    bytes: usize,
    is_full: bool,
}

impl Forest {
    /// The model as a forest, if it is one.
    pub(crate) fn of(model: &dyn Model) -> Option<&Self> {
        (model as &dyn Any).downcast_ref()
    }

    /// How many trees the spec of a forest asks for.
    pub(crate) fn size_for(spec: &Spec) -> usize {
        Settings::read(&spec.checked).trees
    }

    /// How many trees there are.
    pub(crate) fn size(&self) -> usize {
        self.members.len()
    }

    /// [`Tree::leaf`] gives the leaf that a row lands in, as a number below [`Tree::size`].
    pub(crate) fn tree(&self, index: usize) -> &Tree {
        &self.members[index].tree
    }

    /// How often each training row is in a tree's bag. It is drawn again, to save keeping it.
    pub(crate) fn bag(&self, index: usize) -> Vec<u32> {
        self.bootstrap(index).0
    }

    /// Draws a tree's bag, and returns it with the source of chance that will draw the tree's columns.
    #[inline(never)]
    fn bootstrap(&self, index: usize) -> (Vec<u32>, Random) {
        let (rows, mut random) = (self.data.rows(), Random::new(self.seed, index as u32));
        let mut counts = vec![0; rows];
        (0..rows).for_each(|_| counts[random.below(rows)] += 1);
        (counts, random)
    }

    /// The share of rows misclassified, or the mean squared error, by the trees that did not see them.
    pub(crate) fn oob_error(&self) -> Option<f64> {
        self.errors.last().copied().filter(|error| !error.is_nan())
    }

    fn voters(&self) -> impl Iterator<Item = &Tree> {
        let trees = self.members.iter().map(|member| &*member.tree);
        trees.chain(self.members.is_empty().then_some(&*self.root))
    }

    /// Averages the trees' answers. With `winner_only`, it stops once the trees left could not close the lead.
    fn average(&self, row: &[f64], out: &mut [f64], winner_only: bool) {
        out.fill(0.0);
        let add = |out: &mut [f64], answer: &[f64]| out.iter_mut().zip(answer).for_each(|(sum, share)| *sum += share);
        let ((fours, _), mut left) = (self.members.as_chunks::<4>(), self.size());
        for trees in fours.iter().map(|four| four.each_ref().map(|member| &*member.tree)) {
            trees.iter().zip(Tree::leaves(trees, row)).for_each(|(tree, leaf)| add(out, tree.answer(leaf)));
            left -= 4;
            if winner_only && 2 * left < self.size() {
                let (top, next) = top_two(out);
                // Half a vote to spare for rounding.
                if top - next > left as f64 + 0.5 {
                    return;
                }
            }
        }
        self.voters().skip(4 * fours.len()).for_each(|tree| add(out, tree.answer(tree.leaf(row))));
        out.iter_mut().for_each(|score| *score /= self.size().max(1) as f64);
    }
}

impl Predictor for Forest {
    fn task(&self) -> Task {
        self.data.task
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.average(row, out, false);
    }

    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        self.average(row, out, self.task().classifies());
    }

    fn paint(&self, canvas: &mut Canvas) {
        paint_ensemble(canvas, &self.voters().map(|tree| (tree, 1.0)).collect::<Vec<_>>(), Ballot::Scores);
    }
}

impl Model for Forest {
    fn summary(&self) -> Value {
        record! { trees: self.size(), oobError: self.oob_error(), importances: self.importances() }
    }

    fn chosen(&self) -> Value {
        record! { maxFeatures: self.columns }
    }

    fn notes(&self) -> Vec<Message> {
        if self.is_full { vec![message!("forest.memory", trees: self.size())] } else { Vec::new() }
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn stored(&self) -> Option<Stored> {
        Some(Stored::Nodes(self.voters().map(|tree| tree.outline(0).len()).sum()))
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(self, row)
    }

    fn overlay(&self, _plane: &Plane, focus: Focus) -> Vec<Shape> {
        focus.part.filter(|&tree| tree < self.size()).map_or(Vec::new(), |tree| show::bag(self, tree))
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(self.members.get(part)?.tree.clone())
    }
}
