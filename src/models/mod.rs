//! The algorithms, and the two traits that each of them implements.

mod fitted;
mod param;
mod picture;
mod plane;
pub mod show;
mod spec;
mod trainer;

pub mod bayes;
pub mod boost;
pub mod forest;
pub mod knn;
pub mod logistic;
pub mod network;
pub mod svm;
pub mod tree;

use std::any::Any;
use std::rc::Rc;

pub use fitted::Fitted;
pub use param::{Kind, Literal, Param};
pub use plane::Plane;
use serde::Serialize;
use show::{Explanation, Focus, Shape, View};
pub use spec::{SHARED_PARAMS, Spec};
pub use trainer::{Trainer, fit};

use crate::data::{Accepts, Dataset};
use crate::regions::Predictor;
use crate::{Message, Result, Value};

/// Every algorithm, in the order of the picker.
#[rustfmt::skip]
pub const ALGORITHMS: &[&Algorithm] = &[
    // Distances and probabilities
    &knn::KNN,
    &bayes::BAYES,

    // Weighted sums
    &logistic::LOGISTIC,
    &svm::SVM,

    // Trees
    &tree::CART,
    &tree::ID3,
    &tree::C45,
    &boost::C50,

    // Ensembles
    &boost::ADABOOST,
    &forest::FOREST,

    // Networks
    &network::MLP,
    &network::ELM,
];

/// Begins training on prepared rows, of which there is at least one.
pub type Start = fn(&Spec, Rc<Dataset>) -> Result<Box<dyn Training>>;

/// An algorithm's description of itself, which drives validation, the controls and the docs.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Algorithm {
    pub name: &'static str,
    /// Its group in the picker.
    pub family: &'static str,
    pub regresses: bool,
    /// Whether its answers are the same in any units of the columns. An ensemble's base must say so too.
    pub ignores_units: bool,
    pub params: &'static [Param],
    /// Where the page starts, if not from the defaults: for classification, and for regression.
    pub opens_with: [Literal; 2],
    #[serde(skip)]
    pub accepts: fn(&Spec) -> Accepts,
    /// The most training rows that it takes with this spec.
    #[serde(skip)]
    pub row_limit: fn(&Spec) -> usize,
    #[serde(skip)]
    pub start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Part of a long step was done. The model is as it was.
    Working,
    /// One step of the timeline was made.
    Stepped,
    /// No step was left to make.
    Finished,
}

/// A fit in progress. It is deterministic, so the timeline goes back by starting again.
pub trait Training {
    /// Does a few milliseconds of work at most. Not called again after [`Progress::Finished`].
    fn advance(&mut self) -> Result<Progress>;

    /// An estimate from 0 to 1, for the progress bar.
    fn progress(&self) -> f64;

    /// What the last step did, or how things stand before the first.
    fn caption(&self) -> Message;

    /// The model as it stands, at any step including before the first.
    fn model(&self) -> Rc<dyn Model>;
}

impl dyn Training {
    /// Runs the remaining steps.
    pub fn finish(&mut self) -> Result<Rc<dyn Model>> {
        while self.advance()? != Progress::Finished {}
        Ok(self.model())
    }
}

/// A fitted model. Rows are prepared ones: filled, coded and scaled as its [`Accepts`] asks.
pub trait Model: Predictor + Any {
    /// A record of facts about the fit. Row and column indices are the user's.
    fn summary(&self) -> Value;

    /// What the user should know about this fit, such as that it did not converge.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }

    /// About how much memory it holds besides its rows. Every model has a bound on this.
    fn bytes(&self) -> usize {
        0
    }

    /// The arithmetic that gives this row its scores.
    fn explain(&self, row: &[f64]) -> Explanation;

    /// What to draw over the regions.
    fn overlay(&self, _plane: &Plane, _focus: Focus) -> Vec<Shape> {
        Vec::new()
    }

    /// The model's insides, for the panel.
    fn views(&self, _focus: Focus) -> Vec<View> {
        Vec::new()
    }

    /// A weak learner, tree or neuron that has a picture of its own.
    fn part(&self, _part: usize) -> Option<Rc<dyn Predictor>> {
        None
    }
}
