//! Random forest: many deep trees, each a little different, whose answers are averaged.
//!
//! It is bagging (`ensemble::bagged`) of unpruned CART trees, with one more source of chance: each split chooses among
//! only a few columns, drawn at random. Trees that share fewer splits make fewer of the same mistakes.

mod importance;
mod show;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use super::ensemble::{self, Bagged, Member, Recipe};
use super::tree::{CLASS_WEIGHT, ClassWeight, Grower, Leaf, MAX_DEPTH, MIN_LEAF, Method, Rules, Tree, class_weighted};
use crate::choice::{Choice, choice};
use crate::core::show::{Explanation, Focus, Shape, Trace, View, Working};
use crate::core::{
    Algorithm, Axis, Estimator, Literal, Model, NumberOr, Param, Plane, ScoreKind, Spec, Stored, Training, settings,
};
use crate::data::{Accepts, Dataset, MAX_COLUMNS, Random, Sorted, Task};
use crate::regions::{Canvas, Predictor};
use crate::{Message, Result, Value, message, record};

pub(crate) const FOREST: Algorithm = Algorithm {
    name: "forest",
    family: "ensemble",
    starter: "forest",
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
        let (rules, weights) = (self.tree_rules(&data), class_weighted(self.class_weight, &data, &data.weights));
        let grower = Grower::new(Sorted::new(data.clone()), rules, &weights);
        let prior = grower.tree.answer(0).to_vec();
        let trees =
            RandomTrees { grower, weights, columns: rules.columns, rises: vec![OnceCell::new(); self.trees].into() };
        Ok(ensemble::bag(data, prior, self.trees, seed, Box::new(trees)))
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

/// For each tree, once asked: the rise in its out-of-bag error when each column is shuffled. It is empty if no row is
/// out of the tree's bag.
type Rises = Rc<[OnceCell<Vec<f64>>]>;

/// Grows every tree in the same buffers.
struct RandomTrees {
    grower: Grower,
    weights: Vec<f64>,
    columns: usize,
    rises: Rises,
}

impl Recipe for RandomTrees {
    fn begin(&mut self, bag: &[u32], random: Random) -> Result<()> {
        let drawn: Vec<f64> = bag.iter().zip(&self.weights).map(|(&count, weight)| f64::from(count) * weight).collect();
        self.grower.restart(&drawn, random);
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Member>> {
        Ok(self.grower.grow_for_a_slice().then(|| Member::Tree(Rc::new(self.grower.tree.stripped()))))
    }

    fn caption(&self, trees: &Bagged) -> Message {
        show::caption(trees)
    }

    fn model(&self, trees: Bagged) -> Rc<dyn Model> {
        Rc::new(Forest { trees, columns: self.columns, rises: self.rises.clone() })
    }

    fn strips_trees(&self) -> bool {
        true
    }
}

pub(crate) struct Forest {
    pub trees: Bagged,
    /// How many columns compete for each split.
    columns: usize,
    rises: Rises,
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
        self.trees.size()
    }

    /// [`Tree::leaf`] gives the leaf that a row lands in, as a number below [`Tree::size`].
    pub(crate) fn tree(&self, index: usize) -> &Tree {
        self.trees.members[index].tree().expect("a forest has only trees")
    }
}

impl Predictor for Forest {
    fn task(&self) -> Task {
        self.trees.task()
    }

    fn scores(&self, row: &[f64], out: &mut [f64]) {
        self.trees.scores(row, out);
    }

    fn ranks(&self, row: &[f64], out: &mut [f64]) {
        self.trees.ranks(row, out);
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.trees.paint(canvas);
    }
}

impl Model for Forest {
    fn summary(&self) -> Value {
        record! { trees: self.size(), oobError: self.trees.oob_error(), importances: self.importances() }
    }

    fn chosen(&self) -> Value {
        record! { maxFeatures: self.columns }
    }

    fn notes(&self) -> Vec<Message> {
        if self.trees.is_full { vec![message!("forest.memory", trees: self.size())] } else { Vec::new() }
    }

    fn bytes(&self) -> usize {
        self.trees.bytes
    }

    fn stored(&self) -> Option<Stored> {
        self.trees.stored()
    }

    fn explain(&self, row: &[f64]) -> Explanation {
        show::explain(&self.trees, row)
    }

    fn overlay(&self, _plane: &Plane, focus: Focus) -> Vec<Shape> {
        self.trees.overlay(focus, show::name)
    }

    fn views(&self, focus: Focus) -> Vec<View> {
        show::views(self, focus)
    }

    fn traces(&self, axis: &Axis) -> Vec<Trace> {
        self.trees.traces(axis, message!("forest.trace", shown: self.trees.pictured().len()))
    }

    fn working(&self, focus: Focus) -> Working {
        self.trees.working(focus, message!("bag.working.trees", columns: self.columns, width: self.trees.data.width()))
    }

    fn part(&self, part: usize) -> Option<Rc<dyn Predictor>> {
        Some(self.trees.members.get(part)?.predictor())
    }
}
